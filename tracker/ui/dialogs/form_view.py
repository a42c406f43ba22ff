"""Laying a form's fields out."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.ui.dialogs.candidates import candidate_rows
from tracker.ui.dialogs.form_field import FormField
from tracker.ui.draw.text import Line, cells, clip_name, fit, pad, width_of

CELL_WIDTH = 36
LONGEST_LABEL = 22


class FieldArea(NamedTuple):
    """Where a field was drawn, for the mouse."""

    row: int
    left: int
    right: int
    field: FormField


def _box(field: FormField, focused: bool, width: int) -> Line:
    return (
        field.entry.draw(width, field.ghost)
        if focused
        else fit(((field.text, "field"),), width, fill_style="field")
    )


def _piece(field: FormField, focused: bool, room: int) -> Line:
    label = "accent bold" if focused else "" if field.param.required else "dim"
    if field.param.is_flag:
        return (f"[{'x' if field.text else ' '}]", "cursor" if focused else ""), (f" {field.name}", label)
    roomy = field.param.arg.shape != "word"
    least = 30 if roomy else 9 if field.param.required else 6 if field.param.arg.choices else 4
    width = max(least, cells(field.entry.text + (field.ghost if focused else "")) + 1)
    return (f"{field.name} ", label), *_box(field, focused, min(width, room - cells(field.name) - 1))


def _heads(
    fields: Sequence[FormField], focus: FormField | None, width: int
) -> tuple[list[Line], list[FieldArea]]:
    lines: list[Line] = []
    areas = []
    for field in fields:
        piece = _piece(field, field is focus, width)
        if lines and width_of(lines[-1]) + 2 + width_of(piece) <= width:
            lines[-1] += (("  ", ""),)
        else:
            lines.append(())
        left = width_of(lines[-1])
        areas.append(FieldArea(len(lines) - 1, left, left + width_of(piece), field))
        lines[-1] += piece
    return lines, areas


def _grid(
    rows: Sequence[FormField], focus: FormField | None, width: int, most: int, top: int
) -> tuple[list[Line], list[FieldArea]]:
    """Down each column, a page at a time."""
    columns = max(width // CELL_WIDTH, 1)
    height = min(-(-len(rows) // columns), most)
    first = (rows.index(focus) if focus in rows else 0) // (height * columns) * (height * columns)
    page, room = rows[first : first + height * columns], width // columns
    label_width = min(max(cells(row.name) for row in page), LONGEST_LABEL, room // 2) + 1
    lines: list[Line] = [()] * height
    areas = []
    for index, row in enumerate(page):
        label = "accent bold" if row is focus else "bold" if row.text != row.initial else "dim"
        box = _box(row, row is focus, room - label_width - 2)
        lines[index % height] += (
            (pad(clip_name(row.name, label_width - 1), label_width - 1) + " ", label),
            *box,
            ("  ", ""),
        )
        areas.append(
            FieldArea(top + index % height, index // height * room, (index // height + 1) * room, row)
        )
    return lines, areas


def form_body(
    heads: Sequence[FormField],
    rows: Sequence[FormField],
    focus: FormField | None,
    finding: str | None,
    outlook: list[Line],
    width: int,
    most: int,
) -> tuple[list[Line], list[FieldArea]]:
    lines, areas = _heads(heads, focus, width)
    if rows:
        outlook = outlook[:3]
        grid, more = _grid(rows, focus, width, max(min(most - len(lines) - 4, 16), 1), len(lines))
        lines, areas = lines + grid, areas + more
    if finding is not None:
        lines.append((("Find: ", "dim"), (finding, "editing"), (" ", "cursor")))
    elif focus:
        place = f" ({rows.index(focus) + 1} of {len(rows)})" if focus.is_row else ""
        lines.append(((f"{focus.name}{place}: {focus.hint}", "dim"),))
        room = min(max(most - len(lines) - len(outlook), 1), 4 if focus.is_many else 3)
        lines += candidate_rows(focus.candidates, focus.current, width, room, focus.ticked)
    return lines + outlook, areas
