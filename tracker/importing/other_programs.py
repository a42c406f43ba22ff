"""Files that we cannot import: what each is, and what the GM can do instead."""

import re

from tracker.core.errors import Refusal
from tracker.importing.roster.headers import header_of_text

_A_ROSTER = "Put the names and numbers in a spreadsheet, headed Name, HP and so on, and import that."
_GCA = (
    "This is an older or exported GURPS Character Assistant (GCA) file. Open the character in GCA 5, save it "
    "as a .gca5 file, and import that."
)
_GCA_DATA = "This is a GURPS Character Assistant (GCA) data file, not a character. Import a .gca5 file."
_FOUNDRY = (
    "This is a Foundry VTT file, which the tracker does not read. If the character came from GCS, import "
    f"the .gcs sheet. {_A_ROSTER}"
)
_OTHER_BESTIARY = (
    "This is a bestiary of Open5e's or 5etools', which the tracker does not read. Import the monster list of "
    "5e-bits/5e-database, 5e-SRD-Monsters.json."
)
_OBSIDIAN_FIX = "Import a note that holds just a table headed Name, HP and so on, or that table as CSV."
_OBSIDIAN_DATA = f"This is data from Obsidian or one of its plugins. {_OBSIDIAN_FIX}"
OBSIDIAN_VAULT = f"is an Obsidian vault. {_OBSIDIAN_FIX}"
_RESAVE = "Save the sheet as .xlsx, .ods or CSV."
_BY_SUFFIX = {
    **dict.fromkeys((".gca", ".gca4"), _GCA),
    **dict.fromkeys((".gdf", ".gds"), _GCA_DATA),
    **dict.fromkeys((".canvas", ".base"), _OBSIDIAN_DATA),
    ".numbers": f"This is an Apple Numbers workbook. {_RESAVE}",
    ".xlsb": f"This is a binary Excel workbook. {_RESAVE}",
}
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
_OBSIDIAN_NOTE = re.compile(r"\A---\r?\n[\w -]+:|^```+ ?(statblock|encounter)", re.MULTILINE)
_TABLE_RULE = re.compile(r"-:? *\| *:?-|\| *:?--")
_MARKUP = re.compile(r"<[?!\w]")
_JSON = re.compile(r'[\[\s]*\{\s*"')
_GCA_MARK = re.compile(r'(?i)<gca\d|GURPS Character Assistant|release="Foundry"')
_TAG = re.compile(r"<(\w+)")
_OLD_GCS_ROOT = re.compile(r"character|template|\w+_list")
_XML_OR_HTML = re.compile(r"(?i)<\?xml|<!doctype|<html|<table")
_SAMPLE = 4096


def refuse_by_name_or_mark(suffix: str, data: bytes) -> None:
    """Refuse a file whose suffix or first bytes show it to be another program's."""
    if suffix in _BY_SUFFIX:
        raise Refusal(_BY_SUFFIX[suffix])
    if data.startswith(_OLD_OFFICE_MARK):
        raise Refusal(f"This is an old Office file, or a workbook with a password. {_RESAVE}")


def refuse_by_text(suffix: str, text: str) -> None:
    """Refuse a file whose text shows it to be another program's."""
    if suffix == ".gca5":
        return  # Its own reader says what is wrong with it.
    start = text[:_SAMPLE].lstrip()
    if _MARKUP.match(start):
        _refuse_markup(suffix, start)
    elif _JSON.match(start):
        is_gcs = suffix == ".gcs" and '"attr_id"' in text
        if not is_gcs:
            _refuse_json(text)
    elif _OBSIDIAN_NOTE.search(text) and not _TABLE_RULE.search(text):
        raise Refusal(f"This is an Obsidian note, whose properties and blocks are not read. {_OBSIDIAN_FIX}")
    elif suffix in (".md", ".markdown"):
        header = header_of_text(text)
        if not header or (header.is_guess and header.delimiter != "|"):
            raise Refusal(f"This is a Markdown note, such as Obsidian's, with no roster. {_OBSIDIAN_FIX}")


def _refuse_markup(suffix: str, start: str) -> None:
    root = _TAG.search(start)
    if root and root[1] == "gca5":
        if suffix in (".gcs", ".json"):
            raise Refusal("This is a GURPS Character Assistant (GCA) sheet. End its name in .gca5.")
        return
    if _GCA_MARK.search(start):
        raise Refusal(_GCA)
    is_old_gcs = root and _OLD_GCS_ROOT.fullmatch(root[1])
    if not is_old_gcs and _XML_OR_HTML.match(start):
        raise Refusal(f"This is another program's XML or HTML, and no GCS or GCA sheet. {_A_ROSTER}")


def _refuse_json(text: str) -> None:
    def has(*keys: str) -> bool:
        return all(f'"{key}":' in text for key in keys)

    if has("profile", "calc") and not has("img"):
        return  # A GCS sheet, under whatever suffix.
    if has("prototypeToken") or has("coreVersion") or has("system", "items") or has("img", "items", "type"):
        raise Refusal(_FOUNDRY)
    if has("players", "encounters") or has("players", "statuses") or has("monsters", "layouts"):
        raise Refusal(_OBSIDIAN_DATA)
    if has("slug", "hit_points") or has("monster", "cr"):
        raise Refusal(_OTHER_BESTIARY)
