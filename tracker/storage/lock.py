"""One writer for each save. The system frees the lock when its process dies, so none goes stale."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.storage.atomic import sweep
from tracker.storage.decoding import read_bytes
from tracker.storage.places import side_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Locked(Refusal):
    """Somebody else is writing this save."""


class Lock:
    def __init__(self, save: Path, owner: str) -> None:
        self._save, self._owner = save, owner
        self._folder = side_folder(save)
        self._held: BaseFileLock | None = None

    def take(self) -> bool:
        """Raises `Locked`. False means that no lock can be made there, as in a read-only folder."""
        from filelock import FileLock, Timeout

        if self._held and os.access(self._folder / "lock", os.F_OK):
            return True
        self.release()
        lock = FileLock(self._folder / "lock", blocking=False, thread_local=False)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            raise Locked(
                f"{printable(self._save.name)} is open in {self._holder()}. Close it there first; "
                "tracker show and tracker players work meanwhile."
            ) from None
        except (OSError, NotImplementedError):
            return False
        self._held = lock
        note = f"{self._owner} (process {os.getpid()}, since {time.strftime('%H:%M on %d %b')})"
        with suppress(OSError):
            (self._folder / "owner").write_text(note, "utf-8", errors="replace")
        sweep(self._save)
        return True

    def release(self) -> None:
        if self._held:
            with suppress(OSError):
                if f"(process {os.getpid()}," in self._holder():
                    (self._folder / "owner").unlink()
            with suppress(OSError):
                self._held.release()
            self._held = None

    def _holder(self) -> str:
        with suppress(Refusal):
            if note := read_bytes(self._folder / "owner", most=1000).decode(errors="replace"):
                return printable(note)
        return "another Table Tracker"
