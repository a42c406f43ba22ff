import subprocess
import sys
from pathlib import Path

AS_ON_WINDOWS = """
import os, signal, sys, pytest, filelock, asyncio, subprocess
for module in ("fcntl", "termios", "pty", "tty", "resource"):
    sys.modules[module] = None
for name in ("SIGHUP", "SIGKILL", "SIGSTOP", "SIGTSTP", "SIGCONT", "SIGWINCH"):
    vars(signal).pop(name, None)
sys.exit(pytest.main(["--collect-only", "-q", "-rs", "--assert=plain", "-p", "no:cacheprovider"]))
"""


def test_every_test_loads_where_there_is_no_pty_and_those_that_need_one_skip():
    root = Path(__file__).parents[2]
    run = subprocess.run([sys.executable, "-c", AS_ON_WINDOWS], cwd=root, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-2000:]
    assert "needs a pty" in run.stdout and "test_terminal.py::" not in run.stdout
