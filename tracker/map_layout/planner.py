"""Plan a map: place the boxes, route the lines, and redo only what has changed.

An ordinary map's plan depends on its geometry alone. On a crowded one, lines stay where they last were.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.map_layout.closing import close_up
from tracker.map_layout.crowded import follow_drag, mend
from tracker.map_layout.freeform import Graph
from tracker.map_layout.lattice import arrange, extent, graph_of
from tracker.map_layout.pinning import LEAST_GAP, settle
from tracker.map_layout.router import Ends, Router, ends_of
from tracker.map_layout.shapes import LayoutEdge, Point, Rect, Route, Size
from tracker.map_layout.spacing import AFTER_TITLE, NARROWEST, TIGHT_GAP, lanes_needed, room_in, space_out

SLACKS = (0, 1, 2, 4)
"""Extra lanes to try between automatically placed boxes, until every line finds a way."""
MANY_LINKS = 80
"""Past this, a map gets no extra lanes, and is always crowded."""
MANY_READS = 4000
"""A map with fewer links is crowded too, if routing it reads the terrain more often than this."""
SMALL_MAP = 12
MEDIUM_MAP = 24
"""The most states of each. A map's size decides the view that it is arranged to fit."""
SMALL_VIEW = (72, 17)
MEDIUM_VIEW = (116, 29)
LARGE_VIEW = (156, 41)
PLANS_KEPT = 3
"""So that undoing a drop brings back the same lines."""


class Geometry(NamedTuple):
    """Everything that decides where things go."""

    sizes: tuple[Size, ...]
    pins: tuple[Point | None, ...]
    links: tuple[LayoutEdge, ...]
    view: Point
    dragged: int | None
    compact: bool
    """The pins give only an order, and the gaps between them are closed up."""
    slots: tuple[Point, ...] = ()
    """Each box's column and row, if those are settled already."""


class Plan:
    """Where every box and line of a map goes."""

    def __init__(
        self,
        rects: Sequence[Rect],
        links: Sequence[LayoutEdge],
        routes: Sequence[Route | None],
        on_top: int | None = None,
        crowded: bool = False,
    ) -> None:
        """A link that found no way has no route. `on_top` is the box that is being dragged."""
        self.rects = rects
        self.links = links
        self.routes = routes
        self.on_top = on_top
        self.crowded = crowded
        """Whether it is too much work to route every line again at each step of a drag."""
        self.unrouted = [index for index, route in enumerate(routes) if route is None]
        things: list[Rect | Route] = [*rects, *filter(None, routes)]
        self.width = max([thing.right for thing in things], default=0)
        self.height = max([thing.bottom for thing in things], default=0)


class Planner:
    """Plans one map, and remembers its latest plans. Keep one for each map on show."""

    def __init__(self) -> None:
        self._router = Router()
        self._resting: dict[Geometry, Plan] = {}
        """The latest comes last."""
        self._dragging: dict[Geometry, Plan] = {}
        """Only the latest step of a drag."""

    def plan(self, geometry: Geometry) -> Plan:
        """The plan for that geometry."""
        if geometry.dragged is None:
            return self._at_rest(geometry)
        if geometry not in self._dragging:
            self._dragging = {geometry: self._plan(geometry)}
        return self._dragging[geometry]

    def drag(self, geometry: Geometry, pins: tuple[Point | None, ...]) -> Plan:
        """One step of a drag. `geometry` has the pins from before it, and `pins` are those of now."""
        dragged = geometry.dragged
        resting = self._at_rest(geometry._replace(dragged=None))
        corner = None if dragged is None else pins[dragged]
        if dragged is None or corner is None or not resting.crowded:
            return self.plan(geometry._replace(pins=pins))

        rects = list(resting.rects)
        rects[dragged] = Rect(*corner, rects[dragged].width, rects[dragged].height)
        geometry = geometry._replace(pins=tuple((rect.x, rect.y) for rect in rects))
        if geometry not in self._dragging:
            routes = follow_drag(rects, geometry.sizes, geometry.links, resting.routes, dragged)
            self._dragging = {geometry: Plan(rects, geometry.links, routes, dragged)}
        return self._dragging[geometry]

    def _at_rest(self, geometry: Geometry) -> Plan:
        plan = self._resting.pop(geometry, None) or self._plan(geometry)
        self._resting[geometry] = plan
        if len(self._resting) > PLANS_KEPT:
            oldest = next(iter(self._resting))
            del self._resting[oldest]
        return plan

    def _plan(self, geometry: Geometry) -> Plan:
        sizes = geometry.sizes
        links = geometry.links
        if not sizes:
            return Plan((), (), ())
        if any(geometry.pins) and not geometry.compact:
            is_crowded = geometry.dragged is None and self._was_crowded(links)
            return self._routed(_at_their_pins(geometry), geometry, crowded=is_crowded)

        slots = geometry.slots or slots_of(geometry)
        for slack in SLACKS:
            plan = self._routed(space_out(slots, sizes, links, geometry.view, slack), geometry)
            if not plan.unrouted or len(links) > MANY_LINKS:
                break
        return plan

    def _routed(self, rects: Sequence[Rect], geometry: Geometry, crowded: bool = False) -> Plan:
        sizes = geometry.sizes
        links = geometry.links
        if crowded or len(links) > MANY_LINKS:
            routes = mend(rects, sizes, links, self._latest_routes())
            return Plan(rects, links, routes, geometry.dragged, crowded=True)
        routes, reads = self._router.route(rects, sizes, links)
        return Plan(rects, links, routes, geometry.dragged, crowded=reads > MANY_READS)

    def _was_crowded(self, links: tuple[LayoutEdge, ...]) -> bool:
        return any(plan.crowded and geometry.links == links for geometry, plan in self._resting.items())

    def _latest_routes(self) -> dict[Ends, Route | None]:
        if not self._resting:
            return {}
        geometry, plan = next(reversed(self._resting.items()))
        return dict(zip(ends_of(plan.rects, geometry.sizes, geometry.links), plan.routes, strict=True))


@lru_cache(maxsize=32)
def overflow_of(geometry: Geometry) -> tuple[bool, bool]:
    """Whether the boxes would be too wide for the view, and whether too tall. It routes no line, so is quick.

    Pinned boxes are also too wide if they would leave no room for the weight between them.
    """
    sizes = geometry.sizes
    pins = geometry.pins
    if not sizes:
        return False, False
    if any(pins) and not geometry.compact:
        rects = _at_their_pins(geometry)
        padded = tuple(size._replace(width=size.width + TIGHT_GAP.x - LEAST_GAP.x) for size in sizes)
        pushed = _at_their_pins(geometry._replace(sizes=padded))
        is_squeezed = any(pin and rect.x != pin[0] for pin, rect in zip(pins, pushed, strict=True))
    else:
        rects = space_out(slots_of(geometry), sizes, geometry.links, geometry.view, slack=0)
        is_squeezed = False
    view_width, view_height = geometry.view
    too_wide = is_squeezed or max(rect.right for rect in rects) > view_width
    return too_wide, max(rect.bottom for rect in rects) > view_height


def _at_their_pins(geometry: Geometry) -> list[Rect]:
    graph = () if all(geometry.pins) else _graph(geometry)
    return settle(geometry.pins, geometry.sizes, graph, geometry.view, geometry.dragged)


def slots_of(geometry: Geometry) -> Sequence[Point]:
    """Each box's column and row: in the order of the pins, if there are any."""
    # Planned sizes, so that the order does not change as occupants move.
    planned = (size._replace(width=size.planned_width, height=size.planned_height) for size in geometry.sizes)
    return _planned_slots(geometry._replace(sizes=tuple(planned)))


@lru_cache(maxsize=8)
def _planned_slots(geometry: Geometry) -> Sequence[Point]:
    if not any(geometry.pins):
        return _automatic_slots(geometry)
    graph = _graph(geometry)
    return close_up(settle(geometry.pins, geometry.sizes, graph, geometry.view, dragged=None), graph)


def _automatic_slots(geometry: Geometry) -> Sequence[Point]:
    """Slots from the states and transitions alone, which are the same on every screen, whoever is placed.

    Only a small map in a view that is too narrow for that is arranged to suit the view.
    """
    count = len(geometry.sizes)
    empty_boxes = [
        size._replace(planned_width=max(NARROWEST, size.title_end + AFTER_TITLE)) for size in geometry.sizes
    ]
    slots = _slots_for(geometry, _usual_view(count), empty_boxes)
    view_width, _ = geometry.view
    if count <= SMALL_MAP and _least_width(slots, geometry.sizes) > view_width:
        return _slots_for(geometry, geometry.view, geometry.sizes)
    return slots


def _usual_view(count: int) -> Point:
    if count <= SMALL_MAP:
        return SMALL_VIEW
    return MEDIUM_VIEW if count <= MEDIUM_MAP else LARGE_VIEW


def _least_width(slots: Sequence[Point], sizes: Sequence[Size]) -> int:
    columns, _ = extent(slots)
    widths = [0] * columns
    for (column, _), size in zip(slots, sizes, strict=True):
        widths[column] = max(widths[column], size.planned_width)
    return sum(widths) + TIGHT_GAP.x * (columns - 1)


def _slots_for(geometry: Geometry, view: Point, sizes: Sequence[Size]) -> Sequence[Point]:
    graph = _graph(geometry)
    slots = arrange(graph, room_in(view, sizes))
    # Lanes for the longer lines widen the gaps, which may leave room for fewer columns.
    room = room_in(view, sizes, lanes_needed(slots, geometry.links))
    columns_shown, _ = room
    columns, _ = extent(slots)
    if columns > columns_shown:
        return arrange(graph, room)
    return slots


def _graph(geometry: Geometry) -> Graph:
    return graph_of(len(geometry.sizes), ((a, b) for a, b, _ in geometry.links))
