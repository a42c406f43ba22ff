"""The room follows the scene, and nothing is cut, ragged or against a border without need."""

import re

import pytest

from tests.screen import LARGE, SMALL, Screen, example
from tracker.ui.card.entries import Entry, Group
from tracker.ui.card.setting import CardSection, group_rows, within
from tracker.ui.dialogs.slips import Slip
from tracker.ui.draw.text import plain

HUGE = (200, 55)
LONG = "Gracious Moonshadow of the Farthest Vale"
DUELLIST = (
    "add Ada pc hp=12 st=10 dx=12 iq=11 ht=10 will=12 dodge=9 parry=10 dr=2",
    "weapon Ada Axe 14 1d+2",
    "skill Ada Climbing 16",
    "skill Ada Diplomacy 12",
    'skill Ada "Savoir-Faire (Court)" 13',
    "add Bo hp=10 will=10",
)
ENGAGEMENT = ("map No 2 Yes", "place Ada Yes", "place Bo No", "engage")
FIGHT = ("init Ada 6", "init Bo 5", "next init")


def panel_rows(screen, name):
    """The text inside a panel's frame."""
    rect = screen.desk.panels[name].rect
    rows = screen.rows[rect.y + 1 : rect.y + rect.height - 1]
    return [plain(row)[rect.x + 1 : rect.x + rect.width - 1] for row in rows]


def card_labels(screen):
    return [entry.label for entry in screen.desk.card.entries()]


def offered(screen, verb, field):
    screen.desk.begin(verb, start=field, who="Ada")
    screen.draw()
    return [
        choice.value for choice in next(f for f in screen.desk.dialog.heads if f.name == field).candidates
    ]


def hearing(size):
    return Screen(
        f'rename Mara "{LONG}"',
        'handicap Vane "Cannot refuse a wager that is made in public" x13 facet=Awe type=psychological',
        engine=example(),
        size=size,
    )


def test_an_engagement_puts_social_skills_before_arms_on_the_card():
    labels = card_labels(Screen(*DUELLIST, *ENGAGEMENT))
    order = ["Savoir-Faire (Court)", "Diplomacy", "Climbing", "Dodge", "Axe"]
    assert [label for label in labels if label in order] == order


@pytest.mark.parametrize("scene", [FIGHT, (*ENGAGEMENT, *FIGHT), (*ENGAGEMENT, "conclude")])
def test_otherwise_arms_come_first(scene):
    labels = card_labels(Screen(*DUELLIST, *scene))
    assert labels.index("Dodge") < labels.index("Axe") < labels.index("Climbing") < labels.index("Diplomacy")


def test_a_short_card_keeps_social_skills_in_an_engagement():
    weapons = [f"weapon Ada Knife{number} 12 1d" for number in range(20)]
    card = "\n".join(panel_rows(Screen(*DUELLIST, *weapons, *ENGAGEMENT), "card"))
    assert "Diplomacy 12" in card
    assert "Knife19" not in card


@pytest.mark.parametrize(
    ("scene", "verb", "field", "first"),
    [
        (ENGAGEMENT, "check", "what", ["Savoir-Faire (Court)", "Diplomacy", "Will"]),
        (ENGAGEMENT, "pull", "skill", ["Savoir-Faire (Court)", "Diplomacy", "Will", "Acting"]),
        (FIGHT, "check", "what", ["Dodge", "Parry", "Axe", "Climbing"]),
    ],
)
def test_a_list_of_rolls_starts_with_what_the_scene_calls_for(scene, verb, field, first):
    assert offered(Screen(*DUELLIST, *scene), verb, field)[: len(first)] == first


def test_composure_takes_a_column_of_order_and_no_rows():
    names = [f"Ambassador {letter}y" for letter in "ABCDEFGH"]
    lines = ["map No 2 Yes", *(f'add "{name}" hp=10 will=10' for name in names), "place Amb* No", "engage"]
    screen = Screen(*lines, *(f'set "{name}" composure=-2' for name in names))
    heading, *rows = panel_rows(screen, "order")
    assert "Comp" in heading
    for name, row in zip(names, rows, strict=False):
        assert re.search(f"{name} .* 10/10 +−2 ", row)
    assert len(rows) >= len(names)


def test_order_takes_spare_rows_for_its_effects():
    assert "Clerks" in "\n".join(panel_rows(Screen(engine=example(), size=HUGE), "order"))


@pytest.mark.parametrize("size", [SMALL, LARGE, (133, 40), HUGE])
@pytest.mark.parametrize(
    ("key", "panel"), [("1", "order"), ("3", "stress"), ("4", "handicaps"), ("0", "card")]
)
def test_no_row_touches_its_border_and_no_name_is_cut(size, key, panel):
    screen = hearing(size)
    screen.press(key)
    for row in panel_rows(screen, panel):
        assert row.endswith(" ")
        assert not re.search(r"\w…", row)


@pytest.mark.parametrize("width", [44, 60, 80])
def test_handicaps_line_up_and_break_between_their_parts(width):
    screen = hearing((width, 29))
    screen.press("4")
    rows = panel_rows(screen, "handicaps")
    assert len({found.start() for row in rows if (found := re.search(r"x\d+/", row))}) == 1
    assert any("anything with eight legs" in row for row in rows)
    assert "Cannot refuse a wager that is made in public" in " ".join(" ".join(rows).split())


@pytest.mark.parametrize("keys", ["/", "d<shift+tab><ctrl+u>", "0|"])
def test_lists_of_characters_use_short_names(keys):
    screen = hearing(SMALL)
    screen.press(keys)
    assert re.search("Gracious Moonshadow(?! of)", screen.text)
    assert not re.search(r"Gracious[\w ]*…", screen.text)


def test_the_inbox_uses_short_names():
    screen = hearing(SMALL)
    screen.desk.inbox.put(Slip(screen.desk.selection.who, "bare", None, ["12"]))
    screen.draw()
    assert "Sent in:  Gracious roll 12" in screen.text


def test_what_is_waiting_uses_short_names_where_it_has_one_line():
    screen = Screen(
        "add Ada hp=10 ht=10", f'add "{LONG}" hp=10 ht=10', "hurt Ada 6", "hurt Grac 6", size=SMALL
    )
    screen.press(":hurt Ada 6<enter>")
    assert "Gracious's knockdown roll" in screen.text
    screen.desk.act("waiting")
    screen.draw()
    assert re.search("Gracious +Due: Gracious's knockdown roll", screen.text)


def test_the_party_gives_up_surnames_before_its_gauges():
    screen = hearing(LARGE)
    assert any(re.search("Gracious +HP 41/50 +Strain 0/61", row) for row in panel_rows(screen, "card"))


def test_the_party_keeps_its_bars_when_a_modifier_is_in_force():
    screen = Screen(
        *DUELLIST, *(f"add Cy{n} pc hp=10" for n in range(6)), *FIGHT, "hurt Ada 2", size=(200, 55)
    )
    assert any(re.search("Ada +HP █+░+ 10/12 .*shock −2 +$", row) for row in panel_rows(screen, "card"))


def test_effects_take_the_room_that_short_names_leave_in_order():
    rows = panel_rows(hearing((260, 55)), "order")
    assert any(re.search(r"Gracious Moonshadow +█+░ 41/50 \+4 RT", row) for row in rows)


def test_the_title_of_a_gauge_stands_over_its_figures():
    heading, first, *_ = panel_rows(hearing(HUGE), "order")
    assert heading.index("HP") + len("HP") == first.index("41/50") + len("41/50")


def test_the_players_order_uses_short_names():
    screen = hearing(SMALL)
    screen.press("v")
    assert re.search("54 Gracious Moonshadow ", screen.text)
    assert not re.search(r"Gracious[\w ]*…", screen.text)


def test_a_long_title_is_cut_between_words():
    titles = {hearing((width, 36)).text.partition("Init")[0].strip() for width in range(110, 126, 3)}
    assert "The Admiralty…" in titles
    assert titles <= {"", "The…", "The Admiralty…", "The Admiralty hearing"}


def test_the_outcome_breaks_between_its_clauses():
    rows = panel_rows(hearing(LARGE), "map")
    assert any(f"{LONG} → Agreed" in row for row in rows)


def test_a_long_choice_stays_whole_and_leaves_room_for_two_columns():
    screen = Screen(*DUELLIST, 'skill Ada "Diplomacy (The Northern Marches)" 15', *ENGAGEMENT, size=SMALL)
    screen.press("'")
    assert re.search(r"Diplomacy \(The Northern Marches\) +15 +Will +12", screen.text)


def weapon(name):
    return Entry(name, (("14", "bold"), ("  1d+2 cut", "warn"), ("  reach 1, parry 10, unbalanced", "dim")))


def short_card(group, width, height):
    rows, _ = within((CardSection("", (group,)),), width, height)
    return [plain(row.line) for row in rows]


def test_a_short_card_drops_the_small_print_before_a_weapon():
    weapons = Group("Weapons", (weapon("Axe"), weapon("Bill")), "rows")
    assert short_card(weapons, 30, 2) == ["Axe  14  1d+2 cut  reach 1, …", "Bill 14  1d+2 cut  reach 1, …"]


def test_a_sentence_that_fills_its_row_still_trails_off():
    trait = Entry("", (("Vow", ""), (" never to draw a blade before noon", "dim")))
    assert short_card(Group("", (trait,)), 25, 1) == ["Vow never to draw a …"]


def test_an_entry_does_not_start_on_the_tail_of_another():
    long = Entry("", (("Vow", ""), (" never to draw a blade before noon", "dim")))
    rows = group_rows(Group("", (long, Entry("", (("Fit", ""),)))), 25)
    assert plain(rows[-1].line) == "Fit"
