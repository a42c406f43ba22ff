"""Reading a whole hand-written document: its format, then its values, then its references."""

import re
from contextlib import suppress

from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.toml.findings import Findings, Location, TooManyProblems
from tracker.ruleset import Ruleset
from tracker.session import Session
from tracker.storage.format import migrate
from tracker.storage.format.format_1 import with_one_waiting_list
from tracker.storage.format.migrate import Document
from tracker.storage.handwritten.loose_ends import loose_ends
from tracker.storage.handwritten.reader import DocumentReader

_QUOTED_NAME = re.compile(r'"(.*?)"')


def read_document(document: Document, ruleset: Ruleset, findings: Findings) -> Session | None:
    """As much of the session as can be read, with each problem added to `findings`."""
    current = _in_current_format(document, findings)
    if current is None:
        return None
    current = with_one_waiting_list(current)  # In any format, `due` may be written on a character.
    reader = DocumentReader(findings, ruleset.session)
    with suppress(TooManyProblems):
        session = reader.session(current)
        if session and not reader.lost_much:
            _report_loose_ends(session, reader, findings)
        return session
    return None


def _in_current_format(document: Document, findings: Findings) -> Document | None:
    """The document, migrated and without its format key. None if its format is not one that we read."""
    key = next((key for key in document if key.lower() == "format"), None)
    if key is None:
        fix = f"Make format = {migrate.FORMAT} the first line; or rule_file = 1, if this is a rule file."
        findings.add(Location(), f"The format is missing. {fix}")
        return document
    written = document.pop(key)
    try:
        return migrate.migrated(document, migrate.format_of(written))
    except Refusal as refusal:
        findings.add(Location().key(key), str(refusal))
        return None


def _report_loose_ends(session: Session, reader: DocumentReader, findings: Findings) -> None:
    """Those that only follow from a problem which is reported already are passed over."""
    for path, message in loose_ends(session):
        spot = reader.top.find(path)
        about = _QUOTED_NAME.search(message)
        names_what_was_lost = about is not None and fold(about[1]) in reader.lost_names
        if spot not in reader.lost_spots and not names_what_was_lost:
            findings.add(spot, message)
