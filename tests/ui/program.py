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
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None:
            assert time.monotonic() < deadline, "it never ended"
            self.settle(0.05)
        self.settle(0.05)
        return self.process.returncode


def commands(path):
    return [record.command for record in read_history(path, load(path).revision)][::-1]


def sharing(lines=""):
    if lines:
        assert main(["new", "friday"]) == 0 and main(["do", "friday", *filter(None, lines.splitlines())]) == 0
    return Terminal("friday", "--web", "--port", "0")
