"""One GURPS check, made ready to roll: what its name means, what forbids it, its odds and what follows."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from tracker.core.coerce import whole_number
from tracker.core.commands.events import Checked
from tracker.core.dice.odds import Odds
from tracker.core.errors import Lacking, Refusal
from tracker.core.manifest.hooks import CheckTerms, Trial
from tracker.core.names import fold
from tracker.core.sheet.dues import due_called
from tracker.core.words import listed
from tracker.games.gurps import checks
from tracker.games.gurps.fight import outcomes
from tracker.games.gurps.fight.attacks import WeaponAttack, range_modifier
from tracker.games.gurps.fight.defaults import at_default
from tracker.games.gurps.fight.defences import Defence
from tracker.games.gurps.fight.injury import say_unapplied
from tracker.games.gurps.fight.model import FightDraft, FightSheet
from tracker.games.gurps.fight.modifiers import MENTAL_STUN
from tracker.games.gurps.fight.recovery import recovery_trial
from tracker.games.gurps.fight.rollables import (
    RECOVERY,
    Rollable,
    due_roll,
    effort_at,
    fails_by_itself,
    rollables,
)
from tracker.games.gurps.fight.trying import odds_of
from tracker.games.gurps.skills import Effort, is_number


def _meant(draft: FightDraft, who: FightSheet, name: str, terms: CheckTerms) -> Rollable:
    """What that name means. That of a spell or a skill, when it is aimed, means any attack so named."""
    if is_number(name):
        return Rollable(name, "attribute", whole_number(name))
    everything = list(rollables(who))
    namesakes = [rollable for rollable in everything if rollable.name == name]
    if not namesakes:
        return at_default(draft.session, who, name)
    spells = [rollable for rollable in namesakes if rollable.kind == "spell"]
    if not spells:
        with_a_level = [rollable for rollable in namesakes if rollable.level is not None]
        rollable = with_a_level[0] if with_a_level else namesakes[0]
        if rollable.kind == "skill" and terms.target:
            return _weapon_for(name, everything) or rollable
        return rollable
    is_aimed = terms.target or terms.at
    attack = _attack_of(name, everything) if is_aimed else None
    return attack or spells[0]


def _attack_of(spell: str, everything: list[Rollable]) -> Rollable | None:
    """The weapon that has the spell's name, or else its only use, such as Fireball (Thrown)."""
    weapons = [rollable for rollable in everything if rollable.kind == "weapon"]
    attacks = [weapon for weapon in weapons if fold(weapon.name) == fold(spell)]
    if not attacks:
        attacks = [weapon for weapon in weapons if fold(weapon.name).startswith(f"{fold(spell)} (")]
    return _the_only(spell, attacks)


def _weapon_for(skill: str, everything: list[Rollable]) -> Rollable | None:
    """The weapon that is named after a skill, as Regular Bow or Shortsword (Swung) is."""
    attacks = []
    for rollable in everything:
        without_its_use = fold(rollable.name).partition(" (")[0]
        is_named_after = without_its_use == fold(skill) or without_its_use.endswith(f" {fold(skill)}")
        if rollable.kind == "weapon" and rollable.level is not None and is_named_after:
            attacks.append(rollable)
    return _the_only(skill, attacks)


def _the_only(typed: str, attacks: list[Rollable]) -> Rollable | None:
    """The one attack that a name could mean, if any. Refuses if there are several."""
    if len(attacks) > 1:
        names = listed((attack.name for attack in attacks), "or")
        raise Refusal(f"With a target, {typed} could be {names}. Type more of the name.", "what")
    return attacks[0] if attacks else None


def _refuse_needless(draft: FightDraft, who: FightSheet, rollable: Rollable) -> None:
    """Refuse a roll that their sheet says they never make. In a group, they are passed over."""
    is_parry = rollable.kind == "defence" and rollable.name == "Parry"
    if rollable.kind == "fright" and who.trait_level("Unfazeable"):
        reason = f"{who.name} is Unfazeable, and makes no Fright Check."
        lack = "Fright Check (Unfazeable)"
    elif is_parry and rollable.level is None and who.parry_mark == "No":
        reason = f"{who.name} cannot parry: their Parry is No."
        lack = "Parry"
    else:
        return
    if who.id in draft.grouped and not draft.forced:
        raise Lacking(reason, who.name, lack)
    draft.forbid(reason)


def _certain_death(draft: FightDraft, who: FightSheet) -> Trial:
    """A roll against death that fails without the dice."""
    reason = f"{who.name}: death fails by itself, for Fragile (Unnatural)"

    def roll(typed: list[str]) -> tuple[str, str]:
        draft.say(f"{reason}.")
        if typed:
            draft.remark("The roll was not used. Add force to use it.")
        say_unapplied(draft, who, who.physique.unapplied("death"))
        outcomes.die(draft, who)
        return "failure", "failure"

    return Trial(lambda: Odds(Fraction(0), [reason]), roll)


def _rolling(
    draft: FightDraft,
    name: str,
    effort: Effort,
    follow: Callable[[checks.SuccessRoll], None] | None = None,
    stakes: Callable[[], str] = lambda: "",
) -> Trial:
    """A roll against that level, with whatever follows from it, and whatever else its odds should say."""

    def odds() -> Odds:
        return odds_of(effort, stakes())

    def roll(typed: list[str]) -> tuple[str, str]:
        result = checks.roll_as_typed(draft, effort.level, typed[0] if typed else None)
        draft.say(f"{effort}, {result}.")
        draft.emit(Checked(effort.who.id, name, result.succeeded, result.critical, result.margin))
        if follow:
            follow(result)
        return result.outcome, result.outcome

    return Trial(odds, roll)


def _attack(draft: FightDraft, who: FightSheet, rollable: Rollable, terms: CheckTerms) -> Trial:
    attack = WeaponAttack(draft, who, rollable, terms)
    trial = _rolling(draft, rollable.name, attack.effort, attack.follow, attack.stakes)
    return trial._replace(fight_terms_used=("range", "fire", "deceptive", "maneuver"))


def _defence(draft: FightDraft, who: FightSheet, name: str, terms: CheckTerms) -> Trial:
    if who.out and who.id in draft.grouped and not draft.forced:
        raise Lacking(f"{who.name} is out, and has no defence.", who.name, "defence")
    defence = Defence(draft.session, who, name, outcomes.blow_to_defend(draft, who, terms.hit), terms)
    if obstacle := defence.obstacle():
        draft.forbid(obstacle)
    trial = _rolling(draft, name, defence.effort(draft.in_force), partial(defence.follow, draft))
    return trial._replace(fight_terms_used=("retreat", "with_"))


def _due(draft: FightDraft, who: FightSheet, name: str, terms: CheckTerms) -> Trial:
    due = due_called(draft.session, who.id, name)
    if due is None and who.id in draft.grouped:
        raise Lacking(
            f"{who.name} has no {name} roll due. Name them to roll it anyway.", who.name, f"{name} due"
        )
    if fails_by_itself(who, name) and not draft.forced:
        return _certain_death(draft, who)
    rollable = due_roll(who, name, due)
    effort = effort_at(draft.in_force, who, rollable, terms)
    if name == RECOVERY:
        return recovery_trial(draft, who, effort)

    def follow(result: checks.SuccessRoll) -> None:
        say_unapplied(draft, who, who.physique.unapplied(name))
        outcomes.follow_due_roll(draft, who, name, result)
        if name == "stun" and result.succeeded:
            outcomes.shake_off(draft, who, MENTAL_STUN if rollable.is_mental else "stunned")

    return _rolling(draft, name, effort, follow)


def trial_of(draft: FightDraft, who: FightSheet, name: str, terms: CheckTerms) -> Trial:
    """Make their check ready to roll, or refuse one that they cannot make."""
    rollable = _meant(draft, who, name, terms)
    if not terms.fight.with_:
        _refuse_needless(draft, who, rollable)
    match rollable.kind:
        case "weapon":
            return _attack(draft, who, rollable, terms)
        case "defence":
            return _defence(draft, who, name, terms)
        case "due":
            return _due(draft, who, name, terms)
    distance = [] if terms.fight.range is None else [range_modifier(terms.fight.range)]
    effort = effort_at(draft.in_force, who, rollable, terms, distance)
    return _rolling(draft, rollable.name, effort)._replace(fight_terms_used=("range",))
