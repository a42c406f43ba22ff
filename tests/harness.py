"""A table to play at in tests, by typed commands."""

import pytest

from tracker.commands.run import run_line
from tracker.core.errors import Refusal
from tracker.engine import Engine


class Table:
    def __init__(self, *lines, seed=1, engine=None):
        self.engine = engine or Engine(seed=seed)
        self.do(*lines)

    @property
    def session(self):
        return self.engine.session

    def do(self, *lines):
        """Run each line (a string may hold several), and return the last reply."""
        reply = None
        for line in "\n".join(lines).splitlines():
            if line.strip():
                reply = run_line(self.engine, line.strip())
        return reply

    def get(self, what):
        return self.do(f"get {what}").value

    def refused(self, line):
        """The message with which `line` is refused, having changed nothing."""
        before = self.session
        with pytest.raises(Refusal) as caught:
            run_line(self.engine, line)
        assert self.session is before
        return str(caught.value)
