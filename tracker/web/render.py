"""The public view as HTML. Tornado's templates escape every value, so users' text stays text."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tornado.template import Loader

from tracker.core.name_forms import NameForms
from tracker.map_layout.planner import Planner
from tracker.public.own import OwnSheet
from tracker.public.view import (
    NOTHING_TOLD,
    READING_THE_LOG,
    PublicCharacter,
    PublicSeat,
    PublicTrack,
    PublicView,
)
from tracker.web.box_text import NAME_ROOM, has_long_course, seat_classes, state_classes, text_cells
from tracker.web.map_picture import picture_of
from tracker.web.map_ways import costs_from, ways_from

FOLDER = Path(__file__).parent
ASSETS = {
    "old.js": "text/javascript",
    "plain.css": "text/css",
    "plain.js": "text/javascript",
    "player.js": "text/javascript",
    "orders.js": "text/javascript",
    "page.css": "text/css",
    "wide.css": "text/css",
    "page.js": "text/javascript",
    "chair.css": "text/css",
    "chair.js": "text/javascript",
    "rolls.css": "text/css",
    "rolls.js": "text/javascript",
    "pad.js": "text/javascript",
    "fit.js": "text/javascript",
    "icon.svg": "image/svg+xml",
}
LOG_LINES = 12
MOST_PIPS = 12
LONG_HEADLINE = 18
_TEMPLATES = Loader(str(FOLDER / "templates"), whitespace="oneline")


@cache
def asset(name: str) -> bytes:
    """The contents of one of `ASSETS`."""
    return (FOLDER / "assets" / name).read_bytes()


class Headline(NamedTuple):
    """What stands at the top for one order: whose turn it is, and who is next."""

    track: PublicTrack
    now: str
    next: str
    effects: tuple[str, ...]
    """Of someone who has the turn alone."""

    @property
    def pause(self) -> str:
        """What it says while nobody has the turn."""
        if self.track.is_over:
            return "Play has ended"
        return "Between turns" if self.track.round else "Get ready"

    @property
    def is_long(self) -> bool:
        return text_cells(self.now) > LONG_HEADLINE


def _turns(view: PublicView) -> list[Headline]:
    """A headline for each order that is running; before any is, for the first."""
    running = [track for track in view.tracks if track.round]
    turns = []
    for track in running or view.tracks[:1]:
        acting = [seat for seat in track.seats if seat.has_turn]
        effects = acting[0].effects if len(acting) == 1 else ()
        turns.append(Headline(track, _called(acting), _called(up_next(track)), effects))
    return turns


def up_next(track: PublicTrack) -> list[PublicSeat]:
    """Whoever is next, with the rest of their pack."""
    packs: list[list[PublicSeat]] = []
    for seat in track.seats:
        if not (packs and seat.shares_turn):
            packs.append([])
        packs[-1].append(seat)
    coming = []
    for pack in packs:
        if any(seat.is_next for seat in pack):
            coming += [seat for seat in pack if not seat.out]
    return coming


def _called(seats: Sequence[PublicSeat]) -> str:
    if len(seats) > 2:
        return f"{seats[0].name} and {len(seats) - 1} more"
    return " and ".join(seat.name for seat in seats)


def _known(view: PublicView) -> list[PublicCharacter]:
    """What players know of each character, apart from what the orders show already."""
    seated = {seat.name for track in view.tracks for seat in track.seats}
    known = []
    for who in view.characters:
        if who.name in seated:
            who = PublicCharacter(who.name, who.pc, effects=(), revealed=(), labelled=who.labelled)
        if who.effects or who.health or who.labelled:
            known.append(who)
    return known


def _filled(template: str, values: Mapping[str, object]) -> bytes:
    """A template, filled in.

    Each `part` is compiled by itself: as one template with includes, they take 2 MiB more.
    """
    return _TEMPLATES.load(template).generate(**values, part=lambda name: _filled(name, values))


def render_view(view: PublicView, planner: Planner) -> bytes:
    """The part of the page that is swapped at each change."""
    turns = _turns(view)
    names = NameForms((seat.name for track in view.tracks for seat in track.seats), text_cells)
    values = {
        "view": view,
        "turns": turns,
        "headlined": [turn.track for turn in turns],
        "orders": [track for track in view.tracks if not (track.is_over and view.outcome)],
        "known": _known(view),
        "log": list(reversed(view.log[-LOG_LINES:])),
        "picture": picture_of(view.map, planner) if view.map else None,
        "most_pips": MOST_PIPS,
        "up_next": up_next,
        "ways_from": ways_from,
        "costs_from": costs_from,
        "has_long_course": has_long_course,
        "seat_classes": seat_classes,
        "state_classes": state_classes,
        "short_name": lambda name: names.uncut(name, NAME_ROOM),
        "empty_log": READING_THE_LOG if view.is_log_partial else NOTHING_TOLD,
    }
    return _filled("view.html", values).strip()


def render_sheet(sheet: OwnSheet) -> str:
    """A player's own sheet."""
    return _TEMPLATES.load("sheet.html").generate(sheet=sheet).decode().strip()


def render_page(view: PublicView, view_html: bytes, takes_numbers: bool, gives_chairs: bool = False) -> bytes:
    """The whole page, round a view that has been rendered already."""
    return _TEMPLATES.load("page.html").generate(
        view=view, view_html=view_html, takes_numbers=takes_numbers, gives_chairs=gives_chairs
    )


def render_plain_page(view: PublicView, view_html: bytes) -> bytes:
    """The page for a browser that is too old for the usual one."""
    return _TEMPLATES.load("plain.html").generate(view=view, view_html=view_html)
