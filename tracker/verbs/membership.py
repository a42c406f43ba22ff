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
        who.name, who.copy_of, who.seen_as = name, None, None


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


def _close_gaps(draft: SessionDraft) -> None:
    """Copies that are hidden while the scene is still being set were never met, and must leave no gap."""
    if any(track.running for _, track in tracks(draft.session)):
        return
    edited = (draft.cast[key] for key in draft.involved if key in draft.cast and key in draft.before.cast)
    stems = {who.copy_of for who in edited if who.hidden and not draft.before.cast[who.id].hidden}
    for key in [who.id for who in draft.cast.values() if who.copy_of and who.copy_of in stems]:
        draft.character(key).seen_as = None


def number_revealed_copies(draft: SessionDraft, after_bare_name: bool = False) -> None:
    """Players count copies as they meet them, so that a gap never betrays a hidden one."""
    for who in list(draft.cast.values()):
        if who.copy_of and not who.seen_as and not who.hidden and not who.benched:
            met = [
                other.public_name
                for other in draft.cast.values()
                if other.seen_as or not (other.copy_of or other.hidden or other.benched)
            ]
            bare = after_bare_name and fold(who.copy_of) in map(fold, met)
            draft.character(who.id).seen_as = max(highest_number(who.copy_of, met), bare) + 1
