"""The log: what has happened and still stands, with its working, newest at the bottom."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, zip_longest
from typing import NamedTuple

from tracker.commands.recall import search
from tracker.core.errors import Refusal
from tracker.core.history import LineKind, Record
from tracker.ui.dialogs.ask import Ask
from tracker.ui.draw.elements import beyond, gist, paragraph
from tracker.ui.draw.layout import Need
from tracker.ui.draw.text import Line, fit, restyle
from tracker.ui.panels.listing import STEPS
from tracker.ui.panels.panel import Panel, PanelHost, Pointer

PRINTED = 12
"""How many rows of the log a printout has."""
FURTHEST_BACK = 200
"""How many entries are gone through for rulings."""
OLDEST_LAID_OUT = 200
"""How many entries Home breaks into rows. Doing that for a whole campaign would take seconds."""
WHEEL_ROWS = 2
NO_MATCH = "Nothing matches."
NO_ENTRIES = "What happens is written here, with its working."


class LogRow(NamedTuple):
    """One row of the panel."""

    line: Line
    text: str
    """The whole line of the log that it is part of."""


@lru_cache(128)
def _rows(text: str, width: int, style: str = "", kinds: tuple[LineKind, ...] = ()) -> list[LogRow]:
    """An entry's rows, without the lines that `kinds` marks as turn changes."""
    lines = text.split("\n")
    rows = []
    for line, kind in zip_longest(lines, kinds[: len(lines)]):
        if kind != "turn":
            rows += [LogRow(row, line) for row in paragraph(line, width, style)]
    return rows


def _rulings_in(record: Record, width: int) -> list[LogRow]:
    return _rows(record.text, width, "dim", record.kinds)


class _Found:
    """The texts of the entries that a search finds, newest first. Each is looked for once, when wanted."""

    def __init__(self, texts: Iterator[str]) -> None:
        self._unread = texts
        self.texts: list[str] = []

    def starting_at(self, index: int) -> Iterator[str]:
        yield from islice(self.texts, index, None)
        for text in self._unread:
            self.texts.append(text)
            yield text

    def count(self) -> int:
        self.texts += self._unread
        return len(self.texts)


class LogPanel(Panel):
    """Shows the latest rulings; or, while it is being read, every line of every entry."""

    name = "log"
    title = "Log"
    key = "5"
    tips = (
        ("Arrows", "Select a line; End goes to the latest. Earlier turn changes show while you are here."),
    )

    def __init__(self, desk: PanelHost) -> None:
        super().__init__(desk)
        self.back = 0
        """The lowest row on show, counted up from the latest that is laid out."""
        self.cursor = 0
        """The selected row, counted likewise."""
        self.passed = 0
        """How many of the latest entries Home has jumped over, without laying them out."""
        self.words = ""
        self.about = ""
        """The id of the only character whose entries show."""
        self._revision = ""
        self._last_search: _Found | None = None

    def depends_on(self) -> tuple[object, ...]:
        return self.desk.session.revision, self.back, self.cursor, self.passed, self.words, self.about

    def need(self) -> Need:
        return Need(place="foot")

    def subtitle(self) -> str:
        filters = []
        if who := self.desk.session.cast.get(self.about):
            filters.append(f"only {who.name}")
        if self.words:
            filters.append(f'with "{self.words}"')
        return " · ".join(filters)

    def _catch_up(self) -> None:
        """A new entry must be seen, so it ends any scrolling back or search."""
        if self._revision != self.desk.session.revision:
            self._look_for(words="", about="")

    def _look_for(self, words: str, about: str) -> None:
        self.words = words
        self.about = about
        self._revision = self.desk.session.revision
        self._last_search = None
        self._go_to_latest()

    def _go_to_latest(self) -> None:
        self.back = 0
        self.cursor = 0
        self.passed = 0

    def _found(self) -> _Found:
        self._catch_up()
        if self._last_search is None:
            who = self.desk.session.cast.get(self.about)
            self._last_search = _Found(search(self.desk.engine.history, self.words, who))
        return self._last_search

    def _every_row(self, width: int, most: int) -> list[LogRow]:
        """The latest rows that are laid out, newest first."""
        rows: list[LogRow] = []
        for text in self._found().starting_at(self.passed):
            rows += reversed(_rows(text, width))
            if len(rows) >= most:
                break
        return rows[:most]

    def _rulings(self, width: int, height: int) -> tuple[list[Line], Line]:
        """The latest entry, under the rulings before it. Turn changes show only in rows that those leave."""
        records = self.desk.engine.history.live()
        latest = next(records, None)
        if latest is None:
            return [], ()
        lines = gist([row.line for row in _rows(latest.text, width)], height)

        earlier = []
        room = height - len(lines)
        for record in islice(records, FURTHEST_BACK):
            if room <= 0:
                break
            earlier.append(record)
            room -= len(_rulings_in(record, width))

        is_folded = False
        for record in earlier:
            rows = _rulings_in(record, width)
            if not is_folded:
                every_row = _rows(record.text, width, "dim")
                turn_rows = len(every_row) - len(rows)
                is_folded = turn_rows > max(room, 0)
                if not is_folded:
                    room -= turn_rows
                    rows = every_row
            if rows:
                lines = gist([row.line for row in rows], height - len(lines)) + lines
        foot: Line = ((" earlier turns folded ", "dim"),) if is_folded else ()
        return lines, foot

    def _is_being_read(self) -> bool:
        """Whether it has the focus, is scrolled or searched, or is being printed (when nothing has it)."""
        return bool(self.focused or self.back or self.passed or self.subtitle() or not self.desk.focus)

    def body(self, width: int, height: int) -> tuple[list[Line], Line]:
        self._catch_up()
        inner = width - 2
        if self._is_being_read():
            lines, foot = self._page(inner, height)
        if not self._is_being_read():  # A log too short to scroll has just been put back to its end.
            lines, foot = self._rulings(inner, height)
        if not lines:
            lines = paragraph(NO_MATCH if self.subtitle() else NO_ENTRIES, inner, "dim")
        return [((" ", ""), *line) for line in lines], foot

    def _page(self, width: int, height: int) -> tuple[list[Line], Line]:
        """The rows in view, once the cursor is on a row and that row is among them."""
        rows = self._every_row(width, max(self.back, self.cursor) + height)
        self.cursor = max(min(self.cursor, len(rows) - 1), 0)
        if self.focused:
            self.back = min(max(self.back, self.cursor - height + 1), self.cursor)
        self.back = max(min(self.back, len(rows) - height), 0)

        lines = []
        for index, row in enumerate(rows[self.back : self.back + height], self.back):
            is_selected = self.focused and index == self.cursor
            lines.append(restyle(fit(row.line, width), "selected") if is_selected else row.line)
        lines.reverse()
        return lines, self._rows_below()

    def _rows_below(self) -> Line:
        if self.passed:  # Each of those has at least one row.
            return ((f" ↓{self.back + self.passed}+ ", "dim"),)
        return beyond(0, self.back)

    def whole(self, width: int) -> list[Line]:
        if next(self.desk.engine.history.live(), None) is None:
            return []
        lines, _ = self.body(width, PRINTED)
        return lines

    def hints(self) -> Sequence[tuple[str, str]]:
        return (
            ("search-log", "search"),
            ("filter-log", "all" if self.about else "one character"),
            ("copy-log", "copy"),
            ("history", "go back"),
            ("note", "note"),
            ("zoom", "zoom"),
            ("saves", "saves"),
        )

    def navigate(self, key: str) -> bool:
        self._catch_up()
        if key == "end":
            self._go_to_latest()
        elif key in STEPS:
            if key == "home":
                self.passed = max(self._found().count() - OLDEST_LAID_OUT, 0)
            self.cursor -= STEPS[key]
            self._stay_on_the_rows()
        return key in STEPS

    def press(self, pointer: Pointer) -> None:
        rect = self.rect or self.planned
        shown = len(self._every_row(rect.width - 4, self.back + rect.height - 2))
        self.cursor = max(shown - (pointer.y - rect.y), self.back)

    def wheel(self, pointer: Pointer) -> None:
        self._catch_up()
        self.back -= WHEEL_ROWS * pointer.wheel
        self.cursor -= WHEEL_ROWS * pointer.wheel
        self._stay_on_the_rows()

    def _stay_on_the_rows(self) -> None:
        """After a move below the rows that are laid out, lay out more; or stop at the latest."""
        while self.passed and min(self.back, self.cursor) < 0:
            self.passed -= 1
            added = len(_rows(self._found().texts[self.passed], self.planned.width - 4))
            self.back += added
            self.cursor += added
        self.back = max(self.back, 0)
        self.cursor = max(self.cursor, 0)

    def copy(self) -> None:
        """Send the selected line to the terminal's clipboard."""
        from tracker.ui.terminal.canvas import copy_text  # A printout must not load Textual.

        self._catch_up()
        rows = self._every_row(self.planned.width - 4, self.cursor + 1)
        if not rows:
            raise Refusal("There is nothing in the log to copy.")
        text = rows[-1].text
        copy_text(text)
        self.desk.say(f"Sent to the terminal's clipboard: {text}", "dim")

    def search(self) -> None:
        """Ask for words, and show only the entries that hold them all."""

        def answer(ask: Ask, words: str) -> None:
            ask.close()
            self._look_for(words, self.about)

        self.desk.open(Ask(self.desk, "Search the log", "blank shows everything", answer))

    def filter(self) -> None:
        """Show only the selected character's entries; or everyone's again."""
        who = self.chosen().id
        self._look_for(self.words, about="" if self.about == who else who)
