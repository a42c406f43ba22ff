"""The players' screen: read-only, following the save on disk."""

from contextlib import suppress
from pathlib import Path

from textual import events

from tracker.core.errors import Refusal
from tracker.public.view import PublicView, public_view
from tracker.storage.journal import read_history
from tracker.storage.load import load
from tracker.ui.canvas import CanvasApp
from tracker.ui.players import PlayersPainter
from tracker.ui.prefs import Prefs
from tracker.ui.text import Line
from tracker.ui.theme import ThemeName, theme_in_use

LOOK_EVERY = 0.15


class PlayersApp(CanvasApp):
    def __init__(self, path: Path) -> None:
        """Refuses a save that cannot be read now. Later faults only leave the last picture up."""
        super().__init__()
        self._path, self._painter = path, PlayersPainter()
        self._stamp = self._file_stamp()
        self._view = self._read()
        self._theme = theme_in_use(Prefs.load().theme)

    def _file_stamp(self) -> tuple[int, int, int] | None:
        with suppress(OSError):
            info = self._path.stat()
            return info.st_mtime_ns, info.st_size, info.st_ino
        return None

    def _read(self) -> PublicView:
        session = load(self._path)
        return public_view(session, read_history(self._path, session.revision))

    def on_mount(self) -> None:
        self.set_interval(LOOK_EVERY, self._follow)

    def _follow(self) -> None:
        if (stamp := self._file_stamp()) != self._stamp:
            self._stamp = stamp
            # The reason is never shown: it could quote the file.
            with suppress(Refusal):
                self._view = self._read()
                self.canvas.repaint()

    def rows(self, width: int, height: int) -> list[Line]:
        return self._painter.rows(self._view, width, height, "q closes")

    def palette(self) -> ThemeName:
        return self._theme

    def take_input(self, event: events.InputEvent | events.Paste) -> None:
        if isinstance(event, events.Key) and event.key in ("q", "ctrl+c", "ctrl+q"):
            self.leave()
