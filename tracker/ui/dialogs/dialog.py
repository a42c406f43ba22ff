"""What every dialog has in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Protocol

from tracker.commands.forecast import Forecast
from tracker.core.commands.draft import Offer
from tracker.core.errors import Avoidable, Forbidden, Mendable, Refusal
from tracker.core.model import printable, printable_lines
from tracker.engine import Engine
from tracker.session import Session, SessionScope
from tracker.ui.dialogs.inbox import Inbox
from tracker.ui.dialogs.text_input import TextInput
from tracker.ui.draw.elements import framed, paragraph
from tracker.ui.draw.text import Line
from tracker.ui.keymap import Hint, Keymap
from tracker.ui.selection import Selection

BORDERS = 2
"""The rows that a frame takes, and also the columns."""
TEXT_LEFT = 2
"""The cells before the text in a frame: the border and a space."""
MARGINS = 2 * TEXT_LEFT
MOST_RESULT_LINES = 4


class DialogHost(Protocol):
    """All that a dialog sees of the desk. It reads the properties, and changes things by the methods."""

    @property
    def engine(self) -> Engine: ...
    @property
    def session(self) -> Session: ...
    @property
    def keymap(self) -> Keymap: ...
    @property
    def selection(self) -> Selection: ...
    @property
    def marked(self) -> Sequence[str]: ...
    @property
    def typed(self) -> Sequence[str]: ...
    @property
    def inbox(self) -> Inbox: ...
    def scope(self, values: Mapping[str, str] | None = None) -> SessionScope: ...
    def select(self, what: str | Selection) -> None: ...
    def mark(self, group: Sequence[str]) -> None: ...
    def say(self, text: str, style: str = "") -> None: ...
    def key(self, key: str) -> None: ...
    def act(self, name: str) -> None: ...
    def open(self, dialog: "Dialog") -> None: ...
    def close(self, dialog: "Dialog") -> None: ...
    def begin(self, verb: str, at_once: bool = False, start: str = "", **values: str) -> None: ...
    def run(
        self, line: str, source: "Dialog | None" = None, then: Callable[[], None] | None = None
    ) -> None: ...


def remedy(refusal: Refusal | None, line: str) -> Offer | None:
    """The way past a refusal of that line, if there is one."""
    if isinstance(refusal, Forbidden):
        flag = "force=yes" if "damage=" in line else "force"  # There the bare word may be a type of damage.
        return Offer("force it", f"{line} {flag}")
    if isinstance(refusal, Avoidable):
        return Offer(refusal.offer, refusal.command)
    if isinstance(refusal, Mendable):
        as_typed = (refusal.old, refusal.new)
        in_quotes = (_with_quoted_name(refusal.old), _with_quoted_name(refusal.new))
        for old, new in (as_typed, in_quotes):
            if old in line:
                return Offer(refusal.offer, line.replace(old, new, 1))
    return None


def _with_quoted_name(pair_start: str) -> str:
    """Turn ` NAME=` into ` "NAME"=`."""
    name = pair_start[1:-1]
    return f' "{name}"='


class Dialog:
    """Something that takes the keyboard until it is closed. It gets every key, so no hot key can fire."""

    covers_all = False
    """Whether it is for players to look at, so that nothing else is drawn but its keys."""

    wants_text_area = False
    """Whether it is a `NoteDialog`, which the app need not import to know."""

    def __init__(self, desk: DialogHost) -> None:
        self.desk = desk
        self.entry = TextInput()
        """Most dialogs have one line to type in."""
        self.refusal: Refusal | None = None
        self._refused_line = ""
        self._tallest = 0

    def key(self, key: str) -> None:
        """Take a key. Escape and the way past a refusal work in every dialog; `handle` gets the rest."""
        offer = remedy(self.refusal, self._refused_line)
        self.refusal = None
        if key == "escape":
            self.close()
        elif offer and key == self.desk.keymap["offer"].key:
            self.desk.run(offer.command, self)
        else:
            self.handle(key)

    def handle(self, key: str) -> None:
        """Do what the key means in this kind of dialog."""
        raise NotImplementedError

    def lines(self, width: int, most: int) -> list[Line]:
        """Its picture: at most `most` rows, each `width` cells."""
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        """Its keys, for the footer."""
        return [Hint("escape", "close")]

    def paste(self, text: str) -> None:
        """Take pasted text."""
        self.entry.insert(text.strip())
        self.text_changed()

    def text_changed(self) -> None:
        """Follow a change to what is typed, in a dialog that searches."""

    def click(self, x: int, y: int) -> None:
        """Take a click, counted from the dialog's top-left corner."""

    def forecast(self) -> Forecast:
        """What Enter would do."""
        return Forecast([])

    def reach(self) -> Mapping[str, Fraction]:
        """The path to light on the map."""
        return self.forecast().reach

    def close(self) -> None:
        """Take it off the desk."""
        self.desk.close(self)

    def succeeded(self) -> None:
        """Hear that the command which it ran was carried out."""
        self.close()

    def refused(self, refusal: Refusal, line: str) -> None:
        """Hear that the command which it ran was refused. It stays open, and shows why."""
        self.refusal = refusal
        self._refused_line = line

    def worded(self, message: str) -> str:
        """A message that opens with an argument's name, as this dialog labels it."""
        return message

    def outlook(self, width: int) -> list[Line]:
        """The lines that say why it was refused; or else what it would do."""
        if self.refusal:
            return self._refusal_lines(self.refusal, width)
        return self._forecast_lines(self.forecast(), width)

    def _refusal_lines(self, refusal: Refusal, width: int) -> list[Line]:
        offer_key = self.desk.keymap.label("offer")
        if isinstance(refusal, Forbidden):
            return paragraph(f"{refusal.reason} {offer_key} forces it.", width, "bad")
        lines = paragraph(printable_lines(self.worded(str(refusal))), width, "bad")
        if offer := remedy(refusal, self._refused_line):
            lines.append(((offer_key, "key"), (f" {printable(offer.label)}", "accent")))
        return lines

    def _forecast_lines(self, forecast: Forecast, width: int) -> list[Line]:
        lines = []
        for text in forecast.lines:
            if text:
                lines += paragraph(text, width)
        for text in forecast.result[:MOST_RESULT_LINES]:
            lines += paragraph(f"→ {text}", width, "good")
        if forecast.warning:
            lines += paragraph(self.worded(forecast.warning), width, "warn")
        return lines

    def boxed(self, title: Line, body: list[Line], width: int, most: int, foot: Line = ()) -> list[Line]:
        """The body in a frame. It never shrinks while open, so that its fields and the panels hold still."""
        self._tallest = min(max(self._tallest, len(body) + BORDERS), most)
        return framed(title, inset(body), width, self._tallest, "accent", foot=foot)


def heading(name: str, detail: str = "") -> Line:
    """A dialog's title, with a few dim words after it."""
    return (f" {name} ", "tab"), (f" {detail} " if detail else "", "dim")


def inset(lines: Iterable[Line]) -> list[Line]:
    """The lines with a space before each, to keep them off a border."""
    return [((" ", ""), *line) for line in lines]
