"""What becomes of the slips as play goes on: a roll whose moment has passed lapses."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile

from tracker.commands.parse import read
from tracker.commands.real_rolls import rolls_taken, subject_of
from tracker.commands.registry import find_spec, split_verb
from tracker.core.errors import Refusal
from tracker.core.history import History, Record
from tracker.core.stored.base_session import TRACK_TITLES, track_of, tracks
from tracker.session import Session
from tracker.ui.dialogs.inbox import Inbox
from tracker.ui.dialogs.slips import Slip
from tracker.ui.forms.put_by import entry_now, put_by
from tracker.ui.forms.same_roll import has_same_terms, is_same_roll
from tracker.ui.rolls.rewritten import follow_their_steps

MOST_STEPS_AT_ONCE = 200


def _whose_turns_ended(before: Session, after: Session) -> Iterator[str]:
    for name, old in tracks(before):
        new = track_of(after, name)
        going_on = {seat.who for seat in new.seats if new.is_mid_turn(seat) and new.round == old.round}
        yield from (seat.who for seat in old.seats if old.is_mid_turn(seat) and seat.who not in going_on)


def _has_lost_someone(slip: Slip, session: Session) -> bool:
    named = [slip.who]
    if slip.wanted:
        for people in slip.wanted.form.people.values():
            named += [item.who for item in people if item.who]
    return any(who not in session.cast or session.cast[who].benched for who in named)


def _has_lost_its_entry(slip: Slip, session: Session) -> bool:
    """Whether what it answers has gone; or, if it waits on this character, has had their roll."""
    entry = slip.entry
    if entry is None:
        return False
    now = entry_now(session, entry)
    if now is None:
        return True
    return slip.who == now.who and (now.rule, now.defence_failed) != (entry.rule, entry.defence_failed)


def _was_given_a_score(slip: Slip, before: Session, after: Session) -> bool:
    """Whether they were asked for a place in an order, and now have a new one."""
    if slip.origin != "asked" or not slip.wanted or not slip.wanted.is_for_an_order:
        return False
    for name, track in tracks(after):
        new = track.seat(slip.who)
        old = track_of(before, name).seat(slip.who)
        if TRACK_TITLES[name] == slip.wanted.skill and new:
            return old is None or old.score_text != new.score_text
    return False


def _was_made_without_it(slip: Slip, record: Record, before: Session) -> bool:
    """Whether a step has made the roll that a slip is for, as a typed command does.

    A volunteered one counts only if its number was typed. Else its player would learn of a secret check.
    """
    wanted = slip.wanted
    verb, arguments = split_verb(record.command)
    if wanted is None or wanted.is_for_an_order or record.target or verb != wanted.form.verb:
        return False
    with suppress(Refusal):
        spec = find_spec(verb, before)
        values = read(spec, arguments, before).for_form(spec)
        typed = values.get(wanted.argument, "").replace(",", " ").split()
        if slip.origin == "volunteered" and not set(slip.numbers) <= set(typed):
            return False
        if has_same_terms(wanted, spec, put_by(before, spec, values), apart_from=subject_of(spec)):
            taken = rolls_taken(before, spec, values)
            theirs = [roll for roll in taken.rolls if roll.who == slip.who]
            return any(is_same_roll(wanted, spec, roll, taken.entry) for roll in theirs)
    return False


def _has_lapsed(slip: Slip, before: Session, after: Session) -> bool:
    if _has_lost_someone(slip, after) or _has_lost_its_entry(slip, after):
        return True
    if _was_given_a_score(slip, before, after):
        return True
    if slip.origin == "bare" and slip.who in _whose_turns_ended(before, after):
        return True
    is_for_an_order = slip.wanted is not None and slip.wanted.is_for_an_order
    is_new_scene = before.chronicle.now.scene != after.chronicle.now.scene
    return is_new_scene and not slip.entry and not is_for_an_order


def follow_play(inbox: Inbox, before: Session, after: Session, history: History) -> None:
    """Bring the slips up to date with a change of the table."""
    before = before.table
    after = after.table
    if before is after:
        return
    latest = islice(history, MOST_STEPS_AT_ONCE)
    records = list(takewhile(lambda record: record.id != before.revision, latest))
    follow_their_steps(inbox, after, records, history)

    inbox.lapsed = []
    for slip in inbox.waiting:
        # A step that has used a number of theirs was for that, however like this roll it is.
        answered = {other.step for other in inbox.slips if other.who == slip.who}
        others = [record for record in records if record.id not in answered]
        was_made = any(_was_made_without_it(slip, record, before) for record in others)
        if was_made or _has_lapsed(slip, before, after):
            inbox.lapsed.append(slip)
    inbox.settle(inbox.lapsed, "not used")
