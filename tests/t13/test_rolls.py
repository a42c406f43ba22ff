"""Spending, mending and Shock rolls, with their odds."""

from itertools import product

import pytest

from tests.harness import Table


def kev(dice, stress=0, strain=0, shock=0, chi=0):
    holds = f"die.Bow.stress={stress} die.Bow.strain={strain} die.Bow.shock={shock}"
    return Table(f"add Kev chi={chi} dice=Bow={dice} {holds}")


def bow(table):
    die = table.session.cast["kev"].dice[0]
    return die.stress, die.strain, die.shock


def test_straining_2d6_plus_1_takes_four_stress():
    table = kev("2d6+1", stress=8)
    assert table.do("spend Kev Bow 4 roll=13").value == 13
    reply = table.do("spend Kev Bow 3 roll=13")
    assert (reply.value, bow(table)) == (6, (1, 1, 0))
    assert "+6 Score or +3 Pips" in reply.text


def test_a_small_spend_need_not_strain():
    table = kev("2d6", stress=5)
    table.do("rule small_spend_strains false", "spend Kev Bow 2")
    assert bow(table) == (3, 0, 0)


@pytest.mark.parametrize(
    ("stress", "strain", "amount", "roll", "bonus", "after"),
    [
        (10, 0, 5, 4, 4, (5, 1, 0)),
        (10, 0, 5, 5, 5, (5, 0, 0)),
        (6, 0, 6, 5, 5, (0, 1, 0)),
        (6, 0, 6, 6, 6, (3, 0, 0)),
        (3, 0, 3, 9, 9, (3, 0, 0)),
        (6, 1, 5, 5, 4, (1, 2, 0)),
        (6, 3, 3, 2, 0, (3, 3, 1)),
    ],
)
def test_a_strain_die_strains_only_below_the_spend(stress, strain, amount, roll, bonus, after):
    table = kev("2d6", stress, strain)
    assert table.do(f"spend Kev Bow {amount} roll={roll}").value == bonus
    assert bow(table) == after


def test_a_forced_spend_never_leaves_more_stress_than_there_was():
    table = kev("2d6", stress=1)
    table.do("spend Kev Bow 5 roll=9 force")
    assert bow(table) == (1, 0, 0)


def test_a_shocked_character_is_flagged_but_may_spend_from_another_die():
    table = kev("2d6", stress=5)
    reply = table.do("die Kev Awe 1d4", "set Kev die.Awe.shock=1", "spend Kev Bow 1")
    assert reply.value == 2 and "can roll only Awe" in reply.text
    assert "Shocked" in table.session.cast["kev"].flags()


@pytest.mark.parametrize(("count", "sides", "plus"), [(1, 4, 1), (2, 6, 0), (3, 3, -2), (2, 4, -2)])
def test_the_odds_of_no_strain_agree_with_a_count_of_every_roll(count, sides, plus):
    rolls = [sum(faces) + plus for faces in product(range(1, sides + 1), repeat=count)]
    for strain in range(min(rolls) + 2):
        table = kev(f"{count}d{sides}{plus:+}", max(rolls) - 1, strain)
        for amount in range(1, max(rolls)):
            safe = sum(roll - strain >= amount for roll in rolls) if amount > min(rolls) else 0
            assert table.do(f"odds spend Kev Bow {amount}").value == pytest.approx(safe / len(rolls))


def test_the_odds_of_a_spend_put_the_strain_first_and_ignore_a_typed_roll():
    table = kev("1d4+1", stress=4)
    assert table.do("odds spend Kev Bow 3 roll=2").text.startswith("A Strain 25% · none 75%")
    assert table.do("rule small_spend_strains false", "odds spend Kev Bow 1").value == 1


@pytest.mark.parametrize(
    ("what", "count", "cost"), [("strain", 1, 2), ("strain", 3, 8), ("shock", 1, 5), ("shock", 2, 16)]
)
def test_mending_costs_chi_and_rest_is_free(what, count, cost):
    table = kev("2d6", stress=2, chi=100, **{what: count})
    table.do(f"mend Kev Bow {what}")
    assert (table.get("Kev chi"), bow(table)) == (100 - cost, (2, 0, 0))
    table.do("undo", f"mend Kev Bow {what} rest")
    assert (table.get("Kev chi"), bow(table)) == (100, (2, 0, 0))


@pytest.mark.parametrize(
    ("stress", "roll", "after", "grt", "effects", "pool"),
    [
        (12, 2, (12, 2, 1), 0, [], []),
        (12, 12, (12, 2, 3), 1, [], []),
        (11, 12, (12, 2, 2), 1, [], [6]),
        (12, 7, (12, 2, 1), 1, [], []),
        (12, 8, (7, 2, 1), 0, ["Jumpy"], []),
        (8, 8, (3, 2, 1), 0, ["Jumpy"], []),
        (7, 8, (2, 2, 1), 0, ["Jumpy"], [6]),
        (1, 2, (1, 2, 1), 0, [], [6]),
    ],
)
def test_each_row_of_the_shock_roll_ignores_strains(stress, roll, after, grt, effects, pool):
    table = kev("2d6", stress, strain=2, shock=2)
    table.do(f"shock Kev Bow roll={roll} card=5 drama=6 name=Jumpy")
    assert bow(table) == after
    assert [table.get(key) for key in ("Kev grt", "Kev stress_effects", "drama.pool")] == [grt, effects, pool]


def test_a_shock_roll_draws_its_own_card_and_may_leave_a_trauma():
    table = kev("2d6", stress=1, shock=1)
    table.do("shock Kev Bow roll=4")
    assert (len(table.get("Kev traumas")), len(table.get("drama.pool")), bow(table)) == (1, 1, (1, 0, 0))


def test_chi_cancels_the_point_that_a_highest_shock_roll_adds():
    table = kev("2d6", stress=12, shock=1, chi=1)
    table.do("shock Kev Bow roll=12", "cancel Kev")
    assert (bow(table), table.get("Kev grt")) == ((12, 0, 1), 1)


def test_the_odds_of_a_shock_roll_are_counted_over_36_rolls():
    reply = kev("2d6", stress=9, shock=1).do("odds shock Kev Bow")
    assert reply.value == pytest.approx(35 / 36)
    assert reply.text.splitlines() == [
        "−1 Shock 97.2%: alone 2.8% · with 1 GRT 50% · with a Stress Card 44.4%",
        "+1 GRT and +1 Stress 2.8%",
        "A Drama Die as well 16.7%",
    ]
