"""What an injury does to a character: shock, fatigue, and the rolls that fall due."""

from tracker.core.commands.draft import need
from tracker.core.sheet.dues import demand_death, due_names, dues_of, fall_due
from tracker.core.sheet.gauges import Gauge, GaugeLevel, attribute, change_in_words
from tracker.core.sheet.health import DEAD, health_of, injure
from tracker.core.words import number
from tracker.games.gurps.fight import wounding
from tracker.games.gurps.fight.model import FightDraft, FightSheet

MOST_SHOCK = 4
HP_PER_MULTIPLE = 10


def healing_multiple(who: FightSheet) -> int:
    """What first aid and a day's recovery are multiplied by: 2 from 20 HP, 3 from 30, and so on."""
    return max((who.full_health or 0) // HP_PER_MULTIPLE, 1)


def is_wounded(who: FightSheet) -> bool:
    """Whether they are alive, and short of their full health."""
    if who.hp is None or who.full_health is None:
        return False
    return who.hp < who.full_health and not who.effect(DEAD)


def say_unapplied(draft: FightDraft, who: FightSheet, traits: list[str]) -> None:
    """Name the traits that might have changed a blow or a roll, and that are left to the GM."""
    if traits:
        draft.remark(f"Not applied for {who.name}: {'; '.join(traits)}.")


def change_fp(draft: FightDraft, who: FightSheet, amount: int) -> str:
    """Spend or regain FP, and word the change. FP lost below 0 costs as much health."""
    was = need(who, "max_fp", "FP", "fp_now")
    who.fp = GaugeLevel(was, None, who.full_fp).moved_by(amount)
    text = change_in_words(was, who.fp, who.full_fp)
    overdrawn = min(was, 0) - who.fp
    if overdrawn > 0:
        text += f", and health {injure(draft, who, overdrawn)}"
    return text


FATIGUE = Gauge(
    attribute("fp_now"), attribute("full_fp"), least=None, change=change_fp, most_from=("max_fp", "ht")
)


def follow_injury(
    draft: FightDraft,
    who: FightSheet,
    injury: int,
    health_before: int,
    part: str = "",
    *,
    cripples: bool = False,
) -> None:
    """Apply what follows from health already lost: crippling, shock, and the rolls that fall due."""
    full = who.full_health or 0
    if full <= 0:
        return
    due_before = len(dues_of(draft.session, who.id))
    news = []
    if cripples:
        who.crippled.append(part)
        news.append(f"The {part} is crippled.")
        draft.recount(who, "is crippled there")

    shock = 0 if who.trait_level("High Pain Threshold") else wounding.shock_from(injury, full)
    if shock and not who.out:
        _add_shock(who, shock)
        news.append(f"Shock {number(-who.shock_penalty)}.")

    if who.fights_on() and not who.effect(DEAD):
        for _ in range(wounding.death_lines_crossed(health_before, health_of(who), full)):
            fall_due(draft, who.id, "death", even_if_out=True)
        if health_of(who) <= -wounding.FATAL_MULTIPLE * full:
            news.append("That is five times their health below 0: death, with no roll.")
            demand_death(draft, who)

    body = who.physique
    wounded_as = wounding.wounded_as(part, body)
    is_major = cripples or injury * 2 > full
    if is_major:
        penalty = 0 if body.tolerance == "homogenous" else wounding.KNOCKDOWN.get(wounded_as, 0)
        fall_due(draft, who.id, "knockdown", modifier=penalty)
        news.append("Major wound.")
    elif shock and wounded_as in wounding.TENDER:
        fall_due(draft, who.id, "knockdown")

    dues = dues_of(draft.session, who.id)
    if len(dues) > due_before:
        news.append(f"Due: {due_names(dues)}.")
    if news:
        draft.say(f"{who.name}: {' '.join(news)}")


def _add_shock(who: FightSheet, shock: int) -> None:
    times = 2 if who.trait_level("Low Pain Threshold") else 1
    most = MOST_SHOCK * times
    who.shock_penalty = min(who.shock_penalty + shock * times, most)
    who.fresh_shock = min(who.fresh_shock + shock * times, most)
