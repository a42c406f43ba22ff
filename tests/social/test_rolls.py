from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.harness import Table
from tracker.commands.registry import parse
from tracker.games.gurps.checks import SuccessRoll

THROWS = Counter(sum(dice) for dice in product(range(1, 7), repeat=3))


def odds(table, line):
    return table.engine.odds(parse(line, table.session))


def margin(skill, roll):
    plain = skill - roll
    if roll in (3, 4) and plain < 0:
        return 0
    return -1 if roll in (17, 18) and plain >= 0 else plain


@pytest.mark.parametrize(
    ("skill", "roll", "words"),
    [
        (12, 12, "success by 0"),
        (12, 13, "failure by 1"),
        (1, 4, "critical success by 0"),
        (-9, 3, "critical success by 0"),
        (14, 5, "success by 9"),
        (15, 5, "critical success by 10"),
        (15, 6, "success by 9"),
        (16, 6, "critical success by 10"),
        (20, 7, "success by 13"),
        (15, 17, "critical failure by 2"),
        (16, 17, "failure by 1"),
        (25, 17, "failure by 1"),
        (25, 18, "critical failure by 1"),
        (6, 15, "failure by 9"),
        (6, 16, "critical failure by 10"),
    ],
)
def test_a_check_has_its_margin_and_its_label(skill, roll, words):
    assert str(SuccessRoll(skill, roll)) == f"rolled {roll}, {words}"


@pytest.mark.parametrize("skill", [3, 4, 9, 12, 16, 17, 24])
def test_the_odds_of_a_check_agree_with_a_count_of_all_rolls(court, skill):
    def within(cost):
        return Fraction(sum(ways for roll, ways in THROWS.items() if margin(skill, roll) >= cost), 216)

    moving = odds(court, f"move Vane Agree {skill}")
    assert moving.chance == within(0)
    expected = {"out": 1, "refuse": within(3), "listen": within(5), "agree": within(9)}
    assert list(moving.reach.items()) == list(expected.items())
    for verb in ("stigmatize", "compel"):
        pressing = odds(court, f"{verb} Vane Refuse {skill}")
        assert (pressing.chance, pressing.reach) == (within(0), {})


@pytest.mark.parametrize(("skill", "resist"), [(9, 1), (14, 12), (18, 18), (26, 10), (10, 22)])
def test_the_odds_of_a_contest_agree_with_a_count_of_all_rolls(court, skill, resist):
    def wins_by(least, penalty):
        pairs = product(THROWS, repeat=2)
        won = [(a, b) for a, b in pairs if margin(skill - penalty, a) - margin(resist, b) >= least]
        return Fraction(sum(THROWS[a] * THROWS[b] for a, b in won), 216**2)

    pulling = odds(court, f"pull Carl Admiral {skill} {resist}")
    assert pulling.chance == wins_by(1, 5)
    assert list(pulling.reach.items()) == [("refuse", 1), ("listen", wins_by(2, 5)), ("agree", wins_by(6, 5))]
    assert odds(court, f"rattle Carl Admiral {skill} {resist}").chance == wins_by(1, 6)


def test_reach_is_what_playing_out_every_roll_gives():
    table = Table("map A 0 B 2 C 1 D", "add Al", "add Bo", "place Al D", "place Bo A", "engage")
    arrivals = Counter()
    for roll, vs in product(THROWS, repeat=2):
        table.do(f"pull Al Bo 13 10 roll={roll} vs={vs}")
        arrivals[table.session.maps.board.state_of("bo").id] += THROWS[roll] * THROWS[vs]
        table.engine.undo()
    counted = {at: Fraction(sum(n for end, n in arrivals.items() if end >= at), 216**2) for at in "abcd"}
    assert odds(table, "pull Al Bo 13 10").reach == counted


def test_odds_itemise_every_modifier_and_ignore_typed_rolls(hearing):
    hearing.do("move Carl Out Diplomacy roll=15", "set Carl standing=3")
    assert odds(hearing, "pull Carl Admiral dip will mod=1 vsmod=-3 roll=3").lines == [
        "Carl: Diplomacy 14 −1 composure +3 standing −2 repeat −5 distance +1 mod = 10",
        "Admiral: Will 13 −3 mod = 10",
        "Wins 45.4% · ties 9.3% · loses 45.4% (−1 composure 9%, −2 36.3%)",
        "Reaches Listen 36.3% · Agree 9.6%",
    ]


def test_odds_say_what_each_other_move_may_do(court):
    assert odds(court, "compel Carl Refuse 11").lines[-1] == (
        "Changes the way to Out 50% · Listen 37.5% · Defer 25.9%"
    )
    assert odds(court, "rattle Carl Admiral 16 10").lines[-1] == (
        "Admiral loses 1: 9% · 2: 36.3% · both lose 1: 9.3%"
    )
    court.do("set Carl influence.Court=-2")
    assert odds(court, "recover Carl Court 12").chance == Fraction(1, 2)


def test_the_odds_of_a_long_path_fit_on_a_line():
    table = Table("map " + " 1 ".join(f"State{index}" for index in range(30)), "add Al", "place Al State0")
    found = odds(table, "move Al State29 14")
    assert len(found.reach) == 30
    assert found.lines[-1].endswith("…")
    assert len(found.lines[-1]) <= 80


@pytest.mark.parametrize(
    ("skill", "label"),
    [
        ("Diplomacy", "Diplomacy 7 (IQ−6)"),
        ("fast", "Fast-Talk 8 (IQ−5)"),
        ("Streetwise", "Streetwise 8 (IQ−5)"),
        ("Acting", "Acting 8 (IQ−5)"),
        ("Leadership", "Leadership 8 (IQ−5)"),
        ("Merchant", "Merchant 8 (IQ−5)"),
        ("Politics", "Politics 8 (IQ−5)"),
        ("Public", "Public Speaking 8 (IQ−5)"),
        ("Savoir-Faire", "Savoir-Faire 9 (IQ−4)"),
        ("Intimidation", "Intimidation 10 (Will−5)"),
        ("Sex", "Sex Appeal 8 (HT−3)"),
        ("Carousing", "Carousing 7 (HT−4)"),
        ("Detect", "Detect Lies 7 (Per−6)"),
        ("will", "Will 15"),
        ("per", "Per 13"),
        ("ht", "HT 11"),
    ],
)
def test_a_missing_skill_defaults_and_an_attribute_stands_for_one(skill, label):
    table = Table("map A 1 B", "add Al iq=13 will=15 ht=11", "place Al A")
    assert odds(table, f"move Al B {skill}").lines[0] == f"Al: {label}"


def test_a_speciality_answers_to_its_skills_name(court):
    court.do('skill Carl "Savoir-Faire (Military)" 15')
    assert odds(court, "move Carl Out Savoir-Faire").lines[0] == "Carl: Savoir-Faire (Military) 15"


def test_a_default_without_its_attribute_asks_for_the_attribute(hearing):
    assert (
        hearing.refused("move Carl Out Carousing")
        == "Carl has no HT (for Carousing at default): set Carl ht=…"
    )
    assert "Did you mean Diplomacy" in hearing.refused("move Carl Out Diplomcy")
    assert "could be" in hearing.refused("move Carl Out d")
