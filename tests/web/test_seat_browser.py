"""A player's seat, with the real program and a real browser."""

import re

import pytest

from tests.ui.program import sharing
from tests.web.browser import PHONE, pick
from tests.web.legibility import SIZES, faults_of
from tests.web.sheets import GURPS, SHEETS

LONG = "Her Serene Highness Anastasia Wilhelmina von Hohenzollern-Sigmaringen"


def sit_down(terminal, page, name, expect):
    pick(page, name)
    terminal.wait_for("Asking for a seat")
    terminal.send(f":seat {name}\r")
    expect(page.locator("#sheet h1")).to_have_text(name)


def test_a_seat_lasts_through_a_rename_a_reload_and_a_restart_until_it_is_taken_back(visit, expect):
    with sharing(GURPS) as terminal:
        page = visit(terminal, PHONE)
        terminal.wait_for("shared with 1")
        pick(page, "Sora")
        expect(page.locator("#chair-code")).to_have_text(re.compile(r"#\d\d"))
        terminal.wait_for(f"Sora {page.locator('#chair-code').inner_text()}")
        terminal.send(":seat Sora\r")
        vitals = page.locator(".as-vitals")
        expect(vitals).to_contain_text("7/11")
        expect(page.locator("#view")).to_be_hidden()
        terminal.send(":set Sora name=Kaede\r:hurt Kaede 1\r")
        expect(vitals).to_contain_text("6/11")
        page.reload()
        expect(page.locator("#sheet h1")).to_have_text("Kaede")
        expect(page.locator("#cue")).to_contain_text("Your turn")
        page.click("#tab-table")
        expect(page.locator(".seat.mine")).to_be_visible()
        page.click("#tab-sheet")
        terminal.wait_saved("Kaede")
    with sharing() as terminal:
        terminal.wait_for("shared with 1")
        terminal.send(":hide Kaede\r:hurt Kaede 1\r")
        expect(vitals).to_contain_text("5/11")
        terminal.send(":reveal Kaede\r:seat Kaede off\r")
        expect(page.locator("#chair-news")).to_contain_text("Your seat has ended")
        expect(page.locator("#sheet")).to_be_empty()
        sit_down(terminal, page, "Kaede", expect)
        terminal.send(":share new\r")
        expect(page.locator("#sheet")).to_be_empty()


def test_a_refused_phone_is_told_and_a_player_can_give_a_seat_up(visit, expect):
    with sharing(GURPS) as terminal:
        page = visit(terminal, PHONE)
        terminal.wait_for("shared with 1")
        pick(page, "Sora")
        terminal.wait_for("Asking for a seat")
        terminal.send(":seat Sora refuse\r")
        expect(page.locator("#chair-news")).to_contain_text("did not let this phone in")
        terminal.wait_for("Refused 1 phone")
        sit_down(terminal, page, "Sora", expect)
        page.on("dialog", lambda question: question.accept())
        page.click("#stand")
        expect(page.locator("#door")).to_be_visible()
        terminal.send(":seat\r")
        terminal.wait_for("Nobody has a seat")


@pytest.mark.parametrize("game", SHEETS)
def test_no_text_of_a_sheet_is_cut_at_any_size(visit, expect, game):
    with sharing(SHEETS[game]) as terminal:
        page = visit(terminal, PHONE)
        terminal.wait_for("shared with 1")
        sit_down(terminal, page, "Sora", expect)
        terminal.send(f':skill Sora "{LONG}" 12\r:effect Sora "{LONG}" mod=1\r:set Sora alias="{LONG}"\r')
        expect(page.locator("#sheet h1")).to_have_text(LONG)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            assert faults_of(page) == [], (width, height)


@pytest.mark.parametrize("mishap", ["loseTouch()", "socket.send = () => {}"])
def test_what_is_asked_of_a_seat_while_out_of_touch_is_sent_on_coming_back(visit, expect, mishap):
    with sharing(GURPS) as terminal:
        page = visit(terminal, PHONE)
        terminal.wait_for("shared with 1")
        page.wait_for_function("() => socket && socket.readyState === WebSocket.OPEN")
        page.evaluate(f"() => {{ {mishap}; document.querySelector('[data-pick=Sora]').click(); }}")
        terminal.wait_for("Asking for a seat")
        terminal.send(":seat Sora\r")
        expect(page.locator("#sheet h1")).to_have_text("Sora")
        page.evaluate(f"() => {{ window.confirm = () => true; {mishap}; byId('stand').click(); }}")
        expect(page.locator("#door")).to_be_visible()
