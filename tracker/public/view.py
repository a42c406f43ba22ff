"""What players may see: its own types, built from what is allowed. It holds no ids, which betray copies."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from tracker.core.coerce import to_text
from tracker.core.errors import Refusal
from tracker.core.history import History
from tracker.core.names import fold
from tracker.core.table import TRACK_TITLES, tracks
from tracker.core.track import Track
from tracker.core.words import number
from tracker.games.social.model import Board, Maps, State
from tracker.public.log import public_records
from tracker.session import Member, Session
from tracker.table.fields import find_field

SMALLEST_BOX = (14, 3)
"""Dragged boxes nearer than this share a column, or a row."""
GRID = (40, 6)
"""From one column or row to the next, with room for any box."""


@dataclass(frozen=True)
class PublicSeat:
    name: str
    pc: bool
    score: str = ""
    has_turn: bool = False
    is_next: bool = False
    out: bool = False
    waiting: bool = False
    effects: tuple[str, ...] = ()


@dataclass(frozen=True)
class PublicTrack:
    title: str
    round: int
    seats: tuple[PublicSeat, ...]


@dataclass(frozen=True)
class PublicState:
    name: str
    course: str
    at: tuple[int, int] | None
    occupants: tuple[PublicSeat, ...]


@dataclass(frozen=True)
class PublicLink:
    a: int
    b: int
    weight: int
    shift: int


@dataclass(frozen=True)
class PublicMap:
    states: tuple[PublicState, ...]
    links: tuple[PublicLink, ...]


@dataclass(frozen=True)
class PublicCharacter:
    name: str
    pc: bool
    effects: tuple[str, ...]
    revealed: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class PublicView:
    title: str
    tracks: tuple[PublicTrack, ...]
    map: PublicMap | None
    characters: tuple[PublicCharacter, ...]
    log: tuple[str, ...]


def public_view(session: Session, history: History, log_lines: int = 40) -> PublicView:
    visible = _visible(session)
    orders = {name: _order(track, visible) for name, track in tracks(session)}
    newest_first = (line for _, lines in public_records(session, history) for line in reversed(lines))
    return PublicView(
        title=session.chronicle.title,
        tracks=tuple(
            PublicTrack(TRACK_TITLES[name], in_round, tuple(seats.values()))
            for name, (in_round, seats) in orders.items()
            if seats
        ),
        map=_map(session.maps.board, visible, orders["social"][1]),
        characters=tuple(who for who in public_cast(session) if who.effects or who.revealed),
        log=tuple(islice(newest_first, max(log_lines, 0)))[::-1],
    )


def _visible(session: Session) -> dict[str, Member]:
    return {key: who for key, who in session.cast.items() if not who.hidden and not who.benched}


def _effects(who: Member) -> tuple[str, ...]:
    return tuple(effect.name for effect in who.effects if not effect.secret)


def _figure(who: Member) -> PublicSeat:
    return PublicSeat(who.public_name, who.pc, out=who.out, effects=_effects(who))


def _order(track: Track, visible: Mapping[str, Member]) -> tuple[int, dict[str, PublicSeat]]:
    """The round and the seats, as if the marker had never gone to anyone hidden."""
    turn, in_round = track.turn, track.round
    if turn and turn not in visible:
        turn = track.seen_turn
        in_round = in_round if track.seen_round is None else track.seen_round
    interrupted = [who for who in track.interrupted if who in visible and who != turn]
    seen = track.model_copy(update={"turn": turn, "interrupted": interrupted})
    up_next = seen.up_next(lambda who: who in visible and not visible[who].out)
    return in_round, {
        seat.who: replace(
            _figure(who),
            score=number(seat.score) + "f" * seat.failed if who.pc and seat.score is not None else "",
            has_turn=seat.who == turn,
            is_next=seat.who == up_next,
            waiting=seen.is_waiting(seat),
        )
        for seat in track.present
        if (who := visible.get(seat.who))
    }


def _map(board: Board, visible: Mapping[str, Member], seats: Mapping[str, PublicSeat]) -> PublicMap | None:
    states = [state for state in board.states if not state.hidden]
    if not states:
        return None
    index = {state.id: place for place, state in enumerate(states)}
    occupants: dict[str, list[PublicSeat]] = {state.id: [] for state in states}
    for place in board.places:
        if place.who in visible and place.state in index:
            occupants[place.state].append(seats.get(place.who) or _figure(visible[place.who]))
    at = _arrangement(states)
    return PublicMap(
        tuple(PublicState(s.name, s.course, at.get(s.id), tuple(occupants[s.id])) for s in states),
        tuple(
            PublicLink(index[link.a], index[link.b], link.weight, link.shift)
            for link in board.links
            if link.a in index and link.b in index
        ),
    )


def _arrangement(states: list[State]) -> dict[str, tuple[int, int]]:
    """Dragged boxes on an even grid: a margin or a gap would show where a hidden one stands."""
    pins = {state.id: (state.x, state.y) for state in states if state.x is not None and state.y is not None}
    columns, rows = (_ranks((pin[axis] for pin in pins.values()), SMALLEST_BOX[axis]) for axis in (0, 1))
    return {state: (columns[x] * GRID[0], rows[y] * GRID[1]) for state, (x, y) in pins.items()}


def _ranks(positions: Iterable[int], span: int) -> dict[int, int]:
    ranks, rank, first = {}, -1, -span
    for position in sorted(positions):
        if position >= first + span:
            rank, first = rank + 1, position
        ranks[position] = rank
    return ranks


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
    board, visible = session.maps.board, _visible(session)
    shown = {state.id for state in board.states if not state.hidden}
    places = [place for place in board.places if place.state in shown and place.who in visible]
    maps = Maps.model_construct(boards=[board.model_copy(update={"places": places})])
    return session.model_copy(update={"cast": visible, "maps": maps})


def _revealed(session: Session, who: Member) -> Iterator[tuple[str, str]]:
    for name in who.revealed:
        # The die or Handicap that it names may be gone, and another that starts the same must not show.
        with suppress(Refusal):
            entry = find_field(who, name)
            if fold(entry.name) == fold(name) and (text := to_text(entry.read(session, who))):
                yield entry.name, text
