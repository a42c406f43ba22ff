"""Prices and odds, against a count over every roll that shares no code with the game."""

from fractions import Fraction
from itertools import product

import pytest

from tests.harness import Table
from tracker.commands.registry import parse
from tracker.games.unknown_armies.checks import flip_flop

ROLLS = range(1, 101)


def kind(roll, skill, stat, level):
    if roll in (1, 100):
        return "crit" if roll == 1 else None
    if roll <= skill:
        return "match" if len(set(f"{roll:02}")) == 1 else "plain"
    weak = {"major": False, "significant": roll <= stat, "minor": skill >= 15 or roll <= stat}[level]
    return "plain" if weak else None


def cost(roll, result, traits, against, halved, on_match=True, up=True):
    if result is None or (result == "crit" and not against):
        return None
    if against:
        full = {"plain": 1, "match": 2, "crit": 5}[result]
    elif result == "match":
        full = roll + (3 * traits if on_match else 0)
    else:
        full = sum(10 if digit == "0" else int(digit) for digit in f"{roll:02}") + 3 * traits
    return (-(-full // 2) if up else full // 2) if halved else full


def reversed_roll(roll):
    return int(f"{roll % 100:02}"[::-1]) or 100


def duel(*lines):
    return Table("add Alex soul=65 mind=40", "add Carly soul=58 mind=60", *lines)


def odds(table, line):
    return table.engine.odds(parse(line, table.session))


@pytest.mark.parametrize(
    ("skill", "level", "traits", "against", "defends", "on_match", "up"),
    [
        (45, "significant", 0, False, False, True, True),
        (99, "major", 2, False, False, True, True),
        (77, "major", 2, False, True, False, True),
        (14, "minor", 1, False, True, True, False),
        (15, "minor", 5, True, False, True, True),
        (120, "major", 0, True, True, True, False),
        (0, "major", 0, True, True, True, True),
    ],
)
def test_every_roll_is_priced_as_the_count_says(skill, level, traits, against, defends, on_match, up):
    table = duel(f"rule traits_on_match {on_match}", f"rule halve_up {up}", "defend Carly 50" * defends)
    names = ",".join(["obsession", "fear", "rage", "noble", "paradigm"][:traits])
    for roll in ROLLS:
        table.do(
            f"psych Alex Carly {skill} roll={roll} vs=00 check={level} traits={names} {'against' * against}"
        )
        result = kind(roll, skill, 65, level)
        assert table.get("pending.cost") == cost(roll, result, traits, against, defends, on_match, up), roll
        if result:
            table.do("dismiss")
        else:
            table.refused("dismiss")


@pytest.mark.parametrize("level", ["minor", "significant", "major"])
def test_the_odds_equal_the_count_of_rolls_that_hit(level):
    table = duel(f"checks {level}")
    for skill, shift, flips in product((0, 14, 15, 40, 70, 100), (-30, 0, 10), (False, True)):
        hit = {roll for roll in ROLLS if kind(roll, skill + shift, 65 + shift, level)}
        lands = sum(roll in hit or (flips and reversed_roll(roll) in hit) for roll in ROLLS)
        line = f"psych Alex Carly {skill} shift={shift} {'flip' * flips}"
        assert odds(table, line).chance == Fraction(lands, 100), line


@pytest.mark.parametrize(("level", "defence"), list(product(("minor", "significant", "major"), (10, 50))))
def test_the_odds_and_likely_price_equal_the_count_over_both_rolls(level, defence):
    table = duel(f"checks {level}", f"defend Carly {defence}", "set Carly strain=50")
    landed = [
        cost(roll, result, 1, False, True)
        for roll, answer in product(ROLLS, ROLLS)
        if (result := kind(roll, 45, 65, level))
        and (result == "crit" or not kind(answer, defence, 58, level))
    ]
    prices = [price for price in landed if price is not None]
    found = odds(table, "psych Alex Carly 45 traits=fear")
    assert found.chance == Fraction(len(landed), 10_000)
    assert f"{min(prices)} to {max(prices)}, {sum(prices) / len(prices):.1f} on average" in found.lines[3]
    breaks = f"{sum(price >= 8 for price in prices) / 100:.1f}".removesuffix(".0")
    assert f"{breaks}% of attacks cost a breakdown" in found.lines[4]


def test_the_odds_against_several_are_those_of_landing_on_any():
    table = duel("add Dee soul=50 mind=80", "checks major", "defend Carly 50", "defend Dee 20")
    found = odds(table, "psych Alex Carly,Dee 60")
    assert found.chance == Fraction(1, 100) + Fraction(59, 100) * (1 - Fraction(50 * 20, 10_000))
    assert found.lines[2].startswith("Carly (defends): lands 30.5%")
    assert found.lines[3].startswith("Dee (defends): lands 48.2%")


def test_the_odds_fit_a_form_however_many_are_attacked():
    lines = odds(duel("add Thug x9"), "psych Alex Thug* 60").lines
    assert len(lines) == 5
    assert lines[-1] == "and 7 more"


def test_the_odds_ignore_typed_rolls_and_change_nothing():
    table = duel("defend Carly 50")
    before = table.session
    assert table.do("odds psych Alex Carly 60 check=major roll=99 vs=1").value == pytest.approx(0.305)
    assert table.session is before


def test_a_flip_flop_swaps_the_digits_of_every_roll():
    assert [flip_flop(roll) for roll in ROLLS] == [reversed_roll(roll) for roll in ROLLS]


@pytest.mark.parametrize(
    ("sheet", "chance"),
    [
        ("mind=50", 0.5),
        ("mind=0", 0.01),
        ("mind=120", 0.99),
        ("self.hardened=3 self.failed=5", 1),
        ("self.failed=5", 0),
    ],
)
def test_the_odds_of_a_stress_check_follow_mind_and_the_notches(sheet, chance):
    assert Table(f"add Dee {sheet}").do("odds madness Dee self 3").value == pytest.approx(chance)
