"""From the session's map to the boxes and lines that are drawn."""

from collections.abc import Container, Iterable, Mapping
from fractions import Fraction
from itertools import pairwise

from tracker.core.words import number, percent, signed
from tracker.games.gurps.social.model import Board
from tracker.session import Session
from tracker.ui.map.shapes import Box, Edge
from tracker.ui.parts import badge
from tracker.ui.pick import Pick
from tracker.ui.text import Line, Span, cells, clip_name, restyle

LONGEST_NAME = 14


def weight_label(weight: int, shift: int) -> str:
    return f"{weight + shift}({signed(shift)})" if shift else str(weight)


def occupants(board: Board) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {state.id: [] for state in board.states}
    for place in board.places:
        found[place.state].append(place.who)
    return found


def room_for(names: Iterable[str]) -> int:
    """Every box leaves room for anyone on the map, so that a move seldom shifts the boxes."""
    return min(max([8, *map(cells, names)]), LONGEST_NAME) + 2


def figure(name: str, pc: bool, has_turn: bool, out: bool) -> tuple[Span, Span]:
    style = "turn" if has_turn else "dim" if out else "pc" if pc else ""
    marker = "▶" if has_turn else "✗" if out else ""
    return badge(pc), (f"{marker or ' '}{clip_name(name, LONGEST_NAME)}", style)


def _occupant(session: Session, key: str, selected: bool) -> Line:
    who = session.cast[key]
    composure = (f" {number(who.composure)}" if who.composure else "", "bad")
    line = (
        *figure(who.name, who.pc, key == session.social.turn, who.out),
        composure,
        (" ?" * who.hidden, "dim"),
    )
    return restyle(line, "selected") if selected else line


def boxes_of(
    session: Session,
    pick: Pick | None,
    reach: Mapping[str, Fraction],
    target: str = "",
) -> list[Box]:
    """`target` is the box that a drop would land in."""
    board, boxes = session.maps.board, []
    standing, start = occupants(board), next(iter(reach), None)
    room = room_for(session.cast[place.who].name for place in board.places)
    for state in board.states:
        chosen = state.id == target if target else bool(pick and state.id == pick.state)
        on_path = state.id in reach
        saved = None if state.x is None or state.y is None else (state.x, state.y)
        lines = (
            _occupant(session, who, bool(pick and (pick.who, pick.on_map) == (who, "who")))
            for who in standing[state.id]
        )
        in_hand = chosen and not on_path and (bool(target) or bool(pick and pick.on_map == "state"))
        boxes.append(
            Box(
                state.id,
                state.name,
                tuple(lines),
                room,
                saved,
                "turn" if on_path else "accent" if chosen else "empty" if state.hidden else "line",
                "turn" if on_path else "tab" if in_hand else "dim" if state.hidden else "bold",
                chosen,
                percent(reach[state.id]) if on_path and state.id != start else "hidden" * state.hidden,
            )
        )
    return boxes


def edges_of(board: Board, selected: Container[str], reach: Mapping[str, Fraction]) -> list[Edge]:
    path, edges = set(map(frozenset, pairwise(reach))), []
    for link in board.links:
        lit, chosen = frozenset((link.a, link.b)) in path, link.a in selected and link.b in selected
        style = "turn" if lit else "accent" if chosen else "line"
        label_style = "tab" if chosen else "warn bold" if link.shift else "weight"
        edges.append(
            Edge(link.a, link.b, weight_label(link.weight, link.shift), style, label_style, lit or chosen)
        )
    return edges
