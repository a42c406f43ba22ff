"""What the interpreter remembers for the length of one step."""

from collections.abc import Mapping
from typing import NamedTuple

from tracker.core.errors import Refusal
from tracker.core.manifest.hooks import Blow
from tracker.games.rule_files.book import RuleDraft
from tracker.games.rule_files.format import limits

NOBODY = ""
"""Stands for the table where a character's id would."""


class Occasion(NamedTuple):
    """Something that has happened to a character, which rules may answer."""

    on: str
    who: str
    given: Mapping[str, int] = {}


class PutOff(NamedTuple):
    """A change to `out` or `dead`, which waits for the step's end."""

    who: str
    name: str
    value: int


class StepNotes:
    """All that has happened in the step so far."""

    def __init__(self) -> None:
        self.occasions: list[Occasion] = []
        self.excess: dict[tuple[str, str], int] = {}
        """How far each number was pushed past its limit, by character and name."""
        self.fired: set[tuple[int, str]] = set()
        """Each rule's index in the book, with each character for whom it has run."""
        self.is_turning = False
        """The marker is on the move, so nobody can go out or come back just now."""
        self.put_off: list[PutOff] = []
        self.turn_opening = NOBODY
        """Whose turn is opening. What falls due for them then is read out with their other reminders."""
        self.blow: Blow | None = None
        """The damage of a group's saves, which is rolled once."""
        self.has_used_faces = False
        """Typed faces are one character's roll, and cannot serve a second."""
        self._set_off = 0

    def count_set_off(self, amount: int) -> None:
        """Count some dice for tables, or actions that fall due. Refuses a step that has too many."""
        self._set_off += amount
        if self._set_off > limits.SET_OFF:
            raise Refusal(
                f"One step stops at {limits.SET_OFF:,} dice rolled on tables and actions made due. "
                "In the rule file, give the rules fewer under roll and due."
            )

    def note_excess(self, who: str, name: str, amount: int) -> None:
        """Note that a number would have gone that much further, but for its limit."""
        if amount:
            self.excess[who, name] = self.excess.get((who, name), 0) + abs(amount)


def notes_of(draft: RuleDraft) -> StepNotes:
    """The notes of that draft's step."""
    if __name__ not in draft.memos:
        draft.memos[__name__] = StepNotes()
    notes: StepNotes = draft.memos[__name__]
    return notes
