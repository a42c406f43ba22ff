"""What a fight remembers outlasts a restart, an undo and a correction, and ends when it should."""

import pytest

from tests.campaign.test_recap_story import story
from tests.gurps.fighters import FIGHTERS, ORC_HITS, ROUND, fight, level
from tests.harness import Table
from tests.test_secrets import everything_public
from tracker.engine import Engine
from tracker.storage.save import SaveFile, create

# After this Ada has something of every kind.
BUSY = f"""
check Ada Rifle target=Imp range=7 fire=3 roll=16
maneuver Ada aim target=Orc
{ROUND}
feint Ada Orc Sword roll=9 vs=9
maneuver Ada aim
{ORC_HITS}
check Orc Axe target=Imp roll=9
check Imp parry retreat roll=7
"""


def remembered(table, orc="Orc"):
    """Each thing that the fight remembers, as the rules then use it."""
    ada = table.session.cast["ada"]
    found = {
        "maneuver": table.get("Ada maneuver"),
        "aimed": level(table, f"Ada Rifle target={orc}"),
        "shots": table.get("Ada shots.Rifle"),
        "ranges": ada.footing_now.ranges,
    }
    table.do(f"check Ada Sword target={orc} roll=10", f"check {orc} Axe target=Imp roll=9")
    found["feinted"] = level(table, f"{orc} dodge")
    found["parry"] = level(table, "Imp parry")
    table.do("undo 2")
    return found


KEPT = {"maneuver": "aim", "aimed": 16, "shots": 9, "ranges": {"imp": 7}, "feinted": 5, "parry": 5}
ENDED = {"maneuver": None, "aimed": 12, "shots": 9, "ranges": {}, "feinted": 8, "parry": 8}


def test_a_restart(tmp_path):
    path = tmp_path / "fight.toml"
    create(path)
    save = SaveFile.open(path, "a test")
    Table(FIGHTERS, BUSY, engine=Engine(save))
    save.close()
    save = SaveFile.open(path, "a test")
    table = Table(engine=Engine(save))
    assert remembered(table) == KEPT
    table.do("undo")
    assert level(table, "Imp parry") == 8
    save.close()


def test_undo_brings_back_what_the_turns_and_the_scene_ended():
    table = fight(BUSY, ROUND, ROUND, "reload Ada Rifle", "end scene", "undo 8")
    assert remembered(table) == KEPT


def test_a_correction_plays_it_all_again():
    table = fight("hurt Imp 1", BUSY, "correct 11 hurt Orc 0")
    assert remembered(table) == KEPT


@pytest.mark.parametrize(
    ("correction", "changes"),
    [
        ("10 check Ada Rifle target=Imp range=20 fire=5 roll=16", {"shots": 7, "ranges": {"imp": 20}}),
        ("9 maneuver Ada move", {"aimed": 15}),
        ("5 feint Ada Orc Sword roll=11 vs=9", {"feinted": 7}),
        ("1 check Imp dodge roll=7", {"parry": 8}),
    ],
)
def test_correcting_each_changes_it_and_no_other(correction, changes):
    assert remembered(fight(BUSY, f"correct {correction}")) == KEPT | changes


def test_correcting_a_burst_changes_how_many_hits_are_left():
    table = fight("check Ada Rifle target=Orc fire=5 roll=7", "check Orc dodge roll=7", "hurt Orc 5 pi")
    table.do("correct 3 check Ada Rifle target=Orc fire=5 roll=9")
    assert (table.get("waiting"), table.get("Orc hp")) == ([], 35)


def test_a_spreadsheet_and_an_update_keep_the_ammunition(tmp_path):
    table = fight(BUSY, f"export {tmp_path}/cast.csv", f"import {tmp_path}/cast.csv update")
    assert remembered(table) == KEPT
    assert Table(f"import {tmp_path}/cast.csv").get("Ada shots.Rifle") == 9


def test_a_rename_loses_nothing():
    assert remembered(fight(BUSY, "rename Orc Grub"), orc="Grub") == KEPT


@pytest.mark.parametrize(
    "end",
    [
        "end scene",
        "end init",
        "out Ada,Imp\nin Ada,Imp",
        "leave Ada,Imp init",
        "bench Ada,Imp\nbench Ada,Imp off",
    ],
)
def test_all_but_the_ammunition_ends(end):
    assert remembered(fight(BUSY, end)) == ENDED


def test_removing_a_target_leaves_nothing_for_a_newcomer_of_that_name():
    table = fight(BUSY, "remove Orc,Imp", "add Orc hp=9 dodge=8", "check Ada Sword target=Orc roll=10")
    assert (level(table, "Orc dodge"), level(table, "Ada Rifle target=Orc")) == (8, 12)
    assert table.session.cast["ada"].footing.ranges == {}


def test_players_learn_of_no_manoeuvre_feint_range_or_ammunition():
    plain = fight("check Ada Rifle target=Orc roll=9", "next")
    secret = fight("add Spy hidden dx=10", "maneuver Ada aim target=Spy", "feint Orc Ada Axe roll=5 vs=15")
    secret.do("check Ada Rifle target=Orc range=3 fire=5 maneuver=double roll=9", "reload Ada Rifle")
    secret.do(
        "maneuver Imp defense", 'effect Imp "Move and Attack"', 'effect Orc "mentally stunned" secret', "next"
    )
    assert everything_public(plain) == everything_public(secret)


@pytest.mark.parametrize(
    ("play", "told"),
    [
        (
            "maneuver Ada determined\ncheck Ada Sword target=Orc roll=12\ncheck Orc dodge retreat roll=9",
            ["Ada goes all out and attacks Orc with Sword. Orc retreats and dodges."],
        ),
        (
            "check Ada Rifle target=Orc fire=3 roll=7\ncheck Orc dodge roll=7\nhurt Orc 3 pi",
            [
                "Ada attacks Orc with Rifle and hits 3 times. "
                "Orc dodges 2 of them and takes 3 injury to the torso."
            ],
        ),
        ("maneuver Ada aim target=Orc\nmaneuver Orc move", ["Ada aims at Orc."]),
        ("feint Ada Orc Sword roll=9 vs=9", ["Ada fools Orc with a feint."]),
    ],
)
def test_the_recap(play, told):
    assert story(fight(play))[1:] == told


def test_a_turn_lost_in_another_order_ends_with_that_order():
    table = fight("end init", "wit Orc 5", "effect Orc stunned", "next wit", "clear Orc stunned")
    assert level(table, "Orc dodge") == 4
    table.do("end wit")
    assert level(table, "Orc dodge") == 8
