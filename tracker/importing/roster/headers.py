"""Finding a roster's row of headings, and the column that holds its names."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from string import ascii_uppercase
from typing import NamedTuple

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.importing.roster.columns import NAME, RosterColumn, columns_for, squashed
from tracker.importing.roster.grid import DELIMITERS, GridRow, declared_delimiter, rows_of
from tracker.importing.roster.spellings import is_switch, is_unfilled

MOST_TITLE_ROWS = 30
LONGEST_HEADING_SHOWN = 40
NO_NAMES = (
    "No column is headed Name. A roster is CSV, TSV or a workbook, with headings such as Name and HP, and "
    "then one character a row."
)
_TOTALS = ("total", "totals", "grand total")
_PEOPLE = re.compile(
    r"(character|combatant|creature|monster|pc|npc|hero|enemy|enemie|foe)e?s?(name)?|party|cast|nom|nombre|nome|naam"
)

_DASHES = re.compile(r"[:-]*")
_NUMBER_OR_DICE = re.compile(r"\W*+\d[\W\dd]*+")


class _Merit(NamedTuple):
    """How likely a row is to be the headings. The earlier a part stands, the more it counts."""

    known_headings: int
    earliness: int
    width: int
    is_tabbed: bool


class Header(NamedTuple):
    """A roster's row of headings, and what each column means."""

    delimiter: str
    row: int
    headings: list[str]
    columns: list[RosterColumn | None]
    is_guess: bool = False
    """No heading says Name, so the names were looked for."""

    @property
    def known(self) -> int:
        """How many of the columns mean something to us."""
        return sum(map(bool, self.columns))

    def label(self, index: int) -> str:
        """A column as a message names it, like `B (HP)`."""
        heading = self.headings[index][:LONGEST_HEADING_SHOWN] if index < len(self.headings) else ""
        return f"{letters(index)} ({heading})" if heading else letters(index)

    def is_above(self, row: GridRow) -> bool:
        """Whether that row is in the table, and is no repeat of the headings."""
        number, cells = row
        is_repeat = len(cells) == len(self.headings) and all(
            fold(cell) == fold(heading) for cell, heading in zip(cells, self.headings, strict=True)
        )
        return number > self.row and not is_repeat

    def name_in(self, cells: list[str]) -> str:
        """What a row has in the column of names."""
        return dict(zip(self.columns, cells, strict=False)).get(NAME, "")

    def is_spare(self, cells: list[str]) -> bool:
        """Whether nobody has been typed into that row, though it has tick boxes or formulas."""
        return self.name_in(cells) in ("", "0") and all(map(is_unfilled, cells))


def header_of_text(text: str) -> Header | None:
    """The headings of CSV text, trying each delimiter unless the text declares one."""
    declared, text = declared_delimiter(text)
    delimiters = declared or DELIMITERS
    return find_header({delimiter: rows_of(text, delimiter) for delimiter in delimiters})


def find_header(readings: Mapping[str, Iterable[GridRow]]) -> Header | None:
    """The row with a Name that has the most headings we know, under whichever delimiter gives the most."""
    named: list[Header] = []
    guessed: list[Header] = []
    known_by_delimiter: dict[str, int] = {}
    for delimiter, reading in readings.items():
        rows = iter(reading)
        top = []
        with suppress(Refusal):  # Under the right delimiter, reading the rows says so again.
            for row in islice(rows, MOST_TITLE_ROWS):
                top.append(row)
                header = _as_header(delimiter, row)
                if NAME in header.columns:
                    named.append(header)
            if top and not named:
                known_by_delimiter[delimiter] = _as_header(delimiter, _first_that_is_no_title(top)).known
                guessed += _without_name(delimiter, top, rows)
    # A cell that holds another delimiter must not turn its row into headings.
    most_known = max(known_by_delimiter.values(), default=0)
    guessed = [header for header in guessed if known_by_delimiter[header.delimiter] == most_known]
    return max(named or guessed, key=_merit, default=None)


def is_aside(cells: list[str], name: str) -> bool:
    """Whether a row is a comment, totals, or dashes such as those under a Markdown table's headings."""
    first, *others = cells
    is_comment = first.startswith(("#", "//", "```")) and not any(others)
    is_rule = all(_DASHES.fullmatch(cell) for cell in cells)
    return is_comment or is_rule or fold(name).rstrip(":") in _TOTALS


def letters(index: int) -> str:
    """A column's letters in a spreadsheet: A for 0, and AA for 26."""
    laps, place = divmod(index, len(ascii_uppercase))
    before = letters(laps - 1) if laps else ""
    return before + ascii_uppercase[place]


def _merit(header: Header) -> _Merit:
    return _Merit(header.known, -header.row, len(header.headings), header.delimiter == "\t")


def _as_header(delimiter: str, row: GridRow) -> Header:
    headings = [" ".join(cell.split()) for cell in row.cells]
    return Header(delimiter, row.number, headings, columns_for(headings))


def _without_name(delimiter: str, top: list[GridRow], rest: Iterator[GridRow]) -> Iterator[Header]:
    """The first row that is no title, if it holds no number and has a column of names below it."""
    header = _as_header(delimiter, _first_that_is_no_title(top))
    if any(_NUMBER_OR_DICE.fullmatch(heading) for heading in header.headings):
        return
    rows = [*top, *islice(rest, limits.CAST)]
    below = [row for row in rows if header.is_above(row) and not all(map(is_unfilled, row.cells))]

    words = [squashed(heading) for heading in header.headings]
    of_people = [index for index, word in enumerate(words) if _PEOPLE.fullmatch(word)]
    first, *others = [index for index, heading in enumerate(header.headings) if heading]
    candidates = list(of_people)
    # A lone column could be any list, or any text, unless its heading speaks of people.
    if others or words[first] in ("player", "players"):
        candidates.append(first)

    for index in candidates:
        column = header.columns[index]
        is_free = column is None or column.field in ("pc", "npc")
        may_repeat = index in of_people or words[index] in ("title", "label", "unit")
        if is_free and _holds_names(below, index, may_repeat):
            header.columns[index] = NAME
            yield header._replace(is_guess=True)
            return


def _first_that_is_no_title(rows: list[GridRow]) -> GridRow:
    """A title fills only one cell. If every row does, the first is taken."""
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        if len(filled) > 1:
            return row
    return rows[0]


def _holds_names(rows: list[GridRow], index: int, may_repeat: bool) -> bool:
    """Whether a column holds words, most of which differ unless the heading vouches for them."""
    names = []
    for row in rows:
        name = row.cell(index)
        if name and not is_aside(row.cells, name):
            names.append(fold(name))
    are_words = all(any(map(str.isalpha, name)) and not is_switch(name) for name in names)
    most_differ = 2 * len(set(names)) > len(names)
    return bool(names) and are_words and (may_repeat or most_differ)
