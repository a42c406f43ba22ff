"""Bringing gauges back to full: at the GM's word, and as turns, rounds and scenes pass."""

from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Whom
from tracker.core.commands.events import Event, Refreshed, RoundStarted, SceneEnded, TrackEnded, TurnStarted
from tracker.core.order.turns import main_track
from tracker.core.sheet.health import bring_back, names_of
from tracker.core.stored.base_session import default_track
from tracker.session import SessionDraft


class Refresh(Action):
    """Bring health back to full, and every gauge to its start."""

    verb = "refresh"
    also_called = "long rest, full heal, sleep, reset"
    area = "Health"
    title = "Refresh"
    who: Whom

    def apply(self, draft: SessionDraft) -> None:
        group = draft.everyone(self.who, benched=True)
        draft.say(f"Refreshed {names_of(group)}.")
        for who in group:
            if who.full_health is not None:
                who.hp = None
            who.temp_hp = 0
            for stat in who.stats:
                stat.left = None
            draft.emit(Refreshed(who.id))
        draft.offer = bring_back(group)


def refill_gauges(draft: SessionDraft, event: Event) -> None:
    """Refill each of the GM's own gauges whose moment has come."""
    match event:
        case TurnStarted(who, first=True):
            _refill(draft, [who], "turn")
        case RoundStarted(track) if track == default_track(draft.session):
            _refill(draft, list(draft.cast), "round")
        case TrackEnded(track):
            # No further turn or round will come to refill them before the next fight.
            theirs = [who for who in draft.cast if main_track(draft.session, who) in (track, None)]
            _refill(draft, theirs, "turn")
            if track == default_track(draft.session):
                _refill(draft, list(draft.cast), "round")
        case SceneEnded("session"):
            _refill(draft, list(draft.cast), "turn", "round", "scene", "session")
        case SceneEnded():
            _refill(draft, list(draft.cast), "turn", "round", "scene")


def _refill(draft: SessionDraft, everyone: list[str], *moments: str) -> None:
    for key in everyone:
        for index, stat in enumerate(draft.cast[key].stats):
            if stat.left is not None and stat.refill in moments:
                draft.character(key).stats[index].left = None
                draft.say(f"{draft.cast[key].name}'s {stat.name} is back to {stat.fresh}.", "turn")
