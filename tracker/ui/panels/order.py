"""The Order panel: Initiative beside any order that a game adds, and whoever is in none."""

from collections import defaultdict
from collections.abc import Sequence

from tracker.core.base_session import TRACK_TITLES, track_of
from tracker.core.character import TrackName
from tracker.core.track import Track
from tracker.core.words import quoted
from tracker.map_layout.shapes import Rect
from tracker.ruleset import games_of
from tracker.session import Member
from tracker.ui.draw.elements import beyond
from tracker.ui.draw.layout import Need, columns
from tracker.ui.draw.text import Line, fit, spread
from tracker.ui.panels.listing import STEPS, Listing, Row, select_row
from tracker.ui.panels.order_rows import Standing, health_gauge, name_width, seat_rows
from tracker.ui.panels.panel import CharacterDrag, OrderColumn, Panel, PanelHost, Pointer
from tracker.ui.selection import Selection

INITIATIVE = OrderColumn("init", "HP", health_gauge, "next-turn", topics=("Turns", "Effects"))
SIDEWAYS = {"left": -1, "right": 1}
NO_GAME = "{games} chooses this table's games"
OTHER_HINTS = (
    ("add", "add"),
    ("sheet", "sheet"),
    ("wait-now", "wait"),
    ("toggle-out", "out"),
    ("roll", "roll"),
    ("jump", "find"),
)


class OrderPanel(Panel):
    name, title, key = "order", "Order", "1"
    tips = (
        ("Arrows", "Select a character; left and right go between the orders."),
        ("Drag", "Reorder a character, or carry them to another panel."),
        ("▶ › ‖ ✗", "Has the turn; is next; was interrupted; is out. An f marks a failed roll, ● a PC."),
    )

    def __init__(self, desk: PanelHost) -> None:
        super().__init__(desk)
        self.listings: dict[TrackName, Listing] = defaultdict(Listing)
        self._holders: dict[TrackName, str | None] = {}

    @property
    def _columns(self) -> dict[TrackName, OrderColumn]:
        return {column.track: column for column in (INITIATIVE, *self.desk.order_columns)}

    def _track(self, name: TrackName) -> Track:
        return track_of(self.desk.session, name)

    def _unseated(self) -> list[Member]:
        seated = {seat.who for name in self._columns for seat in self._track(name).present}
        rest = (who for who in self.desk.session.cast.values() if who.id not in seated and who.takes_turns())
        return sorted(rest, key=lambda who: who.benched)

    def _shown(self) -> list[TrackName]:
        in_use = [name for name in self._columns if self._track(name).present]
        needs_first = "init" not in in_use and (not in_use or self._unseated())
        return ["init", *in_use] if needs_first else in_use

    def _track_rows(self, name: TrackName, width: int, names: int) -> list[Row]:
        track, cast, gauges = self._track(name), self.desk.session.cast, (self._columns[name].gauge,)
        following = track.up_next(lambda who: not cast[who].out)
        markers = {following or "": "›", **dict.fromkeys(track.interrupted, "‖"), track.turn or "": "▶"}
        listed_on: dict[str, tuple[TrackName, ...]] = defaultdict(tuple)
        for other in self._columns:
            for seat in self._track(other).present:
                listed_on[seat.who] += (other,)
        rows = []
        for seat in track.present:
            waiting, marker = bool(seat.held) and track.is_waiting(seat), markers.get(seat.who, " ")
            standing = Standing(gauges, name, seat.score, seat.failed, marker, waiting, listed_on[seat.who])
            rows += seat_rows(cast[seat.who], standing, width, names)
        return rows

    def _widths(self, width: int) -> dict[TrackName, int]:
        """A rule stands between each column and the next."""
        shown = self._shown()
        rects = columns(Rect(0, 0, width + 1, 0), len(shown))
        return {name: rect.width - 1 for name, rect in zip(shown, rects, strict=True)}

    def _fill(self, width: int) -> dict[TrackName, int]:
        """Make each column's rows, and give its width."""
        widths, names = self._widths(width), name_width(list(self.desk.session.cast.values()))
        for name, room in widths.items():
            rows = self._track_rows(name, room - 1, names)
            if name == "init" and (rest := self._unseated()):
                standing = Standing(tuple(column.gauge for column in self._columns.values()))
                rows += [Row((("Not in an order", "dim"),))] if rows else []
                rows += [row for who in rest for row in seat_rows(who, standing, room - 1, names)]
            self.listings[name].rows = rows
        return widths

    def _column(self) -> TrackName:
        """The one that holds the cursor."""
        selection = self.desk.selection
        seated = [name for name in self._columns if self._track(name).seat(selection.who)]
        return next((name for name in seated if name == selection.track), (seated or self._shown())[0])

    def depends_on(self) -> tuple[object, ...]:
        session, tracks = self.desk.session, [self._track(name) for name in self._columns]
        tops = [listing.top for listing in self.listings.values()]
        cast = tuple(session.cast.values())
        return tracks, cast, session.chronicle.now, games_of(session), tops, self._start_keys("init")

    def subtitle(self) -> str:
        return f"scene {self.desk.session.chronicle.now.scene}"

    def need(self) -> Need:
        first, *others = (len(self._track(name).seats) for name in self._columns)
        rows = max([first + min(len(self._unseated()), 3), *others]) + 2
        return Need(rows=rows, is_wide=len(self._shown()) > 1, place="lead")

    def body(self, width: int, height: int) -> tuple[list[Line], Line]:
        desk, has_games = self.desk, bool(games_of(self.desk.session).games)
        if not desk.session.cast:
            text = "{add} adds a character, and {add-fighter} adds them to the fight. Nobody is here yet."
            text += "\n{saves} imports a party from a file."
            return self.invitation(
                text if has_games else f"{text}\n{NO_GAME}, which bring their own panels and actions.", width
            ), ()
        lines: list[Line] = [()] * height
        foot: Line = () if has_games else ((f" {desk.keymap.fill(NO_GAME)} ", "dim"),)
        for name, room in self._fill(width).items():
            listing, track = self.listings[name], self._track(name)
            cursor = listing.find(desk.selection) if name == self._column() else None
            if self._holders.get(name) != track.turn:
                self._holders[name] = track.turn
                if (held := listing.find(Selection(track.turn or ""))) is not None:
                    listing.show(min(held + 1, len(listing.rows) - 1), height - 1)
                    listing.show(held, height - 1)
            rows = [
                self._header(name, room),
                *listing.lines(cursor, self.focused, desk.marked, room, height - 1),
            ]
            for y in range(height):
                rule: Line = (("│", "border"),) if lines[y] else ()
                lines[y] += rule + fit(rows[y] if y < len(rows) else (), room)
            foot += beyond(*listing.hidden(height - 1))
        return lines, foot

    def whole(self, width: int) -> list[Line]:
        rows = max(len(self.listings[name].rows) for name in self._fill(width))
        return self.body(width, rows + 1)[0] if rows else []

    def _start_keys(self, name: TrackName) -> str:
        keys, focused = self.desk.keymap, self.desk.panels.get(self.desk.focus, self)
        works_there = name != "init" or focused.next_track() == "init"
        way_in = "" if works_there else f"{keys.label('panel-order')}, then "
        return way_in + keys.label(self._columns[name].next_turn)

    def _header(self, name: TrackName, width: int) -> Line:
        track = self._track(name)
        state = f"round {track.round}" if track.running else f"{self._start_keys(name)} starts"
        if not track.present:
            state = f"{self.desk.keymap.label('rollcall')} for scores"
        gauge = f"{self._columns[name].gauge_title} " if 31 < width < 50 and track.present else ""
        return spread(((f" {TRACK_TITLES[name]}", "bold"), (f" · {state}", "dim")), ((gauge, "dim"),), width)

    def hints(self) -> Sequence[tuple[str, str]]:
        session, others = self.desk.session, self.desk.order_columns
        if not session.cast:
            return ("add", "add"), ("add-fighter", "add to the fight"), ("roll", "roll"), ("saves", "saves")
        if self._column() != "init":
            return *self._columns[self._column()].hints, *OTHER_HINTS
        if session.init.present:
            first = ("next-turn", "next"), ("hurt", "damage"), ("effect", "effect")
            theirs = (
                hint for other in others if self._track(other.track).running for hint in other.running_hints
            )
            return *first, *theirs, ("heal", "heal"), *OTHER_HINTS
        theirs = (hint for other in others for hint in other.starting_hints)
        return ("rollcall", "initiative"), *theirs, ("edit", "edit"), ("hurt", "damage"), *OTHER_HINTS

    def topics(self) -> Sequence[str]:
        return self._columns[self._column()].topics

    def track(self) -> TrackName | None:
        name = self._column()
        return name if self._track(name).seat(self.desk.selection.who) else super().track()

    def next_track(self) -> TrackName | None:
        return (
            next((name for name in self._columns if self._track(name).present), None) or super().next_track()
        )

    def _select(self, name: TrackName, row: Row) -> None:
        select_row(self, row)
        self.desk.select(self.desk.selection._replace(track=name))

    def navigate(self, key: str) -> bool:
        shown = list(self._fill(self.planned.width - 2))
        name, selection = self._column(), self.desk.selection
        cursor, row = self.listings[name].find(selection), None
        if key in STEPS:
            row = self.listings[name].step(cursor, STEPS[key])
        elif key in SIDEWAYS and 0 <= (place := shown.index(name) + SIDEWAYS[key]) < len(shown):
            height, name = (cursor or 0) - self.listings[name].top, shown[place]
            listing = self.listings[name]
            same = listing.find(selection)
            row = listing.rows[same] if same is not None else listing.at(height) or listing.step(None, 0)
        if row:
            self._select(name, row)
        return key in STEPS or key in SIDEWAYS

    def _under(self, x: int, y: int) -> tuple[TrackName, Row | None]:
        rect, shown = self.rect or self.planned, self._shown()
        name = shown[(x - rect.x) * len(shown) // rect.width]
        return name, self.listings[name].at(y - rect.y - 2) if y < rect.bottom - 1 else None

    def press(self, pointer: Pointer) -> None:
        name, row = self._under(pointer.x, pointer.y)
        if row:
            self._select(name, row)
            if pointer.double:
                self.desk.act("sheet")
            else:
                self.desk.drag(CharacterDrag(self.desk, self.chosen(), name, pointer))

    def wheel(self, pointer: Pointer) -> None:
        self.listings[self._under(pointer.x, pointer.y)[0]].scroll(2 * pointer.wheel)

    def landing(self, who: Member, track: str, x: int, y: int) -> str:
        name, row = self._under(x, y)
        order = [seat.who for seat in self._track(name).present]
        if not row or name != track or row.who == who.id or not {who.id, row.who} <= set(order):
            return ""
        side = "before" if order.index(row.who) < order.index(who.id) else "after"
        return f"order {name} {quoted(who.name)} {side}={quoted(self.desk.session.cast[row.who].name)}"

    def nudge(self, step: int) -> None:
        """Under Initiative it moves the first gauge that they have."""
        who, column = self.chosen(), self._columns[self._column()]
        if column is INITIATIVE:
            column = next((each for each in self._columns.values() if each.gauge(who, 1)), column)
        if column.nudge:
            self.desk.run(column.nudge(who, step))
        else:
            super().nudge(step)
