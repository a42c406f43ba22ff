"""How an engagement has come out, from what players have been shown."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.core.manifest.public import CONCLUDED, ENDS_AT, PublicMap


class PublicEnding(NamedTuple):
    """A state with its course of action, and who ends in it."""

    state: str
    course: str
    names: tuple[str, ...]


def outcome_on(board: PublicMap) -> tuple[PublicEnding, ...]:
    """The outcome of an engagement whose play is over, and which is not yet concluded."""
    endings = []
    for state in board.states:
        if names := tuple(who.name for who in state.occupants):
            endings.append(PublicEnding(state.name, state.course, names))
    return tuple(endings)


def outcome_told(lines: Sequence[str]) -> tuple[PublicEnding, ...]:
    """The outcome in one step's public lines, if that concluded an engagement."""
    if CONCLUDED not in lines:
        return ()
    names: dict[str, list[str]] = {}
    for line in lines:
        name, _, ending = line.partition(ENDS_AT)
        if ending:
            names.setdefault(ending, []).append(name)
    endings = []
    for ending, there in names.items():
        state, _, course = ending.partition(": ")
        endings.append(PublicEnding(state, course, tuple(there)))
    return tuple(endings)
