"""What a player sends unasked: a line of their sheet, a move on the map, or a bare number."""

import json

import pytest

from tests.web.phones import ARMIES, DEBATE, FIGHT, T13, Seated

ACCEPT = "@<enter>"


@pytest.fixture
def gm():
    return Seated(FIGHT, "add Lurker hidden hp=5 init=1", "set Orc alias=Brute")


@pytest.fixture
def jarl(gm):
    return gm.phone("jarl")


def test_a_line_of_the_sheet_opens_its_form_filled_in(gm, jarl):
    pad = jarl.pad(about="line", key=jarl.key_of("Axe"))
    assert pad["targets"] == ["Brute", "Sora"] and pad["dice"][0]["highest"] == 18
    before = gm.session
    assert not any(jarl.offer("Axe", 9, target=name) for name in ("Orc", "Lurker", "Nobody"))
    assert jarl.offer("Axe", 9, target="Brute") and gm.session is before
    assert gm.press(ACCEPT) == 2 and gm.last == "check Jarl Axe roll=9 target=Orc"


def test_a_spell_is_offered_as_a_casting_and_keeps_its_roll_while_the_gm_gives_the_cost(gm, jarl):
    gm.command('set Jarl spells="Light=12"')
    assert jarl.offer("Light", 9)
    gm.press(f"{ACCEPT}2<enter>")
    assert gm.last == "cast Jarl Light cost=2 roll=9" and jarl.lines == ["Light 9: used"]


def test_a_rule_files_action_is_offered_and_the_gm_supplies_what_it_asks():
    gm = Seated("games fate", "add Ada pc")
    ada = gm.phone("ada")
    assert ada.pad(about="line", key=ada.key_of("Overcome"))["dice"][0]["words"] == "4dF"
    assert not ada.offer("Overcome", -5) and ada.offer("Overcome", -1)
    gm.press(f"{ACCEPT}2")
    gm.click(gm.find("ating"))
    gm.press("3<enter>")
    assert gm.last == "check Ada overcome roll=2 vs=2 rating=3" and ada.lines == ["Overcome -1: used"]


def test_an_offer_of_what_was_asked_for_is_its_answer(gm, jarl):
    gm.form("check", who="Jarl", what="Per", mod="3")
    gm.press("<ctrl+r>")
    jarl.offer("Perception", 9)
    gm.press(ACCEPT)
    assert gm.last == "check Jarl Per roll=9 mod=3" and jarl.lines == ["Perception 9: used"]


def test_a_parry_offered_in_place_of_a_dodge_ends_the_question(gm, jarl):
    gm.command("check Orc Club roll=9 target=Jarl")
    gm.press("<ctrl+r>")
    jarl.offer("Parry", 7)
    gm.press(ACCEPT)
    assert jarl.lines == ["Parry 7: used", "Dodge : lapsed"]


def test_a_second_offer_replaces_the_first_and_a_double_tap_counts_once(gm, jarl):
    assert jarl.offer("DX", 7, tap="a") and jarl.offer("DX", 7, tap="a") and jarl.offer("DX", 8)
    assert jarl.lines == ["DX 8: waiting", "DX 7: not used"]


def test_a_hidden_handicap_does_not_show_in_the_dice_to_roll():
    gm = Seated(T13, "hide Kev handicaps", "trigger Kev Rude")
    kev = gm.phone("kev")
    assert len(kev.pad(about="line", key=kev.key_of("Awe"))["dice"]) == 1 and kev.offer("Awe", 5)
    gm.press(ACCEPT)
    assert gm.last.startswith("check Kev Awe roll=5,") and kev.lines == ["Awe 5: used"]


def test_an_offer_lapses_when_the_gm_types_its_number_and_not_for_another_check(gm, jarl):
    jarl.offer("DX", 7)
    gm.command("check Jarl DX", "check Jarl DX roll=8")
    assert jarl.lines == ["DX 7: waiting"]
    gm.command("check Jarl DX roll=7")
    assert jarl.lines == ["DX 7: not used"]


def test_a_number_that_comes_after_enter_is_not_said_to_be_used(gm, jarl):
    gm.command("maneuver Jarl determined")
    jarl.offer("Dodge", 6)
    gm.press(ACCEPT)  # It is forbidden, and `!` forces the command as it then was.
    jarl.offer("Dodge", 4)
    gm.press("!")
    assert "roll=6" in gm.last and jarl.lines == ["Dodge 4: not used", "Dodge 6: used"]


def test_a_move_is_offered_with_its_target_and_skill(gm, jarl):
    assert jarl.pad(about="move") is None
    gm.command(*DEBATE.splitlines(), "place Lurker Wary")
    pad = jarl.pad(about="move")
    assert {move["key"] for move in pad["moves"]} == {"move", "pull", "rattle", "stigmatize", "compel"}
    assert pad["aims"] == {"state": ["Wary", "Curious", "Won"], "target": ["Brute", "Sora"]}
    assert ("Diplomacy", "12") in pad["skills"]
    assert not any(secret in json.dumps(pad) for secret in ("Lurker", "Orc"))

    move = {"about": "move", "key": "pull", "target": "Brute", "skill": "Diplomacy", "numbers": ["6"]}
    for wrong in (
        {"key": "remove"},
        {"target": "Lurker"},
        {"skill": "30"},
        {"key": "move", "target": "Brute"},
    ):
        assert not jarl.tell(**move | wrong)
    assert jarl.tell(**move)
    assert gm.press(ACCEPT) == 2 and gm.last.startswith("pull Jarl Orc Diplomacy Will roll=6")
    assert jarl.lines == ["Move other, Diplomacy 6: used"]


def test_a_move_may_use_a_skill_at_its_default(gm, jarl):
    gm.command(*DEBATE.splitlines(), "skill Jarl Brawling 13")
    skills = jarl.pad(about="move")["skills"]
    assert skills.index(("Fast-Talk", "5")) < skills.index(("Brawling", "13"))
    assert jarl.tell(about="move", key="pull", target="Brute", skill="Fast-Talk", numbers=["6"])
    gm.press("@")
    assert "Jarl: Fast-Talk 5 (IQ−5)" in gm.text


def test_no_default_is_offered_that_a_hidden_attribute_gives(gm, jarl):
    gm.command(*DEBATE.splitlines(), "hide Jarl will")
    skills = dict(jarl.pad(about="move")["skills"])
    assert "Fast-Talk" in skills and "Intimidation" not in skills


def test_a_move_keeps_its_roll_while_the_gm_supplies_what_the_target_lacks(gm, jarl):
    gm.command(*DEBATE.splitlines(), "add Clerk", "place Clerk Wary")
    assert jarl.tell(about="move", key="pull", target="Clerk", skill="Diplomacy", numbers=["6"])
    gm.press(f"{ACCEPT}10<enter>")
    assert "roll=6" in gm.last and jarl.lines == ["Move other, Diplomacy 6: used"]


def test_a_damage_roll_never_fills_the_next_attack(gm, jarl):
    gm.command("check Jarl Axe roll=9 target=Orc")
    jarl.bare(11)
    gm.form("check", who="Jarl", what="Axe", target="Orc")
    assert "roll=" not in gm.desk.dialog.line()
    gm.press("<escape>")
    gm.command("hurt Orc 11 cut")
    assert jarl.lines == ["Roll 11: not used"] and "Lapsed:  Jarl roll 11" in gm.text


@pytest.mark.parametrize("keys", ["L<enter>", ACCEPT])
def test_a_bare_number_fills_their_damage(gm, jarl, keys):
    gm.command("check Jarl Axe roll=9 target=Orc")
    jarl.bare(11)
    gm.press(keys)
    assert gm.last.endswith("roll=11") and jarl.lines == ["Roll 11: used"]


def test_a_bare_number_lapses_when_their_turn_ends_and_not_before(gm, jarl):
    sora = gm.phone("sora")
    jarl.bare(11)
    sora.bare(12)
    gm.press("n")
    assert jarl.lines == ["Roll 11: not used"] and sora.lines == ["Roll 12: waiting"]
    gm.press("nn")
    assert sora.lines == ["Roll 12: not used"]


def test_a_party_check_takes_the_rolls_sent(gm, jarl):
    jarl.bare(11)
    gm.phone("sora").offer("Perception", 5)
    gm.press("%per<enter>")
    assert gm.last == "check party per roll=11,5"


@pytest.mark.parametrize("amount", ["", "2", "1d6"])
def test_stress_does_not_spend_a_waiting_roll(amount):
    gm = Seated(T13)
    gm.desk.select("kev")
    gm.phone("kev").bare(4)
    gm.press(f"S{amount}<enter>")
    assert gm.last.startswith("stress Kev") and "roll=" not in gm.last
    assert gm.phone("kev").lines == ["Roll 4: waiting"]


def test_a_bare_number_fills_only_a_roll_of_theirs_that_could_give_it(gm, jarl):
    gm.command(*DEBATE.splitlines())
    jarl.bare(19)
    gm.form("check", who="Jarl", what="DX")
    assert "roll=" not in gm.desk.dialog.line()
    gm.press("<escape>")
    jarl.bare(9)
    gm.form("pull", who="Orc", target="Jarl", skill="Diplomacy", resist="Will")
    assert gm.desk.dialog.line().endswith("Will vs=9")


def test_one_bare_number_is_used_once():
    gm = Seated(ARMIES)
    gm.phone("ada").bare("00")
    for has_it in (True, False):
        gm.form("check", who="Ada", what="Mind")
        gm.press("<enter>")
        assert ("roll=00" in gm.last) == has_it


@pytest.mark.parametrize(
    "wrong",
    [
        {"numbers": ["2"]},
        {"numbers": ["19"]},
        {"numbers": ["9", "9"]},
        {"numbers": []},
        {"numbers": "9"},
        {"numbers": [9]},
        {"numbers": ["9 force"]},
        {"numbers": ["٩"]},
        {"numbers": ["9.5"], "is_score": True},
        {"key": ["x"]},
        {"key": "remove Orc"},
        {"about": "command"},
        {"about": "asked"},
        {"kind": "other"},
        {"tap": ""},
        {"who": "Sora"},
    ],
)
def test_anything_else_is_refused_and_leaves_no_trace(gm, jarl, wrong):
    assert not jarl.tell(**{"about": "line", "key": jarl.key_of("DX"), "numbers": ["9"]} | wrong)
    assert not gm.desk.inbox.slips


def test_a_phone_learns_nothing_of_another_players_rolls():
    parts = []
    for is_busy in (False, True):
        gm = Seated(FIGHT)
        if is_busy:
            gm.phone("sora").offer("DX", 9)
            gm.press(ACCEPT)
        gm.form("check", who="party" if is_busy else "Jarl", what="Per")
        gm.press("<ctrl+r>")
        parts.append(json.dumps(gm.phones.parts("jarl")))
    assert parts[0] == parts[1]


def test_an_offer_waits_while_the_gm_prepares_a_scene(gm, jarl):
    gm.command("prepare Lair")
    assert jarl.offer("DX", 9)
    gm.press("@")
    assert "That roll is for the table" in gm.text
    gm.command("prepare off")
    gm.press(ACCEPT)
    assert gm.last == "check Jarl DX roll=9"
