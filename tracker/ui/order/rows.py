"""How one character looks in the Order panel."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.core.sheet.health import HEALTH
from tracker.core.stored.character import Effect, TrackName
from tracker.core.words import number
from tracker.session import Member
from tracker.ui.card.common import NOTE
from tracker.ui.draw.elements import badge, by_identity, flow, gauge, health_style
from tracker.ui.draw.short_names import ShortNames, short_names
from tracker.ui.draw.text import Line, Span, cells, clip, fit, pad, width_of
from tracker.ui.panels.listing import Row

LONGEST_NAME = 24
NOTED = f" {NOTE}"
"""After the name of someone who has notes."""
LEAST_SCORE = 3
"""The cells for a score."""
INDENT = 7
"""The cells before a benched name, and before tags on a row of their own."""
ACTING = "▶"

DrawGauge = Callable[[Member, int], Line]
"""Draws someone's gauge with a bar so wide; or nothing, if they lack it."""


class SeatStatus(NamedTuple):
    """A character's place on one track; all blank for someone on none."""

    gauges: tuple[DrawGauge, ...]
    """The first that they have is shown."""
    track: TrackName | None = None
    score: float | None = None
    failed: bool = False
    marker: str = " "
    """The sign for having the turn, being next and so on."""
    waiting: str = ""
    """In words, with whom or what they wait for."""
    listed_on: tuple[TrackName, ...] = ()
    """The orders that they are in. Each effect and flag is shown in only one."""
    bracket: str = ""
    """In place of the score, for each of a pack but the first."""
    extra: int = 0
    """Which of their further turns it is."""
    figures: Line = ()
    due: str = ""
    """The rolls that they owe, in words."""
    in_columns: tuple[str, ...] = ()
    """The fields that `figures` shows. A flag that only repeats one is left out."""


class Widths(NamedTuple):
    """What every row of one order shares, so that its columns line up."""

    row: int
    name: int
    bar: int
    meter: int
    """The bar with its numbers."""
    score: int = LEAST_SCORE

    @property
    def before_name(self) -> int:
        """The marker, the score, a space, the badge and a space."""
        return self.score + 4


def seat_part(extra: int) -> tuple[str, str]:
    """What tells a further turn's row from its character's first."""
    return ("turn", str(extra)) if extra else ("", "")


def health_gauge(who: Member, width: int) -> Line:
    """Their health as a bar so wide, with its figures; nothing if they have none."""
    level = HEALTH.level(who)
    if level is None:
        return ()
    most = level.most or 0
    bar = gauge(level.now, most, width, health_style(level.now, most))
    line = *bar, (f" {level!s:>5}", "bad" if level.now <= 0 else "")
    return (*line, (f"+{who.temp_hp}", "accent")) if who.temp_hp else line


def _effect_tag(effect: Effect) -> str:
    """An effect with its level, its rounds, or both."""
    if not effect.rounds:
        return effect.with_level
    if effect.level > 1:
        return f"{effect.with_level} ({effect.rounds} left)"
    return f"{effect.name} {effect.rounds}"


def _home_of(effect: Effect, orders: tuple[TrackName, ...]) -> TrackName:
    """Which of those orders shows the effect."""
    return effect.track if effect.track in orders else orders[0]


def _field_of(flag: str) -> str:
    """What a flag such as "shock −2" gives a figure for."""
    return flag.rpartition(" ")[0]


def _tags(who: Member, status: SeatStatus) -> list[Span]:
    """The words after their gauge: what they wait for, what ails them, and what they owe."""
    waiting = [(status.waiting, "accent")] if status.waiting else []
    if status.extra:
        return [(f"turn {status.extra + 1}", "dim"), *waiting]

    tags = [("out", "dim"), *waiting] if who.out else waiting
    if who.hidden:
        tags.append(("hidden", "dim"))

    orders = status.listed_on
    is_in_several = len(orders) > 1
    for mark in who.marks():
        is_shown_here = mark.is_flag and (not is_in_several or status.track in (None, mark.track))
        if is_shown_here and _field_of(mark.name) not in status.in_columns:
            tags.append((mark.name, "accent" if mark.is_choice else "bad"))
    is_first_listing = not orders or status.track == orders[0]
    if status.due and is_first_listing:
        tags.append((f"due: {status.due}", "warn bold"))
    for effect in who.effects:
        if not is_in_several or status.track == _home_of(effect, orders):
            tags.append((_effect_tag(effect), "dim" if effect.secret else "warn"))
    return tags


@by_identity
def meter_of(who: Member, gauges: tuple[DrawGauge, ...], bar: int) -> Line:
    """The first of those gauges that they have, drawn with a bar so wide."""
    for draw in gauges:
        if line := draw(who, bar):
            return line
    return ()


def _before_name(who: Member, status: SeatStatus, score_width: int) -> Line:
    """Their marker, score and badge."""
    marker = "✗" if who.out else status.marker
    if status.bracket or status.score is None:
        score = status.bracket
    else:
        score = number(status.score) + ("f" if status.failed else "")
    score = score.rjust(score_width) + " "
    dot, dot_style = badge(who.pc)

    if status.marker == ACTING:
        return (marker, "acting"), (score, "acting"), (dot, "acting")
    score_style = "dim" if status.failed or status.bracket else ""
    return (marker, "dim"), (score, score_style), (dot, dot_style)


def _name_style(who: Member, status: SeatStatus) -> str:
    if status.marker == ACTING:
        return "acting"
    if who.out:
        return "dim"
    return "pc" if who.pc else ""


@by_identity
def seat_rows(who: Member, status: SeatStatus, widths: Widths, names: ShortNames) -> list[Row]:
    """One character's row, with more under it if their tags do not fit beside their gauge."""
    width = widths.row
    start = _before_name(who, status, widths.score)
    meter = meter_of(who, status.gauges, widths.bar)
    meter_width = max(width_of(meter), widths.meter)

    taken = width_of(start) + meter_width + width_of(status.figures)
    name_room = min(widths.name, width - taken - 2)  # It has a space on each side.
    noted = NOTED if who.notes and not status.extra else ""
    name = names.within(who.name, name_room - len(noted)) + noted
    line = (*start, (f" {pad(name, name_room)}", _name_style(who, status)), (" ", ""))

    tags_left = width_of(line)
    if meter or status.figures:
        line += (*fit(meter, meter_width), *status.figures)
        tags_left = width_of(line) + 1

    part = seat_part(status.extra)
    tags: list[Line] = [((clip(text, width - INDENT), style),) for text, style in _tags(who, status)]
    beside = flow(tags, width - tags_left, " ")
    if len(beside) == 1 and width_of(beside[0]) <= width - tags_left:
        return [Row((*fit(line, tags_left), *beside[0]), who.id, part)]

    rows = [Row(line, who.id, part)]
    for under in flow(tags, width - INDENT, ", "):
        rows.append(Row(((" " * INDENT, ""), *under), who.id, part, continues=True))
    return rows


def bench_rows(group: Sequence[Member], names: ShortNames, width: int) -> list[Row]:
    """The benched of that group, by name alone, so that the NPCs of past scenes stay out of the way."""
    rows = []
    for who in group:
        if who.benched:
            name = names.within(who.name, width - INDENT)
            rows.append(Row(((" " * (INDENT - 2), ""), badge(who.pc), (f" {name}", "dim")), who.id))
    return [Row((("Benched", "dim"),)), *rows] if rows else []


def repeats_a_flag(field: str, cast: Iterable[Member]) -> bool:
    """Whether a column for that field would take the place of anyone's flag."""
    return any(field in _flagged_fields(who) for who in cast)


@by_identity
def _flagged_fields(who: Member) -> list[str]:
    return [_field_of(flag) for flag in who.flags()]


def name_width(cast: Collection[Member], most: int = LONGEST_NAME) -> int:
    """The cells that the longest name takes, once each is shortened to at most so many."""
    names = tuple([who.name for who in cast])
    with_notes = frozenset(who.name for who in cast if who.notes)
    return _longest_name(names, with_notes, most)


@lru_cache(maxsize=8)
def _longest_name(names: tuple[str, ...], with_notes: frozenset[str], most: int) -> int:
    short = short_names(names)
    widths = []
    for name in names:
        noted = len(NOTED) if name in with_notes else 0
        widths.append(cells(short.within(name, most - noted)) + noted)
    return max(widths, default=0)
