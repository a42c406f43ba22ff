"""An open save's TOML file: replacing it, but never over an edit that somebody else has made."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.core.toml.syntax import has_comments
from tracker.ruleset import ruleset_of
from tracker.session import Session
from tracker.storage.atomic import Stamp, keep_beside, staged, stamp_of
from tracker.storage.backups import back_up
from tracker.storage.decoding import decode
from tracker.storage.format.encode import session_bytes
from tracker.storage.load import NoFile, ReadFailed, Unreadable, read_save, session_from_bytes

_NOT_SEEN: Stamp = (0, 0, 0, 0)
EDITS_KEPT = 20


class Version(NamedTuple):
    """What the file held at some time."""

    session: Session
    fingerprint: int
    """Of its bytes."""

    @classmethod
    def of(cls, session: Session, data: bytes) -> "Version":
        """The version whose bytes are `data`."""
        return cls(session, hash(data))


class Edit(NamedTuple):
    """A file that somebody else has written."""

    file: Version
    replaced: Session
    """What the file held until then."""
    earlier: list[Version]
    """The file as it was opened, and as the latest edits before this one left it."""


class _Write(NamedTuple):
    """A session on its way into the file."""

    session: Session
    data: bytes


class EditWaiting(Refusal):
    """The file has a valid edit, which must be taken before anything is written."""


class BrokenEdit(Refusal):
    """The file has an edit that does not load."""


class OutOfReach(Refusal):
    """The file cannot be read just now, so it may have an edit."""


class Disk:
    """The TOML file of an open save: what we last knew it to hold, and any edit found there since."""

    def __init__(self, path: Path, data: bytes, session: Session, notify: Callable[[str], None]) -> None:
        self.path = path
        self.missing = False
        self._notify = notify

        # The file as it was last written or taken.
        self.data = data
        self._session = session
        self._source: Literal["opened", "written", "edited"] = "opened"
        self._opened = data
        """As bytes, since a session that is kept also keeps all that has been drawn of it."""
        self._edits: list[Version] = []

        # What the latest look found. `_outside` is None unless that was somebody else's writing.
        self._seen: Stamp | None = _NOT_SEEN
        self._outside: Session | Unreadable | None = None
        self._outside_data: bytes | None = None

        self._in_flight: _Write | None = None

    @property
    def is_broken(self) -> bool:
        """Whether the file would not load at the latest look."""
        return isinstance(self._outside, Unreadable)

    def needs_a_look(self) -> bool:
        """Whether the file may have an edit to take.

        This costs one stat, and alone among these methods may be called while another is running.
        """
        return stamp_of(self.path) != self._seen or isinstance(self._outside, Session)

    def take_edit(self) -> Edit | None:
        """The valid edit that the file has, if any. From now on it may be written over."""
        self._read()
        edited = self._outside
        data = self._outside_data
        if not isinstance(edited, Session) or data is None:
            return None
        opened = session_from_bytes(self._opened, self.path.name, ruleset=ruleset_of(edited))
        versions = [Version.of(opened, self._opened), *self._edits]
        edit = Edit(Version.of(edited, data), self._session, versions)
        self._edits.append(edit.file)
        del self._edits[:-EDITS_KEPT]
        self._accept(edited, data, "edited")
        return edit

    def check(self) -> None:
        """Raises if the file has an edit. Compares contents, since a clock can be too coarse to show one."""
        self._read()
        if isinstance(self._outside, ReadFailed):
            raise OutOfReach(f"{self._outside} Saving waits until it can be read. Or use saveas NAME.")
        if isinstance(self._outside, Unreadable):
            first, *others = self._outside.problems
            more = f" tracker check lists {len(others)} more." if others else ""
            raise BrokenEdit(
                f"Not saved, because an edit broke the file. {first}{more} Fix it, or use saveas NAME."
            )
        if self._outside is not None:
            raise EditWaiting(f"{printable(self.path.name)} was edited outside. That edit is loaded first.")

    def write(self, session: Session) -> None:
        """Replace the file with `session`. Call `check` first; this looks again at the last moment."""
        data = session_bytes(session)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with staged(self.path, data) as put_in_place:
            kept = self._keep_if_commented()
            back_up(self.path, self.data, even_if_early=self._source == "edited")
            if self.needs_a_look():
                self.check()
            self._in_flight = _Write(session, data)
            put_in_place()
            self._seen = stamp_of(self.path)
        self._accept(session, data, "written")
        if kept:
            self._notify(f"Saving drops comments, so your commented file is kept as {printable(kept.name)}.")

    def probe(self) -> None:
        """Raises as `write` would, but changes nothing."""
        with staged(self.path, self.data):
            pass

    def _keep_if_commented(self) -> Path | None:
        if self._source == "written" or b"#" not in self.data:
            return None
        is_as_we_write_it = self.data == session_bytes(self._session)
        if not is_as_we_write_it and has_comments(decode(self.data)):
            return keep_beside(self.path, "commented", self.data)
        return None

    def _accept(self, session: Session, data: bytes, source: Literal["written", "edited"]) -> None:
        """Take this as what the file holds."""
        self.data = data
        self._session = session
        self._source = source
        self.missing = False
        self._outside = None
        self._outside_data = None
        self._in_flight = None

    def _read(self) -> None:
        """Look at the file, and note whether it is ours, edited, broken or missing."""
        stamp = stamp_of(self.path)
        self.missing = False
        data = None
        try:
            data = read_save(self.path)
            if data == self.data:
                self._outside = None
            elif self._in_flight and data == self._in_flight.data:  # Our own write, cut short by a signal.
                self._accept(self._in_flight.session, data, "written")
            elif data != self._outside_data:
                ruleset = ruleset_of(self._session)
                self._outside = session_from_bytes(data, self.path.name, self._notify, ruleset)
        except NoFile:
            self.missing = True
            self._outside = None
        except ReadFailed as failure:
            self._outside = failure
            stamp = _NOT_SEEN
        except Unreadable as unreadable:
            self._outside = unreadable
        self._outside_data = data
        self._seen = stamp  # Last, or `needs_a_look` would deny an edit while the writer is reading it.
