"""The selected character's whole sheet."""

from typing import TYPE_CHECKING

from tracker.core.base_session import TRACK_TITLES, tracks
from tracker.core.words import number
from tracker.ruleset import RULESET
from tracker.session import Member, Session
from tracker.ui.bars import Hint
from tracker.ui.dialogs.dialog import heading
from tracker.ui.dialogs.reader import Reader
from tracker.ui.panels.handicaps import handicap_rows
from tracker.ui.panels.stress import dice_rows
from tracker.ui.parts import flow, paragraph
from tracker.ui.text import Line, cells, wrap
from tracker.verbs.fields import filled

if TYPE_CHECKING:
    from tracker.ui.desk import Desk

DRAWN_APART = ("name", "effects", "notes", "dice", "cues", "handicaps", "last_gain", "die.", "handicap.")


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


def sheet_lines(session: Session, who: Member, width: int) -> list[Line]:
    seats = ((name, track.seat(who.id)) for name, track in tracks(session))
    places = [
        f"{TRACK_TITLES[name]} {number(seat.score)}"
        for name, seat in seats
        if seat and seat.score is not None
    ]
    lines = paragraph(" · ".join(places), width, "dim") if places else []
    for title, fields in ((game.title, game.fields) for game in RULESET.manifests):
        pieces: list[Line] = []
        for entry, text in filled(session, who, fields):
            if not entry.name.startswith(DRAWN_APART):
                first, *rest = wrap(
                    text.replace("=", " ") if "skills" in entry.name else text, width - cells(entry.name) - 1
                )
                pieces += [((f"{entry.name} ", "dim"), (first, "")), *(((f"  {row}", ""),) for row in rest)]
        if pieces:
            lines += [((title, "accent bold"),)] * (title != "Anyone") + flow(pieces, width, "   ")
    lines += [row.line for row in (*dice_rows(who, width), *handicap_rows(who, session.chronicle.now, width))]
    lines += _effect_lines(session, who, width)
    for index, note in enumerate(who.notes, 1):
        lines += paragraph(f"Note {index}: {note}", width)
    return lines


class Sheet(Reader):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        desk.panel.chosen()

    def handle(self, key: str) -> None:
        desk, order = self.desk, list(self.desk.session.cast)
        binding = desk.keymap.find(key, desk.focus)
        if key in ("left", "right") and desk.pick.who in order:
            desk.select(order[(order.index(desk.pick.who) + (1 if key == "right" else -1)) % len(order)])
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
        who = session.cast.get(self.desk.pick.who)
        text = sheet_lines(session, who, width - 4) if who else []
        blank: Line = ((f"Only a name so far. {self.desk.keymap.label('edit')} fills in the sheet.", "dim"),)
        return self.page(heading(who.name if who else "sheet"), [], text or [blank], width, most)

    def hints(self) -> list[Hint]:
        edit = Hint(self.desk.keymap.bindings["edit"].key, "edit")
        return [edit, Hint("right", "next character"), Hint("down", "scroll"), Hint("escape", "close")]
