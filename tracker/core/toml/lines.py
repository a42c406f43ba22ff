"""Finding the line on which something is written, since tomllib does not keep it."""

import re
import tomllib
from collections.abc import Iterable

from tracker.core.toml.syntax import STRING, Steps

_COMMENT = r"#[^\n]*"
_PUNCTUATION = r"[][{}=,.\n]"
_BARE_WORD = r"[^][{}=,.\s#\"']+"
_TOKEN = re.compile(f"{STRING}|{_COMMENT}|{_PUNCTUATION}|{_BARE_WORD}")


def find_lines(text: str, places: Iterable[Steps]) -> dict[Steps, int]:
    """The line of each place, or else of the nearest thing that holds it."""
    ways = {place: _way_to(place) for place in places}
    scan = _Scan(text, wanted=set().union(*ways.values()))
    scan.document()

    lines = {}
    for place, way in ways.items():
        for holder in way:
            if holder in scan.found:
                lines[place] = scan.found[holder]
    return lines


def _way_to(place: Steps) -> list[Steps]:
    """Each place that holds this one, outermost first, and then the place itself."""
    return [place[:length] for length in range(1, len(place) + 1)]


class _Scan:
    """Follows the structure only, of text that tomllib has accepted."""

    def __init__(self, text: str, wanted: set[Steps]) -> None:
        self.found: dict[Steps, int] = {}
        self._wanted = wanted
        self._tokens = (found[0] for found in _TOKEN.finditer(text) if not found[0].startswith("#"))
        self._token = next(self._tokens, "")
        self._line = 1
        self._last_entry: dict[Steps, int] = {}

    def document(self) -> None:
        """Read on until the line of every wanted place is in `found`."""
        table: Steps = ()
        while self._token and len(self.found) < len(self._wanted):
            if self._token == "[":
                table = self._header()
            elif self._token != "\n":
                self._assignment(table)
            while self._token and self._take() != "\n":
                pass

    def _take(self) -> str:
        taken = self._token
        self._token = next(self._tokens, "")
        self._line += taken.count("\n")
        return taken

    def _note(self, place: Steps) -> Steps:
        if place in self._wanted:
            self.found.setdefault(place, self._line)
        return place

    def _keys(self) -> list[str]:
        keys = []
        while self._token not in ("", "=", "]", "}", "\n"):
            key = self._take()
            if key != ".":
                keys.append(_unquoted(key))
        return keys

    def _header(self) -> Steps:
        """Read `[table]` or `[[entry]]`, and give the place that it opens."""
        self._take()
        is_entry = self._token == "["
        if is_entry:
            self._take()
        keys = self._keys()
        place: Steps = ()
        for count, key in enumerate(keys, 1):
            place = self._note((*place, key))
            if is_entry and count == len(keys):
                self._last_entry[place] = self._last_entry.get(place, -1) + 1
            if place in self._last_entry:
                place = self._note((*place, self._last_entry[place]))
        return place

    def _assignment(self, place: Steps) -> None:
        for key in self._keys():
            place = self._note((*place, key))
        if self._token == "=":
            self._take()
            self._value(place)

    def _value(self, place: Steps) -> None:
        if self._token not in ("[", "{"):
            while self._token not in ("", ",", "]", "}", "\n"):
                self._take()
            return
        is_list = self._take() == "["
        index = 0
        while self._token not in ("", "]", "}"):
            if self._token in (",", "\n"):
                if self._take() == ",":
                    index += 1
            elif is_list:
                self._value(self._note((*place, index)))
            else:
                self._assignment(place)
        self._take()


def _unquoted(key: str) -> str:
    if key[0] == '"' and "\\" in key:
        try:
            return str(tomllib.loads(f"key = {key}")["key"])
        except ValueError:
            return key
    return key[1:-1] if key[0] in "\"'" else key
