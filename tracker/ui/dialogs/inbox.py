"""The rolls that the GM has asked the players for, and the numbers that they have sent."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from tracker.core.dice.dice import Dice
from tracker.core.stored.waiting import Waiting

ASK = "ctrl+r"
"""Asks for a roll, even from a form, where every printable key is text."""
TURN_DOWN = "ctrl+x"
ASK_ACTION = "ask-roll"
TAKE_ACTION = "take-roll"
MOST_SETTLED = 6
"""How many of a player's slips are kept once they are no longer open."""

SlipOrigin = Literal["asked", "offered", "bare"]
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
        self.outcome = ""


class Inbox:
    """Holds the slips. None of them is saved."""

    def __init__(self) -> None:
        self.slips: list[Slip] = []
        """Oldest first."""
        self.lapsed: list[Slip] = []
        """Those that the latest step ended, for the GM to see."""
        self.seated: Callable[[], Collection[str]] = tuple
        """The ids of the PCs whose players can be asked."""
        self.on_change: Callable[[], None] = lambda: None
        self._serials: dict[str, int] = {}

    @property
    def waiting(self) -> list[Slip]:
        """The slips that are open."""
        return [slip for slip in self.slips if slip.state == "open"]

    def hears_from(self, who: str | None) -> bool:
        """Whether that character's roll could come from a phone."""
        return who in self.seated() or any(slip.who == who for slip in self.waiting)

    def could_ask_about(self, entry: Waiting) -> bool:
        """A quick guess at whether an entry waits for a seated player who has yet to be asked."""
        rollers = []
        if entry.kind == "roll":
            rollers = [entry.who]
        elif entry.kind == "blow" and entry.damage and not entry.rule:
            rollers = [entry.source] if entry.critical or entry.defence_failed else [entry.who, entry.source]
        is_asked = any(slip.entry and slip.entry.id == entry.id for slip in self.waiting)
        return not is_asked and any(who in self.seated() for who in rollers)

    def put(self, slip: Slip) -> None:
        """Add a slip, and forget that player's oldest settled ones."""
        slip.serial = self._serials.get(slip.who, 0) + 1
        self._serials[slip.who] = slip.serial
        settled = [old for old in self.slips if old.who == slip.who and old.state != "open"]
        forgotten = settled[:-MOST_SETTLED]
        self.slips = [*(old for old in self.slips if old not in forgotten), slip]
        self.on_change()

    def put_last(self, slips: Sequence[Slip]) -> None:
        """Move those slips behind the rest."""
        self.slips = [*(slip for slip in self.slips if slip not in slips), *slips]

    def settle(self, slips: Iterable[Slip], state: SlipState) -> None:
        """Record what has become of those slips."""
        for slip in slips:
            slip.state = state
            self.on_change()

    def forget(self, who: str) -> None:
        """Drop all of one character's slips."""
        self.slips = [slip for slip in self.slips if slip.who != who]
        self.on_change()

    def discard(self) -> None:
        """End every open slip, unused."""
        self.lapsed = []
        self.settle(self.waiting, "not used")
