"""What a hurried GM does after a failed roll, a bad wound or a failed madness check."""

import pytest

from tests.harness import Table
from tests.screen import SMALL, Screen
from tracker.ui.keys.nine import the_nine

CAST = """
games unknown-armies
add Ada pc body=50 speed=60 mind=50 soul=60 rage=Bullies ua_skills="Guns=45 speed; Charm=40; Law=60 mind"
add Thug body=40 speed=40 mind=30 soul=30
arm Ada Pistol Guns gun=50
"""
MISSED = ("rollcall Ada=50 Thug=10", "next", "check Ada Pistol target=Thug roll=82")


def aiming_at_the_thug(*lines):
    screen = Screen(CAST, *lines, size=SMALL)
    screen.desk.select("thug")
    return screen


def choose(screen, words):
    rows = [row.words for row in the_nine(screen.desk)]
    screen.press(f" {rows.index(words) + 1}")


def test_space_pushes_for_whoever_missed_and_the_flip_reaches_the_roll():
    screen = aiming_at_the_thug(*MISSED)
    choose(screen, "Ada pushes, to change the failed roll")
    screen.press("flip<tab>7<enter>!")
    assert screen.session.cast["ada"].strain == 7
    assert screen.session.cast["thug"].health == 40 - 28


def test_space_uses_a_passion_for_whoever_missed_and_asks_its_use_first():
    screen = aiming_at_the_thug(*MISSED)
    choose(screen, "Ada uses a Passion on the failed roll")
    screen.press("rage<tab>reroll<tab>31<enter>!")
    assert screen.session.cast["thug"].health == 40 - 31


def test_a_miss_on_wit_can_be_pushed_while_a_fight_runs():
    orders = ("rollcall on=init Thug=50 Ada=10", "next init", "rollcall on=wit Ada=50 Thug=10", "next wit")
    screen = aiming_at_the_thug(*orders, "psych Ada Thug Charm roll=82")
    choose(screen, "Ada pushes, to change the failed roll")
    screen.press("flip<enter><enter>")
    assert screen.session.cast["thug"].strain == 2 + 8


def test_neither_is_offered_after_a_success():
    screen = aiming_at_the_thug(*MISSED, "check Ada Charm roll=12")
    assert not [row for row in the_nine(screen.desk) if "failed roll" in row.words]


@pytest.mark.parametrize(
    ("check", "edge", "is_ticked"),
    [
        ("roll=82", "reroll", True),
        ("roll=82 mod=-10", "negate", True),
        ("roll=82", "negate", False),
        ("roll=82", "double", False),
        ("roll=12", "flip", False),
    ],
)
def test_rework_is_ticked_where_it_could_help(check, edge, is_ticked):
    screen = Screen(CAST, f"check Ada Charm {check}", size=SMALL)
    screen.desk.select("ada")
    screen.press(f"P{edge}<tab>")
    assert ("rework" in screen.desk.dialog.line()) == is_ticked


def test_a_new_roll_is_never_dropped_in_silence():
    table = Table(CAST, "check Ada Charm roll=82")
    assert "goes with reroll" in table.refused("push Ada flip new=21")
    assert "latest roll stands" in table.do("push Ada flip roll=1").text
    assert table.do("push Ada reroll new=21 roll=1").value == "success"


def test_a_mind_skill_takes_the_cursor_to_its_cap():
    screen = aiming_at_the_thug("rollcall on=wit Ada=50 Thug=10", "next wit")
    screen.press("pLaw<tab>32<enter>Charm<enter>")
    [hit] = screen.session.psych.hits
    assert (hit.check.cap, hit.check.rating) == ("Charm", 40)


def test_choosing_a_knock_out_answers_a_waiting_death():
    table = Table(CAST, "wound Thug 45 gun=50")
    assert [entry.name for entry in table.session.waiting.values()] == ["death"]
    table.do("out Thug")
    assert not table.session.waiting


def test_a_reaction_ends_with_the_scene_and_the_gms_own_effect_does_not():
    table = Table(CAST, "madness Ada violence 3 roll=90", "snap Ada paralysis", "effect Thug panic")
    assert "Ada's paralysis ends with the scene" in table.do("end scene").text
    assert not table.session.cast["ada"].effects
    assert table.session.cast["thug"].effect("panic")


def test_rest_names_the_living_whose_wounds_it_leaves():
    table = Table(CAST, "hurt Ada 9", "hurt Thug 50", "out Thug dead")
    assert "Heal Ada as you rule" in table.do("rest 2").text
    assert "Wound Points" not in table.do("heal Ada 9", "rest 2").text


def test_a_missing_skill_suggests_no_d20():
    refusal = Table(CAST).refused("check Ada Lockpick")
    assert "Give a number in its place" in refusal
    assert "d20" not in refusal


def test_searching_for_a_weapon_finds_this_games_first():
    screen = aiming_at_the_thug()
    screen.press(" weapon")
    assert screen.desk.dialog.shown[0].name == "arm"
