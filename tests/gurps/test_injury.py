"""From a blow to the rolls that it makes due."""

import pytest

from tests.harness import Table
from tests.waiting.support import first_answer

TYPES = ("pi-", "cr", "pi", "burn", "cor", "tox", "cut", "pi+", "imp", "pi++")
BODY = (30, 60, 60, 60, 60, 60, 90, 90, 120, 120)
LIMB = (30, 60, 60, 60, 60, 60, 90, 60, 60, 60)
BRAIN = (240, 240, 240, 240, 240, 60, 240, 240, 240, 240)
VITALS = (180, 60, 180, 60, 60, 60, 90, 180, 180, 180)
UNLIVING = (12, 60, 20, 60, 60, 60, 90, 30, 60, 60)
HOMOGENOUS = (6, 60, 12, 60, 60, 60, 90, 20, 30, 30)


def orc(fields="", *lines):
    return Table("add Orc hp=12 ht=10 dx=10 iq=10", f"set Orc {fields}" if fields else "", *lines)


def level(table, check):
    """The effective level, found from the modifier that makes it an even chance."""
    for mod in range(-20, 30):
        if table.do(f"odds check {check} mod={mod} force").value == 0.5:
            return 10 - mod
    raise AssertionError(check)


@pytest.mark.parametrize(
    ("tolerance", "places", "injuries"),
    [
        ("", "torso groin", BODY),
        ("", "arm leg hand foot", LIMB),
        ("", "skull eye", BRAIN),
        ("", "face", (30, 60, 60, 60, 90, 60, 90, 90, 120, 120)),
        ("", "neck", (30, 90, 60, 60, 90, 60, 120, 90, 120, 120)),
        ("", "vitals", VITALS),
        ("unliving", "torso arm", UNLIVING),
        ("unliving", "skull eye", BRAIN),
        ("unliving", "vitals", VITALS),
        ("homogenous", "torso skull eye face neck vitals arm", HOMOGENOUS),
        ("diffuse", "torso skull vitals arm", (1, 2, 1, 2, 2, 2, 2, 1, 1, 1)),
    ],
)
def test_sixty_points_of_each_type(tolerance, places, injuries):
    table = Table(f"add Giant hp=90000 tolerance={tolerance}")
    for place in places.split():
        assert tuple(table.do(f"hurt Giant 60 {kind} at={place} dr=0").value for kind in TYPES) == injuries


@pytest.mark.parametrize(
    ("fields", "blow", "injury"),
    [
        ("", "1d-4 cut roll=-3", 1),
        ("", "1d-4 cr roll=-3", 0),
        ("", "0 cut", 0),
        ("dr=1", "1d-4 imp roll=0", 0),
        ("dr=3", "6 cr at=skull", 4),
        ("dr=3 dr.skull=3", "6 cr at=skull", 12),
        ("dr=3", "1 cr at=eye", 4),
        ("dr=3 dr.arm=0", "2 cr at=arm", 2),
        ("dr=3", "6 cr dr=1", 5),
        ("dr=5", "6(2) cr", 4),
        ("dr=2", "6(0.5) cr", 2),
        ("dr=0", "6(0.2) cr", 5),
        ("dr=50", "6(inf) cr", 6),
        ("dr=2", "3 pi-", 1),
        ("dr=2", "9 cut half=Orc", 3),
        ("dr=20 flexible=true", "14 cr", 2),
        ("dr=20 flexible=true", "20 imp", 2),
        ("dr=20 flexible=true", "19 pi-", 1),
        ("dr=20 flexible=true", "20 burn", 0),
        ("dr=20", "20 cr", 0),
    ],
)
def test_a_blow_through_armour(fields, blow, injury):
    table = orc(fields)
    assert table.do(f"hurt Orc {blow}").value == injury
    assert table.get("Orc hp") == 12 - injury


def test_the_reply_shows_each_step():
    assert orc("dr=5").do("hurt Orc 2d+1(2) cut at=neck roll=9").text.splitlines() == [
        "Orc: 9 cut (2d6+1) to the neck − DR 2 (5 ÷ 2) = 7, ×2 = 14. 12 → −2 of 12.",
        "Orc: Shock −4. Major wound. Due: knockdown.",
    ]


def test_a_random_location_follows_the_table():
    table = Table("add Giant hp=90000")
    places = [
        table.do(f"hurt Giant 1 cr at={roll}").text.split("to the ")[1].split()[0] for roll in range(3, 19)
    ]
    assert (
        " ".join(places) == "skull skull face leg leg arm torso torso groin arm leg leg hand foot neck neck"
    )
    assert "(rolled" in table.do("hurt Giant 1 cr at=random").text


@pytest.mark.parametrize(("place", "enough"), [("arm", 7), ("leg", 7), ("hand", 5), ("foot", 5)])
def test_one_blow_cripples_and_injury_stops_there(place, enough):
    table = orc("", f"hurt Orc {enough - 1} cr at={place}")
    assert (table.get("Orc crippled"), table.get("Orc due")) == ([], [])
    assert table.do(f"hurt Orc 50 cr at={place}").value == enough
    assert (table.get("Orc crippled"), table.get("Orc due")) == ([place], ["knockdown"])


def test_an_eye_is_crippled_by_over_a_tenth_and_a_diffuse_body_never():
    table = Table("add Ogre hp=40 ht=10", "add Swarm hp=3 tolerance=diffuse", "hurt Ogre 1 cr at=eye")
    assert table.get("Ogre crippled") == []
    table.do("hurt Ogre,Swarm 5 tox at=eye", "hurt Swarm 9 cr at=hand")
    assert table.get("* crippled") == {"Ogre": ["eye"], "Swarm": []}


@pytest.mark.parametrize(
    ("fields", "injuries", "shock"),
    [
        ("", [1, 2], 3),
        ("", [3, 3], 4),
        ("max_hp=29 hp=29", [5], 2),
        ("max_hp=30 hp=30", [2], 0),
        ('advantages="High Pain Threshold"', [5], 0),
        ('disadvantages="Low Pain Threshold"', [1], 2),
        ('disadvantages="Low Pain Threshold"', [3, 3], 8),
    ],
)
def test_shock(fields, injuries, shock):
    assert orc(fields, *(f"hurt Orc {injury}" for injury in injuries)).get("Orc shock_penalty") == shock


def test_shock_lasts_to_the_end_of_their_next_turn():
    table = orc("", "init Orc 5", "add Ada init=9", "next", "hurt Orc 2", "next", "hurt Orc 1")
    assert [table.do("next", "get Orc shock_penalty").value for _ in range(3)] == [1, 1, 0]


@pytest.mark.parametrize("ending", ["end init", "end scene", "refresh Orc"])
def test_shock_ends_with_the_fight(ending):
    assert orc("", "init Orc 5", "next", "hurt Orc 2", ending).get("Orc shock_penalty") == 0


def test_an_amount_with_no_type_meets_no_armour_and_shocks_only_someone_with_ht():
    table = orc("dr=5", "add Elf hp=12", "hurt Orc,Elf 7", "hurt Elf 1 at=face")
    assert table.get("* hp") == {"Orc": 5, "Elf": 4}
    assert table.get("* due") == {"Orc": ["knockdown"], "Elf": []}
    assert table.get("* shock_penalty") == {"Orc": 4, "Elf": 0}


@pytest.mark.parametrize(
    ("fields", "blow", "target"),
    [
        ("", "7 cr", 10),
        *(("", f"7 tox at={place} dr=0", 0) for place in ("skull", "eye")),
        *(("", f"7 tox at={place}", 5) for place in ("face", "groin", "vitals")),
        ("", "1 tox at=vitals", 10),
        ("tolerance=homogenous", "7 cr at=face", 10),
        ('advantages="High Pain Threshold"', "7 cr", 13),
        ('disadvantages="Low Pain Threshold"', "7 cr", 6),
    ],
)
def test_the_knockdown_roll(fields, blow, target):
    table = orc(fields, f"hurt Orc {blow}")
    assert (table.get("Orc due"), level(table, "Orc knockdown")) == (["knockdown"], target)


@pytest.mark.parametrize(
    ("fields", "blow"),
    [("", "6 cr"), ("", "1 cr at=groin"), ('advantages="High Pain Threshold"', "1 cr at=face")],
)
def test_no_knockdown_is_due(fields, blow):
    assert orc(fields, f"hurt Orc {blow}").get("Orc due") == []


@pytest.mark.parametrize(
    ("name", "ht", "roll", "effects", "out"),
    [
        ("knockdown", 10, 10, [], False),
        ("knockdown", 10, 14, ["stunned", "prone"], False),
        ("knockdown", 10, 15, ["stunned", "prone"], True),
        ("knockdown", 15, 17, ["stunned", "prone"], True),
        ("death", 10, 10, [], False),
        ("death", 10, 12, ["mortally wounded"], True),
        ("death", 10, 13, ["dead"], True),
        ("consciousness", 10, 10, [], True),
        ("consciousness", 10, 9, [], False),
    ],
)
def test_what_a_due_roll_does(name, ht, roll, effects, out):
    table = orc(f"ht={ht}", "hurt Orc 24", "init Orc 1", "next")
    assert table.get("Orc due") == ["death", "knockdown", "consciousness"] and not table.get("Orc out")
    table.do(f"check Orc {name} roll={roll}")
    assert (table.get("Orc effects"), table.get("Orc out")) == (effects, out)
    assert name not in table.get("Orc due")


def test_a_death_roll_for_each_line_newly_reached_and_none_at_the_fifth():
    table = orc()
    owed = [table.do(f"hurt Orc {step}", "get Orc due").value.count("death") for step in (23, 1, 11, 36)]
    assert owed == [0, 1, 1, 4]
    table.do("hurt Orc 1", "hurt Orc 1")
    assert table.get("waiting").count("Orc dies, with no roll") == 1
    assert not table.get("Orc out")
    table.do(first_answer(table))
    assert (table.get("Orc effects"), table.get("Orc out"), table.get("Orc due")) == (["dead"], True, [])


def test_going_out_drops_all_but_death():
    assert orc("", "hurt Orc 24", "out Orc").get("Orc due") == ["death"]


def test_hard_to_kill_and_hard_to_subdue_add_their_levels():
    table = orc('advantages="Hard to Kill 2; Hard to Subdue 3"', "hurt Orc 37", "init Orc 1", "next")
    assert (level(table, "Orc death"), level(table, "Orc consciousness")) == (12, 11)


def test_an_untimed_stun_is_rolled_against_each_turn_until_it_clears():
    table = orc("", "init Orc 1", "effect Orc stunned")
    assert "cannot act" in table.do("next").text
    table.do("check Orc stun roll=11", "next")
    assert table.get("Orc due") == ["stun"]
    table.do("check Orc stun roll=10", "effect Orc stunned 3", "next")
    assert table.get("Orc due") == []


def test_a_group_rolls_only_the_knockdowns_that_are_due():
    table = Table("add Orc x3 hp=12 ht=10", "hurt o1,o3 7")
    reply = table.do("check Orc* knockdown roll=10,11")
    assert reply.value == {"Orc 1": "success", "Orc 3": "failure"} and "Orc 2" in reply.text


@pytest.mark.parametrize(("fields", "dodge"), [("hp=4 fp=4", 9), ("hp=3", 5), ("fp=3", 5), ("hp=3 fp=3", 3)])
def test_reeling_and_tired_each_halve_dodge_and_leave_the_fields(fields, dodge):
    table = orc(f"dodge=9 {fields}")
    assert (level(table, "Orc dodge"), table.get("Orc dodge"), table.get("Orc move")) == (dodge, 9, 5)


def test_fatigue_comes_off_fp_wherever_it_lands_and_then_off_health():
    table = orc()
    assert table.do("hurt Orc 8 fat at=eye").value == 8
    assert (table.get("Orc fp"), table.get("Orc hp")) == (2, 12)
    table.do("hurt Orc 5 fat", "adjust Orc fp -1")
    assert (table.get("Orc fp"), table.get("Orc hp")) == (-4, 8)
    table.do("refresh Orc")
    assert (table.get("Orc fp"), table.get("Orc hp")) == (10, 12)


def test_what_is_unset_is_worked_out():
    table = Table("add Ada dx=12 ht=11 dr=2")
    assert [table.get(f"Ada {name}") for name in ("max_fp", "dodge", "dr.skull", "dr.eye", "dr.leg")] == [
        11, 8, 4, 0, 2,
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("state", "changes"),
    [
        ("hurt Orc 2", dict.fromkeys(["dx", "iq", "Stealth", "Light", "Axe", "Bow"], -2)),
        ("effect Orc stunned", dict.fromkeys(["dodge", "parry", "block"], -4)),
        ("effect Orc prone", {"dodge": -3, "parry": -3, "block": -3, "Axe": -4}),
    ],
)
def test_each_state_changes_its_own_checks_and_no_others(state, changes):
    fields = 'st=10 dodge=10 parry=10 block=10 spells="Light=10" disadvantages=Greed self_control.Greed=10'
    table = orc(fields, "skill Orc Stealth 10", "weapon Orc Axe 10 2d cut", "weapon Orc Bow 10 1d imp ranged")
    table.do(state)
    others = ["st", "ht", "will", "per", "Vision", "fright", "Greed", "10", "knockdown", "death"]
    for name in ["dx", "iq", "Stealth", "Light", "Axe", "Bow", "dodge", "parry", "block", *others]:
        expected = {0: 108, -2: 56, -3: 35, -4: 20}[changes.get(name, 0)]
        assert table.do(f"odds check Orc {name}").value == expected / 216, name


def test_a_fright_check_counts_as_13_at_most():
    table = orc("will=18")
    assert [table.do(f"check Orc fright roll={roll} mod=2").value for roll in (13, 14)] == [
        "success",
        "failure",
    ]


def test_a_hit_waits_for_its_damage_and_a_defence_takes_it_away():
    table = orc("dr=2", "add Ada", "weapon Ada Axe 14 2d1+4 cut")
    assert table.do("check Ada Axe target=Orc at=leg roll=13", "get waiting").value == []
    table.do("check Ada Axe target=Orc at=leg roll=12")
    damage = first_answer(table)
    table.do("check Orc dodge roll=9")
    assert first_answer(table) == damage and table.get("Orc hp") == 12
    assert table.do(damage).value == 6
    assert table.do("check Ada Axe target=Orc roll=9", "check Orc dodge roll=8", "get waiting").value == []
    assert table.get("Ada weapons") == {"Axe": {"level": 14, "damage": "2d1+4 cut"}}


def test_damage_with_words_after_its_type_is_shown_whole_and_still_waits():
    table = orc("", "add Ada", 'weapon Ada Bomb 12 "6dx2 cr ex"')
    reply = table.do("check Ada Bomb target=Orc roll=9")
    assert "6dx2 cr ex" in reply.text and first_answer(table) == 'hurt Orc "6dx2 cr"'


def test_someone_mortally_wounded_can_still_fail_a_death_roll():
    assert orc("", "hurt Orc 36", "check Orc death roll=11", "check Orc death roll=16").get(
        "Orc effects"
    ) == ["dead"]


def test_adjusting_health_says_the_change_before_what_follows():
    assert orc().do("adjust Orc hp -3").text == "Orc: Health −3, 12 → 9 of 12.\nOrc: Shock −3."


def test_a_weapon_whose_damage_could_never_be_dealt_is_refused_on_the_sheet_too():
    assert "could never be dealt" in Table("add Ada ht=10").refused('set Ada weapons="Twig=10 -5 cr"')
