"""The example that opens each of the fight's pages plays, and does what the page says."""

from pathlib import Path

import pytest

from tests.harness import Table

DOCS = Path(__file__).parents[1] / "docs"


@pytest.mark.parametrize(
    ("page", "afterwards", "value"),
    [
        ("numbers", "get Drake legendary", 2),
        ("order", "get Drake init_dice", "1d20+2"),
        ("dice", "odds roll 2d20kh1+5 vs=15", 1 - 81 / 400),
        ("checks", "check Ada Stealth mod=-2 roll=11", "success"),
        ("injury", "get * effects", {"Jarl": ["stunned", "prone"], "Orc": []}),
        ("preparing", "get cast", ["Ada", "Bandit 1", "Bandit 2", "Bandit 3"]),
        ("wounds", "get * hp", {"Ada": 50, "Thug": 10}),
    ],
)
def test_the_opening_example(page, afterwards, value):
    example = (DOCS / f"{page}.md").read_text(encoding="utf-8").split("```")[1]
    assert Table(example).do(afterwards).value == value
