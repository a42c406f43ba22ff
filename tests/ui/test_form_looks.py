"""How forms are labelled and laid out, and the mouse and the editing keys in them."""

import re

import pytest

from tests.screen import LARGE, SMALL, Screen, example
from tracker.commands.registry import find_spec
from tracker.commands.spec import spec_of
from tracker.ruleset import RULESET, games_of
from tracker.ui.dialogs.text_input import TextInput

GAME_WORDS = {
    "gurps": r"GURPS|\bDR\b|Dodge|\b[Mm]aps?\b|engagement",
    "unknown-armies": r"Armies|SOUL|\b[Ww]it\b|Passion|55%",
    "t13": r"T13|Facet|Handicap|Descendant|\bChi\b|the Act\b|Story",
}


def test_every_command_has_its_own_title_and_no_label_is_an_options_name():
    titles = [command.title for command in RULESET.commands.values()]
    assert len(set(titles)) == len(titles) and all(title[0].isupper() for title in titles)
    labels = {p.title for c in RULESET.commands.values() for p in spec_of(c).listed if p.arg.form.shown}
    assert not labels & {"Vs", "Vsmod", "Mod", "Hp", "Pc", "Dr", "At", "On", "Off", "Csv", "Init", "Via"}


@pytest.mark.parametrize("game", ["none", *GAME_WORDS])
def test_forms_name_no_game_that_the_table_does_not_play(game):
    screen = Screen(f"games {game}", "add Ada hp=9")
    foreign = "|".join(words for name, words in GAME_WORDS.items() if name != game)
    found = set()
    for verb, command in games_of(screen.session).commands.items():
        if verb not in ("games", "newsave") and not command.unavailable(screen.session):
            screen.desk.begin(verb)
            for _ in find_spec(command.verb).params:
                screen.press("<tab>")
                form = screen.text[screen.text.rindex("╭") :]
                found |= {(verb, word) for word in re.findall(foreign, form)}
            screen.press("<escape>")
    assert sorted(found) == []


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_fields_line_up_and_hold_still_while_one_types(size):
    screen = Screen(engine=example(), size=size)
    screen.press("2/ad<enter>o")
    labels = ("Who ", "Target ", "Skill ", "Resists with ", "Roll ", "Their roll ", "Modifier ")
    places = [screen.find(label) for label in labels]
    first_row = {x for x, y in places if y == places[0][1]}
    assert {x for x, _ in places} == first_row
    screen.press("<shift+tab>a very long name of something<tab>")
    assert [screen.find(label)[0] for label in labels] == [x for x, _ in places]


def test_rare_options_are_folded_until_tab_or_a_click_reaches_them():
    screen = Screen("add Ada")
    screen.press("est<tab>2")
    assert "▸ More" in screen.text
    screen.press("<tab><tab><tab>")
    assert "▸ More" not in screen.text and screen.desk.dialog.field.title == "Counted by"
    screen.press("<escape>e")
    screen.click(screen.find("▸ More"))
    assert "▸ More" not in screen.text and screen.desk.dialog.field.title == "Counted by"


def test_choices_and_tick_boxes_are_clicked():
    screen = Screen(engine=example(), size=SMALL)
    screen.press("p32<tab>")
    for text in ("[ ] fear", "[ ] noble", "[ ] obsession", "[x] noble", "Against their nature"):
        screen.click(screen.find(text))
    assert screen.desk.dialog.line() == "psych Okafor Mara Rhetoric roll=32 traits=fear,obsession against"
    screen.press("<escape>e")
    screen.click(screen.find("blinded"))
    screen.press("<enter>")
    assert screen.get("Mara effects") == ["blinded"]


def test_the_answer_to_a_question_is_clicked():
    screen = Screen('set Mara type=""', engine=example())
    screen.press("tSea<enter>")
    screen.click(screen.find("solo"))
    assert screen.get("Mara type") == "solo"


def test_a_refusal_uses_the_fields_label():
    screen = Screen("add Ada hp=9")
    screen.press("d<enter>")
    assert "Damage is needed" in screen.text and "Usage" not in screen.text
    screen.press("<escape>aBo<tab>lots<enter>")
    assert "Copies: " in screen.text


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("ctrl+left", "one two-|three"),
        ("ctrl+left ctrl+left ctrl+k", "one |"),
        ("home ctrl+right", "one| two-three"),
        ("ctrl+a ctrl+f ctrl+delete", "o| two-three"),
        ("ctrl+w", "one |"),
        ("ctrl+b ctrl+b ctrl+d ctrl+u", "|e"),
    ],
)
def test_the_usual_editing_keys(keys, left):
    entry = TextInput("one two-three")
    assert all(entry.key(key) for key in keys.split())
    assert f"{entry.text[: entry.cursor]}|{entry.text[entry.cursor :]}" == left


def test_tab_enters_a_folder_and_enter_takes_the_grey_completion(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "party files").mkdir()
    (tmp_path / "party files" / "heroes.csv").write_text("Name\nAda\n")
    (tmp_path / "party files" / "villains.csv").write_text("Name\nBo\n")
    screen = Screen()
    screen.desk.begin("import")
    screen.press("par<tab>")
    assert screen.desk.dialog.field.text == "party files/" and "villains.csv" in screen.text
    screen.press("h<enter>")
    assert screen.get("cast") == ["Ada"]
    screen.desk.begin("import")
    screen.press("par<tab>")
    assert screen.desk.dialog.line() == "import party files/"


@pytest.mark.parametrize("size", [SMALL, LARGE, (200, 55)])
@pytest.mark.parametrize("keys", ["p<tab>", "d", "a", "e", ";"])
def test_a_form_leaves_the_order_where_it_was_with_the_actor_in_sight(size, keys):
    screen = Screen(engine=example(), size=size)
    actor = screen.find("○ Thug 2")
    screen.press(keys)
    assert screen.find("○ Thug 2") == actor and "▶Thug 2" in screen.text.splitlines()[0]
