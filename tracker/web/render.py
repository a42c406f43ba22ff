"""The public view as HTML. Tornado's templates escape every value, so users' text stays text."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tornado.template import Loader

from tracker.map_layout.planner import Planner
from tracker.public.view import PublicCharacter, PublicSeat, PublicTrack, PublicView
from tracker.web.map_picture import picture_of, text_cells, ways_from

FOLDER = Path(__file__).parent
ASSETS = {
    "page.css": "text/css",
    "wide.css": "text/css",
    "page.js": "text/javascript",
    "fit.js": "text/javascript",
    "icon.svg": "image/svg+xml",
}
LOG_LINES = 12
MOST_PIPS = 12
LONG_HEADLINE = 18
_TEMPLATES = Loader(str(FOLDER / "templates"), whitespace="oneline")


@cache
def asset(name: str) -> bytes:
    return (FOLDER / "assets" / name).read_bytes()


class Turn(NamedTuple):
    track: PublicTrack
    now: str
    next: str

    @property
    def is_long(self) -> bool:
        return text_cells(self.now) > LONG_HEADLINE


def _turns(view: PublicView) -> list[Turn]:
    """One for each order that is running; before any is, for the first."""
    running = [track for track in view.tracks if track.round] or view.tracks[:1]
    return [
        Turn(track, _called([seat for seat in track.seats if seat.has_turn]), _called(up_next(track)))
        for track in running
    ]


def up_next(track: PublicTrack) -> list[PublicSeat]:
    """Whoever is next, with the rest of their pack."""
    packs: list[list[PublicSeat]] = []
    for seat in track.seats:
        if not (packs and seat.shares_turn):
            packs.append([])
        packs[-1].append(seat)
    return [seat for pack in packs if any(s.is_next for s in pack) for seat in pack if not seat.out]


def _called(seats: Sequence[PublicSeat]) -> str:
    if len(seats) > 2:
        return f"{seats[0].name} and {len(seats) - 1} more"
    return " and ".join(seat.name for seat in seats)


def _name_and_number(name: str) -> tuple[str, str]:
    """A name that is cut short must still show which copy it is."""
    found = re.fullmatch(r"(.+) ([0-9]+)", name)
    return (found[1], found[2]) if found else (name, "")


def _classes(seat: PublicSeat) -> str:
    marks = {"pc": seat.pc, "now": seat.has_turn, "out": seat.out}
    return " ".join(name for name, applies in marks.items() if applies)


def _known(view: PublicView) -> list[PublicCharacter]:
    """What the orders do not show already."""
    seated = {seat.name for track in view.tracks for seat in track.seats}
    rest = (
        PublicCharacter(who.name, who.pc, (), (), labelled=who.labelled) if who.name in seated else who
        for who in view.characters
    )
    return [who for who in rest if who.effects or who.health or who.labelled]


def _filled(template: str, values: Mapping[str, object]) -> bytes:
    """Each `part` is compiled by itself: as one template with includes, they take 2 MiB more."""
    return _TEMPLATES.load(template).generate(**values, part=lambda name: _filled(name, values))


def render_view(view: PublicView, planner: Planner) -> bytes:
    """The part of the page that is swapped at each change."""
    values = {
        "view": view,
        "turns": _turns(view),
        "known": _known(view),
        "log": view.log[-LOG_LINES:][::-1],
        "picture": view.map and picture_of(view.map, planner),
        "most_pips": MOST_PIPS,
        "up_next": up_next,
        "ways_from": ways_from,
        "classes": _classes,
        "name_and_number": _name_and_number,
    }
    return _filled("view.html", values).strip()


def render_page(view: PublicView, view_html: bytes, takes_numbers: bool) -> bytes:
    return _TEMPLATES.load("page.html").generate(view=view, view_html=view_html, takes_numbers=takes_numbers)
