"""What a spell costs, and what the energy put into a missile does, as plain arithmetic."""

import re
from typing import NamedTuple

from tracker.core.names import fold
from tracker.games.gurps.fight.model import FightSheet

FIRST_DISCOUNT_AT = 15
LEVELS_PER_DISCOUNT = 5
_COST = re.compile(r"(?i)\bcost:? *(?P<cost>.+?)(?:, (?!.*, ).*)?$")
"""In a note, the cost runs up to the last comma, which starts the casting time."""
_ONE_NUMBER = re.compile(r"(?i)(?P<number>[0-9]{1,6})(?: ?FP|/[SH])?")
"""/S and /H only say what it costs to keep the spell up: the same, or half."""
_PER_POINT = re.compile(
    r"(?i)(?<![0-9])(?P<dice>[0-9]{1,3})d6?(?P<adds>[+−-][0-9]{1,3})?(?P<kind>(?:(?![0-9]d)[^/])*?)"
    r" ?(?:/|\bper\b) ?(?P<points>[1-9][0-9]?)? ?(?:points?|pts?|energy|FP)\b"
)
"""Such as 1d burn/point, or 1d-1 burn ex/2 points."""


class SpellCost(NamedTuple):
    """The energy put into a spell, and the level of whoever casts it."""

    energy: int
    level: int

    @property
    def discount(self) -> int:
        """What their level takes off. No modifier of the roll changes it."""
        steps = (self.level - FIRST_DISCOUNT_AT) // LEVELS_PER_DISCOUNT + 1
        return min(max(steps, 0), self.energy)

    @property
    def full(self) -> int:
        return self.energy - self.discount

    def after(self, outcome: str) -> int:
        """The FP that are paid after that outcome of the roll."""
        if outcome == "critical success":
            return 0
        if outcome == "failure":
            return min(self.full, 1)
        return self.full

    @property
    def working(self) -> str:
        """How the discount was taken off, in brackets. Blank if there is none."""
        return f" ({self.energy} −{self.discount} for level {self.level})" if self.discount else ""


def written_cost(who: FightSheet, spell: str) -> str:
    """The cost as their sheet words it, such as "1 to 3". Blank if it gives none."""
    notes = {fold(name): note for name, note in who.spell_notes.items()}
    found = _COST.search(notes.get(fold(spell), ""))
    return found["cost"] if found else ""


def fixed_cost(who: FightSheet, spell: str) -> int | None:
    """The cost on their sheet, if that is one number."""
    found = _ONE_NUMBER.fullmatch(written_cost(who, spell))
    return int(found["number"]) if found else None


def goes_by_energy(damage: str) -> bool:
    """Whether that is a missile spell's damage, such as 1d burn/point."""
    return _PER_POINT.search(damage) is not None


def _is_use_of(weapon: str, spell: str) -> bool:
    return fold(weapon) == fold(spell) or fold(weapon).startswith(f"{fold(spell)} (")


def missile_weapons(who: FightSheet, spell: str) -> list[str]:
    """The spell's attacks whose damage goes by the energy, such as Fireball or Fireball (Thrown)."""
    return [
        name
        for name, weapon in who.weapons.items()
        if _is_use_of(name, spell) and goes_by_energy(weapon.damage)
    ]


def uncast_missiles(who: FightSheet) -> set[str]:
    """Their attacks that have no dice until a spell is cast."""
    by_energy = {name for name, weapon in who.weapons.items() if goes_by_energy(weapon.damage)}
    return by_energy - who.missiles.keys()


def least_energy(damage: str) -> int:
    """The energy that buys the first dice of that damage."""
    return max(int(found["points"] or 1) for found in _PER_POINT.finditer(damage))


def charged_damage(damage: str, energy: int) -> str:
    """That damage with so much energy in it: 1d-1 burn/point is 3d-3 burn with 3."""

    def scaled(found: re.Match[str]) -> str:
        times = energy // int(found["points"] or 1)
        adds = int((found["adds"] or "0").replace("−", "-")) * times
        dice = f"{int(found['dice']) * times}d"
        if adds:
            dice += f"{adds:+}"
        return dice + found["kind"]

    return _PER_POINT.sub(scaled, damage)
