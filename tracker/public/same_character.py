"""Whether an id still means the character that it once did. Ids are used again after a removal."""

from collections.abc import Collection

from tracker.core.history import History, Record


def unbroken_since(history: History, revision: str, ids: Collection[str]) -> set[str]:
    """Those of the ids whose characters have not left the cast since that revision.

    An undo, a restore or a correction can swap one character for a namesake in a single record, so the
    steps that it went back over count too. If the history does not reach far enough, no id is vouched for.
    """
    unbroken = set(ids)
    revisions_to_reach = {revision}
    corrected_steps: set[str] = set()
    undone_or_redone: set[str] = set()
    for record in history.skim():
        revisions_to_reach.discard(record.id)
        was_moved = record.id in undone_or_redone
        counts = was_moved or bool(revisions_to_reach or corrected_steps)
        undone_or_redone.discard(record.id)
        corrected_steps -= {record.id, *(step.id for step in record.story)}
        if counts:
            unbroken -= _who_left(record, either_way=was_moved)
            if record.back_to is not None:
                revisions_to_reach.add(record.back_to)
            if record.replaces:
                corrected_steps.add(record.replaces)
            if record.target:
                undone_or_redone.add(record.target)
        revisions_to_reach.discard(record.parent)
        if not unbroken or not (revisions_to_reach or corrected_steps or undone_or_redone):
            return unbroken
    return set() if any(revisions_to_reach) else unbroken


def _who_left(record: Record, either_way: bool) -> set[str]:
    """The ids that a record removes. With `either_way`, also those that undoing it removes."""
    left = set()
    for change in record.changes:
        match change.path:
            case ("cast", who) if either_way or change.after is None:
                left.add(who)
    for step in record.story:
        left |= _who_left(step, either_way=False)
    return left
