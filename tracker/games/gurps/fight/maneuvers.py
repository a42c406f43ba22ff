"""Choosing a manoeuvre."""

from typing import Annotated

from tracker.core.commands.arguments import Arg, Choice, OnForm, Opt
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Actors, other_names, selected_other
from tracker.core.errors import Refusal, about
from tracker.core.names import fold
from tracker.games.gurps.fight.footing import MANEUVERS, Footing, ManeuverKind, Raised, Study
from tracker.games.gurps.fight.model import FightDraft, FightScope, FightSession, FightSheet

STUDIES = ("aim", "evaluate")


def is_in_initiative(session: FightSession, who: FightSheet) -> bool:
    """Whether initiative is running with them in it, so that their turn will come round."""
    return session.init.running and session.init.seat(who.id) is not None


def forbid_if_out(draft: FightDraft, who: FightSheet) -> None:
    """Forbid a manoeuvre to someone who is out, since no turn of theirs would come to end it."""
    if who.out:
        draft.forbid(f"{who.name} is out, and has no manoeuvre.")


def forbid_if_stunned(draft: FightDraft, who: FightSheet) -> None:
    """Forbid an attack in a turn that began with stun."""
    if who.footing_now.lost_turn:
        draft.forbid(f"{who.name} was stunned as their turn started, and cannot attack in it.")


def choose(
    draft: FightDraft,
    who: FightSheet,
    kind: ManeuverKind,
    target: FightSheet | None = None,
    raised: Raised | None = None,
) -> None:
    """Give them that manoeuvre, in place of any that they have."""
    forbid_if_out(draft, who)
    if MANEUVERS[kind].is_attack:
        forbid_if_stunned(draft, who)

    footing = who.footing_to_edit()
    studied = target.id if target else None
    if target is None and footing.study == kind:
        studied = footing.studied
    if kind == "evaluate" and studied is None:
        raise Refusal(f"Say whom {who.name} evaluates, with target=.", "target")
    if footing.is_studying and is_in_initiative(draft.session, who):
        _take_back_a_turn(footing)

    footing.maneuver = kind
    footing.raised = (raised or "dodge") if kind == "defense" else None
    if kind == "aim" or kind == "evaluate":
        _add_a_turn(footing, kind, studied)
    elif not MANEUVERS[kind].is_attack:
        footing.stop_studying()


def _add_a_turn(footing: Footing, study: Study, studied: str | None) -> None:
    """Spend a turn on aiming or evaluating. A change from one to the other, or of target, starts again."""
    is_another_target = footing.studied not in (None, studied)
    if footing.study != study or is_another_target:
        footing.stop_studying()
    footing.study = study
    footing.studied = studied
    footing.turns_studied += 1


def _take_back_a_turn(footing: Footing) -> None:
    """Uncount this turn's aiming or evaluating, since they have changed their mind within it."""
    footing.turns_studied -= 1
    if not footing.turns_studied:
        footing.stop_studying()


def _what_it_does(who: FightSheet) -> str:
    footing = who.footing_now
    if footing.raised:
        return f"+2 to {footing.raised.title()}"
    if footing.maneuver == "evaluate":
        after = footing.model_copy(update={"maneuver": None})
        return f"+{after.evaluated} in melee next turn"
    if footing.maneuver == "aim":
        bonuses = [f"+{footing.aim_with(one)} with {name}" for name, one in who.weapons.items() if one.ranged]
        return ", ".join(bonuses) or "they have no ranged weapon"
    return footing.rule.does if footing.rule else ""


def _announce(draft: FightDraft, who: FightSheet) -> None:
    """Say which manoeuvre they have chosen, and what it does."""
    footing = who.footing_now
    if footing.rule is None:
        return
    text = f"{who.name}: {footing.rule.title}"
    if footing.is_studying and footing.studied in draft.cast:
        joint = " at " if footing.study == "aim" else " "
        text += joint + draft.cast[footing.studied].name
    does = _what_it_does(who)
    if does:
        text += f". {does[0].upper()}{does[1:]}"
    draft.say(f"{text}.")


def _recount(draft: FightDraft, who: FightSheet) -> None:
    footing = who.footing_now
    studied = draft.cast.get(footing.studied or "")
    if footing.maneuver == "aim":
        draft.recount(who, f"aims at {studied.name}" if studied else "takes aim")
    elif footing.maneuver == "evaluate" and studied:
        draft.recount(who, f"sizes up {studied.name}")
    elif footing.maneuver == "defense":
        draft.recount(who, "goes on the defensive")
    elif footing.rule:  # An attack's own step tells of it.
        draft.recount(who, f"chooses {footing.rule.title}", is_news=False)


def declare(
    draft: FightDraft,
    who: FightSheet,
    kind: ManeuverKind,
    target: FightSheet | None = None,
    raised: Raised | None = None,
) -> None:
    """Choose a manoeuvre as a step of its own, for the log and the recap."""
    had_aim = who.footing_now.study == "aim"
    choose(draft, who, kind, target, raised)
    _announce(draft, who)
    if had_aim and who.footing_now.study != "aim":
        draft.say(f"{who.name}'s aim is lost.")
    _recount(draft, who)


def _kinds(scope: FightScope) -> list[Choice]:
    return [Choice(kind, rule.does, rule.title) for kind, rule in MANEUVERS.items()]


def _likely_target(scope: FightScope) -> str:
    return selected_other(scope) if fold(scope.values.get("kind", "")) in STUDIES else ""


class ChooseManeuver(Action):
    """Choose what characters do with their turn, such as All-Out Attack or Aim.

    It lasts until their next turn starts. An attack can choose one on the way, with `maneuver=`.
    """

    verb = "maneuver"
    also_called = "manoeuvre, all-out attack, all-out defense, move and attack, aim, evaluate, concentrate"
    area = "GURPS fights"
    title = "Manoeuvre"
    track_used = "init"
    who: Actors
    kind: Annotated[ManeuverKind, Arg("what they do", _kinds, title="Manoeuvre")]
    target: Annotated[str | None, Opt("whom they aim at or evaluate", other_names, _likely_target)] = None
    raise_: Annotated[
        Raised | None,
        Opt("which defence All-Out Defense raises; Dodge if blank", title="Raises", form=OnForm(rare=True)),
    ] = None

    def apply(self, draft: FightDraft) -> None:
        if self.raise_ and self.kind != "defense":
            raise Refusal(
                "Only All-Out Defense raises a defence. Choose defense, or leave raise= off.", "raise"
            )
        group = draft.everyone(self.who)
        with about("target"):
            target = draft.who(self.target) if self.target else None
        for who in group:
            if target is who:
                raise Refusal(f"{who.name} cannot be their own target. Name someone else.", "target")
            declare(draft, who, self.kind, target, self.raise_)
