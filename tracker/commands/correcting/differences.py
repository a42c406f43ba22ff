"""How one session differs from another, in words."""

from collections import Counter
from collections.abc import Container, Iterator

from tracker.cast.fields import SheetEntry, declared_fields, entries, titles_of
from tracker.cast.waiting import all_waiting, answers_to
from tracker.changes import changes_between
from tracker.core.coerce import to_text
from tracker.core.model import Model
from tracker.core.names import fold
from tracker.core.sheet.own_stats import PREFIX
from tracker.core.stored.base_session import TRACK_TITLES, track_of, tracks
from tracker.core.stored.track import Track
from tracker.core.words import listed, number
from tracker.ruleset import ruleset_of
from tracker.session import Member, Session

MOST_DIFFERENCES = 12
_NO_NEWS = ("health_word", "fresh_shock", "level_set_by")
"""Fields that only repeat what another has said."""


def differences(before: Session, after: Session) -> list[str]:
    """A few sentences on what differs: who is here, their sheets, the turn orders, and then the rest."""
    lines = [
        *_comings_and_goings(before, after),
        *_changed_sheets(before, after),
        *_changed_tracks(before, after),
        *_changed_waiting(before, after),
        *_other_changes(before, after),
    ]
    if len(lines) <= MOST_DIFFERENCES:
        return lines
    told = lines[: MOST_DIFFERENCES - 1]
    return [*told, f"and {len(lines) - len(told)} more differences."]


def _comings_and_goings(before: Session, after: Session) -> Iterator[str]:
    if gone := [who.name for key, who in before.cast.items() if key not in after.cast]:
        yield f"No longer here: {listed(gone)}."
    if come := [who.name for key, who in after.cast.items() if key not in before.cast]:
        yield f"Now here: {listed(come)}."


def _changed_sheets(before: Session, after: Session) -> Iterator[str]:
    # A character's place is kept with the map, and their due rolls with all else that waits.
    rest_differs = before.maps != after.maps or before.waiting != after.waiting
    for key, new in after.cast.items():
        old = before.cast.get(key)
        if old is None or (old == new and not rest_differs):
            continue
        if changed := "; ".join(_changed_fields(_sheet(before, old), _sheet(after, new))):
            yield f"{new.name}: {changed}."


def _sheet(session: Session, who: Member) -> dict[tuple[str, str], str]:
    """Each field's value, by its name and its label. Two games may give fields the same label."""
    # A rule file's gauge is stored as an own stat only while it has moved, so it is read by its own field.
    gauges = {name: field for name, field in declared_fields(session).items() if field.kind == "gauge"}
    stored = [entry for entry in entries(who) if not _is_stat_of(entry, gauges)]
    values = {}
    for entry in [*stored, *map(SheetEntry, gauges.values())]:
        if entry.field.name not in _NO_NEWS:
            values[entry.name, entry.title] = _value(session, who, entry)
    return values


def _is_stat_of(entry: SheetEntry, names: Container[str]) -> bool:
    return entry.name.startswith(PREFIX) and fold(entry.key) in names


def _value(session: Session, who: Member, entry: SheetEntry) -> str:
    if entry.name in ("revealed", "withheld"):
        return to_text(titles_of(who, getattr(who, entry.name), session))
    return to_text(entry.read(session, who))


def _changed_fields(old: dict[tuple[str, str], str], new: dict[tuple[str, str], str]) -> Iterator[str]:
    for name, label in old | new:
        was = old.get((name, label)) or "none"
        now = new.get((name, label)) or "none"
        if was != now:
            yield f"{label} {was} → {now}"


def _changed_tracks(before: Session, after: Session) -> Iterator[str]:
    for name, track in tracks(after):
        was = track_of(before, name)
        title = TRACK_TITLES[name]
        if track.turn != was.turn or track.round != was.round:
            whose = f"{after.cast[track.turn].name}'s" if track.turn else "nobody's"
            yield f"{title} is now in round {number(track.round)}, and it is {whose} turn."
        elif _scores(track) != _scores(was):
            order = listed(after.cast[seat.who].name for seat in track.present) or "nobody"
            yield f"{title} now runs: {order}."


def _scores(track: Track) -> list[tuple[str, object]]:
    return [(seat.key, seat.score) for seat in track.present]


def _changed_waiting(before: Session, after: Session) -> Iterator[str]:
    was = _hits_and_choices(before)
    now = _hits_and_choices(after)
    for words in was - now:
        yield f"No longer waiting: {words}."
    for words in now - was:
        yield f"Now waiting: {words}."


def _hits_and_choices(session: Session) -> Counter[str]:
    """The words of each waiting hit and choice. A due roll is told with its character's sheet instead."""
    entries = (entry for entry in all_waiting(session) if entry.kind != "roll")
    return Counter(answers_to(session, entry).words(session, entry).removesuffix(".") for entry in entries)


def _other_changes(before: Session, after: Session) -> Iterator[str]:
    queues = [game.play.queue.stored_at for game in ruleset_of(after).games if game.play.queue]
    parts = set()
    for change in changes_between(before, after):
        if any(change.path[: len(queue)] == queue for queue in queues):
            continue  # It is told with all else that waits.
        match change.path:
            case (_, name) if name in _NO_NEWS:
                continue
            case (str(part), str(name)) if title := _title_of(getattr(after, part), name):
                was = to_text(getattr(getattr(before, part), name))
                now = to_text(getattr(getattr(after, part), name))
                yield f"{title} {was} → {now}."
            case ("chronicle", part, *_) | (part, *_):
                parts.add(part)
    if rest := sorted(parts - {"cast", "waiting", "effects", *TRACK_TITLES}):
        titles = [_title_of(after, part) or part for part in rest]
        yield f"Also changed: {listed(titles)}."


def _title_of(part: object, name: str) -> str | None:
    """What the GM calls that field of the session or of one of its parts, if it has a title."""
    field = type(part).model_fields.get(name) if isinstance(part, Model) else None
    return field.title if field else None
