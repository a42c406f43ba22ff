"""The screen needs no one game: it works on a ruleset that lacks any of them."""

import pytest

from tests.screen import Screen
from tracker.engine import Engine
from tracker.ruleset import GAMES, Ruleset

LACKING = {f"no {game.name}": [other for other in GAMES if other is not game] for game in GAMES}
LACKING["no game"] = []


@pytest.fixture(params=LACKING, scope="module")
def ruleset(request):
    return Ruleset(LACKING[request.param])


@pytest.fixture
def screen(ruleset):
    cast = ("add Ada pc hp=12 init=15", "add Bo hp=8 init=9", "stat Ada Bite 1d20+3", "next")
    return Screen(*cast, engine=Engine(seed=1, session=ruleset.session()))


def test_enter_rolls_an_entry_of_the_card(screen):
    screen.click(screen.find("Bite"))
    assert "Enter roll" in screen.text
    screen.press(" ")
    assert "Roll: Bite" in screen.text
    screen.press("<escape><enter>12<enter>")
    assert next(iter(screen.engine.history)).command.startswith("check Ada Bite")


def test_every_panel_has_its_help_and_its_actions(screen):
    for panel in screen.desk.panels.values():
        screen.press(panel.key)
        assert screen.desk.panel is panel
        for key in "? ":
            screen.press(key)
            assert screen.desk.dialog
            screen.press("<escape>")
