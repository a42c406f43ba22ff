"""How one character looks in the Order panel."""

from typing import NamedTuple

from tracker.core.character import TrackName
from tracker.core.words import number
from tracker.session import Member
from tracker.ui.panels.listing import Row
from tracker.ui.parts import badge, by_identity, flow, gauge
from tracker.ui.text import Line, Span, cells, clip, clip_name, fit, pad, width_of

LONGEST_NAME = 24


class Standing(NamedTuple):
    """A character's place on one track; all blank for someone on none."""

    track: TrackName | None = None
    score: float | None = None
    failed: bool = False
    marker: str = " "
    waiting: bool = False
    listed_twice: bool = False
    """They are in the other column too, so each effect and flag is shown beside only one."""


def _health(who: Member, width: int) -> Line:
    if who.health is None:
        return ()
    most = who.full_health or 0
    style = "bad" if who.health * 4 <= most else "warn" if who.health * 2 <= most else "good"
    figures = number(who.health) + (f"/{most}" if most else "")
    return *gauge(who.health, most, width, style), (f" {figures:>5}", "bad" if who.health <= 0 else "")


def _strain(who: Member, width: int) -> Line:
    if who.soul is None:
        return ()
    return *gauge(who.strain, who.soul, width, "bad" if who.breakdown else "mind"), (
        f" {f'{who.strain}/{who.soul}':>5}",
        "",
    )


def _tags(who: Member, standing: Standing) -> list[Span]:
    states = {"out": who.out, "waits": standing.waiting, "hidden": who.hidden, "benched": who.benched}
    tags = [(word, "accent" if word == "waits" else "dim") for word, holds in states.items() if holds]
    tags += [(flag, "bad") for flag in who.flags(standing.track if standing.listed_twice else None)]
    for effect in who.effects:
        if standing.listed_twice and (effect.track == "wit") != (standing.track == "wit"):
            continue
        tags.append(
            (effect.name + (f" {effect.rounds}" if effect.rounds else ""), "dim" if effect.secret else "warn")
        )
    return tags


@by_identity
def seat_rows(who: Member, standing: Standing, width: int, name_width: int) -> list[Row]:
    bar = 10 if width >= 56 else 6 if width >= 32 else 3
    meter = _strain(who, bar) if standing.track == "wit" else _health(who, bar)
    if not standing.track:
        meter = meter or _strain(who, bar)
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
    part, beside = ("track", standing.track or ""), flow(tags, width - column, " ")
    if len(beside) == 1 and width_of(beside[0]) <= width - column:
        return [Row((*fit(line, column), *beside[0]), who.id, part)]
    under = (Row(((" " * 7, ""), *tagged), who.id, part, True) for tagged in flow(tags, width - 7, ", "))
    return [Row(line, who.id, part), *under]


def name_width(cast: list[Member]) -> int:
    return min(max((cells(who.name) for who in cast), default=0), LONGEST_NAME)
