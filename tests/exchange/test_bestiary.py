"""A bestiary in the library, and its creatures at the table."""

import json

import pytest

from tests.exchange.bestiary_support import KILN_WYRM, bestiary, creature
from tests.exchange.support import table, write
from tests.screen import LARGE, SMALL, Screen
from tracker.core.stored.base_session import track_of
from tracker.engine import Engine
from tracker.library.file import PersonalLibrary, personal_library
from tracker.ruleset import games_of

WYRM = '"Kiln Wyrm, Old/Grey"'


@pytest.fixture(autouse=True)
def stocked(folders):
    write("beasts.json", bestiary(creature(), KILN_WYRM, creature("Blur", dexterity=90)))
    played = table()
    before = played.session
    played.do("import beasts.json to=library")
    assert played.session is before


def test_the_first_creature_switches_its_rules_on_in_the_same_step():
    played = table()
    assert "now plays Fifth edition" in played.do("add Blur x4 init=auto").text
    assert all(41 <= seat.score <= 60 for seat in track_of(played.session, "init").seats)
    assert "now plays" not in played.do("add Gobbler").text
    played.do("undo")
    played.do("undo")
    assert (played.get("cast"), played.session.chronicle.games) == ([], [])


@pytest.mark.parametrize(
    ("lines", "step"),
    [
        (["games gurps"], "This table plays GURPS"),
        (["games 5e", "games none"], "choose it again in games"),
        (["add Ada st=12", "prepare Cave"], "This table plays GURPS"),
    ],
)
def test_where_the_rules_cannot_come_the_creature_does_and_the_reply_says_why(lines, step):
    played = table(*lines)
    reply = played.do("add Gobbler").text
    assert "only text until 5e is played" in reply and step in reply
    assert "5e" not in played.session.table.chronicle.games
    assert played.get("Gobbler hp") == 9


def test_a_creature_in_a_prepared_scene_switches_its_rules_on_for_the_table():
    played = table("add Ada pc hp=9", "stat Ada hit_dice 5d10", "prepare Cave")
    assert "now plays Fifth edition" in played.do("add Blur init=auto").text
    assert 41 <= track_of(played.session, "init").seats[0].score <= 60
    assert "prepare off" in played.refused("rule hp_floor no")
    assert "prepare off" in played.refused("games fate")
    played.do("undo")
    assert played.session.table.chronicle.games == []

    played.do("redo", "prepare off")
    assert (played.session.chronicle.games, played.session.rules.hp_floor) == (["5e"], True)
    assert played.get("cast") == ["Ada"]
    played.do("hurt Ada 8", "check Ada short_rest roll=10")
    assert played.get("Ada hp") == 9


def test_a_prepared_scene_is_of_gurps_only_once_its_map_is_drawn():
    played = table("games 5e", "prepare Cave", "add Gobbler")
    assert list(games_of(played.session).names) == ["5e"]
    played.do("map Wary 2 Willing")
    assert "gurps" in games_of(played.session).names


def test_saves_and_plain_resistances_apply_and_prose_does_not():
    played = table(f"add {WYRM}")
    assert [played.get(f"Kiln {name}") for name in ("ac", "con_save", "dex_save")] == [17, 7, 3]
    for blow, left in (("10 fire", 120), ("10 bludgeoning", 110), ("10 piercing", 100), ("10 cold", 80)):
        played.do(f"hurt {WYRM} {blow}")
        assert played.get("Kiln hp") == left


def test_attacks_a_shared_recharge_and_limited_uses():
    played = table(f"add {WYRM}", "add Ada pc hp=60 ac=15")
    assert played.do("check Kiln Jaws target=Ada roll=15").value == "hit"
    played.do("use Kiln Cinders on=Ada roll=18 damage=21")
    assert played.get("Ada hp") == 50
    assert "recharge" in played.refused("use Kiln Fumes on=Ada roll=3").lower()
    played.do('check Kiln "Jaws (legendary)" target=Ada roll=10')
    played.do("use Kiln Sniff")
    assert played.get("Kiln legendary") == 0
    played.do("use Kiln Stubborn")
    played.do("use Kiln Stubborn")
    assert "Stubborn uses" in played.refused("use Kiln Stubborn")


@pytest.mark.parametrize(
    ("rest", "uses"),
    [("rest 1h", 1), ("check Kiln short_rest spend=0", 1), ("rest 8h", 2), ("check Kiln long_rest", 2)],
)
def test_a_long_rest_gives_back_daily_uses(rest, uses):
    played = table(f"add {WYRM}", "use Kiln Stubborn", "end scene", rest)
    assert played.get('Kiln "Stubborn uses"') == uses


@pytest.mark.parametrize("rest", ["check Kiln short_rest spend=0", "check Kiln long_rest"])
def test_either_rest_recharges(rest):
    played = table(f"add {WYRM}", "add Ada pc hp=60", "use Kiln Cinders on=Ada roll=18 damage=21", rest)
    played.do("use Kiln Cinders on=Ada roll=18 damage=21")
    assert played.get("Ada hp") == 40


def test_a_whole_list_never_lands_in_the_cast():
    played = table()
    assert "lists 3 creatures" in played.refused("import beasts.json")
    assert "now plays Fifth edition" in played.do("import beasts.json only=Gob").text
    assert played.get("cast") == ["Gobbler"]


@pytest.mark.parametrize("others", [[], [KILN_WYRM]])
def test_an_update_finds_each_creature_by_its_name(others):
    played = table("add Gobbler x2", "add Blur")
    write("beasts.json", bestiary(*others, creature(hit_points=12)))
    assert "no longer has Blur" in played.do("import update").text
    assert [played.get(f"{name} hp") for name in ("g1", "g2", "Blur")] == [12, 12, 9]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (bestiary(creature("Imp"), creature("Orc", strength="big")), "Orc: strength must be a whole number"),
        (f"// Mine\n{bestiary()}", "damaged on line 1 (Expecting value). Mend it"),
        (json.dumps({"results": [{"slug": "imp", "hit_points": 3}]}), "Open5e"),
    ],
    ids=range(3),
)
def test_a_faulty_list_stores_nothing(content, cause):
    write("bad.json", content)
    assert cause in table().refused("import bad.json to=library")
    assert "Imp" not in personal_library().names()


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_four_from_the_library_are_rolled_into_the_order_in_eight_keys(size):
    screen = Screen(engine=Engine(seed=1, library=personal_library()), size=size)
    assert screen.press("Agob<down><tab>4<enter>") == 8
    assert screen.get("cast") == [f"Gobbler {number}" for number in (1, 2, 3, 4)]
    assert len(track_of(screen.session, "init").seats) == 4
    screen.press("0")
    assert "Fork" in screen.text and "1d4+3" in screen.text


@pytest.mark.parametrize("keys", ["aGob<enter>", "aGob<tab><tab>12<tab> <enter>"])
def test_a_new_name_that_starts_a_creatures_stays_as_it_was_typed(keys):
    screen = Screen(engine=Engine(seed=1, library=personal_library()))
    screen.press(keys)
    assert (screen.get("cast"), screen.session.cast["gob"].stats) == (["Gob"], [])


def test_a_scene_from_the_library_switches_its_creatures_rules_on_when_it_starts():
    table("prepare Cave", "add Gobbler", "prepare off", "store scene=Cave")
    played = table("import library scene=Cave", "start Cave")
    assert played.session.chronicle.games == ["5e"]


def test_a_name_with_a_comma_and_a_slash_works_in_forms():
    screen = Screen(engine=Engine(seed=1, library=personal_library()))
    screen.press("akil<down><tab>2<enter>d5<enter>")
    assert sorted(who.health for who in screen.session.cast.values()) == [115, 120]


def test_only_the_add_form_reads_the_library(monkeypatch):
    for method in ("_indexed", "_read"):
        monkeypatch.delattr(PersonalLibrary, method)
    screen = Screen(engine=Engine(seed=1, library=PersonalLibrary()))
    screen.press(" <escape>?<escape>n")
    assert screen.get("cast") == []


def test_a_few_letters_in_a_command_stay_a_new_name_and_the_reply_says_so():
    played = table()
    assert "For Gobbler from the library" in played.do("add gob x2").text
    assert played.get("cast") == ["gob 1", "gob 2"]
