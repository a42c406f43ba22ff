"""What a seat shows of its own character, game by game, and what it never does."""

from contextlib import suppress

import pytest

from tests.harness import Table
from tracker.cast.fields import entries
from tracker.core.errors import Refusal
from tracker.engine import Engine
from tracker.public.own import own_sheet
from tracker.public.view import public_view
from tracker.storage.syncing.secrecy import with_secrets_of
from tracker.ui.rolls.volunteered import for_a_line
from tracker.web.render import render_sheet

GURPS = """
add Ada pc st=11 dx=12 iq=13 ht=12 hp=12 parry=10U dr=2 will=14
skill Ada Stealth 13
weapon Ada Axe 14 "1d+2 cut"
set Ada disadvantages="Greed (12)" advantages=Fit
"""
T13 = """
add Ada pc type=mercari chi=3
die Ada Awe 2d6
die Ada Fury d8
handicap Ada Spiders 13 facet=Awe type=psychological trigger=webs
cue Ada Darkness 1
"""
ARMIES = """
add Ada pc body=55 speed=60 mind=45 soul=70 fear=Fire
skill Ada Charm 55%
set Ada violence.hardened=3 violence.failed=1
"""


def lines_of(table):
    return {line.label: line for group in own_sheet(table.session, "ada").groups for line in group.lines}


def figures(table):
    """Each line's value, with any maximum."""
    return {label: "/".join(filter(None, [line.value, line.most])) for label, line in lines_of(table).items()}


def html(*lines):
    return render_sheet(own_sheet(Table(*lines).session, "ada"))


def test_gurps_shows_each_number_as_it_now_stands():
    table = Table(GURPS, "set Ada hp=3 fp=9 shock_penalty=2 composure=-1", "effect Ada blessed 3 mod=1")
    shown = figures(table)
    assert [shown[name] for name in ("HP", "FP", "Move", "Composure", "DR")] == [
        "3/12",
        "9/12",
        "3",
        "−1",
        "2",
    ]
    assert [shown[name] for name in ("DX", "Stealth", "Axe", "Dodge", "Parry")] == [
        "11",
        "11",
        "12",
        "6",
        "11U",
    ]
    assert lines_of(table)["Dodge"].usual == "9" and shown["shock"] == "−2" and "reeling" in shown
    assert lines_of(table)["blessed"].note == "on every roll"


def test_gurps_shows_the_manoeuvre_and_what_it_brings():
    table = Table(GURPS, "init Ada 5", "next", "maneuver Ada determined")
    groups = {group.title: group for group in own_sheet(table.session, "ada").groups}
    assert groups["Manoeuvre"].lines[0].label == "All-Out Attack (Determined)"
    assert figures(table)["Axe"] == "18" and "No defence until your next turn" in groups


def test_gurps_says_that_someone_who_is_out_has_no_defence():
    table = Table(GURPS, "out Ada")
    assert "No defence while you are out" in [group.title for group in own_sheet(table.session, "ada").groups]


def test_t13_shows_dice_chi_and_what_is_triggered_but_no_cue():
    table = Table(T13, "set Ada die.Awe.stress=4", "set Ada handicap.Spiders.triggered=yes")
    shown = figures(table)
    assert [shown[name] for name in ("Stress", "Awe 2d6", "Chi", "Spiders")] == [
        "4/20",
        "4/12",
        "3",
        "Triggered",
    ]
    assert lines_of(table)["Awe 2d6"].roll.dice == "2d6" and "Darkness" not in shown


def test_unknown_armies_shows_wound_points_and_strain_only_once_revealed():
    table = Table(ARMIES, "hurt Ada 10", "set Ada strain=12")
    shown = figures(table)
    assert (shown["Body"], shown["Charm"], lines_of(table)["Fear"].note) == ("55", "55%", "Fire")
    assert [gauge[:2] for gauge in lines_of(table)["Violence"].gauges] == [(3, 10), (1, 5)]
    assert "HP" not in shown and "Strain" not in shown
    table.do("reveal Ada hp strain")
    assert (figures(table)["HP"], figures(table)["Strain"]) == ("45/55", "12/70")


@pytest.mark.parametrize("sheet", [GURPS, T13, ARMIES])
def test_every_line_that_rolls_has_a_key_of_its_own_and_a_command_that_works(sheet):
    table = Table(sheet)
    rolls = [line.roll for line in lines_of(table).values() if line.roll]
    assert len({roll.key for roll in rolls}) == len(rolls) > 1
    for roll in rolls:
        assert own_sheet(table.session, "ada").roll_for(roll.key) == roll
        assert for_a_line(table.session, table.session.cast["ada"], roll), roll.title
        assert roll.title in table.do(f'{roll.verb} Ada "{dict(roll.given)["what"]}" roll=7').text


@pytest.mark.parametrize(
    ("opening", "one", "other"),
    [
        (GURPS, "", "effect Ada cursed mod=-2 secret"),
        (GURPS, "", "effect Ada prone secret"),
        (GURPS, "effect Ada stunned 2", "effect Ada stunned 5"),
        (GURPS + "init Ada 5", "next", "effect Ada stunned secret\nnext"),
        (GURPS, "", "note Ada is a spy\nstat Ada Luck 2/3"),
        (GURPS + "set Ada body=50", "", "hurt Ada 11"),
        (GURPS + "hide Ada hp", "hurt Ada 1", "hurt Ada 11"),
        (GURPS + "hide Ada max_hp", "set Ada max_hp=30", "set Ada max_hp=9"),
        (GURPS + "hide Ada fp", "", "set Ada fp=1"),
        (GURPS + "hide Ada dx", "", "set Ada dx=20"),
        (GURPS + "hide Ada ht", "", "set Ada ht=40\nset Ada fp=9"),
        (GURPS + "effect Ada blessed mod=1\nhide Ada effect.blessed.mod", "", "set Ada effect.blessed.mod=3"),
        (
            GURPS + "effect Ada odd mod=1\nhide Ada effect.odd.mod\nset Ada effect.odd.name=blessed",
            "",
            "set Ada effect.blessed.mod=3",
        ),
        (T13, "", "suspense 4\nadd Bo pc\ndie Bo Awe d6\nset Bo die.Awe.stress=3"),
        (T13 + "hide Ada stress", "", "set Ada die.Awe.stress=12"),
        (T13 + "hide Ada die.Awe.stress", "", "set Ada die.Awe.stress=12"),
        (T13 + "hide Ada handicaps", "", "set Ada handicap.Spiders.triggered=yes"),
        (
            T13 + "hide Ada handicap.Spiders.boon\nrehandicap Ada Spiders name=Webs",
            "",
            "set Ada handicap.Webs.boon=30",
        ),
        (ARMIES, "", "hurt Ada 40\nset Ada strain=70 breakdown=yes temp_hp=3"),
        (ARMIES + "hide Ada body", "", "set Ada body=90\nhurt Ada 5"),
        (ARMIES + "hide Ada speed", "", "set Ada speed=90"),
        (ARMIES + "hide Ada violence.failed", "", "set Ada violence.failed=4"),
        ("games unknown-armies\nadd Ada pc hp=50", "", "hurt Ada 5"),
    ],
)
def test_no_figure_depends_on_a_secret(opening, one, other):
    assert html(opening, one) == html(opening, other)


def test_any_field_can_be_hidden_and_no_number_in_one_then_shows():
    table = Table(GURPS, T13.replace("add Ada pc", "set Ada"), ARMIES.replace("add Ada pc", "set Ada"))
    table.do("games gurps,t13,unknown-armies", "set Ada body=", "reveal Ada strain")
    assert "HP" in figures(table)
    start = table.session
    changed = 0
    for entry in entries(start.cast["ada"]):
        table = Table(f'hide Ada "{entry.name}"', engine=Engine(session=start))
        before = render_sheet(own_sheet(table.session, "ada"))
        if entry.field.kind in ("number", "gauge") and entry.name != "body":  # That makes health secret.
            with suppress(Refusal):
                table.do(f'set Ada "{entry.name}"=2')
                changed += 1
            assert render_sheet(own_sheet(table.session, "ada")) == before, entry.name
    assert changed > 40


def test_a_hidden_handicap_is_not_named_with_the_drama():
    table = Table(T13, "reveal drama", "hide Ada handicaps", "trigger Ada Spiders")
    assert "Spiders" not in repr(public_view(table.session, table.engine.history))


def test_a_hidden_field_takes_its_line_away_and_shows_no_default_in_its_place():
    table = Table(GURPS)
    table.do("hide Ada will dodge skills")
    assert not {"Will", "Fright", "Dodge", "Stealth"} & set(figures(table)) and "IQ" in figures(table)
    table.do("reveal Ada will")
    assert figures(table)["Will"] == "14" and "Dodge" not in figures(table)
    assert table.do("set Ada withheld=max_fp").text == "Ada: Kept from their player Full FP."
    assert figures(table)["Dodge"] == "9" and table.get("Ada revealed") == ["will"]


def test_a_copy_from_elsewhere_shows_no_hidden_field():
    copy = with_secrets_of(Table(GURPS, "hide Ada dx").session, Table(GURPS).session)
    assert copy.cast["ada"].withheld == ["dx"]


HEIST = """
rule_file = 1
name = "heist"
title = "Heist"
[stats]
wits = 2
guile = "wits + 1"
nerve = "wits + 5 - doom"
[gauges.luck]
size = 4
seen = "owner"
[gauges.fame]
size = 20
start = 0
seen = "all"
[gauges.doom]
size = 6
start = 0
"""


@pytest.fixture
def heist(tmp_path):
    (tmp_path / "heist.toml").write_text(HEIST, encoding="utf-8")
    return Table(f'import "{tmp_path / "heist.toml"}"', "add Ada pc wits=3 luck=1 fame=7", "stat Ada Debt 9")


def test_a_rule_file_shows_its_stats_and_the_gauges_that_the_owner_may_see(heist):
    assert figures(heist) == {"Luck": "1/4", "Fame": "7/20", "Wits": "3", "Guile": "4"}


def test_no_formula_of_a_rule_file_reads_a_secret(heist):
    before = own_sheet(heist.session, "ada")
    heist.do("set Ada doom=4")
    assert own_sheet(heist.session, "ada") == before
    heist.do("reveal Ada doom")
    assert (figures(heist)["Doom"], figures(heist)["Nerve"]) == ("4/6", "4")
    heist.do("hide Ada wits luck doom", "set Ada wits=9")
    assert figures(heist) == {"Fame": "7/20"}
    heist.do("hide Ada fame")
    assert "Fame" not in repr(public_view(heist.session, heist.engine.history).characters)


def test_a_stat_or_a_note_of_the_gms_shows_once_it_is_revealed():
    table = Table("add Ada pc", "stat Ada Luck 2/3", "stat Ada Doom 4", "note Ada Owes the Baron")
    table.do("reveal Ada Luck notes")
    assert figures(table) == {"Luck": "2/3", "Owes the Baron": ""}


def test_only_a_pc_has_a_sheet_and_it_has_the_name_that_players_know():
    table = Table("add Ada pc alias=Stranger hp=5", "add Orc hp=5")
    assert own_sheet(table.session, "orc") is None and own_sheet(table.session, "ada").name == "Stranger"


def test_users_text_stays_text():
    text = "<img src=x>'&"
    page = html(GURPS, f'skill Ada "{text}" 9', f'effect Ada "{text}" mod=1', f'set Ada name="{text}"')
    assert "<img" not in page and page.count("&lt;img src=x&gt;&#x27;&amp;") == 5
