"""From a save's text to a session, or to everything that is wrong with it. Never writes, never locks."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from tracker.changes import COLLECTIONS
from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.core.toml.syntax import NotToml, parse
from tracker.ruleset import RULESET, Ruleset
from tracker.session import Session
from tracker.storage.atomic import READ_PAUSES, retried
from tracker.storage.decoding import guess_notice, read_bytes, read_text
from tracker.storage.format import migrate
from tracker.storage.format.migrate import Document
from tracker.storage.format.room import check_can_be_saved
from tracker.storage.handwritten.loose_ends import loose_ends

Notify = Callable[[str], None]


class Unreadable(Refusal):
    """A file that gives no session. Each of its `problems` is a line for the GM."""

    def __init__(self, problems: list[str]) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


class NoFile(Unreadable):
    """There is nothing by that name."""


class ReadFailed(Unreadable):
    """The system would not give the file's bytes, which says nothing about what they are."""


def load(path: Path, notify: Notify | None = None, ruleset: Ruleset = RULESET) -> Session:
    """The session in a save. Raises `Unreadable`. `notify` is told if the encoding had to be guessed."""
    return session_from_bytes(read_save(path), path.name, notify, ruleset)


def read_save(path: Path) -> bytes:
    """A save's bytes, tried again if the system fails to give them. Raises `Unreadable`."""
    return retried(lambda: _read_once(path), ReadFailed, READ_PAUSES)


def _read_once(path: Path) -> bytes:
    try:
        return read_bytes(path)
    except Refusal as refusal:
        if isinstance(refusal.__cause__, FileNotFoundError | NotADirectoryError):
            raise NoFile([str(refusal)]) from None
        if isinstance(refusal.__cause__, OSError):
            raise ReadFailed([str(refusal)]) from None
        raise Unreadable([str(refusal)]) from None


def session_from_bytes(
    data: bytes, name: str, notify: Notify | None = None, ruleset: Ruleset = RULESET
) -> Session:
    """The session in a file's bytes, whatever their encoding. Problems call the file `name`."""
    with suppress(UnicodeDecodeError, Unreadable):  # A save as we write it needs no detection.
        return session_from_text(data.decode(), name, ruleset)
    try:
        text, is_guess = read_text(data)
    except Refusal as refusal:
        raise _unreadable(name, refusal) from None
    session = session_from_text(text, name, ruleset)
    if is_guess and notify:
        notify(guess_notice(name))
    return session


def session_from_text(text: str, name: str, ruleset: Ruleset = RULESET) -> Session:
    """The session in a file's text. Problems call the file `name`."""
    text = text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        fix = f"A rule file starts with rule_file = 1, and a save with format = {migrate.FORMAT}."
        raise _unreadable(name, f"The file is empty. {fix} If it was a save, restore a backup.")
    try:
        document = parse(text)
    except NotToml as slip:
        raise _unreadable(f"{name}, line {slip.line}", slip) from None
    except Refusal as refusal:
        raise _unreadable(name, f"{refusal} Check that it is the right file.") from None

    session = _as_we_write_it(document, ruleset) or _as_people_write_it(document, text, name, ruleset)
    try:
        check_can_be_saved(session, text)
    except Refusal as too_large:
        raise _unreadable(name, too_large) from None
    return session


def _unreadable(name: str, cause: Refusal | str) -> Unreadable:
    return Unreadable([printable(f"{name}: {cause}")])


def _as_we_write_it(document: Document, ruleset: Ruleset) -> Session | None:
    """The quick reading, of a document that needs no tolerance. None if it needs any, or has a fault."""
    fields = dict(document)
    number = fields.pop("format", None)
    if type(number) is not int or not 1 <= number <= migrate.FORMAT:
        return None
    fields = migrate.migrated(fields, number)

    for name in COLLECTIONS:
        by_id = _by_id(fields.get(name, []))
        if by_id is None:
            return None
        fields[name] = by_id

    try:
        session = ruleset.session.model_validate(fields)
    except (ValidationError, KeyError, TypeError):
        return None
    has_lost_some = any(len(getattr(session, name)) != len(fields[name]) for name in COLLECTIONS)
    if has_lost_some or loose_ends(session):
        return None
    return session


def _by_id(items: object) -> Document | None:
    """A list of tables, keyed by their ids. None unless it is such a list, and each id is used once."""
    if not isinstance(items, list) or len(items) > limits.CAST:
        return None
    try:
        by_id = {item["id"]: item for item in items}
    except (KeyError, TypeError):
        return None
    return by_id if len(by_id) == len(items) else None


def _as_people_write_it(document: Document, text: str, name: str, ruleset: Ruleset) -> Session:
    """The tolerant reading, which raises `Unreadable` with every problem that it finds."""
    # An ordinary save opens without these.
    from tracker.core.toml.findings import Findings
    from tracker.storage.handwritten.document import read_document

    findings = Findings()
    session = read_document(document, ruleset, findings)
    if session is None or findings:
        raise Unreadable(findings.worded(name, text))
    return session
