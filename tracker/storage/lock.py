"""One writer for each save. The system frees the lock when its process dies, so none goes stale."""

import errno
import io
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.storage.atomic import sweep
from tracker.storage.decoding import read_bytes
from tracker.storage.places import side_folder


class Locked(Refusal):
    """Somebody else is writing this save."""


def _hold(path: Path) -> Callable[[], None]:
    """Returns the way to let go. Raises BlockingIOError if somebody else has it."""
    if sys.platform == "win32":
        return _hold_by_filelock(path)
    import fcntl  # The same lock that filelock takes, whose import would add 10 ms to every launch.

    file = io.FileIO(os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666), "r+")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        file.close()
        if isinstance(error, PermissionError):  # How some network drives say that it is held.
            raise BlockingIOError from None
        if error.errno != errno.ENOSYS:
            raise
        # On a disk without flock, filelock takes the file itself for the lock, so ours must not stay.
        if not path.stat().st_size:
            path.unlink()
        return _hold_by_filelock(path)

    def let_go() -> None:
        with file:
            fcntl.flock(file, fcntl.LOCK_UN)  # Closing alone would leave it with any forked child.

    return let_go


def _hold_by_filelock(path: Path) -> Callable[[], None]:
    from filelock import FileLock, Timeout

    lock = FileLock(path, blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise BlockingIOError from None
    return lock.release


class Lock:
    def __init__(self, save: Path, owner: str) -> None:
        self._save, self._owner = save, owner
        self._folder = side_folder(save)
        self._let_go: Callable[[], None] | None = None

    def take(self) -> bool:
        """Raises `Locked`. False means that no lock can be made there, as in a read-only folder."""
        if self._let_go and os.access(self._folder / "lock", os.F_OK):
            return True
        self.release()
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._let_go = _hold(self._folder / "lock")
        except BlockingIOError:
            raise Locked(
                f"{printable(self._save.name)} is open in {self._holder()}. Close it there first; "
                "tracker show and tracker players work meanwhile."
            ) from None
        except (OSError, NotImplementedError):
            return False
        note = f"{self._owner} (process {os.getpid()}, since {time.strftime('%H:%M on %d %b')})"
        with suppress(OSError):
            (self._folder / "owner").write_text(note, "utf-8", errors="replace")
        sweep(self._save)
        return True

    def release(self) -> None:
        if self._let_go:
            with suppress(OSError):
                if f"(process {os.getpid()}," in self._holder():
                    (self._folder / "owner").unlink()
            with suppress(OSError):
                self._let_go()
            self._let_go = None

    def _holder(self) -> str:
        with suppress(Refusal):
            if note := read_bytes(self._folder / "owner", most=1000).decode(errors="replace"):
                return printable(note)
        return "another Table Tracker"
