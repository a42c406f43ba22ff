"""A session as the text of its save."""

from typing import NamedTuple

from pydantic import BaseModel

from tracker.changes import COLLECTIONS, dump
from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.toml.syntax import MOST_TABLES, check_limits
from tracker.session import Session
from tracker.storage.decoding import size
from tracker.storage.format.migrate import FORMAT, Document


class _Encoded(NamedTuple):
    """One part of a session with its text. Holding the part keeps its id from being reused."""

    part: BaseModel
    text: str


# The session that was encoded last, by each part's name and id. A step changes few of them.
_last: dict[tuple[str, int], _Encoded] = {}


def session_text(session: Session) -> str:
    """The TOML of a session, whatever its size."""
    global _last

    known = _last
    current = {}
    texts = [_toml(_head(session))]
    for name, part in _parts(session.table):
        key = (name, id(part))
        encoded = known.get(key) or _Encoded(part, _part_text(name, part))
        current[key] = encoded
        if encoded.text:
            texts.append(encoded.text)
    _last = current
    return "\n".join(texts)


def session_bytes(session: Session) -> bytes:
    """The file of a session. Refuses one that has outgrown what can be loaded again."""
    text = session_text(session)
    data = text.encode()
    check_size(text, data)
    return data


def check_size(text: str, data: bytes) -> None:
    """Refuses a save that passes a limit. `data` is `text`, encoded."""
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"A save stops at {size(limits.FILE_BYTES)}.")
    if len(data) > 2 * MOST_TABLES:  # Nothing shorter can reach the other limits.
        check_limits(text)


def _head(session: Session) -> Document:
    if session.revision:
        return {"format": FORMAT, "revision": session.revision}
    return {"format": FORMAT}


def _part_text(name: str, part: BaseModel) -> str:
    fields = dump(part)
    if not fields:
        return ""
    text = _toml({name: fields})
    if name in COLLECTIONS:
        # Left to itself, tomli-w would put a short character on one line, which is harder to edit.
        return text.replace(f"[{name}]", f"[[{name}]]", 1)
    return text


def _toml(document: Document) -> str:
    import tomli_w  # A launch writes nothing.

    return tomli_w.dumps(document)


def _parts(session: Session) -> list[tuple[str, BaseModel]]:
    """Each top-level table of the file, with its name."""
    parts: list[tuple[str, BaseModel]] = []
    for name in type(session).model_fields:
        if name in COLLECTIONS:
            parts += ((name, item) for item in getattr(session, name).values())
        elif name != "revision":
            parts.append((name, getattr(session, name)))
    return parts
