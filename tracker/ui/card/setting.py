"""Setting a card's groups out in rows, and choosing which rows a short card keeps."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.ui.card.entries import Entry, Group
from tracker.ui.draw.text import Line, cells, clip, fit, pad, trimmed, width_of, wrap_line

GUTTER = 10
"""For the groups' titles, on a card that is at least `WITH_GUTTER` wide."""
WITH_GUTTER = 46
GAP = 2
GRID_GAP = 3
HANG = 2
"""How far a row that runs on is indented."""
ROOM_AFTER_LABELS = 24
"""With more than this, a listed value runs on under itself, and not under its label."""
TRAILING_OFF = ((" …", "dim"),)
LONGEST_LABEL = 28


class EntrySpan(NamedTuple):
    """The cells of one row that an entry takes."""

    left: int
    right: int
    entry: Entry
    continues: bool = False
    """Whether the entry began on an earlier row."""


class CardRow(NamedTuple):
    """One line of a card, and where the entries are in it."""

    line: Line
    spans: tuple[EntrySpan, ...] = ()

    def span_of(self, entry: Entry | None) -> EntrySpan | None:
        """Where that entry is in this row, if it is."""
        return next((span for span in self.spans if span.entry == entry), None)

    def then(self, piece: Line, entry: Entry | None = None, *, continues: bool = False) -> "CardRow":
        """This row with a piece added, which may show an entry."""
        left = width_of(self.line)
        spans = (EntrySpan(left, left + width_of(piece), entry, continues),) if entry else ()
        return CardRow((*self.line, *piece), (*self.spans, *spans))


class CardSection(NamedTuple):
    """A game's groups under its title; or, with no title, those of every table."""

    title: str
    groups: tuple[Group, ...]
    is_theirs: bool = True
    """Whether it is the character's. If not, even a short card shows none of it without its title."""


def _blank(width: int) -> Line:
    return ((" " * width, ""),)


def piece_of(entry: Entry) -> Line:
    """An entry's label and value, as one line."""
    if not entry.label:
        return entry.value
    return (entry.label + (" " if entry.value else ""), ""), *entry.value


def _wrapped(start: CardRow, indent: int, piece: Line, entry: Entry, width: int) -> Iterator[CardRow]:
    """The row with that piece added, and further rows for what does not fit."""
    first, *rest = wrap_line(piece, width - width_of(start.line), width - indent)
    yield start.then(first, entry)
    yield from (CardRow(_blank(indent)).then(line, entry, continues=True) for line in rest)


def _flow(start: CardRow, indent: int, entries: Sequence[Entry], width: int) -> list[CardRow]:
    """Side by side, going on to a new row between entries, and after one that has run on."""
    rows = [start]
    for entry in entries:
        piece = piece_of(entry)
        row = rows.pop()
        has_run_on = any(span.continues for span in row.spans)
        if has_run_on or (row.spans and width_of(row.line) + GAP + width_of(piece) > width):
            rows.append(row)
            row = CardRow(_blank(indent))
        elif row.spans:
            row = row.then(_blank(GAP))
        rows += _wrapped(row, indent + HANG, piece, entry, width)
    return rows


def _grid(start: CardRow, indent: int, entries: Sequence[Entry], width: int) -> list[CardRow]:
    """In columns, across and then down. Nothing, if two do not fit, or a long label would leave wide gaps."""
    longest_label = max(cells(entry.label) for entry in entries)
    longest_value = max(width_of(entry.value) for entry in entries)
    column_width = longest_label + 1 + longest_value
    across = (width - indent + GRID_GAP) // (column_width + GRID_GAP)
    if across < 2 or longest_label > LONGEST_LABEL:
        return []

    rows = []
    for first in range(0, len(entries), across):
        row = CardRow(_blank(indent)) if first else start
        for entry in entries[first : first + across]:
            if row.spans:
                row = row.then(_blank(GRID_GAP))
            label = pad(entry.label, column_width - width_of(entry.value))
            row = row.then(((label, ""), *entry.value), entry)
        rows.append(row)
    return rows


def _listed(start: CardRow, indent: int, entries: Sequence[Entry], width: int) -> list[CardRow]:
    """One under another, with their values in line. Too long a label pushes only its own value along."""
    widths = [cells(entry.label) for entry in entries]
    most = min(LONGEST_LABEL, width // 2)
    label_width = max((size for size in widths if size <= most), default=0)
    has_room = width - indent - label_width > ROOM_AFTER_LABELS
    rows: list[CardRow] = []
    for entry in entries:
        label = ""
        if entry.label:
            label = entry.label + " " * max(label_width + 1 - cells(entry.label), 1)
        hang = label_width + 1 if entry.label and has_room else HANG
        row = CardRow(_blank(indent)) if rows else start
        rows += _wrapped(row, indent + hang, ((label, ""), *entry.value), entry, width)
    return rows


@lru_cache(64)
def group_rows(group: Group, width: int) -> list[CardRow]:
    """A group set out in rows, with its title in the gutter, or above if it is too long for that.

    A narrow card has no gutter: a short title runs into its row, and a list goes without.
    """
    title = group.title
    indent = GUTTER if title and width >= WITH_GUTTER else 0
    above = [CardRow(((clip(title, width), "dim"),))] if cells(title) >= GUTTER else []
    start = CardRow(((pad("" if above else title, indent), "dim"),))

    if group.shape == "rows":
        return above + _listed(start, indent, group.entries, width)
    if title and not indent and not above:
        return _flow(CardRow(((f"{title} ", "dim"),)), HANG, group.entries, width)
    rows = _flow(start, indent, group.entries, width)
    if group.shape == "grid" and len(rows) > 1 and indent:
        rows = _grid(start, indent, group.entries, width) or rows
    return above + rows


def _rule(title: str, width: int) -> CardRow:
    return CardRow(fit(((f"{title} " if title else "", "accent"),), width, "─", "empty"))


def whole(sections: Sequence[CardSection], width: int) -> list[CardRow]:
    """Every row of a card, with a rule before each section but an untitled first."""
    rows: list[CardRow] = []
    for section in sections:
        if section.groups and (rows or section.title):
            rows.append(_rule(section.title, width))
        for group in section.groups:
            rows += group_rows(group, width)
    return rows


class _Claim(NamedTuple):
    """One row's claim to a place on a short card. The lowest are granted."""

    weakness: float
    group_index: int


def _weakness(rank: int, row_index: int) -> float:
    """A group's first row has its rank. Each later one is weaker, the more so in a group of high rank."""
    return rank + row_index * (1 + rank / 2)


def _trailing_off(row: CardRow, width: int) -> CardRow:
    """The row with an ellipsis. A sentence gives up its last words to make room, but no number does."""
    room = width - width_of(TRAILING_OFF)
    line = trimmed(row.line)
    while width_of(line) > room and line[-1][1] == "dim":
        line = trimmed(line[:-1])
    return row._replace(line=line).then(TRAILING_OFF) if width_of(line) <= room else row


def _is_aside(row: CardRow) -> bool:
    """Whether it holds only the faint end of an entry, such as a weapon's reach."""
    runs_on = all(span.continues for span in row.spans)
    return bool(row.spans) and runs_on and all(style == "dim" for text, style in row.line if text.strip())


def _kept(block: list[CardRow], count: int, width: int) -> list[CardRow]:
    """So many of a group's rows. Its asides are the first to go, and an ellipsis shows each gap."""
    by_worth = sorted(range(len(block)), key=lambda index: _is_aside(block[index]))
    kept = set(by_worth[:count])
    rows = []
    for index in sorted(kept):
        is_before_gap = index + 1 < len(block) and index + 1 not in kept
        rows.append(_trailing_off(block[index], width) if is_before_gap else block[index])
    return rows


def _lasting_rules(sections: Sequence[CardSection], width: int) -> dict[int, CardRow]:
    """The rules that a short card keeps, each by the index of the group that it stands over."""
    rules = {}
    index = 0
    for section in sections:
        if section.groups and not section.is_theirs:
            rules[index] = _rule(section.title, width)
        index += len(section.groups)
    return rules


def _granted(claims: list[_Claim], under_rules: Container[int], height: int) -> Counter[int]:
    """How many rows each group gets. The first row of one that is under a rule needs room for both."""
    granted: Counter[int] = Counter()
    room = height
    for _, index in sorted(claims):
        needed = 2 if index in under_rules and not granted[index] else 1
        if needed <= room:
            granted[index] += 1
            room -= needed
        if not room:
            break
    return granted


@lru_cache(4)
def within(sections: tuple[CardSection, ...], width: int, height: int) -> tuple[list[CardRow], int]:
    """The rows that matter most, and how many were left out. The rules between their sections go first."""
    every_row = whole(sections, width)
    if len(every_row) <= height:
        return every_row, 0

    groups = [group for section in sections for group in section.groups]
    blocks = [group_rows(group, width) for group in groups]
    claims: list[_Claim] = []
    for index, group in enumerate(groups):
        claims += (_Claim(_weakness(group.rank, row), index) for row in range(len(blocks[index])))
    rules = _lasting_rules(sections, width)
    granted = _granted(claims, rules, height)

    rows = []
    for index, block in enumerate(blocks):
        if index in rules and granted[index]:
            rows.append(rules[index])
        rows += _kept(block, granted[index], width)
    return rows, len(claims) - granted.total()


def lit(row: CardRow, selected: EntrySpan) -> Line:
    """The row's line, with those cells drawn as selected."""
    line = []
    x = 0
    for text, style in row.line:
        is_selected = selected.left <= x < selected.right
        line.append((text, f"{style} selected" if is_selected else style))
        x += cells(text)
    return tuple(line)
