"""The list above the footer, and its keys."""

import pytest

from tests.screen import Screen
from tests.waiting.support import blows
from tests.waiting.test_blows import AXE, CLUB, FIGHT

SMALL = (80, 24)
HIT = "check Orc Axe target=Jarl roll=10"


@pytest.mark.parametrize(
    "raised_by",
    [
        [HIT],
        [HIT, "next", "next"],
        ["hurt Jarl 11"],
        ["effect Ogre burning damage=1d2", "next"],
        ["add Ada soul=60", "add Bo soul=60", "psych Ada Bo 60 roll=32"],
        ["add Ada soul=60", "add Bo soul=60", "psych Ada Bo 60 roll=1"],
        ["hurt Jarl 200"],
    ],
)
@pytest.mark.parametrize("key", ["!", "_"])
def test_the_first_entry_is_answered_or_dropped_in_one_key(raised_by, key):
    screen = Screen(*FIGHT, *raised_by, size=SMALL)
    first = screen.get("waiting")[0]
    assert screen.press(key) == 1
    assert first not in screen.get("waiting") and not screen.desk.dialog


def test_the_real_roll_is_typed_into_the_entrys_form():
    screen = Screen(*FIGHT, HIT, size=SMALL)
    assert screen.press('"4<enter>') == 3
    assert screen.get("Jarl hp") == 14 and not blows(screen)


def test_a_suggestion_leaves_the_entry_in_sight_and_enter_answers_it():
    screen = Screen(*FIGHT, HIT, "add Rat hp=1", size=SMALL)
    screen.press(":hurt Rat 1<enter>")
    assert "! knock out Rat" in screen.text and AXE in screen.text and "Enter deal" in screen.text
    screen.press("<enter>")
    assert not blows(screen)


def test_many_entries_take_three_lines_and_the_list_reaches_the_last():
    screen = Screen(*FIGHT, HIT, "next", *["check Ogre Club target=Jarl roll=10"] * 30, size=SMALL)
    assert screen.text.count(CLUB) == 3 and "$ +28 more" in screen.text
    screen.press("$<pagedown><pagedown><pagedown>")
    assert f"{AXE} (earlier turn)" in screen.text
    screen.press("<enter>")
    assert {blow.source for blow in blows(screen)} == {"ogre"} and screen.get("Jarl hp") < 20


@pytest.mark.parametrize("keys", ["_", "V5<enter>", "L3<enter>", '"3<enter>'])
def test_each_key_in_the_list_acts_on_the_chosen_entry(keys):
    screen = Screen(*FIGHT, HIT, "check Ogre Club target=Jarl roll=10", size=SMALL)
    screen.press(f"$<down>{keys}")
    assert screen.get("waiting") == [CLUB]


def test_a_later_psych_hit_is_not_answered_before_its_turn():
    hits = ["psych Ada Bo 60 roll=32", "psych Ada Bo 60 roll=21 force"]
    screen = Screen("add Ada soul=60", "add Bo soul=60", *hits, size=SMALL)
    screen.press("$<down><enter>")
    assert "answered in order" in screen.text and len(screen.get("waiting")) == 2


def test_a_psych_hit_that_cannot_be_resisted_says_what_the_key_does():
    screen = Screen("add Ada soul=60", "add Bo soul=60", "psych Ada Bo 60 roll=1", size=SMALL)
    assert "resist ✗  y yield" in screen.text
