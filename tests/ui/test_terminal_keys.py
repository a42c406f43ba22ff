"""Keys as different terminals really send them."""

import pytest

from tests.ui.program import Terminal, commands

SHIFT, BANG = "\x1b[57441;2u", "\x1b[49;2;33u"
NOT_TYPING = "\x1b[57442;5u\x1b[57443;3u\x1b[57358;65u\x1b[57440u\x1b[99;9u"
"""Ctrl, Alt, Caps Lock, Mute and Cmd+C."""
STRAY = [
    "\x1bu", "\x1bU", "\x1b.", "\x1bг", "\x1b[117;3u", "\x1b[117;4u",  # Alt and a character
    "\x1b\x1b[A", "\x1b[1;3A",  # Alt+Up
    "\x1b[99X", "\x1b[?1;2c", "\x1b[[A", "\x1b[97:65;2u", "\x1b[99999999u", "\x1b[" + "1;" * 40 + "q",
]  # fmt: skip


@pytest.fixture
def terminal(path):
    with Terminal("friday") as terminal:
        terminal.wait_saved("? help")
        yield terminal


def test_enter_typed_during_the_launch_is_enter(path):
    with Terminal("friday") as terminal:
        terminal.send("\rd3\rd4\r:note done\r")
        terminal.wait_saved("done")
    assert commands(path) == ["hurt Mara 3", "hurt Mara 4", "note done"]


def test_a_bare_modifier_leaves_a_refusal_to_be_forced(terminal, path):
    terminal.send(":burn Vane erase\r")
    terminal.wait_for("! forces it")
    terminal.send(NOT_TYPING + SHIFT + BANG + ":note done\r")
    terminal.wait_saved("done")
    assert commands(path) == ["burn Vane erase force", "note done"]


def test_shifted_keys_and_composed_text_type_as_they_do_elsewhere(terminal, path):
    composed = "\x1b[0;;" + ":".join(str(ord(letter)) for letter in "今日は雨が降る") + "u"
    terminal.send(f":note ab{SHIFT}\x1b[127;2u\x1b[32;2;32u\x1b[117;2u{composed}\x1b[13;2u:note done\r")
    terminal.wait_saved("done")
    assert commands(path) == ["note a U今日は雨が降る", "note done"]


def test_no_key_falls_out_of_a_form(terminal, path):
    terminal.send("n:note kept\x1bu")
    terminal.wait_for("Alt+U does nothing here")
    terminal.send("".join(f"{key}u" for key in STRAY) + "\x1b[200~\x1b[31m red\x1b[0m\x1b[201~\r")
    terminal.wait_saved("red")
    terminal.send(":note done\r")
    terminal.wait_saved("done")
    assert commands(path) == ["next", f"note kept{'u' * len(STRAY)} red", "note done"]


def test_an_unknown_sequence_is_no_hot_key_and_escape_alone_still_cancels(terminal, path):
    terminal.send("\x1b[99X\x1b[5n:note dropped")
    terminal.wait_for(":note dropped")
    terminal.press("escape")
    terminal.wait_until(lambda: "dropped" not in terminal.text())
    terminal.send(":note done\r")
    terminal.wait_saved("done")
    assert commands(path) == ["note done"]


def test_a_byte_that_is_not_utf8_is_named_and_play_goes_on(terminal, path):
    terminal.send(b":note caf\xe9")
    terminal.wait_for("Set the terminal to UTF-8")
    terminal.send(b"\xff\xe9e \xc3")
    terminal.settle(0.05)
    terminal.send(b"\xa9\r:note done\r")
    terminal.wait_saved("done")
    assert commands(path) == ["note cafe é", "note done"]


def test_a_byte_that_is_not_utf8_at_the_first_question_is_refused():
    with Terminal("monday", PYTHONIOENCODING="utf-8:strict") as terminal:
        terminal.wait_for("Create it? [Y/n]")
        terminal.send(b"caf\xe9\r")
        assert terminal.wait_exit() == 2 and "Set the terminal to UTF-8" in terminal.text()


def test_old_mouse_reports_drag_and_swallow_no_key(terminal, path):
    def report(buttons, at):
        return b"\x1b[M" + bytes([32 + buttons, 33 + at[0], 33 + at[1]])

    start, end = terminal.find("Vane −2")[0], terminal.find("Agreed")[0]
    terminal.send(report(0, start) + report(32, end) + report(3, end))
    terminal.send(b"\x1b[MC\xc3\xa9:note done\r")
    terminal.wait_saved("done")
    assert commands(path) == ["place Vane Agreed", "note done"]


@pytest.mark.parametrize("held", [8, 16], ids=["alt", "ctrl"])
def test_the_drags_that_help_offers_join_two_boxes(terminal, path, held):
    terminal.drag(terminal.find("Deferred")[0], terminal.find("Agreed")[0], held)
    terminal.wait_for(" Join states ")
    terminal.send("\x1b[27u?drag")
    terminal.wait_for("Dragging with Ctrl or Alt")
    assert "Shift" not in terminal.text()


def test_a_hot_key_on_a_cyrillic_layout_says_why_it_does_nothing(terminal, path):
    terminal.send("т")
    terminal.wait_for("switch your keyboard's layout")
    terminal.send(":note привет")
    terminal.wait_until(lambda: "привет" in terminal.text() and "layout" not in terminal.text())
    terminal.send("\x1b[1097;5u")
    terminal.wait_for("layout")
    terminal.send("\rv")
    terminal.wait_for("v goes back")
    terminal.send("м")
    terminal.wait_for("layout")
    terminal.send("v")
    terminal.wait_saved("привет")
    assert commands(path) == ["note привет"]


def test_the_players_screen_takes_the_same_keys(path):
    with Terminal("players", "friday") as terminal:
        terminal.wait_for("q closes")
        terminal.send(b"\xe9\x1b[MC\xff\xff\x1b[1q" + "й".encode())
        terminal.wait_for("switch your keyboard's layout")
        terminal.send("\x1b[113;;113u")
        assert terminal.wait_exit() == 0 and terminal.is_sane()
