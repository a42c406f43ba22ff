"""From a sheet's hit locations, each with its armour, to our hit table and DR."""

import re
from collections import Counter
from functools import reduce

from tracker.core.names import fold
from tracker.core.words import listed
from tracker.games.gurps.fight.body import HitLocation
from tracker.games.gurps.fight.locations import named_location
from tracker.games.gurps.fight.model import FightSheet
from tracker.games.gurps.fight.wounding import HUMANOID, armour_at, unknown_parts
from tracker.games.gurps.imported.values import Fields

Armour = dict[str, int]
"""DR by damage type."""
OTHER_TYPES = ""
"""The key, in an `Armour`, for every type that has no DR of its own."""
_ROLL_RANGE = re.compile(r"(?P<low>[0-9]{1,3})(?:[-–](?P<high>[0-9]{1,3}))?")
_NOT_IN_A_KEY = re.compile(r"[\s.=]+")


def as_part(name: str) -> str:
    """The name, spelt so that it can follow `dr.` in a field's."""
    return _NOT_IN_A_KEY.sub("_", fold(name))


def rolls_in(text: str) -> tuple[int, int]:
    """The lowest and highest rolls of `5` or `3-4`. Both are 0 for any other text."""
    rolls = _ROLL_RANGE.fullmatch(text)
    if not rolls:
        return 0, 0
    return int(rolls["low"]), int(rolls["high"] or rolls["low"])


def dr_against(armour: Armour, kind: str) -> int:
    """The DR that meets that type of damage."""
    return armour.get(kind, armour[OTHER_TYPES])


def armoured_body(table: list[HitLocation], sides: dict[str, list[Armour]], remarks: list[str]) -> Fields:
    """Their hit table, unless it is a humanoid's, and their DR wherever it differs from the torso's.

    `sides` has the armour of each part of the table: for "arm", that of each arm.
    """
    if unknown := unknown_parts(table):
        remarks.append(f"With no rules of their own, these are wounded as a torso is: {listed(unknown)}.")
    is_humanoid = Counter(map(_rules_of, table)) == Counter(map(_rules_of, HUMANOID))
    sheet = FightSheet(id="x", name="x", hit_table=[] if is_humanoid else table)

    if uneven := [part for part, own in sides.items() if any(side != own[0] for side in own)]:
        remarks.append(f"DR differs by side, and the lower was taken: {listed(uneven)}.")
    armour = {part: reduce(_weaker, own) for part, own in sides.items()}
    torso = named_location(sheet, None).part
    sheet.dr = armour[torso][OTHER_TYPES]
    for part, by_type in armour.items():
        for kind, dr in by_type.items():
            if dr != armour_at(sheet, part, kind):
                sheet.dr_at[f"{part} {kind}".strip()] = dr
    return sheet.model_dump(include={"hit_table", "dr", "dr_crushing", "dr_at"})


def _rules_of(location: HitLocation) -> tuple[str, int, int, int]:
    return location.part, location.penalty, location.low, location.high


def _weaker(one: Armour, other: Armour) -> Armour:
    return {kind: min(dr_against(one, kind), dr_against(other, kind)) for kind in one | other}
