"""Dodge and Move from a GCS sheet: under the load that it carries, but unhurt and rested."""

import math
import re
from collections.abc import Iterator

from tracker.core.words import number
from tracker.games.gurps.fight.modifiers import move_under_load
from tracker.games.gurps.gcs.rows import (
    Row,
    attribute_value,
    computed,
    filled,
    is_container,
    number_in,
    rows_at,
    table_at,
    walk,
)
from tracker.games.gurps.gcs.traits import attribute_bonus
from tracker.games.gurps.imported.values import QUOTED_LENGTH, Fields, text_in

POOLS = ("hp", "fp")
_ENCUMBRANCE = {"no": 1, "light": 2, "medium": 3, "heavy": 6, "extra-heavy": 10}
"""The most that each level carries, in Basic Lifts."""
_POUNDS = {"": 1, "lb": 1, "#": 1, "oz": 1 / 16, "tn": 2000, "kg": 2, "g": 0.002, "t": 2000}
"""GCS counts a kilogram as two pounds."""
_WEIGHT = re.compile(r"(?P<amount>[0-9]{1,12}(?:\.[0-9]{1,12})?) ?(?P<unit>[a-z#]*)")
_DECIMALS = 4
"""How finely GCS keeps a weight."""


def movement_fields(document: Row, remarks: list[str]) -> Fields:
    """Their encumbrance, Dodge and Move. The last two are as saved, unless GCS may have halved them."""
    calc = table_at(document, "calc")
    level = _encumbrance(document, remarks)
    worked_out = _worked_out(document, level)
    may_be_halved = any(_is_low(document, pool) for pool in POOLS)
    fields: Fields = {"encumbrance": level}
    for name in ("dodge", "move"):
        saved = calc.get(name)
        is_saved = isinstance(saved, list) and len(saved) == len(_ENCUMBRANCE)
        if name in worked_out and (may_be_halved or not is_saved):
            fields[name] = worked_out[name]
        elif saved and is_saved:
            fields[name] = math.floor(number_in(saved[level], name.capitalize()) or 0)
    return fields


def _is_low(document: Row, pool: str) -> bool:
    """Whether their HP or FP is low enough that GCS may have halved what depends on it.

    GCS halves at about a third, but each sheet sets its own thresholds, so this leaves a margin.
    """
    full = attribute_value(document, pool)
    now = attribute_value(document, pool, "current")
    return full is not None and now is not None and now < full and now * 2 <= full


def _worked_out(document: Row, level: int) -> dict[str, int]:
    figures = {}
    if (speed := attribute_value(document, "basic_speed")) is not None:
        figures["dodge"] = max(math.floor(speed) + 3 + _dodge_bonus(document) - level, 1)
    if (move := attribute_value(document, "basic_move")) is not None:
        figures["move"] = move_under_load(max(math.floor(move), 0), level)
    return figures


def _dodge_bonus(document: Row) -> int:
    if table_at(document, "calc"):
        return computed(document, "dodge_bonus", "The Dodge bonus")
    return math.floor(attribute_bonus(document, "dodge"))


def _encumbrance(document: Row, remarks: list[str]) -> int:
    """Their level of encumbrance, from 0 to 4. All that is carried counts, equipped or not."""
    carried = _carried(document, remarks)
    lift = _basic_lift(document)
    if not carried or lift is None:
        return 0
    level = _level_for(carried, lift)
    if level:
        name = list(_ENCUMBRANCE)[level]
        remarks.append(f"Dodge and Move allow for {name} encumbrance ({number(round(carried, 2))} lb).")
    return level


def _level_for(carried: float, basic_lift: float) -> int:
    for level, lifts in enumerate(_ENCUMBRANCE.values()):
        if carried <= round(lifts * basic_lift, _DECIMALS):
            return level
    return len(_ENCUMBRANCE) - 1


def _basic_lift(document: Row) -> float | None:
    """Their Basic Lift when rested. A tired character's is saved as that of half their ST."""
    saved = _pounds(table_at(document, "calc").get("basic_lift"))
    strength = attribute_value(document, "st")
    if strength is None or (saved is not None and not _is_low(document, "fp")):
        return saved
    lifting_strength = strength + computed(document, "lifting_st_bonus", "Lifting ST")
    lift = lifting_strength**2 / 5
    if lift >= 10:
        lift = round(lift)
    return max(saved or 0, lift)


def _carried(document: Row, remarks: list[str]) -> float:
    """The weight of their equipment, in pounds."""
    total = 0.0
    for row, weight, quantity in _loads(document):
        pounds = _pounds(weight)
        if pounds is None:
            name = filled(row, "description")[:QUOTED_LENGTH]
            remarks.append(f"The weight of {name} cannot be read, and was left out.")
        else:
            total += pounds * quantity
    return round(total, _DECIMALS)


def _loads(document: Row) -> Iterator[tuple[Row, object, float]]:
    """Each thing carried, its weight as written, and how many there are of it."""
    for item in rows_at(document, "equipment"):
        calc = table_at(item, "calc")
        if "extended_weight" in calc:
            # GCS has already counted its quantity and its contents.
            yield item, calc["extended_weight"], 1
        else:
            for row in walk([item]):
                yield row, row.get("weight", "0"), _quantity(row)


def _quantity(row: Row) -> float:
    quantity = number_in(row.get("quantity"), f"The quantity of {filled(row, 'description')}")
    if quantity is None:
        return 1 if is_container(row) else 0
    return quantity


def _pounds(weight: object) -> float | None:
    """A weight such as "1,200 lb" or "3 kg" in pounds, or None if it cannot be read."""
    found = _WEIGHT.fullmatch(text_in(str(weight)).lower().replace(",", ""))
    if not found or found["unit"] not in _POUNDS:
        return None
    return float(found["amount"]) * _POUNDS[found["unit"]]
