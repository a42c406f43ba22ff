"""The shipped fifth edition, rule by rule."""

import pytest

from tests.harness import Table
from tests.rule_files.counting import D6, D20, assert_odds
from tracker.games.rule_files.format.loader import read_rules
from tracker.games.rule_files.shipped import shipped_text

ABILITIES = ["str", "dex", "con", "int", "wis", "cha"]
LIMP = ["paralyzed", "petrified", "stunned", "unconscious"]
CONDITIONS = [*LIMP, "blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled"]
CONDITIONS += ["incapacitated", "invisible", "poisoned", "prone", "restrained"]
ADVANTAGE = max
DISADVANTAGE = min
HITS = ("hit", "critical hit")
SAVES = ("success", "critical success")


def plain(faces):
    return faces[0]


@pytest.fixture
def table():
    return Table(
        "games 5e",
        "add Ada pc hp=20 ac=15 con=14 level=3 hit_die=10 init=10",
        "add Orc hp=15 init=5",
        "weapon Orc Axe +5 1d12+3 slashing",
    )


@pytest.fixture
def dying(table):
    table.do("hurt Ada 20", "next")
    return table


def effects(table, name="ada"):
    return {effect.name for effect in table.session.cast[name].effects}


def counts(table):
    return table.get("Ada successes"), table.get("Ada failures")


def test_it_has_all_fifteen_conditions():
    assert len(CONDITIONS) == 15 and set(CONDITIONS) <= set(read_rules(shipped_text("5e")).conditions)


@pytest.mark.parametrize(
    ("effect", "options", "keep", "bonus", "always_critical"),
    [
        ("", "", plain, 5, False),
        ("", "adv", ADVANTAGE, 5, False),
        ("", "dis", DISADVANTAGE, 5, False),
        ("", "adv dis", plain, 5, False),
        ("", "mod=30", plain, 35, False),
        ("", "mod=-30", plain, -25, False),
        *[(f"Ada {name}", "", ADVANTAGE, 5, False) for name in ("blinded", "petrified", "prone", "stunned")],
        *[(f"Orc {name}", "", DISADVANTAGE, 5, False) for name in ("blinded", "frightened", "poisoned")],
        *[(f"Orc {name}", "", DISADVANTAGE, 5, False) for name in ("prone", "restrained")],
        *[
            (f"Ada {name}", "", plain, 5, False)
            for name in ("charmed", "deafened", "grappled", "incapacitated")
        ],
        ("Ada restrained", "adv", ADVANTAGE, 5, False),
        ("Ada restrained", "adv dis", plain, 5, False),
        ("Ada prone", "far", DISADVANTAGE, 5, False),
        ("Ada invisible", "", DISADVANTAGE, 5, False),
        ("Orc invisible", "", ADVANTAGE, 5, False),
        ("Ada paralyzed", "", ADVANTAGE, 5, True),
        ("Ada paralyzed", "far", ADVANTAGE, 5, False),
        ("Ada unconscious", "", ADVANTAGE, 5, True),
        ("Ada unconscious", "far", plain, 5, False),
        ("Orc exhaustion level=3", "", plain, -1, False),
    ],
)
def test_the_odds_of_an_attack(table, effect, options, keep, bonus, always_critical):
    def judge(faces):
        die = keep(faces)
        if die == 20:
            return "critical hit"
        if die == 1 or die + bonus < 15:
            return "miss"
        return "critical hit" if always_critical else "hit"

    table.do(effect and f"effect {effect}")
    assert_odds(table, f"check Orc Axe target=Ada {options}", [D20, D20], judge, HITS)


@pytest.mark.parametrize(
    ("roll", "outcome", "damage"),
    [(14, "miss", []), (15, "hit", ["1d12+3 slashing"]), (25, "critical hit", ["2d12+3 slashing"])],
)
def test_a_hit_waits_with_its_damage(table, roll, outcome, damage):
    assert table.do(f"check Orc Axe target=Ada roll={roll}").value == outcome
    assert [blow.damage for blow in table.session.waiting.values()] == damage


@pytest.mark.parametrize("ability", ABILITIES)
@pytest.mark.parametrize("condition", ["", *CONDITIONS])
def test_the_odds_of_a_save(table, ability, condition):
    def judge(faces):
        if condition in LIMP and ability in ("str", "dex"):
            return "failure"
        die = min(faces) if (condition, ability) == ("restrained", "dex") else faces[0]
        return "success" if die - 2 - 2 * (condition == "exhaustion") >= 12 else "failure"

    table.do(f"set Ada {ability}=7", condition and f"effect Ada {condition}")
    assert_odds(table, f"check Ada {ability}_save vs=12", [D20, D20], judge, SAVES)


@pytest.mark.parametrize(
    ("setup", "action", "keep", "needs"),
    [
        ("set Ada wis_save=6", "wis_save vs=15 adv", ADVANTAGE, 9),
        ("", "ability bonus=4 vs=15", plain, 11),
        ("effect Ada poisoned", "ability bonus=4 vs=15", DISADVANTAGE, 11),
        ("effect Ada frightened", "ability vs=15 adv", plain, 15),
        ("effect Ada concentrating", "concentration adv", ADVANTAGE, 8),
    ],
)
def test_the_odds_of_other_d20_rolls(table, setup, action, keep, needs):
    def judge(faces):
        return "success" if keep(faces) >= needs else "failure"

    table.do(setup)
    assert_odds(table, f"check Ada {action}", [D20, D20], judge, SAVES)


@pytest.mark.parametrize(("effect", "needs"), [("charmed", 10), ("exhaustion level=2", 14)])
def test_the_odds_of_a_death_save(dying, effect, needs):
    def judge(faces):
        ends = {1: "critical failure", 20: "critical success"}
        return ends.get(faces[0], "success" if faces[0] >= needs else "failure")

    dying.do(f"effect Ada {effect}")
    assert_odds(dying, "check Ada death_save", [D20], judge, SAVES)


def test_exhaustion_kills_at_six(table):
    table.do("effect Ada exhaustion level=5")
    assert not table.get("Ada out")
    table.do("effect Ada exhaustion level=6")
    assert table.get("Ada out") and "dead" in effects(table)


@pytest.mark.parametrize(
    ("setup", "taken"),
    [
        ("set Ada resists=cold", 7),
        ("set Ada resists=cold,fire", 3),
        ("set Ada vulnerable=fire", 14),
        ("set Ada resists=fire vulnerable=fire", 6),
        ("set Ada immune=fire vulnerable=fire", 0),
        ("effect Ada petrified", 3),
        ("effect Ada petrified\nset Ada resists=fire", 3),
    ],
)
def test_damage_is_halved_and_then_doubled(table, setup, taken):
    table.do(setup)
    assert table.do("hurt Ada 7 fire").value == taken and table.get("Ada hp") == 20 - taken


def test_stone_cannot_be_poisoned(table):
    table.do("effect Ada petrified", "effect Ada poisoned")
    assert effects(table) == {"petrified"}


@pytest.mark.parametrize(("options", "left"), [("", [13, 5, 17]), ("half=false", [20, 5, 20])])
def test_a_group_saves_against_one_roll_of_damage(table, options, left):
    table.do("add Bo pc hp=20", "add Cy pc hp=20 resists=fire")
    table.do(f'check Ada,Bo,Cy dex_save vs=13 damage="15 fire" roll=13,12,20 {options}')
    assert [table.get(f"{name} hp") for name in ("Ada", "Bo", "Cy")] == left


def test_a_breath_weapon_is_spent_until_a_d6_recharges_it(table):
    table.do('stat Orc Breath "DC 13 dex_save 2d6 fire, half, recharge 5"', "next", "next")
    table.do("use Orc Breath on=Ada roll=15 damage=9")
    assert table.get("Ada hp") == 16 and "force" in table.refused("use Orc Breath on=Ada")
    table.do("next", "next")
    (due,) = table.get("Orc due")
    assert_odds(
        table,
        f'check Orc "{due}"',
        [D6],
        lambda faces: "recharged" if faces[0] > 4 else "not yet",
        ["recharged"],
    )
    table.do(f'check Orc "{due}" roll=4', "next", "next", f'check Orc "{due}" roll=5')
    table.do("use Orc Breath on=Ada roll=3 damage=2")
    assert table.get("Ada hp") == 14


def test_legendary_uses_refill_on_the_creatures_turn(table):
    assert "force" in table.refused("check Orc legendary")
    table.do("set Orc legendary_uses=3", "next", "check Orc legendary uses=2")
    assert table.get("Orc legendary") == 1 and "force" in table.refused("check Orc legendary uses=2")
    table.do("next")
    assert table.get("Orc legendary") == 3


@pytest.mark.parametrize(("damage", "needs"), [(1, 10), (21, 10), (23, 11), (59, 29), (90, 30)])
def test_concentration_is_against_half_the_damage_from_10_to_30(table, damage, needs):
    table.do("set Ada temp_hp=100 con_save=9", "effect Ada concentrating", f"hurt Ada {damage}")
    assert table.get("Ada due") == ["concentration"]
    assert table.do("odds check Ada concentration").value == pytest.approx(min(30 - needs, 20) / 20)


def test_failing_to_concentrate_ends_it(table):
    table.do("effect Ada concentrating", "hurt Ada 3", "check Ada concentration roll=10")
    assert effects(table) == {"concentrating"}
    table.do("hurt Ada 3", "check Ada concentration roll=9", "hurt Ada 3")
    assert not effects(table) and table.get("Ada due") == []


@pytest.mark.parametrize(
    "line", [*(f"effect Ada {name}" for name in [*LIMP, "incapacitated"]), "hurt Ada 19"]
)
def test_being_incapacitated_ends_concentration_and_its_roll(table, line):
    table.do("effect Ada concentrating", "hurt Ada 1", line)
    assert "concentrating" not in effects(table) and table.get("Ada due") == []


def test_at_0_a_monster_is_out(table):
    table.do("effect Orc concentrating", "hurt Orc 99")
    assert (table.get("Orc hp"), table.get("Orc out"), effects(table, "orc")) == (0, True, set())


def test_at_0_a_pc_is_unconscious_and_keeps_their_turn(table):
    table.do("hurt Ada 39")
    assert (table.get("Ada hp"), table.get("Ada out"), counts(table)) == (0, False, (0, 0))
    assert effects(table) == {"unconscious", "prone"} and table.get("Ada due") == []
    table.do("next")
    assert table.get("init.turn") == "Ada" and table.get("Ada due") == ["death_save"]


def save(table, *rolls):
    for roll in rolls:
        assert table.get("Ada due") == ["death_save"]
        table.do(f"check Ada death_save roll={roll}", "next", "next")


def test_three_successes_are_stable_until_hurt_again(dying):
    save(dying, 10, 9, 19)
    assert counts(dying) == (2, 1)
    save(dying, 10)
    assert counts(dying) == (0, 0) and "stable" in effects(dying) and dying.get("Ada due") == []
    dying.do("hurt Ada 1", "next", "next")
    assert counts(dying) == (0, 1) and dying.get("Ada due") == ["death_save"]


@pytest.mark.parametrize("rolls", [(2, 9, 5), (1, 9), (1, 1)])
def test_three_failures_are_death(dying, rolls):
    save(dying, *rolls)
    assert "dead" in effects(dying) and dying.get("Ada out")


def test_a_20_gives_1_hp(dying):
    save(dying, 5, 12, 20)
    assert (dying.get("Ada hp"), counts(dying), effects(dying)) == (1, (0, 0), {"prone"})


@pytest.mark.parametrize(("lines", "failures"), [("", 1), ("check Orc Axe target=Ada roll=15", 2)])
def test_damage_at_0_is_a_failure_or_two_from_a_critical_hit(dying, lines, failures):
    dying.do(lines, "hurt Ada 5 slashing")
    assert counts(dying) == (0, failures)


@pytest.mark.parametrize(
    "lines", ["hurt Ada 40", "hurt Ada 20\nhurt Ada 20", "set Ada temp_hp=5\nhurt Ada 45"]
)
def test_damage_left_over_that_reaches_full_health_kills(table, lines):
    table.do(lines)
    assert "dead" in effects(table) and table.get("Ada out")
    table.do("undo", lines.splitlines()[-1].replace("Ada ", "Ada -1+"))
    assert "dead" not in effects(table)


def test_healing_clears_both_counts_and_the_roll(dying):
    save(dying, 3, 12)
    dying.do("heal Ada 4")
    assert (dying.get("Ada hp"), counts(dying), dying.get("Ada due")) == (4, (0, 0), [])


def test_healing_never_raises_the_dead(dying):
    save(dying, 1, 1)
    dying.do("heal Ada 4")
    assert dying.get("Ada hp") == 0 and dying.get("Ada out")


def test_a_short_rest_spends_hit_dice(table):
    table.do("hurt Ada 19", "check Ada short_rest spend=2 faces=3,4")
    assert (table.get("Ada hp"), table.get("Ada hit_dice")) == (12, 1)
    assert "force" in table.refused("check Ada short_rest spend=2")
    table.do("check Ada short_rest spend=0", "check Ada short_rest faces=10")
    assert (table.get("Ada hp"), table.get("Ada hit_dice")) == (20, 0)


def test_each_hit_die_heals_at_least_1(table):
    table.do("set Ada con=4", "hurt Ada 10", "check Ada short_rest faces=1")
    assert table.get("Ada hp") == 11 and "one at a time" in table.refused("check Ada short_rest spend=2")


def test_a_long_rest_restores_all(table):
    table.do("adjust Ada hit_dice -3", "hurt Ada 15", "set Ada temp_hp=2", "effect Ada exhaustion level=2")
    table.do("check Ada long_rest")
    assert [table.get(f"Ada {name}") for name in ("hp", "hit_dice", "temp_hp", "exhaustion")] == [20, 3, 0, 1]


@pytest.mark.parametrize("rest", ["short_rest", "long_rest"])
def test_a_rest_needs_1_hp(dying, rest):
    assert "1 HP" in dying.refused(f"check Ada {rest}")


def test_an_hour_of_rest_asks_the_hurt_for_their_hit_dice(table):
    table.do("add Bo pc hp=9", "hurt Ada,Orc 12", "rest 59min")
    assert table.get("waiting") == []
    table.do("rest 1h")
    assert [(due.who, due.name) for due in table.session.waiting.values()] == [("ada", "short_rest")]
    table.do("check Ada short_rest spend=2 roll=9")
    assert (table.get("Ada hp"), table.get("Ada hit_dice"), table.get("waiting")) == (17, 1, [])


@pytest.mark.parametrize(("length", "exhaustion"), [("8h", 3), ("1", 3), ("3", 1), ("999999", 0)])
def test_eight_hours_or_more_are_a_long_rest(table, length, exhaustion):
    table.do("hurt Ada,Orc 12", "adjust Ada hit_dice -2", "effect Ada exhaustion level=4", "rest 1h")
    table.do(f"rest {length} only=Ada")
    assert [table.get(f"Ada {name}") for name in ("hp", "hit_dice", "exhaustion")] == [20, 3, exhaustion]
    assert (table.get("Orc hp"), table.get("waiting")) == (3, [])


def test_a_rest_does_nothing_for_someone_at_0_and_says_so(dying):
    assert "Ada needs 1 HP" in dying.do("rest 8h").text
    assert dying.get("Ada hp") == 0


@pytest.mark.parametrize(("typed", "left"), [("10", 15), ("1d12+3 roll=10", 15), ("10 fire", 10)])
def test_real_damage_has_the_type_of_the_hit_unless_it_has_its_own(table, typed, left):
    table.do("set Ada resists=slashing", "check Orc Axe target=Ada roll=19", f"hurt Ada {typed}")
    assert table.get("Ada hp") == left


def test_one_number_serves_for_a_hit_of_two_types_only_if_neither_matters(table):
    table.do('weapon Orc Brand +5 "1d8 slashing + 1d6 fire"', "check Orc Brand target=Ada roll=19")
    table.do("hurt Ada 7", "set Ada resists=fire", "check Orc Brand target=Ada roll=19")
    assert "like 4 slashing + 3 fire" in table.refused("hurt Ada 7")
    table.do("hurt Ada 3 slashing + 4 fire")
    assert table.get("Ada hp") == 8


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        ("roll=20", "hit"),
        ("roll=27", "hit"),
        ("roll=9", "miss"),
        ("roll=27 faces=20", "critical hit"),
        ("faces=20", "critical hit"),
        ("roll=12 faces=1", "miss"),
        ("roll=23,9 dis", "miss"),
        ("roll=23,9 adv", "hit"),
        ("roll=9 mod=1", "hit"),
    ],
)
def test_with_no_weapon_on_the_sheet_a_total_says_nothing_of_the_die(table, typed, outcome):
    assert table.do(f"check Ada attack target=Orc {typed}").value == outcome


def test_what_is_due_is_named_in_words(dying):
    assert dying.get("waiting") == ["Due: Death save for Ada"]


def test_a_gauge_that_is_set_to_its_start_is_reported_by_its_number(table):
    assert table.do("set Ada hit_dice=3").text == "Ada: Hit dice 3."


def test_a_rest_recharges_the_abilities_of_those_who_take_it():
    table = Table("games 5e", "add Wyrm x2 hp=9", 'stat Wyrm* Roar "recharge 6"')
    table.do('use "Wyrm 1" Roar', 'use "Wyrm 2" Roar', 'rest 1h only="Wyrm 1"')
    assert "uses Roar" in table.do('use "Wyrm 1" Roar').text
    assert "has not recharged" in table.refused('use "Wyrm 2" Roar')


def test_a_creature_that_is_incapacitated_takes_no_legendary_action():
    table = Table("games 5e", "add Wyrm hp=9 legendary_uses=3", "add Ada hp=9", "effect Wyrm stunned")
    table.do('stat Wyrm Wings "costs 2 legendary"', 'stat Wyrm Tail "+5 1d8, costs 1 legendary"')
    assert "unless it is incapacitated" in table.refused("use Wyrm Wings")
    assert "unless it is incapacitated" in table.refused("check Wyrm Tail target=Ada")
    table.do("use Wyrm Wings force")
    assert table.get("Wyrm legendary") == 1
