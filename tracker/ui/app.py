"""The GM's screen in a terminal."""

from textual import events
from textual.message import Message
from textual.reactive import var

from tracker.session import Session
from tracker.ui.canvas import CanvasApp
from tracker.ui.desk import Desk
from tracker.ui.frame import Frame, MouseAction
from tracker.ui.panels.panel import Pointer
from tracker.ui.text import Line
from tracker.ui.theme import ThemeName, theme_in_use

DOUBLE_CLICK = 0.4
LOOK_AT_FILE = 1.0
_WHEELS = {
    events.MouseScrollUp: (-1, False),
    events.MouseScrollDown: (1, False),
    events.MouseScrollLeft: (-1, True),
    events.MouseScrollRight: (1, True),
}
_ACTIONS: dict[type, MouseAction] = {events.MouseDown: "down", events.MouseUp: "up", events.MouseMove: "move"}


class SaveChanged(Message):
    """From the writer's thread."""


class GmApp(CanvasApp):
    session: var[Session | None] = var(None, init=False)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.frame = desk, Frame(desk)
        self._stale = False
        self._last_press = (0.0, 0, 0)

    def rows(self, width: int, height: int) -> list[Line]:
        return self.frame.rows(width, height)

    def palette(self) -> ThemeName:
        return theme_in_use(self.desk.prefs.theme)

    def on_mount(self) -> None:
        self.session = self.desk.session
        self.set_interval(LOOK_AT_FILE, self._look_at_file)

    def watch_session(self) -> None:
        self._stale = True
        if save := self.desk.engine.save:
            save.on_change = self._save_changed
            self.call_after_refresh(save.wake)

    def _save_changed(self) -> None:
        self.post_message(SaveChanged())

    def on_save_changed(self) -> None:
        self._stale = True
        self._look_at_file()

    def _look_at_file(self) -> None:
        with self.desk.guarded():
            if self.desk.catch_up():
                self._stale = True
                self.session = self.desk.session
        self.on_idle()

    def on_idle(self) -> None:
        """One paint for a whole burst of input."""
        if self._stale:
            self._stale = False
            self.canvas.repaint()

    def take_input(self, event: events.InputEvent | events.Paste) -> None:
        desk = self.desk
        if desk.finished or (isinstance(event, events.MouseMove) and not desk.gesture):
            return
        if isinstance(event, events.Paste):
            desk.paste(event.text)
        elif isinstance(event, events.Key):
            self._key(event)
        elif isinstance(event, events.MouseEvent):
            self._mouse(event)
        self._stale = True
        self.session = desk.session
        if desk.finished:
            self.leave()

    def _key(self, event: events.Key) -> None:
        name, desk = event.key, self.desk
        if name in ("ctrl+c", "ctrl+q"):
            if desk.dialog and not desk.showing_players:
                desk.key("escape")
            else:
                desk.finished = True
            return
        typed = event.character if event.is_printable else None
        if name.startswith("alt+"):
            if not (typed := typed or (name[-1] if len(name) == len("alt+x") else None)):
                return  # Alt and an arrow is an editing habit, and must not cancel the form.
            # A terminal cannot tell Alt and a letter from Escape followed quickly by that letter.
            desk.key("escape")
        desk.key(typed or name)

    def _mouse(self, event: events.MouseEvent) -> None:
        pointer = Pointer(
            event.screen_x, event.screen_y, event.button, event.shift or event.ctrl or event.meta
        )
        if type(event) in _WHEELS:
            step, sideways = _WHEELS[type(event)]
            self.frame.mouse("wheel", pointer._replace(wheel=step, modified=sideways or pointer.modified))
        elif action := _ACTIONS.get(type(event)):
            if action == "down":
                when, *where = self._last_press
                double = event.time - when < DOUBLE_CLICK and where == [pointer.x, pointer.y]
                self._last_press = (0.0 if double else event.time, pointer.x, pointer.y)
                pointer = pointer._replace(double=double)
            self.frame.mouse(action, pointer)

    def leave(self) -> None:
        """Saves first: a terminal that has gone away may never let the app finish."""
        self.desk.finished = True
        with self.desk.guarded():
            self.desk.engine.secure()
        self.exit()
