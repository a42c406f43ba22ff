"""A GM's own d100 game: writing it, with the usual slips, and playing it."""

import re
from argparse import Namespace
from pathlib import Path

import pytest

from tests.harness import Table
from tests.rule_files.counting import assert_odds
from tracker.cli.files import call_check
from tracker.core.errors import Refusal

LANTERN = Path(__file__).with_name("lantern.toml").read_text(encoding="utf-8")
D100 = range(1, 101)
SUCCESSES = ("critical", "extreme", "hard", "success")
HOUSE_RULE = """
rule_file = 1
name = "grit"
title = "Grit"
for = "Lantern"
gauges.grit.size = "pow // 10"
"""


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "lantern.toml"
    path.write_text(LANTERN, encoding="utf-8")
    return path


@pytest.fixture
def table():
    return Table(
        "import lantern.toml",
        "games lantern",
        "add Edith pc hp=11 pow=65 library=70 int=80",
        "add Tom pc hp=13 dex=70 pow=45",
        "add Ghoul hp=13 dex=70",
        "weapon Tom Revolver 50% 1d10",
    )


def degree(roll, skill):
    if roll == 1:
        return "critical"
    if roll >= 96 and skill < 50:
        return "fumble"
    if roll > skill:
        return "failure"
    return "extreme" if roll * 5 <= skill else "hard" if roll * 2 <= skill else "success"


def faults(text, name="lantern.toml"):
    Path(name).write_text(text, encoding="utf-8")
    with pytest.raises(Refusal) as refused:
        call_check(Namespace(words=[name]))
    return str(refused.value).splitlines()


def test_an_evening(table):
    assert table.do("check Edith library roll=14").value == "extreme"
    assert table.do("check Tom notice roll=40", "check Tom push vs=notice roll=12").value == "hard"
    assert table.get("Tom luck") == 45

    table.do("check party horror damage=6 roll=90,20")
    assert (table.get("Edith sanity"), table.get("Edith due")) == (59, ["idea"])
    assert (table.get("Tom sanity"), table.get("Tom due")) == (44, [])
    assert re.search("Faints|Flees|Raves", table.do("check Edith idea roll=40").text)
    assert table.get("Edith mad") and table.get("clocks") == {"doom": 1}

    table.do("rollcall Edith=auto Tom=auto", "next")
    assert table.get("init.order") == ["Ghoul", "Tom", "Edith"]
    assert table.do("check Tom Revolver target=Ghoul roll=10").value == "impale"
    assert [blow.damage for blow in table.session.waiting.values()] == ["2d10"]
    table.do("hurt Ghoul 7")
    assert (table.get("Ghoul hp"), table.get("Ghoul major_wound")) == (6, 1)


@pytest.mark.parametrize("skill", [0, 40, 120])
@pytest.mark.parametrize("mod", [-20, 0, 20])
def test_a_modifier_changes_the_skill_and_not_the_roll(table, skill, mod):
    table.do(f"set Edith library={skill}")
    command = f"check Edith library mod={mod}"
    assert_odds(table, command, [D100], lambda faces: degree(faces[0], skill + mod), SUCCESSES)


def test_a_bonus_die_keeps_the_lower_roll_even_if_every_roll_succeeds(table):
    assert table.do("set Edith library=120", "check Edith library bonus_die roll=90,20").value == "extreme"


def test_an_effect_changes_a_weapons_skill(table):
    said = table.do("effect Tom dazzled mod=-20", "check Tom Revolver target=Ghoul roll=31").text
    assert "rolled 31 against 50 −20 dazzled = 30: miss" in said


@pytest.mark.parametrize(
    ("check", "working"),
    [
        ("horror damage=2 roll=70", "rolled 70 −10 = 60: holds"),
        ("break_free vs=20 roll=35", "rolled 35 −10 = 25 against 20: free"),
        ("idea roll=75", "rolled 75 +10 = 85: represses"),
    ],
)
def test_a_plus_helps_where_there_is_no_skill_to_raise(table, check, working):
    assert working in table.do(f"check Edith {check} mod=10").text


def test_with_no_target_everyone_rolls_against_their_own_stat(table):
    assert table.do("check party test vs=pow roll=60,60").value == {"Edith": "success", "Tom": "failure"}
    assert table.do("check Edith test vs=pow target=Tom roll=60").value == "failure"


def test_gauges_and_conditions_carry_over(table):
    table.do("check Edith horror damage=6 roll=90", "check Edith idea roll=40")
    assert "Carries over: Edith, sanity 59/65, mad." in table.do("end scene").text


def test_a_stat_with_no_action_is_not_taken_for_another(table):
    assert "has no action" in table.refused("check Edith str")


def test_an_ask_that_like_has_lost_is_blamed_on_the_copy():
    (fault,) = faults(LANTERN.replace('vs = "library" }', 'vs = "library", ask = { hours = 1 } }'))
    assert "The action library copies this" in fault and '"bonus_die"' in fault


@pytest.mark.parametrize(
    ("right", "slip", "advice"),
    [
        ('"total <= vs"', '"roll <= vs"', 'no number called "roll"'),
        ('"-amount"', '"-1d6"', "give damage=1d6"),
        ("bonus_die = false", 'bonus_die = false, skill = "library"', 'write vs = "library"'),
    ],
)
def test_a_slip_is_reported_once_with_its_fix(right, slip, advice):
    (fault,) = faults(LANTERN.replace(right, slip))
    assert advice in fault


@pytest.mark.parametrize("text", ["", "# My game\n", 'name = "mine"\ntitle = "Mine"\n'])
def test_a_file_that_is_barely_begun_is_told_how_to_start(table, text):
    assert "rule_file = 1" in faults(text)[0]
    assert "rule_file = 1" in table.refused("import lantern.toml").splitlines()[0]


def test_a_house_rule_is_checked_against_the_game_beside_it(file, capsys):
    assert 'no number called "power"' in faults(HOUSE_RULE.replace("pow", "power"), "grit.toml")[0]
    Path("grit.toml").write_text(HOUSE_RULE, encoding="utf-8")
    call_check(Namespace(words=["grit.toml"]))
    assert "is sound" in capsys.readouterr().out
    file.unlink()
    assert "beside this file" in faults(HOUSE_RULE, "grit.toml")[0]


@pytest.mark.parametrize(("roll", "outcome"), [(29, "free"), (30, "held")])
def test_an_opposed_roll_falls_due_on_the_target(table, roll, outcome):
    assert "Due for Tom: Break free, against 20." in table.do("check Ghoul grab target=Tom roll=30").text
    assert table.do(f"check Tom break_free roll={roll}").value == outcome
    assert table.get("Tom due") == table.get("Ghoul due") == []


def test_a_rule_has_no_target():
    assert "A rule has no target" in faults(LANTERN.replace('due = "idea"', 'target_due = "idea"'))[0]


def test_a_slip_in_a_file_that_was_imported_is_its_only_fault(table, file):
    file.write_text(LANTERN.replace('"-amount"', '"-amuont"'), encoding="utf-8")
    assert len(table.refused("import lantern.toml").splitlines()) == 1


def test_a_changed_file_says_what_it_cut_and_what_it_left_behind(table, file):
    table.do("adjust Edith sanity -2", "adjust Tom sanity -20", "effect Tom mad")
    changed = LANTERN.replace('size = "pow"', 'size = "pow - 10"').replace("library", "research")
    file.write_text(changed, encoding="utf-8")
    said = table.do("import lantern.toml").text
    assert "Cut to the new size of sanity: Edith 63 → 55." in said
    assert "no longer read library. It stays on the sheet of Edith." in said and "read mad" not in said
    assert (table.get("Edith sanity"), table.get("Tom sanity"), table.get("Tom mad")) == (55, 25, 1)


def test_a_loss_that_was_forgotten_is_asked_for(table):
    assert "damage=1d6" in table.refused("check Edith horror roll=90")
    assert table.do("odds check Edith horror").value == 0.65


def test_a_house_rule_reads_the_margin_of_a_roll_under(table):
    rule = '[[rules]]\non = "check:library"\nsay = "By {margin}."'
    Path("grit.toml").write_text(HOUSE_RULE + rule, encoding="utf-8")
    assert "By 50." in table.do("import grit.toml", "check Edith library mod=10 roll=30").text
