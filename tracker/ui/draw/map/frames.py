"""One box: how big it has to be, and its rows of text."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from tracker.map_layout.shapes import LayoutEdge, Point, Size
from tracker.map_layout.spacing import LONGEST_TITLE, box_size
from tracker.ui.draw.map.shapes import Box
from tracker.ui.draw.text import Line, Span, cells, clip, fit, width_of

Port = tuple[Point, bool]
"""Where a line joins, from the box's top-left corner, and whether that line is heavy."""

LIGHT_BORDER = ("─", "│", "┌", "┐", "└", "┘")
HEAVY_BORDER = ("━", "┃", "┏", "┓", "┗", "┛")

# Indexed by 2 * (heavy border) + (heavy line).
TOP_JOINS = "┴┸┷┻"
BOTTOM_JOINS = "┬┰┯┳"
LEFT_JOINS = "┤┥┨┫"
RIGHT_JOINS = "├┝┠┣"


def measure(boxes: Sequence[Box], links: Sequence[LayoutEdge]) -> tuple[Size, ...]:
    """Each box's size, with room for its title, its occupants and the lines that join it."""
    degrees = [0] * len(boxes)
    for a, b, _ in links:
        degrees[a] += 1
        degrees[b] += 1
    contents = [room_taken(list(map(width_of, box.lines)), box.abreast) for box in boxes]
    widest = max((columns for columns, _ in contents), default=0)
    return tuple(
        box_size(_title_end(box.title), box.min_width, columns, rows, degree, box.min_width or widest)
        for box, (columns, rows), degree in zip(boxes, contents, degrees, strict=True)
    )


def room_taken(widths: Sequence[int], abreast: int) -> Point:
    """The columns and rows that occupants' lines of those widths take, with that many side by side."""
    if abreast == 1:
        return max(widths, default=0), len(widths)
    rows = math.ceil(len(widths) / abreast)
    columns = _column_widths(widths, rows)
    return sum(columns) + len(columns) - 1, rows


def _column_widths(widths: Sequence[int], rows: int) -> list[int]:
    """The width of each column of occupants, standing that many deep."""
    return [max(widths[first : first + rows]) for first in range(0, len(widths), rows)]


def occupant_at(box: Box, x: int, y: int) -> int | None:
    """Which of the box's lines is at that cell, counting from inside its border."""
    rows = math.ceil(len(box.lines) / box.abreast)
    if not 0 <= y < rows:
        return None
    index = y
    for width in _column_widths(list(map(width_of, box.lines)), rows)[:-1]:
        if x > width:
            x -= width + 1
            index += rows
    return index if index < len(box.lines) else None


def _occupant_rows(box: Box) -> Sequence[Line]:
    if box.abreast == 1:
        return box.lines
    rows: list[Line] = [()] * math.ceil(len(box.lines) / box.abreast)
    widths = _column_widths(list(map(width_of, box.lines)), len(rows))
    for index, line in enumerate(box.lines):
        column, row = divmod(index, len(rows))
        rows[row] += fit(line, widths[column] + 1)
    return rows


def _title_end(title: str) -> int:
    return cells(_caption(title)) + 1


def _caption(title: str) -> str:
    return f" {clip(title, LONGEST_TITLE)} " if title else ""


@lru_cache(maxsize=1024)
def paint(box: Box, width: int, height: int, ports: tuple[Port, ...]) -> tuple[Line, ...]:
    """Every row of the box, each exactly `width` cells."""
    border = HEAVY_BORDER if box.heavy else LIGHT_BORDER
    flat, upright, top_left, top_right, bottom_left, bottom_right = border
    top = [top_left, *flat * (width - 2), top_right]
    bottom = [bottom_left, *flat * (width - 2), bottom_right]
    left = [upright] * height
    right = [upright] * height
    for (x, y), lit in ports:
        weight = 2 * box.heavy + lit
        if y == 0:
            top[x] = TOP_JOINS[weight]
        elif y == height - 1:
            bottom[x] = BOTTOM_JOINS[weight]
        elif x == 0:
            left[y] = LEFT_JOINS[weight]
        else:
            right[y] = RIGHT_JOINS[weight]

    caption = _caption(box.title)
    head: Line = ((top[0], box.style), (caption, box.title_style))
    upper, lower = _borders(box, "".join(top[cells(caption) + 1 :]), "".join(bottom), flat)
    rows = [(*head, *upper)]
    occupants = _occupant_rows(box)
    for y in range(1, height - 1):
        occupant = occupants[y - 1] if y <= len(occupants) else ()
        rows.append(((left[y], box.style), (" ", ""), *fit(occupant, width - 3), (right[y], box.style)))
    rows.append(lower)
    return tuple(map(_without_empty_spans, rows))


def _without_empty_spans(line: Line) -> Line:
    return tuple((text, style) for text, style in line if text)


def _borders(box: Box, top: str, bottom: str, flat: str) -> tuple[Line, Line]:
    """Set the footer into the first stretch of border that is long enough and has no port."""
    upper: Line = ((top, box.style),)
    lower: Line = ((bottom, box.style),)
    if not box.footer:
        return upper, lower
    longest = max((len(list(run)) for glyph, run in groupby(bottom) if glyph == flat), default=0)
    for text in (f" {box.footer} ", box.footer, clip(box.footer, longest)):
        stretch = flat * cells(text)
        if stretch in bottom:
            return upper, _inlay(bottom, stretch, (text, box.title_style), box.style)
        if stretch in top:
            return _inlay(top, stretch, (text, box.title_style), box.style), lower
    return upper, lower


def _inlay(border: str, stretch: str, text: Span, style: str) -> Line:
    start = border.index(stretch)
    return (border[:start], style), text, (border[start + len(stretch) :], style)
