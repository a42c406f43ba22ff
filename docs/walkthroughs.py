"""The manual's walk-throughs, as the tests play them and the pictures are taken from them.

A walk-through starts where a page says `tracker demo EXAMPLE` or `tracker new NAME --games GAMES`. It is made
of the tables headed "Press" that follow. In a row's first cell, text in backticks is typed, words in bold
choose that row of Space's list, and a key is given by its name. In its second, text in “curly quotes” must
then be on the screen. A picture that comes straight after a table shows the screen at that point.
"""

import re
from pathlib import Path
from typing import NamedTuple

SIZE = (120, 36)
PAGES = sorted(Path(__file__).parent.glob("*.md"))
_PARTS = re.compile(
    r"`tracker (?P<start>demo(?: [\w-]+)?|new \w+ --games [\w,-]+)`"
    r"|^\| Press \|.*\n\|[-|]+\n(?P<rows>(?:\|.*\n)+)(?:\n!\[.*\]\((?P<picture>.*)\))?",
    re.MULTILINE,
)
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_PRESSES = re.compile(r"`(?P<typed>[^`]+)`|\*\*(?P<row>.+?)\*\*|(?P<name>[\w+]+)")
_NAMED_KEY = re.compile(r"Space|Enter|Escape|(Shift\+)?Tab|Up|Down|Left|Right|Backspace|Delete|Ctrl\+[A-Z]")
_JOINING_WORDS = ("then", "and")


class Step(NamedTuple):
    presses: str
    seen: list[str]
    picture: str = ""


class Walkthrough(NamedTuple):
    page: str
    start: list[str]
    """The arguments of `tracker`."""
    steps: list[Step]


def walkthroughs_in(page):
    found = []
    for part in _PARTS.finditer(page.read_text(encoding="utf-8")):
        if part["start"]:
            found.append(Walkthrough(page.stem, part["start"].split(), []))
            continue
        assert found, f"{page.name} does not say how to start"
        steps = found[-1].steps
        for row in part["rows"].splitlines():
            _, presses, outcome, _ = _CELL_EDGE.split(row)
            steps.append(Step(presses.replace(r"\|", "|"), re.findall("“(.*?)”", outcome)))
        steps[-1] = steps[-1]._replace(picture=part["picture"] or "")
    return [walkthrough for walkthrough in found if walkthrough.steps]


def every_walkthrough():
    return [walkthrough for page in PAGES for walkthrough in walkthroughs_in(page)]


def keys_of(step, screen_text):
    """Each key of a step. A row of Space's list is looked up in `screen_text()` only when its turn comes."""
    for press in _PRESSES.finditer(step.presses):
        if press["typed"]:
            yield from press["typed"]
        elif press["row"]:
            yield _digit_of(press["row"], screen_text())
        elif press["name"] not in _JOINING_WORDS:
            assert _NAMED_KEY.fullmatch(press["name"]), f"{press['name']} is no key"
            yield " " if press["name"] == "Space" else press["name"].lower()


def _digit_of(words, screen):
    listed = screen[screen.rindex("type to search") :]
    row = re.search(rf"(\d) {re.escape(words)}", listed)
    assert row, f"{words!r} is not in Space's list:\n{screen}"
    return row[1]
