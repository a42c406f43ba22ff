"""A recap tells who did what to whom, and what came of it."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from tests.harness import Table
from tracker.core.errors import Refusal
from tracker.core.history import History
from tracker.engine import Engine
from tracker.exporting.files import export_text
from tracker.storage.save import SaveFile, create

CAST = """
add Mara pc hp=12 ht=11 iq=12 dodge=8 parry=10 body=50 speed=55 mind=60 soul=60 chi=6 type=mercari
add Ida pc hp=10 ht=10 dodge=8 mind=50 soul=45
add Vane hp=40 iq=13 mind=45 soul=50 speed=50 alias=Stranger
add Thug x2 hp=10 ht=10 dodge=8
add Sniper hp=10 hidden
weapon Mara Sabre 14 "2d+1 cut"
weapon Thug*,Sniper Axe 12 "2d+2 cut"
skill Mara Diplomacy 14
skill Vane Menace 60%
arm Mara Pistol 50 gun=40
"""
FELLING = """
check Mara Sabre target=t1 roll=9
check t1 dodge roll=14
hurt t1 7 cut
check t1 knockdown roll=12
"""
FELLED = (
    "Mara attacks Thug 1 with Sabre. Thug 1 fails to dodge, takes 10 injury to the torso and falls stunned."
)
ON_THE_MAP = "map Refuse 2 Listen 1 Agree\nplace Mara Agree\nplace Vane Refuse\nengage"


def recap(table, players):
    return export_text(table.session, table.engine.history, players, csv=False)


def story(table, players=False):
    sections = recap(table, players).split("### What happened\n\n")[1:]
    return [line.removeprefix("- ") for text in sections for line in text.split("\n\n")[0].splitlines()]


@pytest.mark.parametrize(
    ("play", "for_the_gm", "for_players"),
    [
        (FELLING, [FELLED], ["Mara attacks Thug 1. Thug 1 is stunned and prone."]),
        (
            "check t1 Axe target=Mara roll=15\ncheck t1 Axe target=Mara roll=9\ncheck Mara parry roll=8",
            ["Thug 1 attacks Mara with Axe but misses.", "Thug 1 attacks Mara with Axe. Mara parries."],
            ["Thug 1 attacks Mara twice."],
        ),
        (
            "check t1 Axe target=Mara roll=9 open\ncheck Mara dodge roll=8 open",
            ["Thug 1 attacks Mara with Axe. Mara dodges."],
            ["Thug 1 attacks Mara and makes the Axe roll. Mara makes the Dodge roll."],
        ),
        (
            "check Sniper Axe target=Ida roll=9\nhurt Ida 14 cut\ncheck Ida death roll=9",
            ["Sniper attacks Ida with Axe. Ida takes 21 injury to the torso and survives a death check."],
            [],
        ),
        (
            "hurt Ida 20\ncheck Ida death roll=16",
            ["Ida takes 20 damage, fails a death check and dies."],
            ["Ida is dead."],
        ),
        ("check Ida death roll=5\nhurt Ida 1", ["Ida survives a death check."], []),
        ("stat Ida Bow 1d20+4\ncheck Ida Bow target=t1", ["Ida uses Bow on Thug 1."], []),
        ("out Thug*", ["Thug 1 and Thug 2 are out."], ["Thug 1 and Thug 2 are out."]),
        (
            "effect Ida dazed\neffect Ida Bless\nclear Ida dazed\nout Ida",
            ["Ida is out."],
            ["Ida is dazed and affected by Bless.", "Ida is no longer dazed and is out."],
        ),
        (
            'psych Vane Mara,Ida Menace roll=31 demand="the key"\nresist cost=60\nyield',
            [
                "Vane tries to sway Mara and Ida with Menace. Mara holds firm at a cost of 60 Strain and has "
                "a nervous breakdown. Ida yields: the key."
            ],
            ["Stranger tries to sway Mara. Mara holds firm.", "Stranger tries to sway Ida. Ida yields."],
        ),
        (
            "madness Ida violence 4 roll=90\nsnap Ida panic",
            ["Ida cracks under a rank 4 Violence shock and snaps into panic."],
            ["Ida is affected by panic."],
        ),
        (
            "check Mara Pistol target=Vane roll=84\npush Mara flip rework\nwound Vane\nout Vane dead",
            [
                "Mara attacks Vane with Pistol but misses, pushes to flip-flop a roll, and hits after all. "
                "Vane takes 40 damage and is dead."
            ],
            ["Mara attacks Stranger. Stranger is dead."],
        ),
        (
            f"{ON_THE_MAP}\npull Mara Vane Diplomacy Will roll=6 vs=16",
            [
                "An engagement begins: Mara and Vane.",
                "Mara urges Vane toward Agree with Diplomacy. Vane comes round.",
            ],
            ["An engagement begins.", "Mara argues with Stranger. Stranger is now at Agree."],
        ),
        (
            f"{ON_THE_MAP}\ncompel Mara Agree Diplomacy roll=6",
            ["An engagement begins: Mara and Vane.", "Mara makes Agree easier to reach."],
            ["An engagement begins.", "Between Listen and Agree, the weight is now 0."],
        ),
        (
            "handicap Mara Seasick 12 facet=Awe type=harmful\ntrigger Mara Seasick later\ndraw Mara cards=8",
            ["Mara triggers the Flaw Seasick and suffers Maiming."],
            [],
        ),
    ],
)
def test_each_deed_is_told_with_what_came_of_it(play, for_the_gm, for_players):
    table = Table(CAST, play)
    assert story(table) == for_the_gm
    assert story(table, players=True) == for_players


def test_blows_that_are_answered_out_of_order_each_keep_their_own_story():
    table = Table(CAST, "check t1 Axe target=Mara roll=9", "check t2 Axe target=Ida roll=9")
    table.do("announce A bell rings", "check Mara,Ida dodge roll=5,15", "hurt Ida 2")
    assert story(table) == [
        "Thug 1 attacks Mara with Axe. Mara dodges.",
        "Thug 2 attacks Ida with Axe. Ida fails to dodge and takes 2 damage.",
        "Announced: A bell rings",
    ]


def test_the_story_follows_an_undo_and_a_correction():
    table = Table(CAST, FELLING, "undo", "correct 1 hurt t1 2 cut")
    assert story(table) == [
        "Mara attacks Thug 1 with Sabre. Thug 1 fails to dodge and takes 3 injury to the torso."
    ]


def test_what_is_answered_in_a_later_scene_is_told_there():
    table = Table(CAST, "hurt Ida 20", "end scene", "check Ida death roll=5")
    assert story(table) == ["End of scene 1.", "Ida survives a death check."]


def test_someone_whose_gauge_refills_as_the_session_ends_did_not_come_to_its_last_scene():
    table = Table("add Ada pc hp=9", "add Imp hp=9", "stat Imp Luck 0/2 refill=session")
    table.do("bench Imp", "end scene", "hurt Ada 1", "end session")
    last_scene = recap(table, players=False).partition("## Scene 2")[2]
    assert "Ada" in last_scene and "Imp" not in last_scene


def test_a_new_name_is_told_only_if_the_story_has_used_the_old_one():
    table = Table(CAST, "set Ida name=Ina", "check Mara Sabre target=t1 roll=16", "set Mara name=Kaede")
    assert story(table) == ["Mara attacks Thug 1 with Sabre but misses.", "Mara is now called Kaede."]


def test_a_prepared_scene_is_no_part_of_the_story():
    assert story(Table(CAST, "prepare Crypt", "add Lich", "out Lich", "prepare off")) == []


def test_the_story_is_read_back_from_the_journal(tmp_path):
    create(path := tmp_path / "game.toml")
    Table(CAST, FELLING, engine=Engine(save := SaveFile.open(path, "a test")))
    save.close()
    table = Table(engine=Engine(save := SaveFile.open(path, "a test")))
    told = story(table)
    on_screen = table.do("recap").text
    save.close()
    assert told == [FELLED] and FELLED in on_screen


def test_a_death_check_of_an_earlier_release_is_told_in_the_words_of_its_log():
    table = Table(CAST, "check Ida death roll=5")
    table.engine.history = History([replace(step, beats=(), links=None) for step in table.engine.history])
    assert story(table) == ["Ida: death, HT 10, rolled 5, success by 5."]


def test_hiding_an_attacker_takes_them_out_of_the_players_story():
    table = Table(CAST, FELLING, "hide Mara")
    assert story(table, players=True) == ["Thug 1 is stunned and prone."]


@pytest.mark.parametrize("seed", range(4))
def test_secret_rolls_wounds_and_attackers_leave_the_players_story_the_same(seed):
    shared = random.Random(seed)
    tables = [Table(CAST, "set Mara,Ida,Thug* hp=900", seed=dice) for dice in (1, 2)]
    for step in range(40):
        who = shared.choice(["Ida", "t1", "t2"])
        attacks = [f"check Mara Sabre target={who}", f"check Mara Pistol target={who}"]
        seen = shared.choice([*attacks, f"effect {who} dazed", f"out {who}", f"in {who}"])
        for side, table in enumerate(tables):
            table.do(seen)
            secrets = [
                f"check Sniper Axe target={who}",
                f"check {who} dodge",
                f"hurt {who} 1d6",
                f"wound {who}",
                f"effect {who} cursed secret",
            ]
            for line in random.Random(f"{seed} {step} {side}").sample(secrets, 2):
                with suppress(Refusal):
                    table.do(line)
    assert recap(tables[0], players=True) == recap(tables[1], players=True)
    assert "attacks" in recap(tables[0], players=True) and story(tables[0]) != story(tables[1])
