"""The changes that many actions share: Stress going on and off dice, Chi paid, dice joining the pool."""

from tracker.core import limits
from tracker.core.commands.draft import Offer
from tracker.core.errors import Lacking, Refusal, about
from tracker.core.history import StepLink
from tracker.core.names import exactly
from tracker.core.sheet.waiting import add_waiting
from tracker.core.words import counted, quoted
from tracker.games.t13.arguments import die_of
from tracker.games.t13.cards import PIPS
from tracker.games.t13.lookups import DRAMAS, SUSPENSE, facet_called
from tracker.games.t13.model import T13Draft, T13Sheet
from tracker.games.t13.parts import Cue, Die, Landing, check_amount, check_stress_die
from tracker.games.t13.rules import Pooled, join_pool, matches_needed, place_gain, skim
from tracker.games.t13.status import die_troubles, is_dormant, pool_line
from tracker.games.t13.waiting import DRAMA


def gauge(die: Die) -> str:
    """A die as the log shows it: "Awe 12/12 (Overstressed)"."""
    held = f"{die.name} {die.stress}/{die.limit}"
    troubles = die_troubles(die)
    return f"{held} ({troubles})" if troubles else held


def roll_amount(draft: T13Draft, text: str, roll: int | None) -> tuple[int, str]:
    """An amount of Stress and its working. Dice that come to less than nothing give nothing."""
    with about("amount"):
        dice = check_amount(text)
    with about("roll"):
        total, working = draft.roll_shown(dice, roll)
    return max(total, 0), working


def roll_cue(draft: T13Draft, who: T13Sheet, cue: Cue, roll: int | None) -> tuple[int, str]:
    """The amount of one of their stressors or reliefs, and its working."""
    if is_dormant(who, cue):
        draft.forbid(f"Only {who.name}'s active Hexagram, the {who.hexagram.title()}, gives Stress.")
    return roll_amount(draft, cue.amount, roll)


def _dice_for(who: T13Sheet, die: str) -> list[Die]:
    """The die of that name, or all their dice if the name is blank."""
    return [die_of(who, die)] if die else who.dice


def gain(draft: T13Draft, who: T13Sheet, amount: int, die: str = "") -> str:
    """Put Stress on their dice, and say where it went."""
    if not who.dice:
        fix = f"Add one with: die {quoted(who.name)} Awe 2d6"
        raise Lacking(f"{who.name} has no die to hold Stress. {fix}", who.name, "die")
    who.last_gain = []
    if not amount:
        return "no change"
    return land(draft, who, place_gain(_dice_for(who, die), amount))


def land(draft: T13Draft, who: T13Sheet, landings: list[Landing]) -> str:
    """Put a gain on the dice where it was placed, and say how they now stand."""
    dice = {die.name: die for die in who.dice}
    gauges = []
    for landing in landings:
        die = dice[landing.die]
        die.stress += landing.stress
        die.shock += landing.shock
        landing.step = draft.step
        gauges.append(gauge(die))
    who.last_gain = landings
    _offer_way_out(draft, who)

    where = ", ".join(gauges)
    shocks = sum(landing.shock for landing in landings)
    return f"{where}; {shocks} of it as Shock" if shocks else where


def _offer_way_out(draft: T13Draft, who: T13Sheet) -> None:
    """Offer to cancel their latest gain with Chi or, failing that, to turn it into Drama Dice."""
    if draft.session.waiting:
        return  # An offer would take the key that answers what is waiting, and spend their Chi.
    amount = size_of_gain(who)
    if who.chi >= amount:
        draft.offer = Offer(f"{who.name} cancels it for {amount} Chi", f"cancel {quoted(who.name)}")
    elif draft.session.rules.divert_to_drama and draft.before.cast[who.id].overstressed_dice:
        draft.offer = Offer(f"{who.name} turns it into Drama Dice", f"divert {quoted(who.name)} ")


def size_of_gain(who: T13Sheet) -> int:
    """The points of their latest gain, Shock included."""
    return sum(landing.stress + landing.shock for landing in who.last_gain)


def take_back_gain(draft: T13Draft, who: T13Sheet) -> int:
    """Lift their latest gain off the dice again, and give its size."""
    amount = size_of_gain(who)
    if not amount:
        raise Refusal(f"{who.name} has gained no Stress since their dice last changed. Use relieve, or undo.")
    draft.acts_on(StepLink("gain", who.id, step=who.last_gain[0].step))
    for landing in who.last_gain:
        die = exactly(landing.die, who.dice)
        if die is None or die.stress < landing.stress or die.shock < landing.shock:
            raise Refusal(f"{who.name}'s latest gain is no longer on {landing.die}. Use relieve instead.")
        die.stress -= landing.stress
        die.shock -= landing.shock
    who.last_gain = []
    return amount


def relieve(who: T13Sheet, amount: int, die: str = "") -> int:
    """Take Stress off their dice, and give how much there was to take."""
    dice = _dice_for(who, die)
    taken = skim([one.stress for one in dice], amount)
    for one, share in zip(dice, taken, strict=True):
        one.stress -= share
    if any(taken):
        who.last_gain = []
    return sum(taken)


def changed_dice(draft: T13Draft, who: T13Sheet) -> str:
    """The gauges of whichever of their dice this action has changed."""
    earlier = {die.name: die for die in draft.before.cast[who.id].dice}
    return ", ".join(gauge(die) for die in who.dice if die != earlier.get(die.name)) or "no change"


def spill(die: Die) -> int:
    """Turn whatever is beyond the die's limits into Shock, and give how much that was."""
    stress = max(die.stress - die.limit, 0)
    strain = max(die.strain - die.strain_limit, 0)
    die.stress -= stress
    die.strain -= strain
    die.shock += stress + strain
    return stress + strain


def fit_die(who: T13Sheet, name: str, dice: str) -> Die:
    """Give them that die; one of exactly that name changes size, and keeps what it holds."""
    dice = check_stress_die(dice)
    die = exactly(name, who.dice)
    if die is None:
        die = Die(name=facet_called(name) or name.strip(), dice=dice)
        who.dice.append(die)
    elif die.dice != dice:
        die.dice = dice
        who.last_gain = []
        spill(die)
    return die


def mark_first(who: T13Sheet, die: Die, first: bool) -> None:
    """Set whether gains fill this die first. Only one of their dice can be first."""
    if first:
        for other in who.dice:
            other.first = False
    die.first = first


def price(cost: int) -> str:
    """A cost in Chi, in words."""
    return f"over {limits.NUMBER:,} Chi" if cost > limits.NUMBER else f"{cost} Chi"


def pay_chi(draft: T13Draft, who: T13Sheet, cost: int, what: str) -> str:
    """Take a cost from their Chi, and say what was paid. Forced, they pay all that they have."""
    if cost > who.chi:
        draft.forbid(f"{what} costs {price(cost)}, and {who.name} has {who.chi}.")
    paid = min(cost, who.chi)
    who.chi -= paid
    return f"{paid} Chi ({who.chi} left)"


def play_stress_card(draft: T13Draft, who: T13Sheet, card: str, name: str, die: str) -> None:
    """Relieve a card's Pips, from `die` first, for a Stress Effect; or give a Trauma if it cannot."""
    pips = PIPS[card]
    name = name.strip() or f"Stress Card {card}"
    if die:
        die_of(who, die)  # Refuses a wrong name, even where a Trauma would not use it.

    opening = f"{who.name}'s Stress Card is {card}, {counted(pips, 'Pip')}"
    if who.stress < pips:
        who.traumas.append(name)
        draft.recount(who, f"is left with a Trauma, {name}")
        draft.say(f"{opening}, against only {who.stress} Stress: no relief, and a Trauma, {name}.")
    else:
        from_that_die = relieve(who, pips, die)
        relieve(who, pips - from_that_die)
        who.stress_effects.append(name)
        draft.recount(who, f"finds relief, at the price of {name}")
        draft.say(
            f"{opening}: it relieves {pips} and leaves a Stress Effect, {name}. {changed_dice(draft, who)}."
        )


def pooled(draft: T13Draft, face: int, overstressed: bool) -> Pooled:
    """What a die showing `face` would do to the pool."""
    drama = draft.session.drama
    needed = matches_needed(draft.session.rules.drama_matches, overstressed)
    return join_pool(drama.pool, face, needed, SUSPENSE[drama.suspense].pool_limit)


def tell_of_drama(draft: T13Draft, text: str, *about: T13Sheet) -> None:
    """Add a line to the players' log, if the Drama is revealed."""
    if draft.session.drama.open:
        draft.tell(text, *about)


def add_drama_dice(draft: T13Draft, who: T13Sheet, faces: list[int], overstressed: bool) -> None:
    """Add dice to the pool, and say what each fires. `overstressed` is how they stood before any relief."""
    drama = draft.edit(draft.session.drama)
    for face in faces:
        tell_of_drama(draft, f"{who.public_name} adds a {face} to the Drama Pool.", who)
        result = pooled(draft, face, overstressed)
        drama.pool = result.pool
        if result.matched:
            _fire_drama(draft, who, face, result.matched)
        elif result.latent:
            draft.say("The pool is at its limit: Latent Drama fires.", "turning point")
            tell_of_drama(draft, "The pool is full: Latent Drama fires.")
    draft.say(f"{pool_line(drama)}.")


def _fire_drama(draft: T13Draft, who: T13Sheet, face: int, matched: int) -> None:
    kind = DRAMAS[face]
    draft.say(f"{matched} dice show {face}: {kind.name}, relieving {kind.relieves} for its target alone.")
    tell_of_drama(draft, f"A Drama fires: {kind.name}.")
    draft.recount(who, f"sets off a Drama: {kind.name}")
    add_waiting(draft, kind.name, kind="choice", rule=DRAMA, who=who.id, even_if_out=True)


def bonus_line(who: T13Sheet, die: Die) -> str:
    """What has been spent on a die's next check, for the log."""
    return f"{who.name}'s next {die.name} check in this scene gets +{die.whole_bonus}."


def mind_grt(draft: T13Draft, who: T13Sheet) -> None:
    """Remark on an action that they take under GRT."""
    grt = draft.before.cast[who.id].grt
    if grt:
        draft.remark(f"{who.name} has GRT {grt}, and by the rules cannot act yet.")


def drop_grt(draft: T13Draft, who: T13Sheet, amount: int) -> None:
    """Count down their Global Reaction Time, and say where it stands."""
    if not who.grt:
        draft.say(f"{who.name} has no GRT.")
        return
    who.grt = max(who.grt - amount, 0)
    if who.grt:
        draft.say(f"{who.name}'s GRT drops to {who.grt}.")
    else:
        draft.say(f"{who.name}'s GRT is over.")
