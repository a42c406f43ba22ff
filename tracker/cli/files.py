"""Calls that create, read or restore a save, and exit. Each imports for itself what the others do without."""

import shutil
import sys
from argparse import Namespace
from datetime import datetime
from pathlib import Path
from random import Random

from tracker.core.commands.draft import Draft
from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.core.words import counted
from tracker.ruleset import RULESET
from tracker.session import Session, SessionDraft
from tracker.storage import backups, places
from tracker.storage.for_players import load_for_players
from tracker.storage.journal import read_history
from tracker.storage.load import ReadFailed, Unreadable, load
from tracker.storage.save import SaveFile, create
from tracker.storage.syncing.recovery import for_a_reader
from tracker.verbs.settings import game_names, with_games

PIPED_WIDTH = 100


def warn(notice: str) -> None:
    """Print a notice on standard error."""
    print(notice, file=sys.stderr, flush=True)


def load_to_read(path: Path, for_players: bool = False) -> Session:
    """Load a session without locking it, and print its notices unless it is for players."""
    if for_players:  # The notices quote the GM's log.
        return load_for_players(path)
    found = for_a_reader(path, load(path, warn))
    for notice in found.notices:
        warn(notice)
    return found.session


def call_new(given: Namespace) -> None:
    """`tracker new`: create a session."""
    path = places.find_save(given.words[0])
    session = load(places.example_path(given.example)) if given.example else RULESET.session()
    if given.games:
        session = with_games(session, game_names(session, given.games.split(",")))
    create(path, session)
    places.remember(path)
    print(f"Created {printable(str(path))}")


def call_check(given: Namespace) -> None:
    """`tracker check`: load a save or a rule file, which refuses it with all that is wrong."""
    path = places.find_save(given.words[0])
    holds = _checked_rules(path) or counted(len(load_to_read(path).cast), "character")
    print(f"{printable(str(path))} is sound: {holds}.")


def _checked_rules(path: Path) -> str:
    """Check a rule file, and say whose rules it holds. Blank if it is no rule file."""
    from tracker.importing.rule_files import rule_file_at, take_game_beside  # No other call needs these.
    from tracker.table_rules import checked

    found = rule_file_at(path)
    if not found:
        return ""
    scratch: SessionDraft = Draft(RULESET.session(), Random())
    take_game_beside(scratch, found)
    rules = checked(found.text, found.file_name, scratch.session)
    return f"the rules of {rules.title} ({rules.name})"


def call_list(_: Namespace) -> None:
    """`tracker list`: print the known sessions."""
    saves = places.known_saves()
    for path in saves:
        changed = datetime.fromtimestamp(path.stat().st_mtime)
        print(printable(f"{path.stem:<24} {changed:%Y-%m-%d %H:%M}  {path}"))
    if not saves:
        warn("There are no sessions yet. Start one with: tracker NAME")
    warn(f"Examples, for tracker demo: {', '.join(places.example_names())}")


def call_show(given: Namespace) -> None:
    """`tracker show`: print the table as text."""
    from tracker.ui.apps.printout import printout

    path = places.find_save(given.words[0])
    session = load_to_read(path, given.players)
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else PIPED_WIDTH
    print(printout(session, read_history(path, session.revision), width, given.players))


def call_export(given: Namespace) -> None:
    """`tracker export`: write a recap or the cast."""
    from tracker.exporting.files import export_text, write_export

    if given.csv and given.last:
        raise Refusal("A cast list is as things stand now. Give either --csv or --last.")
    path = places.find_save(given.words[0])
    session = load_to_read(path, given.players)
    history = read_history(path, session.revision)
    text = export_text(session, history, players=given.players, csv=given.csv, last=given.last)
    if given.output:
        write_export(Path(given.output), text)
        print(f"Wrote {printable(given.output)}")
    else:
        sys.stdout.write(text)


def call_restore(given: Namespace) -> None:
    """`tracker restore`: list a save's backups, or go back to one."""
    path = places.find_save(given.words[0])
    if len(given.words) == 1:
        _list_backups(path)
        return
    name = given.words[1]
    try:
        save = SaveFile.open(path, "tracker restore")
    except ReadFailed:
        raise
    except Unreadable:
        _restore_over_broken_file(path, name)
    else:
        _restore_as_a_step(save, name)


def _list_backups(path: Path) -> None:
    from tracker.commands.controls.saves import describe

    found = backups.backups(path)
    if not found:
        raise Refusal(f"{printable(str(path))} has no backups.")
    print("\n".join(f"{backup.name}: {describe(backup)}" for backup in found))


def _restore_over_broken_file(path: Path, name: str) -> None:
    backup = backups.find_backup(path, name)
    kept = backups.restore_file(path, backup)
    print(f"Restored {backup.name}.")
    if kept:
        print(f"The file that would not open is kept as {printable(str(kept))}")


def _restore_as_a_step(save: SaveFile, name: str) -> None:
    from tracker.commands.controls.saves import Restore
    from tracker.engine import Engine

    try:
        for notice in save.take_notices():
            warn(notice)
        engine = Engine(save)
        reply = Restore(name=name).perform(engine)
        engine.secure()
        print(reply.text)
    finally:
        save.close()
