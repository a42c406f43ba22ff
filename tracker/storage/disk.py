"""An open save's TOML file: replacing it, but never over an edit that somebody else has made."""

import threading
from pathlib import Path
from typing import NamedTuple

from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.session import Session
from tracker.storage.atomic import keep_beside, staged
from tracker.storage.backups import back_up
from tracker.storage.decoding import decode
from tracker.storage.encode import session_bytes
from tracker.storage.load import Unreadable, read_save, session_from_bytes
from tracker.storage.syntax import has_comments

REVISIONS_KEPT = 500


class Edit(NamedTuple):
    base: Session
    """What the editor started from."""
    edited: Session


class EditWaiting(Refusal):
    """The file has a valid edit, which must be taken before anything is written."""


class BrokenEdit(Refusal):
    """The file has an edit that does not load."""


class Disk:
    def __init__(self, path: Path, data: bytes, session: Session) -> None:
        self.path = path
        self.data = data
        """The file's contents as last written or taken."""
        self.notices: list[str] = []
        self.missing = False
        self._session = session
        self._outside: Session | Unreadable | None = None
        self._outside_data: bytes | None = None
        self._seen: tuple[int, ...] | None = None
        self._is_ours = self._was_edited = False
        # An editor may have had the file open for a while; its revision says what it started from.
        self._bases: dict[str, tuple[Session, int | None]] = {session.revision: (session, hash(data))}
        self._guard = threading.Lock()

    def glance(self) -> bool:
        """Whether the file is other than we left it. Costs one stat unless it has changed."""
        with self._guard:
            if self._stamp() != self._seen:
                self._read()
            return self.missing or self._outside is not None

    def take_edit(self) -> Edit | None:
        with self._guard:
            edited, data = self._outside, self._outside_data
            if not isinstance(edited, Session) or data is None:
                return None
            base, written = self._bases.get(edited.revision, (self._session, None))
            if written == hash(data):  # An earlier file, put back whole: the GM means to return to it.
                base = self._session
            self._accept(edited, data, is_ours=False)
            return Edit(base, edited)

    def check(self) -> None:
        """Raises if the file has an edit. Compares contents, since a clock can be too coarse to show one."""
        with self._guard:
            self._read()
            self._refuse_edit()

    def write(self, session: Session) -> None:
        data = session_bytes(session)
        self.check()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        previous = self.data
        with staged(self.path, data) as put_in_place:
            if not self._is_ours and has_comments(decode(previous)):
                kept = keep_beside(self.path, "commented", previous)
                self.notices.append(
                    f"Saving drops comments, so your commented file is kept as {printable(kept.name)}."
                )
            self._is_ours = True
            back_up(self.path, previous, even_if_early=self._was_edited)
            with self._guard:
                if self._stamp() != self._seen:
                    self._read()
                self._refuse_edit()
                if self.data is not previous:  # An edit was taken meanwhile, and this session predates it.
                    self._is_ours = False
                    raise self._waiting()
                put_in_place()
                self._accept(session, data, is_ours=True)
                self._seen = self._stamp()

    def probe(self) -> None:
        """Raises as `write` would, but changes nothing."""
        self.check()
        with staged(self.path, self.data):
            pass

    def _accept(self, session: Session, data: bytes, is_ours: bool) -> None:
        self._session, self.data = session, data
        self._is_ours, self._was_edited = is_ours, not is_ours
        self._outside = self._outside_data = None
        self.missing = False
        self._bases.pop(session.revision, None)
        self._bases[session.revision] = session, hash(data) if is_ours else None
        if len(self._bases) > REVISIONS_KEPT:
            del self._bases[next(iter(self._bases))]

    def _stamp(self) -> tuple[int, ...]:
        try:
            found = self.path.stat()
        except OSError as error:
            return (error.errno or 0,)
        return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino

    def _read(self) -> None:
        self._seen = self._stamp()
        self.missing = len(self._seen) == 1
        data = None
        try:
            data = self.data if self.missing else read_save(self.path)
            if data == self.data:
                self._outside = None
            elif data != self._outside_data:
                self._outside = session_from_bytes(data, self.path.name)
        except Unreadable as unreadable:
            self._outside = unreadable
        self._outside_data = data

    def _refuse_edit(self) -> None:
        if isinstance(self._outside, Unreadable):
            first, *others = self._outside.problems
            more = f" tracker check lists {len(others)} more." if others else ""
            raise BrokenEdit(
                f"Not saved, because an edit broke the file. {first}{more} Fix it, or use saveas NAME."
            )
        if self._outside is not None:
            raise self._waiting()

    def _waiting(self) -> EditWaiting:
        return EditWaiting(
            f"{printable(self.path.name)} was edited outside, and the edit must be loaded first."
        )
