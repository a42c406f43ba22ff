import pytest

from tracker.games.gurps.social.report import if_it_ended, progress


def test_it_starts_in_the_order_placed_with_the_marker_on_the_first(court):
    court.do("place Carl Listen", "engage")
    assert court.get("social.order") == ["Carl", "Vane", "Admiral"]
    assert (court.get("social.turn"), court.get("social.round")) == ("Carl", 1)
    assert "under way" in court.refused("engage")


def test_it_needs_someone_on_the_map_who_can_act(court):
    court.do("out Carl,Vane,Admiral")
    assert "Everyone on the map is out" in court.refused("engage")
    court.do("unplace Carl,Vane,Admiral")
    assert "place WHO STATE" in court.refused("engage")


@pytest.mark.parametrize("line", ["extend", "conclude", "terms rounds=2"])
def test_without_one_its_commands_say_how_to_start(court, line):
    assert "Start one with: engage" in court.refused(line)


def test_a_turn_with_no_move_is_a_pass_and_all_passing_ends_it(hearing):
    hearing.do("next social", "pass")
    assert not hearing.get("social.ended")
    assert hearing.do("next social").offer.command == "conclude"
    assert (hearing.get("social.ended"), hearing.get("social.turn"), hearing.get("social.round")) == (
        True,
        None,
        1,
    )


def test_any_roll_forgets_the_passes(hearing):
    hearing.do("pass", "pass", "move Carl Out 12 roll=12", "pass", "pass")
    assert not hearing.get("social.ended")
    hearing.do("pass")
    assert hearing.get("social.ended")


def test_a_move_out_of_turn_does_not_stand_for_the_movers_own_turn(hearing):
    hearing.do("move Vane Agree 12 roll=12", "next social", "next social", "next social")
    assert hearing.get("social.ended")


def test_a_turn_with_a_move_is_a_pass_only_if_they_say_so(hearing):
    hearing.do("move Carl Out 12 roll=12", "next social")
    assert hearing.session.engagement.passed == []
    assert hearing.do("move Vane Agree 12 roll=12", "pass").text.count("passes") == 1
    assert hearing.session.engagement.passed == ["vane"]


def test_a_pass_out_of_turn_leaves_the_marker(hearing):
    hearing.do("pass Vane", "pass Admiral")
    assert (hearing.get("social.turn"), hearing.get("social.ended")) == ("Carl", False)
    hearing.do("pass")
    assert hearing.get("social.ended")


def test_waiting_is_not_a_pass_and_nor_is_letting_the_turn_lapse(hearing):
    hearing.do("wait", "pass", "pass")
    assert (hearing.get("social.turn"), hearing.get("social.round")) == ("Carl", 2)
    assert hearing.session.engagement.passed == ["vane", "admiral"]


def test_a_move_made_while_waiting_belongs_to_the_held_turn(hearing):
    hearing.do("wait", "move Carl Out 12 roll=12", "act Carl", "next social")
    assert (hearing.get("social.turn"), hearing.session.engagement.passed) == ("Vane", [])


@pytest.mark.parametrize(
    "exit", ["out Admiral", "unplace Admiral", "bench Admiral", "remove Admiral", "unstate Refuse"]
)
def test_it_ends_when_the_last_who_has_not_passed_drops_out(hearing, exit):
    hearing.do("pass", "pass")
    assert "Admiral passes" not in hearing.do(exit).text
    assert (hearing.get("social.ended"), hearing.get("social.round")) == (True, 1)


def test_it_ends_after_its_last_round_and_extending_starts_the_next(court):
    court.do("engage rounds=1 circle=Court")
    assert progress(court.session) == "round 1 of 1 · Court"
    court.do("pass", "pass", "move Admiral Out 12 roll=12", "next social")
    assert progress(court.session) == "ended in round 1 of 1 · Court"
    court.do("extend 2")
    assert (progress(court.session), court.get("social.turn")) == ("round 2 of 3 · Court", "Carl")
    court.do("extend")
    assert (progress(court.session), court.get("social.turn")) == ("round 2 of 4 · Court", "Carl")


def test_extending_after_passes_forgets_them_and_sets_no_length(hearing):
    hearing.do("pass Admiral", "pass", "pass", "extend")
    assert (hearing.get("social.turn"), hearing.get("social.rounds")) == ("Admiral", None)
    hearing.do("pass")
    assert not hearing.get("social.ended")


def test_its_length_and_circle_can_be_set_once_it_is_under_way(court):
    court.do(
        "set Vane influence.Court=-1",
        "move Carl Out 12 roll=14 engage",
        "pass",
        "pass",
        "next social",
        "extend",
    )
    assert "This is round 2" in court.refused("terms rounds=1")
    court.do("terms rounds=2 circle=court")
    assert progress(court.session) == "round 2 of 2 · Court"
    court.do("terms rounds=0", "conclude")
    assert (court.get("Carl influence.Court"), progress(court.session)) == (-1, "")


def test_a_newcomer_joins_the_end_of_the_order_with_their_lost_influence(hearing):
    hearing.do("add Bo influence.Court=-2", "place Bo Out")
    assert hearing.get("social.order")[-1] == "Bo"
    assert hearing.get("Bo composure") == -2


def test_someone_rejoins_at_the_end_though_an_effect_kept_their_seat(hearing):
    hearing.do("effect Vane dazed 3 of=Carl on=social", "unplace Carl")
    assert (hearing.get("social.order"), hearing.get("social.turn")) == (["Vane", "Admiral"], "Vane")
    hearing.do("place Carl Out", "next social")
    assert (hearing.get("social.order"), hearing.get("social.turn")) == (
        ["Vane", "Admiral", "Carl"],
        "Admiral",
    )


def test_an_emptied_engagement_waits_for_someone_to_be_placed(hearing):
    assert "turn" not in hearing.do("unplace Carl,Vane,Admiral").text
    assert not hearing.get("social.ended")
    hearing.do("place Vane Out")
    assert hearing.get("social.turn") == "Vane"


def test_sorting_goes_by_basic_speed_then_dx_and_leaves_the_marker(hearing):
    hearing.do("set Vane basic_speed=6 dx=10", "set Admiral dx=13 ht=11", "sort")
    assert (hearing.get("social.order"), hearing.get("social.turn")) == (["Admiral", "Vane", "Carl"], "Carl")


def test_sorting_beforehand_sets_who_starts(court):
    court.do("set Vane basic_speed=6", "sort", "engage")
    assert court.get("social.turn") == "Vane"


def test_the_outcome_can_be_read_at_any_time(court):
    court.do("place Vane Refuse", 'state Refuse course="Sends them away"')
    assert if_it_ended(court.session) == "If it ended now: Vane and Admiral → Refuse · Carl → Agree"
    reply = court.do("outcome")
    assert reply.value == {"Carl": "Agree", "Vane": "Refuse", "Admiral": "Refuse"}
    assert "Vane and Admiral are bound by Refuse: Sends them away" in reply.text


def test_concluding_reports_and_resets(hearing):
    hearing.do(
        "stigmatize Carl Out 12 roll=9", "weigh Out Refuse 2", "rattle Carl Admiral 20 10 roll=5 vs=12"
    )
    reply = hearing.do("conclude")
    assert reply.text.splitlines()[:5] == [
        "Concluded the engagement with Court, in round 1.",
        "Carl is at Agree",
        "Vane is bound by Out",
        "Admiral is bound by Refuse",
        "Admiral lost 2 composure: influence with Court is −1.",
    ]
    assert "Rolled: Carl and Admiral." in reply.text
    assert reply.offer.command == "award Carl "
    assert hearing.do("distance Out Refuse").value == 5
    assert (hearing.get("Admiral composure"), hearing.get("social.order")) == (0, [])


def test_ending_the_scene_concludes_it(hearing):
    assert "\nConcluded" in "\n" + hearing.do("set Carl composure=-1", "end scene").text
    assert not hearing.session.engagement.active
    assert hearing.session.cast["carl"].lasting() == ["influence with Court −1"]


@pytest.mark.parametrize(
    ("larger", "old", "fresh", "new"),
    [
        (3, 0, 0, 0),
        (3, 0, 1, -1),
        (3, 0, 2, -1),
        (3, 0, 3, -2),
        (3, 0, 9, -2),
        (3, -1, 2, -1),
        (3, -1, 3, -2),
        (3, -2, 1, -2),
        (2, 0, 2, -2),
        (5, 0, 4, -1),
    ],
)
def test_only_fresh_losses_cost_influence_and_the_worse_stays(court, larger, old, fresh, new):
    court.do(f"rule larger_loss {larger}", f"set Carl influence.Court={old}", "engage circle=COURT")
    assert court.get("Carl composure") == old
    court.do(f"set Carl composure={old - fresh}", "conclude")
    assert court.get("Carl influence.Court") == new


def test_without_a_circle_nothing_lasts(court):
    court.do("engage", "set Carl composure=-5", "conclude")
    assert court.session.cast["carl"].influence == {}


@pytest.mark.parametrize("exit", ["unplace Vane", "bench Vane", "leave Vane social"])
def test_leaving_early_saves_nobodys_face(hearing, exit):
    hearing.do("move Vane Agree 9 roll=15", exit, "conclude")
    assert (hearing.get("Vane influence.Court"), hearing.get("Vane composure")) == (-1, 0)


def test_a_namesake_inherits_nothing_from_someone_removed(hearing):
    hearing.do("move Vane Agree Diplomacy roll=9", "remove Vane", "add Vane iq=16", "place Vane Out")
    assert "repeat" not in hearing.do("odds move Vane Agree Diplomacy").text
    assert "Nobody rolled" in hearing.do("conclude").text


def test_recovering_is_one_check_at_the_lost_influence(court):
    court.do(
        "set Carl influence.Court=-2 influence.Navy=-1 standing=1", "recover Carl cou dip roll=13 mod=-1"
    )
    assert (court.get("Carl influence.Court"), court.get("Carl composure")) == (-2, 0)
    court.do("recover Carl cou dip roll=13")
    assert court.session.cast["carl"].influence == {"Navy": -1}


def test_a_point_of_experience_cancels_a_point_of_lost_influence(court):
    court.do("set Carl influence.Court=-2", "award Carl,Vane 2", "redeem Carl Court")
    assert (court.get("Carl influence.Court"), court.get("Carl xp"), court.get("Vane xp")) == (-1, 1, 2)
    assert "1 or more" in court.refused("award Carl 0")


def test_leaving_is_no_pass(hearing):
    assert "passes" not in hearing.do("leave Carl social").text
    assert (hearing.get("social.turn"), hearing.session.engagement.passed) == ("Vane", [])


def test_several_pass_recover_or_redeem_at_once(hearing):
    hearing.do("pass Carl,Vane,Admiral")
    assert hearing.get("social.ended") is True
    hearing.do("conclude", "set Carl,Vane influence.Court=-2 xp=1", "redeem Carl,Vane Court")
    hearing.do("recover Carl,Vane Court Diplomacy roll=13,12")
    assert (hearing.get("Carl influence.Court"), hearing.get("Vane influence.Court")) == (0, -1)
