"""Passing the turn by key, so that a press from habit skips nobody whose turn began by itself."""

from itertools import islice

from tracker.commands.parse import read
from tracker.commands.recall import DEPTH
from tracker.commands.registry import find_spec, split_verb
from tracker.core.commands.arguments import Scope
from tracker.core.history import Record
from tracker.core.stored.base_session import default_track, track_of
from tracker.core.stored.character import TrackName
from tracker.session import Session
from tracker.ui.panels.panel import PanelHost

HANDING_VERBS = ("next", "act")
"""The commands with which the GM starts a turn on purpose."""


def pass_turn(desk: PanelHost, name: TrackName | None, action: str) -> None:
    """Pass the turn on that track. If it began by itself and is unused, the first press only says so.

    `action` names the key that was pressed.
    """
    session = desk.session
    if name and (start := _unused_start(desk, name)) and desk.acknowledged.get(name) != start.id:
        desk.acknowledged[name] = start.id
        holder = session.cast[track_of(session, name).turn or ""]
        desk.say(f"It is already {holder.name}'s turn. {desk.keymap.label(action)} again ends it.", "warn")
    else:
        desk.run(passing_command(session, name))


def passing_command(session: Session, name: TrackName | None) -> str:
    """The command that passes the turn on that track."""
    return "next" if name == default_track(session) else f"next {name}"


def _unused_start(desk: PanelHost, name: TrackName) -> Record | None:
    """The step in which the present turn began by itself, unless the GM has played in that turn since."""
    holder = track_of(desk.session, name).turn
    if not holder:
        return None
    since: list[Record] = []
    for record in islice(desk.engine.history.live(), DEPTH):
        if not _starts_a_turn(record, name):
            since.append(record)
        elif _is_on_purpose(record, desk.session, holder):
            return None
        else:
            concerned = (set(record.who) - {holder}) if _had_the_turn(record, name) else set()
            return None if any(_is_play(later, concerned) for later in since) else record
    return None


def _changed(record: Record, name: TrackName) -> set[str]:
    """The names of the parts of that track that a step changed."""
    paths = [change.path for change in record.changes]
    return {path[1] for path in paths if path[0] == name and len(path) > 1}


def _had_the_turn(record: Record, name: TrackName) -> bool:
    """Whether anyone had the turn before that step."""
    return not any(change.path == (name, "turn") and not change.before for change in record.changes)


def _starts_a_turn(record: Record, name: TrackName) -> bool:
    """Whether a turn began or resumed. None does when a pack carries on without its leader."""
    changed = _changed(record, name)
    marker_moved = bool(changed & {"turn", "turn_extra"})
    return "round" in changed or (marker_moved and bool(changed & {"done", "interrupted"}))


def _is_on_purpose(start: Record, session: Session, holder: str) -> bool:
    """Whether the step asked for the turn, or was a roll by its holder that set the order going."""
    verb, arguments = split_verb(start.command)
    if verb in HANDING_VERBS:
        return True
    if start.inputs is None:  # It was no command of play.
        return False
    spec = find_spec(verb, session)
    if not spec.takes("roll"):
        return False
    typed = read(spec, arguments, session).values
    roller = Scope(session, typed).who()
    return roller is not None and roller.id == holder


def _is_play(record: Record, concerned: set[str]) -> bool:
    """Whether a step is play in the new turn: no bookkeeping, and no tidying up after those `concerned`."""
    is_tidying_up = bool(record.who) and concerned.issuperset(record.who)
    is_another_order = split_verb(record.command)[0] in HANDING_VERBS
    return record.topic in ("story", "play") and not is_tidying_up and not is_another_order
