"""The GM's roster keeps every secret on its way back in."""

import random

import pytest

from tests.exchange.support import VETERAN, sheets, table, write
from tracker.core.errors import Refusal
from tracker.core.stored.character import Effect
from tracker.core.words import quoted
from tracker.exporting.files import export_text
from tracker.importing.roster.effect_cells import read_effects, spell_effects


def again(played):
    write("cast.csv", export_text(played.session, played.engine.history, players=False, csv=True))
    return table("import cast.csv")


def as_players_see(played):
    shown = [who.name for who in played.session.cast.values() if not who.benched]
    played.do(f"init {','.join(map(quoted, shown))} 5")
    return export_text(played.session, played.engine.history, players=True, csv=True)


@pytest.mark.parametrize(
    "lines",
    [
        "add Vane alias=Stranger",
        "add Vane alias=Null hidden",
        'add Vane alias="=The Fox, 2nd"\nstat Vane Alias Rupert',
        "add Cultist x3 alias=Monk\nhide c1",
        "add Thug x3 hidden\nreveal t3\nremove t1,t2",
        "add Thug x3 hidden\nreveal t3\nremove t1\nbench t2",
        'add Ada\neffect Ada "cursed (by Vane)" secret damage=1d6\neffect Ada prone',
        VETERAN + "stat Mara AC 15\nreveal Mara die.Awe.stress AC",
        "add Ada xp=3",
        "add Ada pc ht=10 hp=9\nhide Ada fp hp",
        VETERAN + "stat Mara AC 15\nhide Mara die.Awe.stress AC",
    ],
)
def test_the_cast_and_what_players_see_of_it_come_back(lines):
    played = table(lines)
    copy = again(played)
    assert sheets(copy) == sheets(played)
    assert as_players_see(copy) == as_players_see(played)


def test_a_field_that_is_kept_from_its_player_stays_so():
    copy = again(table("add Ada pc ht=10", "hide Ada fp"))
    assert copy.session.cast["ada"].withheld == ["fp"]
    copy.do("hide Ada ht", "import update")
    assert copy.session.cast["ada"].withheld == ["fp", "ht"]


@pytest.mark.parametrize(("verb", "field"), [("hide", "withheld"), ("reveal", "revealed")])
def test_a_field_that_has_left_the_sheet_does_not_spoil_the_roster(verb, field):
    played = table("add Ada pc hp=9", "die Ada Awe 2d6", f"{verb} Ada die.Awe.stress hp", "undie Ada Awe")
    assert getattr(again(played).session.cast["ada"], field) == ["hp"]


def test_a_misspelt_field_to_withhold_is_refused():
    write("cast.csv", "Name,HP,Withheld\nAda,9,helth")
    with pytest.raises(Refusal, match=r"Row 2, column .*Withheld"):
        table("import cast.csv")


def test_random_secrets_come_back():
    rng = random.Random(3)
    secrets = ["hide {}", "set {} alias=Mask", "effect {} cursed secret", "reveal {} hp", "note {} a spy"]
    for _ in range(15):
        lines = [rng.choice(secrets).format(rng.choice(["Vane", "t1", "t2", "t3"])) for _ in range(6)]
        played = table("add Vane hp=9", "add Thug x3 hp=7", *dict.fromkeys(lines))
        # At another table, the players meet the copies afresh.
        unnumbered = [[sheet | {"seen_as": None} for sheet in sheets(one)] for one in (played, again(played))]
        assert unnumbered[0] == unnumbered[1]


@pytest.mark.parametrize("before", [[], ["add Bo", "init Bo 1", "next"]], ids=["a new table", "a fight"])
def test_a_timed_effect_comes_back_with_its_rounds_and_runs_out(before):
    again(table("add Ada", "effect Ada dazed 2 secret"))
    played = table(*before, "import cast.csv", "init Ada 0", "next")
    assert played.session.cast["ada"].effect("dazed").rounds == 1
    played.do(*["next"] * len(played.get("cast")))
    assert played.get("Ada effects") == []


def test_any_effects_are_read_as_they_were_spelt():
    rng = random.Random(1)
    for _ in range(500):
        effects = [
            Effect(
                name=f"e{index}"
                + "".join(rng.choices(["(", ")", " x", ",", ";", " (old)"], k=rng.randrange(4))),
                secret=rng.random() < 0.5,
                rounds=rng.choice([None, 1, 1200]),
                damage=rng.choice([None, "1d6", "2d+1"]),
            )
            for index in range(rng.randint(1, 3))
        ]
        assert read_effects(spell_effects(effects)) == effects


def test_effects_may_be_typed_by_hand():
    assert read_effects("prone, Burning (Secret, 3 rounds), sick (fire damage)") == [
        Effect(name="prone"),
        Effect(name="Burning", secret=True, rounds=3),
        Effect(name="sick (fire damage)"),
    ]


def test_a_copy_that_was_renamed_in_the_spreadsheet_goes_by_its_new_name():
    write("cast.csv", "name,copy_of\nBruno,Thug")
    assert sheets(table("import cast.csv")) == [{"name": "Bruno"}]


def test_an_alias_that_is_not_taken_is_named():
    write("cast.csv", "Name,Alias\nVane,The Fox")
    assert "head it Shown as" in table().do("import cast.csv").text
    write("cast.csv", "Name,Shown as\nVane,The Fox")
    assert "not given the alias The Fox" in table("add Vane").do("import cast.csv update").text
