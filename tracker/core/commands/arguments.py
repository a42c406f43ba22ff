"""What a command declares of each argument, for the parser, completion and its form."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from tracker.core.commands.library import Library
from tracker.core.errors import Refusal
from tracker.core.stored.base_session import BaseSession, find_many, find_one, group_called
from tracker.core.stored.character import Character, TrackName

S = TypeVar("S", bound=BaseSession, covariant=True)
C = TypeVar("C", bound=Character, covariant=True)


class Choice(NamedTuple):
    """One of the things that an argument could be."""

    value: str
    detail: str = ""
    title: str = ""
    """What a form shows in place of the value, if that is a name for the command line."""

    def titled(self, title: str) -> "Choice":
        """The same choice, shown under that title."""
        return self._replace(title=title)


@dataclass(frozen=True)
class Scope(Generic[S, C]):
    """What completion and a form's suggestions may look at."""

    session: S
    values: Mapping[str, str] = field(default_factory=dict)
    """The command's other arguments, as typed so far."""
    selected: Mapping[str, str] = field(default_factory=dict)
    """Names of what is selected: who, track, state, other (a transition's far end), die, cue, handicap."""
    track: TrackName | None = None
    library: Library | None = None

    def who(self, argument: str = "who") -> C | None:
        """The character that an argument names so far, if it names one."""
        cast: Any = self.session.cast
        typed = self.values.get(argument, "")
        try:
            if group_called(cast, typed):
                return None
            found: C = find_one(self.session, cast, typed, self.track)
        except Refusal:
            return None
        return found

    def group(self, argument: str = "who") -> list[C]:
        """Those whom a list names so far; nobody while a name in it finds no one."""
        cast: Any = self.session.cast
        words = (word.strip(' "') for word in self.values.get(argument, "").split(","))
        try:
            return find_many(self.session, cast, list(filter(None, words)), self.track)
        except Refusal:
            return []


AnyScope = Scope[Any, Any]
Choices = Callable[[AnyScope], Iterable[Choice | str]]
Suggest = Callable[[AnyScope], str]


class Syntax(NamedTuple):
    """How the parser reads an argument, and how a form's text is written for it."""

    shape: Literal["word", "words", "text", "line", "pairs"] = "word"
    """One word; all remaining words; the rest as free text; the rest as a command; or NAME=VALUE pairs."""
    parse: Callable[[str], Any] | None = None
    dice: bool = False
    """It takes a formula, whose spaces need no quotes."""
    spell: Callable[[str], str] | None = None
    """A form's field needs fewer quotes and commas than a command: this turns its text into the words."""
    names: Callable[[Any], Collection[str]] | None = None
    """For pairs: the only names that they take at that table. One that stands alone is given as true."""
    is_damage: bool = False
    """Its formula may end in one of a rule file's types, even if that is also a flag, as `force` is."""


# Values of `OnForm.rolled_by`, for a roller who is named only by the waiting entry that the command answers.
THE_WAITED_ON = "the waited on"
"""Whoever the entry waits on, such as a defender."""
THE_SOURCE = "the source"
"""Whoever caused the entry, such as an attacker."""


class OnForm(NamedTuple):
    """Whether a form shows an argument, and how its field behaves."""

    shown: bool = True
    implied: bool = False
    """A flag that the screen always gives, and so leaves off the form."""
    rare: bool = False
    """It is folded away while it is blank."""
    offered: Callable[[Any], bool] = lambda session: True
    """Whether it is of any use at that table."""
    needs_choices: bool = False
    """It is offered only where there is something to choose."""
    hint: Callable[[Any], str] = lambda session: ""
    """What to say at that table in place of the usual hint, if anything."""
    remember: str = ""
    """The argument (a character) for whom the form recalls the value used last time."""
    is_subject: bool = False
    """Whom the command is about. The selection supplies that, so a form starts elsewhere."""
    takes_marks: bool = False
    """A list of characters, which a form fills with those who are marked."""
    is_roll: bool = False
    """The real dice or cards. A form that needs nothing else starts here."""
    rolled_by: str = ""
    """Who rolls, if not the subject: an argument's name, `THE_WAITED_ON` or `THE_SOURCE`."""
    asked_as: Callable[[AnyScope], str] = lambda scope: ""
    """What a phone calls that roll of someone else's, if it is no plain defence."""
    is_amount: bool = False
    """Its dice say how much of something they get, so a player's bare number is not taken for it."""
    is_new_name: bool = False
    """What is typed may be meant as it is, so it is never completed. The arrows take a choice."""
    is_path: bool = False
    """Its choices are files and folders, and Tab goes into a folder."""
    signs_from: tuple[str, ...] = ()
    """A + or - typed in one of those arguments starts this one, as in 32-10."""
    letters_from: tuple[str, ...] = ()
    """The same, for a letter."""

    @property
    def takes_real_dice(self) -> bool:
        """Whether it is a real roll, of the subject's or of anyone else's."""
        return self.is_roll or bool(self.rolled_by)


class FormRows(NamedTuple):
    """How a form shows NAME=VALUE pairs as one row each."""

    of: Callable[[AnyScope], Iterable[tuple[str, str, str]]] | None = None
    """The name, present value and hint of each row."""
    in_turn: bool = False
    """They are called out one after another: Enter goes on to the next, until one is left blank."""
    takes_slash: Callable[[str], bool] = lambda row: False
    """Whether that row takes a gauge or dice, so that after a digit a / is text and starts no search."""
    means: Callable[[AnyScope, str, str], str] = lambda scope, row, text: text
    """Turns what is typed in a row into what the command takes, as 41 into r41."""
    shows: Callable[[AnyScope, str, str], str] = lambda scope, row, text: text
    """The other way round, for correcting a step."""
    has_ticks: bool = False
    """A row that opens as yes or no is a tick box."""


_ONE_WORD = Syntax()
_PLAIN_FIELD = OnForm()
_NO_ROWS = FormRows()


@dataclass(frozen=True)
class Arg:
    """An argument given by its position."""

    hint: str
    choices: Choices | None = None
    suggest: Suggest | None = None
    """What its form starts with."""
    _: KW_ONLY
    open: bool = False
    """Its choices are only suggestions: a new word is as good."""
    label: str = ""
    """What stands for its value in a usage line."""
    title: str = ""
    """Its label on a form, if its name is not what people would call it."""
    since: int = 1
    """The release that brought it. An abbreviation goes on meaning the option that it first meant."""
    syntax: Syntax = _ONE_WORD
    form: OnForm = _PLAIN_FIELD
    rows: FormRows = _NO_ROWS


class Opt(Arg):
    """An argument given as `name=value` or, if it is a bool, as a bare flag."""
