"""How a fight answers the table's events."""

from tracker.core.commands.events import (
    Event,
    Injured,
    Refreshed,
    SceneEnded,
    Settled,
    TrackEnded,
    TurnEnded,
    TurnStarted,
    Withdrawn,
)
from tracker.core.names import fold
from tracker.core.order.turns import main_track
from tracker.core.sheet import effects
from tracker.core.sheet.dues import fall_due
from tracker.core.sheet.waiting import answer_waiting, change_waiting
from tracker.core.stored.base_session import track_of
from tracker.core.stored.character import Effect, TrackName
from tracker.games.gurps.fight.injury import follow_injury, say_unapplied
from tracker.games.gurps.fight.model import FightDraft, FightSheet
from tracker.games.gurps.fight.modifiers import MENTAL_STUN, POSTURES, STUNS
from tracker.games.gurps.fight.rollables import RECOVERY


def listen(draft: FightDraft, event: Event) -> None:
    """Keep shock, FP, due rolls and the waiting hits in step with what has just happened."""
    if _bears_on_a_footing(draft, event):
        from tracker.games.gurps.fight.upkeep import keep_footings  # A launch does without it.

        keep_footings(draft, event)

    match event:
        case Injured(who, amount, before) if draft.cast[who].ht is not None:
            injured = draft.character(who)
            follow_injury(draft, injured, amount, before)
            say_unapplied(draft, injured, injured.physique.unapplied("injury"))
        case TurnStarted(who):
            _start_turn(draft, draft.cast[who])
        case TurnEnded(track, who) if draft.cast[who].shock_penalty and _is_timed_by(draft, who, track):
            shaken = draft.character(who)
            shaken.shock_penalty = min(shaken.shock_penalty, shaken.fresh_shock)
        case Refreshed(who):
            _end_shock(draft, [who])
            rested = draft.character(who)
            rested.fired = {}
            rested.missiles = {}
            if rested.full_fp is not None:
                rested.fp = None
        case TrackEnded(track):
            _end_shock(draft, [who for who in draft.cast if _is_timed_by(draft, who, track)])
        case SceneEnded():
            _end_shock(draft, list(draft.cast))
            _drop_missiles(draft)
        case Settled() if draft.session.waiting:
            _excuse_the_healed(draft)

    if isinstance(event, TurnStarted | TrackEnded):
        lift_bars(draft)
    elif isinstance(event, Settled):
        _keep_one_posture(draft)
        _mind_the_load(draft)


def lift_bars(draft: FightDraft) -> None:
    """Play has moved on, so no critical hit keeps its target from defending against anything else."""
    for blow in draft.session.waiting.values():
        if blow.critical and not blow.bar_lifted:
            change_waiting(draft, blow, bar_lifted=True)


def _drop_missiles(draft: FightDraft) -> None:
    holders = [who.id for who in draft.cast.values() if who.missiles]
    for key in holders:
        draft.character(key).missiles = {}


def _bears_on_a_footing(draft: FightDraft, event: Event) -> bool:
    match event:
        case TurnStarted(who) | TurnEnded(_, who) | Refreshed(who):
            return draft.cast[who].footing is not None
        case Settled():
            return any(key in draft.cast and draft.cast[key].footing for key in draft.involved)
        case Withdrawn() | TrackEnded() | SceneEnded():
            return any(who.footing for who in draft.cast.values())
    return False


def _keep_one_posture(draft: FightDraft) -> None:
    """Someone who has taken a new posture is no longer in the old one."""
    for key in draft.involved:
        who = draft.cast.get(key)
        was = draft.before.cast.get(key)
        if who is None or len(who.effects) < 2 or (was and was.effects == who.effects):
            continue
        postures = [effect.name for effect in who.effects if fold(effect.name) in POSTURES]
        if len(postures) > 1 and who.is_fighter:
            for old in postures[:-1]:
                effects.take_off(draft, who, old)
                draft.remark(f"{who.name} is no longer {old}.")


def _mind_the_load(draft: FightDraft) -> None:
    """Warn of a written Dodge that this step has left as it was, while changing their encumbrance."""
    for key in draft.involved:
        who = draft.cast.get(key)
        was = draft.before.cast.get(key)
        if who is None or was is None or who.encumbrance == was.encumbrance:
            continue
        if who.dodge is not None and who.dodge == was.dodge:
            dodge = f"{who.name}'s Dodge of {who.dodge}"
            draft.remark(f"{dodge} is taken to include that load. If not, set dodge.")


def _excuse_the_healed(draft: FightDraft) -> None:
    """Someone who has been healed in another way has nothing left to recover."""
    for due in draft.session.waiting.values():
        if due.name != RECOVERY or "days" not in due.numbers:
            continue
        who = draft.cast.get(due.who or "")
        if who and who.health == who.full_health:
            answer_waiting(draft, due)
            draft.remark(f"{who.name}'s {RECOVERY} no longer waits.")


def _is_timed_by(draft: FightDraft, who: str, track: TrackName) -> bool:
    """Whether that track times their shock: it is their main one, or they are on none."""
    return main_track(draft.session, who) in (track, None)


def _end_shock(draft: FightDraft, everyone: list[str]) -> None:
    for key in everyone:
        if draft.cast[key].shock_penalty:
            who = draft.character(key)
            who.shock_penalty = who.fresh_shock = 0


def _start_turn(draft: FightDraft, who: FightSheet) -> None:
    """Age their shock, and make due the rolls that start a turn."""
    if who.fresh_shock:
        draft.character(who.id).fresh_shock = 0
    if who.ht is not None and who.health is not None and who.health <= 0:
        full = who.full_health or 0
        multiples = -who.health // full if full > 0 else 0
        fall_due(draft, who.id, "consciousness", modifier=-multiples)
    for effect in who.effects:
        if fold(effect.name) in STUNS:
            _start_turn_stunned(draft, who, effect)


def _runs_out_now(draft: FightDraft, who: FightSheet, stun: Effect) -> bool:
    """Whether its last round is counted off as this turn of theirs, or of their pack's, starts."""
    name = main_track(draft.session, who.id)
    if name is None or stun.track != name or stun.rounds != 1 or stun.until != "start":
        return False
    track = track_of(draft.session, name)
    if stun.counted >= track.round:  # This is a further turn, and effects count once a round.
        return False
    acting_pack = [seat.who for seat in track.seats if seat.acting and not seat.held]
    return stun.anchor in (who.id, *acting_pack)


def _start_turn_stunned(draft: FightDraft, who: FightSheet, stun: Effect) -> None:
    """Cost them the turn, unless the stun is about to run out. With no limit, they roll to shake it off."""
    if who.is_fighter and not _runs_out_now(draft, who, stun):
        draft.character(who.id).footing_to_edit().lost_turn = True
    level = who.iq if fold(stun.name) == MENTAL_STUN else who.ht
    if level is not None and not stun.rounds:
        fall_due(draft, who.id, "stun", effect=stun.name)
