"""Drawing the players' view. It is given only what they may see."""

import math

from tracker.core.manifest.public import PublicMap, PublicSeat
from tracker.map_layout.shapes import Rect
from tracker.public.view import NOTHING_TOLD, READING_THE_LOG, PublicTrack, PublicView
from tracker.ui.draw.elements import beyond, flow, framed, gauge, paragraph, window
from tracker.ui.draw.layout import columns
from tracker.ui.draw.map.drawer import Drawing, MapDrawer
from tracker.ui.draw.map.occupants import Occupant, with_occupants
from tracker.ui.draw.map.shapes import Box, Edge, most_room, room_for, weight_label
from tracker.ui.draw.short_names import ShortNames, short_names
from tracker.ui.draw.text import Line, fit, pad, spread

SIDE_BY_SIDE = 100
"""From this width, an order shows even if the map shows its turn too."""
NARROWEST_ORDER = 30
LEAST_BOX = 3
"""The height of a frame with one row in it."""
LEAST_ORDERS = 4
"""The height of a frame that shows who acts and who is next."""
WIDEST_CLOCK = 12


def _seat_marker(seat: PublicSeat) -> str:
    if seat.has_turn:
        return "▶"
    return "›" if seat.is_next else " "


def _seat_style(seat: PublicSeat) -> str:
    if seat.has_turn:
        return "tab"
    if seat.out:
        return "dim"
    return "pc bold" if seat.pc else "bold"


def _seat_line(seat: PublicSeat, names: ShortNames, width: int, score_width: int) -> Line:
    states = ["out" if seat.out else "", "waits" if seat.waiting else "", seat.health]
    notes = [*filter(None, states), *seat.effects]
    name_room = width - 16 if notes else width - 8
    name = names.within(seat.name, max(name_room, 8))
    score = "+" if seat.shares_turn else seat.score
    start = f" {_seat_marker(seat)} {score:>{score_width}} {name} "
    return (start, _seat_style(seat)), (f" {', '.join(notes)}", "warn")


def track_title(track: PublicTrack) -> Line:
    """An order's name and round."""
    return (f" {track.title} ", "bold"), (f"{track.progress} " if track.round else "", "dim")


def _window(track: PublicTrack, width: int, height: int) -> tuple[int, int]:
    """The first seat on show, and how many columns the seats take."""
    columns_wanted = math.ceil(len(track.seats) / max(height, 1))
    across = max(min(columns_wanted, width // NARROWEST_ORDER), 1)
    turn = next((index for index, seat in enumerate(track.seats) if seat.has_turn), 0)
    return window(0, turn, turn + 2, height * across, len(track.seats)), across


def track_lines(track: PublicTrack, width: int, height: int) -> list[Line]:
    """An order's seats around the turn. A long one goes on in further columns."""
    top, across = _window(track, width, height)
    seats = track.seats[top : top + height * across]
    score_width = max([3, *(len(seat.score) for seat in track.seats)])
    column_width = width // across
    names = short_names(tuple(seat.name for seat in track.seats))

    down = math.ceil(len(seats) / across)
    rows: list[Line] = [()] * down
    for index, seat in enumerate(seats):
        rows[index % down] += fit(_seat_line(seat, names, column_width, score_width), column_width)
    return rows


def _order_box(track: PublicTrack, width: int, height: int) -> list[Line]:
    top, across = _window(track, width - 2, height - 2)
    later = len(track.seats) - top - (height - 2) * across
    unseen = []
    if top > 0:
        unseen.append(f"{top} before")
    if later > 0:
        unseen.append(f"{later} more")
    foot = ((f" {' · '.join(unseen)} ", "warn"),) if unseen else ()
    return framed(track_title(track), track_lines(track, width - 2, height - 2), width, height, foot=foot)


def draw_map(drawer: MapDrawer, board: PublicMap, view: tuple[int, int]) -> Drawing:
    """The players' map, laid out for a view of that size. Each box's id is its state's index."""
    view_width, _ = view
    names = tuple(who.name for state in board.states for who in state.occupants)
    min_width = min(room_for(names), most_room(view_width))
    boxes = []
    inside = []
    for index, state in enumerate(board.states):
        boxes.append(Box(str(index), state.name, min_width=min_width, at=state.at, style="line"))
        inside.append([Occupant(who.name, who.pc, who.has_turn, who.out) for who in state.occupants])
    edges = [
        Edge(str(link.a), str(link.b), weight_label(link.weight, link.shift), "line") for link in board.links
    ]
    boxes = with_occupants(boxes, inside, edges, view, short_names(names), compact=True)
    return drawer.draw(boxes, edges, view, compact=True)


def _state_with_the_turn(board: PublicMap) -> int:
    """Its index, or the first state's if nobody on the map has the turn."""
    for index, state in enumerate(board.states):
        if any(who.has_turn for who in state.occupants):
            return index
    return 0


def _map_box(board: PublicMap, drawing: Drawing, width: int, height: int) -> list[Line]:
    """The map in a frame: centred if it fits, and else scrolled to whoever has the turn."""
    inner_width = width - 2
    inner_height = height - 2
    rect = drawing.rects[str(_state_with_the_turn(board))]
    x = window(0, rect.x, rect.right - 1, inner_width - 2, drawing.width)
    y = window(0, rect.y, rect.bottom - 1, inner_height, drawing.height)

    left = max(inner_width - drawing.width, 2) // 2
    above = max(inner_height - drawing.height, 0) // 2
    lines: list[Line] = [()] * above
    for row in range(inner_height - above):
        lines.append(((" " * left, ""), *drawing.row(y + row, x, inner_width - left)))
    foot = beyond(y, drawing.height - y - inner_height)
    return framed(((" The map ", "bold"),), lines, width, height, foot=foot)


def known_lines(view: PublicView, width: int) -> list[Line]:
    """The open clocks, what has been revealed, and the effects of whoever is in no order."""
    clocks: list[Line] = []
    for clock in view.clocks:
        bar = gauge(clock.ticks, clock.size, min(clock.size, WIDEST_CLOCK), "warn")
        clocks.append(((f"{clock.name} ", "bold"), *bar, (f" {clock.ticks}/{clock.size}", "")))
    lines = flow(clocks, width, "    ")
    for part in view.parts:
        lines += paragraph(" · ".join(map(str, part.facts)), width, "warn")

    seated = {seat.name for track in view.tracks for seat in track.seats}
    for who in view.characters:
        facts = who.facts if who.name in seated else [*who.effects, *who.facts]
        if facts:
            lines += paragraph(f"{who.name}: {', '.join(facts)}", width, "warn")
    return lines


def _headline(view: PublicView, width: int) -> list[Line]:
    """Whose turn it is, to be read from across a table."""
    pieces: list[Line] = []
    for track in view.tracks:
        acting = [seat for seat in track.seats if seat.has_turn]
        if not acting:
            continue
        name = acting[0].name.upper()
        if len(acting) > 1:
            name += f" AND {len(acting) - 1} MORE"
        following = next((f"  then {seat.name}" for seat in track.seats if seat.is_next), "")
        label = pad(f" {track.title}", 12)
        pieces.append(((label, "dim"), (f"  ▶ {name}  ", "tab"), (following, "bold")))
    return flow(pieces, width, "   ")


def _orders_abreast(tracks: list[PublicTrack], width: int, height: int) -> list[Line]:
    if not tracks or height < LEAST_BOX:
        return []
    rows: list[Line] = [()] * height
    for track, column in zip(tracks, columns(Rect(0, 0, width, height), len(tracks)), strict=True):
        for y, line in enumerate(_order_box(track, column.width, height)):
            rows[y] += line
    return rows


def _log_box(view: PublicView, known: list[Line], width: int, height: int) -> list[Line]:
    """What is known, and under it as much of the end of the log as fits."""
    log = [row for line in view.log for row in paragraph(line, width - 4)]
    room = height - 2 - len(known)
    latest = log[max(len(log) - room, 0) :]
    if not latest:
        note = READING_THE_LOG if view.is_log_partial else NOTHING_TOLD
        latest = [((note, "dim"),)]
    body = [((" ", ""), *line) for line in (*known, *latest)]
    return framed(((" What has happened ", "bold"),), body, width, height)


class PlayersPainter:
    """Draws the players' screen. It keeps the map's plan from one picture to the next."""

    def __init__(self) -> None:
        self._drawer = MapDrawer()

    def rows(self, view: PublicView, width: int, height: int, note: str) -> list[Line]:
        """The title with `note` beside it, the turn, the orders and the map, and what has happened."""
        title = spread(((f" {view.title}", "bar bold"),), ((f" {note} ", "dim"),), width)
        top = [title, *_headline(view, width)]
        known = known_lines(view, width - 4)[: height // 5]

        least_log = len(known) + 2 + max(height // 8, 2)
        room = height - len(top) - least_log
        middle = self._middle(view, width, room) if room >= LEAST_BOX else []
        log = _log_box(view, known, width, height - len(top) - len(middle))
        return [fit(row, width) for row in [*top, *middle, *log][:height]]

    def _middle(self, view: PublicView, width: int, height: int) -> list[Line]:
        """The orders, and the map under them."""
        if not view.map:
            return _orders_abreast(list(view.tracks), width, height)

        # The map shows the social marker itself, so that order gives way to it when room is short.
        tracks = [track for track in view.tracks if not track.is_on_map or width >= SIDE_BY_SIDE]
        wanted = max((len(track.seats) + 2 for track in tracks), default=0)
        orders_height = min(wanted, max(height * 2 // 5, LEAST_ORDERS), max(height - 5, 0))
        drawing = draw_map(self._drawer, view.map, (width - 4, height - orders_height - 2))
        beside_the_map = height - drawing.height - 2
        is_engaged = any(track.is_on_map for track in view.tracks)
        if tracks and not is_engaged:
            # A map that is not in play shows only in the rows that a fight leaves.
            if beside_the_map < wanted:
                return _orders_abreast(tracks, width, height)
            orders_height = wanted
        elif beside_the_map < min(wanted, LEAST_ORDERS):
            # The headline still says whose turn it is in each order.
            orders_height = 0
            drawing = draw_map(self._drawer, view.map, (width - 4, height - 2))
        else:
            # An order still reads when it is cut short, and a map does not.
            orders_height = min(orders_height, beside_the_map)

        rows = _orders_abreast(tracks, width, orders_height)
        room = height - len(rows)
        if room >= LEAST_BOX:
            rows += _map_box(view.map, drawing, width, room)
        return rows
