"""Worked examples on a save: `COMMAND => JSON`, `COMMAND => refused`, and `-- restart` to reopen it."""

import json
from pathlib import Path

import pytest

from tests.harness import Table
from tracker.engine import Engine
from tracker.storage.save import SaveFile, create

FOLDER = Path(__file__).with_name("scenarios")
SCENARIOS = {
    f"{path.stem}: {title}": steps
    for path in sorted(FOLDER.glob("*.txt"))
    for title, _, steps in (
        part.partition("\n") for part in path.read_text(encoding="utf-8").split("== ")[1:]
    )
}


def check(table, step):
    command, _, expected = step.partition(" => ")
    if expected == "refused":
        assert table.refused(command)
    elif expected:
        got, wanted = table.do(command).value, json.loads(expected)
        assert got == (pytest.approx(wanted, abs=1e-4) if isinstance(wanted, float) else wanted), step
        assert isinstance(got, bool) == isinstance(wanted, bool), step
    else:
        table.do(command)


@pytest.mark.parametrize("title", SCENARIOS)
def test_scenario(title, tmp_path):
    create(tmp_path / "scenario.toml")
    for run in SCENARIOS[title].split("-- restart"):
        save = SaveFile.open(tmp_path / "scenario.toml", "a test")
        try:
            table = Table(engine=Engine(save))
            for step in filter(None, run.splitlines()):
                check(table, step)
        finally:
            assert save.close() == ""
