"""Working out an undo or a redo in full, before any of it is published."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal

from tracker.changes import Misfit, applied
from tracker.core.errors import Avoidable, Refusal
from tracker.core.history import Record
from tracker.core.words import counted
from tracker.session import Session

Direction = Literal["undo", "redo"]
KEPT_HIDDEN = "Kept hidden what another copy of the save would show."
"""The text of the step with which such a copy opens. Its offer is the way back to the play here."""


def steps_to_take(direction: Direction, records: Iterable[Record], steps: int) -> list[Record]:
    """The first `steps` of the records. Refuses if there are fewer."""
    route = list(islice(records, steps))
    if not route:
        raise Refusal(f"There is nothing to {direction}.")
    if len(route) < steps:
        are = "is" if len(route) == 1 else "are"
        raise Refusal(f"There {are} only {counted(len(route), 'step')} to {direction}.")
    if direction == "undo":
        _refuse_to_bare_secrets(route)
    return route


def _refuse_to_bare_secrets(route: list[Record]) -> None:
    """Whoever undoes the arrival of another copy wants their own play back, and not its secrets shown."""
    last = route[-1]
    if last.topic != "outside edit" or last.text != KEPT_HIDDEN:
        return
    message = (
        "That would show the players all that another copy of the save gives away. "
        f"To undo that copy's own steps, secrets and all: undo {len(route) + 1}"
    )
    if not last.offer:
        raise Refusal(message)
    way_back = f"\nTo go back to the play here: {last.offer}"
    raise Avoidable(message, way_back, "go back to the play here", last.offer)


def sessions_along(direction: Direction, route: list[Record], table: Session) -> list[Session]:
    """The table after each step of the route. Refuses if any of them no longer fits."""
    sessions = []
    for record in route:
        try:
            table = applied(table, record.changes, backwards=direction == "undo")
        except Misfit:
            raise Refusal(
                f'Cannot {direction} "{record.headline}": the save has been edited since, and that step no '
                "longer fits. Change it with set, or restore a backup."
            ) from None
        sessions.append(table)
    return sessions
