"""The pages in a real browser, at every size, and when the browser is old or the address has gone."""

from datetime import datetime, timedelta

import pytest

from tests.ui.program import sharing
from tests.web.browser import PHONE, TV, new_page, pick
from tests.web.legibility import SIZES, faults_of
from tests.web.tables import FEW, TABLES


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("fit()")


@pytest.mark.parametrize("table", ["thirty", "engaged", "concluded", "crowd", "drama", "wordy"])
def test_no_text_is_cut_sliced_or_overlapping_at_any_size(visit, table):
    with sharing(TABLES[table]) as terminal:
        page = visit(terminal, TV)
        for size in SIZES:
            resize(page, size)
            assert faults_of(page) == [], size


def test_a_tv_shows_all_thirty_with_the_map_and_four_clocks_and_counts_the_effects_that_it_leaves_out(visit):
    with sharing(TABLES["thirty"]) as terminal:
        page = visit(terminal, TV)
        for size in SIZES[:2]:
            resize(page, size)
            assert page.locator(".seat:visible").count() == 30
            assert page.locator(".clocks .label:visible").count() == 4
            assert page.locator(".map .state:visible").count() == 10
            assert page.locator(".holder .effect:visible").count() == 4
            for seat in page.locator(".seat").all():
                counted = sum(map(int, seat.locator(".left-out").all_inner_texts()))
                assert seat.locator(".effect:visible").count() + counted == 4


def test_nothing_is_cut_on_a_seated_phone_and_on_its_side_the_bar_is_one_row(visit, expect):
    sheet = 'set Sora st=11 dx=13 iq=12 ht=11 skills="Diplomacy=13; Electronics Operation (Security)=12"'
    with sharing(f"{TABLES['engaged']}{sheet}") as terminal:
        page = visit(terminal, PHONE)

        def check(within="body"):
            for size in (*SIZES, PHONE):
                resize(page, size)
                assert faults_of(page, within) == [], size

        pick(page, "Sora")
        expect(page.locator("#asking")).to_be_visible()
        check()
        terminal.send(":seat Sora\r")
        expect(page.locator("#sheet")).to_contain_text("Diplomacy")
        check()
        page.click("#tab-table")
        check()
        page.click("li[data-state=Listening]")
        expect(page.locator("#pad-options button").first).to_be_visible()
        check("#pad")
        resize(page, (844, 390))
        assert page.locator("#dock").bounding_box()["height"] < 64


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("width: 2em; overflow: hidden; white-space: nowrap; text-overflow: ellipsis", "cut"),
        ("height: .5em; overflow: hidden", "sliced"),
        ("position: relative; top: -1em", "overlapping"),
    ],
)
def test_the_checker_finds_each_kind_of_fault(browser, style, fault):
    page = new_page(browser, PHONE)
    page.set_content(f'<div>restrained</div><div style="{style}">frightened</div>')
    assert faults_of(page)[0].startswith(fault)
    page.close()


def test_a_phone_marks_where_its_pc_stands_and_what_each_state_costs(visit, expect):
    with sharing(TABLES["talk"]) as terminal:
        page = visit(terminal, PHONE)
        pick(page, "Sora")
        cost = "li[data-state={}] .cost".format
        expect(page.locator(cost("Curious"))).to_have_text("You are here")
        expect(page.locator(cost("Hostile"))).to_have_text("Costs 7")
        expect(page.locator("#cue")).to_have_text("Your turn Social")
        terminal.send(":place Sora Wary\r")
        expect(page.locator(cost("Hostile"))).to_have_text("Costs 3")


def test_a_page_that_was_away_while_the_address_changed_says_to_scan_again(visit, expect):
    with sharing(FEW) as terminal:
        page = visit(terminal, PHONE)
        terminal.wait_for("shared with 1")
        terminal.send(":share off\r")
        expect(page.locator("#lost")).to_contain_text("stopped sharing")
        terminal.send(":share new\r")
        expect(page.locator("#lost")).to_have_text("This address has gone. Scan the GM’s code again.")


def test_a_page_that_nothing_has_answered_for_a_minute_stops_promising_to_come_back(visit, expect):
    with sharing(FEW) as terminal:
        page = visit(terminal, PHONE)
        terminal.wait_for("shared with 1")
        terminal.send(":share off\r")
        expect(page.locator("#lost")).to_contain_text("stopped sharing")
        page.clock.set_system_time(datetime.now() + timedelta(minutes=2))
        expect(page.locator("#lost")).to_contain_text("Nothing answers at this address")
        terminal.send(":share\r")
        expect(page.locator("#lost")).to_be_hidden()


def with_no_grid(page):
    page.add_init_script("CSS.supports = () => false")


def with_an_old_parser(page):
    page.route(
        "**/page.js", lambda route: route.fulfill(body="new syntax ahead", content_type="text/javascript")
    )


@pytest.mark.parametrize("age", [with_no_grid, with_an_old_parser])
def test_an_old_browser_gets_a_plain_view_that_keeps_up(browser, visit, expect, age):
    with sharing(FEW) as terminal:
        page = new_page(browser, TV)
        age(page)
        page.goto(visit(terminal, TV).url, wait_until="commit")
        expect(page.locator("body")).to_contain_text("too old")
        expect(page.locator(".holder p")).to_have_text("Stranger")
        terminal.press("n")
        expect(page.locator(".holder p")).to_have_text("Jarl Valthjofr")
        assert faults_of(page) == []
        terminal.send(":share new\r")
        expect(page.locator("#lost")).to_contain_text("This address has gone")
        page.close()
