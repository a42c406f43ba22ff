"""A copy of a large library's sheets that is quick to read, so that `add` need not parse a whole bestiary.

It holds nothing of its own. Unless it was made from the library exactly as that now is, it is ignored.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tracker.storage.atomic import write_atomically
from tracker.storage.format.migrate import FORMAT

FEWEST_CHARACTERS = 30
"""A smaller library is quick enough to read as it is."""


class IndexedSheet(NamedTuple):
    """A stored character, whose fields are parsed only when they are wanted."""

    name: str
    as_json: str

    @property
    def fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = json.loads(self.as_json)
        return fields


def _index_of(library: Path) -> Path:
    return library.with_name(".library.index")


def _source(stamp: object) -> str:
    """What an index notes of the library that it was made from."""
    return f"{FORMAT} {stamp}"


def read_index(library: Path, stamp: object) -> list[IndexedSheet] | None:
    """The sheets of the library that has that stamp; None unless a whole index of it is there."""
    with suppress(OSError, ValueError, TypeError):
        made_from, sheets = json.loads(_index_of(library).read_bytes())
        if made_from == _source(stamp):
            return [IndexedSheet(*sheet) for sheet in sheets]
    return None


def write_index(library: Path, stamp: object, sheets: list[IndexedSheet]) -> None:
    """Keep the sheets of the library that has that stamp, if it is large. A failure costs only time."""
    with suppress(OSError):
        if len(sheets) < FEWEST_CHARACTERS:
            _index_of(library).unlink(missing_ok=True)
        else:
            write_atomically(_index_of(library), json.dumps([_source(stamp), sheets]).encode())
