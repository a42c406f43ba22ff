"""Putting the characters in their boxes, with names as long as the view has room for."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.map_layout.planner import SMALL_MAP, Geometry, overflow_of
from tracker.map_layout.shapes import Point, Size
from tracker.map_layout.spacing import PADDING
from tracker.ui.draw.elements import badge
from tracker.ui.draw.map.drawer import geometry_of
from tracker.ui.draw.map.frames import room_taken
from tracker.ui.draw.map.shapes import BEFORE_NAME, Box, Edge
from tracker.ui.draw.short_names import ShortNames
from tracker.ui.draw.text import Line, cells, restyle, width_of

USUAL_LINE = 19
"""An occupant's line may always be this long, unless the map would then scroll."""
SHORTEST_LINE = 9
SHORTEST_NAME = 4
CROWDS = (5, 3)
"""Where rows are short, boxes with this many stand two abreast: first the fullest, and then the others."""


class Occupant(NamedTuple):
    """A character in a box."""

    name: str
    pc: bool
    has_turn: bool
    out: bool
    notes: Line = ()
    """What follows the name."""
    selected: bool = False


class _Label(NamedTuple):
    """As much of an occupant as decides their room."""

    name: str
    other_cells: int


class _Spacing(NamedTuple):
    """How tightly a map's occupants are set."""

    longest_line: int
    crowd: int | None = None
    """A box with at least this many has them two abreast."""


class _Shown(NamedTuple):
    """The names as one box shows them, and how many stand side by side."""

    names: tuple[str, ...]
    abreast: int


def with_occupants(
    boxes: Sequence[Box],
    inside: Sequence[Sequence[Occupant]],
    edges: Sequence[Edge],
    view: Point,
    names: ShortNames,
    *,
    compact: bool = False,
) -> list[Box]:
    """The empty boxes, each with those who are `inside` it. The rest is as it will be given to the drawer."""
    outlines = tuple((box.id, box.title, box.min_width, box.at) for box in boxes)
    lines = tuple((edge.a, edge.b, edge.label) for edge in edges)
    labels = tuple(tuple(map(_label, occupants)) for occupants in inside)
    shown = _fitted(outlines, lines, labels, view, names, compact)
    return list(map(_filled, boxes, map(tuple, inside), shown))


@lru_cache(maxsize=256)
def _filled(box: Box, inside: tuple[Occupant, ...], shown: _Shown) -> Box:
    return box._replace(lines=tuple(map(_line, inside, shown.names)), abreast=shown.abreast)


@lru_cache(maxsize=8)
def _fitted(
    outlines: tuple[tuple[str, str, int, Point | None], ...],
    lines: tuple[tuple[str, str, str], ...],
    labels: tuple[tuple[_Label, ...], ...],
    view: Point,
    names: ShortNames,
    compact: bool,
) -> list[_Shown]:
    """What each box shows, from only what takes room, so that a new turn or selection measures nothing."""
    boxes = [Box(key, title, min_width=min_width, at=at) for key, title, min_width, at in outlines]
    empty = geometry_of(boxes, [Edge(*line) for line in lines], view, compact)
    roomiest = max([USUAL_LINE, *(box.min_width for box in boxes)])
    return _best_fit(empty, labels, names, roomiest)


@lru_cache(maxsize=256)
def _label(who: Occupant) -> _Label:
    return _Label(who.name, BEFORE_NAME + width_of(who.notes))


def _line(who: Occupant, name: str) -> Line:
    if who.has_turn:
        marker = "▶"
        style = "turn"
    elif who.out:
        marker = "✗"
        style = "dim"
    else:
        marker = " "
        style = "pc" if who.pc else ""
    line = (badge(who.pc), (marker + name, style), *who.notes)
    return restyle(line, "selected") if who.selected else line


def _best_fit(
    empty: Geometry, labels: tuple[tuple[_Label, ...], ...], names: ShortNames, roomiest: int
) -> list[_Shown]:
    """The roomiest spacing with which the map fits the view; or else fits its width; or else the usual."""

    def shown_with(spacing: _Spacing) -> list[_Shown]:
        return [_shown(size, each, spacing, names) for size, each in zip(empty.sizes, labels, strict=True)]

    def overflow_with(shown: list[_Shown]) -> tuple[bool, bool]:
        return overflow_of(empty._replace(sizes=tuple(map(_grown, empty.sizes, labels, shown))))

    def eased(tight: _Spacing) -> list[_Shown]:
        """Every box set that tightly, except those that have room of their own for longer names."""
        shown = shown_with(tight)
        overflow = overflow_with(shown)
        for index, (size, inside) in enumerate(zip(empty.sizes, labels, strict=True)):
            for longest_line in range(tight.longest_line + 1, roomiest + 1):
                trial = list(shown)
                trial[index] = _shown(size, inside, tight._replace(longest_line=longest_line), names)
                if trial != shown and overflow_with(trial) != overflow:
                    break
                shown = trial
        return shown

    if len(empty.sizes) > SMALL_MAP:
        return shown_with(_Spacing(roomiest))
    narrow_enough = None
    for spacing in _spacings(roomiest):
        too_wide, too_tall = overflow_with(shown_with(spacing))
        if not too_wide and not too_tall:
            return eased(spacing)
        if not too_wide and narrow_enough is None:
            narrow_enough = spacing
    return eased(narrow_enough) if narrow_enough else shown_with(_Spacing(roomiest))


def _spacings(roomiest: int) -> Iterator[_Spacing]:
    """Every spacing, from the roomiest to the tightest."""
    for crowd in (None, *CROWDS):
        for longest_line in reversed(range(SHORTEST_LINE, roomiest + 1)):
            yield _Spacing(longest_line, crowd)


@lru_cache(maxsize=512)
def _shown(empty: Size, labels: tuple[_Label, ...], spacing: _Spacing, names: ShortNames) -> _Shown:
    if spacing.crowd and len(labels) >= spacing.crowd:
        abreast = 2
        room = spacing.longest_line
    else:
        abreast = 1
        room = max(spacing.longest_line, empty.width - PADDING)
    shortened = (names.within(name, max(room - other_cells, SHORTEST_NAME)) for name, other_cells in labels)
    return _Shown(tuple(shortened), abreast)


@lru_cache(maxsize=512)
def _grown(empty: Size, labels: tuple[_Label, ...], shown: _Shown) -> Size:
    """The size of a box, once those occupants are in it."""
    widths = [cells(name) + label.other_cells for name, label in zip(shown.names, labels, strict=True)]
    columns, rows = room_taken(widths, shown.abreast)
    return empty._replace(width=max(empty.width, columns + PADDING), height=max(empty.height, rows + 2))
