"""A list that has scrolled keeps a character's name at its top."""

import pytest

from tests.screen import Screen, example
from tracker.ui.draw.text import plain
from tracker.ui.panels.listing import Row, ScrolledRows


def row(text, who, part="", *, continues=False):
    return Row(((text, ""),), who, ("handicap", part) if part else ("", ""), continues)


ROWS = [
    row("Ada", "ada"),
    row("her note", "ada", continues=True),
    row("Nosy", "ada", "Nosy"),
    row("nosy 1", "ada", "Nosy", continues=True),
    row("nosy 2", "ada", "Nosy", continues=True),
    row("Proud", "ada", "Proud"),
    row("proud 1", "ada", "Proud", continues=True),
    row("Bo", "bo"),
]


@pytest.mark.parametrize(
    ("top", "shown", "hidden"),
    [
        (0, ["Ada", "her note", "Nosy"], (0, 5)),
        (1, ["Ada", "Nosy", "nosy 1"], (1, 4)),
        (2, ["Ada", "Proud", "proud 1"], (4, 1)),
        (3, ["Ada", "Proud", "proud 1"], (4, 1)),
        (5, ["Ada", "Bo"], (6, 0)),
    ],
)
def test_details_never_show_without_their_own_row(top, shown, hidden):
    listing = ScrolledRows()
    listing.rows = ROWS
    listing.scroll(top)
    lines = listing.lines(None, False, (), 20, 3)
    assert [plain(line).strip() for line in lines] == shown
    assert [plain(listing.at(y).line) for y in range(len(shown))] == shown
    assert listing.hidden() == hidden


def test_a_handicap_under_the_pinned_name_takes_its_details_with_it():
    screen = Screen(engine=example("drowned-bell"))
    screen.desk.panels["handicaps"].listing.scroll(1)
    screen.draw()
    assert "water she cannot stand in" not in screen.text
    x, y = screen.find("Sworn to the Guild x8")
    assert screen.find("● Isolde +4 RT  ")[1] == y - 1

    screen.click((x, y))
    assert screen.desk.selection.part == ("handicap", "Sworn to the Guild")
