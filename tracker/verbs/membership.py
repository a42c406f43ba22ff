"""Joining and leaving the cast, and what must follow from that on the tracks."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from tracker.core import limits, turns
from tracker.core.base_session import TRACK_TITLES, track_of, tracks
from tracker.core.character import TRACKS
from tracker.core.errors import Refusal
from tracker.core.events import Event, Settled, Withdrawn
from tracker.core.names import exactly, fold, new_id
from tracker.core.words import number, quoted
from tracker.ruleset import ruleset_of
from tracker.session import Member, SessionDraft


def enrol(draft: SessionDraft, name: str, stored: Mapping[str, Any] | None = None) -> Member:
    """Add one character, with those stored fields, under a name that must be free."""
    name = " ".join(name.split())
    if len(draft.cast) >= limits.CAST:
        raise Refusal(f"A cast stops at {limits.CAST:,} characters. Remove some.")
    if twin := exactly(name, draft.cast.values()):
        fix = f"Choose another name, or add a numbered copy: add {quoted(name)} x1"
        raise Refusal(f"{twin.name} is already in the cast. {fix}", "name")
    # Someone who has left may still anchor an effect.
    taken = {*draft.cast, *(seat.who for _, track in tracks(draft.session) for seat in track.seats)}
    taken |= {effect.anchor for who in draft.cast.values() for effect in who.effects if effect.anchor}
    member = ruleset_of(draft.session).member.model_validate(
        {**(stored or {}), "id": new_id(name, taken), "name": name}
    )
    draft.cast[member.id] = member
    return draft.character(member.id)


def enrol_numbered(draft: SessionDraft, stem: str, number: int, fields: dict[str, Any]) -> Member:
    """Someone who arrives to find their name taken."""
    copy = enrol(draft, f"{stem} {number}", fields | {"copy_of": stem})
    number_revealed_copies(draft, after_bare_name=True)
    return copy


def highest_number(stem: str, names: Iterable[str]) -> int:
    numbered = re.compile(re.escape(fold(stem)) + r" ([0-9]{1,6})")
    return max((int(found[1]) for name in names if (found := numbered.fullmatch(fold(name)))), default=0)


def enrol_copies(
    draft: SessionDraft, stem: str, count: int, stored: Mapping[str, Any] | None = None
) -> list[Member]:
    stem = " ".join(stem.split())
    if len(draft.cast) + count > limits.CAST:
        raise Refusal(f"A cast stops at {limits.CAST:,} characters. Add fewer.", "copies")
    first = highest_number(stem, (who.name for who in draft.cast.values())) + 1
    fields = {**(stored or {}), "copy_of": stem, "seen_as": None}
    return [enrol(draft, f"{stem} {copy}", fields) for copy in range(first, first + count)]


def rename(draft: SessionDraft, who: Member, name: str) -> None:
    name = " ".join(name.split())
    twin = exactly(name, draft.cast.values())
    if twin and twin.id != who.id:
        raise Refusal(f"{twin.name} is already in the cast. Choose another name.", "name")
    if name != who.name:
        who.name, who.copy_of, who.seen_as = name, None, who.seen_as if who.alias else None


def set_alias(who: Member, text: str) -> None:
    if (alias := " ".join(text.split()) or None) != who.alias:
        who.alias, who.seen_as = alias, None


def withdraw(draft: SessionDraft, who: Member) -> None:
    """Take someone off every track and map."""
    draft.emit(Withdrawn(who.id))
    for name in TRACKS:
        turns.stand_down(draft, name, who.id, leaving=True)


def remove(draft: SessionDraft, who: Member) -> None:
    withdraw(draft, who)
    del draft.cast[who.id]
    for name in TRACKS:
        track = track_of(draft.session, name)
        if own := {key for key in (*track.done, *track.opened) if key.partition("#")[0] == who.id}:
            track = draft.track(name)
            track.done = [key for key in track.done if key not in own]
            track.opened = [key for key in track.opened if key not in own]


def set_benched(draft: SessionDraft, who: Member, benched: bool) -> None:
    if benched and not who.benched:
        for name, track in tracks(draft.session):
            if (seat := track.seat(who.id)) and seat.score is not None:
                draft.say(f"{who.name} gives up a score of {number(seat.score)} on {TRACK_TITLES[name]}.")
        withdraw(draft, who)
    who.benched = benched


def keep_house(draft: SessionDraft, event: Event) -> None:
    if isinstance(event, Settled):
        _close_gaps(draft)
        number_revealed_copies(draft)
        turns.settle_tracks(draft)


def _stem(who: Member) -> str:
    """The name that the players' number for them goes with."""
    return who.alias or who.copy_of or ""


def _is_in_sight(who: Member) -> bool:
    return not who.hidden and not who.benched


def _goes_unseen(was: Member, now: Member) -> bool:
    return (now.hidden and not was.hidden) or (now.alias != was.alias and _is_in_sight(was))


def _close_gaps(draft: SessionDraft) -> None:
    """Copies hidden or disguised while the scene is still being set were never met, and must leave no gap."""
    if any(track.running for _, track in tracks(draft.session)):
        return
    edited = (key for key in draft.involved if key in draft.cast and key in draft.before.cast)
    pairs = ((draft.before.cast[key], draft.cast[key]) for key in edited)
    stems = {_stem(was) for was, now in pairs if _goes_unseen(was, now)}
    for key in [who.id for who in draft.cast.values() if _stem(who) and _stem(who) in stems]:
        draft.character(key).seen_as = None


def _needs_a_number(draft: SessionDraft, who: Member) -> bool:
    """Someone who is alone in having an alias goes by it as it is."""
    if who.seen_as or not _is_in_sight(who):
        return False
    if not who.alias:
        return bool(who.copy_of)
    met = (other for other in draft.cast.values() if other.seen_as or _is_in_sight(other))
    return any(other.id != who.id and fold(_stem(other)) == fold(who.alias) for other in met)


def number_revealed_copies(draft: SessionDraft, after_bare_name: bool = False) -> None:
    """Players count copies as they meet them, so that a gap never betrays a hidden one."""

    def when_met(who: Member) -> tuple[bool, int]:
        was = draft.before.cast.get(who.id)
        return (False, was.seen_as or 0) if was and _is_in_sight(was) else (True, 0)

    for who in sorted((who for who in draft.cast.values() if _needs_a_number(draft, who)), key=when_met):
        met = [
            other.public_name
            for other in draft.cast.values()
            if other.seen_as or (_is_in_sight(other) and not _stem(other))
        ]
        bare = after_bare_name and fold(_stem(who)) in map(fold, met)
        draft.character(who.id).seen_as = max(highest_number(_stem(who), met), bare) + 1
