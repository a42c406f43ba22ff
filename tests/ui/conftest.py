import pytest

from tests.screen import example
from tracker.storage import places
from tracker.storage.save import create


@pytest.fixture
def path():
    create(places.find_save("friday"), example().session)
    return places.find_save("friday")
