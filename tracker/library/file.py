"""The GM's stored characters, maps and scenes, shared by all sessions.

The file is written as a save is, so that it can be edited, checked and imported from like one.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tracker.cast.lifetimes import rested
from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.core.names import exactly, fold, new_id
from tracker.core.toml.syntax import has_comments
from tracker.ruleset import RULESET, Ruleset
from tracker.session import Member, PreparedScene, Session
from tracker.storage import places
from tracker.storage.atomic import keep_beside, reason, stamp_of, write_atomically
from tracker.storage.decoding import decode, guess_notice, read_text
from tracker.storage.format.encode import session_bytes
from tracker.storage.load import Unreadable, load, read_save

if TYPE_CHECKING:
    from tracker.library.index import IndexedSheet

LOCK_WAIT = 3
"""Seconds to wait while another session changes the library."""


class Shelves(NamedTuple):
    """What the library holds, as lists to alter."""

    characters: list[Member]
    boards: list[Any]
    scenes: list[PreparedScene]


class PersonalLibrary:
    """The library's file, read again only when it has changed."""

    def __init__(self, ruleset: Ruleset = RULESET) -> None:
        self.ruleset = ruleset
        self._stamp: object = None
        self._contents: Session | Unreadable | None = None
        self._sheets_stamp: object = None
        self._sheets: list[IndexedSheet] = []

    @property
    def path(self) -> Path:
        return places.data_folder() / "library.toml"

    @property
    def previous(self) -> Path:
        """The library as it was before its last change, which no undo reaches."""
        return self.path.with_suffix(".previous.toml")

    def contents(self) -> Session:
        """All that is stored. Refuses, with the file's faults, if it is broken."""
        contents = self._read()
        if isinstance(contents, Unreadable):
            where = printable(str(self.path))
            raise Refusal(f"The library cannot be read, and is left as it is. Mend {where}:\n{contents}")
        return contents

    def notices(self) -> list[str]:
        """What the GM should know of how the file is read."""
        is_guess = self.path.exists() and read_text(read_save(self.path)).is_guess
        return [guess_notice(self.path.name)] if is_guess else []

    def names(self) -> Sequence[str]:
        """The names of the stored characters."""
        return [sheet.name for sheet in self._indexed()]

    def character(self, name: str) -> dict[str, Any] | None:
        """The fields of the stored character of exactly that name, rested; None if there is none."""
        sheet = exactly(name, self._indexed())
        return sheet.fields if sheet else None

    @contextmanager
    def editing(self) -> Iterator[Shelves]:
        """Gives the lists to alter, and then writes them."""
        from filelock import FileLock, Timeout  # Slow to load, and only a change needs it.

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_name(".library.lock"), timeout=LOCK_WAIT):
                self._stamp = None
                old = self.contents()
                boards = self.ruleset.maps.worth_keeping(old)
                shelves = Shelves(list(old.cast.values()), boards, list(old.prepared.values()))
                yield shelves
                new = _as_session(self.ruleset, shelves)
                self._write(session_bytes(new))
                self._index(new.cast.values(), stamp_of(self.path))
        except Timeout:
            raise Refusal("Another session is changing the library. Try again in a moment.") from None
        except OSError as error:
            raise Refusal(f"Cannot write {printable(str(self.path))}: {reason(error)}.") from None

    def _write(self, data: bytes) -> None:
        if self.path.exists():
            earlier = read_save(self.path)
            if has_comments(decode(earlier)):
                keep_beside(self.path, "with-comments", earlier)
            write_atomically(self.previous, earlier)
        write_atomically(self.path, data)
        self._stamp = None

    def _indexed(self) -> list["IndexedSheet"]:
        """The stored characters. A broken file has none, so that it does not stand in the way of `add`."""
        from tracker.library.index import read_index  # A launch has no need of it.

        stamp = stamp_of(self.path)
        if stamp is None:
            return []
        if stamp != self._sheets_stamp:
            sheets = read_index(self.path, stamp)
            if sheets is None:
                contents = self._read()
                self._index(() if isinstance(contents, Unreadable) else contents.cast.values(), stamp)
            else:
                self._sheets = sheets
                self._sheets_stamp = stamp
        return self._sheets

    def _index(self, characters: Iterable[Member], stamp: object) -> None:
        from tracker.library.index import IndexedSheet, write_index

        self._sheets = [IndexedSheet(who.name, json.dumps(rested(who))) for who in characters]
        self._sheets_stamp = stamp
        write_index(self.path, stamp, self._sheets)

    def _read(self) -> Session | Unreadable:
        path = self.path
        stamp = stamp_of(path)
        if stamp is None:
            return self.ruleset.session()
        if stamp != self._stamp or self._contents is None:
            try:
                self._contents = load(path, ruleset=self.ruleset)
            except Unreadable as faults:
                self._contents = faults
            self._stamp = stamp
        return self._contents


def personal_library(ruleset: Ruleset = RULESET) -> PersonalLibrary:
    """The GM's library. Every caller with the same ruleset shares one, and what it has read."""
    return _library_for(ruleset)


_library_for = cache(PersonalLibrary)


def _as_session(ruleset: Ruleset, shelves: Shelves) -> Session:
    characters, boards, scenes = shelves
    if len(characters) > limits.CAST or len(boards) > limits.BOARDS or len(scenes) > limits.SCENES:
        most = f"{limits.CAST:,} characters, {limits.BOARDS} maps and {limits.SCENES} scenes"
        raise Refusal(f"The library stops at {most}. Make room with: forget NAME")
    cast = _by_new_id(sorted(characters, key=lambda who: fold(who.name)))
    parts = {"cast": cast, "prepared": _by_new_id(scenes), **ruleset.maps.library_parts(boards)}
    return ruleset.session.model_validate(parts)


def _by_new_id(things: Sequence[Member | PreparedScene]) -> dict[str, Member | PreparedScene]:
    """Each under an id made afresh from its name."""
    by_id: dict[str, Member | PreparedScene] = {}
    for thing in things:
        key = new_id(thing.name, by_id)
        by_id[key] = thing.model_copy(update={"id": key})
    return by_id
