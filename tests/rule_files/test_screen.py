"""Playing a rule file on the screen, in few keys."""

import pytest

from tests.rule_files.playing import HEIST
from tests.rule_files.test_actions import FIGHT
from tests.screen import LARGE, SMALL, Screen
from tracker.engine import Engine
from tracker.storage.save import SaveFile, create


def digit_of(screen, words):
    """The digit of the row under Space that has those words."""
    return str(next(place for place, row in enumerate(screen.desk.dialog.rows, 1) if words in row.words))


def test_a_monster_attacks_and_deals_its_damage_in_three_keys():
    screen = Screen(FIGHT, "set Ada ac=1", size=SMALL)
    assert screen.press("F<enter>!") == 3
    assert screen.get("Ada hp") < 30 and screen.get("waiting") == []


def test_a_breath_weapon_on_four_marked_pcs_takes_typed_saves_and_deals_half():
    screen = Screen(FIGHT, "add Cy pc hp=50 init=4", "add Di pc hp=50 init=3", size=SMALL)
    screen.click(screen.find("Ada"))
    screen.press("****")
    keys = screen.press(" ")
    keys += screen.press(digit_of(screen, "uses an ability") + "18 9 15 4<enter>")
    assert keys <= 20
    assert 50 - screen.get("Cy hp") == (50 - screen.get("Di hp")) // 2 > 0


def test_a_death_save_is_typed_in_four_keys():
    screen = Screen(FIGHT, "hurt Ada 30", "next", size=SMALL)
    assert screen.press('"12<enter>') == 4
    assert (screen.get("Ada successes"), screen.get("waiting")) == (1, [])


def test_a_resistance_roll_with_its_stress_and_trauma_takes_eight_keys():
    screen = Screen("games blades", "add Arlo pc stress=7", size=SMALL)
    keys = screen.press(" ")
    keys += screen.press(digit_of(screen, "Resistance") + "2<tab>1 3<enter>")
    assert keys == 8
    assert (screen.get("Arlo stress"), screen.get("Arlo trauma")) == (0, 1)


def test_a_form_asks_for_faces_only_where_an_outcome_needs_them():
    screen = Screen(HEIST, "add Ada")
    screen.desk.begin("check", what="sneak")
    assert [row.name for row in screen.desk.dialog.rows] == ["faces", "push"]
    screen.press("<escape>")
    screen.desk.begin("check", what="steady")
    assert screen.desk.dialog.rows == []


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_the_card_shows_each_number_once_and_the_editor_changes_it(size):
    screen = Screen(HEIST, "add Ada nerve=3 stress=2 rattled=2", size=size)
    screen.press("s")
    card = screen.text.lower().partition("0 ada")[2]
    assert "2/8" in card and "edge" in card and "each level is -1" in card
    assert card.count("nerve") == 1
    screen.press("E/speed<enter>6<enter>")
    assert screen.get("Ada edge") == 6


def test_search_finds_an_action_and_a_table_and_help_has_the_credit():
    screen = Screen(HEIST, "add Ada")
    screen.press(" sneak<enter>")
    assert "Sneak past 2d6" in screen.text
    screen.press("<escape> weather<enter><enter>")
    assert "Weather, " in screen.text
    screen = Screen("games 5e")
    screen.press("?licensed")
    assert "Creative Commons" in " ".join(screen.text.replace("│", " ").split())


def test_the_start_screen_makes_a_table_that_plays_a_shipped_file(tmp_path):
    create(tmp_path / "first.toml")
    screen = Screen(engine=Engine(SaveFile.open(tmp_path / "first.toml", "a test")), size=SMALL)
    screen.desk.act("start-screen")
    screen.press("doskvol")
    screen.click(screen.find("[ ] Blades"))
    screen.press("<enter>")
    assert screen.get("games") == ["blades"] and screen.get("clock.heat") == 0
    screen.engine.save.close()


def test_what_an_action_asks_as_yes_or_no_is_a_tick_box():
    screen = Screen(FIGHT, size=SMALL)
    screen.press("F<tab> ")
    assert "adv  [x]" in screen.text and "with advantage" in screen.text
    screen.press(" ")
    assert "adv  [ ]" in screen.text and "with advantage" not in screen.text


def test_someone_with_no_weapon_is_offered_the_bare_attack():
    screen = Screen("games 5e", "add Ada pc hp=9 init=9", "add Orc hp=9 init=1", "next", size=SMALL)
    screen.click(screen.find("Orc "))
    screen.press("<down> ")
    screen.press(digit_of(screen, "Ada: Attack") + '23<enter>"4<enter>')
    assert screen.get("Orc hp") == 5
