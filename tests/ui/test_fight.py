"""A fight on screen: columns, packs, clocks, and what is due."""

import pytest

from tests.screen import SMALL, Screen, example
from tracker.engine import Engine


@pytest.fixture
def barrow():
    return Screen(engine=example("barrow"), size=SMALL)


@pytest.fixture
def ambush():
    screen = Screen(engine=example("ambush"), size=SMALL)
    screen.press("i<enter>n")
    return screen


def row(screen, text, nth=0):
    return [" ".join(line.strip("│▌").split()) for line in screen.text.splitlines()[2:] if text in line][nth]


def test_gurps_columns_show_dodge_as_it_stands(ambush):
    assert row(ambush, "Initiative").endswith("HP FP Dodge DR")
    assert row(ambush, "● Jarl").endswith("13/13 12/12 9 3")
    ambush.press("/ja<enter>eprone<enter>")
    assert row(ambush, "● Jarl").endswith("13/13 12/12 6 3 prone")


def test_own_stats_and_temporary_health_are_usual_columns(barrow):
    assert row(barrow, "Initiative").endswith("HP AC Slots Legendary")
    assert row(barrow, "Brannoch").endswith("44/44+5 18")


def test_chosen_columns_replace_them_and_take_the_keys(barrow):
    barrow.press("|Legendary,AC<enter>/ba<enter>-<right>+")
    assert row(barrow, "Initiative").endswith("Legendary AC")
    assert row(barrow, "Barrow King").endswith("Barrow King ✎ 2/3 18")


def test_a_pack_is_one_turn_and_a_second_turn_has_its_own_row(barrow):
    barrow.press("nnnn")
    assert [row(barrow, "○ Ghoul", n)[:4] for n in (0, 1, 4)] == ["▶ 12", "▶ ├ ", "▶ ╰ "]
    assert row(barrow, "○ Barrow King").startswith("✓ 17")
    assert row(barrow, "○ Barrow King", 1) == "5 ○ Barrow King turn 2"
    barrow.press("nn")
    assert row(barrow, "○ Barrow King", 1).startswith("▶ 5")


def test_the_cursor_goes_past_a_second_turn_to_the_clocks(barrow):
    barrow.press("/br<enter><down><down>++-")
    assert barrow.get("clocks") == {"The water rises": 1, "The seal breaks": 0}
    barrow.press("k")
    assert "A clock is selected" in barrow.text
    barrow.press("v")
    assert "The water rises █░░░░░ 1/6" in barrow.text and "seal" not in barrow.text


def test_a_clock_is_made_opened_and_deleted_by_key():
    screen = Screen(size=SMALL)
    screen.press("GAlarm<tab>2<enter>++H")
    assert row(screen, "██") == "Alarm ██ 2/2 full open"
    screen.press("X")
    assert screen.get("clocks") == {}


def test_choosing_who_goes_next_and_waiting_for_someone(barrow):
    barrow.press("n/is<enter>g")
    assert barrow.get("init.turn") == "Isaude"
    barrow.press(":wait after=Brannoch<enter>")
    assert "waits for Brannoch" in barrow.text


def test_an_attack_with_own_dice_meets_armour_class(barrow):
    barrow.press("n/ba<enter>F16<enter>")
    assert "Pike: Attack 16" in barrow.text and "falls short of 17" in barrow.text


def test_what_is_due_stands_after_a_restart_with_its_odds(ambush):
    ambush.press("/co<enter>d7<enter>")
    again = Screen(engine=Engine(session=ambush.session), size=SMALL)
    assert "Due: Corvin's knockdown roll, HT 12 (74.1%)" in again.text
    again.press('"<2<enter>')
    assert [effect.name for effect in again.session.cast["corvin"].effects] == ["stunned", "prone"]
    ambush.press("_")
    assert ambush.get("Corvin due") == [] and "Due:" not in ambush.text


def test_a_certain_death_comes_before_the_rolls_and_enter_still_makes_those(ambush):
    ambush.press("/co<enter>d80<enter>")
    assert "Corvin dies, with no roll" in ambush.text and "! dead" in ambush.text
    before = len(ambush.get("Corvin due"))
    ambush.press("<enter>")
    assert len(ambush.get("Corvin due")) < before


def test_a_letter_picks_a_defence_and_never_a_weapon(ambush):
    ambush.press("/ja<enter>Vb")
    ambush.press("<tab>")
    assert ">3 for made by 3" in ambush.text
    ambush.press(">1<enter>")
    assert "Jarl: Block 10, rolled 9" in ambush.text


def test_the_real_damage_roll_keeps_its_type(ambush):
    ambush.press("/co<enter>F8<enter>L6<enter>")
    assert ambush.get("Corvin hp") == 12 - (6 - 4) * 2


@pytest.mark.parametrize("name", ["Luck", '"Hero points"'])
def test_an_unknown_field_can_become_a_stat(name):
    screen = Screen("add Ada", size=SMALL)
    screen.press(f":set Ada {name}=3<enter>!")
    assert screen.get(f"Ada {name}") == 3


def test_a_slash_after_a_digit_of_a_gauge_is_text(barrow):
    barrow.press("/is<enter>E/stat.sl<enter>1/4<enter>")
    assert str(barrow.session.cast["isaude"].stat("Slots")) == "1/4"


def test_a_new_round_offers_its_roll_call_where_a_bonus_means_the_usual_dice():
    screen = Screen("add Ada pc init=5", "add Orc init=3", "rule reroll_each_round true", size=SMALL)
    screen.press("nnn!+30<enter><enter>")
    assert screen.session.init.seat("ada").score > 30
    assert (screen.get("init.turn"), screen.get("init.round")) == ("Ada", 2)


def test_a_packs_reminders_take_few_lines(barrow):
    barrow.press(":effect Ghoul* stunned<enter>nnnn")
    assert "Ghoul 1 cannot act" in barrow.text and barrow.desk.panel.rect.height >= 18


def test_descendants_stand_under_their_owners_with_wounds_and_the_significator():
    screen = Screen("add Ada", "add Bo", "add Lamp owner=Ada", "set Ada,Bo wounds=Flesh", size=SMALL)
    screen.press(":significator Q<enter>3")
    assert screen.find("○ Ada")[1] < screen.find("○ Lamp")[1] < screen.find("○ Bo")[1]
    assert "Wound: Flesh" in screen.text and "Significator Q" in screen.text


def test_a_digit_after_the_letters_of_a_defence_is_its_roll(ambush):
    ambush.press("/ja<enter>Vp14<enter>")
    assert "Jarl: Parry 10, rolled 14" in ambush.text


def test_scores_in_quarters_keep_the_columns_in_line(ambush):
    assert len({ambush.find(name)[0] for name in ("● Wren", "● Jarl", "○ Lookout")}) == 1


def test_a_pack_attacks_one_after_another(barrow):
    barrow.press("nnnnF<enter>F<enter>F10<enter>")
    assert "Ghoul 3: Attack 10" in barrow.text


def test_marks_outlast_a_saving_throw_for_the_damage_that_follows(barrow):
    barrow.press("/g1<enter>**'s<tab><tab>15<enter>")
    assert barrow.desk.message.text.count(" 15.") == 2
    barrow.press("d5<enter>")
    assert [barrow.get(f"g{n} hp") for n in (1, 2, 3)] == [17, 17, 22]


def test_a_hit_with_no_target_never_lands_on_its_attacker(ambush):
    ambush.press("/wr<enter>F<enter>")
    ambush.do("check Wren Bow roll=8")
    ambush.press("L")
    assert "Select whoever it hit" in ambush.text and not ambush.desk.dialog


def test_the_sheet_opens_with_what_a_fight_needs(ambush):
    ambush.press("/ja<enter>s")
    assert all(text in ambush.text for text in ("FP ████████ 12/12", "Move 6", "Dodge 9  Parry 10  Block 10"))
    assert ambush.find("Axe 14  2d+1 cut")[1] < ambush.find("High Pain Threshold")[1]


def test_someone_who_is_out_has_no_defence_anywhere(ambush):
    ambush.do("effect Jarl stunned", "effect Jarl prone", "out Jarl")
    ambush.press("/ja<enter>")
    assert row(ambush, "● Jarl").endswith("13/13 12/12 no 3 out stunned prone")
    ambush.press("s")
    assert "none while out" in ambush.text and "Dodge 9 →" not in ambush.text

    ambush.press("<escape>:check Wren Bow target=Jarl roll=9<enter>")
    assert "no defence" in ambush.text and "V defend" not in ambush.text
    assert "Jarl cannot dodge: they are out" in ambush.refused("check Jarl Dodge")
    assert "Jarl: Dodge" in ambush.do("check Jarl Dodge force").text


def test_a_groups_dodge_passes_over_whoever_is_out(ambush):
    reply = ambush.do("out Jarl", "check party Dodge")
    assert "Wren: Dodge" in reply.text and "Jarl: Dodge" not in reply.text
