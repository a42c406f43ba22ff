"""Every example in the manual works: its walk-throughs, its blocks of commands, and those in its text."""

import re
from pathlib import Path

import pytest

from docs import walkthroughs
from docs.walkthroughs import PAGES
from tests.harness import Table
from tests.screen import Screen
from tracker.commands.registry import find_spec
from tracker.engine import Engine
from tracker.library.file import personal_library
from tracker.storage.examples import DEFAULT_EXAMPLE
from tracker.storage.load import load
from tracker.storage.places import example_path, find_save
from tracker.storage.save import SaveFile, create

ROOT = Path(__file__).parents[1]
WRITTEN = [page for page in PAGES if page.stem not in ("reference", "architecture")]
BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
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


@pytest.fixture
def new_table(tmp_path, monkeypatch):
    """Makes an engine on a save of its own, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    saves = []

    def opened(session=None):
        path = find_save(f"table{len(saves)}")
        create(path, session)
        saves.append(SaveFile.open(path, "a test"))
        return Engine(saves[-1], 1, personal_library())

    yield opened
    for save in saves:
        save.close()


def write_files(page):
    """A block such as ```csv party.csv is a file for the page's examples, or the next part of one."""
    for _, name, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if name:
            with Path(name).open("a", encoding="utf-8") as file:
                file.write(text)


def started(walkthrough, new_table):
    call, *words = walkthrough.start
    if call == "demo":
        return Screen(engine=new_table(load(example_path(words[0] if words else DEFAULT_EXAMPLE))))
    return Screen(f"games {words[-1]}", engine=new_table())


@pytest.mark.parametrize("walkthrough", walkthroughs.every_walkthrough(), ids=lambda found: found.page)
def test_a_walkthrough_shows_what_it_says(walkthrough, new_table):
    write_files(ROOT / f"docs/{walkthrough.page}.md")
    screen = started(walkthrough, new_table)
    for step in walkthrough.steps:
        for key in walkthroughs.keys_of(step, lambda: screen.text):
            screen.desk.key(key)
            screen.draw()
            assert screen.desk.message.style != "bad" or step.seen, f"{step.presses}\n{screen.text}"
        for words in step.seen:
            assert words in " ".join(screen.text.split()), f"{step.presses}\n{screen.text}"
    assert any(step.seen for step in walkthrough.steps)


@pytest.mark.parametrize("page", WRITTEN, ids=lambda page: page.stem)
def test_the_blocks_of_commands_run(page, new_table):
    """The blocks under one heading share a new table. A line may end in `# ` and words of its reply."""
    write_files(page)
    for section in re.split(r"^## ", page.read_text(encoding="utf-8"), flags=re.MULTILINE):
        blocks = [text for language, _, text in BLOCK.findall(section) if not language]
        table = Table(engine=new_table()) if blocks else None
        for line in "".join(blocks).splitlines():
            command, _, reply = line.partition("  # ")
            assert reply in table.do(command.strip()).text


@pytest.mark.parametrize("page", WRITTEN, ids=lambda page: page.stem)
def test_a_command_in_the_text_has_the_options_that_it_is_shown_with(page):
    table = Table()
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    unknown = []
    for verb, rest in re.findall(r"`([a-z]+) ([^`\n]*)`", prose):
        if verb not in table.engine.ruleset.commands:
            continue
        spec = find_spec(verb, table.session)
        if not spec.pairs and not spec.ends_in_text:
            unknown += [
                f"{verb} {name}=" for name in re.findall(r"\b([a-z_]+)=", rest) if name not in spec.options
            ]
    assert not unknown


def test_the_manual_is_short_enough_to_read():
    words = sum(len(page.read_text(encoding="utf-8").split()) for page in [ROOT / "README.md", *WRITTEN])
    assert words <= 28_000


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_page_opens_with_something_to_try(page):
    opening = page.read_text(encoding="utf-8").partition("\n## ")[0]
    has_commands = any(not language for language, _, _ in BLOCK.findall(opening))
    assert has_commands or re.search(r"`(tracker[ `]|hurt )|[Pp]ress `", opening)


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
