"""The d100 check of Unknown Armies, as plain functions of numbers."""

from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from tracker.core.model import Model, Number, Text
from tracker.games.unknown_armies.sheet import Stat

Level = Literal["minor", "significant", "major"]
D100 = Annotated[int, Field(strict=True, ge=1, le=100)]
Outcome = Literal["crit", "match", "success", "weak", "failure", "fumble"]
SUCCESSES: tuple[Outcome, ...] = ("crit", "match", "success", "weak")
_BEST_FIRST = (*SUCCESSES, "failure", "fumble")
ROLLS = range(1, 101)
RELIABLE_SKILL = 15


class Check(Model):
    """A roll as it was made, so that it can be worked out again."""

    skill: Text = ""
    rating: Number
    """After any cap, and before the shift."""
    cap: Text = ""
    hangs_on: Stat = "soul"
    stat: Number | None = None
    shift: Number = 0
    may_flip: bool = False
    roll: D100 | None = None
    """The digits that decide. Unset only on a defence that is still to be rolled."""
    flipped: bool = False


class Bar(NamedTuple):
    """The highest roll that succeeds, and the highest that succeeds weakly."""

    full: int
    weak: int


def bar(rating: int, stat: int | None, shift: int, level: Level) -> Bar:
    skill = rating + shift
    if level == "minor" and skill >= RELIABLE_SKILL:
        return Bar(skill, ROLLS[-1])
    return Bar(skill, skill if level == "major" or stat is None else stat + shift)


def bar_of(check: Check, level: Level) -> Bar:
    return bar(check.rating, check.stat, check.shift, level)


def judge(roll: int, against: Bar) -> Outcome:
    if roll == 1:
        return "crit"
    if roll == 100:
        return "fumble"
    if roll <= against.full:
        return "match" if roll % 11 == 0 else "success"
    return "weak" if roll <= against.weak else "failure"


def outcome(check: Check, level: Level) -> Outcome | None:
    """None until it has been rolled."""
    return None if check.roll is None else judge(check.roll, bar_of(check, level))


def flip_flop(roll: int) -> int:
    tens, ones = divmod(roll % 100, 10)
    return ones * 10 + tens or 100


def better_way_round(roll: int, against: Bar) -> int:
    """What someone who may flip would keep: the roll as it lies, unless the flip does better."""
    return min(roll, flip_flop(roll), key=lambda way: _BEST_FIRST.index(judge(way, against)))


@lru_cache(maxsize=256)
def every_result(against: Bar, may_flip: bool = False) -> tuple[tuple[int, Outcome], ...]:
    """The deciding digits and the outcome of each of the hundred rolls."""
    kept = (better_way_round(roll, against) if may_flip else roll for roll in ROLLS)
    return tuple((roll, judge(roll, against)) for roll in kept)


def chance(against: Bar, may_flip: bool = False, of: tuple[Outcome, ...] = SUCCESSES) -> Fraction:
    return Fraction(sum(result in of for _, result in every_result(against, may_flip)), len(ROLLS))


def digits(roll: int) -> str:
    return f"{roll % 100:02}"
