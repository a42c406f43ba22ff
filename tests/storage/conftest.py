import pytest

from tests.harness import Table
from tracker.engine import Engine
from tracker.storage.save import SaveFile, create


@pytest.fixture
def path(tmp_path):
    """A new, empty save."""
    create(tmp_path / "saves" / "friday.toml")
    return tmp_path / "saves" / "friday.toml"


@pytest.fixture
def play():
    """Opens a save and runs lines on it. Whatever is left open is closed after the test."""
    opened = []

    def play(path, *lines):
        save = SaveFile.open(path, "a test")
        opened.append(save)
        table = Table(*lines, engine=Engine(save, seed=1))
        table.save = save
        return table

    yield play
    for save in opened:
        save.close()
