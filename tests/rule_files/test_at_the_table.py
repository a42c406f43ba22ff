"""What the GM and the players read and press, at a table that plays a rule file."""

from pathlib import Path

import pytest

from tests.harness import Table
from tests.rule_files.playing import playing
from tests.screen import LARGE, SMALL, Screen, example
from tests.web.phones import Seated
from tracker.public.own import own_sheet
from tracker.public.view import public_view

LANTERN = f'import "{Path(__file__).with_name("lantern.toml")}"'
BRAM_IS_HIT = "check Countess attack target=Bram rating=3 vs=0 roll=7"


def told(table):
    return list(public_view(table.session, table.engine.history).log)


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("key", ["!", '"'])
def test_a_due_action_with_choices_and_no_dice_opens_its_form(size, key):
    screen = Screen(BRAM_IS_HIT, engine=example("express"), size=size)
    assert "Due: Absorb a hit for Bram, against 7  ! choose  _ waive" in screen.text
    screen.press(key)
    assert (
        not screen.get("Bram out") and "╭ Bram: Absorb a hit " in screen.text and "take mild" in screen.text
    )
    screen.press("<tab>x<enter>")
    assert (screen.get("Bram mild"), screen.get("Bram physical_stress"), screen.get("waiting")) == (1, 5, [])


def test_space_lists_a_choice_once():
    screen = Screen(BRAM_IS_HIT, engine=example("express"))
    screen.press(" ")
    assert screen.text.count("Choose: Absorb a hit for Bram") == 1


def test_a_due_goes_by_its_title_in_the_order_on_the_card_and_as_a_turn_opens():
    screen = Screen(LANTERN, "add Ada pc init=5", "check Ada horror roll=99 damage=6")
    assert "due: Idea" in screen.text and "Idea?" in screen.text
    assert "Due for Ada: Idea." in screen.do("next").text


def test_an_amount_that_hurts_nobody_is_not_called_damage():
    table = Table(LANTERN, "add Ada pc")
    text = table.do("check Ada horror roll=99 damage=4").text
    assert "with 4 at stake" in text and "damage" not in text


@pytest.mark.parametrize("conditions", [(), ("effect Hesper blinded", "effect Drake restrained")])
def test_advantage_is_one_tab_from_the_roll(conditions):
    screen = Screen(*conditions, engine=example("pass"), size=SMALL)
    screen.desk.begin("check", who="Hesper", what="Longsword", target="Drake", start="roll", at_once=False)
    screen.press("17<tab>x")
    assert screen.desk.dialog.line() == "check Hesper Longsword roll=17 target=Drake adv=yes"


def test_hit_dice_are_one_tab_from_the_roll():
    screen = Screen("hurt Hesper 20", "rest 1h", engine=example("pass"), size=SMALL)
    screen.press('"14<tab>2<enter>')
    assert (screen.get("Hesper hp"), screen.get("Hesper hit_dice")) == (25, 1)


def test_a_phone_is_asked_for_a_save_by_its_title():
    gm = Seated("games 5e", "add Ada pc hp=30", "add Wyrm hp=9", 'stat Wyrm Breath "DC 15 dex_save 8 fire"')
    ada = gm.phone("ada")
    gm.form("use", who="Wyrm", ability="Breath", on="Ada")
    gm.press("<ctrl+r>")
    assert ada.asked == [("Dexterity save", "d20")]
    ada.answer(3)
    gm.command("effect Ada concentrating")
    gm.press("@<enter><ctrl+r>")
    assert gm.get("Ada hp") == 22 and ada.asked == [("Concentration save", "d20")]


def test_a_sheet_leaves_out_the_size_of_a_gauge_that_they_lack():
    def labels():
        return [line.label for group in own_sheet(table.session, "ada").groups for line in group.lines]

    table = Table("games 5e", "add Ada pc hp=9")
    assert "Legendary uses" not in labels() and "Init bonus" in labels()
    table.do("set Ada legendary_uses=2")
    assert "Legendary uses" in labels()


def test_a_fall_is_told_in_one_line():
    table = Table("games 5e", "add Ada pc hp=9", "hurt Ada 9")
    assert [text for text in told(table) if "unconscious" in text or "prone" in text] == [
        "Ada falls unconscious."
    ]


def test_a_condition_is_told_by_itself_where_the_file_has_no_words_for_it(tmp_path):
    body = 'conditions.dazed = {}\n[actions.slip]\noutcomes = [{ name = "slips", set = { dazed = true } }]'
    assert "Ada: dazed." in told(playing(tmp_path, body, "add Ada", "check Ada slip"))


def test_fates_roll_call_seats_everyone_and_rolls_nothing():
    screen = Screen(engine=example("express"))
    screen.press("i<enter>")
    assert {seat.who: seat.score for seat in screen.session.init.seats} == dict.fromkeys(
        screen.session.cast, 0
    )


def test_an_open_roll_is_told_by_its_title():
    table = Table("games 5e", "add Ada pc hp=9", "check Ada dex_save vs=5 roll=9 open")
    assert told(table)[-1] == "Ada, Dexterity save: success."


def test_where_nobody_has_health_plus_moves_the_first_gauge():
    screen = Screen(engine=example("vault"), size=SMALL)
    screen.press("+")
    assert screen.get("Marrow stress") == 7 and not screen.desk.dialog


def test_a_number_that_is_asked_may_be_given_as_a_stat():
    table = Table(engine=example("express"))
    assert "+4 = 5" in table.do("check Imogen overcome vs=1 rating=investigate roll=5").text
    assert "+3 = 5" in table.do("check Imogen overcome vs=1 rating=willpower roll=5").text
    assert "not a whole number" in table.refused("check Imogen overcome vs=1 rating=Concept")
    assert "no action of that name" in table.refused("check Imogen Shoot")


def test_fate_dice_need_nothing_between_their_signs():
    table = Table(engine=example("express"))
    assert "rolled 1 (1 1 −1 0)" in table.do("check Bram overcome vs=1 faces=++-0").text


@pytest.mark.parametrize("kind", ["fire", "force", "cold"])
def test_a_saves_damage_may_have_a_type_that_is_also_an_option(kind):
    table = Table("games 5e", f"add Ada hp=30 resists={kind}")
    table.do(f"check Ada dex_save vs=15 damage=8 {kind} roll=2")
    assert table.get("Ada hp") == 26


def test_the_party_is_listed_with_its_gauges_where_nobody_has_health():
    party = Screen(engine=example("vault")).text.partition("The party")[2]
    assert "Quill   Stress" in party and "2/9" in party


def test_a_correction_tells_of_a_gauge_that_is_back_at_its_start():
    table = Table("games blades", "add Arlo pc", "check Arlo resist faces=2")
    assert table.do("correct 1 check Arlo resist faces=6").text.endswith("\nArlo: Stress 4 → 0.")


def test_force_is_a_type_straight_after_damage_and_overrules_anywhere_else():
    table = Table("games 5e", "add Ada pc hp=30 resists=force", "weapon Ada Blast +3 1d10 force")
    table.do("hurt Ada 8 force", "hurt Ada 1 fire + 2 force")
    assert table.get("Ada hp") == 24 and table.get("Ada stat.Blast") == "+3 1d10 force"
    assert "Forced" in table.do("check Ada short_rest spend=2 force").text


def test_forcing_a_spent_ability_leaves_its_damage_its_own_type():
    screen = Screen("set Tam resists=fire", "use Drake Breath on=Hesper", engine=example("pass"))
    screen.press(":use Drake Breath on=Tam roll=6 damage=8<enter>!")
    assert screen.get("Tam hp") == 20
