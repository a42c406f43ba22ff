"""The table as plain text, drawn by the same code as the screens."""

from collections.abc import Iterable

from tracker.core.history import History
from tracker.engine import Engine
from tracker.map_layout.shapes import Rect
from tracker.public.view import NOTHING_TOLD, PublicView, public_view
from tracker.session import Session
from tracker.ui.bars import notice_lines
from tracker.ui.desk import Desk
from tracker.ui.draw.map.drawer import MapDrawer
from tracker.ui.draw.text import Line, plain
from tracker.ui.players import painter
from tracker.ui.waiting_list import all_notices

ALL_ROWS = 20_000
LEAST_WIDTH = 60
USUAL_HEIGHT = 24
"""What a map is laid out for."""


def _for_players(view: PublicView, width: int) -> list[str]:
    rows = [view.title, ""] if view.title else []
    for track in view.tracks:
        rows += [
            plain(painter.track_title(track)).strip(),
            *_trimmed(painter.track_lines(track, width, ALL_ROWS)),
            "",
        ]
    if view.map:
        drawing = painter.draw_map(MapDrawer(), view.map, (width, USUAL_HEIGHT))
        map_lines = [drawing.row(y, 0, drawing.width) for y in range(drawing.height)]
        rows += ["The map", *_trimmed(map_lines), ""]
    if known := painter.known_lines(view, width):
        rows += [*_trimmed(known), ""]
    return [*rows, "What has happened", *(view.log or [NOTHING_TOLD])]


def _trimmed(lines: Iterable[Line]) -> list[str]:
    return [plain(line).rstrip() for line in lines]


def _for_the_gm(session: Session, history: History, width: int) -> list[str]:
    desk = Desk(Engine(session=session))
    desk.engine.history = history
    desk.focus = ""
    desk.select("")

    rows = [session.chronicle.title, ""] if session.chronicle.title else []
    for panel in desk.panels.values():
        panel.planned = Rect(0, 0, width, USUAL_HEIGHT)
        panel.alone = True
        if lines := panel.whole(width):
            heading = " · ".join(filter(None, [panel.title, panel.subtitle()]))
            rows += [heading, *_trimmed(lines), ""]
    for notice in all_notices(desk):
        rows += _trimmed(notice_lines(notice._replace(keys=()), width))
    return rows or ["Nobody is here yet."]


def printout(session: Session, history: History, width: int, players_only: bool) -> str:
    """Every panel as text, or only what players may see."""
    width = max(width, LEAST_WIDTH)
    if players_only:
        return "\n".join(_for_players(public_view(session, history), width))
    return "\n".join(_for_the_gm(session, history, width)).rstrip()
