"""From the session's map to the boxes and lines that are drawn."""

from collections.abc import Container, Mapping
from fractions import Fraction
from itertools import pairwise

from tracker.core.words import number, percent
from tracker.games.gurps.social.model import Board, Link, State
from tracker.games.gurps.social.report import occupants
from tracker.session import Session
from tracker.ui.draw.map.occupants import Occupant
from tracker.ui.draw.map.shapes import Box, Edge, room_for, weight_label
from tracker.ui.games.gurps.map_cursor import MapCursor


def occupants_of(session: Session, selected: str) -> list[list[Occupant]]:
    """Who is in each state on the table. `selected` is a character."""
    found = []
    for inside in occupants(session.maps.board).values():
        found.append([_occupant(session, who, selected=who == selected) for who in inside])
    return found


def _occupant(session: Session, key: str, *, selected: bool) -> Occupant:
    who = session.cast[key]
    composure = f" {number(who.composure)}" if who.composure else ""
    secret = " ?" if who.hidden else ""
    notes = (composure, "bad"), (secret, "dim")
    return Occupant(who.name, who.pc, key == session.social.turn, who.out, notes, selected)


def boxes_of(
    session: Session, cursor: MapCursor, reach: Mapping[str, Fraction], target: str, most_room: int
) -> list[Box]:
    """An empty box for each state on the table.

    `target` is the box that a drop would land in. `reach` is the path that a form has lit, with the chance of
    getting to each state on it.
    """
    board = session.maps.board
    room = min(room_for(who.name for who in session.cast.values() if who.takes_turns()), most_room)
    boxes = []
    for state in board.states:
        on_path = state.id in reach
        chosen = state.id == (target or cursor.state)
        in_hand = chosen and (bool(target) or cursor.on == "state")
        box = Box(
            id=state.id,
            title=state.name,
            min_width=room,
            at=None if state.x is None or state.y is None else (state.x, state.y),
            style=_border_style(state, on_path=on_path, chosen=chosen),
            title_style=_title_style(state, on_path=on_path, in_hand=in_hand),
            heavy=chosen,
            footer=_footer(state, reach),
        )
        boxes.append(box)
    return boxes


def _border_style(state: State, *, on_path: bool, chosen: bool) -> str:
    if on_path:
        return "turn"
    if chosen:
        return "accent"
    return "empty" if state.hidden else "line"


def _title_style(state: State, *, on_path: bool, in_hand: bool) -> str:
    if on_path:
        return "turn"
    if in_hand:
        return "tab"
    return "dim" if state.hidden else "bold"


def _footer(state: State, reach: Mapping[str, Fraction]) -> str:
    start_of_path = next(iter(reach), None)
    if state.id in reach and state.id != start_of_path:
        return percent(reach[state.id])
    return "hidden" if state.hidden else ""


def edges_of(board: Board, selected: Container[str], reach: Mapping[str, Fraction]) -> list[Edge]:
    """A line for each transition. The one between the `selected` states, and those on the path, are lit."""
    path = {frozenset(ends) for ends in pairwise(reach)}
    edges = []
    for link in board.links:
        on_path = frozenset((link.a, link.b)) in path
        chosen = link.a in selected and link.b in selected
        edges.append(_edge(link, on_path=on_path, chosen=chosen))
    return edges


def _edge(link: Link, *, on_path: bool, chosen: bool) -> Edge:
    style = "line"
    label_style = "warn bold" if link.shift else "weight"
    if chosen:
        style = "accent"
        label_style = "tab"
    if on_path:
        style = "turn"
    label = weight_label(link.weight, link.shift)
    return Edge(link.a, link.b, label, style, label_style, lit=on_path or chosen)
