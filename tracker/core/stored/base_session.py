"""The part of the session that belongs to no one game."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol, TypeVar

from pydantic import Field

from tracker.core.errors import Refusal
from tracker.core.model import Count, Id, Items, Model, Name, NoteText, Positive, Text, switch
from tracker.core.names import exactly, fold, matching, named
from tracker.core.stored.character import TRACKS, Character, TrackName
from tracker.core.stored.track import Track
from tracker.core.stored.waiting import Waiting

C = TypeVar("C", bound=Character)
TRACK_TITLES: dict[TrackName, str] = {"init": "Initiative", "wit": "Wit", "social": "Social"}
GROUPS: dict[str, tuple[str, Callable[[Character], bool]]] = {
    "party": ("the PCs", lambda who: who.pc),
    "npcs": ("the NPCs", lambda who: not who.pc and who.takes_turns()),
    "fallen": ("the NPCs who are down", lambda who: not who.pc and who.has_fallen),
}


class Moment(Model):
    """Where play has got to: the number of the scene, and of each longer stretch."""

    scene: Positive = 1
    session: Positive = 1
    act: Positive = 1
    story: Positive = 1


class SceneNotes(Model):
    """What the GM has written about one scene of play."""

    scene: Positive
    title: Text = ""
    notes: Items[NoteText] = []
    guests: Items[Id] = []
    """Who came with a prepared scene, to be cleared away after it."""


class Clock(Model):
    """A gauge that belongs to the whole table."""

    name: Name
    size: Positive
    ticks: Count = 0
    open: bool = False


class Chronicle(Model):
    """What a session keeps about itself, apart from its cast and its tracks."""

    title: Text = ""
    now: Moment = Moment.model_construct()
    day: Count = Field(default=0, title="Days of rest")
    scenes: list[SceneNotes] = []
    effects: Items[Name] = []
    """Names of effects that this table has used, for completion."""
    games: Items[Name] = []
    """Those chosen for it. It also has any that it uses."""
    preparing: Id | None = None
    """The prepared scene that is open, while the table waits."""
    clocks: Items[Clock] = []
    columns: Items[Name] = []
    """The fields that the Order panel shows."""

    def scene(self, number: int | None = None) -> SceneNotes:
        """That scene's title and notes, the present one's by default; blank if it has none."""
        number = number or self.now.scene
        for scene in self.scenes:
            if scene.scene == number:
                return scene
        return SceneNotes.model_construct(scene=number)

    def kept_scene(self) -> SceneNotes:
        """The present scene's title and notes, stored so that they can be changed."""
        if (scene := self.scene()) not in self.scenes:
            self.scenes.append(scene)
        return scene


class Settings(Model):
    """The rulings that every table has. Each game adds its own."""

    init_dice: Name = Field(
        default="1d20",
        title="Initiative dice",
        description="What is rolled for initiative when no game decides",
    )
    low_first: bool = switch(
        False,
        "Low initiative scores lead",
        "High initiative scores lead",
        since=2,
        words="lowest first, reverse order",
    )
    reroll_each_round: bool = switch(
        False,
        "Each new round offers a fresh roll call",
        "Scores last from round to round",
        since=2,
        words="reroll initiative, every round",
    )
    hp_floor: bool = switch(
        False,
        "Damage stops at 0 health",
        "Health can go below 0",
        since=2,
        title="Health stops at 0",
        words="floor, negative hp, below zero",
    )


class BaseSession(Protocol):
    """The parts of a session that code below the games may count on."""

    @property
    def rules(self) -> Settings: ...
    @property
    def cast(self) -> Mapping[str, Character]: ...
    @property
    def waiting(self) -> Mapping[str, Waiting]: ...
    @property
    def init(self) -> Track: ...
    @property
    def wit(self) -> Track: ...
    @property
    def social(self) -> Track: ...
    @property
    def chronicle(self) -> Chronicle: ...


def track_of(table: BaseSession, name: TrackName) -> Track:
    """The track of that name."""
    track: Track = getattr(table, name)
    return track


def tracks(table: BaseSession) -> Iterator[tuple[TrackName, Track]]:
    """Every track, with its name."""
    return ((name, track_of(table, name)) for name in TRACKS)


def track_values(name: TrackName) -> dict[str, Callable[[Any], Any]]:
    """What `get` reads of a track."""

    def order(session: BaseSession) -> list[str]:
        return [session.cast[seat.who].name for seat in track_of(session, name).present]

    def turn(session: BaseSession) -> str | None:
        holder = track_of(session, name).turn
        return session.cast[holder].name if holder else None

    def round_number(session: BaseSession) -> int:
        return track_of(session, name).round

    return {f"{name}.order": order, f"{name}.turn": turn, f"{name}.round": round_number}


def default_track(table: BaseSession) -> TrackName | None:
    """The track that a command means if it names none. One that is running outranks one that has seats."""
    for name, track in tracks(table):
        if track.running:
            return name
    for name, track in tracks(table):
        if track.present:
            return name
    return None


def _has_whole_words(name: str, typed: str) -> bool:
    return f" {fold(typed)} " in f" {fold(name)} "


def find_one(table: BaseSession, cast: Mapping[str, C], typed: str, track: TrackName | None = None) -> C:
    """The character whom a typed name means. A "." is whoever has the turn."""
    if typed == "." and not exactly(typed, cast.values()):
        track = track or default_track(table)
        holder = track_of(table, track).turn if track else None
        if holder is None:
            where = f" on {track}" if track else ""
            raise Refusal(f'Nobody has the turn{where}, so "." is no one. Give a name.')
        return cast[holder]
    fix = "" if cast else "Add one with: add NAME"
    try:
        return named(typed, cast.values(), "character", fix)
    except Refusal:
        # The screen shortens Sister Anwen to Anwen, so a whole later word must find her.
        found = [who for who in cast.values() if _has_whole_words(who.name, typed)]
        is_ambiguous = matching(typed, cast.values(), lambda who: who.name)
        if len(found) != 1 or is_ambiguous or typed.isdecimal():
            raise
        return found[0]


def _starting_with(cast: Mapping[str, C], start: str) -> list[C]:
    group = [who for who in cast.values() if fold(who.name).startswith(fold(start))]
    if not group:
        raise Refusal(f'No name starts with "{start}". Check the spelling.')
    return [who for who in group if not who.benched] or group


def group_called(cast: Mapping[str, C], word: str) -> list[C] | None:
    """Those whom a word such as `party` or `Thug*` means, without the benched. None if it is no group."""
    if word.endswith("*") and not exactly(word, cast.values()):
        return _starting_with(cast, word.removesuffix("*"))
    if fold(word) not in GROUPS or exactly(word, cast.values()):
        return None
    meaning, belongs = GROUPS[fold(word)]
    group = [who for who in cast.values() if belongs(who) and not who.benched]
    if not group:
        raise Refusal(f"{fold(word)} means {meaning}, and there are none.")
    return group


def find_many(
    table: BaseSession, cast: Mapping[str, C], typed: list[str], track: TrackName | None = None
) -> list[C]:
    """Everyone named, once each and in that order."""
    found: dict[str, C] = {}
    for word in typed:
        for who in group_called(cast, word) or [find_one(table, cast, word, track)]:
            found[who.id] = who
    return list(found.values())
