"""Translating the changes in a journal of format 1, whose due rolls and hit are now in the waiting list."""

from collections.abc import Iterable, Iterator
from typing import Any

from tracker.core.history import Change
from tracker.storage.format import format_1

Entries = dict[str, Any]
LeafPath = tuple[str, ...]
_AT_THE_TABLE = ("waiting",)
_ONLY_AN_ATTACK_CHANGES = ("source", "damage", "at", "critical", "step")


def in_todays_format(changes: Iterable[Change]) -> tuple[Change, ...]:
    """Those changes as they would be recorded today. One that is already so stays as it is."""
    translated: list[Change] = []
    for change in changes:
        translated += _translated(change)
    return tuple(translated)


def ends_the_old_hit(changes: Iterable[Change]) -> bool:
    """Whether those translated changes end the one hit that format 1 kept, or put another in its place."""
    for path, before, _ in changes:
        match path:
            case ("waiting", format_1.STRIKE_ID):
                return True
            case ("waiting", format_1.STRIKE_ID, field, *_) if field in _ONLY_AN_ATTACK_CHANGES:
                return True
            case ("waiting", format_1.STRIKE_ID, "who", *_) if before is not None:
                return True  # A failed defence only fills in a blank.
    return False


def _translated(change: Change) -> Iterable[Change]:
    path, before, after = change
    match path:
        case ("cast", who, "due", *inside):
            return _of_dues(_AT_THE_TABLE, who, inside, change)
        case ("cast", _):
            return _of_sheets(_AT_THE_TABLE, change)
        case ("fight", "strike") if all(isinstance(strike, dict | None) for strike in (before, after)):
            return _of_entries(_AT_THE_TABLE, format_1.strike_entries(before), format_1.strike_entries(after))
        case ("fight", "strike", field):
            field = format_1.STRIKE_FIELDS.get(field, field)
            return [Change(("waiting", format_1.STRIKE_ID, field), before, after)]
        case ("prepared", _):
            return [Change(path, format_1.scene_with_waiting(before), format_1.scene_with_waiting(after))]
        case ("prepared", scene, "cast"):
            return _of_sheets(("prepared", scene, "waiting"), change)
        case ("prepared", scene, "cast", item, "due", *inside):
            _, _, id_and_name = item.partition(" ")
            who, _, _ = id_and_name.partition(" ")
            return _of_dues(("prepared", scene, "waiting"), who, inside, change)
    return [change]


def _of_dues(place: LeafPath, who: str, inside: list[str], change: Change) -> Iterable[Change]:
    """A change to a character's whole list of due rolls, or `inside` one of them."""
    if not inside:
        before = format_1.due_entries(who, change.before)
        after = format_1.due_entries(who, change.after)
        return _of_entries(place, before, after)
    item, *field = inside
    index, _, _ = item.partition(" ")
    return [change._replace(path=(*place, format_1.due_id(who, int(index)), *field))]


def _of_sheets(place: LeafPath, change: Change) -> Iterator[Change]:
    """A change to a whole sheet, or to a list of them, which may have had rolls due."""
    before, dues_before = format_1.without_dues(change.before)
    after, dues_after = format_1.without_dues(change.after)
    yield Change(change.path, before, after)
    yield from _of_entries(place, dues_before, dues_after)


def _of_entries(place: LeafPath, before: Entries, after: Entries) -> Iterator[Change]:
    for key in before | after:
        if before.get(key) != after.get(key):
            yield Change((*place, key), before.get(key), after.get(key))
    if place == _AT_THE_TABLE and list(before) != list(after):
        yield Change(place, list(before), list(after))
