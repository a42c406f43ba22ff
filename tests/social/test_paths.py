from itertools import combinations, pairwise, permutations
from random import Random

import pytest

from tests.harness import Table
from tracker.games.gurps.social.model import Board, Link, State
from tracker.games.gurps.social.paths import cheapest_path, route


def random_board(random):
    ids = random.sample("abcdefg", random.randint(2, 7))
    pairs = [random.sample(pair, 2) for pair in combinations(ids, 2) if random.random() < 0.5]
    random.shuffle(pairs)
    links = [Link(a=a, b=b, weight=random.randint(0, 1), shift=random.randint(0, 1)) for a, b in pairs]
    return Board(states=[State(id=name, name=name) for name in ids], links=links)


def best_of_every_path(board, a, b):
    ids = [state.id for state in board.states]
    costs = {frozenset((link.a, link.b)): link.weight + link.shift for link in board.links}
    others, found = [name for name in ids if name not in (a, b)], []
    for count in range(len(others) + 1):
        for middle in permutations(others, count):
            path = [a, *middle, b]
            steps = [frozenset(pair) for pair in pairwise(path)]
            if all(step in costs for step in steps):
                found.append((sum(map(costs.get, steps)), count, list(map(ids.index, path)), path))
    return min(found, default=None)


@pytest.mark.parametrize("seed", range(40))
def test_paths_and_their_ties_agree_with_trying_every_path(seed):
    board = random_board(Random(seed))
    for start, goal in permutations(board.states, 2):
        best = best_of_every_path(board, start.id, goal.id)
        assert cheapest_path(board, start.id, goal.id) == (best and best[-1])
        if best:
            assert route(board, start, goal).distance == best[0]


def test_a_tie_goes_to_fewer_steps_then_to_the_earlier_state():
    table = Table("map Start 1 Zed 1 End", "map Start 1 Abe 1 End")
    assert table.do("distance Start End").text == "Distance 2: Start –1– Zed –1– End"
    table.do("link Start End 2")
    assert table.do("distance Start End").text == "Distance 2: Start –2– End"


def test_a_state_is_no_distance_from_itself(court):
    assert court.do("distance Out Out").value == 0


def test_the_longest_chain_is_followed_end_to_end():
    table = Table("map " + " 1 ".join(f"S{index}" for index in range(200)))
    assert table.do("distance S0 S199").value == 199
    assert "stops at 200 states" in table.refused("state Another")
