"""The manual's page on rule files: its examples work, and it names all that a file can hold."""

import re
from pathlib import Path

import pytest

from tests.harness import Table
from tests.rule_files.counting import assert_odds
from tracker.games.rule_files.format import actions, limits, loader, model, numbers
from tracker.games.rule_files.format.loader import read_rules
from tracker.games.rule_files.format.scope import RESERVED

PAGE = (Path(__file__).parents[2] / "docs/rule-files.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```(\w*) ?\S*\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)
*STEPS, WEAPONS = [text for language, text in BLOCKS if language == "toml"]
OPENING, PLAY = [text for language, text in BLOCKS if not language]
D100_GAME = """
rule_file = 1
name = "mire"
title = "The Mire"

[stats]
pow = 50
dex = 50
dodge = "dex // 2"

[gauges.sanity]
size = 99
start = "pow"
seen = "owner"

[conditions.raving]
text = "Lost to reason for now."

[initiative]
bonus = "dex"
ties = ["pow"]

[actions.skill]
ask = { rating = 50, easy = false }
dice = "1d100"
advantage = "easy"
disadvantage = "raving"
outcomes = [
  { name = "fumble", when = "natural == 100" },
  { name = "hard", when = "total <= rating // 2", success = true },
  { name = "regular", when = "total <= rating", success = true },
  { name = "failure" },
]

[actions.horror]
ask = { loss = 1 }
dice = "1d100"
outcomes = [
  { name = "steady", when = "total <= sanity", success = true },
  { name = "shaken", add = { sanity = "-loss" } },
]

[[rules]]
on = "sanity"
when = "change <= -5"
set = { raving = true }
roll = "bout"

[tables.bout]
dice = "1d100"
rows = { "01-50" = "Flees", "51-00" = "Faints" }
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_opening():
    assert Table(OPENING).get("Arlo stress") == 3


def test_the_house_rule_is_sound_after_each_step_and_plays_as_the_page_says():
    for count in range(1, len(STEPS) + 1):
        assert read_rules("\n".join(STEPS[:count])).name == "nerves"
    Path("nerves.toml").write_text("\n".join(STEPS), encoding="utf-8")
    *before, odds, roll = PLAY.splitlines()
    table = Table(*before)
    assert table.get("Ada due") == ["hold_on"] and table.do(odds).value == 0.5
    assert re.search("Freezes|Runs", table.do(roll).text)
    assert table.get("Ada dread") == 8 and table.get("Ada shaken")


@pytest.fixture
def mire():
    Path("mire.toml").write_text(D100_GAME + WEAPONS, encoding="utf-8")
    return Table("import mire.toml", "add Ada pc hp=10 pow=60", "add Bo hp=12 dex=70")


def test_the_weapons(mire):
    knife, attack, resists = (
        re.search(f"`({start}.*?)`", PAGE)[1] for start in ("weapon A", "check Ada K", "set Bo")
    )
    assert mire.do(knife, f"{attack} roll=9").value == "impale"
    assert [blow.damage for blow in mire.session.waiting.values()] == ["2d4 blade"]
    assert mire.do(resists, "hurt Bo 5 fire").value == 2


def test_the_skill(mire):
    assert mire.do("check Bo dodge roll=35").value == "success"
    assert mire.do("check Bo dodge roll=35 mod=-1").value == "failure"


def test_the_ability():
    table = Table("games 5e", "add Wyrm", "add Ada pc hp=90", re.search("`(stat Wyrm.*?)`", PAGE)[1])
    table.do("use Wyrm Breath on=Ada roll=17 damage=50")
    assert table.get("Ada hp") == 65


def test_a_d100_game_keeps_the_lower_roll_with_advantage(mire):
    def judge(faces):
        roll = min(faces)
        if roll <= 45:
            return "hard" if roll <= 22 else "regular"
        return "fumble" if roll == 100 else "failure"

    assert_odds(mire, "check Ada skill rating=45 easy", [range(1, 101)] * 2, judge, ["hard", "regular"])


def test_a_d100_game_plays(mire):
    assert mire.do("check Ada skill roll=00").value == "fumble"
    assert re.search("Flees|Faints", mire.do("check Ada horror loss=6 roll=61").text)
    assert mire.get("Ada sanity") == 54 and mire.get("Ada raving") and mire.get("Bo dodge") == 35
    mire.do("rollcall", "next")
    assert mire.get("init.turn") == "Bo"


def test_the_page_has_the_whole_vocabulary_and_the_limits():
    in_code = set(re.findall(r"\w+", " ".join(re.findall(r"`+([^`]+)`+", PAGE))))
    keys = {*loader._TOP_KEYS, *loader._DAMAGE_KEYS, *actions._ACTION_KEYS, *actions._OUTCOME_KEYS}
    assert {*keys, *numbers._GAUGE_KEYS, *model.MOMENTS, *RESERVED} <= in_code
    stated = PAGE.partition("## Limits")[2]
    assert all(f"{limit:,}" in stated for name, limit in vars(limits).items() if name.isupper())
