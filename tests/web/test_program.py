"""The real program: its flags, and the QR code as a camera would see it."""

import os
import re
import socket
import subprocess
import sys

import pytest
import zxingcpp
from PIL import Image, ImageDraw, ImageFilter

from docs.screenshots import colour
from tests.screen import SMALL
from tests.ui.program import ROOT, TRACKER, Terminal
from tests.web.support import Visitor, fetch, in_a_loop
from tests.web.tables import FEW
from tracker.cli import main
from tracker.storage.places import find_save
from tracker.ui.prefs import Prefs
from tracker.web.server import OUT_OF_DATE

ADDRESS = re.compile(r"http://127\.0\.0\.1:\d+/\w+/")


@pytest.fixture(autouse=True)
def friday(own_folders):
    assert main(["new", "friday"]) == 0 and main(["do", "friday", *filter(None, FEW.splitlines())]) == 0


def photograph(terminal, line_height):
    """A glyph is 20 high, so with wider spacing only the background fills the gap between lines."""
    image = Image.new("RGB", (SMALL[0] * 10, SMALL[1] * line_height))
    draw, gap = ImageDraw.Draw(image), (line_height - 20) // 2
    for row in range(SMALL[1]):
        for column in range(SMALL[0]):
            cell, x, y = terminal.cell(column, row), column * 10, row * line_height
            draw.rectangle([x, y, x + 9, y + line_height - 1], colour(cell.bg, "#808080"))
            if cell.data == "▄":
                draw.rectangle([x, y + gap + 10, x + 9, y + gap + 19], colour(cell.fg, "#808080"))
    return image.reduce(2).filter(ImageFilter.GaussianBlur(1))  # A camera sees no finer than this.


@pytest.mark.parametrize(
    ("theme", "variables"),
    [("dark", {}), ("light", {}), ("dark", {"NO_COLOR": "1"}), ("light", {"TERM": "xterm", "COLORTERM": ""})],
)
def test_the_qr_code_decodes_from_a_picture_of_the_smallest_screen(theme, variables):
    Prefs().set_theme(theme)
    with Terminal("friday", "--port", "0", size=SMALL, **variables) as terminal:
        terminal.wait_for("saved")
        terminal.press("&")
        terminal.wait_for("stop sharing")
        for line_height in (20, 24):
            codes = zxingcpp.read_barcodes(photograph(terminal, line_height))
            assert [code.text for code in codes] == ADDRESS.findall(terminal.text()) != [], line_height


@in_a_loop
async def test_web_opens_the_screen_sharing_and_the_server_ends_with_it():
    with Terminal("friday", "--web", "--port", "0") as terminal:
        terminal.wait_for("shows the QR code")
        visitor = await Visitor.at(ADDRESS.search(terminal.text())[0])
        terminal.wait_for("shared with 1")
        terminal.press("q")
        assert terminal.wait_exit() == 0 and terminal.is_sane() and "Traceback" not in terminal.text()
        assert await visitor.read() is None


@in_a_loop
async def test_players_web_prints_its_address_first_and_follows_the_save():
    call = [*TRACKER, "players", "friday", "--web", "--port", "0"]
    with subprocess.Popen(
        call, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as program:
        try:
            url = program.stdout.readline().split()[-1]
            assert ADDRESS.fullmatch(url) and b"Stranger" in (await fetch(url)).body
            visitor = await Visitor.at(url)
            assert await visitor.send("Sora", "roll", "3") == "refused"
            main(["do", "friday", "announce A bell rings"])
            html = await visitor.read()
            assert "A bell rings" in html and "lanterns" in html
            find_save("friday").unlink()
            assert await visitor.read() is None and visitor.socket.close_code == OUT_OF_DATE
            assert "The save has gone" in program.stderr.readline()
        finally:
            program.terminate()
        assert program.communicate() == ("", "") and program.returncode == 0


def test_wrong_flags_and_a_taken_port_are_refused_with_the_fix(capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert main(["players", "friday", "--web", "--port", str(other.getsockname()[1])]) == 2
    assert "--port 0" in capsys.readouterr().err
    assert main(["players", "friday", "--port", "0"]) == 2 and "Add --web" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["show", "friday", "--port", "0"])


def test_a_launch_imports_nothing_that_serves():
    code = "import sys, tracker.cli.screens, tracker.commands.registry; print(*sys.modules)"
    modules = subprocess.check_output(
        [sys.executable, "-c", code], cwd=ROOT, env=os.environ, text=True
    ).split()
    for_serving = {"tornado", "segno", "ifaddr", "tracker.web"}
    for_seats = {
        "tracker.ui.rolls",
        "tracker.ui.dialogs.chairs",
        "tracker.ui.dialogs.slips",
        "tracker.commands.real_rolls",
        "tracker.public.own",
    }
    assert "tracker.ui.apps.gm" in modules and not (for_serving | for_seats) & set(modules)
