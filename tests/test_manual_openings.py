"""Each page of the manual opens with a walk-through that works, and spells out its games' abbreviations."""

import re
from pathlib import Path

import pytest

from tests.harness import Table
from tracker.engine import Engine
from tracker.library.file import personal_library
from tracker.storage.places import find_save
from tracker.storage.save import SaveFile, create

ROOT = Path(__file__).parents[1]
PAGES = sorted(ROOT.glob("docs/*.md"))
OUTCOMES = {
    "preparing": ("clocks", {"Alarm": 0}),
    "importing": ("cast", ["Mara", "Thug 1", "Thug 2", "Thug 3"]),
    "players": ("Spy hidden", False),
    "fifth-edition": ("Ada hp", 6),
    "saves": ("Ada hp", 12),
    "social": ("Admiral state", "Listen"),
    "willpower": ("Carly strain", 8),
}
"""What those pages say has happened. The fight's pages and T13's have tests of their own for that."""
SPELT_OUT = {
    "AC": "armour class",
    "DR": "damage resistance",
    "DX": "dexterity",
    "FP": "fatigue points",
    "GCS": "gurps character sheet",
    "GRT": "global reaction time",
    "HP": "hit points",
    "HT": "health",
    "IQ": "intelligence",
    "RT": "reaction time",
    "SSL": "stress-strain limit",
    "ST": "strength",
}


def opening(page):
    return page.read_text(encoding="utf-8").partition("\n## ")[0]


def opening_commands(page):
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", opening(page), re.DOTALL | re.MULTILINE)
    return "".join(text for language, text in blocks if not language)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_page_opens_with_something_to_try(page):
    assert opening_commands(page) or re.search(r"`(tracker[ `]|hurt )|[Pp]ress `", opening(page))


@pytest.mark.parametrize("page", list(filter(opening_commands, PAGES)), ids=lambda page: page.stem)
def test_its_opening_commands_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if roster := re.search(r"```csv\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        Path("party.csv").write_text(roster[1], encoding="utf-8")
    create(find_save("friday"))
    save = SaveFile.open(find_save("friday"), "a test")
    try:
        table = Table(engine=Engine(save, 1, personal_library()))
        assert table.do(opening_commands(page)).text
        if page.stem in OUTCOMES:
            what, value = OUTCOMES[page.stem]
            assert table.get(what) == value
    finally:
        save.close()


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.stem)
def test_an_abbreviation_is_spelt_out_by_the_end_of_the_paragraph_where_it_first_appears(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    unexplained = []
    for short, long in SPELT_OUT.items():
        if first := re.search(rf"\b{short}\b.*?(\n\n|\n\||\Z)", prose, re.DOTALL):
            so_far = " ".join(prose[: first.end()].lower().split())
            if long not in so_far:
                unexplained.append(short)
    assert not unexplained
