"""After a fight: first aid, rest and recovery, and a skill that the sheet lacks."""

import pytest

from tests.harness import Table
from tracker.exporting.recap import gm_recap

PARTY = """
add Doc pc hp=10 ht=10 iq=12 dx=11
skill Doc "First Aid" 13
add Ada pc max_hp=12 hp=4 ht=12 iq=10 dx=13 fp=5
"""


@pytest.fixture
def table():
    return Table(PARTY)


@pytest.mark.parametrize(
    ("rolls", "change"),
    [("roll=10 amount=2", 2), ("roll=10 amount=-2", 1), ("roll=3", 3), ("roll=14", 0), ("roll=18", -2)],
)
def test_what_each_outcome_of_first_aid_does(table, rolls, change):
    table.do(f"treat Doc Ada 1d-3 {rolls}")
    assert table.get("Ada hp") == 4 + change


@pytest.mark.parametrize(("full", "healed"), [(19, 1), (20, 2), (35, 3)])
def test_both_kinds_of_healing_grow_with_full_health(table, full, healed):
    table.do(f"set Ada max_hp={full} hp=4", "treat Doc Ada 1d-3 roll=10 amount=0")
    assert table.get("Ada hp") == 4 + healed
    table.do("rest 1", "check Ada recovery roll=10")
    assert table.get("Ada hp") == 4 + 2 * healed


def test_first_aid_shows_its_working_and_odds(table):
    table.do("hurt Doc 1")
    odds = table.do("odds treat Doc Ada 1d-3").text
    assert "First Aid 13 −1 shock = 12: succeeds 74.1%" in odds and "A success heals 1 to 3" in odds
    text = table.do("treat Doc Ada 1d-3 roll=10 amount=-1").text
    assert text.endswith("Ada heals −1 (1d6-3), but at least 1: 4 → 5 of 12.")
    assert "Doc treats Ada" in gm_recap(table.session, table.engine.history, last=False)


@pytest.mark.parametrize(
    ("sheet", "regained"),
    [
        ("st=10", 2),
        ("advantages=Fit", 4),
        ('advantages="Very Fit"', 4),
        ('advantages=Fit spells="Light=12"', 2),
    ],
)
def test_the_fit_regain_fp_twice_as_fast_unless_it_may_have_gone_on_spells(table, sheet, regained):
    text = table.do(f"set Ada {sheet}", "rest 20min").text
    assert table.get("Ada fp") == 5 + regained
    assert ("Not applied for Ada: Fit" in text) == ("spells" in sheet)


def test_the_mortally_wounded_owe_no_recovery_unless_they_are_named(table):
    table.do("hurt Ada 16", "check Ada death roll=13")
    assert "No recovery for the mortally wounded" in table.do("rest 3").text
    assert not table.get("Ada due")
    assert "Due for Ada: recovery" in table.do("rest 3 only=Ada").text


def test_the_dice_are_remembered_for_any_medic(table):
    assert "Give the dice" in table.refused("treat Doc Ada")
    table.do("treat Doc Ada 1d-2 roll=14", "treat Ada Ada roll=3")
    assert table.get("Ada hp") == 8


@pytest.mark.parametrize(
    ("skill", "level"),
    [
        ("First Aid/TL3", "First Aid/TL3 15"),
        ("First Aid (Human)", "First Aid (Human) 15"),
        ("First Aid Lore", "First Aid 6 (IQ−4)"),
        ("Fast-Draw", "First Aid 6 (IQ−4)"),
    ],
)
def test_first_aid_is_never_a_skill_that_only_sounds_like_it(table, skill, level):
    table.do(f'skill Ada "{skill}" 15')
    assert f"Ada: {level}:" in table.do("odds treat Ada Doc").text
    assert f"Ada: {level}:" in table.do('odds check Ada "First Aid"').text


@pytest.mark.parametrize(
    ("state", "line", "reason"),
    [
        ("out Ada dead", "treat Doc Ada 1d", "past first aid"),
        ("out Doc", "treat Doc Ada 1d", "Doc is out"),
        ("", "treat Ada Doc 1d", "Doc is unhurt"),
        ("add Rat", "treat Doc Rat 1d", "Rat has no HP"),
        ("add Rat", "treat Rat Ada 1d", "Rat has no IQ"),
        ("", "treat Doc Ada 1d cut", "no damage type"),
        ("", "treat Doc Ada 1d-3 amount=5", "cannot roll 5"),
        ("", "treat Doc Ada 1d-3 roll=19", "cannot roll 19"),
    ],
)
def test_first_aid_that_is_refused(table, state, line, reason):
    table.do(state)
    assert reason in table.refused(line)


@pytest.mark.parametrize("lines", ["treat Doc Ada 1d roll=10", "rest 1\ncheck Ada recovery roll=9"])
def test_the_unconscious_are_healed_and_offered_back(table, lines):
    table.do("set Ada hp=0", "out Ada")
    assert table.do(lines).offer.command == "in Ada"


@pytest.mark.parametrize(
    ("time", "fp"), [("9min", 5), ("25min", 7), ("30 minutes", 8), ("1h", 11), ("8 hours", 12), ("1 day", 12)]
)
def test_fp_come_back_by_the_ten_minutes(table, time, fp):
    table.do(f"rest {time}")
    assert table.get("Ada fp") == fp
    assert table.get("Ada due") == (["recovery"] if "day" in time else [])


@pytest.mark.parametrize("time", ["soon", "1.5", "2 3", "3 weeks", "0min", "-1", "99999999999"])
def test_a_rest_of_no_length_is_refused(table, time):
    assert "days" in table.refused(f"rest {time}")


def test_one_due_holds_all_the_days(table):
    table.do("rest 2", "rest 1")
    assert table.get("waiting") == ["Due: Ada's recovery roll for 3 days"]
    text = table.do("check Ada recovery roll=9,15,12").text
    assert text == "Ada: recovery, HT 12, rolled 9, 15 and 12: 2 successes in 3 days. Heals 2: 4 → 6 of 12."
    assert table.get("waiting") == []


def test_a_long_rest_is_rolled_only_until_they_are_whole(table):
    assert "at most 365 days" in table.do("rest 1000").text
    outcomes = table.do("check Ada recovery").value
    assert sum(outcome.endswith("success") for outcome in outcomes) == 8
    assert table.get("Ada hp") == 12


def test_a_group_takes_one_roll_a_day_each(table):
    table.do("set Doc hp=5")
    assert table.do("rest 2").offer.command == "check Doc,Ada recovery"
    table.do("check party recovery roll=9,9,15,9")
    assert (table.get("Doc hp"), table.get("Ada hp")) == (7, 5)


@pytest.mark.parametrize(("trait", "roll"), [("Fit", 13), ("Very Fit", 14)])
def test_the_fit_recover_better(table, trait, roll):
    table.do(f'set Ada advantages="{trait}"', "rest 2")
    text = table.do(f"check Ada recovery roll={roll},{roll + 1}").text
    assert f"{trait} = {roll}" in text and table.get("Ada hp") == 5


def test_a_trait_of_healing_that_is_not_applied_is_named(table):
    table.do('set Ada advantages="Rapid Healing"', "rest 1")
    assert "Not applied for Ada: Rapid Healing" in table.do("check Ada recovery").text


@pytest.mark.parametrize("line", ["refresh Ada", "heal Ada 9", "out Ada dead"])
def test_recovery_is_dropped_when_there_is_none_to_make(table, line):
    table.do("rest 1", line)
    assert table.get("waiting") == []


def test_who_gets_nothing_from_a_rest(table):
    table.do("add Orc max_hp=10 hp=-2 ht=10", "out Orc", "add Imp max_hp=5 hp=1 dx=12", "out Ada dead")
    text = table.do("rest 1").text
    assert "unless only= names them: Orc" in text and "No recovery without HT: Imp" in text
    assert (table.get("waiting"), table.get("Ada fp")) == ([], 5)
    table.do("rest 1 only=Orc")
    assert table.get("Orc due") == ["recovery"]


def test_a_rest_brings_no_other_game_to_the_table(table):
    assert "Strain" not in table.do("rest 2").text
    assert (table.get("games"), table.get("day")) == (["gurps"], 2)


def test_at_a_mixed_table_each_rests_by_their_own_games(table):
    table.do("add Eve soul=50 body=50 strain=30 hp=20", "set Ada soul=30 strain=10")
    table.do("rest 30min")
    assert (table.get("Ada fp"), table.get("Eve strain")) == (8, 30)
    table.do("rest 2 indulged=Eve")
    assert [table.get(what) for what in ("Eve strain", "Eve due", "Ada strain", "Ada due", "Ada fp")] == [
        10,
        [],
        4,
        ["recovery"],
        12,
    ]


def test_correcting_a_rest_changes_the_days_that_are_due(table):
    table.do("rest 1", "note Ada snores", "correct 2 rest 3")
    assert table.get("waiting") == ["Due: Ada's recovery roll for 3 days"]


def test_a_default_is_asked_for_once_and_then_serves_everyone(table):
    assert "skill Ada Climbing DX-5" in table.refused("check Ada Climbing")
    table.do("skill Ada Climbing dx-5", "hurt Ada 1")
    text = table.do("check party climbing roll=6,6").text
    assert "Doc: Climbing 6 (DX−5)," in text and "Ada: Climbing 8 (DX−5) −1 shock = 7," in text
    table.do("set Doc dx=14")
    assert "Climbing 9 (DX−5)" in table.do("odds check Doc Climbing").text
    table.do("skill Doc Climbing 15", "skill Ada Climbing off")
    assert "to roll" in table.refused("check Ada Climbing")


def test_the_whole_name_of_a_skill_is_short_for_no_other(table):
    table.do('skill Ada "Throwing Art" 16', 'skill Ada "Guns (Pistol)" 14')
    assert "Throwing Art 16" in table.do("odds check Ada Throw").text
    table.do("skill Doc Throwing 12", "skill Doc Guns 12")
    assert 'no "Throwing" to roll. Did you mean Throwing Art?' in table.refused("check Ada Throwing")
    assert "Guns (Pistol) 14" in table.do("odds check Ada Guns").text


def test_a_default_that_is_none_is_refused(table):
    assert "no level" in table.refused("skill Ada Climbing Luck-5")
    assert "like DX-5" in table.refused("set Ada skill_defaults=Climbing=high")


@pytest.mark.parametrize("time", ["10min", "2"])
@pytest.mark.parametrize(("stun", "posture"), [("stunned", "prone"), ("mentally stunned", "kneeling")])
def test_a_rest_ends_stun_and_posture(table, time, stun, posture):
    for effect in (stun, posture, "cursed"):
        table.do(f'effect Doc "{effect}"')
    assert f"Doc is no longer {stun} or {posture}." in table.do(f"rest {time}").text
    assert table.get("Doc effects") == ["cursed"]
    assert "Dodge 8, rolled 8, success by 0" in table.do("check Doc dodge roll=8").text


def test_a_rest_drops_the_roll_to_shake_off_stun(table):
    for line in ("init Doc 5", "effect Doc stunned", "next"):
        table.do(line)
    assert table.get("Doc due") == ["stun"]
    table.do("rest 10min")
    assert table.get("Doc due") == []


def test_a_rest_leaves_lying_those_who_are_out_or_do_not_rest_or_are_of_another_game(table):
    for line in ("add Imp hp=5", "effect * prone", "out Ada", "rest 1h only=Ada,Imp"):
        table.do(line)
    assert table.get("* effects") == {"Doc": ["prone"], "Ada": ["prone"], "Imp": ["prone"]}
