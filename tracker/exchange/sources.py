"""Telling what kind of file or folder a path is, and reading it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.core.words import counted, listed
from tracker.exchange import gcs, other_programs
from tracker.exchange.haul import Haul, Sheet
from tracker.exchange.library import personal_library, stored_maps
from tracker.exchange.paths import WORKBOOKS, entries_of, is_folder
from tracker.exchange.spreadsheet import read_roster
from tracker.session import Session, SessionDraft
from tracker.storage import places
from tracker.storage.atomic import reason
from tracker.storage.decoding import guess_notice, read_bytes, read_text
from tracker.storage.load import session_from_text
from tracker.table.in_play import travelling

MOST_FAULTS = 12
_ZIP_MARK = b"PK\x03\x04"


def read_all(
    paths: Iterable[Path], scratch: SessionDraft, encoding: str | None = None, sheet: str | None = None
) -> Haul:
    """Everything in those files and folders; or a refusal that names each file at fault."""
    haul, faults = Haul(), []
    files = [file for path in paths for file in (_sheets_in(path, haul) if _holds_sheets(path) else [path])]
    for file in dict.fromkeys(files):
        try:
            found = _read(file, scratch, encoding, sheet)
        except Refusal as refusal:
            faults += str(refusal).split("\n")
        else:
            haul.sheets += found.sheets
            haul.maps += found.maps
            haul.remarks += found.remarks
        if len(faults) > MOST_FAULTS:
            faults[MOST_FAULTS:] = ["There is more besides."]
            break
        if len(haul.sheets) > limits.CAST:
            raise Refusal(f"A cast stops at {limits.CAST:,} characters. Import fewer.", "files")
    if faults:
        raise Refusal("\n".join([*faults, "Nothing was imported."]), "files")
    return haul


def _holds_sheets(path: Path) -> bool:
    return is_folder(path) and path.suffix.lower() not in (*WORKBOOKS, ".numbers")


def _sheets_in(folder: Path, haul: Haul) -> list[Path]:
    shown = printable(str(folder))
    try:
        entries = entries_of(folder)
    except OSError as error:
        raise Refusal(f"Cannot read {shown}: {reason(error)}.", "files") from None
    sheets = [entry for entry in entries if entry.suffix.lower() == ".gcs" and not is_folder(entry)]
    if not sheets and is_folder(folder / ".obsidian"):
        raise Refusal(f"{shown} {other_programs.OBSIDIAN_VAULT}", "files")
    if not sheets:
        raise Refusal(f"{shown} holds no .gcs sheets. Name a file in it, or a folder that does.", "files")
    if others := [printable(entry.name) for entry in entries if entry not in sheets]:
        haul.remarks.append(f"Passed over {counted(len(others), 'other item')}: {listed(others, most=6)}.")
    return sheets


def _read(path: Path, scratch: SessionDraft, encoding: str | None, sheet: str | None) -> Haul:
    suffix, name = path.suffix.lower(), printable(path.name)
    if path == personal_library().path:
        haul = _from_save(personal_library().contents())
        haul.remarks += personal_library().notices()
        return haul
    is_gcs = suffix in (".gcs", ".json", *gcs.OTHER_FILES)
    data = b"" if is_folder(path) else read_bytes(path, gcs.FILE_BYTES if is_gcs else limits.FILE_BYTES)
    with _naming(name):
        other_programs.refuse_by_name_or_mark(suffix, data)
        if data.startswith(_ZIP_MARK):
            from tracker.exchange.workbook import read_workbook

            return read_workbook(data, scratch, sheet)
        if suffix in WORKBOOKS:
            raise Refusal("It is no workbook inside. Save it again, or end its name in .csv if it is text.")
        if sheet:
            raise Refusal("Only a workbook has sheets. Leave out sheet=.")
        text, is_guess = read_text(data, encoding)
    if suffix == places.SUFFIX or (not is_gcs and re.match(r"(?i)(\s|#.*\n)*+format\s*=", text)):
        haul = _from_save(session_from_text(text, path.name))
    else:
        with _naming(name):
            other_programs.refuse_by_text(suffix, text)
            if is_gcs or re.match(r'\s*(\{\s*"|<\?xml)', text):
                haul = Haul([gcs.read_gcs(text, printable(path.stem), suffix)])
            else:
                haul = read_roster(text, scratch)
    if is_guess:
        haul.remarks.insert(0, guess_notice(name, "undo, and import it with another, like encoding=cp1250"))
    return haul


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal("\n".join(f"{name}: {line}" for line in str(refusal).split("\n"))) from None


def _from_save(session: Session) -> Haul:
    return Haul([Sheet(who.name, travelling(who)) for who in session.cast.values()], stored_maps(session))
