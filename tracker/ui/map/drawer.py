"""Draw a map: measure the boxes, place them, route the lines, and redo only what has changed.

An ordinary map's picture depends on the arguments alone. On a crowded one, lines stay where they last were.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tracker.ui.map.closing import close_up
from tracker.ui.map.crowded import Ends, ends_of, follow_drag, mend
from tracker.ui.map.drawing import Drawing
from tracker.ui.map.frames import measure
from tracker.ui.map.freeform import Graph
from tracker.ui.map.lattice import arrange, graph_of
from tracker.ui.map.pinning import settle
from tracker.ui.map.plan import Plan
from tracker.ui.map.router import Router
from tracker.ui.map.shapes import Box, Edge, Link, Point, Rect, Size
from tracker.ui.map.spacing import lanes_needed, room_in, space_out
from tracker.ui.map.strokes import Route
from tracker.ui.text import cells

__all__ = ["Drawing", "MapDrawer"]

SLACKS = (0, 1, 2, 4)
"""Extra lanes to try between automatically placed boxes, until every line finds a way."""
MANY_LINKS = 80
"""Past this, a map gets no extra lanes, and is always crowded."""
MANY_READS = 4000
"""A map with fewer links is crowded too, if routing it reads the terrain more often than this."""
PLANS_KEPT = 3
"""So that undoing a drop brings back the same lines."""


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
        self._resting: dict[Geometry, Plan] = {}
        """The latest comes last."""
        self._dragging: tuple[Geometry, Plan] | None = None

    def draw(
        self,
        boxes: Sequence[Box],
        edges: Sequence[Edge],
        view: tuple[int, int],
        dragging: str | None = None,
        compact: bool = False,
    ) -> Drawing:
        """`view` is the size that shows without scrolling; `compact` keeps only the order of pinned boxes."""
        geometry, valid, invalid = _measured(boxes, edges, view, dragging, compact)
        if geometry.dragged is None:
            return Drawing(self._at_rest(geometry), tuple(boxes), valid, invalid)
        if self._dragging is None or self._dragging[0] != geometry:
            self._dragging = geometry, self._plan(geometry)
        return Drawing(self._dragging[1], tuple(boxes), valid, invalid)

    def drag(
        self, boxes: Sequence[Box], edges: Sequence[Edge], view: Point, box: str, pins: Mapping[str, Point]
    ) -> Drawing:
        """One step of dragging `box`. `boxes` are as before the drag; `pins` say where each is now."""
        geometry, valid, invalid = _measured(boxes, edges, view, box, compact=False)
        dragged, resting = geometry.dragged, self._at_rest(geometry._replace(dragged=None))
        if dragged is None or not resting.crowded:
            return self.draw(
                [replace(each, at=pins.get(each.id, each.at)) for each in boxes], edges, view, box
            )
        rects = list(resting.rects)
        rects[dragged] = Rect(*pins[box], rects[dragged].width, rects[dragged].height)
        geometry = geometry._replace(pins=tuple([(rect.x, rect.y) for rect in rects]))
        if self._dragging is None or self._dragging[0] != geometry:
            routes = follow_drag(rects, geometry.sizes, geometry.links, resting.routes, dragged)
            self._dragging = geometry, Plan(rects, geometry.links, routes, dragged)
        return Drawing(self._dragging[1], tuple(boxes), valid, invalid)

    def _at_rest(self, geometry: Geometry) -> Plan:
        plan = self._resting.pop(geometry, None) or self._plan(geometry)
        self._resting[geometry] = plan
        if len(self._resting) > PLANS_KEPT:
            del self._resting[next(iter(self._resting))]
        return plan

    def _plan(self, geometry: Geometry) -> Plan:
        sizes, pins, links, view, dragged, compact = geometry
        if not sizes:
            return Plan((), (), ())
        if not any(pins):
            slots: Sequence[Point] = _automatic_slots(geometry)
        elif compact:
            # Planned sizes, so that the order does not change as occupants move.
            planned = [size._replace(width=size.planned_width, height=size.planned_height) for size in sizes]
            graph = _graph(geometry)
            slots = close_up(settle(pins, planned, graph, view, None), graph)
        else:
            rects = settle(pins, sizes, () if all(pins) else _graph(geometry), view, dragged)
            return self._routed(rects, geometry, dragged is None and self._was_crowded(links))

        for slack in SLACKS:
            plan = self._routed(space_out(slots, sizes, links, view, slack), geometry)
            if not plan.unrouted or len(links) > MANY_LINKS:
                break
        return plan

    def _routed(self, rects: Sequence[Rect], geometry: Geometry, crowded: bool = False) -> Plan:
        sizes, links = geometry.sizes, geometry.links
        if crowded or len(links) > MANY_LINKS:
            routes = mend(rects, sizes, links, self._latest_routes())
            return Plan(rects, links, routes, geometry.dragged, crowded=True)
        routes, reads = self._router.route(rects, sizes, links)
        return Plan(rects, links, routes, geometry.dragged, crowded=reads > MANY_READS)

    def _was_crowded(self, links: tuple[Link, ...]) -> bool:
        return any(plan.crowded and geometry.links == links for geometry, plan in self._resting.items())

    def _latest_routes(self) -> dict[Ends, Route | None]:
        if not self._resting:
            return {}
        geometry, plan = next(reversed(self._resting.items()))
        return dict(zip(ends_of(plan.rects, geometry.sizes, geometry.links), plan.routes, strict=True))


def _measured(
    boxes: Sequence[Box], edges: Sequence[Edge], view: Point, dragging: str | None, compact: bool
) -> tuple[Geometry, list[Edge], list[Edge]]:
    """The geometry, the edges that join two different boxes, and the others."""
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
    return Geometry(measure(boxes, links), pins, tuple(links), view, dragged, compact), valid, invalid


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
