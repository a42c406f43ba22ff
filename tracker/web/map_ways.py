"""The ways across the players' map. It has no hidden state, so no figure here can betray one."""

from collections.abc import Iterator
from heapq import heappop, heappush

from tracker.public.view import PublicMap

NO_WAY = "-"


def weight_text(weight: int, shift: int) -> str:
    """A transition's weight as it now stands, with any shift in brackets."""
    if not shift:
        return str(weight)
    return f"{weight + shift} ({shift:+})".replace("-", "−")


def ways_from(board: PublicMap, index: int) -> Iterator[tuple[str, str]]:
    """Each neighbouring state's name, and the weight of the way there."""
    for link in board.links:
        if index in (link.a, link.b):
            far_end = link.b if index == link.a else link.a
            yield board.states[far_end].name, weight_text(link.weight, link.shift)


def costs_from(board: PublicMap, start: int) -> str:
    """The least that it costs to reach each state from that one, in the map's order, with spaces between."""
    exits: list[list[tuple[int, int]]] = [[] for _ in board.states]
    for link in board.links:
        exits[link.a].append((link.weight + link.shift, link.b))
        exits[link.b].append((link.weight + link.shift, link.a))

    costs: dict[int, int] = {}
    frontier = [(0, start)]
    while frontier:
        cost, here = heappop(frontier)
        if here not in costs:
            costs[here] = cost
            for weight, onward in exits[here]:
                heappush(frontier, (cost + weight, onward))
    return " ".join(str(costs.get(index, NO_WAY)) for index in range(len(board.states)))
