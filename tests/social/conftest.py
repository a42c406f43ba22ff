import pytest

from tests.harness import Table


@pytest.fixture
def court():
    """Three characters on a chain with one detour, before any engagement."""
    return Table(
        "map Out 3 Refuse 2 Listen 4 Agree",
        "map Refuse 1 Defer 6 Agree",
        "add Carl pc iq=12",
        "add Vane iq=11",
        "add Admiral iq=10 will=13",
        "skill Carl Diplomacy 14",
        "skill Vane Diplomacy 12",
        "place Carl Agree",
        "place Vane Out",
        "place Admiral Refuse",
    )


@pytest.fixture
def hearing(court):
    """The same, with an engagement begun and the marker on Carl."""
    court.do("engage circle=Court")
    return court
