"""Ways in which a secret once reached the players: copies, names, scenes, old lines and refusals."""

import random
from contextlib import suppress

import pytest

from tests.harness import Table
from tests.test_secrets import everything_public, names, printed, seen
from tracker.cli import main
from tracker.core.errors import Refusal
from tracker.engine import Engine
from tracker.library.file import personal_library

CAMP = "prepare Camp\nadd Chief init=3\nprepare off"
BELOW = "add Ada pc\nprepare Below\nmap Crypt 1 Vault\nplace Ada Crypt\nprepare off"


def all_they_read(table):
    return repr((everything_public(table)[1:], printed(table)))


@pytest.mark.parametrize(
    ("first", "copy"),
    [
        ("add Vane", "Vane 1"),
        ("add Vane x1", "Vane 2"),
        ('add "Vane 4"', "Vane 5"),
        ("add Vane hidden", "Vane 1"),
    ],
)
def test_a_copy_is_alike_whatever_the_first_is_called(first, copy):
    table = Table(f"{first} alias=Stranger hp=9 init=3", "hurt Vane 4", "add Vane x1 alike init=2")
    assert table.get(f'"{copy}" hp') == 9
    assert "Vane" not in all_they_read(table)


def test_the_copy_that_a_refusal_suggests_keeps_the_alias():
    table = Table("add Vane alias=Stranger init=3")
    table.do(table.refused("add Vane").rpartition(": ")[2] + " init=2")
    assert names(table) == ["Stranger 1", "Stranger 2"]


def test_alike_with_nobody_to_copy_is_refused():
    assert "Did you mean Vane?" in Table("add Vane alias=Stranger").refused("add Vaen x1 alike init=2")


@pytest.mark.parametrize("stat", ["Note", "Notes", "No"])
def test_a_stat_is_revealed_and_hidden_by_its_exact_name(stat):
    table = Table("add Vane\nadd Bo\nnote Vane killer\nnote Bo killer too", f"stat Vane {stat} 7")
    table.do(f"reveal Vane,Bo {stat}")
    assert [who.facts for who in seen(table).characters] == [(f"{stat} 7",)]
    table.do(f"hide Vane {stat}")
    assert seen(table).characters == ()
    table.do(f"set Vane,Bo revealed={stat}")
    assert "killer" not in all_they_read(table)


def test_a_field_is_still_revealed_by_its_name_or_its_start():
    table = Table("add Vane will=12\nnote Vane tall\nstat Vane Notes 7\nreveal Vane notes wil")
    assert seen(table).characters[0].facts == ("Notes tall", "Will 12")


@pytest.mark.parametrize(
    "before",
    [
        "",
        "map Harbour 1 Docks\nplace Ada Harbour",
        "map Harbour 1 Docks\nplace Ada Harbour\nengage",
        "start Below",
        "start Below\nboard Main",
        "start Below\nboard Main\nmap Harbour 1 Docks\nplace Ada Harbour",
        "reboard Below\nboard Lair\nmap Pit 1 Den\nboard Below",
    ],
)
def test_a_scene_started_hidden_changes_nothing_that_players_see(before):
    table = Table(BELOW, before)
    shown = everything_public(table)
    table.do("start Below hidden")
    assert everything_public(table) == shown


def test_the_map_of_a_hidden_scene_is_one_key_away():
    table = Table(BELOW, "map Harbour 1 Docks")
    table.do(table.do("start Below hidden").offer.command, "conceal Crypt off")
    assert [(s.name, [who.name for who in s.occupants]) for s in seen(table).map.states] == [
        ("Crypt", ["Ada"])
    ]


@pytest.mark.parametrize(
    "route",
    [
        "add Chief x1 init=3",
        "add Chief x1 alike init=3",
        "add Chief x1 hidden init=3\nreveal c1",
        "start Camp",
        "start Camp hidden\nreveal c2",
        "start Camp hidden\nremove Chief\nreveal c2",
        "import {roster}",
        "store Chief\nadd Chief x1 init=3",
        "store Chief\nimport library\ninit c2 3",
        "reveal Chief\nstart Camp\nhide Chief",
        "reveal Chief\nadd Chief x1 init=3\nhide Chief",
        "reveal Chief\nbench Chief\nstart Camp",
    ],
)
def test_no_number_betrays_a_hidden_namesake(route, tmp_path):
    roster = tmp_path / "cast.csv"
    roster.write_text("Name,Initiative\nChief,3\n")
    table = Table(engine=Engine(library=personal_library()))
    table.do("add Chief hidden", CAMP, route.format(roster=roster))
    assert names(table) == ["Chief"]


def test_namesakes_are_numbered_in_the_order_met():
    table = Table("add Chief hidden init=9", CAMP, "start Camp", "next")
    assert table.do("reveal Chief").text == "Players now see Chief, as Chief 2."
    table.do("start Camp")
    assert names(table) == ["Chief 2", "Chief", "Chief 3"]
    table.do("rename Chief Boss", "rename c2 Cook")
    assert names(table) == ["Boss", "Cook", "Chief 3"]


@pytest.mark.parametrize("seed", range(6))
def test_hidden_namesakes_never_change_what_players_see_of_a_scene(seed):
    rng = random.Random(seed)
    scene = "prepare Camp\nadd Chief init=3\nadd Thug x2 init=2\nprepare off"
    plain = Table(scene)
    secretive = Table(scene)
    secrets = ["add Chief hidden", "add Chief x1 hidden", "add Thug x2 hidden", "add Thug hidden"]
    for _ in range(12):
        with suppress(Refusal):
            secretive.do(rng.choice([*secrets, "start Camp hidden"]))
        command = rng.choice(["start Camp", "add Thug x2 init=1 out=yes"])
        plain.do(command)
        secretive.do(command)
        assert everything_public(secretive) == everything_public(plain)


@pytest.mark.parametrize(
    "lines",
    [
        "add Thug x2 hidden\nadd Thug x1 out=yes",
        "add Thug x2 hidden\nadd Thug x1 out=yes\nrename t3 Gus",
        "add Thug x3 hidden\nset t3 hidden=no out=yes",
        "add Thug x3\nout t3\nhide t1,t2",
        "add Thug x3\nout t3\nhide t1,t2\nremove t3",
    ],
)
def test_no_log_line_keeps_a_number_that_counts_the_hidden(lines):
    assert seen(Table(lines)).log == ("Thug 1 is out.",)


def test_a_line_about_two_copies_whose_numbers_are_crossed_keeps_them_apart():
    table = Table("add Thug x2 hidden soul=50\nreveal t2\nreveal t1\npsych t1 t2 60 roll=12")
    assert seen(table).log == ("Thug 2 tries to sway Thug 1.",)


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        ("", 2),
        ("effect Ada Greenpox secret", 0),
        ("effect Ada greenpox secret\neffect Ada prone\nclear Ada greenpox", 0),
        ("effect Ada greenpox secret\nremove Ada\nadd Ada", 0),
        ("effect Ada greenpox secret\nset Ada alias=Stranger", 0),
        ("effect Ada greenpox secret\nundo", 2),
        ("effect Ada greenpox secret\nclear Ada greenpox\neffect Ada greenpox", 1),
        ("clear Ada greenpox\neffect Ada greenpox secret", 3),
        ("add Bo\neffect Bo greenpox secret", 2),
        ("set Ada effect.greenpox.name=plague\nreeffect Ada plague secret=yes", 0),
    ],
)
def test_an_effect_made_secret_takes_its_own_lines_with_it(lines, count):
    table = Table("add Ada hp=9 init=3\neffect Ada greenpox damage=1d4\nnext\ncheck Ada greenpox open", lines)
    assert sum("greenpox" in line for line in seen(table).log) == count
    assert ("greenpox" in all_they_read(table).lower()) == bool(count)


@pytest.mark.parametrize(
    ("lines", "is_told"),
    [
        ("", True),
        ("clock Doom 2", False),
        ("clock Doom 2\nclock Other 3\nunclock Doom", False),
        ("clock Doom 2\nunclock Doom\nclock Doom 4 open", False),
        ("clock Doom 2\nclock Doom 2 open", True),
        ("unclock Doom\nclock Doom 4", True),
    ],
)
def test_a_clock_made_secret_takes_its_own_line_with_it(lines, is_told):
    table = Table("clock Doom 2 open\ntick Doom 2", lines)
    assert ("Doom is full." in seen(table).log) == is_told
    assert ("Doom is full" in all_they_read(table)) == is_told


@pytest.mark.parametrize(
    "call",
    ["players", "players --web --port 0", "show --players", "export --players", "export --players --csv"],
)
@pytest.mark.parametrize(
    "fault",
    [
        'cast = [{ name = "Assassin", hidden = true }, { name = "Assassin", hidden = true }]',
        'cast = [{ name = "Assassin", hidden = true, hp = "Assassin" }]',
        'cast = [{ name = "Assassin", hidden = true }]\ninit.seats = [{ who = "Asassin" }]',
    ],
)
def test_a_save_that_will_not_load_is_not_quoted_to_the_players(call, fault, tmp_path, capsys):
    save = tmp_path / "broken.toml"
    save.write_text(f"format = 1\n{fault}\n")
    assert main([*call.split(), str(save)]) == 2
    said = "".join(capsys.readouterr())
    assert "sassin" not in said and "tracker check" in said
    assert main(["check", str(save)]) == 2
    assert "sassin" in capsys.readouterr().err
