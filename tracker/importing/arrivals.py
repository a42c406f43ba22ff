"""Bringing what was read into the session, and reporting it."""

from collections.abc import Iterator
from typing import Any

from tracker.cast import membership
from tracker.cast.fields import find_field
from tracker.cast.lifetimes import Stored
from tracker.cast.numbering import highest_number
from tracker.changes import dump
from tracker.core.coerce import to_text
from tracker.core.errors import Refusal
from tracker.core.manifest.importing import ImportedSheet
from tracker.core.names import exactly, fold, new_id
from tracker.core.order.scores import seat_all
from tracker.core.sheet.effects import rounds_behind
from tracker.core.stored.base_session import default_track, track_of
from tracker.core.words import counted, listed, quoted
from tracker.importing.choosing import Wanted, choose_map, choose_scenes, choose_sheets
from tracker.importing.contents import FileContents
from tracker.importing.roster.columns import skilled_initiative
from tracker.importing.updates import Updates
from tracker.ruleset import ruleset_of
from tracker.session import Member, PreparedScene, SessionDraft
from tracker.verbs.newcomers_rules import bring_their_rules
from tracker.verbs.scenes import keep_scene


def bring_in(draft: SessionDraft, contents: FileContents, wanted: Wanted, source: str) -> None:
    """Add or update what is wanted of `contents`. `source` is what the report calls its files."""
    if contents.is_bestiary and not wanted.only:
        fix = "Store them for add with to=library, or take some with only=NAME."
        raise Refusal(f"{source} lists {len(contents.sheets):,} creatures. {fix}", "to")
    sheets = choose_sheets(contents.sheets, wanted)
    board = choose_map(contents.maps, wanted)
    scenes = [_take_scene(draft, scene, wanted.hidden) for scene in choose_scenes(contents.scenes, wanted)]
    if not (sheets or board or scenes):
        raise Refusal(f"There are no characters in {source}. {_what_else_to_take(contents)}", "files")
    if not sheets and (wanted.pc or wanted.update):
        option = "pc" if wanted.pc else "update"
        fix = "Leave it out, or choose some with party or only=."
        raise Refusal(f"{option} is for characters of the cast, and this takes none. {fix}", option)

    arrivals = _Arrivals(draft, sheets, wanted)
    details: list[str] = []
    for sheet in sheets:
        details += arrivals.take(sheet)
    bring_their_rules(draft, arrivals.added)
    _seat(draft, arrivals.scores)
    _start_timed_effects(draft, arrivals.added)
    if board:
        board = ruleset_of(draft.session).maps.bring_in(draft, board, wanted.hidden)

    updated = arrivals.updates.updated
    still_seen = ",".join(quoted(who.name) for who in updated if not who.hidden)
    if wanted.hidden and still_seen:
        details.append(f"Only newcomers were hidden. To hide the rest: hide {still_seen}")
    headline = _headline(arrivals, board, scenes, source)
    draft.lines = [headline, *arrivals.updates.report(), *details, *contents.remarks, *draft.lines]
    if not (board or scenes or wanted.only or wanted.party):
        _mention_what_was_left(draft, contents)
    draft.value = [who.name for who in (*arrivals.added, *updated)]


def _what_else_to_take(contents: FileContents) -> str:
    if contents.scenes:
        return f"Take a scene from it, such as: scene={quoted(contents.scenes[0].name)}"
    if contents.maps:
        return f"Take a map from it, such as: map={quoted(contents.maps[0].name)}"
    return "Choose another file."


def _headline(arrivals: "_Arrivals", board: Any, scenes: list[str], source: str) -> str:
    imported = []
    if arrivals.added:
        imported.append(listed(who.name for who in arrivals.added))
    if board:
        imported.append(f"the map {board.name} ({counted(len(board.states), 'state')})")
    if scenes:
        noun = "scenes" if len(scenes) > 1 else "scene"
        imported.append(f"the prepared {noun} {listed(scenes)}")

    deeds = []
    if imported:
        deeds.append("imported " + ", and ".join(imported))
    if arrivals.updates.updated:
        deeds.append("updated " + listed(who.name for who in arrivals.updates.updated))
    sentence = " and ".join(deeds) + f" from {source}."
    return sentence[0].upper() + sentence[1:]


def _mention_what_was_left(draft: SessionDraft, contents: FileContents) -> None:
    if contents.scenes:
        scenes = listed(scene.name for scene in contents.scenes)
        draft.say(f"Its prepared scenes were left: {scenes}. Take them with scene=NAME, or scene=*.")
    if contents.maps:
        maps = listed(board.name for board in contents.maps)
        draft.say(f"Its maps were left: {maps}. Take one with map=NAME.")


def take_initiative_skill(draft: SessionDraft, who: Member, score: float | None) -> bool:
    """Write a roster's Initiative as a skill, if it is one for this character, and say whether it was.

    For someone refreshed, the stat that makes a score a skill may be on their sheet already.
    """
    if score is None or not score.is_integer() or not skilled_initiative(ruleset_of(who), dump(who)):
        return False
    find_field(who, "initiative").write(draft, who, to_text(score))
    return True


def _seat(draft: SessionDraft, scores: list[tuple[Member, float]]) -> None:
    """Put characters in the order by their scores.

    A refresh keeps places in the order, so only those without one take their score.
    """
    track = track_of(draft.session, "init")
    left = {who.id: who.name for who, _ in scores if who.benched or track.seat(who.id)}
    if joining := [(who, to_text(score)) for who, score in scores if who.id not in left]:
        seat_all(draft, "init", joining)
    if left:
        draft.say(f"Already in the order, or benched, so given no new score: {listed(left.values())}.")


def _start_timed_effects(draft: SessionDraft, added: list[Member]) -> None:
    """Those from a roster are counted down by their bearer's own turns."""
    track = default_track(draft.session)
    for who in added:
        for effect in who.effects:
            if effect.rounds:
                effect.anchor = who.id
                effect.track = track
                effect.counted = rounds_behind(track_of(draft.session, track), who) if track else 0


def _take_scene(draft: SessionDraft, scene: PreparedScene, hidden: bool) -> str:
    """Keep a scene, and give its name here, which is numbered if that name is taken."""
    prepared = draft.session.prepared
    name = scene.name
    if draft.session.chronicle.preparing:
        raise Refusal("A scene cannot be brought into a scene. Go back with: prepare off", "scene")
    if exactly(name, prepared.values()):
        highest = highest_number(name, [other.name for other in prepared.values()])
        number = max(highest, 1) + 1
        name = f"{name} {number}"
    taken = scene.unplayed(name, new_id(name, prepared))
    keep_scene(draft, taken.concealed() if hidden else taken)
    return name


class _Arrivals:
    """Takes sheets into the cast one by one, each as a newcomer or as an update."""

    def __init__(self, draft: SessionDraft, sheets: list[ImportedSheet], wanted: Wanted) -> None:
        self.added: list[Member] = []
        self.updates = Updates(draft, wanted.keep_dropped)
        self.scores: list[tuple[Member, float]] = []
        self._draft = draft
        self._wanted = wanted
        self._incoming = [sheet.name for sheet in sheets]
        self._incoming_folded = set(map(fold, self._incoming))
        self._untouched = dict(draft.cast) if wanted.update else {}
        """Those whom a sheet may still refresh."""

    def take(self, sheet: ImportedSheet) -> Iterator[str]:
        """Add or update the characters of one sheet, and give what there is to report of it."""
        fields = dict(sheet.fields)
        if self._wanted.pc:
            fields["pc"] = True
        if self._wanted.hidden:
            fields["hidden"] = True

        if group := self._to_refresh(sheet):
            for who in group:
                del self._untouched[who.id]
                self.updates.refresh(who, fields)
        else:
            group = [self._enrol(sheet.name, fields)]
            self.added += group
            if sheet.name not in (group[0].name, fields.get("copy_of")):
                yield f"{sheet.name} is in the cast already, so this one is {group[0].name}."

        for who in group:
            own = self._draft.character(who.id)
            if sheet.score is not None and not take_initiative_skill(self._draft, own, sheet.score):
                self.scores.append((own, sheet.score))
        names = listed(who.name for who in group)
        if sheet.summary:
            yield " ".join([f"{names}: {sheet.summary}.", *sheet.remarks])
        elif sheet.remarks:
            yield " ".join([f"{names}:", *sheet.remarks])

    def _to_refresh(self, sheet: ImportedSheet) -> list[Member]:
        """The character of that name, else its copies; and whoever came from it and was renamed."""
        name = fold(sheet.name)
        origin = sheet.fields.get("origin") or {}
        file = origin.get("file")
        names = (name, fold(origin.get("name", name)))
        cast = [who for who in self._untouched.values() if not self._is_another(who, names)]
        renamed = [who for who in cast if _was_renamed_from(name, who)]

        namesake = exactly(sheet.name, cast)
        if namesake and _name_in_file(namesake) != name and any(_file_of(who) == file for who in renamed):
            namesake = None  # A newcomer has taken the name that they gave up.

        copies = [who for who in cast if fold(who.copy_of or "") == name]
        group = [namesake] if namesake else copies
        files = {file, *map(_file_of, group)}
        group += [who for who in renamed if not group or _file_of(who) in files]
        # The file has a sheet for each of its copies.
        return group[:1] if sheet.fields.get("copy_of") else group

    def _is_another(self, who: Member, names: tuple[str, str]) -> bool:
        """They were renamed at the table, and their own sheet is another of those coming in."""
        first = _name_in_file(who)
        return not who.copy_of and first not in names and first in self._incoming_folded

    def _enrol(self, name: str, fields: Stored) -> Member:
        cast = self._draft.cast.values()
        stem = fields.get("copy_of") or name
        if fields.get("copy_of") != name and not exactly(name, cast):
            return membership.enrol(self._draft, name, fields)
        highest = highest_number(stem, [*self._incoming, *(who.name for who in cast)])
        # Whoever bears the bare name counts as the first.
        number = max(highest, 1 if exactly(stem, cast) else 0) + 1
        return membership.enrol_numbered(self._draft, stem, number, fields)


def _was_renamed_from(name: str, who: Member) -> bool:
    return not who.copy_of and _name_in_file(who) == name and fold(who.name) != name


def _name_in_file(who: Member) -> str | None:
    """What their own file calls them, folded."""
    return fold(who.origin.name) if who.origin else None


def _file_of(who: Member) -> str | None:
    return who.origin.file if who.origin else None
