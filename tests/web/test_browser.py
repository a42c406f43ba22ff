"""The real program, and its pages in a real browser."""

import signal

from tests.ui.program import sharing
from tests.web.browser import PHONE, TV, pick
from tests.web.tables import FEW, TABLES
from tracker.cli import main


def test_the_page_follows_a_fight_says_when_it_is_out_of_touch_and_recovers(visit, expect):
    with sharing(FEW) as terminal:
        page = visit(terminal, TV)
        holder, lost = page.locator(".holder p"), page.locator("#lost")
        expect(holder).to_have_text("Stranger")
        terminal.press("n")
        expect(holder).to_have_text("Jarl Valthjofr")
        expect(page.locator(".following p")).to_have_text("Sora")
        expect(lost).to_be_hidden()
        terminal.wait_saved("▶Jarl")
    expect(lost).to_contain_text("Out of touch")
    assert main(["do", "friday", "next"]) == 0
    with sharing() as terminal:
        terminal.wait_for("shared with")
        expect(holder).to_have_text("Sora")
        expect(lost).to_be_hidden()
        terminal.send(":share new\r")
        expect(lost).to_contain_text("Scan the new code")


def test_a_connection_that_dies_in_silence_is_noticed_and_a_woken_page_connects_afresh(visit, expect):
    with sharing(FEW) as terminal:
        page = visit(terminal, PHONE)
        terminal.wait_for("shared with 1")
        terminal.process.send_signal(signal.SIGSTOP)
        expect(page.locator("#lost")).to_contain_text("Out of touch")
        terminal.process.send_signal(signal.SIGCONT)
        expect(page.locator("#lost")).to_be_hidden()
        for event in (
            "document.dispatchEvent(new Event('visibilitychange'))",
            "dispatchEvent(new Event('pageshow'))",
        ):
            with page.expect_websocket():
                page.evaluate(event)


def test_a_players_initiative_reaches_the_roll_call_and_they_are_told_of_their_turn(visit, expect):
    with sharing("add Ada pc\nadd Orc init=20") as terminal:
        page = visit(terminal, PHONE)
        terminal.wait_for("shared with 1")
        pick(page, "Ada")
        page.click("#send-number")
        page.click("#pad-chips >> text=Initiative")
        page.click("#pad-send")
        expect(page.locator("#pad-hint")).to_contain_text("Tap the number")
        page.keyboard.type("14")
        terminal.send(":announce Roll initiative\r")
        expect(page.locator(".log")).to_contain_text("Roll initiative")
        page.click("#pad-send")
        expect(page.locator("#latest-roll")).to_have_text("SentInitiative 14")
        terminal.wait_for("Ada Initiative 14")
        terminal.press("i", "enter", "enter", "n")
        expect(page.locator(".seat.mine .score")).to_have_text("14")
        expect(page.locator("#cue")).to_have_text("You’re next Initiative")
        terminal.press("n")
        expect(page.locator("#cue")).to_have_text("Your turn Initiative")
        page.reload()
        expect(page.locator("#cue")).to_have_text("Your turn Initiative")


def test_thirty_in_the_order_and_a_map_fit_a_tv_and_a_phone(visit, expect):
    with sharing(TABLES["everything"]) as terminal:
        tv, phone = visit(terminal, TV), visit(terminal, PHONE)
        terminal.wait_for("shared with 2")
        panel, seats = tv.locator(".orders").bounding_box(), tv.locator(".seat").all()
        assert len(seats) == 35 and panel["y"] + panel["height"] <= TV[1]
        for box in (seat.bounding_box() for seat in seats):
            assert box["x"] + box["width"] <= panel["x"] + panel["width"] and box["height"] >= 24
        expect(tv.locator(".map svg")).to_be_visible()
        expect(tv.locator(".orders")).to_contain_text("<b>Bold</b> & Co")
        expect(phone.locator(".map svg")).to_be_hidden()
        expect(phone.locator(".states")).to_be_visible()
        expect(phone.locator("#door")).to_be_in_viewport()
        assert phone.locator("html").evaluate("page => page.scrollWidth") == PHONE[0]
        tv.click("#theme")
        expect(tv.locator("html")).to_have_class("light")
