"""The geometry of a map: what lies where on each row. It knows nothing of styles or of text."""

from collections.abc import Sequence

from tracker.ui.map.shapes import Link, Point, Rect
from tracker.ui.map.strokes import Route, pass_under

BOX = "box"
"""In place of a piece's glyphs, says that it is part of a box."""

Piece = tuple[int, int, str, int]
"""The first column, the column past the end, the glyphs (or BOX or WEIGHT), and which box or link."""


class Plan:
    def __init__(
        self, rects: Sequence[Rect], links: Sequence[Link], routes: Sequence[Route | None], on_top: int | None
    ) -> None:
        self.rects = rects
        self.unrouted = [index for index, route in enumerate(routes) if route is None]
        self._routes = [(index, route) for index, route in enumerate(routes) if route]
        self._on_top = on_top
        self._rows: dict[int, list[Piece]] = {}
        ends = [(x + width, y + height) for x, y, width, height in rects]
        ends += [(route.right, route.bottom) for _, route in self._routes]
        self.width = max([right for right, _ in ends], default=0)
        self.height = max([bottom for _, bottom in ends], default=0)

        self.ports: list[list[tuple[Point, int]]] = [[] for _ in rects]
        """For each box, where each of its links joins it."""
        for index, route in self._routes:
            self.ports[links[index].a].append((route.ports[0], index))
            self.ports[links[index].b].append((route.ports[1], index))

    def pieces(self, y: int) -> list[Piece]:
        """From left to right, with none overlapping."""
        if y not in self._rows:
            self._rows[y] = sorted(self._boxes(y) + self._lines(y))
        return self._rows[y]

    def _boxes(self, y: int) -> list[Piece]:
        pieces = [
            (x, x + width, BOX, index)
            for index, (x, top, width, height) in enumerate(self.rects)
            if top <= y < top + height
        ]
        if self._on_top is None or not (cover := self.rects[self._on_top]).y <= y < cover.bottom:
            return pieces
        left, right = cover.x, cover.right
        return [
            (left, right, BOX, self._on_top),
            *((start, min(stop, left), BOX, index) for start, stop, _, index in pieces if start < left),
            *((max(start, right), stop, BOX, index) for start, stop, _, index in pieces if stop > right),
        ]

    def _lines(self, y: int) -> list[Piece]:
        pieces = [
            (*stroke, index) for index, route in self._routes if y in route.rows for stroke in route.rows[y]
        ]
        uprights = sorted([start for start, _, glyphs, _ in pieces if glyphs == "│"])
        if not uprights:
            return pieces
        broken: list[Piece] = []
        for piece in pieces:
            start, stop, glyphs, index = piece
            if "─" in glyphs:
                broken += [(*part, index) for part in pass_under((start, stop, glyphs), uprights)]
            else:
                broken.append(piece)
        return broken
