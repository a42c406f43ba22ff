"""Returning a sheet's own gauges to their start when their moment comes."""

from collections.abc import Iterable
from typing import Any

from tracker.core.commands.draft import Draft
from tracker.core.stored.character import Refill

MINUTES_OF_REST: dict[Refill, int] = {"break": 60, "day": 8 * 60}
"""The least rest that refills a gauge of each kind."""


def refilled_by_rest(minutes: int) -> list[Refill]:
    """The kinds of gauge that a rest of that length refills."""
    return [kind for kind, least in MINUTES_OF_REST.items() if minutes >= least]


def refill(draft: Draft[Any, Any], everyone: Iterable[str], *moments: Refill) -> None:
    """Refill those characters' gauges of those kinds."""
    for key in everyone:
        for index, stat in enumerate(draft.cast[key].stats):
            if stat.left is not None and stat.refill in moments:
                draft.character(key).stats[index].left = None
                draft.say(f"{draft.cast[key].name}'s {stat.name} is back to {stat.fresh}.", "turn")
