"""Odds worked out the long way, by listing every roll."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tracker.core.words import percent

D6 = range(1, 7)
D20 = range(1, 21)
FATE_DIE = (-1, 0, 1)


def assert_odds(table, command, dice, judge, successes):
    """`odds` gives the chance of each outcome that `judge` finds, over every way that the dice can fall."""
    found = Counter(judge(faces) for faces in product(*dice))
    reply = table.do(f"odds {command}")
    chance = sum(found[name] for name in successes) / found.total()
    assert reply.value == pytest.approx(chance, abs=0.0001), command
    shares = reply.text.splitlines()[1].split(" · ")
    assert set(shares) == {f"{name} {percent(Fraction(ways, found.total()))}" for name, ways in found.items()}
