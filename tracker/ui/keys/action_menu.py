"""The list that Space opens: what fits this moment, the groups beside it, and the way into the search."""

import math
from functools import partial

from tracker.core.stored.base_session import default_track, track_of
from tracker.ui.dialogs.dialog import BORDERS, MARGINS, TEXT_LEFT, Dialog, heading, inset
from tracker.ui.draw.elements import beyond, framed, window
from tracker.ui.draw.text import Line, cells, clip, fit, pad, restyle, spread, width_of
from tracker.ui.keymap import Hint
from tracker.ui.keys import menus
from tracker.ui.keys.groups import actions_in, group_titles
from tracker.ui.keys.nine import MenuRow, short_name, the_nine
from tracker.ui.panels.panel import PanelHost
from tracker.ui.ranking import game_actions

NOW = "Now"
FIRST_IN_GROUP = 11
"""A group's rows have two digits each, so that no number is the start of another."""
LEAST_COLUMN = 25
MOST_COLUMNS = 4
GAP = 2
STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
TAB_STEPS = {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}
SEARCH_CORNER: Line = ((" type to search ", "dim"),)


def _situation(desk: PanelHost) -> str:
    """Whose turn it is, and who is selected."""
    session = desk.session
    name = default_track(session)
    holder = session.cast.get(track_of(session, name).turn or "") if name else None
    selected = session.cast.get(desk.selection.who)
    parts = [f"{short_name(desk, holder)}'s turn"] if holder else []
    if selected:
        parts.append(f"{short_name(desk, selected)} selected")
    return " · ".join(parts) or "Actions"


def _with_key_if_it_fits(row: Line, key: str, width: int) -> Line:
    """A group's row, in which the title is worth more than the key."""
    with_key = (*row, (" " * GAP + key, "dim"))
    return with_key if key and width_of(with_key) < width else row


class ActionMenu(Dialog):
    """Chooses an action by its number, the arrows or a click. A letter starts a search of them all."""

    def __init__(self, desk: PanelHost) -> None:
        super().__init__(desk)
        self._host = desk
        self._tabs = [NOW, *group_titles(desk)]
        self._turn_to(0)

    def _turn_to(self, tab: int) -> None:
        desk = self._host
        self._tab = tab % len(self._tabs)
        self._session = desk.session
        """The session that the rows were made for."""
        self._about: list[str] = []
        """In a group, what each row does."""
        self._unavailable: set[int] = set()
        self._digits = ""
        """The start of a row's number, as typed so far."""
        self._top = 0
        self.index = 0
        if self._shows_a_group:
            self.rows = self._group_rows()
            self._first_number = FIRST_IN_GROUP
        else:
            self.rows = the_nine(desk)
            self._first_number = 1
        self._height = len(self.rows)
        """How many rows a column has."""
        self._in_view = 0
        """How many of those were drawn."""
        self._column_width = 1

    @property
    def _shows_a_group(self) -> bool:
        return self._tab > 0

    def _group_rows(self) -> list[MenuRow]:
        desk = self._host
        rows = []
        for index, binding in enumerate(actions_in(desk, self._tabs[self._tab])):
            choose = partial(menus.choose_action, desk, binding)
            rows.append(MenuRow(binding.title, menus.hot_key(desk, binding), choose, binding.name))
            obstacle = binding.command.unavailable(desk.session) if binding.command else ""
            self._about.append(f"Not now: {obstacle}" if obstacle else binding.does)
            if obstacle:
                self._unavailable.add(index)
        for game, action, _, begin in game_actions(desk):
            if game.title == self._tabs[self._tab]:
                rows.append(MenuRow(action.title, "", begin, action.name))
                self._about.append(action.about or f"check WHO {action.name}")
        return rows

    def handle(self, key: str) -> None:
        digits = self._digits
        self._digits = ""
        if key in STEPS:
            self.index = max(min(self.index + STEPS[key], len(self.rows) - 1), 0)
        elif key in TAB_STEPS:
            self._turn_to(self._tab + TAB_STEPS[key])
        elif key == "enter":
            self._choose(self.index)
        elif key.isdecimal():
            self._take_number(digits + key)
        elif len(key) == 1 and not key.isspace():
            self._search().key(key)

    def _take_number(self, digits: str) -> None:
        index = int(digits) - self._first_number
        if len(digits) < len(str(self._first_number)):
            self._digits = digits
        elif 0 <= index < len(self.rows):
            self._choose(index)
        else:
            self.desk.say(f"No row has the number {digits}.", "dim")

    def paste(self, text: str) -> None:
        self._search().paste(text)

    def _search(self) -> Dialog:
        """Give way to the search of every action."""
        search = menus.palette(self._host)
        self.close()
        self.desk.open(search)
        return search

    def _choose(self, index: int) -> None:
        if 0 <= index < len(self.rows):
            self.close()
            self.rows[index].choose()

    def click(self, x: int, y: int) -> None:
        row = y - 1
        x -= TEXT_LEFT
        tabs_row = self._in_view + 1 if self._about else self._in_view
        if 0 <= row < self._in_view:
            column = max(x, 0) // self._column_width
            self._choose(column * self._height + self._top + row)
        elif row == tabs_row:
            self._click_tab(x)

    def _click_tab(self, x: int) -> None:
        for tab, (text, _) in enumerate(self._tab_line()):
            x -= cells(text)
            if x < 0:
                self._turn_to(tab)
                return

    def _tab_line(self) -> Line:
        return tuple(
            (f"[{title}]", "tab") if tab == self._tab else (f" {title} ", "accent")
            for tab, title in enumerate(self._tabs)
        )

    def lines(self, width: int, most: int) -> list[Line]:
        if self._session is not self.desk.session:  # The file was edited meanwhile.
            self._turn_to(self._tab)
        inner = width - MARGINS
        below = [self._tab_line()]
        if self._about:
            below.insert(0, ((clip(self._about[self.index], inner), "dim"),))

        body = self._grid(inner, room=most - BORDERS - len(below)) + below
        foot = beyond(self._top, self._height - self._top - self._in_view)
        title = heading(_situation(self._host))
        return framed(title, inset(body), width, len(body) + BORDERS, "accent", SEARCH_CORNER, foot)

    def _grid(self, width: int, room: int) -> list[Line]:
        """The rows in view. A group runs down several columns."""
        columns = min(max(width // LEAST_COLUMN, 1), MOST_COLUMNS) if self._shows_a_group else 1
        self._column_width = width // columns
        self._height = max(math.ceil(len(self.rows) / columns), 1)
        self._in_view = max(min(self._height, room), 1)
        current = self.index % self._height
        self._top = window(self._top, current, current, self._in_view, self._height)

        lines: list[Line] = [()] * self._in_view
        for start in range(0, len(self.rows), self._height):
            column = self._column(start)
            for y, line in enumerate(column[self._top : self._top + self._in_view]):
                lines[y] += fit(line, self._column_width)
        return lines

    def _column(self, start: int) -> list[Line]:
        """One column of rows, with their numbers. The chances and keys of the nine are aligned."""
        rows = self.rows[start : start + self._height]
        key_width = max(cells(row.key) for row in rows)
        chance_width = max((cells(row.chance) + GAP for row in rows if row.chance), default=0)
        widest = max(cells(row.words) for row in rows) + chance_width + GAP + key_width
        width = min(widest + cells(f"›{self._first_number} "), self._column_width)

        lines = []
        for index, row in enumerate(rows, start):
            is_current = index == self.index
            number = str(index + self._first_number)
            left = (
                ("›" if is_current else " ", "accent"),
                (f"{number} ", "key" if number.startswith(self._digits) else "dim"),
                (row.words, "dim" if index in self._unavailable else ""),
            )
            if self._shows_a_group:
                line = _with_key_if_it_fits(left, row.key, self._column_width)
            else:
                right = (row.chance.rjust(chance_width), "good"), (" " * GAP + pad(row.key, key_width), "dim")
                line = spread(left, right, width)
            lines.append(restyle(line, "selected") if is_current else line)
        return lines

    def hints(self) -> list[Hint]:
        return [
            Hint("number" if self._shows_a_group else "digit", "pick"),
            Hint("down", "next"),
            Hint("enter", "choose"),
            Hint("tab", "more actions"),
            Hint("escape", "close"),
        ]
