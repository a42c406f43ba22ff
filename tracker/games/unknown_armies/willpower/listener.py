"""How a psych combat follows rounds, departures and endings."""

from tracker.core.commands.events import Event, RoundStarted, SceneEnded, Settled, Withdrawn
from tracker.core.sheet.health import DEAD
from tracker.core.words import listed
from tracker.games.unknown_armies.aftermath import end_reactions, settle_aftermath
from tracker.games.unknown_armies.sheet import NAME
from tracker.games.unknown_armies.willpower import queue
from tracker.games.unknown_armies.willpower.hits import is_waiting, parties
from tracker.games.unknown_armies.willpower.model import (
    USUAL_LEVEL,
    Hit,
    Psych,
    WillpowerDraft,
    WillpowerSession,
)

_LISTS_OF_A_ROUND = ("attacked", "defended", "doubled")


def in_use(session: WillpowerSession) -> bool:
    """Whether the table has chosen this game, or anyone in play has its numbers."""
    if NAME in session.chronicle.games:
        return True
    playing = (who for who in session.cast.values() if not who.benched)
    return any(who.has_stats or who.ua_skills or who.stance for who in playing)


def listen(draft: WillpowerDraft, event: Event) -> None:
    """Keep the psych combat in step with something that has happened at the table."""
    session = draft.session
    match event:
        case RoundStarted("init") if session.init.round == 1:
            _begin_fight(draft)
        case Withdrawn(who):
            _withdraw(draft, who)
        case SceneEnded(period):
            _end_scene(draft, ends_session=period == "session")
            end_reactions(draft)
        case Settled():
            if session.psych.hits:
                _drop_hits_on_the_dead(draft)
            if session.psych is not draft.before.psych:
                queue.drop_spent(draft)
            _follow_rounds(draft)
            settle_aftermath(draft)
            if session.psych.level_set_by == "fight" and not session.init.running:
                _end_fight(draft)


def _begin_fight(draft: WillpowerDraft) -> None:
    """Make checks major, unless the GM has chosen a level in this scene."""
    psych = draft.session.psych
    is_chosen = psych.level_set_by == "gm" or psych.level != USUAL_LEVEL
    if is_chosen or not in_use(draft.session):
        return
    psych = draft.edit(psych)
    psych.level = "major"
    psych.level_set_by = "fight"
    draft.remark("A fight makes checks major: only the skill counts.")


def _end_fight(draft: WillpowerDraft) -> None:
    psych = draft.edit(draft.session.psych)
    psych.level = USUAL_LEVEL
    psych.level_set_by = None
    draft.remark(f"The fight is over, so checks are {USUAL_LEVEL} again.")


def _withdraw(draft: WillpowerDraft, who_id: str) -> None:
    """Drop the stance of someone who has left, and every hit by them or on them."""
    if draft.cast[who_id].stance:
        draft.character(who_id).stance = None

    queue.note_demand(draft, who_id, "")
    _drop_hits(draft, [hit for hit in draft.session.psych.hits if who_id in (hit.attacker, hit.target)])


def _drop_hits_on_the_dead(draft: WillpowerDraft) -> None:
    """Someone who has died in this step has no hit left to answer."""

    def has_died(who_id: str) -> bool:
        now = draft.cast.get(who_id)
        earlier = draft.before.cast.get(who_id)
        return bool(now and earlier and now.effect(DEAD) and not earlier.effect(DEAD))

    if theirs := [hit for hit in draft.session.psych.hits if has_died(hit.target)]:
        _drop_hits(draft, theirs)


def _drop_hits(draft: WillpowerDraft, dropped: list[Hit]) -> None:
    hits = queue.editable_hits(draft)
    for hit in dropped:
        hits.remove(hit)
    unanswered = [parties(draft.session, hit) for hit in dropped if is_waiting(hit)]
    if unanswered:
        draft.say(f"No longer waiting: {listed(unanswered)}.")


def _end_scene(draft: WillpowerDraft, ends_session: bool) -> None:
    psych = draft.edit(draft.session.psych)
    for field, default in Psych():
        setattr(psych, field, default)

    for who in list(draft.cast.values()):
        if who.stance or who.last_check:
            edited = draft.character(who.id)
            edited.stance = None
            edited.last_check = None
        if ends_session and who.passions_used:
            draft.character(who.id).passions_used = []


def _follow_rounds(draft: WillpowerDraft) -> None:
    """Deal with any change of round. It runs last, so that its reminder follows the news of the turn."""
    now = draft.session
    before = draft.before
    _forget_old_rolls(draft)
    if before.wit.running and not now.wit.running:
        _recount_stances(draft)

    if _is_new_round(now, before):
        _remind_of_defenders(draft)


def _is_new_round(now: WillpowerSession, before: WillpowerSession) -> bool:
    """Whether a round has begun on Wit or, when that is not running, on initiative."""
    if now.wit.running:
        return now.wit.round > before.wit.round
    return now.init.round > before.init.round


def _forget_old_rolls(draft: WillpowerDraft) -> None:
    """Keep the lists of who has done what to this wit round, and to those still in the cast."""
    is_same_round = draft.session.wit.round == draft.before.wit.round
    for name in _LISTS_OF_A_ROUND:
        noted = getattr(draft.session.psych, name)
        kept = [who_id for who_id in noted if is_same_round and who_id in draft.cast]
        if kept != noted:
            setattr(draft.edit(draft.session.psych), name, kept)


def _recount_stances(draft: WillpowerDraft) -> None:
    """Date each stance for the next wit track, which counts its rounds afresh."""
    defenders = [draft.character(who.id) for who in list(draft.cast.values()) if who.stance]
    for who in defenders:
        if who.stance:
            was_kept_up = draft.before.wit.round > who.stance.since
            who.stance.since = 0 if was_kept_up else 1


def _remind_of_defenders(draft: WillpowerDraft) -> None:
    names = [who.name for who in draft.cast.values() if "defends" in who.flags() and not who.out]
    if names:
        draft.say(f"Still defending, and doing nothing else: {listed(names)}.")
