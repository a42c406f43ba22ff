"""Whether an id still means the character that it once did. Ids are used again after a removal."""

from collections.abc import Collection

from tracker.core.history import History


def unbroken_since(history: History, revision: str, ids: Collection[str]) -> set[str]:
    """Those of the ids whose characters have neither left nor joined the cast since that revision.

    If the history does not reach it, none can be vouched for.
    """
    unbroken = set(ids)
    # A restore swaps whole sessions, so all that it went back over counts too.
    to_reach = {revision}
    for record in history.skim():
        to_reach.discard(record.id)
        if not to_reach or not unbroken:
            return unbroken
        for change in record.changes:
            match change.path:
                case ("cast", who):
                    unbroken.discard(who)
        if record.back_to is not None:
            to_reach.add(record.back_to)
        to_reach.discard(record.parent)
        if not to_reach:
            return unbroken
    return set() if any(to_reach) else unbroken
