"""The traits on a GCS sheet, with their levels, self-control numbers, notes and reaction modifiers."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator

from tracker.core import limits
from tracker.core.words import number
from tracker.games.gurps.gcs_rows import (
    Row,
    as_name,
    filled,
    is_set,
    leaves,
    number_in,
    rows_at,
    table_at,
    trait_rows,
    walk,
    words,
)

_TOLERANCES = {"diffuse": "diffuse", "homogenous": "homogene?ous", "unliving": "unliving"}
"""The strongest first."""


def trait_fields(document: Row) -> Row:
    advantages, disadvantages = [], []
    levels: dict[str, int] = {}
    self_control: dict[str, int] = {}
    notes: dict[str, list[str]] = defaultdict(list)
    for row in leaves(trait_rows(document)):
        if not (name := filled(row, "name")):
            continue
        points = number_in(table_at(row, "calc").get("points"), f"The cost of {name}") or 0
        if points > 0:
            advantages.append(name)
        elif points < 0:
            disadvantages.append(name)
        key, level = as_name(name), _levels(row)
        if points and level >= 1:
            levels[key] = max(math.floor(level), levels.get(key, 0))
        if not float(level).is_integer():
            notes[key].append(f"Level {number(level)}.")
        if (roll := math.floor(number_in(row.get("cr"), f"The self-control number of {name}") or 0)) > 0:
            self_control[key] = min(roll, self_control.get(key, roll))
        if note := _note(row):
            notes[key].append(note)
    fields: Row = {
        "advantages": advantages,
        "disadvantages": disadvantages,
        "trait_levels": levels,
        "self_control": self_control,
        "trait_notes": {
            key: " / ".join(dict.fromkeys(found))[: limits.TEXT].strip() for key, found in notes.items()
        },
        "reactions": list(_reactions(document)),
    }
    if tolerance := _tolerance(document):
        fields["tolerance"] = tolerance
    return fields


def trait_features(document: Row, kind: str) -> Iterator[tuple[Row, Row, float]]:
    """Each such feature of a trait or its enabled modifiers, between that trait and its amount."""
    for trait in walk(trait_rows(document)):
        for holder in (trait, *leaves(rows_at(trait, "modifiers"))):
            for feature in rows_at(holder, "features"):
                if feature.get("type") == kind:
                    amount = number_in(feature.get("amount"), f"A bonus of {filled(trait, 'name')}") or 0
                    if is_set(feature, "per_level"):
                        amount *= _levels(holder) or _levels(trait)
                    yield trait, feature, amount


def _levels(row: Row) -> float:
    return number_in(row.get("levels") or None, f"The level of {filled(row, 'name')}") or 0


def _note(row: Row) -> str:
    """Version 5 allows scripts in a note, and then saves their result too."""
    return (
        words(table_at(row, "calc").get("resolved_notes"))
        or filled(row, "local_notes")
        or filled(row, "notes")
    )


def _reactions(document: Row) -> Iterator[str]:
    for trait, feature, amount in trait_features(document, "reaction_bonus"):
        if amount:
            situation = filled(feature, "situation", trait).rstrip(".")
            yield words(f"{amount:+g} {situation} ({filled(trait, 'name')})"[: limits.TEXT])


def _tolerance(document: Row) -> str | None:
    """It is named by the trait or a chosen modifier; on a trait with no modifiers, perhaps by the note."""
    said = []
    for row in leaves(trait_rows(document)):
        if (name := filled(row, "name")).lower().startswith("injury tolerance"):
            modifiers = rows_at(row, "modifiers")
            said += [name, *(filled(modifier, "name") for modifier in leaves(modifiers))]
            if not modifiers:
                said.append(_note(row))
    text = " ".join(said)
    return next((kind for kind, word in _TOLERANCES.items() if re.search(rf"(?i)\b{word}\b", text)), None)
