"""A correction that changes a hit also changes the damage that was dealt for it."""

import pytest

from tests.gurps.fighters import fight
from tracker.cast.waiting import all_waiting, damage_command

SHOT = "check Ada Rifle target=Orc mod=9 roll=10"
CUT = "check Ada Sword target=Orc roll=9"


def dealt(attack, roll=""):
    """A fight in which the attack's hit has been dealt as the screen deals it."""
    table = fight(attack)
    table.do(f"{damage_command(table.session, all_waiting(table.session)[0])} {roll}")
    return table


@pytest.mark.parametrize(
    ("mistake", "meant", "total", "injury"),
    [
        (f"{SHOT} range=50", f"{SHOT} range=20", 13, 13),
        (f"{SHOT} range=20", f"{SHOT} range=50", 13, 6),
        (SHOT, f"{SHOT} at=vitals", 10, 30),
        (f"{SHOT} at=vitals", SHOT, 10, 10),
        (f"{CUT} maneuver=strong", CUT, 8, 9),
        (CUT, f"{CUT} maneuver=strong", 8, 15),
    ],
)
def test_the_damage_follows_the_corrected_hit(mistake, meant, total, injury):
    table = dealt(mistake, f"roll={total}")
    table.do(f"correct 2 {meant}")
    assert table.get("Orc hp") == 40 - injury


def test_it_follows_a_second_correction_too():
    table = dealt(SHOT, "roll=10")
    table.do(f"correct 2 {SHOT} at=vitals")
    table.do(f"correct 3 {SHOT} range=50")
    assert table.get("Orc hp") == 35


def test_dice_that_were_rolled_for_the_gm_keep_their_faces():
    table = dealt(CUT)
    table.do(f"correct 2 {CUT} maneuver=strong")
    assert table.get("Orc hp") == dealt(f"{CUT} maneuver=strong").get("Orc hp") < dealt(CUT).get("Orc hp")


def test_a_real_total_does_not_stand_for_other_dice():
    table = dealt(CUT, "roll=8")
    assert "Its roll was of 1d+2 cut, and the hit would now do 5d pi" in table.refused(f"correct 2 {SHOT}")


def test_a_location_that_the_gm_chose_with_the_damage_stays():
    table = fight(SHOT, "hurt Orc 10 pi at=vitals")
    table.do(f"correct 2 {SHOT} at=arm")
    assert table.get("Orc hp") == 10
