"""The life of an engagement: starting, joining and leaving, passes, its end and its conclusion."""

from tracker.core.commands.draft import Offer
from tracker.core.errors import Refusal
from tracker.core.manifest.public import CONCLUDED, ENDS_AT
from tracker.core.model import Model
from tracker.core.names import exactly
from tracker.core.order import turns
from tracker.core.stored.track import Seat, Track
from tracker.core.words import counted, listed, number, quoted
from tracker.games.gurps.social import report
from tracker.games.gurps.social.losses import influence_lost
from tracker.games.gurps.social.model import Engagement, SocialDraft, SocialSheet
from tracker.games.gurps.social.report import needs_engagement, needs_places


def announce(draft: SocialDraft, text: str) -> None:
    """Tell the players about the engagement.

    Players hear nothing of an engagement in which they can see nobody.
    """
    if any(not who.hidden for who, _ in report.placed(draft.session)):
        draft.tell(text)


def _overwrite(part: Model, fresh: Model) -> None:
    """Give a part of the draft every value of a fresh one, since a draft's parts are edited in place."""
    vars(part).update(vars(fresh))


def begin(draft: SocialDraft, rounds: int | None = None, circle: str | None = None) -> None:
    """Start an engagement with everyone on the map, and give the first of them the turn."""
    everyone = [who for who, _ in report.placed(draft.session)]
    if all(who.out for who in everyone):
        raise Refusal(needs_places(draft.session) or "Everyone on the map is out. Bring someone back: in WHO")
    _overwrite(draft.edit(draft.session.engagement), Engagement(active=True, rounds=rounds, circle=circle))
    _overwrite(draft.track("social"), Track(seats=[Seat(who=who.id) for who in everyone]))

    names = listed(who.name for who in everyone)
    length = f", for {counted(rounds, 'round')}" if rounds else ""
    company = f" with {circle}" if circle else ""
    draft.say(f"An engagement{company} begins{length}: {names}.", "turning point")
    announce(draft, f"An engagement begins{length}.")

    for who in everyone:
        _enter(draft, who)
    turns.next_turn(draft, "social")


def require_play(draft: SocialDraft, *, engage: bool) -> None:
    """Forbid a move unless an engagement is being played.

    With `engage`, or when the move is forced, one is started if there is none.
    """
    if reason := needs_engagement(draft.session):
        if not engage:
            draft.forbid(reason + ".")
        begin(draft)
    elif draft.session.social.halted:
        draft.forbid("The engagement has ended: conclude it, or extend it to play on.")


def _enter(draft: SocialDraft, who: SocialSheet) -> None:
    """Note the composure that they enter with, after lowering it for any influence lost with this circle."""
    engagement = draft.edit(draft.session.engagement)
    if who.id in engagement.opening:
        return
    lost = who.influence_with(engagement.circle)
    if lost < who.composure:
        who = draft.character(who.id)
        who.composure = lost
        draft.say(
            f"{who.name} starts at composure {number(lost)}, for influence lost with {engagement.circle}."
        )
    engagement.opening[who.id] = who.composure


def join(draft: SocialDraft, who: SocialSheet) -> None:
    """Seat a newcomer at the end of the engagement's order, if one is under way."""
    if not draft.session.engagement.active or draft.session.social.seat(who.id):
        return
    track = draft.track("social")
    track.seats = [*(seat for seat in track.seats if seat.who != who.id), Seat(who=who.id)]
    engagement = draft.edit(draft.session.engagement)
    engagement.passed = [other for other in engagement.passed if other != who.id]
    draft.say(f"{who.name} joins the engagement.")
    _enter(draft, who)
    turns.revive(draft, "social")


def note_pass(draft: SocialDraft, who: SocialSheet) -> None:
    """Record that they have passed, and tell everyone."""
    engagement = draft.edit(draft.session.engagement)
    if who.id not in engagement.passed:
        engagement.passed.append(who.id)
    draft.say(f"{draft.character(who.id).name} passes.")
    draft.tell(f"{who.public_name} passes.", who)


def end_if_all_passed(draft: SocialDraft) -> None:
    """End play if everyone who can still act has passed since the last roll."""
    track = draft.session.social
    on_map = {place.who for place in draft.session.maps.board.places}
    in_play = {seat.who for seat in track.seats if turns.can_act(draft, seat)} & on_map
    if in_play and not track.halted and in_play <= set(draft.session.engagement.passed):
        end_play(draft, "Everyone has passed")


def end_play(draft: SocialDraft, reason: str) -> None:
    """Stop the turns. The engagement stays until it is concluded or extended."""
    turns.halt(draft, "social")
    draft.edit(draft.session.engagement).moved = []
    draft.say(f"{reason}: the engagement has ended. Conclude it, or extend it to play on.")
    announce(draft, "The engagement has ended.")
    draft.offer = Offer("Conclude", "conclude")


def conclude(draft: SocialDraft) -> None:
    """Report the engagement's outcome, settle what it cost, and clear it away."""
    session = draft.session
    engagement = session.engagement
    _report_outcome(draft)

    on_map = [place.who for place in session.maps.board.places]
    for took_part in dict.fromkeys([*engagement.opening, *on_map]):
        if took_part in draft.cast:
            _settle_composure(draft, draft.character(took_part), engagement)
    _list_who_rolled(draft, [draft.cast[who] for who in engagement.rolled if who in draft.cast])
    _restore_weights(draft)

    if waiting := exactly(engagement.next_board or "", session.maps.boards):
        draft.offer = Offer(f"put {waiting.name} on the table", f"board {quoted(waiting.name)}")
    turns.end_track(draft, "social")
    _overwrite(draft.edit(session.engagement), Engagement())


def _report_outcome(draft: SocialDraft) -> None:
    session = draft.session
    circle = session.engagement.circle
    company = f" with {circle}" if circle else ""
    draft.say(f"Concluded the engagement{company}, in round {session.social.round}.", "conclusion")
    announce(draft, CONCLUDED)
    for line in report.outcome_lines(session):
        draft.say(line)
    for who, state in report.placed(session):
        draft.tell(f"{who.public_name}{ENDS_AT}{report.course(state)}", who, state)


def _restore_weights(draft: SocialDraft) -> None:
    if any(link.shift for link in draft.session.maps.board.links):
        for link in draft.edit(draft.session.maps).board.links:
            link.shift = 0
        draft.say("The weights that moves changed are back as they were.")


def _settle_composure(draft: SocialDraft, who: SocialSheet, engagement: Engagement) -> None:
    """Turn the composure lost in this engagement into lost influence, and restore it."""
    fresh_loss = engagement.opening.get(who.id, 0) - who.composure
    influence = -influence_lost(fresh_loss, draft.session.rules.larger_loss)
    if engagement.circle and influence < who.influence_with(engagement.circle):
        who.set_influence(engagement.circle, influence)
        result = f"influence with {engagement.circle} is {number(influence)}"
        draft.say(f"{who.name} lost {fresh_loss} composure: {result}.")
    who.composure = 0


def _list_who_rolled(draft: SocialDraft, rolled: list[SocialSheet]) -> None:
    if not rolled:
        draft.say("Nobody rolled.")
        return
    names = listed((who.name for who in rolled), most=len(rolled))
    draft.say(f"Rolled: {names}.")
    draft.say("Award a point for helping toward the goal, and one for narration.", "advice")
    present = [who for who in rolled if not who.benched]
    pcs = [who for who in present if who.pc]
    if earners := pcs or present:
        typed_names = ",".join(quoted(who.name) for who in earners)
        draft.offer = Offer("Award experience", f"award {typed_names} ")
