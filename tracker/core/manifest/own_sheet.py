"""The pieces of the sheet that a player sees of their own character. Each game fills in its part."""

from collections.abc import Callable, Collection, Iterable, Sequence
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from tracker.core.names import fold
from tracker.core.words import number

Tone = Literal["", "good", "warn", "bad", "mind", "dim"]
Shape = Literal["vitals", "tags", "tiles", "grid", "rows", "brief", "notches"]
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
    shape: Shape = "rows"
    """Vitals join the health bar at the top, and tags with no title join the effects."""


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


class KeptBack(frozenset[str]):
    """The folded names of the fields that a player may not see of their own character."""

    def any_of(self, *fields: str) -> bool:
        """Whether one of those fields is among them."""
        return any(fold(field) in self for field in fields)


class OwnPart(NamedTuple):
    """What one game shows a seated player. It sees nothing of the session but their character."""

    groups: Callable[[Any, KeptBack], Sequence[OwnGroup]] = lambda who, kept_back: ()
    """It is given a copy in which the secrets are blank. It leaves out any line that a blank makes false."""
    secrets: Callable[[Any, Collection[str]], Iterable[str]] = lambda who, chosen_games: ()
    """The fields that its rules keep from that character's own player, unless they are revealed."""
    betrayed_by: Callable[[Any, KeptBack], Iterable[str]] = lambda who, kept_back: ()
    """Other fields that would give away those that are kept back."""


def own_group(title: str, lines: Iterable[OwnLine | None], shape: Shape = "rows") -> OwnGroup:
    """A group of those lines, without the missing ones."""
    return OwnGroup(title, tuple(line for line in lines if line), shape)


def own_check(what: str, dice: str, start: str = "roll") -> OwnRoll:
    """A check of that skill or the like."""
    return OwnRoll("check", (("what", what),), what, dice, start)


def own_level(label: str, usual: float, now: float | None = None, roll: OwnRoll | None = None) -> OwnLine:
    """A line for a number, with what it has become if that differs."""
    if now is None or now == usual:
        return OwnLine(label, number(usual), roll=roll)
    return OwnLine(label, number(now), usual=number(usual), tone="good" if now > usual else "bad", roll=roll)


def own_gauge(label: str, now: int, most: int | None, tone: Tone = "") -> OwnLine:
    """A line for a gauge; or for its figure alone, if it has no maximum."""
    if most is None or most <= 0:
        return OwnLine(label, number(now))
    return OwnLine(label, number(now), str(most), gauges=(OwnGauge(now, most, tone),))
