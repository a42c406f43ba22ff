"""Counting every roll of some dice by its total, and by how many dice show certain faces."""

import operator
from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from tracker.core.dice.dice import Dice, Operation, Pool, Uncountable

Tally = tuple[int, tuple[int, ...]]
"""A total, and the number of dice that show each of the faces that are watched."""
Tallies = Counter[Tally]
MOST_STEPS = 200_000


@lru_cache(maxsize=64)
def tallies(dice: Dice, watched: tuple[int, ...]) -> Tallies:
    """How many rolls give each tally. Raises `Uncountable` if counting would take too long."""
    if not watched:
        return Counter({(total, ()): count for total, count in dice.ways().items()})
    return _Tallier(dice, watched).of_dice(dice)


def proven_count(dice: Dice, total: int, face: int) -> int:
    """How many dice must show that face, in any roll with that total."""
    return min((counts[0] for its_total, counts in tallies(dice, (face,)) if its_total == total), default=0)


def _added(one: tuple[int, ...], other: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(operator.add, one, other))


class _Tallier:
    """Counts the rolls of one formula, and gives up once that has taken too many steps."""

    def __init__(self, dice: Dice, watched: tuple[int, ...]) -> None:
        self._dice = dice
        self._watched = watched
        self._none = (0,) * len(watched)
        self._steps = 0

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise Uncountable(f"There are too many rolls of {self._dice} to count their faces.")

    def _combined(self, left: Tallies, right: Tallies, combine: Callable[[int, int], int]) -> Tallies:
        self._spend(len(left) * len(right))
        found: Tallies = Counter()
        for (total, counts), ways in left.items():
            for (other_total, other_counts), other_ways in right.items():
                found[combine(total, other_total), _added(counts, other_counts)] += ways * other_ways
        return found

    def of_dice(self, dice: Dice) -> Tallies:
        """The tallies of a whole formula."""
        found: Tallies = Counter({(dice.constant, self._none): 1})
        for term in dice.terms:
            if isinstance(term, Operation):
                own = self._combined(self.of_dice(term.left), self.of_dice(term.right), term.combine)
            else:
                own = self._of_pool(term)
            found = self._combined(found, own, operator.add if term.sign > 0 else operator.sub)
        return found

    def _counts_of(self, face: int) -> tuple[int, ...]:
        return tuple(int(face == watched) for watched in self._watched)

    def _of_die(self, pool: Pool) -> Tallies:
        self._spend(len(pool.faces) * pool.throws)
        plain = {face: self._counts_of(face) for face in pool.faces}
        die: Tallies = Counter(plain.items())
        top = pool.faces[-1]
        # Each explosion: the top face leads on to all that the die gave so far, and any other face stops.
        for _ in range(pool.throws - 1):
            earlier = die
            die = Counter({(face, plain[face]): earlier.total() for face in pool.faces[:-1]})
            for (total, counts), ways in earlier.items():
                die[top + total, _added(plain[top], counts)] += ways
        return die

    def _of_pool(self, pool: Pool) -> Tallies:
        die = self._of_die(pool)
        if pool.kept < pool.count:
            return self._of_kept(pool, die)
        found: Tallies = Counter({(0, self._none): 1})
        for _ in range(pool.count):
            found = self._combined(found, die, operator.add)
        return found

    def _of_kept(self, pool: Pool, die: Tallies) -> Tallies:
        """Die by die, it counts the rolls by the dice that would be kept so far."""
        so_far: Counter[tuple[tuple[int, ...], tuple[int, ...]]] = Counter({((), self._none): 1})
        for _ in range(pool.count):
            self._spend(len(so_far) * len(die))
            earlier = so_far
            so_far = Counter()
            for (kept, counts), ways in earlier.items():
                for (result, its_counts), its_ways in die.items():
                    best = sorted((*kept, result), reverse=not pool.keep_lowest)[: pool.kept]
                    so_far[tuple(best), _added(counts, its_counts)] += ways * its_ways
        found: Tallies = Counter()
        for (kept, counts), ways in so_far.items():
            found[sum(kept), counts] += ways
        return found
