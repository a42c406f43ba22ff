import pytest

from tests.harness import Table
from tracker.games.gurps.social.graph import adopt_board
from tracker.games.gurps.social.paths import cheapest_path


def test_a_chain_reuses_only_exact_names(court):
    court.do('map REFUSE 1 Ref 2 "Hear  out"')
    assert court.get("states") == ["Out", "Refuse", "Listen", "Agree", "Defer", "Ref", "Hear out"]


def test_a_state_is_described_and_renamed_without_losing_anyone(court):
    court.do('state refuse course="Says no"', "restate Ref name=Never")
    state = court.session.maps.board.state("refuse")
    assert (state.name, state.course, court.get("Admiral state")) == ("Never", "Says no", "Never")
    court.do("restate Never course=")
    assert court.session.maps.board.state("refuse").course == ""


def test_deleting_a_state_takes_its_people_off_the_map_and_says_so(hearing):
    assert "takes Carl off the map" in hearing.do("unstate Agree").text
    assert (hearing.get("Carl state"), hearing.get("social.turn")) == (None, "Vane")
    assert len(hearing.session.maps.board.links) == 3


def test_linking_again_sets_the_lasting_weight(hearing):
    hearing.do("stigmatize Carl Out 12 roll=9", "link Refuse Out 7")
    assert hearing.do("distance Out Refuse").value == 7
    assert hearing.do("conclude", "distance Out Refuse").value == 7


def test_weighing_goes_down_to_0_whatever_moves_have_added(hearing):
    hearing.do("link Out Refuse 0", "stigmatize Carl Out 12 roll=9", "weigh Out Refuse -1")
    assert hearing.do("distance Out Refuse").value == 0
    assert "cannot be −1" in hearing.refused("weigh Out Refuse -1")


def test_arranging_is_one_step_and_tidying_unpins(court):
    def pins():
        return [(state.x, state.y) for state in court.session.maps.board.states[:2]]

    assert court.do("arrange Refuse 20 0 Out 0 5").text == "Moved the box of Refuse."
    assert pins() == [(0, 5), (20, 0)]
    court.do("tidy")
    assert pins() == [(None, None)] * 2


def test_each_map_keeps_its_own_places_and_ids(court):
    court.do("board Senate", "map Out 7 Agree", "place Carl Out", "reboard Forum")
    assert (court.get("boards"), court.get("board")) == (["Main", "Forum"], "Forum")
    ids = [state.id for board in court.session.maps.boards for state in board.states]
    assert len(set(ids)) == len(ids)
    court.do("board main")
    assert court.get("Carl state") == "Agree"
    court.do("bench Carl")
    assert not any(board.state_of("carl") for board in court.session.maps.boards)


def test_deleting_maps_always_leaves_one_on_the_table(court):
    court.do("board Senate", "unboard Senate")
    assert court.get("board") == "Main"
    court.do("reboard Last", "unboard Last")
    assert (court.get("boards"), court.get("states")) == (["Main"], [])


@pytest.mark.parametrize("template", ["ladder", "negotiation", "trial"])
def test_a_template_is_joined_up_and_described(template):
    board = (table := Table(f"board Main template={template}")).session.maps.board
    assert 3 <= len(board.states) <= 9
    assert all(state.course and cheapest_path(board, board.states[0].id, state.id) for state in board.states)
    assert "already has states" in table.refused(f"board Main template={template}")


def test_an_adopted_map_gets_a_free_name_fresh_ids_and_nobody_on_it(hearing):
    hearing.do("stigmatize Carl Out 12 roll=9", "conceal Out", "arrange Out 4 2")
    source = hearing.session.maps.board
    hearing.engine.change(lambda draft: adopt_board(draft, source, "main"), "")
    original, copy = hearing.session.maps.boards
    assert (original, copy.name, copy.places) == (source, "main 2", [])
    assert not {state.id for state in copy.states} & {state.id for state in source.states}
    assert (copy.states[0].hidden, copy.states[0].x) == (True, 4)
    assert [link.cost for link in copy.links] == [3, 2, 4, 1, 6]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("map A 1", "a weight between each two states"),
        ("map Hear out 2 Agree now", "several words in quotes"),
        ("map A 1 a", "two different states"),
        ("map A -1 B", "0 or more"),
        ("state \u0301", "needs a name"),
        (f"state {'x' * 200}", "longer than 120"),
        ("restate Out", "name=, course= or both"),
        ("restate Out name=agree", "Another state is called"),
        ("restate Out name=", "needs a name"),
        ("link Out Out 1", "two different states"),
        ("link Out Nowhere 1", "no state"),
        ("unlink Out Agree", "No transition joins"),
        ("weigh Out Refuse 1000000", "1,000,000 or less"),
        ("arrange Out 1", "a column and a row"),
        ("arrange Out -1 0", "run from 0"),
        ("unboard Senate", "no map"),
        ("engage rounds=0", "1 or more"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(court, line, reason):
    assert reason in court.refused(line)


def test_two_maps_cannot_share_a_name(court):
    court.do("board Senate")
    assert "Another map is called" in court.refused("reboard MAIN")
