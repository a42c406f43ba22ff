"""The Stress panel: every die as a gauge, under the Suspense Level and over the Drama Pool."""

from collections.abc import Sequence

from tracker.core.words import quoted
from tracker.games.t13 import status
from tracker.games.t13.lookups import SUSPENSE
from tracker.games.t13.parts import Cue, Die
from tracker.games.t13.status import Mood
from tracker.session import Member, Session
from tracker.ui.draw.elements import by_identity, flow, while_equal
from tracker.ui.draw.layout import Need
from tracker.ui.draw.short_names import cast_short_names
from tracker.ui.draw.text import Line
from tracker.ui.forms.choosing import begin_editing
from tracker.ui.games.t13.owners import under_owners
from tracker.ui.games.t13.stress_rows import character_rows
from tracker.ui.panels.listing import ListPanel, Row
from tracker.ui.panels.panel import PanelHost

FOLDED_FROM = 6
"""With this many dice, a character starts folded, if there is no room for everyone's."""
WITH_SUSPENSE = 44
"""The width that its title takes."""

_SPARE_ROWS = 3
"""The rows of the panel that its border and the Drama Pool take."""
_TITLE_CELLS = 14
"""What the corners, the title and the spaces take of the top border."""
_own_moods = by_identity(status.own_moods)


@while_equal(lambda session: (session.drama, tuple(session.cast.values())))
def moods_of(session: Session) -> dict[str, tuple[Mood, ...]]:
    """Everyone's moods, worked out again only when the cast or the Drama changes."""
    return status.moods(session, _own_moods)


class StressPanel(ListPanel):
    """Lists the dice and cues of everyone in play. A character can be folded up."""

    name = "stress"
    title = "Stress"
    key = "3"
    adds = ("die", "a T13 die")
    first_field = "type"
    tips = (
        ("Arrows", "Select a character, a die or a cue; left and right fold and unfold."),
        ("Enter", "Apply the selected cue."),
        (
            "██┃█░░▏",
            "Stress held. ┃ marks the Stress-Strain Limit, ▏ the Stress Limit, » the die filled first.",
        ),
    )

    def __init__(self, desk: PanelHost) -> None:
        super().__init__(desk)
        self.folds: dict[str, bool] = {}
        """By id, the characters whom the GM has folded or unfolded."""

    def _folded(self, who: Member) -> bool:
        if who.id in self.folds:
            return self.folds[who.id]
        return len(who.dice) >= FOLDED_FROM and not self._has_room()

    def _has_room(self) -> bool:
        """Whether everyone fits unfolded, leaving out the row that each is allowed for marks."""
        needed = sum(self.rows_for(who) - 1 for who in self.listed())
        return needed + _SPARE_ROWS <= self.planned.height

    def depends_on(self) -> tuple[object, ...]:
        session = self.desk.session
        return session.drama, tuple(session.cast.values()), dict(self.folds), self.listing.top, self.planned

    def subtitle(self) -> str:
        drama = self.desk.session.drama
        line = status.suspense_line(drama)
        if self.rect and len(line) + _TITLE_CELLS > self.rect.width:
            # A limit that is cut short would read as another number.
            return line.replace(f" {SUSPENSE[drama.suspense].name}", "")
        return line

    def listed(self) -> list[Member]:
        playing = (who for who in self.desk.session.cast.values() if not who.benched)
        return under_owners([who for who in playing if who.dice or who.cues or who.descendant or who.wounds])

    def rows(self, width: int) -> list[Row]:
        moods = moods_of(self.desk.session)
        names = cast_short_names(self.desk.session)
        rows = []
        for who in self.listed():
            rows += character_rows(who, names, moods[who.id], self._folded(who), width)
        return rows

    def need(self) -> Need:
        return super().need()._replace(width=WITH_SUSPENSE)

    def rows_for(self, who: Member) -> int:
        return 2 + len(who.dice) + len(who.cues)

    def below(self, width: int) -> list[Line]:
        """The Drama Pool, and the scene's Significator."""
        drama = self.desk.session.drama
        texts = [status.pool_line(drama)]
        if drama.significator:
            texts.append(f"Significator {drama.significator}")
        pieces = [((text, "mind"),) for text in texts]
        return flow(pieces, width, " · ")

    def _selected_die(self) -> Die | None:
        name = self.desk.selection.named("die")
        return next((die for die in self.chosen().dice if die.name == name), None)

    def _selected_cue(self) -> Cue | None:
        name = self.desk.selection.named("cue")
        return next((cue for cue in self.chosen().cues if cue.name == name), None)

    def hints(self) -> Sequence[tuple[str, str]]:
        if not self.listed():
            return ("die", "add a die"), ("suspense", "suspense"), ("add", "add"), ("jump", "find")
        is_on_cue = bool(self.desk.selection.named("cue"))
        nudges = [("more", "apply")] if is_on_cue else [("more", "stress"), ("less", "relieve")]
        return (
            *nudges,
            ("stress", "gain"),
            ("spend", "spend"),
            ("drama", "drama"),
            ("cancel", "cancel"),
            ("mend", "mend"),
            ("shock", "shock"),
            ("die", "die"),
            ("suspense", "suspense"),
        )

    def for_selection(self) -> Sequence[tuple[str, str]]:
        if cue := self.desk.selection.named("cue"):
            return ("more", f"Apply {cue}"), ("edit", f"Edit {cue}")
        if die := self.desk.selection.named("die"):
            return (
                ("more", f"A point of Stress on {die}"),
                ("less", f"A point off {die}"),
                ("mend", f"Mend {die}"),
            )
        return ()

    def topics(self) -> Sequence[str]:
        die = self._selected_die() if self.desk.session.cast else None
        if die is None:
            return "Gaining", "Drama"
        return ("Shock", "Dice") if die.shock else ("Dice", "Spending")

    def explain(self) -> Sequence[str]:
        """The selected die's figures in full."""
        die = self._selected_die() if self.desk.session.cast else None
        if die is None:
            return ()
        limits = f"Stress {die.stress}/{die.limit}, Strains {die.strain}/{die.strain_limit}"
        return (f"{self.chosen().name}'s {die.name} die, {die.dice}: {limits}, Shocks {die.shock}.",)

    def navigate(self, key: str) -> bool:
        if key in ("left", "right") and self.desk.session.cast:
            self._set_folded(folded=key == "left")
            return True
        return super().navigate(key)

    def fold(self) -> None:
        """Fold the selected character up, or unfold them."""
        self._set_folded(not self._folded(self.chosen()))

    def _set_folded(self, folded: bool) -> None:
        self.folds[self.chosen().id] = folded
        self.desk.select(self.desk.selection._replace(part=("", "")))

    def nudge(self, step: int) -> None:
        """Apply the selected cue, or else add or relieve a point of Stress."""
        who = quoted(self.chosen().name)
        if cue := self._selected_cue():
            self.desk.run(f"feel {who} {quoted(cue.name)}")
            return
        verb = "stress" if step > 0 else "relieve"
        command = f"{verb} {who} 1"
        if die := self._selected_die():
            command += f" die={quoted(die.name)}"
        self.desk.run(command)

    def confirm(self) -> None:
        if self.desk.session.cast and self._selected_cue():
            self.nudge(1)

    def edit(self) -> None:
        if die := self._selected_die():
            begin_editing(self.desk, "die", "dice", {"name": die.name})
        elif cue := self._selected_cue():
            begin_editing(self.desk, "cue", "amount", {"name": cue.name})
        else:
            super().edit()

    def delete(self) -> None:
        who = quoted(self.chosen().name)
        if die := self._selected_die():
            self.desk.run(f"undie {who} {quoted(die.name)}")
        elif cue := self._selected_cue():
            self.desk.run(f"uncue {who} {quoted(cue.name)}")
        else:
            self.desk.say("Select a die or a cue to delete. A character is removed from Order.", "dim")
