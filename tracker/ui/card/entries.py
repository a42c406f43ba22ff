"""What a card is made of. It is all plain values, so that equal parts are laid out only once."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from tracker.core.words import number, quoted
from tracker.session import Member, Session
from tracker.ui.draw.text import Line, clip, plain

BAR = 8
"""The width of a gauge's bar."""
LONGEST_MENTION = 32


class Opens(NamedTuple):
    """A form to open, about the card's character: its verb, the field to start on, and what it is given."""

    verb: str
    start: str = ""
    given: tuple[tuple[str, str], ...] = ()


class Retype(NamedTuple):
    """A value that is edited where it stands."""

    command: str
    """What is typed goes on the end."""
    text: str


class Entry(NamedTuple):
    """One thing on a card. Its commands leave out the character, whose name goes after the verb."""

    label: str
    value: Line = ()
    roll: Opens | None = None
    edit: Retype | Opens | None = None
    steps: tuple[str, str] | None = None
    """The commands for one more and one less. A retyped whole number needs none."""
    remove: str = ""
    part: tuple[str, str] = ("", "")
    """What it is to a form, as in a selection."""
    is_theirs: bool = True
    """Whether it is the character's. If not, its commands are about the scene, and take no name."""

    @property
    def mention(self) -> str:
        """What to call it away from the card: its label, or else the start of its value."""
        return self.label or clip(plain(self.value), LONGEST_MENTION)


class Group(NamedTuple):
    """Entries that stand together, after one title."""

    title: str
    entries: tuple[Entry, ...]
    shape: Literal["flow", "grid", "rows"] = "flow"
    """Side by side; the same, but in columns if they need several rows; or one under another."""
    rank: int = 4
    """From 0 to 9: the lower, the longer it keeps its rows on a short card. At 0 it joins the health bar."""
    own_stats: frozenset[str] = frozenset()
    """Those of the GM's own stats that its game shows, which the end of the card then leaves out."""


CardPart = Callable[[Session, Member], Sequence[Group]]
"""What one game puts on a character's card."""


def groups(*wanted: Group) -> tuple[Group, ...]:
    """Those groups, without the empty ones."""
    return tuple(group for group in wanted if group.entries)


def present(entries: Iterable[Entry | None]) -> tuple[Entry, ...]:
    """Those entries, without the missing ones."""
    return tuple(entry for entry in entries if entry)


def check(what: str) -> Opens:
    """The form for a check of that skill or the like."""
    return Opens("check", "roll", (("what", what),))


def field(name: str, value: object) -> Retype:
    """The way to retype that field of the sheet, which now holds `value`."""
    return Retype(f"set {quoted(name)}=", "" if value is None else str(value))


def adjusting(name: str) -> tuple[str, str]:
    """The commands for one more and one less of that field."""
    return f"adjust {name} 1", f"adjust {name} -1"


def level(base: float, now: float | None = None, unit: str = "") -> Line:
    """A number, with what it has become if that differs."""
    if now is None or now == base:
        return ((number(base) + unit, "bold"),)
    style = "good bold" if now > base else "bad bold"
    return (f"{number(base)}{unit} → ", ""), (number(now) + unit, style)


def figure(label: str, name: str, value: float | None, roll: str = "") -> Entry | None:
    """An entry for the number in that field, if they have one. `roll` is the check that it opens."""
    if value is None:
        return None
    return Entry(label, level(value), check(roll) if roll else None, field(name, value))


def mark(name: str, style: str) -> Entry:
    """An entry for something that `clear` takes off."""
    return Entry("", ((name, style),), remove=f"clear {quoted(name)}")


def command_for(who: Member | None, entry: Entry, command: str) -> str:
    """One of an entry's commands, with the character's name put in if it takes one."""
    verb, _, rest = command.partition(" ")
    return f"{verb} {quoted(who.name)} {rest}" if who and entry.is_theirs else command
