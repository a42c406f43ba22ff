"""A game's manifest: all that shared code knows of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from tracker.core.commands.command import Command
from tracker.core.commands.draft import Draft, Listener
from tracker.core.commands.events import Period
from tracker.core.dice.dice import Dice
from tracker.core.manifest.hooks import (
    Abilities,
    Blows,
    Checks,
    EffectRules,
    Resting,
    Scoring,
    SkillKind,
    Trial,
    TypedDamage,
)
from tracker.core.manifest.importing import FileKind, RosterWords
from tracker.core.manifest.maps import MapHooks
from tracker.core.manifest.public import TableSecret
from tracker.core.manifest.waiting import Answers, Queue
from tracker.core.model import Model
from tracker.core.problems import Problem
from tracker.core.sheet.fields import Field
from tracker.core.stored.base_session import Settings
from tracker.core.stored.character import Character, TrackName

if TYPE_CHECKING:
    from tracker.core.manifest.own_sheet import OwnPart


class Stored(NamedTuple):
    """What a game keeps in a save."""

    sheet: type[Character] = Character
    """What it stores of a character. Each attribute needs a default, and a field that describes it."""
    load_fields: Callable[[], Sequence[Field]] = tuple
    """Called on first use. They load apart from the commands, since every table reads every game's."""
    parts: Mapping[str, Model] = {}
    """What else it stores in the session: each part's name, and its blank."""
    settings: type[Settings] = Settings
    tracks: Sequence[TrackName] = ()
    problems: Callable[[Any], Iterable[Problem]] = lambda session: ()
    """Finds whatever does not add up between those parts."""


class Play(NamedTuple):
    """How a game takes part in the commands that every table has."""

    listen: Listener | None = None
    periods: Sequence[Period] = ()
    """What `end` offers besides the scene and the game session."""
    scoring: Scoring | None = None
    skills: SkillKind | None = None
    checks: Checks | None = None
    blows: Blows | None = None
    rest: Resting | None = None
    load_effects: Callable[[], EffectRules] | None = None
    damage: TypedDamage | None = None
    abilities: Abilities | None = None
    tables: Mapping[str, Callable[[Draft[Any, Any], int], Trial]] = {}
    """Its tables of results, for `roll NAME`. Each takes the draft and the modifier."""
    conditions: Mapping[str, str] = {}
    """The effects that its rules know, each with what it does."""
    maps: MapHooks | None = None
    answers: Mapping[str, Answers] = {}
    """For whatever it leaves waiting, by the name of the entry's rule."""
    queue: Queue | None = None
    secret: TableSecret | None = None
    rolls_under: Callable[[Dice], bool] = lambda dice: False
    """Whether those are the dice of its checks, and a low roll is the better one."""
    load_own_part: Callable[[], "OwnPart"] | None = None
    """What a seated player sees of their own character. Only a table with seats loads it."""


class Vocabulary(NamedTuple):
    """The words that a game adds: its commands, its help, and what it reads in other files."""

    commands: Sequence[type[Command]] = ()
    values: Mapping[str, Callable[[Any], Any]] = {}
    """What `get KEY` can read of the whole table."""
    help_topics: Mapping[str, str] = {}
    """The rules in brief, by topic."""
    files: Sequence[FileKind] = ()
    roster: RosterWords = RosterWords()
    stand_ins: Sequence[type[Command]] = ()
    """A rule file's own versions of built-in commands, which take their verbs at its table."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """A game's manifest."""

    title: str
    name: str = ""
    """As the `games` command spells it."""
    covers: str = ""
    """What choosing it adds to a table, in a few words, for the start screen."""
    rank: int = 1
    """Where several games could answer for one character, the lowest is asked first."""
    is_declared: bool = False
    """It is a rule file's. Its names win over those of the built-in games."""
    stored: Stored = field(default_factory=Stored)
    play: Play = field(default_factory=Play)
    load: Callable[[], Vocabulary] = Vocabulary
    """Called on first use, so that a launch does not build the commands of a game that is not played."""
    screen: object = None
    """Its `GameScreen`; or, so that a script need not load it, where that is: "package.module:NAME".

    A rule file gives a function that makes it.
    """

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self.load()

    @cached_property
    def fields(self) -> Sequence[Field]:
        return self.stored.load_fields()
