import pytest


def weight(table, a, b):
    return table.session.maps.board.link(a, b).cost


@pytest.mark.parametrize(
    ("roll", "state", "composure"),
    [
        (3, "Agree", 0),
        (4, "Listen", 0),
        (7, "Listen", 0),
        (8, "Refuse", 0),
        (10, "Out", 0),
        (12, "Out", 0),
        (13, "Out", -1),
        (14, "Out", -2),
        (18, "Out", -2),
    ],
)
def test_move_self_crosses_whole_transitions_or_costs_composure(hearing, roll, state, composure):
    hearing.do(f"move Vane Agree 12 roll={roll}")
    assert (hearing.get("Vane state"), hearing.get("Vane composure")) == (state, composure)
    assert hearing.get("social.turn") == "Carl"


def test_success_by_0_crosses_only_free_transitions(hearing):
    hearing.do("link Out Refuse 0", "move Vane Agree 12 roll=12")
    assert (hearing.get("Vane state"), hearing.get("Vane composure")) == ("Refuse", 0)


def test_a_tie_on_move_other_crosses_not_even_a_free_transition(hearing):
    hearing.do("link Refuse Listen 0", "pull Carl Admiral 15 12 roll=10 vs=10")
    assert (hearing.get("Admiral state"), hearing.get("Carl composure")) == ("Refuse", 0)


def test_lost_composure_has_no_limit(hearing):
    hearing.do(*["move Vane Agree 16 roll=18"] * 4)
    assert hearing.get("Vane composure") == -8


def test_a_contest_is_won_by_the_smaller_failure(hearing):
    reply = hearing.do("pull Carl Admiral 15 10 roll=12 vs=14")
    assert reply.text.startswith("Carl draws Admiral toward Agree and wins by 2: Admiral reaches Listen.")
    assert hearing.get("Admiral composure") == 0


def test_a_defender_rolls_however_low_their_skill(hearing):
    assert "Admiral: skill 0, rolled 4" in hearing.do("pull Carl Admiral 15 0 roll=10 vs=4").text


def test_sending_someone_elsewhere_takes_the_full_distance(hearing):
    assert "−6 distance" in hearing.do("pull Carl Admiral 19 10 to=Out roll=10 vs=10").text
    assert hearing.get("Admiral state") == "Out"
    assert "−8 distance" in hearing.do("odds pull Carl Admiral 19 10 to=Agree").text


def test_there_is_no_bonus_for_standing_together(hearing):
    hearing.do("link Listen Agree 0", "place Admiral Listen")
    assert hearing.do("odds pull Carl Admiral 12 12").text.startswith("Carl: skill 12\n")


@pytest.mark.parametrize(
    ("roll", "losses"), [(5, (0, -2)), (9, (0, -1)), (10, (-1, -1)), (11, (-1, 0)), (16, (-2, 0))]
)
def test_a_composure_attack_costs_whoever_loses_it(hearing, roll, losses):
    hearing.do(f"rattle Carl Admiral 16 10 roll={roll} vs=10")
    assert (hearing.get("Carl composure"), hearing.get("Admiral composure")) == losses


def test_each_use_of_a_skill_costs_2_more_until_the_round_ends(hearing):
    def working(skill):
        return hearing.do(f"stigmatize Carl Out {skill} roll=5").text.splitlines()[1].partition(",")[0]

    assert working("Diplomacy") == "Carl: Diplomacy 14"
    assert working("dipl") == "Carl: Diplomacy 14 −2 repeat = 12"
    hearing.do("next social")
    assert working("Diplomacy") == "Carl: Diplomacy 14 −4 repeat = 10"
    assert [working("Acting"), working("Acting")][1] == "Carl: Acting 7 (IQ−5) −2 repeat = 5"
    assert [working(s) for s in ("iq", "iq", "9", "9")] == ["Carl: IQ 12"] * 2 + ["Carl: skill 9"] * 2
    hearing.do("next social", "next social")
    assert working("Diplomacy") == "Carl: Diplomacy 14"


@pytest.mark.parametrize(("setting", "repeats"), [("true", True), ("false", False)])
def test_resisting_counts_as_a_use_unless_that_is_turned_off(hearing, setting, repeats):
    hearing.do(f"rule resisting_repeats {setting}", "pull Admiral Vane 12 Diplomacy roll=10 vs=12")
    assert ("−2 repeat" in hearing.do("odds move Vane Agree Diplomacy").text) is repeats


def test_stigmatize_takes_transitions_in_the_order_made_or_named(hearing):
    hearing.do("stigmatize Carl Refuse 12 roll=10")
    assert [weight(hearing, "refuse", end) for end in ("out", "listen", "defer")] == [4, 3, 1]
    hearing.do("stigmatize Carl Refuse 12 roll=11 via=Defer,Out")
    assert [weight(hearing, "refuse", end) for end in ("out", "listen", "defer")] == [4, 3, 2]
    hearing.do("stigmatize Carl Refuse 12 roll=3 via=Out,out")
    assert [weight(hearing, "refuse", end) for end in ("out", "listen", "defer")] == [5, 3, 2]


def test_compel_passes_over_a_transition_at_0(hearing):
    hearing.do("link Out Refuse 0", "compel Carl Refuse 12 roll=11")
    assert [weight(hearing, "refuse", end) for end in ("out", "listen", "defer")] == [0, 1, 1]


def test_a_failed_compel_costs_composure_and_changes_no_weight(hearing):
    before = hearing.session.maps
    hearing.do("compel Carl Refuse 12 roll=13")
    assert (hearing.session.maps, hearing.get("Carl composure")) == (before, -1)


def test_a_move_can_be_stopped_short_on_its_own_path(hearing):
    assert hearing.do("move Vane Agree 14 roll=5").offer.command == "stop "
    assert "Choose from Listen, Refuse or Out" in hearing.refused("stop Defer")
    hearing.do("stop Refuse")
    assert hearing.get("Vane state") == "Refuse"
    assert "Out" in hearing.refused("stop Listen")


@pytest.mark.parametrize(
    "since", ["place Vane Defer", "move Carl Out 9 roll=12", "conclude", "remove Vane", "unstate Listen"]
)
def test_a_move_that_has_been_overtaken_cannot_be_stopped(hearing, since):
    hearing.do("move Vane Agree 14 roll=5", since)
    assert "latest move" in hearing.refused("stop Refuse")


def test_other_transitions_can_be_picked_within_the_margin(hearing):
    assert hearing.do("compel Carl Refuse 12 roll=11").offer.command == "repick "
    hearing.do("repick Defer", "repick Listen")
    assert [weight(hearing, "refuse", end) for end in ("out", "listen", "defer")] == [3, 1, 1]
    assert "at most 1 transition" in hearing.refused("repick Out,Defer")
    assert "No transition joins" in hearing.refused("repick Agree")
    hearing.do("repick Out,Defer force")
    assert [weight(hearing, "refuse", end) for end in ("out", "listen", "defer")] == [2, 2, 0]


@pytest.mark.parametrize("since", ["link Out Refuse 9", "weigh Out Refuse 1", "unlink Out Refuse"])
def test_a_transition_that_the_gm_has_edited_cannot_be_picked_again(hearing, since):
    hearing.do("stigmatize Carl Refuse 12 roll=11", since)
    assert "latest move" in hearing.refused("repick Listen")


@pytest.mark.parametrize(
    "move",
    ["move Vane Agree 12", "pull Carl Vane 20 9", "rattle Carl Vane 20 9", "compel Carl Out 9", "pass Vane"],
)
def test_a_move_can_start_its_engagement_in_one_undo_step(court, move):
    assert "There is no engagement" in court.refused(move)
    court.do(f"{move} engage")
    assert court.get("social.turn") == "Carl"
    court.do("undo")
    assert not court.session.engagement.active


@pytest.mark.parametrize(
    ("setup", "move", "reason"),
    [
        ("", "move Carl Out 2", "below 3 may not try"),
        ("", "pull Carl Vane 10 10", "below 3 may not try"),
        ("", "move Carl Agree 12", "already at Agree"),
        ("", "pull Carl Vane 20 12 to=Out", "already at Out"),
        ("place Vane Agree", "pull Carl Vane 12 12", "already at Agree"),
        ("link Out Refuse 0", "compel Carl Out 12", "already at 0"),
        ("out Vane", "move Vane Agree 12", "Vane is out"),
        ("out Vane", "rattle Carl Vane 20 12", "Vane is out"),
        ("out Vane", "pass Vane", "Vane is out"),
        ("conclude", "move Carl Out 12", "no engagement"),
        ("pass\npass\npass", "move Carl Out 12", "has ended"),
        ("pass\npass\npass", "pass Carl", "has ended"),
        ("set Carl influence.Court=-1", "redeem Carl Court", "no experience"),
        ("set Carl influence.Court=-2", "recover Carl Court 4", "below 3 may not try"),
        ("", "board Senate", "conclude it first"),
        ("", "unboard Main", "conclude it first"),
    ],
)
def test_what_the_rules_forbid_can_be_forced(hearing, setup, move, reason):
    hearing.do(setup)
    assert reason in hearing.refused(move)
    assert reason in hearing.do(f"{move} force").text


@pytest.mark.parametrize(
    ("setup", "move", "reason"),
    [
        ("state Isle", "move Carl Isle 12", "No path joins Agree to Isle"),
        ("state Isle\nplace Vane Isle", "rattle Carl Vane 12 12", "No path joins"),
        ("state Isle", "stigmatize Carl Isle 12", "no transitions"),
        ("", "stigmatize Carl Out 12 via=Agree", "No transition joins Out and Agree"),
        ("", "rattle Carl Carl 12 12", "their own target"),
        ("", "move Carl Out 12 roll=2", "cannot roll 2"),
        ("", "pull Carl Vane 20 12 vs=19", "cannot roll 19"),
        ("", "move Carl Out 99999999", "Numbers stop"),
        ("add Bo", "move Bo Out 12", "place Bo STATE"),
        ("add Bo", "pull Carl Bo 12 12", "place Bo STATE"),
        ("add Bo", "pass Bo", "not in the engagement"),
        ("bench Vane", "move Vane Agree 12", "benched"),
        ("", "recover Carl Court 12", "lost no influence"),
        ("", "repick Out", "latest move"),
    ],
)
def test_what_cannot_be_worked_out_is_refused_even_if_forced(hearing, setup, move, reason):
    hearing.do(setup)
    assert reason in hearing.refused(move)
    assert reason in hearing.refused(f"{move} force")
