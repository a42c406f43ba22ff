"""Reading the queue of hits: which wait, what each costs, and what the rules allow in answer."""

from tracker.games.unknown_armies.checks import SUCCESSES, outcome
from tracker.games.unknown_armies.willpower.model import Hit, WillpowerSession, WillpowerSheet
from tracker.games.unknown_armies.willpower.prices import Price, price
from tracker.games.unknown_armies.willpower.skills import as_rolled

BURN_ABOVE = 55
_REMARKS = {"crit": ", a crit", "match": ", a match", "weak": ", weak", "fumble": ", a fumble"}


def defence_decides(hit: Hit) -> bool:
    """Whether a defence roll can change anything. None stops a crit, but a failed one halves a price."""
    result = outcome(hit.check, hit.level)
    return hit.defence is not None and result in SUCCESSES and (result != "crit" or hit.against)


def awaits_defence(hit: Hit) -> bool:
    return hit.defence is not None and hit.defence.roll is None and defence_decides(hit)


def _holds(hit: Hit) -> bool:
    return hit.defence is not None and outcome(hit.defence, hit.level) in SUCCESSES


def stopped(hit: Hit) -> bool:
    return _holds(hit) and outcome(hit.check, hit.level) in ("match", "success", "weak")


def is_waiting(hit: Hit) -> bool:
    return outcome(hit.check, hit.level) in SUCCESSES and not stopped(hit)


def waiting(session: WillpowerSession) -> list[Hit]:
    """The hits that wait for an answer, oldest first."""
    return [hit for hit in session.psych.hits if is_waiting(hit)]


def price_of(session: WillpowerSession, hit: Hit) -> Price | None:
    """For a waiting hit. One whose defence is still to be rolled is priced as if that fails."""
    result = outcome(hit.check, hit.level)
    if hit.check.roll is None or result not in SUCCESSES:
        return None
    halved = hit.defence is not None and not _holds(hit)
    return price(hit.check.roll, result, hit.traits, hit.against, halved, session.rules)


def pending_cost(session: WillpowerSession) -> int | None:
    """The price of the oldest waiting hit, if Strain can resist it."""
    hit = next(iter(waiting(session)), None)
    cost = price_of(session, hit) if hit and not session.cast[hit.target].breakdown else None
    return cost.strain if cost else None


def obstacles(session: WillpowerSession, hit: Hit) -> dict[str, str]:
    """For "resist" and "burn", why the rules forbid that answer; blank if they do not."""
    target = session.cast[hit.target]
    resist = (
        breakdown_obstacle(target) if price_of(session, hit) else "A crit cannot be resisted with Strain."
    )
    return {"resist": resist, "burn": burn_obstacle(target)}


def breakdown_obstacle(who: WillpowerSheet) -> str:
    return f"{who.name} is in a breakdown, and cannot resist with Strain." if who.breakdown else ""


def burn_obstacle(who: WillpowerSheet) -> str:
    if who.soul is None or who.soul > BURN_ABOVE:
        return ""
    return f"Burning takes SOUL above {BURN_ABOVE}, and {who.name} has {who.soul}."


def parties(session: WillpowerSession, hit: Hit) -> str:
    return f"{session.cast[hit.attacker].name} → {session.cast[hit.target].name}"


def describe(session: WillpowerSession, hit: Hit) -> str:
    """One line, with the arithmetic."""
    result = outcome(hit.check, hit.level)
    attack = f"{parties(session, hit)}: {as_rolled(hit.check)}{_REMARKS.get(result or '', '')}."
    if result not in SUCCESSES:
        return f"{attack} A miss on a {hit.level} check."
    if hit.defence and defence_decides(hit):
        verdict = " is still to roll" if awaits_defence(hit) else ": holds" if _holds(hit) else ": fails"
        attack += f" Defence {as_rolled(hit.defence)}{verdict}."
    if stopped(hit):
        return f"{attack} The attack is stopped."
    cost = price_of(session, hit)
    if cost is None:
        return f"{attack} Strain cannot resist it."
    return (
        f"{attack} {'If it fails, resisting' if awaits_defence(hit) else 'Resisting'} costs {cost.working}."
    )
