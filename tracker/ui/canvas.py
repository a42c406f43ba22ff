"""Textual's side of both screens: one widget that repaints only the cells that differ."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress

from rich.segment import Segment
from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tracker.mishaps import report
from tracker.ui.text import Line, cells
from tracker.ui.theme import ThemeName, style_of


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"

    def __init__(self, draw: Callable[[int, int], list[Line]], theme: Callable[[], ThemeName]) -> None:
        super().__init__()
        self._draw, self._theme = draw, theme
        self._shown: tuple[int, int, ThemeName] = (0, 0, "dark")
        self._rows: list[Line] = []

    def on_resize(self) -> None:
        self.repaint()

    def repaint(self) -> None:
        width, height = self.size
        if not width or not height:
            return
        old, self._rows = self._rows, self._draw(width, height)
        if self._shown != (shown := (width, height, self._theme())):
            self._shown = shown
            self.refresh()
        elif changed := [
            _changed(a, b, y, width) for y, (a, b) in enumerate(zip(old, self._rows, strict=True)) if a != b
        ]:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        # The rows are final, so Textual's cache of borders, padding and filters has nothing to add.
        if self._shown[:2] != self.size:
            self.repaint()
        return [self._strip(y, crop.x, crop.right) for y in crop.line_range]

    def _strip(self, y: int, left: int, right: int) -> Strip:
        theme, width = self._shown[2], self._shown[0]
        row = self._rows[y] if y < len(self._rows) else ((" " * width, ""),)
        strip = Strip([Segment(text, style_of(theme, style)) for text, style in row if text], width)
        return strip.crop(left, right)


def _changed(old: Line, new: Line, y: int, width: int) -> Region:
    def shared(first: Line, second: Line) -> int:
        same = 0
        for a, b in zip(first, second, strict=False):
            if a != b:
                break
            same += cells(a[0])
        return same

    left = min(shared(old, new), width - 1)
    return Region(left, y, max(width - left - shared(old[::-1], new[::-1]), 1), 1)


class CanvasApp(App[str], inherit_bindings=False):
    """Takes input straight from the terminal, in order, and leaves the terminal sane however it ends."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    CSS = "Screen { overflow: hidden; }"

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(self.rows, self.palette)

    def rows(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def palette(self) -> ThemeName:
        raise NotImplementedError

    def take_input(self, event: events.InputEvent | events.Paste) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        self.exit()

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_load(self) -> None:
        for name in ("SIGTERM", "SIGHUP", "SIGINT"):
            with suppress(AttributeError, NotImplementedError, RuntimeError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.leave)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste):
            self.take_input(event)
        else:
            await super().on_event(event)

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print local variables, and the table's secrets with them.
        self.exit(report(error), return_code=1)
