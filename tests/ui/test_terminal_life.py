"""Both screens when the terminal is closed, stalls, is suspended or is drawn over."""

import os
import shlex
import shutil
import signal
import subprocess
import sys

import pytest

from tests.ui.program import PATIENCE, ROOT, TRACKER, Terminal, commands
from tracker.storage.journal import Journal

both_screens = pytest.mark.parametrize("call", [["friday"], ["players", "friday"]], ids=["gm", "players"])


def launched(call):
    terminal = Terminal(*call)
    terminal.wait_for("q closes" if "players" in call else "? help")
    terminal.settle(0.2)
    return terminal


@both_screens
def test_closing_the_window_in_mid_paint_ends_it_cleanly(path, call, crash_log):
    with launched(call) as terminal:
        terminal.stall()
        for _ in range(40):
            terminal.press("ctrl+l", "tab")
            terminal.settle(0.03)
        terminal.hang_up()
        assert terminal.process.wait(PATIENCE) == 0
    assert not crash_log.exists()


def test_a_stalled_terminal_does_not_keep_the_save_locked(path):
    with launched(["friday"]) as terminal:
        terminal.stall()
        terminal.send("n")
        for _ in range(40):
            terminal.press("tab")
            terminal.settle(0.03)
        terminal.process.terminate()
        write = [*TRACKER, "do", "friday", "note free"]
        assert any(subprocess.run(write, cwd=ROOT, capture_output=True).returncode == 0 for _ in range(40))
    assert commands(path) == ["next", "note free"]


@both_screens
def test_the_picture_comes_back_after_a_suspend_or_ctrl_l(path, call):
    with launched(call) as terminal:
        picture = terminal.text()
        for stop in (signal.SIGTSTP, signal.SIGSTOP):
            terminal.process.send_signal(stop)
            terminal.wait_stopped()
            assert terminal.is_sane() == (stop == signal.SIGTSTP)
            terminal.wipe()
            terminal.process.send_signal(signal.SIGCONT)
            terminal.wait_until(lambda: terminal.text() == picture)
        terminal.settle(0.2)
        terminal.wipe()
        terminal.press("ctrl+l")
        terminal.wait_until(lambda: terminal.text() == picture)
        terminal.send("q")
        assert terminal.wait_exit() == 0 and terminal.is_sane()


def test_a_suspend_in_mid_paint_leaves_the_terminal_sane(path):
    with launched(["friday"]) as terminal:
        terminal.press("ctrl+l")
        terminal.wait_for_output(PATIENCE)
        terminal.process.send_signal(signal.SIGTSTP)
        terminal.wait_stopped()
        assert terminal.is_sane()


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_a_shell_can_suspend_it_and_bring_it_back(path):
    with Terminal(program=["bash", "--norc", "-i"], HISTFILE=os.devnull) as shell:
        shell.send(f"{shlex.join(TRACKER)} friday\r")
        shell.wait_saved("? help")
        os.kill(shell.foreground(), signal.SIGTSTP)
        shell.wait_for("Stopped")
        shell.wipe()
        shell.send("bg; sleep 0.3; fg\r")
        shell.wait_saved("? help")
        shell.send(":note back\r")
        shell.wait_saved("back")
        shell.send("q")
        shell.wait_for("Saved in")
    assert commands(path) == ["note back"]


FAILING_READS = """
import sys, pathlib
from tracker.cli import main
flag, name = pathlib.Path(sys.argv[1]), sys.argv[2]
def fail(event, details):
    if event == "open" and str(details[0]).endswith(name) and flag.exists():
        raise OSError(5, "Input/output error")
sys.addaudithook(fail)
main(["players", "friday"])
"""


@pytest.mark.parametrize("unreadable", ["save", "journal"])
def test_the_players_screen_tries_again_after_a_failed_read(path, tmp_path, unreadable):
    failing, name = tmp_path / "failing", path.name if unreadable == "save" else Journal(path).path.name
    with Terminal(str(failing), name, program=[sys.executable, "-c", FAILING_READS]) as players:
        players.wait_for("THUG 2")
        failing.touch()
        subprocess.run([*TRACKER, "do", "friday", "announce Bells ring", "next"], cwd=ROOT, check=True)
        if unreadable == "save":
            players.wait_for("trying again")
        else:
            players.wait_until(lambda: "THUG 2" not in players.text())
        assert "Bells ring" not in players.text()
        failing.unlink()
        players.wait_until(lambda: "Bells ring" in players.text() and "trying again" not in players.text())
