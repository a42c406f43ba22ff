"""Manoeuvres, feints, stun and postures."""

import pytest

from tests.gurps.fighters import ORC_HITS, ROUND, fight, level
from tests.harness import Table
from tracker.games.gurps.fight.attacks import strengthened

SWORD = "Ada Sword target=Orc"
RIFLE = "Ada Rifle target=Orc"


@pytest.mark.parametrize(
    ("kind", "sword", "rifle", "dodge"),
    [
        *[(kind, 14, 12, 9) for kind in ("attack", "move", "ready", "concentrate", "nothing")],
        ("determined", 18, 13, None),
        ("strong", 14, 12, None),
        ("double", 14, 12, None),
        ("defense", 14, 12, 11),
        ("move-attack", 9, 7, 9),
    ],
)
def test_a_manoeuvre_lasts_until_their_next_turn_starts(kind, sword, rifle, dodge):
    table = fight(f"maneuver Ada {kind}")
    assert (level(table, SWORD), level(table, RIFLE)) == (sword, rifle)
    table.do("next", "next")
    assert table.get("Ada maneuver") == kind
    if dodge:
        assert level(table, "Ada dodge") == dodge
    else:
        assert all("All-Out" in table.refused(f"check Ada {name}") for name in ("dodge", "parry", "block"))
    table.do("next")
    assert (level(table, SWORD), level(table, "Ada dodge")) == (14, 9)
    assert table.session.cast["ada"].footing is None


def test_all_out_defense_raises_only_one():
    table = fight("maneuver Ada defense raise=block")
    assert [level(table, f"Ada {name}") for name in ("dodge", "parry", "block")] == [9, 10, 13]


def test_move_and_attack_is_capped_last_and_a_handy_weapon_still_has_its_penalty():
    table = fight("maneuver Ada move-attack", "weapon Ada Rifle 12 bulk=-1")
    assert [level(table, f"{SWORD} mod={mod}") for mod in (5, -1, -2)] == [9, 9, 8]
    assert (level(table, f"{SWORD} without=move"), level(table, f"{RIFLE} mod=3")) == (14, 13)


@pytest.mark.parametrize(
    ("damage", "strong"),
    [
        ("1d+2 cut", "1d+4 cut"),
        ("1d-2 cr", "1d cr"),
        ("2d6(2) imp", "2d6+2(2) imp"),
        ("4d-1 cut", "4d+3 cut"),
        ("2d+1x2 cr", "2d+3x2 cr"),
        ("3 cut", "5 cut"),
        ("1d+1d4 cut", "1d+2+1d4 cut"),
        ("1d8+1 cut", "2+1d8+1 cut"),
        ("12d8 cut", "2+12d8 cut"),
    ],
)
def test_strong_adds_two_or_one_a_die(damage, strong):
    assert strengthened(damage)[0] == strong


def test_an_attack_chooses_its_manoeuvre_in_one_step_and_strong_is_for_melee_alone():
    table = fight(f"check {SWORD} maneuver=strong roll=9", f"check {RIFLE} roll=9")
    assert table.get("waiting") == ["Hit: Ada on Orc, 5d pi", "Hit: Ada on Orc, 1d+4 cut"]
    table.do("undo 2")
    assert (table.get("Ada maneuver"), table.get("waiting")) == (None, [])
    assert "for an attack" in table.refused(f"check {SWORD} maneuver=aim")


def test_aim_grows_for_three_turns_and_serves_one_shot_at_its_target():
    table = fight()
    for expected in (15, 16, 17, 17):
        table.do("maneuver Ada aim target=Orc", "maneuver Ada aim", ROUND)
        assert level(table, RIFLE) == expected
    assert (level(table, "Ada Rifle target=Imp"), level(table, SWORD)) == (12, 14)
    table.do("maneuver Ada determined")
    assert level(table, RIFLE) == 18
    table.do(f"check {RIFLE} roll=17")
    assert level(table, RIFLE) == 13


@pytest.mark.parametrize(
    "spoiler",
    [
        f"{ORC_HITS}\ncheck Ada dodge roll=16",
        "maneuver Ada ready",
        ROUND,
        f"check {SWORD} roll=16\nnext",
        "remove Orc\nadd Orc hp=9",
        "out Ada\nin Ada",
        "clear Ada aimed",
    ],
)
def test_what_loses_an_aim(spoiler):
    table = fight("maneuver Ada aim target=Orc", ROUND)
    assert level(table, RIFLE) == 15
    table.do(spoiler)
    assert level(table, RIFLE) == 12


def test_a_change_of_mind_takes_back_that_turns_aim_and_a_new_target_starts_again():
    table = fight("maneuver Ada aim target=Orc", ROUND, "maneuver Ada aim", "maneuver Ada attack")
    assert level(table, RIFLE) == 15
    table.do("maneuver Ada aim target=Imp", ROUND)
    assert (level(table, RIFLE), level(table, "Ada Rifle target=Imp")) == (12, 15)


def test_evaluate_counts_from_the_next_turn_on_that_target_alone():
    table = fight("maneuver Ada evaluate target=Orc")
    assert level(table, SWORD) == 14
    for expected in (15, 16, 17, 17):
        table.do("maneuver Ada evaluate target=Orc", ROUND)
        assert level(table, SWORD) == expected
    assert (level(table, "Ada Sword target=Imp"), level(table, RIFLE)) == (14, 12)
    assert "+3 Evaluate" in table.do("odds feint Ada Orc Sword").text
    table.do(ROUND)
    assert level(table, SWORD) == 14
    assert "target=" in table.refused("maneuver Ada evaluate")


@pytest.mark.parametrize(
    ("rolls", "penalty"),
    [
        ("roll=15 vs=18", 0),
        ("roll=10 vs=15", 4),
        ("roll=9 vs=9", 3),
        ("roll=12 vs=5", 0),
        ("roll=>2 vs=<1", 2),
    ],
)
def test_a_feint_comes_off_defences_against_the_feinter_alone(rolls, penalty):
    table = fight()
    assert table.do(f"feint Ada Orc Sword {rolls}").value == penalty
    table.do(ROUND, f"check {SWORD} roll=10")
    assert level(table, "Orc dodge") == 8 - penalty
    table.do("check Imp Axe target=Orc roll=9")
    assert level(table, "Orc dodge") == 8
    table.do("next", f"check {SWORD} roll=10")
    assert level(table, "Orc dodge") == 8


def test_a_feint_counts_against_a_hit_that_names_no_target():
    table = fight("feint Ada Orc Sword roll=9 vs=15", "check Ada Sword roll=9")
    assert (level(table, "Orc dodge"), level(table, "Imp dodge")) == (3, 8)
    table.do("check Orc dodge roll=12")
    assert level(table, "Orc block") == 4


def test_with_no_initiative_the_next_attack_spends_a_feint():
    table = fight("end init", "feint Ada Orc Sword roll=9 vs=15")
    for expected in (3, 8):
        table.do(f"check {SWORD} roll=9")
        assert level(table, "Orc dodge") == expected


@pytest.mark.parametrize(
    ("kind", "attack", "levels"), [("aim", "Rifle", [15, 12]), ("evaluate", "Sword", [15, 14])]
)
def test_choosing_it_again_in_one_turn_keeps_its_target(kind, attack, levels):
    table = fight(f"maneuver Ada {kind} target=Orc", f"maneuver Ada {kind}", ROUND)
    assert [level(table, f"Ada {attack} target={name}") for name in ("Orc", "Imp")] == levels


def test_a_rest_ends_a_manoeuvre():
    table = fight("end init", "maneuver Ada determined")
    assert "Ada's All-Out Attack (Determined) is over" in table.do("rest 10min").text
    assert level(table, "Ada dodge") == 9


def test_an_aim_in_a_prepared_scene_follows_its_target_to_the_table():
    table = fight("prepare Cave", "add Bat hp=5", "add Orc hp=5", "weapon Bat Gun 12 1d pi acc=2")
    table.do("maneuver Bat aim target=Orc", "start Cave")
    assert (level(table, 'Bat Gun target="Orc 2"'), level(table, "Bat Gun target=Orc")) == (14, 12)


def test_an_aim_is_kept_through_a_wait():
    table = fight("maneuver Ada aim target=Orc", ROUND, "wait Ada", "next", "act Ada")
    assert level(table, RIFLE) == 15
    table.do("next")
    assert level(table, RIFLE) == 12


def test_a_feint_is_met_by_dx_if_that_is_better_and_has_its_odds():
    table = fight("weapon Ada Sword 30", "maneuver Imp determined")
    reply = table.do("odds feint Ada Imp Sword")
    assert "against Imp: DX 13" in reply.text
    assert reply.value == pytest.approx(212 / 216, abs=1e-4)


def test_stun_costs_the_turn_and_four_on_defences_until_the_next():
    table = fight("effect Orc stunned", "next", "check Orc stun roll=5")
    for line in (ORC_HITS, "treat Orc Ada 1d", "feint Orc Ada Axe", "maneuver Orc double"):
        assert "stunned" in table.refused(line)
    table.do("next", "next")
    assert level(table, "Orc dodge") == 4
    table.do("next")
    assert (level(table, "Orc dodge"), level(table, "Orc Axe")) == (8, 11)


@pytest.mark.parametrize(("rounds", "is_lost"), [(1, False), (2, True)])
def test_a_stun_that_runs_out_as_the_turn_starts_costs_nothing(rounds, is_lost):
    table = fight(f"effect Orc stunned {rounds} of=Orc", "next")
    assert table.session.cast["orc"].footing_now.lost_turn == is_lost


def test_a_timed_stun_costs_a_further_turn_too():
    table = fight("init Orc 4 also", "effect Orc stunned 2 of=Orc", "next", "next")
    assert "stunned" in table.refused(ORC_HITS)


def test_a_stun_that_runs_out_as_a_packs_turn_starts_costs_none_of_them_anything():
    table = fight("init Orc,Imp 5 together", "effect Orc,Imp stunned 1 of=Orc", "next")
    assert (level(table, "Orc dodge"), level(table, "Imp dodge")) == (8, 8)


def test_mental_stun_is_shaken_off_with_iq_and_each_stun_by_its_own_roll():
    table = fight('set Orc advantages="Combat Reflexes; Fit"', 'effect Orc "mentally stunned"')
    table.do("effect Orc stunned", "next")
    assert level(table, "Orc stun") == 15
    table.do("check Orc stun roll=14")
    assert (table.get("Orc effects"), level(table, "Orc stun")) == (["stunned"], 12)


@pytest.mark.parametrize(
    ("posture", "melee", "defence"),
    [
        ("crouching", -2, 0),
        ("kneeling", -2, -2),
        ("sitting", -2, -2),
        ("crawling", -4, -3),
        ("prone", -4, -3),
    ],
)
def test_postures_are_one_at_a_time(posture, melee, defence):
    table = fight("effect Orc Crawling", "effect Orc dazed", f"effect Orc {posture}")
    assert table.get("Orc effects") == ["dazed", posture]
    assert (level(table, "Orc Axe"), level(table, "Orc dodge")) == (11 + melee, 8 + defence)
    assert (level(table, RIFLE), level(table, SWORD)) == (10, 14)


def test_at_another_table_postures_and_aim_are_only_words():
    table = Table("add Bo hp=9", "effect Bo kneeling", "effect Bo prone", "effect Bo Aim")
    assert table.get("Bo effects") == ["kneeling", "prone", "Aim"]


def test_a_manoeuvre_among_the_effects_is_the_manoeuvre():
    table = fight('effect Ada "All-Out Attack (Determined)"')
    assert (table.get("Ada maneuver"), table.get("Ada effects")) == ("determined", [])
    assert table.do("effect Orc aiming").offer.command == "maneuver Orc aim"
