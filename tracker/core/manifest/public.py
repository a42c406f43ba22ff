"""The pieces of the players' view that a game fills in."""

from collections.abc import Callable
from typing import Any, NamedTuple

CONCLUDED = "Concluded the engagement."
ENDS_AT = " ends at "
"""The players' log tells an outcome with the first, and then with the second between each name and state."""


class PublicSeat(NamedTuple):
    """A character as the players see them, in an order or on a map."""

    name: str
    pc: bool
    score: str = ""
    has_turn: bool = False
    is_next: bool = False
    out: bool = False
    waiting: bool = False
    effects: tuple[str, ...] = ()
    shares_turn: bool = False
    """They are in one pack with the seat above."""
    health: str = ""
    """In a word, if that has been revealed."""


class PublicState(NamedTuple):
    """A state of the map that the players can see, and who is in it."""

    name: str
    course: str
    at: tuple[int, int] | None
    occupants: tuple[PublicSeat, ...]


class PublicLink(NamedTuple):
    """A transition between two states, which `a` and `b` give by their places in the map's list."""

    a: int
    b: int
    weight: int
    shift: int


class PublicMap(NamedTuple):
    """The board in play, as the players see it."""

    states: tuple[PublicState, ...]
    links: tuple[PublicLink, ...]


class PublicFact(NamedTuple):
    """A revealed value, in words."""

    label: str
    value: str
    faces: tuple[int, ...] = ()
    """Dice that lie on the table."""

    def __str__(self) -> str:
        faces = " ".join(map(str, self.faces))
        return f"{self.label}: {self.value} [{faces}]" if faces else f"{self.label}: {self.value}"


class PublicPart(NamedTuple):
    """Something of the whole table that has been revealed."""

    title: str
    facts: tuple[PublicFact, ...]


class TableSecret(NamedTuple):
    """Something of the whole table that `reveal` and `hide` take in place of a character."""

    word: str
    full_name: str
    """A second name, for a table where `word` is also a character's."""
    title: str
    """What the log calls it, after "Players now see"."""
    part: str
    """The part of the session whose `open` says whether it is revealed."""
    public: Callable[[Any], PublicPart]
    """Takes the session, and gives what players see of it while it is revealed."""

    def is_open(self, session: Any) -> bool:
        """Whether the GM has revealed it."""
        return bool(getattr(session, self.part).open)
