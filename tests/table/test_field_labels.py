"""The log calls each field by its label, and never by the name that a script types."""

import re

import pytest

from tests.harness import Table
from tracker.cast.fields import SheetEntry, entries
from tracker.core.words import quoted
from tracker.ruleset import RULESET

SHEET = """
add Ada pc hp=12 st=10 dx=10 iq=10 ht=10 mind=50 soul=50 type=mercari dr.torso=2 influence.Court=-1
set Ada disadvantages="Greed (12)" self_control.Greed=9
skill Ada Charm 55%
stat Ada Luck 2/3
set Ada stat.Luck.start=0
weapon Ada Pistol 12 2d ranged shots=6
effect Ada dazed
facet Ada Awe=14
handicap Ada Seasick 12 facet=Awe type=harmful
"""
SCRIPT_NAME = re.compile(r"\w_\w|\w\.\w")


def logged(table, line):
    """What a command puts in the log."""
    text = table.do(line).text
    assert not SCRIPT_NAME.search(text), line
    return text


@pytest.mark.parametrize("name", RULESET.fields)
def test_setting_revealing_and_hiding_a_field_give_its_label(name):
    table = Table(SHEET)
    who = table.session.cast["ada"]
    field = RULESET.fields[name]
    entry = SheetEntry(field, "dazed") if name.startswith("effect.") else next(entries(who, [field]))
    typed = quoted(entry.name)
    assert logged(table, f"reveal Ada {typed}") == f"Players now see Ada's {entry.title}."
    assert logged(table, f"hide Ada {typed}") == f"Players no longer see Ada's {entry.title}."
    assert logged(table, f"set Ada revealed={typed}") == f"Ada: Shown to players {entry.title}."
    if entry.field.write:
        value = quoted(entry.text(table.session, who))
        assert logged(table, f"set Ada {typed}={value}").startswith(f"Ada: {entry.title} ")


@pytest.mark.parametrize("name", RULESET.settings)
def test_a_ruling_is_logged_by_its_label(name):
    table = Table()
    value = str(getattr(table.session.rules, name)).lower()
    assert logged(table, f"rule {name} {value}")[0].isupper()


def test_an_adjustment_names_the_part_as_well_as_the_die():
    assert logged(Table(SHEET), "adjust Ada die.Awe.stress 2").startswith("Ada: Awe: Stress +2")


@pytest.mark.parametrize(
    ("field", "told"),
    [("die.Awe.stress=", "Awe: Stress 1 → 2"), ("xp=", "Experience 1 → 2"), ("ua_skills=Lie=", "Skills ")],
)
def test_a_correction_gives_labels_even_where_two_games_share_one(field, told):
    table = Table(SHEET, f"set Ada {field}1")
    differences = logged(table, f"correct 1 set Ada {field}2").splitlines()[1:]
    assert any(told in line for line in differences)
