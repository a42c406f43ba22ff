"""The geometry of a map: what lies where on each row. It knows nothing of styles or of text."""

from collections.abc import Sequence

from tracker.ui.map.shapes import Link, Point, Rect
from tracker.ui.map.strokes import Route, pass_under, without

BOX = "box"
"""In place of a piece's glyphs, says that it is part of a box."""
ROWS_KEPT = 200

Piece = tuple[int, int, str, int]
"""The first column, the column past the end, the glyphs (or BOX or WEIGHT), and which box or link."""


class Plan:
    def __init__(
        self,
        rects: Sequence[Rect],
        links: Sequence[Link],
        routes: Sequence[Route | None],
        on_top: int | None = None,
        crowded: bool = False,
    ) -> None:
        self.rects, self.routes = rects, routes
        self.crowded = crowded
        """Whether it is too much work to route every line again at each step of a drag."""
        self.unrouted = [index for index, route in enumerate(routes) if route is None]
        self._routes = [(index, route) for index, route in enumerate(routes) if route]
        self._uprights = [(*upright, index) for index, route in self._routes for upright in route.uprights]
        self._on_top = on_top
        self._rows: dict[int, list[Piece]] = {}
        ends = [(x + width, y + height) for x, y, width, height in rects]
        ends += [(route.right, route.bottom) for _, route in self._routes]
        self.width = max([right for right, _ in ends], default=0)
        self.height = max([bottom for _, bottom in ends], default=0)

        self.ports: list[list[tuple[Point, int]]] = [[] for _ in rects]
        """For each box, where each of its links joins it."""
        for index, route in self._routes:
            self.ports[links[index].a].append((route.points[0], index))
            self.ports[links[index].b].append((route.points[-1], index))

    def pieces(self, y: int) -> list[Piece]:
        """From left to right, with none overlapping."""
        if y not in self._rows:
            if len(self._rows) >= ROWS_KEPT:
                self._rows.clear()
            self._rows[y] = sorted(self._covered(y, self._boxes(y) + self._lines(y)))
        return self._rows[y]

    def _covered(self, y: int, pieces: list[Piece]) -> list[Piece]:
        """The box that is being dragged hides whatever is under it."""
        if self._on_top is None or not (cover := self.rects[self._on_top]).y <= y < cover.bottom:
            return pieces
        left, right = cover.x, cover.right
        showing = [(left, right, BOX, self._on_top)]
        for start, stop, glyphs, index in pieces:
            if glyphs != BOX:
                showing += [(*part, index) for part in without((start, stop, glyphs), left, right)]
                continue
            if start < left:
                showing.append((start, min(stop, left), BOX, index))
            if stop > right:
                showing.append((max(start, right), stop, BOX, index))
        return showing

    def _boxes(self, y: int) -> list[Piece]:
        return [
            (x, x + width, BOX, index)
            for index, (x, top, width, height) in enumerate(self.rects)
            if top <= y < top + height
        ]

    def _lines(self, y: int) -> list[Piece]:
        pieces = [(x, x + 1, "│", index) for x, top, bottom, index in self._uprights if top <= y < bottom]
        columns = sorted([piece[0] for piece in pieces])
        for index, route in self._routes:
            if y in route.rows:
                for stroke in route.rows[y]:
                    parts = pass_under(stroke, columns) if "─" in stroke[2] else [stroke]
                    pieces += [(*part, index) for part in parts]
        return pieces
