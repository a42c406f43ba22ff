"""The GM's screen without a terminal: the same desk and frame that the app drives."""

import re

from tests.harness import Table
from tracker.engine import Engine
from tracker.storage import places
from tracker.storage.load import load
from tracker.ui.desk import Desk
from tracker.ui.draw.text import cells, plain, width_of
from tracker.ui.frame import Frame
from tracker.ui.panels.panel import Pointer

LARGE, SMALL = (120, 36), (80, 24)


def keys_in(typed):
    """`d7<enter>` is three keys."""
    return [name or letter for name, letter in re.findall(r"<([a-z+]{2,})>|(.)", typed)]


def example(name="hearing"):
    return Engine(seed=1, session=load(places.example_path(name)))


class Screen(Table):
    def __init__(self, *lines, size=LARGE, engine=None):
        super().__init__(*lines, engine=engine)
        self.desk, self.size = Desk(self.engine), size
        self.frame = Frame(self.desk)
        self.draw()

    def draw(self):
        self.rows = self.frame.rows(*self.size)
        assert [width_of(row) for row in self.rows] == [self.size[0]] * self.size[1]
        crash_log = places.data_folder() / "crash.log"
        assert not crash_log.exists(), crash_log.read_text()

    def press(self, typed):
        """Returns how many keys that was."""
        for key in keys_in(typed):
            self.desk.key(key)
            self.draw()
        return len(keys_in(typed))

    def paste(self, text):
        self.desk.paste(text)
        self.draw()

    def mouse(self, action, at, **details):
        self.frame.mouse(action, Pointer(*at, **details))
        self.draw()

    def click(self, at, **details):
        self.mouse("down", at, **details)
        self.mouse("up", at)

    def drag(self, start, end, **details):
        self.mouse("down", start, **details)
        self.mouse("move", end, **details)
        self.mouse("up", end, **details)

    @property
    def text(self):
        return "\n".join(plain(row).rstrip() for row in self.rows)

    def find(self, text):
        """The cell where `text` first shows, below the top line."""
        for y, row in enumerate(map(plain, self.rows)):
            if y and text in row:
                return cells(row[: row.index(text)]), y
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    @property
    def selected(self):
        return self.desk.selection.names(self.session)
