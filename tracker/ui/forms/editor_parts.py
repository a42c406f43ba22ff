"""What the editor is made of: sections of single values and lists, all built from what each field says."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.cast.fields import SheetEntry
from tracker.commands.spec import Param
from tracker.core.coerce import join_items, split_items, to_text
from tracker.core.commands.arguments import Choice, FormRows, Opt
from tracker.core.manifest.game import Game
from tracker.core.names import fold
from tracker.core.sheet.fields import Field, ListColumn, Listing
from tracker.session import Member, Session
from tracker.ui.forms.field import FormField

RARE_SECTION = "Bookkeeping"


@lru_cache(512)
def _param(title: str, *, is_switch: bool, takes_slash: bool) -> Param:
    """A stand-in for a command's argument, from which a form's field learns how to behave."""
    arg = Opt("", title=title, open=True, rows=FormRows(takes_slash=lambda _: takes_slash))
    return Param(title, arg, bool if is_switch else str, required=False)


class Cell(FormField):
    """One box of the editor."""

    def __init__(self, name: str, column: ListColumn, text: str, *, takes_slash: bool = False) -> None:
        is_switch = column.kind == "switch"
        if is_switch:
            text = "yes" if text in ("true", "yes") else ""
        param = _param(column.title, is_switch=is_switch, takes_slash=takes_slash)
        super().__init__(param, name, text, column.hint)
        self.column = column
        self.offered = [Choice(choice) for choice in column.choices]

    @property
    def value(self) -> str:
        """What it holds, as `set` takes it."""
        return to_text(bool(self.text)) if self.param.is_flag else self.meant


def _column_of(field: Field) -> ListColumn:
    return ListColumn(field.title, field.hint, field.kind, field.choices, needed=False)


def _takes_slash(field: Field) -> bool:
    """Whether a value may hold a slash: a gauge of one's own reads 2/3, and dice may be halved."""
    return field.name in ("init_dice", "stat.*")


class EditedSheet(NamedTuple):
    """Whose values the editor starts with."""

    session: Session
    who: Member
    is_group: bool
    """Whether several are edited at once. `who` is then a blank sheet."""

    def text(self, field: Field, key: str = "") -> str:
        """What the field holds, as it would be typed."""
        return "" if self.is_group else SheetEntry(field, key).text(self.session, self.who)

    def cell(self, field: Field, key: str = "") -> Cell:
        """A box for the field. A blank number shows, in grey, what it is worked out to be."""
        entry = SheetEntry(field, key)
        column = _column_of(field)
        if key:
            column = column._replace(title=f"{key}: {field.title}")
        cell = Cell(entry.name, column, self.text(field, key), takes_slash=_takes_slash(field))
        if not cell.text and not self.is_group and field.kind in ("number", "gauge"):
            cell.placeholder = to_text(entry.read(self.session, self.who))
        return cell


class EditorRow:
    """One item of a list: a box for its name, and one for each further column."""

    def __init__(self, cells: list[Cell]) -> None:
        self.cells = cells
        self.was = cells[0].text
        """Its name on the sheet; blank if it is not there yet."""
        self.source: EditorRow | None = None
        """The row of another list that brought it."""
        self.brought_as = ""
        self.follows = False
        """It is on the sheet just as a row of another list would bring it, and that row has changed."""

    @property
    def name(self) -> str:
        first = self.cells[0]
        return first.meant if first.touched else first.text

    @property
    def texts(self) -> list[str]:
        return [cell.meant for cell in self.cells]

    @property
    def initial_texts(self) -> list[str]:
        return [cell.initial for cell in self.cells]

    @property
    def is_new(self) -> bool:
        return bool(self.name) and not self.was

    @property
    def is_changed(self) -> bool:
        return any(cell.is_changed for cell in self.cells)

    def is_chosen(self, columns: int) -> bool:
        """Whether its first boxes must be set. In a row that follows another, any typed value must."""
        if self.follows:
            return any(cell.touched for cell in self.cells[:columns])
        return any(cell.is_changed for cell in self.cells[:columns])

    def fill(self, parts: Sequence[str]) -> None:
        """Put those parts in its first boxes."""
        for cell, text in zip(self.cells, parts, strict=False):
            if cell.text != text:
                cell.entry.set(text, fresh=True)

    def wipe(self) -> None:
        """Blank every box, which removes the item."""
        for cell in self.cells:
            cell.entry.set("")
            cell.touched = True
        if self.was:
            self.cells[0].placeholder = f"{self.was} is removed"


class EditorList:
    """Rows of boxes: a list; or the fields that share a `*`; or a list with such fields as more columns."""

    def __init__(self, sheet: EditedSheet, field: Field, keyed: Sequence[Field]) -> None:
        """`keyed` are the fields with a `*`. `field` is the list, or else the first of them."""
        self.sheet = sheet
        self.field = field
        self.is_list = field.keys is None
        self.can_grow = self.is_list or field.any_key
        key_label = field.keys.label if field.keys else ""
        self.title = key_label if key_label and not self.can_grow else field.title
        self.listing = field.editor.listing or _one_column(field)

        own = {column.field for column in self.listing.columns}
        self._keyed = [other for other in keyed if other.name not in own and not other.editor.rare]
        """The fields of the columns after the list's own."""
        rare = [other for other in keyed if other.editor.rare and other.name != self.listing.renames]
        self._unseen = rare if self.is_list else []
        """The fields that have no column, but go along with an item that is renamed."""

        self.columns = [*self.listing.columns, *map(_column_of, self._keyed)]
        if field.any_key:
            self.columns[1] = self.columns[1]._replace(title="Value", needed=True)

        if field.keys:
            items: Iterable[Sequence[str]] = ([key] for key in field.keys.of(sheet.who))
        else:
            items = map(self.listing.split, split_items(sheet.text(field)))
        self.rows = [self._row(parts) for parts in items]
        self.keep_a_blank_row()

    def _row(self, parts: Sequence[str] = ()) -> EditorRow:
        """A row for the item with those parts. With none, it is a blank row to add to."""
        key = parts[0] if parts else ""
        own = self.listing.columns
        cells = []
        for column, text in zip(own, parts or [""] * len(own), strict=True):
            name = column.field.replace("*", key) or f"{self.field.name}.{key}"
            cells.append(Cell(name, column, text))
        for field, column in zip(self._keyed, self.columns[len(own) :], strict=True):
            text = self.sheet.text(field, key) if key else ""
            cells.append(Cell(SheetEntry(field, key).name, column, text, takes_slash=_takes_slash(field)))
        for cell in cells:
            cell.hint = cell.hint or _first_example(self.field.hint)
        if not key:
            cells[0].placeholder = "+ add"
        return EditorRow(cells)

    def keep_a_blank_row(self) -> None:
        """End the list with a blank row to add to, if it can grow."""
        ends_blank = bool(self.rows) and not (self.rows[-1].was or self.rows[-1].name)
        if self.can_grow and not ends_blank:
            self.rows.append(self._row())

    def cells_of(self, row: EditorRow) -> list[Cell]:
        """The boxes of that row that can be typed in."""
        if not self.can_grow:
            return row.cells[1:]
        return row.cells if row.name or row.was else row.cells[:1]

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in self.rows for cell in self.cells_of(row)]

    def follow(self, source: "EditorList") -> None:
        """Hold the rows that those of another list bring, unless they have been changed or removed."""
        for row in source.rows:
            parts = source.listing.brings(self.sheet.who, row.texts) if row.is_new else ()
            self._bring(row, parts)
            if row.was:
                self._keep_in_step(row, source.listing)

    def _keep_in_step(self, source: EditorRow, listing: Listing) -> None:
        """If the sheet has just what `source` once brought, show in its place what `source` now brings."""
        row = next((row for row in self.rows if row.was == source.was), None)
        if row is None or not (source.is_changed or row.follows):
            return
        own = len(self.listing.columns)
        earlier = list(listing.brings(self.sheet.who, source.initial_texts))
        if row.initial_texts[:own] != earlier:
            return
        row.follows = source.is_changed
        if not any(cell.touched for cell in row.cells[:own]):
            parts = listing.brings(self.sheet.who, source.texts) if source.name == source.was else ()
            row.fill(parts or earlier)

    def _bring(self, source: EditorRow, parts: Sequence[str]) -> None:
        """Add, update or drop the row that `source` brings, so that it holds those parts."""
        row = next((row for row in self.rows if row.source is source), None)
        place = self.rows.index(row) if row else len(self.rows) - 1
        if row and row.name and fold(row.name) != fold(row.brought_as):
            row.source = None  # Another name makes it another item, so the one that was brought comes back.
            row = None
        if row and any(cell.touched for cell in row.cells):
            return

        others = [other for other in self.rows if other is not row]
        if not parts or any(fold(other.name) == fold(parts[0]) for other in others):
            self.rows = others
            return

        if row is None:
            row = self._row()
            row.source = source
            self.rows.insert(place, row)
        row.brought_as = parts[0]
        row.fill(parts)

    def lacking(self) -> Cell | None:
        """A box that a changed row needs filled."""
        for row in self.rows:
            # Blanking the value of a stat or the like deletes it.
            may_be_blank = row.was and not self.is_list
            if row.name and row.is_changed and not may_be_blank:
                for cell in row.cells:
                    if cell.column.needed and not cell.text:
                        return cell
        return None

    def pairs(self) -> Iterator[tuple[str, str]]:
        """What `set` must be given for the changes: each field's name, with its value."""
        if self.is_list:
            yield from self._whole_list()
        else:
            yield from self._dropped_keys()
        for row in self.rows:
            if row.name:
                yield from self._keyed_values(row)

    def _dropped_keys(self) -> Iterator[tuple[str, str]]:
        for row in self.rows:
            if row.was and row.was != row.name:
                yield SheetEntry(self.field, row.was).name, ""

    def _whole_list(self) -> Iterator[tuple[str, str]]:
        """The list with all its items, if any of its own columns has changed."""
        own = len(self.listing.columns)
        if any(row.is_chosen(own) for row in self.rows):
            yield from self._renamings()
            items = [self.listing.join(row.texts[:own]) for row in self.rows if row.name]
            yield self.field.name, join_items(items)

    def _renamings(self) -> Iterator[tuple[str, str]]:
        if not self.listing.renames:
            return
        # A row that takes another's name is left to the list, in which it then means that other item.
        taken = {fold(row.was) for row in self.rows}
        for row in self.rows:
            if row.was and row.name and fold(row.name) not in taken:
                yield self.listing.renames.replace("*", row.was), row.name

    def _keyed_values(self, row: EditorRow) -> Iterator[tuple[str, str]]:
        """The row's further columns: those that changed; or, under a new name, all that are filled."""
        has_new_name = row.name != row.was
        keyed_cells = row.cells[len(self.listing.columns) :]
        for field, cell in zip(self._keyed, keyed_cells, strict=True):
            is_wanted = bool(cell.text) if has_new_name else cell.is_changed
            if is_wanted:
                yield SheetEntry(field, row.name).name, cell.value

        if has_new_name and row.was:
            for field in self._unseen:
                if text := self.sheet.text(field, row.was):
                    yield SheetEntry(field, row.name).name, text


def _one_column(field: Field) -> Listing:
    """The listing of a field that declares none: each item is only a name."""
    column = ListColumn(field.keys.label or "Name") if field.keys else _column_of(field)
    return Listing((column._replace(kind="text", hint=""),), split=lambda item: [item], join="".join)


def _first_example(hint: str) -> str:
    """A list's hint, which spells whole items for a command, cut down for one box."""
    first_clause, _, _ = hint.partition("; ")
    if "=" in hint:
        return first_clause.replace("=", " ")
    return first_clause if "like" in hint else hint


Part = Cell | EditorList


class Section(NamedTuple):
    """The boxes and lists under one heading."""

    game: str
    """The game's title; blank for the fields that every table has."""
    title: str
    parts: list[Part]

    @property
    def cells(self) -> list[Cell]:
        """Every box that can be typed in, in order."""
        cells = []
        for part in self.parts:
            if isinstance(part, EditorList):
                cells += part.cells
            else:
                cells.append(part)
        return cells

    @property
    def is_touched(self) -> bool:
        return any(cell.touched for cell in self.cells)


def section_of(cell: FormField, sections: Sequence[Section]) -> Section:
    """The section that has that box."""
    return next(section for section in sections if cell in section.cells)


def sections_of(sheet: EditedSheet, game: Game, *, rare: bool) -> list[Section]:
    """The sections of a game's usual fields; or the one section of its rare ones."""
    fields = [field for field in game.fields if field.write]
    list_stores = {field.stores for field in fields if field.kind == "list"}
    keyed_by_store: dict[str, list[Field]] = {}
    for field in fields:
        if field.keys:
            keyed_by_store.setdefault(_store_of(field), []).append(field)

    sections: dict[str, list[Part]] = {}
    for field in fields:
        if field.editor.rare != rare:
            continue
        title = RARE_SECTION if rare else (field.section or game.title)
        parts = sections.setdefault(title, [])
        keyed = keyed_by_store.get(_store_of(field), [])
        if field.keys and rare:
            parts += (sheet.cell(field, key) for key in field.keys.of(sheet.who))
        elif field.keys:
            # Those of one store are the columns of one list, which the first of them brings.
            if _store_of(field) not in list_stores and field is keyed[0]:
                parts.append(EditorList(sheet, field, keyed))
        elif field.kind != "list":
            parts.append(sheet.cell(field))
        elif not sheet.is_group:  # One list written to several would wipe out what each of them has.
            parts.append(EditorList(sheet, field, keyed))

    game_title = game.title if game.name else ""
    return [Section(game_title, title, parts) for title, parts in sections.items() if parts]


def _store_of(field: Field) -> str:
    """The attribute of a character in which the field is kept."""
    attribute, _, _ = field.stores.partition(".")
    return attribute
