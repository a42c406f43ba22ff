"""What a GURPS character has on their sheet."""

from typing import Annotated, TypeVar

from pydantic import Field

from tracker.core import limits
from tracker.core.model import Decimal, Items, Name, Number, Text
from tracker.core.stored.character import Character

T = TypeVar("T")
ByName = Annotated[dict[Name, T], Field(max_length=limits.ITEMS)]
SKILL_ROLLS = "skill rolls"
"""The tag of a check against a skill, a spell or a weapon."""


class GurpsSheet(Character):
    """The attributes and skills that both a fight and social combat use.

    A property such as `will_level` gives the stored figure, or its default while that is blank.
    """

    st: Number | None = None
    dx: Number | None = None
    iq: Number | None = None
    ht: Number | None = None
    will: Number | None = None
    per: Number | None = None
    basic_speed: Decimal | None = None
    skills: ByName[Number] = {}
    skill_defaults: ByName[Text] = {}
    """For a skill that they lack, the attribute and the penalty at which they try it: DX-5."""
    disadvantages: Items[Text] = []
    reactions: Items[Text] = []

    @property
    def will_level(self) -> int | None:
        return self.iq if self.will is None else self.will

    @property
    def per_level(self) -> int | None:
        return self.iq if self.per is None else self.per

    @property
    def speed_level(self) -> float | None:
        if self.basic_speed is None and self.dx is not None and self.ht is not None:
            return (self.dx + self.ht) / 4
        return self.basic_speed
