"""Reading each character's own file again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os.path import isfile
from pathlib import Path
from typing import NamedTuple

from tracker.core.errors import Refusal, about
from tracker.core.manifest.importing import ImportedSheet
from tracker.core.names import fold
from tracker.core.stored.base_session import find_many
from tracker.core.stored.character import Origin
from tracker.core.words import listed, quoted
from tracker.importing.arrivals import take_initiative_skill
from tracker.importing.choosing import Wanted
from tracker.importing.sources import read_all, sheet_kinds
from tracker.importing.updates import Updates
from tracker.ruleset import ruleset_of
from tracker.session import Member, Session, SessionDraft

MOST_FILES_NAMED = 3


class _Source(NamedTuple):
    """A file, and the way in which it was read."""

    file: str
    encoding: str | None
    worksheet: str | None


@dataclass
class OwnSheets:
    """The newer sheets, by the id of the character that each is for, and the files that gave them."""

    by_id: dict[str, ImportedSheet] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def read_own_files(scratch: SessionDraft, wanted: Wanted) -> OwnSheets:
    """Read the file that each chosen character came from.

    A file that has gone is named, and holds up nobody else. A file at fault refuses all.
    """
    chosen = _chosen(scratch, wanted)
    by_source: dict[_Source, list[tuple[Member, Origin]]] = defaultdict(list)
    for who in chosen:
        if origin := who.origin:
            by_source[_Source(origin.file, origin.encoding, origin.sheet)].append((who, origin))
    if not by_source:
        raise Refusal("Nobody to update has a file on record. Name it once: import FILE update", "files")

    found = OwnSheets()
    absences: list[str] = []
    for source, group in by_source.items():
        if isfile(source.file):  # noqa: PTH113 (Path's raises on a name that is too long)
            path = Path(source.file)
            contents = read_all([path], scratch, source.encoding, source.worksheet)
            absences += _match(found, path, contents.sheets, group)
            found.remarks += contents.remarks
        else:
            names = listed(who.name for who, _ in group)
            fix = "If it has moved, name it once: import FILE update"
            absences.append(f"Cannot update {names}: {source.file} is missing. {fix}")
    if not found.by_id:
        raise Refusal("\n".join(absences), "files")

    found.remarks = [*absences, *_passed_over(scratch.session, chosen, wanted), *found.remarks]
    return found


def _passed_over(session: Session, chosen: list[Member], wanted: Wanted) -> Iterator[str]:
    """Tells of those whom the GM may have expected the update to reach."""
    if wanted.only or wanted.party:
        if without_a_file := [who.name for who in chosen if not who.origin]:
            yield f"Passed over, with no file on record: {listed(without_a_file)}."
    elif not session.chronicle.preparing:
        scenes = [scene.name for scene in session.prepared.values() if any(who.origin for who in scene.cast)]
        if scenes:
            yield f"Prepared scenes are left as they are: {listed(scenes)}. Open one to update its cast."


def update_from(draft: SessionDraft, found: OwnSheets, wanted: Wanted) -> None:
    """Refresh each character from their newer sheet. Nobody joins the cast or the order."""
    updates = Updates(draft, wanted.keep_dropped)
    remarks = list(found.remarks)
    for key in list(draft.cast):
        if key not in found.by_id:
            continue
        old = draft.cast[key]
        sheet = found.by_id[key]
        fields = dict(sheet.fields)
        if wanted.pc:
            fields["pc"] = True
        if sheet.is_rolled and old.max_hp is not None:
            fields.pop("max_hp", None)  # They keep the health that was rolled for them.
        who = updates.refresh(old, fields)
        take_initiative_skill(draft, who, sheet.score)
        if sheet.remarks:
            remarks.append(" ".join([f"{sheet.name}:", *sheet.remarks]))

    draft.value = [who.name for who in updates.updated]
    headline = f"Updated {listed(draft.value)} from {listed(found.files, most=MOST_FILES_NAMED)}."
    draft.lines = [headline, *updates.report(), *dict.fromkeys(remarks), *draft.lines]


def _chosen(scratch: SessionDraft, wanted: Wanted) -> list[Member]:
    cast = scratch.session.cast
    if not wanted.only and not wanted.party:
        scene = scratch.session.open_scene
        return scene.cast if scene else list(cast.values())
    with about("only"):
        group = find_many(scratch.session, cast, list(wanted.only)) if wanted.only else []
    named = {who.id for who in group}
    return [who for who in cast.values() if who.id in named or (wanted.party and who.pc)]


def _match(
    found: OwnSheets, path: Path, sheets: list[ImportedSheet], group: Sequence[tuple[Member, Origin]]
) -> list[str]:
    """Add each character's sheet to `found`, and give what to say of those who are no longer in the file."""
    anyone, _ = group[0]
    is_a_sheet = any(path.suffix.lower() in kind.suffixes for kind in sheet_kinds(ruleset_of(anyone)))
    # A bestiary shares the suffix .json with a GCS sheet.
    holds_one = is_a_sheet and not any(sheet.rules for sheet in sheets)
    by_name: dict[str, list[ImportedSheet]] = defaultdict(list)
    for sheet in sheets:
        by_name[fold(sheet.name)].append(sheet)

    lost = []
    for who, origin in group:
        namesakes = sheets if holds_one else by_name[fold(origin.name)]
        if origin.namesake < len(namesakes) or (namesakes and who.copy_of):
            found.by_id[who.id] = namesakes[min(origin.namesake, len(namesakes) - 1)]
        else:
            lost.append(f"Cannot update {who.name}: {path.name} no longer has {origin.name}.")

    if len(lost) < len(group):
        found.files.append(path.name)
    if lost:
        fix = f"import {quoted(str(path))} update"
        lost.append(f"If it has them under another name, rename them to match, and then: {fix}")
    return lost
