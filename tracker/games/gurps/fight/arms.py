"""A weapon, as a sheet stores it."""

from typing import Literal

from tracker.core.model import Count, Model, Number, Penalty, Positive, Text

ParryMark = Literal["U", "F", "FU", "No"]
"""Unbalanced, fencing, both, or no Parry at all."""


class Weapon(Model):
    """One way to attack, and their level with it."""

    level: Number | None = None
    damage: Text = ""
    ranged: bool = False
    details: Text = ""
    """Reach, range and the like, for the GM to read."""
    parry: Number | None = None
    parry_mark: ParryMark | None = None
    thrown: bool = False
    acc: Count = 0
    rof: Positive = 1
    rcl: Positive = 1
    shots: Count = 0
    """How many it holds; 0 if they are not counted."""
    bulk: Penalty = 0
    half: Count = 0
    """The range in yards at which its damage is halved; 0 for none."""
