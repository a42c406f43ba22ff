"""What is in force: the modifiers that a character's state brings. They are worked out, and never stored."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from tracker.core.words import signed

EVERY_ROLL = "every roll"
"""The tag of every check, psych attack, defence and social move, in any game."""
EFFECT = "effect"
"""The source of a modifier that the GM has put on with an effect."""


class Modifier(NamedTuple):
    """One thing that bears on some of a character's rolls, in the units of whichever game rolls."""

    name: str
    """What the log calls it, and what `without=` takes."""
    amount: int = 0
    source: str = ""
    touches: tuple[str, ...] = ()
    """It joins a roll that has any of these tags. The card prints them, so they are plain words."""
    end: str = ""
    """Such as "until cleared". Blank for what is part of the sheet, or of a single roll."""
    words: str = ""
    """Whatever it does that cannot be computed."""
    is_difficulty: bool = False
    """Its amount is added to the total to reach, and not to the roll."""
    is_secret: bool = False

    @property
    def helps(self) -> bool:
        """Whether it adds to the roll."""
        return self.amount > 0 and not self.is_difficulty

    @property
    def amount_in_words(self) -> str:
        """Its amount, such as "+1" or "+13 difficulty". Blank if it has none."""
        if not self.amount:
            return ""
        return f"{signed(self.amount)} difficulty" if self.is_difficulty else signed(self.amount)

    @property
    def effect_in_words(self) -> str:
        """What it does: its amount, and then whatever cannot be computed."""
        return ", ".join(filter(None, [self.amount_in_words, self.words]))

    def __str__(self) -> str:
        gap = " " if self.amount else ": "
        return f"{self.name}{gap}{self.effect_in_words}"


class Modifiers(tuple[Modifier, ...]):
    """The modifiers of one roll, in the order in which the log shows them."""

    @property
    def total(self) -> int:
        """What they add to the roll, or to the level that it is made against."""
        return sum(modifier.amount for modifier in self if not modifier.is_difficulty)

    @property
    def difficulty(self) -> int:
        """What they add to the total to reach."""
        return sum(modifier.amount for modifier in self if modifier.is_difficulty)

    @property
    def secret_total(self) -> int:
        """The part of `total` that must be left out of any number that players are told."""
        return Modifiers(modifier for modifier in self if modifier.is_secret).total

    @property
    def working(self) -> str:
        """The parts of `total`, to follow a level or a roll in the log: " +1 blessed −2 shock"."""
        added = (modifier for modifier in self if modifier.amount and not modifier.is_difficulty)
        return "".join(f" {signed(modifier.amount)} {modifier.name}" for modifier in added)


def touching(modifiers: Iterable[Modifier], tags: Collection[str]) -> Modifiers:
    """Those that join a roll with these tags."""
    return Modifiers(modifier for modifier in modifiers if not set(modifier.touches).isdisjoint(tags))
