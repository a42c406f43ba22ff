"""What follows from an attack, a defence, or a roll that an injury made due."""

from tracker.core.manifest.hooks import CheckTerms
from tracker.core.order.going_out import kill, set_out
from tracker.core.sheet import effects
from tracker.core.sheet.waiting import add_blow, answer_waiting, blow_on, blows_on, change_waiting
from tracker.core.stored.character import Effect
from tracker.core.stored.waiting import Waiting
from tracker.core.words import listed
from tracker.games.gurps import checks
from tracker.games.gurps.fight.model import FightDraft, FightSheet
from tracker.games.gurps.fight.wounding import damage_dice

MORTALLY_WOUNDED = "mortally wounded"
_WORST_MORTAL_MARGIN = -2
"""A roll against death that fails by more than this kills."""
_KNOCKOUT_MARGIN = -5
_ATTACK_WORDS = {
    "critical success": "and hits critically",
    "success": "",
    "failure": "but misses",
    "critical failure": "but misses disastrously",
}
_DEFENCE_WORDS = {"Dodge": "dodges", "Parry": "parries", "Block": "blocks"}


def lift_bars(draft: FightDraft) -> None:
    """Play has moved on, so no critical hit keeps its target from defending against anything else."""
    for blow in draft.session.waiting.values():
        if blow.critical and not blow.bar_lifted:
            change_waiting(draft, blow, bar_lifted=True)


def follow_attack(
    draft: FightDraft, who: FightSheet, weapon: str, result: checks.SuccessRoll, terms: CheckTerms
) -> None:
    """If the attack has hit, leave the hit waiting for a defence or for its damage."""
    damage = who.weapons[weapon].damage
    if weapon in who.missiles:
        damage = who.missiles[weapon]
        who.missiles = {}
    who.last_weapon = weapon
    lift_bars(draft)
    draft.recount_attack(who, terms.target, weapon, _ATTACK_WORDS[result.outcome])
    if not result.succeeded:
        return

    if result.critical:
        draft.say("A critical hit allows no defence.")
    dice = damage_dice(damage)
    if not damage:
        draft.say(f"{weapon} has no damage on the sheet.")
    elif dice != damage:
        draft.say(f"It does: {damage}")
    if not dice:
        return

    add_blow(draft, who, terms.target, damage=dice, at=terms.at, critical=result.critical)


def next_to_defend(blows: list[Waiting]) -> Waiting | None:
    """The first of those blows that allows a defence. One that has beaten a defence comes last."""
    allowed = [blow for blow in blows if not blow.bar_lifted]
    return min(allowed, key=lambda blow: blow.defence_failed, default=None)


def blow_to_defend(draft: FightDraft, who: FightSheet, which: int | None) -> Waiting | None:
    """The blow that their defence would meet: the one asked for, or else the latest that is open to one."""
    if which:
        return blow_on(draft.session, who, which)
    return next_to_defend(blows_on(draft.session, who.id))


def follow_defence(
    draft: FightDraft, who: FightSheet, name: str, blow: Waiting, result: checks.SuccessRoll
) -> None:
    """Stop that blow; or, if the defence has failed, leave it waiting on them for its damage."""
    if result.succeeded:
        answer_waiting(draft, blow, who.id)
        draft.say("The attack is stopped.")
        draft.recount(who, _DEFENCE_WORDS.get(name, f"stops it with {name}"))
    else:
        draft.recount(who, f"fails to {name.lower()}" if name in _DEFENCE_WORDS else f"fails at {name}")
        draft.acts_on(blow.link(who.id))
        change_waiting(draft, blow, who=who.id, defence_failed=True)


def die(draft: FightDraft, who: FightSheet) -> None:
    """Kill them for a failed roll against death, and say so."""
    draft.say(f"{who.name} is dead.")
    draft.recount(who, "fails a death check")
    draft.recount(who, "dies")
    who.effects = [effect for effect in who.effects if effect is not who.effect(MORTALLY_WOUNDED)]
    kill(draft, [who])


def follow_due_roll(draft: FightDraft, who: FightSheet, name: str, result: checks.SuccessRoll) -> None:
    """Apply the result of a roll against stun, death, knockdown or losing consciousness."""
    if result.succeeded:
        _withstand(draft, who, name)
    elif name == "death" and result.margin < _WORST_MORTAL_MARGIN:
        die(draft, who)
    elif name == "death":
        draft.recount(who, "fails a death check")
        draft.recount(who, f"is {MORTALLY_WOUNDED}")
        _suffer(draft, who, [MORTALLY_WOUNDED], goes_out=True)
    elif name == "knockdown":
        is_knocked_out = result.margin <= _KNOCKOUT_MARGIN or result.critical
        draft.recount(who, "is knocked out" if is_knocked_out else "falls stunned")
        _suffer(draft, who, ["stunned", "prone"], goes_out=is_knocked_out)
    elif name == "consciousness":
        draft.recount(who, "passes out")
        _suffer(draft, who, [], goes_out=True)


def _withstand(draft: FightDraft, who: FightSheet, name: str) -> None:
    if name == "death":
        draft.recount(who, "survives a death check")
    elif name == "knockdown":
        draft.recount(who, "stays standing", is_news=False)
    elif name == "stun" and who.effect("stunned"):
        effects.take_off(draft, who, "stunned")
        draft.say(f"{who.name} is no longer stunned.")
        draft.recount(who, "shakes off the stun")


def _suffer(draft: FightDraft, who: FightSheet, conditions: list[str], *, goes_out: bool) -> None:
    told = [*conditions, "out"] if goes_out else conditions
    draft.say(f"{who.name} is {listed(told)}.")
    for condition in conditions:
        effects.put_on(draft, who, Effect(name=condition))
    if goes_out:
        set_out(draft, [who], True)
