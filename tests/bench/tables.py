"""The sessions that the benchmark plays on."""

import shutil
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

import tomli_w

from tests.exchange.bestiary_support import KILN_WYRM, bestiary
from tests.harness import Table
from tracker.core import limits
from tracker.engine import Engine
from tracker.library.file import personal_library
from tracker.storage.save import SaveFile, create

DENSE_MAP = Path(__file__).parents[1] / "scenarios/files/dense-map.toml"
CREATURES = 334
SHEET = "body=50 speed=55 mind=60 soul=60 iq=12 will=12 type=mercari obsession=Maps fear=Fire"


def set_up(characters, states):
    """Everyone has a full sheet and a place on all three tracks. The map is a ladder."""
    names = [f"State{number:02}" for number in range(states)]
    yield f"map {' 2 '.join(names[::2])}"
    yield f"map {' 3 '.join(names[1::2])}"
    yield from (f"link {a} {b} 1" for a, b in zip(names[::2], names[1::2], strict=True))
    for number in range(characters):
        who = f"Hero{number:03}"
        yield from (
            f"add {who} {SHEET} init=roll",
            f"wit {who} roll",
            f"place {who} {names[number % states]}",
        )
        yield from (
            f"skill {who} Charm 55%",
            f"skill {who} Diplomacy 13",
            f"facet {who} Awe=26 Fury=15 Key=20",
        )
        yield f"handicap {who} Spiders 13 facet=Awe type=psychological"
        yield f"handicap {who} Limp 6 facet=Fury type=heroic"
    yield from ("engage", "next init", "next wit")


def set_up_gurps(characters, states):
    """The same table, with only GURPS on the sheets."""
    yield "games gurps"
    for line in set_up(characters, states):
        if not line.startswith(("wit", "next wit", "facet", "handicap")) and not line.endswith("%"):
            yield line.replace(f"{SHEET} init=roll", "st=11 dx=12 iq=12 ht=11 hp=11 init=auto")


def set_up_unknown_armies(characters, states):
    """The same cast, with only Unknown Armies on the sheets, and so no map."""
    yield "games unknown-armies"
    for number in range(characters):
        who = f"Hero{number:03}"
        yield f"add {who} body=50 speed=55 mind=60 soul=60 obsession=Maps fear=Fire init=roll"
        yield from (f"wit {who} roll", f"skill {who} Charm 55%")
    yield from ("next init", "next wit")


def set_up_t13(characters, states):
    """The same cast, with only T13 on the sheets, and so no map."""
    yield "games t13"
    for number in range(characters):
        yield f"add Hero{number:03} hp=11 type=mercari init={number}"
    yield from (line for line in set_up(characters, states) if line.startswith(("facet", "handicap")))
    yield "next init"


def set_up_fifth_edition(characters, states):
    """Fifth edition alone: five PCs with a weapon each, and monsters from the library."""
    yield "games 5e"
    for number in range(5):
        who = f"Hero{number:03}"
        yield f"add {who} pc hp=38 ac=16 str=16 dex=14 con=14 level=5 con_save=5 init=auto"
        yield f"weapon {who} Axe +6 1d12+3 slashing"
    for number in range(characters - 5):
        yield f"add Wyrm{number:03} init=auto"
    yield from ("effect Hero000 poisoned", "next init")


def stock_the_library(folder):
    """Put in the library as many creatures as a whole bestiary has. Each has a dragon's long sheet."""
    path = folder / "bestiary.json"
    creatures = [KILN_WYRM | {"name": f"Wyrm{number:03}"} for number in range(CREATURES)]
    path.write_text(bestiary(*creatures), encoding="utf-8")
    Table(f'import "{path}" to=library', engine=Engine(library=personal_library()))


def set_up_with_scenes(characters, states):
    """The usual table, and a hundred scenes of six NPCs, a map, a clock and a note each."""
    for number in range(100):
        yield from (f"prepare Scene{number}", "add Guard x5 hp=2d6 init=1d20", f"add Chief {SHEET}")
        yield from (
            "map Hostile 2 Wary 2 Parley",
            "place Chief Hostile",
            "clock Alarm 4",
            "note They want it",
        )
    yield "prepare off"
    yield from set_up(characters, states)


def build(path, characters, states, entries, script=set_up):
    """The log is filled with real actions, each of which can be undone."""
    create(path)
    save = SaveFile.open(path, "the benchmark")
    lines = list(script(characters, states))
    table = Table(*lines, engine=Engine(save, seed=1, library=personal_library()))
    for number in range(max(entries - len(lines), 400)):
        table.do(("hurt Hero000 1", "next", "heal Hero000 1", "roll 3d6")[number % 4])
    save.close()


def build_dense_map(path):
    shutil.copy(DENSE_MAP, path)


def build_limit_map(path):
    """As many states and transitions as a map may have: a chain, and the rest between random pairs."""
    names = [f"S{number}" for number in range(limits.STATES)]
    chain = list(pairwise(names))
    others = sorted(set(combinations(names, 2)) - set(chain))
    pairs = chain + Random(1).sample(others, limits.LINKS - len(chain))
    board = {
        "states": names,
        "links": [{"a": a, "b": b, "weight": 2} for a, b in pairs],
        "places": [{"who": "A", "state": names[0]}],
    }
    session = {"format": 1, "cast": [{"name": "A"}], "maps": {"boards": [board]}}
    path.write_text(tomli_w.dumps(session), encoding="utf-8")
