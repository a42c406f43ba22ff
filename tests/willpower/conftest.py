import pytest

from tests.harness import Table


@pytest.fixture
def table():
    """Carly has the higher Wit, so her defence covers Alex at once."""
    return Table(
        "add Alex soul=65 mind=40 body=30",
        'add Carly soul=60 mind=60 obsession="Sentient toy cars" noble="The children" rage="Fat cats"',
        "add Dee soul=50 mind=50",
    )
