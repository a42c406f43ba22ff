"""Columns whose headings other games use too: which are ours, and which are passed over."""

from collections.abc import Iterator
from itertools import islice

from tracker.core import limits
from tracker.core.names import fold
from tracker.importing.cells import fits
from tracker.importing.columns import SCORE, Column, is_nothing, skilled_initiative, squashed
from tracker.importing.grid import Row
from tracker.importing.headers import Header
from tracker.ruleset import ruleset_of
from tracker.session import SessionDraft

_ABILITIES = {"str", "strength", "dex", "dexterity", "int", "intelligence"}
"""GURPS's attributes, unless another game's stand beside them."""
_OTHER_ABILITIES = {
    *("con", "constitution", "wis", "wisdom", "cha"),
    *("siz", "pow", "edu", "smarts", "vigor", "wits", "manipulation"),
}
_BESIDE_ABILITIES = {"speed", "will", "willpower", "per", "perception", "skills", "skill", "type"}
_ONLY_OURS = {"st", "dx", "iq", "ht", "basicspeed", "body", "mind", "soul"}
_SHARED = {
    *("type", "speed", "experience", "xp", "initiative", "init", "stance", "standing", "dice"),
    *("skills", "skill", "perception", "willpower", *_ABILITIES),
}
_OF_ANOTHER_GAME = "they are another game's"
_NO_FIT = "no cell fits the field of that name"
_BONUSES = "signed cells are bonuses, not scores"


def settle_columns(header: Header, rows: list[Row], scratch: SessionDraft) -> tuple[Header, dict[int, str]]:
    """The header with only the columns that are ours; and, for each one taken away, why."""
    columns, words = header.columns[:], [squashed(heading) for heading in header.headings]
    reasons = dict.fromkeys(_of_another_game(words, rows), _OF_ANOTHER_GAME)

    def pass_over_unless_it_fits(index: int) -> None:
        column, cells = columns[index], _cells(rows, index)
        if column and cells and not any(fits(column, cell, scratch) for cell in cells):
            reasons.setdefault(index, _NO_FIT)

    scores = [index for index, word in enumerate(words) if word in ("initiative", "init")]
    for index, word in enumerate(words):
        if word in _SHARED and index not in scores:
            pass_over_unless_it_fits(index)
    kept = [column for index, column in enumerate(columns) if column and index not in reasons]
    has_stat = skilled_initiative(ruleset_of(scratch.session), {column.field for column in kept})
    # Of Initiative and Init together, the short one is likely to be the bonus.
    for index in sorted(scores, key=lambda index: words[index] == "init")[:1]:
        cells = _cells(rows, index)
        if not has_stat and not any(cell.endswith("%") for cell in cells):
            columns[index] = SCORE
            if any(cell[0] in "+-−–" for cell in cells):
                reasons[index] = _BONUSES
        pass_over_unless_it_fits(index)
    for index in reasons:
        columns[index] = None
    if "health" in words and _OF_ANOTHER_GAME in reasons.values() and not _ONLY_OURS.intersection(words):
        columns[words.index("health")] = None if Column("hp") in kept else Column("hp")
    return header._replace(columns=columns), dict(sorted(reasons.items()))


def _of_another_game(words: list[str], rows: list[Row]) -> Iterator[int]:
    if not (_ABILITIES.intersection(words) and _OTHER_ABILITIES.intersection(words)):
        return
    theirs = _ABILITIES if _ONLY_OURS.intersection(words) else _ABILITIES | _BESIDE_ABILITIES
    for index, word in enumerate(words):
        if word in theirs and not any(fold(cell) in ("pc", "npc") for cell in _cells(rows, index)):
            yield index


def _cells(rows: list[Row], index: int) -> list[str]:
    """The different things that a column holds."""
    found = dict.fromkeys(cells[index] for _, cells in rows if index < len(cells))
    return list(islice((cell for cell in found if cell and not is_nothing(cell)), limits.CAST))
