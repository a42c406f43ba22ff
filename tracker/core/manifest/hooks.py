"""What a game may offer to the code that every table shares."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tracker.core.commands.arguments import AnyScope, Choice
from tracker.core.commands.command import FormLayout
from tracker.core.commands.draft import Draft
from tracker.core.dice.dice import Dice
from tracker.core.dice.odds import Odds
from tracker.core.stored.character import Character, TrackName
from tracker.core.stored.score import Score

MINUTES_IN_A_DAY = 24 * 60


class Scoring(NamedTuple):
    """How a game gives someone a place in an order."""

    score: Callable[[Draft[Any, Any], TrackName, Any, str, int | None], Score | None]
    """Works out a score from the word typed and any real roll. None if the word is not this game's.

    With no word it is `auto` and then, if no game has an answer to that, `usual`.
    """
    tie_breaks: Callable[[Any, TrackName], tuple[float, ...]] = lambda who, track: ()
    ways: Sequence[Choice] = ()
    hint: Callable[[Any, TrackName], str] = lambda who, track: ""
    """For the roll call. Off the initiative track, only someone with a hint is rolled for."""
    fixed: Callable[[Any], str] = lambda who: ""
    """What their initiative is, if it takes no roll, such as "Basic Speed 6"."""
    roll_prefix: Callable[[Any, Any, TrackName], str] = lambda session, who, track: ""
    """What marks the number that they call out as a roll, such as the r of r41. Blank if it is a score."""


class SkillKind(NamedTuple):
    """How the `skill` command reaches a game's skills."""

    example: str
    of: Callable[[Any], dict[str, Any]]
    give: Callable[[Any, str, str, str | None], str | None]
    """Takes the name, level and stat as typed, and words the result. None if the level is another game's."""
    stats: Sequence[str] = ()
    hint: str = ""
    """What the form says of the level, if that is more than a number."""
    defaults: Callable[[Any], dict[str, Any]] = lambda who: {}
    """The skills that they lack, and have been given a way to try."""


class AskedValue(NamedTuple):
    """Something that a check may be given as NAME=VALUE."""

    name: str
    default: str
    hint: str
    is_shown: bool = True
    """Its form has a row for it."""


class Checkable(NamedTuple):
    """Something that a character can roll against, such as a skill."""

    name: str
    detail: str = ""
    ready: bool = True
    """False if rolling it would have to ask for a number."""
    may_attack: bool = True
    """False if it is no attack, even with a target."""
    asks: Sequence[AskedValue] = ()
    takes_vs: bool = False
    """It uses `vs=`, although its outcome is a word and no total."""
    title: str = ""
    """What a rule file calls the action. Blank for anything else."""


class FightTerms(NamedTuple):
    """The options of `check` that only an attack or a defence has. `verbs/fight_options.py` declares them."""

    range: int | None = None
    """Yards to the target."""
    fire: int | None = None
    """How many shots."""
    deceptive: int = 0
    maneuver: str | None = None
    retreat: bool = False
    with_: str | None = None
    """The weapon to parry with."""


class FightForms(NamedTuple):
    """How a game's attacks and defences appear on the form of `check`."""

    layout: Callable[[Any, str], FormLayout | None]
    """The fields for that character's roll of that name. None if it is no attack or defence."""
    choices: Callable[[str, Any], Iterable[Choice]]
    """What the option of that name could be, for that character."""
    suggestion: Callable[[str, Any, str, Any], str]
    """What an option starts as. It takes the option's name, who rolls, the roll's name and any target."""


class EffectRules(NamedTuple):
    """How the `effect` command reaches what a game knows by name."""

    names: Callable[[list[str]], list[str]]
    """Takes the usual effects on offer, and gives those to offer at this game's table."""
    take: Callable[[Draft[Any, Any], Any, str], bool]
    """Does what that name stands for in place of an effect. Returns whether it stood for anything."""


class CheckTerms(NamedTuple):
    """The options of `check`. Each game reads those that mean something to it."""

    mod: int = 0
    level: str | None = None
    at: str | None = None
    target: Character | None = None
    vs: int | None = None
    hit: int | None = None
    """Which of the blows on them a defence meets, counting back."""
    fight: FightTerms = FightTerms()
    asked: Mapping[str, str] = {}
    """What was given for its `AskedValue`s."""


class Trial(NamedTuple):
    """One character's check, ready to roll."""

    odds: Callable[[], Odds]
    roll: Callable[[list[str]], tuple[Any, str]]
    """From the rolls as typed, says what happens. Returns the outcome, and what players may hear of it."""
    rolls: int = 1
    fight_terms_used: tuple[str, ...] = ()
    """The names of the `FightTerms` that mean something to it. `check` refuses the others."""


class OpenRoll(NamedTuple):
    """A check that anyone can make, always on the same dice."""

    name: str
    title: str
    dice: str


class Checks(NamedTuple):
    """How the `check` command reaches a game's rolls."""

    names: Callable[[Any], Iterable[Checkable]]
    trial: Callable[[Draft[Any, Any], Any, str, CheckTerms], Trial]
    takes_number: Callable[[Any, str], bool] = lambda who, typed: False
    levels: Sequence[str] = ()
    roll_hint: str = ""
    """What the form says of the roll, if it takes more than a total."""
    leading: Callable[[Any, Any], Sequence[str]] = lambda session, who: ()
    """The names that the scene calls for, which a list of that character's rolls starts with."""
    likely: Callable[[AnyScope, Any], str] = lambda scope, who: ""
    """The name that their form starts with while no roll is due. Blank if the game has no guess."""
    is_how_they_attack: Callable[[Any], bool] = lambda who: False
    """Whether they have no other way to attack, so that the screen ranks `check` higher. It must be quick."""
    open_to_all: Callable[[], Iterable[OpenRoll]] = tuple
    """What any PC may offer from a phone. None of it depends on a sheet, so none of it is secret."""
    load_forms: Callable[[], FightForms] | None = None
    tries_unknown: Callable[[Any], bool] = lambda who: False
    """Whether they may try what is not on their sheet. `trial` then gets the name as it was typed."""
    is_whole_name: Callable[[Any, str], bool] = lambda session, typed: False
    """Whether that names a skill of its own at this table, and so is short for no other."""
    asked: Collection[str] = ()
    """The name of every `AskedValue` that any of its checks has."""


class Respite(NamedTuple):
    """A stretch of rest, and the ids of those who take it."""

    length: int
    """In minutes."""
    everyone: Sequence[str]
    indulged: Sequence[str] = ()
    is_by_name: bool = False
    """The GM has said who rests."""

    @property
    def days(self) -> int:
        return self.length // MINUTES_IN_A_DAY

    @property
    def minutes(self) -> int:
        """Beyond the whole days."""
        return self.length % MINUTES_IN_A_DAY


class Resting(NamedTuple):
    """How the `rest` command reaches a game's rules."""

    take: Callable[[Draft[Any, Any], Respite], None]
    """Does what the rest does for those who have this game's numbers, and says so."""
    is_worn: Callable[[Any], bool] = lambda who: False
    """Whether a rest is worth offering for that character. It must be quick."""
    indulges: bool = False
    """Whether being indulged makes a difference."""


class Blow(NamedTuple):
    """Damage with a type or a location, which a game has to work through."""

    amount: int
    working: str
    """The dice; blank for a plain number."""
    type: str = ""
    divisor: str = ""
    at: str | None = None
    armour: int | None = None
    halved: bool = False
    vulnerable: tuple[str, ...] = ()
    """What the GM says that it is, of the things that a target is vulnerable to."""
    parts: tuple[tuple[int, str], ...] = ()
    """For a rule file to work through: each amount, with its type or a blank."""


class TypedDamage(NamedTuple):
    """How `hurt` and the parser reach a rule file's damage."""

    continues: Callable[[str, str], bool]
    """Whether, after that formula, that word is more of the same damage."""
    dice: Callable[[str], list[Dice]]
    """The dice of each part of some damage. Empty if it has a built-in game's type."""
    roll: Callable[[Draft[Any, Any], str, int | None], Blow | None]
    """Rolls the damage that was typed, or takes the real roll. None if it has a built-in game's type."""
    land: Callable[[Draft[Any, Any], Any, Blow], int]
    """Says its working, and returns what was taken."""
    typed_as: Callable[[Any, str, str], str]
    """Takes a target, the damage typed and a hit's damage. Adds the hit's type, if none was typed."""
    types: Sequence[str]


class AbilityUse(NamedTuple):
    """An ability that has been paid for, and the check that its targets make, if any."""

    name: str
    lines: Sequence[str]
    save: str = ""
    vs: int = 0
    asked: Mapping[str, str] = {}
    is_attack: bool = False
    """It deals damage, which anyone can see."""


class OwnMove(NamedTuple):
    """A weapon or an ability, as its owner's player sees it."""

    name: str
    terms: str
    level: str = ""
    """Only a weapon has one."""
    dice: str = ""
    """What a weapon rolls, unless a formula chooses that."""


class Abilities(NamedTuple):
    """How the `use` command, and a player's own sheet, reach a rule file's abilities."""

    of: Callable[[Any], Iterable[Choice]]
    use: Callable[[Draft[Any, Any], Any, str, str], AbilityUse]
    """Takes its name as typed, and any real damage."""
    save_title: Callable[[Any, str], str]
    """The title of the save that one of their abilities calls for, by its name as typed; or a blank."""
    own_moves: Callable[[Any], Iterable[OwnMove]]


class Blows(NamedTuple):
    """How the `hurt` command reaches a game's rules for damage."""

    land: Callable[[Draft[Any, Any], Any, Blow], int]
    """Says its working, and returns the injury."""
    locations: Callable[[Any], Iterable[Choice]]
    vulnerabilities: Callable[[Any], Iterable[Choice]] = lambda who: ()
