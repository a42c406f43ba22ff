"""Stats, gauges, clocks, groups and health."""

import pytest

from tests.harness import Table
from tests.screen import Screen


def test_a_gauge_stays_between_0_and_full_and_a_number_does_not():
    table = Table("add Ada", "stat Ada Luck 2/3", "stat Ada Gold 5", "adjust Ada Gold -2d4 roll=7")
    assert [table.do(f"adjust Ada Luck {by}", "get Ada luck").value for by in (-9, "2d1", 9)] == [0, 2, 3]
    assert table.get("Ada gold") == -2
    table.do("unstat Ada Gold")
    assert "stat.gold" in table.refused("get Ada gold")


@pytest.mark.parametrize(
    ("refill", "after"),
    [
        ("turn", [0, 3, 0, 3, 3]),
        ("round", [3, 0, 3, 3, 3]),
        ("scene", [0, 0, 0, 3, 3]),
        ("session", [0, 0, 0, 0, 3]),
    ],
)
def test_a_gauge_refills_at_its_own_moment(refill, after):
    table = Table("add Ada init=9", "add Bo init=5", f"stat Bo Luck 0/3 refill={refill}")
    steps = ("next", "next", "next", "end scene", "end session")
    assert [table.do("set Bo luck=0", step, "get Bo luck").value for step in steps] == after


def test_a_copy_takes_the_stats_and_the_dice_with_gauges_full():
    table = Table("add Imp x1 init=1d1+4", "stat i1 Ki 1/3 refill=turn", "stat i1 AC 13", "add Imp x1 alike")
    assert [table.get(f"i2 {name}") for name in ("ki", "stat.Ki.refill", "ac", "init_dice")] == [
        3, "turn", 13, "1d1+4",
    ]  # fmt: skip


RESTING = (
    "add Ada hp=9",
    "add Bo hp=9",
    "stat Ada,Bo Ki 0/3 refill=break",
    "stat Ada,Bo Slots 0/4 refill=day",
    "stat Ada,Bo Arrows 0/5",
)


@pytest.mark.parametrize(
    ("line", "levels"),
    [
        ("rest 59min", [0, 0, 0]),
        ("rest 1h", [3, 0, 0]),
        ("rest 479min", [3, 0, 0]),
        ("rest 8h", [3, 4, 0]),
        ("rest 2", [3, 4, 0]),
        ("rest 2 only=Bo", [0, 0, 0]),
        ("end session", [0, 0, 0]),
    ],
)
def test_a_long_enough_rest_refills_a_gauge(line, levels):
    table = Table(*RESTING, line)
    assert [table.get(f"Ada {name}") for name in ("ki", "slots", "arrows")] == levels


@pytest.mark.parametrize("down", ["out Ada", "hurt Ada 9"])
def test_a_rest_refills_nothing_of_someone_who_is_down(down):
    table = Table(*RESTING, down, "rest 8h")
    assert (table.get("Ada ki"), table.get("Bo ki")) == (0, 3)


def test_one_letter_still_names_each_refill():
    table = Table("add Ada")
    for word in ("turn", "round", "break", "day"):
        table.do(f"stat Ada Ki 3/3 refill={word[0]}")
        assert table.get("Ada stat.Ki.refill") == word


def test_a_clock_starts_at_0_and_stays_within_its_size():
    table = Table("clock Alarm 4")
    assert [table.do(f"tick Alarm {by}").value for by in ("", -5, 9)] == [1, 0, 4]
    table.do("unclock Alarm")
    assert "no clock" in table.refused("get clock.Alarm")


def test_who_is_in_each_group():
    table = Table("add Ada pc hp=5", "add Bo pc", "add Rat x3 hp=5", "add Orc hp=5 ht=10", "add Elf")
    table.do("hurt Ada,r1,r2,Orc 5", "out Elf", "bench Bo,r2")
    assert [list(table.get(f"{group} hp")) for group in ("party", "npcs", "fallen")] == [
        ["Ada"], ["Rat 1", "Rat 3", "Orc", "Elf"], ["Rat 1", "Elf"],
    ]  # fmt: skip


def test_a_group_is_never_taken_for_the_start_of_a_name():
    table = Table("add Ada pc hp=9", 'add "Party Guest" hp=9', 'add "Fallen angel" hp=9', "hurt party 2")
    assert table.get("* hp") == {"Ada": 7, "Party Guest": 9, "Fallen angel": 9}
    assert "there are none" in table.refused("remove fallen")
    table.do("add Party hp=9", "hurt party 3")
    assert table.get("Party hp") == 6


@pytest.mark.parametrize(
    "command",
    ["hurt {} 1", "heal {} 1", "adjust {} Luck -1", "unstat {} Luck", "stress {} 1", "get {} die.Awe.stress"],
)
@pytest.mark.parametrize("group", ["party", "*"])
def test_a_group_passes_over_and_names_whoever_lacks_the_number(group, command):
    table = Table("add Ada pc hp=9", "add Bo pc", "stat Ada Luck 3/3", "die Ada Awe 2d6")
    assert "Bo" in table.refused(command.format("Ada,Bo"))
    said = table.do(command.format(group)).text.splitlines()
    assert said[-1].startswith("Passed over") and said[-1].endswith(": Bo.")


def test_temporary_health_goes_first_and_is_not_healed():
    table = Table("add Ada hp=10 temp_hp=5", "hurt Ada 3", "heal Ada 9")
    assert (table.get("Ada hp"), table.get("Ada temp_hp")) == (10, 2)


def test_a_pair_of_numbers_is_a_wound_unless_the_first_is_the_larger():
    table = Table("add Ada hp=7/12", "add Bo hp=28/2")
    assert (table.get("* hp"), table.get("* max_hp")) == ({"Ada": 7, "Bo": 14}, {"Ada": 12, "Bo": 14})


def test_health_a_little_over_full_is_not_taken_for_a_sum():
    table = Table("add Ada hp=12")
    assert "temp_hp" in table.refused("set Ada hp=15/12") and table.get("Ada hp") == 12


def test_the_party_check_is_the_pcs_whatever_anyone_is_called():
    screen = Screen("add Ada pc iq=10", "add Bo pc iq=10", 'add "Party Guest" iq=10')
    screen.press("%per<enter>")
    assert "Ada: Per" in screen.text and "Bo: Per" in screen.text and "Guest: Per" not in screen.text


def test_a_stat_whose_bare_name_is_taken_says_so():
    table = Table("add Ada")
    assert "stat.Init" in table.do("stat Ada Init 3").text
    assert table.do("stat Ada AC 3").text == "Ada: AC 3."
