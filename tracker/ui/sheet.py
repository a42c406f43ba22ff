"""The selected character's whole sheet."""

from tracker.core.base_session import TRACK_TITLES, tracks
from tracker.core.dues import due_names
from tracker.core.words import number
from tracker.ruleset import games_of
from tracker.session import Member, Session
from tracker.ui.dialogs.dialog import heading
from tracker.ui.dialogs.pages import ScrollingDialog
from tracker.ui.draw.elements import flow, paragraph
from tracker.ui.draw.text import Line, cells, wrap
from tracker.ui.game_screen import screen_of
from tracker.ui.keymap import Hint
from tracker.ui.panels.panel import PanelHost
from tracker.verbs.fields import filled

DRAWN_APART = ("name", "effects", "notes", "stats")


def _effect_lines(session: Session, who: Member, width: int) -> list[Line]:
    lines = []
    for effect in who.effects:
        anchor = session.cast.get(effect.anchor or "")
        whose = f"{anchor.name}'s turn" if anchor else "the turn of someone who has left"
        lasts = (
            f"{effect.rounds} more, counted at the {effect.until} of {whose}"
            if effect.rounds
            else "until cleared"
        )
        lines += paragraph(f"{effect.name}: {lasts}{' (secret)' * effect.secret}", width, "warn")
    return lines


def _labelled(label: str, text: str, width: int) -> list[Line]:
    first, *rest = wrap(text, width - cells(label) - 1)
    return [((f"{label} ", "dim"), (first, "")), *(((f"  {row}", ""),) for row in rest)]


def _own_pieces(who: Member, width: int) -> list[Line]:
    pieces: list[Line] = []
    for stat in who.stats:
        pieces += _labelled(stat.name, f"{stat} each {stat.refill}" if stat.refill else str(stat), width)
    return [*pieces, (("due ", "dim"), (due_names(who), "warn"))] if who.due else pieces


def sheet_lines(session: Session, who: Member, width: int) -> list[Line]:
    seats = ((name, track.seat(who.id)) for name, track in tracks(session))
    places = [
        f"{TRACK_TITLES[name]} {number(seat.score)}"
        for name, seat in seats
        if seat and seat.score is not None
    ]
    lines = paragraph(" · ".join(places), width, "dim") if places else []
    for game in games_of(session).manifests:
        screen = screen_of(game)
        apart = (*DRAWN_APART, *screen.drawn_apart)
        pieces: list[Line] = []
        for entry, text in filled(
            session, who, (f for f in game.fields if f.stores.partition(".")[0] not in apart)
        ):
            is_pairs = isinstance(entry.read(session, who), dict)
            shown = text.replace(";;", ";") if entry.field.kind == "list" else text
            pieces += _labelled(entry.name, shown.replace("=", " ") if is_pairs else shown, width)
        if not game.name:
            pieces += _own_pieces(who, width)
        top = list(screen.sheet_top(session, who, width))
        if (pieces or top) and game.name:
            lines.append(((game.title, "accent bold"),))
        lines += [*top, *flow(pieces, width, "   "), *screen.sheet(session, who, width)]
    lines += _effect_lines(session, who, width)
    for index, note in enumerate(who.notes, 1):
        lines += paragraph(f"Note {index}: {note}", width)
    return lines


class SheetPage(ScrollingDialog):
    desk: PanelHost

    def __init__(self, desk: PanelHost) -> None:
        super().__init__(desk)
        desk.panel.chosen()

    def handle(self, key: str) -> None:
        desk, order = self.desk, list(self.desk.session.cast)
        binding = desk.keymap.find(key, desk.focus)
        if key in ("left", "right") and desk.selection.who in order:
            desk.select(order[(order.index(desk.selection.who) + (1 if key == "right" else -1)) % len(order)])
            self.top = 0
        elif not self.scroll(key):
            # It has no field, so any other key closes it and does what it always does.
            self.close()
            if binding and binding.name == "edit":
                desk.begin("set", start=desk.panel.first_field)
            elif binding and binding.name != "sheet" and key != "enter":
                desk.act(binding.name)

    def lines(self, width: int, most: int) -> list[Line]:
        session = self.desk.session
        who = session.cast.get(self.desk.selection.who)
        text = sheet_lines(session, who, width - 4) if who else []
        blank: Line = ((f"Only a name so far. {self.desk.keymap.label('edit')} fills in the sheet.", "dim"),)
        return self.page(heading(who.name if who else "sheet"), [], text or [blank], width, most)

    def hints(self) -> list[Hint]:
        edit = Hint(self.desk.keymap["edit"].key, "edit")
        return [edit, Hint("right", "next character"), Hint("down", "scroll"), Hint("escape", "close")]
