import random
from collections import Counter
from itertools import product

import pytest

from tests.harness import Table
from tracker.core.dice.parser import parse_dice
from tracker.core.errors import Refusal


@pytest.mark.parametrize(
    ("text", "lowest", "highest"),
    [
        ("3d6", 3, 18),
        ("3D6", 3, 18),
        ("d10", 1, 10),
        ("d%", 1, 100),
        ("3d", 3, 18),
        ("3d+1", 4, 19),
        ("2d6+1d4-1", 2, 15),
        ("2d20kh1", 1, 20),
        ("4dF", -4, 4),
        (" 2 d 6 − 1 ", 1, 11),
        ("1d6-1d4", -3, 5),
        ("7", 7, 7),
        ("1000d6", 1000, 6000),
    ],
)
def test_each_notation_is_read_with_its_range(text, lowest, highest):
    dice, generator = parse_dice(text), random.Random(1)
    assert (dice.lowest, dice.highest) == (lowest, highest)
    assert all(lowest <= dice.roll(generator)[0] <= highest for _ in range(20))
    assert parse_dice(str(dice)) == dice


@pytest.mark.parametrize(
    "text",
    ["", "d", "2d6+", "2d6+banana", "3 6", "0d6", "1d0", "1001d6", "600d6+600d6", "2d6kh3", "1.5d6", "٣d6"],
)
def test_what_cannot_be_read_whole_is_refused(text):
    with pytest.raises(Refusal):
        parse_dice(text)


def test_ways_agree_with_listing_every_roll():
    every = Counter(a + b - c + 2 for a, b, c in product(range(1, 7), range(1, 7), range(1, 5)))
    assert parse_dice("2d6-1d4+2").ways() == every


def test_keeping_takes_the_highest_or_the_lowest():
    for text, keep in (("4d20kh1", max), ("4d20kl1", min)):
        total, faces = parse_dice(text).roll(random.Random(3))
        assert total == keep(faces)


def test_fuzzed_dice_give_a_roll_in_range_or_a_refusal():
    generator, read = random.Random(7), 0
    for _ in range(5000):
        text = "".join(
            generator.choices([*"0123456789dddD+-− %Fkhl.é\t", "kh", "99999"], k=generator.randint(1, 7))
        )
        try:
            dice = parse_dice(text)
        except Refusal as refusal:
            assert str(refusal)
        else:
            read += 1
            assert dice.lowest <= dice.roll(generator)[0] <= dice.highest
    assert read > 300


def test_a_roll_is_noted_but_is_no_undo_step():
    table = Table("add Ada")
    assert table.do("roll 2d1 + 3").value == 5
    assert table.do("log").value == ["Added Ada.", "Rolled 5 (2d1+3: 1 1)."]
    table.do("undo")
    assert table.get("cast") == []


def test_a_seed_repeats_the_dice():
    assert len({Table(seed=5).do("roll 100d100").value for _ in range(3)}) == 1


def test_every_roll_can_be_the_real_dice_and_an_unneeded_one_is_ignored():
    table = Table("add Ada hp=30", "hurt Ada 3d6 roll=17", "heal Ada 1d4 roll=2", "hurt Ada 1 roll=6")
    table.do("effect Ada dazed 1d6 roll=5", "init Ada 1d20+3 roll=21", "wit Ada 12 roll=50")
    session = table.session
    assert (table.get("Ada hp"), session.cast["ada"].effects[0].rounds) == (14, 5)
    assert (session.init.seats[0].score, session.wit.seats[0].score) == (21, 12)
    assert table.do("roll 3d6 roll=4").value == 4 and "3 to 18" in table.refused("hurt Ada 3d6 roll=19")
    assert "7 has no dice, so the roll of 3 was not used." in table.do("hurt Ada 7 roll=3").text
