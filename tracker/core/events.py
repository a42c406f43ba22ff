"""What core tells the games. They answer inside the same undo step."""

from dataclasses import dataclass
from typing import Literal

from tracker.core.character import TrackName

Period = Literal["scene", "session", "act", "story"]


class Event:
    pass


@dataclass(frozen=True)
class TurnStarted(Event):
    """Only on the first running track that they are on, and once for each turn in a round."""

    who: str
    first: bool
    """Their first of the round, if they have several."""


@dataclass(frozen=True)
class TrackEnded(Event):
    track: TrackName


@dataclass(frozen=True)
class Injured(Event):
    """By an amount with no damage type. `before` is the health that they had."""

    who: str
    amount: int
    before: int


@dataclass(frozen=True)
class Refreshed(Event):
    who: str


@dataclass(frozen=True)
class TurnEnded(Event):
    track: TrackName
    who: str
    lapsed: bool = False
    """A held turn that was never used."""


@dataclass(frozen=True)
class RoundEnded(Event):
    """A listener may halt the track here."""

    track: TrackName


@dataclass(frozen=True)
class RoundStarted(Event):
    track: TrackName


@dataclass(frozen=True)
class Withdrawn(Event):
    """A character is about to be removed or benched."""

    who: str


@dataclass(frozen=True)
class SceneEnded(Event):
    period: Period


@dataclass(frozen=True)
class Settled(Event):
    """The action has done its work: the last chance to restore what must always hold."""
