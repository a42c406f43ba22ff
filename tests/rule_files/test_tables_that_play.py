"""Taking a rule file into a save, replacing it, switching it off, and what it may clash with."""

import subprocess
import sys

import pytest
import tomli_w

from tests.harness import Table
from tests.rule_files.playing import FILES, HEIST, NERVES, playing, written
from tests.screen import LARGE, SMALL, Screen
from tracker.engine import Engine
from tracker.public.own_numbers import own_numbers
from tracker.public.view import public_view
from tracker.storage.format.encode import session_bytes
from tracker.storage.load import Unreadable, load
from tracker.storage.save import SaveFile, create
from tracker.storage.syncing.secrecy import with_secrets_of

LUCK = "[stats]\nluck = 1\n[gauges.grit]\nsize = 4\n"


def test_a_save_opens_with_its_rules_when_the_file_has_gone(tmp_path):
    create(tmp_path / "save.toml")
    save = SaveFile.open(tmp_path / "save.toml", "a test")
    Table(written(tmp_path, LUCK), "games mine,blades", "add Ada", engine=Engine(save))
    save.close()
    (tmp_path / "mine.toml").unlink()
    table = Table(engine=Engine(session=load(tmp_path / "save.toml")))
    assert table.get("Ada grit") == 4
    assert all("rule_file" in kept.text for kept in table.session.rule_files.kept)
    assert "Cannot update the rules mine" in table.do("import update").text


@pytest.mark.parametrize("again", ["import update", None])
def test_a_file_is_replaced_in_one_step_and_everyone_keeps_their_numbers(tmp_path, again):
    table = playing(tmp_path, LUCK, "add Ada luck=3 grit=1", "add Bo")
    line = written(tmp_path, "[stats]\nluck = 2\n[gauges.grit]\nsize = 6\n")
    assert "Replaced" in table.do(again or line).text
    assert table.get("Ada,Bo luck") == {"Ada": 3, "Bo": 2}
    assert table.get("Ada,Bo grit") == {"Ada": 1, "Bo": 6}
    table.do("undo")
    assert table.get("Bo luck") == 1


def test_a_level_that_a_newer_file_does_not_allow_holds_up_nothing(tmp_path):
    body = '[stats]\nworn = "tired"\n[conditions.tired]\nlevels = {}'
    table = playing(tmp_path, body.format(3), "add Ada hp=9 tired=3")
    table.do(written(tmp_path, body.format(2)), "hurt Ada 1")
    assert table.get("Ada worn") == 2


def test_leaving_a_file_out_switches_it_off_but_keeps_it():
    table = Table(HEIST, "add Ada hp=20 nerve=3", "hurt Ada 6", "games none")
    assert table.get("games") == []
    assert table.get("Ada due") == []
    assert "no " in table.refused("check Ada sneak")
    table.do("import update")
    assert table.get("games") == []
    table.do("games heist,gurps")
    assert table.get("games") == ["gurps", "heist"]
    assert table.get("Ada edge") == 4


def test_a_declared_name_goes_on_winning_when_the_other_game_comes_later():
    table = Table(HEIST, "add Ada", "adjust Ada stress 2", "die Ada Awe 2d6", "import update")
    assert table.get("games") == ["t13", "heist"]
    assert table.get("Ada stress") == 2
    table = Table("games 5e", "add Ada hp=20 immune=piercing", "set Ada ht=10")
    assert table.do("hurt Ada 5 piercing").value == 0
    assert table.do("hurt Ada 4 cut").value == 6


@pytest.mark.parametrize(
    ("played", "body", "clash"),
    [
        ("gurps", "[stats]\nwill = 1", "will"),
        ("gurps", "[stats]\ndodg = 1", "dodge"),
        ("gurps", '[damage]\ntypes = ["piercing"]', "piercing"),
        ("blades", "[stats]\nstress = 1", "stress"),
    ],
)
def test_a_file_that_clashes_with_a_game_in_play_is_refused(tmp_path, played, body, clash):
    assert clash in Table(f"games {played}").refused(written(tmp_path, body))
    Table(written(tmp_path, body))


def test_a_house_rule_brings_its_game_even_if_that_is_a_rule_file(tmp_path):
    assert Table(NERVES).get("games") == ["gurps", "nerves"]
    body = '[[rules]]\non = "check:death_save"\nwhen = "not success"\nadd = { exhaustion = 1 }'
    table = Table(written(tmp_path, body, head='for = "5e"'), "add Ada pc hp=5", "hurt Ada 5")
    table.do("check Ada death_save roll=4")
    assert table.get("games") == ["5e", "mine"]
    assert table.get("Ada exhaustion") == 1


def test_a_house_rule_hears_the_checks_of_the_other_games(tmp_path):
    body = (
        '[stats]\nslips = 0\n[[rules]]\non = "check:lie"\nwhen = "not success"\nadd = { slips = "-margin" }'
    )
    table = Table(written(tmp_path, body, head='for = "unknown-armies"'), "add Ada soul=50")
    table.do("skill Ada Lie 40%", "check Ada Lie roll=87")
    assert table.get("Ada slips") == 47
    table = Table(written(tmp_path, body, head='for = "t13"'), "add Ada", "die Ada Lie 2d6")
    table.do("check Ada Lie roll=4 vs=9")
    assert table.get("Ada slips") == 5


def test_settings_are_defaults_that_the_gm_overrules():
    table = Table("games 5e")
    assert table.get("hp_floor") is True
    table.do("rule hp_floor false", "import update", "games 5e,blades")
    assert table.get("hp_floor") is False
    assert Table("games 5e", "games none").get("hp_floor") is False


def test_a_prepared_scene_has_the_rules_but_cannot_move_the_tables_gauges():
    table = Table(HEIST, "prepare Vault", "add Guard nerve=3 init=auto", "adjust Guard stress 2")
    assert "belongs to the table" in table.refused("check Guard sneak roll=6")
    assert "belong to the table" in table.refused(NERVES)
    table.do("prepare off", "start Vault", "rename Guard Warden")
    assert (table.get("Warden edge"), table.get("Warden stress")) == (4, 2)


def test_the_library_keeps_a_sheet_but_not_what_was_spent():
    first = Table("games 5e", "add Wyrm hp=90 dex=14 legendary_uses=3 immune=fire")
    first.do("weapon Wyrm Bite +7 2d6 piercing", "check Wyrm legendary", "store Wyrm")
    from tracker.library.file import personal_library

    table = Table("games 5e", "add Wyrm legendary_uses=4", engine=Engine(library=personal_library()))
    assert [table.get(f"Wyrm {name}") for name in ("ac", "legendary", "immune")] == [12, 4, ["fire"]]
    assert table.do("check Wyrm Bite target=Wyrm roll=12").value == "hit"


def test_the_library_keeps_a_permanent_gauge():
    from tracker.library.file import personal_library

    Table("games blades", "add Arlo pc trauma=2 stress=3", "store Arlo")
    table = Table("games blades", "add Arlo", engine=Engine(library=personal_library()))
    assert (table.get("Arlo trauma"), table.get("Arlo stress")) == (2, 0)


def test_a_roster_gives_declared_names_to_the_rule_file_and_an_export_reads_back(tmp_path):
    (tmp_path / "in.csv").write_text(
        "Name,HP,PC,Dex,Int,AC,Dex save,Resists\nAda,9,yes,14,8,16 (mail),5,fire\n"
    )
    table = Table("games 5e", f'import "{tmp_path / "in.csv"}"')
    assert table.get("games") == ["5e"]
    assert [table.get(f"Ada {name}") for name in ("ac", "int_save", "dex_save")] == [16, -1, 5]
    table.do("set Ada exhaustion=2 failures=1", 'effect Ada burning damage="1d6 fire"')
    table.do(
        "weapon Ada Axe +5 1d12 slashing", "stat Ada Heat 4/9 rising", f'export "{tmp_path / "out.csv"}"'
    )
    again = Table("games 5e", f'import "{tmp_path / "out.csv"}"')
    ada, copy = table.session.cast["ada"], again.session.cast["ada"]
    assert sorted(copy.stats, key=str) == sorted(ada.stats, key=str)
    assert copy.effects == ada.effects

    (tmp_path / "in.csv").write_text("Name,HP,Dex\nAda,9,18\n")
    table.do("import update")
    assert (table.get("Ada init_bonus"), table.get("Ada failures")) == (4, 1)


SEEN = """
[stats]
edge = "2 - cursed + doom"
[conditions.cursed]
[gauges.open]
size = 3
seen = "all"
[gauges.own]
size = 4
seen = "owner"
[gauges.kept]
size = 5
[gauges.doom]
of = "table"
size = 6
start = 0
"""


def test_each_gauge_is_seen_only_by_those_whom_the_file_names(tmp_path):
    table = playing(tmp_path, SEEN, "add Ada pc", "add Bo", "add Spy hidden", "adjust Spy open -1")
    table.do("effect Ada cursed secret", "tick doom 3")
    view = public_view(table.session, table.engine.history)
    assert [(who.name, who.revealed) for who in view.characters] == [("Ada", (("open", "3/3"),))]
    assert not view.clocks
    numbers = own_numbers(table.session, table.session.cast["ada"])
    assert [(one.name, one.value, one.size) for one in numbers] == [
        ("edge", 2, None),
        ("open", 3, 3),
        ("own", 4, 4),
    ]
    table.do("reveal Bo kept")
    assert public_view(table.session, table.engine.history).characters[1].revealed == (("kept", "5"),)


def test_a_player_sees_no_number_that_would_give_away_a_secret_one(tmp_path):
    body = '[stats]\ndex = 1\ndodge_bonus = "dex + 1"\ncalm = "9 - taint"\nwit = 2\n[gauges.taint]\nsize = 5'
    table = playing(tmp_path, body, "add Ada pc", "hide Ada dex")
    assert [one.name for one in own_numbers(table.session, table.session.cast["ada"])] == ["wit"]


def test_a_copy_from_elsewhere_cannot_open_a_gauge(tmp_path):
    ours = playing(tmp_path, SEEN, "add Ada pc").session
    copy = playing(tmp_path, SEEN.replace('"owner"', '"all"'), "add Ada pc").session
    assert with_secrets_of(ours, copy).rule_files == ours.rule_files


def test_a_gauge_of_the_gms_own_that_rises_is_emptied_by_a_refill_and_ticked_by_its_form():
    screen = Screen("add Ada")
    screen.press("#Heat<tab>0/9<enter>")
    screen.do("stat Ada Heat 4 refill=scene", "end scene")
    assert screen.get("Ada Heat") == 0
    assert "Only a gauge" in screen.refused("stat Ada AC 12 rising")


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_the_screen_draws_a_number_that_cannot_be_worked_out(tmp_path, size):
    line = written(tmp_path, '[stats]\nparts = 1\nshare = "6 // parts"\n[gauges.loot]\nsize = "share"')
    screen = Screen(line, "add Ada parts=0 init=3", "columns share,loot", size=size)
    screen.press("s<escape> <escape>?<escape>")
    assert "zero" in screen.get("Ada share")
    assert "zero" in screen.refused("adjust Ada loot -1")
    screen.do("set Ada parts=2")
    assert screen.get("Ada loot") == 3


def test_a_table_with_no_rule_file_never_loads_the_interpreter():
    code = (
        "import sys; from tests.screen import Screen, example; Screen(engine=example()).press('n d3<enter>');"
        "print(sorted(name for name in sys.modules if 'rule_files.' in name or 'simpleeval' in name))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=FILES.parents[2], text=True)
    assert loaded.strip() == str(["tracker.games.rule_files.stored"])


def test_a_gauge_is_sized_by_the_stats_on_the_same_line_in_any_order():
    table = Table(HEIST, "add Ada stress=7 nerve=3", "add Bo", "set Bo stress=8 nerve=4")
    assert (table.get("Ada stress"), table.get("Bo stress")) == (7, 8)


def test_a_declared_gauge_is_given_no_other_size():
    table = Table(HEIST, "add Ada", "stat Ada stress 2/6")
    assert "size of 6" in table.refused("stat Ada stress 3/9")
    table.do("stat Ada stress 3")
    assert table.get("Ada stress") == 3


def test_a_player_sees_no_stat_that_reads_a_gauge_sized_by_a_secret_one(tmp_path):
    gauges = '[gauges.curse]\nsize = 9\n[gauges.hope]\nsize = "curse"\nseen = "owner"'
    table = playing(tmp_path, f'[stats]\nluck = 1\ncheer = "hope"\n{gauges}', "add Ada pc curse=4")
    (ada,) = table.session.cast.values()
    assert [number.name for number in own_numbers(table.session, ada)] == ["luck"]


def test_a_house_rule_passes_over_someone_who_lacks_its_numbers(tmp_path):
    rules = (
        '[[rules]]\non = "turn_start"\nwhen = "will > 9"\nsay = "Calm."\n[[rules]]\non = "will"\nsay = "Hm."'
    )
    table = Table(
        written(tmp_path, rules, head='for = "gurps"'), "add Dog hp=5 init=9", "add Ada iq=12 init=1"
    )
    assert "passed over Dog, who has no Will" in table.do("next").text
    assert "Calm." in table.do("next").text
    assert "Hm." in table.do("set Ada iq=11").text
    assert "Hm." not in table.do("set Ada iq=").text


@pytest.mark.parametrize(
    "line", ["set Ada luck=2", "effect Ada cursed", "hurt Ada 1", "tick doom", "out Ada"]
)
def test_a_rule_hears_of_a_change_to_anything_that_its_number_reads(tmp_path, line):
    gauges = '[gauges.doom]\nof = "table"\nsize = 4\nstart = 0\n[gauges.hope]\nsize = "mood"'
    numbers = '[stats]\nluck = 1\n[terms]\nmood = "luck + cursed + hp + doom + out"\n[conditions.cursed]'
    table = playing(tmp_path, f'{numbers}\n{gauges}\n[[rules]]\non = "hope"\nsay = "Heard."', "add Ada hp=5")
    assert "Heard." not in table.do("effect Ada wet").text
    assert "Heard." in table.do(line).text


def test_a_save_edited_so_that_two_files_share_a_number_is_refused(tmp_path):
    bodies = {"a": '[stats]\nx = "y"\ny = 1', "b": 'for = "a"\n[stats]\ny = "x"'}
    kept = [
        {"name": name, "text": f'rule_file = 1\nname = "{name}"\ntitle = "{name}"\n{bodies[name]}'}
        for name in bodies
    ]
    save = tmp_path / "save.toml"
    save.write_text(
        tomli_w.dumps({"format": 2, "chronicle": {"games": ["a", "b"]}, "rule_files": {"kept": kept}})
    )
    with pytest.raises(Unreadable, match='a and b both have "y"'):
        load(save)


def test_the_first_picture_of_a_rule_files_table_loads_nothing_that_rolls_or_runs_rules(tmp_path):
    save = tmp_path / "save.toml"
    table = Table("games 5e", "add Ada pc hp=9 init=3", "weapon Ada Axe +5 1d8 slashing", "next")
    save.write_bytes(session_bytes(table.session))
    code = (
        "import sys; from tracker.cli.screens import Engine, opened_desk; from tracker.ui.frame import Frame;"
        "from pathlib import Path; from tracker.storage.load import load;"
        "Frame(opened_desk(Engine(session=load(Path(sys.argv[1]))))).rows(120, 36);"
        "print(*(name.partition('games.rule_files.')[2] for name in sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", code, save], cwd=FILES.parents[2], text=True)
    loaded = output.split()
    assert "book" in loaded
    assert not {"rules", "performance", "happenings", "weapons", "bestiary"} & set(loaded)


def test_a_house_rule_for_a_rule_file_names_only_checks_that_it_has(tmp_path):
    def answering(check):
        return written(tmp_path, f'[[rules]]\non = "check:{check}"\nsay = "Heard."', head='for = "5e"')

    table = Table()
    assert "Did you mean dex_save" in table.refused(answering("dex_sav"))
    table.do(answering("dex save"), "add Ada")
    assert "Heard." in table.do("check Ada dex_save vs=10").text


def test_the_comments_in_a_saves_rule_file_do_not_load_the_finder_of_encodings(tmp_path):
    save = tmp_path / "save.toml"
    save.write_bytes(session_bytes(Table("games 5e").session))
    assert b"#" in save.read_bytes()
    code = (
        "import sys; from pathlib import Path; from tests.harness import Engine, Table;"
        "from tracker.storage.save import SaveFile; save = SaveFile.open(Path(sys.argv[1]), 'a test');"
        "Table('add Ada', engine=Engine(save)); save.close(); print('chardet' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", code, save], cwd=FILES.parents[2], text=True)
    assert output.strip() == "False"
    assert "Ada" in save.read_text()
