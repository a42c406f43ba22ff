"""Resting: FP come back by the minute, and health by a roll against HT for each day."""

from tracker.core.commands.draft import Offer
from tracker.core.dice.odds import Odds
from tracker.core.manifest.hooks import Respite, Trial
from tracker.core.names import fold
from tracker.core.sheet import effects
from tracker.core.sheet.dues import due_called, fall_due
from tracker.core.sheet.health import DEAD, as_argument, bring_back, health_of, names_of, regain_health
from tracker.core.sheet.waiting import answer_waiting
from tracker.core.words import counted, listed, percent
from tracker.games.gurps import checks
from tracker.games.gurps.fight.injury import change_fp, healing_multiple, is_wounded, say_unapplied
from tracker.games.gurps.fight.model import FightDraft, FightSheet
from tracker.games.gurps.fight.modifiers import POSTURES, STUNS
from tracker.games.gurps.fight.outcomes import MORTALLY_WOUNDED
from tracker.games.gurps.fight.rollables import RECOVERY
from tracker.games.gurps.skills import Effort

MINUTES_PER_FP = 10
MINUTES_PER_FP_IF_FIT = 5
MOST_DAYS = 365
"""One due holds no more, since each day is a roll."""
MOST_ROLLS_SHOWN = 14


def _spent_fp(who: FightSheet) -> int:
    if who.fp is None or who.full_fp is None:
        return 0
    return max(who.full_fp - who.fp, 0)


def take_rest(draft: FightDraft, respite: Respite) -> None:
    """Give back FP to all who rest; and, after a day or more, make recovery due from the wounded."""
    living = [draft.cast[key] for key in respite.everyone if not draft.cast[key].effect(DEAD)]
    for who in living:
        if who.shock_penalty or who.missiles or who.footing:
            _calm(draft, draft.character(who.id))
        if who.ht is not None and not who.out and (who.stun or who.posture):
            _get_up(draft, draft.character(who.id))
        if _spent_fp(who):
            _regain_fp(draft, draft.character(who.id), respite)
    if respite.days:
        _owe_recovery(draft, [who for who in living if is_wounded(who)], respite)


def _calm(draft: FightDraft, who: FightSheet) -> None:
    """End what lasts only for seconds."""
    if who.shock_penalty:
        draft.say(f"{who.name}'s shock is over.")
    if who.missiles:
        draft.say(f"{who.name} lets go of {listed(who.missiles, 'or')}.")
    if rule := who.footing_now.rule:
        draft.say(f"{who.name}'s {rule.title} is over.")
    who.footing = None
    who.shock_penalty = 0
    who.fresh_shock = 0
    who.missiles = {}


def _get_up(draft: FightDraft, who: FightSheet) -> None:
    """End their stun and their posture, which would otherwise count against them in the next fight."""
    names = [effect.name for effect in who.effects if fold(effect.name) in (*STUNS, *POSTURES)]
    for name in names:
        effects.take_off(draft, who, name)
    draft.say(f"{who.name} is no longer {listed(names, 'or')}.")


def _regain_fp(draft: FightDraft, who: FightSheet, respite: Respite) -> None:
    regained = _spent_fp(who) if respite.days else respite.minutes // _minutes_per_fp(draft, who)
    if regained:
        draft.say(f"{who.name}: FP {change_fp(draft, who, regained)}.")


def _minutes_per_fp(draft: FightDraft, who: FightSheet) -> int:
    """How long they take to regain 1 FP. The log is told why."""
    is_fit = who.trait_level("Fit") or who.trait_level("Very Fit")
    if is_fit and not who.spells:
        draft.remark(f"The Fit and Very Fit get back 1 FP in each full {MINUTES_PER_FP_IF_FIT} minutes.")
        return MINUTES_PER_FP_IF_FIT
    draft.remark(f"Each full {MINUTES_PER_FP} minutes gives back 1 FP.")
    if is_fit:  # A sheet does not keep what its FP were spent on.
        draft.remark(f"Not applied for {who.name}: Fit, which doubles that for FP not spent on spells.")
    return MINUTES_PER_FP


def _owe_recovery(draft: FightDraft, wounded: list[FightSheet], respite: Respite) -> None:
    """Make recovery due. The dying, and foes left lying after a fight, owe none unless they were named."""
    owing = []
    dying = []
    left_lying = []
    lacking = []
    for who in wounded:
        if who.ht is None:
            if who.dx is not None or who.iq is not None or who.st is not None:
                lacking.append(who)
        elif who.out and not who.pc and not respite.is_by_name:
            left_lying.append(who)
        elif who.effect(MORTALLY_WOUNDED) and not respite.is_by_name:
            dying.append(who)
        else:
            owing.append(who)

    for who in owing:
        days = _add_days(draft, who, respite.days)
        draft.say(f"Due for {who.name}: {RECOVERY}, for {counted(days, 'day')}.")
    if len(owing) > 1:
        draft.offer = Offer(f"roll everyone's {RECOVERY}", f"check {as_argument(owing)} {RECOVERY}")
    if left_lying:
        draft.remark(f"No recovery for the fallen, unless only= names them: {names_of(left_lying)}.")
    if dying:
        draft.remark(f"No recovery for the {MORTALLY_WOUNDED}, unless only= names them: {names_of(dying)}.")
    if lacking:
        draft.remark(f"No recovery without HT: {names_of(lacking)}.")


def _add_days(draft: FightDraft, who: FightSheet, days: int) -> int:
    """Put those days in their one due, with any that it holds already. Returns how many that makes."""
    if earlier := due_called(draft.session, who.id, RECOVERY):
        days += _days_owed(draft, who)
        answer_waiting(draft, earlier)
    if days > MOST_DAYS:
        draft.remark(f"One recovery holds at most {MOST_DAYS} days. Roll it, and then rest again.")
        days = MOST_DAYS
    fall_due(draft, who.id, RECOVERY, even_if_out=True, numbers={"days": days})
    return days


def _days_owed(draft: FightDraft, who: FightSheet) -> int:
    """The days in their due. With none, a recovery roll is for one day."""
    due = due_called(draft.session, who.id, RECOVERY)
    days = due.numbers.get("days", 1) if due else 1
    return min(max(days, 1), MOST_DAYS)


def recovery_trial(draft: FightDraft, who: FightSheet, effort: Effort) -> Trial:
    """Their rolls against HT, one for each day that is due, until they are whole."""
    health_of(who)  # Asks for it now, if they have none.
    if who.effect(DEAD):
        draft.forbid(f"{who.name} is dead, and does not recover.")
    days = _days_owed(draft, who)

    def odds() -> Odds:
        chance = checks.at_least(checks.check_margins(effort.level), 0)
        stakes = f"One roll a day for {counted(days, 'day')}; each success heals {healing_multiple(who)}"
        return Odds(chance, [f"{effort}: succeeds {percent(chance)}", stakes])

    def roll(typed: list[str]) -> tuple[str | list[str], str]:
        results = _roll_days(draft, who, effort, typed, days)
        _recover(draft, who, effort, results, days)
        outcomes = [result.outcome for result in results]
        if days == 1:
            return outcomes[0], outcomes[0]
        return outcomes, _successes_in_words(results)

    return Trial(odds, roll, rolls=days)


def _roll_days(
    draft: FightDraft, who: FightSheet, effort: Effort, typed: list[str], days: int
) -> list[checks.SuccessRoll]:
    """A roll a day, the typed ones first. None is made for them once they would be whole."""
    missing = (who.full_health or 0) - health_of(who)
    results = []
    for day in range(days):
        text = typed[day] if day < len(typed) else None
        result = checks.roll_as_typed(draft, effort.level, text)
        results.append(result)
        if result.succeeded:
            missing -= healing_multiple(who)
        if missing <= 0 and len(results) >= len(typed):
            break
    return results


def _successes_in_words(results: list[checks.SuccessRoll]) -> str:
    successes = sum(result.succeeded for result in results)
    return f"{counted(successes, 'success', 'successes')} in {counted(len(results), 'day')}"


def _recover(
    draft: FightDraft, who: FightSheet, effort: Effort, results: list[checks.SuccessRoll], days: int
) -> None:
    """Say the rolls, and heal for each that succeeded."""
    if days == 1:
        text = f"{effort}, {results[0]}."
    else:
        rolls = listed((str(result.roll) for result in results), most=MOST_ROLLS_SHOWN)
        text = f"{effort}, rolled {rolls}: {_successes_in_words(results)}."

    multiple = healing_multiple(who)
    before = health_of(who)
    healed = sum(result.succeeded for result in results) * multiple
    if healed:
        each = f" ({multiple} a day, for {who.full_health} HP)" if multiple > 1 else ""
        draft.say(f"{text} Heals {healed}{each}: {regain_health(who, healed)}.")
        draft.recount(who, f"recovers {health_of(who) - before} HP")
    else:
        draft.say(f"{text} No better.")
        draft.recount(who, "is no better for the rest")
    say_unapplied(draft, who, who.physique.unapplied(RECOVERY))
    draft.offer = bring_back(draft.cast[key] for key in draft.involved if key in draft.cast)
