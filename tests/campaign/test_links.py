"""A step that is played again acts on what it did the first time, or the correction is refused."""

from dataclasses import replace
from random import Random

import pytest

from tests.campaign.test_corrections import random_action
from tests.commands.examples import ACTIONS
from tests.harness import Table
from tests.screen import SMALL, Screen, example
from tests.storage.test_reloading import game
from tests.waiting.support import blows
from tracker.commands.registry import parse
from tracker.core.errors import Refusal
from tracker.core.history import History
from tracker.engine import Engine
from tracker.storage.save import SaveFile, create

DUEL = "add A hp=12 ht=10 dx=10; add B hp=12 ht=10 dx=10; weapon A Axe 13 2d cut"
HIT = f"{DUEL}; check A Axe target=B roll=10"
WOUND = f"{HIT}; check B dodge roll=15; hurt B 4 cut"
ARGUMENT = "add Ada soul=60; add Bo soul=60; add Vane soul=60"
GUNFIGHT = "add Ada soul=50 speed=50; add Bo hp=60; skill Ada Guns 50% stat=speed; checks major"
TURNED = {
    "a wound after a dodge": (WOUND, "correct 2 check B dodge roll=5", "hurt B 4 cut"),
    "a dodge after a miss": (WOUND, "correct 3 check A Axe target=B roll=16", "check B dodge roll=15"),
    "plain damage": (f"{HIT}; hurt B 4", "retract 2", "hurt B 4"),
    "a blow that was stopped": (
        f"{HIT}; check B dodge roll=5; hurt B 2 burn",
        "retract 2",
        "hurt B 2 burn",
    ),
    "a hit on another": (
        f"{ARGUMENT}; psych Vane Ada 60 roll=31; psych Vane Bo 60 roll=42; resist",
        "retract 3",
        "resist",
    ),
    "another hit on the same": (
        f"{ARGUMENT}; psych Vane Ada 60 roll=31; psych Bo Ada 60 roll=42; yield; resist",
        "retract 2",
        "resist",
    ),
    "another roll to rework": (
        f"{GUNFIGHT}; check Ada Guns roll=71; check Ada Guns roll=82; push Ada flip rework roll=1",
        "retract 2",
        "push Ada flip rework roll=1",
    ),
    "a shot that missed": (
        f"{GUNFIGHT}; check Ada Guns roll=34; wound Bo 34 gun=50",
        "correct 2 check Ada Guns roll=94",
        "wound Bo 34 gun=50",
    ),
    "a knock-out": ("add Orc hp=5; hurt Orc 7; out orc", "correct 2 hurt Orc 1", "out orc"),
    "a rewritten note": (
        "note slip; note draft; note precious; renote 2 final",
        "retract 4",
        "renote 2 final",
    ),
    "a deleted note": ("add Al; note Al keep; note Al slip; unnote Al", "retract 2", "unnote Al"),
    "a moved note": ("add Al; note keep; note slip; movenote Al", "retract 2", "movenote Al"),
    "a note that finds an owner": ("add Bo; note Al is late", "correct 2 add Al", "note Al is late"),
    "the turn": ("add Al hp=9 init=5; add Bo hp=9 init=3; next; next; hurt . 2", "retract 2", "hurt . 2"),
    "another's move": (
        "add Al; add Bo; map X 1 Y 1 Z; place Al,Bo X; move Al Z 18 roll=7 force; "
        "move Bo Z 18 roll=7 force; stop Y",
        "retract 2",
        "stop Y",
    ),
    "a namesake": (
        'add Thug x1 hp=9; add Thug x1 hp=20; hurt "Thug 2" 3',
        "correct 3 add Thug x2 hp=9",
        'hurt "Thug 2" 3',
    ),
}


def table_after(lines):
    return Table(*lines.split("; "))


def forget_links(table):
    """As in a journal from before they were kept."""
    records = [replace(record, links=None, offer="") for record in table.engine.history]
    table.engine.history = History(records)


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("case", TURNED)
def test_a_step_that_would_act_on_something_else_is_named_and_can_be_taken_back_too(case, is_old):
    lines, correction, named = TURNED[case]
    table = table_after(lines)
    if is_old:
        forget_links(table)
    refusal = table.refused(correction)
    assert f'no longer work: "{named}"' in refusal
    before = game(table.session)
    assert "Taken back too" in table.do(refusal.rpartition("too: ")[2]).text
    assert named not in [record.command for record in table.engine.history.live()][:1]
    table.do("undo")
    assert game(table.session) == before


def test_an_answer_names_the_step_that_it_answers_after_a_restart(tmp_path):
    create(tmp_path / "game.toml")
    for line in WOUND.split("; "):
        engine = Engine(SaveFile.open(tmp_path / "game.toml", "a test"))
        Table(line, engine=engine)
        wound, *earlier = engine.history
        assert engine.save.close() == ""
    dodge, attack = earlier[:2]
    for answer in (dodge, wound):
        assert [link.step for link in answer.links if link.step] == [attack.id]


def test_the_screen_offers_to_take_back_every_step_in_the_way():
    screen = Screen(*WOUND.split("; "), size=SMALL)
    screen.press("Y<down><down><right>16<enter>")
    assert "takes those 2 steps back too" in screen.text
    screen.press("!")
    assert (screen.get("B hp"), screen.desk.dialog) == (12, None)
    screen.press("uY<down><down><delete>!")
    assert screen.get("B hp") == 12 and "Retracted" in screen.text


def test_the_steps_after_a_miss_answer_it_once_it_is_corrected_to_a_hit():
    table = table_after(f"{DUEL}; check A Axe target=B roll=16; check B dodge roll=15; hurt B 4 cut")
    table.do("correct 3 check A Axe target=B roll=10")
    assert table.get("B hp") == 6 and not blows(table)


def test_an_answer_follows_its_hit_when_the_roll_is_corrected():
    table = table_after(f"{ARGUMENT}; psych Vane Ada 60 roll=31; resist")
    table.do("correct 2 psych Vane Ada 60 roll=45")
    assert table.get("Ada strain") == 9


def test_only_a_later_step_can_be_taken_back_too():
    assert "Step 4 is not one" in table_after(WOUND).refused("retract 2 also=4")


def test_the_form_starts_on_the_roll_and_shows_the_result():
    screen = Screen(*f"{ARGUMENT}; psych Vane Ada 60 roll=31; resist".split("; "), size=SMALL)
    screen.press("Y<down><right>45")
    assert "Ada: Strain 4 → 9" in screen.text and screen.get("Ada strain") == 4
    screen.press("<enter>")
    assert screen.get("Ada strain") == 9


@pytest.mark.parametrize(
    ("step", "corrected"),
    [
        ("stress Kev 2", "stress Kev 5"),
        ("relieve Kev 2", "relieve Kev 5"),
        ("spend Kev Awe 1", "spend Kev Awe 5"),
        ("stress Kev 1d6", "stress Kev 1d6 roll=5"),
        ("stress Kev 1d6 roll=2", "stress Kev 1d6 roll=5"),
    ],
)
def test_the_form_starts_on_the_amount_if_nothing_was_rolled(step, corrected):
    screen = Screen("add Kev", "die Kev Awe 2d6", "stress Kev 6", step)
    screen.press("Y<right>5")
    assert screen.desk.dialog.line() == f"correct 1 {corrected}"


def test_the_form_names_a_later_step_that_would_fail_and_the_keys_that_take_it_back():
    screen = Screen("add Ada hp=9", "add Bo", "effect Ada burning", "reeffect Ada burning rounds=2")
    screen.press("Y<down><right>Bo")
    assert "takes that step back too." in screen.text and "also=" not in screen.text
    screen.press("<enter>!")
    assert screen.get("* effects") == {"Ada": [], "Bo": ["burning"]}


def test_far_back_the_form_shows_what_the_step_itself_would_do():
    screen = Screen("add Ada hp=900", "hurt Ada 2d6 roll=7", *["hurt Ada 1"] * 45)
    screen.press("Y2d6<right>12")
    assert "Ada 900 → 888" in screen.text


def correct_to_itself(screen, steps):
    step = list(screen.engine.history.undoable())[steps - 1]
    before = game(screen.session)
    for key in ["Y", *["down"] * (steps - 1), "right"]:
        screen.desk.key(key)
    form = screen.desk.dialog
    sent = form.line().removeprefix(f"correct {steps} ")
    assert parse(sent, form.scope().session) == parse(step.command, form.scope().session), step.command
    while screen.desk.dialog and not screen.desk.dialog.refusal:
        screen.desk.key("enter")
    assert not screen.desk.dialog, (step.command, form.refusal)
    assert game(screen.session) == before, step.command
    assert "Nothing else differs" in next(iter(screen.engine.history)).text, step.command
    screen.do("undo")


@pytest.mark.parametrize("verb", ACTIONS)
def test_each_action_corrected_to_itself_changes_nothing(verb):
    correct_to_itself(Screen(*ACTIONS[verb], engine=example()), 1)


@pytest.mark.parametrize(
    "lines",
    [
        "note Vane is the killer; rename Vane Zed",
        "note Zed is late; rename Vane Zed",
        "set Mara hp=",
        'set Mara alias=Zed; set Mara alias="" iq=9',
        'add "Smith, John" hp=9; hurt "Smith, John",Mara 2; remove Smith',
        "add Spy hidden=no pc=no",
        "psych Okafor Mara Rhetoric roll=32 against; amend against=no",
        "hurt Mara 2d6 roll=7",
        'note "a ""quoted"" word"',
        'announce say "hi" x=1',
        "prepare Den; add Wolf x2 hp=2d6; note Wolf 1 limps; prepare off",
    ],
)
def test_an_awkward_step_corrected_to_itself_changes_nothing(lines):
    screen = Screen(*lines.split("; "), engine=example())
    for steps in range(1, lines.count(";") + 2):
        correct_to_itself(screen, steps)


@pytest.mark.parametrize("seed", range(8))
def test_any_step_corrected_to_itself_from_the_history_changes_nothing(seed):
    random = Random(seed)
    screen = Screen(engine=example())
    for _ in range(60):
        try:
            screen.do(random_action(random, screen.session))
        except Refusal:
            continue
    count = len(list(screen.engine.history.undoable()))
    assert count > 15
    for steps in range(1, count + 1):
        correct_to_itself(screen, steps)
