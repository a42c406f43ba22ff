"""The story so far, scene by scene: the GM's version, and the players'."""

from collections.abc import Iterable, Iterator
from itertools import islice

from tracker.core.history import History, Record, live_among
from tracker.exporting.gm_scenes import gm_scenes
from tracker.exporting.markdown import as_text
from tracker.exporting.players_scenes import players_scenes
from tracker.exporting.scenes import RecapEntry, RecapScene
from tracker.public.view import NOTHING_TOLD
from tracker.session import Session

MOST_ON_SCREEN = 3000
"""How many steps back the recap on screen looks, so that a launch stays quick."""


def gm_recap(session: Session, history: History, last: bool) -> str:
    """The GM's recap in Markdown. With `last`, of only the latest game session that had play."""
    scenes = gm_scenes(session, _story(history), last)
    notes = [[who.name, *who.notes] for who in session.cast.values() if who.notes]
    blocks = [*_markdown(scenes), *_section("## Notes on the cast", notes)]
    readers = "The GM's recap. It holds secrets."
    return _document(session.chronicle.title, readers, blocks or ["Nothing has happened yet."])


def players_recap(session: Session, history: History, last: bool) -> str:
    """The players' recap in Markdown. With `last`, of only the latest game session that had play."""
    scenes = players_scenes(session, _story(history), last)
    blocks = list(_markdown(scenes)) or [NOTHING_TOLD]
    return _document(session.chronicle.title, "The players' recap.", blocks)


def last_evening(session: Session, history: History) -> list[str]:
    """The GM's story of the latest game session that had play, as plain lines."""
    scenes = gm_scenes(session, islice(_story(history), MOST_ON_SCREEN), last=True)
    lines: list[str] = []
    carried: list[str] = []
    for number, scene in sorted(scenes.items()):
        if not scene.had_play:
            continue
        lines.append(_scene_heading(number, scene.title))
        if scene.cast:
            lines.append(f"  With {scene.who_came}.")
        for entry in (*scene.happenings, *scene.outcome, *scene.standing):
            lines += [f"  {line}" for line in entry]
        carried = [f"  {entry[0]}" for entry in scene.carried]
    if carried:
        lines += ["What carries over", *carried]
    return lines


def _story(history: History) -> Iterator[Record]:
    """What still stands, newest first. No record is kept, since a campaign's would fill the memory."""
    return live_among(history.skim(), restored_over=False)


def _scene_heading(number: int, title: str) -> str:
    return f"Scene {number}: {title}" if title else f"Scene {number}"


def _markdown(scenes: dict[int, RecapScene]) -> Iterator[str]:
    """The blocks of each scene that has anything to tell."""
    for number, scene in sorted(scenes.items()):
        who_came = [[f"{scene.who_came}."]] if scene.cast else []
        sections = [
            *_section("### Who came", who_came),
            *_section("### What happened", scene.events),
            *_section("### Outcome on the map", scene.outcome),
            *_section("### Where the map stands", scene.standing),
            *_section("### What carries over", scene.carried),
            *_section("### Notes", scene.notes),
            *_section("### Blow by blow", scene.details),
        ]
        if sections or scene.title:
            yield f"## {_scene_heading(number, as_text(scene.title))}"
            yield from sections


def _section(heading: str, entries: Iterable[RecapEntry]) -> list[str]:
    """The heading and a list, with each entry's later lines under its first. Nothing if there are none."""
    items = []
    for entry in entries:
        lines = [line for line in "\n".join(entry).split("\n") if line.strip()]
        for index, line in enumerate(lines):
            indent = "  " if index else ""
            items.append(f"{indent}- {as_text(line)}")
    return [heading, "\n".join(items)] if items else []


def _document(title: str, readers: str, blocks: list[str]) -> str:
    heading = as_text(title) or "Recap"
    return "\n\n".join([f"# {heading}", readers, *blocks]) + "\n"
