"""Route every line in turn, shortest first, each avoiding the boxes and the lines before it.

A route is reused only while every cell that was consulted to find it is unchanged. So a drag re-routes just
the lines that it disturbs, and still gives exactly the picture that a fresh start would.
"""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import NamedTuple

from tracker.ui.map.lanes import Outline, outline_of, simple_route
from tracker.ui.map.search import search
from tracker.ui.map.shapes import Link, Rect, Size
from tracker.ui.map.strokes import Route, trace
from tracker.ui.map.terrain import Mark, Path, Terrain
from tracker.ui.map.weights import place_weight

STEPS_PER_LINE, STEPS_PER_MAP = 12_000, 120_000
SEARCHES_PER_LINE = 4
SPARE = (32, 16)
"""Room for lines beyond the last box."""
BLOCK = (256, 128)
"""The terrain grows by whole blocks, because remembered routes are lost whenever it does."""

Request = tuple[Rect, int, Rect, int, int, bool]
"""Each box with the end of its title, the weight's width, and whether a search is still allowed."""


class Finding(NamedTuple):
    route: Route | None
    marks: list[Mark]
    steps: int
    consult: Callable[[bytearray], object]
    seen: object


class Router:
    def __init__(self) -> None:
        self._shape = (0, 0)
        self._findings: dict[Request, Finding] = {}
        self._box_marks: dict[Rect, list[Mark]] = {}

    def route(
        self, rects: Sequence[Rect], sizes: Sequence[Size], links: Sequence[Link]
    ) -> list[Route | None]:
        """A route for each link, or None where there is no way through."""
        routes: list[Route | None] = [None] * len(links)
        if not links:
            return routes
        terrain = self._terrain(rects)
        findings: dict[Request, Finding] = {}
        steps = 0
        for _, a, b, label_width, index in sorted(_ranked(rects, links)):
            may_search = steps < STEPS_PER_MAP
            request = (rects[a], sizes[a].title_end, rects[b], sizes[b].title_end, label_width, may_search)
            finding = self._findings.get(request)
            if finding is None or finding.consult(terrain.cells) != finding.seen:
                finding = _find(terrain, request)
            findings[request] = finding
            terrain.apply(finding.marks)
            steps += finding.steps
            routes[index] = finding.route
        self._findings = findings
        return routes

    def _terrain(self, rects: Sequence[Rect]) -> Terrain:
        columns = max(x + width for x, _, width, _ in rects) + SPARE[0]
        rows = max(y + height for _, y, _, height in rects) + SPARE[1]
        shape = (columns + -columns % BLOCK[0], rows + -rows % BLOCK[1])
        if shape != self._shape:
            self._shape, self._findings, self._box_marks = shape, {}, {}
        terrain = Terrain(*shape)
        self._box_marks = {rect: self._box_marks.get(rect) or terrain.box_marks(rect) for rect in rects}
        for marks in self._box_marks.values():
            terrain.apply(marks)
        return terrain


def _ranked(
    rects: Sequence[Rect], links: Sequence[Link]
) -> list[tuple[tuple[bool, int], int, int, int, int]]:
    """Lines that can run straight go first, so that no detour takes their ports."""
    ranked = []
    for index, (a, b, label_width) in enumerate(links):
        (ax, ay, a_width, a_height), (bx, by, b_width, b_height) = rects[a], rects[b]
        across = bx - ax - a_width if ax < bx else ax - bx - b_width
        down = by - ay - a_height if ay < by else ay - by - b_height
        distance = (across if across > 0 else 0) + (2 * down if down > 0 else 0)
        ranked.append(((across > -3 and down > -3, distance), a, b, label_width, index))
    return ranked


def _find(terrain: Terrain, request: Request) -> Finding:
    a_rect, a_title_end, b_rect, b_title_end, label_width, may_search = request
    a, b = outline_of(a_rect, a_title_end), outline_of(b_rect, b_title_end)
    terrain.consulted = [0]
    found, steps = simple_route(terrain, a, b, label_width), 0
    if found is None and may_search:
        found, steps = _searched_route(terrain, a, b, label_width)
    consult = itemgetter(*terrain.consulted)
    if found is None:
        return Finding(None, [], steps, consult, consult(terrain.cells))
    path, label = found
    route = trace([terrain.point(cell) for cell in path], terrain.point(label), label_width)
    return Finding(
        route, terrain.line_marks(path, label, label_width), steps, consult, consult(terrain.cells)
    )


def _searched_route(
    terrain: Terrain, a: Outline, b: Outline, label_width: int
) -> tuple[tuple[Path, int] | None, int]:
    banned: set[int] = set()
    steps = 0
    for _ in range(SEARCHES_PER_LINE):
        path, taken = search(terrain, a, b, banned, STEPS_PER_LINE - steps)
        steps += taken
        if path is None:
            break
        if weight := place_weight(terrain, path, label_width):
            return (path, weight[1]), steps
        # No room for the weight: leave by another side or port, which makes a different line.
        banned.update(range(path[0] - 3, path[0] + 4))
    return None, steps
