"""Fifth edition where it meets rosters, the screen, house rules and recaps."""

import pytest

from tests.harness import Table
from tests.rule_files.playing import written
from tests.screen import SMALL, Screen
from tracker.core.errors import Refusal
from tracker.public.view import public_view

BREATH = (
    "games 5e",
    "add Ada pc hp=20",
    "add Bo pc hp=50",
    "add Spy hp=50 hidden",
    "add Wyrm hp=75",
    'stat Wyrm Breath "DC 15 dex_save 8d6 fire, half"',
)


def from_roster(folder, headings, cells):
    """A fifth edition table with Ada, whose row has those cells."""
    path = folder / "party.csv"
    path.write_text(f"Name,PC,HP,{headings}\nAda,yes,40,{cells}\n", encoding="utf-8")
    return Table("games 5e", f'import "{path}"')


@pytest.mark.parametrize(
    ("heading", "cell", "field", "value"),
    [
        ("Armor Class", "18", "ac", 18),
        ("Dexterity", "16", "dex_save", 3),
        ("Constitution Save", "+6", "con_save", 6),
        ("Wis saving throw", "-1", "wis_save", -1),
        ("Lvl", "4", "hit_dice", 4),
        ("Hit Dice", "5d10", "hit_dice", 5),
        ("Level,Hit Dice", "5,3d10", "level", 5),
        ("Initiative", "+4", "init_bonus", 4),
        ("Initiative bonus", "4", "init_bonus", 4),
        ("Armor Class,AC", "12,18", "ac", 18),
        ("Dex,Dex Save", "14,—", "dex_save", 2),
    ],
)
def test_a_usual_heading_gives_the_number_that_the_rules_read(tmp_path, heading, cell, field, value):
    assert from_roster(tmp_path, heading, cell).get(f"Ada {field}") == value


@pytest.mark.parametrize(
    ("heading", "left"), [("Resistances", 35), ("Immunities", 40), ("Vulnerabilities", 20)]
)
def test_damage_lists_from_a_roster_are_applied(tmp_path, heading, left):
    table = from_roster(tmp_path, heading, "Fire")
    table.do("hurt Ada 10 fire")
    assert table.get("Ada hp") == left


@pytest.mark.parametrize("heading", ["Perception", "Speed", "Will"])
def test_a_fifth_edition_roster_brings_no_other_game(tmp_path, heading):
    table = from_roster(tmp_path, f"AC,Wis,{heading}", "15,12,13")
    assert table.get("games") == ["5e"]
    assert table.get(f"Ada stat.{heading}") == 13


def test_exhaustion_lowers_an_initiative_from_a_roster(tmp_path):
    table = from_roster(tmp_path, "Initiative", "+4")
    table.do("effect Ada exhaustion level=1")
    assert "1d20+2" in table.do("init Ada auto").text


@pytest.mark.parametrize(("line", "level"), [("rest 1h", 1), ("rest 8h", 0), ("check Ada long_rest", 0)])
def test_only_a_long_rest_ends_concentration(line, level):
    table = Table(*BREATH, "effect Ada concentrating", line)
    assert table.get("Ada concentrating") == level


def test_damage_in_parts_can_be_typed_while_someone_has_gurps_numbers():
    screen = Screen(
        *BREATH,
        "set Spy iq=12",
        'stat Wyrm Bite "+9 2d10+5 piercing + 1d10 lightning"',
        "check Wyrm Bite target=Bo roll=20",
        size=SMALL,
    )
    screen.press('"20 piercing + 6 lightning<enter>')
    assert (screen.get("Bo hp"), screen.get("waiting")) == (24, [])


def test_order_shows_the_level_of_exhaustion():
    screen = Screen("games 5e", "add Ada pc hp=9", "effect Ada exhaustion level=3", "add Bo", size=SMALL)
    assert "exhaustion 3" in screen.text


def test_players_hear_whom_a_breath_is_on_but_not_of_the_hidden(tmp_path):
    path = tmp_path / "players.md"
    Table(*BREATH, "use Wyrm Breath on=Ada,Spy,Bo damage=10", f'export "{path}" players')
    assert "Wyrm attacks Ada and Bo." in path.read_text()
    assert "Spy" not in path.read_text()
    assert "Breath" not in path.read_text()


def test_players_do_not_hear_of_an_ability_that_deals_no_damage(tmp_path):
    path = tmp_path / "players.md"
    charm = 'stat Wyrm Charm "DC 15 wis_save"'
    Table(*BREATH, charm, "use Wyrm Charm on=Ada", "effect Bo stable", f'export "{path}" players')
    assert "Wyrm attacks" not in path.read_text()
    assert "Bo is stable." in path.read_text()


def test_the_gms_story_says_who_fell(tmp_path):
    path = tmp_path / "gm.md"
    Table(*BREATH, "use Wyrm Breath on=Ada roll=3 damage=25", f'export "{path}"')
    assert "Ada takes 25 damage and falls unconscious." in path.read_text()


def test_a_table_that_a_rule_rolls_says_for_whom(tmp_path):
    body = '[[rules]]\non = "damage"\nroll = "scar"\n[tables.scar]\ndice = "1d6"\nrows = { "1+" = "A limp" }'
    table = Table(*BREATH, written(tmp_path, body, head='for = "5e"'))
    reply = table.do("hurt Ada,Bo 3").text
    assert "Scar for Ada, " in reply
    assert "Scar for Bo, " in reply


@pytest.mark.parametrize(
    ("rest", "left"),
    [
        ("1min", ["warded", "cursed"]),
        ("8h", ["cursed"]),
        ("1", ["cursed"]),
        ("8h only=Bo", ["blessed", "warded", "cursed"]),
    ],
)
def test_a_rest_ends_the_timed_effects_that_it_outlasts(rest, left):
    table = Table(*BREATH, "effect Ada blessed 10 mod=+1", "effect Ada warded 11", "effect Ada cursed")
    table.do(f"rest {rest}")
    assert table.get("Ada effects") == left


@pytest.mark.parametrize("line", ["heal Ada 5", "set Ada hp=5", "adjust Ada hp +5", "heal Bo 5"])
def test_healing_that_does_nothing_is_a_step_of_its_own(line):
    table = Table("games 5e", "add Ada pc hp=10", "add Bo hp=9", "hurt Ada 20", line)
    assert table.get("Ada hp") == 0
    table.do("undo")
    assert table.session.cast["ada"].effect("dead")


@pytest.mark.parametrize(
    ("headings", "cells", "field", "value"),
    [
        ("Exhaustion", "2", "exhaustion", 2),
        ("Exhaustion", "0", "exhaustion", 0),
        ("Exhaustion", "—", "exhaustion", 0),
        ("Poisoned", "x", "poisoned", 1),
        ("Poisoned", "no", "poisoned", 0),
        ("Exhaustion,Effects", "3,prone", "exhaustion", 3),
        ("Exhaustion,Effects", "3,prone", "prone", 1),
    ],
)
def test_a_column_headed_with_a_condition_gives_that_condition(tmp_path, headings, cells, field, value):
    table = from_roster(tmp_path, headings, cells)
    assert table.get(f"Ada {field}") == value
    assert table.session.cast["ada"].stats == []


def test_a_level_that_a_condition_lacks_is_refused_by_row_and_column(tmp_path):
    with pytest.raises(Refusal, match=r"Row 2, column .*Exhaustion.*from 0 to 6"):
        from_roster(tmp_path, "Exhaustion", "7")


@pytest.mark.parametrize(
    ("headings", "cells", "left", "level"),
    [
        ("Hit Dice", "3/5", 3, 5),
        ("Hit Dice", "5/5", 5, 5),
        ("Hit Dice", "4", 4, 4),
        ("Level,Hit Dice", "6,3/5", 3, 6),
    ],
)
def test_hit_dice_give_the_level_that_a_roster_leaves_out(tmp_path, headings, cells, left, level):
    table = from_roster(tmp_path, headings, cells)
    assert table.get("Ada hit_dice") == left
    assert table.get("Ada level") == level
    table.do("set Ada level=")
    assert table.get("Ada level") == 1


def test_the_shared_view_gives_the_level_of_an_open_condition():
    table = Table("games 5e", "add Ada pc hp=10 init=3", "set Ada exhaustion=2")
    view = public_view(table.session, table.engine.history)
    assert view.characters[0].effects == ("exhaustion 2",)
    assert view.tracks[0].seats[0].effects == ("exhaustion 2",)
