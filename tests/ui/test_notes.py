"""Notes: their lines, wherever they go, and their dialog."""

import pytest

from tests.screen import SMALL, Screen
from tracker.storage.load import load
from tracker.storage.save import create

LINES = 'Owes 5, at least;\n\n=says "soon"\nlast'


@pytest.fixture
def screen():
    return Screen("add Ada", "add Bo", "note Bo first", "note Bo second", size=SMALL)


def test_a_new_note_is_on_the_selected_character_and_tab_makes_it_the_scenes(screen):
    screen.press("/ad<enter>;Tall<ctrl+j>and rude<enter>;Rain<tab> falls<enter>")
    assert (screen.get("Ada notes"), screen.get("notes")) == (["Tall\nand rude"], ["Rain falls"])
    assert screen.do("log Tall").value == ["Note on Ada: Tall\n  and rude"] and not screen.desk.dialog


def test_notes_are_edited_and_deleted(screen):
    screen.press("/bo<enter>;<up> thoughts<enter>")
    assert screen.get("Bo notes") == ["first", "second thoughts"]
    screen.press(";")
    screen.click(screen.find("1 first"))
    screen.press("<ctrl+r>")
    assert screen.get("Bo notes") == ["second thoughts"] and not screen.desk.dialog
    screen.press("u")
    assert screen.get("Bo notes") == ["first", "second thoughts"]


def test_going_from_note_to_note_loses_nothing(screen):
    screen.press("/bo<enter>;new<pageup>!<pageup><ctrl+u><tab><enter>")
    assert (screen.get("Bo notes"), screen.get("notes")) == (["second!"], ["new"])


def test_a_note_that_is_too_long_stays_to_be_shortened(screen):
    screen.press("/ad<enter>;")
    screen.paste("x" * 4001)
    screen.press("<enter>")
    assert "4,000" in screen.text
    screen.press("<backspace><enter>")
    assert screen.get("Ada notes") == ["x" * 4000]


def test_a_notes_lines_survive_a_save_a_spreadsheet_and_the_editor(screen, tmp_path):
    screen.press("/bo<enter>;")
    screen.paste(LINES.replace("\n", "\r\n"))
    screen.press("<enter>E/first<enter>one<enter>")
    notes = ["one", "second", LINES]
    assert screen.get("Bo notes") == notes
    create(tmp_path / "game.toml", screen.session)
    assert load(tmp_path / "game.toml").cast["bo"].notes == notes
    screen.do(f'export "{tmp_path / "cast.csv"}"')
    assert Screen(f'import "{tmp_path / "cast.csv"}"').get("Bo notes") == notes


def test_a_notes_lines_never_break_a_row_of_the_screen(screen):
    screen.do("note Ada one↵two", "note Rain↵falls", "init Ada 5", "reveal Ada notes", "next")
    for screen.size in (SMALL, (120, 36), (200, 55)):
        for keys in ("/ad<enter>", "s", "<escape>;", "<escape>E", "<escape>Y", "<escape>v", "v"):
            screen.press(keys)
            assert not any("\n" in text for row in screen.rows for text, _ in row)


def test_no_other_text_keeps_lines(screen):
    screen.press("/ad<enter>E/fear<enter>")
    screen.paste("deep\nwater")
    screen.press("<enter>")
    assert screen.get("Ada fear") == "deep water"
