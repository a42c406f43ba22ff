"""The part of the session that belongs to no one game."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol, TypeVar

from pydantic import Field

from tracker.core.character import TRACKS, Character, TrackName
from tracker.core.errors import Refusal
from tracker.core.model import Items, Model, Name, Positive, Text
from tracker.core.names import exactly, fold, named
from tracker.core.track import Track

C = TypeVar("C", bound=Character)
TRACK_TITLES: dict[TrackName, str] = {"init": "Initiative", "wit": "Wit", "social": "Social"}


class Moment(Model):
    scene: Positive = 1
    session: Positive = 1
    act: Positive = 1
    story: Positive = 1


class SceneNotes(Model):
    scene: Positive
    title: Text = ""
    notes: Items[Text] = []


class Chronicle(Model):
    title: Text = ""
    now: Moment = Moment()
    scenes: list[SceneNotes] = []
    effects: Items[Name] = []
    """Names of effects that this table has used, for completion."""
    games: Items[Name] = []
    """Those chosen for it. It also has any that it uses."""

    def scene(self, number: int | None = None) -> SceneNotes:
        """That scene's title and notes, the present one's by default; blank if it has none."""
        number = number or self.now.scene
        return next((s for s in self.scenes if s.scene == number), None) or SceneNotes(scene=number)


class Settings(Model):
    init_dice: Name = Field(default="1d20", description="What is rolled for initiative when no game decides")


class BaseSession(Protocol):
    @property
    def rules(self) -> Settings: ...
    @property
    def cast(self) -> Mapping[str, Character]: ...
    @property
    def init(self) -> Track: ...
    @property
    def wit(self) -> Track: ...
    @property
    def social(self) -> Track: ...
    @property
    def chronicle(self) -> Chronicle: ...


def track_of(table: BaseSession, name: TrackName) -> Track:
    track: Track = getattr(table, name)
    return track


def tracks(table: BaseSession) -> Iterator[tuple[TrackName, Track]]:
    return ((name, track_of(table, name)) for name in TRACKS)


def track_values(name: TrackName) -> dict[str, Callable[[Any], Any]]:
    """What `get` reads of a track."""

    def turn(session: BaseSession) -> str | None:
        holder = track_of(session, name).turn
        return session.cast[holder].name if holder else None

    return {
        f"{name}.order": lambda s: [s.cast[seat.who].name for seat in track_of(s, name).present],
        f"{name}.turn": turn,
        f"{name}.round": lambda s: track_of(s, name).round,
    }


def default_track(table: BaseSession) -> TrackName | None:
    """A running track outranks one that merely has seats."""
    running = (name for name, track in tracks(table) if track.running)
    return next(running, None) or next((name for name, track in tracks(table) if track.present), None)


def find_one(table: BaseSession, cast: Mapping[str, C], typed: str, track: TrackName | None = None) -> C:
    if typed == "." and not exactly(typed, cast.values()):
        track = track or default_track(table)
        holder = track_of(table, track).turn if track else None
        if holder is None:
            raise Refusal(
                f'Nobody has the turn{f" on {track}" if track else ""}, so "." is no one. Give a name.'
            )
        return cast[holder]
    return named(typed, cast.values(), "character", "" if cast else "Add one with: add NAME")


def find_many(
    table: BaseSession, cast: Mapping[str, C], typed: list[str], track: TrackName | None = None
) -> list[C]:
    """Everyone named, once each and in that order. `Thug*` is all who start so, the benched apart."""
    found: dict[str, C] = {}
    for word in typed:
        if word.endswith("*") and not exactly(word, cast.values()):
            group = [who for who in cast.values() if fold(who.name).startswith(fold(word[:-1]))]
            if not group:
                raise Refusal(f'No name starts with "{word[:-1]}". Check the spelling.')
            found |= {who.id: who for who in [who for who in group if not who.benched] or group}
        else:
            who = find_one(table, cast, word, track)
            found[who.id] = who
    return list(found.values())
