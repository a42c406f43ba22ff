"""What is written above and below the picture of the map."""

from collections.abc import Callable, Collection
from functools import lru_cache, partial

from tracker.core.stored.track import Seat
from tracker.core.words import listed
from tracker.games.gurps.social import report
from tracker.games.gurps.social.model import Board
from tracker.map_layout.spacing import LONGEST_TITLE
from tracker.session import Session
from tracker.ui.draw.elements import flow, joined, paragraph, shortened
from tracker.ui.draw.map.shapes import weight_label
from tracker.ui.draw.short_names import cast_short_names
from tracker.ui.draw.text import Line, Span, cells, plain
from tracker.ui.games.gurps.map_cursor import MapCursor
from tracker.ui.panels.panel import PanelHost

_NAME_ROOMS = (40, 24, *range(18, 4, -1))
"""The widths to try for each name in the order, until it fits its line."""
_USUAL_NAME = 10
_MOST_TO_FIT = 16
"""A longer order keeps to the usual room."""
_BETWEEN = " · "
_INDENT = "  "
_MARKS = {" passed": "✓", " out": "✗"}
"""What stands for a note on a seat, where the words would not fit."""
_SEATS_BEFORE_THE_TURN = 2


def how_to_start(desk: PanelHost, *, focused: bool) -> Line:
    """The keys that lead to an engagement, shown in place of its order while there is none."""
    board = desk.session.maps.board
    who = desk.session.cast.get(desk.selection.who)
    keys = desk.keymap
    tips = []
    if who and not board.state_of(who.id):
        tips.append(f"{keys.label('place')} places {who.name}")
    if board.places:
        tips.append(f"{keys.label('engage')} or a first move starts an engagement")
    text = "; ".join(tips) or f"{keys.label('place')} places a character"
    sentence = f"{text}." if focused else f"In this panel, {text}."
    return ((sentence, "dim"),)


def order_line(session: Session, width: int) -> Line:
    """The engagement's order, in names short enough to fit.

    If none are, then far down the order those who acted first give way to an ellipsis.
    """
    seats = session.social.present
    notes = [_note(session, seat) for seat in seats]
    marks = [_MARKS.get(note, note) for note in notes]
    names = tuple(session.cast[seat.who].name for seat in seats)
    short = cast_short_names(session)
    room = width - len(_BETWEEN) * (len(seats) - 1) - len("▶")

    if len(seats) <= _MOST_TO_FIT:
        # Notes become marks before any name is cut.
        for shorten, after in ((short.uncut, notes), (short.uncut, marks), (short.within, marks)):
            if shown := _longest_within(names, shorten, room - len("".join(after))):
                return joined(_spans(session, shown, after), _BETWEEN)

    spans = _spans(session, [short.within(name, _USUAL_NAME) for name in names], notes)
    order = [seat.who for seat in seats]
    turn = order.index(session.social.turn) if session.social.turn in order else 0
    left_out = turn - _SEATS_BEFORE_THE_TURN
    if left_out > 1:
        spans = [("…", "dim"), *spans[left_out:]]
    return joined(spans, _BETWEEN)


@lru_cache(maxsize=64)
def _longest_within(
    names: tuple[str, ...], shorten: Callable[[str, int], str], room: int
) -> list[str] | None:
    """The names, shortened alike and as little as will let them share that room."""
    for each in _NAME_ROOMS:
        shown = [shorten(name, each) for name in names]
        if cells("".join(shown)) <= room:
            return shown
    return None


def _note(session: Session, seat: Seat) -> str:
    if session.cast[seat.who].out:
        return " out"
    if session.social.is_waiting(seat):
        return " waits"
    return " passed" if seat.who in session.engagement.passed else ""


def _spans(session: Session, names: list[str], notes: list[str]) -> list[Span]:
    spans = []
    for seat, name, note in zip(session.social.present, names, notes, strict=True):
        if seat.who == session.social.turn:
            spans.append((f"▶{name}{note}", "turn"))
        else:
            spans.append((name + note, "dim" if note else ""))
    return spans


def waiting_lines(session: Session, width: int) -> list[Line]:
    """Who has said when they mean to act, and what they said."""
    declared = []
    for seat in session.social.present:
        after = session.cast.get(seat.after or "")
        until = " or ".join(filter(None, [after.name if after else "", seat.when]))
        if until and session.social.is_waiting(seat):
            declared.append(f"{session.cast[seat.who].name} waits for: {until}")
    return paragraph(" · ".join(declared), width, "warn") if declared else []


def _by_clauses(text: str, width: int) -> list[Line]:
    """The text wrapped between its clauses, so that nobody is parted from their state without need."""
    clauses = [((clause, "dim"),) for clause in text.split(_BETWEEN)]
    first, *later = map(plain, flow(clauses, width - len(_INDENT), _BETWEEN))
    lines = paragraph(first, width, "dim")
    for row in later:
        lines += [((_INDENT, ""), *line) for line in paragraph(row, width - len(_INDENT), "dim")]
    return lines


def outcome_lines(session: Session, width: int, most: int) -> list[Line]:
    """The outcome if it ended now. To fit `most` lines, names are shortened, and then the PCs left out."""
    lines = _by_clauses(report.if_it_ended(session), width)
    if len(lines) <= most:
        return lines
    called = partial(cast_short_names(session).uncut, width=_USUAL_NAME)
    in_short = report.if_it_ended(session, called)
    lines = _by_clauses(in_short, width)
    if len(lines) > most:
        lines = paragraph(in_short, width, "dim")
    if len(lines) > most and (of_npcs := report.if_it_ended(session, called, with_pcs=False)):
        lines = paragraph(of_npcs, width, "dim")
    return shortened(lines, most, width)


def selection_lines(board: Board, cursor: MapCursor, width: int) -> list[Line]:
    """What the picture cannot show of the selected transition or state."""
    if not any(state.id == cursor.state for state in board.states):
        return []
    if link := board.link(cursor.state, cursor.other):
        ends = f"{board.state(link.a).name} – {board.state(link.b).name}"
        changed = f", from {link.weight} before this engagement" if link.shift else ""
        return paragraph(f"{ends}: {link.cost}{changed}", width, "accent")
    state = board.state(cursor.state)
    if state.course or len(state.name) > LONGEST_TITLE:
        return paragraph(report.course(state), width, "accent")
    return []


def undrawn_lines(
    board: Board, undrawn: Collection[tuple[str, str]], width: int, *, in_full: bool
) -> list[Line]:
    """Name the transitions that the picture had no room for: all of them, or the first few."""
    if not undrawn:
        return []
    names = {state.id: state.name for state in board.states}
    transitions = (
        f"{names[link.a]} – {names[link.b]} {weight_label(link.weight, link.shift)}"
        for link in board.links
        if (link.a, link.b) in undrawn
    )
    most = len(undrawn) if in_full else 4
    lines = paragraph(f"No room to draw {listed(transitions, most=most)}", width, "warn")
    return lines if in_full else lines[:2]
