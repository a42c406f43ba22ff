"""A gauge: a bounded number on a sheet, such as health or Strain."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tracker.core.commands.draft import Draft
from tracker.core.stored.character import out_of
from tracker.core.words import number

Measure = Callable[[Any, str], int | None]
"""Reads a number from a character, given what stands for the `*` in the field's name."""


def attribute(name: str) -> Measure:
    """The measure that reads one attribute of a character."""
    return lambda who, key: getattr(who, name)


class GaugeLevel(NamedTuple):
    """Where one character's gauge stands, and its bounds. None is no bound."""

    now: int
    least: int | None
    most: int | None

    def moved_by(self, amount: int) -> int:
        """The level after a change. It stops at a bound, and stays put if it is already past that bound."""
        moved = self.now + amount
        if self.most is not None:
            moved = min(moved, max(self.most, self.now))
        if self.least is not None:
            moved = max(moved, min(self.least, self.now))
        return moved

    def __str__(self) -> str:
        return out_of(self.now, self.most)


class Gauge(NamedTuple):
    """What `adjust` and the screen know of a bounded number."""

    now: Measure
    most: Measure = lambda who, key: None
    least: int | None = 0
    change: Callable[[Draft[Any, Any], Any, int], str] | None = None
    """Applies a signed change and words it, where more follows a change than follows a `set`."""
    most_from: tuple[str, ...] = ()
    """The fields that `most` comes from, which showing it would give away."""

    def level(self, who: Any, key: str = "") -> GaugeLevel | None:
        """Where it stands for that character, or None if they do not have it."""
        now = self.now(who, key)
        return None if now is None else GaugeLevel(now, self.least, self.most(who, key))


def change_in_words(old: float, new: float, full: int | None = None) -> str:
    """A change as the log has it: `12 → 9`, or `12 → 9 of 12`."""
    words = f"{number(old)} → {number(new)}"
    return words if full is None else f"{words} of {full}"
