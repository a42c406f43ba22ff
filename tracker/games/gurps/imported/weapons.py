"""Naming a sheet's weapons, and wording their details."""

import re
from typing import NamedTuple

from tracker.core import limits
from tracker.core.names import fold
from tracker.games.gurps.imported.values import Fields, as_name

_STORED_IF_PLAIN = ("parry", "Acc", "RoF")
"""These are left out of the details when the weapon's own figure says it all."""
_ROOM_FOR_A_NUMBER = 5


class WeaponUse(NamedTuple):
    """One way to attack with something, such as Swung, and the weapon that we store for it."""

    usage: str
    weapon: Fields


def weapon_details(details: dict[str, str], notes: str = "") -> str:
    """Its reach, range and the like, each after its label, for the GM to read."""
    parts = [f"{label} {text}" for label, text in details.items() if _is_worth_reading(label, text)]
    text = ", ".join(filter(None, [*parts, notes]))
    # The weapons field spells the details within square brackets.
    return text.replace("[", "(").replace("]", ")")[: limits.TEXT]


def _is_worth_reading(label: str, text: str) -> bool:
    if label in _STORED_IF_PLAIN and re.fullmatch("[0-9]+F?U?", text):
        return False
    return text.lower() not in ("", "no", "-")


def named_weapons(uses: dict[str, list[WeaponUse]]) -> dict[str, Fields]:
    """Name each weapon: `Name (Usage)` for one with several uses, and a number if two are still alike."""
    weapons = {}
    taken = set()
    for owner, own_uses in uses.items():
        for usage, weapon in own_uses:
            stem = f"{owner} ({usage})" if usage and len(own_uses) > 1 else owner
            name = as_name(stem)
            count = 1
            while fold(name) in taken:
                count += 1
                name = f"{stem[: limits.NAME - _ROOM_FOR_A_NUMBER]} {count}"
            taken.add(fold(name))
            weapons[name] = weapon
    return weapons
