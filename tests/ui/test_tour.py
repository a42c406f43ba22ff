"""The tour, taken as a new GM takes it: by reading the screen."""

import random
import re

import pytest

from tests.screen import LARGE, SMALL, Screen
from tracker.engine import Engine
from tracker.ruleset import RULESET
from tracker.storage import places
from tracker.storage.load import load
from tracker.ui import waiting
from tracker.ui.apps.opening import opened_desk
from tracker.ui.draw.text import plain

NEW_TABLES = ["none", *(game.name for game in RULESET.games)]
TABLES = [(name, "") for name in [*places.example_names(), *NEW_TABLES] if name != "hearing"]
TABLES += [("hearing", game.title) for game in RULESET.games]
MOST_STEPS = 11
"""At five or six seconds each, that is about a minute."""


def touring(table, game="", seed=1, size=SMALL, *lines):
    if table in NEW_TABLES:
        screen = Screen(f"games {table}", *lines, size=size, engine=Engine(seed=seed))
    else:
        screen = Screen(*lines, size=size, engine=Engine(seed=seed, session=load(places.example_path(table))))
    screen.press(" tour<enter>")
    if game:
        assert "A tour of which game?" in screen.text
        screen.press(f"{game}<enter>")
    return screen


def said(screen):
    """The tour's words, as they are on the screen."""
    rows = [plain(row) for row in screen.rows if row[1:] and "accent" in row[1][1].split()]
    return " ".join("".join(rows).partition(" Tour")[2].split())


def keys_asked_for(screen):
    words = said(screen)
    assert words, screen.text
    if "Type what it asks for" in words:
        return "<enter>" if "blank rolls" in screen.text else "50<enter>"
    if search := re.search("Type “(.*)”", words):
        return f"{search[1]}<enter>"
    typed = re.search(r"such as (\w+)|[Tt]ype (?!your|a |one)(\w+)", words)
    key = re.search(r"[Pp]ress (\S+?)[.,]?(?: |$)", words)[1]
    return (typed[1] or typed[2] if typed else "") + pressed(key)


def pressed(key):
    return " " if key == "Space" else f"<{key.lower()}>" if len(key) > 1 else key


def follow(screen, until="That is the tour"):
    """Do as the screen says until it says that. Returns what it said with no dialog open."""
    heard = []
    for _ in range(8 * MOST_STEPS):
        if not screen.desk.dialog:
            heard.append(said(screen))
        if until in said(screen):
            return heard
        screen.press(keys_asked_for(screen))
        assert screen.desk.message.style != "bad", screen.text
        assert not screen.desk.dialog or screen.desk.dialog.refusal is None, screen.text
    raise AssertionError(f"The tour does not end:\n{screen.text}")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("table", "game"), TABLES)
def test_it_can_be_followed_from_the_screen_and_leaves_nothing_waiting(table, game, seed):
    screen = touring(table, game, seed)
    games = screen.get("games")
    heard = follow(screen)
    assert 3 <= len(heard) <= MOST_STEPS, heard
    assert any("taken back" in words for words in heard)
    assert not waiting.on_show(screen.desk)
    assert screen.get("games") == games
    screen.press("<escape>")
    assert screen.desk.tour is None and "Tour" not in screen.text


@pytest.mark.parametrize(("table", "game"), TABLES)
def test_it_copes_with_a_gm_who_strays_and_undoes(table, game):
    strays = ["u", "uu", "U", "n", "<down>", "<up><up>", "5", "0", "k", "*", "?<escape>", " <escape>"]
    chance = random.Random(table + game)
    screen = touring(table, game, size=LARGE)
    for _ in range(12):
        if "That is the tour" in said(screen):
            break
        is_straying = not screen.desk.dialog and chance.random() < 0.5
        screen.press(chance.choice(strays) if is_straying else keys_asked_for(screen))
    if screen.desk.tour:
        follow(screen)
    assert not waiting.on_show(screen.desk)


@pytest.mark.parametrize("game", ["blades", "fate", "5e", "none"])
def test_it_can_be_followed_at_a_table_of_only_pcs(game):
    screen = touring("none", "", 1, SMALL, f"games {game}", "add Arlo pc", "add Mira pc")
    assert any("taken back" in words for words in follow(screen))


def test_a_fight_that_is_running_is_not_started_again():
    heard = follow(touring("ambush", "", 1, SMALL, "rollcall", "next"))
    assert "attacks" in heard[0]
    assert not any("initiative" in words for words in heard)


def test_undoing_the_scores_asks_for_them_again():
    screen = touring("ambush")
    follow(screen, until="The order is set")
    screen.press("u")
    assert "A fight starts with initiative" in said(screen)


@pytest.mark.parametrize(("roll", "comes_next"), [("9", "waits for an answer"), ("16", "with no attack")])
def test_a_hit_is_answered_and_a_miss_is_not(roll, comes_next):
    screen = touring("ambush")
    follow(screen, until="These are the odds")
    assert re.search(r"\d%", screen.text)
    screen.press(f"{roll}<enter>")
    assert comes_next in said(screen)


def test_the_tour_is_of_the_game_in_play():
    screen = touring("ambush", "", 1, SMALL, "games gurps,t13", "rollcall", "next")
    assert "attacks" in said(screen)


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_each_mark_is_explained_once_while_it_is_on_the_screen(size):
    screen = touring("hearing", "Unknown Armies", 1, size)
    assert "81f is a failed roll" in said(screen) and "81f ○" in screen.text
    heard = " ".join(dict.fromkeys(follow(screen)))
    assert heard.count("81f is") == heard.count("+4 RT is Reaction Time") == 1
    assert " RT is" not in " ".join(follow(touring("ambush")))


def test_the_roll_call_for_wit_explains_a_called_roll():
    screen = touring("unknown-armies")
    follow(screen, until="r41 would be a real d100")


def test_the_demo_offers_it_and_escape_ends_it():
    screen = Screen(engine=Engine(session=load(places.example_path("ambush"))), size=SMALL)
    screen.desk.offer = opened_desk(screen.engine, is_demo=True).offer
    screen.press("!")
    assert "Escape ends it" in said(screen)
    screen.press("<escape>")
    assert screen.desk.tour is None


def test_the_key_for_a_hit_belongs_to_a_table_without_gurps():
    screen = Screen("games unknown-armies")
    assert "hit-damage" in [binding.name for binding in screen.desk.keymap.of_games(["unknown-armies"])]
    screen.press("L")
    assert "No hit is waiting" in screen.text


def test_a_failed_defence_is_followed_by_the_damage():
    screen = touring("ambush")
    follow(screen, until="These are the odds")
    screen.press("9<enter> 1")
    screen.press("16<enter> ")
    screen.press(keys_asked_for(screen))
    assert "to Corvin?" in screen.text


def test_a_last_step_done_with_the_mouse_still_gets_the_farewell():
    screen = touring("tribunal")
    follow(screen, until="taken back")
    screen.click(screen.find("u undo"))
    assert "That is the tour" in said(screen)
