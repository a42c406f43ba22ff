"""Casting: what it costs, who can, and the missile that it leaves in hand."""

from fractions import Fraction

import pytest

from tests.harness import Table
from tracker.exporting.recap import gm_recap
from tracker.public.view import public_view

WIZARD = """
add Mage pc hp=10 ht=12 iq=14 init=7 spells="Shield=16; Light=12; Fireball=15; Sound=13; Lightning=14"
set Mage spell_notes="Shield=cost 4, 1 sec; Light=cost 1; Fireball=cost 1 to 3, 1 sec; Sound=cost Varies"
weapon Mage Fireball 13 "1d burn/point" ranged
add Orc hp=14 ht=11 dx=11 init=5
"""


@pytest.fixture
def table():
    return Table(WIZARD)


def damage_waiting(table):
    return [entry.damage for entry in table.session.waiting.values() if entry.kind == "blow"]


@pytest.mark.parametrize(("roll", "paid"), [(4, 0), (10, 3), (17, 1), (18, 3), (">2", 3)])
def test_what_each_outcome_costs(table, roll, paid):
    table.do(f"cast Mage Shield roll={roll}")
    assert table.get("Mage fp") == 12 - paid


@pytest.mark.parametrize(("level", "paid"), [(14, 3), (15, 2), (19, 2), (20, 1), (25, 0), (35, 0)])
def test_the_level_on_the_sheet_lowers_the_cost_whatever_the_modifiers(table, level, paid):
    table.do(f"set Mage spells=Shield={level}", "cast Mage Shield cost=3 mod=-2 roll=9")
    assert table.get("Mage fp") == 12 - paid


def test_failing_at_a_free_spell_is_free(table):
    table.do("cast Mage Shield cost=1 roll=17")
    assert table.get("Mage fp") == 12


def test_the_log_shows_the_working_with_all_that_is_in_force(table):
    table.do("hurt Mage 2", "effect Mage blessed mod=+1")
    assert table.do("cast Mage Shield roll=10").text.splitlines() == [
        "Mage: Shield 16 +1 blessed −2 shock = 15, rolled 10, success by 5.",
        "It costs 3 (4 −1 for level 16): FP 12 → 9 of 12.",
    ]
    assert "Left out: shock" in table.do("cast Mage Shield without=shock").text


def test_the_odds_need_no_cost_and_warn_of_running_out(table):
    assert table.do("odds cast Mage Sound").value == pytest.approx(float(Fraction(181, 216)), abs=1e-4)
    table.do("set Mage fp=1")
    assert "with 1 left: 2 would come off their health too" in table.do("odds cast Mage Shield").text


@pytest.mark.parametrize(
    "cost", ["1 to 3", "1-5", "Varies", "1/pt", "4/2", "2#", "1,000", "1/lb., max 5. Double for an animal."]
)
def test_a_cost_that_is_not_one_number_is_asked_for(table, cost):
    table.do(f'set Mage spell_notes="Light=cost {cost}, 3 sec"')
    assert f'The cost of Light is "{cost}". Give the energy' in table.refused("cast Mage Light roll=10")


@pytest.mark.parametrize("note", ["cost 2", "cost 2, 1 sec", "Cost: 2 FP", "cost 2/H, 1 sec"])
def test_a_cost_that_is_one_number_is_not(table, note):
    table.do(f'set Mage spell_notes="Light={note}"', "cast Mage Light roll=10")
    assert table.get("Mage fp") == 10


def test_a_spell_with_no_note_is_asked_for_too(table):
    assert "no cost for Lightning" in table.refused("cast Mage Lightning")


def test_fp_below_nothing_come_off_health_and_then_the_caster_drops(table):
    table.do("set Mage fp=1")
    text = table.do("cast Mage Shield roll=10").text
    assert (table.get("Mage fp"), table.get("Mage hp")) == (-2, 8)
    assert text.index("It costs") < text.index("Shock") < text.index("no FP left")
    assert table.do("cast Mage Shield cost=11 roll=10").offer.command == "out Mage"


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        ("out Mage dead", "is dead"),
        ("out Mage", "is out"),
        ("effect Mage stunned", "stunned"),
        ('effect Mage "mentally stunned"', "stunned"),
        ("effect Mage stunned\nnext\ncheck Mage stun roll=8", "stunned"),
    ],
)
def test_who_cannot_cast_unless_forced(table, state, reason):
    table.do(state)
    assert reason in table.refused("cast Mage Light roll=10")
    assert table.do("cast Mage Light roll=10 force").value == "success"


def test_what_a_caster_lacks_is_named(table):
    table.do("add Imp spells=Light=12")
    assert "Imp has no FP: set Imp max_fp=" in table.refused("cast Imp Light cost=1 roll=4")
    assert table.do("cast Imp Light cost=0 roll=10").value == "success"
    assert "Orc has no spells" in table.refused("cast Orc Light")
    assert "Did you mean Shield" in table.refused("cast Mage Sheild")
    assert "may not try" in table.refused("cast Mage Light mod=-10")


@pytest.mark.parametrize(
    ("written", "energy", "dealt"),
    [
        ("1d burn/point", 3, "3d burn"),
        ("1d-1 burn/point", 3, "3d-3 burn"),
        ("1d+1 cr/pt", 2, "2d+2 cr"),
        ("1d-1 burn ex/2 points", 5, "2d-2 burn"),
        ("1d(2) imp per point", 2, "2d(2) imp"),
        ("1d/point", 2, "2d"),
    ],
)
def test_the_energy_sets_the_dice_of_the_next_attack(table, written, energy, dealt):
    table.do(f'weapon Mage Fireball 13 "{written}"', f"cast Mage Fireball cost={energy} roll=10")
    assert table.get("Mage fp") == 12 - (energy - 1)
    table.do("check Mage Fireball target=Orc roll=10")
    assert damage_waiting(table) == [dealt]
    assert table.get("Mage missiles") == {}


def test_too_little_energy_for_one_die_is_refused(table):
    table.do('weapon Mage Fireball 13 "1d burn ex/2 points"')
    assert "2 or more" in table.refused("cast Mage Fireball cost=1")


def test_each_use_of_the_spell_is_charged_and_no_other_spells(table):
    table.do('weapon Mage "Light (Beam)" 12 "1d burn/point"', 'weapon Mage Lightning 12 "1d-1 burn/point"')
    table.do("cast Mage Light roll=10")
    assert table.get("Mage missiles") == {"Light (Beam)": "1d burn"}


@pytest.mark.parametrize(
    "line",
    [
        "check Mage Fireball target=Orc roll=16",
        "end scene",
        "rest 10min",
        "refresh Mage",
        "clear Mage holding",
        "undo",
    ],
)
def test_what_ends_a_held_missile(table, line):
    table.do("cast Mage Fireball cost=3 roll=10", "next", "next")
    assert "holding Fireball" in table.session.cast["mage"].flags()
    table.do("undo 3" if line == "undo" else line)
    assert table.get("Mage missiles") == {}


def test_a_failed_missile_is_not_held(table):
    table.do("cast Mage Fireball cost=3 roll=16", "check Mage Fireball target=Orc roll=10")
    assert damage_waiting(table) == []


def test_correcting_the_energy_changes_the_blow(table):
    table.do("cast Mage Fireball cost=3 roll=10", "check Mage Fireball target=Orc roll=10")
    table.do("correct 2 cast Mage Fireball cost=2 roll=10")
    assert (damage_waiting(table), table.get("Mage fp")) == (["2d burn"], 11)


def test_the_recap_tells_it_and_the_players_hear_nothing(table):
    seen = public_view(table.session, table.engine.history)
    table.do("cast Mage Fireball cost=3 roll=10", "cast Mage Light roll=14")
    assert public_view(table.session, table.engine.history).log == seen.log
    assert "Fireball" not in repr(public_view(table.session, table.engine.history))
    recap = gm_recap(table.session, table.engine.history, last=False)
    assert "Mage casts Fireball" in recap and "fails to cast Light" in recap


def test_a_missile_given_by_hand_is_not_said_to_go_unrolled(table):
    reply = table.do('weapon Mage Lightning 12 "1d-1 burn/point" ranged').text
    assert "set by casting" in reply and "never rolled" not in reply
