"""Checks and Quick Contests as plain arithmetic, and their odds."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tracker.core.dice import parse_dice
from tracker.core.words import number

DICE = "3d6"
LOWEST_SKILL = 3
Margins = Counter[int]
"""How many rolls give each margin."""


class SuccessRoll(NamedTuple):
    skill: int
    roll: int

    @property
    def margin(self) -> int:
        """0 or more for a success."""
        margin = self.skill - self.roll
        if self.roll <= 4:
            return max(margin, 0)
        return min(margin, -1) if self.roll >= 17 else margin

    @property
    def critical(self) -> bool:
        if self.margin >= 0:
            return self.roll <= 4 or (self.roll <= 6 and self.skill >= self.roll + 10)
        return self.roll == 18 or (self.roll == 17 and self.skill <= 15) or self.margin <= -10

    def __str__(self) -> str:
        result = ("critical " if self.critical else "") + ("success" if self.margin >= 0 else "failure")
        return f"rolled {self.roll}, {result} by {number(abs(self.margin))}"


def victory(actor: SuccessRoll, defender: SuccessRoll) -> int:
    """The actor's margin in a Quick Contest: 0 for a tie, and less for a defeat."""
    return actor.margin - defender.margin


@cache
def _ways() -> Counter[int]:
    return parse_dice(DICE).ways()


def check_margins(skill: int) -> Margins:
    margins: Margins = Counter()
    for roll, ways in _ways().items():
        margins[SuccessRoll(skill, roll).margin] += ways
    return margins


def contest_margins(skill: int, resist: int) -> Margins:
    margins: Margins = Counter()
    defences = [(SuccessRoll(resist, roll), ways) for roll, ways in _ways().items()]
    for roll, ways in _ways().items():
        attack = SuccessRoll(skill, roll)
        for defence, other_ways in defences:
            margins[victory(attack, defence)] += ways * other_ways
    return margins


def chance(margins: Margins, wanted: Callable[[int], bool]) -> Fraction:
    return Fraction(sum(ways for margin, ways in margins.items() if wanted(margin)), margins.total())


def at_least(margins: Margins, least: int) -> Fraction:
    return chance(margins, lambda margin: margin >= least)
