"""The cells of a roster that give no field, as the GM's own stats."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from pydantic import ValidationError

from tracker.core import limits
from tracker.core.coerce import explain, whole_number
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.sheet.own_stats import PARTS
from tracker.core.stored.character import OwnStat
from tracker.core.words import listed
from tracker.importing.roster.cells import refuse_date, refuse_formula_error
from tracker.importing.roster.columns import STAT, squashed
from tracker.importing.roster.headers import LONGEST_HEADING_SHOWN, Header, letters
from tracker.importing.roster.spellings import is_nothing, number_text

MOST_COLUMNS_NAMED = 40
MOST_ROWS_NAMED = 6
_GAUGE = re.compile(r"(?P<level>[0-9]+) ?/ ?(?P<size>[0-9]+)")
_FRACTIONS = ("cr", "challenge", "challengerating")
"""Under these headings, 1/4 is no gauge."""


class StatColumns:
    """Makes each row's stats, and keeps count of what was taken and what could not be."""

    def __init__(self, header: Header) -> None:
        self._header = header
        self._names = _names(header)
        self._taken: set[int] = set()
        self._misfits: dict[int, dict[int, str]] = defaultdict(dict)
        """By column and row: what became of a cell that may have been meant otherwise."""
        self._left_out: dict[tuple[int, str], list[str]] = defaultdict(list)
        """By column and cause: the rows whose cell could not be a stat."""

    def title(self, index: int) -> str:
        """The name of a column's stat, or the column's letters if it has no heading."""
        return self._names[index] or f"column {letters(index)}"

    def of_row(self, number: int, cells: dict[int, str]) -> list[OwnStat]:
        """The stats in row `number`, whose cells are given by column."""
        stats: list[OwnStat] = []
        for index, cell in cells.items():
            self._add(stats, number, index, cell)
        return stats

    def add_misfit(self, stats: list[OwnStat], number: int, index: int, cell: str, cause: str) -> None:
        """Add to `stats` a cell that its column's field refused, for that cause."""
        if self._add(stats, number, index, cell):
            self._misfits[index][number] = f"is a stat: {cause}"

    def _add(self, stats: list[OwnStat], number: int, index: int, cell: str) -> bool:
        """Add a cell to `stats`, and say whether it could be."""
        column = self._header.columns[index]
        is_declared = column is not None and column.field == STAT
        # An export heads a column `stat.NAME`, and there even a dash is the stat's own text.
        is_verbatim = is_declared and fold(self._header.headings[index]).startswith("stat.")
        if is_nothing(cell) and not is_verbatim:
            return False
        try:
            if len(stats) >= limits.ITEMS:
                raise Refusal(f"A character has at most {limits.ITEMS:,} stats.")
            stats.append(_stat(self._names[index], cell))
        except Refusal as refusal:
            self._left_out[index, str(refusal)].append(str(number))
            return False

        try:
            if not is_declared:
                self._taken.add(index)
                number_text(cell, int)  # Refuses one such as 1,200, which reads two ways.
            refuse_date(cell)
        except Refusal as doubt:
            self._misfits[index][number] = f"is text: {doubt}"
        return True

    def remarks(self) -> Iterator[str]:
        """What the GM is told: which columns became stats, and which cells were doubtful or left out."""
        if self._taken:
            names = (self._names[index][:LONGEST_HEADING_SHOWN] for index in sorted(self._taken))
            yield f"Kept as stats: {listed(names, most=MOST_COLUMNS_NAMED)}."

        for index, verdicts in self._misfits.items():
            first, *others = verdicts
            remark = f"Row {first}, column {self._header.label(index)}, {verdicts[first]}"
            if others:
                other_rows = [f"row {number}" for number in others]
                remark += f" Likewise {listed(other_rows, most=MOST_ROWS_NAMED)}."
            yield remark

        by_cause: dict[str, list[str]] = defaultdict(list)
        for (index, cause), rows in self._left_out.items():
            noun = "rows" if len(rows) > 1 else "row"
            where = f"{noun} {listed(rows, most=MOST_ROWS_NAMED)}"
            by_cause[cause].append(f"column {self._header.label(index)} in {where}")
        for cause, places in by_cause.items():
            yield f"Left out {listed(places, most=MOST_COLUMNS_NAMED)}: {cause}"


def _names(header: Header) -> list[str]:
    """The name of each column's stat. Of two columns with one heading, the second gets a number."""
    declared = {
        index: column.key for index, column in enumerate(header.columns) if column and column.field == STAT
    }
    taken = {fold(name) for name in declared.values()}
    counts = defaultdict[str, int](lambda: 1)
    names = []
    for index, heading in enumerate(header.headings):
        name = declared.get(index, heading)
        while heading and index not in declared and fold(name) in taken:
            counts[fold(heading)] += 1
            name = f"{heading} {counts[fold(heading)]}"
        taken.add(fold(name))
        names.append(name)
    return names


def _stat(name: str, cell: str) -> OwnStat:
    if not name:
        raise Refusal("It has no heading. Give it one.")
    if fold(name).endswith(PARTS):
        raise Refusal("A stat's name cannot end in .max, .refill or .start. Leave out the full stop.")
    refuse_formula_error(cell)
    text = " ".join(filter(None, cell.split("\n")))
    try:
        return _numeric(name, text) or OwnStat(name=name, text=text)
    except ValidationError as error:
        problem = error.errors()[0]
        culprit = "heading" if problem["loc"] == ("name",) else "cell"
        raise Refusal(f"The {culprit} {explain(problem)}.") from None


def _numeric(name: str, text: str) -> OwnStat | None:
    """A gauge or a whole number. Whatever is not plainly one of those stays text, as it was typed."""
    with suppress(Refusal):
        if gauge := _GAUGE.fullmatch(text):
            level = whole_number(gauge["level"])
            size = whole_number(gauge["size"])
            if size and level <= size and squashed(name) not in _FRACTIONS:
                return OwnStat(name=name, full=size, left=level if level < size else None)
        elif not text.endswith("%"):
            return OwnStat(name=name, value=whole_number(number_text(text, int)))
    return None
