"""The story so far as Markdown, scene by scene: the GM's version, and the players'."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tracker.core.history import History, Record
from tracker.core.model import printable
from tracker.core.table import TRACK_TITLES
from tracker.core.words import listed
from tracker.public.log import public_records
from tracker.public.view import public_view
from tracker.session import Session
from tracker.table.story import CARRIES_OVER

CONCLUDED = "Concluded"
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$^@{}]|(?<==)=|:(?=//)|(?<=[wW]{3})\.|^[-+=]|(?<=^\d)[.)]")
_LIST_NUMBER = re.compile(r"^(\d{2,})([.)])")
_TURN = re.compile(rf"({'|'.join(TRACK_TITLES.values())}), round \d+: .*|.*'s held turn lapses\.")
_SCENE_END = re.compile(r"End of (scene|game session|Act|Story) \d+\.")
# What these say is in the recap already, as a title or a note, or is no part of the story.
_BOOKKEEPING = {"note", "unnote", "movenote", "scene", "title", "order"}
Entry = list[str]
"""A headline, and the lines that go under it."""


@dataclass
class Scene:
    title: str = ""
    events: list[Entry] = field(default_factory=list)
    outcome: list[Entry] = field(default_factory=list)
    standing: list[Entry] = field(default_factory=list)
    carried: list[Entry] = field(default_factory=list)
    notes: list[Entry] = field(default_factory=list)


def gm_recap(session: Session, history: History) -> str:
    scenes: dict[int, Scene] = defaultdict(Scene)
    for record in reversed(list(history.live(restored_over=False))):
        if _verb(record) in _BOOKKEEPING or _only_layout(record):
            continue
        scene, lines = scenes[record.scene], _story(record, record.text.split("\n"))
        carried = [line for line in lines if line.startswith(CARRIES_OVER)] if _verb(record) == "end" else []
        scene.carried += ([line.removeprefix(CARRIES_OVER)] for line in carried)
        lines = [line for line in lines if line not in carried]
        report = next((at for at, line in enumerate(lines) if _concludes(record, line)), len(lines))
        scene.events.append(lines[:report])
        scene.outcome.append(lines[report:])
    for written in session.chronicle.scenes:
        scenes[written.scene].title = written.title
        scenes[written.scene].notes = [[note] for note in written.notes]
    now, cast, board = scenes[session.chronicle.now.scene], session.cast, session.maps.board
    if any(now.events) or not any(scene.carried for scene in scenes.values()):
        now.carried = [[f"{who.name}, {', '.join(who.lasting())}."] for who in cast.values() if who.lasting()]
    if session.engagement.active:
        now.standing = _standing(
            (
                state.name,
                state.course,
                [cast[place.who].name for place in board.places if place.state == state.id],
            )
            for state in board.states
        )
    notes = [[who.name, *who.notes] for who in cast.values() if who.notes]
    blocks = [*_scenes(scenes), *_section("## Notes on the cast", notes)]
    return _document(session.chronicle.title, "The GM's recap. It holds secrets.", blocks)


def players_recap(session: Session, history: History) -> str:
    scenes: dict[int, Scene] = defaultdict(Scene)
    for record, public in reversed(list(public_records(session, history))):
        scene = scenes[record.scene]
        closing = any(_concludes(record, line) for line in record.text.split("\n"))
        for line in _story(record, public):
            (scene.outcome if closing and not _SCENE_END.fullmatch(line) else scene.events).append([line])
    view, now = public_view(session, history, 0), scenes[session.chronicle.now.scene]
    if view.map and any(track.title == TRACK_TITLES["social"] for track in view.tracks):
        now.standing = _standing(
            (s.name, s.course, [who.name for who in s.occupants]) for s in view.map.states
        )
    for who in view.characters:
        known = [*who.effects, *(f"{name} {text}" for name, text in who.revealed)]
        now.carried.append([f"{who.name}, {', '.join(known)}."])
    return _document(view.title, "The players' recap.", _scenes(scenes))


def as_text(text: str) -> str:
    """Escaped so that Markdown shows it as it was typed, with no link, tag or emphasis."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(text).strip()))


def _verb(record: Record) -> str:
    return record.command.partition(" ")[0].lower()


def _concludes(record: Record, line: str) -> bool:
    """The check on the change tells the closing report from a line about someone called Concluded."""
    return line.startswith(CONCLUDED) and any(change.path[0] == "engagement" for change in record.changes)


def _only_layout(record: Record) -> bool:
    paths = [change.path for change in record.changes]
    return bool(paths) and all(path[0] == "maps" and path[-1] in ("x", "y") for path in paths)


def _story(record: Record, lines: list[str]) -> list[str]:
    """Without the comings and goings of the turn marker."""
    verb = _verb(record)
    if verb == "announce":
        return lines
    return [
        line
        for line in lines
        if line.strip() and not _TURN.fullmatch(line) and not (verb == "wait" and line.endswith(" waits."))
    ]


def _standing(states: Iterable[tuple[str, str, list[str]]]) -> list[Entry]:
    return [
        [f"{name}: {listed(who, most=len(who))}." + (f" {course}" if course else "")]
        for name, course, who in states
        if who
    ]


def _scenes(scenes: dict[int, Scene]) -> Iterator[str]:
    for number, scene in sorted(scenes.items()):
        sections = [
            *_section("### What happened", scene.events),
            *_section("### Outcome on the map", scene.outcome),
            *_section("### Where the map stands", scene.standing),
            *_section("### What carries over", scene.carried),
            *_section("### Notes", scene.notes),
        ]
        if sections or scene.title:
            yield f"## Scene {number}" + (f": {as_text(scene.title)}" if scene.title else "")
            yield from sections


def _section(heading: str, entries: list[Entry]) -> list[str]:
    items = [
        f"{'  ' if depth else ''}- {as_text(line)}" for entry in entries for depth, line in enumerate(entry)
    ]
    return [heading, "\n".join(items)] if items else []


def _document(title: str, version: str, blocks: Iterable[str]) -> str:
    body = list(blocks) or ["Nothing has happened yet."]
    return "\n\n".join([f"# {as_text(title) or 'Recap'}", version, *body]) + "\n"
