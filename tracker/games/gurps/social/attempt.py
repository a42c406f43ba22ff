"""What every rolled move shares: who may try, the dice, the books, and the odds."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, ClassVar

from tracker.core.coerce import sum_of_numbers
from tracker.core.commands.arguments import Arg, OnForm, Opt, Syntax
from tracker.core.commands.common_arguments import Actor, Mod
from tracker.core.commands.rolls import Rolling
from tracker.core.dice.odds import Odds
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.stored.character import Character
from tracker.core.stored.modifiers import EVERY_ROLL, Modifier
from tracker.core.words import number, percent
from tracker.games.gurps import checks
from tracker.games.gurps.skills import Effort, effort, forbid_hopeless
from tracker.games.gurps.social import flow, losses
from tracker.games.gurps.social.arguments import (
    EngageFirst,
    NeedsPlaces,
    Skill,
    others_placed,
    placed_other,
    skills_of,
    usual_resistance,
)
from tracker.games.gurps.social.model import (
    SOCIAL_MOVES,
    SkillUse,
    SocialDraft,
    SocialScope,
    SocialSheet,
    State,
)
from tracker.games.gurps.social.paths import MapPath, route
from tracker.games.gurps.social.places import where_they_stand

_LINE_WIDTH = 76
REPEAT_PENALTY = -2
TypedRoll = int | checks.CalledMargin | None
CalledRoll = Annotated[
    TypedRoll,
    Opt(
        "the real roll, or a margin like >3 or <2; blank rolls for you",
        syntax=Syntax(parse=checks.read_roll),
        form=OnForm(is_roll=True),
    ),
]


def move_effort(
    draft: SocialDraft, who: SocialSheet, typed: str, mod: int, distance: int = 0, is_opponent: bool = False
) -> Effort:
    """Effective skill, for making a move or resisting one."""
    plain = effort(who, typed)
    engagement = draft.session.engagement
    uses = engagement.uses if engagement.active else []
    repeats = sum(use.who == who.id and fold(use.skill) == fold(plain.skill) for use in uses)
    situation = [
        Modifier("repeat", REPEAT_PENALTY * repeats, "engagement"),
        Modifier("distance", -distance, "map"),
    ]
    modifiers = draft.in_force.collect(who, [EVERY_ROLL, SOCIAL_MOVES], situation, is_opponent=is_opponent)
    return plain.plus(*modifiers, Modifier("mod", mod))


@dataclass(frozen=True)
class Attempt:
    """A move as it stands before the roll."""

    title: str
    actor: Effort
    defender: Effort | None = None

    @property
    def least(self) -> int:
        """The smallest margin that succeeds: a contest must be won, not tied."""
        return 1 if self.defender else 0

    def margins(self) -> checks.Margins:
        """The actor's margins over every roll that could come up."""
        if self.defender:
            return checks.contest_margins(self.actor.level, self.defender.level)
        return checks.check_margins(self.actor.level)

    def odds(self, margins: checks.Margins, outcomes: str, reach: dict[str, Fraction] | None = None) -> Odds:
        """The odds as a form shows them.

        `outcomes` is the move's own line, and `reach` the chance of getting to each state on its path.
        """
        success = checks.at_least(margins, self.least)
        failure = 1 - checks.at_least(margins, 0)
        if self.defender:
            tie = 1 - success - failure
            result = f"Wins {percent(success)} · ties {percent(tie)} · loses {percent(failure)}"
        else:
            result = f"Succeeds {percent(success)} · fails {percent(failure)}"
        worst = checks.chance(margins, lambda margin: losses.composure_lost(margin) == losses.WORST_LOSS)
        result += f" (−1 composure {percent(failure - worst)}, −2 {percent(worst)})"

        lines = [str(self.actor)]
        if self.defender:
            lines.append(str(self.defender))
        if reactions := self.actor.who.reactions:
            lines.append(f"For you to apply, reactions to {self.actor.who.name}: {'; '.join(reactions)}")
        lines.append(result)
        if outcomes:
            lines.append(outcomes)
        return Odds(success, lines, reach or {})

    def verdict(self, margin: int) -> str:
        """How that margin went for the actor, such as "wins by 2"."""
        if not self.defender:
            return f"succeeds by {margin}" if margin >= 0 else f"fails by {-margin}"
        if margin == 0:
            return "ties"
        return f"wins by {margin}" if margin > 0 else f"loses by {-margin}"


def chances(lead: str, outcomes: Iterable[tuple[str, Fraction]]) -> str:
    """One line of outcomes and their chances, with as many as fit."""
    items: list[str] = []
    for name, chance in outcomes:
        item = f"{name} {percent(chance)}"
        if items and len(" · ".join([lead, *items, item])) > _LINE_WIDTH:
            items.append("…")
            break
        items.append(item)
    return f"{lead} {' · '.join(items)}" if items else ""


def lose_composure(draft: SocialDraft, who: Character, loss: int) -> str:
    """Lower their composure, and give the loss as the log words it."""
    loser = draft.character(who.id)
    loser.composure -= loss
    return f"{loser.name} loses {loss} composure, now {number(loser.composure)}"


def preview_route(scope: SocialScope, who: SocialSheet | None, goal: State | None) -> list[str]:
    """A form's line on the way from where they stand to the goal, or on why there is none."""
    board = scope.session.maps.board
    if not who or not goal:
        return []
    try:
        way = route(board, where_they_stand(board, who), goal)
    except Refusal as refusal:
        return [str(refusal)]
    return [f"Distance {way.distance}: {way}"]


class RolledMove(NeedsPlaces, Rolling):
    """A move that rolls dice."""

    area = "Social moves"
    panel = "map"
    track_used = "social"
    form_order: ClassVar[tuple[str, ...]] = ("who", "state", "skill", "roll", "mod")

    who: Actor
    roll: CalledRoll = None
    mod: Mod = 0
    engage: EngageFirst = False

    def in_play(self, draft: SocialDraft, typed: str) -> tuple[SocialSheet, State]:
        """The character of that name, and their state. They must be on the map, and not out."""
        who = draft.who(typed)
        state = where_they_stand(draft.session.maps.board, who)
        if who.out:
            draft.forbid(f"{who.name} is out.")
        return who, state

    def effort(self, draft: SocialDraft, who: SocialSheet, skill: str, distance: int = 0) -> Effort:
        """The actor's side of the roll. A hopeless one is forbidden."""
        attempt = move_effort(draft, who, skill, self.mod, distance)
        forbid_hopeless(draft, attempt)
        return attempt

    def apply(self, draft: SocialDraft) -> None:
        flow.require_play(draft, engage=self.engage)
        self.play(draft)

    def play(self, draft: SocialDraft) -> None:
        """Make the move, in an engagement that is under way."""
        raise NotImplementedError

    def throw(self, draft: SocialDraft, attempt: Attempt, vs: TypedRoll = None) -> int:
        """Roll, log the working and keep the engagement's books. Gives the actor's margin."""
        engagement = draft.edit(draft.session.engagement)
        track = draft.session.social
        engagement.passed = []
        engagement.last = None
        actor = attempt.actor.who.id
        holding = [seat.who for seat in track.seats if seat.held]
        in_turn = [track.turn, *track.interrupted, *holding]
        if actor in in_turn and actor not in engagement.moved:
            engagement.moved.append(actor)

        check = _roll(draft, attempt.actor, self.roll, counts_as_use=True)
        if not attempt.defender:
            return check.margin
        resistance = _roll(draft, attempt.defender, vs, counts_as_use=draft.session.rules.resisting_repeats)
        return checks.victory(check, resistance)


def _roll(draft: SocialDraft, side: Effort, typed: TypedRoll, *, counts_as_use: bool) -> checks.SuccessRoll:
    engagement = draft.edit(draft.session.engagement)
    if side.skill and counts_as_use:
        engagement.uses.append(SkillUse(who=side.who.id, skill=side.skill))
    if side.who.id not in engagement.rolled:
        engagement.rolled.append(side.who.id)
    check = checks.success_roll(draft, side.level, typed)
    draft.say(f"{side}, {check}.")
    return check


def say_headline(draft: SocialDraft, attempt: Attempt, margin: int, result: str) -> None:
    """Log how the move went: above its working, and above the start of an engagement that it brought on."""
    draft.lines.insert(0, f"{attempt.title} and {attempt.verdict(margin)}: {result}.")


class ContestedMove(RolledMove):
    """A move that its target resists."""

    form_order = ("who", "target", "skill", "resist", "roll", "vs", "mod", "vsmod")

    target: Annotated[str, Arg("the other character", others_placed, placed_other)]
    skill: Skill
    resist: Annotated[
        str,
        Arg(
            "what the target resists with",
            skills_of("target"),
            usual_resistance,
            open=True,
            title="Resists with",
            form=OnForm(remember="target", letters_from=("vs",)),
        ),
    ]
    vs: Annotated[
        TypedRoll,
        Opt(
            "the target's real roll, or a margin like >3 or <2",
            title="Their roll",
            syntax=Syntax(parse=checks.read_roll),
            form=OnForm(rolled_by="target"),
        ),
    ] = None
    vsmod: Annotated[
        int,
        Opt(
            "the GM's modifier for the target",
            title="Their modifier",
            syntax=Syntax(parse=sum_of_numbers),
            form=OnForm(signs_from=("vs",)),
        ),
    ] = 0

    @classmethod
    def preview(cls, scope: SocialScope) -> list[str]:
        actor = scope.who()
        here = scope.session.maps.board.state_of(actor.id) if actor else None
        return preview_route(scope, scope.who("target"), here)

    def face_off(self, draft: SocialDraft) -> tuple[SocialSheet, SocialSheet, MapPath]:
        """The actor, the target, and the way from the target to the actor."""
        who, here = self.in_play(draft, self.who)
        target, there = self.in_play(draft, self.target)
        if who.id == target.id:
            raise Refusal(f"{who.name} cannot be their own target. Name someone else.", "target")
        return who, target, route(draft.session.maps.board, there, here)

    def contest(
        self, draft: SocialDraft, title: str, who: SocialSheet, target: SocialSheet, distance: int
    ) -> Attempt:
        """Both sides of the contest, with `distance` as the actor's penalty."""
        actor = self.effort(draft, who, self.skill, distance)
        return Attempt(title, actor, move_effort(draft, target, self.resist, self.vsmod, is_opponent=True))
