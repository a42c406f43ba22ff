"""A scrolling list of rows, some of which can be selected."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from tracker.session import Member
from tracker.ui.dialogs.dialog import BORDERS, inset
from tracker.ui.draw.elements import badge, beyond, window
from tracker.ui.draw.layout import Need
from tracker.ui.draw.short_names import cast_short_names
from tracker.ui.draw.text import Line, cells, fit, restyle, wrap_line
from tracker.ui.panels.panel import Panel, PanelHost, Pointer
from tracker.ui.selection import Selection

ALL_THE_WAY = 10**6
STEPS = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8, "home": -ALL_THE_WAY, "end": ALL_THE_WAY}
SIDEWAYS = {"left": -1, "right": 1}
WHEEL_ROWS = 2
INDENT = "    "
"""Before the further lines of a wrapped row."""
ROW_MARGINS = 2
"""The cursor's gutter before a row, and a space between it and the border."""
LEAST_LIST = 3
"""The rows that a list keeps, whatever is below it."""


class Row(NamedTuple):
    """One line of a list, and what it selects."""

    line: Line
    who: str = ""
    part: tuple[str, str] = ("", "")
    """What of theirs it selects: a kind, and a name."""
    continues: bool = False
    """It belongs to the row above."""

    @property
    def is_selectable(self) -> bool:
        kind, _ = self.part
        return bool(self.who or kind)


def wrapped_rows(
    line: Line, width: int, who: str, part: tuple[str, str], continues: bool = False
) -> list[Row]:
    """A line that may be too long, as rows that all select the same thing."""
    first, *rest = wrap_line(line, width, width - len(INDENT))
    further = [Row(((INDENT, ""), *piece), who, part, continues=True) for piece in rest]
    return [Row(first, who, part, continues), *further]


class ScrolledRows:
    """Rows and a scroll position, which follows the cursor."""

    def __init__(self) -> None:
        self.rows: Sequence[Row] = ()
        self.top = 0
        self._shown: list[int] = []
        """The index of each row in the last picture."""
        self._end = 0
        """The index of the first row below that picture."""
        self._followed: object = None
        """What the cursor was on when it was last brought into view, and at what height."""

    def find(self, selection: Selection) -> int | None:
        """The index of the selected part's row; or else of the selected character's first."""
        for index, row in enumerate(self.rows):
            if row.part == selection.part and row.who in (selection.who, "") and row.is_selectable:
                return index
        for index, row in enumerate(self.rows):
            if row.who and row.who == selection.who:
                return index
        return None

    def step(self, start: int | None, by: int) -> Row | None:
        """The row that the cursor reaches by so many stops from `start`. From nowhere, it is the first."""
        stops = [index for index, row in enumerate(self.rows) if row.is_selectable and not row.continues]
        if not stops:
            return None
        place = stops.index(start) + by if start in stops else 0
        return self.rows[stops[min(max(place, 0), len(stops) - 1)]]

    def at(self, y: int) -> Row | None:
        """The row on that line of the picture, if it can be selected."""
        if not 0 <= y < len(self._shown) or self._shown[y] >= len(self.rows):
            return None
        row = self.rows[self._shown[y]]
        return row if row.is_selectable else None

    def _extent(self, first: int) -> range:
        """That row, and those that continue it."""
        end = first + 1
        while end < len(self.rows) and self.rows[end].continues:
            end += 1
        return range(first, end)

    def scroll(self, by: int) -> None:
        """Move the view down by so many rows, and leave the cursor where it is."""
        self.top = max(self.top + by, 0)

    def _block(self, index: int) -> range:
        """All the rows of that row's character."""
        first = index
        last = index
        while first and self.rows[first - 1].who == self.rows[index].who:
            first -= 1
        while last + 1 < len(self.rows) and self.rows[last + 1].who == self.rows[index].who:
            last += 1
        return range(first, last + 1)

    def show(self, index: int, height: int) -> None:
        """Scroll that row into view, with the rest of its character if there is room."""
        block = self._block(index)
        if len(block) <= height:
            self.top = window(self.top, block[0], block[-1], height, len(self.rows))
        self.top = window(self.top, index, self._extent(index)[-1], height, len(self.rows))

    def lines(
        self, cursor: int | None, focused: bool, marked: Container[str], width: int, height: int
    ) -> list[Line]:
        """The rows in view, each after a gutter of one cell that shows the cursor and the marks."""
        self._follow(cursor, height)
        self.top = max(min(self.top, len(self.rows) - height), 0)
        self._choose_rows(cursor, height)
        under_cursor = range(0) if cursor is None else self._extent(cursor)

        lines = []
        for index in self._shown:
            row = self.rows[index]
            has_cursor = index in under_cursor
            if row.who in marked and not row.continues:
                gutter = ("*", "accent")
            else:
                gutter = ("▌" if has_cursor else " ", "accent" if focused else "dim")
            line = (gutter, *row.line)
            lines.append(restyle(fit(line, width), "selected") if focused and has_cursor else line)
        return lines

    def _choose_rows(self, cursor: int | None, height: int) -> None:
        """Settle which rows show. The top one gives way to its character's name, so the rest have a name."""
        if height < 1 or not self.rows:
            self._shown = []
            self._end = self.top
            return
        first = self.top
        if self.top != cursor and self.rows[self.top].who:
            first = self._block(self.top)[0]

        second = self.top + 1
        if self.top not in self._extent(first):
            second = self._extent(self.top).stop  # What the name covers takes its details with it.
        self._end = min(second + height - 1, len(self.rows))
        self._shown = [first, *range(second, self._end)]

    def _follow(self, cursor: int | None, height: int) -> None:
        """Scroll to the cursor only if it has moved, so that the wheel can leave it behind."""
        if cursor is None:
            self._followed = None
            return
        row = self.rows[cursor]
        followed = (row.who, row.part, height)
        if followed != self._followed:
            self.show(cursor, height)
        self._followed = followed

    def hidden(self) -> tuple[int, int]:
        """How many rows the last picture left out above, and how many below."""
        return self._end - len(self._shown), len(self.rows) - self._end


def select_row(panel: Panel, row: Row) -> None:
    """Select the row's character and its part. A row that is nobody's keeps the selected character."""
    desk = panel.desk
    selection = desk.selection.with_character(desk.session, row.who or desk.selection.who)
    desk.select(selection._replace(part=row.part))


class ListPanel(Panel):
    """A panel that is one list, with some fixed lines under it."""

    adds: tuple[str, str]
    """The action that puts a character on this list, and what it gives them."""

    def __init__(self, desk: PanelHost) -> None:
        super().__init__(desk)
        self.listing = ScrolledRows()

    def listed(self) -> list[Member]:
        """Whoever has something to show here."""
        raise NotImplementedError

    def rows(self, width: int) -> list[Row]:
        """The whole list."""
        raise NotImplementedError

    def need(self) -> Need:
        listed = self.listed()
        return Need(is_empty=not listed, rows=sum(map(self.rows_for, listed)) + BORDERS)

    def rows_for(self, who: Member) -> int:
        """How many rows they usually take."""
        return 1

    def below(self, width: int) -> list[Line]:
        """The fixed lines under the list."""
        return []

    def _fill(self, width: int) -> None:
        """Make the rows. Whoever is selected has one even with nothing to list, to hold the cursor."""
        rows = self.rows(width - ROW_MARGINS)
        self.listing.rows = rows
        who = self.desk.session.cast.get(self.desk.selection.who)
        if rows and who and self.focused and self._selected_row() is None:
            rows.append(self._empty_row(who, width - ROW_MARGINS))

    def _empty_row(self, who: Member, width: int) -> Row:
        action, gives = self.adds
        remark = "benched" if who.benched else f"{self.desk.keymap.label(action)} adds {gives}"
        room = width - cells(f"●   {remark}")
        name = cast_short_names(self.desk.session).within(who.name, room)
        return Row((badge(who.pc), (f" {name}", "bold"), (f"  {remark}", "dim")), who.id)

    def _selected_row(self) -> int | None:
        return self.listing.find(self.desk.selection)

    def body(self, width: int, height: int) -> tuple[list[Line], Line]:
        self._fill(width)
        if not self.listing.rows:
            action, gives = self.adds
            return self.invitation(f"{{{action}}} adds {gives}.", width), ()

        below = self.below(width - ROW_MARGINS)[: max(height - LEAST_LIST, 0)]
        list_height = height - len(below)
        lines = self.listing.lines(self._selected_row(), self.focused, self.desk.marked, width, list_height)
        lines += [()] * (list_height - len(lines))
        return lines + inset(below), beyond(*self.listing.hidden())

    def whole(self, width: int) -> list[Line]:
        lines = [row.line for row in self.rows(width)]
        return lines + self.below(width) if lines else []

    def navigate(self, key: str) -> bool:
        # Keys can come faster than pictures, so the rows are made afresh.
        self._fill(self.planned.width - BORDERS)
        if key not in STEPS:
            return False
        if row := self.listing.step(self._selected_row(), STEPS[key]):
            select_row(self, row)
        return True

    def press(self, pointer: Pointer) -> None:
        if self.rect and (row := self.listing.at(pointer.y - self.rect.y - 1)):
            select_row(self, row)
            if pointer.double:
                self.edit()

    def wheel(self, pointer: Pointer) -> None:
        self.listing.scroll(WHEEL_ROWS * pointer.wheel)
