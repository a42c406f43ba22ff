"""The psych attack."""

from itertools import count
from typing import Annotated

from tracker.core.commands.apt import Apt
from tracker.core.commands.arguments import Arg, Choice, OnForm, Opt
from tracker.core.commands.common_arguments import Actor, Percentile, other_names, selected_other
from tracker.core.commands.in_force import InForce
from tracker.core.commands.rolls import Rolling
from tracker.core.dice.odds import Odds
from tracker.core.errors import Refusal
from tracker.core.model import Text
from tracker.core.sheet.health import DEAD
from tracker.core.sheet.waiting import turn_now
from tracker.games.unknown_armies.checks import SUCCESSES, Level, outcome
from tracker.games.unknown_armies.willpower import queue
from tracker.games.unknown_armies.willpower.arguments import (
    DEMAND_HINT,
    Against,
    DefenceRolls,
    Later,
    read_traits,
    trait_choices,
)
from tracker.games.unknown_armies.willpower.defence import cover
from tracker.games.unknown_armies.willpower.forecast import forecast
from tracker.games.unknown_armies.willpower.hits import describe
from tracker.games.unknown_armies.willpower.model import (
    COMBAT,
    Hit,
    WillpowerDraft,
    WillpowerScope,
    WillpowerSession,
    WillpowerSheet,
)
from tracker.games.unknown_armies.willpower.recounting import recount_attempt
from tracker.games.unknown_armies.willpower.skills import (
    Cap,
    Flip,
    Shift,
    add_modifiers,
    check_for,
    flip_offer,
    likely_skill,
    roll_check,
    skill_choices,
    supply_stat,
    vet,
)

_MOST_TARGETS_PREVIEWED = 4


def _targets(scope: WillpowerScope) -> list[WillpowerSheet]:
    only = scope.who("target")
    return [only] if only else scope.group("target")


def _traits(scope: WillpowerScope) -> list[Choice]:
    return trait_choices(_targets(scope))


def _standing_demand(scope: WillpowerScope) -> str:
    target = scope.who("target")
    return scope.session.psych.demands.get(target.id, "") if target else ""


class Attack(Rolling):
    """Make a psych attack.

    A hit costs nothing yet: it waits, with its price, for `yield`, `resist` or `burn`. Several targets
    share one roll and get one hit each. With `later`, a live defence is not rolled until `amend` or the
    answer.
    """

    verb = "psych"
    also_called = "argue, willpower, mental attack, browbeat"
    sentence = "{who} makes a psych attack on {target}"
    area = COMBAT
    key = "p"
    apt = (Apt("does", 1, "{who} makes a psych attack[ on {target}]", "psych", on="wit"),)
    track_used = "wit"
    title = "Psych attack"
    form_order = ("who", "target", "skill", "roll", "traits", "against", "vs", "demand")

    who: Actor
    target: Annotated[
        list[str],
        Arg("one or several: Ada,Bo or Thug*", other_names, selected_other, form=OnForm(takes_marks=True)),
    ]
    skill: Annotated[
        str,
        Arg(
            "a skill, or a number for a SOUL skill",
            skill_choices,
            likely_skill,
            open=True,
            form=OnForm(remember="who", letters_from=("roll",)),
        ),
    ]
    roll: Percentile = None
    vs: DefenceRolls = []
    traits: Annotated[list[str], Opt("the target's traits played on, +3 each", _traits)] = []
    against: Against = False
    demand: Annotated[Text, Opt(DEMAND_HINT, suggest=_standing_demand)] = ""
    check: Annotated[
        Level | None,
        Opt("this roll's level; blank is the scene's", title="Check level", form=OnForm(rare=True)),
    ] = None
    shift: Shift = 0
    cap: Cap = None
    flip: Flip = False
    later: Later = False

    @classmethod
    def preview(cls, scope: WillpowerScope) -> list[str]:
        attacker = scope.who()
        lines = [f"Checks in this scene are {scope.session.psych.level}."]
        for target in _targets(scope)[:_MOST_TARGETS_PREVIEWED]:
            if attacker and target is not attacker:
                try:
                    lines.append(cover(InForce(), scope.session, attacker, target).why)
                except Refusal as missing:
                    lines.append(str(missing))
        return lines

    def odds(self, draft: WillpowerDraft) -> Odds:
        attacker, hits, reasons = self._aim(draft)
        first = hits[0]
        vet(draft, attacker, first.check)
        supply_stat(attacker, first.check, first.level)
        _supply_defenders(draft, hits, typed_rolls=[])
        return forecast(draft.session, hits, reasons)

    def apply(self, draft: WillpowerDraft) -> None:
        attacker, hits, reasons = self._aim(draft)
        check = hits[0].check
        level = hits[0].level
        if self.roll is None:
            _supply_defenders(draft, hits, self.vs)
        roll_check(draft, attacker, check, level, self.roll)
        for hit in hits:
            hit.check = check.model_copy()
            queue.note_demand(draft, hit.target, self.demand)

        queue.editable_hits(draft).extend(hits)
        queue.mark_latest(draft, attacker.id, hits)
        queue.meet_defences(draft, hits, self.vs, self.later)
        self._report(draft, attacker, hits, reasons)
        vet(draft, attacker, check)

        _give_up_defence(draft, attacker)
        draft.offer = flip_offer(attacker, hits[0].check, level) or draft.offer

    def _aim(self, draft: WillpowerDraft) -> tuple[WillpowerSheet, list[Hit], list[str]]:
        """The attacker, one unrolled hit for each target, and why each has a defence or none."""
        session = draft.session
        attacker = draft.who(self.who)
        targets = [who for who in draft.everyone(self.target) if who is not attacker]
        if not targets:
            raise Refusal(f"Name someone other than {attacker.name} as the target.", "target")
        targets = _living(draft, targets)
        if attacker.out:
            draft.forbid(f"{attacker.name} is out.")
        if attacker.id in session.psych.defended and attacker.id not in session.psych.doubled:
            draft.forbid(f"{attacker.name} has defended in this Wit round, and so does nothing else in it.")

        check = check_for(attacker, self.skill, self.cap, self.shift, self.flip)
        add_modifiers(draft.in_force, attacker, check)
        covers = [cover(draft.in_force, session, attacker, target) for target in targets]
        number = _free_attack_number(session)
        traits = read_traits(self.traits)
        hits = [
            Hit(
                attack=number,
                attacker=attacker.id,
                target=target.id,
                level=self.check or session.psych.level,
                check=check,
                defence=defence.check,
                traits=traits,
                against=self.against,
                demand=self.demand,
                step=draft.step,
                turn=turn_now(session),
            )
            for target, defence in zip(targets, covers, strict=True)
        ]
        return attacker, hits, [defence.why for defence in covers]

    def _report(
        self, draft: WillpowerDraft, attacker: WillpowerSheet, hits: list[Hit], reasons: list[str]
    ) -> None:
        recount_attempt(draft, attacker, hits)
        for hit, why in zip(hits, reasons, strict=True):
            target = draft.cast[hit.target]
            draft.say(describe(draft.session, hit))
            if outcome(hit.check, hit.level) in SUCCESSES:
                if target.stance and not hit.defence:
                    draft.say(why)
                elif target.breakdown:
                    draft.say(f"{target.name} is in a breakdown, so must yield or burn.")
            draft.tell(f"{attacker.public_name} tries to sway {target.public_name}.", attacker, target)


def _living(draft: WillpowerDraft, targets: list[WillpowerSheet]) -> list[WillpowerSheet]:
    """The targets, less the dead who came in with a group. One who is named is forbidden."""
    living = [who for who in targets if not who.effect(DEAD)]
    kept = []
    for who in targets:
        if who in living:
            kept.append(who)
        elif living and who.id in draft.grouped:
            draft.remark(f"Passed over {who.name}, who is dead.")
        else:
            draft.forbid(f"{who.name} is dead, and past swaying.")
            kept.append(who)
    return kept


def _free_attack_number(session: WillpowerSession) -> int:
    """The lowest number that no attack in the queue has."""
    taken = {hit.attack for hit in session.psych.hits}
    return next(number for number in count() if number not in taken)


def _give_up_defence(draft: WillpowerDraft, attacker: WillpowerSheet) -> None:
    """End the attacker's stance, and note that they cannot take a new one in this wit round."""
    session = draft.session
    if attacker.id in session.psych.doubled:
        return
    if session.wit.running and attacker.id not in session.psych.attacked:
        draft.edit(session.psych).attacked.append(attacker.id)
    if attacker.stance:
        draft.character(attacker.id).stance = None
        draft.say(f"{attacker.name} stops defending.")


def _supply_defenders(draft: WillpowerDraft, hits: list[Hit], typed_rolls: list[int]) -> None:
    """Ask for any stat that a defence may need, before we roll the attack."""
    for hit, typed in queue.with_rolls(draft, hits, typed_rolls):
        if hit.defence:
            supply_stat(draft.cast[hit.target], hit.defence, hit.level, typed)
