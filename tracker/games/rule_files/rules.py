"""The listener, which runs the rules as things happen."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from tracker.core.commands import events
from tracker.core.commands.events import Event
from tracker.core.errors import Missing, Refusal
from tracker.core.manifest.hooks import Respite
from tracker.core.order.turns import main_track
from tracker.core.sheet.health import bring_back, knockout
from tracker.core.sheet.waiting import drop_waiting
from tracker.core.stored.base_session import default_track
from tracker.core.stored.character import Character
from tracker.core.stored.waiting import Waiting
from tracker.games.rule_files import costs
from tracker.games.rule_files.book import Book, RuleDraft, key_of
from tracker.games.rule_files.changing import put, put_standing, refit_gauges
from tracker.games.rule_files.checks import is_allowed
from tracker.games.rule_files.format.model import CHECK, DAMAGE, MOMENTS, REST, TriggeredRule
from tracker.games.rule_files.happenings import carry_out
from tracker.games.rule_files.numbers import SheetNumbers, Situation
from tracker.games.rule_files.step import NOBODY, Occasion, notes_of

MINUTES_IN_A_DAY = 24 * 60


def listen(book: Book, draft: RuleDraft, event: Event) -> None:
    """Run the rules of a moment as it comes. Note all else, and run its rules once the step has settled."""
    match event:
        case events.Settled():
            _settle(book, draft)
        case events.TurnStarted(who, first):
            if first and book.damage.recharge:
                costs.recharges_fall_due(draft, draft.cast[who])
            notes_of(draft).turn_opening = who
            _pass_time(book, draft, "turn", ["turn_start"], who)
            notes_of(draft).turn_opening = NOBODY
        case events.TurnEnded(track, who, lapsed=False) if "turn_end" in book.triggers:
            if track == main_track(draft.session, who):
                _pass_time(book, draft, "", ["turn_end"], who)
        case events.RoundStarted(track) if track == default_track(draft.session):
            _pass_time(book, draft, "turn round", ["round_start"])
        case events.SceneEnded(period):
            for who in list(draft.cast):
                _recharge_all(draft, who)
            if period == "session":
                _pass_time(book, draft, "turn round scene session", ["scene_end", "session_end"])
            else:
                _pass_time(book, draft, "turn round scene", ["scene_end"])
        case events.Refreshed(who):
            _recharge_all(draft, who)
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
    """Run the rules of a rest, for those who take it."""
    given = {"minutes": respite.days * MINUTES_IN_A_DAY + respite.minutes}
    for place, rule in enumerate(book.rules):
        if rule.on == REST:
            _run_for_all(book, draft, place, given, respite.everyone)


def _was_critical(draft: RuleDraft, who: str) -> int:
    """Whether this step has answered a critical blow on them."""
    answered = (blow for key, blow in draft.before.waiting.items() if key not in draft.session.waiting)
    return int(any(blow.critical and blow.threatens(who) for blow in answered))


def _recharge_all(draft: RuleDraft, who: str) -> None:
    for name in costs.spent_moves(draft.cast[who]):
        costs.make_ready(draft, draft.cast[who], name)


def _in_play(draft: RuleDraft) -> list[str]:
    return [key for key, who in draft.cast.items() if not who.benched]


def _run(book: Book, draft: RuleDraft, place: int, who: str, given: Mapping[str, int] = {}) -> bool:
    """Run a rule for someone if its `when` holds, unless it has run for them already. Says if it ran."""
    rule = book.rules[place]
    fired = notes_of(draft).fired
    key = (place, NOBODY if rule.of_table else who)
    if key in fired or not (rule.of_table or who in draft.cast):
        return False
    read = Situation(SheetNumbers(book, draft.session, draft.cast.get(who)), given)
    if rule.when and not read.value(rule.when):
        return False
    fired.add(key)
    carry_out(draft, rule.happenings, read)
    return True


def _run_for_all(
    book: Book, draft: RuleDraft, place: int, given: Mapping[str, int] = {}, only: Sequence[str] = ()
) -> bool:
    """Run a rule for the table, or else for everyone. Whoever lacks one of its numbers is passed over."""
    if book.rules[place].of_table:
        return _run(book, draft, place, NOBODY, given)
    has_run = False
    for who in only or _in_play(draft):
        try:
            has_run |= _run(book, draft, place, who, given)
        except Missing as missing:
            draft.remark(f"A rule passed over {missing.name}, who has no {missing.label}.")
    return has_run


def _pass_time(
    book: Book, draft: RuleDraft, refills: str, moments: list[str], who: str | None = None
) -> None:
    """Run the rules of those moments, for one character or for all. Then refill the table's gauges."""
    notes = notes_of(draft)
    was_turning = notes.is_turning
    notes.is_turning = True
    for place, rule in enumerate(book.rules):
        if rule.on in moments and who:
            _run(book, draft, place, who)
        elif rule.on in moments:
            _run_for_all(book, draft, place)
    notes.is_turning = was_turning

    for gauge in book.gauges.values():
        if gauge.of_table and gauge.refill in refills.split():
            start = SheetNumbers(book, draft.session, None).start(gauge)
            if change := put(draft, book, None, gauge.name, start):
                draft.say(f"Refilled: {change}.", "turn")


class _Passes:
    """Runs the rules that answer a change or an occasion, in the book's order, until none is left to run."""

    def __init__(self, book: Book, draft: RuleDraft) -> None:
        self._book = book
        self._draft = draft
        self._notes = notes_of(draft)
        self._answered: dict[int, int] = {}
        """By a rule's place, how many of the step's occasions it has seen."""
        self._earlier: dict[str, SheetNumbers] = {}
        self._now: dict[str, SheetNumbers] = {}
        self._fired_by_now = 0
        """How many rules had run when `_now` was read."""

    def run(self) -> None:
        """Make the passes."""
        has_run = True
        while has_run:
            has_run = bool(self._notes.put_off)
            while self._notes.put_off:
                who, name, value = self._notes.put_off.pop(0)
                if who in self._draft.cast:
                    put_standing(self._draft, self._draft.character(who), name, value)
            self._now = {}
            for place, rule in enumerate(self._book.rules):
                if rule.on == DAMAGE or rule.on.startswith(CHECK):
                    has_run |= self._answer_occasions(place, rule)
                elif rule.on not in MOMENTS:
                    has_run |= self._answer_changes(place, rule)

    def _answer_occasions(self, place: int, rule: TriggeredRule) -> bool:
        unseen = self._notes.occasions[self._answered.get(place, 0) :]
        self._answered[place] = len(self._notes.occasions)
        has_run = False
        for on, who, given in unseen:
            if on == key_of(rule.on):
                has_run |= _run(self._book, self._draft, place, who, given)
        return has_run

    def _answer_changes(self, place: int, rule: TriggeredRule) -> bool:
        if self._book.is_of_table(rule.on):
            given = self._change(NOBODY, rule.on)
            return bool(given) and _run_for_all(self._book, self._draft, place, given)
        has_run = False
        for who in self._touched():
            if (place, who) not in self._notes.fired and (given := self._change(who, rule.on)):
                has_run |= _run(self._book, self._draft, place, who, given)
        return has_run

    def _touched(self) -> Iterator[str]:
        """Those whose numbers may have changed. A newcomer's have not."""
        draft = self._draft
        has_the_table_changed = draft.session.chronicle.clocks != draft.before.chronicle.clocks
        for who in list(draft.cast if has_the_table_changed else draft.involved):
            if who in draft.cast and who in draft.before.cast:
                yield who

    def _change(self, who: str, name: str) -> dict[str, int]:
        """What a rule reads of a number's change in this step. Empty if there is none."""
        draft = self._draft
        if who not in self._earlier:
            self._earlier[who] = SheetNumbers(self._book, draft.before, draft.before.cast.get(who))
        try:
            was = self._earlier[who](name)
        except Refusal:  # Else the step that mends the number would be refused too.
            return {}
        if self._fired_by_now != len(self._notes.fired):
            self._fired_by_now = len(self._notes.fired)
            self._now = {}
        if who not in self._now:
            self._now[who] = SheetNumbers(self._book, draft.session, draft.cast.get(who))
        now = self._now[who](name)
        excess = self._notes.excess.get((who, name), 0)
        return {"was": was, "change": now - was, "excess": excess} if now != was or excess else {}


def _settle(book: Book, draft: RuleDraft) -> None:
    for key in draft.involved:
        if key in draft.cast:
            _refuse_high_levels(book, draft.cast[key], draft.before.cast.get(key))
    _Passes(book, draft).run()
    for key in list(draft.involved):
        if key in draft.cast:
            refit_gauges(draft, book, draft.character(key))
            if key not in draft.before.cast:
                _remark_on_misfits(book, draft, draft.cast[key])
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
    """One that an older rule file allowed may stay, and reads as the highest."""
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
    wounded = (who for who in group if who.id in draft.before.cast and who.hp != draft.before.cast[who.id].hp)
    draft.offer = knockout(who for who in wounded if who.id not in standing)
