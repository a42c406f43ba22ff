"""Reading the rows and values of a GCS document, whichever version wrote it."""

import math
import re
from collections.abc import Callable, Iterator
from typing import Any

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.games.gurps.imported.values import text_in, usable_number

Row = dict[str, Any]
"""An object in GCS's JSON: the whole document, a trait, a skill, a weapon."""
_PLACEHOLDER = re.compile("@([^@]+)@")
_CONTAINER_LETTERS = ("S", "T", "P", "E", "M")
"""How the id of a container of skills, traits, spells, gear or modifiers starts in version 5."""


def is_set(row: Row, key: str) -> bool:
    """Whether that switch is on, written as true or as "true"."""
    return str(row.get(key)).lower() == "true"


def is_enabled(row: Row) -> bool:
    """Whether the row has not been switched off in GCS."""
    return not is_set(row, "disabled")


def is_container(row: Row) -> bool:
    """Whether the row is a folder of other rows, even an empty one."""
    if row.get("children"):
        return True
    if kind := text_in(row.get("type")):
        return kind.endswith("_container")
    return text_in(row.get("id")).startswith(_CONTAINER_LETTERS)


def walk(rows: list[Row], counts: Callable[[Row], bool] = is_enabled, depth: int = 0) -> Iterator[Row]:
    """Every row that counts, in the file's order. A container that does not count hides what it holds."""
    if depth > limits.NESTING:
        raise Refusal(f"Containers nest at most {limits.NESTING} deep. Flatten them in GCS.")
    for row in filter(counts, rows):
        yield row
        if children := rows_at(row, "children"):
            yield from walk(children, counts, depth + 1)


def leaves(rows: list[Row]) -> Iterator[Row]:
    """Every enabled row that is not a container, however deep it lies."""
    return (row for row in walk(rows) if not is_container(row))


def trait_rows(document: Row) -> list[Row]:
    """The top rows of the list of traits, which older versions call advantages."""
    return rows_at(document, "traits") or rows_at(document, "advantages")


def equipped(document: Row) -> Iterator[Row]:
    """Every piece of gear that they wear or have at hand."""
    version = float(document["version"])

    def is_at_hand(gear: Row) -> bool:
        quantity = number_in(gear.get("quantity"), f"The quantity of {filled(gear, 'description')}")
        # Later versions leave out a zero; earlier ones gave a container no quantity.
        if quantity is None:
            means_one = version < 4 or (version < 5 and is_container(gear))
            quantity = 1 if means_one else 0
        return is_set(gear, "equipped") and quantity > 0

    return walk(rows_at(document, "equipment"), is_at_hand)


def note_on(row: Row) -> str:
    """A row's note. Version 5 allows scripts in a note, and then saves their result too."""
    return (
        text_in(table_at(row, "calc").get("resolved_notes"))
        or filled(row, "local_notes")
        or filled(row, "notes")
    )


def computed(row: Row, key: str, what: str) -> int:
    """A whole number that GCS worked out. It leaves zeros out."""
    return math.floor(number_in(table_at(row, "calc").get(key), what) or 0)


def attribute_value(document: Row, attribute: str, key: str = "value") -> float | None:
    """An attribute as GCS worked it out. The key "current" gives what is left of HP or FP."""
    for row in reversed(rows_at(document, "attributes")):
        if text_in(row.get("attr_id")).lower() == attribute and "calc" in row:
            return number_in(table_at(row, "calc").get(key), attribute)
    return None


def filled(row: Row, key: str, owner: Row | None = None) -> str:
    """The text at `key`, with each `@Key@` in it replaced, perhaps by nothing.

    A weapon or a feature goes by its owner's keys.
    """
    replacements = table_at(owner or row, "replacements")

    def replacement(found: re.Match[str]) -> str:
        return text_in(replacements.get(found[1], found[0]))[: limits.NAME]

    template = text_in(row.get(key))[: limits.TEXT]
    return text_in(_PLACEHOLDER.sub(replacement, template))


def number_in(value: Any, what: str) -> float | None:
    """The value as a number, or None if it is absent. `what` names it in a refusal."""
    return None if value is None else usable_number(value, what, "GCS")


def table_at(holder: Row, key: str) -> Row:
    """The object at that key, which is empty if there is none."""
    found = holder.get(key) or {}
    if not isinstance(found, dict):
        raise _misshapen(key)
    return found


def rows_at(holder: Row, key: str) -> list[Row]:
    """The list of objects at that key, which is empty if there is none."""
    found = holder.get(key) or []
    if not isinstance(found, list) or not all(isinstance(row, dict) for row in found):
        raise _misshapen(key)
    return found


def _misshapen(key: str) -> Refusal:
    return Refusal(f'Its "{key}" is not as GCS writes it. Open it in GCS, and save it again.')
