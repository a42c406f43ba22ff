"""A command is declared once. Parsing, completion, its form, its key and help all derive from that."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, NamedTuple, Self, dataclass_transform

from tracker.core.commands.apt import Apt
from tracker.core.commands.arguments import Opt, Scope
from tracker.core.commands.draft import Draft
from tracker.core.dice.odds import Odds
from tracker.core.history import Topic
from tracker.core.stored.character import Character, TrackName
from tracker.core.words import listed

MOST_NAMED = 2
"""The most characters that a title names. A larger group is counted."""


class FormLayout(NamedTuple):
    """The fields of a form that is opened for one purpose, such as a check that is an attack."""

    first: tuple[str, ...]
    """These are shown, and in this order, even if the usual form lacks them."""
    left_off: tuple[str, ...] = ()


@dataclass_transform(kw_only_default=True, eq_default=False)
class Command:
    """Something that the GM can type. Its docstring is its help.

    Each attribute that is annotated with an `Arg` is an argument. Any value that it has is its default.
    It is no pydantic model, since a launch would then build some 170 of them. `Spec` checks the arguments.
    """

    verb: ClassVar[str]
    title = ""
    """What the screen calls it everywhere. The verb, with a capital, unless it is declared."""
    also_called = ""
    """What else a GM might type in search of it, parted by commas."""
    sentence = ""
    """Its form's title once the characters are known, such as "{who} attacks {target}"."""
    area: ClassVar[str]
    key = ""
    panel = ""
    """The panels, parted by spaces, in which `key` works; none for a key that works anywhere."""
    apt: ClassVar[tuple[Apt, ...]] = ()
    """The moments in which the screen offers it unasked."""
    instant = False
    """Its key runs it at once, when the selection supplies all that it needs."""
    track_used: ClassVar[TrackName | None] = None
    """Whose turn `.` means; the default track if none."""
    form_order: ClassVar[tuple[str, ...]] = ()
    """Arguments that its form shows first."""
    form_order_for_several: ClassVar[tuple[str, ...]] = ()
    """The same while several characters are marked, if that differs."""
    keeps_marks = False
    """Its targets stay marked for what follows, as damage follows a saving throw."""
    on_table = False
    """It works on the table itself, even while a prepared scene is open."""
    topic: ClassVar[Topic] = "play"
    """A recap leaves bookkeeping out."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # A command with a verb of its own inherits neither of these.
        if "verb" in vars(cls) and "apt" not in vars(cls):
            cls.apt = ()
        if "verb" in vars(cls) and "title" not in vars(cls):
            cls.title = cls.verb.capitalize()

    def __init__(self, **given: Any) -> None:
        vars(self).update(given)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"

    def was_given(self, argument: str) -> bool:
        """Whether that argument was typed, even if as its default."""
        return argument in vars(self)

    def replaced(self, **changes: Any) -> Self:
        """A copy with other values for some arguments."""
        return type(self)(**(vars(self) | changes))

    def dot_track(self) -> TrackName | None:
        """The track whose turn `.` means in this command; none for the default track."""
        return self.track_used

    @classmethod
    def summary(cls) -> str:
        """The first line of its help."""
        return (cls.__doc__ or "").strip().partition("\n")[0]

    @classmethod
    def unavailable(cls, session: Any) -> str:
        """Why it can do nothing just now, whatever its arguments."""
        return ""

    @classmethod
    def form_title(cls, scope: Scope[Any, Any]) -> str:
        """The action and who, as far as its form says so far."""
        arguments = re.findall(r"{(\w+)}", cls.sentence)
        characters = {argument: scope.who(argument) for argument in arguments}
        names = {argument: who.name for argument, who in characters.items() if who}
        if cls.sentence and len(names) == len(arguments):
            return cls.sentence.format_map(names)
        return cls.title_for(scope.group())

    @classmethod
    def form_layout(cls, scope: Scope[Any, Any]) -> FormLayout | None:
        """Its form's fields, if what the form is opened with calls for other than the usual ones."""
        return None

    @classmethod
    def title_for(cls, group: Sequence[Character]) -> str:
        """Its title, and then whom it is about."""
        if len(group) > MOST_NAMED:
            return f"{cls.title}: {group[0].name} and {len(group) - 1} others"
        names = listed(who.name for who in group)
        return f"{cls.title}: {names}" if group else cls.title

    @classmethod
    def preview(cls, scope: Scope[Any, Any]) -> list[str]:
        """What its form can already say while it is only half filled in."""
        return []

    def odds(self, draft: Draft[Any, Any]) -> Odds | None:
        """Its chances of success, if it rolls for anything."""
        return None


class Query(Command):
    """Reads the session, and is no undo step."""

    noted = False
    """Its answer goes in the log."""

    def apply(self, draft: Draft[Any, Any]) -> None:
        """Say the answer on the draft, which is then thrown away."""
        raise NotImplementedError


class Action(Command):
    """Changes the session, as one undo step."""

    force: Annotated[bool, Opt("overrule the rules")] = False

    def apply(self, draft: Draft[Any, Any]) -> None:
        """Make the change on the draft, and say what was done."""
        raise NotImplementedError
