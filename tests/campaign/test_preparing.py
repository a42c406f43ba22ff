"""Prepared scenes: building, saving, carrying and starting them."""

import subprocess
from contextlib import suppress

import pytest

from tests.harness import Table
from tests.screen import LARGE, SMALL, Screen, example
from tests.storage.support import ROOT, TRACKER
from tests.storage.test_reloading import game
from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.engine import Engine
from tracker.exporting.files import export_text
from tracker.library.file import personal_library
from tracker.storage.format.encode import session_text
from tracker.storage.load import Unreadable, load, session_from_text
from tracker.storage.save import create

PARTY = "add Ada pc hp=12 iq=12\nadd Bo pc hp=10\nadd Innkeeper"
AMBUSH = """
prepare Ambush
add Bandit x3 hp=2d6+2 init=1d20
add Chief hp=15 init=14 will=11
map Hostile 2 Wary 2 Parley
place Chief Hostile
place Ada Wary
clock Alarm 4
note They want the ledger
"""
BY_HAND = """
format = 1
[[prepared]]
name = "Toll bridge"
notes = ["The troll can be bribed"]
cast = [{ name = "Troll", hp = 30 }]
"""


def prepared():
    return Table(PARTY, AMBUSH, "prepare off", engine=Engine(seed=1, library=personal_library()))


def test_the_table_is_exactly_as_it_was():
    table = Table(PARTY, "init Ada 3", "next")
    before = game(table.session)
    table.do(AMBUSH, "prepare off", "unprepare Ambush")
    assert game(table.session) == before


@pytest.mark.parametrize(
    "line",
    [
        "next",
        "engage",
        "hurt Ada 1",
        "set Ada iq=9",
        "remove Bo",
        "end scene",
        "rule low_first on",
        "title New",
    ],
)
def test_play_and_the_table_are_out_of_reach_while_preparing(line):
    assert "prepare off" in Table(PARTY, AMBUSH).refused(line)


def test_odds_work_while_preparing():
    assert "%" in Table(PARTY, AMBUSH).do("odds move Ada Parley 12").text


def test_each_start_is_fresh_and_rolls_its_own_dice():
    table = prepared()
    table.do("start Ambush", "hurt Chief 9", "start Ambush")
    assert (table.get("Chief hp"), table.get('"Chief 2" hp')) == (6, 15)
    healths = [table.get(f'"Bandit {number}" hp') for number in range(1, 7)]
    assert healths[:3] != healths[3:] and all(4 <= health <= 14 for health in healths)


def test_a_scene_can_be_written_by_hand():
    table = Table("start Toll", engine=Engine(session=session_from_text(BY_HAND, "by-hand.toml")))
    assert table.get("Troll hp") == 30
    assert table.session.chronicle.scene().notes == ["The troll can be bribed"]


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ('seats = [{ who = "Ogre", score = 3 }]', "Ogre"),
        ('health_dice = { ogre = "1d6" }', "ogre"),
        ("note = 3", "note"),
        ('[[prepared]]\nname = "toll bridge"', "oll bridge"),
        ('[chronicle]\npreparing = "nothing"', "nothing"),
    ],
)
def test_a_slip_in_a_hand_written_scene_is_named(slip, cause):
    with pytest.raises(Unreadable, match=cause):
        session_from_text(f"{BY_HAND}{slip}\n", "by-hand.toml")


def test_hand_written_dice_that_cannot_be_rolled_refuse_the_start():
    session = session_from_text(BY_HAND + 'health_dice = { troll = "lots" }', "by-hand.toml")
    assert "lots" in Table(engine=Engine(session=session)).refused("start Toll")


@pytest.mark.parametrize("health", ["2d6", "3/2d6+4", "(1d6+1)*2", "2d6+2 adv"])
@pytest.mark.parametrize("score", ["roll", "auto", "+2", "1d20+2", "7"])
def test_whatever_is_accepted_while_preparing_can_be_started(health, score):
    table = Table("prepare Den")
    with suppress(Refusal):
        table.do(f'add Wolf dx=12 ht=12 speed=50 hp="{health}" init={score}')
    table.do("add Cub", "start Den")
    assert "Cub" in table.get("cast") and all(
        who.hp for who in table.session.cast.values() if who.name == "Wolf"
    )


def test_the_limit_on_scenes_holds_in_a_save_and_at_the_table():
    def save_with(count):
        return "format = 1\n" + "".join(f'[[prepared]]\nname = "Scene {n}"\n' for n in range(count))

    with pytest.raises(Unreadable, match=str(limits.SCENES)):
        session_from_text(save_with(limits.SCENES + 1), "many.toml")
    table = Table(engine=Engine(session=session_from_text(save_with(limits.SCENES), "many.toml")))
    assert f"stops at {limits.SCENES}" in table.refused("prepare Another")


def test_a_kill_while_preparing_loses_nothing_and_preparing_resumes(tmp_path):
    path, lines = tmp_path / "game.toml", f"{PARTY}{AMBUSH}".splitlines()
    create(path)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
    with subprocess.Popen([*TRACKER, "do", str(path), "--json"], **pipes) as process:
        process.stdin.write("\n".join([*lines, ""]))
        process.stdin.flush()
        assert all('"ok": true' in process.stdout.readline() for _ in lines)
        process.kill()
    screen = Screen(engine=Engine(session=load(path)))
    assert "PREPARING Ambush" in screen.text and "Chief" in screen.text and "Innkeeper" not in screen.text
    assert screen.session.table.prepared["ambush"].notes == ["They want the ledger"]


def test_the_library_carries_a_scene_to_a_table_with_another_party():
    prepared().do("start Ambush", "store scene=Ambush", "store Innkeeper")
    table = Table("add Cy pc", "add Ada", "import library scene=Ambush")
    assert table.get("cast") == ["Cy", "Ada"] and not table.session.prepared["ambush"].played
    assert session_from_text(session_text(table.session), "saved.toml") == table.session
    table.do("start Ambush")
    assert table.get("Chief state") == "Hostile" and table.get("Ada state") is None
    assert table.do("library").value["scenes"] == ["Ambush"]
    assert "scene=Ambush" in table.do("forget Ambush").text
    assert table.do("library").value == {"characters": ["Innkeeper"], "maps": []}


def test_a_save_gives_its_scenes_only_when_asked_and_replaces_none(tmp_path):
    create(tmp_path / "old.toml", prepared().session)
    table, save = Table(), f'import "{tmp_path / "old.toml"}"'
    assert "scenes were left: Ambush" in table.do(save).text and table.get("prepared") == []
    table.do(f"{save} scene=*", f"{save} scene=amb")
    assert table.get("prepared") == ["Ambush", "Ambush 2"]
    assert "Ambush" in table.refused(f"{save} scene=Feast")
    table.do("prepare Feast")
    assert "prepare off" in table.refused(f"{save} scene=*")


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_keys_to_start_a_scene_and_to_clear_up_after_it(size):
    screen = Screen(PARTY, "prepare Feast", "add Cook", AMBUSH, "prepare off", size=size)
    screen.press(")")
    assert "Bandit ×3 and Chief · They want the ledger" in screen.text
    assert 1 + screen.press("a<enter>") == 3 and screen.get("Chief state") == "Hostile"
    screen.do('hurt "Bandit 1" 99', 'out "Bandit 1"')
    assert screen.press("Z<enter>!") == 3
    benched = [who.name for who in screen.session.cast.values() if who.benched]
    assert benched == ["Bandit 2", "Bandit 3", "Chief"] and len(screen.session.cast) == 6
    assert screen.find("Innkeeper")[1] < screen.find("Benched  ")[1] and "15/15" not in screen.text


def test_the_roll_call_after_a_start_asks_only_those_without_a_score():
    screen = Screen(PARTY, "remove Innkeeper", "init Bo 3", AMBUSH, "prepare off")
    screen.press(")<enter>!")
    assert [row.name for row in screen.desk.dialog.rows] == ["Ada"]


def test_the_examples_ambush_breaks_into_its_negotiation():
    screen = Screen(engine=example("caravan"), size=SMALL)
    screen.press(")<enter>:engage<enter>)<enter>!<enter>1n")
    assert (screen.get("init.turn"), screen.get("social.turn")) == ("Captain", "Reeve")


def test_a_note_of_several_lines_waits_with_its_scene_and_reaches_the_recap():
    table = Table("prepare Den", "add Wolf", "note It is dark↵and damp", "note Wolf Lame↵Hungry", "start Den")
    assert table.get("notes") == ["It is dark\nand damp"]
    recap = export_text(table.session, table.engine.history, False, False)
    assert "- It is dark\n  - and damp" in recap and "- Wolf\n  - Lame\n  - Hungry" in recap


def test_a_note_goes_to_the_scene_while_a_pc_is_selected():
    screen = Screen(PARTY, "prepare Den")
    screen.press("/ada<enter>;Dark<enter>")
    assert screen.session.table.prepared["den"].notes == ["Dark"]


def test_an_empty_map_starts_from_a_template_without_a_name():
    screen = Screen("games gurps", "prepare Den")
    screen.press("2B<tab>neg<enter>")
    assert screen.session.maps.board.name == "Den" and screen.get("states")


@pytest.mark.parametrize("key", ["ada", "Ada", "PC1"])
def test_a_pc_who_misses_a_week_keeps_their_place_and_the_save_opens(key):
    save = f'format = 1\n[[cast]]\nid = "{key}"\nname = "Ada"\npc = true\n'
    table = Table(engine=Engine(session=session_from_text(save, "by-hand.toml")))
    table.do("prepare Den", "map Calm 2 Angry", "place Ada Angry", "prepare off", "bench Ada")
    table.do("prepare Den", "note Dark", "prepare off")
    assert session_from_text(session_text(table.session), "saved.toml") == table.session
    assert "not placed: Ada" in table.do("start Den").text
    table.do("undo", "bench Ada off", "start Den")
    assert table.get("Ada state") == "Angry"


def test_a_prepared_corpse_stays_down_and_a_latecomer_is_cleared_away_too():
    table = Table("prepare Den", "add Body hp=2d6", "hurt Body 30", "start Den", "add Wolf init=2")
    assert table.get("Body hp") < 0
    assert table.do("end scene").offer.command == "clearaway Body,Wolf"


def test_clearing_away_leaves_the_key_to_the_award_at_the_end_of_a_game_session():
    table = Table("add Kev pc type=grunt", "handicap Kev Limp 9 facet=Nature type=heroic")
    table.do("prepare Den", "add Wolf", "start Den")
    reply = table.do("end session")
    assert reply.offer.command == "credit Kev Limp last "
    assert "You can clear away 1 NPC with: clearaway Wolf" in reply.text
    assert table.do("undo", "end scene").offer.command == "clearaway Wolf"


def test_an_update_refreshes_the_table_or_the_open_scene_and_says_what_it_left(tmp_path):
    def write(health):
        (tmp_path / "party.csv").write_text(f"Name,PC,HP\nAda,yes,{health}\n")
        (tmp_path / "foes.csv").write_text(f"Name,HP\nOrc,{health}\n")

    write(9)
    table = Table(f'import "{tmp_path}/party.csv"', "prepare Den", f'import "{tmp_path}/foes.csv"')
    write(12)
    table.do("import update")
    assert table.get("* hp") == {"Ada": 9, "Orc": 12}
    assert "left as they are: Den" in table.do("prepare off", "import update").text


@pytest.mark.parametrize("option", ["hp", "stat.Luck=1 init"])
def test_a_scene_keeps_dice_as_long_as_a_formula_may_be(option):
    dice = "1d6" + "+1" * 200
    table = Table("prepare Ambush", f"add Orc {option}={dice}", "prepare off")
    assert session_from_text(session_text(table.session), "friday") == table.session
    assert dice in session_text(table.session)


def test_a_scene_that_its_save_could_not_hold_is_refused():
    table = Table("prepare Ambush", f"add Orc x{limits.ITEMS // 2 + 1} init=5 together")
    assert "more than 1,000 entries" in table.refused("init Orc* 3 also together")
