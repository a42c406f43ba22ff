"""Size, load, tiredness and spells; and numbers as sheets print them."""

import pytest

from tests.gurps.test_injury import level
from tests.harness import Table
from tests.screen import Screen
from tests.waiting.support import blows
from tracker.core.dice.parser import parse_dice
from tracker.core.errors import Forbidden, Refusal

MAGE = 'add Mage hp=10 iq=14 spells="Fireball=18; Jet=15; Bolt=16"'
ATTACKS = "fireball=13 1d burn; Jet (Spray)=12 1d burn; Bolt (Near)=11 1d cr; Bolt (Far)=9 1d cr"


@pytest.mark.parametrize(
    ("fields", "size"),
    [("size_modifier=3", 3), ("size_modifier=-2", -2), ('advantages="SM -1"', -1), ("", 0)],
)
def test_the_targets_size_is_added_to_an_attack_and_to_nothing_else(fields, size):
    table = Table("add Ida skills=Law=12 size_modifier=5", "weapon Ida Axe 12 1d cut", f"add Foe {fields}")
    assert level(table, "Ida Axe target=Foe at=arm") == 10 + size
    assert level(table, "Ida Law target=Foe") == 12


@pytest.mark.parametrize(
    ("state", "dodge"), [("", 10), ("hp=3", 4), ("fp=3", 4), ("hp=3 fp=3", 1), ("dodge=", 7)]
)
def test_dodge_is_halved_before_the_load_comes_off(state, dodge):
    table = Table("add Ida hp=12 ht=12 dx=12 dodge=10 encumbrance=2", f"set Ida st=10 {state}")
    assert level(table, "Ida dodge") == dodge
    assert table.get("Ida move") == 3


def test_a_new_load_says_that_it_leaves_a_written_dodge_alone():
    table = Table("add Ida dodge=10")
    assert "Dodge of 10 is taken to include" in table.do("set Ida encumbrance=1").text
    with pytest.raises(Refusal, match="4 or less"):
        table.do("set Ida encumbrance=5")


@pytest.mark.parametrize("fields", ["encumbrance=2 dodge=7", "dodge=7 encumbrance=2", "encumbrance=2 dodge="])
def test_a_new_load_with_a_new_dodge_needs_no_warning(fields):
    assert "taken to include" not in Table("add Ida dodge=10").do(f"set Ida {fields}").text


@pytest.mark.parametrize(("state", "strength"), [("fp=4", 11), ("fp=3", 6), ("hp=1", 11)])
def test_only_the_tired_halve_their_strength(state, strength):
    assert level(Table("add Ida hp=10 st=11 ht=10", f"set Ida {state}"), "Ida st") == strength


@pytest.mark.parametrize(
    ("check", "wanted"),
    [("Fireball", 18), ("fire", 18), ("fire target=Orc", 13), ("Jet", 15), ("Jet target=Orc", 12)],
)
def test_a_spell_is_its_attack_only_with_a_target(check, wanted):
    assert level(Table(f'{MAGE} weapons="{ATTACKS}"', "add Orc hp=9"), f"Mage {check}") == wanted


def test_casting_leaves_no_hit_waiting_and_two_attacks_are_not_guessed_between():
    table = Table(f'{MAGE} weapons="{ATTACKS}"', "add Orc hp=9", "check Mage Fireball roll=9")
    assert not blows(table)
    with pytest.raises(Refusal, match=r"Bolt \(Near\) or Bolt \(Far\)"):
        table.do("check Mage Bolt target=Orc")


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("2d+1x2 cr", (6, 26)),
        ("2d - 1 × 3 (2) cut", (3, 33)),
        ("6dx2 cr ex", (12, 72)),
        ("(2d+1)x2 cr", (6, 26)),
        ("2d+(1x2) cr", (4, 14)),
        ("2dx2+1 cr", (5, 25)),
        ("2d+1x2", (4, 14)),
    ],
)
def test_a_multiplier_on_damage_takes_the_dice_and_adds_together(text, ends):
    assert (parse_dice(text).lowest, parse_dice(text).highest) == ends


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ("3d cr ex", "ex"),
        ("3d burn ex sur", "ex sur"),
        ("3d cr ex [2d cut]", "ex [2d cut]"),
        ("3d [2d] cr", "[2d]"),
    ],
)
def test_words_after_the_type_are_taken_and_named(damage, words):
    table = Table("add Ida hp=50", f"weapon Ida Bomb 12 {damage} ranged")
    assert table.get("Ida weapons") == {"Bomb": {"level": 12, "damage": damage}}
    reply = table.do(f"hurt Ida {damage} roll=10")
    assert reply.value == 10 and f"Not applied: {words}." in reply.text


@pytest.mark.parametrize("damage", ["9 cut skull", '"9 cut skull"'])
def test_a_stray_word_after_the_type_is_still_refused(damage):
    with pytest.raises(Refusal, match="skull"):
        Table("add Ida hp=50").do(f"hurt Ida {damage}")


@pytest.mark.parametrize(
    ("typed", "shown"), [("11U", "12U"), ("11f", "12F"), ('"11 UF"', "12FU"), ("11", "12")]
)
def test_a_parry_keeps_its_letters(typed, shown):
    screen = Screen(f"add Ida hp=10 dx=10 init=5 parry={typed}")
    assert screen.get("Ida parry") == level(screen, "Ida parry") == 11
    screen.do("adjust Ida parry 1")
    assert f"parry: {shown}" in screen.do("get Ida").text
    screen.draw()
    assert f"Parry {shown}" in screen.text


def test_a_parry_of_no_is_not_asked_for():
    table = Table("add Ida dx=10 parry=No block=No")
    with pytest.raises(Forbidden, match="Parry is No"):
        table.do("check Ida parry")
    table.do("set Ida parry=9")
    assert level(table, "Ida parry") == 9


def test_the_second_figure_of_a_dr_is_against_crushing():
    table = Table("add Ida hp=50")
    assert "2 against crushing" in table.do("set Ida dr=4/2* dr.arm=5/3").text
    places = ("dr", "dr.leg.cut", "dr.leg.cr", "dr.skull.cr", "dr.arm", "dr.arm.cr", "flexible")
    assert [table.get(f"Ida {place}") for place in places] == [4, 4, 2, 4, 5, 3, True]
    table.do("adjust Ida dr 1")
    assert table.do("hurt Ida 6 cr").value == 3
    table.do("set Ida dr=4")
    assert table.do("hurt Ida 6 cr").value == 2


@pytest.mark.parametrize(
    "field", ["parry=11X", "parry=U", "dr=4/2/1", "dr=4/", "dr.arm.cr=4/2", "fp=7/", "block=9U"]
)
def test_what_no_sheet_prints_is_refused(field):
    with pytest.raises(Refusal, match=field.partition("=")[2]):
        Table(f"add Ida {field}")


def test_the_editor_takes_them_as_printed():
    screen = Screen("add Ida hp=10 dx=10 ht=10 init=5")
    screen.press("E/parry11U<tab>/dr4/2<tab>/fp7/12<enter>")
    typed = Table("add Ida hp=10 dx=10 ht=10 init=5 parry=11U dr=4/2 fp=7/12")
    assert screen.session.cast == typed.session.cast
    assert (typed.get("Ida fp"), typed.get("Ida max_fp")) == (7, 12)
