"""The real program in a pty. A test module that imports this is skipped where there are none."""

import os
import sys
import time
from pathlib import Path

from tests.screen import LARGE
from tests.terminal import TermProbe
from tracker.cli import main
from tracker.storage.journal import read_history
from tracker.storage.load import load

ROOT = Path(__file__).parents[2]
TRACKER = [sys.executable, "-m", "tracker"]
PATIENCE = 60


class Terminal(TermProbe):
    def __init__(self, *arguments, size=LARGE, program=TRACKER, **variables):
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "TERM", "COLORTERM")
        }
        super().__init__([*program, *arguments], size, inherited | variables, ROOT)

    def wait_until(self, condition, timeout=PATIENCE):
        return super().wait_until(condition, PATIENCE)

    def wait_saved(self, text):
        """While a command is still being typed, its words show and the last one is saved."""

        def is_saved():
            shown = self.text()
            return text in shown and shown.splitlines()[0].endswith(" saved") and "╭ Command " not in shown

        self.wait_until(is_saved)

    def wait_exit(self):
        self._read_until(lambda: self.process.poll() is not None, "it never ended")
        return self.process.returncode

    def wait_stopped(self):
        def has_stopped():
            pid, status = os.waitpid(self.process.pid, os.WUNTRACED | os.WNOHANG)
            assert not pid or os.WIFSTOPPED(status), "it ended"
            return bool(pid)

        self._read_until(has_stopped, "it never stopped")

    def _read_until(self, has_happened, failure):
        """Take output while waiting. One picture can fill a pty, and the program takes that for a stall."""
        deadline = time.monotonic() + PATIENCE
        while not has_happened():
            assert time.monotonic() < deadline, failure
            self.settle(0.05)
        self.settle(0.05)


def commands(path):
    return [record.command for record in read_history(path, load(path).revision)][::-1]


def sharing(lines=""):
    if lines:
        assert main(["new", "friday"]) == 0 and main(["do", "friday", *filter(None, lines.splitlines())]) == 0
    return Terminal("friday", "--web", "--port", "0")
