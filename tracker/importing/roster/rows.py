"""Reading a roster: a row of headings, then one character a row."""

from collections.abc import Iterator
from itertools import islice

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.manifest.importing import ImportedSheet
from tracker.core.names import fold
from tracker.core.stored.character import OwnStat
from tracker.core.words import listed
from tracker.importing.contents import FileContents
from tracker.importing.roster.cells import WITHHELD, BadCell, sheets_from
from tracker.importing.roster.columns import (
    BONUS,
    NAME,
    SHOWN_AS,
    STAT,
    RosterColumn,
    columns_for,
    is_newer,
    squashed,
)
from tracker.importing.roster.copies import evident_copies
from tracker.importing.roster.grid import Grid, GridRow, declared_delimiter, rows_of
from tracker.importing.roster.headers import LONGEST_HEADING_SHOWN, NO_NAMES, Header, header_of_text, is_aside
from tracker.importing.roster.other_games import settle_columns
from tracker.importing.roster.own_stats import MOST_COLUMNS_NAMED, StatColumns
from tracker.ruleset import ruleset_of
from tracker.session import SessionDraft

MOST_ROWS = 20 * limits.CAST
MOST_FAULTS = 10
MOST_HIDDEN_NAMED = 12
NOTES = RosterColumn("notes")
_PLAYER_HEADINGS = ("player", "playername", "playedby")
_NO_PLAYER = ("", "gm", "dm", "me", "npc", "none", "nobody", "no", "na", "monster", "enemy")
_TOO_MANY = f"A cast stops at {limits.CAST:,} characters. Import fewer rows."


def read_roster(text: str, scratch: SessionDraft) -> FileContents:
    """The characters in CSV text. `scratch` is a draft to try the cells on, which is then thrown away."""
    if not text.strip():
        raise Refusal("The file is empty. Check that it is the right one.")
    header = header_of_text(text)
    if not header:
        raise Refusal(NO_NAMES)
    _, table = declared_delimiter(text)
    rows = rows_of(table, header.delimiter)
    return read_grid(Grid(list(islice(rows, MOST_ROWS + 1))), header, scratch)


def read_grid(grid: Grid, header: Header, scratch: SessionDraft) -> FileContents:
    """The characters in the rows below `header`. Refuses, naming the rows at fault, if there are any."""
    if len(grid.rows) > MOST_ROWS:
        raise Refusal(_TOO_MANY)
    rows = [row for row in grid.rows if header.is_above(row) and not header.is_spare(row.cells)]
    characters = [row for row in rows if not _is_aside(grid, header, row)]

    # The header was found without knowing which games this session has.
    known = zip(header.columns, columns_for(header.headings, ruleset_of(scratch.session)), strict=True)
    header = header._replace(columns=[found or own for found, own in known])
    header, reasons = settle_columns(header, characters, scratch)
    _refuse_twin_columns(header)
    scratch.remarks.clear()  # From here on, what the fields remark on is about this roster's rows.

    contents = FileContents()
    faults = []
    stats = StatColumns(header)
    for row in rows:
        if fault := _take_row(contents, grid, header, row, scratch, stats):
            faults.append(fault)
        if len(contents.sheets) > limits.CAST:
            raise Refusal(_TOO_MANY)
        if len(faults) >= MOST_FAULTS:
            break
    if faults:
        raise Refusal("\n".join(faults))
    if not contents.sheets:
        raise Refusal(f"It has headings on row {header.row}, and nobody below them. Add one character a row.")

    contents.remarks += _about_columns(header, reasons, stats)
    contents.remarks += _about_bonuses(header, contents.sheets, scratch)
    contents.remarks += _mark_the_played(header, contents.sheets)
    contents.remarks += dict.fromkeys(scratch.remarks)
    contents.remarks += _about_hidden(grid, header, characters)
    _mark_copies(contents.sheets)
    return contents


def _is_aside(grid: Grid, header: Header, row: GridRow) -> bool:
    return row.number in grid.titles or is_aside(row.cells, header.name_in(row.cells))


def _take_row(
    contents: FileContents,
    grid: Grid,
    header: Header,
    row: GridRow,
    scratch: SessionDraft,
    stats: StatColumns,
) -> str | None:
    """Add a row's characters to `contents`, or give what is wrong with it."""
    number, cells = row
    beyond_the_headings = cells[len(header.headings) :]
    if any(beyond_the_headings):
        fix = f'Head that column, or put quotes round a cell that holds "{header.delimiter}".'
        return f"Row {number} has more cells than there are headings. {fix}"
    if (number, header.columns.index(NAME)) in grid.continued:
        return f"Row {number} shares its name with the row above, in a merged cell. Give each one row."

    filled: dict[RosterColumn, str] = {}
    others: dict[int, str] = {}
    for index, (column, cell) in enumerate(zip(header.columns, cells, strict=False)):
        if column and column.field != STAT and cell:
            filled[column] = f"{filled[column]} ; {cell}" if column in filled else cell
        elif cell:
            others[index] = cell
    if not filled or _is_aside(grid, header, row):
        if any(cell.strip(":-") for cell in cells):
            contents.remarks.append(f"Row {number} holds no character, and was passed over.")
        return None

    own = stats.of_row(number, others)
    for misfit in _misfits(filled, scratch, own):
        index = header.columns.index(misfit.column)
        others[index] = filled.pop(misfit.column)
        stats.add_misfit(own, number, index, others[index], str(misfit))
    try:
        sheets = sheets_from(filled, scratch, own)
    except BadCell as bad:
        return f"Row {number}, column {header.label(header.columns.index(bad.column))}: {bad}"
    if number in grid.hidden_rows:
        for sheet in sheets:
            sheet.fields["hidden"] = True
    contents.sheets += sheets
    return None


def _misfits(cells: dict[RosterColumn, str], scratch: SessionDraft, stats: list[OwnStat]) -> list[BadCell]:
    """The cells that a newer field cannot take, such as a Move of "fast"."""
    newer = {column: cell for column, cell in cells.items() if is_newer(column, ruleset_of(scratch.session))}
    newer.pop(WITHHELD, None)  # As a stat, it would no longer keep anything back.
    misfits = []
    while newer:
        try:
            sheets_from(newer | {NAME: "trial"}, scratch, stats)
            break
        except BadCell as bad:
            misfits.append(bad)
            del newer[bad.column]
    return misfits


def _refuse_twin_columns(header: Header) -> None:
    seen: dict[str, int] = {}
    for index, column in enumerate(header.columns):
        if not column or column == NOTES:
            continue
        first = seen.setdefault(fold(column.name), index)
        if first != index:
            both = f"{header.label(first)} and {header.label(index)}"
            raise Refusal(f"Columns {both} both give {column.name}. Rename one, or remove it.")


def _about_columns(header: Header, reasons: dict[int, str], stats: StatColumns) -> Iterator[str]:
    if header.is_guess:
        names = header.label(header.columns.index(NAME))
        yield f"With no Name heading, row {header.row} was read as headings and column {names} as names."
    yield from stats.remarks()
    if "alias" in map(squashed, header.headings) and SHOWN_AS not in header.columns:
        yield "Players see the names, and not the Alias column. To have them see that, head it Shown as."
    for reason in dict.fromkeys(reasons.values()):
        titles = [stats.title(index)[:LONGEST_HEADING_SHOWN] for index in reasons if reasons[index] == reason]
        yield f"No field was taken from {listed(titles, most=MOST_COLUMNS_NAMED)}: {reason}."


def _about_bonuses(header: Header, sheets: list[ImportedSheet], scratch: SessionDraft) -> Iterator[str]:
    if BONUS in header.columns and any(sheet.fields.get("init_dice") for sheet in sheets):
        column = header.label(header.columns.index(BONUS))
        dice = scratch.session.rules.init_dice
        yield f"Column {column} gave initiative dice, with bonuses added to {dice}."


def _about_hidden(grid: Grid, header: Header, characters: list[GridRow]) -> Iterator[str]:
    """What was read though the spreadsheet does not show it."""
    hidden_rows = []
    for row in characters:
        name = header.name_in(row.cells)
        if name and row.number in grid.hidden_rows:
            hidden_rows.append(f"row {row.number} ({name})")
    if hidden_rows:
        rows = listed(hidden_rows, most=MOST_HIDDEN_NAMED)
        yield f"The spreadsheet hides {rows}. Anyone new from there is hidden from the players too."

    hidden_columns = []
    for index in grid.hidden_columns:
        if any(row.cell(index) for row in characters):
            hidden_columns.append(f"column {header.label(index)}")
    if hidden_columns:
        yield f"Read though hidden in the spreadsheet: {listed(hidden_columns, most=MOST_HIDDEN_NAMED)}."


def _mark_the_played(header: Header, sheets: list[ImportedSheet]) -> list[str]:
    """With no column that says who is a PC, those with a player's name are. Returns any remark on it."""
    if any(column and column.field in ("pc", "npc") for column in header.columns):
        return []
    played = [sheet for sheet in sheets if _has_a_player(sheet)]
    for sheet in played:
        sheet.fields["pc"] = True
    return ["Those with a player's name are PCs."] if played else []


def _has_a_player(sheet: ImportedSheet) -> bool:
    for stat in sheet.fields.get("stats", []):
        stat = OwnStat.model_validate(stat)
        if squashed(stat.name) in _PLAYER_HEADINGS:
            return squashed(stat.text) not in _NO_PLAYER
    return False


def _mark_copies(sheets: list[ImportedSheet]) -> None:
    """Rows such as Thug 1 and Thug 2 are copies, which players count in the order that they meet them."""
    hidden = {sheet.name for sheet in sheets if sheet.fields.get("hidden")}
    copies = evident_copies((sheet.name for sheet in sheets), hidden)
    for sheet in sheets:
        if sheet.name in copies:
            sheet.fields["copy_of"] = copies[sheet.name]
