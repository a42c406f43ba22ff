"""What the forms start with, and what they say while half filled in."""

import pytest

from tests.harness import Table
from tracker.commands.registry import find_spec
from tracker.core.commands.arguments import Scope
from tracker.games.t13.game import GAME
from tracker.session import Session


@pytest.fixture(scope="module")
def session():
    return Table("""
        add Kev type=solo dice="Awe=1d4; Bow=2d6" facets=Awe=12 die.Bow.stress=5 die.Bow.shock=2
        add Lia type=grunt dice="Quiet=3d6; Awe=1d4"
        handicap Kev,Lia Old 5 facet=Jeer type=heroic
        handicap Kev,Lia Rude 21 facet=Trial type=social trigger=nobility
        handicap Kev,Lia Spiders 13 facet=Awe type=psychological
        resolve Kev,Lia Old core
        cue Kev Music 1d4 relief
    """).session


def starting(session, verb, selected, **values):
    for param in find_spec(verb).params:
        if param.arg.suggest and param.name not in values:
            values[param.name] = param.arg.suggest(Scope(session, values, selected))
    return values


def test_a_form_takes_the_selection_only_for_its_owner(session):
    selected = {"who": "Kev", "die": "Awe", "handicap": "Spiders"}
    assert starting(session, "spend", selected)["die"] == "Awe"
    assert starting(session, "trigger", selected)["name"] == "Spiders"
    assert starting(session, "spend", selected, who="Lia")["die"] == ""
    assert starting(session, "trigger", selected, who="Lia")["name"] == ""
    assert starting(session, "stress", selected) == starting(session, "relieve", selected) == {"who": "Kev"}


def test_with_nothing_selected_a_form_takes_the_likeliest(session):
    assert starting(session, "trigger", {"who": "Kev"})["name"] == ""  # He has two to choose from.
    assert starting(session, "mend", {"who": "Kev"}) == {"who": "Kev", "die": "Bow", "what": "shock"}


def test_an_edit_starts_with_the_present_values(session):
    assert starting(session, "rehandicap", {"who": "Kev", "handicap": "Rude"}) == {
        **{"who": "Kev", "handicap": "Rude", "name": "Rude", "boon": "21", "facet": "Trial"},
        **{"type": "social", "trigger": "nobility", "gnarl": "no"},
    }
    assert starting(session, "die", {"who": "Kev"}, name="Bow")["dice"] == "2d6"
    cue = starting(session, "cue", {"who": "Kev"}, name="Music")
    assert (cue["amount"], cue["relief"], cue["hexagram"]) == ("1d4", "true", "")


@pytest.mark.parametrize(
    ("verb", "values", "words"),
    [
        ("handicap", {"boon": "13"}, "x13/4/1 (II): Bane points 4, Ruins 1, a Flaw with no Facet Boon"),
        ("handicap", {"name": "Dread x13", "facet": "aw"}, "a Woe against Awe 12"),
        ("handicap", {"boon": "41"}, "above 40"),
        ("rehandicap", {"handicap": "Spi", "boon": "6"}, "a Nuisance against Awe 12"),
        ("die", {"boon": "26"}, "Boon 26 is usually 2d6: Stress Limit 12, Stress-Strain Limit 3"),
        ("die", {"boon": "41"}, "Give the dice"),
        ("die", {"dice": "d8"}, "1d8: Stress Limit 8"),
        (
            "trigger",
            {"name": "Rude"},
            "+6 RT on all actions\nPays 21 Chi, or 6 Yarn\nA Social Handicap needs",
        ),
        ("trigger", {"name": "Spi"}, "Pays 4 Twists · takes 3 cards\nIf it works on other people"),
        ("credit", {"name": "Rude"}, "no effects"),
        ("mend", {"die": "Bow"}, "2 Shocks: 16 Chi"),
        ("spend", {"die": "Bow"}, "3 or more rolls a Strain Die"),
    ],
)
def test_a_preview_shows_real_numbers(session, verb, values, words):
    lines = find_spec(verb).command.preview(Scope(session, {"who": "Kev", **values}))
    assert words in "\n".join(lines) and len(lines) <= 5


@pytest.mark.parametrize("command", GAME.vocabulary.commands, ids=lambda command: command.verb)
def test_no_half_filled_form_raises(session, command):
    params = find_spec(command.verb).params
    for text in ["", " ", "0", "-1", "9" * 5000, "1d", "Kev", "Bow", "Rude", "x", '"', "²"]:
        for who in ("Kev", "", "Kev,Lia"):
            scope = Scope(session, {param.name: text for param in params} | {"who": who})
            assert all(isinstance(line, str) for line in command.preview(scope))
            for param in params:
                assert all(choice.value for choice in param.choices(scope))
                assert param.arg.suggest is None or isinstance(param.arg.suggest(scope), str)
                assert param.arg.rows.of is None or all(len(row) == 3 for row in param.arg.rows.of(scope))


def test_commands_say_what_they_lack(session):
    assert "die WHO" in find_spec("stress").command.unavailable(Session())
    assert "handicap WHO" in find_spec("trigger").command.unavailable(Session())
    assert [command.verb for command in GAME.vocabulary.commands if command.unavailable(session)] == [
        "cancel",
        "draw",
        "infect",
    ]
