"""The shipped Blades in the Dark, rule by rule."""

from itertools import product

import pytest

from tests.harness import Table
from tests.rule_files.counting import D6, assert_odds

GOES_AHEAD = ("critical", "success", "partial")


@pytest.fixture
def table():
    return Table("games blades", "add Arlo pc")


def result(faces, has_dice=True):
    if has_dice and faces.count(6) >= 2:
        return "critical"
    die = max(faces) if has_dice else min(faces)
    return {6: "success", 5: "partial", 4: "partial"}.get(die, "bad")


@pytest.mark.parametrize("action", ["action", "resist", "fortune"])
@pytest.mark.parametrize("rating", [-1, 0, 1, 2, 3, 4, 5])
def test_the_odds(table, action, rating):
    dice = [D6] * (rating if rating > 0 else 2)
    command = f"check Arlo {action} rating={rating}"
    assert_odds(table, command, dice, lambda faces: result(faces, rating > 0), GOES_AHEAD)


@pytest.mark.parametrize("rating", [0, 1, 3])
def test_pushing_adds_a_die_for_2_stress(table, rating):
    assert_odds(table, f"check Arlo action rating={rating} push", [D6] * (rating + 1), result, GOES_AHEAD)
    assert table.get("Arlo stress") == 0
    table.do(f"check Arlo action rating={rating} push")
    assert table.get("Arlo stress") == 2


@pytest.mark.parametrize("rating", [0, 2])
def test_resisting_costs_6_less_the_die_and_a_critical_clears_1(table, rating):
    table.do("adjust Arlo stress 2")
    for first, second in product(D6, D6):
        outcome = table.do(f"check Arlo resist rating={rating} faces={first},{second}").value
        die = max(first, second) if rating else min(first, second)
        assert outcome == result((first, second), rating > 0)
        assert table.get("Arlo stress") == (1 if outcome == "critical" else 2 + 6 - die)
        table.do("undo")


@pytest.mark.parametrize(
    "line", ["adjust Arlo stress 2", "check Arlo action push", "check Arlo resist roll=1"]
)
def test_the_last_box_gives_a_trauma_and_empties_them(table, line):
    table.do("adjust Arlo stress 7", line)
    assert (table.get("Arlo stress"), table.get("Arlo trauma"), table.get("Arlo out")) == (0, 1, False)


def test_faces_may_be_typed_with_nothing_between_them(table):
    assert table.do("check Arlo action rating=3 faces=616").value == "critical"
    assert "no 61" in table.refused("check Arlo action rating=3 faces=61")


def test_heat_still_rolls_over_for_the_most_wanted_crew(table):
    said = table.do("tick wanted 4", "tick heat 11").text
    assert "already as wanted" in said and "rises" not in said
    assert table.get("clocks") == {"heat": 2, "wanted": 4}


def test_trauma_outlasts_a_refresh(table):
    table.do("adjust Arlo stress 9", "adjust Arlo stress 3", "refresh Arlo")
    assert (table.get("Arlo stress"), table.get("Arlo trauma")) == (0, 1)


def test_the_fourth_trauma_retires(table):
    table.do(*["adjust Arlo stress 9"] * 3)
    assert not table.get("Arlo retired")
    assert "must retire" in table.do("adjust Arlo stress 9").text
    assert table.get("Arlo retired") and table.get("Arlo out")


@pytest.mark.parametrize(
    ("more", "heat", "wanted"), [(1, 8, 0), (2, 0, 1), (4, 2, 1), (11, 0, 2), (14, 3, 2)]
)
def test_heat_rolls_over_into_wanted(table, more, heat, wanted):
    table.do("tick heat 7", f"tick heat {more}")
    assert table.get("clocks") == {"heat": heat, "wanted": wanted}


@pytest.mark.parametrize("action", ["action", "resist", "fortune", "engagement"])
@pytest.mark.parametrize(("rating", "mod"), [(1, 1), (0, 2), (2, -1), (2, -2), (1, -3)])
def test_a_modifier_adds_dice_and_never_pips(table, action, rating, mod):
    count = rating + mod
    dice = [D6] * (count if count > 0 else 2)
    command = f"check Arlo {action} rating={rating} mod={mod}"
    assert_odds(table, command, dice, lambda faces: result(faces, count > 0), GOES_AHEAD)


def test_an_effects_modifier_adds_dice_too(table):
    table.do("effect Arlo Stabbed mod=-1")
    reply = table.do("check Arlo resist rating=2 mod=1 faces=3,2")
    assert reply.value == "bad" and table.get("Arlo stress") == 3
    assert "2d6kh1 rolled 3 (3 2): bad" in reply.text and "Stabbed" in reply.text


@pytest.mark.parametrize(
    ("faces", "words"), [("66", "past the first"), ("61", "controlled"), ("45", "risky"), ("31", "desperate")]
)
def test_the_engagement_roll_gives_the_first_position(table, faces, words):
    assert words in table.do(f"check Arlo engagement rating=2 faces={faces}").text
