"""The shipped Fate Condensed, rule by rule."""

import pytest

from tests.harness import Table
from tests.rule_files.counting import FATE_DIE, assert_odds


@pytest.fixture
def table():
    return Table("games fate", "add Zed pc", "add Thug physical_boxes=1")


def stress(table):
    return table.get("Zed physical_stress"), table.get("Zed mental_stress")


@pytest.mark.parametrize("action", ["overcome", "advantage", "attack", "defend"])
@pytest.mark.parametrize(("rating", "invokes", "vs"), [(2, 0, 2), (4, 0, 0), (-1, 1, 3), (0, 0, -2)])
def test_the_odds(table, action, rating, invokes, vs):
    def judge(faces):
        shifts = sum(faces) + rating + 2 * invokes - vs
        if shifts >= 3:
            return "success with style"
        return {0: "tie", 1: "success", 2: "success"}.get(shifts, "fail")

    command = f"check Zed {action} rating={rating} invokes={invokes} vs={vs}"
    assert_odds(table, command, [FATE_DIE] * 4, judge, ["success", "success with style"])


def test_a_hit_is_for_its_target_to_absorb(table):
    table.do("check Thug attack target=Zed rating=3 vs=2 roll=4")
    assert (table.get("Thug due"), table.get("Zed due")) == ([], ["absorb"])
    table.do("check Zed absorb")
    assert stress(table) == (2, 0)


def test_an_attack_says_its_shifts(table):
    assert "A hit of 2." in table.do("check Zed attack rating=3 vs=2 roll=4").text


def test_a_failed_defence_leaves_its_shifts_to_absorb_and_stress_clears_with_the_scene(table):
    table.do("check Zed defend vs=4 roll=2")
    assert table.get("Zed due") == ["absorb"]
    assert table.do("check Zed absorb").value == "absorbed"
    table.do("check Zed absorb vs=3 mental", "check Zed defend vs=4 roll=2 attacked=false")
    assert stress(table) == (2, 3) and table.get("Zed due") == []
    table.do("end scene")
    assert stress(table) == (0, 0)


@pytest.mark.parametrize(("name", "shifts"), [("mild", 2), ("moderate", 4), ("severe", 6)])
def test_a_consequence_absorbs_its_shifts_once_and_outlasts_the_scene(table, name, shifts):
    table.do(f"check Zed absorb vs={shifts + 1} take_{name}")
    assert stress(table) == (1, 0)
    table.do("end scene")
    assert table.get(f"Zed {name}") and "force" in table.refused(f"check Zed absorb vs=2 take_{name}")


def test_a_skill_of_5_gives_a_second_mild_slot_for_its_own_kind(table):
    table.do("set Zed physique=5", "check Zed absorb vs=2 take_mild")
    assert "force" in table.refused("check Zed absorb vs=2 take_mild mental")
    table.do("check Zed absorb vs=2 take_mild")
    assert "force" in table.refused("check Zed absorb vs=2 take_mild")


@pytest.mark.parametrize(("skill", "boxes"), [(-1, 3), (0, 3), (1, 4), (2, 4), (3, 6), (5, 6)])
@pytest.mark.parametrize(("stat", "kind"), [("physique", ""), ("willpower", "mental")])
def test_a_hit_that_the_boxes_cannot_hold_takes_them_out(table, stat, kind, skill, boxes):
    table.do(f"set Zed {stat}={skill}")
    assert table.do(f"odds check Zed absorb vs={boxes} {kind}").value == 1
    assert table.do(f"check Zed absorb vs={boxes + 1} {kind}").value == "taken out" and table.get("Zed out")


def test_fate_points_pay_for_invokes_and_come_back_up_to_refresh(table):
    table.do("check Zed overcome vs=1 invokes=2", "check Thug attack vs=1 invokes=1")
    assert table.get("Zed fate_points") == 1 and "force" in table.refused("check Zed overcome vs=1 invokes=2")
    table.do("end session")
    assert table.get("Zed fate_points") == 3
    table.do("adjust Zed fate_points 2", "end session")
    assert table.get("Zed fate_points") == 5
