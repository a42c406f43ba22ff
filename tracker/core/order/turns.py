"""Moving the marker. A round remembers who has acted, so changing the list skips and repeats nobody."""

from tracker.core.commands.draft import BaseDraft, Offer
from tracker.core.commands.events import RoundEnded, RoundStarted, TrackEnded, TurnEnded, TurnStarted
from tracker.core.errors import Refusal
from tracker.core.sheet import effects
from tracker.core.sheet.dues import reminders
from tracker.core.stored.base_session import TRACK_TITLES, BaseSession, track_of, tracks
from tracker.core.stored.character import TrackName
from tracker.core.stored.track import Seat, Track
from tracker.core.words import listed, quoted


def can_act(draft: BaseDraft, seat: Seat) -> bool:
    """Whether the seat's character is still on the track, and not out."""
    return not seat.gone and not draft.cast[seat.who].out


def spokesman(draft: BaseDraft, seats: list[Seat]) -> Seat | None:
    """Who stands for a pack: the first whom the players can see, so that nothing hangs on someone hidden."""
    return min(seats, key=lambda seat: draft.cast[seat.who].hidden, default=None)


def next_turn(draft: BaseDraft, name: TrackName, to: str | None = None) -> None:
    """End the present turn, and start the next.

    `to` is the id of whoever is to have it, in place of the highest who is owed one.
    """
    track = draft.track(name)
    if not any(can_act(draft, seat) for seat in track.seats):
        raise Refusal(f"Nobody in the {TRACK_TITLES[name]} order can act. Bring someone back with: in WHO")
    _end_turn(draft, name)
    _hand_on(draft, name, to)


def wait(draft: BaseDraft, name: TrackName, seat: Seat) -> None:
    """Hold the turn in progress or, for someone still to come, the one due to them this round."""
    track = draft.track(name)
    in_progress = any(other is seat for other in track.sharing(track.holder))
    if not in_progress:
        _claim_turn(draft, name, seat)
    for other in track.sharing(seat):
        other.held = other.held or track.round
    if in_progress:
        track.give_marker(None)
        _hand_on(draft, name)


def cut_in(draft: BaseDraft, name: TrackName, seat: Seat) -> None:
    """Let someone take their held turn now. Whoever has the marker resumes afterwards."""
    track = draft.track(name)
    if holder := spokesman(draft, track.sharing(track.holder)):
        track.interrupted.append(holder.key)
    _open_turn(draft, name, track.sharing(seat), seat.held)
    for other in track.sharing(seat):
        other.held = other.held or track.round
    track.give_marker(seat)
    _remind(draft, track.sharing(seat))


def restart_round(draft: BaseDraft, name: TrackName) -> None:
    """Everyone is owed this round's turn again. Nothing counts down or falls due twice."""
    track = draft.track(name)
    track.give_marker(None)
    track.done = []
    track.interrupted = []
    for seat in track.seats:
        if seat.held in (0, track.round):
            _clear_turn(seat)
    revive(draft, name)


def stand_down(draft: BaseDraft, name: TrackName, who: str, leaving: bool, extra_only: bool = False) -> None:
    """Someone is out, or leaves the track: whatever turn they had is over."""
    if not track_of(draft.session, name).seats_of(who):
        return
    track = draft.track(name)
    seats = [seat for seat in track.seats_of(who) if seat.extra or not extra_only]
    for seat in seats:
        seat.gone = leaving
    # The marker moves last, so that it is not handed to another of their seats.
    for seat in sorted(seats, key=lambda seat: seat is track.holder):
        _give_up_turn(draft, name, seat)


def _give_up_turn(draft: BaseDraft, name: TrackName, seat: Seat) -> None:
    """End any turn that the seat has begun. The rest of its pack carries on without it."""
    track = draft.track(name)
    mates = [other for other in track.sharing(seat) if other is not seat and can_act(draft, other)]
    heir = spokesman(draft, mates)
    has_marker = seat is track.holder
    if has_marker and not heir:
        _end_turn(draft, name)
        _hand_on(draft, name)
        return

    if has_marker:
        track.give_marker(heir)
    if has_marker or seat.key in track.interrupted or seat.held or seat.acting:
        if heir:
            track.interrupted = [heir.key if key == seat.key else key for key in track.interrupted]
        else:
            track.interrupted = [key for key in track.interrupted if key != seat.key]
        _close_turn(draft, name, seat, lapsed=True)


def revive(draft: BaseDraft, name: TrackName) -> None:
    """Give a running track its marker back, once somebody can take it."""
    track = track_of(draft.session, name)
    if track.running and track.turn is None:
        _hand_on(draft, name)


def halt(draft: BaseDraft, name: TrackName) -> None:
    """Stop the track: nobody has the marker, and it is not handed on."""
    track = draft.track(name)
    track.halted = True
    track.interrupted = []
    track.give_marker(None)


def end_track(draft: BaseDraft, name: TrackName) -> None:
    """Clear the track, and end the effects that were timed by it."""
    if track_of(draft.session, name).seats:
        draft.emit(TrackEnded(name))
    effects.drop_timed_effects(draft, name)
    vars(draft.track(name)).update(vars(Track()))


def main_track(session: BaseSession, who: str) -> TrackName | None:
    """The track whose turns bring someone's refills and dues: the first running one that they are on."""
    for name, track in tracks(session):
        if track.running and track.seat(who):
            return name
    return None


def _end_turn(draft: BaseDraft, name: TrackName) -> None:
    """Take the marker back, and close the turn of all who shared it."""
    track = draft.track(name)
    seats = track.sharing(track.holder)
    track.give_marker(None)
    for seat in seats:
        _close_turn(draft, name, seat)


def _close_turn(draft: BaseDraft, name: TrackName, seat: Seat, lapsed: bool = False) -> None:
    """Count down what ends with the seat's turn, and call on anyone who waited for it."""
    track = draft.track(name)
    in_round = seat.held or track.round
    # Another of their turns may still be held from the round before, and that round must not go uncounted.
    earlier = (other.held for other in track.seats_of(seat.who) if 0 < other.held < in_round)
    for counted in sorted({*earlier, in_round}):
        effects.count_down(draft, name, seat.who, "end", counted)
    _clear_turn(seat)
    draft.emit(TurnEnded(name, seat.who, lapsed))

    waiters = [other for other in track.seats if other.after == seat.who and track.is_waiting(other)]
    if waiters:
        names = listed(draft.cast[waiter.who].name for waiter in waiters)
        draft.say(f"{names} waited for {draft.cast[seat.who].name}, and may act now.", "turn")
        draft.offer = _offer_to_act(draft, name, waiters[0])


def _clear_turn(seat: Seat) -> None:
    """Forget that the seat is taking a turn or holding one."""
    seat.held = 0
    seat.acting = False
    seat.after = None
    seat.when = ""


def _offer_to_act(draft: BaseDraft, name: TrackName, seat: Seat) -> Offer:
    waiter = draft.cast[seat.who].name
    return Offer(f"{waiter} acts now", f"act {quoted(waiter)} on={name}")


def _claim_turn(draft: BaseDraft, name: TrackName, seat: Seat) -> None:
    """Use up this round's turn for the seat's pack, but for any of it who are out or have had theirs."""
    track = draft.track(name)
    able = [other for other in track.pack_of(seat) if can_act(draft, other)]
    claiming = [other for other in able if other is seat or other.key not in track.done]
    for other in claiming:
        if other.held:
            draft.say(f"{draft.cast[other.who].name}'s held turn lapses.", "turn")
            if draft.offer == _offer_to_act(draft, name, other):
                draft.offer = None
            _close_turn(draft, name, other, lapsed=True)
        other.acting = bool(other.pack)
        track.done.append(other.key)


def _open_turn(draft: BaseDraft, name: TrackName, seats: list[Seat], in_round: int) -> None:
    """Start the seats' turn. A whole pack starts before anything counts down, so its order is no matter."""
    track = draft.track(name)
    for seat in seats:
        if in_round == track.round and seat.key not in track.opened:
            first = not any(key.partition("#")[0] == seat.who for key in track.opened)
            track.opened.append(seat.key)
            if main_track(draft.session, seat.who) == name:
                draft.emit(TurnStarted(seat.who, first))
    for seat in seats:
        effects.count_down(draft, name, seat.who, "start", in_round)


def _remind(draft: BaseDraft, seats: list[Seat]) -> None:
    for seat in seats:
        for line in reminders(draft.session, draft.cast[seat.who]):
            draft.say(line, "turn")


def _hand_on(draft: BaseDraft, name: TrackName, to: str | None = None) -> None:
    """Give the marker to whoever was last interrupted; else to `to`; else to the highest who is owed it."""
    track = draft.track(name)
    if track.halted or not any(can_act(draft, seat) for seat in track.seats):
        return
    resuming = track.seat_at(track.interrupted[-1]) if track.interrupted else None
    if resuming and to in (None, resuming.who):
        track.interrupted.pop()
        track.give_marker(resuming)
        _announce(draft, name, f"{draft.cast[resuming.who].name} resumes")
        return
    seat = _chosen(draft, name, to) if to else _highest_owed(draft, name)
    if seat:
        _start_turn(draft, name, seat)


def _start_turn(draft: BaseDraft, name: TrackName, seat: Seat) -> None:
    """Give the seat its turn, together with those of its pack who are owed one."""
    track = draft.track(name)
    owed = _owed_a_turn(draft, track, track.pack_of(seat))
    leader, *mates = owed or [seat]
    draft.involve(leader.who)
    turn = f"{draft.cast[leader.who].name}'s turn"
    if mates:
        turn += ", with " + listed(draft.cast[mate.who].name for mate in mates)
    _announce(draft, name, turn)

    _claim_turn(draft, name, leader)
    _open_turn(draft, name, track.sharing(leader), track.round)
    track.give_marker(leader)
    _remind(draft, track.sharing(leader))


def _announce(draft: BaseDraft, name: TrackName, turn: str) -> None:
    draft.say(f"{TRACK_TITLES[name]}, round {draft.track(name).round}: {turn}.", "turn")


def _owed_a_turn(draft: BaseDraft, track: Track, seats: list[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat.key not in track.done and can_act(draft, seat)]


def _highest_owed(draft: BaseDraft, name: TrackName) -> Seat | None:
    """The next seat in this round or, failing that, in a new one."""
    if draft.track(name).running:
        seat = _next_in_round(draft, name)
        if seat:
            return seat
    if _new_round(draft, name):
        return _next_in_round(draft, name)
    return None


def _chosen(draft: BaseDraft, name: TrackName, who: str) -> Seat | None:
    """The seat of someone whom the GM has picked to go next, in a new round if this one is over."""
    track = draft.track(name)
    owed = _owed_a_turn(draft, track, track.seats)
    round_is_over = not owed and not track.interrupted
    if round_is_over or not track.running:
        if track.running:
            _next_in_round(draft, name)  # For what counts down at the places that are left.
        return track.seats_of(who)[0] if _new_round(draft, name) else None

    for seat in owed:
        if seat.who == who:
            return seat
    if any(track.is_mid_turn(seat) for seat in track.seats_of(who)):
        raise Refusal(f"{draft.cast[who].name} resumes once those who cut in have finished.", "to")
    interrupted = [track.seat_at(key) for key in track.interrupted]
    still_to_go = dict.fromkeys(draft.cast[seat.who].name for seat in [*owed, *interrupted] if seat)
    draft.forbid(f"{draft.cast[who].name} has had a turn this round. Still to go: {listed(still_to_go)}.")
    return track.seat(who)


def _next_in_round(draft: BaseDraft, name: TrackName) -> Seat | None:
    """The highest seat that is owed a turn. Effects count down at the places passed on the way."""
    track = draft.track(name)
    done = set(track.done)
    anchors = effects.anchors(draft, name)
    for seat in track.seats:
        if not can_act(draft, seat):
            if seat.who in anchors:
                effects.count_down_place(draft, name, seat.who)
        elif seat.key not in done:
            for mate in track.pack_of(seat):  # A pack has one place, for those of it who are out too.
                if mate.who in anchors and not can_act(draft, mate):
                    effects.count_down_place(draft, name, mate.who)
            return seat
        elif seat.held == track.round:  # They may have said beforehand that they would wait.
            _open_turn(draft, name, track.sharing(seat), track.round)
    return None


def _new_round(draft: BaseDraft, name: TrackName) -> bool:
    """End any round in progress, and start the next. False if a game halts the track instead."""
    track = draft.track(name)
    if track.running:
        for seat in track.seats:
            if seat.acting and not seat.held:  # They were taken out of a pack during its turn.
                _close_turn(draft, name, seat)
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
    track.opened = []
    draft.emit(RoundStarted(name))
    return True


def settle_tracks(draft: BaseDraft) -> None:
    """Drop the seats of those who have left, unless an effect counts down there, and hide hidden turns."""
    for name, track in tracks(draft.session):
        if any(seat.gone for seat in track.seats):
            anchors = effects.anchors(draft, name)
            kept = [seat for seat in track.seats if not seat.gone or (seat.who in anchors and not seat.extra)]
            if len(kept) < len(track.seats):
                draft.track(name).seats = [seat.model_copy() for seat in kept]
        _keep_hidden_turn_unseen(draft, name)


def _keep_hidden_turn_unseen(draft: BaseDraft, name: TrackName) -> None:
    """While only hidden characters have the marker, the players go on seeing the turn before."""
    track = track_of(draft.session, name)
    seen_turn = None
    seen_round = None
    if track.turn and all(draft.cast[seat.who].hidden for seat in track.sharing(track.holder)):
        seen_turn, seen_round = _last_seen(draft.before, name)
        seat = track.seat_at(seen_turn or "")
        if not seat or not can_act(draft, seat) or draft.cast[seat.who].hidden:
            seen_turn = None
    if seen_turn != track.seen_turn or seen_round != track.seen_round:
        track = draft.track(name)
        track.seen_turn = seen_turn
        track.seen_round = seen_round


def _last_seen(session: BaseSession, name: TrackName) -> tuple[str | None, int]:
    """The key of the seat whose turn the players see in that session, and the round."""
    track = track_of(session, name)
    if track.seen_round is not None:
        return track.seen_turn, track.seen_round
    for seat in track.sharing(track.holder):
        if not session.cast[seat.who].hidden:
            return seat.key, track.round
    return None, track.round
