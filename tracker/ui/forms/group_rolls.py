"""A row for each member of a group, in a form whose one argument takes the rolls of them all."""

from collections.abc import Iterator, Sequence

from tracker.commands.real_rolls import RealRoll
from tracker.commands.spec import Spec
from tracker.core.errors import Refusal
from tracker.core.words import counted, listed
from tracker.ui.dialogs.dialog import DialogHost
from tracker.ui.forms.field import FormField

PLACE_KEEPER = "1"
"""Stands in a group's rolls for a member who needs none."""


def _numbers_in(row: FormField) -> list[str]:
    return row.text.replace(",", " ").split()


class GroupRolls:
    """Gathers a group's rolls, some from phones, some typed and some rolled for the GM."""

    def __init__(self, desk: DialogHost, spec: Spec) -> None:
        self._desk = desk
        self._spec = spec
        self.rolls: Sequence[RealRoll] = ()
        """In the order in which the argument takes them. Empty while the form gathers none."""
        self._rows: dict[RealRoll, FormField] = {}

    @property
    def rows(self) -> list[FormField]:
        """The rows on show: one for each member who has dice to roll."""
        return [self.row_for(roll) for roll in self.rolls if roll.dice]

    def row_for(self, roll: RealRoll) -> FormField:
        """That member's row. What is typed in it lasts while the rest of the form changes."""
        if roll not in self._rows:
            name = self._desk.session.cast[roll.who].name
            param = self._spec.param(roll.argument)
            row = FormField(param, name, hint=f"the real {listed(map(str, roll.dice))}; blank rolls for you")
            row.title = name
            self._rows[roll] = row
        return self._rows[roll]

    def is_put_away(self, field: FormField) -> bool:
        """Whether that is a member's row which is not on show, and so counts for nothing."""
        return field in self._rows.values() and field not in self.rows

    def values(self) -> dict[str, str]:
        """The rows as their argument takes them, once none is short of a roll."""
        numbers = []
        for roll in self.rolls:
            typed = _numbers_in(self.row_for(roll))
            if len(typed) != len(roll.dice):
                return {}
            numbers += typed or [PLACE_KEEPER]
        return {self.rolls[0].argument: ",".join(numbers)} if numbers else {}

    def surplus(self) -> Refusal | None:
        """The complaint about a row that has too many numbers, if one has."""
        for roll in self.rolls:
            row = self.row_for(roll)
            if len(_numbers_in(row)) > len(roll.dice):
                return Refusal(f"{row.name} makes {counted(len(roll.dice), 'roll')} here.", row.name)
        return None

    def roll_the_rest(self) -> Iterator[tuple[FormField, str]]:
        """Each row that is short of a number, and its text with ours added, so that all keep their places."""
        if not any(row.text for row in self.rows):
            return  # The command rolls for them all.
        draft = self._desk.engine.draft()
        for roll in self.rolls:
            row = self.row_for(roll)
            typed = _numbers_in(row)
            if rolled := [str(draft.roll(str(dice))) for dice in roll.dice[len(typed) :]]:
                yield row, ",".join([*typed, *rolled])
