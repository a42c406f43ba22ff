"""The GM asks for a roll, and the answer goes to that roll and no other."""

import json

import pytest

from tests.screen import Screen
from tests.web.phones import ARMIES, DEBATE, FIGHT, T13, Seated

ASK, ACCEPT = "<ctrl+r>", "@<enter>"
ORC_HITS = "check Orc Club roll=9 target=Jarl"


@pytest.fixture
def gm():
    return Seated(FIGHT)


@pytest.fixture
def jarl(gm):
    return gm.phone("jarl")


def test_asking_from_a_form_takes_one_key_and_accepting_two(gm, jarl):
    gm.form("check", who="Jarl", what="Per", mod="-2", open="yes")
    assert "Ctrl+R ask the player" in gm.text
    before = gm.session
    assert gm.press(ASK) == 1 and not gm.desk.dialog
    assert (
        jarl.asked == [("Perception", "3d6")]
        and gm.phone("sora").asked == []
        and "Asked:  Jarl Perception …" in gm.text
    )
    assert jarl.answer(9) and jarl.lines == ["Perception 9: waiting"] and gm.session is before
    assert "Sent in:  Jarl Perception 9  @ take it" in gm.text
    assert gm.press(ACCEPT) == 2 and gm.last == "check Jarl Per roll=9 mod=-2 open"
    assert jarl.lines == ["Perception 9: used"] and jarl.part["lines"][0]["outcome"] == "Jarl, Per: success."
    assert "Sent in" not in gm.text


def test_asking_is_not_offered_for_a_hit_that_allows_no_defence(gm):
    gm.command(ORC_HITS)
    assert "Ctrl+R ask" in gm.text
    gm.command("maneuver Jarl determined")
    assert "no defence" in gm.text and "Ctrl+R ask" not in gm.text


def test_a_secret_check_has_no_outcome_and_an_undo_frees_the_number(gm, jarl):
    gm.form("check", who="Jarl", what="Per")
    gm.press(ASK)
    jarl.answer(9)
    gm.press(ACCEPT)
    assert jarl.part["lines"][0]["outcome"] == ""
    gm.command("undo")
    assert jarl.lines == ["Perception 9: not used"]
    gm.command("redo")
    assert jarl.lines == ["Perception 9: used"]


@pytest.mark.parametrize(
    ("rewrite", "state", "outcome"),
    [
        ("retract 2", "not used", ""),
        ("retract 3 also=2", "not used", ""),
        ("correct 2 check Jarl Per roll=12 open", "not used", ""),
        ("correct 2 check Jarl Per roll=12 mod=9 open", "not used", ""),
        ("correct 2 check Sora Per roll=9 open", "not used", ""),
        ("correct 2 hurt Jarl 9", "not used", ""),
        ("correct 2 check Jarl Per roll=9 mod=-4 open", "used", ""),
        ("correct 2 check Jarl Per roll=9", "used", ""),
        ("correct 3 hurt Orc 2", "used", "Jarl, Per: success."),
        ("retract 1", "used", "Jarl, Per: success."),
    ],
)
def test_the_phone_follows_a_rewriting_of_the_past(gm, jarl, rewrite, state, outcome):
    def line():
        (line,) = jarl.part["lines"]
        return line["state"], line["outcome"]

    gm.command("hurt Orc 1")
    gm.form("check", who="Jarl", what="Per", open="yes")
    gm.press(ASK)
    jarl.answer(9)
    gm.press(ACCEPT)
    gm.command("hurt Orc 3", rewrite)
    assert line() == (state, outcome)
    gm.command("undo")
    assert line() == ("used", "Jarl, Per: success.")
    gm.command("redo")
    assert line() == (state, outcome)


def test_a_restore_to_before_a_roll_leaves_it_not_used(gm, jarl):
    early = gm.session
    gm.form("check", who="Jarl", what="Per")
    gm.press(ASK)
    jarl.answer(9)
    gm.press(ACCEPT)
    gm.command("hurt Orc 1")
    before = gm.session
    gm.engine.replace(early, "Restored.", back_to=early.revision)
    gm.desk.follow(before)
    assert jarl.lines == ["Perception 9: not used"]
    gm.command("undo")
    assert jarl.lines == ["Perception 9: used"]


def test_correcting_one_roll_of_a_group_leaves_the_others_used(gm, jarl):
    sora = gm.phone("sora")
    gm.press(f"%per{ASK}")
    jarl.answer(6)
    sora.answer(15)
    gm.press(ACCEPT)
    gm.command("correct 1 check party per roll=6,5")
    assert jarl.lines == ["Perception 6: used"] and sora.lines == ["Perception 15: not used"]


def test_correcting_one_row_of_a_roll_call_leaves_the_others_used():
    gm = Seated(ARMIES, "add Bo pc")
    ada, bo = gm.phone("ada"), gm.phone("bo")
    gm.press(f"i{ASK}")
    assert ada.answer(31) and bo.answer("6.25")
    gm.press(ACCEPT)
    gm.command(f"correct 1 {gm.last.replace('6.25', '7')}")
    assert ada.lines == ["Initiative 31: used"] and bo.lines == ["Initiative 6.25: not used"]


def test_an_answer_interrupts_nothing(gm, jarl):
    gm.form("check", who="Jarl", what="Per")
    gm.press(f"{ASK}:note Orc lim")
    jarl.answer(9)
    gm.press("ps<enter>")
    assert gm.get("Orc notes") == ["limps"] and jarl.lines == ["Perception 9: waiting"]


def test_an_exchange_is_asked_for_from_what_waits(gm, jarl):
    gm.command(ORC_HITS)
    assert "Ctrl+R ask" in gm.text
    assert gm.press(ASK) == 1 and jarl.asked == [("Dodge", "3d6")] and "Ctrl+R" not in gm.text
    jarl.answer(8)
    assert gm.press(ACCEPT) == 2 and not gm.session.waiting

    gm.command("check Jarl Axe roll=9 target=Orc")
    gm.press(ASK)
    assert jarl.asked == [("Damage", "2d6+1")]
    gm.command("check Orc Dodge roll=14")
    assert not jarl.answer(14) and jarl.answer(11)
    gm.press(ACCEPT)
    assert gm.get("Orc hp") == 40 - 16 and jarl.lines[0] == "Damage 11: used"


def test_space_and_the_list_of_what_waits_offer_to_ask(gm, jarl):
    gm.command(ORC_HITS)
    gm.press(" ")
    x, y = gm.find("Ask Jarl to roll Dodge")
    assert "Ctrl+R" in gm.text
    gm.click((x, y))
    assert jarl.asked == [("Dodge", "3d6")]
    jarl.answer(8)
    gm.press(" ")
    gm.click(gm.find("Take: Jarl Dodge 8"))
    gm.press("<enter>")
    assert jarl.lines == ["Dodge 8: used"]

    gm.command(ORC_HITS)
    assert gm.press(f"${ASK}") == 2 and jarl.asked == [("Dodge", "3d6")]


def test_an_answer_meets_its_own_blow_though_another_has_landed_since(gm, jarl):
    gm.command(ORC_HITS)
    gm.press(ASK)
    gm.command("check Orc Club roll=10 target=Jarl")
    _, second = gm.session.waiting.values()
    jarl.answer(8)
    gm.form("check", who="Jarl", what="Dodge")
    assert "roll=" not in gm.desk.dialog.line()
    gm.press(f"<escape>{ACCEPT}")
    assert list(gm.session.waiting.values()) == [second]


@pytest.mark.parametrize(
    "ending", ["undo", "waive Jarl hit", "hurt Jarl 2", "check Jarl Parry roll=16", "bench Jarl", "end scene"]
)
@pytest.mark.parametrize("has_answered", [False, True])
def test_a_question_lapses_in_sight_with_what_it_was_for(gm, jarl, ending, has_answered):
    gm.command(ORC_HITS)
    gm.press(ASK)
    if has_answered:
        jarl.answer(8)
    gm.command(ending)
    assert "Lapsed:  Jarl Dodge" in gm.text and jarl.asked == []
    assert jarl.lines == ["Dodge 8: not used" if has_answered else "Dodge : lapsed"]
    gm.command("announce Dawn")
    assert "Lapsed" not in gm.text


@pytest.mark.parametrize(
    ("line", "lapses"),
    [
        ("check Jarl Perception roll=9 mod=-2", True),
        ("check party per mod=-2", True),
        ("check Jarl Per", False),
        ("check Jarl DX mod=-2", False),
        ("check Sora Per mod=-2", False),
    ],
)
def test_a_question_lapses_when_a_typed_command_makes_that_roll(gm, jarl, line, lapses):
    gm.form("check", who="Jarl", what="Per", mod="-2")
    gm.press(ASK)
    gm.command(line)
    assert jarl.lines == (["Perception : lapsed"] if lapses else []) and ("Lapsed" in gm.text) == lapses


def test_a_call_for_initiative_lapses_for_whoever_is_given_a_score(gm, jarl):
    gm.press(f"i{ASK}")
    gm.command("init Jarl 3", "next")
    assert jarl.asked == [] and gm.phone("sora").asked == [("Initiative",)]


def test_of_two_like_questions_each_keeps_its_own_answer(gm, jarl):
    for terms in ({"mod": "-2"}, {}):
        gm.form("check", who="Jarl", what="Per", **terms)
        gm.press(ASK)
    jarl.answer(9, which=1)
    gm.press(" ")
    gm.click(gm.find("Asked: Jarl Perception"))
    assert gm.desk.dialog.line() == "check Jarl Per mod=-2"
    jarl.answer(5)
    gm.press("<enter>")
    assert gm.last == "check Jarl Per roll=5 mod=-2"
    gm.press(ACCEPT)
    assert gm.last == "check Jarl Per roll=9"


def test_asking_the_party_passes_over_a_guest_whose_name_starts_so(gm, jarl):
    gm.command('add "Party Guest" iq=10')
    gm.press(f"/guest<enter>{ASK}per{ASK}")
    assert jarl.asked == [("Perception", "3d6")]


def test_a_question_follows_a_rename_and_keeps_its_target(gm, jarl):
    gm.form("check", who="Jarl", what="Axe", target="Orc")
    gm.press(ASK)
    gm.command("rename Jarl Earl", "rename Orc Grug", "add Orc hp=5", "add Jarl hp=5", "next")
    jarl.answer(9)
    gm.press(ACCEPT)
    assert gm.last == "check Earl Axe roll=9 target=Grug"


@pytest.mark.parametrize("other", [{"who": "Sora"}, {"what": "DX"}, {"target": "Sora"}, {"mod": "2"}])
def test_an_answer_fills_no_other_form(gm, jarl, other):
    asked = {"who": "Jarl", "what": "Axe", "target": "Orc", "mod": "-1"}
    gm.form("check", **asked)
    gm.press(ASK)
    jarl.answer(9)
    gm.form("check", **asked | other)
    assert "roll=" not in gm.desk.dialog.line()
    gm.press("<escape>")
    gm.form("check", **asked)
    assert "roll=9" in gm.desk.dialog.line() and "Jarl sent 9." in gm.text


def test_the_gm_may_change_the_modifier_type_over_it_or_turn_it_down(gm, jarl):
    for keys, last, line in [
        ("@-2<enter>", "check Jarl Per roll=9 mod=-2", "Perception 9: used"),
        ("@12<enter>", "check Jarl Per roll=12", "Perception 9: not used"),
        ("@<ctrl+x>", "check Jarl Per roll=12", "Perception 9: not used"),
    ]:
        gm.form("check", who="Jarl", what="Per")
        gm.press(ASK)
        jarl.answer(9)
        gm.press(keys)
        assert (gm.last, jarl.lines[0]) == (last, line) and not gm.desk.dialog


def test_escape_leaves_an_answer_waiting_and_the_key_goes_on_to_the_next(gm, jarl):
    jarl.offer("DX", 7)
    gm.phone("sora").offer("IQ", 8)
    gm.press(f"@<escape>{ACCEPT}")
    assert gm.last == "check Sora IQ roll=8" and jarl.lines == ["DX 7: waiting"]


def test_a_party_check_gathers_each_answer(gm, jarl):
    gm.press("%per")
    assert "Ctrl+R ask the players" in gm.text
    assert gm.press(ASK) == 1
    gm.phone("sora").answer(15)
    jarl.answer(6)
    assert "Perception: Jarl 6, Sora 15" in gm.text
    assert gm.press(ACCEPT) == 2 and gm.last == "check party per roll=6,15"


def test_in_a_party_check_the_gm_types_for_one_and_the_silent_are_rolled_for():
    gm = Seated(FIGHT, "add Bo pc per=10", "add Cy pc hp=3", "add Di pc per=9", without=["bo"])
    gm.press(f"%per{ASK}")
    assert gm.phone("cy").asked == []
    gm.phone("di").answer(18)
    gm.phone("jarl").answer(3)
    gm.press("@<tab>4 5<enter>")
    assert "Bo makes 1 roll here" in gm.text
    gm.press("4<enter>")
    jarls, soras, bos, dis = gm.last.partition("roll=")[2].split(",")
    assert (jarls, bos, dis) == ("3", "4", "18") and 3 <= int(soras) <= 18
    assert gm.phone("sora").lines == ["Perception : lapsed"] and gm.phone("di").lines == [
        "Perception 18: used"
    ]


def test_both_sides_of_a_contest_are_asked_for_their_own_roll():
    gm = Seated(FIGHT, DEBATE, "place Sora Wary")
    gm.form("pull", who="Jarl", target="Sora", skill="Diplomacy", resist="Will")
    gm.press(ASK)
    assert gm.phone("jarl").asked == [("Diplomacy", "3d6")] and gm.phone("sora").asked == [("Will", "3d6")]
    gm.phone("sora").answer(14)
    gm.phone("jarl").answer(7)
    gm.press(ACCEPT)
    assert "roll=7" in gm.last and "vs=14" in gm.last


def test_two_rolls_and_a_minus_keep_their_places():
    gm = Seated(T13, "trigger Kev Rude")
    kev, lia = gm.phone("kev"), gm.phone("lia")
    gm.form("check", who="party", what="Awe")
    gm.press(ASK)
    assert kev.asked == [("Awe", "2d6", "2d6")] and lia.asked == [("Awe", "2d6")]
    assert not kev.answer(5) and kev.answer(5, 11)
    gm.press(ACCEPT)
    assert gm.last.startswith("check party Awe roll=5,11,") and kev.lines == ["Awe 5,11: used"]

    gm.form("check", who="Kev", what="Luck")
    gm.press(ASK)
    assert not kev.answer(-5) and kev.answer(-3)
    gm.press(ACCEPT)
    assert gm.last == "check Kev Luck roll=-3"


def test_a_roll_call_asks_for_a_d100_or_a_score():
    gm = Seated(ARMIES, "add Bo pc")
    ada, bo = gm.phone("ada"), gm.phone("bo")
    gm.press(f"i{ASK}")
    assert ada.asked == [("Initiative", "d100")] and bo.asked == [("Initiative",)]
    assert not ada.answer(101) and ada.answer("00") and bo.answer("6.25")
    assert gm.press(ACCEPT) == 2
    assert {seat.who: seat.score_text for seat in gm.session.init.seats}.items() > {
        ("ada", "100f"),
        ("bo", "6.25"),
    }

    gm.press(f"I{ASK}")
    assert ada.answer(70, is_score=True)
    gm.press(ACCEPT)
    assert gm.session.wit.seat("ada").score_text == "70"


def test_a_psych_defence_and_a_madness_check_are_called_on_d100():
    gm = Seated(ARMIES, "defend Ada 50")
    ada = gm.phone("ada")
    gm.command("psych Vane Ada 60 roll=32")
    assert gm.press(ASK) == 1 and ada.asked == [("Defence", "d100")]
    ada.answer("07")
    gm.press(ACCEPT)
    assert "vs=7" in gm.last and ada.lines == ["Defence 7: used"]

    gm.form("madness", who="Ada", meter="violence", rank="3")
    gm.press(ASK)
    ada.answer(41)
    gm.press(ACCEPT)
    assert gm.last == "madness Ada violence 3 roll=41"


def test_a_due_roll_is_named(gm, jarl):
    gm.command("hurt Jarl 8 cr")
    gm.press(ASK)
    assert jarl.asked == [("Knockdown", "3d6")]


@pytest.mark.parametrize(
    ("setup", "what", "told"),
    [
        ("announce Dawn", "13", ("Check", "3d6")),
        ("stat Jarl Taint 1d20+17", "Taint", ("Check", "d20")),
        ("hide Jarl skills", "Diplomacy", ("Check", "3d6")),
    ],
)
def test_a_question_holds_nothing_that_their_sheet_does_not(gm, jarl, setup, what, told):
    gm.command(setup)
    gm.form("check", who="Jarl", what=what, mod="-19")
    gm.press(ASK)
    assert jarl.asked == [told]
    assert jarl.answer(10)
    assert not any(secret in json.dumps(jarl.part) for secret in (what, "17", "19"))
    gm.press(ACCEPT)
    assert f"roll={8 if what == 'Taint' else 10} " in gm.last


def test_the_damage_of_a_hidden_weapon_is_asked_as_bare_dice(gm, jarl):
    gm.command("hide Jarl weapons", "check Jarl Axe roll=9 target=Orc")
    gm.press(ASK)
    assert jarl.asked == [("Damage", "2d6")] and jarl.answer(10)
    gm.press(ACCEPT)
    assert gm.last.endswith("roll=11")


@pytest.mark.parametrize("is_asked", [True, False])
def test_the_throw_that_a_secret_adds_is_not_asked_for_and_is_rolled_once(is_asked):
    gm = Seated("games 5e", "add Ada pc hp=20 dex=16", "effect Ada restrained secret")
    ada = gm.phone("ada")
    if is_asked:
        gm.form("check", who="Ada", what="dex_save", vs="15")
        gm.press(ASK)
        assert ada.asked == [("Dexterity save", "d20")] and ada.answer(18)
    else:
        assert ada.offer("Dexterity save", 18)
    opening = "@" if is_asked else "@<enter>15"  # An offer lacks the number to reach.
    gm.press(opening)
    line = gm.desk.dialog.line()
    assert "roll=21," in line and "Ada sent 18; the rest is rolled for them." in gm.text
    gm.press(f"<escape>{opening}<enter>")
    assert gm.last == line
    assert "with disadvantage rolled 18 and" in gm.desk.message.text
    assert ada.lines == ["Dexterity save 18: used"]


def test_a_secret_effects_roll_is_not_named(gm, jarl):
    gm.command("effect Jarl Venom secret damage=1d6+2", "next", "next", "next")
    gm.press(ASK)
    assert jarl.asked == [("Check", "d6")]
    jarl.answer(3)
    gm.press(ACCEPT)
    assert gm.get("Jarl hp") == 14 - 5


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"who": "Orc", "what": "Per"}, "No player has a seat as Orc"),
        ({"who": "Jarl"}, "Skill is needed first"),
        ({"who": "Jarl", "what": "Axe", "target": "Zed"}, 'no character "Zed"'),
    ],
)
def test_a_form_with_nobody_to_ask_stays_and_says_why(gm, values, why):
    gm.form("check", **values)
    assert "Ctrl+R" not in gm.text
    gm.press(ASK)
    assert why in gm.text and gm.desk.dialog and not gm.desk.inbox.slips


def test_what_their_sheet_lacks_is_supplied_on_the_way(gm):
    gm.form("check", who="Sora", what="Parry")
    gm.press(f"{ASK}11<enter>")
    assert gm.phone("sora").asked == [("Parry", "3d6")] and not gm.desk.dialog


def test_a_feint_asks_both_sides(gm, jarl):
    gm.form("feint", who="Jarl", target="Sora", weapon="Axe")
    gm.press(ASK)
    assert jarl.asked == [("Feint", "3d6")] and gm.phone("sora").asked == [("Defence", "3d6")]
    assert jarl.answer(6) and gm.phone("sora").answer(12)
    gm.press(ACCEPT)
    assert gm.last == "feint Jarl Sora Axe roll=6 vs=12"


def test_with_no_seats_the_key_says_how_to_get_some():
    gm = Screen(FIGHT)
    gm.press(ASK)
    assert "No player has a seat yet. & shows the code" in gm.text
    gm.press("@")
    assert "No player has sent a roll" in gm.text


def test_with_nothing_waiting_the_key_opens_a_check_to_ask_for(gm, jarl):
    gm.desk.select("jarl")
    gm.press(f"{ASK}will{ASK}")
    assert jarl.asked == [("Will", "3d6")]


def test_a_spell_and_first_aid_are_asked_for_by_what_they_declare(gm, jarl):
    gm.command('set Jarl spells="Light=15"', "hurt Sora 4")
    gm.form("cast", who="Jarl", spell="Light", cost="2")
    gm.press(ASK)
    assert jarl.asked == [("Light", "3d6")] and jarl.answer(10)
    gm.press(ACCEPT)
    assert gm.last == "cast Jarl Light cost=2 roll=10"

    gm.form("treat", who="Jarl", patient="Sora", dice="1d-3")
    gm.press(ASK)
    assert jarl.asked == [("First aid", "3d6"), ("Healing roll", "1d6−3")]
    assert jarl.answer(5) and jarl.answer(-1)
    gm.press(ACCEPT)
    assert gm.last == "treat Jarl Sora 1d-3 roll=5 amount=-1"


def test_a_rule_files_check_is_asked_on_its_own_dice_and_the_bonus_is_added():
    gm = Seated("games 5e", "add Ada pc hp=20", "set Ada dex=16")
    ada = gm.phone("ada")
    gm.form("check", who="Ada", what="dex_save", vs="15")
    gm.press(ASK)
    assert ada.asked == [("Dexterity save", "d20")] and not ada.answer(21) and ada.answer(12)
    gm.press(ACCEPT)
    assert gm.last == "check Ada dex_save roll=15 vs=15"

    gm.form("check", who="Ada", what="dex_save", vs="15", start="adv")
    gm.press(f"yes{ASK}")
    assert ada.answer(4, 17)
    gm.press(ACCEPT)
    assert gm.last == "check Ada dex_save roll=7,20 vs=15 adv=yes" and "so 17" in gm.desk.message.text


def test_the_saves_against_an_ability_are_asked_of_each_target():
    breath = 'stat Orc Breath "DC 13 dex_save 2d6 fire, half"'
    gm = Seated("games 5e", "add Ada pc hp=20 dex=16", "add Bo pc hp=20", "add Orc hp=9", breath)
    ada = gm.phone("ada")
    bo = gm.phone("bo")
    gm.form("use", who="Orc", ability="Breath", on="party", damage="8")
    gm.press(ASK)
    assert ada.asked == bo.asked == [("Dexterity save", "d20")]
    assert bo.answer(12) and ada.answer(10)
    gm.press(ACCEPT)
    assert "roll=13,12" in gm.last and (gm.get("Ada hp"), gm.get("Bo hp")) == (16, 12)


def test_a_pool_whose_faces_count_is_asked_die_by_die():
    gm = Seated("games blades", "add Ada pc")
    gm.form("check", who="Ada", what="action", start="rating")
    gm.press(f"3{ASK}")
    assert [dice for _, *dice in gm.phone("ada").asked] == [["d6"] * 3]
    gm.phone("ada").answer(6, 2, 6)
    gm.press(ACCEPT)
    assert gm.last == "check Ada action roll=6,2,6 rating=3" and "critical" in gm.desk.message.text
    assert "or all 3 faces" in gm.refused("check Ada action roll=6,2 rating=3")
