import csv
import io
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.exchange.support import VETERAN, save, sheets, table, write
from tests.harness import Table
from tracker.core.words import quoted
from tracker.exporting.files import export_text

EVENING = """
title The hearing
scene The ambush
add Ada pc hp=12
add Vane
add Spy hidden
map Refused 2 Agreed
place Ada,Vane,Spy Refused
init Ada,Vane 5
next
wait
next
engage
arrange Refused 3 4
place Vane Agreed
hurt Ada 5
hurt Ada 1
undo
note Vane took a bribe
note The ledger is forged
end scene
effect Ada limping
"""
LIVE = [
    *("=1+1", "+cmd|x", "-2+3", "@SUM(A1)", "'quoted", "a;=1+1", "# big", "1. first", "12) x", "> q", "---"),
    *(
        "*a* __b__ ~~c~~ `d`",
        "[x](http://e.org) ![y](z)",
        "<b>x</b> &amp;",
        "a | b",
        "back\\slash\\",
        '"Q", x',
    ),
]


def exported(played, players=False, csv=False):
    return export_text(played.session, played.engine.history, players, csv)


def section(recap, scene, heading):
    text = recap.split(f"## Scene {scene}")[1].split("\n## ")[0].split(f"### {heading}\n\n")[1]
    return [line.strip().removeprefix("- ") for line in text.split("\n\n")[0].splitlines()]


def test_the_gms_recap_goes_by_scene_without_turns_layout_or_what_was_undone():
    recap = exported(table(EVENING))
    assert recap.startswith("# The hearing\n") and "## Scene 1: The ambush\n" in recap
    assert section(recap, 1, "Who came") == ["Ada, Vane and Spy."]
    assert section(recap, 1, "What happened")[::2] == ["A fight begins.", "End of scene 1."]
    assert section(recap, 1, "Blow by blow")[-1] == "5 damage: Ada 12 → 7 of 12."
    assert "Vane is bound by Agreed" in section(recap, 1, "Outcome on the map")
    assert section(recap, 1, "What carries over") == ["Ada, HP 7/12."]
    assert section(recap, 2, "What carries over") == ["Ada, HP 7/12, limping."]
    assert section(recap, 1, "Notes") == ["The ledger is forged"]
    assert "## Notes on the cast\n\n- Vane\n  - took a bribe" in recap
    assert not any(noise in recap for noise in ("'s turn", "waits", "box", "Added", "Mapped"))


def test_the_players_recap_has_the_outcome_and_no_secret():
    recap = exported(table(EVENING), players=True)
    assert "Vane ends at Agreed" in section(recap, 1, "Outcome on the map")
    assert section(recap, 2, "What carries over") == ["Ada, limping."]
    assert not any(
        secret in recap for secret in ("Spy", "ambush", "bribe", "forged", "damage", "HP", "waits")
    )


@pytest.mark.parametrize("players", [False, True])
def test_an_open_engagement_says_where_the_map_stands(players):
    played = table("add Ada\nmap No 1 Yes\nstate No course=Leave.\nplace Ada No\nengage")
    assert section(exported(played, players), 1, "Where the map stands") == ["No: Ada. Leave."]


@pytest.mark.parametrize("text", LIVE)
def test_users_text_stays_text_in_markdown(text):
    played = table(f"title {quoted(text)}", f"announce {quoted(text)}")
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(exported(played, players=True))
    inline = [token.children for token in tokens if token.children]
    assert {child.type for children in inline for child in children} == {"text"}
    assert ["".join(child.content for child in children) for children in inline].count(text) == 2


def test_users_text_is_no_formula_and_imports_again_as_it_was():
    played = table(*(f"add {quoted(text)} obsession={quoted(text)} standing=-2" for text in LIVE))
    played.do("export cast.csv")
    for delimiter in ",;":
        rows = csv.reader(io.StringIO(exported(played, csv=True)), delimiter=delimiter)
        assert {cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))} <= {"-2"}
    assert sheets(table("import cast.csv")) == sheets(played)


def test_a_cast_of_every_game_survives_the_round_trip():
    played = table(
        VETERAN, "add Zoë body=50\nhurt Zoë 60\nout Zoë\nadd Spy hidden\nreveal Mara hp\nadd Cy\nbench Cy"
    )
    played.do("set Zoë max_hp=50", "map A 1 B", "place Mara A", "export cast csv")
    assert Path("cast.csv").read_bytes().startswith(b'\xef\xbb\xbf"name","pc"')
    assert Path("cast.csv").read_bytes().endswith(b"\r\n")
    again = table()
    assert "not understood" not in again.do("import cast.csv").text
    assert sheets(again) == sheets(played)


def test_a_secret_effect_never_comes_back_in_plain_sight():
    table("add Ada\neffect Ada cursed secret\neffect Ada prone\nexport cast.csv")
    effects = table("import cast.csv").session.cast["ada"].effects
    assert [(effect.name, effect.secret) for effect in effects] == [("cursed", True), ("prone", False)]


def test_the_players_cast_holds_only_those_they_have_met_and_what_was_revealed():
    played = table(VETERAN, "add Vane hp=9\nadd Later\nadd Spy hidden\ninit Vane,Spy 3\nreveal Vane hp")
    assert list(csv.reader(io.StringIO(exported(played, players=True, csv=True)))) == [
        ["name", "pc", "hp", "effects"],
        ["Mara", "true", "", "limping"],
        ["Vane", "false", "9", ""],
    ]


@pytest.mark.parametrize(
    ("first", "second"), [("x.md players", "x.md"), ("x.md", "x.md players"), ("x.csv", "x.csv")]
)
def test_an_export_never_replaces_a_roster_or_the_other_readers_recap(first, second):
    played = table("add Ada", f"export {first}", "add Bo")
    written = Path(first.split()[0]).read_bytes()
    assert "Choose another name" in played.refused(f"export {second}")
    assert Path(first.split()[0]).read_bytes() == written


def test_a_refused_cast_list_is_not_called_a_recap():
    played = table("add Ada", "export cast.csv")
    assert "cast.csv exists, and a cast list replaces no file" in played.refused("export cast.csv")
    assert "such as cast.csv" in played.refused("export . csv")


def test_a_recap_replaces_an_earlier_one_until_that_is_edited():
    name = "recap.md"
    played = table("add Ada", f"export {name}", "add Bo", f"export {name}")
    text = Path(name).read_text("utf-8")
    assert "Bo" in text
    edited = write(name, text.replace('"', "").replace("Bo", "Bob")).read_bytes()
    assert "not an untouched recap" in played.refused(f"export {name}")
    assert Path(name).read_bytes() == edited


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("export game.toml", "a name for a save"),
        ("export game.bak", "not an untouched recap"),
        ("export .", "is a folder"),
        ("export nowhere/recap.md", "its folder is missing"),
        ("export recap.md player", '"player" is one word too many'),
        ("export " + "x" * 500, "Cannot write"),
    ],
    ids=lambda value: value[:24],
)
def test_an_export_that_cannot_be_written_says_why(line, cause):
    before = {name: save(name, "add Ada").read_bytes() for name in ("game.toml", "game.bak")}
    assert cause in table().refused(line)
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == before


def test_an_export_is_never_written_under_a_workbooks_name(tmp_path):
    assert "End it in .csv" in Table("add Ada").refused(f'export "{tmp_path / "cast.xlsx"}"')
    assert not (tmp_path / "cast.xlsx").exists()
