"""A character's score in a turn order, before they are seated by it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from tracker.core.stored.character import Character

USUAL = "usual"
"""The word for a score from the table's usual stat, which someone who lacks that stat is given."""
C = TypeVar("C", bound=Character)


class Score(NamedTuple):
    """What someone scored for a place in an order, and how."""

    value: float
    working: str = ""
    failed: bool = False
    dice: str = ""
    """What was rolled, if it is worth keeping as the character's own."""


def usual_stat(cast: Iterable[C], stat_of: Callable[[C], float | None]) -> float | None:
    """The middle value of a stat among those in play. None unless more have it than have their own dice."""
    playing = [who for who in cast if not who.benched]
    stats = [stat_of(who) for who in playing if not who.init_dice]
    known = sorted(stat for stat in stats if stat is not None)
    with_own_dice = len(playing) - len(stats)
    if len(known) <= with_own_dice:
        return None
    lower_middle = (len(known) - 1) // 2
    return known[lower_middle]
