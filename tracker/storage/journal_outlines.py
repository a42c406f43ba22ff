"""Glancing at a run of the journal's lines, without making a record of each."""

import json
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, ValidationError

from tracker.core.history import Outline, Record
from tracker.core.model import printable_lines
from tracker.storage.journal_lines import record_in

_STRING = rb'"[^"\\]*(?:\\.[^"\\]*)*"'
ORDINARY_HEAD = re.compile(
    rb'\{"id":"(\w+)","parent":"(\w*)","kind":"(?:do|note)","text":(%s),"command":' % _STRING
)
"""A line's id, parent and text, in the order of every release. No restore or correction has a command."""
# The groups of `ORDINARY_HEAD`. Numbers are quicker than names, and a long journal has many lines.
ID = 1
PARENT = 2
TEXT = 3
WHOLE_ENDINGS = (b"]}\n", b'"}\n', b"}}\n")
"""A line that ends otherwise may have been torn."""
_WHO_AFTER_HEAD = re.compile(rb'%s(?:,"scene":\d+)?,"who":(\[%s(?:,%s)*\])' % (_STRING, _STRING, _STRING))


class LinesOutline(Outline):
    """Picks what is asked for out of lines that `ORDINARY_HEAD` has matched."""

    def __init__(self, heads: list[re.Match[bytes]]) -> None:
        self.id = heads[0][ID].decode()
        self._heads = heads

    def __len__(self) -> int:
        return len(self._heads)

    def texts(self, about: str = "") -> list[str]:
        return _texts_in([head[TEXT] for head in self._heads if not about or about in _who_in(head)])

    def bearing_on(self, is_wanted: Callable[[tuple[str, ...]], bool]) -> Iterator[Record | None]:
        return (record_in(head.string) for head in self._heads if _may_bear_on(head.string, is_wanted))

    def read(self) -> Iterator[Record | None]:
        return (record_in(head.string) for head in self._heads)


class _QuietLine(BaseModel, extra="forbid", strict=True, cache_strings="keys", defer_build=True):
    """The shape of a sound line that tells the players nothing. It is stricter than `record_in`."""

    id: str
    parent: str
    kind: str
    text: str
    command: str
    scene: int = 1
    who: tuple[str, ...] = ()
    changes: tuple[tuple[tuple[str, ...], Any, Any], ...] = ()
    topic: str = ""
    kinds: tuple[str, ...] = ()
    inputs: Any = None
    links: tuple[tuple[str, str, str, str], ...] = ()
    offer: str = ""
    beats: tuple[tuple[str, str, str, bool], ...] = ()


def _may_bear_on(line: bytes, is_wanted: Callable[[tuple[str, ...]], bool]) -> bool:
    """The whole line is checked, since damage anywhere in it may have swallowed a secret."""
    try:
        quiet = _QuietLine.model_validate_json(line)
    except ValidationError:
        return True
    return any(is_wanted(path) for path, _, _ in quiet.changes)


def _who_in(head: re.Match[bytes]) -> list[str]:
    found = _WHO_AFTER_HEAD.match(head.string, head.end())
    return _ids_in(found[1]) if found else []


@lru_cache(maxsize=1024)
def _ids_in(listed: bytes) -> list[str]:
    """A JSON list of strings. The same few fill most of a journal."""
    return _texts_in(re.findall(_STRING, listed))


def _texts_in(quoted: list[bytes]) -> list[str]:
    """The text of each JSON string. They are parsed all at once, unless one is damaged."""
    try:
        texts = json.loads(b"[%s]" % b",".join(quoted))
    except ValueError:
        texts = map(_text_in, quoted)
    return [text if text.isprintable() else printable_lines(text) for text in texts]


def _text_in(quoted: bytes) -> str:
    """One that is damaged shows as it was written."""
    written = quoted.decode(errors="replace")
    try:
        return str(json.loads(written))
    except ValueError:
        return written
