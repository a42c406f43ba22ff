from pathlib import Path

import pytest

from tests.exchange.support import VETERAN, gcs, save, sheets, table, write
from tests.exchange.test_gcs_fight import fighter, location
from tests.screen import SMALL, Screen

BEFORE, AFTER = "Name,HP,Skills\nMara,12,Law=12", "Name,HP,Skills\nMara,15,Law=13"
NEWS = "Lady: HP 12 → 15; Law 12 → 13; dropped Stealth."
PLAY = ["import mara.csv", "hurt Mara 5", "skill Mara Stealth 11", "rename Mara Lady"]


def lady():
    write("mara.csv", BEFORE)
    played = table(*PLAY)
    write("mara.csv", AFTER)
    return played


@pytest.mark.parametrize("line", ["import update", "import mara.csv update", "import other.csv update"])
def test_an_update_follows_a_new_name_keeps_the_wound_and_says_what_changed(line):
    played = lady()
    write("other.csv", AFTER)
    was = played.session.cast
    assert played.do(line).text.split("\n")[1] == f"{NEWS} The wound stays: 10 of 15."
    assert sheets(played) == [{"name": "Lady", "hp": 10, "max_hp": 15, "skills": {"Law": 13}}]
    played.do("undo")
    assert played.session.cast == was


def test_an_update_names_each_count_that_it_lowers_to_fit():
    write("kev.csv", "Name,Soul,Dice\nKev,60,Awe=1d8; Key=1d8")
    played = table("import kev.csv", "set Kev strain=50 die.Awe.stress=7 die.Key.stress=3")
    write("kev.csv", "Name,Soul,Dice\nKev,45,Awe=1d4; Key=1d4")
    assert "Lowered to fit: Strain 50 → 45 and Awe: Stress 7 → 4." in played.do("import update").text
    assert "Lowered" not in played.do("import update").text


def test_what_was_dropped_is_on_offer_and_later_updates_leave_it():
    played = lady()
    assert played.do(played.do("import update").offer.command).text == "Lady keeps Stealth."
    reply = played.do("import update")
    assert reply.offer is None and "Lady: no change; kept Stealth." in reply.text
    assert played.get("Lady skills") == {"Law": 13, "Stealth": 11}
    played.do("hurt Lady 1")
    assert "was not an update" in played.refused("import keep_dropped")


def test_every_kind_of_entry_can_be_kept():
    write("sora.gcs", fighter())
    played = table("import sora.gcs")
    was = sheets(played)
    write("sora.gcs", fighter(traits=[], equipment=[], spells=[], skills=[]))
    assert "Axe (Swung)" in played.do("import update").text
    assert played.get("Sora weapons") == {}
    played.do("import keep_dropped")
    assert sheets(played) == was
    played.do("undo 2")
    played.do("import update keep_dropped")
    assert sheets(played) == was


def test_other_games_entries_are_listed_and_kept_with_their_state():
    write("mara.csv", "Name,Dice,Handicaps,UA skills\nMara,Fury=1d6,Seasick x12 Fury psychological,Charm=40%")
    played = table(*VETERAN.strip().split("\n"))
    reply = played.do("import mara.csv update").text
    assert "added Charm, Fury and Seasick; dropped Law, Awe and Arachnophobia" in reply
    played.do("import keep_dropped")
    assert [played.get(f"Mara {name}") for name in ("die.Awe.stress", "handicap.Arach.triggers")] == [4, 2]


def test_a_new_body_is_reported():
    write("sora.gcs", fighter())
    played = table("import sora.gcs")
    write("sora.gcs", fighter(locations=[location("shell", "3-18", {"all": 6})]))
    assert "DR 4 → 6" in played.do("import update").text


def test_fp_and_gauges_keep_what_was_spent():
    write("ada.csv", "Name,HT,HP,FP,Ki,AC\nAda,10,12,12,3/3,14")
    played = table("import ada.csv", "set Ada fp=7 hp=2", "stat Ada Ki 1/3 refill=scene", "stat Ada Luck 2")
    write("ada.csv", "Name,HT,HP,FP,Ki,AC\nAda,10,8,15,5,15")
    assert "HP 12 → 8; FP 12 → 15; Ki 3 → 5; AC 14 → 15." in played.do("import update").text
    fields = ("hp", "fp", "Ki", "stat.Ki.refill", "Luck")
    assert [played.get(f"Ada {name}") for name in fields] == [-2, 10, 3, "scene", 2]
    for line in ("undo", "rule hp_floor true", "import update"):
        played.do(line)
    assert played.get("Ada hp") == 0


def test_each_reads_their_own_file_from_any_folder(monkeypatch):
    write("crew/sora.gcs", gcs())
    write("foes.csv", "Name,Will\nŁukasz,9\nOrc,8\nOrc,7", "cp1250")
    played = table("import crew pc", "import foes.csv encoding=cp1250", "add Loner", "remove Orc")
    write("crew/sora.gcs", gcs(name="Sora the Bold", will=15))
    write("foes.csv", "Name,Will\nŁukasz,10\nOrc,11\nOrc,12", "cp1250")
    monkeypatch.chdir("crew")
    assert played.do("import update party").value == ["Sora"]
    assert played.do("import update only=Orc*").value == ["Orc 2"]
    played.do("import update")
    assert played.get("* will") == {"Sora": 15, "Łukasz": 10, "Loner": None, "Orc 2": 12}


def test_it_rolls_no_health_again_and_brings_nobody_back():
    write("foes.csv", "Name,Count,HP,Init\nThug,3,10d100,12")
    played = table("import foes.csv", "remove t2", "rename t3 Boris", "end init")
    was = played.session
    assert "Thug 1 and Boris: no change." in played.do("import update").text
    assert played.session is was


def test_names_that_were_swapped_or_taken_over_mislead_nobody():
    write("party.csv", "Name,Will\nAda,9\nBo,10\nCy,11")
    played = table(
        "import party.csv", "rename Ada X", "rename Bo Ada", "rename X Bo", "rename Cy Di", "add Cy"
    )
    write("party.csv", "Name,Will\nAda,12\nBo,13\nCy,14")
    played.do("import party.csv update")
    assert played.get("* will") == {"Bo": 12, "Ada": 13, "Di": 14, "Cy": None}


def test_a_missing_file_is_named_with_the_fix_and_holds_up_nobody_else():
    played = lady()
    Path("mara.csv").rename("moved.csv")
    message = played.refused("import update")
    assert (
        "Cannot update Lady" in message
        and "mara.csv is missing" in message
        and "import FILE update" in message
    )
    write("sora.gcs", gcs())
    played.do("import sora.gcs")
    reply = played.do("import update")
    assert reply.value == ["Sora"] and "mara.csv is missing" in reply.text
    played.do("import moved.csv update")
    assert played.do("import update").value == ["Lady", "Sora"]


def test_a_lost_row_a_damaged_file_and_no_file_at_all_are_refused_by_cause():
    played = lady()
    write("mara.csv", "Name\nVane")
    assert "mara.csv no longer has Mara" in played.refused("import update")
    write("mara.csv", "Name,HP\nMara,lots")
    assert "Row 2, column B (HP)" in played.refused("import update")
    assert "needs a file" in played.refused("import update sheet=Two")
    assert "Name it once" in table("add Ada").refused("import update")


def test_a_folder_may_still_be_called_party_or_update():
    for folder in ("party", "update"):
        write(f"{folder}/sora.gcs", gcs())
        assert table(f"import {folder} pc").get("Sora pc")


def test_the_library_and_another_save_carry_the_file_along():
    write("sora.gcs", gcs())
    save("old.toml", "import sora.gcs", "store Sora as=Guard")
    played = table("import old.toml", "add Guard x2")
    write("sora.gcs", gcs(will=15))
    assert "Sora, Guard 1 and Guard 2: Will 13 → 15." in played.do("import update").text


def test_players_never_learn_the_file_or_the_name_in_it():
    write("traitors/vampire.csv", "Name,HP\nDracula,12")
    played = table(
        "import traitors/vampire.csv hidden", "rename Dracula Butler", "reveal Butler", "init Butler 9"
    )
    write("traitors/vampire.csv", "Name,HP\nDracula,15")
    for line in ("next", "import update", "export p.md players", "export p.csv players"):
        played.do(line)
    seen = Path("p.md").read_text("utf-8") + Path("p.csv").read_text("utf-8")
    assert "Butler" in seen and not any(secret in seen for secret in ("traitors", "vampire", "Dracula"))


def test_the_form_updates_and_one_key_keeps_what_was_dropped():
    screen = Screen(engine=lady().engine, size=SMALL)
    screen.desk.begin("import")
    screen.press("update<enter>")
    assert NEWS in screen.text and "keeps what was dropped" in screen.text
    screen.press("!")
    assert screen.get("Lady skills") == {"Law": 13, "Stealth": 11}


@pytest.mark.parametrize("source", ["kev.csv", "kev.toml", "other.csv keep_dropped"])
def test_a_die_that_a_file_gives_or_that_is_kept_does_not_follow_its_boon(source):
    write("kev.csv", "Name,Facets,Dice\nKev,Awe=10,Awe=2d6")
    write("other.csv", "Name,Facets,Dice\nKev,Awe=10,Sword=1d8")
    save("kev.toml", "add Kev facets=Awe=10 dice=Awe=2d6")
    played = table("add Kev", "facet Kev Awe=26", "stress Kev 8", f"import {source} update")
    assert played.get("Kev facets") == {"Awe": 10}
    assert played.get("Kev dice")["Awe"] == "2d6"
    assert played.get("Kev die.Awe.stress") == 8
    assert not played.get("Kev shocked")


@pytest.mark.parametrize("arrival", ["import cast.csv", "add Kev"])
def test_a_die_that_is_not_the_usual_one_travels_by_roster_and_library(arrival):
    table("add Kev", "facet Kev Awe=26", "set Kev facets=Awe=10 dice=Awe=2d6", "store Kev", "export cast.csv")
    assert table(arrival).get("Kev dice") == {"Awe": "2d6"}
