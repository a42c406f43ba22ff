"""What players may see: its own types, built from what is allowed. It holds no ids, which betray copies."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from tracker.core.base_session import TRACK_TITLES, tracks
from tracker.core.coerce import to_text
from tracker.core.errors import Refusal
from tracker.core.history import History
from tracker.core.names import fold
from tracker.core.public import PublicMap, PublicSeat
from tracker.core.track import Track
from tracker.public.log import public_records
from tracker.ruleset import ruleset_of
from tracker.session import Member, Session
from tracker.verbs.fields import find_field


@dataclass(frozen=True)
class PublicTrack:
    title: str
    round: int
    seats: tuple[PublicSeat, ...]
    is_on_map: bool = False
    """A map marks whose turn it is too."""


@dataclass(frozen=True)
class PublicCharacter:
    name: str
    pc: bool
    effects: tuple[str, ...]
    revealed: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class PublicClock:
    name: str
    ticks: int
    size: int


@dataclass(frozen=True)
class PublicView:
    title: str
    tracks: tuple[PublicTrack, ...]
    map: PublicMap | None
    characters: tuple[PublicCharacter, ...]
    log: tuple[str, ...]
    clocks: tuple[PublicClock, ...] = ()


def public_view(session: Session, history: History, log_lines: int = 40) -> PublicView:
    visible = _visible(session)
    orders = {name: _order(track, visible) for name, track in tracks(session)}
    figures = {key: _figure(who) for key, who in visible.items()}
    newest_first = (line for _, lines in public_records(session, history) for line in reversed(lines))
    return PublicView(
        title=session.chronicle.title,
        tracks=tuple(
            PublicTrack(TRACK_TITLES[name], in_round, tuple(seats.values()), name == "social")
            for name, (in_round, seats) in orders.items()
            if seats
        ),
        map=ruleset_of(session).maps.public_map(session, figures | orders["social"][1]),
        characters=tuple(who for who in public_cast(session) if who.effects or who.revealed),
        log=tuple(islice(newest_first, max(log_lines, 0)))[::-1],
        clocks=tuple(PublicClock(c.name, c.ticks, c.size) for c in session.chronicle.clocks if c.open),
    )


def _visible(session: Session) -> dict[str, Member]:
    return {key: who for key, who in session.cast.items() if not who.hidden and not who.benched}


def _effects(who: Member) -> tuple[str, ...]:
    return tuple(effect.name for effect in who.effects if not effect.secret)


def _figure(who: Member) -> PublicSeat:
    return PublicSeat(who.public_name, who.pc, out=who.out, effects=_effects(who))


def _order(track: Track, visible: Mapping[str, Member]) -> tuple[int, dict[str, PublicSeat]]:
    """The round and the seats, as if the marker had never gone to anyone hidden."""
    acting = [seat for seat in track.sharing(track.holder) if seat.who in visible]
    in_round = track.round
    if track.turn and not acting:
        last_seen = track.seat_at(track.seen_turn or "")
        acting = [seat for seat in track.pack_of(last_seen) if seat.who in visible] if last_seen else []
        in_round = in_round if track.seen_round is None else track.seen_round
    keys = {seat.key for seat in acting}
    known = {seat.key for seat in track.present if seat.who in visible} - keys
    seen = track.model_copy(update={"interrupted": [key for key in track.interrupted if key in known]})
    seen.give_marker(acting[0] if acting else None)
    up_next = seen.next_seat(lambda who: who in visible and not visible[who].out)
    shown = [seat for seat in track.present if seat.who in visible]
    followers = {seat.key for above, seat in pairwise(shown) if seat.pack and seat.pack == above.pack}
    return in_round, {
        seat.key: replace(
            _figure(who),
            score=seat.score_text if who.pc else "",
            has_turn=seat.key in keys and not who.out,
            is_next=seat is up_next,
            waiting=seen.is_waiting(seat),
            shares_turn=seat.key in followers,
        )
        for seat in track.present
        if (who := visible.get(seat.who))
    }


def public_cast(session: Session) -> list[PublicCharacter]:
    """Everyone visible, PCs first and then by name: the cast's own order tells who was lying in wait."""
    visible = _visible(session)
    seen = _without_the_hidden(session) if any(who.revealed for who in visible.values()) else session
    cast = [
        PublicCharacter(who.public_name, who.pc, _effects(who), tuple(_revealed(seen, who)))
        for who in visible.values()
    ]
    return sorted(cast, key=lambda who: (not who.pc, re.sub(r"\d+", lambda n: n[0].zfill(9), fold(who.name))))


def _without_the_hidden(session: Session) -> Session:
    """For a revealed field that is worked out from other characters, or from the map."""
    maps = ruleset_of(session).maps
    return session.model_copy(update={"cast": _visible(session), **maps.public_parts(session)})


def _revealed(session: Session, who: Member) -> Iterator[tuple[str, str]]:
    for name in who.revealed:
        # The die or Handicap that it names may be gone, and another that starts the same must not show.
        with suppress(Refusal):
            entry = find_field(who, name)
            if fold(entry.name) == fold(name) and (text := to_text(entry.read(session, who))):
                yield entry.name, text
