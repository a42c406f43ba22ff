"""A number that is called out, and those who lack the stat."""

import pytest

from tests.harness import Table
from tests.screen import Screen
from tracker.ui.rolls.phones import Phones

PARTY = ("add Ada pc speed=45 mind=45", "add Bo pc speed=60 mind=60")


def scores(table, track="init"):
    return [(seat.who, seat.score_text) for seat in getattr(table.session, track).seats]


@pytest.mark.parametrize(("key", "track"), [("i", "init"), ("I", "wit")])
def test_a_bare_number_in_the_form_is_the_d100(key, track):
    screen = Screen(*PARTY)
    screen.press(f"{key}88<enter>12<enter>")
    assert scores(screen, track) == [("bo", "12"), ("ada", "88f")]


def test_a_final_score_can_still_be_typed():
    screen = Screen(*PARTY)
    screen.press("i=88<enter>12<enter>")
    assert scores(screen) == [("ada", "88"), ("bo", "12")]


def test_a_command_keeps_its_meaning_on_the_screen():
    screen = Screen(*PARTY)
    screen.press(":rollcall Ada=88 Bo=12<enter>")
    assert scores(screen) == [("ada", "88"), ("bo", "12")]


@pytest.mark.parametrize(
    ("key", "about", "track"), [("i", "order", "init"), ("I", "order", "wit"), ("I", "bare", "wit")]
)
def test_a_number_from_a_phone_is_the_d100(key, about, track):
    screen = Screen(*PARTY)
    phones = Phones(screen.desk.inbox, lambda: screen.session)
    assert phones.hear("ada", {"kind": "roll", "tap": "a", "about": about, "key": track, "numbers": ["00"]})
    screen.press(f"{key}<enter>12<enter>")
    assert scores(screen, track) == [("bo", "12"), ("ada", "100f")]


def test_an_npc_who_lacks_the_stat_gets_the_usual_one():
    screen = Screen(*PARTY, "add Thug")
    screen.press("i20<enter>12<enter>70<enter>")
    assert scores(screen)[-1] == ("thug", "70f") and "usual Speed 45" in screen.text


@pytest.mark.parametrize("line", ["rollcall Ada=r20", "init Thug", "init Thug auto"])
def test_no_d20_joins_a_d100_order(line):
    text = Table(*PARTY, "add Thug").do(line).text
    assert "the table's usual Speed 45" in text and "d20" not in text


def test_no_d20_joins_an_order_by_basic_speed():
    table = Table("add Jarl dx=12 ht=12", "add Orc", "rollcall")
    assert scores(table) == [("jarl", "6"), ("orc", "6")]


@pytest.mark.parametrize("dice", ["rule init_dice 2d6", "add Elf x2 init=2d6"])
def test_a_table_with_dice_of_its_own_keeps_them(dice):
    assert "usual" not in Table(*PARTY, dice, "add Thug").do("init Thug").text
