"""The scenes of the GM's recap, secrets and all."""

import re
from collections import deque
from collections.abc import Iterable

from tracker.core.history import Record
from tracker.core.sheet.health import carried_over
from tracker.exporting.renamings import Renamings
from tracker.exporting.scenes import (
    PLAYED_TOPICS,
    RecapScene,
    Scenes,
    add_earlier,
    clock_entry,
    comings_and_goings,
    lasting_entry,
    latest_scene,
    map_entries,
    without_turns,
)
from tracker.exporting.threads import Threads
from tracker.ruleset import ruleset_of
from tracker.session import Session
from tracker.verbs.story import CARRIES_OVER

_OLD_DEATH_CHECK = re.compile(r".+: death, HT .*, rolled .*")
"""How the releases that kept no beats worded one."""


def gm_scenes(session: Session, newest_first: Iterable[Record], last: bool) -> dict[int, RecapScene]:
    """The scenes that those records tell, by number. With `last`, only the latest game session's."""
    scenes = Scenes(last)
    threads = Threads()
    renamings = Renamings()
    names = {key: who.name for key, who in session.cast.items()}
    for record in newest_first:
        scenes.go_back_over(record, is_play=record.topic in PLAYED_TOPICS, counts_its_scene=True)
        if scenes.began_after(record):
            break
        scene = scenes[record.scene]
        scene.add_earlier_cast([names[who] for who in _appearing_in(record) if who in names])
        _tell(scene, record)
        scene.events.extendleft(reversed(threads.go_back_over(record)))
        scene.events.extendleft(renamings.go_back_over(record))
        for who, change in comings_and_goings(record):
            if change.before:  # Earlier records know them by the name that they left with.
                names[who] = change.before["name"]

    for written in session.chronicle.scenes:
        scenes[written.scene].title = written.title
        scenes[written.scene].notes = [[note] for note in written.notes]

    for scene in scenes:
        # An entry was emptied if an earlier one took over its beats.
        scene.events = deque(filter(None, scene.events))

    wanted = scenes.wanted()
    _tell_how_things_stand(latest_scene(wanted, session.chronicle.now.scene), session)
    return wanted


def _appearing_in(record: Record) -> list[str]:
    """The ids of whoever joined the table in it, or took part."""
    ids = []
    for who, change in comings_and_goings(record):
        if change.after and not change.after.get("benched"):
            ids.append(who)
    # An ending also touches those who were never there, as when it refills everyone's gauge.
    if record.topic in PLAYED_TOPICS and "ending" not in record.kinds:
        ids += record.who
    return ids


def _tell(scene: RecapScene, record: Record) -> None:
    """Add a record that is older than any in the scene so far."""
    lines: list[str] = []
    carried: list[str] = []
    report: list[str] = []
    for line in without_turns(record, record.text.split("\n")):
        kind = record.kind_of(line)
        if kind == "advice":
            continue
        if kind == "ending":
            scene.endings.add(line)
        if kind == "carries over":
            carried.append(line.removeprefix(CARRIES_OVER))
        elif kind == "conclusion" or report:
            report.append(line)
        else:
            lines.append(line)

    add_earlier(scene.events, _events(record, lines))
    add_earlier(scene.carried, carried)
    if report:
        scene.outcome.appendleft(report)
    if lines and record.topic in PLAYED_TOPICS and "ending" not in record.kinds:
        scene.details.appendleft(lines)


def _events(record: Record, lines: list[str]) -> list[str]:
    """What would be read aloud of those lines of a record, after its beats."""
    events = []
    rounds = [change for change in record.changes if change.path == ("init", "round")]
    if any(not change.before for change in rounds):
        events.append("A fight begins.")
    if any(not change.after for change in rounds) and "ending" not in record.kinds:
        events.append("The fight ends.")
    for index, line in enumerate(lines):
        is_news = index == 0 and _is_told_by_headline(record)
        if is_news or record.kind_of(line) in ("turning point", "ending"):
            events.append(line)
    return events


def _is_told_by_headline(record: Record) -> bool:
    if record.beats:
        return False
    return record.topic == "story" or _OLD_DEATH_CHECK.fullmatch(record.headline) is not None


def _tell_how_things_stand(scene: RecapScene, session: Session) -> None:
    scene.standing = map_entries(ruleset_of(session).maps.where_play_stands(session))
    scene.carried.clear()
    for who in session.cast.values():
        if not who.benched and (lasting := carried_over(who)):
            scene.carried.append(lasting_entry(who.name, lasting))
    scene.carried.extend(map(clock_entry, session.chronicle.clocks))
