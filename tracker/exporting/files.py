"""Writing out a recap, or the cast as a spreadsheet."""

import codecs
import zlib
from contextlib import suppress
from itertools import chain
from pathlib import Path

from tracker.cast.fields import filled, find_field
from tracker.core.coerce import to_text
from tracker.core.errors import Refusal
from tracker.core.history import History
from tracker.core.model import printable
from tracker.core.names import fold
from tracker.exporting.recap import gm_recap, players_recap
from tracker.importing.roster.columns import COPY_OF, SHOWN_AS, column_for, lacking_signs, place_of
from tracker.importing.roster.copies import evident_copies
from tracker.importing.roster.effect_cells import spell_effects
from tracker.importing.roster.grid import csv_text
from tracker.public.view import public_cast, public_view
from tracker.ruleset import Ruleset, ruleset_of
from tracker.session import Member, Session
from tracker.storage import places
from tracker.storage.atomic import reason, write_atomically, write_new
from tracker.storage.decoding import read_bytes

_FIRST_COLUMNS = ("name", "pc")
_CSV_START = csv_text([_FIRST_COLUMNS]).strip()
_MOST_BYTES = 256 * 2**20
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def export_text(session: Session, history: History, players: bool, csv: bool, last: bool = False) -> str:
    """The table's recap, or with `csv` its cast; the GM's version, or the `players`'."""
    session = session.table
    if csv:
        return _spreadsheet(session, players)
    write_recap = players_recap if players else gm_recap
    recap = write_recap(session, history, last)
    return recap + _seal(recap.encode()).decode()


def write_export(path: Path, text: str) -> None:
    """Write an export to a file. It replaces nothing but an untouched recap for the same readers."""
    shown = printable(str(path))
    if path.suffix.lower() == places.SUFFIX:
        raise Refusal(f"{shown} is a name for a save. End it in .md or .csv.", "file")
    if path.suffix.lower() in _WORKBOOKS:
        raise Refusal(f"{shown} would be no workbook. End it in .csv, which any spreadsheet opens.", "file")
    data = text.encode()
    is_cast_list = text.startswith(_CSV_START)
    if is_cast_list:  # Without the mark, Excel garbles accents.
        data = codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n")
    try:
        if not path.exists():
            write_new(path, data)
        elif is_cast_list:
            raise Refusal(f"{shown} exists, and a cast list replaces no file. Choose another name.", "file")
        elif _is_earlier_version(read_bytes(path, _MOST_BYTES), data):
            write_atomically(path, data)
        else:
            raise Refusal(
                f"{shown} exists, and is not an untouched recap for the same readers. Choose another name.",
                "file",
            )
    except (OSError, ValueError) as error:
        raise Refusal(f"Cannot write {shown}: {reason(error)}.", "file") from None


def _seal(recap: bytes) -> bytes:
    """A recap's last line, by which a later export can tell that nobody has edited it."""
    return b"\n<!-- Table Tracker recap %08x -->\n" % zlib.crc32(recap)


def _is_earlier_version(old: bytes, new: bytes) -> bool:
    """Whether `old` is an untouched recap for the readers of `new`. Players may have a link to theirs."""
    body = old[: -len(_seal(b""))]
    return old == body + _seal(body) and _readers(old) == _readers(new)


def _readers(recap: bytes) -> list[bytes]:
    """A recap's third line, which says whom it is for; nothing if it is shorter."""
    return recap.split(b"\n")[2:3]


def _spreadsheet(session: Session, players: bool) -> str:
    rows = _players_rows(session) if players else _gm_rows(session)
    columns = _columns(rows, ruleset_of(session))
    grid = [columns]
    for row in rows:
        cells = {fold(name): text for name, text in row.items()}
        grid.append([cells.get(fold(name), "") for name in columns])
    return csv_text(grid)


def _columns(rows: list[dict[str, str]], ruleset: Ruleset) -> list[str]:
    """Those that the rows fill, and any blank ones without which `import` would misread them."""
    spellings = dict.fromkeys(chain(_FIRST_COLUMNS, *rows))
    columns = list({fold(name): name for name in spellings}.values())
    while blank := _blank_columns_needed(columns, ruleset):
        columns += blank
    return sorted(columns, key=lambda name: place_of(column_for(name, ruleset), ruleset))


def _blank_columns_needed(columns: list[str], ruleset: Ruleset) -> list[str]:
    known = filter(None, (column_for(name, ruleset) for name in columns))
    fields = {column.field for column in known}
    needed = [game.vocabulary.roster.signs[0] for game, _ in lacking_signs(ruleset, fields)]
    for game in ruleset.games:
        needed += game.vocabulary.roster.companions(fields)
    return [name for name in dict.fromkeys(needed) if name not in columns]


def _gm_rows(session: Session) -> list[dict[str, str]]:
    fields = [field for field in ruleset_of(session).fields.values() if field.rosters.included]
    cast = session.cast.values()
    copies = evident_copies((who.name for who in cast), {who.name for who in cast if who.hidden})
    rows = []
    for who in cast:
        row = {entry.name: text for entry, text in filled(session, who, fields)}
        row["effects"] = spell_effects(who.effects)
        row[SHOWN_AS.name] = to_text(who.alias)
        row["revealed"] = _still_on_the_sheet(who.revealed, who, session)
        row["withheld"] = _still_on_the_sheet(who.withheld, who, session)
        if who.name not in copies:
            row[COPY_OF.name] = to_text(who.copy_of)
        row["notes"] = to_text(who.notes)  # With real line breaks, which a command's spelling lacks.
        not_blank = {name: text for name, text in row.items() if text}
        rows.append(not_blank | {"name": who.name, "pc": to_text(who.pc)})
    return rows


def _still_on_the_sheet(names: list[str], who: Member, session: Session) -> str:
    """Those field names as a cell, without any that an import would refuse, such as a lost die's."""
    kept = []
    for name in names:
        with suppress(Refusal):
            find_field(who, name, at=session)
            kept.append(name)
    return to_text(kept)


def _players_rows(session: Session) -> list[dict[str, str]]:
    """The PCs, and whoever else is on the players' screen."""
    view = public_view(session, History(), log_lines=0)
    met = {who.name for who in view.characters} | {who.name for track in view.tracks for who in track.seats}
    if view.map:
        met |= {who.name for state in view.map.states for who in state.occupants}
    return [
        dict(who.revealed) | {"name": who.name, "pc": to_text(who.pc), "effects": to_text(list(who.effects))}
        for who in public_cast(session)
        if who.pc or who.name in met
    ]
