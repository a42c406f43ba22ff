import pytest

from tests.screen import SMALL, Screen, example


@pytest.fixture
def screen():
    return Screen(engine=example(), size=SMALL)


def test_bad_input_stays_in_its_field_with_the_reason(screen):
    screen.press("d2d6+x<enter>")
    assert "not a number or dice" in screen.text and screen.desk.dialog.field.text == "2d6+x"
    screen.press("<ctrl+u>7<enter>")
    assert screen.get("Mara hp") == 34 and "same as :hurt Mara 7" in screen.text


def test_a_missing_number_is_asked_for_and_the_action_carries_on(screen):
    screen.press("/ad<enter>d7<enter>")
    assert "Admiral's HP?" in screen.text
    screen.press("lots<enter>30<enter>")
    assert (screen.get("Admiral hp"), screen.desk.dialog) == (23, None)


def test_a_forbidden_answer_says_why_and_can_be_forced(screen):
    screen.do("psych Okafor Vane 60 roll=32")
    screen.press("b")
    assert "SOUL above 55" in screen.text and "burn ✗" in screen.text and screen.get("Vane soul") == 40
    screen.press("!")
    assert screen.get("Vane soul") == 39


def test_a_form_can_be_forced_only_just_after_the_rules_refuse_it(screen):
    screen.press("3/ok<enter>B5<enter>")
    assert "! forces it" in " ".join(screen.text.replace("│", " ").split())
    screen.press("!")
    assert not screen.desk.dialog and "Forced" in screen.do("log last=1").value[0]


def test_the_attack_form_shows_traits_defence_odds_and_price(screen):
    screen.do("defend Mara Charm")
    screen.press("p<tab>")
    for shown in ("[ ] fear", "Deep water", "lands 58%", "Price to resist", "Mara"):
        assert shown in screen.text


def test_a_miss_asks_for_no_defence_roll_and_a_hit_does(screen):
    screen.do("defend Mara Charm", "next wit\n" * 3)
    screen.press("p99<enter>")
    assert not screen.desk.dialog
    screen.press("p32<enter>")
    assert "Mara's defence roll?" in screen.text
    screen.press("90<enter>")
    assert screen.get("pending.cost") == 3 and "Enter resist  y yield  b burn" in screen.text


def test_marked_characters_are_the_targets_of_the_next_form(screen):
    screen.press("**d5<enter>")
    assert (screen.get("Mara hp"), screen.get("t2 hp"), screen.desk.marked) == (36, 9, [])


def test_a_list_is_typed_with_commas_or_ticked_with_space(screen):
    screen.press("d1<shift+tab>ok,t2<enter>")
    assert (screen.get("Okafor hp"), screen.get("t2 hp")) == (54, 13)
    screen.press("p<tab><down><down> <down> <up> ")
    assert screen.desk.dialog.field.text == "noble,"


def test_a_completion_can_be_declined(screen):
    screen.press("estun<delete><tab><enter>")
    assert screen.get("Mara effects") == ["stun"]


def test_an_effect_once_used_is_completed_after_it_has_ended(screen):
    screen.do("effect Okafor waterlogged", "clear Okafor water")
    screen.press("ewa<tab><enter>")
    assert screen.get("Mara effects") == ["waterlogged"]


def test_the_sheet_editor_writes_only_what_was_changed(screen):
    screen.press("E/fear<tab><backspace><tab>Tax men<enter>")
    assert (screen.get("Mara fear"), screen.get("Mara rage")) == (None, "Tax men")
    assert 'same as :set Mara fear="" rage="Tax men"' in screen.text


def test_a_handicaps_figures_show_as_its_boon_is_typed(screen):
    screen.press("4jVertigo<tab>21")
    assert "x21/6/2" in screen.text


def test_a_ruling_is_changed_on_screen(screen):
    screen.press(",halve<tab>f<enter>")
    assert screen.get("halve_up") is False


def test_the_command_line_completes_recalls_and_keeps_a_refused_line(screen):
    screen.press(":hu<tab>ok<tab>3<enter>:<up><enter>")
    assert screen.get("Okafor hp") == 49
    screen.press(":hurt Nobody 3<enter>")
    assert 'no character "Nobody"' in screen.text and screen.desk.dialog.entry.text == "hurt Nobody 3"


def test_pasted_text_never_runs_or_fires_a_key(screen):
    before = screen.session
    screen.paste("nnq\nhurt Mara 1\n")
    assert screen.session is before and not screen.desk.finished
    screen.press("<ctrl+u><enter><enter>")
    assert screen.get("Mara hp") == 40


def test_resizing_keeps_a_half_filled_form(screen):
    screen.press("aNina Qu")
    for screen.size in ((160, 48), (30, 8), (40, 12), SMALL):
        screen.draw()
    screen.press("inn<enter>")
    assert screen.get("cast")[-1] == "Nina Quinn"


def test_enter_takes_the_completion_that_shows(screen):
    screen.press("est")
    assert "→ Mara: stunned." in screen.text
    screen.press("<enter>")
    assert screen.get("Mara effects") == ["stunned"]


def test_a_field_needs_no_quotes_or_commas(screen):
    screen.press("aRed Guard x2<enter>3/ma<enter>MJ 2<enter>")
    assert screen.get("cast")[-2:] == ["Red Guard 1", "Red Guard 2"]
    assert screen.do("log last=1").value[0].count("gives") == 2


def test_more_copies_are_like_the_last_but_unhurt(screen):
    screen.press("aThug<tab>1<enter>")
    assert screen.get("t3 hp") == screen.get("t2 max_hp") > screen.get("t2 hp")


def test_a_roll_is_never_taken_for_the_skill(screen):
    screen.press("2/ad<enter>o")
    form = screen.desk.dialog
    assert (form.field.name, form.line()) == ("roll", "pull Mara Admiral Diplomacy Will")


def test_neither_a_bare_number_nor_an_undone_skill_is_remembered(screen):
    screen.do("skill Okafor Bluff 5%", "psych Okafor Mara Bluff", "undo", "psych Okafor Mara 12 roll=99")
    screen.press("p")
    assert screen.desk.dialog.line() == "psych Okafor Mara Rhetoric"


def test_marks_serve_one_action_of_any_kind(screen):
    screen.press("**")
    assert "2 marked" in screen.text
    screen.press("k")
    assert (screen.get("Mara out"), screen.get("t2 out"), screen.desk.marked) == (True, True, [])
    screen.press("/ma<enter>*/t2<enter>*E/chi7<enter>")
    assert (screen.get("Mara chi"), screen.get("t2 chi")) == (7, 7)


def test_a_missing_choice_is_asked_for_with_its_choices(screen):
    screen.do('set Mara type=""')
    screen.press("tSea<enter>")
    assert "mercari" in screen.text
    screen.press("solo<enter>")
    assert screen.get("Mara type") == "solo" and not screen.desk.dialog


def test_a_form_that_is_filled_in_already_starts_on_its_first_field(screen):
    screen.press("3G7<enter>")
    assert screen.get("suspense") == 7


def test_a_slash_after_a_number_finds_the_next_row_and_in_words_is_text(screen):
    screen.press("E/soul<enter>70/mind<tab>40/fear<tab>fire/ice<enter>")
    assert [screen.get(f"Mara {field}") for field in ("soul", "mind", "fear")] == [70, 40, "fire/ice"]


def test_a_roll_call_names_whoever_it_left_out():
    screen = Screen("add Ada pc", "add Thug")
    screen.press("I50<enter><enter>")
    assert "No score yet for Thug." in screen.text


def test_a_contest_offers_only_those_on_the_map(screen):
    screen.press("2/t2<enter>l")
    assert {choice.value for choice in screen.desk.dialog.field.offered} == {
        "Admiral",
        "Okafor",
        "Clerks",
        "Vane",
    }


def test_nobody_is_shown_defending_in_a_breakdown(screen):
    screen.do("defend Vane 50", "set Vane strain=40")
    screen.draw()
    assert "BREAKDOWN" in screen.text and "defends" not in screen.text


def test_editing_a_die_or_a_cue_starts_on_its_value():
    screen = Screen("add Kev", "die Kev Awe 2d6", "cue Kev Crowds 3")
    screen.press("3<down>E1d8<enter><down>E2<enter>")
    assert (screen.get("Kev dice"), screen.get("Kev cues")) == ({"Awe": "1d8"}, {"Crowds": "stress 2"})


def test_a_choice_goes_by_its_title_and_the_command_by_its_name():
    screen = Screen("add Ada hp=9 init=3")
    screen.press(",health st")
    assert "Health stops at 0" in screen.text and "hp_floor" not in screen.text
    screen.press("<tab>yes<enter>")
    assert screen.get("hp_floor") is True and screen.desk.message.same_as == "rule hp_floor yes"
    screen.desk.begin("leave")
    screen.draw()
    assert "Initiative" in screen.text.partition("Leave")[2] and "init" in screen.desk.dialog.line().split()
