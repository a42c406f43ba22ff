"""Where in a file each part came from, and what was found wrong there."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.core.model import printable
from tracker.core.toml.lines import find_lines
from tracker.core.toml.syntax import Steps

MOST_PROBLEMS = 100
LONGEST_KEY_SHOWN = 60


@dataclass(eq=False, slots=True)
class Location:
    """A place in the file, with the words by which a message names it."""

    written: Steps = ()
    """The keys as the file spells them."""
    label: str = ""
    inside: dict[str | int, "Location"] = field(default_factory=dict)
    """By the session's own steps, which differ from the file's."""

    def key(self, key: str) -> "Location":
        """The place of a key in the table that is here."""
        shown = key[:LONGEST_KEY_SHOWN]
        label = f"{self.label} > {shown}" if self.label else shown
        return Location((*self.written, key), label)

    def entry(self, step: str | int | None, title: str) -> "Location":
        """The place of an item in the list that is here.

        `step` is None for a lone value that stands for a list of one.
        """
        written = self.written if step is None else (*self.written, step)
        return Location(written, f"{self.label} {title}")

    def find(self, path: Steps) -> "Location":
        """The place that a path into the session came from."""
        spot = self
        for step in path:
            spot = spot.inside.get(step) or spot.key(str(step))
        return spot


class TooManyProblems(Exception):
    """Reading on would only bury the problems that have been found."""


class _Finding(NamedTuple):
    """One problem, and the line that it is on."""

    line: int
    """0 if it is not known."""
    message: str


class Findings:
    """The problems found in one file. False while there are none."""

    def __init__(self) -> None:
        self._messages: dict[Steps, list[str]] = {}
        self._count = 0

    def __bool__(self) -> bool:
        return self._count > 0

    def add(self, spot: Location, message: str) -> None:
        """Note a problem. Raises `TooManyProblems` once there are enough."""
        self._count += 1
        if self._count > MOST_PROBLEMS:
            raise TooManyProblems
        message = message[0].upper() + message[1:]
        if spot.label:
            message = f"{spot.label}: {message}"
        self._messages.setdefault(spot.written, []).append(message)

    def has_any_at(self, spot: Location) -> bool:
        """Whether a problem has been noted at that place."""
        return spot.written in self._messages

    def worded(self, name: str, text: str) -> list[str]:
        """A line for each problem, in the order of the file, which has that name and text."""
        lines = find_lines(text, self._messages)
        found: list[_Finding] = []
        for place, messages in self._messages.items():
            found += [_Finding(lines.get(place, 0), message) for message in messages]
        found.sort(key=lambda finding: finding.line)
        if self._count > MOST_PROBLEMS:
            found.append(_Finding(0, "There are more problems. Fix these, then check again."))

        worded = []
        for line, message in found:
            where = f"{name}, line {line}" if line else name
            worded.append(printable(f"{where}: {message}"))
        return worded
