"""Dice as a value: their range, rolling them, and counting every roll."""

import operator
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import comb, prod
from random import Random

from tracker.core import limits
from tracker.core.errors import ImpossibleRoll, Refusal
from tracker.core.words import number

Ways = Counter[int]
"""How many rolls give each total."""
MOST_STEPS = 600_000
"""The most work that is put into counting rolls, which is about a fifth of a second."""
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "x": operator.mul,
    "/": operator.floordiv,
    "min": max,  # "1d-2 min 1" is at least 1.
    "adv": max,
    "dis": min,
}


class Uncountable(Refusal):
    """It can be rolled, but its odds would take too long."""


def _combined(left: Ways, right: Ways, combine: Callable[[int, int], int]) -> Ways:
    """The ways of two independent rolls, whose totals `combine` makes into one."""
    ways: Ways = Counter()
    for one, count in left.items():
        for other, other_count in right.items():
            ways[combine(one, other)] += count * other_count
    return ways


@dataclass(frozen=True)
class Pool:
    """Some dice of one kind."""

    sign: int
    count: int
    faces: range
    kept: int
    keep_lowest: bool = False
    explodes: bool = False

    def __str__(self) -> str:
        sign = "+" if self.sign > 0 else "-"
        sides = "F" if self.faces[0] < 1 else self.faces[-1]
        text = f"{sign}{self.count}d{sides}"
        if self.explodes:
            text += "!"
        if self.kept < self.count:
            keep = "kl" if self.keep_lowest else "kh"
            text += f"{keep}{self.kept}"
        return text

    @property
    def throws(self) -> int:
        """The most times that one die is thrown."""
        return 1 + limits.EXPLOSIONS if self.explodes else 1

    @property
    def ends(self) -> tuple[int, int]:
        """Its lowest and highest totals, before the sign."""
        fewest_throws = self.throws if len(self.faces) == 1 else 1  # A d1 always explodes.
        lowest = self.kept * self.faces[0] * fewest_throws
        highest = self.kept * self.faces[-1] * self.throws
        return lowest, highest

    @property
    def totals(self) -> int:
        """At most how many different totals it can give."""
        lowest, highest = self.ends
        return highest - lowest + 1

    @property
    def steps(self) -> int:
        """About how much work `ways` is."""
        results = len(self.faces) * self.throws
        passes = self.count if self.kept == self.count else self.kept**2
        partial_totals = self.totals // 2 + 1 if self.kept > 1 else self.count
        return passes * results * partial_totals

    def roll(self, random: Random) -> tuple[int, list[int]]:
        """The total before the sign, and every face that came up."""
        dice = []
        for _ in range(self.count):
            throws = [random.choice(self.faces)]
            while throws[-1] == self.faces[-1] and len(throws) < self.throws:
                throws.append(random.choice(self.faces))
            dice.append(throws)
        kept = sorted(map(sum, dice), reverse=not self.keep_lowest)[: self.kept]
        return sum(kept), [face for throws in dice for face in throws]

    def ways(self) -> Ways:
        """How many rolls give each total, before the sign."""
        die = Counter(self.faces)
        top = self.faces[-1]
        # Each explosion: the top face leads on to all that the die gave so far, and any other face stops.
        for _ in range(self.throws - 1):
            stopping = dict.fromkeys(self.faces[:-1], die.total())
            die = Counter(stopping | {top + total: count for total, count in die.items()})
        if self.kept < self.count:
            return self._ways_kept(die)
        ways = Counter({0: 1})
        for _ in range(self.count):
            ways = _combined(ways, die, operator.add)
        return ways

    def _ways_kept(self, die: Ways) -> Ways:
        """The ways of a pool that keeps only some dice, from the ways of one die.

        It goes from the best result to the worst, deciding how many dice show each until enough are kept.
        `unfinished` counts the rolls that still need dice, by how many are placed and their total.
        """
        ways: Ways = Counter()
        unfinished = Counter({(0, 0): 1})
        worse = die.total()
        for result in sorted(die, reverse=not self.keep_lowest):
            worse -= die[result]
            earlier = unfinished
            unfinished = Counter()
            for (placed, total), count in earlier.items():
                left = self.count - placed
                wanted = self.kept - placed
                enough = (die[result] + worse) ** left
                for showing in range(wanted):
                    orders = comb(left, showing) * die[result] ** showing
                    unfinished[placed + showing, total + showing * result] += count * orders
                    enough -= orders * worse ** (left - showing)
                ways[total + wanted * result] += count * enough
        return ways


@dataclass(frozen=True)
class Operation:
    """A product, a quotient, a minimum, or the better or worse of two rolls."""

    sign: int
    name: str
    left: "Dice"
    right: "Dice"

    def __str__(self) -> str:
        if self.name in ("adv", "dis"):
            text = f"({self.left.as_term} {self.name})"
        elif self.name == "min":
            text = f"({self.left.as_term}min{self.right.as_operand})"
        else:
            text = self.left.as_operand + self.name + self.right.as_operand
            # Without brackets a leading minus would be divided too, and so round the other way.
            if self.sign < 0 and self.name == "/":
                text = f"({text})"
        return ("+" if self.sign > 0 else "-") + text

    def combine(self, left: int, right: int) -> int:
        """Its total before the sign, from those of its two sides."""
        return _OPERATIONS[self.name](left, right)

    @property
    def ends(self) -> tuple[int, int]:
        """Its lowest and highest totals, before the sign."""
        corners = [
            self.combine(one, other)
            for one in (self.left.lowest, self.left.highest)
            for other in (self.right.lowest, self.right.highest)
        ]
        return min(corners), max(corners)

    @property
    def totals(self) -> int:
        """At most how many different totals it can give."""
        lowest, highest = self.ends
        return min(highest - lowest + 1, self.left.totals * self.right.totals)

    @property
    def steps(self) -> int:
        """About how much work `ways` is."""
        return self.left.steps + self.right.steps + self.left.totals * self.right.totals

    def roll(self, random: Random) -> tuple[int, list[int]]:
        """The total before the sign, and every face that came up."""
        left, faces = self.left.roll(random)
        right, more_faces = self.right.roll(random)
        return self.combine(left, right), faces + more_faces

    def ways(self) -> Ways:
        """How many rolls give each total, before the sign."""
        return _combined(self.left.ways(), self.right.ways(), self.combine)


def _signed_ends(term: Pool | Operation) -> list[int]:
    return [term.sign * end for end in term.ends]


@dataclass(frozen=True)
class Dice:
    """A whole formula: the sum of some pools, some operations and a constant."""

    pools: tuple[Pool, ...]
    constant: int
    operations: tuple[Operation, ...] = ()

    def __str__(self) -> str:
        is_one_operation = bool(self.operations) and not self.is_sum
        if is_one_operation and self.operations[0].name in ("min", "adv", "dis"):
            return self.as_term.removeprefix("(").removesuffix(")")
        return self.as_term

    @property
    def as_term(self) -> str:
        """Its text, ready for `min` or `adv` to follow."""
        constant = f"{self.constant:+}" if self.constant or not self.terms else ""
        return ("".join(map(str, self.terms)) + constant).removeprefix("+")

    @property
    def terms(self) -> tuple[Pool | Operation, ...]:
        """All that is rolled. Empty for a plain number."""
        return self.pools + self.operations

    @property
    def is_sum(self) -> bool:
        """Whether its text has a plus or a minus outside any brackets."""
        signs = [term.sign for term in self.terms]
        if self.constant:
            signs.append(self.constant)
        return len(signs) > 1 or any(sign < 0 for sign in signs)

    @property
    def as_operand(self) -> str:
        """Its text, ready to be multiplied or divided."""
        return f"({self})" if self.is_sum or self.operations else str(self)

    @cached_property
    def lowest(self) -> int:
        return self.constant + sum(min(_signed_ends(term)) for term in self.terms)

    @cached_property
    def highest(self) -> int:
        return self.constant + sum(max(_signed_ends(term)) for term in self.terms)

    @cached_property
    def totals(self) -> int:
        """At most how many different totals it can give."""
        return min(self.highest - self.lowest + 1, prod(term.totals for term in self.terms))

    @cached_property
    def steps(self) -> int:
        """About how much work `ways` is."""
        steps = 0
        totals = 1
        for term in self.terms:
            steps += term.steps + totals * term.totals
            totals = min(totals * term.totals, self.totals)
        return steps

    @property
    def count(self) -> int:
        """How many dice it rolls."""
        inner = sum(operation.left.count + operation.right.count for operation in self.operations)
        return inner + sum(pool.count for pool in self.pools)

    def roll(self, random: Random) -> tuple[int, list[int]]:
        """The total, and every face that came up."""
        total = self.constant
        shown = []
        for term in self.terms:
            value, faces = term.roll(random)
            total += term.sign * value
            shown += faces
        return total, shown

    def check(self, typed: int) -> int:
        """The typed roll, if these dice can give it. A d10's 0 is ten, and a d100's 00 a hundred."""
        sides = [len(pool.faces) for pool in self.pools for _ in range(pool.count)]
        if typed == 0 and self.lowest > 0 and sides in ([10], [100]):
            typed = sides[0]
        if not self.lowest <= typed <= self.highest:
            span = f"{number(self.lowest)} to {number(self.highest)}"
            raise ImpossibleRoll(f"{self} cannot roll {number(typed)}: it runs from {span}.")
        if self.operations and self.steps <= MOST_STEPS and typed not in self.ways():
            raise ImpossibleRoll(
                f"{self} cannot roll {number(typed)}. Give the total, with the sum worked out."
            )
        return typed

    def ways(self) -> Ways:
        """How many rolls give each total. Raises `Uncountable` if counting would take too long."""
        if self.steps > MOST_STEPS:
            raise Uncountable(f"There are too many rolls of {self} to count.")
        ways = Counter({self.constant: 1})
        for term in self.terms:
            ways = _combined(ways, term.ways(), operator.add if term.sign > 0 else operator.sub)
        return ways
