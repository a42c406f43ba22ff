"""Giving out places in an order. Each game is asked for the score in turn; failing all, it is dice."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from tracker.core.coerce import from_text
from tracker.core.commands.advantage import Formula
from tracker.core.commands.draft import BaseDraft
from tracker.core.commands.events import Event, Settled
from tracker.core.commands.rolls import share_rolls
from tracker.core.errors import Refusal
from tracker.core.order import turns
from tracker.core.stored.base_session import TRACK_TITLES, Settings, track_of
from tracker.core.stored.character import Character
from tracker.core.stored.score import USUAL, Score
from tracker.core.stored.track import Seat, Track
from tracker.core.words import listed, number

Scored = Literal["init", "wit"]
"""The tracks whose order comes from scores."""
_TABLE_DICE = re.compile(r"auto( ?[-+−].+)?")
"""The table's own dice, with anything added: auto, auto+2."""


def score_for(draft: BaseDraft, track: Scored, who: Character, how: str, typed: int | None) -> Score:
    """Work out someone's score on a track.

    `how` is a number, dice, `auto`, `auto+2` for the table's dice plus 2, or a word of a game's own.
    """
    how = how.strip().lower()
    low_leads = track == "init" and draft.session.rules.low_first
    if how == "auto" and track == "init" and who.init_dice:
        return Score(*Formula(who.init_dice, low_leads).roll_shown(draft, typed))
    words = [how]
    has_chosen_dice = draft.session.rules.init_dice != Settings.model_fields["init_dice"].default
    if how == "auto" and not has_chosen_dice:
        words.append(USUAL)
    for word in words:
        for scorer in draft.scorers:
            if score := scorer.score(draft, track, who, word, typed):
                return score

    if "." in how:
        return Score(from_text(float, how))
    formula = Formula(how, low_leads)
    if _TABLE_DICE.fullmatch(how):
        formula = Formula(draft.session.rules.init_dice, low_leads).plus(how.removeprefix("auto"))
    own_dice = str(formula) if how != "auto" and formula.dice.terms else ""
    return Score(*formula.roll_shown(draft, typed), dice=own_dice)


def _tie_breaks(draft: BaseDraft, who: Character | None, track: Scored) -> tuple[float, ...]:
    if who is None:
        return ()
    return tuple(figure for scorer in draft.scorers for figure in scorer.tie_breaks(who, track))


def _place(draft: BaseDraft, name: Scored, seats: list[Seat]) -> None:
    """Put seats where their score belongs. Several stay together, at the place of the first."""
    track = draft.track(name)
    keys = {seat.key for seat in seats}
    direction = -1 if name == "init" and draft.session.rules.low_first else 1

    def rank(seat: Seat) -> tuple[float, ...]:
        """Higher leads: a success, then the score, the games' tie-breaks, and who joined first."""
        score = direction * (seat.score or 0)
        tie_breaks = _tie_breaks(draft, draft.cast.get(seat.who), name)
        return not seat.failed, score, *tie_breaks, -seat.joined

    track.seats = [other for other in track.seats if other.key not in keys]
    first, *others = seats
    track.place(first, rank)
    after = track.seats.index(first) + 1
    track.seats = [*track.seats[:after], *others, *track.seats[after:]]


def sort_afresh(draft: BaseDraft, name: Scored) -> None:
    """Put the whole track in order of score, forgetting any order set by hand."""
    track = draft.track(name)
    packs = [track.pack_of(seat) for seat in track.seats if seat is track.pack_of(seat)[0]]
    track.seats = []
    for seats in packs:
        _place(draft, name, seats)


def break_ties_again(draft: BaseDraft, event: Event) -> None:
    """Place again anyone whose tie-breaks have changed: a stat may be filled in only after the scores."""
    if not isinstance(event, Settled):
        return
    for who in list(draft.involved):
        if draft.cast.get(who) is draft.before.cast.get(who):
            continue
        for name in get_args(Scored):
            now = _tie_breaks(draft, draft.cast.get(who), name)
            earlier = _tie_breaks(draft, draft.before.cast.get(who), name)
            if now != earlier:
                _break_tie(draft, name, who)


def _break_tie(draft: BaseDraft, name: Scored, who: str) -> None:
    """Place someone again among those with the same score, unless any of them was placed by hand."""
    track = track_of(draft.session, name)
    seat = track.seat(who)
    if seat is None:
        return
    tied = [other for other in track.present if other.score == seat.score and other.failed == seat.failed]
    if len(tied) > 1 and not any(other.by_hand for other in tied):
        _place(draft, name, [other.model_copy() for other in track.pack_of(seat)])


def seat_all(
    draft: BaseDraft,
    name: Scored,
    calls: Iterable[tuple[Character, str]],
    typed: int | list[int] | None = None,
    together: bool = False,
    also: bool = False,
) -> None:
    """Give each character a place, by the score called for them.

    `typed` is one real roll for all, or one each. `together` makes one pack, and `also` a further turn.
    """
    calls = list(calls)
    if together:
        _, first_call = calls[0]
        packs = [([who for who, _ in calls], first_call)]
    else:
        packs = [([who], how) for who, how in calls]
    rolls = [typed] if isinstance(typed, int) else typed
    seat_packs(draft, name, packs, rolls or [], also=also)
    turns.revive(draft, name)


def seat_packs(
    draft: BaseDraft,
    name: Scored,
    packs: Sequence[tuple[Sequence[Character], str]],
    rolls: Sequence[int] = (),
    also: bool = False,
    may_be_late: bool = True,
) -> None:
    """Give each pack one score and one place. A character alone is a pack of one.

    With `may_be_late`, a newcomer whose place the marker has passed waits for the next round.
    """
    track = draft.track(name)
    placed = []
    for (members, how), roll in share_rolls(draft, packs, rolls, one_for_all=True):
        score = score_for(draft, name, members[0], how, roll)
        pack = _new_pack_number(track) if len(members) > 1 else 0
        seats = [_seat_for(track, who, also) for who in members]
        newcomers = [seat for seat in seats if not _is_on(track, seat)]
        for who, seat in zip(members, seats, strict=True):
            seat.score = score.value
            seat.failed = score.failed
            seat.by_hand = False
            seat.pack = pack
            draft.formulas[name, seat.key] = how if score.working and roll is None else ""
            if score.dice and name == "init" and not also:
                who.init_dice = score.dice
        _place(draft, name, seats)

        late = [seat.key for seat in newcomers if may_be_late and track.above_marker(seat.key)]
        track.done += [key for key in late if key not in track.done]
        placed.append(_placing_in_words(members, score, also=also, is_late=bool(late)))
    draft.say(f"{TRACK_TITLES[name]}: {'; '.join(placed)}.")


def _is_on(track: Track, seat: Seat) -> bool:
    return any(seat is other for other in track.seats)


def _new_pack_number(track: Track) -> int:
    return max((seat.pack for seat in track.seats), default=0) + 1


def _placing_in_words(members: Sequence[Character], score: Score, also: bool, is_late: bool) -> str:
    names = listed(who.name for who in members)
    result = f"{number(score.value)}{score.working}"
    text = f"{names} at {result}, together" if len(members) > 1 else f"{names} {result}"
    if also:
        text += ", a further turn"
    if is_late:
        text += ", from next round"
    return text


def _seat_for(track: Track, who: Character, also: bool) -> Seat:
    """The seat that a new score goes to: their own, or a new one if they have none or get `also`."""
    own = track.seats_of(who.id)
    if also and not own:
        raise Refusal(f"{who.name} has no first turn yet. Give that score without also.", "also")
    if own and not also:
        return min(own, key=lambda seat: seat.extra)
    joined = max((seat.joined for seat in track.seats), default=-1) + 1
    extra = max((seat.extra for seat in own), default=-1) + 1
    return Seat(who=who.id, joined=joined, extra=extra)
