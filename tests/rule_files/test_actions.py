"""Actions, weapons, abilities and rules at play."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.harness import Table
from tests.rule_files.playing import HEIST, playing
from tracker.commands.registry import parse

FIGHT = """
games 5e
add Ada pc hp=30 ac=15 dex=14 resists=fire init=10
add Bo pc hp=30 init=5
add Wyrm hp=90 legendary_uses=3 init=20
weapon Wyrm Bite +7 2d10+4 piercing + 1d6 fire
stat Wyrm "Fire (Breath)" "DC 15 dex_save 8d6 fire, half, recharge 5"
stat Wyrm "Sleep (Breath)" "DC 15 con_save, recharge 5"
stat Wyrm Tail "costs 2 legendary; It lashes out."
next
"""
POOL = """
[actions.pool]
ask = {{ edge = 0 }}
dice = "{dice}"
advantage = "edge > 0"
disadvantage = "edge < 0"
outcomes = [
  {{ name = "pair", when = "count(3) > 1", success = true }},
  {{ name = "high", when = "total > 3 + count(1)", success = true }},
  {{ name = "low" }},
]
"""


def chance(table, line):
    return table.engine.odds(parse(line, table.session)).chance


def share_of_faces(table, line, dice, wanted):
    """The share of all those dice's faces that, typed in, give one of the wanted outcomes."""
    outcomes = Counter()
    for faces in product(*dice):
        draft = table.engine.draft()
        parse(f"{line} faces={','.join(map(str, faces))}", table.session).apply(draft)
        outcomes[draft.value] += 1
    return Fraction(sum(outcomes[name] for name in wanted), outcomes.total())


@pytest.mark.parametrize("edge", [-1, 0, 1])
@pytest.mark.parametrize(
    ("dice", "sides"), [("2d4", [4, 4]), ("3d3kh2", [3] * 3), ("2d4kl1+1", [4, 4]), ("1d4x2-1d3", [3, 4])]
)
def test_the_odds_agree_with_typing_every_roll(tmp_path, dice, sides, edge):
    table = playing(tmp_path, POOL.format(dice=dice), "add Ada")
    line = f"check Ada pool edge={edge}"
    faces = [range(1, top + 1) for top in sides] * (2 if edge else 1)
    assert chance(table, line) == share_of_faces(table, line, faces, ["pair", "high"])


def test_the_odds_count_the_faces_of_dice_that_explode(tmp_path):
    body = (
        '[actions.burst]\ndice = "1d4!"\noutcomes = [{ name = "a", when = "count(4) > 1", success = true }, '
    )
    table = playing(tmp_path, body + '{ name = "b" }]', "add Ada")
    assert chance(table, "check Ada burst") == Fraction(1, 16)
    assert table.do("check Ada burst faces=4,4,1").value == "a"


def test_advantage_keeps_the_lower_where_low_is_good(tmp_path):
    outcomes = '[{ name = "yes", when = "total <= 30", success = true }, { name = "no" }]'
    table = playing(
        tmp_path, f'[actions.try_it]\ndice = "d100"\nadvantage = 1\noutcomes = {outcomes}', "add Ada"
    )
    assert chance(table, "check Ada try_it") == Fraction(51, 100)
    assert table.do('check Ada "try it" faces=00,12').value == "yes"


def test_without_faces_count_knows_only_what_the_total_proves():
    table = Table(HEIST, "add Ada")
    assert table.do("check Ada sneak roll=14").value == "flawless"
    assert table.do("check Ada sneak push roll=13").value == "unseen"
    assert Table("games blades", "add Ada").do("check Ada action rating=3 roll=6").value == "success"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check Ada sneak faces=6", "takes 2 faces"),
        ("check Ada sneak faces=6,6,6", "takes 2 faces"),
        ("check Ada sneak faces=6,7", "has no 7"),
        ("check Ada sneak faces=6,6 roll=5", "make 14"),
        ("check Ada,Bo sneak faces=6,6", "one at a time"),
        ("check Ada sneak roll=2", "from 4 to 14"),
        ("check Ada sneak push=maybe", "neither true nor false"),
        ("check Ada sneak pusj=true", "push"),
        ("check Ada steady push vs=3", "takes no push"),
        ("check Ada steady", "vs="),
        ("set Ada stress=9", "0 to 6"),
        ("effect Ada rattled level=4", "level 3"),
    ],
)
def test_bad_input_names_its_cause(line, cause):
    assert cause in Table(HEIST, "add Ada", "add Bo").refused(line)


def test_a_cost_needs_room_unless_forced_and_passes_over_those_of_a_group_who_lack_it():
    table = Table(HEIST, "add Ada pc stress=5", "add Bo pc")
    assert "costs 2 stress" in table.refused("check Ada sneak push")
    assert "Passed over" in table.do("check party sneak push").text
    table.do("check Ada sneak push roll=9 force")
    assert table.get("Ada scars") == 1


def test_conditions_and_effects_are_in_force_and_can_be_left_out():
    table = Table(HEIST, "add Ada", "set Ada rattled=2", "effect Ada blessed mod=+1")
    assert "−2 rattled +1 blessed" in table.do("odds check Ada sneak").text
    assert chance(table, "check Ada sneak") == Fraction(15, 36)
    assert chance(table, "check Ada sneak without=rattled") == Fraction(26, 36)
    table = Table(FIGHT, "effect Ada restrained")
    assert "Ada restrained (advantage)" in table.do("odds check Wyrm Bite target=Ada").text
    assert chance(table, 'check Wyrm Bite target=Ada without="their restrained"') == Fraction(13, 20)


def test_a_critical_hit_waits_with_its_dice_doubled_and_each_type_is_taken_by_itself():
    table = Table(FIGHT, "check Wyrm Bite target=Ada roll=27")
    assert table.get("waiting") == ["Critical hit: Wyrm on Ada, 4d10+4 piercing + 2d6 fire"]
    assert table.do("hurt Ada 10 piercing + 7 fire").value == 13
    assert table.get("waiting") == []
    assert "Did you mean fire" in table.refused("hurt Ada 3 fyre")


def test_a_resistance_in_prose_is_named_but_not_applied():
    table = Table(FIGHT, 'set Bo resists="slashing from plain weapons"')
    reply = table.do("hurt Bo 8 slashing")
    assert reply.value == 8 and "Not applied" in reply.text


def test_a_breath_weapon_is_one_step_and_shares_its_recharge():
    table = Table(FIGHT)
    assert table.do("use Wyrm Fire on=party roll=15,14 damage=27").value == {
        "Ada": "success",
        "Bo": "failure",
    }
    assert table.get("party hp") == {"Ada": 24, "Bo": 3}
    assert "not recharged" in table.refused("use Wyrm Sleep on=Bo")
    table.do("next", "next", "next")
    assert table.get("Wyrm due") == ["Breath recharge"]
    assert chance(table, 'check Wyrm "Breath recharge"') == Fraction(1, 3)
    table.do('check Wyrm "Breath recharge" roll=5', "use Wyrm Sleep on=Bo", "refresh Wyrm")
    assert table.get("Wyrm effects") == []


def test_the_number_to_reach_may_be_a_stat_of_the_targets_that_is_worked_out():
    assert chance(Table(FIGHT, "set Bo dex=18"), "check Ada ability target=Bo vs=ac") == Fraction(7, 20)


def test_a_groups_damage_is_rolled_once():
    table = Table(FIGHT, "check Bo,Wyrm dex_save vs=10 roll=1,20 damage=4d6 cold")
    assert (30 - table.get("Bo hp")) // 2 == 90 - table.get("Wyrm hp") > 0


def test_legendary_uses_are_paid_and_refilled():
    table = Table(FIGHT, "next", "use Wyrm Tail")
    assert "at 1 of 3" in table.refused("use Wyrm Tail")
    table.do("next", "next")
    assert table.get("Wyrm legendary") == 3


def test_nobody_is_offered_for_knocking_out_whom_the_rules_have_seen_to():
    table = Table(FIGHT)
    assert table.do("hurt Ada 30").offer is None
    assert table.do("hurt Wyrm 90").offer is None
    assert (table.get("Wyrm out"), table.get("Ada due")) == (True, ["death_save"])
    table.do("heal Ada 1")
    assert table.get("Ada due") == []


def test_a_weapon_is_changed_taken_away_or_left_to_gurps():
    table = Table(FIGHT, "weapon Wyrm Bite +9")
    assert table.get("Wyrm Bite") == "+9 2d10+4 piercing + 1d6 fire"
    assert "sign" in table.refused("weapon Bo Axe 5 1d8 slashing")
    table.do("weapon Wyrm Bite off", "weapon Bo Axe 12 1d+2 cut")
    assert table.session.cast["wyrm"].stat("Bite") is None
    assert table.session.cast["bo"].weapons["Axe"].level == 12


def test_initiative_has_the_files_bonus_and_ties():
    table = Table(HEIST, "add Ada speed=4", "add Bo nerve=3", "init Ada,Bo roll=7,7")
    assert table.get("init.order") == ["Bo", "Ada"]
    assert "5 to 10" in table.refused("init Ada roll=3")


MOMENTS = """
[stats]
a = 0
b = 0
ticks = 0
[gauges.doom]
of = "table"
size = 9
start = 0
refill = "scene"
[tables.omen]
dice = "1d2"
rows = { "1-2" = "Quiet", "3+" = "Thunder" }
[[rules]]
on = "b"
add = { a = 1 }
[[rules]]
on = "a"
set = { b = "a + 10", a = "b" }
[[rules]]
on = "turn_end"
add = { ticks = 1 }
[[rules]]
on = "turn_start"
when = "ticks == 1 and not pc"
set = { out = true }
[[rules]]
on = "round_start"
add = { doom = 1 }
[[rules]]
on = "scene_end"
roll = { omen = "doom" }
"""


def test_rules_run_in_passes_once_each_and_see_the_numbers_as_they_were(tmp_path):
    table = playing(tmp_path, MOMENTS, "add Ada", "set Ada a=5")
    assert (table.get("Ada a"), table.get("Ada b")) == (1, 15)


def test_rules_answer_turns_rounds_and_scenes(tmp_path):
    table = playing(tmp_path, MOMENTS, "add Ada init=9", "add Bo pc init=5", "next", "next", "next")
    assert (table.get("Ada out"), table.get("init.turn"), table.get("clock.doom")) == (True, "Bo", 2)
    assert "Thunder" in table.do("end scene").text
    assert table.get("clock.doom") == 0


NAPS = """
[gauges.mana]
size = 5
refill = "day"

[gauges.noise]
of = "table"
size = 6
start = 0
refill = "break"

[actions.nap]
outcomes = [{ name = "woke", refill = "break" }]

[[rules]]
on = "session_end"
refill = "day"
"""


@pytest.mark.parametrize(
    ("line", "levels"),
    [
        ("check Ada nap", [3, 1, 2]),
        ("rest 1h", [3, 1, 0]),
        ("rest 8h", [3, 5, 0]),
        ("rest 8h only=Ada", [3, 5, 2]),
        ("end session", [3, 5, 2]),
    ],
)
def test_a_rest_or_what_stands_for_one_refills_gauges(tmp_path, line, levels):
    spending = "stat Ada Ki 0/3 refill=break", "adjust Ada mana -4", "tick noise 2"
    table = playing(tmp_path, NAPS, "add Ada", *spending, line)
    assert [table.get(name) for name in ("Ada ki", "Ada mana", "clock.noise")] == levels


@pytest.mark.parametrize("happening", ['roll = "storm"', f"due = {[f'duck{n}' for n in range(20)]}"])
def test_a_step_that_would_set_off_too_much_is_refused(tmp_path, happening):
    body = '[tables.storm]\ndice = "20d6"\nrows = { "1+" = "Hail" }\n'
    body += "".join(f"[actions.duck{n}]\n" for n in range(20))
    body += f'[[rules]]\non = "scene_end"\nwhen = "hp > 0"\n{happening}\n' * 50
    table = playing(tmp_path, body, "add Rat x6 hp=1")
    assert "One step stops at 2,000" in table.refused("end scene")
