"""The Order panel: Initiative and Wit side by side, and whoever is in neither."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracker.core.base_session import TRACK_TITLES, track_of
from tracker.core.character import TrackName
from tracker.core.words import quoted
from tracker.session import Member, Session
from tracker.ui.layout import Need
from tracker.ui.panels.listing import STEPS, Listing, Row, picking
from tracker.ui.panels.panel import CharacterDrag, Panel, Pointer
from tracker.ui.panels.seats import Standing, name_width, seat_rows
from tracker.ui.parts import beyond
from tracker.ui.text import Line, fit, spread

if TYPE_CHECKING:
    from tracker.ui.desk import Desk

GAUGES = {"init": "HP", "wit": "Strain"}
OTHER_HINTS = (
    ("add", "add"),
    ("sheet", "sheet"),
    ("wait-now", "wait"),
    ("toggle-out", "out"),
    ("roll", "roll"),
    ("jump", "find"),
)


def _unseated(session: Session) -> list[Member]:
    seated = {seat.who for track in (session.init, session.wit) for seat in track.present}
    rest = (who for who in session.cast.values() if who.id not in seated and not who.descendant)
    return sorted(rest, key=lambda who: who.benched)


def _track_rows(session: Session, name: TrackName, width: int, names: int) -> list[Row]:
    track, cast = track_of(session, name), session.cast
    following = track.up_next(lambda who: not cast[who].out)
    markers = {following or "": "›", **dict.fromkeys(track.interrupted, "‖"), track.turn or "": "▶"}
    opposite = {seat.who for seat in (session.wit if name == "init" else session.init).present}
    rows = []
    for seat in track.present:
        waiting = bool(seat.held) and track.is_waiting(seat)
        standing = Standing(
            name, seat.score, seat.failed, markers.get(seat.who, " "), waiting, seat.who in opposite
        )
        rows += seat_rows(cast[seat.who], standing, width, names)
    return rows


class OrderPanel(Panel):
    name, title = "order", "Order"
    tips = (
        ("Arrows", "Select a character; left and right go between Initiative and Wit."),
        ("Drag", "Reorder a character, or carry them to a state on the map."),
        ("▶ › ‖ ✗", "Has the turn; is next; was interrupted; is out. An f marks a failed roll, ● a PC."),
    )

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.columns: dict[TrackName, Listing] = {"init": Listing(), "wit": Listing()}
        self._holders: dict[TrackName, str | None] = {}

    def _shown(self) -> list[TrackName]:
        session = self.desk.session
        if not session.wit.present:
            return ["init"]
        return ["init", "wit"] if session.init.present or _unseated(session) else ["wit"]

    def _fill(self, width: int) -> dict[TrackName, int]:
        """Make each column's rows, and give its width."""
        session, shown = self.desk.session, self._shown()
        left = (width - 1) // 2 if len(shown) == 2 else width
        widths = dict(zip(shown, (left, width - left - 1), strict=False))
        names = name_width(list(session.cast.values()))
        for name, room in widths.items():
            rows = _track_rows(session, name, room - 1, names)
            if name == "init" and (rest := _unseated(session)):
                rows += [Row((("Not in an order", "dim"),))] * bool(rows)
                rows += [row for who in rest for row in seat_rows(who, Standing(), room - 1, names)]
            self.columns[name].rows = rows
        return widths

    def _column(self) -> TrackName:
        """The one that holds the cursor."""
        pick, session, shown = self.desk.pick, self.desk.session, self._shown()
        on_wit = session.wit.seat(pick.who) and (pick.track == "wit" or not session.init.seat(pick.who))
        return "wit" if on_wit else shown[0]

    def depends_on(self) -> tuple[object, ...]:
        session = self.desk.session
        tops = [column.top for column in self.columns.values()]
        return (
            session.init,
            session.wit,
            tuple(session.cast.values()),
            session.chronicle.now,
            tops,
            self._start_keys("init"),
        )

    def subtitle(self) -> str:
        return f"scene {self.desk.session.chronicle.now.scene}"

    def need(self) -> Need:
        session = self.desk.session
        rows = max(len(session.init.seats) + min(len(_unseated(session)), 3), len(session.wit.seats)) + 2
        return Need(rows=rows, is_wide=len(self._shown()) == 2)

    def body(self, width: int, height: int) -> tuple[list[Line], Line]:
        desk = self.desk
        if not desk.session.cast:
            text = "{add} adds a character, and {add-fighter} adds them to the fight. Nobody is here yet."
            return self.invitation(text + "\n{saves} imports a party from a file.", width), ()
        lines: list[Line] = [()] * height
        foot: Line = ()
        for name, room in self._fill(width).items():
            column, track = self.columns[name], track_of(desk.session, name)
            cursor = column.find(desk.pick) if name == self._column() else None
            if self._holders.get(name) != track.turn:
                self._holders[name] = track.turn
                if (held := column.find(desk.pick._replace(who=track.turn or ""))) is not None:
                    column.show(min(held + 1, len(column.rows) - 1), height - 1)
                    column.show(held, height - 1)
            rows = [
                self._header(name, room),
                *column.lines(cursor, self.focused, desk.marked, room, height - 1),
            ]
            for y in range(height):
                lines[y] += (("│", "border"),) * bool(lines[y]) + fit(rows[y] if y < len(rows) else (), room)
            foot += beyond(*column.hidden(height - 1))
        return lines, foot

    def whole(self, width: int) -> list[Line]:
        rows = max(len(self.columns[name].rows) for name in self._fill(width))
        return self.body(width, rows + 1)[0] if rows else []

    def _start_keys(self, name: TrackName) -> str:
        keys, focused = self.desk.keymap, self.desk.panels.get(self.desk.focus, self)
        if name == "wit":
            return keys.label("next-wit")
        way_in = "" if focused.next_track() == "init" else f"{keys.label('panel-order')}, then "
        return way_in + keys.label("next-turn")

    def _header(self, name: TrackName, width: int) -> Line:
        track, keys = track_of(self.desk.session, name), self.desk.keymap
        state = f"round {track.round}" if track.running else f"{self._start_keys(name)} starts"
        if not track.present:
            state = f"{keys.label('rollcall')} for scores"
        return spread(
            ((f" {TRACK_TITLES[name]}", "bold"), (f" · {state}", "dim")),
            ((f"{GAUGES[name]} ", "dim"),) * (31 < width < 50 and bool(track.present)),
            width,
        )

    def hints(self) -> Sequence[tuple[str, str]]:
        session = self.desk.session
        if not session.cast:
            return ("add", "add"), ("add-fighter", "add to the fight"), ("roll", "roll"), ("saves", "saves")
        if self._column() == "wit":
            first = ("next-wit", "next"), ("psych", "psych"), ("defend", "defend"), ("push", "push")
        elif session.init.present:
            first = ("next-turn", "next"), ("hurt", "damage"), ("effect", "effect"), ("heal", "heal")
            if session.wit.running:
                return *first[:3], ("next-wit", "next Wit"), ("psych", "psych"), first[3], *OTHER_HINTS
        else:
            first = ("rollcall", "initiative"), ("rollcall-wit", "wit"), ("edit", "edit"), ("hurt", "damage")
        return *first, *OTHER_HINTS

    def topics(self) -> Sequence[str]:
        return ("Attack", "Defence", "Strain") if self._column() == "wit" else ("Turns", "Effects")

    def track(self) -> TrackName | None:
        name = self._column()
        return name if track_of(self.desk.session, name).seat(self.desk.pick.who) else super().track()

    def next_track(self) -> TrackName | None:
        if self.desk.session.init.present:
            return "init"
        return "wit" if self.desk.session.wit.present else super().next_track()

    def navigate(self, key: str) -> bool:
        self._fill(self.planned.width - 2)
        name, pick = self._column(), self.desk.pick
        cursor, row = self.columns[name].find(pick), None
        if key in STEPS:
            row = self.columns[name].step(cursor, STEPS[key])
        elif key in ("left", "right") and (other := self._shown()[0 if key == "left" else -1]) != name:
            column = self.columns[other]
            same = column.find(pick)
            beside = column.at((cursor or 0) - self.columns[name].top)
            row = column.rows[same] if same is not None else beside or column.step(None, 0)
        if row:
            picking(self, row)
        return key in (*STEPS, "left", "right")

    def _under(self, x: int, y: int) -> tuple[TrackName, Row | None]:
        rect, shown = self.rect or self.planned, self._shown()
        name = shown[-1] if x > rect.x + (rect.width - 1) // 2 else shown[0]
        return name, self.columns[name].at(y - rect.y - 2) if y < rect.bottom - 1 else None

    def press(self, pointer: Pointer) -> None:
        if row := self._under(pointer.x, pointer.y)[1]:
            picking(self, row)
            if pointer.double:
                self.desk.act("sheet")
            else:
                self.desk.gesture = CharacterDrag(self.desk, self.chosen(), row.part[1], pointer)

    def wheel(self, pointer: Pointer) -> None:
        self.columns[self._under(pointer.x, pointer.y)[0]].scroll(2 * pointer.wheel)

    def landing(self, who: Member, track: str, x: int, y: int) -> str:
        name, row = self._under(x, y)
        order = [seat.who for seat in track_of(self.desk.session, name).present]
        if not row or name != track or row.who == who.id or not {who.id, row.who} <= set(order):
            return ""
        side = "before" if order.index(row.who) < order.index(who.id) else "after"
        return f"order {name} {quoted(who.name)} {side}={quoted(self.desk.session.cast[row.who].name)}"

    def nudge(self, step: int) -> None:
        who = self.chosen()
        if self._column() == "wit" or (who.health is None and who.soul is not None):
            self.desk.run(f"set {quoted(who.name)} strain={max(who.strain + step, 0)}")
        else:
            super().nudge(step)
