"""The start screen as plain state. It fills the terminal at launch, and is a dialog during play."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from tracker.core.errors import Refusal
from tracker.core.model import printable, printable_lines
from tracker.ruleset import RULESET, Ruleset, rule_file_titles
from tracker.storage import places
from tracker.storage.copies import create
from tracker.storage.examples import examples, fresh_copy
from tracker.ui.dialogs.dialog import BORDERS, inset
from tracker.ui.dialogs.text_input import TextInput
from tracker.ui.draw.elements import beyond, framed, paragraph, window
from tracker.ui.draw.text import Line, cells, fit, pad, restyle, width_of
from tracker.ui.keymap import Hint
from tracker.verbs.settings import with_games

WIDEST = 100
NAME_WIDTH = 30
LONGEST_LABEL = 28
FEWEST_SESSIONS_SHOWN = 4
STEPS = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
_SHIPPED = "From a rule file, which you can copy and change"
SECTIONS = {
    "New table": ("name", "game", "create"),
    "Examples": ("example",),
    "Recent sessions": ("session",),
}


class Opening(NamedTuple):
    """The save that was chosen."""

    path: Path
    is_fresh: bool
    """Nobody has played in it, so the tour is on offer."""


class StartRow(NamedTuple):
    """One row that the cursor can be on."""

    kind: Literal["name", "game", "create", "example", "session"]
    label: str
    detail: str = ""
    value: str = ""
    """A game's or an example's name, or a save's path."""


class _DrawnLine(NamedTuple):
    """One line of the picture."""

    line: Line
    row_index: int | None = None
    """Which row it shows. A border shows none."""


def _recent(other_than: Path | None) -> list[StartRow]:
    rows = []
    for path in places.known_saves():
        if not other_than or path.resolve() != other_than.resolve():
            played = datetime.fromtimestamp(path.stat().st_mtime)
            detail = printable(f"{played:%a %d %b %Y, %H:%M}  {path.parent}")
            rows.append(StartRow("session", printable(path.stem), detail, str(path)))
    return rows


class StartPage:
    """Makes a new table, or opens an example or a recent session."""

    def __init__(
        self, on_open: Callable[[Opening], None], ruleset: Ruleset = RULESET, playing: Path | None = None
    ) -> None:
        """`on_open` may refuse. `playing` is the save that is open already."""
        self._on_open = on_open
        self._ruleset = ruleset
        self.name = TextInput()
        self.ticked: set[str] = set()
        """The names of the games that the new table will have."""
        self.complaint = ""
        shipped = rule_file_titles(ruleset.session())
        self.rows = [
            StartRow("name", "Name"),
            *(StartRow("game", game.title, game.covers, game.name) for game in ruleset.games),
            *(StartRow("game", title, _SHIPPED, name) for name, title in shipped.items()),
            StartRow("create", "Create it", "Any table has turns, health, effects and dice"),
            *(
                StartRow("example", example.title, example.description, example.name)
                for example in examples()
            ),
            *_recent(playing),
        ]
        self.index = self._likeliest_row()
        self._top = 0
        self._top_session = 0
        """The recent sessions scroll within their own box."""
        self._drawn: list[_DrawnLine] = []

    def _likeliest_row(self) -> int:
        """The latest session; or else the first example."""
        kinds = [row.kind for row in self.rows]
        for kind in ("session", "example"):
            if kind in kinds:
                return kinds.index(kind)
        return 0

    @property
    def row(self) -> StartRow:
        return self.rows[self.index]

    def key(self, key: str) -> None:
        """Take a key. Typing goes to the name, wherever the cursor is."""
        self.complaint = ""
        if key in STEPS:
            self.index = (self.index + STEPS[key]) % len(self.rows)
        elif key == "enter":
            self._choose()
        elif key == " " and self.row.kind != "name":
            self._tick()
        elif self.row.kind == "name" or len(key) == 1 or key == "backspace":
            self.index = 0
            self.name.key(key)

    def paste(self, text: str) -> None:
        """Take pasted text into the name."""
        self.index = 0
        self.complaint = ""
        self.name.insert(text.strip())

    def click(self, y: int) -> None:
        """Take a click on that line."""
        index = self._drawn[y].row_index if 0 <= y < len(self._drawn) else None
        if index is None:
            return
        self.index = index
        self.complaint = ""
        if self.row.kind == "game":
            self._tick()
        elif self.row.kind != "name":
            self._choose()

    def _tick(self) -> None:
        if self.row.kind == "game":
            self.ticked ^= {self.row.value}

    def _choose(self) -> None:
        try:
            if self.row.kind == "session":
                self._on_open(Opening(Path(self.row.value), is_fresh=False))
            elif self.row.kind == "example":
                self._on_open(Opening(fresh_copy(self.row.value), is_fresh=True))
            else:
                self.index = 0
                self._on_open(Opening(self._new_table(), is_fresh=True))
        except Refusal as refusal:
            self.complaint = str(refusal)

    def _new_table(self) -> Path:
        if not self.name.text.strip():
            raise Refusal("Type a name for the new table, such as friday.")
        path = places.find_save(self.name.text)
        games = [row.value for row in self.rows if row.kind == "game" and row.value in self.ticked]
        create(path, with_games(self._ruleset.session(), games))
        return path

    def hints(self, leave: str) -> list[Hint]:
        """Its keys, for the footer. `leave` is what Escape is said to do."""
        enter = {"example": "play a copy", "session": "open it"}.get(self.row.kind, "create the table")
        hints = [Hint("enter", enter), Hint("down", "next")]
        if self.row.kind == "game":
            hints.append(Hint(" ", "tick"))
        elif self.row.kind != "name":
            hints.append(Hint("letters", "name a new table"))
        return [*hints, Hint("escape", leave)]

    def lines(self, width: int, height: int) -> list[Line]:
        """Its picture: exactly `height` rows of `width` cells, with the boxes in the middle."""
        inner = min(width, WIDEST)
        complaint = inset(paragraph(printable_lines(self.complaint), inner - 2, "bad"))[: height // 3]
        room = height - len(complaint)

        boxes = self._boxes(inner, room)
        cursor_y = [drawn.row_index for drawn in boxes].index(self.index)
        last_needed = len(boxes) - 1 if self.row.kind == "session" else cursor_y + 1
        self._top = window(self._top, max(cursor_y - 1, 0), last_needed, room, len(boxes))
        shown = boxes[self._top : self._top + room] + [_DrawnLine(line) for line in complaint]

        blank = [_DrawnLine(())]
        above = (height - len(shown)) // 3
        below = height - len(shown) - above
        self._drawn = blank * above + shown + blank * below
        margin = (" " * ((width - inner) // 2), "")
        return [fit((margin, *drawn.line), width) for drawn in self._drawn]

    def _boxes(self, width: int, height: int) -> list[_DrawnLine]:
        """A box for each section. The sessions get whatever height the others leave, or else a few rows."""
        drawn: list[_DrawnLine] = []
        for title, kinds in SECTIONS.items():
            indexes = [index for index, row in enumerate(self.rows) if row.kind in kinds]
            foot: Line = ()
            if "session" in kinds and indexes:
                most = max(height - len(drawn) - BORDERS, FEWEST_SESSIONS_SHOWN)
                cursor = max(self.index - indexes[0], 0)
                top = window(self._top_session, cursor, cursor, most, len(indexes))
                self._top_session = top
                foot = beyond(top, len(indexes) - top - most)
                indexes = indexes[top : top + most]
            drawn += self._box(title, indexes, foot, width)
        return drawn

    def _box(self, title: str, indexes: list[int], foot: Line, width: int) -> list[_DrawnLine]:
        labels = [self._label(self.rows[index]) for index in indexes]
        label_width = min(max(map(cells, labels), default=0), LONGEST_LABEL, width // 2)
        body = [self._line(index, label_width, width - BORDERS) for index in indexes]
        if not body:
            body.append((("  None yet. Each table saves itself as you play, and is listed here.", "dim"),))

        has_cursor = self.row.kind in SECTIONS[title]
        name = ((f" {title} ", "tab" if has_cursor else "bold"),)
        style = "accent" if has_cursor else "border"
        box = framed(name, body, width, len(body) + BORDERS, style, foot=foot)
        row_at = dict(enumerate(indexes, 1))
        return [_DrawnLine(line, row_at.get(y)) for y, line in enumerate(box)]

    def _label(self, row: StartRow) -> str:
        if row.kind != "game":
            return row.label
        return f"[x] {row.label}" if row.value in self.ticked else f"[ ] {row.label}"

    def _line(self, index: int, label_width: int, width: int) -> Line:
        row = self.rows[index]
        has_cursor = index == self.index
        label = self._label(row)
        start = ("› " if has_cursor else "  ", "accent"), (pad(label, label_width) + "  ", "bold")

        if row.kind == "name":
            room = min(NAME_WIDTH, width - width_of(start) - 1)
            if has_cursor:
                return *start, *self.name.draw(room)
            return *start, *fit(((self.name.text, "field"),), room, fill_style="field")
        line = fit((*start, (row.detail, "" if has_cursor else "dim")), width)
        return restyle(line, "selected") if has_cursor else line
