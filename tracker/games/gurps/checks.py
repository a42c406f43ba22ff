"""Checks and Quick Contests as plain arithmetic, and their odds."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tracker.core.coerce import whole_number
from tracker.core.commands.draft import BaseDraft
from tracker.core.dice.parser import parse_dice
from tracker.core.errors import Refusal
from tracker.core.words import number

DICE = "3d6"
LOWEST_SKILL = 3
_CALLED = r"(?i)(?:(?P<made>>|made(?: it)?)|<|missed|failed) ?(?:by)? ?(?P<margin>[0-9]{1,3})"
Margins = Counter[int]
"""How many rolls give each margin."""


class SuccessRoll(NamedTuple):
    """A roll of 3d6 against an effective skill."""

    skill: int
    roll: int

    @property
    def margin(self) -> int:
        """How far under the skill it is: 0 or more for a success. 3 and 4 always succeed; 17 and 18 fail."""
        margin = self.skill - self.roll
        if self.roll <= 4:
            return max(margin, 0)
        if self.roll >= 17:
            return min(margin, -1)
        return margin

    @property
    def succeeded(self) -> bool:
        return self.margin >= 0

    @property
    def critical(self) -> bool:
        if self.succeeded:
            return self.roll <= 4 or (self.roll <= 6 and self.skill >= self.roll + 10)
        return self.roll == 18 or (self.roll == 17 and self.skill <= 15) or self.margin <= -10

    @property
    def outcome(self) -> str:
        outcome = "success" if self.succeeded else "failure"
        return f"critical {outcome}" if self.critical else outcome

    def __str__(self) -> str:
        return f"rolled {self.roll}, {self.outcome} by {number(abs(self.margin))}"


class CalledMargin(NamedTuple):
    """What a player says in place of the roll."""

    margin: int

    def __str__(self) -> str:
        verb = "made" if self.margin >= 0 else "missed"
        return f"{verb} by {abs(self.margin)}"


def read_roll(text: str) -> int | CalledMargin:
    """Read a typed roll: the total; or a margin, as "made by 3" or >3, and "missed by 2" or <2."""
    called = re.fullmatch(_CALLED, text.strip())
    if not called:
        return whole_number(text)
    margin = int(called["margin"])
    if called["made"]:
        return CalledMargin(margin)
    if margin == 0:
        raise Refusal("A miss is by 1 or more. Exactly on the number is >0.")
    return CalledMargin(-margin)


def roll_as_typed(draft: BaseDraft, skill: int, typed: str | None) -> SuccessRoll:
    """A roll against a skill, from the text of a real total or margin. With none, we roll."""
    return success_roll(draft, skill, read_roll(typed) if typed else None)


def success_roll(draft: BaseDraft, skill: int, typed: int | CalledMargin | None) -> SuccessRoll:
    """Roll against a skill, or take the roll that was typed, or find the one that gives a called margin."""
    if not isinstance(typed, CalledMargin):
        return SuccessRoll(skill, draft.roll(DICE, typed))
    fitting = [roll for roll in _ways() if SuccessRoll(skill, roll).margin == typed.margin]
    if not fitting:
        raise Refusal(
            f"No roll against {number(skill)} is {typed}. Check the modifiers, or type the roll.", "roll"
        )
    # A roll that always succeeds or always fails may give that margin too, but is less likely to be meant.
    plain = skill - typed.margin
    return SuccessRoll(skill, plain if plain in fitting else min(fitting))


def outcome_chances(skill: int) -> dict[str, Fraction]:
    """The chance of each outcome, such as "critical success", at that skill."""
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for roll, ways in _ways().items():
        chances[SuccessRoll(skill, roll).outcome] += Fraction(ways, _ways().total())
    return chances


def victory(actor: SuccessRoll, defender: SuccessRoll) -> int:
    """The actor's margin in a Quick Contest: 0 for a tie, and less for a defeat."""
    return actor.margin - defender.margin


@cache
def _ways() -> Counter[int]:
    """How many ways the dice can give each total."""
    return parse_dice(DICE).ways()


def check_margins(skill: int) -> Margins:
    """The margins of every roll against that skill."""
    margins: Margins = Counter()
    for roll, ways in _ways().items():
        margins[SuccessRoll(skill, roll).margin] += ways
    return margins


def contest_margins(skill: int, resist: int) -> Margins:
    """The actor's margins over every pair of rolls in a Quick Contest."""
    margins: Margins = Counter()
    defences = [(SuccessRoll(resist, roll), ways) for roll, ways in _ways().items()]
    for roll, ways in _ways().items():
        attack = SuccessRoll(skill, roll)
        for defence, other_ways in defences:
            margins[victory(attack, defence)] += ways * other_ways
    return margins


def chance(margins: Margins, wanted: Callable[[int], bool]) -> Fraction:
    """The chance of a margin that is `wanted`."""
    return Fraction(sum(ways for margin, ways in margins.items() if wanted(margin)), margins.total())


def at_least(margins: Margins, least: int) -> Fraction:
    """The chance of that margin or a better one."""
    return chance(margins, lambda margin: margin >= least)
