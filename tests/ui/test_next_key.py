"""The next-turn key does what the focused panel says."""

import pytest

from tests.screen import Screen, example

FIGHTERS = ("add Ada mind=60", "add Bo mind=40", "wit Ada,Bo take", "next wit", "init Ada 9", "init Bo 5")


@pytest.mark.parametrize("cursor", ["", "<right>"])
def test_n_starts_the_fight_while_wit_is_running(cursor):
    screen = Screen(*FIGHTERS)
    screen.press(cursor)
    assert "Initiative · n starts" in screen.text
    wit = screen.session.wit
    screen.press("n")
    assert (screen.session.init.turn, screen.session.wit) == ("ada", wit)


def test_n_starts_the_fight_during_an_engagement_and_the_map_keeps_its_own_turn():
    screen = Screen(engine=example("tribunal"))
    screen.press(":add Guard init=9<enter>1")
    social = screen.session.social
    assert social.running and "Initiative · n starts" in screen.text
    screen.press("2")
    assert "Initiative · 1, then n starts" in screen.text
    screen.press("1n")
    assert (screen.session.init.turn, screen.session.social) == ("guard", social)
    screen.press("2n")
    assert screen.session.init.round == 1 and screen.session.social != social


def test_the_bare_command_still_takes_the_running_track():
    screen = Screen(*FIGHTERS)
    screen.press(":next<enter>")
    assert (screen.session.init.turn, screen.session.wit.turn) == (None, "bo")
