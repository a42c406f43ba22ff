"""The card: whom it shows, what it says of them, and what can be done from it."""

import re

import pytest

from tests.screen import LARGE, SMALL, Screen, example
from tracker.ruleset import RULESET
from tracker.ui.card.entries import Opens
from tracker.ui.card.setting import whole, within
from tracker.ui.draw.text import plain

EXAMPLES = ["ambush", "barrow", "drowned-bell", "hearing", "tribunal", "warehouse"]


def card(screen):
    return "\n".join(map(plain, screen.desk.card.draw(screen.desk.card.rect)))


def shown(screen):
    """The name in the card's title."""
    return re.match(r"╭ 0 (?:▶ )?(.+?)(?:  | ─)", card(screen))[1]


def pick(screen, text):
    screen.click(screen.find(text))
    assert screen.desk.card.entry()


@pytest.fixture
def ambush():
    screen = Screen(engine=example("ambush"))
    screen.press("i<enter>n")
    return screen


def test_it_follows_the_turn_then_the_selection_then_a_forms_field(ambush):
    assert shown(ambush) == "Wren"
    ambush.press("nn")
    assert shown(ambush) == "Corvin" and "acting" in card(ambush)
    ambush.press("/od<enter>")
    assert shown(ambush) == "Odile" and "acting" not in card(ambush)
    ambush.desk.begin("check", start="target", who="Corvin", what="Broadsword")
    ambush.draw()
    assert shown(ambush) == "Corvin"
    ambush.press("jar")
    assert shown(ambush) == "Jarl"
    ambush.press("<escape>")
    assert shown(ambush) == "Odile"
    ambush.press("u")
    assert shown(ambush) == "Jarl"


@pytest.mark.parametrize("name", EXAMPLES)
def test_it_stays_in_view_under_the_editor(name):
    screen = Screen(engine=example(name))
    screen.press("E")
    assert screen.desk.card.rect.height >= 9 and shown(screen) == screen.selected["who"]


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_someone_is_looked_up_from_a_form_and_nothing_typed_is_lost(ambush, size):
    ambush.size = size
    ambush.press("/od<enter>d7<ctrl+g>")
    assert shown(ambush) == "Odile"
    ambush.press("corv")
    assert shown(ambush) == "Corvin" and "Broadsword" in card(ambush)
    ambush.press("zz")
    assert "Nobody has that name" in ambush.text
    ambush.press("<ctrl+g><enter>")
    assert ambush.get("Odile hp") == 2 and ambush.selected["who"] == "Odile"


def test_in_a_small_window_it_is_one_key_away_and_one_back(ambush):
    ambush.size = SMALL
    ambush.press("nn")
    assert "Broadsword" not in ambush.text and "0 Card" in ambush.text
    ambush.press("<ctrl+g>")
    assert shown(ambush) == "Corvin"
    ambush.press("<ctrl+g>")
    assert "╭ 1 Order" in ambush.text
    ambush.press("0")
    assert shown(ambush) == "Corvin"


def test_s_is_the_whole_sheet_and_any_other_action_closes_it(ambush):
    ambush.press("/ja<enter>s")
    assert shown(ambush) == "Jarl" and "╭ 1 Order" not in ambush.text
    ambush.press("<right><left>d3<enter>")
    assert ambush.get("Jarl hp") == 10 and ambush.desk.focus == "order" and not ambush.desk.zoomed
    for key in ("s", "<escape>", "<enter>"):
        ambush.press(f"s{key}")
        assert "╭ 1 Order" in ambush.text and "╭ 5 Log" in ambush.text


def test_a_gurps_card_gives_each_number_as_it_now_stands(ambush):
    ambush.do('set Jarl advantages=""', "hurt Jarl 10")
    ambush.press("/ja<enter>")
    for text in ("3/13", "Dodge 9 → 5", "Move 6 → 3", "Axe 14 → 10  2d+1 cut", "DR 3  skull 6", "knockdown?"):
        assert text in card(ambush)


def test_an_unknown_armies_card_draws_the_meters():
    screen = Screen(
        "add Ada mind=50 soul=40 strain=10 fear=Fire self.hardened=3 self.failed=2", "skill Ada Lie 45%"
    )
    for text in ("Strain ██░░░░░░ 10/40", "■■■□□□□□□□ 3 ●●○○○ 2", "Fear Fire", "Lie 45%"):
        assert text in card(screen)


def test_a_t13_card_has_facets_dice_and_handicaps():
    screen = Screen(engine=example("drowned-bell"))
    screen.press("s")
    for text in ("Awe 14", "2d6+1", "Strained 1", "Flaw x13/4/1 (II) TRIGGERED", "Chi 12"):
        assert text in card(screen)


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_card_shows_a_fields_name_or_a_doubled_semicolon(name):
    screen = Screen(engine=example(name), size=(200, 55))
    screen.do(f'note "{screen.selected["who"]}" one; two', f'stat "{screen.selected["who"]}" "Odd;one" 3')
    screen.press("s")
    assert "one; two" in screen.text and "Odd;one 3" in screen.text
    for _ in screen.session.cast:
        words = set(re.findall(r"[\w.]+", card(screen)))
        assert not words & {"true", "false", "pc", *(field for field in RULESET.fields if "_" in field)}
        assert ";;" not in card(screen)
        screen.press("<right>")


def test_a_line_is_rolled_changed_and_edited_where_it_stands(ambush):
    ambush.press("/ja<enter>")
    pick(ambush, "Axe 14")
    ambush.press("<enter>")
    assert ambush.desk.dialog.line() == "check Jarl Axe"
    ambush.press("<escape>+")
    assert "Axe 15" in card(ambush)
    pick(ambush, "ST 13")
    ambush.press("E17")
    assert "ST 17" in card(ambush) and ambush.get("Jarl st") == 13
    ambush.press("x<enter>")
    assert ambush.desk.dialog and ambush.get("Jarl st") == 13
    ambush.press("<backspace><enter><right>-")
    assert (ambush.get("Jarl st"), ambush.get("Jarl dx")) == (17, 11)


def test_arrows_reach_every_line_and_delete_takes_off_only_that_line(ambush):
    ambush.do("effect Jarl prone")
    ambush.press("/ja<enter>sX")
    assert "jarl" in ambush.session.cast
    ambush.press("<down><down>X")
    assert ambush.get("Jarl effects") == []
    ambush.press("<end>X")
    assert ambush.session.chronicle.scene().notes == []


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_command_on_every_card_is_one_that_works(name):
    screen = Screen(engine=example(name))
    desk = screen.desk
    desk.go_to("card")
    for who in list(screen.session.cast):
        desk.select(who)
        for place, entry in enumerate(desk.card.entries()):
            desk.card.put_cursor(place)
            for form in (entry.roll, entry.edit):
                if isinstance(form, Opens) and form.verb != "renote":
                    desk.card._open(form)
                    assert all(value in desk.dialog.line() for _, value in form.given)
                    assert not (form.verb == "check" and desk.dialog.forecast().warning), entry
                    desk.dialogs.clear()
            for key, works in (("+", "+" in dict(_footer(screen))), ("X", entry.remove)):
                if works:
                    before = screen.session
                    desk.key(key)
                    assert desk.message.style != "bad", (entry, desk.message)
                    if screen.session is not before:
                        desk.key("u")
                    desk.select(who)


def _footer(screen):
    return [(screen.desk.keymap[name].key, label) for name, label in screen.desk.card.hints()]


def test_a_short_card_keeps_what_a_fight_needs_and_says_how_much_is_left(ambush):
    ambush.do(*(f"skill Jarl Craft{letter}{number}x 12" for letter in "abc" for number in range(20)))
    ambush.press("/ja<enter>")
    assert all(text in card(ambush) for text in ("HP", "Dodge 9", "Axe 14", "more lines"))
    ambush.press("s")
    assert "Craftc9x" in card(ambush) and "more line" not in card(ambush)


def test_the_party_view_sets_the_pcs_side_by_side(ambush):
    ambush.press("s|")
    assert len({ambush.find(f"╭ {name} ")[1] for name in ("Jarl", "Wren", "Odile")}) == 1
    assert "Corvin" not in card(ambush)
    ambush.press("<escape>")
    assert "╭ 1 Order" in ambush.text


def test_orders_keys_work_on_the_card(ambush):
    ambush.press("0#Luck<tab>3<enter>")
    assert "Luck 3" in card(ambush) and shown(ambush) == "Wren"


def test_their_notes_and_the_scenes_are_edited_from_the_card(ambush):
    ambush.press("/co<enter>")
    pick(ambush, "Calls a retreat")
    ambush.press("E Soon.<enter>")
    assert ambush.session.cast["corvin"].notes[0].endswith("down. Soon.")
    ambush.press("<end>E Now.<enter>")
    assert ambush.session.chronicle.scene().notes[0].endswith("fight. Now.")


@pytest.mark.parametrize(
    ("entry", "row"), [("HP", "Edit: HP"), ("blessed", "Remove: blessed"), ("✎ owes", "Edit: ✎ owes money")]
)
def test_space_names_the_selected_entry_even_if_it_has_no_label(entry, row):
    screen = Screen("add Ada hp=9 init=3", "effect Ada blessed", "note Ada owes money")
    screen.press("0z")
    pick(screen, entry)
    screen.press(" ")
    assert row in screen.text


def test_no_roll_is_listed_for_an_entry_while_enter_would_resist_a_hit():
    cast = "add Ada pc body=50 mind=50 soul=50", "add Bo mind=50 soul=50"
    screen = Screen("games unknown-armies", *cast, "psych Ada Bo 60 roll=32 vs=99")
    screen.press("0")
    pick(screen, "Body 50")
    assert "Enter roll" not in screen.text
    screen.press(" ")
    assert "Edit: Body" in screen.text and "Roll: Body" not in screen.text

    screen.press("<escape>y0")
    pick(screen, "Body 50")
    assert "Enter roll" in screen.text
    screen.press(" ")
    assert "Roll: Body" in screen.text


@pytest.mark.parametrize("width", [32, 50])
def test_a_short_card_never_shows_the_scenes_note_without_its_heading(ambush, width):
    contents = ambush.desk.card.contents(ambush.session.cast["jarl"])
    shortened_with_note = 0
    for height in range(1, len(whole(contents, width))):
        rows, _ = within(contents, width, height)
        lines = [plain(row.line) for row in rows]
        notes = [y for y, line in enumerate(lines) if line.startswith("✎ Press")]
        headings = [y for y, line in enumerate(lines) if line.startswith("The scene ─")]
        assert len(lines) <= height
        assert notes == [y + 1 for y in headings]
        shortened_with_note += len(notes)
    assert shortened_with_note


def test_the_scenes_note_has_its_heading_on_a_crowded_card(ambush):
    ambush.press("/bandit 1<enter>d10<enter>")
    assert "GURPS ─" not in card(ambush)
    assert ambush.find("✎ Press")[1] == ambush.find("The scene ─")[1] + 1
