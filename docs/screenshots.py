"""Photograph the walk-throughs in a pty: python -m docs.screenshots [PAGE…]. Needs DejaVu Sans Mono."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from docs import walkthroughs
from tests.terminal import TermProbe

CELL = (10, 20)
# Drawn as rectangles, so that they meet their neighbours: up, right, down, left; 2 is heavy.
STROKES = dict(
    re.findall(
        r"(\S)(\d{4})",
        "─0101 │1010 ┌0110 ┐0011 └1100 ┘1001 ├1110 ┤1011 ┬0111 ┴1101 ┼1111 ━0202 ┃2020 ┏0220 ┓0022 "
        "┗2200 ┛2002 ┣2220 ┫2022 ┳0222 ┻2202 ┝1210 ┥1012 ┠2120 ┨2021 ┯0212 ┷1202 ┰0121 ┸2101",
    )
)
# The sixteen colours, by pyte's names.
XTERM = {
    "black": "000000", "red": "cd0000", "green": "00cd00", "brown": "cdcd00",
    "blue": "0000ee", "magenta": "cd00cd", "cyan": "00cdcd", "white": "e5e5e5",
    "brightblack": "7f7f7f", "brightred": "ff0000", "brightgreen": "00ff00", "brightbrown": "ffff00",
    "brightblue": "5c5cff", "brightmagenta": "ff00ff", "brightcyan": "00ffff", "brightwhite": "ffffff",
}  # fmt: skip
CURVES = {"╭": (1, 1), "╮": (-1, 1), "╰": (1, -1), "╯": (-1, -1)}


def curve(draw, x, y, towards, ink):
    (across, down), middle_x, middle_y = towards, x + CELL[0] // 2, y + CELL[1] // 2
    steps = (0, CELL[1] // 2), (0, 4), (1, 2), (2, 1), (4, 0), (CELL[0] // 2, 0)
    draw.line([(middle_x + across * dx, middle_y + down * dy) for dx, dy in steps], ink)


def colour(name, default):
    return default if name == "default" else f"#{XTERM.get(name, name)}"


def stroke(draw, x, y, arms, ink):
    middle_x, middle_y = x + CELL[0] // 2, y + CELL[1] // 2
    ends = (middle_x, y), (x + CELL[0] - 1, middle_y), (middle_x, y + CELL[1] - 1), (x, middle_y)
    for arm, end in zip(arms, ends, strict=True):
        if arm != "0":
            draw.line([(middle_x, middle_y), end], ink, 3 if arm == "2" else 1)


def picture(cell_at, size, font_for=None):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 16) for weight in ("", "-Bold")]
    image = Image.new("RGB", (size[0] * CELL[0], size[1] * CELL[1]))
    draw, glyphs = ImageDraw.Draw(image), []
    for row in range(size[1]):
        for column in range(size[0]):
            cell, x, y = cell_at(column, row), column * CELL[0], row * CELL[1]
            ink, paper = colour(cell.fg, "#dddddd"), colour(cell.bg, "#000000")
            ink, paper = (paper, ink) if cell.reverse else (ink, paper)
            draw.rectangle([x, y, x + CELL[0], y + CELL[1]], paper)
            glyphs.append((x, y, cell, ink))
    for x, y, cell, ink in glyphs:
        if cell.data in CURVES:
            curve(draw, x, y, CURVES[cell.data], ink)
        elif cell.data in STROKES:
            stroke(draw, x, y, STROKES[cell.data], ink)
        elif cell.data in ("█", "░"):
            draw.rectangle([x, y + 3, x + CELL[0] - 1, y + CELL[1] - 4], ink)
        else:
            draw.text((x, y), cell.data, ink, (font_for and font_for(cell.data)) or fonts[cell.bold])
        if cell.underscore:
            draw.line([x, y + CELL[1] - 2, x + CELL[0], y + CELL[1] - 2], ink)
    return image


@contextmanager
def running(call, size):
    """The program in a home of its own. `call` is `demo EXAMPLE`; or `new NAME …`, which is then opened."""
    with tempfile.TemporaryDirectory() as home:
        env = {"PATH": os.environ["PATH"], "TRACKER_HOME": home, "TRACKER_SAVES": home}
        program = [sys.executable, "-m", "tracker"]
        if call[0] == "new":
            subprocess.run([*program, *call], env=env, check=True, capture_output=True)
            call = [call[1]]
        with TermProbe([*program, *call, "--seed", "1"], size, env) as terminal:
            terminal.wait_for("saved")
            terminal.settle(0.3)
            yield terminal


def photograph(terminal, size, name):
    terminal.settle(0.5)
    picture(terminal.cell, size).save(Path(__file__).with_name(name), optimize=True)


def photograph_walkthrough(walkthrough):
    with running(walkthrough.start, walkthroughs.SIZE) as terminal:
        for step in walkthrough.steps:
            for key in walkthroughs.keys_of(step, terminal.text):
                terminal.press(key)
                terminal.settle(0.2)
            if step.picture:
                photograph(terminal, walkthroughs.SIZE, step.picture)


def main():
    """Takes the pictures of the pages that are named, or of all."""
    pages = sys.argv[1:]
    for walkthrough in walkthroughs.every_walkthrough():
        is_wanted = not pages or walkthrough.page in pages
        if is_wanted and any(step.picture for step in walkthrough.steps):
            photograph_walkthrough(walkthrough)


if __name__ == "__main__":
    main()
