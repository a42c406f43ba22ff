"""Where T13 meets the list of actions, a player's sheet, names and a narrow panel."""

import pytest

from tests.harness import Table
from tests.menu import Newcomer, nine
from tests.screen import Screen, example
from tracker.public.own import own_sheet

PAIR = (
    "games t13",
    "add Kev pc type=mercari",
    "add Lia pc type=grunt",
    'set Kev,Lia dice="Awe=1d4; Bow=2d6"',
)
LURKER = (
    "add Lurker hidden type=demon",
    "handicap Lurker Dread 13 facet=Awe type=psychological",
    "trigger Lurker Dread targets=Kev cards=5,Q",
)


def offered(*lines):
    screen = Screen(*PAIR, *lines)
    screen.press(" ")
    return "\n".join(nine(screen).values())


def test_a_players_sheet_does_not_say_who_caused_a_fear_test():
    sheet = own_sheet(Table(*PAIR, *LURKER).session, "kev")
    labels = [line.label for group in sheet.groups for line in group.lines]
    assert "Mortal (Terror test, Q)" in labels
    assert "Lurker" not in repr(sheet) and "Dread" not in repr(sheet)


def test_a_fear_test_follows_its_sources_new_name():
    table = Table(*PAIR, *LURKER, "rename Lurker Orlov")
    assert table.get("Kev fear_tests")[0] == "Flesh (Terror test, 5, from Orlov's Dread)"


@pytest.mark.parametrize(("first", "second"), [("Kev", "Lia"), ("Lia", "Kev")])
def test_two_histrionic_people_gain_the_same_whoever_speaks_first(first, second):
    table = Table(*PAIR, "add Calm dice=Awe=1d4", "stress Kev,Lia 4 die=Awe")
    table.do(f"talk {first} {second}", f"talk {second} {first}")
    assert (table.get("Kev stress"), table.get("Lia stress")) == (5, 5)


def test_a_roll_for_an_amount_without_dice_is_not_dropped_in_silence():
    table = Table(*PAIR)
    assert "the roll of 8 was not used" in table.do("stress Kev 3 roll=8").text
    assert "not used" not in table.do("stress Kev 1d8 roll=8").text


@pytest.mark.parametrize(
    ("words", "without", "then"),
    [
        ("Drama Die for Kev", "stress Kev 3", "suspense 8"),
        ("Cancel Kev's Stress", "stress Kev 3", "earn Kev 3"),
        ("Kev spends Stress", "stress Kev 4 die=Awe", "stress Kev 1 die=Bow"),
        ("Kev rolls for Shock", "stress Kev 4 die=Awe", "stress Kev 1 die=Awe"),
        ("Kev talks it out", "stress Kev 3 die=Awe", "stress Kev 1 die=Awe"),
    ],
)
def test_space_offers_only_what_the_rules_allow(words, without, then):
    assert words not in offered(without)
    assert words in offered(without, then)


def test_a_check_is_among_the_nine_in_a_fight():
    assert "Kev makes a check" in offered("stress Kev 5", "rollcall Kev=9 Lia=5", "next")


def test_a_character_is_made_through_space():
    gm = Newcomer("games t13", "add Kev pc")
    gm.pick("Set Kev's Facets", "14<enter>")
    gm.pick("Give Kev a Handicap", "Dread<tab>13<tab>Awe<tab>psy<enter>")
    gm.pick("Give Kev an Annex die", "Bow<tab>2d6<enter>")
    assert (gm.get("Kev handicap.Dread.tier"), gm.get("Kev die.Bow.limit")) == (2, 12)


def test_a_spend_starts_on_the_fullest_die_and_the_check_on_the_one_spent():
    gm = Newcomer(*PAIR, "stress Kev 1 die=Awe", "stress Kev 5 die=Bow")
    gm.pick("Kev spends Stress", "4<tab>9<enter>")
    gm.pick("Kev makes a check", "7<enter>")
    assert "Bow 2d6, rolled 7 +9 Stress spent: Score 16" in gm.desk.message.text


def test_a_trigger_asks_which_of_several_handicaps():
    gm = Newcomer(
        *PAIR, "handicap Kev Rude 30 facet=Jeer type=social", "handicap Kev Limp 5 facet=Awe type=heroic"
    )
    gm.pick("Trigger a Handicap of Kev's", "Limp<enter>")
    assert [handicap.name for handicap in gm.session.cast["kev"].triggered_handicaps] == ["Limp"]


def test_a_whole_later_word_finds_a_character_unless_it_could_be_another():
    table = Table('add "Sister Anwen"', 'add "Old Tom"', 'add "Young Tom"', 'add "Thug 2"')
    assert table.do("earn anwen 2").text.startswith("Sister Anwen")
    for typed in ("Anw", "Tom", "2"):
        assert "no character" in table.refused(f"earn {typed} 2")
    table.do('add "Anwen Bach"')
    assert table.do("earn Anwen 2").text.startswith("Anwen Bach")


def test_the_stress_panels_title_keeps_its_limit_whole():
    screen = Screen(*PAIR, "handicap Kev Limp 5 facet=Awe type=heroic", size=(120, 36))
    assert "limit 16 " in screen.text


def test_a_long_reply_is_not_cut_inside_its_last_sentence():
    screen = Screen(*PAIR, *LURKER, *["trigger Lurker Dread targets=Kev cards=2,3"] * 8, size=(80, 24))
    screen.do("trigger Lurker Dread targets=Kev,Lia cards=5,Q", "stress Kev,Lia 3")
    screen.press(":end scene<enter>")
    assert "Carries over: Lia" in screen.text.partition("more lines")[2]


def test_the_first_example_shows_its_whole_order():
    screen = Screen(engine=example(), size=(120, 36))
    assert "Clerks" in screen.text.partition("2 Social map")[0]
