"""What the rest of the screen knows of the tour. The tour itself is loaded only when it starts."""

from collections.abc import Sequence
from typing import Protocol

from tracker.ui.draw.text import Line

TOUR = "tour"
"""The action that starts it."""


class Tour(Protocol):
    """A tour in progress."""

    def goes_on(self) -> bool:
        """Catch up with the table after a key or a click, and return whether any of the tour is left."""

    def lines(self, width: int) -> list[Line]:
        """What to do now, and what the newest signs mean."""

    def look_at(self, picture: Sequence[Line]) -> bool:
        """Find the signs in a picture, and return whether that changes the tour's lines."""
