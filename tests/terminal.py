"""Drive and time a terminal program from outside, through a pty and pyte. Memory and CPU need Linux.

Output is timestamped when it is *read* and emulated later, in small slices with a poll of
the pty between them, so pyte's parsing time stays out of the timings. Cells are 0-based (x, y).
"""

import os
import select
import subprocess
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Literal, Self
from unittest import SkipTest

import pyte

try:
    import fcntl
    import termios
except ImportError:
    raise SkipTest("needs a pty, which Windows lacks") from None

KEYS = {
    "enter": "\r", "tab": "\t", "shift+tab": "\x1b[Z", "escape": "\x1b", "space": " ",
    "backspace": "\x7f", "delete": "\x1b[3~", "up": "\x1b[A", "down": "\x1b[B",
    "right": "\x1b[C", "left": "\x1b[D", "home": "\x1b[H", "end": "\x1b[F",
    "pageup": "\x1b[5~", "pagedown": "\x1b[6~", "f1": "\x1bOP", "f2": "\x1bOQ",
    **{f"ctrl+{chr(96 + n)}": chr(n) for n in range(1, 27)},
}  # fmt: skip
MouseAction = Literal["down", "up", "drag", "move", "wheel_up", "wheel_down"]
_SGR_CODES = {"down": 0, "up": 0, "drag": 32, "move": 35, "wheel_up": 64, "wheel_down": 65}
_SLICE = 128  # bytes emulated between polls of the pty; bounds the timestamp error


class TermProbe:
    """One child process on its own emulated terminal. Use as a context manager."""

    def __init__(
        self,
        argv: Sequence[str],
        size: tuple[int, int] = (120, 40),
        env: Mapping[str, str] | None = None,
        cwd: Path | None = None,
    ) -> None:
        """Launch `argv`. `env` replaces the inherited environment; TERM etc. are defaulted."""
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._rows: dict[int, list[str]] = {}
        self._backlog: deque[tuple[float, bytes]] = deque()
        self._eof = False
        self.bytes_read = 0
        self._fd, child_fd = os.openpty()
        self._name = os.ttyname(child_fd)
        termios.tcsetwinsize(self._fd, (size[1], size[0]))
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        terminal = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        self._input_at = self._painted_at = time.perf_counter()
        try:
            self.process = subprocess.Popen(
                argv, stdin=child_fd, stdout=child_fd, stderr=child_fd, cwd=cwd,
                env=inherited | terminal if env is None else terminal | dict(env),
                start_new_session=True,
                preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            )  # fmt: skip
        except OSError:
            os.close(self._fd)
            raise
        finally:
            os.close(child_fd)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Kill our own child, by its pid, and reap it."""
        self.process.kill()
        self.process.wait()
        os.close(self._fd)

    def send(self, text: str | bytes) -> None:
        """Type `text` as it is. Like every input, this restarts the stopwatch."""
        self._input_at = time.perf_counter()
        os.write(self._fd, text.encode() if isinstance(text, str) else text)

    def press(self, *keys: str) -> None:
        """Press single characters or keys named in KEYS."""
        self.send("".join(key if len(key) == 1 else KEYS[key] for key in keys))

    def mouse(self, action: MouseAction, x: int, y: int, button: int = 0) -> None:
        """Send one SGR mouse event (button 0 left, 1 middle, 2 right)."""
        final = "m" if action == "up" else "M"
        self.send(f"\x1b[<{_SGR_CODES[action] + button};{x + 1};{y + 1}{final}")

    def resize(self, columns: int, rows: int) -> None:
        self._screen.resize(rows, columns)
        self._input_at = time.perf_counter()
        termios.tcsetwinsize(self._fd, (rows, columns))  # the kernel sends SIGWINCH

    def text(self) -> str:
        """The screen as of the last wait or settle."""
        return "\n".join("".join(cells).rstrip() for cells in self._cells())

    @property
    def cursor(self) -> tuple[int, int]:
        return self._screen.cursor.x, self._screen.cursor.y

    def cell(self, x: int, y: int) -> pyte.screens.Char:
        """One cell with its colours."""
        return self._screen.buffer[y][x]

    def drag(self, start: tuple[int, int], end: tuple[int, int], button: int = 0) -> None:
        middle = (start[0] + end[0]) // 2, (start[1] + end[1]) // 2
        for action, at in (("down", start), ("drag", middle), ("drag", end), ("up", end)):
            self.mouse(action, *at, button)

    def hang_up(self) -> None:
        """Close the terminal under the program, as closing its window does."""
        os.dup2(os.open(os.devnull, os.O_RDONLY), self._fd)

    def wipe(self) -> None:
        """Blank the screen behind the program's back."""
        self._stream.feed(b"\x1b[2J")

    def stall(self) -> None:
        """Take no more output, as a dead connection does."""
        terminal = os.open(self._name, os.O_WRONLY | os.O_NOCTTY)
        termios.tcflow(terminal, termios.TCOOFF)
        os.close(terminal)

    def foreground(self) -> int:
        """The process group that has the terminal, such as a shell's job."""
        return os.tcgetpgrp(self._fd)

    def is_sane(self) -> bool:
        """Whether the terminal echoes and edits lines again, with its cursor showing and no mouse reports."""
        wanted = termios.ECHO | termios.ICANON
        mouse = 1003 << 5 in self._screen.mode
        return (
            termios.tcgetattr(self._fd)[3] & wanted == wanted and not self._screen.cursor.hidden and not mouse
        )

    def paints(self, quiet: float) -> list[tuple[float, str]]:
        """Each picture since the last input, with its time from that input, until there is a silence."""
        seen = []
        while self._advance(time.perf_counter() + quiet):
            seen.append((self._painted_at - self._input_at, self.text()))
        return seen

    def find(self, text: str) -> list[tuple[int, int]]:
        """The first cell of each occurrence of a one-line `text`, in reading order."""
        return [
            (x, y)
            for y, cells in enumerate(self._cells())
            if text in "".join(cells)
            for x, cell in enumerate(cells)
            if cell and text.startswith(cell) and "".join(cells[x:]).startswith(text)
        ]

    def wait_until(self, condition: Callable[[], bool], timeout: float = 10) -> float:
        """Return seconds from the last input (or launch) to the output that met `condition`."""
        deadline = time.perf_counter() + timeout
        while not condition():
            if not self._advance(deadline):
                reason = "program ended" if self._eof else f"not met in {timeout} s"
                raise TimeoutError(f"{reason}; the screen was:\n{self.text()}")
        return max(0.0, self._painted_at - self._input_at)

    def wait_for(self, text: str, timeout: float = 10) -> float:
        """Wait for `text` to show. Straight after launch, this is launch-to-text."""
        return self.wait_until(lambda: text in self.text(), timeout)

    def wait_for_output(self, timeout: float) -> None:
        """Wait until the program writes, and leave that unread."""
        if not select.select([self._fd], [], [], timeout)[0]:
            raise TimeoutError(f"nothing was written in {timeout} s")

    def settle(self, quiet: float = 0.1, timeout: float = 10) -> None:
        """Emulate output until there has been none for `quiet` seconds (or `timeout`)."""
        deadline = time.perf_counter() + timeout
        self._read(0)
        while (now := time.perf_counter()) < deadline and self._advance(now + quiet):
            pass

    def rss_mib(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    def cpu_seconds(self) -> float:
        """CPU used so far by all the child's threads (clock_getcpuclockid; ns resolution)."""
        return time.clock_gettime(~self.process.pid << 3 | 2)

    def idle_cpu(self, seconds: float = 3) -> float:
        """Percent of one core that the child uses while left alone."""
        cpu, start = self.cpu_seconds(), time.perf_counter()
        while self._advance(start + seconds):
            pass
        return 100 * (self.cpu_seconds() - cpu) / (time.perf_counter() - start)

    def _read(self, timeout: float) -> None:
        """Move all that is readable to the backlog, stamped with its time of arrival."""
        while not self._eof and select.select([self._fd], [], [], timeout)[0]:
            try:
                data = os.read(self._fd, 65536)
            except OSError:  # EIO: the child closed the terminal
                data = b""
            self._eof, timeout = not data, 0
            self._backlog.append((time.perf_counter(), data))
            self.bytes_read += len(data)
            if len(self._backlog) > 1024:  # a flood: let the emulator have a turn
                return

    def _advance(self, deadline: float) -> bool:
        """Emulate the next chunk that arrives by `deadline`; False if there is none."""
        if not self._backlog:
            self._read(max(0.0, deadline - time.perf_counter()))
        if not self._backlog or self._backlog[0][0] > deadline:
            return False
        self._painted_at, data = self._backlog.popleft()
        for start in range(0, len(data), _SLICE):
            if len(self._backlog) <= 1024:
                self._read(0)
            self._stream.feed(data[start : start + _SLICE])
        return True

    def _cells(self) -> list[list[str]]:
        """Cell contents by row, rebuilding only changed rows (pyte's `display` is slow)."""
        screen = self._screen
        while screen.dirty:
            y = screen.dirty.pop()
            self._rows[y] = [screen.buffer[y][x].data for x in range(screen.columns)]
        return [self._rows[y] for y in range(screen.lines)]
