"""The traits on a GCS sheet, with all that goes with each: its level, modifiers, note and the rest."""

import math
from collections.abc import Iterator

from tracker.core import limits
from tracker.games.gurps.fight.traits import BETWEEN_TWINS
from tracker.games.gurps.gcs.rows import (
    Row,
    filled,
    is_set,
    leaves,
    note_on,
    number_in,
    rows_at,
    table_at,
    trait_rows,
    walk,
)
from tracker.games.gurps.imported.traits import SavedTrait, listed_traits
from tracker.games.gurps.imported.values import Fields, text_in


def trait_fields(document: Row) -> Fields:
    """Their lists of traits, what goes with each, and the size and Injury Tolerance that those give."""
    return listed_traits(list(_saved_traits(document)), _reactions(document), _size(document))


def _saved_traits(document: Row) -> Iterator[SavedTrait]:
    for row in leaves(trait_rows(document)):
        if name := filled(row, "name"):
            yield SavedTrait(
                name=name,
                points=number_in(table_at(row, "calc").get("points"), f"The cost of {name}") or 0,
                level=_levels(row),
                modifiers=_modifiers(row),
                note=note_on(row),
                self_control=math.floor(number_in(row.get("cr"), f"The self-control number of {name}") or 0),
            )


def _modifiers(trait: Row) -> str:
    """The trait's enabled modifiers, each with its level if it has one."""
    names = []
    for row in leaves(rows_at(trait, "modifiers")):
        owner = row if table_at(row, "replacements") else trait
        name = filled(row, "name", owner)
        level = _levels(row)
        names.append(f"{name} {level:g}" if name and level else name)
    return ", ".join(filter(None, names)).replace(BETWEEN_TWINS, "/")


def _size(document: Row) -> int:
    """Their Size Modifier. GCS saves the figure that was typed, and not what traits add to it."""
    typed = number_in(table_at(document, "profile").get("SM"), "The Size Modifier") or 0
    return math.floor(typed + attribute_bonus(document, "sm"))


def attribute_bonus(document: Row, attribute: str) -> float:
    """What all their traits add to that attribute."""
    bonuses = _features(document, "attribute_bonus")
    return sum(amount for _, feature, amount in bonuses if feature.get("attribute") == attribute)


def _features(document: Row, kind: str) -> Iterator[tuple[Row, Row, float]]:
    """The trait, the feature and its amount, for each such feature of a trait or its enabled modifiers."""
    for trait in walk(trait_rows(document)):
        for holder in (trait, *leaves(rows_at(trait, "modifiers"))):
            for feature in rows_at(holder, "features"):
                if feature.get("type") == kind:
                    yield trait, feature, _amount(feature, holder, trait)


def _amount(feature: Row, holder: Row, trait: Row) -> float:
    """What a feature adds. `holder` is the trait itself, or the modifier that has the feature."""
    amount = number_in(feature.get("amount"), f"A bonus of {filled(trait, 'name')}") or 0
    if is_set(feature, "per_level"):
        amount *= _levels(holder) or _levels(trait)
    return amount


def _levels(row: Row) -> float:
    return number_in(row.get("levels") or None, f"The level of {filled(row, 'name')}") or 0


def _reactions(document: Row) -> Iterator[str]:
    for trait, feature, amount in _features(document, "reaction_bonus"):
        if amount:
            situation = filled(feature, "situation", trait).rstrip(".")
            reaction = f"{amount:+g} {situation} ({filled(trait, 'name')})"
            yield text_in(reaction[: limits.TEXT])
