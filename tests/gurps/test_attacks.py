"""Range, rapid fire and ammunition; and the defences that each hit allows."""

import pytest

from tests.gurps.fighters import ORC_HITS, ROUND, fight, level
from tracker.core.errors import Refusal
from tracker.exporting.recap import gm_recap
from tracker.games.gurps.fight.shooting import range_penalty, rapid_fire_bonus

RIFLE = "Ada Rifle target=Orc"
IMP_HITS = "check Imp Axe target=Ada roll=9"


def test_each_step_of_range_is_a_further_one_off():
    steps = [2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000]
    for place, yards in enumerate(steps):
        assert (range_penalty(yards), range_penalty(yards + 1)) == (-place, -place - 1)
    assert range_penalty(0) == 0


def test_rapid_fire():
    bands = [(1, 4), (5, 8), (9, 12), (13, 16), (17, 24), (25, 49), (50, 99), (100, 199), (200, 399)]
    for bonus, band in enumerate(bands):
        assert set(map(rapid_fire_bonus, band)) == {bonus}


@pytest.mark.parametrize(
    ("shots", "roll", "hits"), [(3, 12, 1), (3, 11, 1), (3, 10, 2), (3, 5, 3), (3, 13, 0)]
)
def test_each_hit_is_a_blow_and_every_shot_is_spent(shots, roll, hits):
    table = fight(f"check {RIFLE} fire={shots} roll={roll}")
    assert (len(table.get("waiting")), table.get("Ada shots.Rifle")) == (hits, 12 - shots)


@pytest.mark.parametrize(("roll", "left"), [(9, 3), (8, 2), (7, 1), (5, 0)])
def test_one_dodge_meets_a_whole_burst_and_no_other_hit(roll, left):
    mark = "defence failed" if left == 3 else "not dodged"
    table = fight("check Imp Axe target=Orc roll=9", f"check {RIFLE} fire=3 roll=7")
    table.do(f"check Orc dodge roll={roll}")
    assert table.get("waiting") == [
        *[f"Hit: Ada on Orc, 5d pi, {mark}"] * left,
        "Hit: Imp on Orc, 2d cut",
    ]


def test_the_recap_of_a_burst_does_not_call_the_wounded_unhurt():
    table = fight("set Orc dr=10", f"check {RIFLE} fire=3 roll=7")
    table.do("hurt Orc 12 pi", "hurt Orc 8 pi", "hurt Orc 9 pi")
    recap = gm_recap(table.session, table.engine.history, last=False)
    assert "Orc takes 2 injury to the torso and shrugs off a blow twice." in recap


@pytest.mark.parametrize(("typed", "injury"), [("4 cut", 8), ("4 cut at=torso", 6), ("1d cut roll=4", 8)])
def test_damage_typed_by_hand_lands_where_its_hit_was_aimed(typed, injury):
    table = fight("check Ada Sword target=Orc at=neck roll=8", f"hurt Orc {typed}")
    assert table.get("Orc hp") == 40 - injury


def test_an_attack_is_found_by_its_use_in_brackets():
    table = fight('weapon Ada "Natural Attacks (Kick)" 12 1d cr', "check Ada kick target=Orc roll=9")
    assert table.get("waiting") == ["Hit: Ada on Orc, 1d cr"]
    table.do('weapon Ada "Spear (Thrown)" 12 1d imp', 'weapon Ada "Knife (Thrown)" 12 1d imp')
    assert "could be Spear (Thrown) or Knife (Thrown)" in table.refused("check Ada thrown")


@pytest.mark.parametrize(("yards", "words"), [(49, "5d pi"), (50, "5d pi, halved")])
def test_half_damage_starts_at_its_range(yards, words):
    table = fight(f"check {RIFLE} range={yards} mod=8 roll=10")
    assert table.get("waiting") == [f"Hit: Ada on Orc, {words}"]
    assert ("half=Orc" in table.do("hurt Orc 10 pi").text) == (yards == 50)


def test_shots_are_set_reloaded_and_kept_by_the_character_but_not_a_copy():
    table = fight("set Ada shots.Rifle=2", "end scene", "add Ada x1 alike")
    assert sorted(
        who.shots_left("Rifle") for who in table.session.cast.values() if "Rifle" in who.weapons
    ) == [2, 12]
    ada = table.session.cast["ada"].name
    assert "2 → 12" in table.do(f'reload "{ada}" Rifle').text
    assert "shots=" in table.refused("reload Orc Axe")
    assert "0 to 12" in table.refused(f'set "{ada}" shots.Rifle=13')


def test_a_weapon_that_is_given_another_size_is_full():
    table = fight(f"check {RIFLE} fire=5", "weapon Ada Rifle 13 shots=12")
    assert table.get("Ada shots.Rifle") == 7
    table.do("weapon Ada Rifle 13 shots=4")
    assert table.get("Ada shots.Rifle") == 4


def test_range_counts_for_any_skill_but_an_attacks_other_options_do_not():
    table = fight("skill Ada Guns 12")
    assert level(table, "Ada Guns range=10") == 8
    for line in ("Ada Guns fire=2", "Ada Sword retreat", "Ada dodge deceptive=1", "Ada dodge range=5"):
        assert "no part" in table.refused(f"check {line}")
    assert "Only a Parry" in table.refused("check Ada dodge with=Sword")


def test_an_options_abbreviation_keeps_its_meaning():
    assert "+2 mod = 16, rolled 9" in fight().do("check Ada Sword r=9 m=2").text


@pytest.mark.parametrize(
    ("before", "line", "reason"),
    [
        ("", "check Ada Sword mod=-12", "below 3"),
        ("", f"check {RIFLE} fire=11", "at most 10"),
        ("set Ada shots.Rifle=0", f"check {RIFLE}", "reload Ada Rifle"),
        ("", "check Ada Sword range=3", "no ranged weapon"),
        ("", "feint Ada Orc Rifle", "melee"),
        ("out Imp", "maneuver Imp aim", "is out"),
        ("out Imp", f"{IMP_HITS} maneuver=strong", "is out"),
        ("out Imp", "feint Imp Ada Axe", "is out"),
        ("effect Orc stunned\nnext", ORC_HITS, "stunned"),
        ("effect Orc stunned\nnext", "maneuver Orc strong", "stunned"),
        (f"maneuver Ada double\n{ORC_HITS}", "check Ada dodge", "All-Out"),
        (f"maneuver Ada move-attack\n{ORC_HITS}", "check Ada parry", "Move and Attack"),
        (f"maneuver Ada move-attack\n{ORC_HITS}", "check Ada dodge retreat", "Move and Attack"),
        (f"effect Ada sitting\n{ORC_HITS}", "check Ada dodge retreat", "sitting"),
        (f"effect Ada kneeling\n{ORC_HITS}", "check Ada dodge retreat", "kneeling"),
        (f'effect Ada "mentally stunned"\n{ORC_HITS}', "check Ada dodge retreat", "stunned"),
        (f"{ORC_HITS}\ncheck Ada dodge retreat\n{IMP_HITS}", "check Ada dodge retreat", "already retreated"),
        (f"{ORC_HITS}\ncheck Ada block\n{IMP_HITS}", "check Ada block", "already blocked"),
        (f"check {RIFLE} roll=10", "check Orc dodge retreat", "ranged"),
        (f"check {RIFLE} roll=10", "check Orc parry", "thrown"),
        (f"check {RIFLE} roll=10", "check Orc block", "piercing"),
        (ORC_HITS, "check Ada parry with=Rifle", "no Parry"),
    ],
)
def test_every_refusal_names_its_rule_and_yields_to_force(before, line, reason):
    table = fight("set Ada parry=10", before)
    assert reason in table.refused(line)
    assert "Forced" in table.do(f"{line} force").text


def test_an_arrow_can_be_blocked_and_a_thrown_knife_parried():
    table = fight("weapon Ada Bow 12 1d imp ranged", "weapon Ada Knife 12 1d imp thrown")
    table.do("check Ada Bow target=Orc roll=10")
    assert level(table, "Orc block") == 9
    table.do("check Ada Knife target=Orc roll=10")
    assert level(table, "Orc parry") == 8


def test_a_retreat_goes_on_covering_one_attacker_until_their_turn():
    table = fight("next", ORC_HITS, "check Ada dodge retreat roll=8", ORC_HITS)
    assert [level(table, f"Ada {name}") for name in ("dodge", "parry", "block")] == [12, 11, 12]
    table.do(IMP_HITS)
    assert (level(table, "Ada dodge"), level(table, "Ada dodge hit=2")) == (9, 12)
    table.do("next", "next")
    assert level(table, "Ada dodge hit=2") == 9


@pytest.mark.parametrize(
    ("given", "way", "retreating", "second", "third"),
    [
        ("", "Sword", 11, 6, 2),
        ("weapon Ada Sword 14 parry=10F", "Sword", 13, 8, 6),
        ('set Ada advantages="Weapon Master (Swords)"', "Sword", 11, 8, 6),
        ('set Ada advantages="Trained by a Master"', "Sword", 11, 8, 6),
        ("skill Ada Judo 14", "Judo", 13, 6, 2),
        ("skill Ada Karate 14\nweapon Ada Punch 14 1d cr parry=10", "Punch", 13, 6, 2),
        ("skill Ada Karate 11\nweapon Ada Punch 14 1d cr parry=10", "Punch", 11, 6, 2),
    ],
)
def test_parries_by_weapon(given, way, retreating, second, third):
    parry = f"Ada parry with={way}"
    table = fight(given, ORC_HITS)
    assert level(table, f"{parry} retreat") == retreating
    table.do(f"check {parry} roll=16", ORC_HITS)
    assert level(table, parry) == second
    table.do(f"check {parry} roll=16", ORC_HITS)
    assert level(table, parry) == third
    table.do(ROUND)
    assert level(table, parry) == 10


def test_a_parry_stays_with_one_weapon_in_all_its_uses_until_another_is_named():
    weapons = "Axe (Swung)=14 2d cut parry=11; Axe (Thrust)=14 1d cr parry=11; Knife=9 1d imp parry=11"
    table = fight(f'set Ada weapons="{weapons}; Natural Attacks (Punch)=12 1d cr parry=9"')
    table.do(ORC_HITS, "check Ada parry roll=9", ORC_HITS)
    ways = ("", "with=Axe", 'with="Axe (Thrust)"', "with=Knife")
    assert [level(table, f"Ada parry {way}") for way in ways] == [7, 7, 7, 11]


def test_the_sheets_parry_is_their_best_whichever_way_it_is_changed():
    table = fight("set Ada parry=7")
    assert level(table, "Ada parry") == 7
    table.do("set Ada parry=12", ORC_HITS, "check Ada parry roll=9", ORC_HITS)
    assert level(table, "Ada parry") == 8
    table.do("weapon Ada Rapier 20 1d imp parry=13F")
    assert (table.get("Ada parry"), level(table, "Ada parry")) == (13, 13)


@pytest.mark.parametrize("before", ["", f"end init\n{ORC_HITS}\n{ORC_HITS}\n{ORC_HITS}"])
def test_nothing_is_counted_with_no_hit_or_no_initiative(before):
    table = fight(before, "check Ada parry roll=9", "check Ada block roll=9")
    assert (level(table, "Ada parry"), level(table, "Ada block")) == (10, 11)


ARCHER = ['weapon Ada "Regular Bow" 14 1d imp acc=2', "weapon Ada Crossbow 9 1d imp", "skill Ada Bow 13"]


def test_a_skill_with_a_target_means_the_weapon_named_after_it():
    table = fight(*ARCHER, "effect Orc kneeling")
    assert level(table, "Ada Bow") == 13
    assert level(table, "Ada Bow target=Orc range=10") == 8
    table.do("check Ada Bow target=Orc roll=9")
    assert table.get("waiting") == ["Hit: Ada on Orc, 1d imp"]


def test_a_skill_that_could_mean_two_weapons_names_them():
    table = fight(*ARCHER, 'weapon Ada "Long Bow" 14 1d+2 imp')
    with pytest.raises(Refusal, match="could be Regular Bow or Long Bow"):
        table.do("check Ada Bow target=Orc")


def test_a_skill_that_is_only_in_a_weapons_brackets_stays_a_skill():
    table = fight('weapon Ada "Aggressive Parry (Brawling)" 9 1d cr', "skill Ada Brawling 13")
    assert level(table, "Ada Brawling target=Orc") == 13
