"""What becomes of the slips as play goes on: a roll whose moment has passed lapses, and an undo frees one."""

from collections.abc import Iterator
from itertools import islice, takewhile

from tracker.core.history import History, Record
from tracker.core.stored.base_session import track_of, tracks
from tracker.session import Session
from tracker.ui.dialogs.inbox import Inbox, Slip
from tracker.ui.forms.put_by import entry_now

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


def _has_lapsed(slip: Slip, before: Session, after: Session) -> bool:
    if _has_lost_someone(slip, after) or _has_lost_its_entry(slip, after):
        return True
    if slip.origin == "bare" and slip.who in _whose_turns_ended(before, after):
        return True
    is_for_an_order = slip.wanted is not None and slip.wanted.is_for_an_order
    is_new_scene = before.chronicle.now.scene != after.chronicle.now.scene
    return is_new_scene and not slip.entry and not is_for_an_order


def _follow_the_step(inbox: Inbox, record: Record) -> None:
    """A number is not used while its step is undone. A correction may change the outcome, or the number."""
    for slip in inbox.slips:
        if not slip.step:
            continue
        if record.target == slip.step:
            inbox.settle([slip], "not used" if record.kind == "undo" else "used")
        elif record.replaces:
            slip.outcome = ""


def follow_play(inbox: Inbox, before: Session, after: Session, history: History) -> None:
    """Bring the slips up to date with a change of the table."""
    before = before.table
    after = after.table
    if before is after:
        return
    records = takewhile(lambda record: record.id != before.revision, islice(history, MOST_STEPS_AT_ONCE))
    for record in reversed(list(records)):
        _follow_the_step(inbox, record)
    inbox.lapsed = [slip for slip in inbox.waiting if _has_lapsed(slip, before, after)]
    inbox.settle(inbox.lapsed, "not used")
