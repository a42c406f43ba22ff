"""Reading a line of the players' log as a beat. Lines are known by their wording, as the journal has them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tracker.core.history import Beat, PublicLine, Record
from tracker.core.stored.character import Character

_ENDED = " has ended"
_OPEN_ROLL = re.compile(r", (?P<what>.+): (?P<outcome>[^:]+)")
_ROLL_WORDS = {
    "success": "makes the {what} roll",
    "failure": "fails the {what} roll",
    "critical success": "makes the {what} roll critically",
    "critical failure": "fails the {what} roll critically",
}
_ADJECTIVE = re.compile(
    r"(\w+ly )?(\w{2,}[^e]ed|\w{3,}ing"
    r"|prone|dead|blind|deaf|asleep|afraid|drunk|sick|invisible|unconscious|stable)"
)
"""An effect's name that can follow "is"."""


class SeenLine(NamedTuple):
    """A public line, with what it says of a character if it can be read so."""

    text: str
    beat: Beat | None = None
    other: str = ""
    """The id of a second character, to whom it is done."""


def read_line(record: Record, line: PublicLine, cast: Mapping[str, Character]) -> SeenLine:
    """What one of a record's public lines says. Those older than links stay as they were worded."""
    subject = cast.get(line.about[0]) if line.about else None
    if subject is None or record.links is None or not line.text.startswith(subject.public_name):
        return SeenLine(line.text)
    rest = line.text.removeprefix(subject.public_name).removesuffix(".")
    words = _words(rest, _effects_left(record, subject.id))
    if not words:
        return SeenLine(line.text)
    other = next((who for who in line.about[1:] if who in cast), "")
    return SeenLine(line.text, Beat(subject.id, subject.public_name, words), other)


def _words(rest: str, effects: list[str]) -> str:
    """What follows a character's name, as a predicate. Blank if it cannot be made one."""
    if rest.startswith(" "):
        return rest.removeprefix(" ")
    if roll := _OPEN_ROLL.fullmatch(rest):
        wording = _ROLL_WORDS.get(roll["outcome"], "rolls {what} ({outcome})")
        return wording.format_map(roll.groupdict())
    effect = rest.removeprefix(": ")
    if effect in effects:
        return f"is {_as_state(effect)}"
    if effect.endswith(_ENDED):
        return f"is no longer {_as_state(effect.removesuffix(_ENDED))}"
    return ""


def _as_state(effect: str) -> str:
    return effect if _ADJECTIVE.fullmatch(effect) else f"affected by {effect}"


def _effects_left(record: Record, who: str) -> list[str]:
    """The open effects that a record left on them, if it changed any. An open roll is worded as they are."""
    for change in record.changes:
        if change.path == ("cast", who, "effects"):
            return [effect["name"] for effect in change.after or () if not effect.get("secret")]
    return []
