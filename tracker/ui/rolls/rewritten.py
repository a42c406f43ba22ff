"""Whether a number that was used still is, once an undo, a correction or a restore has rewritten the past."""

import re
from collections.abc import Collection, Sequence
from itertools import islice

from tracker.commands.parse import read
from tracker.commands.real_rolls import roll_call_param, roll_params
from tracker.commands.registry import find_spec, split_verb
from tracker.core.errors import Refusal
from tracker.core.history import History, Record, live_among
from tracker.session import Session
from tracker.ui.dialogs.inbox import Inbox
from tracker.ui.dialogs.slips import Slip

FARTHEST_BACK = 2000
"""In records. A slip whose step is older is left as it is."""
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")


def _back_to(steps: Collection[str], history: History) -> list[Record]:
    """The records as far as the oldest of those steps, newest first."""
    unseen = set(steps)
    records = []
    for record in islice(history, FARTHEST_BACK):
        if not unseen:
            break
        unseen.discard(record.id)
        records.append(record)
    return records


def _rolls_in(command: str, session: Session) -> Sequence[str]:
    """The numbers that a command gives as real rolls."""
    verb, arguments = split_verb(command)
    try:
        spec = find_spec(verb, session)
    except Refusal:
        return []
    reading = read(spec, arguments, session)
    texts = [reading.values.get(param.name, "") for param in roll_params(spec)]
    if roll_call_param(spec):
        texts += reading.pairs.values()
    return _NUMBER.findall(" ".join(texts))


def _still_uses(slip: Slip, first: Record, now: Record, session: Session) -> bool:
    """Whether a step, which may have been corrected since it was first played, has that slip's numbers."""
    if now.command == first.command:
        return True
    if slip.who in first.who and slip.who not in now.who:
        return False
    return set(_NUMBER.findall(slip.as_used)) <= set(_rolls_in(now.command, session))


def _slips_in_doubt(inbox: Inbox, latest: Sequence[Record], history: History) -> list[Slip]:
    """Undoing or redoing an ordinary step touches only its own. A correction or a restore may touch any."""
    moved = {record.target for record in latest if record.target}
    targets = [record for record in _back_to(moved, history) if record.id in moved]
    if any(record.replaces or record.back_to for record in (*latest, *targets)):
        return [slip for slip in inbox.slips if slip.step]
    return [slip for slip in inbox.slips if slip.step in moved]


def follow_their_steps(inbox: Inbox, session: Session, latest: Sequence[Record], history: History) -> None:
    """Give the used slips the states and the outcomes that the `latest` records have left them."""
    slips = _slips_in_doubt(inbox, latest, history)
    records = _back_to([slip.step for slip in slips], history)
    as_first_played = {record.id: record for record in records}
    standing = {record.id: record for record in live_among(records, restored_over=False)}
    for slip in slips:
        first = as_first_played.get(slip.step)
        now = standing.get(slip.step)
        if first is None:
            continue
        if now and _still_uses(slip, first, now, session):
            # A new outcome is left to the players' log, which knows what has been hidden since.
            seen = slip.outcome_in(first)
            slip.outcome = seen if slip.outcome_in(now) == seen else ""
            inbox.settle([slip], "used")
        else:
            inbox.settle([slip], "not used")
