"""The example that opens each of the fight's pages plays, and does what the page says."""

from pathlib import Path

import pytest

from tests.harness import Table

DOCS = Path(__file__).parents[1] / "docs"


@pytest.mark.parametrize(
    ("page", "afterwards", "value"),
    [
        ("injury", "get * effects", {"Jarl": ["stunned", "prone"], "Orc": []}),
        ("fifth-edition", "get Ada hp", 6),
    ],
)
def test_the_opening_example(page, afterwards, value):
    example = (DOCS / f"{page}.md").read_text(encoding="utf-8").split("```")[1]
    assert Table(example).do(afterwards).value == value
