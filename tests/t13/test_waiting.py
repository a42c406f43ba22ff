"""What T13's rules leave waiting, and how each thing is answered."""

import pytest

from tests.harness import Table
from tests.screen import SMALL, Screen

PAIR = ("add Kev type=mercari", "add Lia type=grunt", 'set Kev,Lia dice="Awe=1d4; Bow=2d6"')
RUDE = 'handicap Kev Rude 30 facet=Jeer type=social trigger="a duke\'s ball"'
DREAD = "handicap Kev Dread 13 facet=Awe type=psychological"


def drama(face):
    return "suspense 8", "stress Kev,Lia 9 die=Bow", f"pool {face},{face}", f"drama Kev roll={face}"


RAISED = {
    "Hazard": ("Kev", drama(3)),
    "Dread": ("Kev", (DREAD, "trigger Kev Dread later")),
    "Rude": ("Kev", (RUDE, "trigger Kev Rude cards=K")),
    "talk": ("Lia", ("stress Kev,Lia 4 die=Awe", "talk Kev Lia")),
    "Zeal": ("Kev", ("facet Kev Zeal=41",)),
}


@pytest.mark.parametrize("name", RAISED)
def test_each_thing_waits_through_other_play_until_it_is_dropped(name):
    who, lines = RAISED[name]
    table = Table(*PAIR, *lines, "check Lia Bow", "relieve Kev 1", "end scene")
    assert len(table.get("waiting")) == 1
    table.do(f"waive {who} {name}")
    assert table.get("waiting") == []


@pytest.mark.parametrize(
    ("name", "keys", "field", "value"),
    [
        ("Hazard", "!", "Kev stress", 6),
        ("Dread", '"5 9<enter>', "Kev wounds", ["Flesh", "Maiming"]),
        ("Rude", "!Lia<enter>!", "Lia handicap.Rude.trigger", "a duke's ball"),
        ("talk", "!", "Lia die.Awe.stress", 3),
        ("Zeal", "!3d8<enter>", "Kev die.Zeal.limit", 24),
    ],
)
def test_each_thing_is_answered_from_the_screen(name, keys, field, value):
    screen = Screen(*PAIR, *RAISED[name][1], size=SMALL)
    assert screen.get("waiting")[0] in screen.text
    screen.press(keys)
    assert (screen.get(field), screen.get("waiting")) == (value, [])


@pytest.mark.parametrize(
    ("face", "answer", "left"),
    [
        (3, "relieve Lia 5 drama=Haz", 4),
        (4, "relieve Lia 2", 7),
        (5, "relieve Lia drama=Break", 0),
        (2, "relieve Lia drama=Narrative", None),
        (5, "significator 7\ncard Lia", 2),
    ],
)
def test_a_dramas_relief_goes_to_the_target_chosen(face, answer, left):
    table = Table(*PAIR, *drama(face), answer)
    assert table.get("waiting") == []
    assert table.get("Lia stress") in (range(5, 9) if left is None else [left])


@pytest.mark.parametrize("answer", ["relieve Lia 2 drama=Hazard", "relieve Lia 2"])
def test_of_two_like_dramas_a_relief_answers_the_one_that_waits_on_its_target(answer):
    table = Table(*PAIR, *drama(3), "pool 3,3", "drama Lia roll=3", answer)
    assert table.get("waiting") == ["Hazard: relieve Kev of 2 or more Stress"]


def test_a_correction_does_not_leave_a_relief_without_its_drama():
    table = Table(*PAIR, *drama(4), "relieve Lia 2")
    assert "no longer" in table.refused("correct 2 drama Kev roll=1")


def test_a_fear_tests_cards_are_kept_with_their_source():
    table = Table(
        *PAIR, DREAD, "trigger Kev Dread later targets=Lia", "rename Lia Leah", "draw Kev cards=5,Q"
    )
    results = ["Flesh (Terror test, 5, from Kev's Dread)", "Mortal (Terror test, Q, from Kev's Dread)"]
    assert (table.get("Leah fear_tests"), table.get("Kev wounds")) == (results, [])
    assert table.session.cast["lia"].lasting() == results
    table.do("clear Leah Flesh")
    assert (table.get("Leah fear_tests"), table.get("Leah wounds")) == (results[1:], ["Mortal"])
    table.do("set Leah wounds=")
    assert table.get("Leah fear_tests") == []


def test_cards_that_can_no_longer_be_drawn_say_how_to_drop_them():
    table = Table(*PAIR, DREAD, "trigger Kev Dread later", "unhandicap Kev Dread")
    assert "waive Kev Dread" in table.refused("draw Kev")


def test_an_infection_waits_only_if_it_spreads_and_skips_who_has_it():
    table = Table(*PAIR, RUDE, "trigger Kev Rude cards=J")
    assert table.get("waiting") == []
    table.do("trigger Kev Rude cards=Q targets=Lia")
    assert table.get("waiting") == ["Infection: Lia catches Rude from Kev"]
    table.do("handicap Lia Rude 9 facet=Jeer type=social", "trigger Kev Rude cards=Q")
    assert "Lia already has Rude" in table.do("infect Kev Lia").text
    assert table.get("waiting") == []


def test_talking_back_spills_only_the_dice_that_were_full_and_ends_there():
    table = Table(*PAIR, "stress Kev,Lia 4 die=Awe", "stress Lia 11 die=Bow", "talk Kev Lia", "talk Lia Kev")
    assert (table.get("Lia die.Awe.stress"), table.get("Lia die.Bow.stress")) == (3, 12)
    assert table.get("waiting") == []


def test_a_usual_die_waits_above_boon_40_and_follows_again_below_it():
    table = Table("add Kev", "facet Kev Awe=26", "facet Kev Awe=45 Zeal=50")
    assert sorted(table.get("waiting")) == ["To choose: Kev's Awe die", "To choose: Kev's Zeal die"]
    table.do("facet Kev Awe=38", 'set Kev dice="Awe=2d8; Zeal=3d8"')
    assert table.get("waiting") == []


def test_no_offer_to_spend_chi_takes_the_key_from_what_is_waiting():
    screen = Screen(*PAIR, "stress Kev,Lia 4 die=Awe", "earn Kev,Lia 5", "talk Kev Lia")
    screen.press("!")
    assert (screen.get("Lia chi"), screen.get("waiting")) == (5, [])


def test_waiting_cards_follow_a_handicap_that_is_renamed():
    table = Table(*PAIR, DREAD, "trigger Kev Dread later", "rehandicap Kev Dread name=Terror")
    assert [entry.name for entry in table.session.waiting.values()] == ["Terror"]
    assert table.do("draw Kev").text.startswith("Against Kev")
    assert not any(entry.rule == "handicap cards" for entry in table.session.waiting.values())
