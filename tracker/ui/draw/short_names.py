"""Short forms of names, for wherever room is tight."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from tracker.core.name_forms import NameForms, split_number, telling_words
from tracker.core.names import fold
from tracker.session import Session
from tracker.ui.draw.text import cells, clip, clip_name

_LONGEST_ENDING = 3


class ShortNames(NameForms):
    """Shortens any of some names, so that it cannot be taken for another of them."""

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__(names, cells)
        self._found: dict[tuple[str, int], str] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def in_text(self, text: str, width: int) -> str:
        """The text, with each of the names that is longer than `width` in fewer words."""
        too_long = [name for name in self._names if cells(name) > width and name in text]
        for name in sorted(too_long, key=len, reverse=True):
            text = text.replace(name, self.uncut(name, width))
        return text

    def within(self, name: str, width: int) -> str:
        """The name in at most `width` cells: whole, or in whole words, or as a last resort cut."""
        if cells(name) <= width:
            return name
        if (name, width) not in self._found:
            self._found[name, width] = self._in_words(name, width) or self._cut(name, width)
        return self._found[name, width]

    def _cut(self, name: str, width: int) -> str:
        _, number = split_number(name)
        rivals = [other for other in self._names if other != name and other.endswith(number)]
        taken = {cut for other in rivals for cut in _folded_cuts(other, width)}
        for cut in _cuts(name, width):
            if fold(cut) not in taken:
                return cut
        return clip_name(name, width)


@lru_cache(maxsize=8)
def short_names(names: tuple[str, ...]) -> ShortNames:
    """The short forms of those names. For players, give only the names that they may see."""
    return ShortNames(names)


def cast_short_names(session: Session) -> ShortNames:
    """The short forms of the whole cast's names, for the GM."""
    return short_names(tuple([who.name for who in session.cast.values()]))


@lru_cache(maxsize=256)
def _folded_cuts(name: str, width: int) -> list[str]:
    """Its cuts as they are compared. Every other name asks for them."""
    return [fold(cut) for cut in _cuts(name, width)]


def _cuts(name: str, width: int) -> Iterator[str]:
    """Its forms that break a word, best first: a word's start, the initials, and its start with its end."""
    stem, number = split_number(name)
    room = width - cells(number)
    if room < 2:
        return
    words = telling_words(stem)
    for word in words:
        yield clip(word, room) + number
    initials = "".join(word[0] for word in words)
    if len(words) > 1 and cells(initials) <= room:
        yield initials + number
    for length in range(1, _LONGEST_ENDING + 1):
        ending = stem[-length:]
        if room - cells(ending) >= 2:
            yield clip(stem, room - cells(ending)) + ending + number
