"""Typing in the list of actions finds what a GM means."""

import pytest

from tests.screen import SMALL, Screen

TYPED = {
    "first aid": "heal",
    "chi": "earn",
    "spend chi": "pay",
    "floor": "rule hp_floor",
    "rest": "rest",
    "sleep": "rest",
    "bandage": "treat",
    "spell": "cast",
    "magic": "cast",
    "undo damage": "undo",
    "damage": "hurt",
    "attack": "attack",
    "shoot": "attack",
    "initiative": "rollcall",
    "start fight": "rollcall",
    "end combat": "end",
    "stunned": "effect",
    "stand up": "clear",
    "poison": "effect",
    "unconscious": "out",
    "wake up": "in",
    "delay": "wait",
    "new npc": "add",
    "monster": "add",
    "fright check": "check",
    "perception": "check-party",
    "sanity": "madness",
    "persuade": "pull",
    "intimidate": "rattle",
    "xp": "award",
    "fatigue": "adjust",
    "countdown": "clock",
    "alarm": "tick Alarm",
    "low first": "rule low_first",
    "house rules": "rule",
    "typo": "history",
    "phone": "share",
    "gcs": "import",
    "last time": "recap",
    "save": "saves",
    "dark mode": "theme",
    "exit": "quit",
    "phobia": "handicap",
    "calm down": "relieve",
}


def table(games="gurps,unknown-armies,t13"):
    return Screen(f"games {games}", "add Ada hp=9", "clock Alarm 4", "clock Dawn 6", size=SMALL)


def rows_for(screen, typed):
    screen.press(" ")
    screen.paste(typed)
    return [item.name for item in screen.desk.dialog.shown]


@pytest.mark.parametrize(("typed", "action"), TYPED.items())
def test_a_gms_words_find_the_action_in_the_first_three_rows(typed, action):
    assert action in rows_for(table(), typed)[:3]


def test_another_games_verb_comes_first_unless_this_table_has_that_word():
    assert rows_for(table("gurps"), "psych")[0] == "psych"
    assert rows_for(table("gurps"), "defend")[0] == "active-defence"


def test_every_action_comes_first_for_its_own_name():
    screen = table()
    for name in screen.desk.keymap.bindings:
        assert rows_for(screen, name)[0] == name
        screen.desk.close(screen.desk.dialog)


@pytest.mark.parametrize(("games", "first"), [("t13", "emotion"), ("unknown-armies", "passion")])
def test_this_tables_games_come_first(games, first):
    assert rows_for(table(games), "fear")[0] == first


def test_a_word_that_nothing_knows_is_passed_over():
    assert rows_for(table(), "heal the goblin")[0] == "heal"
    assert rows_for(table(), "goblin") == []


def test_a_clock_is_ticked_by_its_name():
    screen = table()
    screen.press(" dawn<enter><enter>")
    assert [clock.ticks for clock in screen.session.chronicle.clocks] == [0, 1]


def test_a_ruling_opens_at_its_value():
    screen = table()
    screen.press(" floor<enter>y<enter>")
    assert screen.session.rules.hp_floor
