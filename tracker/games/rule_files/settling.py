"""What a rule file does as each step ends."""

from contextlib import suppress

from tracker.core.errors import Refusal
from tracker.core.sheet.health import bring_back, knockout
from tracker.core.sheet.waiting import drop_waiting
from tracker.core.stored.character import Character
from tracker.core.stored.waiting import Waiting
from tracker.games.rule_files.book import Book, RuleDraft, key_of
from tracker.games.rule_files.changing import refit_gauges
from tracker.games.rule_files.numbers import SheetNumbers, Situation, is_allowed
from tracker.games.rule_files.passes import Passes, edited


def settle(book: Book, draft: RuleDraft) -> None:
    """Run the rules that the step has set off, and bring the sheets and what waits in line with them."""
    for who in edited(draft):
        _refuse_high_levels(book, who, draft.before.cast.get(who.id))
    Passes(book, draft).run()
    for who in edited(draft):
        refit_gauges(draft, book, who)
        if who.id not in draft.before.cast:
            _remark_on_misfits(book, draft, who)
    if draft.session.waiting:
        drop_waiting(draft, lambda entry: _has_lapsed(book, draft, entry))
    if draft.offer and draft.offer.command.startswith(("out ", "in ")):
        _offer_again(book, draft)


def _remark_on_misfits(book: Book, draft: RuleDraft, newcomer: Character) -> None:
    """Say at once if their sheet has words where the rules need a number."""
    numbers = SheetNumbers(book, draft.session, newcomer)
    for stat in newcomer.stats:
        name = key_of(stat.name)
        try:
            is_needed = name in book.stats or (name in book.gauges and numbers.size(book.gauges[name]))
            if stat.text and is_needed:
                numbers(name)
        except Refusal as refusal:
            draft.remark(str(refusal))


def _refuse_high_levels(book: Book, who: Character, before: Character | None) -> None:
    """Refuse a condition past its levels. One that an older file allowed stays, and reads as the highest."""
    for effect in who.effects:
        old = before.effect(effect.name) if before else None
        if old and old.level == effect.level:
            continue
        condition = book.conditions.get(key_of(effect.name))
        if condition and effect.level > condition.levels:
            raise Refusal(f"{effect.name} stops at level {condition.levels}.", "level")


def _has_lapsed(book: Book, draft: RuleDraft, due: Waiting) -> bool:
    """Whether it is a roll for an action that is no longer open to whoever owes it."""
    is_ours = due.kind == "roll" and not due.rule and not due.damage and due.name in book.actions
    if not is_ours or due.who not in draft.cast:
        return False
    return not is_allowed(book.actions[due.name], SheetNumbers(book, draft.session, draft.cast[due.who]))


def _offer_again(book: Book, draft: RuleDraft) -> None:
    """Offer to knock out or bring back only those whom the rules have not seen to."""
    group = [draft.cast[key] for key in draft.involved if key in draft.cast]
    if draft.offer and draft.offer.command.startswith("in "):
        draft.offer = bring_back(group)
        return
    standing = set()
    for who in group:
        with suppress(Refusal):
            if Situation(SheetNumbers(book, draft.session, who)).value(book.damage.keeps_turn):
                standing.add(who.id)
    before = draft.before.cast
    wounded = [who for who in group if who.id in before and who.hp != before[who.id].hp]
    draft.offer = knockout(who for who in wounded if who.id not in standing)
