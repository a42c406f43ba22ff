"""The story so far as Markdown, scene by scene: the GM's version, and the players'."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tracker.core.base_session import TRACK_TITLES
from tracker.core.history import History, Record
from tracker.core.model import printable
from tracker.core.words import listed
from tracker.public.log import public_records
from tracker.public.view import public_view
from tracker.ruleset import ruleset_of
from tracker.session import Session
from tracker.verbs.story import CARRIES_OVER

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$^@{}]|(?<==)=|:(?=//)|(?<=[wW]{3})\.|^[-+=]|(?<=^\d)[.)]")
_LIST_NUMBER = re.compile(r"^(\d{2,})([.)])")
RecapEntry = list[str]
"""A headline, and the lines that go under it."""


@dataclass
class RecapScene:
    title: str = ""
    events: list[RecapEntry] = field(default_factory=list)
    outcome: list[RecapEntry] = field(default_factory=list)
    standing: list[RecapEntry] = field(default_factory=list)
    carried: list[RecapEntry] = field(default_factory=list)
    notes: list[RecapEntry] = field(default_factory=list)


def gm_recap(session: Session, history: History) -> str:
    scenes: dict[int, RecapScene] = defaultdict(RecapScene)
    for record in reversed(list(history.live(restored_over=False))):
        if record.topic == "bookkeeping":
            continue
        scene, lines = scenes[record.scene], _story(record, record.text.split("\n"))
        carried = [line for line in lines if record.kind_of(line) == "carries over"]
        scene.carried += ([line.removeprefix(CARRIES_OVER)] for line in carried)
        lines = [line for line in lines if line not in carried]
        report = next(
            (at for at, line in enumerate(lines) if record.kind_of(line) == "conclusion"), len(lines)
        )
        scene.events.append(lines[:report])
        scene.outcome.append(lines[report:])
    for written in session.chronicle.scenes:
        scenes[written.scene].title = written.title
        scenes[written.scene].notes = [[note] for note in written.notes]
    now, cast = scenes[session.chronicle.now.scene], session.cast
    if any(now.events) or not any(scene.carried for scene in scenes.values()):
        now.carried = [[f"{who.name}, {', '.join(who.lasting())}."] for who in cast.values() if who.lasting()]
    now.carried += ([f"{c.name}: {c.ticks} of {c.size}."] for c in session.chronicle.clocks)
    now.standing = _standing(ruleset_of(session).maps.where_play_stands(session))
    notes = [[who.name, *who.notes] for who in cast.values() if who.notes]
    blocks = [*_scenes(scenes), *_section("## Notes on the cast", notes)]
    return _document(session.chronicle.title, "The GM's recap. It holds secrets.", blocks)


def players_recap(session: Session, history: History) -> str:
    scenes: dict[int, RecapScene] = defaultdict(RecapScene)
    for record, public in reversed(list(public_records(session, history))):
        scene = scenes[record.scene]
        for line in _story(record, public):
            closes = "conclusion" in record.kinds and record.kind_of(line) != "ending"
            (scene.outcome if closes else scene.events).append([line])
    view, now = public_view(session, history, 0), scenes[session.chronicle.now.scene]
    if view.map and any(track.title == TRACK_TITLES["social"] for track in view.tracks):
        now.standing = _standing(
            (s.name, s.course, [who.name for who in s.occupants]) for s in view.map.states
        )
    for who in view.characters:
        known = [*who.effects, *who.facts]
        now.carried.append([f"{who.name}, {', '.join(known)}."])
    now.carried += ([f"{clock.name}: {clock.ticks} of {clock.size}."] for clock in view.clocks)
    return _document(view.title, "The players' recap.", _scenes(scenes))


def as_text(text: str) -> str:
    """Escaped so that Markdown shows it as it was typed, with no link, tag or emphasis."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(text).strip()))


def _story(record: Record, lines: list[str]) -> list[str]:
    """Without the comings and goings of the turn marker."""
    return [line for line in lines if line.strip() and record.kind_of(line) != "turn"]


def _standing(states: Iterable[tuple[str, str, list[str]]]) -> list[RecapEntry]:
    return [
        [f"{name}: {listed(who, most=len(who))}." + (f" {course}" if course else "")]
        for name, course, who in states
        if who
    ]


def _scenes(scenes: dict[int, RecapScene]) -> Iterator[str]:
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


def _section(heading: str, entries: list[RecapEntry]) -> list[str]:
    items = [
        f"{'  ' if depth else ''}- {as_text(line)}" for entry in entries for depth, line in enumerate(entry)
    ]
    return [heading, "\n".join(items)] if items else []


def _document(title: str, version: str, blocks: Iterable[str]) -> str:
    body = list(blocks) or ["Nothing has happened yet."]
    return "\n\n".join([f"# {as_text(title) or 'Recap'}", version, *body]) + "\n"
