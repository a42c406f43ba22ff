"""A GURPS turn on screen, and the keys that it takes."""

import pytest

from tests.gurps.fighters import FIGHTERS, ORC_HITS, ROUND
from tests.menu import Newcomer, nine
from tests.screen import example
from tracker.ui.far_corrections import open_correction


@pytest.fixture
def screen():
    screen = Newcomer(FIGHTERS)
    screen.select("Orc")
    return screen


def last_command(screen):
    return next(iter(screen.engine.history.live())).command


def fields(screen):
    """The names of the fields that the open form shows."""
    return [field.name for field in screen.desk.dialog.heads if field.text or not field.param.arg.form.rare]


@pytest.mark.parametrize(("digit", "kind"), [("2", "determined"), ("3", "strong"), ("4", "double")])
def test_all_out_attack_with_a_typed_roll(screen, digit, kind):
    assert screen.pick("Manoeuvre…", f"{digit}12<enter>") <= 7
    assert last_command(screen) == f"check Ada Sword roll=12 target=Orc maneuver={kind}"
    assert f"all-out {kind}" in screen.text


def test_a_shot_at_the_same_range_as_last_turn(screen):
    screen.pick("Ada attacks Orc", "rifle16<tab><tab><tab>7<enter>")
    screen.do(ROUND)
    screen.select("Orc")
    assert screen.pick("Ada attacks Orc with Rifle 37.5%", "8<enter>") <= 4
    assert last_command(screen) == "check Ada Rifle roll=8 target=Orc range=7"
    assert screen.press("F10<enter>") <= 4
    assert last_command(screen) == "check Ada Rifle roll=10 target=Orc range=7"


def test_the_range_follows_the_target_and_the_weapon(screen):
    screen.do(
        "check Ada Rifle target=Orc range=7 roll=16",
        "check Ada Rifle target=Imp range=20 fire=3 mod=2 roll=16",
    )
    screen.press("F")
    assert screen.desk.dialog.line() == "check Ada Rifle target=Orc range=7 fire=3"
    screen.press("<tab><tab>Imp")
    assert screen.desk.dialog.line() == "check Ada Rifle target=Imp range=20 fire=3"
    screen.press("<escape>")
    screen.do("check Ada Rifle target=Orc roll=16")
    screen.press("F")
    assert screen.desk.dialog.line() == "check Ada Rifle target=Orc"
    screen.press("<escape>Fsw")
    assert screen.desk.dialog.line() == "check Ada Sword target=Orc"


def test_after_aiming_the_attack_is_a_shot_and_the_card_counts_it(screen):
    screen.pick("Manoeuvre…", "7")
    screen.do(ROUND)
    screen.pick("Ada attacks Orc with Rifle 95.4%", "16<enter>")
    screen.select("Ada")
    screen.press("0")
    assert "5d pi  11/12 shots" in screen.text


def test_a_dodge_with_a_retreat(screen):
    screen.do("next", ORC_HITS)
    assert screen.pick("Ada retreats and dodges at 12 74.1%", "11<enter>") <= 5
    assert last_command(screen) == "check Ada Dodge roll=11 retreat"


@pytest.mark.parametrize(("typed", "part"), [("s", "skull"), ("fa", "face"), ("v", "vitals"), ("fo", "foot")])
def test_a_hit_location(screen, typed, part):
    plain = screen.pick("Ada attacks Orc", "7<enter>")
    assert screen.pick("Ada attacks Orc", f"7<tab>{typed}<enter>") <= plain + 3
    assert last_command(screen) == f"check Ada Sword roll=7 target=Orc at={part}"


def test_a_sign_still_starts_the_modifier_after_a_tab(screen):
    screen.press("F9<tab>-2<enter>")
    assert "−2 mod" in screen.text
    screen.press("V7<tab>+1<enter>")
    assert "+1 mod" in screen.text


def test_a_gm_who_uses_none_of_it_sees_no_more_fields(screen):
    screen.press("'")
    usual = fields(screen)
    assert usual == ["who", "what", "roll", "mod", "target", "at", "vs", "open"]
    assert "More" not in screen.text
    screen.press("<escape>F")
    assert len(fields(screen)) <= len(usual)
    screen.press("9<enter>V")
    assert len(fields(screen)) <= len(usual)


@pytest.mark.parametrize(
    ("play", "line"),
    [
        (ORC_HITS, "Dodge 9 (37.5%) · Parry 10 (50%) · Block 11 (62.5%)"),
        (f"{ORC_HITS}\ncheck Ada block roll=5\n{ORC_HITS} deceptive=1", "Dodge 8 (25.9%) · Parry 9 (37.5%)"),
        ("check Ada Rifle target=Orc roll=9", "Dodge 8 (25.9%)"),
        (f"maneuver Ada double\n{ORC_HITS}", "no defence"),
    ],
)
def test_the_waiting_line_shows_each_defence_that_is_allowed(screen, play, line):
    screen.do(play)
    screen.draw()
    assert line in screen.text and f"{line} ·" not in screen.text


def test_no_retreat_is_offered_from_a_shot(screen):
    screen.do("check Ada Rifle target=Orc roll=9")
    screen.press(" ")
    assert not any("retreats" in row for row in nine(screen).values())


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        ("62", "maneuver Ada defense raise=parry"),
        ("7", "maneuver Ada aim target=Orc"),
        ("8", "maneuver Ada evaluate target=Orc"),
        ("99<tab>12<enter>", "feint Ada Orc Sword roll=9 vs=12"),
        ("conc<enter>", "maneuver Ada concentrate"),
    ],
)
def test_the_other_manoeuvres(screen, keys, command):
    screen.pick("Manoeuvre…", keys)
    assert last_command(screen) == command


def test_reloading_is_offered_and_a_long_shot_is_dealt_at_half(screen):
    screen.do("check Ada Rifle target=Orc range=50 mod=8 roll=12")
    screen.press("L21<enter>")
    assert screen.get("Orc hp") == 30
    screen.pick("Ada reloads", "<enter>")
    assert screen.get("Ada shots.Rifle") == 12


def test_the_effect_picker_offers_manoeuvres_in_place_of_the_words(screen):
    screen.press("eaim<enter>")
    assert (screen.get("Orc maneuver"), screen.get("Orc effects")) == ("aim", [])
    screen.press("eall-out<enter>")
    assert screen.get("Orc maneuver") == "determined"


def test_a_correction_can_add_a_retreat(screen):
    screen.do(ORC_HITS, "check Ada dodge roll=11")
    open_correction(screen.desk, 1)
    screen.press("<tab> <enter>")
    assert screen.get("waiting") == []


def test_the_ambush_shows_a_manoeuvre_a_shot_and_a_spell():
    screen = Newcomer(engine=example("ambush"))
    screen.press("i<enter>n")
    screen.select("Corvin")
    screen.pick("Manoeuvre…", "7")
    screen.press("n" * 8)
    screen.select("Corvin")
    screen.pick("Wren attacks Corvin with Bow", "9<tab><tab><tab>10<enter>")
    assert "Bow 15 +2 Aim −4 range = 13" in screen.text
    screen.do("cast Odile Daze roll=10")
    assert screen.get("Odile fp") == 10


def test_a_hit_that_allows_no_defence_offers_only_its_damage(screen):
    screen.do("maneuver Orc determined", "check Ada Sword target=Orc roll=9")
    screen.draw()
    assert "no defence" in screen.text and "V defend" not in screen.text
    screen.pick("Damage: Ada's hit on Orc", "5<enter>")
    assert screen.get("Orc hp") == 33
