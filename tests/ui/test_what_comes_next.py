"""The rows of the list follow from what has just happened, and do what they say."""

import pytest

from tests.harness import Table
from tests.menu import Newcomer, nine
from tests.screen import LARGE, Screen, example
from tracker.core.commands.draft import Offer
from tracker.exporting.files import export_text


@pytest.fixture
def fight():
    """Corvin has the turn, and Jarl is selected."""
    gm = Newcomer(engine=example("ambush"))
    gm.do("rollcall unrolled", "next to=Corvin")
    gm.select("Jarl")
    return gm


def test_after_a_failed_defence_the_damage_leads(fight):
    fight.pick("Corvin attacks Jarl", "9<enter>")
    fight.pick("Defend: ", "16<enter>")
    assert "defence failed" in fight.text
    fight.press(" ")
    assert nine(fight)["1"] == "Damage: Corvin's hit on Jarl L"
    assert not any(row.startswith("Defend") for row in nine(fight).values())
    fight.press("<escape>u ")
    assert nine(fight)["1"].startswith("Defend")


@pytest.mark.parametrize("second_defence", ["V5<enter>", ":check Jarl Dodge roll=5<enter>"])
def test_the_next_defence_meets_a_hit_that_has_had_none(fight, second_defence):
    fight.press("F9<enter>F9<enter>V16<enter>")
    fight.press(second_defence)
    assert [blow.defence_failed for blow in fight.session.waiting.values()] == [True]


def test_reloading_leads_while_the_weapon_in_hand_is_empty():
    gm = Newcomer(
        "add Ada hp=10 ht=10 dx=12 init=5",
        "weapon Ada Pistol 12 2d pi rof=3 shots=3",
        "weapon Ada Knife 11 1d imp",
        "next",
        "check Ada Pistol fire=3 roll=15",
    )
    gm.press(" ")
    assert nine(gm)["1"] == "Ada reloads"
    gm.press("<escape>:check Ada Knife roll=15<enter> ")
    assert nine(gm)["1"].startswith("Ada attacks with Knife") and "Ada reloads" in nine(gm).values()


def test_a_damage_roll_that_cannot_be_is_typed_again_in_its_own_field(fight):
    before = fight.get("Jarl hp")
    fight.desk.begin("hurt", start="roll", at_once=False, who="Jarl", amount="1d", roll="")
    fight.press("9<enter>")
    assert "cannot roll 9" in fight.text
    fight.press("4<enter>")
    assert fight.get("Jarl hp") == before - 4 and "4 damage (1d6)" in fight.text


def test_a_punch_is_offered_before_a_bite_at_the_same_level():
    gm = Newcomer(
        "add Ada hp=10 ht=10 dx=12 init=5",
        "weapon Ada Bite 12 1d-2 cr parry=No",
        "weapon Ada Punch 12 1d-1 cr parry=9",
        "next",
    )
    gm.press(" ")
    assert nine(gm)["1"].startswith("Ada attacks with Punch")


def test_tab_after_a_roll_and_its_modifier_goes_to_the_other_roll():
    gm = Screen("add Ada iq=10", "add Bo iq=10", "map Here 1 There", "place Ada,Bo Here", "engage")
    gm.desk.begin("rattle", start="roll", who="Ada", target="Bo", skill="Will")
    gm.press("8+3<tab>12<enter>")
    assert "Ada: Will 10 +3 mod = 13, rolled 8" in gm.text and "Bo: Will 10, rolled 12" in gm.text


def test_undo_and_redo_from_the_search_act_at_once(fight):
    before = fight.get("Jarl hp")
    fight.press("d1<enter> undo<enter>")
    assert not fight.desk.dialog and fight.get("Jarl hp") == before
    fight.press(" redo<enter>")
    assert not fight.desk.dialog and fight.get("Jarl hp") == before - 1


def test_a_check_against_the_selected_is_not_called_an_attack(fight):
    fight.press(" check<enter>DX<tab>")
    assert "Corvin rolls against Jarl" in fight.text
    fight.press("<escape>F")
    assert "Corvin attacks Jarl" in fight.text


def test_a_check_of_the_mind_against_someone_asks_for_no_weapon():
    assert "no weapon" not in Table(engine=example()).do("check Mara Mind target=Vane roll=12").text


@pytest.mark.parametrize(
    ("under_it", "row"),
    [
        ("─4─", "Make the way from Heard out to Agreed heavier +"),
        ("Sword", "A point of Stress on Sword +"),
        ("Seasick", "Trigger Seasick t"),
        ("Speed 50", "More: Speed +"),
    ],
)
def test_a_right_click_offers_what_can_be_done_to_a_thing(under_it, row):
    screen = Screen(engine=example(), size=LARGE)
    before = screen.session
    screen.click(screen.find(under_it), button=3)
    assert screen.session is before
    digit = next(digit for digit, words in nine(screen).items() if words == row)
    screen.press(digit)
    assert screen.session is not before or screen.desk.dialog


def test_a_click_under_a_list_selects_no_row_that_is_out_of_view():
    screen = Screen(engine=example(), size=LARGE)
    screen.click(screen.find("Drama Pool"))
    assert not screen.desk.selection.named("die")


def test_no_move_is_offered_against_someone_who_is_off_the_map():
    gm = Newcomer(engine=example())
    gm.select("Thug 2")
    gm.press(" ")
    digit = next(digit for digit, row in nine(gm).items() if row.startswith("Move other"))
    assert "Thug" not in nine(gm)[digit]
    gm.press(digit)
    assert "Thug" not in gm.desk.dialog.values().get("target", "")


def test_a_row_shows_no_key_that_would_have_someone_else_roll(fight):
    fight.press(" ")
    assert "Corvin makes a check against Jarl" in nine(fight).values()
    fight.press("<escape>")
    fight.select("Corvin")
    fight.press(" ")
    assert "Corvin makes a check '" in nine(fight).values()


def test_a_new_table_lists_the_tour_once():
    gm = Newcomer()
    gm.desk.offer = Offer("take the tour", "tour")
    gm.press(" ")
    assert sum("tour" in row for row in nine(gm).values()) == 1


def test_the_recap_leaves_out_advice_to_the_gm():
    table = Table(engine=example())
    screen = Newcomer(engine=table.engine)
    screen.select("Admiral")
    screen.pick("Move other: Mara draws Admiral", "5<tab>14<enter>")
    assert "Award a point" in table.do("conclude").text
    recap = export_text(table.session, table.engine.history, False, False)
    assert "Rolled: Mara" in recap and "Award a point" not in recap


def test_correcting_the_check_level_says_what_it_now_is():
    table = Table("add Ada", "checks major")
    told = table.do("correct 1 checks minor").text
    assert "Check level major → minor." in told and "Also changed" not in told


def test_no_attack_is_offered_to_someone_who_cannot_act(fight):
    fight.do("effect Corvin stunned")
    fight.press(" ")
    assert not any("attacks" in row for row in nine(fight).values())


def test_the_dead_carry_nothing_over():
    table = Table("add Thug hp=10", "hurt Thug 12", "out Thug dead")
    assert "Thug, dead." in table.do("end scene").text
