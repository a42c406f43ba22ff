"""Turning a terminal's bytes into events.

Textual's parser types out any escape sequence that it does not know, letter by letter, and those letters
would be hot keys. So the bytes are cut into whole keys and reports here, and it is given one at a time.
"""

import re
from collections.abc import Iterator

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.message import Message

PASTE_START = b"\x1b[200~"
SLOW_LINE = 0.5
"""Seconds to wait for the rest of something that has plainly begun."""
LONGEST_SEQUENCE = 32
"""Textual reads none that is longer."""

_CHARACTER = rb"(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{1,2}|[\xf0-\xf4][\x80-\xbf]{1,3}|[^\x1b])"
_UNIT = re.compile(
    rb"\x1b\[200~(?P<paste>.*?)\x1b\[201~"
    rb"|\x1b\[M(?P<old_mouse>...)"
    rb"|(?P<alt_arrow>\x1b\x1b[\[O][A-DFH]|\x1b\x1b\[\d~)"
    rb"|\x1b\[[\d:]*;[\d:]*;(?P<composed>\d+(?::\d+)+)u"
    rb"|(?P<sequence>\x1b(?:\[\[[A-E]|\[\d+\$|\[[0-?]*[ -/]*[@-~]|O\d*[@-~]|[\x7f\t]))"
    rb"|(?P<cut_short>\x1b\[[0-?]+)"
    rb"|(?P<alt>\x1b)?(?P<character>" + _CHARACTER + rb")"
    rb"|(?P<escape>\x1b)",
    re.DOTALL,
)
_MAY_BE_A_KEY = re.compile(rb"\x1b\x1b?[\[O]?")
_BEGUN = re.compile(
    rb"\x1b\[M.{0,2}|\x1b\[\[|\x1b\[[0-?]+|\x1b\[\?[0-?]+\$"
    rb"|\x1b?(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})",
    re.DOTALL,
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


class TerminalInput:
    def __init__(self) -> None:
        self._parser = XTermParser()
        self._pending = b""

    @property
    def patience(self) -> float:
        """How long a silence means that nothing more belongs to what has come."""
        return constants.ESCAPE_DELAY if _MAY_BE_A_KEY.fullmatch(self._pending) else SLOW_LINE

    def feed(self, data: bytes) -> Iterator[Message]:
        """No data stands for such a silence. A byte that is not UTF-8 becomes U+FFFD."""
        self._pending += data
        while unit := _UNIT.match(self._pending):
            if self._pending.startswith(PASTE_START) and unit["paste"] is None:
                return
            if data and (_MAY_BE_A_KEY.fullmatch(self._pending) or _BEGUN.fullmatch(self._pending)):
                return
            self._pending = self._pending[unit.end() :]
            yield from self._events(unit)

    def _events(self, unit: re.Match[bytes]) -> list[Message]:
        kind = unit.lastgroup or ""
        text = unit[kind].decode(errors="replace")
        match kind:
            case "paste":
                return [events.Paste(_COLOUR_CODE.sub("", text).replace("\0", ""))]
            case "old_mouse":
                return self._parse(_as_modern_mouse(unit[kind]))
            case "composed":
                return [key for code in text.split(":") for key in self._parse(f"\x1b[0;;{code}u")]
            case "escape":
                return [events.Key("escape", None)]
            case "character" if unit["alt"] and text.isprintable():
                return [events.Key(f"alt+{text}", None)]
            case "character" | "sequence":
                return self._parse(text)
        return []

    def _parse(self, text: str) -> list[Message]:
        if len(text) > LONGEST_SEQUENCE:
            return []
        try:
            found = list(self._parser.feed(text))
            # A sequence that it does know pushes out one that it is still puzzling over.
            list(self._parser.feed("\x1b[I"))
        except (ValueError, OverflowError):  # A key code that is no character.
            self._parser = XTermParser()
            return []
        return found


def _as_modern_mouse(report: bytes) -> str:
    """The old form is three bytes, each 32 too high, and does not say which button was let go."""
    buttons, x, y = (byte - 32 for byte in report)
    is_release = buttons & 0b1100011 == 3
    return f"\x1b[<{buttons - 3};{x};{y}m" if is_release else f"\x1b[<{buttons};{x};{y}M"
