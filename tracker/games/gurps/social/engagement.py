"""Commands that start, order, pass in, extend and conclude an engagement."""

from typing import Annotated

from tracker.core.commands.apt import Apt, AptMoment, in_a_fight
from tracker.core.commands.arguments import Arg, OnForm, Opt
from tracker.core.commands.command import Action, Query
from tracker.core.commands.common_arguments import actor, cast_names
from tracker.core.errors import Refusal
from tracker.core.model import Positive
from tracker.core.names import fold
from tracker.core.order import turns
from tracker.core.words import listed, quoted
from tracker.games.gurps.social import flow, report
from tracker.games.gurps.social.arguments import EngageFirst, NeedsPlaces, circles
from tracker.games.gurps.social.graph import edit_board
from tracker.games.gurps.social.model import Engagement, SocialDraft, SocialSession, SocialSheet
from tracker.games.gurps.social.report import needs_engagement, needs_places

_UNDER_WAY = "An engagement is under way. Conclude it first, or change its length or circle with: terms"
Circle = Annotated[str | None, Opt("the social circle that will remember it", circles, open=True)]


def _circle(draft: SocialDraft, typed: str | None) -> str | None:
    """The circle that was typed, as the sheets already spell it, if any does."""
    if not typed or not fold(typed):
        return None
    known = dict.fromkeys(circle for who in draft.cast.values() for circle in who.influence)
    draft.mind_namesakes("circle", typed, known)
    return next((circle for circle in known if fold(circle) == fold(typed)), typed.strip())


class Engage(Action):
    """Start an engagement with everyone on the map.

    With a circle, each starts with the influence already lost there as composure, and fresh losses last.
    """

    verb = "engage"
    also_called = "social combat, negotiate, debate, argument"
    topic = "story"
    title = "Start engagement"
    area = "Engagement"
    key = "G"
    apt = (Apt("table", 1, "Start the engagement", "engage", lambda moment: not in_a_fight(moment)),)
    panel = "map"

    rounds: Annotated[Positive | None, Opt("its length; blank plays until all pass")] = None
    circle: Circle = None

    @classmethod
    def unavailable(cls, session: SocialSession) -> str:
        return _UNDER_WAY if session.engagement.active else needs_places(session)

    def apply(self, draft: SocialDraft) -> None:
        if draft.session.engagement.active:
            raise Refusal(_UNDER_WAY)
        flow.begin(draft, self.rounds, _circle(draft, self.circle))


def _rounds_are_over(moment: AptMoment) -> bool:
    return bool(moment.session.social.halted)


def _has_come_to_blows(moment: AptMoment) -> bool:
    return bool(moment.session.init.running)


class DuringEngagement(Action):
    """A command that needs an engagement."""

    area = "Engagement"

    @classmethod
    def unavailable(cls, session: SocialSession) -> str:
        return needs_engagement(session)

    def engagement(self, draft: SocialDraft) -> Engagement:
        """The engagement, ready to be changed. Refused if there is none."""
        if reason := needs_engagement(draft.session):
            raise Refusal(reason)
        return draft.edit(draft.session.engagement)


class Terms(DuringEngagement):
    """Set the length or the circle of the engagement under way.

    Nobody's composure changes. The circle is the one that fresh losses count against at the conclusion.
    """

    verb = "terms"
    topic = "bookkeeping"
    title = "Set terms"

    rounds: Annotated[int | None, Opt("its last round; 0 plays until all pass")] = None
    circle: Circle = None

    def apply(self, draft: SocialDraft) -> None:
        engagement = self.engagement(draft)
        now = draft.session.social.round
        if self.rounds is None and self.circle is None:
            raise Refusal("Say what changes: the rounds, the circle or both, like: terms rounds=4")
        if self.rounds and self.rounds < now:
            raise Refusal(f"This is round {now}. Give {now} or more, or 0 for no length.", "rounds")
        if self.rounds is not None:
            engagement.rounds = self.rounds or None
        if self.circle is not None:
            engagement.circle = _circle(draft, self.circle)
        draft.say(f"The engagement's terms: {report.progress(draft.session)}.")


class Extend(DuringEngagement):
    """Play on: add rounds and forget the passes.

    If play had ended, the next turn starts. An engagement with no length still has none.
    """

    verb = "extend"
    apt = (Apt("table", 1, "Extend the engagement", "extend", _rounds_are_over),)
    title = "Extend engagement"

    rounds: Annotated[Positive, Arg("how many more rounds")] = 1

    def apply(self, draft: SocialDraft) -> None:
        engagement = self.engagement(draft)
        track = draft.track("social")
        if engagement.rounds:
            engagement.rounds = max(engagement.rounds, track.round) + self.rounds
        engagement.passed = []
        track.halted = False
        length = f" to round {engagement.rounds}" if engagement.rounds else ""
        text = f"The engagement is extended{length}."
        draft.say(text)
        flow.announce(draft, text)
        turns.revive(draft, "social")


class Conclude(DuringEngagement):
    """Conclude the engagement and report its outcome.

    Composure and the weights that moves changed are reset. With a circle, fresh losses cost influence.
    """

    verb = "conclude"
    also_called = "end engagement, verdict"
    key = "C"
    apt = (
        Apt("table", 1, "Conclude the engagement", "conclude", _rounds_are_over),
        Apt("table", 1, "Conclude the engagement", "conclude", _has_come_to_blows),
        Apt("table", 3, "Conclude the engagement", "conclude"),
    )
    panel = "map"
    instant = True

    def apply(self, draft: SocialDraft) -> None:
        self.engagement(draft)
        flow.conclude(draft)


class Pass(NeedsPlaces, Action):
    """Pass: do nothing, and end the turn.

    A pass out of turn leaves the marker where it is. Play ends once everyone has passed since the last roll.
    """

    verb = "pass"
    area = "Social moves"
    key = "O"
    apt = (Apt("does", 3, "{who} passes", "pass", on="social"),)
    panel = "map"
    instant = True
    track_used = "social"

    who: Annotated[
        list[str], Arg("one or several", cast_names, actor, form=OnForm(is_subject=True, takes_marks=True))
    ] = ["."]
    engage: EngageFirst = False

    def apply(self, draft: SocialDraft) -> None:
        flow.require_play(draft, engage=self.engage)
        for who in draft.everyone(self.who):
            self._pass(draft, who)

    def _pass(self, draft: SocialDraft, who: SocialSheet) -> None:
        track = draft.session.social
        if not track.seat(who.id):
            raise Refusal(
                f"{who.name} is not in the engagement. Add them with: place {quoted(who.name)} STATE"
            )
        if who.out:
            draft.forbid(f"{who.name} is out.")
        flow.note_pass(draft, who)
        if who.id == track.turn:
            # Counted as this turn's move, so that the end of the turn is not a second pass.
            draft.edit(draft.session.engagement).moved.append(who.id)
            turns.next_turn(draft, "social")


def _quickest_first(who: SocialSheet) -> tuple[float, float]:
    """A sort key: by Basic Speed, then DX."""
    speed = who.speed_level or 0
    dx = who.dx or 0
    return -speed, -dx


class Sort(NeedsPlaces, Action):
    """Order the engagement by Basic Speed, then DX.

    The marker stays with its holder. Before an engagement, this sets the order in which it will start.
    """

    verb = "sort"
    topic = "bookkeeping"
    title = "Sort engagement"
    area = "Engagement"

    def apply(self, draft: SocialDraft) -> None:
        if reason := needs_places(draft.session):
            raise Refusal(reason)
        if draft.session.engagement.active:
            track = draft.track("social")
            seats = iter(sorted(track.present, key=lambda seat: _quickest_first(draft.cast[seat.who])))
            track.seats = [seat if seat.gone else next(seats) for seat in track.seats]
            order = [seat.who for seat in track.present]
        else:
            board = edit_board(draft)
            board.places.sort(key=lambda place: _quickest_first(draft.cast[place.who]))
            order = [place.who for place in board.places]
        names = listed(draft.cast[who].name for who in order)
        draft.say(f"Sorted by Basic Speed, then DX: {names}.")


class ShowOutcome(NeedsPlaces, Query):
    """Say what each character would do if it ended now."""

    verb = "outcome"
    title = "Outcome so far"
    area = "Engagement"

    def apply(self, draft: SocialDraft) -> None:
        if reason := needs_places(draft.session):
            raise Refusal(reason)
        draft.value = {who.name: state.name for who, state in report.placed(draft.session)}
        draft.say("\n".join(["If it ended now:", *report.outcome_lines(draft.session)]))
