import json
import random
from contextlib import suppress

import pytest

from tests.exchange.support import gcs, sheets, table, write
from tracker.core.errors import Refusal

SORA = {
    "name": "Sora",
    "max_hp": 12,
    "st": 11,
    "dx": 16,
    "iq": 10,
    "ht": 0,
    "will": 13,
    "basic_speed": 6.75,
    "skills": {
        "Diplomacy": 14,
        "Guns (Pistol)": 15,
        "Kicking": 11,
        "Lore (Ghosts, [old])": 10,
        "Biology": 13,
    },
    "disadvantages": ["Duty (the Queen’s guard)", "Proud"],
    "advantages": ["Luck"],
    "dodge": 9,
}


@pytest.mark.parametrize("version", [2, 3, 4, 5])
def test_every_version_gives_the_same_character_and_says_what_was_skipped(version):
    write("sora.gcs", gcs(version))
    played = table()
    assert played.do("import sora.gcs").text == (
        "Imported Sora from sora.gcs.\nSora: 5 skills, 2 disadvantages. Skipped, with no level: Surgery."
    )
    assert sheets(played) == [SORA]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_resaved_in_an_editor_is_read_the_same(encoding):
    write("sora.gcs", gcs().replace("\n", "\r\n"), encoding)
    assert sheets(table("import sora.gcs")) == [SORA]


def test_a_sheet_with_a_portrait_may_be_larger_than_a_save():
    write("sora.gcs", gcs(profile={"name": "Sora", "portrait": "A" * 9_000_000}))
    assert sheets(table("import sora.gcs")) == [SORA]


def test_a_sheet_with_no_name_takes_its_title_or_its_files():
    write("a.gcs", gcs(profile={"name": " ", "title": "Captain "}))
    write("Orc_Sergeant.gcs", gcs(profile={}))
    assert table("import a.gcs Orc_Sergeant.gcs").get("cast") == ["Captain", "Orc Sergeant"]


@pytest.mark.parametrize("now", [7, 0, -3])
def test_a_wound_on_the_sheet_is_kept(now):
    write("sora.gcs", gcs(hp=(12, now)))
    played = table("import sora.gcs")
    assert (played.get("Sora hp"), played.get("Sora max_hp")) == (now, 12)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("old.gcs", '<?xml version="1.0"?>\n<character version="5"/>', "XML sheet"),
        ("one.gcs", gcs(1), "version 1 sheet, with no computed values. Re-save it in GCS 4.30 to 4.37"),
        ("new.gcs", gcs(6), "version 6"),
        ("t.gct", gcs(5, id="Bxyz"), "GCS template, not a character"),
        ("t.gcs", gcs(4, type="template"), "GCS template, not a character"),
        ("s.skl", '{"version": 5, "rows": []}', "GCS skill list"),
        ("a.adq", '{"type": "advantage_list", "version": 2, "rows": []}', "GCS advantage list"),
        ("cut.gcs", gcs()[:300], "damaged on line"),
        ("other.json", "[1, 2]", "not a GCS file"),
        ("deep.gcs", "[" * 100_000, "not a GCS file"),
        ("empty.gcs", "", "is empty"),
        ("bare.gcs", gcs(attributes=[{"attr_id": "st", "adj": 1}]), "no computed attributes"),
        ("odd.gcs", gcs(skills="many"), '"skills" is not as GCS writes it'),
        ("huge.gcs", gcs(will=1e300), "will is"),
        ("long.gcs", gcs(name="x" * 500), "name is longer than 120"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_not_a_usable_sheet_is_refused_by_name_and_cause(name, text, cause):
    write(name, text)
    message = table().refused(f"import {name}")
    assert message.startswith(name) and cause in message


def test_a_folder_is_one_undo_step_and_says_what_it_passed_over():
    for name in ("Bo", "Ada"):
        write(f"crew/{name}.gcs", gcs(name=name))
    write("crew/Knight.gct", "{}")
    write("crew/._Ada.gcs", b"\0\5\x16\7")
    played = table()
    assert "Passed over 1 other item: Knight.gct." in played.do("import crew pc").text
    assert played.get("cast") == ["Ada", "Bo"] and played.get("Bo pc")
    played.do("undo")
    assert played.get("cast") == []


def test_bad_sheets_in_a_folder_are_all_named_and_nothing_is_taken():
    write("crew/a.gcs", gcs(1))
    write("crew/b.gcs", gcs())
    write("crew/c.gcs", "<character/>")
    message = table().refused("import crew")
    assert "a.gcs" in message and "c.gcs" in message and "b.gcs" not in message


def test_a_name_in_the_cast_gets_the_next_number():
    write("sora.gcs", gcs())
    played = table("import sora.gcs", "import sora.gcs")
    assert "so this one is Sora 3" in played.do("import sora.gcs").text
    assert played.get("cast") == ["Sora", "Sora 2", "Sora 3"]


def test_update_refreshes_the_sheet_and_keeps_the_state_in_play():
    write("sora.gcs", gcs())
    played = table("import sora.gcs pc", "init Sora 9", "next", "hurt Sora 5", "effect Sora stunned 2")
    played.do("set Sora soul=50 strain=7 xp=2", "note Sora a spy", "hide Sora")
    before = played.session.cast["sora"]
    write("sora.gcs", gcs(will=15, hp=(14, 14)))
    assert played.do("import sora.gcs update").text.startswith("Updated Sora from sora.gcs.")
    assert played.session.cast == {"sora": before.model_copy(update={"will": 15, "max_hp": 14, "hp": 9})}
    assert played.get("init.turn") == "Sora"


def test_update_reaches_every_copy_and_adds_whoever_is_new():
    write("sora.gcs", gcs())
    write("bo.gcs", gcs(name="Bo"))
    played = table("add Sora x2 hp=20", "hurt s1 2", "import sora.gcs bo.gcs update")
    assert played.get("cast") == ["Sora 1", "Sora 2", "Bo"]
    assert [played.get(what) for what in ("s1 will", "s2 will", "s1 hp", "s2 hp")] == [13, 13, 10, 12]


def test_a_sheet_with_any_value_swapped_is_taken_or_refused():
    rng, taken = random.Random(1), 0
    odd = [None, True, -1, 1e999, 10**400, "", "x", "\x1b[2J", "\ud800", [], [3], {}, {"calc": 1}]
    for _ in range(200):
        holder = document = json.loads(gcs(rng.choice([2, 5])))
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list)) or rng.random() < 0.2:
                break
            holder = holder[key]
        holder[key] = rng.choice(odd)
        write("odd.gcs", json.dumps(document))
        with suppress(Refusal):
            taken += len(table("import odd.gcs").session.cast)
    assert 50 < taken < 200
