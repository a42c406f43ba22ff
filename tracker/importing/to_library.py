"""Putting the characters that were read into the library, and not into the cast."""

from collections import defaultdict

from pydantic import ValidationError

from tracker.core.coerce import refusal_for
from tracker.core.errors import Refusal
from tracker.core.manifest.importing import ImportedSheet
from tracker.core.names import fold
from tracker.core.words import counted, listed, quoted
from tracker.importing.choosing import Wanted, choose_sheets
from tracker.importing.contents import FileContents
from tracker.library.entries import as_stored, shelve
from tracker.library.file import personal_library
from tracker.ruleset import Ruleset
from tracker.session import Member

MOST_NAMED = 6


def store_imported(
    contents: FileContents, wanted: Wanted, source: str, ruleset: Ruleset
) -> tuple[str, list[str]]:
    """Store what is wanted of `contents`, and give the report and the names that were stored.

    No undo reaches the library, so a namesake there is replaced only by an update.
    """
    sheets = choose_sheets(contents.sheets, wanted)
    if not sheets:
        raise Refusal(f"There are no characters in {source}. Choose another file.", "files")
    incoming, twins = _one_of_each_name(sheets, wanted, ruleset)
    with personal_library(ruleset).editing() as shelves:
        namesakes = [who.name for who in shelves.characters if fold(who.name) in incoming]
        if not wanted.update:
            for name in namesakes:
                incoming.pop(fold(name), None)
        if not incoming:
            had = listed(namesakes, most=MOST_NAMED)
            raise Refusal(f"The library has {had} already. To replace what is there, add update.", "update")
        shelve(shelves.characters, list(incoming.values()))

    names = [who.name for who in incoming.values()]
    stored = listed(names) if len(names) <= MOST_NAMED else counted(len(names), "character")
    lines = [f"Stored {stored} in the library, from {source}. In any session: add {quoted(names[0])}"]
    if namesakes and wanted.update:
        lines.append(f"Replaced the library's {listed(namesakes)}.")
    elif namesakes:
        lines.append(f"The library keeps its own {listed(namesakes)}. To replace what is there, add update.")
    if twins:
        lines.append(f"Of those with one name, only the first was taken: {listed(twins)}.")
    lines += _remarks([sheet for sheet in sheets if fold(sheet.name) in incoming])
    if contents.maps or contents.scenes:
        lines.append("Its maps and scenes were left. Import one, and then use store.")
    return "\n".join([*lines, *contents.remarks]), names


def _remarks(sheets: list[ImportedSheet]) -> list[str]:
    """What there is to say of each. Those of whom it is the same share a line."""
    names = defaultdict(list)
    for sheet in sheets:
        if sheet.remarks:
            names[" ".join(sheet.remarks)].append(sheet.name)
    return [f"{listed(group, most=MOST_NAMED)}: {remarks}" for remarks, group in names.items()]


def _one_of_each_name(
    sheets: list[ImportedSheet], wanted: Wanted, ruleset: Ruleset
) -> tuple[dict[str, Member], list[str]]:
    """Each as the library keeps them, by folded name; and the names that came more than once."""
    incoming: dict[str, Member] = {}
    twins = []
    for sheet in sheets:
        fields = sheet.fields | {"id": "x", "name": sheet.name}
        if wanted.pc:
            fields["pc"] = True
        try:
            who = ruleset.member.model_validate(fields)
        except ValidationError as error:
            raise Refusal(f"{sheet.name}: {refusal_for(error)}", "files") from None
        stored = as_stored(who)
        if fold(stored.name) in incoming and not who.copy_of:
            twins.append(stored.name)
        incoming.setdefault(fold(stored.name), stored)
    return incoming, list(dict.fromkeys(twins))
