"""The list that Space opens."""

import pytest

from tests.menu import Newcomer, nine
from tests.screen import LARGE, SMALL, Screen, example
from tracker.ruleset import games_of
from tracker.ui.help.pages import keys_here
from tracker.ui.keys.groups import actions_in, group_titles

EXAMPLES = ["hearing", "warehouse", "tribunal", "drowned-bell", "ambush", "barrow", "caravan"]


@pytest.fixture
def fight():
    """Corvin has the turn, and Jarl is selected."""
    gm = Newcomer(engine=example("ambush"))
    gm.do("rollcall unrolled", "next to=Corvin")
    gm.press("/ja<enter>")
    return gm


def opened(screen):
    screen.press(" ")
    rows = nine(screen)
    screen.press("<escape>")
    return rows


def last_line(screen):
    return next(iter(screen.engine.history)).command


def test_the_answers_come_first_then_the_turn_then_the_selection(fight):
    fight.press("F9<enter>")
    rows = list(opened(fight).values())
    assert rows[:4] == [
        "Defend: Corvin's hit on Jarl V",
        "Jarl retreats and dodges at 12 74.1%",
        "Damage: Corvin's hit on Jarl L",
        "Waive: Corvin's hit on Jarl _",
    ]
    assert rows[4].startswith("Corvin attacks Jarl with ") and rows[4].endswith("% F")
    assert rows[5] == "Manoeuvre…"
    assert rows[6].startswith("Next turn: ") and "Damage Jarl d" in rows[7:] and len(rows) == 9


def test_what_one_does_is_the_turns_and_what_is_done_to_one_is_the_selections(fight):
    fight.pick("Corvin makes a check against Jarl", "DX<tab>9<enter>")
    assert last_line(fight) == "check Corvin DX roll=9 target=Jarl"
    fight.pick("Damage Jarl", "1<enter>")
    assert last_line(fight) == "hurt Jarl 1"
    fight.press(" check<enter>")
    assert fight.desk.dialog.values()["who"] == "Corvin"


def test_the_marked_stand_in_for_the_selection(fight):
    fight.press("/b1<enter>**")
    fight.pick("Damage the 2 marked", "3<enter>")
    assert [fight.get(f"b{number} hp") for number in (1, 2, 3)] == [8, 8, 11]


def test_a_digit_the_arrows_and_the_mouse_pick_the_same_row(fight):
    digit = next(digit for digit, row in opened(fight).items() if row.startswith("Damage Jarl"))
    for pick in (
        lambda: fight.press(digit),
        lambda: fight.press("<down>" * (int(digit) - 1) + "<enter>"),
        lambda: fight.click(fight.find("Damage Jarl")),
    ):
        fight.press(" ")
        pick()
        assert fight.desk.dialog.spec.verb == "hurt"
        fight.press("<escape>")


def test_a_number_that_no_row_has_does_nothing(fight):
    before = fight.session
    fight.press(" 0")
    assert "No row has the number 0." in fight.text and fight.session is before


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_same_moment_gives_the_same_digits_at_any_size_and_after_an_undo(name):
    small = Screen(engine=example(name), size=SMALL)
    rows = opened(small)
    assert 0 < len(rows) <= 9 and "…" not in "".join(rows.values())
    assert rows == opened(Screen(engine=example(name), size=LARGE))
    small.press(":title Another<enter>u")
    assert rows == opened(small)


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_of_the_nine_takes_two_keys_and_its_form(name):
    for digit in opened(Screen(engine=example(name), size=SMALL)):
        screen = Screen(engine=example(name), size=SMALL)
        before = screen.text
        assert screen.press(f" {digit}") == 2
        assert screen.text != before and "type to search" not in screen.text
        assert screen.desk.message.style != "bad", screen.text


def keys_by_group(screen, name):
    """Space, the shorter way round the groups, and two digits."""
    titles = group_titles(screen.desk)
    for place, title in enumerate(titles, 1):
        names = [binding.name for binding in actions_in(screen.desk, title)]
        if name in names:
            back = len(titles) + 1 - place
            return " " + ("<right>" * place if place <= back else "<left>" * back), 11 + names.index(name)
    raise AssertionError(f"{name} is in no group")


@pytest.mark.parametrize("name", ["hearing", "warehouse", "tribunal", "drowned-bell"])
def test_any_other_action_takes_six_keys_and_its_form(name):
    screen = Screen(engine=example(name), size=SMALL)
    for binding in screen.desk.keymap.of_games(games_of(screen.session).names):
        way, number = keys_by_group(screen, binding.name)
        count = screen.press(way) + len(str(number))
        assert screen.desk.dialog.rows[number - 11].action == binding.name
        screen.press("<escape>")
        assert count <= 6, binding.name


def test_two_digits_or_a_click_pick_from_a_group(fight):
    way, number = keys_by_group(fight, "rename")
    fight.press(f"{way}{number}")
    assert fight.desk.dialog.spec.verb == "rename"
    fight.press("<escape> ")
    fight.click(fight.find(" Scenes "))
    fight.click(fight.find("Start clock"))
    assert fight.desk.dialog.spec.verb == "clock"


def test_a_psych_attack_with_a_typed_roll_resisted():
    gm = Newcomer(engine=example())
    keys = gm.pick("Okafor makes a psych attack on Mara", "32<enter>")
    assert "Enter resist" in gm.text
    assert keys + gm.fill_in("<enter>") == 6 and gm.get("Mara strain") == 5


@pytest.mark.parametrize("panel", "123450")
def test_move_other_with_both_rolls_typed_from_any_panel(panel):
    gm = Newcomer(engine=example())
    gm.press(f"{panel}/ad<enter>")
    assert gm.pick("Move other: Mara draws Admiral", "5<tab>14<enter>") == 7
    assert gm.get("Admiral state") == "Agreed"


def test_a_right_click_opens_the_list_for_what_is_under_it(fight):
    fight.click(fight.find("Odile"), button=3)
    assert "Damage Odile d" in nine(fight).values()
    fight.press("<escape>")
    fight.press(":clock Alarm 4<enter>/ja<enter>")
    fight.size = LARGE
    fight.draw()
    fight.click(fight.find("Alarm"), button=3)
    assert "Tick Alarm +" in nine(fight).values()


def test_a_right_click_on_the_map_is_no_drag():
    screen = Screen(engine=example())
    screen.press("2")
    screen.click(screen.find("Agreed"), button=3)
    assert "Edit Agreed E" in nine(screen).values() and not screen.desk.gesture


def test_the_footer_and_help_lead_with_the_same_ranking(fight):
    assert fight.text.splitlines()[-1].startswith(" n next  F attack  d damage")
    names = [entry.name for entry in keys_here(fight.desk)]
    assert names[:3] == ["next-turn", "attack", "hurt"]


def test_when_much_is_waiting_the_last_answer_lists_it_all(fight):
    fight.do("hurt Jarl,Wren,Odile,b1,b2 8")
    rows = list(opened(fight).values())
    assert rows[4] == "All 5 that are waiting $" and rows[5].startswith("Corvin attacks")
    fight.pick("Roll: Wren's knockdown")
    assert fight.get("Wren due") == [] and fight.get("Jarl due") == ["knockdown"]


def test_a_suggestion_comes_last_and_can_be_taken(fight):
    fight.pick("End the scene", "<enter>")
    assert opened(fight)["9"].startswith("On offer: ")
    fight.press(" 9")
    assert last_line(fight).startswith("clearaway ")


def test_a_suggestion_that_already_has_a_row_is_not_listed_twice():
    gm = Newcomer(engine=example("drowned-bell"))
    gm.press("S2<enter>")
    rows = list(opened(gm).values())
    assert [row for row in rows if "cancel" in row.lower()] == ["Cancel Isolde's Stress with Chi 3 c"]
    assert len(rows) == 9

    gm.press("/bran<enter>")
    rows = list(opened(gm).values())
    assert "Cancel Brannock's Stress with Chi 3 c" in rows
    assert rows[-1] == "On offer: Isolde cancels it for 2 Chi !"
