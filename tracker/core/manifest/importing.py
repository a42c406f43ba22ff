"""What a game tells the reader of rosters and character files."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass
class ImportedSheet:
    """One character, as read from a file."""

    name: str
    fields: dict[str, Any]
    """Only what the file speaks of, so that a refresh leaves the rest alone."""
    summary: str = ""
    remarks: list[str] = field(default_factory=list)
    score: float | None = None
    """Their score in the initiative order."""
    is_rolled: bool = False
    """Its health came from dice, and would differ at each reading."""
    rules: str | None = None
    """The shipped rule file that it was made for."""


class RosterWords(NamedTuple):
    """What a game changes about the meaning of a roster's headings."""

    meanings: Callable[[Collection[str]], Mapping[str, str]] = lambda fields: {}
    """From the fields that the other headings give: a heading, and the field that it then means."""
    percentiles: Sequence[str] = ()
    """Fields in which a workbook's 0.55 is 55."""
    skilled_initiative: Sequence[str] = ()
    """Beside any of these fields, Initiative is a skill and not a score."""
    signs: Sequence[str] = ()
    """The game's newer fields are read only beside one of these fields. Elsewhere such a column is a stat."""
    companions: Callable[[Collection[str]], Sequence[str]] = lambda fields: ()
    """The blank columns that an export adds to those fields, so that each is read back as it was meant."""
    skill_field: str = ""
    skill_mark: str = ""
    """What tells the game's skill levels from others, such as %."""
    own_headings: Sequence[str] = ()
    """Those that no other game uses. Here and below, a heading is in lower case, with no spaces."""
    shared_headings: Sequence[str] = ()
    """Those that other games use too, which are stats if none of their cells fits."""
    abilities: Sequence[str] = ()
    """Those that are stats beside an ability that only other games have, such as Wis."""
    beside_abilities: Sequence[str] = ()
    """Those that are stats beside such an ability or an armour class, unless our own headings are there."""
    common_fields: Sequence[str] = ()
    """Fields that most games have, such as XP. Alone, they give stats at a table that lacks this game."""


class FileKind(NamedTuple):
    """A kind of character file that `import` reads. A folder is searched for the first of its suffixes."""

    suffixes: Sequence[str]
    opening: str
    """A pattern for how its text starts, which tells it under any other name."""
    most_bytes: int
    read: Callable[[str, str, str], ImportedSheet]
    """From the text, and the file's stem and suffix."""
