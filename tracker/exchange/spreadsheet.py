"""Reading a roster: a row of headings, then one character a row."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.words import listed
from tracker.exchange.cells import BadCell, sheets_from
from tracker.exchange.columns import Column, columns_for
from tracker.exchange.grid import DELIMITERS, declared_delimiter, rows_of
from tracker.exchange.haul import Haul, Sheet
from tracker.session import SessionDraft

MOST_TITLE_ROWS = 30
MOST_FAULTS = 10
NAME, NOTES = Column("name"), Column("notes")
_TOTALS = ("total", "totals", "grand total")


class Header(NamedTuple):
    delimiter: str
    row: int
    headings: list[str]
    columns: list[Column | None]

    def label(self, index: int) -> str:
        heading = self.headings[index][:40] if index < len(self.headings) else ""
        return f"{_letters(index)} ({heading})" if heading else _letters(index)


def read_roster(text: str, scratch: SessionDraft) -> Haul:
    """`scratch` is a draft to try the cells on, which is then thrown away."""
    if not text.strip():
        raise Refusal("The file is empty. Check that it is the right one.")
    declared, text = declared_delimiter(text)
    header = _find_header(text, declared or DELIMITERS)
    haul, faults, unheaded = Haul(), [], set()
    for number, cells in rows_of(text, header.delimiter):
        if number <= header.row or list(map(fold, cells)) == list(map(fold, header.headings)):
            continue
        if any(cells[len(header.headings) :]):
            fix = f'Head that column, or put quotes round a cell that holds "{header.delimiter}".'
            faults.append(f"Row {number} has more cells than there are headings. {fix}")
        else:
            unheaded |= {index for index, cell in enumerate(cells) if cell and not header.headings[index]}
            faults += _take_row(haul, header, number, cells, scratch)
        if len(haul.sheets) > limits.CAST:
            raise Refusal(f"A cast stops at {limits.CAST:,} characters. Import fewer rows.")
        if len(faults) >= MOST_FAULTS:
            break
    if faults:
        raise Refusal("\n".join(faults))
    if not haul.sheets:
        raise Refusal(f"It has headings on row {header.row}, and nobody below them. Add one character a row.")
    strange = [
        heading[:40] or f"column {_letters(index)}"
        for index, (heading, column) in enumerate(zip(header.headings, header.columns, strict=True))
        if not column and (heading or index in unheaded)
    ]
    if strange:
        haul.remarks.append(f"Columns not understood: {listed(strange, most=40)}.")
        haul.remarks.append('Head a column with a field, such as Standing, or like "Skill: Diplomacy".')
    _mark_copies(haul.sheets)
    return haul


def _take_row(haul: Haul, header: Header, number: int, cells: list[str], scratch: SessionDraft) -> list[str]:
    """Returns what is wrong with it."""
    filled: dict[Column, str] = {}
    for column, cell in zip(header.columns, cells, strict=False):
        if column and cell:
            filled[column] = f"{filled[column]}\n{cell}" if column in filled else cell
    is_comment = not any(cells[1:]) and cells[0].startswith(("#", "//", "```"))
    if not filled or is_comment or fold(filled.get(NAME, "")).rstrip(":") in _TOTALS:
        haul.remarks.append(f"Row {number} holds no character, and was passed over.")
        return []
    try:
        haul.sheets += sheets_from(filled, scratch)
    except BadCell as bad:
        return [f"Row {number}, column {header.label(header.columns.index(bad.column))}: {bad}"]
    return []


def _find_header(text: str, delimiters: str) -> Header:
    """The row with a Name that has the most headings we know, under whichever delimiter gives the most."""
    header = max(_candidates(text, delimiters), key=_merit, default=None)
    if header is None:
        raise Refusal(
            "No column is headed Name. A roster is CSV or TSV, with headings such as Name and HP, and then "
            "one character a row."
        )
    seen: dict[str, int] = {}
    for index, column in enumerate(header.columns):
        if column and column != NOTES and (first := seen.setdefault(fold(column.name), index)) != index:
            both = f"{header.label(first)} and {header.label(index)}"
            raise Refusal(f"Columns {both} both give {column.name}. Rename one, or remove it.")
    return header


def _merit(header: Header) -> tuple[int, int, int, bool]:
    return sum(map(bool, header.columns)), -header.row, len(header.headings), header.delimiter == "\t"


def _candidates(text: str, delimiters: str) -> Iterator[Header]:
    for delimiter in delimiters:
        with suppress(Refusal):  # Under the right delimiter, reading the rows says so again.
            for number, cells in islice(rows_of(text, delimiter), MOST_TITLE_ROWS):
                headings = [" ".join(cell.split()) for cell in cells]
                if NAME in (columns := columns_for(headings)):
                    yield Header(delimiter, number, headings, columns)


def _mark_copies(sheets: list[Sheet]) -> None:
    """Rows such as Thug 1 and Thug 2 are copies, which players count in the order that they meet them."""
    groups: dict[str, dict[str, Sheet]] = defaultdict(dict)
    for sheet in sheets:
        if found := re.fullmatch(r"(.+) ([0-9]{1,6})", sheet.name):
            groups[found[1]][found[2]] = sheet
    for stem, group in groups.items():
        if len(group) > 1 and ("1" in group or any(sheet.fields.get("hidden") for sheet in group.values())):
            for sheet in group.values():
                sheet.fields["copy_of"] = stem


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
