"""Shorter forms of names, in whole words, for the terminal and the players' pages alike."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import pairwise

from tracker.core.names import fold

_TITLES = frozenset({"the", "a", "an", "sir", "dame", "lord", "lady", "mr", "mrs", "ms", "miss", "dr", "st"})
"""Words that name nobody when they stand alone."""
_PUNCTUATION = "\"'“”‘’()[],;:.-–—"


class NameForms:
    """Gives any of some names in fewer words, so that it cannot be taken for another of them."""

    def __init__(self, names: Iterable[str], cells: Callable[[str], int]) -> None:
        """`cells` measures a text's width."""
        self._names = set(names)
        self._cells = cells

    def uncut(self, name: str, width: int) -> str:
        """The name in whole words: within `width` if it can be, and else in as little more as it needs."""
        for room in range(width, self._cells(name)):
            if form := self._in_words(name, room):
                return form
        return name

    @cached_property
    def _claims(self) -> Counter[str]:
        """How many of the names each form could stand for."""
        return Counter(form for name in self._names for form in _readings(name))

    def _in_words(self, name: str, width: int) -> str:
        own_claim = 1 if name in self._names else 0
        for form in _forms(name):
            if self._cells(form) <= width and self._claims[fold(form)] <= own_claim:
                return form
        return ""


def split_number(name: str) -> tuple[str, str]:
    """The name without a copy's number; and that number with its space, or nothing."""
    stem, _, number = name.rpartition(" ")
    if stem.strip() and number.isdecimal():
        return stem, f" {number}"
    return name, ""


def telling_words(stem: str) -> list[str]:
    """The words that someone could be called by: no title, and no "of" or "van" among capitals."""
    words = [word.strip(_PUNCTUATION) for word in stem.split()]
    words = [word for word in words if len(word) > 1 and fold(word) not in _TITLES]
    capitalised = [word for word in words if not word.islower()]
    return capitalised or words or [stem]


@lru_cache(maxsize=1024)
def _forms(name: str) -> list[str]:
    """Its forms in whole words, best first. The start leads, since that is what a GM types."""
    stem, number = split_number(name)
    telling = telling_words(stem)
    words = stem.split()
    forms = []
    for count in reversed(range(2, len(words))):
        opening = " ".join(words[:count]).rstrip(",;:")
        if opening.endswith(tuple(telling)):
            forms.append(opening)

    first, *later = telling
    forms.append(first)
    for word in reversed(later):
        if _follows_a_small_word(word, words):
            continue
        forms += [f"{first} {word[0]}.", f"{first[0]}. {word}", word]
    return [form + number for form in forms]


def _follows_a_small_word(word: str, words: list[str]) -> bool:
    """Whether it ends a phrase such as "of the Vale", and so is no name by itself."""
    return word[0].isupper() and any(before.islower() and after == word for before, after in pairwise(words))


def _readings(name: str) -> set[str]:
    """All that could be read as that name. "Orc" could be Orc 2."""
    stem, _ = split_number(name)
    return {fold(form) for form in (name, stem, *_forms(name), *_forms(stem))}
