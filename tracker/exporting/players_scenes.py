"""The scenes of the players' recap, made only of what is public."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from contextlib import suppress

from pydantic import ValidationError

from tracker.core.history import History, Record
from tracker.exporting.public_beats import SeenLine, read_line
from tracker.exporting.public_story import woven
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
from tracker.public.log import Censor
from tracker.public.view import PublicView, public_view
from tracker.ruleset import ruleset_of
from tracker.session import Member, Session


def players_scenes(session: Session, newest_first: Iterable[Record], last: bool) -> dict[int, RecapScene]:
    """The scenes as players saw them, by number. With `last`, only the latest game session's."""
    scenes = Scenes(last)
    censor = Censor(session)
    cast = dict(session.cast)
    seen: dict[int, deque[SeenLine]] = defaultdict(deque)
    for record in newest_first:
        told, lines = censor.go_back_over(record)
        is_play = bool(lines) and record.topic in PLAYED_TOPICS
        scenes.go_back_over(record, is_play, counts_its_scene=is_play)
        if scenes.began_after(record):
            break
        if lines and record.topic != "bookkeeping":
            scene = scenes[record.scene]
            scene.add_earlier_cast(_named_in(told, lines, cast))
            events = _set_endings_apart(scene, told, lines)
            public = (line for line in reversed(told.public) if line.text in events)
            seen[record.scene].extendleft(read_line(told, line, cast) for line in public)
        for who, change in comings_and_goings(record):
            if change.before:  # Earlier records know them as they were when they left.
                with suppress(ValidationError):
                    cast[who] = ruleset_of(session).member.model_validate(change.before)

    for number, oldest_first in seen.items():
        scenes[number].events.extend(woven(oldest_first))

    wanted = scenes.wanted()
    view = public_view(session, History(), log_lines=0)
    _tell_how_things_stand(latest_scene(wanted, session.chronicle.now.scene), view)
    return wanted


def _named_in(record: Record, lines: list[str], cast: Mapping[str, Member]) -> list[str]:
    """The public names of those whom these lines of a record are about."""
    names = []
    for line in record.public:
        if line.text in lines:
            about = (cast[who] for who in line.about if who in cast)
            names += [who.public_name for who in about if not who.hidden]
    return names


def _set_endings_apart(scene: RecapScene, record: Record, lines: list[str]) -> list[str]:
    """Note what ended in a record that is older than any so far. Returns the lines that are events."""
    events = []
    outcome = []
    for line in without_turns(record, lines):
        if record.kind_of(line) == "ending":
            scene.endings.add(line)
            events.append(line)
        elif "conclusion" in record.kinds:
            outcome.append(line)
        else:
            events.append(line)
    add_earlier(scene.outcome, outcome)
    return events


def _tell_how_things_stand(scene: RecapScene, view: PublicView) -> None:
    if view.map and any(track.is_on_map for track in view.tracks):
        states = []
        for state in view.map.states:
            occupants = [who.name for who in state.occupants]
            states.append((state.name, state.course, occupants))
        scene.standing = map_entries(states)
    for who in view.characters:
        scene.carried.append(lasting_entry(who.name, [*who.effects, *who.facts]))
    scene.carried.extend(map(clock_entry, view.clocks))
    for part in view.parts:
        scene.carried.extend([str(fact)] for fact in part.facts)
