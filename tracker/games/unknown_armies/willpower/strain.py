"""The Strain gauge, what rest takes off it, and the breakdown at its top."""

from tracker.core.commands.draft import need
from tracker.core.manifest.hooks import Respite
from tracker.core.sheet.gauges import Gauge, attribute
from tracker.core.sheet.health import DEAD, health_of
from tracker.core.words import listed
from tracker.games.unknown_armies.aftermath import owe_self_check
from tracker.games.unknown_armies.willpower.model import WillpowerDraft, WillpowerSheet

STRAIN = Gauge(attribute("strain"), attribute("soul"), most_from=("soul",))


def daily_rest(soul: int, indulged: bool) -> int:
    """The Strain that a day of rest removes."""
    rate = max(1, soul // 10)
    return 2 * rate if indulged else rate


def take_rest(draft: WillpowerDraft, respite: Respite) -> None:
    """Take Strain off those who have any, for each whole day."""
    resting = [draft.cast[key] for key in respite.everyone]
    strained = [draft.character(who.id) for who in resting if who.strain or who.breakdown]
    if not respite.days:
        if strained:
            draft.remark("It takes a whole day to lose any Strain.")
        return
    for who in strained:
        is_indulged = who.id in respite.indulged
        rate = daily_rest(need(who, "soul", "SOUL"), is_indulged)
        manner = ", indulged" if is_indulged else ""
        shift_strain(draft, who, -rate * respite.days, f"{who.name}{manner}: {respite.days} × {rate}.")
    if wounded := [who.name for who in resting if _is_wounded(who)]:
        draft.remark(f"Rest gives back no Wound Points. Heal {listed(wounded)} as you rule.")


def _is_wounded(who: WillpowerSheet) -> bool:
    if who.body is None or who.effect(DEAD):
        return False
    return health_of(who) < (who.full_health or 0)


def shift_strain(draft: WillpowerDraft, who: WillpowerSheet, amount: int, cause: str) -> None:
    """Add Strain or take it off, and log `cause` with the gauge before and after."""
    before = who.strain
    who.strain = max(0, before + amount)
    news = _bound(draft, who)
    draft.say(f"{cause} Strain {before} → {who.gauge}.")
    if news:
        draft.say(news)


def settle_strain(draft: WillpowerDraft, who: WillpowerSheet) -> None:
    """Follow a change of SOUL or Strain that was made directly."""
    if who.soul is not None and who.strain > who.soul:
        draft.say(f"{who.name}'s Strain stops at their SOUL of {who.soul}.")
    if news := _bound(draft, who):
        draft.say(news)


def _bound(draft: WillpowerDraft, who: WillpowerSheet) -> str:
    """Keep Strain within SOUL, start or end a breakdown, and return the news of that."""
    full = who.soul is not None and who.strain > 0 and who.strain >= who.soul
    if who.soul is not None and full:
        who.strain = who.soul
    if full and not who.breakdown:
        who.breakdown = True
        if who.stance:
            who.stance.forced = False
        if who.id not in draft.before.cast:  # They arrive in it, so it is no news to them.
            return f"{who.name} is in a nervous breakdown."
        owe_self_check(draft, who)
        draft.recount(who, "has a nervous breakdown")
        return f"{who.name} has a nervous breakdown. A stress check against Self is due."
    if who.breakdown and not who.strain and not full:
        who.breakdown = False
        draft.recount(who, "comes out of the breakdown")
        return f"{who.name}'s breakdown is over."
    return ""
