"""The weapons on a GCS sheet, and the best Parry and Block among them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.games.gurps.fight.weapon_figures import printed_figures, printed_parry
from tracker.games.gurps.gcs.rows import (
    Row,
    computed,
    equipped,
    filled,
    is_set,
    number_in,
    rows_at,
    table_at,
    trait_rows,
    walk,
)
from tracker.games.gurps.imported.values import Fields, as_name, text_in
from tracker.games.gurps.imported.weapons import WeaponUse, named_weapons, weapon_details

_DETAILS = {
    "reach": "reach",
    "parry": "parry",
    "block": "block",
    "accuracy": "Acc",
    "range": "range",
    "rate_of_fire": "RoF",
    "shots": "shots",
}
_DEFENCES = ("parry", "block")
_DEFENCE = re.compile(r"(?P<level>[1-9][0-9]{0,3})(?P<mark>F?U?)")


class _SavedDefence(NamedTuple):
    """A weapon's Parry or Block, and the letters that follow it."""

    level: int
    mark: str


def weapon_fields(document: Row) -> Fields:
    """The weapons that they have at hand, and their best Parry and Block."""
    version = float(document["version"])
    owners = list(_owners(document))
    if sum(len(rows_at(owner, "weapons")) for owner in owners) > limits.ITEMS:
        raise Refusal(f"A sheet stops at {limits.ITEMS:,} weapons. Remove some in GCS.")

    shown = []
    uses: dict[str, list[WeaponUse]] = defaultdict(list)
    for owner in owners:
        for weapon in rows_at(owner, "weapons"):
            if is_set(weapon, "hide"):
                continue
            shown.append(weapon)
            name = filled(owner, "name") or filled(owner, "description") or "Weapon"
            use = WeaponUse(filled(weapon, "usage", owner), _weapon(weapon, name, version))
            if use not in uses[name]:
                uses[name].append(use)

    block = _best_defence(shown, "block", version)
    parry = _best_defence(shown, "parry", version)
    return {
        "block": block.level if block else None,
        "parry": parry.level if parry else None,
        "parry_mark": parry.mark if parry and parry.mark else None,
        "weapons": named_weapons(uses),
    }


def _best_defence(weapons: list[Row], key: str, version: float) -> _SavedDefence | None:
    """The highest Parry or Block. Of two that are equal, the one that is not unbalanced is the better."""
    defences = []
    for weapon in weapons:
        if found := _DEFENCE.match(_detail(weapon, key, version)):
            defences.append(_SavedDefence(int(found["level"]), found["mark"]))
    return max(defences, key=lambda defence: (defence.level, "U" not in defence.mark), default=None)


def _owners(document: Row) -> Iterator[Row]:
    """Every row that may have weapons: equipped gear, traits, skills and spells."""
    yield from equipped(document)
    for rows in (trait_rows(document), rows_at(document, "skills"), rows_at(document, "spells")):
        yield from walk(rows)


def _weapon(weapon: Row, name: str, version: float) -> Fields:
    level = computed(weapon, "level", f"The level of {name}")
    details = {label: _detail(weapon, key, version) for key, label in _DETAILS.items()}
    return {
        "level": level if level > 0 else None,
        "damage": _damage(weapon)[: limits.TEXT],
        "ranged": _is_ranged(weapon),
        "details": weapon_details(details, text_in(weapon.get("usage_notes"))),
        **_figures(weapon, version),
    }


def _figures(weapon: Row, version: float) -> Fields:
    """What the rules of a fight need to know of it."""
    if not _is_ranged(weapon):
        parry = _detail(weapon, "parry", version)
        # Version 5 leaves out the Parry of a weapon that has none.
        is_left_out = not parry and version >= 5 and "level" in table_at(weapon, "calc")
        return printed_parry("No" if is_left_out else parry)
    return printed_figures(
        acc=_detail(weapon, "accuracy", version),
        rof=_detail(weapon, "rate_of_fire", version),
        rcl=_detail(weapon, "recoil", version),
        shots=_detail(weapon, "shots", version),
        bulk=_detail(weapon, "bulk", version),
        ranges=_detail(weapon, "range", version),
        usage=text_in(weapon.get("usage")),
    )


def _is_ranged(weapon: Row) -> bool:
    if kind := text_in(weapon.get("type")):
        return kind == "ranged_weapon"
    return text_in(weapon.get("id")).startswith("W")


def _damage(weapon: Row) -> str:
    """Its damage as GCS worked it out, or else put together from its parts."""
    if damage := text_in(table_at(weapon, "calc").get("damage")):
        return damage
    raw = table_at(weapon, "damage")
    strength = text_in(raw.get("st"))
    base = text_in(raw.get("base"))
    if strength and base and base[0] not in "+-":
        base = f"+{base}"
    divisor = number_in(raw.get("armor_divisor"), "An armour divisor") or 1
    bracket = "" if divisor == 1 else f"({divisor:g})"
    kind = text_in(raw.get("type"))
    return text_in(f"{strength}{base}{bracket} {kind}")


def _detail(weapon: Row, key: str, version: float) -> str:
    """A figure such as its reach or its Parry: the computed one, or else the raw one if that will do."""
    calc = table_at(weapon, "calc")
    if worked_out := text_in(calc.get(key)):
        return as_name(worked_out)
    # Version 5 leaves out what equals the raw value. In other cases a raw defence is only a modifier.
    raw_will_do = key not in _DEFENCES or (version >= 5 and "level" in calc)
    return as_name(text_in(weapon.get(key))) if raw_will_do else ""
