"""Laying a form's fields out in aligned columns."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from tracker.core.commands.arguments import Choice
from tracker.ui.dialogs.candidates import Spot, draw_candidates
from tracker.ui.dialogs.text_input import TextInput
from tracker.ui.draw.elements import shortened
from tracker.ui.draw.short_names import ShortNames
from tracker.ui.draw.text import Line, cells, clip, clip_name, fit, pad, width_of
from tracker.ui.forms.field import FormField

F = TypeVar("F", bound=FormField)
GAP = 3
BLANK = 3
"""This many dots stand for a box with nothing in it."""
MOST_COLUMNS = 4
WIDEST_BOX = 30
WIDEST_TEXT = 96
LEAST_BOX = 6
LEAST_BOX_FOR_A_NAME = 11
TICK_BOX = len("[x] ")
MOST_ROWS = 12
ROOMY_HEIGHT = 21
"""With this many rows to spare, a blank line parts the fields from what is said about them."""
LEAST_FOR_MORE = 24
"""The cells that "More" needs, to join the line of tick boxes."""
MORE_LABEL = 10
"""The cells that "More" takes before the names of the folded fields."""
CHOICE_LINES = 3
CHOICE_LINES_FOR_SEVERAL = 4

# For the rows of a roll call or the like.
NARROWEST_ROW = 30
WIDEST_ROW = 42
ROWS_IN_A_COLUMN = 4
"""Another column is begun for each so many, if there is room."""
LONGEST_LABEL = 22
OUTLOOK_UNDER_ROWS = 3


class FormBody:
    """The lines of a form, and what a click on each part of them means."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.lines: list[Line] = []
        self.targets: dict[Spot, FormField | Choice] = {}
        self._right = 0
        """Where the last piece ended."""
        self.unseen = 0
        """How many rows are on other pages."""

    def put(self, left: int, piece: Line, target: FormField | None = None) -> None:
        """Add a piece to the last line, from that cell. A click on it goes to `target`."""
        taken = self._right if self.lines[-1] else 0
        self.lines[-1] += ((" " * (left - taken), ""), *piece)
        self._right = max(left, taken) + width_of(piece)
        if target:
            self.targets[Spot(len(self.lines) - 1, left, self._right)] = target

    def add_choices(self, field: FormField, most: int, names: ShortNames) -> None:
        """Add the field's candidates, in at most so many lines."""
        drawn = draw_candidates(field.candidates, field.current, self.width, most, names, field.ticked)
        for spot, choice in drawn.spots.items():
            self.targets[spot._replace(row=spot.row + len(self.lines))] = choice
        self.lines += drawn.lines

    def at(self, x: int, y: int) -> FormField | Choice | None:
        """What was drawn in that cell."""
        return next((target for spot, target in self.targets.items() if spot.holds(x, y)), None)


def box(field: FormField, focused: bool, width: int) -> Line:
    """A field's value, in exactly `width` cells."""
    if field.is_tick_box:
        tick = "x" if field.is_ticked else " "
        return fit((("[", "dim"), (tick, "cursor" if focused else "good bold"), ("]", "dim")), width)
    if focused and field.entry.fresh and field.shown != field.text:
        return TextInput(field.shown, fresh=True).draw(width)
    if focused:
        return field.entry.draw(width, field.ghost if field.entry.text else field.placeholder)
    if field.text:
        return fit(((field.shown, ""),), width)
    if field.placeholder:
        return fit(((field.placeholder, "dim"),), width)
    return fit((("·" * min(width, BLANK), "border"),), width)


def label(field: FormField, focused: bool, width: int) -> Line:
    """A field's title in `width` cells, and a space."""
    if focused:
        style = "accent bold"
    elif field.is_row and field.is_changed:
        style = "bold"
    else:
        style = "dim"
    return ((pad(clip_name(field.title, width), width) + " ", style),)


def finding_line(typed: str) -> Line:
    """The line in which a search for a row is typed."""
    return ("Find ", "accent bold"), (typed, "editing"), (" ", "cursor")


def hint_line(field: FormField, width: int) -> Line:
    """The line that says what a field takes."""
    return fit(((field.title, "accent"), (f"  {field.hint}", "dim")), width)


class _ColumnWidths(NamedTuple):
    """The cells that one column gives to its labels, and to its boxes."""

    label: int
    box: int


def _is_long(field: FormField) -> bool:
    """Whether it has a line to itself."""
    return field.param.arg.syntax.shape != "word"


def _is_rare(field: FormField) -> bool:
    return field.param.arg.form.rare


def _least_box(field: FormField) -> int:
    usual = LEAST_BOX_FOR_A_NAME if field.param.arg.choices or field.param.required else LEAST_BOX
    first_text = field.titles.get(field.initial, field.initial)
    return max(usual, min(cells(first_text) + 1, WIDEST_BOX))


def in_rows(fields: Sequence[F], count: int, is_long: Callable[[F], bool] = _is_long) -> list[list[F]]:
    """The fields, `count` to a row. A long one has a row to itself."""
    rows: list[list[F]] = []
    for field in fields:
        last_row_has_room = bool(rows) and len(rows[-1]) != count and not is_long(rows[-1][0])
        if last_row_has_room and not is_long(field):
            rows[-1].append(field)
        else:
            rows.append([field])
    return rows


def _least_columns(fields: Sequence[FormField], count: int) -> list[_ColumnWidths]:
    """The widths that the fields need, at `count` to a row. The rare ones start a row of their own."""
    usual = [field for field in fields if not _is_rare(field)]
    rare = [field for field in fields if _is_rare(field)]
    rows = in_rows(usual, count) + in_rows(rare, count)
    columns = []
    for index in range(count):
        column = [row[index] for row in rows if index < len(row)]
        if column:
            longest_title = max(cells(field.title) for field in column)
            columns.append(_ColumnWidths(label=longest_title + 1, box=max(map(_least_box, column))))
    return columns


class FormGrid:
    """Columns for a form's fields. They are settled once, so that nothing moves while one types."""

    def __init__(self, heads: Sequence[FormField], width: int) -> None:
        self.width = width
        self.unfolded = False
        """Whether the rare fields show even when they are blank."""

        boxes = [field for field in heads if field.in_columns]
        for count in range(MOST_COLUMNS, 0, -1):
            columns = _least_columns(boxes, count)
            spare = width + GAP - sum(column.label + 1 + column.box + GAP for column in columns)
            if spare >= 0:
                break
        self.columns = [
            column._replace(box=min(column.box + spare // len(columns), WIDEST_BOX)) for column in columns
        ]

    @property
    def indent(self) -> int:
        """Where the first column's boxes start."""
        return self.columns[0].label + 1 if self.columns else 0

    def draw(self, body: FormBody, fields: Sequence[FormField], focus: FormField | None) -> None:
        """Add the fields to the body: the boxes, and under them the tick boxes."""
        for row in in_rows([field for field in fields if field.in_columns], len(self.columns)):
            body.lines.append(())
            left = 0
            for field, column in zip(row, self.columns, strict=False):
                room = min(self.width - column.label - 1, WIDEST_TEXT) if _is_long(field) else column.box
                focused = field is focus
                body.put(left, (*label(field, focused, column.label), *box(field, focused, room)), field)
                left += column.label + 1 + room + GAP

        tick_boxes = [field for field in fields if not field.in_columns]
        for index, field in enumerate(tick_boxes):
            focused = field is focus
            piece = (*box(field, focused, TICK_BOX), *label(field, focused, cells(field.title)))
            self.flow(body, piece, field, joins=index > 0)

    def flow(self, body: FormBody, piece: Line, target: FormField, *, joins: bool) -> None:
        """Add a piece after what is on the last line, if it `joins` that and fits; or else on a new line."""
        left = width_of(body.lines[-1]) + GAP - 1 if joins else self.width
        if left + width_of(piece) > self.width:
            body.lines.append(())
            left = self.indent
        body.put(left, fit(piece, min(width_of(piece), self.width - left)), target)


def _draw_heads(body: FormBody, grid: FormGrid, heads: Sequence[FormField], focus: FormField | None) -> None:
    """The usual fields, the rare ones that are on show, and "More" for the rest."""
    usual = [field for field in heads if not _is_rare(field)]
    rare = [field for field in heads if _is_rare(field)]
    unfolded = [field for field in rare if grid.unfolded or field.text]
    folded = [field for field in rare if field not in unfolded]
    grid.draw(body, usual, focus)
    grid.draw(body, unfolded, focus)
    if not folded:
        return

    drawn = usual + unfolded
    ends_in_tick_box = bool(drawn) and not drawn[-1].in_columns
    joins = ends_in_tick_box and body.width - width_of(body.lines[-1]) >= LEAST_FOR_MORE
    taken = width_of(body.lines[-1]) if joins else grid.indent
    names = clip(", ".join(field.title for field in folded), body.width - taken - MORE_LABEL)
    grid.flow(body, (("▸ More", "accent"), (f"  {names}", "dim")), folded[0], joins=joins)


def _draw_ticks(body: FormBody, grid: FormGrid, ticks: Sequence[FormField], focus: FormField | None) -> None:
    """The roll's modifiers, after a label in the first column."""
    if not ticks:
        return
    body.lines.append(())
    body.put(0, (("With", "dim"),))
    for tick in ticks:
        focused = tick is focus
        piece = (*box(tick, focused, TICK_BOX), *label(tick, focused, cells(tick.title)))
        if tick is ticks[0]:
            body.put(grid.indent, fit(piece, min(width_of(piece), grid.width - grid.indent)), tick)
        else:
            grid.flow(body, piece, tick, joins=True)


def _draw_rows(body: FormBody, rows: Sequence[FormField], focus: FormField | None, most: int) -> None:
    """The page of rows that has the focus, running down each column in turn."""
    columns_wanted = math.ceil(len(rows) / ROWS_IN_A_COLUMN)
    columns = max(min(columns_wanted, body.width // NARROWEST_ROW, MOST_COLUMNS), 1)
    height = min(math.ceil(len(rows) / columns), most)

    page_size = height * columns
    focused_index = rows.index(focus) if focus in rows else 0
    first = focused_index // page_size * page_size
    page = rows[first : first + page_size]
    body.unseen = len(rows) - len(page)

    row_width = min(body.width // columns, WIDEST_ROW)
    label_width = min(max(cells(row.title) for row in page), LONGEST_LABEL, row_width // 2) + 1
    box_width = row_width - label_width - 1 - GAP
    for y in range(height):
        body.lines.append(())
        for column, index in enumerate(range(y, len(page), height)):
            row = page[index]
            focused = row is focus
            piece = (*label(row, focused, label_width), *box(row, focused, box_width))
            body.put(column * row_width, piece, row)


def form_body(
    heads: Sequence[FormField],
    ticks: Sequence[FormField],
    rows: Sequence[FormField],
    focus: FormField | None,
    finding: str | None,
    outlook: list[Line],
    grid: FormGrid,
    most: int,
    names: ShortNames,
) -> FormBody:
    """All that is inside a form's frame: its fields, advice on the focused one, and the outlook."""
    body = FormBody(grid.width)
    _draw_heads(body, grid, heads, focus)
    if rows:
        ticks_alone = FormBody(grid.width)
        _draw_ticks(ticks_alone, grid, ticks, focus)
        outlook = shortened(outlook, OUTLOOK_UNDER_ROWS, body.width)
        room = most - len(body.lines) - OUTLOOK_UNDER_ROWS - 1  # One line is for the hint.
        room -= len(ticks_alone.lines)
        _draw_rows(body, rows, focus, max(min(room, MOST_ROWS), 1))
    _draw_ticks(body, grid, ticks, focus)
    if most >= ROOMY_HEIGHT and body.lines:
        body.lines.append(())
    if finding is not None:
        body.lines.append(finding_line(finding))
    elif focus:
        body.lines.append(hint_line(focus, body.width))
        room = most - len(body.lines) - len(outlook)
        wanted = CHOICE_LINES_FOR_SEVERAL if focus.is_many else CHOICE_LINES
        body.add_choices(focus, max(min(room, wanted), 1), names)
    body.lines += outlook
    return body
