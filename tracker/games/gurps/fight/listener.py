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
)
from tracker.core.order.turns import main_track
from tracker.core.sheet.dues import fall_due
from tracker.core.sheet.waiting import answer_waiting
from tracker.core.stored.character import TrackName
from tracker.games.gurps.fight.injury import follow_injury, say_unapplied
from tracker.games.gurps.fight.model import FightDraft, FightSheet
from tracker.games.gurps.fight.outcomes import lift_bars
from tracker.games.gurps.fight.rollables import RECOVERY


def listen(draft: FightDraft, event: Event) -> None:
    """Keep shock, FP, due rolls and the waiting hits in step with what has just happened."""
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
            if rested.full_fp is not None:
                rested.fp = None
        case TrackEnded(track):
            _end_shock(draft, [who for who in draft.cast if _is_timed_by(draft, who, track)])
        case SceneEnded():
            _end_shock(draft, list(draft.cast))
            for holder in [who for who in draft.cast.values() if who.missiles]:
                draft.character(holder.id).missiles = {}
        case Settled() if draft.session.waiting:
            _excuse_the_healed(draft)

    if isinstance(event, TurnStarted | TrackEnded):
        lift_bars(draft)


def _excuse_the_healed(draft: FightDraft) -> None:
    """Someone who has been healed in another way has nothing left to recover."""
    for due in draft.session.waiting.values():
        who = draft.cast.get(due.who or "") if due.name == RECOVERY and "days" in due.numbers else None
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
    if who.ht is None:
        return
    if who.health is not None and who.health <= 0:
        full = who.full_health or 0
        multiples = -who.health // full if full > 0 else 0
        fall_due(draft, who.id, "consciousness", modifier=-multiples)
    stunned = who.effect("stunned")
    if stunned and not stunned.rounds:
        fall_due(draft, who.id, "stun", effect=stunned.name)
