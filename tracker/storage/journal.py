"""The log and what undo needs, as JSON Lines: only ever appended to, and read backwards on demand."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import Path
from shutil import copyfile

from tracker.core import limits
from tracker.core.history import History, Record, RecordOrOutline
from tracker.storage.atomic import READ_PAUSES, retried, sync, write_atomically
from tracker.storage.journal_lines import OPENING, is_another_records, line_of, record_in
from tracker.storage.journal_outlines import ID, ORDINARY_HEAD, PARENT, WHOLE_ENDINGS, LinesOutline
from tracker.storage.places import side_folder

BLOCK = 2**15
"""Bytes read at a time. A history that is part read holds one block all evening."""
FAR_BLOCK = 2**18
"""The same, for reading far back."""
LONGEST_FOREIGN_LINE = 4 * limits.FILE_BYTES
"""A longer line is read only if it opens as a record does. A correction's may be of any length."""
LONGEST_RUN = 250
"""How many records one outline may stand for."""


def read_history(path_of_save: Path, revision: str) -> History:
    """The history that leads to that revision of a save."""
    return Journal(path_of_save).history(revision)


class Journal:
    """The file of a save's records."""

    def __init__(self, save: Path, path: Path | None = None) -> None:
        self.path = path or side_folder(save) / "journal.jsonl"
        """May be pointed at a copy, even while a history is part read."""

    def history(self, revision: str) -> History:
        """The records that lead to that revision. None is read until it is asked for."""
        records = self._ancestry(revision)
        return History(records, reread=partial(self._outlines, revision))

    def last_revision(self) -> str:
        """Where the last play that was written here ended; empty if there was none."""
        return next((record.id for record in self.records()), "")

    def records(self) -> Iterator[Record]:
        """Every record, whatever it leads to, newest first."""
        return filter(None, map(record_in, self._lines_backwards(BLOCK)))

    def append(self, records: Sequence[Record], outlast_power_cut: bool = True) -> None:
        """Add the records at the end, oldest first."""
        data = b"".join(map(line_of, records))
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self.path.exists() and not self.path.is_file():
            raise OSError("the journal is not an ordinary file")
        with self.path.open("a+b") as file:
            size = file.seek(0, os.SEEK_END)
            if size:
                file.seek(-1, os.SEEK_END)
                if file.read(1) != b"\n":  # Torn by a crash; it must not take the next record with it.
                    data = b"\n" + data
            file.write(data)
            file.flush()
            if outlast_power_cut:
                sync(file.fileno())

    def shorten(self, most_bytes: int, records_kept: int) -> None:
        """Once the file is too long, keep only its latest records. Not for a save's own journal."""
        if self.path.is_file() and self.path.stat().st_size > most_bytes:
            not_blank = filter(None, map(bytes.strip, self._lines_backwards(BLOCK)))
            lines = list(islice(not_blank, records_kept))
            write_atomically(self.path, b"".join(line + b"\n" for line in reversed(lines)))

    def copy_to(self, other: "Journal") -> None:
        """Copy the whole file over the other journal's."""
        other.path.parent.mkdir(parents=True, exist_ok=True)
        if self.path.is_file() and self.path != other.path:
            copyfile(self.path, other.path)

    def _ancestry(self, revision: str) -> Iterator[Record]:
        """The record of that revision, then its parent, and so on."""
        if not revision:
            return
        for line in filter(None, self._lines_backwards(BLOCK)):
            if record := _record(line, revision):
                yield record
                revision = record.parent
                if not revision:
                    return

    def _outlines(self, revision: str, after: Record | None, named: set[str]) -> Iterator[RecordOrOutline]:
        """As `_ancestry`, from beyond `after`, with each run of ordinary lines as one outline."""
        if after:
            revision = after.parent
        run: list[re.Match[bytes]] = []
        for line in self._lines_backwards(FAR_BLOCK):
            if not revision:
                break
            head = ORDINARY_HEAD.match(line) if line.endswith(WHOLE_ENDINGS) else None
            record = None
            if head and head[ID].decode() == revision and revision not in named:
                run.append(head)
                revision = head[PARENT].decode()
            else:
                record = _record(line, revision)

            if run and (record or len(run) == LONGEST_RUN):
                yield LinesOutline(run)
                run = []
            if record:
                yield record
                named |= record.named_ids
                revision = record.parent
        if run:
            yield LinesOutline(run)

    def _lines_backwards(self, block_size: int) -> Iterator[bytes]:
        """Each line with its line break, last first.

        The file is closed between blocks, since a history may stay part read all evening.
        """
        try:
            line_end = self.path.stat().st_size
            for start, block in self._blocks_backwards(line_end, block_size):
                cut_line, *lines = BytesIO(block).readlines() or [b""]
                if not cut_line.endswith(b"\n"):
                    continue
                last_start = start + len(block)
                if not block.endswith(b"\n"):
                    last_start -= len(lines.pop())
                # The last line to begin in this block may run on through any number of others.
                yield self._line_between(last_start, line_end)
                yield from reversed(lines)
                line_end = start + len(cut_line)
            yield self._line_between(0, line_end)
        except OSError:
            return

    def _blocks_backwards(self, end: int, size: int) -> Iterator[tuple[int, bytes]]:
        """Each block before `end`, with the place where it starts."""
        while end:
            start = max(end - size, 0)
            yield start, self._bytes_between(start, end)
            end = start

    def _line_between(self, start: int, end: int) -> bytes:
        is_long = end - start > LONGEST_FOREIGN_LINE
        if is_long and self._bytes_between(start, start + len(OPENING)) != OPENING:
            return b""
        return self._bytes_between(start, end)

    def _bytes_between(self, start: int, end: int) -> bytes:
        def read() -> bytes:
            with self.path.open("rb") as file:
                file.seek(start)
                return file.read(end - start)

        return retried(read, OSError, READ_PAUSES) if start < end else b""


def _record(line: bytes, revision: str) -> Record | None:
    """The line's record, if it is that revision's. A glance rules out most others."""
    if is_another_records(line, revision) or json.dumps(revision).encode() not in line:
        return None
    record = record_in(line)
    return record if record and record.id == revision else None
