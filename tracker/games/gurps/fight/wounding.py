"""From a blow to an injury, as plain arithmetic."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from tracker.core.dice.parser import parse_dice, split_damage
from tracker.core.errors import Refusal
from tracker.core.words import number
from tracker.games.gurps.fight.body import PIERCING, Body, HitLocation, Tolerance, Vulnerability
from tracker.games.gurps.fight.model import FightSheet

MOST_WORDS_OF_DICE = 12
POINTED = ("imp", *PIERCING)
LIMBS = ("arm", "leg")
EXTREMITIES = ("hand", "foot")
KNOCKDOWN = {"skull": -10, "eye": -10, "face": -5, "groin": -5, "vitals": -5}
"""The penalty after a major wound."""
TENDER = ("skull", "face", "eye", "vitals")
"""Where any shock makes a knockdown roll due."""
FATAL_MULTIPLE = 5
"""At this many times their health below 0, they die with no roll."""
_HUMANOID_ROWS = (
    # The part, the penalty to hit it, and the lowest and highest rolls that land on it.
    ("torso", 0, 9, 10),
    ("neck", -5, 17, 18),
    ("skull", -7, 3, 4),
    ("face", -5, 5, 5),
    ("eye", -9, 0, 0),
    ("vitals", -3, 0, 0),
    ("arm", -2, 8, 8),
    ("arm", -2, 12, 12),
    ("leg", -2, 6, 7),
    ("leg", -2, 13, 14),
    ("hand", -4, 15, 15),
    ("foot", -4, 16, 16),
    ("groin", -3, 11, 11),
)
HUMANOID = [
    HitLocation.model_construct(name=part, part=part, penalty=penalty, low=low, high=high)
    for part, penalty, low, high in _HUMANOID_ROWS
]
HUMAN_PARTS = {
    **{row.part: row.part for row in HUMANOID},
    "brain": "skull",
    "wing": "arm",
    "tail": "hand",
    "fin": "hand",
    "tentacle": "hand",
}
"""Each part that has rules, and the part of a humanoid whose rules those are."""
_HALF = Fraction(1, 2)
_HALF_AGAIN = Fraction(3, 2)
_BY_TYPE = {"pi-": _HALF, "cut": _HALF_AGAIN, "pi+": _HALF_AGAIN, "imp": Fraction(2), "pi++": Fraction(2)}
_BRAIN = dict.fromkeys(("cr", "cut", "burn", "cor", *POINTED), Fraction(4))
_BY_PART: dict[str, Mapping[str, Fraction]] = {
    "skull": _BRAIN,
    "eye": _BRAIN,
    "face": {"cor": _HALF_AGAIN},
    "neck": {"cr": _HALF_AGAIN, "cor": _HALF_AGAIN, "cut": Fraction(2)},
    "vitals": dict.fromkeys(POINTED, Fraction(3)),
    **{part: dict.fromkeys(("imp", "pi+", "pi++"), Fraction(1)) for part in (*LIMBS, *EXTREMITIES)},
}
_DIVIDED_BY = {
    "unliving": {"imp": 1, "pi++": 1, "pi+": 2, "pi": 3, "pi-": 5},
    "homogenous": {"imp": 2, "pi++": 2, "pi+": 3, "pi": 5, "pi-": 10},
}
"""What each Injury Tolerance divides a pointed blow by."""
_BLUNT_TRAUMA = {"cr": 5, **dict.fromkeys(("cut", *POINTED), 10)}
"""How much damage flexible armour stops for each point of injury that it lets through."""
_GLYPHS = {"1/2": "½", "3/2": "1½", "1/3": "⅓", "1/5": "⅕"}


class Wound(NamedTuple):
    """The injury that a blow does, with the arithmetic as the log words it."""

    injury: int
    working: str
    cripples: bool = False


def damage_dice(damage: str) -> str:
    """What can be rolled of a weapon's damage: `3d cr` of `3d cr ex`. Blank if none of it can."""
    dice = _up_to_the_type(damage)
    try:
        parse_dice(dice)
    except Refusal:
        return ""
    return dice


def _up_to_the_type(damage: str) -> str:
    words = damage.split()[:MOST_WORDS_OF_DICE]
    for count in range(1, len(words) + 1):
        start = " ".join(words[:count])
        if split_damage(start).type:
            return start
    return damage


def hit_table(who: FightSheet | None) -> list[HitLocation]:
    """Their own hit table, or else a humanoid's."""
    return who.hit_table if who and who.hit_table else HUMANOID


def armour_at(who: FightSheet, part: str, kind: str = "") -> int:
    """Their DR on that part, against that type of damage."""
    for key in (f"{part} {kind}", part):
        if key in who.dr_at:
            return who.dr_at[key]
    if part == "eye":
        return 0
    usual = who.dr or 0
    if kind == "cr" and who.dr_crushing is not None:
        usual = who.dr_crushing
    return usual + 2 if part == "skull" else usual


def unknown_parts(table: Iterable[HitLocation]) -> list[str]:
    """The parts that have no rules of their own, and so are wounded as a torso is."""
    return list(dict.fromkeys(row.part for row in table if row.part not in HUMAN_PARTS))


def wounded_as(part: str, body: Body) -> str:
    """The part of a humanoid whose multipliers and knockdown apply there."""
    part = HUMAN_PARTS.get(part, "torso")
    if part in ("skull", "eye") and not body.has_brain:
        return "face"
    if part in ("vitals", "groin") and not body.has_vitals:
        return "torso"
    return part


def multiplier(kind: str, part: str, tolerance: Tolerance | None) -> Fraction:
    """The wounding multiplier for that type of damage, on that part of a body with that tolerance."""
    divisor = _DIVIDED_BY[tolerance].get(kind) if tolerance in _DIVIDED_BY else None
    part_keeps_its_own = tolerance == "unliving" and part in ("skull", "eye", "vitals")
    if divisor is not None and not part_keeps_its_own:
        return Fraction(1, divisor)
    usual = _BY_TYPE.get(kind, Fraction(1))
    if tolerance == "homogenous":
        return usual
    return _BY_PART.get(part, {}).get(kind, usual)


class Impact(NamedTuple):
    """A blow of some damage type, and what it meets where it lands."""

    damage: int
    kind: str
    divisor: str
    armour: int
    flexible: bool
    part: str
    vulnerability: Vulnerability | None


def through_armour(impact: Impact, body: Body) -> Wound:
    """Take the DR off a blow, and turn what is left into injury."""
    armour, armour_working = _divided_armour(impact)
    through = max(impact.damage - armour, 0)
    wound = _penetrating(through, impact, body) if through else _blunt_trauma(impact)
    injury = wound.injury
    working = f" − DR {armour}{armour_working} = {through}{wound.working}"

    most = 1 if impact.kind in POINTED else 2
    if body.tolerance == "diffuse" and injury > most:
        injury = most
        working += f", at most {most} when diffuse"
    if injury and body.reduction > 1:
        injury = max(injury // body.reduction, 1)
        working += f", ÷{body.reduction} for Damage Reduction = {injury}"
    return Wound(injury, working)


def _divided_armour(impact: Impact) -> tuple[int, str]:
    """The DR that is left after the blow's armour divisor, and the working."""
    if not impact.divisor:
        return impact.armour, ""
    if impact.divisor == "inf":
        return 0, f" ({impact.armour} ÷ ∞)"
    divisor = Fraction(impact.divisor)
    divided = int(impact.armour / divisor) if divisor else 0
    if 0 < divisor < 1:
        # Even bare skin has DR 1 against such a blow.
        divided = max(divided, 1)
    return divided, f" ({impact.armour} ÷ {impact.divisor})"


def _penetrating(damage: int, impact: Impact, body: Body) -> Wound:
    """The injury from damage that has got through the armour."""
    working = ""
    if vulnerability := impact.vulnerability:
        damage *= vulnerability.times
        working += f", ×{vulnerability.times} for {vulnerability} = {damage}"
    times = multiplier(impact.kind, wounded_as(impact.part, body), body.tolerance)
    injury = max(int(damage * times), 1)
    if times != 1:
        working += f", ×{_GLYPHS.get(str(times), times)} = {injury}"
    return Wound(injury, working)


def _blunt_trauma(impact: Impact) -> Wound:
    """The injury from a blow that the armour has stopped."""
    injury = 0
    if impact.flexible and impact.kind in _BLUNT_TRAUMA:
        injury = impact.damage // _BLUNT_TRAUMA[impact.kind]
    return Wound(injury, f", but {injury} of blunt trauma" if injury else "")


def on_the_part(wound: Wound, part: str, full: int, body: Body) -> Wound:
    """The wound, with whether it cripples, and no more injury than the part can take."""
    if body.tolerance == "diffuse":
        return wound
    if part == "eye":
        return wound._replace(cripples=body.has_eyes and wound.injury * 10 > full)
    most = _crippling_injury(wounded_as(part, body), full)
    if most is None or wound.injury < most:
        return wound
    working = wound.working
    if wound.injury > most:
        working += f", at most {number(most)} there"
    return Wound(most, working, cripples=True)


def _crippling_injury(part: str, full: int) -> int | None:
    """The least injury that cripples that part, or None if it cannot be crippled."""
    if part in LIMBS:
        return full // 2 + 1
    if part in EXTREMITIES:
        return full // 3 + 1
    return None


def shock_from(injury: int, full: int) -> int:
    """The shock from an injury: a point for each, or for each tenth of a full health of 20 or more."""
    return injury // max(1, full // 10)


def death_lines_crossed(before: int, after: int, full: int) -> int:
    """How many rolls against death a fall in health brings: one for each multiple of it below 0."""
    lines = (-times * full for times in range(1, FATAL_MULTIPLE))
    return sum(after <= line < before for line in lines)
