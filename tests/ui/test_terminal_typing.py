"""The text area and the terminal's cursor, in the real program."""

import pytest

from tests.screen import example
from tests.ui.program import Terminal, commands
from tracker.storage.load import load
from tracker.storage.save import create


@pytest.fixture
def path(tmp_path):
    create(tmp_path / "game.toml", example().session)
    return tmp_path / "game.toml"


@pytest.fixture
def terminal(path):
    with Terminal(str(path)) as terminal:
        terminal.wait_saved("Mara")
        yield terminal


def test_a_burst_of_typing_all_lands_in_the_note_and_fires_no_key(terminal, path):
    terminal.send(";nnq dun\nquux tail\x1bb\x0bend\x1b[A\x01up \x1b[13;2u\r" + "d7\r")
    terminal.wait_saved("34")
    assert load(path).cast["mara"].notes[-1] == "up\nnnq dun\nquux end"
    assert [line.split()[0] for line in commands(path)] == ["note", "hurt"]


def test_the_text_area_takes_a_click_and_is_not_shown_to_the_players(terminal, path):
    terminal.send(";secret one\nsecret two")
    terminal.wait_for("secret two")
    terminal.press("ctrl+o")
    terminal.wait_until(lambda: "goes back" in terminal.text() and "secret" not in terminal.text())
    assert not any("secret" in text and "goes back" in text for _, text in terminal.paints(0.2))
    terminal.press("ctrl+o")
    terminal.wait_for("secret two")
    x, y = terminal.find("secret one")[0]
    terminal.mouse("down", x + 7, y)
    terminal.mouse("up", x + 7, y)
    terminal.wait_until(lambda: terminal.cursor == (x + 7, y))
    terminal.send("no. \r")
    terminal.wait_saved("Note on Mara")
    assert load(path).cast["mara"].notes[-1] == "secret no. one\nsecret two"


def test_the_terminals_cursor_is_where_the_typing_is(terminal):
    terminal.send("aNina Quinn")
    terminal.wait_for("Nina Quinn")
    x, y = terminal.find("Nina Quinn")[0]
    terminal.wait_until(lambda: terminal.cursor == (x + 10, y))
    terminal.send("\x1bb")
    terminal.wait_until(lambda: terminal.cursor == (x + 5, y))
