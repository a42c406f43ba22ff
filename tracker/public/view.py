"""What players may see: its own types, built from what is allowed. It holds no ids, which betray copies."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from tracker.cast.fields import SheetEntry, find_field
from tracker.cast.numbering import is_in_sight
from tracker.core.coerce import to_text
from tracker.core.errors import Refusal
from tracker.core.history import History
from tracker.core.manifest.public import PublicMap, PublicPart, PublicSeat, PublicState
from tracker.core.names import fold
from tracker.core.stored.base_session import TRACK_TITLES, tracks
from tracker.core.stored.track import Seat, Track
from tracker.public.digest import MoreToRead, digest_of
from tracker.public.facts import fact_of
from tracker.public.in_the_open import (
    open_clocks,
    open_effects,
    without_secret_effects,
)
from tracker.public.log import public_records
from tracker.public.outcome import PublicEnding, outcome_on, outcome_told
from tracker.ruleset import ruleset_of
from tracker.session import Member, Session

__all__ = [
    "NOTHING_TOLD",
    "READING_THE_LOG",
    "RECORDS_AT_A_TIME",
    "PublicCharacter",
    "PublicClock",
    "PublicMap",
    "PublicSeat",
    "PublicState",
    "PublicTrack",
    "PublicView",
    "public_cast",
    "public_view",
]

RECORDS_AT_A_TIME = 1000
"""How much of a long campaign is read for the players' log between two of the GM's keys."""
NOTHING_TOLD = "What happens in the open will show here."
"""For an empty log. Much may have happened in secret, so it must not say that nothing has."""
READING_THE_LOG = "Reading the log…"
HEALTH_WORD = "health_word"
_NUMBER = re.compile(r"\d+")
_SORTED_DIGITS = 9


@dataclass(frozen=True)
class PublicTrack:
    """A turn order, without anyone hidden."""

    title: str
    round: int
    seats: tuple[PublicSeat, ...]
    is_on_map: bool = False
    """Whether it is the map's order. The map marks whose turn it is too."""
    last_round: int | None = None
    is_over: bool = False
    """No turn is to come, unless the GM extends it."""

    @property
    def progress(self) -> str:
        """Its round, as in "round 2 of 4". Blank before the first."""
        if not self.round:
            return ""
        return f"round {self.round} of {self.last_round}" if self.last_round else f"round {self.round}"


@dataclass(frozen=True)
class PublicCharacter:
    """A visible character, with their open effects and the fields that have been revealed."""

    name: str
    pc: bool
    effects: tuple[str, ...]
    revealed: tuple[tuple[str, str], ...]
    """Each field's name, and its value."""
    health: str = ""
    """In a word, if that has been revealed."""
    labelled: tuple[tuple[str, str], ...] = ()
    """The other revealed fields, by their labels."""

    @property
    def facts(self) -> tuple[str, ...]:
        """What is revealed, a phrase each."""
        phrases = [self.health, *(f"{label} {value}" for label, value in self.labelled)]
        return tuple(filter(None, phrases))


@dataclass(frozen=True)
class PublicClock:
    """A clock that is open to the players."""

    name: str
    ticks: int
    size: int


@dataclass(frozen=True)
class PublicView:
    """All that the players' screen, pages and printout are drawn from."""

    title: str
    tracks: tuple[PublicTrack, ...]
    map: PublicMap | None
    characters: tuple[PublicCharacter, ...]
    log: tuple[str, ...]
    clocks: tuple[PublicClock, ...] = ()
    party: tuple[str, ...] = ()
    """The visible PCs."""
    is_log_partial: bool = False
    """Older lines may be missing, since the history is not yet read that far."""
    parts: tuple[PublicPart, ...] = ()
    outcome: tuple[PublicEnding, ...] = ()
    """From the end of an engagement's play, until something is told after its conclusion."""


def public_view(
    session: Session, history: History, log_lines: int = 40, allowance: float = inf
) -> PublicView:
    """What players may see of the table now, with the latest lines of their log.

    About `allowance` more records are read for the log. If that leaves it partial, the next call reads on.
    """
    session = session.table
    visible = _visible(session)
    on_the_map = {key: _as_seen(who) for key, who in visible.items()}
    ruleset = ruleset_of(session)
    public_tracks = []
    for name, track in tracks(session):
        is_on_map = name == "social"
        last_round = ruleset.maps.last_round(session) if is_on_map else None
        in_round, seats = _order(track, visible, last_round)
        if is_on_map:
            on_the_map |= seats
        if seats:
            in_order = tuple(seats.values())
            title = TRACK_TITLES[name]
            public_tracks.append(PublicTrack(title, in_round, in_order, is_on_map, last_round, track.halted))

    cast = public_cast(session)
    board = ruleset.maps.public_map(session, on_the_map)
    steps, is_log_partial = _newest_steps(session, history, log_lines, allowance)
    newest_lines = [line for lines in steps for line in reversed(lines)][:log_lines]
    outcome = outcome_told(steps[0]) if steps else ()
    if board and any(track.is_on_map and track.is_over for track in public_tracks):
        outcome = outcome_on(board)

    return PublicView(
        title=session.chronicle.title,
        tracks=tuple(public_tracks),
        map=board,
        characters=tuple(who for who in cast if who.effects or who.revealed),
        log=tuple(reversed(newest_lines)),
        clocks=tuple(PublicClock(clock.name, clock.ticks, clock.size) for clock in open_clocks(session)),
        party=tuple(who.name for who in cast if who.pc),
        is_log_partial=is_log_partial,
        parts=tuple(secret.public(session) for secret in ruleset.secrets if secret.is_open(session)),
        outcome=outcome,
    )


def _newest_steps(
    session: Session, history: History, wanted: int, allowance: float
) -> tuple[list[list[str]], bool]:
    """The lines of each step, from the newest until there are `wanted`; and whether the allowance ran out."""
    steps: list[list[str]] = []
    if wanted <= 0:
        return steps, False
    try:
        for _, lines in public_records(session, digest_of(history, allowance)):
            steps.append(lines)
            wanted -= len(lines)
            if wanted <= 0:
                break
    except MoreToRead:
        return steps, True
    return steps, False


def _visible(session: Session) -> dict[str, Member]:
    return {key: who for key, who in session.cast.items() if is_in_sight(who)}


def _effects(who: Member) -> tuple[str, ...]:
    return tuple(effect.with_level for effect in open_effects(who))


def _health(who: Member) -> str:
    return who.health_word if HEALTH_WORD in who.revealed else ""


def _as_seen(who: Member) -> PublicSeat:
    """A character as an order or the map shows them, before any score or turn."""
    return PublicSeat(who.public_name, who.pc, out=who.out, effects=_effects(who), health=_health(who))


def _order(
    track: Track, visible: Mapping[str, Member], last_round: int | None
) -> tuple[int, dict[str, PublicSeat]]:
    """The round, and the seats by their keys, as if the marker had never gone to anyone hidden."""
    in_round, acting = _marker_as_seen(track, visible)
    acting_keys = {seat.key for seat in acting}
    shown = [seat for seat in track.present if seat.who in visible]

    others = {seat.key for seat in shown} - acting_keys
    interrupted = [key for key in track.interrupted if key in others]
    seen = track.model_copy(update={"interrupted": interrupted})
    seen.give_marker(acting[0] if acting else None)
    up_next = seen.next_seat(lambda who: who in visible and not visible[who].out)
    if up_next and last_round and track.round >= last_round:
        is_owed_a_turn = up_next.key not in track.done or up_next.key in interrupted
        up_next = up_next if is_owed_a_turn else None
    followers = {seat.key for above, seat in pairwise(shown) if seat.pack and seat.pack == above.pack}

    seats = {}
    for seat in shown:
        who = visible[seat.who]
        seats[seat.key] = _as_seen(who)._replace(
            score=seat.score_text if who.pc else "",
            has_turn=seat.key in acting_keys and not who.out,
            is_next=seat is up_next,
            waiting=seen.is_waiting(seat),
            shares_turn=seat.key in followers,
        )
    return in_round, seats


def _marker_as_seen(track: Track, visible: Mapping[str, Member]) -> tuple[int, list[Seat]]:
    """The round and the seats that are acting; or, during a hidden turn, those that last were."""
    acting = [seat for seat in track.sharing(track.holder) if seat.who in visible]
    if acting or not track.turn:
        return track.round, acting

    in_round = track.round if track.seen_round is None else track.seen_round
    last_seen = track.seat_at(track.seen_turn or "")
    if last_seen is None:
        return in_round, []
    return in_round, [seat for seat in track.pack_of(last_seen) if seat.who in visible]


def public_cast(session: Session) -> list[PublicCharacter]:
    """Everyone visible, PCs first and then by name: the cast's own order tells who was lying in wait."""
    visible = _visible(session)
    if any(who.revealed for who in visible.values()):
        session = _without_the_hidden(session)
    cast = [_character(session, session.cast[key]) for key in visible]
    return sorted(cast, key=_pcs_first_then_by_name)


def _pcs_first_then_by_name(who: PublicCharacter) -> tuple[bool, str]:
    """A sort key. Numbers are padded, so that Orc 2 comes before Orc 10."""
    name = _NUMBER.sub(lambda number: number[0].zfill(_SORTED_DIGITS), fold(who.name))
    return not who.pc, name


def _open_gauges(session: Session, who: Member) -> list[tuple[SheetEntry, str]]:
    if not session.rule_files.kept:
        return []
    from tracker.public.own_numbers import open_gauges  # Only a table with a rule file needs it.

    return list(open_gauges(session, who))


def _character(session: Session, who: Member) -> PublicCharacter:
    gauges = _open_gauges(session, who)
    names = {entry.name for entry, _ in gauges}
    shown = [(entry, text) for entry, text in _revealed(session, who) if entry.name not in names] + gauges
    return PublicCharacter(
        name=who.public_name,
        pc=who.pc,
        effects=_effects(who),
        revealed=tuple((entry.name, text) for entry, text in shown),
        health=_health(who),
        labelled=tuple(fact_of(session, who, entry) for entry, _ in shown if entry.name != HEALTH_WORD),
    )


def _without_the_hidden(session: Session) -> Session:
    """The session as players know it, for a revealed field that is worked out from others or the map."""
    maps = ruleset_of(session).maps
    cast = _visible(session)
    for key, who in cast.items():
        cast[key] = without_secret_effects(who)
        if who.name != who.public_name:
            cast[key] = cast[key].model_copy(update={"name": who.public_name})
    return session.model_copy(update={"cast": cast, **maps.public_parts(session)})


def _revealed(session: Session, who: Member) -> Iterator[tuple[SheetEntry, str]]:
    for name in who.revealed:
        # The die or Handicap that it names may be gone, and another that starts the same must not show.
        with suppress(Refusal):
            entry = find_field(who, name, at=session)
            if fold(entry.name) != fold(name):
                continue
            if text := to_text(entry.read(session, who)):
                yield entry, text
