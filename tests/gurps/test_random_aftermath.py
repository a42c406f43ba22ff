"""Random spells, first aid and rests survive a restart and a correction, and players hear none of it."""

import random
from contextlib import suppress

import pytest

from tests.harness import Table
from tracker.core.errors import Refusal
from tracker.engine import Engine
from tracker.public.view import public_view
from tracker.storage.save import SaveFile, create

OPENING = """
add Ada pc max_hp=24 hp=9 ht=12 iq=14 dx=10 spells="Bolt=15; Hex=11" spell_notes="Hex=cost 2, 1 sec"
add Bo pc max_hp=10 hp=2 ht=10 iq=10 soul=50 strain=30 advantages=Fit
add Spy hidden max_hp=10 hp=5 ht=10 iq=12 spells=Hex=20
weapon Ada Bolt 12 "1d-1 burn/point" ranged
title Before
"""


def random_line(rng):
    who, other = rng.choices(["Ada", "Ada", "Bo", "Spy"], k=2)
    return rng.choice(
        [
            f"cast {who} {rng.choice(['Bolt', 'Hex'])} cost={rng.randint(0, 6)}",
            "cast Ada Hex",
            "check Ada Bolt",
            f"treat {who} {other} {rng.choice(['', '1d-3', '2'])}",
            f"rest {rng.choice(['10min', '1h', '1', '3'])}",
            f"check {rng.choice([who, '*'])} recovery",
            f"hurt {who} {rng.randint(1, 4)}",
            f"skill {who} Climbing IQ-5",
            f"check {who} Climbing",
        ]
    )


def state(table):
    return table.session.model_dump(exclude={"revision": True, "chronicle": {"title"}})


@pytest.mark.parametrize("seed", range(4))
def test_random_play(seed, tmp_path):
    rng, path = random.Random(seed), tmp_path / "game.toml"
    create(path)
    table = Table(OPENING, engine=Engine(SaveFile.open(path, "a test"), seed=seed))
    heard = public_view(table.session, table.engine.history).log
    steps_before = len(list(table.engine.history.undoable()))
    for _ in range(60):
        with suppress(Refusal):
            table.do(random_line(rng))
        for who in table.session.cast.values():
            assert who.health <= who.full_health and who.fp_now <= who.full_fp
            assert table.get(f"{who.name} due").count("recovery") <= 1
    played = state(table)
    assert public_view(table.session, table.engine.history).log == heard
    table.engine.save.close()

    again = Table(engine=Engine(SaveFile.open(path, "a test"), seed=seed + 1))
    assert state(again) == played
    steps = len(list(again.engine.history.undoable())) - steps_before
    assert steps > 20
    again.do(f"correct {steps + 1} title After")
    assert state(again) == played
    again.engine.save.close()
