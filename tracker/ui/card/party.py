"""The PCs together: a row for each, or their cards side by side."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.map_layout.shapes import Rect
from tracker.ui.card.setting import GAP, TRAILING_OFF, CardSection, piece_of, within
from tracker.ui.dialogs.dialog import BORDERS, MARGINS, inset
from tracker.ui.draw.elements import framed
from tracker.ui.draw.layout import columns
from tracker.ui.draw.short_names import ShortNames, short_names
from tracker.ui.draw.text import Line, cells, fit, pad, width_of

NARROWEST_CARD = 38
SHORTEST_CARD = 7
USEFUL_HEIGHT = 12
LONGEST_NAME = 16
SHORT_NAME = 8
BAR_CELLS = "█░"


class NamedCard(NamedTuple):
    """One PC's card."""

    name: str
    sections: tuple[CardSection, ...]


Party = tuple[NamedCard, ...]


def _names_of(party: Party) -> ShortNames:
    return short_names(tuple(card.name for card in party))


@lru_cache(8)
def at_a_glance(party: Party, width: int) -> list[Line]:
    """A heading, and a row for each PC with their gauges and troubles, as far as they fit."""
    rows = [_first_pieces(card) for card in party]
    names = _names_within(party, LONGEST_NAME)
    if _overflows(names, rows, width):
        rows = [list(map(_without_bar, row)) for row in rows]
    if _overflows(names, rows, width):
        in_words = [_names_of(party).uncut(card.name, SHORT_NAME) for card in party]
        names = _names_within(party, min(max(map(cells, in_words)), LONGEST_NAME))
    name_width = max(map(cells, names))
    room = width - name_width
    column_widths = _shared_columns(rows)
    if _span_of(column_widths) > room:
        column_widths = []

    lines = [fit((("The party ", "accent"),), width, "─", "empty")]
    for name, row in zip(names, rows, strict=True):
        lines.append(_row(pad(name, name_width), row, column_widths, width))
    return lines


def _names_within(party: Party, width: int) -> list[str]:
    names = _names_of(party)
    return [names.within(card.name, width) for card in party]


def _overflows(names: Sequence[str], rows: Sequence[Sequence[Line]], width: int) -> bool:
    """Whether any of the rows is too long to stand beside the names."""
    room = width - max(map(cells, names))
    return any(_span_of(map(width_of, row)) > room for row in rows)


def _first_pieces(card: NamedCard) -> list[Line]:
    """The entries of its first section, which has the gauges and troubles; but not those told in full."""
    in_brief = [group for group in card.sections[0].groups if group.shape != "rows"]
    return [piece_of(entry) for group in in_brief for entry in group.entries]


def _span_of(widths: Iterable[int]) -> int:
    return sum(GAP + width for width in widths)


def _shared_columns(rows: Sequence[Sequence[Line]]) -> list[int]:
    """The widths of the gauges that everyone's row starts with, which stand in columns."""
    widths = []
    for column in zip(*rows, strict=False):
        labels = {piece[0] for piece in column}
        if len(labels) > 1:
            break
        widths.append(max(map(width_of, column)))
    return widths


def _row(name: str, pieces: Sequence[Line], column_widths: Sequence[int], width: int) -> Line:
    line: Line = ((name, "pc"),)
    for index, piece in enumerate(pieces):
        is_last = index == len(pieces) - 1
        if index < len(column_widths) and not is_last:
            piece = fit(piece, column_widths[index])
        room = width if is_last else width - width_of(TRAILING_OFF)
        if width_of(line) + GAP + width_of(piece) > room:
            return *line, *TRAILING_OFF
        line = (*line, (" " * GAP, ""), *piece)
    return line


def _without_bar(piece: Line) -> Line:
    """A gauge as its label and figures. Anything else is left as it is."""
    spans = [(text, style) for text, style in piece if text.strip(BAR_CELLS)]
    if len(spans) < 2:
        return piece
    (label, label_style), (figure, figure_style), *rest = spans
    if not label.endswith(" "):
        return piece
    return (label, label_style), (figure.lstrip(), figure_style), *rest


@lru_cache(32)
def _box(card: NamedCard, names: ShortNames, width: int, height: int, *, is_chosen: bool) -> list[Line]:
    rows, missing = within(card.sections, width - MARGINS, height - BORDERS)
    name = names.within(card.name, width - MARGINS - 2)
    title = ((f" {name} ", "tab" if is_chosen else "pc bold"),)
    foot = ((f" {missing} more ", "dim"),) if missing else ()
    return framed(title, inset(row.line for row in rows), width, height, foot=foot)


def _across(count: int, width: int) -> int:
    return max(min(count, width // NARROWEST_CARD), 1)


def fits_abreast(count: int, width: int, height: int) -> bool:
    """Whether there is room for a useful card each."""
    down = math.ceil(count / _across(count, width))
    return down * USEFUL_HEIGHT <= height


def side_by_side(party: Party, chosen: int | None, width: int, height: int) -> tuple[list[Line], int]:
    """The page of cards that has the chosen one, and how many are on other pages."""
    across = _across(len(party), width)
    page_size = across * max(height // SHORTEST_CARD, 1)
    first = (chosen or 0) // page_size * page_size
    page = range(first, min(first + page_size, len(party)))

    lines: list[Line] = [()] * height
    for column, rect in enumerate(columns(Rect(0, 0, width, height), min(across, len(page)))):
        stack = range(page.start + column, page.stop, across)
        for place, index in enumerate(stack):
            top = height * place // len(stack)
            bottom = height * (place + 1) // len(stack)
            box = _box(party[index], _names_of(party), rect.width, bottom - top, is_chosen=index == chosen)
            for y, line in enumerate(box, top):
                lines[y] += line
    return lines, len(party) - len(page)
