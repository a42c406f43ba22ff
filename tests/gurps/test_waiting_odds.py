"""The odds on the lines of what is waiting."""

from tests.gurps.fighters import FIGHTERS, ORC_HITS
from tests.screen import Screen
from tracker.core.commands.in_force import InForce


def test_they_are_worked_out_again_for_a_change_and_not_for_a_repaint(monkeypatch):
    screen = Screen(FIGHTERS, "hurt Imp 30", ORC_HITS)
    with monkeypatch.context() as patch:
        patch.delattr(InForce, "collect")
        screen.draw()
    assert "Parry 10 (50%)" in screen.text
    assert "HT 10 (50%)" in screen.text

    screen.do("effect Ada kneeling", "set Imp ht=9")
    screen.draw()
    assert "Parry 8 (25.9%)" in screen.text
    assert "HT 9 (37.5%)" in screen.text
