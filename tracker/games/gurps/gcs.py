"""Reading GURPS Character Sheet files. Every number is the one that GCS computed, never worked out again."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from tracker.core import limits
from tracker.core.coerce import refusal_for
from tracker.core.errors import Refusal
from tracker.core.hooks import ImportedSheet
from tracker.core.model import printable
from tracker.core.names import fold
from tracker.core.words import counted, listed
from tracker.games.gurps.sheet import GurpsSheet

FILE_BYTES = 32 * 2**20
"""More than a save may take, since a sheet embeds its portrait."""
MOST_VALUES = 1_000_000
VERSIONS = range(2, 6)
ATTRIBUTES = {name: name for name in ("st", "dx", "iq", "ht", "will", "per", "basic_speed")} | {
    "hp": "max_hp"
}
OTHER_FILES = {
    ".gct": "template",
    ".skl": "skill list",
    ".adq": "trait list",
    ".adm": "trait modifier list",
    ".spl": "spell list",
    ".eqp": "equipment list",
    ".eqm": "equipment modifier list",
    ".not": "note list",
}
_USE_A_SHEET = "Import a character's .gcs file."
Row = dict[str, Any]


def read_gcs(text: str, stem: str, suffix: str) -> ImportedSheet:
    document = _document(text)
    _check_kind(document, suffix)
    profile = _table(document, "profile")
    name = _words(profile.get("name")) or _words(profile.get("title")) or _words(stem.replace("_", " "))
    skills, skipped = _skills(document)
    disadvantages = _disadvantages(document)
    fields = _attributes(document) | {"skills": skills, "disadvantages": disadvantages}
    try:
        GurpsSheet.model_validate(fields | {"id": "x", "name": name})
    except ValidationError as error:
        raise Refusal(f"{refusal_for(error)} Change it in GCS.") from None
    summary = f"{counted(len(skills), 'skill')}, {counted(len(disadvantages), 'disadvantage')}"
    return ImportedSheet(
        name, fields, summary, [f"Skipped, with no level: {listed(skipped)}."] if skipped else []
    )


def _document(text: str) -> Row:
    if text.lstrip().startswith("<"):
        raise Refusal(
            "This is an old XML sheet, with no computed values. Re-save it in GCS 4.20 or so, and then in "
            "GCS 4.30 to 4.37; current GCS cannot open it."
        )
    if not text.strip():
        raise Refusal("The file is empty. Save the sheet again in GCS.")
    if sum(map(text.count, ",[{")) > MOST_VALUES:
        raise Refusal(f"A sheet stops at {MOST_VALUES:,} values. Check that it is the right file.")
    try:
        document = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise Refusal(f"It is damaged on line {error.lineno} ({error.msg}). Save it again in GCS.") from None
    except (RecursionError, ValueError):
        document = None
    if not isinstance(document, dict) or _number(document.get("version"), "The version") is None:
        raise Refusal("This is not a GCS file. Import a character's .gcs file, or a roster as CSV or .xlsx.")
    return document


def _check_kind(document: Row, suffix: str) -> None:
    version = _number(document["version"], "The version") or 0
    by_id = {"A": "character", "B": "template"}.get(_words(document.get("id"))[:1] if version >= 5 else "")
    kind = _words(document.get("type")).lower().replace("_", " ") or by_id or OTHER_FILES.get(suffix)
    kind = kind or ("list" if "rows" in document else "character" if "profile" in document else "data file")
    if kind != "character":
        fix = "Apply it to a character in GCS, and import that." if kind == "template" else _USE_A_SHEET
        raise Refusal(f"This is a GCS {kind[:40]}, not a character. {fix}")
    if version < VERSIONS[0]:
        raise Refusal(
            f"This is a version {version:g} sheet, with no computed values. Re-save it in GCS 4.30 to 4.37; "
            "current GCS cannot open it."
        )
    if version > VERSIONS[-1]:
        known = f"versions {VERSIONS[0]} to {VERSIONS[-1]}"
        raise Refusal(f"This is a version {version:g} sheet, and the tracker reads {known}. Upgrade it.")


def _attributes(document: Row) -> Row:
    fields: Row = {}
    rows = _rows(document, "attributes")
    for row in rows:
        attribute, calc = _words(row.get("attr_id")).lower(), _table(row, "calc")
        if attribute in ATTRIBUTES and (value := _number(calc.get("value"), attribute)) is not None:
            fields[ATTRIBUTES[attribute]] = value if attribute == "basic_speed" else math.floor(value)
            if attribute == "hp" and (now := _number(calc.get("current"), "hp")) not in (None, value):
                fields["hp"] = math.floor(now or 0)
    if not any("calc" in row for row in rows):
        raise Refusal("It has no computed attributes. Open it in GCS, and save it again.")
    return fields


def _skills(document: Row) -> tuple[dict[str, int], list[str]]:
    """Their levels, and the names of those that have none."""
    best: dict[str, tuple[str, int]] = {}
    for row in _leaves(_rows(document, "skills")):
        name, specialization = _filled(row, "name"), _filled(row, "specialization")
        name = f"{name} ({specialization})".strip() if specialization else name
        level = math.floor(_number(_table(row, "calc").get("level"), f"The level of {name}") or 0)
        if name and level >= best.get(fold(name), (name, level))[1]:
            best[fold(name)] = name, level
    found = best.values()
    return {name: level for name, level in found if level > 0}, [name for name, level in found if level <= 0]


def _disadvantages(document: Row) -> list[str]:
    traits = _leaves(_rows(document, "traits") or _rows(document, "advantages"))
    return [
        name
        for row in traits
        if (name := _filled(row, "name"))
        and (_number(_table(row, "calc").get("points"), f"The cost of {name}") or 0) < 0
    ]


def _leaves(rows: list[Row], depth: int = 0) -> Iterator[Row]:
    """The enabled rows that are not containers, in the file's order."""
    if depth > limits.NESTING:
        raise Refusal(f"Containers nest at most {limits.NESTING} deep. Flatten them in GCS.")
    for row in rows:
        if str(row.get("disabled")).lower() == "true":
            continue
        kind = _words(row.get("type"))
        is_container = kind.endswith("_container") if kind else _words(row.get("id")).startswith(("S", "T"))
        if is_container or row.get("children"):
            yield from _leaves(_rows(row, "children"), depth + 1)
        else:
            yield row


def _filled(row: Row, key: str) -> str:
    """With each `@Key@` replaced, perhaps by nothing."""
    replacements = _table(row, "replacements")

    def replacement(found: re.Match[str]) -> str:
        return _words(replacements.get(found[1], found[0]))[: limits.NAME]

    return _words(re.sub("@([^@]+)@", replacement, _words(row.get(key))[: limits.TEXT]))


def _words(value: object) -> str:
    return " ".join(printable(value).split()) if isinstance(value, str) else ""


def _number(value: Any, what: str) -> float | None:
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


def _table(holder: Row, key: str) -> Row:
    found = holder.get(key) or {}
    if not isinstance(found, dict):
        raise _misshapen(key)
    return found


def _rows(holder: Row, key: str) -> list[Row]:
    found = holder.get(key) or []
    if not isinstance(found, list) or not all(isinstance(row, dict) for row in found):
        raise _misshapen(key)
    return found


def _misshapen(key: str) -> Refusal:
    return Refusal(f'Its "{key}" is not as GCS writes it. Open it in GCS, and save it again.')
