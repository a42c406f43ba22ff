"""The one dice parser, which serves every field."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.words import number

_TERM = re.compile(
    r" *(?P<sign>[+-]?) *(?:(?:(?P<count>[0-9]{1,12}) *)?d(?: *(?P<sides>[0-9]{1,12}|%|f))?"
    r"(?: *(?P<keep>k[hl]?)(?P<kept>[0-9]{0,4}))?|(?P<constant>[0-9]{1,12})) *"
)
_MINUS = str.maketrans("−–—", "---")


@dataclass(frozen=True)
class Pool:
    """Some dice of one kind."""

    sign: int
    count: int
    faces: range
    kept: int
    keep_lowest: bool = False

    def __str__(self) -> str:
        sides = "F" if self.faces[0] < 1 else self.faces[-1]
        keep = f"k{'l' if self.keep_lowest else 'h'}{self.kept}" if self.kept < self.count else ""
        return f"{'+' if self.sign > 0 else '-'}{self.count}d{sides}{keep}"


@dataclass(frozen=True)
class Dice:
    pools: tuple[Pool, ...]
    constant: int

    def __str__(self) -> str:
        constant = f"{self.constant:+}" if self.constant or not self.pools else ""
        return ("".join(map(str, self.pools)) + constant).removeprefix("+")

    @property
    def lowest(self) -> int:
        return self.constant + sum(p.sign * p.kept * p.faces[0 if p.sign > 0 else -1] for p in self.pools)

    @property
    def highest(self) -> int:
        return self.constant + sum(p.sign * p.kept * p.faces[-1 if p.sign > 0 else 0] for p in self.pools)

    def roll(self, random: Random) -> tuple[int, list[int]]:
        """The total, and every face that came up."""
        total, shown = self.constant, []
        for pool in self.pools:
            faces = [random.choice(pool.faces) for _ in range(pool.count)]
            total += pool.sign * sum(sorted(faces, reverse=not pool.keep_lowest)[: pool.kept])
            shown += faces
        return total, shown

    def check(self, typed: int) -> int:
        """The typed roll, if these dice can give it. A d10's 0 is ten, and a d100's 00 a hundred."""
        sides = [len(pool.faces) for pool in self.pools for _ in range(pool.count)]
        if typed == 0 and self.lowest > 0 and sides in ([10], [100]):
            typed = sides[0]
        if not self.lowest <= typed <= self.highest:
            span = f"{number(self.lowest)} to {number(self.highest)}"
            raise Refusal(f"{self} cannot roll {number(typed)}: it runs from {span}.")
        return typed

    def ways(self) -> Counter[int]:
        """How many rolls give each total."""
        if any(p.kept < p.count for p in self.pools) or self.highest - self.lowest > 500:
            raise Refusal(f"There are too many rolls of {self} to count.")
        ways = Counter({self.constant: 1})
        for pool in self.pools:
            for _ in range(pool.count):
                so_far, ways = ways, Counter()
                for total, count in so_far.items():
                    for face in pool.faces:
                        ways[total + pool.sign * face] += count
        return ways


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    """Read the whole of `text`, a plain number included, or refuse it."""
    source = " ".join(text.translate(_MINUS).lower().split())
    pools, constant, position = [], 0, 0
    while position < len(source) or not position:
        term = _TERM.match(source, position)
        if not term or (position and not term["sign"]) or (term[0].strip(" +-") == "d"):
            raise Refusal(f'"{text}" is not a number or dice. Write it like 7, 3d6, 3d+1, d% or 2d20kh1.')
        position = term.end()
        sign = -1 if term["sign"] == "-" else 1
        if term["constant"]:
            constant += sign * int(term["constant"])
        else:
            pools.append(_pool(sign, term))
    if sum(pool.count for pool in pools) > limits.DICE:
        raise Refusal(f"That is more than {limits.DICE:,} dice. Roll fewer.")
    if abs(constant) > limits.NUMBER:
        raise Refusal(f"Numbers stop at {limits.NUMBER:,}. Use a smaller one.")
    return Dice(tuple(pools), constant)


def _pool(sign: int, term: re.Match[str]) -> Pool:
    count = int(term["count"] or 1)
    if term["sides"] == "f":
        faces = range(-1, 2)
    else:
        faces = range(1, 1 + (100 if term["sides"] == "%" else int(term["sides"] or 6)))
    if not count or not 1 <= len(faces) <= limits.SIDES:
        raise Refusal(f"Roll at least one die, of 1 to {limits.SIDES:,} sides.")
    kept = int(term["kept"] or 1) if term["keep"] else count
    if not 1 <= kept <= count:
        raise Refusal(f"Of {count} dice, keep from 1 to {count}.")
    return Pool(sign, count, faces, kept, term["keep"] == "kl")
