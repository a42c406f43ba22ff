"""The rules of Stress as functions of numbers. Nothing here rolls or changes anything."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from tracker.core import limits
from tracker.core.dice.parser import parse_dice
from tracker.games.t13.lookups import value_of
from tracker.games.t13.parts import Die, Landing

UNPAYABLE = limits.NUMBER + 1
"""More Chi than anyone can have. Costs stop growing there."""
SCORE_A_POINT = 2
"""What a point of Chi, or of a small spend of Stress, adds to a Score."""
_FEWEST_MATCHES = 2


def skim(heights: Sequence[int], amount: int) -> list[int]:
    """What each pile gives if `amount` comes a point at a time off the tallest, the earliest on a tie."""

    def above(level: int) -> list[int]:
        return [max(height - level, 0) for height in heights]

    def is_affordable(level: int) -> bool:
        return sum(above(level)) <= amount

    # Cut every pile down to the lowest level that the amount pays for in full.
    tallest = max(heights, default=0)
    level = bisect_left(range(tallest), True, key=is_affordable)
    taken = above(level)
    if level == 0:
        return taken

    # What is left over comes, a point each, off the earliest piles that reach that level.
    left_over = amount - sum(taken)
    at_level = [index for index, height in enumerate(heights) if height >= level]
    for index in at_level[:left_over]:
        taken[index] += 1
    return taken


def ways_of(die: Die, lower_of_two: bool) -> Counter[int]:
    """How many ways there are to each total of a die, or to the lower of two rolls of it."""
    # With the x1, `dis` takes the lower of two whole totals, whatever the dice.
    formula = f"({die.dice})x1 dis" if lower_of_two else die.dice
    return parse_dice(formula).ways()


def average(die: Die, measure: Callable[[int], int], lower_of_two: bool = False) -> Fraction:
    """The average of `measure` over every roll of a die. For a yes or no, that is its chance."""
    ways = ways_of(die, lower_of_two)
    total = sum(measure(roll) * count for roll, count in ways.items())
    return Fraction(total, ways.total())


def room_on(die: Die) -> int:
    """How much more Stress a die can take. A Shocked die takes none."""
    return 0 if die.shock else die.limit - die.stress


def place_gain(dice: Sequence[Die], amount: int) -> list[Landing]:
    """Where a gain goes among these dice. Give one die alone to send it all there."""
    rooms = [room_on(die) for die in dice]
    landings = [Landing(die=die.name) for die in dice]
    left = amount

    for index, die in enumerate(dice):
        if die.first:
            landings[index].stress = min(rooms[index], amount)
            left -= landings[index].stress
            rooms[index] = 0
            break

    for landing, share in zip(landings, skim(rooms, left), strict=True):
        landing.stress += share
        left -= share

    # What fits nowhere is Shock, on the die that is listed first.
    landings[0].shock = left
    return [landing for landing in landings if landing.stress or landing.shock]


class Spent(NamedTuple):
    """What comes of spending a die's Stress."""

    bonus: int
    """What is added to the Score."""
    left: int
    """The Stress that the die still holds."""
    strained: bool


def small_spend(die: Die, amount: int, strains: bool) -> Spent:
    """A spend below the Stress-Strain Limit, which takes no roll."""
    return Spent(bonus=SCORE_A_POINT * amount, left=max(die.stress - amount, 0), strained=strains)


def strain_die(die: Die, amount: int, total: int) -> Spent:
    """A spend of the Stress-Strain Limit or more, where the Strain Die, less Strains, comes to `total`."""
    bonus = max(total, 0)
    strained = bonus < amount
    least_left = 0 if strained else min(die.strain_limit, die.stress)
    return Spent(bonus, left=max(die.stress - amount, least_left), strained=strained)


def strain_cost(strains: int) -> int:
    """The Chi that mends this many Strains."""
    return min(value_of(strains), UNPAYABLE)


def shock_cost(shocks: int) -> int:
    """The Chi that buys off this many Shocks."""
    # Capped between the two steps as well: Value(Value(n)) soon outgrows a float.
    return strain_cost(strain_cost(shocks))


class Jolt(NamedTuple):
    """What a Shocked die's roll brings."""

    row: str
    eases: bool
    """One Shock goes. If not, the die takes one more point."""
    grt: bool
    card: bool
    drama: bool


def shock_roll(roll: int, lowest: int, highest: int, held: int) -> Jolt:
    """What that roll brings, on a die that runs from `lowest` to `highest` and holds `held` Stress."""
    if roll == lowest:
        row = "lowest"
    elif roll == highest:
        row = "highest"
    elif roll % 2 == 1:
        row = "odd"
    else:
        row = "even"
    return Jolt(
        row,
        eases=row != "highest",
        grt=row in ("highest", "odd"),
        card=row == "even",
        drama=roll > held,
    )


class Pooled(NamedTuple):
    """The Drama Pool after a die has joined it, and what that fired."""

    pool: list[int]
    matched: int = 0
    """How many dice fired a Drama, if one fired."""
    latent: bool = False


def matches_needed(setting: int, overstressed: bool) -> int:
    """How many matching dice fire a Drama. It is one fewer for an Overstressed character."""
    needed = setting - 1 if overstressed else setting
    return max(needed, _FEWEST_MATCHES)


def join_pool(pool: Sequence[int], face: int, needed: int, pool_limit: int) -> Pooled:
    """Add a die to the pool. Enough matches fire a Drama and leave; failing that, a full pool empties."""
    joined = [*pool, face]
    matches = joined.count(face)
    if matches >= needed:
        return Pooled([other for other in pool if other != face], matched=matches)
    if len(joined) >= pool_limit:
        return Pooled([], latent=True)
    return Pooled(joined)
