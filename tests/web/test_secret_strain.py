"""The d10 of a push or a Passion is the GM's secret. The re-roll is the player's."""

import pytest

from tests.web.phones import Seated

MISSED = """
games unknown-armies
add Ada pc soul=60 mind=50 ua_skills="Charm=40"
check Ada Charm roll=82
"""


@pytest.mark.parametrize(
    ("verb", "values"), [("push", {"to": "reroll"}), ("passion", {"passion": "rage", "use": "reroll"})]
)
def test_a_phone_is_asked_for_the_new_roll_alone(verb, values):
    gm = Seated(MISSED)
    ada = gm.phone("ada")
    gm.form(verb, who="Ada", **values)
    gm.press("<ctrl+r>")
    assert [dice for _, dice in ada.asked] == ["d100"]
    ada.answer(31)
    gm.press("@<enter>")
    assert gm.session.cast["ada"].last_check.check.roll == 31


def test_a_bare_number_is_not_taken_for_strain():
    gm = Seated(MISSED)
    gm.phone("ada").bare(1)
    gm.form("push", who="Ada", to="flip")
    assert "roll=" not in gm.desk.dialog.line()
