"""The listener, which runs the rules as things happen."""

from collections.abc import Sequence

from tracker.core.commands import events
from tracker.core.commands.events import Event
from tracker.core.manifest.hooks import Respite
from tracker.core.order.turns import main_track
from tracker.core.sheet.refilling import refilled_by_rest
from tracker.core.stored.base_session import default_track
from tracker.games.rule_files import costs
from tracker.games.rule_files.book import Book, RuleDraft, key_of
from tracker.games.rule_files.changing import put
from tracker.games.rule_files.firing import run_for_all
from tracker.games.rule_files.format.model import CHECK, DAMAGE, REST
from tracker.games.rule_files.numbers import SheetNumbers
from tracker.games.rule_files.settling import settle
from tracker.games.rule_files.step import NOBODY, Occasion, notes_of


def listen(book: Book, draft: RuleDraft, event: Event) -> None:
    """Run the rules of a moment as it comes. Note all else, and run its rules once the step has settled."""
    match event:
        case events.Settled():
            settle(book, draft)
        case events.TurnStarted(who, first):
            if first and book.damage.recharge:
                costs.recharges_fall_due(draft, draft.cast[who])
            notes_of(draft).turn_opening = who
            _pass_time(book, draft, ["turn_start"], only=[who])
            notes_of(draft).turn_opening = NOBODY
        case events.TurnEnded(track, who, lapsed=False) if "turn_end" in book.triggers:
            if track == main_track(draft.session, who):
                _pass_time(book, draft, ["turn_end"], only=[who])
        case events.RoundStarted(track) if track == default_track(draft.session):
            _pass_time(book, draft, ["round_start"], refills=["round"])
        case events.SceneEnded(period):
            for who in list(draft.cast):
                costs.recharge_all(draft, who)
            if period == "session":
                _pass_time(book, draft, ["scene_end", "session_end"], refills=["round", "scene", "session"])
            else:
                _pass_time(book, draft, ["scene_end"], refills=["round", "scene"])
        case events.Refreshed(who):
            costs.recharge_all(draft, who)
        case events.Damaged(who, amount, before, excess):
            given = {"amount": amount, "was": before, "excess": excess, "critical": _was_critical(draft, who)}
            notes_of(draft).occasions.append(Occasion(DAMAGE, who, given))
            notes_of(draft).note_excess(who, "hp", excess)
        case events.Checked(who, name, success, critical, margin):
            given = {"success": int(success), "critical": int(critical), "margin": margin}
            notes_of(draft).occasions.append(Occasion(CHECK + key_of(name), who, given))
        case events.Overflowed(clock, excess):
            notes_of(draft).note_excess(NOBODY, key_of(clock), excess)


def take_rest(book: Book, draft: RuleDraft, respite: Respite) -> None:
    """Recharge the moves of those who take a rest, and run its rules for them."""
    for who in respite.everyone:
        costs.recharge_all(draft, who)
    if not respite.is_by_name:
        _refill_the_table(book, draft, refilled_by_rest(respite.length))
    for index, rule in enumerate(book.rules):
        if rule.on == REST:
            run_for_all(book, draft, index, {"minutes": respite.length}, respite.everyone)


def _was_critical(draft: RuleDraft, who: str) -> int:
    """Whether this step has answered a critical blow on them."""
    answered = (blow for key, blow in draft.before.waiting.items() if key not in draft.session.waiting)
    return int(any(blow.critical and blow.threatens(who) for blow in answered))


def _pass_time(
    book: Book, draft: RuleDraft, moments: list[str], only: Sequence[str] = (), refills: Sequence[str] = ()
) -> None:
    """Run those moments' rules, for everyone or `only` some. Then refill those gauges of the table."""
    notes = notes_of(draft)
    was_turning = notes.is_turning
    notes.is_turning = True
    for index, rule in enumerate(book.rules):
        if rule.on in moments:
            run_for_all(book, draft, index, only=only)
    notes.is_turning = was_turning
    _refill_the_table(book, draft, refills)


def _refill_the_table(book: Book, draft: RuleDraft, refills: Sequence[str]) -> None:
    for gauge in book.gauges.values():
        if gauge.of_table and gauge.refill in refills:
            start = SheetNumbers(book, draft.session, None).start(gauge)
            if change := put(draft, book, None, gauge.name, start):
                draft.say(f"Refilled: {change}.", "turn")
