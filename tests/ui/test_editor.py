"""The sheet editor."""

from random import Random

import pytest

from tests.screen import LARGE, SMALL, Screen, example, keys_in
from tracker.ruleset import RULESET

EXAMPLES = ["ambush", "barrow", "drowned-bell", "hearing", "tribunal", "warehouse"]


def last_command(screen):
    return next(iter(screen.engine.history)).command


@pytest.fixture(params=[SMALL, LARGE, (200, 55)])
def ambush(request):
    return Screen(engine=example("ambush"), size=request.param)


def test_finding_st_lands_on_st(ambush):
    ambush.press("E/st15<enter>")
    assert last_command(ambush) == "set Jarl st=15"


def test_it_has_sections_labels_and_tick_boxes_for_this_tables_games_only(ambush):
    ambush.press("E")
    assert all(shown in ambush.text for shown in ("Edit sheet", "Basics ─", "Player character", "[x]"))
    games = {section.game for section in ambush.desk.dialog.sections}
    assert games == {"", "GURPS"} and "max_hp" not in ambush.text
    ambush.press("/hidden<enter> /soul40<enter>")
    assert (ambush.get("Jarl hidden"), ambush.get("Jarl soul")) == (True, 40)


def test_a_skill_is_changed_added_and_removed():
    screen = Screen("games gurps", 'add Ada skills="Axe=12; Stealth=9; Lore=8"')
    screen.press("E/stea11/lore<enter><ctrl+r>/skills<enter>Climbing<tab>10Bow<tab>13<enter><enter>")
    assert screen.get("Ada skills") == {"Axe": 12, "Stealth": 11, "Climbing": 10, "Bow": 13}


def test_a_weapon_has_a_box_for_each_part(ambush):
    ambush.press("E/weap<enter>Sling<tab>11<tab>1d pi<tab> <tab>range 60<enter><enter>")
    sling = ambush.session.cast["jarl"].weapons["Sling"]
    assert (sling.level, sling.damage, sling.ranged, sling.details) == (11, "1d pi", True, "range 60")
    assert "Axe" in ambush.get("Jarl weapons")


def test_a_row_that_lacks_a_part_says_which_and_loses_nothing(ambush):
    ambush.press("E/st15/skills<enter>Climbing<enter>")
    assert "Level is needed" in ambush.text
    ambush.press("1.5<enter><enter>")
    assert 'Skills: "1.5" is not a whole number' in ambush.text and ambush.desk.dialog.field.text == "1.5"
    ambush.press("12<enter><enter>")
    assert (ambush.get("Jarl st"), ambush.get("Jarl skills")["Climbing"]) == (15, 12)


def test_a_renamed_die_or_handicap_keeps_what_it_holds():
    screen = Screen(engine=example("drowned-bell"))
    before = screen.session.cast["isolde"]
    screen.press("E/rapier<enter><shift+tab>Sabre<tab>/deep<enter><shift+tab>The sea<enter>")
    after = screen.session.cast["isolde"]
    assert after.dice[-1] == before.dice[-1].model_copy(update={"name": "Sabre"})
    assert after.handicaps[0] == before.handicaps[0].model_copy(update={"name": "The sea"})


def test_own_stats_are_added_renamed_and_removed():
    screen = Screen("add Ada stat.AC=12 stat.Luck=2/3")
    screen.press("E/ac<enter><ctrl+r>/luck<enter><shift+tab>Fate<tab>/stat<enter>Ki<tab>1/4<enter><enter>")
    assert {stat.name: str(stat) for stat in screen.session.cast["ada"].stats} == {"Fate": "2/3", "Ki": "1/4"}


@pytest.mark.parametrize("name", EXAMPLES)
def test_it_opens_on_any_field_and_changes_nothing_unasked(name):
    screen = Screen(engine=example(name), size=SMALL)
    before = screen.session
    for field in RULESET.fields.values():
        if field.write and "*" not in field.name:
            screen.desk.begin("set", start=field.name)
            assert screen.desk.dialog.field.name.partition(".")[0] == field.name
            screen.press("<enter>")
    assert screen.session is before and not screen.desk.dialog


@pytest.mark.parametrize(
    ("start", "typed", "command"),
    [
        ("die.Key.stress", "2", "set Isolde die.Key.stress=2"),
        ("handicap.Nosy.trigger", "gossip", "set Isolde handicap.Nosy.trigger=gossip"),
        ("facets.Key", "20", 'set Isolde facets="Awe=14; Key=20; Liberty=17"'),
        ("violence.failed", "1", "set Isolde violence.failed=1"),
    ],
)
def test_it_opens_on_an_item_of_a_list(start, typed, command):
    screen = Screen(engine=example("drowned-bell"))
    screen.desk.begin("set", start=start)
    screen.press(f"{typed}<enter>")
    assert last_command(screen) == command


def test_the_arrows_and_the_mouse_go_where_they_point(ambush):
    ambush.press("E/st<enter><down>")
    assert ambush.desk.dialog.field.name in ("iq", "ht", "will")
    ambush.press("<up>")
    assert ambush.desk.dialog.field.name == "st"
    ambush.press("/tolerance<enter>")
    ambush.click(ambush.find("homogenous"))
    ambush.click(ambush.find("Flexible armour"))
    ambush.press("<enter>")
    assert last_command(ambush) == "set Jarl flexible=true tolerance=homogenous"


def test_several_are_edited_at_once_without_their_lists(ambush):
    skills = ambush.get("Wren skills")
    ambush.press("**E")
    assert not any(cell.name.startswith("skills") for cell in ambush.desk.dialog.fields)
    ambush.press("/player<enter>n<enter>")
    assert (ambush.get("Jarl pc"), ambush.get("Wren pc"), ambush.get("Wren skills")) == (False, False, skills)


def test_a_semicolon_in_a_name_shows_once():
    screen = Screen("add Ada", 'skill Ada "Lore; old" 12')
    screen.press("E/lore13")
    assert "Lore; old" in screen.text
    screen.press("<enter>")
    assert screen.get("Ada skills") == {"Lore; old": 13}
    assert all(";;" not in screen.do(line).text for line in ("log", "get Ada", "get Ada skills"))


@pytest.mark.parametrize("seed", range(len(EXAMPLES)))
def test_random_keys_and_clicks_never_hit_a_bug_or_lose_the_cursor(seed):
    dice, screen = Random(seed), Screen(engine=example(EXAMPLES[seed]))
    keys = keys_in("aswd/ 12;=<tab><shift+tab><up><down><pageup><pagedown><enter><ctrl+r><ctrl+k><backspace>")
    for _ in range(400):
        if not screen.desk.dialog:
            screen.size = dice.choice([(40, 12), SMALL, LARGE, (240, 70)])
            screen.desk.begin("set")
        if dice.random() < 0.1:
            screen.click((dice.randrange(screen.size[0]), dice.randrange(screen.size[1] - 1)))
        else:
            screen.desk.key(dice.choice(keys))
            screen.draw()
        if screen.desk.dialog and screen.size[0] >= SMALL[0]:
            assert any(style == "cursor" for row in screen.rows for _, style in row), screen.text
