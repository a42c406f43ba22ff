"""Finding the text of a page that is cut, sliced or overlapping."""

from pathlib import Path

SIZES = [(1920, 1080), (1280, 720), (390, 844), (360, 640), (844, 390)]
SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def faults_of(page, within="body"):
    """A line for each fault in the text that shows. For a dialog that covers the page, give its selector."""
    return page.evaluate(SCRIPT, within)
