"""The players' screen: read-only, following the save on disk."""

import time
from pathlib import Path

from tracker.core.errors import Refusal
from tracker.public.view import PublicView, public_view
from tracker.storage import places
from tracker.storage.atomic import stamp_of
from tracker.storage.journal import read_history
from tracker.storage.load import load
from tracker.ui.draw.canvas import CanvasApp
from tracker.ui.draw.text import Line
from tracker.ui.draw.theme import ThemeName, theme_in_use
from tracker.ui.keymap import OTHER_LAYOUT, is_from_another_layout
from tracker.ui.players.painter import PlayersPainter
from tracker.ui.prefs import Prefs

LOOK_EVERY = 0.15
RETRY_AFTER = 1.0


class PlayersApp(CanvasApp):
    def __init__(self, path: Path) -> None:
        """Refuses a save that cannot be read now. Later faults only leave the last picture up."""
        super().__init__()
        self._path, self._painter = path, PlayersPainter()
        self._stamp, self._last_move = stamp_of(path), stamp_of(places.move_note())
        self._retry_at: float | None = None
        self._unreadable = self._other_layout = False
        self._view = self._read()
        self._theme = theme_in_use(Prefs.load().theme)

    def _read(self) -> PublicView:
        session = load(self._path)
        history = read_history(self._path, session.revision)
        # A journal that cannot be read looks like an empty one.
        lacks_log = session.revision and next(iter(history), None) is None
        self._retry_at = time.monotonic() + RETRY_AFTER if lacks_log else None
        return public_view(session, history)

    def on_mount(self) -> None:
        self.set_interval(LOOK_EVERY, self._follow)

    def _follow(self) -> None:
        if (move := stamp_of(places.move_note())) != self._last_move:
            self._last_move, self._path = move, places.moved_to(self._path)
        is_due = self._retry_at is not None and time.monotonic() >= self._retry_at
        if (stamp := stamp_of(self._path)) != self._stamp or is_due:
            self._stamp = stamp
            try:
                self._view, self._unreadable = self._read(), False
            except (Refusal, OSError):
                # The reason is never shown: it could quote the file.
                self._retry_at, self._unreadable = time.monotonic() + RETRY_AFTER, True
            self.canvas.repaint()

    def rows(self, width: int, height: int) -> list[Line]:
        note = "q closes"
        if self._other_layout:
            note = f"{OTHER_LAYOUT} {note}"
        elif not self._stamp:
            note = f"The save has gone, so this is out of date. {note}"
        elif self._unreadable:
            note = f"The save cannot be read just now; trying again. {note}"
        return self._painter.rows(self._view, width, height, note)

    def palette(self) -> ThemeName:
        return self._theme

    def take_key(self, key: str) -> None:
        if key in ("q", "ctrl+c", "ctrl+q"):
            self.leave()
        self._other_layout = is_from_another_layout(key)
        self.canvas.repaint()
