"""A browser, and pages that visit the real program."""

import re

import pytest

from tests.web.browser import chromium, is_required, new_page, what_is_missing


@pytest.fixture(scope="module")
def browser():
    if missing := what_is_missing():
        (pytest.fail if is_required() else pytest.skip)(missing)
    with chromium() as browser:
        yield browser


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    return expect


@pytest.fixture
def visit(browser):
    pages, faults = [], []

    def visit(terminal, size):
        terminal.wait_for("shows the QR code")
        pages.append(page := new_page(browser, size))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.goto(re.search(r"http://\S+", terminal.text())[0])
        return page

    yield visit
    for page in pages:
        page.close()
    assert not faults
