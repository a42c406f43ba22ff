"""Moving a box and joining two, by mouse or by arrows. Nothing changes until the drop."""

from typing import TYPE_CHECKING

from tracker.core import limits
from tracker.ui.bars import Hint
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.map.shapes import Point
from tracker.ui.text import Line

if TYPE_CHECKING:
    from tracker.ui.panels.social import MapPanel

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class BoxDrag:
    def __init__(self, panel: "MapPanel", state: str, grip: Point) -> None:
        """`grip` is where the box is held, in cells of the map."""
        self.panel, self.state, self.grip = panel, state, grip
        self.start = panel.drawing().corners
        self.at = self.start[state]

    @property
    def pins(self) -> dict[str, Point]:
        """Every box stays where it is, so that the map does not rearrange itself around this one."""
        return {**self.start, self.state: self.at}

    def put(self, x: int, y: int) -> None:
        self.at = min(max(x, 0), limits.COORDINATE), min(max(y, 0), limits.COORDINATE)

    def move(self, x: int, y: int) -> None:
        x, y = self.panel.to_map(x, y)
        left, top = self.start[self.state]
        self.put(left + x - self.grip[0], top + y - self.grip[1])
        self.panel.bring_into_view(x, y, x + 1, y + 1)

    def drop(self) -> None:
        if self.at != self.start[self.state]:
            self.panel.pin(self.panel.drawing(self).corners, self.state)


class BoxMover(Dialog):
    """The same drag, from the keyboard."""

    def __init__(self, panel: "MapPanel", state: str) -> None:
        super().__init__(panel.desk)
        self.drag = BoxDrag(panel, state, (0, 0))

    def handle(self, key: str) -> None:
        drag, arrow = self.drag, key.removeprefix("shift+")
        if arrow in ARROWS:
            across, down = (1, 1) if arrow != key else (2, 1)
            drag.put(drag.at[0] + ARROWS[arrow][0] * across, drag.at[1] + ARROWS[arrow][1] * down)
            rect = drag.panel.drawing(drag).rects[drag.state]
            drag.panel.bring_into_view(rect.x, rect.y, rect.right, rect.bottom)
        elif key in ("enter", self.desk.keymap.bindings["move-box"].key):
            self.close()
            drag.drop()

    def lines(self, width: int, most: int) -> list[Line]:
        return []

    def hints(self) -> list[Hint]:
        return [
            Hint("arrows", "move the box (Shift: one cell)"),
            Hint("enter", "drop it"),
            Hint("escape", "cancel"),
        ]


class JoinDrag:
    def __init__(self, panel: "MapPanel", state: str) -> None:
        self.panel, self.state, self.target = panel, state, ""

    def move(self, x: int, y: int) -> None:
        hit = self.panel.drawing().hit(*self.panel.to_map(x, y))
        self.target = hit.box if hit and hit.box and hit.box != self.state else ""
        self.panel.desk.say("Let go on another state to join the two. Escape cancels.", "accent")

    def drop(self) -> None:
        if self.target:
            self.panel.weigh(self.state, self.target)
