"""What core tells the games. They answer inside the same undo step."""

from dataclasses import dataclass
from typing import Literal

from tracker.core.stored.character import TrackName

Period = Literal["scene", "session", "act", "story"]


class Event:
    """Something that has happened in a command, which a game's listener may answer."""


@dataclass(repr=False, eq=False)
class TurnStarted(Event):
    """Someone's turn has come, on the first running track that they are on. Sent once for each turn."""

    who: str
    first: bool
    """Their first of the round, if they have several."""


@dataclass(repr=False, eq=False)
class TrackEnded(Event):
    """A track that has seats is about to be cleared."""

    track: TrackName


@dataclass(repr=False, eq=False)
class Injured(Event):
    """Someone has lost health, by an amount with no damage type. `before` is what they had."""

    who: str
    amount: int
    before: int


@dataclass(repr=False, eq=False)
class Damaged(Event):
    """Someone has taken damage of any kind. `amount` is before temporary health."""

    who: str
    amount: int
    before: int
    excess: int
    """What was left over once their health was at 0."""


@dataclass(repr=False, eq=False)
class Checked(Event):
    """Someone has made a check, which a house rule may answer."""

    who: str
    name: str
    success: bool
    critical: bool
    margin: int
    """By how much it was made; below 0 if it was missed."""


@dataclass(repr=False, eq=False)
class Overflowed(Event):
    """A clock has been ticked past one of its ends."""

    clock: str
    excess: int


@dataclass(repr=False, eq=False)
class Refreshed(Event):
    """Someone is being restored to a fresh state."""

    who: str


@dataclass(repr=False, eq=False)
class TurnEnded(Event):
    """Someone's turn is over."""

    track: TrackName
    who: str
    lapsed: bool = False
    """A held turn that was never used."""


@dataclass(repr=False, eq=False)
class RoundEnded(Event):
    """A round is over. A listener may halt the track here."""

    track: TrackName


@dataclass(repr=False, eq=False)
class RoundStarted(Event):
    """A round has begun, and nobody has the turn yet."""

    track: TrackName


@dataclass(repr=False, eq=False)
class Withdrawn(Event):
    """A character is about to be removed or benched."""

    who: str


@dataclass(repr=False, eq=False)
class SceneEnded(Event):
    """A scene is over, and with it perhaps a longer period."""

    period: Period


@dataclass(repr=False, eq=False)
class Settled(Event):
    """The action has done its work: the last chance to restore what must always hold."""
