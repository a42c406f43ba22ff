"""Rosters made for other games, and files made by other programs."""

import json
from pathlib import Path

import pytest

from tests.exchange.support import gcs, sheets, stats, table, write

HEALTH = {"hp": 11, "max_hp": 11}


@pytest.mark.parametrize(
    ("content", "fields", "said"),
    [
        ("Name,Type,HP\nAda,Beast,11", HEALTH | stats(Type="Beast"), "from Type: no cell fits"),
        (
            'Name,Speed,Experience\nAda,"30 ft., swim 20 ft.",450',
            stats(Speed="30 ft., swim 20 ft.", Experience=450),
            "Kept as stats: Speed and Experience",
        ),
        (
            'Name,Skills,Strength\nAda,"Stealth +4, Arcana +1",d8',
            stats(Skills="Stealth +4, Arcana +1", Strength="d8"),
            "from Skills and Strength",
        ),
        ("Name,Type,HP\nAda,Beast,11\nTotal,-,11", HEALTH | stats(Type="Beast"), "Kept as stats: Type"),
        (
            "name,health,str,dex,con,int\nAda,11,8,14,10,10",
            HEALTH | stats(str=8, dex=14, con=10, int=10),
            "from str, dex and int: they are another game's",
        ),
        (
            "Name,Dexterity,Wisdom,Speed,Type\nAda,14,9,30,Goblin",
            stats(Dexterity=14, Wisdom=9, Speed=30, Type="Goblin"),
            "from Dexterity, Speed and Type",
        ),
        ("Name,STR,POW,Type\nAda,60,55,PC", {"pc": True} | stats(STR=60, POW=55), "from STR"),
        ("Name,Strength,Charisma\nAda,12,2", {"st": 12} | stats(Charisma=2), "Kept as stats: Charisma"),
        ("Name,Initiative\nAda,+2", {"init_dice": "1d20+2"}, "bonuses"),
        ("Name,Initiative\nAda,2d6+2", {"init_dice": "2d6+2"}, "initiative dice"),
        ("Name,Mind,Initiative\nAda,50,20", {"mind": 50, "initiative": 20}, "Imported Ada"),
        ("Name,Initiative\nAda,20%", {"initiative": 20}, "Imported Ada"),
        ("Name,HP\nAda,11 (2d8 + 2)", HEALTH, "Imported Ada"),
        ("Name,HP\nAda,3d8−2 (11)", HEALTH, "Imported Ada"),
        ("Name,Max HP\nAda,11(2D8+2)", {"max_hp": 11}, "Imported Ada"),
        ("Players,Health\nAda,11", HEALTH, "column A (Players) as names"),
        ("Our table\n\n;Spieler;HP\n;Ada;11", HEALTH, "row 3 was read as headings"),
        ("No,Enemies,HP\n1,Ada,11", HEALTH | stats(No=1), "column B (Enemies) as names"),
        ("NPC,HP\nAda,11", HEALTH, "column A (NPC) as names"),
        ("Heroes\nAda", {}, "column A (Heroes) as names"),
        ("| Name | HP |\n|---|--:|\n| Ada | 11 |", HEALTH, "Imported Ada from"),
    ],
)
def test_a_roster_gives_what_is_ours_and_names_the_rest(content, fields, said):
    write("party.csv", content)
    played = table()
    assert said in played.do("import party.csv").text
    assert sheets(played) == [{"name": "Ada", **fields}]
    assert played.get("init.order") == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Name,Type\nAda,Grunt\nBo,Beast", "Row 3, column B (Type)"),
        ("Name,Speed\nAda,fast\nBo,50", "Row 2, column B (Speed)"),
        ("Name,Initiative\nAda,12\nBo,soon", "Row 3, column B (Initiative)"),
        ("Name,HP\nAda,lots", "Row 2, column B (HP)"),
        ("Name,HP\nAda,2026-12-07", "is a date"),
        ("Players,HP\nAda,1\nada,2", "No column is headed Name"),
        ("Level,HP\n1,8\n2,14", "No column is headed Name"),
        ("PC,HP\nyes,8\nno,14", "No column is headed Name"),
        ("Ada,2d6\nBo,1d6", "No column is headed Name"),
        ("Ada\nBo\nCy", "No column is headed Name"),
    ],
)
def test_any_other_bad_cell_is_still_refused(content, cause):
    write("party.csv", content)
    assert cause in table().refused("import party.csv")


def test_initiative_scores_make_the_order_and_a_refresh_keeps_it():
    write("fight.csv", "Name;Count;Init;Speed\nScout;;7;30 ft.\nOrc;2;12,5\nWarden;;18\nIdler")
    played = table("import fight.csv")
    assert played.get("init.order") == ["Warden", "Orc 1", "Orc 2", "Scout"]
    write("fight.csv", "Name,Initiative\nScout,30\nIdler,0")
    assert "no new score: Scout" in played.do("import fight.csv update").text
    assert played.get("init.order") == ["Warden", "Orc 1", "Orc 2", "Scout", "Idler"]


def test_the_initiative_skill_stays_a_skill_through_a_refresh_and_an_export():
    write("party.csv", "Name,Initiative\nAda,35")
    assert sheets(table("add Ada speed=60", "import party.csv update"))[0]["initiative"] == 35
    table("add Bo initiative=20", "export cast.csv")
    assert sheets(table("import cast.csv")) == [{"name": "Bo", "initiative": 20}]


@pytest.mark.parametrize(
    ("name", "content", "called"),
    [
        ("ada.gca4", b"\0\1\2", "save it as a .gca5 file"),
        ("magic.gdf", "Version=3", "Character Assistant (GCA) data file"),
        ("ada.xml", '<?xml version="1.0"?>\n<root release="Foundry"><character/></root>', "as a .gca5 file"),
        ("ada.gcs", '<?xml version="1.0"?>\n<gca5><character/></gca5>', "End its name in .gca5"),
        ("ada.xml", '<?xml version="1.0"?>\n<root><character/></root>', "another program's XML"),
        ("ada.json", json.dumps({"name": "Ada", "type": "npc", "system": {}, "items": []}), "Foundry"),
        ("actors.db", '{"name":"Ada","prototypeToken":{}}\n{"name":"Bo"}', "Foundry"),
        ("data.json", json.dumps({"players": [], "encounters": {}, "version": 3}), "Obsidian"),
        ("orc.md", "---\nmonster:\nhp: 9\n---\nBig, green\nLoud, rude", "Obsidian note"),
        ("orc.md", "# Orc\n```statblock\nname: Orc\n```", "Obsidian note"),
        ("orc.md", "Big, green\nLoud, rude", "Markdown note"),
        ("old.xls", b"\xd0\xcf\x11\xe0\0", "Save the sheet as .xlsx"),
        ("party.numbers", b"PK\x03\x04", "Apple Numbers"),
    ],
)
def test_another_programs_file_is_called_what_it_is(name, content, called):
    write(name, content)
    message = table().refused(f"import {name}")
    assert called in message and "Re-save it in GCS" not in message


def test_an_obsidian_vault_is_named_and_a_table_in_a_note_is_read():
    Path("vault/.obsidian").mkdir(parents=True)
    write("vault/party.md", "---\ntags: party\n---\n| Name | HP |\n| --- | --- |\n| Ada | 11 |\n")
    assert "Obsidian vault" in table().refused("import vault")
    assert table("import vault/party.md").get("cast") == ["Ada"]


def test_a_gcs_sheet_with_another_programs_data_in_it_is_still_read():
    write("sora.gcs", gcs(third_party={"coreVersion": 12}))
    assert table("import sora.gcs").get("cast") == ["Sora"]


@pytest.mark.parametrize(
    "content",
    [
        "Name,HP,XP\nAda,9,50",
        "Name,Wis,Experience points,Will\nAda,9,50,3",
        "Name,AC,Speed,Perception,Rage\nAda,15,30,12,2",
        "Name,Armour class,Str,Dex,Chi\nAda,15,8,14,3",
        "Name,CR,Type,XP\nAda,2,Grunt,450",
    ],
)
def test_another_games_roster_brings_none_of_ours_to_the_table(content):
    write("foes.csv", content)
    played = table()
    assert "No field was taken from" in played.do("import foes.csv").text
    assert played.get("games") == []


@pytest.mark.parametrize(
    ("before", "content"),
    [
        ("add Bo", "Name,IQ,AC,XP\nAda,9,1,3"),
        ("add Bo", "Name,Skill: Law,XP\nAda,9,3"),
        ("add Bo iq=9", "Name,XP\nAda,3"),
    ],
)
def test_xp_is_ours_beside_anything_of_gurps(before, content):
    write("party.csv", content)
    assert table(before, "import party.csv").get("Ada xp") == 3


@pytest.mark.parametrize("armour", ["14 (mud crust)", "14 (17 with a shield)", "14[5]"])
def test_an_armour_class_keeps_its_source_and_can_be_rolled_against(armour):
    write("foes.csv", f"Name,AC\nImp,{armour}")
    played = table("import foes.csv", "add Ida", "stat Ida Axe 1d20+5")
    assert played.get("Imp AC") == armour
    assert (
        played.do("check Ida Axe target=Imp vs=AC roll=13").text
        == played.do("check Ida Axe vs=14 roll=13").text
    )


@pytest.mark.parametrize("heading", ["initiative_mod", "Init Bonus", "Initiative modifier"])
def test_a_column_of_initiative_modifiers_needs_no_signs(heading):
    write("party.csv", f"Name,{heading},Initiative\nAda,3,7\nBo,0,12")
    played = table("import party.csv")
    assert [played.get(f"{who} init_dice") for who in ("Ada", "Bo")] == ["1d20+3", "1d20"]
    assert played.get("init.order") == ["Bo", "Ada"]


@pytest.mark.parametrize(("cells", "order"), [(("-0.5", "5.25"), ["Bo", "Ada"]), (("+1.5", "+2.25"), [])])
def test_initiative_in_decimals_is_never_said_to_give_dice(cells, order):
    write("party.csv", "name,init\nAda,{}\nBo,{}".format(*cells))
    played = table()
    assert "initiative dice" not in played.do("import party.csv").text
    assert played.get("init.order") == order


@pytest.mark.parametrize(
    ("content", "cast"),
    [
        ("title,hp\nImp,9\nImp,8", ["Imp", "Imp 2"]),
        ("Enemies,hp\nImp,9\nImp,8", ["Imp", "Imp 2"]),
        ("Gegner,hp\nImp,9\nHag,52\nImp,8\n0,0", ["Imp", "Hag", "Imp 2"]),
    ],
)
def test_names_under_another_heading_may_repeat(content, cast):
    write("foes.csv", content)
    assert table("import foes.csv").get("cast") == cast
