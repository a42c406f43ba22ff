"""Letting a hand-written save refer to characters and states by name."""

import re
from collections.abc import Container, Mapping

from tracker.core.names import fold
from tracker.core.stored.base_session import tracks
from tracker.core.stored.track import Track
from tracker.core.toml.syntax import Steps
from tracker.session import Session
from tracker.storage.handwritten.reference_fields import IdPool, id_pool, rewrite_references

_MADE_BY_US = re.compile(r"[^\W_]+(-[^\W_]+)*-?(_\d+)?")


def resolve_names(session: Session, dangling: Container[Steps]) -> bool:
    """Turn names into ids in a session that is not yet published, and say whether any changed.

    What looks like an id is left alone unless it is `dangling`: it may rightly name someone who has
    gone, and must not be handed to a newcomer of the same name.
    """
    cast = id_pool(list(session.cast.values()))
    changed = False
    new_ids: dict[str, str] = {}

    def resolved(reference: str, path: Steps, pools: list[IdPool]) -> str:
        nonlocal changed
        looks_like_an_id = reference == reference.lower() and _MADE_BY_US.fullmatch(reference)
        if looks_like_an_id and path not in dangling:
            return reference
        is_a_character = path[-1] == "who"
        if is_a_character:
            pools = [cast]
        for pool in pools:
            found = pool.get(reference) or pool.get(fold(reference))
            if found:
                changed |= found != reference
                if looks_like_an_id and is_a_character:
                    new_ids[reference] = found
                return found
        return reference

    rewrite_references(session, resolved)
    new_ids = _edited_ids(session, cast, found_so_far=new_ids)
    if new_ids:
        _follow_new_ids(session, new_ids)
    return changed or bool(new_ids)


def with_new_ids(session: Session, new_ids: Mapping[str, str]) -> Session:
    """A copy in which those characters have other ids, wherever they are mentioned."""
    copy = session.model_copy(deep=True)
    for who in copy.cast.values():
        who.id = new_ids.get(who.id, who.id)
    copy.cast = {who.id: who for who in copy.cast.values()}
    _follow_new_ids(copy, new_ids)
    return copy


def _edited_ids(session: Session, cast: IdPool, found_so_far: dict[str, str]) -> dict[str, str]:
    """From old id to new, for each character whose id was changed by hand, as far as the tracks can tell."""
    new_ids = dict(found_so_far)
    gone: set[str] = set()
    had_turns: set[str] = set()
    for _, track in tracks(session):
        gone |= {seat.who for seat in track.seats if seat.gone}
        had_turns |= {_owner(key) for key in (*track.done, *track.opened)}

    # Removing a character takes them off these lists, so an unknown id there has been edited by hand.
    for who in had_turns - session.cast.keys():
        if who in cast:
            new_ids[who] = cast[who]
    for _, track in tracks(session):
        known = session.cast.keys() | new_ids.keys()
        new_ids = _id_told_by_place(track, known) | new_ids
    return {old: new for old, new in new_ids.items() if old != new and old not in gone}


def _owner(seat_key: str) -> str:
    """The character's id, without the mark of a further turn."""
    who, _, _ = seat_key.partition("#")
    return who


def _id_told_by_place(track: Track, known: Container[str]) -> dict[str, str]:
    """One stranger has had a turn, and the marker has passed one seat that has had none: they are one."""
    had_turns = {_owner(key) for key in track.opened}
    strangers = [who for who in had_turns if who not in known]
    if len(strangers) != 1:
        return {}
    passed = {seat.who for seat in track.present if seat is track.holder or track.above_marker(seat.key)}
    unexplained = passed - had_turns - set(track.done)
    return {strangers[0]: unexplained.pop()} if len(unexplained) == 1 else {}


def _follow_new_ids(session: Session, new_ids: Mapping[str, str]) -> None:
    def followed(reference: str, path: Steps, _: list[IdPool]) -> str:
        if "states" in path or "links" in path or path[-1] == "state":
            return reference
        who, mark, further_turn = reference.partition("#")
        return new_ids.get(who, who) + mark + further_turn

    rewrite_references(session, followed)
