"""How a character's footing moves on with the turns, and when it ends."""

from tracker.core.commands.events import (
    Event,
    Refreshed,
    SceneEnded,
    Settled,
    TrackEnded,
    TurnEnded,
    TurnStarted,
    Withdrawn,
)
from tracker.core.order.turns import main_track
from tracker.games.gurps.fight.footing import NO_FOOTING, Footing
from tracker.games.gurps.fight.model import FightDraft, FightSheet


def keep_footings(draft: FightDraft, event: Event) -> None:
    """Age or end the footings that the event bears on."""
    match event:
        case TurnStarted(who):
            _change(draft, who, _at_start_of_turn(draft.cast[who].footing_now))
        case TurnEnded(track, who) if main_track(draft.session, who) == track:
            _change(draft, who, _at_end_of_turn(draft.cast[who].footing_now))
        case Refreshed(who):
            _change(draft, who, NO_FOOTING)
        case Withdrawn(gone):
            for key, other in list(draft.cast.items()):
                if other.footing:
                    _change(draft, key, NO_FOOTING if key == gone else _without(other.footing, gone))
        case TrackEnded("init") | SceneEnded():
            for key in list(draft.cast):
                _change(draft, key, NO_FOOTING)
        case TrackEnded(track):
            for key in list(draft.cast):
                if main_track(draft.session, key) == track:
                    _change(draft, key, NO_FOOTING)
        case Settled():
            for key in list(draft.involved):
                if key in draft.cast:
                    _settle(draft, draft.cast[key])


def _change(draft: FightDraft, who: str, footing: Footing) -> None:
    """Give them that footing. One with nothing in it is not kept."""
    kept = None if vars(footing) == vars(NO_FOOTING) else footing
    if kept != draft.cast[who].footing:
        draft.character(who).footing = kept


def _at_start_of_turn(footing: Footing) -> Footing:
    """Their footing for a new turn: with no manoeuvre or counts, but with its aim, feints and ranges."""
    fresh = Footing(feints=footing.feints, ranges=footing.ranges, last_fired=footing.last_fired)
    if footing.is_studying:
        fresh.study = footing.study
        fresh.studied = footing.studied
        fresh.turns_studied = footing.turns_studied
    return fresh


def _at_end_of_turn(footing: Footing) -> Footing:
    """Their footing after a turn: without an aim that was not kept up, or the turn before's feints."""
    feints = {target: penalty for target, penalty in footing.feints.items() if target in footing.fresh_feints}
    aged = footing.model_copy(update={"feints": feints})
    if not aged.is_studying:
        aged.stop_studying()
    return aged


def _without(footing: Footing, gone: str) -> Footing:
    """The footing, less all that concerns someone who has gone. A retreat from them is still spent."""
    rest = footing.model_copy(deep=True)
    rest.feints.pop(gone, None)
    rest.ranges.pop(gone, None)
    rest.fresh_feints = [target for target in rest.fresh_feints if target != gone]
    if rest.studied == gone:
        rest.stop_studying()
    return rest


def _settle(draft: FightDraft, who: FightSheet) -> None:
    """End the footing of someone who has just gone out or left the order, and drop one that is empty."""
    if who.footing is None:
        return
    has_left = draft.before.init.seat(who.id) and not draft.session.init.seat(who.id)
    was = draft.before.cast.get(who.id)
    has_gone_out = who.out and was and not was.out
    _change(draft, who.id, NO_FOOTING if has_gone_out or has_left else who.footing)
