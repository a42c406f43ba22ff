"""The pieces of the sheet that a player sees of their own character. Each game fills in its part."""

from hashlib import sha256
from typing import Literal, NamedTuple

Tone = Literal["", "good", "warn", "bad", "mind", "dim"]
KEY_LENGTH = 12


class OwnRoll(NamedTuple):
    """What a line rolls: the GM's form for it, less the character, and what the phone says."""

    verb: str
    given: tuple[tuple[str, str], ...]
    title: str
    dice: str
    start: str = "roll"

    @property
    def key(self) -> str:
        """What stands for it on the page. It stays the same while the numbers change."""
        return sha256(repr((self.verb, self.given)).encode()).hexdigest()[:KEY_LENGTH]


class OwnGauge(NamedTuple):
    """A bar, or a row of notches."""

    now: int
    most: int
    tone: Tone = ""
    label: str = ""
    """For a line that has several."""
    has_notches: bool = False


class OwnLine(NamedTuple):
    """One thing on the sheet."""

    label: str
    value: str = ""
    most: str = ""
    usual: str = ""
    """What the value is with nothing in force, if that differs."""
    note: str = ""
    tone: Tone = ""
    gauges: tuple[OwnGauge, ...] = ()
    roll: OwnRoll | None = None


class OwnGroup(NamedTuple):
    """Lines that stand together, under one title."""

    title: str
    lines: tuple[OwnLine, ...]
    shape: Literal["vitals", "tiles", "grid", "rows", "notches", "tags"] = "rows"
    """Vitals join the health bar at the top, whichever game they come from."""


class OwnSheet(NamedTuple):
    """All that a player sees of their own character. It holds no id."""

    name: str
    groups: tuple[OwnGroup, ...]

    def roll_for(self, key: object) -> OwnRoll | None:
        """What the line with that key rolls, if the sheet has such a line."""
        for group in self.groups:
            for line in group.lines:
                if line.roll and line.roll.key == key:
                    return line.roll
        return None
