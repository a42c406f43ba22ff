"""Finding the signs on the screen that the tour has yet to explain."""

import re
from collections.abc import Iterable, Sequence

from tracker.ui.draw.text import Line, plain
from tracker.ui.help.tour_steps import TourSign

SHARED_SIGNS = (
    TourSign("▶", "▶ has the turn"),
    TourSign(r"›(?= *[\d.]+f? [●○])", "› is next"),
    TourSign("●", "● is a PC"),
    TourSign("○", "○ is an NPC"),
    TourSign("▌", "▌ is the selection, which the arrows move"),
    TourSign(r"✓(?= *\d)", "✓ has had a turn"),
    TourSign(r"✗(?= *[\d.]+f? [●○])", "✗ is out"),
    TourSign("✎", "✎ has notes"),
    TourSign(r"├(?= [●○])", "├ joins a pack, which takes one turn"),
)
LONGEST_LEGEND = 125
"""How many characters of explanations go with one step. The rest wait for the next."""


class Legend:
    """Explains each sign once, beside a step during which it is on the screen."""

    def __init__(self, signs: Iterable[TourSign]) -> None:
        self._unexplained = list(signs)
        self._shown: dict[TourSign, str] = {}

    @property
    def meanings(self) -> list[str]:
        return list(self._shown.values())

    def turn_page(self) -> None:
        """Take what is being shown as read."""
        self._unexplained = [sign for sign in self._unexplained if sign not in self._shown]
        self._shown = {}

    def look_at(self, picture: Sequence[Line]) -> bool:
        """Explain as many of a picture's signs as there is room for. Returns whether any is new."""
        text = "\n".join(map(plain, picture))
        before = self.meanings
        for sign in self._unexplained:
            found = re.search(sign.pattern, text)
            if not found or sign in self._shown:
                continue
            meaning = sign.meaning.format(found[0])
            if sum(map(len, self.meanings)) + len(meaning) <= LONGEST_LEGEND:
                self._shown[sign] = meaning
        return self.meanings != before
