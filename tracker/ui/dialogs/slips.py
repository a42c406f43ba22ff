"""A slip: one roll that a player has been asked for or has sent, and the form that it is for."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from tracker.core.dice.dice import Dice
from tracker.core.history import Record
from tracker.core.stored.waiting import Waiting

SlipOrigin = Literal["asked", "volunteered", "bare"]
"""The GM asked for it; its player picked what it is for; or they sent only a number."""
SlipState = Literal["open", "used", "not used"]


class Mentioned(NamedTuple):
    """One item of an argument that names characters: an id, or else a group's word such as `party`."""

    who: str = ""
    group: str = ""


class FormPutBy(NamedTuple):
    """A form that waits for a player's roll."""

    verb: str
    values: Mapping[str, str]
    people: Mapping[str, tuple[Mentioned, ...]] = {}
    """The arguments that name characters. They are held apart, so as to outlast a rename."""
    rows: Mapping[str, str] = {}
    """What had been typed in the rows that are characters' rolls, by id."""
    pairs: Mapping[str, str] = {}
    """What had been typed in any other rows, by name."""


class RollWanted(NamedTuple):
    """The one roll that a number is for."""

    form: FormPutBy
    argument: str
    skill: str
    dice: tuple[Dice, ...]
    """As the player is told them. Empty for a final score."""
    title: str
    """What the player is told that it is."""
    entry: Waiting | None = None
    """What it answers, of all that is waiting."""
    is_for_an_order: bool = False
    """It is their row of a roll call."""


class Slip:
    """One roll of one player's, from when it is asked for or sent until it is used or lapses."""

    def __init__(
        self, who: str, origin: SlipOrigin, wanted: RollWanted | None, numbers: Sequence[str] = ()
    ) -> None:
        """A bare number has nothing that it is `wanted` for."""
        self.who = who
        self.origin = origin
        self.wanted = wanted
        self.numbers = tuple(numbers)
        self.rolled_for_them: dict[tuple[int, Dice], int] = {}
        """The throws that they were not told of, by place and dice. Each is made only once."""
        self.entry = wanted.entry if wanted else None
        """It lapses with this."""
        self.state: SlipState = "open"
        self.serial = 0
        """Counts that player's slips alone, so that it tells them nothing of anyone else's."""
        self.tap = ""
        """The phone's own name for the tap that sent it."""
        self.step = ""
        """The id of the step that used it."""
        self.as_used = ""
        """The numbers as that step was given them, with whatever the form added."""
        self.outcome = ""

    def outcome_in(self, step: Record) -> str:
        """What a step told the players of this character."""
        return " ".join(line.text for line in step.public if line.about == (self.who,))
