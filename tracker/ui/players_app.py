"""The players' screen: read-only, following the save on disk."""

from contextlib import suppress
from pathlib import Path

from textual import events

from tracker.core.errors import Refusal
from tracker.public.view import PublicView, public_view
from tracker.storage import places
from tracker.storage.atomic import stamp_of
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
        self._stamp, self._last_move = stamp_of(path), stamp_of(places.move_note())
        self._view = self._read()
        self._theme = theme_in_use(Prefs.load().theme)

    def _read(self) -> PublicView:
        session = load(self._path)
        return public_view(session, read_history(self._path, session.revision))

    def on_mount(self) -> None:
        self.set_interval(LOOK_EVERY, self._follow)

    def _follow(self) -> None:
        if (move := stamp_of(places.move_note())) != self._last_move:
            self._last_move, self._path = move, places.moved_to(self._path)
        if (stamp := stamp_of(self._path)) != self._stamp:
            self._stamp = stamp
            # The reason is never shown: it could quote the file.
            with suppress(Refusal):
                self._view = self._read()
            self.canvas.repaint()

    def rows(self, width: int, height: int) -> list[Line]:
        note = "q closes" if self._stamp else "The save has gone, so this is out of date. q closes"
        return self._painter.rows(self._view, width, height, note)

    def palette(self) -> ThemeName:
        return self._theme

    def take_input(self, event: events.InputEvent | events.Paste) -> None:
        if isinstance(event, events.Key) and event.key in ("q", "ctrl+c", "ctrl+q"):
            self.leave()
