"""A copy of the session that a command may change, made part by part as it is needed."""

from collections.abc import Mapping
from copy import copy
from typing import Any, Generic, TypeVar, cast

from pydantic import BaseModel

from tracker.core.stored.base_session import BaseSession, track_of
from tracker.core.stored.character import Character, TrackName
from tracker.core.stored.track import Track

S = TypeVar("S", bound=BaseSession, covariant=True)
C = TypeVar("C", bound=Character, covariant=True)
M = TypeVar("M", bound=BaseModel)
_IMMUTABLE = {str, int, float, bool, type(None)}


class WorkingCopy(Generic[S, C]):
    """A session that shares each part and character with the published one, until that is edited."""

    def __init__(self, published: S) -> None:
        self.before = published
        self.session = copy(published)
        self.cast: dict[str, C] = dict(cast(Mapping[str, C], published.cast))
        vars(self.session)["cast"] = self.cast
        self.involved: list[str] = []
        """The ids of the characters whom the step is about, such as all who were taken for editing."""

    def edit(self, part: M) -> M:
        """Our own copy of a top-level part of the session, ready to edit."""
        ours = vars(self.session)
        published = vars(self.before)
        name = next(name for name in ours if part is ours[name] or part is published[name])
        if ours[name] is published[name]:
            ours[name] = _clone(part)
        return cast(M, ours[name])

    def track(self, name: TrackName) -> Track:
        """Our own copy of that track, ready to edit."""
        return self.edit(track_of(self.session, name))

    def character(self, who: str) -> C:
        """Our own copy of the character with that id, ready to edit."""
        if self.cast[who] is self.before.cast.get(who):
            self.cast[who] = _clone(self.cast[who])
        self.involve(who)
        return self.cast[who]

    def involve(self, who: str) -> None:
        """Note that the step is about that character, without the cost of a copy."""
        if who not in self.involved:
            self.involved.append(who)


def _clone(model: M) -> M:
    """A deep copy, several times quicker than `deepcopy`: a model holds only plain values and models."""
    clone = copy(model)
    values = vars(clone)
    for name, value in values.items():
        if type(value) not in _IMMUTABLE:
            values[name] = _copied(value)
    return clone


def _copied(value: Any) -> Any:
    if type(value) is list:
        return [item if type(item) in _IMMUTABLE else _copied(item) for item in value]
    if type(value) is dict:
        return {key: _copied(item) for key, item in value.items()}
    if isinstance(value, BaseModel):
        return _clone(value)
    return value
