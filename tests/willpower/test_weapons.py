"""Weapons on the sheet, their hits, and what a wound leaves waiting."""

import pytest

from tests.harness import Table
from tests.screen import LARGE, SMALL, Screen

ARMED = (
    'add Ada body=60 speed=60 soul=60 rage="bullies"',
    "add Thug body=50",
    "skill Ada Guns 55% stat=speed",
    "skill Ada Struggle 40% stat=body",
    "arm Ada Pistol Guns gun=40",
    "arm Ada Knife Struggle bonus=3",
    "checks major",
)


@pytest.fixture
def table():
    return Table(*ARMED)


def waiting(table):
    return [(entry.who, entry.name) for entry in table.session.waiting.values()]


@pytest.mark.parametrize(
    ("weapon", "roll", "damage"),
    [("Pistol", 47, 40), ("Pistol", 23, 23), ("Pistol", 1, 40), ("Knife", 34, 10)],
)
def test_a_hit_waits_until_wound_deals_it(table, weapon, roll, damage):
    table.do(f"check Ada {weapon} target=Thug roll={roll}")
    assert waiting(table) == [("thug", "hit")]
    assert table.do("wound Thug").value == damage
    assert table.get("Thug hp") == 50 - damage and not waiting(table)


def test_a_miss_leaves_nothing_to_deal(table):
    assert table.do("check Ada Pistol target=Thug roll=56").value == "miss"
    assert "No weapon's hit waits on Thug" in table.refused("wound Thug")


def test_wound_deals_the_latest_hit_unless_told_which(table):
    table.do("check Ada Pistol target=Thug roll=12", "check Ada Knife target=Thug roll=23")
    assert table.do("wound Thug hit=2 half").value == 6
    assert table.do("wound Thug 23").value == 8


@pytest.mark.parametrize(("keys", "health"), [("<enter>", 38), ('" <enter>', 44)])
def test_an_older_hit_that_is_chosen_from_the_list_is_the_one_dealt(keys, health):
    hits = "check Ada Pistol target=Thug roll=12", "check Ada Knife target=Thug roll=23"
    screen = Screen(*ARMED, *hits, size=SMALL)
    screen.press(f"$<down>{keys}")
    assert screen.get("Thug hp") == health
    assert screen.get("waiting") == ["Hit: Ada's Knife on Thug, rolled 23, for 8 damage"]


def test_a_weapon_may_have_a_bare_rating(table):
    table.do("arm Thug Pipe 35 bonus=6", "checks significant")
    assert table.do("check Thug Pipe target=Ada roll=44").value == "weak"
    assert table.do("check Thug Pipe target=Ada roll=51").value == "miss"


def test_a_skill_that_is_no_weapon_says_that_no_hit_waits(table):
    assert "no hit waits" in table.do("check Ada Guns target=Thug roll=12").text
    assert not waiting(table)


def test_struggle_with_a_target_is_an_attack_with_bare_hands(table):
    table.do("check Ada Struggle roll=12")
    assert not waiting(table)
    table.do("check Ada Struggle target=Thug roll=12")
    assert table.do("wound Thug").value == 3


def test_reworking_a_shot_changes_what_waits(table):
    table.do("check Ada Pistol target=Thug roll=82", "passion Ada rage flip roll=1")
    table.do("push Ada reroll rework new=90 roll=1")
    assert not waiting(table)
    table.do("push Ada flip rework roll=1")
    assert table.do("wound Thug").value == 9
    assert "has been settled" in table.refused("push Ada reroll rework new=30")


def test_correcting_the_shot_corrects_its_damage(table):
    table.do("check Ada Pistol target=Thug roll=12", "wound Thug")
    table.do("correct 2 check Ada Pistol target=Thug roll=21")
    assert table.get("Thug hp") == 29


def test_weapons_are_a_field(table):
    table.do('set Thug ua_weapons="Big gun=35 gun 80; Pipe=Street Fighting bonus +6"')
    assert table.get("Thug ua_weapons") == {"Big gun": "35 gun 80", "Pipe": "Street Fighting bonus 6"}
    assert "Street Fighting" in table.refused("check Thug Pipe target=Ada")
    table.do("arm Thug pipe off")
    assert list(table.get("Thug ua_weapons")) == ["Big gun"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("arm Ada Rifle Archery", "Archery"),
        ("arm Ada Rifle Guns gun=80 bonus=3", "A gun has no bonus"),
        ("arm Ada Rifle off", "no weapon of Ada's"),
        ("set Ada ua_weapons=Rifle", "is not a weapon"),
        ('set Ada ua_weapons="Rifle=Guns gun 0"', "gun"),
        ('set Ada ua_weapons="Rifle=Guns gun=80"', "is not a weapon"),
    ],
)
def test_a_bad_weapon_is_refused(table, line, reason):
    assert reason in table.refused(line)


def test_weapons_go_through_a_roster(table, tmp_path):
    table.do(f'export "{tmp_path}/cast.csv"')
    assert Table(f'import "{tmp_path}/cast.csv"').get("Ada ua_weapons") == table.get("Ada ua_weapons")


def test_a_knock_out_waits_and_a_death_takes_its_place(table):
    table.do("init Ada 5", "wound Thug 46 gun=50", "next")
    assert waiting(table) == [("thug", "knock-out")]
    table.do("out Thug", "wound Thug 12 gun=50")
    assert waiting(table) == [("thug", "death")]
    table.do("out Thug dead", "wound Thug 12")
    assert not waiting(table)


def test_healing_takes_away_the_need_for_a_knock_out(table):
    table.do("wound Thug 46 gun=50")
    assert "no longer waits" in table.do("heal Thug 2").text
    assert not waiting(table)


@pytest.mark.parametrize(("keys", "is_dead"), [("!", False), ('"<enter>', True)])
def test_the_choice_on_01_waits(keys, is_dead):
    screen = Screen(*ARMED, "init Ada 5", "wound Thug 01", "next")
    assert "On 01" in screen.text
    screen.press(keys)
    thug = screen.session.cast["thug"]
    assert thug.out and bool(thug.effect("dead")) == is_dead and not waiting(screen)


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize(("keys", "count"), [("F47<enter>!", 5), ("F47<enter>L<enter>", 6)])
def test_keys_for_a_shot_and_its_damage(size, keys, count):
    screen = Screen(*ARMED, "init Ada 20", "init Thug 10", "next", size=size)
    screen.press("/thug<enter>")
    assert screen.press(keys) == count
    assert screen.get("Thug hp") == 10


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_weapons_are_on_the_sheet_and_in_the_editor(size):
    screen = Screen(*ARMED, size=size)
    screen.press("/ada<enter>s")
    assert "Pistol" in screen.text and "gun, up to 40" in screen.text
    screen.press("<escape>E/pistol")
    assert "Gun" in screen.text and "Knife" in screen.text


def test_the_attack_key_starts_with_the_weapon_used_last():
    screen = Screen(*ARMED, "init Ada 20", "next", "check Ada Knife roll=90", "check Ada Body roll=9")
    screen.press("/thug<enter>F34<enter>!")
    assert screen.get("Thug hp") == 40


@pytest.mark.parametrize("stat", ["body", "speed", "mind", "soul"])
def test_a_high_number_is_a_percentage_for_anyone_with_a_stat_of_this_game(stat):
    table = Table("games gurps", f"add Goon {stat}=50")
    assert table.do("check Goon 47 roll=33 check=major").value == "match"


def test_other_damage_says_that_it_took_the_place_of_a_waiting_hit():
    table = Table("add Ada speed=60", "add Thug body=50", "arm Ada Colt 55 gun=40")
    table.do("check Ada Colt target=Thug roll=47")
    [hit] = table.get("waiting")
    assert f"No longer waiting: {hit}." in table.do("hurt Thug 3").text


@pytest.mark.parametrize(
    ("games", "outcome"), [("unknown-armies", "match"), ("gurps,unknown-armies", "success")]
)
def test_a_low_number_is_a_percentage_unless_the_table_plays_gurps(games, outcome):
    table = Table(f"games {games}", "add Goon")
    assert table.do("check Goon 15 roll=11").value == outcome


@pytest.mark.parametrize(
    ("blow", "words"),
    [
        ("44 gun=60", "takes 44, the roll itself:"),
        ("44 gun=60 half", "takes 22 from a roll of 44 (halved):"),
        ("44 gun=40", "takes 40 from a roll of 44 (the gun's maximum):"),
        ("34 half", "takes 3 from a roll of 34 (3+4, half of 7):"),
    ],
)
def test_the_working_of_a_wound_says_nothing_twice(table, blow, words):
    assert words in table.do(f"wound Thug {blow}").text
