"""Draw a map: measure the boxes, place them, route the lines, and redo only what has changed.

Nothing remembered here affects the picture, which depends on the arguments alone.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.ui.map.closing import close_up
from tracker.ui.map.drawing import Drawing
from tracker.ui.map.frames import measure
from tracker.ui.map.freeform import Graph
from tracker.ui.map.lattice import arrange, graph_of
from tracker.ui.map.pinning import settle
from tracker.ui.map.plan import Plan
from tracker.ui.map.router import Router
from tracker.ui.map.shapes import Box, Edge, Link, Point, Size
from tracker.ui.map.spacing import lanes_needed, room_in, space_out
from tracker.ui.text import cells

__all__ = ["Drawing", "MapDrawer"]

SLACKS = (0, 1, 2, 4)
"""Extra lanes to try between automatically placed boxes, until every line finds a way."""
MOST_LINKS_TO_RETRY = 80


class Geometry(NamedTuple):
    """Everything that decides where things go."""

    sizes: tuple[Size, ...]
    pins: tuple[Point | None, ...]
    links: tuple[Link, ...]
    view: Point
    dragged: int | None
    compact: bool


class MapDrawer:
    """Keep one for each widget."""

    def __init__(self) -> None:
        self._router = Router()
        self._last: tuple[Geometry, Plan] | None = None

    def draw(
        self,
        boxes: Sequence[Box],
        edges: Sequence[Edge],
        view: tuple[int, int],
        dragging: str | None = None,
        compact: bool = False,
    ) -> Drawing:
        """`view` is the size that shows without scrolling; `compact` keeps only the order of pinned boxes."""
        indexes = {box.id: index for index, box in enumerate(boxes)}
        links: list[Link] = []
        valid: list[Edge] = []
        invalid: list[Edge] = []
        for edge in edges:
            a, b = indexes.get(edge.a), indexes.get(edge.b)
            if a is None or b is None or a == b:
                invalid.append(edge)
            else:
                valid.append(edge)
                links.append(Link(a, b, cells(edge.label)) if a < b else Link(b, a, cells(edge.label)))
        dragged = None if dragging is None or compact else indexes.get(dragging)
        pins = tuple([box.at for box in boxes])
        geometry = Geometry(measure(boxes, links), pins, tuple(links), view, dragged, compact)
        if self._last is None or self._last[0] != geometry:
            self._last = geometry, self._plan(geometry)
        return Drawing(self._last[1], tuple(boxes), valid, invalid)

    def _plan(self, geometry: Geometry) -> Plan:
        sizes, pins, links, view, dragged, compact = geometry
        if not sizes:
            return Plan((), (), (), None)
        if not any(pins):
            slots: Sequence[Point] = _automatic_slots(geometry)
        elif compact:
            # Planned sizes, so that the order does not change as occupants move.
            planned = [size._replace(width=size.planned_width, height=size.planned_height) for size in sizes]
            graph = _graph(geometry)
            slots = close_up(settle(pins, planned, graph, view, None), graph)
        else:
            rects = settle(pins, sizes, () if all(pins) else _graph(geometry), view, dragged)
            return Plan(rects, links, self._router.route(rects, sizes, links), dragged)

        for slack in SLACKS:
            rects = space_out(slots, sizes, links, view, slack)
            routes = self._router.route(rects, sizes, links)
            if all(routes) or len(links) > MOST_LINKS_TO_RETRY:
                break
        return Plan(rects, links, routes, None)


def _automatic_slots(geometry: Geometry) -> Sequence[Point]:
    graph = _graph(geometry)
    slots = arrange(graph, room_in(geometry.view, geometry.sizes))
    # Lanes for the longer lines widen the gaps, which may leave room for fewer columns.
    room = room_in(geometry.view, geometry.sizes, lanes_needed(slots, geometry.links))
    if room[0] <= max(column for column, _ in slots):
        return arrange(graph, room)
    return slots


def _graph(geometry: Geometry) -> Graph:
    return graph_of(len(geometry.sizes), ((a, b) for a, b, _ in geometry.links))
