"""The start screen, and the copies that a demo makes."""

import pytest

from tests.screen import SMALL, Screen, keys_in
from tracker.commands.run import run_line
from tracker.engine import Engine
from tracker.storage import places
from tracker.storage.examples import examples, fresh_copy
from tracker.storage.load import load
from tracker.storage.save import SaveFile, create
from tracker.ui.dialogs.start_page import StartPage
from tracker.ui.draw.text import plain, width_of


class Start:
    def __init__(self, size=(80, 22)):
        self.opened, self.size = [], size
        self.page = StartPage(self.opened.append)

    def press(self, typed):
        for key in keys_in(typed):
            self.page.key(key)
            assert [width_of(row) for row in self.page.lines(*self.size)] == [self.size[0]] * self.size[1]

    @property
    def text(self):
        return "\n".join(map(plain, self.page.lines(*self.size)))

    def click(self, text):
        self.page.click(next(y for y, row in enumerate(self.text.splitlines()) if text in row))


def test_every_example_has_its_line_whole_in_a_small_window():
    text = Start().text
    assert {one.name for one in examples()} == set(places.example_names()) and "…" not in text
    assert all(one.description and one.description in text and one.title in text for one in examples())


def test_a_small_window_opens_on_several_recent_sessions():
    names = ["monday", "tuesday", "friday", "sunday"]
    for name in names:
        create(places.find_save(name))
    text = Start().text
    assert all(name in text for name in names)


def test_a_new_table_plays_the_games_that_were_ticked():
    start = Start()
    start.press("friday night<down> <down><down> <enter>")
    assert start.opened == [(places.find_save("friday night"), True)]
    assert load(start.opened[0].path).chronicle.games == ["gurps", "t13"]


def test_the_mouse_ticks_a_game_and_opens_an_example():
    start = Start()
    start.click("Unknown Armies  ")
    assert "[x] Unknown Armies" in start.text
    start.click("Ambush at the ford")
    assert start.opened[0].path.stem == "demo-ambush"


def test_a_name_that_is_blank_or_taken_is_explained_and_nothing_is_overwritten(path):
    start, before = Start(), path.read_bytes()
    start.click("Create it")
    assert "Type a name" in start.text
    start.press("friday<enter>")
    assert "already exists" in start.page.complaint and start.page.name.text == "friday"
    assert not start.opened and path.read_bytes() == before


@pytest.mark.parametrize("size", [(40, 10), (80, 22), (200, 53)])
def test_every_recent_session_can_be_reached(size):
    for number in range(12):
        create(places.find_save(f"evening {number:02}"))
    start = Start(size)
    for known in places.known_saves():
        assert f"› {known.stem}" in start.text
        start.press("<enter><down>")
        assert start.opened[-1] == (known, False)


def test_the_start_screen_opens_during_play_and_keeps_a_refusal_on_show(path):
    create(places.find_save("monday"))
    elsewhere = SaveFile.open(places.find_save("monday"), "another screen")
    screen = Screen(engine=Engine(SaveFile.open(path, "a test")), size=SMALL)
    screen.press("fstart<enter><enter>")
    assert "open in another screen" in screen.text and "Examples" in screen.text
    screen.press("sunday<down> <enter>")
    assert screen.desk.path.stem == "sunday" and screen.get("games") == ["gurps"] and not screen.desk.dialog
    screen.engine.save.close()
    elsewhere.close()


def test_a_demo_makes_another_save_only_if_the_last_is_open_or_was_played_in():
    first = fresh_copy("hearing")
    SaveFile.open(first, "a test").close()
    assert fresh_copy("hearing") == first and len(places.known_saves()) == 1
    save = SaveFile.open(first, "a test")
    second = fresh_copy("hearing")
    run_line(Engine(save), "roll 3d6")
    save.close()
    assert fresh_copy("hearing") == second != first and len(places.known_saves()) == 2
