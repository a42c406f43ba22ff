"""A Facet's die following its Boon, Chi as actions, and a sheet with every Facet."""

import pytest

from tests.harness import Table
from tests.screen import LARGE, SMALL, Screen
from tracker.games.t13.lookups import CORE_AND_PERSONALITY, usual_die


@pytest.mark.parametrize("change", ["facet Kev Awe=26 Fury=26", 'set Kev facets="Awe=26; Fury=26"'])
def test_a_usual_die_follows_its_boon_and_a_chosen_one_stays(change):
    table = Table("add Kev", "facet Kev Awe=14 Fury=14", "die Kev Fury 1d8")
    reply = table.do(change)
    assert table.get("Kev dice") == {"Awe": "2d6", "Fury": "1d8"}
    assert "Awe die follows its Boon, from 1d4+2 to 2d6" in reply.text
    assert "Fury die was chosen by hand, and stays 1d8" in reply.text


def test_a_die_that_shrinks_with_its_boon_spills_into_shock():
    table = Table("add Kev", "facet Kev Awe=26", "stress Kev 8")
    assert "becomes 2 Shocks" in table.do("facet Kev Awe=10").text
    assert (table.get("Kev die.Awe.stress"), table.get("Kev die.Awe.shock")) == (6, 2)


def test_a_die_given_with_the_boon_is_kept_and_spills_nothing():
    table = Table("add Kev", "facet Kev Awe=26", "stress Kev 8", "set Kev facets=Awe=1 dice=Awe=1d8")
    assert (table.get("Kev dice"), table.get("Kev shocked")) == ({"Awe": "1d8"}, False)


STRESSED = ("add Kev", "facet Kev Awe=26", "stress Kev 8")


@pytest.mark.parametrize("fields", ["facets=Awe=1 dice=Awe=2d6", "dice=Awe=2d6 facets=Awe=50"])
def test_the_old_usual_die_stands_if_it_is_typed_with_the_boon(fields):
    table = Table(*STRESSED, f"set Kev {fields}")
    assert table.get("Kev dice") == {"Awe": "2d6"}
    assert table.get("Kev die.Awe.stress") == 8
    assert not table.session.waiting


def test_a_smaller_die_that_is_set_tells_of_the_shock():
    assert "Kev's Awe becomes 2 Shocks" in Table(*STRESSED).do("set Kev dice=Awe=1d6").text


@pytest.mark.parametrize(
    ("keys", "dice"),
    [
        ("", {"Awe": "1d6"}),
        ("<tab>b12<enter>", {"Awe": "1d6", "Burden": usual_die(12)}),
        ("<tab><tab><tab>2d6", {"Awe": "2d6"}),
        ("<tab><tab><tab>1d8", {"Awe": "1d8"}),
        ("<backspace><backspace>26<tab>b12<enter>", {"Awe": "2d6", "Burden": usual_die(12)}),
    ],
)
def test_in_the_editor_a_usual_die_follows_its_boon_unless_one_is_typed(keys, dice):
    screen = Screen("games t13", "add Kev", "facet Kev Awe=26")
    screen.press(f"E/fa<enter><shift+tab>10{keys}<enter>")
    assert screen.get("Kev dice") == dice


def test_chi_yarn_and_twists_are_gained_and_spent():
    table = Table("add Kev", "earn Kev 5", "earn Kev 2 of=twists", "pay Kev 3", "pay Kev of=twists")
    assert (table.get("Kev chi"), table.get("Kev twists")) == (2, 1)
    assert "only 2 Chi" in table.refused("pay Kev 3")
    assert "spends 2 Chi (0 left)" in table.do("pay Kev 3 force").text


def test_the_list_of_actions_finds_chi():
    screen = Screen("games t13", "add Kev", size=SMALL)
    screen.press(" chi")
    assert "Gain Chi" in screen.text
    assert "Spend Chi" in screen.text


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_with_every_facet_the_panel_names_each_die_that_holds_stress(size):
    boons = " ".join(f"{facet}=13" for facet in CORE_AND_PERSONALITY)
    screen = Screen("add Kev", "add Lia", f"facet Kev,Lia {boons}", size=size)
    screen.do("stress Lia 2 die=Zeal", "stress Lia 3 die=Yonder", "stress Lia 1 die=Awe")
    screen.press("3")
    for die in ("Zeal 2/7", "Yonder 3/7", "Awe 1/7"):
        assert f"{die}," in screen.text or f"{die} " in screen.text


@pytest.mark.parametrize(("held", "words"), [(4, "sheds nothing"), (6, "sheds only 2"), (8, "")])
def test_a_spend_says_when_stress_stops_at_the_limit(held, words):
    table = Table("add Kev", "die Kev Sword 2d6+1", f"stress Kev {held}")
    text = table.do("spend Kev Sword 4 roll=9").text
    assert words in text
    assert ("Stress-Strain Limit, 4" in text) == bool(words)


@pytest.mark.parametrize("taking_back", ["cancel Kev", "divert Kev roll=1,2,3"])
def test_a_correction_keeps_a_gain_and_its_taking_back_together(taking_back):
    table = Table('add Kev chi=9 dice="Awe=1d4; Bow=2d6"', "rule divert_to_drama true")
    table.do("stress Kev 4 die=Awe", "stress Kev 3", "stress Kev 2", "add Lia", taking_back)
    assert "would no longer be the latest" in table.refused("retract 3")
    table.do("correct 3 stress Kev 3")
    assert table.get("Kev stress") == 7
