"""Reading the rows and values of a GCS document, whichever version wrote it."""

import math
import re
from collections.abc import Callable, Iterator
from typing import Any

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.model import printable

Row = dict[str, Any]
_CONTAINER_LETTERS = ("S", "T", "P", "E", "M")
"""How the id of a container of skills, traits, spells, gear or modifiers starts in version 5."""


def is_set(row: Row, key: str) -> bool:
    return str(row.get(key)).lower() == "true"


def is_enabled(row: Row) -> bool:
    return not is_set(row, "disabled")


def is_container(row: Row) -> bool:
    kind = words(row.get("type"))
    by_kind = kind.endswith("_container") if kind else words(row.get("id")).startswith(_CONTAINER_LETTERS)
    return by_kind or bool(row.get("children"))


def walk(rows: list[Row], counts: Callable[[Row], bool] = is_enabled, depth: int = 0) -> Iterator[Row]:
    """Every row that counts, in the file's order. A container that does not count hides what it holds."""
    if depth > limits.NESTING:
        raise Refusal(f"Containers nest at most {limits.NESTING} deep. Flatten them in GCS.")
    for row in filter(counts, rows):
        yield row
        if children := rows_at(row, "children"):
            yield from walk(children, counts, depth + 1)


def leaves(rows: list[Row]) -> Iterator[Row]:
    return (row for row in walk(rows) if not is_container(row))


def trait_rows(document: Row) -> list[Row]:
    return rows_at(document, "traits") or rows_at(document, "advantages")


def computed(row: Row, key: str, what: str) -> int:
    """A whole number that GCS worked out. It leaves zeros out."""
    return math.floor(number_in(table_at(row, "calc").get(key), what) or 0)


def attribute_value(document: Row, attribute: str, key: str = "value") -> float | None:
    for row in reversed(rows_at(document, "attributes")):
        if words(row.get("attr_id")).lower() == attribute and "calc" in row:
            return number_in(table_at(row, "calc").get(key), attribute)
    return None


def as_name(text: str) -> str:
    return text[: limits.NAME].strip()


def filled(row: Row, key: str, owner: Row | None = None) -> str:
    """With each `@Key@` replaced, perhaps by nothing. A weapon or a feature goes by its owner's keys."""
    replacements = table_at(owner or row, "replacements")

    def replacement(found: re.Match[str]) -> str:
        return words(replacements.get(found[1], found[0]))[: limits.NAME]

    return words(re.sub("@([^@]+)@", replacement, words(row.get(key))[: limits.TEXT]))


def words(value: object) -> str:
    return " ".join(printable(value).split()) if isinstance(value, str) else ""


def number_in(value: Any, what: str) -> float | None:
    if value is None:
        return None
    try:
        if not isinstance(value, bool) and abs(number := float(value)) <= limits.NUMBER:
            return number
    except (TypeError, ValueError, OverflowError):
        pass
    raise Refusal(
        f'{what} is "{printable(str(value))[:40]}", which is no usable number. Save it again in GCS.'
    )


def table_at(holder: Row, key: str) -> Row:
    found = holder.get(key) or {}
    if not isinstance(found, dict):
        raise _misshapen(key)
    return found


def rows_at(holder: Row, key: str) -> list[Row]:
    found = holder.get(key) or []
    if not isinstance(found, list) or not all(isinstance(row, dict) for row in found):
        raise _misshapen(key)
    return found


def _misshapen(key: str) -> Refusal:
    return Refusal(f'Its "{key}" is not as GCS writes it. Open it in GCS, and save it again.')
