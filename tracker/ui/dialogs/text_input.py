"""One line of text being typed."""

from tracker.core import limits
from tracker.core.model import printable
from tracker.ui.draw.text import Line, cells, fit


class TextInput:
    def __init__(self, text: str = "", fresh: bool = False) -> None:
        self.text, self.cursor = text, len(text)
        self.fresh = fresh
        """The text was suggested: typing replaces it."""

    def set(self, text: str, fresh: bool = False) -> None:
        self.text, self.cursor, self.fresh = text, len(text), fresh

    def insert(self, text: str) -> None:
        if self.fresh:
            self.set("")
        text = printable(text)[: max(limits.LINE - len(self.text), 0)]
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def key(self, key: str) -> bool:
        """Returns whether the key is one for editing."""
        start, end = self.text[: self.cursor], self.text[self.cursor :]
        moves = {"left": self.cursor - 1, "right": self.cursor + 1, "home": 0, "end": len(self.text)}
        moves |= {"ctrl+a": moves["home"], "ctrl+e": moves["end"]}
        word = start[: start.rstrip().rfind(" ") + 1]
        cuts = {
            "backspace": (start[:-1], end),
            "delete": (start, end[1:]),
            "ctrl+w": (word, end),
            "ctrl+u": ("", end),
        }
        if len(key) == 1:
            self.insert(key)
        elif key in moves:
            self.cursor = min(max(moves[key], 0), len(self.text))
        elif key in cuts:
            start, end = ("", "") if self.fresh else cuts[key]
            self.text, self.cursor = start + end, len(start)
        else:
            return False
        self.fresh = False
        return True

    def draw(self, width: int, ghost: str = "", style: str = "editing") -> Line:
        """With its cursor in view. `ghost` is the completion on offer."""
        start = self.text[max(self.cursor - width, 0) : self.cursor]
        while start and cells(start) > width - 1:
            start = start[1:]
        rest = self.text[self.cursor : self.cursor + width]
        if self.fresh and self.text:
            return fit(((start, "cursor"),), width, fill_style=style)
        tail = rest or ghost or " "
        spans = (start, style), (tail[0], "cursor"), (tail[1:], style if rest else f"{style} ghost")
        return fit(spans, width, fill_style=style)
