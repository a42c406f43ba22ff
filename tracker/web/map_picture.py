"""The map's shapes for an SVG, planned by the same router as the terminal's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tracker.core.name_forms import NameForms
from tracker.map_layout.planner import LARGE_VIEW, MANY_LINKS, Geometry, Plan, Planner, slots_of
from tracker.map_layout.shapes import LayoutEdge, Point, Rect, Route
from tracker.map_layout.spacing import LONGEST_TITLE, box_size
from tracker.public.view import PublicMap, PublicState
from tracker.web.box_text import NAME_ROOM, BoxRow, box_rows, row_cells, text_cells
from tracker.web.map_ways import weight_text

CELL_WIDTH = 10
CELL_HEIGHT = 25
"""In the picture's units. The style sheet's font sizes go with it."""
WEIGHT_PADDING = 7
"""On each side of a weight, in the same units."""
TEXT_ROW = 23
BELOW_MIDDLE = 6
"""The height of a row of text, and how far its baseline is under its middle, in the same units."""
VIEW = (92, 13)
"""In cells: the shape of the room that a TV has for it."""
BOX_PADDING = 4
HOP = 8
"""The radius of the arc by which one line crosses another."""
GMS_TITLE_MARGINS = 3
"""The cells around a title on the GM's screen, which help to decide how a map is arranged there."""
MOST_STATES = 30
"""A larger map could not be read on a TV, and planning it would hold up the GM. It is listed instead."""


class PictureBox(NamedTuple):
    """A state's box, with its rows of text."""

    rect: Rect
    state: PublicState
    rows: list[BoxRow]

    def baseline(self, row: int) -> int:
        """How far down the box that row of text stands. Together, the rows are centred."""
        first = self.rect.height // 2 + BELOW_MIDDLE - TEXT_ROW * (len(self.rows) - 1) // 2
        return first + TEXT_ROW * row


class PictureLine(NamedTuple):
    """A transition: its SVG path, and its weight."""

    path: str
    label: Rect
    weight: str
    is_shifted: bool


class Picture(NamedTuple):
    """All that the map's template draws, in the picture's units."""

    width: int
    height: int
    boxes: list[PictureBox]
    lines: list[PictureLine]


def _centre(x: int, y: int) -> Point:
    """The middle of a cell, in the picture's units."""
    return x * CELL_WIDTH + CELL_WIDTH // 2, y * CELL_HEIGHT + CELL_HEIGHT // 2


def _in_picture(box: Rect) -> Rect:
    """A box in the picture's units. The planner's borders are cells, and ours run through their middles."""
    x, y = _centre(box.x, box.y)
    return Rect(
        x, y - BOX_PADDING, (box.width - 1) * CELL_WIDTH, (box.height - 1) * CELL_HEIGHT + 2 * BOX_PADDING
    )


def _is_straight_and_upright(route: Route) -> bool:
    start_x, _ = route.points[0]
    end_x, _ = route.points[-1]
    return len(route.points) == 2 and start_x == end_x


def _overlap(one: Rect, other: Rect) -> bool:
    return one.x < other.right and other.x < one.right and one.y < other.bottom and other.y < one.bottom


def _runs(route: Route) -> Iterator[Rect]:
    """The cells of each straight stretch of a route."""
    for (x, y), (next_x, next_y) in pairwise(route.points):
        yield Rect(min(x, next_x), min(y, next_y), abs(next_x - x) + 1, abs(next_y - y) + 1)


def _centred(plan: Plan, weights: Sequence[str]) -> list[Route]:
    """The routes, with each upright line moved to the middle of its boxes if that is free.

    The router keeps such lines clear of the terminal's titles, which here are inside the boxes.
    """
    routes = list(filter(None, plan.routes))
    for index, (route, link, weight) in enumerate(zip(routes, plan.links, weights, strict=True)):
        if not _is_straight_and_upright(route):
            continue
        upper, lower = sorted((plan.rects[link.a], plan.rects[link.b]), key=lambda rect: rect.y)
        x = (max(upper.x, lower.x) + min(upper.right, lower.right)) // 2
        lane = Rect(x - len(weight) - 2, upper.bottom, 2 * len(weight) + 5, lower.y - upper.bottom)
        others = (run for other in routes if other is not route for run in _runs(other))
        if not any(_overlap(lane, thing) for thing in (*plan.rects, *others)):
            label = x - len(weight) // 2, lane.y + lane.height // 2
            routes[index] = route._replace(points=((x, lane.y - 1), (x, lane.bottom)), label=label)
    return routes


def _path(route: Route, routes: Sequence[Route]) -> str:
    """The route as an SVG path. Going up or down, it hops over each line that it crosses."""
    level_runs = [run for other in routes if other is not route for run in _runs(other) if run.height == 1]
    path = "M{} {}".format(*_centre(*route.points[0]))
    for (x, y), (next_x, next_y) in pairwise(route.points):
        step = 1 if next_y > y else -1
        for row in range(y + step, next_y, step):
            if any(run.contains(x, row) for run in level_runs):
                _, middle_y = _centre(x, row)
                clockwise = int(step > 0)
                path += f"V{middle_y - step * HOP}a{HOP} {HOP} 0 0 {clockwise} 0 {2 * step * HOP}"
        path += "L{} {}".format(*_centre(next_x, next_y))
    return path


def _line(route: Route, path: str, weight: str, is_shifted: bool) -> PictureLine:
    label_x, label_y = route.label
    _, start_y = route.points[0]
    _, end_y = route.points[-1]
    top = label_y * CELL_HEIGHT
    if _is_straight_and_upright(route) and abs(start_y + end_y - 2 * label_y) == 1:
        top = (start_y + end_y) * CELL_HEIGHT // 2  # Its middle lies between two rows.
    left = label_x * CELL_WIDTH - WEIGHT_PADDING
    width = len(weight) * CELL_WIDTH + 2 * WEIGHT_PADDING
    return PictureLine(path, Rect(left, top, width, CELL_HEIGHT), weight, is_shifted)


def picture_of(board: PublicMap, planner: Planner) -> Picture | None:
    """The picture of a map. None for one that cannot be drawn whole."""
    if len(board.states) > MOST_STATES or len(board.links) > MANY_LINKS:
        return None
    names = NameForms((who.name for state in board.states for who in state.occupants), text_cells)
    texts = [box_rows(state, names) for state in board.states]
    weights = [weight_text(link.weight, link.shift) for link in board.links]
    plan = planner.plan(_geometry(board, texts, weights))
    if plan.unrouted:
        return None

    routes = _centred(plan, weights)
    lines = [
        _line(route, _path(route, routes), weight, bool(link.shift))
        for route, weight, link in zip(routes, weights, board.links, strict=True)
    ]
    boxes = [
        PictureBox(_in_picture(rect), state, rows)
        for rect, state, rows in zip(plan.rects, board.states, texts, strict=True)
    ]
    return Picture(plan.width * CELL_WIDTH, plan.height * CELL_HEIGHT, boxes, lines)


def _geometry(board: PublicMap, texts: Sequence[list[BoxRow]], weights: Sequence[str]) -> Geometry:
    degrees = Counter(end for link in board.links for end in (link.a, link.b))
    links = tuple(
        LayoutEdge(min(link.a, link.b), max(link.a, link.b), len(weight))
        for link, weight in zip(board.links, weights, strict=True)
    )
    pins = tuple(state.at for state in board.states)
    slots = _gms_slots(board, links, degrees)

    # Every box has room for anyone on the map, so that a move seldom shifts the boxes.
    names = (text_cells(who.name) for state in board.states for who in state.occupants)
    name_room = min(max(names, default=0), NAME_ROOM)
    column_rooms: dict[int, int] = {}
    for (column, _), rows in zip(slots, texts, strict=True):
        column_rooms[column] = max([column_rooms.get(column, name_room), *map(row_cells, rows)])
    sizes = tuple(
        # The title is inside the box, so a line may join anywhere along the top.
        box_size(
            title_end=2,
            reserved=column_rooms[column] - 1,
            content=0,
            occupants=len(rows) - 1,
            degree=degrees[index],
            expected=0,
        )
        for index, ((column, _), rows) in enumerate(zip(slots, texts, strict=True))
    )
    return Geometry(sizes, pins, links, VIEW, dragged=None, compact=True, slots=slots)


def _gms_slots(board: PublicMap, links: tuple[LayoutEdge, ...], degrees: Counter[int]) -> tuple[Point, ...]:
    """Each box's column and row, as the GM's screen has them."""
    sizes = []
    for index, state in enumerate(board.states):
        title_end = min(text_cells(state.name), LONGEST_TITLE) + GMS_TITLE_MARGINS
        sizes.append(
            box_size(title_end, reserved=0, content=0, occupants=0, degree=degrees[index], expected=0)
        )
    pins = tuple(state.at for state in board.states)
    return tuple(slots_of(Geometry(tuple(sizes), pins, links, LARGE_VIEW, dragged=None, compact=True)))
