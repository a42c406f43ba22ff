"""Moving the marker. A round remembers who has acted, so changing the list skips and repeats nobody."""

from tracker.core import effects
from tracker.core.base_session import TRACK_TITLES, track_of, tracks
from tracker.core.character import TrackName
from tracker.core.draft import BaseDraft
from tracker.core.errors import Refusal
from tracker.core.events import RoundEnded, RoundStarted, TurnEnded
from tracker.core.track import Seat, Track


def can_act(draft: BaseDraft, seat: Seat) -> bool:
    return not seat.gone and not draft.cast[seat.who].out


def next_turn(draft: BaseDraft, name: TrackName) -> None:
    track = draft.track(name)
    if not any(can_act(draft, seat) for seat in track.seats):
        raise Refusal(f"Nobody on the {name} track is able to act. Bring someone back with: in WHO")
    _end_turn(draft, name)
    _hand_on(draft, name)


def wait(draft: BaseDraft, name: TrackName, seat: Seat) -> None:
    """Hold the turn in progress or, for someone still to come, the one due to them this round."""
    track = draft.track(name)
    if seat.who != track.turn:
        _claim_turn(draft, name, seat)
    seat.held = seat.held or track.round
    if seat.who == track.turn:
        track.turn = None
        _hand_on(draft, name)


def cut_in(draft: BaseDraft, name: TrackName, seat: Seat) -> None:
    track = draft.track(name)
    if track.turn:
        track.interrupted.append(track.turn)
    effects.count_down(draft, name, seat.who, "start", seat.held)
    seat.held = seat.held or track.round
    track.turn = seat.who


def stand_down(draft: BaseDraft, name: TrackName, who: str, leaving: bool) -> None:
    """Someone is out, or leaves the track: whatever turn they had is over."""
    if not track_of(draft.session, name).seat(who):
        return
    track = draft.track(name)
    seat = next(seat for seat in track.present if seat.who == who)
    seat.gone = leaving
    if track.turn == who:
        _end_turn(draft, name)
        _hand_on(draft, name)
    elif who in track.interrupted or seat.held:
        track.interrupted = [other for other in track.interrupted if other != who]
        _close_turn(draft, name, seat, lapsed=True)


def revive(draft: BaseDraft, name: TrackName) -> None:
    """Give a running track its marker back, once somebody can take it."""
    track = track_of(draft.session, name)
    if track.running and track.turn is None:
        _hand_on(draft, name)


def halt(draft: BaseDraft, name: TrackName) -> None:
    track = draft.track(name)
    track.halted, track.turn, track.interrupted = True, None, []


def end_track(draft: BaseDraft, name: TrackName) -> None:
    effects.drop_timed_effects(draft, name)
    vars(draft.track(name)).update(vars(Track()))


def _end_turn(draft: BaseDraft, name: TrackName) -> None:
    track = draft.track(name)
    seat, track.turn = next((seat for seat in track.seats if seat.who == track.turn), None), None
    if seat:
        _close_turn(draft, name, seat)


def _close_turn(draft: BaseDraft, name: TrackName, seat: Seat, lapsed: bool = False) -> None:
    effects.count_down(draft, name, seat.who, "end", seat.held or draft.track(name).round)
    seat.held = 0
    draft.emit(TurnEnded(name, seat.who, lapsed))


def _claim_turn(draft: BaseDraft, name: TrackName, seat: Seat) -> None:
    track = draft.track(name)
    if seat.held:
        draft.say(f"{draft.cast[seat.who].name}'s held turn lapses.", "turn")
        _close_turn(draft, name, seat, lapsed=True)
    track.done.append(seat.who)


def _hand_on(draft: BaseDraft, name: TrackName) -> None:
    track = draft.track(name)
    if track.halted or not any(can_act(draft, seat) for seat in track.seats):
        return
    if track.interrupted:
        track.turn = track.interrupted.pop()
        draft.say(
            f"{TRACK_TITLES[name]}, round {track.round}: {draft.cast[track.turn].name} resumes.", "turn"
        )
        return
    seat = _next_in_round(draft, name) if track.running else None
    if seat is None and _new_round(draft, name):
        seat = _next_in_round(draft, name)
    if seat:
        draft.say(
            f"{TRACK_TITLES[name]}, round {track.round}: {draft.character(seat.who).name}'s turn.", "turn"
        )
        _claim_turn(draft, name, seat)
        effects.count_down(draft, name, seat.who, "start", track.round)
        track.turn = seat.who


def _next_in_round(draft: BaseDraft, name: TrackName) -> Seat | None:
    track = draft.track(name)
    done, anchors = set(track.done), effects.anchors(draft, name)
    for seat in track.seats:
        if seat.who not in done and can_act(draft, seat):
            return seat
        if seat.who in anchors and not can_act(draft, seat):
            effects.count_down_place(draft, name, seat.who)
        elif seat.who in anchors and seat.held == track.round:  # They said beforehand that they would wait.
            effects.count_down(draft, name, seat.who, "start", track.round)
    return None


def _new_round(draft: BaseDraft, name: TrackName) -> bool:
    track = draft.track(name)
    if track.running:
        # An anchor who had no place in this round still counts it, at its end.
        holding = {seat.who for seat in track.seats if seat.held}
        for anchor in effects.anchors(draft, name):
            if anchor not in holding:
                effects.count_down_place(draft, name, anchor)
        draft.emit(RoundEnded(name))
        if track.halted:
            return False
    effects.adopt_effects(draft, name)
    track.round += 1
    track.done = []
    draft.emit(RoundStarted(name))
    return True


def settle_tracks(draft: BaseDraft) -> None:
    for name, track in tracks(draft.session):
        if left := {seat.who for seat in track.seats if seat.gone}:
            left -= set(effects.anchors(draft, name))
        if left:
            track = draft.track(name)
            track.seats = [seat for seat in track.seats if seat.who not in left]
        _keep_hidden_turn_unseen(draft, name)


def _keep_hidden_turn_unseen(draft: BaseDraft, name: TrackName) -> None:
    track, earlier = track_of(draft.session, name), track_of(draft.before, name)
    seen: tuple[str | None, int | None] = (None, None)
    if track.turn and draft.cast[track.turn].hidden:
        who, in_round = earlier.turn, earlier.round
        if earlier.seen_round is not None:
            who, in_round = earlier.seen_turn, earlier.seen_round
        keeps_it = who and track.seat(who) and not draft.cast[who].hidden and not draft.cast[who].out
        seen = (who if keeps_it else None, in_round)
    if seen != (track.seen_turn, track.seen_round):
        track = draft.track(name)
        track.seen_turn, track.seen_round = seen
