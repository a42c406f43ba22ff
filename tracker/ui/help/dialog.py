"""Help opens on one page of what matters here. Tab turns to the rest, and typing searches it all."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby

from tracker.core.words import listed
from tracker.ruleset import known_games
from tracker.ui.dialogs.deferred import Deferred
from tracker.ui.dialogs.dialog import heading
from tracker.ui.dialogs.pages import ScrollingDialog
from tracker.ui.dialogs.search import Search
from tracker.ui.draw.text import Line, cells, pad, width_of, wrap
from tracker.ui.game_screen import games_in_view
from tracker.ui.help import pages as help_pages
from tracker.ui.help.pages import PAGES, HelpEntry
from tracker.ui.keymap import Hint
from tracker.ui.panels.panel import PanelHost

TABS = ("Here", *PAGES)
TURNS = {"tab": 1, "shift+tab": -1, "right": 1, "left": -1}
LONGEST_TEXT = 110
"""A longer line is hard to read."""
SEARCH_WIDTH = 24
LEAST_BESIDE_TABS = 10
"""With no more cells than this beside the tabs, a search takes their whole line."""


def _column_width(texts: Iterable[str]) -> int:
    """The room for the longest, with a gap after it. None is needed if all are blank."""
    return max((cells(text) + 2 for text in texts if text), default=0)


def _section(entries: Sequence[HelpEntry], width: int) -> list[Line]:
    """Entries under their heading, in columns: the key, the label and the text."""
    key_width = _column_width(entry.key for entry in entries)
    label_width = min(_column_width(entry.label for entry in entries), width // 3)
    room = min(width - key_width - label_width, LONGEST_TEXT)
    indent = " " * (key_width + label_width)

    lines: list[Line] = [((entries[0].section, "accent bold"),)]
    for entry in entries:
        rows = [(row, "") for line in entry.text.split("\n") for row in wrap(line, room)]
        if entry.obstacle:
            rows += [(row, "dim") for row in wrap(f"Not now: {entry.obstacle}", room)]
        label = pad(entry.label, label_width - 2) + "  " if label_width else ""
        lines.append(((pad(entry.key, key_width), "key"), (label, "bold"), rows[0]))
        lines += [((indent, ""), row) for row in rows[1:]]
    return lines


def _sections(entries: Iterable[HelpEntry], width: int) -> list[list[Line]]:
    return [_section(list(group), width) for _, group in groupby(entries, lambda entry: entry.section)]


def _key_grid(entries: Sequence[HelpEntry], width: int) -> list[Line]:
    """Keys and their names alone, running down as many columns as fit."""
    key_width = max(cells(entry.key) for entry in entries) + 1
    label_width = max(cells(entry.label) for entry in entries) + 1
    across = max((width + 1) // (key_width + label_width), 1)
    height = math.ceil(len(entries) / across)

    rows: list[Line] = [()] * height
    for index, entry in enumerate(entries):
        label = pad(entry.label, label_width)
        is_last_in_row = index + height >= len(entries)
        if is_last_in_row:
            label = label.rstrip()
        key = entry.key.rjust(key_width - 1) + " "
        rows[index % height] += ((key, "key"), (label, "dim" if entry.obstacle else ""))
    return [((entries[0].section, "accent bold"),), *rows]


def _stacked(blocks: Iterable[list[Line]], spaced: bool = True) -> list[Line]:
    lines: list[Line] = []
    for block in blocks:
        if lines and spaced:
            lines.append(())
        lines += block
    return lines


def _first_page(desk: PanelHost, width: int, height: int) -> list[Line]:
    """What matters here, cut to fit: the keys lose their sentences, and then later rules and tips go."""
    selected = _sections(help_pages.selected(desk), width)
    keys = help_pages.keys_here(desk)
    tips = help_pages.tips_here(desk)
    rules = help_pages.rules_here(desk)
    whole = _stacked([*selected, *_sections([*keys, *tips, *rules], width)])
    if len(whole) <= height or not keys:
        return whole

    left_out: list[str] = []
    while True:
        blocks = [*selected, _key_grid(keys, width), *_sections([*tips, *rules], width)]
        if left_out:
            rest = wrap(f"The other pages have {listed(dict.fromkeys(left_out))}.", width)
            blocks.append([((row, "dim"),) for row in rest])
        for page in _stacked(blocks), _stacked(blocks, spaced=False):
            if len(page) <= height:
                return page

        if len(rules) > 1 or (rules and not tips):
            left_out.insert(0, rules.pop().label)
        elif tips:
            tips.pop()
            left_out.append("more keys")
        else:
            return page


class HelpPage(ScrollingDialog):
    """The help dialog, with its tabs and its search."""

    def __init__(self, desk: PanelHost) -> None:
        super().__init__(desk)
        self._host = desk
        self.tab = 0
        every_game = known_games(desk.session)
        self._searched = Deferred(
            lambda: [entry for page in PAGES.values() for entry in page(desk, every_game)]
        )

    def handle(self, key: str) -> None:
        is_searching = bool(self.entry.text)
        if key == "enter" or (key == self.desk.keymap.key_of("help-screen") and not is_searching):
            self.close()
        elif key in TURNS and (key.endswith("tab") or not is_searching):
            self._turn_to(self.tab + TURNS[key])
        elif self.scroll(key):
            return
        elif self.entry.key(key):
            self.text_changed()

    def text_changed(self) -> None:
        self.top = 0

    def _turn_to(self, tab: int) -> None:
        self.tab = tab % len(TABS)
        self.top = 0
        self.entry.set("")

    def click(self, x: int, y: int) -> None:
        left = 2
        for tab, name in enumerate(TABS):
            if y == 1 and left <= x < left + len(name) + 2:
                self._turn_to(tab)
            left += len(name) + 2

    def _text(self, search: Search, width: int, height: int) -> list[Line]:
        """What the search finds, or else the page of the present tab."""
        if search.text:
            found = [
                entry
                for entry in (*help_pages.selected(self._host), *self._searched)
                if search.finds(entry.section, entry.key, entry.label, entry.text, entry.name)
            ]
            return _stacked(_sections(found, width)) or [(("Nothing matches.", "dim"),)]
        if self.tab == 0:
            return _first_page(self._host, width, height)
        page = PAGES[TABS[self.tab]]
        return _stacked(_sections(page(self._host, games_in_view(self._host)), width))

    def _tab_line(self, search: Search, width: int) -> Line:
        """The tabs, and the box to search in."""
        shown = "" if search.text else TABS[self.tab]
        tabs = [(f" {name} ", "selected bold" if name == shown else "dim") for name in TABS]
        tabs.append(("  Search ", "dim"))
        spare = width - width_of(tabs)
        if search.text and spare <= LEAST_BESIDE_TABS:
            return self.entry.draw(width - 4)
        return (*tabs, *self.entry.draw(max(min(SEARCH_WIDTH, spare - 4), 2)))

    def lines(self, width: int, most: int) -> list[Line]:
        search = Search(self.entry.text)
        text = self._text(search, width - 4, most - 3)
        return self.page(heading("Help"), [self._tab_line(search, width)], text, width, most)

    def hints(self) -> list[Hint]:
        following = TABS[(self.tab + 1) % len(TABS)].lower()
        scrolling = [Hint("down", "scroll"), Hint("pagedown", "page")] if self.tab or self.entry.text else []
        return [Hint("tab", following), *scrolling, Hint("letters", "search"), Hint("escape", "close")]
