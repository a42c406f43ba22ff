"""Running one rule, at most once for each character in a step."""

from collections.abc import Mapping, Sequence

from tracker.core.errors import Missing
from tracker.games.rule_files.book import Book, RuleDraft
from tracker.games.rule_files.happenings import carry_out
from tracker.games.rule_files.numbers import SheetNumbers, Situation
from tracker.games.rule_files.step import NOBODY, notes_of


def _in_play(draft: RuleDraft) -> list[str]:
    return [key for key, who in draft.cast.items() if not who.benched]


def run_rule(book: Book, draft: RuleDraft, index: int, who: str, given: Mapping[str, int] = {}) -> bool:
    """Run a rule for someone if its `when` holds, unless it has run for them already. Says if it ran."""
    rule = book.rules[index]
    fired = notes_of(draft).fired
    key = (index, NOBODY if rule.of_table else who)
    has_left = not rule.of_table and who not in draft.cast
    if key in fired or has_left:
        return False
    read = Situation(SheetNumbers(book, draft.session, draft.cast.get(who)), given)
    if rule.when and not read.value(rule.when):
        return False
    fired.add(key)
    draft.is_event = True  # Even if the rule puts back all that the step had changed.
    carry_out(draft, rule.happenings, read)
    return True


def run_for_all(
    book: Book, draft: RuleDraft, index: int, given: Mapping[str, int] = {}, only: Sequence[str] = ()
) -> bool:
    """Run a rule for the table; or else for everyone, or `only` those. Says if it ran for any.

    Whoever lacks one of its numbers is passed over.
    """
    if book.rules[index].of_table:
        return run_rule(book, draft, index, NOBODY, given)
    has_run = False
    for who in only or _in_play(draft):
        try:
            has_run |= run_rule(book, draft, index, who, given)
        except Missing as missing:
            draft.remark(f"A rule passed over {missing.name}, who has no {missing.label}.")
    return has_run
