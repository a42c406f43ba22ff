"""Saying what a changed rule file has done to the numbers that were on the sheets."""

from contextlib import suppress

from tracker.core.errors import Refusal
from tracker.core.sheet.gauges import change_in_words
from tracker.core.words import listed
from tracker.games.rule_files.book import Book, RuleDraft, label_of
from tracker.games.rule_files.numbers import SheetNumbers, effect_of, stat_of

MOST_NAMED = 6


def remark_on_leftovers(draft: RuleDraft, book: Book, earlier: Book) -> None:
    """Name each gauge that was cut to a smaller size, and whatever is on a sheet and no longer declared."""
    for name, gauge in book.gauges.items():
        cuts = []
        for who in draft.before.cast.values():
            stat = stat_of(who, name)
            if stat is None or stat.left is None or name not in earlier.gauges:
                continue
            with suppress(Refusal):
                size = SheetNumbers(book, draft.session, who).size(gauge)
                if 0 < size < stat.left:
                    cuts.append(f"{who.name} {change_in_words(stat.left, size)}")
        if cuts:
            draft.remark(f"Cut to the new size of {label_of(name)}: {listed(cuts, most=MOST_NAMED)}.")

    gone = _on_sheets(earlier) - _on_sheets(book)
    for name in sorted(gone):
        holders = []
        for who in draft.cast.values():
            if stat_of(who, name) or effect_of(who, name):
                holders.append(who.name)
        if holders:
            names = listed(holders, most=MOST_NAMED)
            draft.remark(f"The rules no longer read {label_of(name)}. It stays on the sheet of {names}.")


def _on_sheets(book: Book) -> set[str]:
    return {*book.stats, *book.gauges, *book.conditions}
