"""Spells, first aid and rest through Space, with their keys counted."""

import pytest

from tests.menu import Newcomer, nine
from tracker.commands.real_rolls import rolls_taken
from tracker.commands.registry import find_spec

FIGHT = """
add Mage pc hp=10 ht=12 iq=14 dx=10 init=7 spells="Shield=16; Light=12; Fireball=15"
set Mage spell_notes="Shield=cost 4, 1 sec; Light=cost 1, 1 sec; Fireball=cost 1 to 3, 1 sec"
weapon Mage Staff 14 1d cr
weapon Mage Fireball 13 "1d burn/point" ranged
add Orc hp=14 ht=11 dx=11 init=5
next
"""
CAMP = """
add Ada pc max_hp=12 hp=4 ht=12 iq=10 dx=13 fp=5
add Bo pc max_hp=10 hp=7 ht=10 iq=10
add Doc pc hp=10 ht=10 iq=12 fp=9
skill Doc "First Aid" 13
"""


def field_names(screen):
    return [field.name for field in screen.desk.dialog.heads]


@pytest.mark.parametrize(("first", "fp"), [("Shield", 6), ("Fireball cost=3", 8)])
def test_the_spell_cast_last_takes_five_keys_with_its_fp_paid(first, fp):
    screen = Newcomer(FIGHT, f"cast Mage {first} roll=9", "next", "next")
    screen.select("Orc")
    assert screen.pick("Mage casts a spell", "11<enter>") == 5
    assert "rolled 11" in screen.desk.message.text
    assert screen.get("Mage fp") == fp


def test_letters_in_the_roll_choose_another_spell():
    screen = Newcomer(FIGHT, "cast Mage Fireball cost=1 roll=16")
    screen.pick("Mage casts a spell", "li10<enter>")
    assert (screen.get("Mage last_spell"), screen.get("Mage fp")) == ("Light", 11)


def test_an_open_cost_is_asked_for_and_the_attack_then_throws_the_missile():
    screen = Newcomer(FIGHT)
    screen.select("Orc")
    screen.pick("Mage casts a spell", "fi10<enter>3<enter>")
    assert "holding Fireball" in screen.text
    screen.pick("Mage attacks Orc with Fireball", "10<enter>")
    assert "Hit: Mage on Orc, 3d burn" in screen.text
    screen.press("_ ")
    assert "Mage attacks Orc with Staff" in screen.text


def test_a_nights_rest_for_the_party_takes_four_keys_with_its_recovery_rolled():
    screen = Newcomer(CAMP)
    keys = screen.pick("Rest", "<enter>")
    assert [screen.get(f"{name} fp") for name in ("Ada", "Doc")] == [12, 10]
    assert "Ada's recovery roll for 1 day, HT 12 (74.1%)" in screen.text
    keys += screen.press("!")
    assert (keys, screen.get("waiting"), screen.get("day")) == (4, [], 1)


def test_a_nights_rest_by_search_takes_eight_keys():
    screen = Newcomer(CAMP)
    assert screen.press(" rest<enter><enter>!") == 8
    assert (screen.get("Ada fp"), screen.get("waiting")) == (12, [])


def test_a_breather_and_recovery_take_what_is_typed():
    screen = Newcomer(CAMP)
    screen.pick("Rest", "30 min<enter>")
    assert screen.get("Ada fp") == 8
    screen.pick("Rest", "2<enter>")
    screen.pick("Type it: Ada's recovery", "9 15<enter>")
    assert screen.get("Ada hp") == 5


def test_first_aid_starts_with_the_selected_patient_the_best_medic_and_the_last_dice():
    screen = Newcomer(CAMP)
    screen.select("Ada")
    screen.press(" first aid<enter>")
    assert "Doc gives Ada first aid" in screen.text
    screen.press("1d-3<tab>10<tab>2<enter>")
    screen.select("Bo")
    assert screen.pick("First aid for Bo", "3<enter>") == 4
    assert (screen.get("Ada hp"), screen.get("Bo hp")) == (6, 10)


def test_a_skill_that_is_lacking_is_asked_for_once():
    screen = Newcomer(CAMP)
    screen.select("Ada")
    screen.press("'Climbing<tab>8<enter>")
    assert "Ada's default or level for Climbing?" in screen.text and "DX-5" in screen.text
    screen.press("dx-5<enter>")
    assert "Climbing 8 (DX−5), rolled 8, success" in screen.desk.message.text
    screen.press("'cl8<enter>")
    assert not screen.desk.dialog and "Climbing 8 (DX−5)" in screen.desk.message.text


@pytest.mark.parametrize(
    ("games", "fields"), [("gurps", ["time", "only"]), ("unknown-armies", ["time", "indulged", "only"])]
)
def test_the_form_for_a_rest_has_only_this_tables_fields(games, fields):
    screen = Newcomer(f"games {games}", "add Ada pc")
    screen.press(" rest<enter>")
    assert field_names(screen) == fields


@pytest.mark.parametrize("table", ["add Ada pc max_hp=9 hp=3", "add Ada pc hp=9 ht=10"])
def test_none_of_it_is_offered_where_it_has_no_use(table):
    screen = Newcomer(table)
    screen.press(" ")
    assert not [row for row in nine(screen).values() if row.startswith(("Rest", "First aid", "Ada casts"))]


@pytest.mark.parametrize(
    ("verb", "values", "rolls"),
    [
        ("cast", {"who": "Mage", "spell": "Light"}, [("mage", ["3d6"])]),
        ("treat", {"who": "Doc", "patient": "Ada", "dice": "1d-3"}, [("doc", ["3d6"]), ("doc", ["1d6-3"])]),
        ("check", {"who": "Ada", "what": "recovery"}, [("ada", ["3d6", "3d6"])]),
    ],
)
def test_a_players_phone_can_be_asked_for_each_roll(verb, values, rolls):
    session = Newcomer(FIGHT, CAMP, "rest 2").session
    taken = rolls_taken(session, find_spec(verb), values).rolls
    assert [(roll.who, list(map(str, roll.dice))) for roll in taken] == rolls
