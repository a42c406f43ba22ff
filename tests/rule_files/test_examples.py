"""Each shipped game has its credit, and an example table that can be played."""

import pytest

from tests.harness import Table
from tracker.engine import Engine
from tracker.games.rule_files.format.loader import read_rules
from tracker.games.rule_files.shipped import shipped_text
from tracker.storage.examples import fresh_copy
from tracker.storage.load import load


@pytest.mark.parametrize(
    ("example", "game", "licence", "line", "what", "value"),
    [
        (
            "pass",
            "5e",
            "by/4.0",
            "use Drake Breath on=Odile roll=12 damage=9",
            "Odile due",
            ["concentration"],
        ),
        ("vault", "blades", "by/3.0", "check Marrow resist roll=3", "Marrow trauma", 1),
        ("express", "fate", "by/3.0", "check Bram absorb vs=6", "Bram physical_stress", 6),
    ],
)
def test_an_example(example, game, licence, line, what, value):
    path = fresh_copy(example)
    assert "rule_file = 1" in path.read_text(encoding="utf-8")
    table = Table(line, engine=Engine(session=load(path)))
    assert table.get("games") == [game] and table.get(what) == value
    assert f"creativecommons.org/licenses/{licence}" in read_rules(shipped_text(game)).credit
