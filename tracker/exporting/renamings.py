"""Telling of a new name in the GM's recap, so that one character is not read as two."""

from typing import NamedTuple

from tracker.core.history import Record
from tracker.exporting.scenes import RecapEntry


class _Renaming(NamedTuple):
    """A change of name, and the entry that tells it once the old name turns out to have been used."""

    old_name: str
    new_name: str
    entry: RecapEntry


class Renamings:
    """Finds the changes of name that the story needs, from the newest record back."""

    def __init__(self) -> None:
        self._untold: list[_Renaming] = []

    def go_back_over(self, record: Record) -> list[RecapEntry]:
        """An entry for each renaming in the record. It stays empty unless the story has the old name."""
        for renaming in self._untold:
            if not renaming.entry and _tells_of(record, renaming.old_name):
                renaming.entry.append(f"{renaming.old_name} is now called {renaming.new_name}.")

        found = []
        for change in record.changes:
            is_of_a_name = change.path[0] == "cast" and change.path[2:] == ("name",)
            # A damaged journal may hold anything there.
            if is_of_a_name and isinstance(change.before, str):
                found.append(_Renaming(change.before, change.after, entry=[]))
        self._untold += found
        return [renaming.entry for renaming in found]


def _tells_of(record: Record, name: str) -> bool:
    """Whether what the recap tells of that record has the name in it."""
    if record.beats:
        return any(name == beat.name or name in beat.words for beat in record.beats)
    return record.topic == "story" and name in record.headline
