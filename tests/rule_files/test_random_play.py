"""Undo, corrections and secrets hold at tables that play rule files."""

import re
from contextlib import suppress
from random import Random

import pytest

from tests.campaign.test_corrections import BEYOND_A_REPLAY, DiceByStep, story
from tests.harness import Table
from tests.rule_files.playing import HEIST
from tests.storage.test_reloading import game
from tests.test_secrets import everything_public, let_the_hidden_act
from tracker.core.errors import Refusal
from tracker.engine import Engine
from tracker.public.own_numbers import own_numbers
from tracker.storage.format.encode import session_text
from tracker.storage.load import session_from_text

OPENINGS = {
    "heist": f"{HEIST}\nadd Ada pc hp=30 init=9\nadd Bo pc hp=30 init=6\nadd Orc hp=30 init=3",
    "5e": """
games 5e
add Ada pc hp=14 init=9 resists=fire level=3
add Bo pc hp=14 init=6
add Orc hp=60 init=3 legendary_uses=2
weapon Ada,Bo,Orc Axe +5 1d8+2 slashing + 1d4 fire
stat Orc Roar "DC 12 dex_save 2d6 fire, half, recharge 4"
""",
}
LINES = {
    "heist": [
        "check WHO sneak",
        "check WHO sneak push",
        "check WHO steady",
        "adjust WHO stress 1d6",
        "set WHO nerve=N",
        "tick alarm N",
        "adjust WHO rattled -1",
    ],
    "5e": [
        "check WHO Axe target=OTHER",
        "check WHO Axe target=OTHER adv",
        "hurt WHO 1d8 slashing + 1d4 fire",
        "use Orc Roar on=party",
        'check Orc "Roar recharge"',
        "check party death_save",
        "check WHO concentration",
        "effect WHO concentrating",
        "effect WHO stunned 1",
        "adjust WHO exhaustion 1",
        "check WHO short_rest",
        "check Orc legendary",
    ],
}
ANY_GAME = ["next", "next", "next", "hurt WHO 2d6", "heal WHO 1d8", "refresh WHO", "in WHO", "init WHO"]


def random_line(random, name):
    who, other = random.sample(["Ada", "Bo", "Orc"], 2)
    line = random.choice(LINES[name] + ANY_GAME)
    return line.replace("WHO", who).replace("OTHER", other).replace("N", str(random.randint(1, 4)))


def table_with_dice(opening):
    table = Table(engine=Engine(session=opening))
    table.engine._random = table.dice = DiceByStep()
    table.engine._step_id = lambda: f"step {table.dice.step}"
    return table


def play(table, lines):
    """The lines that were steps, by their numbers."""
    steps = {}
    for table.dice.step, line in lines.items():
        before = table.session
        with suppress(Refusal):
            table.do(line)
        if table.session is not before:
            steps[table.dice.step] = line
    return steps


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", OPENINGS)
def test_every_step_is_undone_exactly_and_survives_a_save(name, seed):
    random = Random(seed)
    table = Table(OPENINGS[name], seed=seed)
    steps = 0
    for _ in range(80):
        before = table.session
        with suppress(Refusal):
            table.do(random_line(random, name))
        after = table.session
        if after is not before:
            steps += 1
            table.do("undo")
            assert game(table.session) == game(before)
            table.do("redo")
            assert game(table.session) == game(after)
    assert game(session_from_text(session_text(table.session), "save")) == game(table.session)
    assert steps > 30


@pytest.mark.parametrize("name", OPENINGS)
def test_a_correction_gives_what_playing_the_edited_list_gives(name):
    opening = Table(OPENINGS[name]).session
    corrected = 0
    for seed in range(15):
        random = Random(seed)
        table = table_with_dice(opening)
        steps = play(table, {step: random_line(random, name) for step in range(1, 20)})
        back = random.randint(1, min(len(steps), 6))
        target = list(steps)[-back]
        edited = steps | {target: random_line(random, name)}
        expected = table_with_dice(opening)
        is_playable = play(expected, edited) == edited
        table.dice.step = target
        try:
            table.do(f"correct {back} {edited[target]}")
        except Refusal as refusal:
            assert not is_playable or re.search(BEYOND_A_REPLAY, str(refusal))
            continue
        corrected += 1
        assert game(table.session) == game(expected.session)
        assert story(table) == story(expected)
    assert corrected > 3


SECRETS = {
    "heist": [
        "adjust Orc stress N",
        "set Orc nerve=N",
        "tick guards N",
        "adjust Ada scars 1",
        "roll weather",
    ],
    "5e": [
        "weapon Spy Dart +N 1d4 poison\ncheck Spy Dart target=Ada",
        "check Ada Axe target=Spy",
        "use Orc Roar on=Spy force",
        "set Orc ac=1N resists=cold",
        "check Orc legendary",
        "check Spy death_save",
        "effect Ada poisoned secret",
    ],
}
OF_THE_HIDDEN = ["hurt Spy 2d6", "heal Spy 9", "in Spy", "init Spy", "check Spy steady vs=9", "refresh Spy"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", OPENINGS)
def test_two_tables_that_differ_only_in_secrets_look_the_same_to_players(name, seed):
    shared = Random(seed)
    tables = [Table(OPENINGS[name], "add Spy pc hidden hp=9", seed=dice) for dice in (1, 2)]
    private = [Random(f"{seed} {side}") for side in "ab"]
    for step in range(40):
        line = shared.choice(["next", "next", "effect Bo prone", "clear Bo prone", "hurt Bo 3", "heal Bo 2"])
        for table, random in zip(tables, private, strict=True):
            secret = random.choice(SECRETS[name] + OF_THE_HIDDEN).replace("N", str(random.randint(1, 4)))
            for command in (secret, line):
                with suppress(Refusal):
                    table.do(command)
                let_the_hidden_act(table)
        one, other = ((everything_public(t), own_numbers(t.session, t.session.cast["ada"])) for t in tables)
        assert one == other, (step, line)
    assert tables[0].session.cast != tables[1].session.cast
