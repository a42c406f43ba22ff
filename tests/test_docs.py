import re
from importlib import import_module
from pathlib import Path

import pytest

from docs import reference
from tests.screen import example
from tracker.storage.load import load
from tracker.storage.places import find_save
from tracker.storage.save import create

ROOT = Path(__file__).parents[1]


def test_the_reference_is_up_to_date():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.text(), "run: python -m docs.reference"


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_ci_runs_the_readmes_test_command():
    commands = re.findall(
        r"^python3 .*pytest.*$", (ROOT / "README.md").read_text(encoding="utf-8"), re.MULTILINE
    )
    assert len(commands) == 1 and commands[0] in (ROOT / ".ci/run").read_text()


def test_the_performance_page_has_its_figures():
    assert re.search(
        r"^\| Launch .*\d×", (ROOT / "docs/performance.md").read_text(encoding="utf-8"), re.MULTILINE
    )


def test_the_python_example_runs_and_the_public_names_exist(capsys):
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    create(find_save("friday"), example().session)
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0], {})
    assert "3 damage" in capsys.readouterr().out and load(find_save("friday")).cast["mara"].hp == 38
    public = re.findall(r"^\| `(tracker\.[\w.]+)` \| (.*) \|$", page, re.MULTILINE)
    assert public
    for module, names in public:
        assert set(re.findall(r"\w+", names)) <= set(dir(import_module(module)))
