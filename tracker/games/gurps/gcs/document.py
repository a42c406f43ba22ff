"""Parsing a GCS file, and refusing one that is not a character sheet that we can read."""

import json

from tracker.core.errors import Refusal
from tracker.games.gurps.gcs.files import OTHER_FILES
from tracker.games.gurps.gcs.rows import Row, number_in
from tracker.games.gurps.imported.values import QUOTED_LENGTH, text_in

MOST_VALUES = 1_000_000
OLDEST_VERSION = 2
NEWEST_VERSION = 5
_KINDS_BY_LETTER = {"A": "character", "B": "template"}
"""From version 5, the first letter of a file's id says what it holds."""


def read_document(text: str, suffix: str) -> Row:
    """Parse a GCS file. Anything but a character, in a version that we read, is refused."""
    document = _parse(text)
    version = number_in(document["version"], "The version") or 0
    _check_kind(_kind(document, version, suffix))
    _check_version(version)
    return document


def _parse(text: str) -> Row:
    if text.lstrip().startswith("<"):
        raise Refusal(
            "This is an old XML sheet, with no computed values. Re-save it in GCS 4.20 or so, and then in "
            "GCS 4.30 to 4.37; current GCS cannot open it."
        )
    if not text.strip():
        raise Refusal("The file is empty. Save it again from the program that made it.")
    if sum(text.count(separator) for separator in ",[{") > MOST_VALUES:
        raise Refusal(f"A sheet stops at {MOST_VALUES:,} values. Check that it is the right file.")
    try:
        document = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise Refusal(f"It is damaged on line {error.lineno} ({error.msg}). Save it again in GCS.") from None
    except (RecursionError, ValueError):
        document = None
    if not isinstance(document, dict) or number_in(document.get("version"), "The version") is None:
        raise Refusal("This is not a GCS file. Import a character's .gcs file, or a roster as CSV or .xlsx.")
    return document


def _kind(document: Row, version: float, suffix: str) -> str:
    """What the file holds, such as "character" or "skill list"."""
    if stated := text_in(document.get("type")):
        return stated.lower().replace("_", " ")
    letter = text_in(document.get("id"))[:1]
    if version >= 5 and letter in _KINDS_BY_LETTER:
        return _KINDS_BY_LETTER[letter]
    if suffix in OTHER_FILES:
        return OTHER_FILES[suffix]
    if "rows" in document:
        return "list"
    return "character" if "profile" in document else "data file"


def _check_kind(kind: str) -> None:
    if kind == "character":
        return
    if kind == "template":
        fix = "Apply it to a character in GCS, and import that."
    else:
        fix = "Import a character's .gcs file."
    raise Refusal(f"This is a GCS {kind[:QUOTED_LENGTH]}, not a character. {fix}")


def _check_version(version: float) -> None:
    if version < OLDEST_VERSION:
        raise Refusal(
            f"This is a version {version:g} sheet, with no computed values. Re-save it in GCS 4.30 to 4.37; "
            "current GCS cannot open it."
        )
    if version > NEWEST_VERSION:
        known = f"versions {OLDEST_VERSION} to {NEWEST_VERSION}"
        raise Refusal(f"This is a version {version:g} sheet, and the tracker reads {known}. Upgrade it.")
