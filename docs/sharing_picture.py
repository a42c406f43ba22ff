"""Photograph the players' pages, a TV beside a phone: python -m docs.sharing_picture. Needs Chromium."""

import os
import subprocess
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.terminal import TermProbe
from tests.web.browser import PHONE, TV, chromium, new_page, pick
from tests.web.tables import TABLES

GAP = 24
# Not every machine that takes the picture has a Japanese font.
MAP = TABLES["map"].replace("同盟を結ぶ", "Allied")
TABLE = f"""{MAP}
set Mirelle st=10 dx=12 iq=13 ht=11 skills="Diplomacy=14; Fast-Talk=13; Stealth=12; Rapier=13"
hurt Mirelle 2
"""


def photograph(terminal):
    url = next(word for word in terminal.text().split() if word.startswith("http"))
    with chromium() as browser:
        tv, phone = new_page(browser, TV, "dark"), new_page(browser, PHONE, "light")
        tv.goto(url)
        phone.goto(url)
        pick(phone, "Mirelle")
        phone.wait_for_selector("#asking")
        terminal.send(":seat Mirelle\r")
        phone.wait_for_selector("body.seated")
        phone.wait_for_selector("#sheet h1")
        return [Image.open(BytesIO(page.screenshot())) for page in (tv, phone)]


def main():
    tracker = [sys.executable, "-m", "tracker"]
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"TRACKER_HOME": home, "TRACKER_SAVES": home, "TRACKER_HOST": "127.0.0.1"}
        for call in (["new", "bridge"], ["do", "bridge", *filter(None, TABLE.splitlines())]):
            subprocess.run([*tracker, *call], env=env, check=True, stdout=subprocess.DEVNULL)
        with TermProbe([*tracker, "bridge", "--web", "--port", "0"], env=env) as terminal:
            terminal.wait_for("shows the QR code")
            tv, phone = photograph(terminal)
    tv = tv.resize((TV[0] * PHONE[1] // TV[1], PHONE[1]), Image.Resampling.LANCZOS)
    both = Image.new("RGBA", (tv.width + GAP + phone.width, PHONE[1]))
    both.paste(tv, (0, 0))
    both.paste(phone, (tv.width + GAP, 0))
    both.save(Path(__file__).with_name("sharing.png"), optimize=True)


if __name__ == "__main__":
    main()
