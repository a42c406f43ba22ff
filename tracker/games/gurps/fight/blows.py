"""Landing a blow: from its damage, through armour, to lost health or FP."""

from collections.abc import Iterable

from tracker.core.commands.arguments import Choice
from tracker.core.manifest.hooks import Blow
from tracker.core.names import fold
from tracker.core.sheet.health import health_of, lose_health
from tracker.core.words import quoted
from tracker.games.gurps.fight import wounding
from tracker.games.gurps.fight.body import Body, Vulnerability
from tracker.games.gurps.fight.injury import change_fp, follow_injury, say_unapplied
from tracker.games.gurps.fight.locations import struck_location
from tracker.games.gurps.fight.model import FightDraft, FightSheet


def vulnerability_choices(who: FightSheet) -> Iterable[Choice]:
    """What a blow may be made of that does them more harm, such as silver."""
    # The damage form asks this of the whole cast, so most sheets are passed over at a glance.
    if "vulnerab" not in " ".join([*who.advantages, *who.disadvantages, *who.other_traits]).lower():
        return ()
    return (Choice(one.source, f"×{one.times}") for one in who.physique.ticks)


def _vulnerability(body: Body, blow: Blow) -> Vulnerability | None:
    """The worst Vulnerability that is to this type of damage, or that the GM has ticked."""
    ticked = {fold(source) for source in blow.vulnerable}
    fitting = (one for one in body.vulnerabilities if blow.type in one.types or fold(one.source) in ticked)
    return max(fitting, key=lambda one: one.times, default=None)


def _name_unapplied(draft: FightDraft, who: FightSheet, body: Body, blow: Blow, part: str) -> None:
    names = body.unapplied(blow.type or "injury", wounding.HUMAN_PARTS.get(part, part))
    if blow.type and not blow.vulnerable:
        for tick in body.ticks:
            names.append(f"{tick}, which is ×{tick.times} with vulnerable={quoted(tick.source)}")
    say_unapplied(draft, who, names)


def _basic_damage(blow: Blow) -> tuple[int, str]:
    """The damage before armour, and how the log words it."""
    kind = f" {blow.type}" if blow.type else ""
    text = f"{blow.amount}{kind}{blow.working}"
    if not blow.halved:
        return blow.amount, text
    half = blow.amount // 2
    return half, f"{text}, halved to {half},"


def _wound(who: FightSheet, body: Body, blow: Blow, part: str, damage: int) -> wounding.Wound:
    """What gets through to that part. A blow with no damage type is injury already."""
    if not blow.type:
        return wounding.Wound(damage, working="")
    impact = wounding.Impact(
        damage=damage,
        kind=blow.type,
        divisor=blow.divisor,
        armour=wounding.armour_at(who, part, blow.type) if blow.armour is None else blow.armour,
        flexible=who.flexible,
        part=part,
        vulnerability=_vulnerability(body, blow),
    )
    return wounding.through_armour(impact, body)


def land(draft: FightDraft, who: FightSheet, blow: Blow) -> int:
    """Deal a blow, with all that follows from it, and return the injury."""
    health_before = health_of(who)
    body = who.physique
    part, where = struck_location(draft, who, blow.at)
    wounded_as = wounding.wounded_as(part, body)
    if wounded_as != wounding.HUMAN_PARTS.get(part):
        where += f" (as the {wounded_as})"
    _name_unapplied(draft, who, body, blow, part)

    damage, opening = _basic_damage(blow)
    wound = _wound(who, body, blow, part, damage)

    if blow.type == "fat":
        # This line goes above whatever follows from running out of FP.
        headline = len(draft.lines)
        change = change_fp(draft, who, -wound.injury)
        draft.lines.insert(headline, f"{who.name}: {opening}{wound.working}. FP {change}.")
        draft.recount(who, f"loses {wound.injury} FP", is_news=False)
        return wound.injury

    full = who.full_health or 0
    if full > 0:
        wound = wounding.on_the_part(wound, part, full, body)
    injury, change = lose_health(draft, who, wound.injury)
    result = change if wound.injury else "No injury"
    draft.say(f"{who.name}: {opening} to the {where}{wound.working}. {result}.")
    suffered = f"takes {wound.injury} injury to the {part}" if wound.injury else "shrugs off a blow"
    draft.recount(who, suffered, is_news=False)
    if injury and (blow.type or who.ht is not None):
        follow_injury(draft, who, injury, health_before, part, cripples=wound.cripples)
    return wound.injury
