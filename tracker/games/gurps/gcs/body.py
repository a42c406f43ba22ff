"""The body on a GCS sheet: its hit table, and the DR at each location."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.words import listed
from tracker.games.gurps.fight.body import TYPES_BY_WORD, HitLocation
from tracker.games.gurps.gcs.rows import (
    Row,
    equipped,
    filled,
    leaves,
    note_on,
    number_in,
    rows_at,
    table_at,
    trait_rows,
)
from tracker.games.gurps.imported.body import (
    OTHER_TYPES,
    Armour,
    armoured_body,
    as_part,
    dr_against,
    rolls_in,
)
from tracker.games.gurps.imported.values import QUOTED_LENGTH, Fields, as_name, text_in

_THREE_DICE = ("3d", "3d6")
_BETWEEN_TYPES = re.compile(r" ?(?:[,/&]|\band\b|\bor\b) ?")
_FLEXIBLE = re.compile(r"(?:^|[.,;] ?)(?:flexible|tough skin)\b")
"""At the start of a clause, so that "not flexible" is no match."""


def body_fields(document: Row, remarks: list[str]) -> Fields:
    """Their hit table, unless it is a humanoid's, and their DR wherever it differs from the torso's."""
    settings = table_at(document, "settings")
    body = table_at(settings, "body_type") or table_at(settings, "hit_locations")
    dice = text_in(body.get("roll")) or "3d"
    located = list(_locations(body, is_rolled=dice in _THREE_DICE))
    if not located:
        return {}
    if dice not in _THREE_DICE:
        remarks.append(f"Its hit table is rolled on {dice[:20]}, so name the location in place of random.")

    unknown_types: list[str] = []
    sides = defaultdict(list)
    for location, row in located:
        sides[location.part].append(_armour(row, location.name, unknown_types))
    fields = armoured_body([location for location, _ in located], sides, remarks)
    if unknown_types:
        against = listed(dict.fromkeys(unknown_types), most=6)
        remarks.append(f"DR against {against} was left out, as that is no damage type; give such a blow dr=.")
    # A sheet whose notes say nothing leaves it to the GM, so that an update keeps what they have set.
    if _wears_flexible_armour(document):
        fields["flexible"] = True
    return fields


def _locations(body: Row, *, is_rolled: bool, depth: int = 0) -> Iterator[tuple[HitLocation, Row]]:
    """Each location and its row. One within another can be aimed at, but no roll lands on it."""
    if depth > limits.NESTING:
        raise Refusal(f"Hit tables nest at most {limits.NESTING} deep. Flatten them in GCS.")
    for row in rows_at(body, "locations"):
        yield _location(row, is_rolled=is_rolled), row
        if inner := table_at(row, "sub_table"):
            yield from _locations(inner, is_rolled=False, depth=depth + 1)


def _location(row: Row, *, is_rolled: bool) -> HitLocation:
    key = text_in(row.get("id"))
    name = text_in(row.get("table_name")) or text_in(row.get("choice_name")) or key
    part = as_part(key or name)
    low, high = rolls_in(text_in(table_at(row, "calc").get("roll_range")) if is_rolled else "")
    penalty = math.floor(number_in(row.get("hit_penalty"), f"The penalty to hit {name}") or 0)
    return HitLocation(name=as_name(name), part=part, penalty=penalty, low=low, high=high)


def _armour(row: Row, name: str, unknown_types: list[str]) -> Armour:
    """A location's DR. Whatever it is against that is no damage type is added to `unknown_types`."""
    # The oldest sheets give one number. Later ones give "all", and what each type adds to it.
    saved = table_at(row, "calc").get("dr")
    if not isinstance(saved, dict):
        saved = {"all": saved}
    amounts = {
        fold(text_in(against)): math.floor(number_in(amount, f"The DR of {name}") or 0)
        for against, amount in saved.items()
    }
    armour = {OTHER_TYPES: amounts.pop("all", 0)}
    for against, amount in amounts.items():
        for word in filter(None, _BETWEEN_TYPES.split(against)):
            if word not in TYPES_BY_WORD and amount:
                unknown_types.append(word[:QUOTED_LENGTH])
            for kind in TYPES_BY_WORD.get(word, ()):
                armour[kind] = dr_against(armour, kind) + amount
    return {kind: max(dr, 0) for kind, dr in armour.items()}


def _wears_flexible_armour(document: Row) -> bool:
    """Whether they wear armour on the torso, and no layer there is rigid, their own hide included."""
    worn = [gear for gear in equipped(document) if _protects_the_torso(gear)]
    natural = [trait for trait in leaves(trait_rows(document)) if _protects_the_torso(trait)]
    return bool(worn) and all(_is_flexible(layer) for layer in [*worn, *natural])


def _protects_the_torso(row: Row) -> bool:
    for feature in rows_at(row, "features"):
        # Version 5 lists a feature's locations. Earlier ones have a feature for each.
        places = feature.get("locations")
        if not isinstance(places, list):
            places = [feature.get("location")]
        if feature.get("type") == "dr_bonus" and ("torso" in places or "all" in places):
            return True
    return False


def _is_flexible(row: Row) -> bool:
    """Whether its note or one of its modifiers says so. GCS has no switch for it."""
    modifiers = [filled(modifier, "name") for modifier in leaves(rows_at(row, "modifiers"))]
    return any(_FLEXIBLE.search(fold(text)) for text in [note_on(row), *modifiers])
