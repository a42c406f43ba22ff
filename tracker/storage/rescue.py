"""Somewhere to put a session that cannot be written to its own file."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tracker.session import Session
from tracker.storage.atomic import write_atomically, write_new
from tracker.storage.encode import session_text
from tracker.storage.places import data_folder, remember, saves_folder


class Rescue:
    """One spare copy, kept up to date for as long as the trouble lasts."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self._holds: Session | None = None

    def keep(self, save: Path, session: Session) -> Path | None:
        """None if there is nowhere at all."""
        if self.path and self._holds is session and self.path.exists():
            return self.path
        data = session_text(session).encode()
        if self.path:
            with suppress(OSError):
                write_atomically(self.path, data)
                self._holds = session
                return self.path
        for path in _places(save):
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_new(path, data)
                self.discard()
                self.path, self._holds = path, session
                remember(path)
                return path
        return None

    def discard(self) -> None:
        if self.path:
            with suppress(OSError):
                self.path.unlink()
        self.path = self._holds = None


def _places(save: Path) -> Iterator[Path]:
    import tempfile

    stem = f"{save.stem[:50]}-unsaved-{time.strftime('%Y%m%d-%H%M%S')}"
    folders = [save.parent, saves_folder(), data_folder()]
    with suppress(OSError):
        folders.append(Path(tempfile.gettempdir()))
    for folder in folders:
        for ending in ("", "-2", "-3"):
            yield folder / f"{stem}{ending}.toml"
