"""How `check` rolls for a GURPS character: what it offers, what a name means, the odds and the roll."""

from collections.abc import Iterator
from fractions import Fraction

from tracker.core.coerce import whole_number
from tracker.core.dice.odds import Odds
from tracker.core.errors import Lacking, Refusal
from tracker.core.manifest.hooks import Checkable, Checks, CheckTerms, Trial
from tracker.core.names import fold
from tracker.core.sheet.dues import check_due
from tracker.core.words import listed, number, percent
from tracker.games.gurps import checks
from tracker.games.gurps.fight import outcomes
from tracker.games.gurps.fight.injury import say_unapplied
from tracker.games.gurps.fight.model import FightDraft, FightSheet
from tracker.games.gurps.fight.rollables import RECOVERY, Rollable, effort_at, fails_by_itself, rollables
from tracker.games.gurps.skills import is_number, is_whole_skill, with_its_default


def _checkables(who: FightSheet) -> Iterator[Checkable]:
    """What the form offers them. A weapon that has a spell's name is shown with that spell."""
    attacks = {fold(name): weapon for name, weapon in who.weapons.items()}
    spells = {fold(name) for name in who.spells}
    for rollable in rollables(who):
        name = rollable.name
        if rollable.kind == "weapon" and fold(name) in spells:
            continue
        ready = rollable.level is not None
        detail = "" if rollable.level is None else with_its_default(number(rollable.level), rollable.default)
        if rollable.kind == "weapon":
            detail += f", {who.weapons[name].damage}"
        elif rollable.kind == "spell" and fold(name) in attacks:
            attack = attacks[fold(name)]
            level = attack.level or "?"
            detail += f"; with a target {level}, {attack.damage}"
        elif rollable.kind == "due":
            detail = f"due: HT {detail}"
            ready = False  # Until it falls due.
        yield Checkable(name, detail, ready, may_attack=rollable.kind in ("weapon", "spell"))


def _meant(draft: FightDraft, who: FightSheet, name: str, terms: CheckTerms) -> Rollable:
    """What that name means. A spell's means the spell, unless it is aimed and there is such an attack."""
    if is_number(name):
        return Rollable(name, "attribute", whole_number(name))
    everything = list(rollables(who))
    namesakes = [rollable for rollable in everything if rollable.name == name]
    if not namesakes:
        from tracker.games.gurps.fight.defaults import at_default  # A launch does without it.

        return at_default(draft.session, who, name)
    spells = [rollable for rollable in namesakes if rollable.kind == "spell"]
    if not spells:
        with_a_level = [rollable for rollable in namesakes if rollable.level is not None]
        return with_a_level[0] if with_a_level else namesakes[0]
    is_aimed = terms.target or terms.at
    attack = _attack_of(name, everything) if is_aimed else None
    return attack or spells[0]


def _attack_of(spell: str, everything: list[Rollable]) -> Rollable | None:
    """The weapon that has the spell's name, or else its only use, such as Fireball (Thrown)."""
    weapons = [rollable for rollable in everything if rollable.kind == "weapon"]
    attacks = [weapon for weapon in weapons if fold(weapon.name) == fold(spell)]
    if not attacks:
        attacks = [weapon for weapon in weapons if fold(weapon.name).startswith(f"{fold(spell)} (")]
    if len(attacks) > 1:
        names = listed((attack.name for attack in attacks), "or")
        raise Refusal(f"With a target, {spell} could be {names}. Type more of the name.", "what")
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


def _trial(draft: FightDraft, who: FightSheet, name: str, terms: CheckTerms) -> Trial:
    """Make their check ready to roll, or refuse one that they cannot make."""
    rollable = _meant(draft, who, name, terms)
    _refuse_needless(draft, who, rollable)
    if rollable.kind == "due" and (due := check_due(draft.session, who.id, name)):
        rollable = rollable._replace(due_modifier=due.modifier)
    elif rollable.kind == "due" and who.id in draft.grouped:
        raise Lacking(
            f"{who.name} has no {name} roll due. Name them to roll it anyway.", who.name, f"{name} due"
        )
    if rollable.kind == "due" and fails_by_itself(who, name) and not draft.forced:
        return _certain_death(draft, who)
    blow = outcomes.blow_to_defend(draft, who, terms.hit) if rollable.kind == "defence" else None
    if blow and blow.critical:
        draft.forbid(f"{who.name} cannot {name.lower()}: a critical hit allows no defence.")
    effort = effort_at(draft.in_force, who, rollable, terms)
    if rollable.kind == "due" and name == RECOVERY:
        from tracker.games.gurps.fight.recovery import recovery_trial  # A launch does without it.

        return recovery_trial(draft, who, effort)

    def odds() -> Odds:
        chances = checks.outcome_chances(effort.level)
        success = chances["success"] + chances["critical success"]
        criticals = " · ".join(
            f"{name} {percent(chances[name])}" for name in ("critical success", "critical failure")
        )
        return Odds(success, [f"{effort}: succeeds {percent(success)}", criticals])

    def roll(typed: list[str]) -> tuple[str, str]:
        real_roll = checks.read_roll(typed[0]) if typed else None
        result = checks.success_roll(draft, effort.level, real_roll)
        draft.say(f"{effort}, {result}.")
        if rollable.kind == "weapon":
            outcomes.follow_attack(draft, who, rollable.name, result, terms)
        elif blow:
            outcomes.follow_defence(draft, who, rollable.name, blow, result)
        elif rollable.kind == "due":
            say_unapplied(draft, who, who.physique.unapplied(rollable.name))
            outcomes.follow_due_roll(draft, who, rollable.name, result)
        return result.outcome, result.outcome

    return Trial(odds, roll)


CHECKS = Checks(
    names=_checkables,
    trial=_trial,
    takes_number=lambda who, typed: is_number(typed),
    tries_unknown=lambda who: any(level is not None for level in (who.dx, who.iq, who.ht)),
    is_whole_name=lambda session, typed: is_whole_skill(session.cast.values(), typed),
    roll_hint="the real roll, or >3 for made by 3, <2 for missed by 2; blank rolls",
)
