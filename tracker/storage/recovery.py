"""Finding play that a save's file lacks as it opens: in a spare copy, or in the journal."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from tracker.changes import changes_between
from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.core.words import quoted
from tracker.ruleset import Ruleset, ruleset_of
from tracker.session import Session
from tracker.storage.backups import backups, checkpoint, existing_checkpoint
from tracker.storage.divergence import STEPS_COMPARED, lacking, replayed
from tracker.storage.journal import Journal, read_history
from tracker.storage.load import Unreadable, load
from tracker.storage.rescue import spares_of

BEFORE_SYNC = "before sync"
SPARE_COPY = "spare copy"
LAST_PLAYED = "last played here"


class Spare(NamedTuple):
    path: Path
    session: Session
    written: datetime

    def notice(self, save: Path, checkpoint_name: str | None) -> str:
        found = (
            f"A spare copy of {self.written:%a %d %b, %H:%M} has play that never reached "
            f"{printable(save.name)}."
        )
        shown = printable(str(self.path))
        if checkpoint_name:
            return f"{found} Bring it back with: restore {checkpoint_name}\nThe copy is {shown}"
        return f"{found} Go to it with: open {quoted(shown)}"


def keep(save: Path, session: Session, name: str) -> str | None:
    """The name of a checkpoint that holds `session`; None if none can be written."""
    with suppress(Refusal):
        return (existing_checkpoint(save, session, name) or checkpoint(save, session, name)).name
    return None


def spare_notices(save: Path, session: Session) -> list[str]:
    """For whoever only reads the save. Writes nothing."""
    return [spare.notice(save, None) for spare in _spares_to_mention(save, session)]


def recover(save: Path, session: Session) -> list[str]:
    """Keep as checkpoints the play that the file lacks, and return what the GM must be told."""
    spares = list(_spares_to_mention(save, session))
    notices = [spare.notice(save, keep(save, spare.session, SPARE_COPY)) for spare in spares]
    last = Journal(save).last_revision()
    accounted_for = {"", session.revision, *(spare.session.revision for spare in spares)}
    # A file with no revision is a fresh start, whatever was once played under its name.
    if session.revision and last not in accounted_for:
        notices += _recover_from_journal(save, session, last)
    return notices


def _spares_to_mention(save: Path, session: Session) -> Iterator[Spare]:
    for path in spares_of(save):
        with suppress(Unreadable, OSError):
            spare, written = load(path, ruleset=ruleset_of(session)), path.stat().st_mtime
            if not changes_between(session, spare):
                continue
            if any(record.id == spare.revision for record in read_history(save, session.revision)):
                continue
            # A GM who was told, and has played on since, has chosen.
            if written <= save.stat().st_mtime and existing_checkpoint(save, spare, SPARE_COPY):
                continue
            yield Spare(path, spare, datetime.fromtimestamp(written))


def _recover_from_journal(save: Path, session: Session, last: str) -> list[str]:
    """The file was replaced while it was closed, or the last play never reached it."""
    records = list(islice(read_history(save, last), STEPS_COMPARED))
    if not (lost := lacking(records, session, read_history(save, session.revision))):
        return []
    rebuilt = (replayed(start, records) for start in chain([session], _backed_up(save, ruleset_of(session))))
    played = next(filter(None, rebuilt), None)
    # What leads from neither the file nor a backup is some other save's journal.
    if played is None or not changes_between(session, played):
        return []
    name = keep(save, played, LAST_PLAYED)
    way_back = f"Go back to that play with: restore {name}" if name else "No checkpoint could be written."
    return [f"{printable(save.name)} {lost.summary}. {way_back}\n{lost.listing}"]


def _backed_up(save: Path, ruleset: Ruleset) -> Iterator[Session]:
    for backup in backups(save):
        with suppress(Unreadable):
            yield load(backup.path, ruleset=ruleset)
