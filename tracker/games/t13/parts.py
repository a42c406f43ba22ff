"""The parts of a T13 sheet: dice, Handicaps, cues and the latest gain."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from tracker.core.dice.dice import Dice
from tracker.core.dice.parser import parse_dice
from tracker.core.errors import Refusal
from tracker.core.model import Count, Model, Name, Text
from tracker.core.stored.base_session import Moment
from tracker.games.t13.lookups import NUISANCE, TOP_BOON, WOE, Facet


def _is_plain(dice: Dice) -> bool:
    """Whether these are like dice, all kept and added, with at most a modifier."""
    if len(dice.pools) != 1 or dice.operations:
        return False
    (pool,) = dice.pools
    is_added = pool.sign > 0 and pool.kept >= pool.count
    return is_added and not pool.explodes and pool.faces[0] >= 1


def check_stress_die(text: str) -> str:
    """The die in its usual spelling, if it is one that can store Stress."""
    dice = parse_dice(text)
    if not _is_plain(dice):
        raise Refusal(f'"{text}" is not a Boon die. Write it as NdS±M, like 2d6 or 2d4-1.')
    if dice.lowest < 0 or dice.highest < 1:
        raise Refusal(f"{dice} runs from {dice.lowest} to {dice.highest}; a Boon die starts at 0 or more.")
    return str(dice)


def check_amount(text: str) -> str:
    """An amount of Stress in its usual spelling: a number, or dice."""
    dice = parse_dice(text)
    if dice.highest < 1:
        raise Refusal(f"An amount of Stress must be 1 or more, or dice that can roll that; {dice} is not.")
    return str(dice)


def _passing(check: Callable[[str], str]) -> AfterValidator:
    """A validator that accepts, unchanged, any text that `check` does not refuse."""

    @lru_cache(maxsize=256)
    def validate(text: str) -> str:
        try:
            check(text)
        except Refusal as refusal:
            raise ValueError(str(refusal).rstrip(".")) from None
        return text

    return AfterValidator(validate)


Boon = Annotated[int, Field(strict=True, ge=1, le=TOP_BOON)]
Amount = Annotated[Name, _passing(check_amount)]
Hexagram = Literal["present", "future"]
Resolution = Literal["core", "personality"]


class Die(Model):
    """A Facet or Annex die, with the Stress, Strains and Shocks on it."""

    name: Name
    dice: Annotated[Name, _passing(check_stress_die)]
    stress: Count = 0
    strain: Count = 0
    shock: Count = 0
    first: bool = False
    """The player wants this die filled first."""
    bonus: Count = 0
    """What Stress that was spent adds to its next check in this scene."""
    chi_bonus: Count = 0
    """The same, for Chi."""

    @property
    def limit(self) -> int:
        """The Stress Limit."""
        return parse_dice(self.dice).highest

    @property
    def strain_limit(self) -> int:
        """The Stress-Strain Limit."""
        return parse_dice(self.dice).lowest + 1

    @property
    def whole_bonus(self) -> int:
        """All that has been spent on its next check."""
        return self.bonus + self.chi_bonus

    @property
    def overstressed(self) -> bool:
        return self.stress >= self.limit

    @property
    def cannot_spend(self) -> bool:
        return self.overstressed or self.shock > 0

    @property
    def fully_strained(self) -> bool:
        return self.strain >= self.strain_limit

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        if self.stress > self.limit:
            raise ValueError(f"{self.name} ({self.dice}) holds at most {self.limit} Stress")
        if self.strain > self.strain_limit:
            raise ValueError(f"{self.name} ({self.dice}) holds at most {self.strain_limit} Strains")
        return self


class HandicapUse(Moment):
    """When a Handicap counted a trigger, and the tier that it had then."""

    tier: Annotated[int, Field(strict=True, ge=NUISANCE, le=WOE)]


class Handicap(Model):
    """A character's Handicap. Its Bane points, Ruins and tier are worked out, and never stored."""

    name: Name
    boon: Boon
    facet: Facet
    type: Name
    trigger: Text = ""
    gnarl: bool = False
    triggered: bool = False
    pips: bool = False
    """This trigger was met by discarding Pips, so it adds nothing to a difficulty."""
    triggers: Count = 0
    uses: list[HandicapUse] = []
    resolved: Resolution | None = None

    def end_trigger(self) -> None:
        """Take it out of force."""
        self.triggered = False
        self.pips = False


class Cue(Model):
    """A personal stressor or relief."""

    name: Name
    relief: bool = False
    amount: Amount = "1"
    hexagram: Hexagram | None = None

    @property
    def summary(self) -> str:
        """What it does, as the `cues` field spells it: "stress 1d4 future"."""
        effect = "relief" if self.relief else "stress"
        hexagram = self.hexagram or ""
        return f"{effect} {self.amount} {hexagram}".strip()


class Landing(Model):
    """The part of a gain that went to one die."""

    die: Name
    stress: Count = 0
    shock: Count = 0
    step: str = ""
    """The id of the step that brought the gain."""
