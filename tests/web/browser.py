"""Chromium, driven by Playwright."""

import os
import shutil
from contextlib import contextmanager
from importlib.util import find_spec

TV, PHONE = (1920, 1080), (390, 844)
# It may reach nothing but the server under test.
FLAGS = ["--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


def what_is_missing():
    if not shutil.which("chromium"):
        return "there is no chromium on PATH"
    return "" if find_spec("playwright") else 'Playwright is not installed: pip install -e ".[browser]"'


def is_required():
    return bool(os.environ.get("TRACKER_NEEDS_BROWSER"))


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        yield browser
        browser.close()


def new_page(browser, size, scheme="dark"):
    page = browser.new_page(viewport={"width": size[0], "height": size[1]}, color_scheme=scheme)
    # A page on 127.0.0.1 has a wake lock, which plain http on a network does not.
    page.add_init_script("delete Navigator.prototype.wakeLock")
    return page


def pick(page, name):
    """Tap a PC's name, which asks the GM for their seat."""
    page.locator("#door").get_by_text(name, exact=True).click()
