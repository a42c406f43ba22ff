"""Everything that a save holds: core's parts and each game's, in one model."""

from collections.abc import Iterator
from typing import Annotated, Self, TypeVar

from pydantic import Field

from tracker.core import limits
from tracker.core.commands.arguments import Scope
from tracker.core.commands.draft import Draft
from tracker.core.model import Count, Id, Items, Model, Name, NoteText, Text, first_repeat
from tracker.core.names import fold
from tracker.core.problems import Problem, dangling
from tracker.core.stored.base_session import Chronicle, Clock, tracks
from tracker.core.stored.track import Seat, Track
from tracker.core.stored.waiting import Waiting
from tracker.games.gurps.game import GurpsCharacter
from tracker.games.gurps.social import model as gurps
from tracker.games.rule_files.stored import RuleFiles
from tracker.games.t13 import model as t13
from tracker.games.unknown_armies.willpower import model as willpower

M = TypeVar("M")
Scenes = Annotated[dict[Id, M], Field(max_length=limits.SCENES)]
Cast = Annotated[dict[Id, M], Field(max_length=limits.CAST)]


class Member(t13.T13Sheet, GurpsCharacter, willpower.WillpowerSheet):
    """One of the cast, who may carry numbers for any of the games or for none."""


class Rules(t13.T13Rules, gurps.SocialRules, willpower.WillpowerRules):
    """Every game's settings."""


class PreparedScene(Model):
    """A scene that waits off the table. Its map may also place the party."""

    id: Id
    name: Name
    title: Text = ""
    played: Count = 0
    notes: Items[NoteText] = []
    clocks: Items[Clock] = []
    seats: Items[Seat] = []
    health_dice: dict[Id, Text] = {}
    initiative_dice: dict[Id, Text] = {}
    """By character, and by seat: what is rolled afresh each time that it starts."""
    cast: Annotated[list[Member], Field(max_length=limits.CAST)] = []
    waiting: dict[Id, Waiting] = {}
    maps: gurps.Maps = gurps.Maps.model_construct()

    def unplayed(self, name: str, key: str) -> Self:
        """A copy for another session, under that name and id."""
        fields = self.model_dump(exclude_defaults=True) | {"id": key, "name": name, "played": 0}
        return self.model_validate(fields)

    def concealed(self) -> Self:
        """A copy whose characters, states and clocks are all kept from the players."""
        scene = self.model_copy(deep=True)
        for who in scene.cast:
            who.hidden = True
        for board in scene.maps.boards:
            for state in board.states:
                state.hidden = True
        for clock in scene.clocks:
            clock.open = False
        return scene


class Session(Model):
    """All that is saved of a game, apart from its log.

    Never changed once published: an action's draft becomes the next session.
    """

    revision: Text = ""
    """The id of the journal's last record."""
    chronicle: Chronicle = Chronicle.model_construct()
    rules: Rules = Field(default=Rules.model_construct(), title="the rulings")
    cast: Cast[Member] = {}
    """By id, in the order added."""
    waiting: dict[Id, Waiting] = {}
    """By id, in the order raised."""
    init: Track = Track.model_construct()
    wit: Track = Track.model_construct()
    social: Track = Track.model_construct()
    psych: willpower.Psych = Field(default=willpower.Psych.model_construct(), title="psych combat")
    maps: gurps.Maps = Field(default=gurps.Maps.model_construct(), title="the social map")
    engagement: gurps.Engagement = Field(default=gurps.Engagement.model_construct(), title="the engagement")
    drama: t13.Drama = Field(default=t13.Drama.model_construct(), title="the Drama")
    rule_files: RuleFiles = Field(default=RuleFiles.model_construct(), title="the rule files")
    prepared: Scenes[PreparedScene] = Field(default={}, title="the prepared scenes")
    _table: "Session | None" = None

    @property
    def open_scene(self) -> PreparedScene | None:
        """The scene that is being prepared, if any."""
        return self.prepared.get(self.chronicle.preparing or "")

    @property
    def table(self) -> "Session":
        """What is saved, and what players see. While a prepared scene is open, that is not this session."""
        # Plain `self._table` goes through pydantic's slow `__getattr__`, and this is read all the time.
        private = self.__pydantic_private__ or {}
        return private.get("_table") or self


SessionDraft = Draft[Session, Member]
SessionScope = Scope[Session, Member]


def shared_problems(session: Session) -> Iterator[Problem]:
    """Whatever does not add up in the cast and the orders, each of which is valid alone."""
    if len(session.cast) > limits.CAST:
        yield ("cast",), f"a cast stops at {limits.CAST:,} characters. Remove some."
    if twice := first_repeat(fold(who.name) for who in session.cast.values()):
        yield ("cast",), f'two characters are called "{twice}". Rename one.'
    if twice := first_repeat(fold(clock.name) for clock in session.chronicle.clocks):
        yield ("chronicle", "clocks"), f'two clocks are called "{twice}". Rename one.'
    if session.chronicle.preparing:
        yield from dangling(
            ("chronicle", "preparing"), session.chronicle.preparing, session.prepared, "prepared scene"
        )
    for key, entry in session.waiting.items():
        yield from dangling(("waiting", key, "who"), entry.who, session.cast, "character")
        if entry.who is None and entry.kind != "blow":
            yield ("waiting", key), "this needs whom it waits on. Add who = …"
    for name, track in tracks(session):
        for path, message in _track_problems(session, track):
            yield (name, *path), message


def _track_problems(session: Session, track: Track) -> Iterator[Problem]:
    present = set()
    for index, seat in enumerate(track.seats):
        if not seat.gone:
            present.add(seat.key)
            if seat.who not in session.cast:
                yield from dangling(("seats", index, "who"), seat.who, session.cast, "character")
    if twice := first_repeat(seat.key for seat in track.seats):
        yield ("seats",), f'"{twice}" has two seats. Remove one.'

    holder = f"{track.turn}#{track.turn_extra}" if track.turn_extra else track.turn
    yield from dangling(("turn",), holder, present, "character on this track")
    for index, who in enumerate(track.interrupted):
        yield from dangling(("interrupted", index), who, present, "character on this track")
    if track.turn and not track.running:
        yield ("round",), "somebody has the turn, so the round must be 1 or more."
