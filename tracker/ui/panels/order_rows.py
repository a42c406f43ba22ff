"""How one character looks in the Order panel."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.core.character import TrackName
from tracker.core.words import number
from tracker.session import Member
from tracker.ui.draw.elements import badge, by_identity, flow, gauge
from tracker.ui.draw.text import Line, Span, cells, clip, clip_name, fit, pad, width_of
from tracker.ui.panels.listing import Row

LONGEST_NAME = 24


class Standing(NamedTuple):
    """A character's place on one track; all blank for someone on none."""

    gauges: tuple[Callable[[Member, int], Line], ...]
    """The first that they have is shown."""
    track: TrackName | None = None
    score: float | None = None
    failed: bool = False
    marker: str = " "
    waiting: bool = False
    listed_on: tuple[TrackName, ...] = ()
    """The columns that they are in. Each effect and flag is shown in only one."""


def health_gauge(who: Member, width: int) -> Line:
    if who.health is None:
        return ()
    most = who.full_health or 0
    style = "bad" if who.health * 4 <= most else "warn" if who.health * 2 <= most else "good"
    figures = number(who.health) + (f"/{most}" if most else "")
    return *gauge(who.health, most, width, style), (f" {figures:>5}", "bad" if who.health <= 0 else "")


def _tags(who: Member, standing: Standing) -> list[Span]:
    states = {"out": who.out, "waits": standing.waiting, "hidden": who.hidden, "benched": who.benched}
    styles = "dim", "accent", "dim", "dim"
    tags = [(word, style) for (word, holds), style in zip(states.items(), styles, strict=True) if holds]
    columns = standing.listed_on
    tags += [(flag, "bad") for flag in who.flags(standing.track if columns[1:] else None)]
    for effect in who.effects:
        if columns[1:] and standing.track != (effect.track if effect.track in columns else columns[0]):
            continue
        tags.append(
            (effect.name + (f" {effect.rounds}" if effect.rounds else ""), "dim" if effect.secret else "warn")
        )
    return tags


@by_identity
def seat_rows(who: Member, standing: Standing, width: int, name_width: int) -> list[Row]:
    bar = 10 if width >= 56 else 6 if width >= 32 else 3
    meter = next(filter(None, (draw(who, bar) for draw in standing.gauges)), ())
    score = "" if standing.score is None else number(standing.score) + "f" * standing.failed
    style = "turn" if standing.marker == "▶" else "dim" if who.out or who.benched else "pc" if who.pc else ""
    start: Line = (
        ("✗" if who.out else standing.marker, "turn" if standing.marker == "▶" else "dim"),
        (f"{score:>3} ", "dim" if standing.failed else ""),
        badge(who.pc),
    )
    room = width - width_of(start) - max(width_of(meter), bar + 6) - 2
    room = min(name_width, room)
    line = (*start, (f" {pad(clip_name(who.name, room), room)} ", style), *meter)
    tags: list[Line] = [((clip(text, width - 7), style),) for text, style in _tags(who, standing)]
    column = width_of(start) + room + 2 + (max(width_of(meter), bar + 6) + 1 if meter else 0)
    beside = flow(tags, width - column, " ")
    if len(beside) == 1 and width_of(beside[0]) <= width - column:
        return [Row((*fit(line, column), *beside[0]), who.id)]
    under = (Row(((" " * 7, ""), *tagged), who.id, continues=True) for tagged in flow(tags, width - 7, ", "))
    return [Row(line, who.id), *under]


def name_width(cast: list[Member]) -> int:
    return min(max((cells(who.name) for who in cast), default=0), LONGEST_NAME)
