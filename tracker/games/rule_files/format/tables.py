"""Reading a table of results, whose rows must cover its dice once each."""

import re
from typing import NamedTuple

from tracker.core.coerce import whole_number
from tracker.core.dice.dice import Dice
from tracker.core.dice.parser import parse_dice
from tracker.core.errors import Refusal
from tracker.core.limits import NUMBER
from tracker.games.rule_files.format import limits
from tracker.games.rule_files.format.model import ResultRow, ResultTable
from tracker.games.rule_files.format.scope import Declared, check_dice
from tracker.games.rule_files.format.values import FileValue
from tracker.games.rule_files.format.wording import Wording

_DASHES = str.maketrans("−–—", "---")
_RANGE = re.compile(r"(?P<low>-?[0-9]+) ?(?:- ?(?P<high>-?[0-9]+)|(?P<open>[+-]))?")
_QUICKLY_COUNTED = 1000
"""The most steps that are spent on finding which totals the dice skip, as a d66 does."""


class _Span(NamedTuple):
    """The totals that one row is for."""

    low: int
    high: int
    row: FileValue


def read_table(name: str, written: FileValue, declared: Declared) -> ResultTable | None:
    """One of [tables]. None if it is faulty."""
    parts = written.parts(("dice", "rows"))
    if not isinstance(written.value, dict):
        return None
    dice = _plain_dice(parts["dice"].needed('dice = "1d6"'), declared)
    rows = list(parts["rows"].needed('rows = { "1-3" = "Fog", "4+" = "Rain" }').pairs(limits.ROWS))
    if parts["rows"].value == {}:
        parts["rows"].fault('A table needs a row. Write one like "1-3" = "Fog".')
    spans = []
    for key, row in rows:
        with row.reporting():
            spans.append(_span(key, row))
    spans.sort(key=lambda span: span.low)
    results = [ResultRow(span.high, span.row.needed('"Fog"').text()) for span in spans]
    if dice is None or not spans or len(spans) < len(rows):
        return None
    _check_cover(spans, dice)
    return ResultTable(name, dice, tuple(results))


def _plain_dice(written: FileValue, declared: Declared) -> Dice | None:
    text = written.text(limits.FORMULA_CHARACTERS)
    declared.spend(text)
    if "{" in text:
        written.fault("A table's dice cannot hold a formula. Give it as the modifier, where it is rolled.")
    elif text:
        with written.reporting():
            check_dice(Wording(text, (text,)))
            return parse_dice(text)
    return None


def _span(key: str, row: FileValue) -> _Span:
    found = _RANGE.fullmatch(" ".join(key.translate(_DASHES).split()))
    if found is None:
        raise Refusal('A row is for a number or a range. Write it like "4", "3-5", "18+" or "2-".')
    low = _total(found["low"])
    if found["open"] == "+":
        return _Span(low, NUMBER, row)
    if found["open"] == "-":
        return _Span(-NUMBER, low, row)
    high = _total(found["high"]) if found["high"] else low
    if high < low:
        raise Refusal(f'This range runs backwards. Write it "{high}-{low}".')
    return _Span(low, high, row)


def _total(digits: str) -> int:
    """One end of a range. Printed tables for a d100 write 100 as 00."""
    return 100 if digits == "00" else whole_number(digits)


def _check_cover(spans: list[_Span], dice: Dice) -> None:
    """Report each overlap, and each gap that the dice can land in."""
    totals = dice.ways() if dice.steps <= _QUICKLY_COUNTED else None
    covered = min(dice.lowest, spans[0].low) - 1
    for span in spans:
        if span.low <= covered:
            shared = _in_words(span.low, min(covered, span.high))
            span.row.fault(f"Another row is also for {shared}. Give each total one row.")
        elif gap := range(covered + 1, span.low):
            is_past_the_dice = gap.start > dice.highest or gap.stop <= dice.lowest
            if totals is None or is_past_the_dice or any(total in gap for total in totals):
                span.row.fault(f"No row is for {_in_words(gap[0], gap[-1])}. Add one, or widen this one.")
        covered = max(covered, span.high)
    if covered < min(dice.highest, NUMBER):
        last = spans[-1]
        missing = _in_words(covered + 1, dice.highest)
        last.row.fault(f'No row is for {missing}, which {dice} can roll. Add one, or write "{last.low}+".')


def _in_words(low: int, high: int) -> str:
    if high == NUMBER:
        return f"{low} and up"
    if low == -NUMBER:
        return f"{high} and down"
    return str(low) if low == high else f"{low} to {high}"
