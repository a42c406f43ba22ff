"""First aid: a skill roll that heals some dice."""

from typing import Annotated, NamedTuple

from tracker.core.commands.apt import Apt, AptMoment, in_a_fight
from tracker.core.commands.arguments import Arg, OnForm, Opt, Syntax
from tracker.core.commands.common_arguments import Mod, cast_names, selected
from tracker.core.commands.rolls import Rolling
from tracker.core.dice.odds import Odds
from tracker.core.dice.parser import parse_dice, split_damage
from tracker.core.errors import Refusal, about
from tracker.core.manifest.hooks import CheckTerms
from tracker.core.model import Number
from tracker.core.names import fold
from tracker.core.sheet.health import DEAD, bring_back, health_of, injure, regain_health
from tracker.core.words import number
from tracker.games.gurps import checks
from tracker.games.gurps.fight.defaults import at_default
from tracker.games.gurps.fight.injury import healing_multiple, is_wounded, say_unapplied
from tracker.games.gurps.fight.model import FightDraft, FightScope, FightSession, FightSheet
from tracker.games.gurps.fight.rollables import Rollable, effort_at
from tracker.games.gurps.fight.trying import TypedRoll, forbid_if_unable, odds_of, roll_for
from tracker.games.gurps.skills import FIRST_AID, Effort, bare_name, forbid_hopeless

BOTCH_INJURY = 2
"""What a critical failure costs the patient."""


class _Treatment(NamedTuple):
    """Who treats whom, and at what level."""

    who: FightSheet
    patient: FightSheet
    effort: Effort


def first_aid_of(session: FightSession, who: FightSheet) -> Rollable:
    """Their best First Aid, of any specialty or tech level; or else its default."""
    known = [name for name in who.skills if bare_name(name) == fold(FIRST_AID)]
    if not known:
        return at_default(session, who, FIRST_AID)
    best = max(known, key=lambda name: who.skills[name])
    return Rollable(best, "skill", who.skills[best])


def _likely_medic(scope: FightScope) -> str:
    """Whoever of the patient's side is best at it, and on their feet."""
    patient = scope.who("patient")
    if patient is None:
        return ""
    able = [who for who in scope.session.cast.values() if not (who.out or who.benched)]
    side = [who for who in able if who.pc == patient.pc]
    best = max(side or able, key=lambda who: first_aid_of(scope.session, who).level or 0, default=None)
    return best.name if best else ""


def remembered_dice(session: FightSession, who: FightSheet | None) -> str:
    """The dice that they healed last time; or else someone else's. Blank if nobody has any yet."""
    if who and who.first_aid_dice:
        return who.first_aid_dice
    return next((other.first_aid_dice for other in session.cast.values() if other.first_aid_dice), "")


def _wants_aid(moment: AptMoment) -> bool:
    """Whether the selected character is a wounded GURPS one, with no fight going on."""
    who = moment.who
    return not in_a_fight(moment) and who.ht is not None and is_wounded(who)


class Treat(Rolling):
    """Roll First Aid, which is IQ−4 for someone without it, and heal the patient.

    A success heals the dice, and at least 1; a critical success their most. A critical failure costs 2.
    """

    verb = "treat"
    title = "First aid"
    also_called = "first aid, bandage, medic, patch up"
    sentence = "{who} gives {patient} first aid"
    area = "GURPS fights"
    apt = (Apt("done to", 3, "First aid for {who}", "first aid", _wants_aid),)
    form_order = ("patient", "who", "dice", "roll", "amount", "mod")

    who: Annotated[
        str, Arg("who gives it", cast_names, _likely_medic, title="Medic", form=OnForm(is_subject=True))
    ]
    patient: Annotated[str, Arg("who gets it", cast_names, selected("who"), form=OnForm(is_subject=True))]
    dice: Annotated[
        str,
        Arg(
            "what a success heals, like 1d-3; blank is as last time",
            suggest=lambda scope: remembered_dice(scope.session, scope.who()),
            syntax=Syntax(dice=True),
            title="Heals",
        ),
    ] = ""
    roll: TypedRoll = None
    amount: Annotated[
        Number | None,
        Opt(
            "the real total of the healing dice; blank rolls for you",
            title="Healing roll",
            form=OnForm(is_roll=True, is_amount=True),
        ),
    ] = None
    mod: Mod = 0

    def _treatment(self, draft: FightDraft) -> _Treatment:
        with about("who"):
            who = draft.who(self.who)
        with about("patient"):
            patient = draft.who(self.patient)
        effort = effort_at(draft.in_force, who, first_aid_of(draft.session, who), CheckTerms(mod=self.mod))
        return _Treatment(who, patient, effort)

    def _dice(self, draft: FightDraft, who: FightSheet) -> str:
        """The healing dice, as typed or remembered. Blank if there are none."""
        dice = self.dice or remembered_dice(draft.session, who)
        if split_damage(dice).type:
            raise Refusal("Healing has no damage type. Write it like 1d-3.", "dice")
        if dice:
            with about("dice"):
                parse_dice(dice)
        return dice

    def odds(self, draft: FightDraft) -> Odds:
        """The chance that it helps, and by how much."""
        who, patient, effort = self._treatment(draft)
        dice = self._dice(draft, who)
        return odds_of(effort, _span_in_words(patient, dice) if dice else "")

    def apply(self, draft: FightDraft) -> None:
        who, patient, effort = self._treatment(draft)
        dice = self._dice(draft, who)
        if not dice:
            raise Refusal("Give the dice that first aid heals, like 1d-3. They are remembered.", "dice")
        if self.amount is not None:
            with about("amount"):
                draft.check_roll(parse_dice(dice), self.amount)
        forbid_if_unable(draft, who, "give first aid")
        _forbid_needless(draft, patient)
        forbid_hopeless(draft, effort)

        result = roll_for(draft, effort, self.roll)
        who.first_aid_dice = dice
        whom = "their own wounds" if patient is who else patient.name
        if result.succeeded:
            draft.recount(who, f"treats {whom}")
            self._heal(draft, patient, dice, result)
        elif result.critical:
            draft.recount(who, f"botches the treatment of {whom}")
            # This line goes above whatever follows from the injury.
            place = len(draft.lines)
            change = injure(draft, patient, BOTCH_INJURY)
            draft.lines.insert(place, f"{patient.name} loses {BOTCH_INJURY}: {change}.")
        else:
            draft.recount(who, f"fails to treat {whom}")
            draft.say(f"{patient.name} is no better.")

    def _heal(self, draft: FightDraft, patient: FightSheet, dice: str, result: checks.SuccessRoll) -> None:
        if result.critical:
            rolled = parse_dice(dice).highest
            working = f" (the most of {dice})"
        else:
            rolled, working = draft.roll_shown(dice, self.amount)
        text = f"{number(rolled)}{working}"
        if rolled < 1:
            text += ", but at least 1"

        multiple = healing_multiple(patient)
        healed = max(rolled, 1) * multiple
        if multiple > 1:
            text += f", ×{multiple} for {patient.full_health} HP = {healed}"
        before = health_of(patient)
        draft.say(f"{patient.name} heals {text}: {regain_health(patient, healed)}.")
        draft.recount(patient, f"regains {health_of(patient) - before} HP")
        say_unapplied(draft, patient, patient.physique.unapplied("first aid"))
        draft.offer = bring_back([patient])


def _forbid_needless(draft: FightDraft, patient: FightSheet) -> None:
    health = health_of(patient)
    if patient.effect(DEAD):
        draft.forbid(f"{patient.name} is dead, and past first aid.")
    elif patient.full_health is not None and health >= patient.full_health:
        draft.forbid(f"{patient.name} is unhurt.")


def _span_in_words(patient: FightSheet, dice: str) -> str:
    """The least and the most that a success heals."""
    parsed = parse_dice(dice)
    multiple = healing_multiple(patient)
    least = max(parsed.lowest, 1) * multiple
    most = max(parsed.highest, 1) * multiple
    return f"A success heals {least}" if least == most else f"A success heals {least} to {most}"
