"""The session while one command works on it. A refusal throws the draft away."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

from tracker.core.commands.events import Event
from tracker.core.commands.in_force import InForce
from tracker.core.commands.inputs import Inputs
from tracker.core.commands.library import Library
from tracker.core.commands.narration import Narration
from tracker.core.commands.working_copy import WorkingCopy
from tracker.core.dice.dice import Dice
from tracker.core.dice.parser import parse_dice
from tracker.core.errors import Forbidden, Missing, Refusal
from tracker.core.history import StepLink, Topic
from tracker.core.stored.base_session import BaseSession, find_many, find_one, group_called
from tracker.core.stored.character import Character, TrackName
from tracker.core.stored.score import Score
from tracker.core.words import quoted

S = TypeVar("S", bound=BaseSession, covariant=True)
C = TypeVar("C", bound=Character, covariant=True)
Listener = Callable[["Draft[Any, Any]", Event], None]
MOST_FACES_SHOWN = 20


class Scorer(Protocol):
    """The part of a game's `Scoring` that a turn order needs."""

    @property
    def score(self) -> Callable[["Draft[Any, Any]", TrackName, Any, str, int | None], Score | None]: ...
    @property
    def tie_breaks(self) -> Callable[[Any, TrackName], tuple[float, ...]]: ...


class Offer(NamedTuple):
    """A likely next command, which the screen puts one key away. One that ends in a space opens its form."""

    label: str
    command: str


class Draft(WorkingCopy[S, C], Narration):
    """All that a command works with.

    As a `WorkingCopy` it holds the session to change, and as a `Narration` what is said about that.
    It also finds characters by name, rolls dice, and tells the games what happens.
    """

    def __init__(
        self,
        session: S,
        random: Random,
        listeners: Sequence[Listener] = (),
        library: Library | None = None,
        scorers: Sequence[Scorer] = (),
    ) -> None:
        WorkingCopy.__init__(self, session)
        Narration.__init__(self)

        # What it may draw on.
        self._random = random
        self._listeners = listeners
        self.library = library
        self.scorers = scorers
        """Those of every game that the program knows, in the order in which they are asked."""

        # How the command was given.
        self.forced = False
        self.default_track: TrackName | None = None
        """The track whose turn `.` means."""
        self.check_roll: Callable[[Dice, int], int] = Dice.check
        """Vets each real roll. A rehearsal replaces it, to learn which dice a typed number goes to."""
        self.in_force = InForce()
        """Each roll collects its modifiers here, which leaves out those that `without=` names."""

        self.given: set[tuple[str, str]] = set()
        """Each attribute that was typed or read from a file, after its character's id, even if unchanged."""
        self.memos: dict[str, Any] = {}
        """Whatever a game must remember until the step has settled."""

        # What the caller gets back, beside the lines.
        self.value: Any = None
        self.offer: Offer | None = None

        # What goes into the step's record.
        self.step = ""
        """The id that the record will have. Whatever the command leaves waiting keeps this."""
        self.topic: Topic = "play"
        self.is_event = False
        """It is a step in the log even if it changes nothing."""
        self.links: list[StepLink] = []
        self.inputs: Inputs | None = None
        self.formulas: dict[tuple[str, str], str] = {}
        """How each health and score was given, by ("hp", id) or ("init", seat), for a prepared scene."""

        # Who of a group takes part: see passing_over.py.
        self.grouped: set[str] = set()
        """Whoever came in with a group, and not by their own name."""
        self.has_others_named = False
        """Somebody was named beside the group, so there is work to do even if all of it is passed over."""
        self.passed_over: set[str] = set()
        self.gaps: list[int] = []
        """Where in their group those stood, so that a roll typed for one goes to nobody else."""

    def who(self, typed: str, benched: bool = False) -> C:
        """The character that a typed name means, ready to edit. `benched` allows one who is benched."""
        who = find_one(self.session, self.cast, typed, self.default_track)
        self.acts_on(StepLink("character", who.id))
        return self._admit(who.id, benched)

    def everyone(self, typed: list[str], benched: bool = False) -> list[C]:
        """Those whom some names and groups mean, ready to edit, less any who are being passed over."""
        found = find_many(self.session, self.cast, typed, self.default_track)

        names = [word for word in typed if group_called(self.cast, word) is None]
        named = set()
        for who in find_many(self.session, self.cast, names, self.default_track):
            named.add(who.id)
            self.acts_on(StepLink("character", who.id))
        self.grouped |= {who.id for who in found} - named
        if named and self.grouped:
            self.has_others_named = True

        left_out = self.passed_over - named
        gaps = [index for index, who in enumerate(found) if who.id in left_out]
        if gaps:
            self.gaps = gaps
        return [self._admit(who.id, benched) for who in found if who.id not in left_out]

    def _admit(self, who: str, benched: bool) -> C:
        if not benched:
            refuse_if_benched(self.cast[who])
        return self.character(who)

    def acts_on(self, link: StepLink) -> None:
        """Note what the command has reached, so that a correction cannot turn it on something else."""
        self.links.append(link)

    def roll(self, dice: str, typed: int | None = None) -> int:
        """The real roll if one was typed, else ours."""
        parsed = parse_dice(dice)
        if typed is not None:
            return self.check_roll(parsed, typed)
        total, _ = parsed.roll(self._random)
        return total

    def throw(self, dice: Dice) -> tuple[int, list[int]]:
        """Our roll, with every face that came up."""
        return dice.roll(self._random)

    def roll_shown(self, dice: str, typed: int | None = None) -> tuple[int, str]:
        """A total, and its working for the log. A plain number has none, and no use for a typed roll."""
        parsed = parse_dice(dice)
        if typed is not None and parsed.terms:
            return self.check_roll(parsed, typed), f" ({parsed})"
        if typed is not None:
            self.remark(f"{dice} has no dice, so the roll of {typed} was not used.")
        total, faces = parsed.roll(self._random)
        if not faces:
            return total, ""
        shown = " ".join(str(face) for face in faces[:MOST_FACES_SHOWN])
        if len(faces) > MOST_FACES_SHOWN:
            shown += " …"
        return total, f" ({parsed}: {shown})"

    def forbid(self, reason: str, field: str = "") -> None:
        """Refuse on a game's rules, unless the GM has forced it."""
        if not self.forced:
            raise Forbidden(reason, field)
        self.remark(f"Forced, though: {reason}")

    def emit(self, event: Event) -> None:
        """Tell every game's listener that something has happened."""
        for listener in self._listeners:
            listener(self, event)


BaseDraft = Draft[BaseSession, Character]


def refuse_if_benched(who: Character) -> None:
    """Refuse to act on a benched character, and say how to bring them back."""
    if who.benched:
        raise Refusal(f"{who.name} is benched. Bring them back with: bench {quoted(who.name)} off")


def need(who: Character, field: str, label: str, attribute: str = "") -> int:
    """A number from their sheet, or `Missing`. `attribute` is what to read, if not the field itself."""
    value: int | None = getattr(who, attribute or field)
    if value is None:
        missing = Missing(who.name, label, f"set {quoted(who.name)} {field}=…")
        missing.attribute = attribute or field
        raise missing
    return value
