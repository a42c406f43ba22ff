"""Telling what kind of file or folder a path is, and reading it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tracker.cast.lifetimes import travelling
from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.manifest.importing import FileKind, ImportedSheet
from tracker.core.model import printable
from tracker.core.names import fold
from tracker.core.words import counted, listed
from tracker.importing import other_programs
from tracker.importing.bestiary import bestiary_contents, is_bestiary
from tracker.importing.contents import FileContents
from tracker.importing.paths import WORKBOOKS, entries_of, is_folder
from tracker.importing.roster.rows import read_roster
from tracker.library.file import PersonalLibrary, personal_library
from tracker.ruleset import Ruleset, ruleset_of
from tracker.session import Session, SessionDraft
from tracker.storage import places
from tracker.storage.atomic import reason
from tracker.storage.decoding import guess_notice, read_bytes, read_text
from tracker.storage.load import session_from_text

MOST_FAULTS = 12
MOST_OTHERS_NAMED = 6
_OPENS_AS_A_SAVE = re.compile(r"(?i)(\s|#.*\n)*+format\s*=")
_NO_SHEETS = "Only a workbook has sheets. Leave out sheet=."
_ZIP_MARK = b"PK\x03\x04"


def read_all(
    paths: Iterable[Path], scratch: SessionDraft, encoding: str | None = None, sheet: str | None = None
) -> FileContents:
    """Everything in those files and folders; or a refusal that names each file at fault."""
    contents = FileContents()
    faults = []
    ruleset = ruleset_of(scratch.session)
    files: list[Path] = []
    for path in paths:
        if _holds_sheets(path):
            files += _sheets_in(path, contents, ruleset)
        else:
            files.append(path)

    for file in dict.fromkeys(files):
        try:
            found = _read(file, scratch, encoding, sheet)
        except Refusal as refusal:
            faults += str(refusal).split("\n")
        else:
            _note_origins(found.sheets, file, encoding, sheet)
            contents.sheets += found.sheets
            contents.maps += found.maps
            contents.scenes += found.scenes
            contents.remarks += found.remarks
            contents.is_bestiary |= found.is_bestiary
        if len(faults) > MOST_FAULTS:
            faults = [*faults[:MOST_FAULTS], "There is more besides."]
            break
        if len(contents.sheets) > limits.CAST:
            raise Refusal(f"A cast stops at {limits.CAST:,} characters. Import fewer.", "files")
    if faults:
        raise Refusal("\n".join([*faults, "Nothing was imported."]), "files")
    return contents


def sheet_kinds(ruleset: Ruleset) -> list[FileKind]:
    """The games' own kinds of file, each of which holds one character."""
    kinds: list[FileKind] = []
    for game in ruleset.games:
        kinds += game.vocabulary.files
    return kinds


def _note_origins(
    sheets: list[ImportedSheet], file: Path, encoding: str | None, worksheet: str | None
) -> None:
    """Note where each came from. Someone from a save or the library keeps their first file."""
    place = {
        "file": printable(str(file.resolve())),
        "encoding": encoding,
        "sheet": worksheet and printable(worksheet),
    }
    seen = Counter[str]()
    for sheet in sheets:
        if not sheet.fields.get("origin"):
            own = {"name": sheet.name, "namesake": seen[fold(sheet.name)], "rules": sheet.rules}
            sheet.fields["origin"] = place | own
        seen[fold(sheet.name)] += 1


def _holds_sheets(path: Path) -> bool:
    return is_folder(path) and path.suffix.lower() not in (*WORKBOOKS, ".numbers")


def _sheets_in(folder: Path, contents: FileContents, ruleset: Ruleset) -> list[Path]:
    """The games' own sheets in a folder. What else is there is remarked on in `contents`."""
    suffixes = [kind.suffixes[0] for kind in sheet_kinds(ruleset)]
    shown = printable(str(folder))
    try:
        entries = entries_of(folder)
    except OSError as error:
        raise Refusal(f"Cannot read {shown}: {reason(error)}.", "files") from None
    sheets = [entry for entry in entries if entry.suffix.lower() in suffixes and not is_folder(entry)]
    if not sheets and is_folder(folder / ".obsidian"):
        raise Refusal(f"{shown} {other_programs.OBSIDIAN_VAULT}", "files")
    if not sheets:
        fix = "Name a file in it, or a folder that does."
        raise Refusal(f"{shown} holds no {listed(suffixes, 'or')} sheets. {fix}", "files")
    if others := [printable(entry.name) for entry in entries if entry not in sheets]:
        contents.remarks.append(
            f"Passed over {counted(len(others), 'other item')}: {listed(others, most=MOST_OTHERS_NAMED)}."
        )
    return sheets


def _read(path: Path, scratch: SessionDraft, encoding: str | None, worksheet: str | None) -> FileContents:
    suffix = path.suffix.lower()
    name = printable(path.name)
    ruleset = ruleset_of(scratch.session)
    library = personal_library(ruleset)
    if path == library.path:
        return _read_library(library, encoding, worksheet)

    kind = next((kind for kind in sheet_kinds(ruleset) if suffix in kind.suffixes), None)
    most_bytes = kind.most_bytes if kind else limits.FILE_BYTES
    data = b"" if is_folder(path) else read_bytes(path, most_bytes)
    with _naming(name):
        other_programs.refuse_by_name_or_mark(suffix, data)
        if data.startswith(_ZIP_MARK):
            from tracker.importing.roster.workbook import (
                read_workbook,
            )  # It brings zipfile and an XML parser.

            contents = read_workbook(data, scratch, worksheet)
            if encoding:
                contents.remarks.append(f"{name} is a workbook, so encoding= was not used for it.")
            return contents
        if suffix in WORKBOOKS:
            raise Refusal("It is no workbook inside. Save it again, or end its name in .csv if it is text.")
        if worksheet:
            raise Refusal(_NO_SHEETS)
        text, is_guess = read_text(data, encoding)

    contents = _from_text(text, path, kind, scratch)
    if is_guess:
        fix = "undo, and import it with another, like encoding=cp1250"
        contents.remarks.insert(0, guess_notice(name, fix))
    return contents


def _read_library(library: PersonalLibrary, encoding: str | None, worksheet: str | None) -> FileContents:
    if worksheet:
        raise Refusal(f"{library.path.name}: {_NO_SHEETS}")
    if encoding:
        raise Refusal("The library is read in one way. Leave out encoding=.")
    contents = _from_save(library.contents())
    contents.remarks += library.notices()
    return contents


def _from_text(text: str, path: Path, kind: FileKind | None, scratch: SessionDraft) -> FileContents:
    """A save, a bestiary, a game's own sheet, or else a roster. `kind` is what the suffix says."""
    suffix = path.suffix.lower()
    ruleset = ruleset_of(scratch.session)
    if suffix == places.SUFFIX or (not kind and _OPENS_AS_A_SAVE.match(text)):
        return _from_save(session_from_text(text, path.name, ruleset))
    with _naming(printable(path.name)):
        other_programs.refuse_by_text(suffix, text)
        if is_bestiary(text):
            return bestiary_contents(text)
        if not kind:
            kind = next((other for other in sheet_kinds(ruleset) if re.match(other.opening, text)), None)
        if kind:
            return FileContents([kind.read(text, printable(path.stem), suffix)])
        return read_roster(text, scratch)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Puts the file's name before each line of a refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal("\n".join(f"{name}: {line}" for line in str(refusal).split("\n"))) from None


def _from_save(session: Session) -> FileContents:
    return FileContents(
        [ImportedSheet(who.name, travelling(who)) for who in session.cast.values()],
        ruleset_of(session).maps.worth_keeping(session),
        scenes=list(session.prepared.values()),
    )
