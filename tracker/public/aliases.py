"""Retelling old lines under the alias that someone has now."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tracker.core.character import Character, name_for_players
from tracker.core.history import Change

NAMING = ("name", "alias", "copy_of", "seen_as")
"""The attributes that make up the name that players see."""
Naming = Mapping[str, Any]


class Aliases:
    """Follows the names of whoever has an alias back through the history."""

    def __init__(self, cast: Mapping[str, Character]) -> None:
        self._now = {key: who.public_name for key, who in cast.items() if who.alias}
        self._then: dict[str, dict[str, Any]] = {
            key: {part: getattr(cast[key], part) for part in NAMING} for key in self._now
        }

    def retellings(self, mentions: Iterable[str]) -> list[tuple[str, str, str]]:
        """For each of them with an alias: their id, a name that they had at this point, and today's."""
        return [
            (who, old, self._now[who])
            for who in mentions
            if who in self._now
            for old in _names(self._then[who])
        ]

    def rewind(self, changes: Sequence[Change]) -> None:
        for change in changes:
            match change.path:
                case ("cast", who):
                    self._now.pop(who, None)
                    if change.before and change.before.get("alias"):  # They keep the one that they left with.
                        self._then[who] = {part: change.before.get(part) for part in NAMING}
                        self._now[who] = _names(self._then[who])[0]
                case ("cast", who, part) if part in NAMING and who in self._now:
                    self._then[who][part] = change.before


def _names(naming: Naming) -> list[str]:
    """A line may be told in the middle of an action, before its alias or its number has been given."""
    return [name for name in (name_for_players(**naming), naming["alias"], naming["name"]) if name]


def retold(text: str, retellings: Sequence[tuple[str, str, str]], others: Iterable[str]) -> str:
    """A line names each character once. The same word later on is an effect's or a state's, and stays.

    `others` are names in it that must stay whole, such as Ada Quinn beside an Ada who has an alias.
    """
    names = sorted({*(old for _, old, _ in retellings), *others}, key=len, reverse=True)
    done: set[str] = set()

    def swap(found: re.Match[str]) -> str:
        for who, old, new in retellings:
            if old == found[0] and who not in done:
                done.add(who)
                return new
        return found[0]

    return re.sub(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", swap, text)
