"""Help, the list of actions and the tour."""

import re

import pytest

from tests.screen import LARGE, SMALL, Screen, example
from tracker.ruleset import RULESET
from tracker.storage import places

NEW_TABLES = ["none", *(game.name for game in RULESET.games)]
TYPED = {"add": "Zed", "hurt": "7", "roll": "3d6", "rollcall-wit": "30", "die": "Fury<tab>1d6"}


@pytest.mark.parametrize("table", [*places.example_names(), *NEW_TABLES])
def test_the_tour_fits_the_table_and_shows_the_odds_that_it_promises(table):
    screen = (
        Screen(f"games {table}", size=SMALL)
        if table in NEW_TABLES
        else Screen(engine=example(table), size=SMALL)
    )
    games, taken, odds_shown = screen.get("games"), [], 0
    screen.press(" tour<enter>")
    total = len(screen.desk.tour.steps)
    while tour := screen.desk.tour:
        step = tour.steps[tour.step]
        taken.append(step.action)
        assert f"Tour {len(taken)}/{total}" in screen.text
        screen.press(screen.desk.keymap[step.action].key + TYPED.get(step.action, ""))
        if "odds" in step.text:
            assert re.search(r"\d%", screen.text.partition("Tour ")[2]), screen.text
            odds_shown += 1
        if screen.desk.dialog:
            screen.press("<escape>" if "then Escape" in step.text else "<enter>")
        while screen.desk.dialog:  # It asks for a number that the sheet lacks.
            assert screen.desk.dialog.refusal is None, screen.text
            screen.press("50<enter>")
        assert screen.desk.message.style != "bad", screen.text
    assert {"add", "rollcall", "next-turn"} <= set(taken) and len(taken) == total and odds_shown
    assert "Zed" in screen.get("cast") and screen.get("games") == games


def test_the_tour_waits_until_an_empty_table_has_a_character():
    screen = Screen()
    screen.press(" tour<enter>a<escape>")
    assert "Tour 1/" in screen.text


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("name", places.example_names())
def test_help_opens_on_one_page_with_the_main_keys(name, size):
    screen = Screen(engine=example(name), size=size)
    for panel in screen.desk.open_panels:
        screen.desk.go_to(panel)
        screen.press("<down>?")
        first_page = screen.text
        screen.press("<pagedown>")
        assert screen.text == first_page and "Main keys" in first_page
        assert screen.desk.keymap[screen.desk.panel.hints()[0][0]].title in first_page
        screen.press("<escape>")


def test_tab_and_the_mouse_turn_helps_pages_and_a_long_label_stands_clear_of_its_text():
    screen = Screen(engine=example("tribunal"), size=SMALL)
    screen.press("2?<tab>")
    assert "Keys in Social map" in screen.text and re.search(r"Double-click +Edit", screen.text)
    screen.click(screen.find("Rules"))
    assert "Rules: Turn order" in screen.text


@pytest.mark.parametrize("keys", ["?", " "])
def test_an_unavailable_action_says_what_it_does_and_why_not(keys):
    screen = Screen("games unknown-armies")
    binding = screen.desk.keymap["yield"]
    screen.press(f"{keys}yield")
    assert binding.does in screen.text and binding.command.unavailable(screen.session) in screen.text


@pytest.mark.parametrize(
    ("typed", "verb"), [("effects", "effect"), ("weapons", "weapon"), ("libraries", "library")]
)
def test_a_search_forgives_a_plural(typed, verb):
    screen = Screen(engine=example())
    screen.press(f" {typed}")
    assert screen.desk.dialog.shown[0].name == verb
    screen.press(f"<escape>?{typed}")
    assert screen.desk.keymap[verb].does[:40] in screen.text


def test_the_palette_and_help_call_an_action_by_one_name():
    screen = Screen(engine=example())
    title = screen.desk.keymap["rollcall"].title
    for keys in " rollcall", "?rollcall":
        screen.press(keys)
        assert title in screen.text and title.lower() != "rollcall"
        screen.press("<escape>")


def test_a_pasted_search_starts_at_its_first_match_as_a_typed_one_does():
    typed, pasted = Screen(engine=example()), Screen(engine=example())
    typed.press("?<tab><pagedown>roll")
    pasted.press("?<tab><pagedown>")
    pasted.paste("roll")
    assert pasted.text == typed.text
