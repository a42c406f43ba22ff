"""What every character has, whatever the game. A name is enough."""

from typing import Literal, Self

from tracker.core.model import Count, Id, Items, Model, Name, Number, Positive, Text
from tracker.core.words import number

TrackName = Literal["init", "wit", "social"]
TRACKS: tuple[TrackName, ...] = ("init", "wit", "social")


class Effect(Model):
    name: Name
    rounds: Positive | None = None
    track: TrackName | None = None
    """Unset on a timed effect until some track starts."""
    anchor: Id | None = None
    until: Literal["start", "end"] = "start"
    counted: Count = 0
    """The last round that has been counted, so that no round counts twice."""
    secret: bool = False


class Character(Model):
    id: Id
    name: Name
    pc: bool = False
    hidden: bool = False
    out: bool = False
    benched: bool = False
    hp: Number | None = None
    max_hp: Number | None = None
    effects: Items[Effect] = []
    notes: Items[Text] = []
    revealed: Items[Name] = []
    """Fields that the GM has shown to the players on purpose."""
    copy_of: Name | None = None
    seen_as: Positive | None = None
    """A copy's number for the players, given in the order revealed."""

    # A game's sheet may extend each of the next seven, and must then call super().

    def takes_turns(self) -> bool:
        """False for a thing, which no order or map asks for."""
        return True

    def refit(self, earlier: Self) -> None:
        """Bring their state in play within the limits of a sheet that has just replaced `earlier`."""
        if self.hp is not None and self.full_health is not None and self.full_health != earlier.full_health:
            self.hp = None if earlier.hp == earlier.full_health else min(self.hp, self.full_health)

    def natural_hp(self) -> int | None:
        """The health that a game's own numbers imply."""
        return None

    def flags(self, track: TrackName | None = None) -> list[str]:
        """Short words that a game wants beside the name on that track; with none, all of them."""
        return []

    def lasting(self) -> list[str]:
        """What they carry into the next scene, in a few words each."""
        if self.health == self.full_health or self.health is None:
            return []
        return [f"HP {number(self.health)}" + (f"/{self.full_health}" if self.full_health else "")]

    def clearable(self) -> list[str]:
        """The names of whatever `clear` can take off."""
        return [effect.name for effect in self.effects]

    def clear(self, name: str) -> None:
        self.effects = [effect for effect in self.effects if effect.name != name]

    @property
    def full_health(self) -> int | None:
        return self.natural_hp() if self.max_hp is None else self.max_hp

    @property
    def health(self) -> int | None:
        return self.full_health if self.hp is None else self.hp

    @property
    def mention(self) -> str:
        return self.id

    @property
    def public_name(self) -> str:
        return f"{self.copy_of} {self.seen_as}" if self.copy_of and self.seen_as else self.name
