"""What the map is asked to draw, and the plain values it answers with. Everything is measured in cells."""

from dataclasses import dataclass
from typing import NamedTuple

from tracker.ui.text import Line

Point = tuple[int, int]


@dataclass(frozen=True)
class Box:
    id: str
    title: str
    lines: tuple[Line, ...] = ()
    """One for each occupant, already styled."""
    min_width: int = 0
    """Cells to reserve for an occupant's line, so that the box need not resize as people move."""
    at: Point | None = None
    """The top-left corner that the GM chose; None places the box automatically."""
    style: str = "border"
    title_style: str = "bold"
    heavy: bool = False
    footer: str = ""
    """Short text set into the border. It never changes the geometry."""


@dataclass(frozen=True)
class Edge:
    a: str
    b: str
    label: str
    style: str = "border"
    label_style: str = "weight"
    lit: bool = False
    """Drawn heavy. It never changes the geometry."""


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The first column past the rectangle."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first row past the rectangle."""
        return self.y + self.height

    def contains(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


class Hit(NamedTuple):
    box: str | None = None
    line: int | None = None
    """An index into the box's lines; None on its border or a blank row."""
    edge: tuple[str, str] | None = None


class Size(NamedTuple):
    """A box's size now, and the size to plan for, which stays the same as occupants come and go."""

    width: int
    height: int
    planned_width: int
    planned_height: int
    title_end: int
    """The first column of the top border, from the box's left, where a line may join."""


class Link(NamedTuple):
    """An edge as geometry sees it: two indexes into the boxes, and the room that its weight needs."""

    a: int
    b: int
    label_width: int
