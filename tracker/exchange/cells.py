"""From the cells of one row of a roster to a character's sheet."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from pydantic import ValidationError

from tracker.core import limits
from tracker.core.coerce import join_items, refusal_for, split_items, whole_number
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.exchange.columns import Column, is_yes, kind_of, number_text, place_of
from tracker.exchange.haul import Sheet
from tracker.session import Member, Session, SessionDraft
from tracker.table.fields import find_field

_NAME, _COPIES = Column("name"), Column("copies")
_ON_TRIAL = "roster row"


class BadCell(Exception):
    def __init__(self, column: Column, cause: Refusal) -> None:
        super().__init__(str(cause))
        self.column = column


def sheets_from(cells: Mapping[Column, str], scratch: SessionDraft) -> list[Sheet]:
    """One sheet; or, for a row with a count, that many copies, each with its own dice rolled."""
    with _blaming(_NAME):
        if _NAME not in cells:
            raise Refusal("The name is blank. Fill it in, or delete the row.")
        name = Member(id=_ON_TRIAL, name=" ".join(cells[_NAME].split())).name
    with _blaming(_COPIES):
        count = whole_number(number_text(cells.get(_COPIES, "").lstrip("xX×"), int) or "1")
        if not 0 <= count <= limits.CAST:
            raise Refusal(f"The number of copies runs from 0 to {limits.CAST:,}.")
    sheets = [_sheet(name, cells, scratch) for _ in range(count)]
    for sheet in sheets if count > 1 else ():
        sheet.fields["copy_of"] = name
    return sheets


def _sheet(name: str, cells: Mapping[Column, str], scratch: SessionDraft) -> Sheet:
    who = scratch.cast[_ON_TRIAL] = Member(id=_ON_TRIAL, name=name)
    for column in sorted((column for column in cells if column not in (_NAME, _COPIES)), key=place_of):
        with _blaming(column):
            for field, text in _meaning(column, cells[column], scratch.session, who):
                if text:
                    find_field(who, field).write(scratch, who, text)
            Member.model_validate(who.model_dump(exclude_defaults=True, warnings=False))
    given = {*who.model_fields_set, *who.model_dump(exclude_defaults=True)} - {"id", "name"}
    return Sheet(name, who.model_dump(include=given))


def _meaning(column: Column, cell: str, session: Session, who: Member) -> list[tuple[str, str]]:
    """The fields that a cell sets, with their text as `set` takes it."""
    kind, line = kind_of(column.field), cell.replace("\n", " ")
    if column.field == "npc":
        return [("pc", str(fold(cell) == "pc" or not (fold(cell) == "npc" or is_yes(cell))))]
    if kind is bool or (column.field == "type" and fold(cell) in ("pc", "npc")):
        return [(column.name if kind is bool else "pc", str(is_yes(cell)))]
    if column.field == "hp" and (gauge := re.fullmatch(r"([^/]+)/([^/]+)", line)):
        return [("max_hp", number_text(gauge[2], int)), ("hp", number_text(gauge[1], int))]
    if kind is int or kind is float:
        return [(column.name, number_text(line, kind))]
    if column.field == "skill.*":
        field, level = "ua_skills" if "%" in line else "skills", number_text(line, int)
        known = find_field(who, field).text(session, who)
        return [(field, join_items([*split_items(known), f"{column.key}={level}"]) if level else "")]
    if column.key:
        value = find_field(who, column.name).read(session, who)
        if isinstance(value, bool):
            return [(column.name, str(is_yes(cell)))]
        return [(column.name, number_text(line, int) if isinstance(value, int) else line)]
    if kind is str:
        return [(column.name, line)]
    items = cell.replace("\n", "; ")
    if column.field == "notes" and ";" not in items:
        items += ";"  # Else each comma of a sentence would start another note.
    return [("ua_skills" if column.field == "skills" and "%" in cell else column.name, items)]


@contextmanager
def _blaming(column: Column) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise BadCell(column, refusal) from None
    except ValidationError as error:
        raise BadCell(column, refusal_for(error)) from None
