"""Turn columns and rows into cells, with gaps that suit the view and the lines that must fit in them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from tracker.map_layout.lattice import extent
from tracker.map_layout.shapes import Gap, LayoutEdge, Point, Rect, Size

TIGHT_GAP = Gap(3, 1)
"""Just enough for a weight."""
EASY_GAP = Gap(7, 3)
MOST_LANES = 8
TRAVEL_PER_LANE = 1.5
"""For each box of the map: how many slots of travel one lane in every gap can carry."""
NARROWEST = 14
LOWEST = 3
"""Two borders and one row."""
LONGEST_TITLE = 28
"""A longer title is cut in its box."""
AFTER_TITLE = 3
"""The columns of the top border that a box needs past its title."""
PADDING = 4
"""A border and a space on each side."""
MOST_OVERHANG = 7
"""Two boxes may reach this far into one empty slot, and still leave a way between them."""
EASY_PORTS = 4
"""The smallest box takes one line on each side; any more and it grows."""


@lru_cache(maxsize=1024)
def box_size(title_end: int, reserved: int, content: int, occupants: int, degree: int, expected: int) -> Size:
    """The size of a box with that many occupants, and with `degree` lines to join it.

    Room is `reserved` for an occupant. The widest takes `content` now; the plan is for `expected`.
    """
    extra_ports = max(0, degree - EASY_PORTS)
    width = max(NARROWEST, title_end + AFTER_TITLE + extra_ports, reserved + PADDING)
    height = LOWEST + (extra_ports + 1) // 3
    return Size(
        width=max(width, content + PADDING),
        height=max(height, occupants + 2),
        planned_width=max(width, expected + PADDING),
        planned_height=height,
        title_end=title_end,
    )


def room_in(view: Point, sizes: Sequence[Size], lanes: int = 0) -> Point:
    """How many columns and rows are sure to fit, whichever boxes end up in them."""
    view_width, view_height = view
    gap = _least_gap(lanes)
    usable_width = view_width - 2 * _margin(lanes).x
    widest_first = sorted((size.planned_width + gap.x for size in sizes), reverse=True)
    columns = sum(total - gap.x <= usable_width for total in accumulate(widest_first))
    rows = (view_height + gap.y) // (LOWEST + gap.y)
    return max(1, columns), max(1, rows)


def _least_gap(lanes: int) -> Gap:
    return Gap(3 + 2 * lanes, 2 + lanes) if lanes else TIGHT_GAP


def _margin(lanes: int) -> Gap:
    """The room round the outside, where a tangled map needs lanes too."""
    return Gap(lanes + 1, lanes // 2 + 1) if lanes > 1 else Gap(0, 0)


def space_out(
    slots: Sequence[Point], sizes: Sequence[Size], links: Sequence[LayoutEdge], view: Point, slack: int
) -> list[Rect]:
    """Each box's rectangle. `slack` asks for that many more lanes between them than they seem to need."""
    view_width, view_height = view
    columns, rows = extent(slots)
    planned_widths = [0] * columns
    planned_heights = [0] * rows
    for (column, row), size in zip(slots, sizes, strict=True):
        planned_widths[column] = max(planned_widths[column], size.planned_width)
        planned_heights[row] = max(planned_heights[row], size.planned_height)

    taken = set(slots)
    overhangs = [
        _overhang(slot, size.width - planned_widths[slot[0]], taken, columns)
        for slot, size in zip(slots, sizes, strict=True)
    ]
    widths = list(planned_widths)
    heights = [0] * rows
    for (column, row), size, (left, right) in zip(slots, sizes, overhangs, strict=True):
        widths[column] = max(widths[column], size.width - left - right)
        heights[row] = max(heights[row], size.height)
    indents = []
    for (column, _), size, (left, right) in zip(slots, sizes, overhangs, strict=True):
        if left or right:
            indents.append(-left)
        else:
            # Lines join a top border to the right of its title, so columns line up on the right.
            indents.append(min(planned_widths[column] - size.planned_width, widths[column] - size.width))

    lanes = lanes_needed(slots, links) + slack
    least = _least_gap(lanes)
    least_after_column = [least.x] * columns
    for link in links:
        a_column, a_row = slots[link.a]
        b_column, b_row = slots[link.b]
        if a_row == b_row:
            column = min(a_column, b_column)
            least_after_column[column] = max(least_after_column[column], link.label_width)

    margin = _margin(lanes)
    gap_x = _widest_gap(planned_widths, least.x, EASY_GAP.x, view_width - 2 * margin.x)
    gap_y = _widest_gap(planned_heights, least.y, EASY_GAP.y, view_height - 2 * margin.y)
    if gap_x == 6:
        gap_x = 5  # An odd gap centres the weight.
    lefts = _starts(planned_widths, widths, gap_x, least_after_column, view_width - margin.x)
    tops = _starts(planned_heights, heights, gap_y, [least.y] * rows, view_height - margin.y)
    return [
        Rect(margin.x + lefts[column] + indent, margin.y + tops[row], size.width, size.height)
        for (column, row), size, indent in zip(slots, sizes, indents, strict=True)
    ]


def _overhang(slot: Point, excess: int, taken: set[Point], columns: int) -> tuple[int, int]:
    """How far a box that has outgrown its column by `excess` reaches into an empty slot: left, and right."""
    if excess <= 0:
        return 0, 0
    column, row = slot
    reach = min(excess, MOST_OVERHANG)
    if column > 0 and (column - 1, row) not in taken:
        return reach, 0
    if column + 1 < columns and (column + 1, row) not in taken:
        return 0, reach
    return 0, 0


def lanes_needed(slots: Sequence[Point], links: Sequence[LayoutEdge]) -> int:
    """How many lanes the gaps need, for the lines that can go neither straight nor round an empty corner."""
    taken = set(slots)
    travel = 0
    for link in links:
        a = slots[link.a]
        b = slots[link.b]
        a_column, a_row = a
        b_column, b_row = b
        length = abs(a_column - b_column) + abs(a_row - b_row)
        if length > 1 and not _is_clear(a, b, taken) and not _is_clear(b, a, taken):
            travel += length
    return min(MOST_LANES, math.ceil(travel / (TRAVEL_PER_LANE * len(slots))))


def _is_clear(start: Point, end: Point, taken: set[Point]) -> bool:
    """Whether the way along the row of `start`, then the column of `end`, passes no other box."""
    start_x, start_y = start
    end_x, end_y = end
    across = [(x, start_y) for x in range(min(start_x, end_x), max(start_x, end_x) + 1)]
    down = [(end_x, y) for y in range(min(start_y, end_y), max(start_y, end_y) + 1)]
    return taken.isdisjoint({*across, *down} - {start, end})


def _widest_gap(planned: list[int], least: int, most: int, limit: int) -> int:
    """The widest gap, from `least` to `most`, with which the columns or rows fit in `limit`."""
    fitting = (limit - sum(planned)) // max(1, len(planned) - 1)
    if fitting < least:
        # It scrolls whatever the gap. Columns can then be comfortable, but rows are too few to spend.
        return max(least, most - 2)
    return max(least, min(most, fitting))


def _starts(planned: list[int], actual: list[int], gap: int, least: list[int], limit: int) -> list[int]:
    """Where each column or row begins: as planned, unless a box has outgrown its gap or the view."""
    starts = [0]
    needs = [size + room for size, room in zip(actual[:-1], least, strict=False)]
    for need, as_planned in zip(needs, accumulate(size + gap for size in planned), strict=False):
        starts.append(max(as_planned, starts[-1] + need))
    if sum(needs) + actual[-1] <= limit:
        starts[-1] = min(starts[-1], limit - actual[-1])
        for index in reversed(range(len(needs))):
            starts[index] = min(starts[index], starts[index + 1] - needs[index])
    return starts
