"""Giving out places in an order. Each game is asked for the score in turn; failing all, it is dice."""

from collections.abc import Iterable
from typing import Literal, get_args

from tracker.core import turns
from tracker.core.base_session import TRACK_TITLES, track_of
from tracker.core.character import Character
from tracker.core.coerce import from_text
from tracker.core.command import share_rolls
from tracker.core.draft import BaseDraft
from tracker.core.events import Event, Settled
from tracker.core.hooks import Score
from tracker.core.track import Seat
from tracker.core.words import number

Scored = Literal["init", "wit"]


def score_for(draft: BaseDraft, track: Scored, who: Character, how: str, typed: int | None) -> Score:
    """`how` is a number, dice, `auto`, or a word of some game's own."""
    how = how.strip().lower()
    for game in draft.games:
        if game.scoring and (score := game.scoring.score(draft, track, who, how, typed)):
            return score
    if "." in how:
        return Score(from_text(float, how))
    return Score(*draft.roll_shown(draft.session.rules.init_dice if how == "auto" else how, typed))


def _tie_breaks(draft: BaseDraft, who: Character | None, track: Scored) -> tuple[float, ...]:
    scorings = (game.scoring for game in draft.games if game.scoring)
    return tuple(figure for scoring in scorings for figure in scoring.tie_breaks(who, track)) if who else ()


def _place(draft: BaseDraft, name: Scored, seat: Seat) -> None:
    track = draft.track(name)
    track.seats = [other for other in track.seats if other.who != seat.who]

    def rank(seat: Seat) -> tuple[float, ...]:
        return (
            not seat.failed,
            seat.score or 0,
            *_tie_breaks(draft, draft.cast.get(seat.who), name),
            -seat.joined,
        )

    track.place(seat, rank)


def break_ties_again(draft: BaseDraft, event: Event) -> None:
    """A skill or a stat may be filled in only after the scores."""
    for key in list(draft.involved) if isinstance(event, Settled) else ():
        for name in get_args(Scored):
            track = track_of(draft.session, name)
            now, earlier = (
                _tie_breaks(draft, cast.get(key), name) for cast in (draft.cast, draft.before.cast)
            )
            if now != earlier and (seat := track.seat(key)):
                tied = [
                    other
                    for other in track.present
                    if (other.score, other.failed) == (seat.score, seat.failed)
                ]
                if tied[1:] and not any(other.by_hand for other in tied):
                    _place(draft, name, seat.model_copy())


def seat_all(
    draft: BaseDraft,
    name: Scored,
    calls: Iterable[tuple[Character, str]],
    typed: int | list[int] | None = None,
) -> None:
    """`typed` is one real roll for all, or one each."""
    track, placed = draft.track(name), []
    rolls = [typed] if isinstance(typed, int) else typed or []
    for (who, how), roll in share_rolls(draft, list(calls), rolls, one_for_all=True):
        score = score_for(draft, name, who, how, roll)
        seat = track.seat(who.id)
        newcomer = seat is None
        seat = seat or Seat(who=who.id, joined=max((s.joined for s in track.seats), default=-1) + 1)
        seat.score, seat.failed, seat.by_hand = score.value, score.failed, False
        _place(draft, name, seat)
        late = newcomer and track.above_marker(who.id)
        if late and who.id not in track.done:
            track.done.append(who.id)
        placed.append(f"{who.name} {number(score.value)}{score.working}{', from next round' if late else ''}")
    draft.say(f"{TRACK_TITLES[name]}: {'; '.join(placed)}.")
    turns.revive(draft, name)
