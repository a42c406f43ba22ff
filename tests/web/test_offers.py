"""What sharing does by itself or offers: the next address, and the Drama."""

import errno

import pytest

from tests.web.support import Visitor, in_a_loop, until
from tests.web.test_desk import gm_at
from tracker.ui.apps import sharing
from tracker.web import server
from tracker.web.addresses import Address, Endpoint

UNPLUGGED = Endpoint(Address("unplugged", "Ethernet"), ("unplugged",), frozenset())
WORKING = Endpoint(Address("127.0.0.1", "Wi-Fi"), ("127.0.0.1",), frozenset({"127.0.0.1"}))


@pytest.fixture
def places(monkeypatch):
    """The made-up adapter fails before any socket is made."""
    bind_sockets = server.bind_sockets

    def bind(port, host):
        if host != "127.0.0.1":
            raise OSError(errno.EADDRNOTAVAIL, "not plugged in")
        return bind_sockets(port, host)

    found = [UNPLUGGED, WORKING]
    monkeypatch.setattr(server, "bind_sockets", bind)
    monkeypatch.setattr(sharing, "places_for", lambda host: found)
    return found


@in_a_loop
async def test_an_address_that_cannot_be_bound_is_passed_over_at_the_start_and_by_tab(places):
    async with gm_at("add Ada pc") as gm:
        for key in ("&", "<tab>"):
            gm.press(key)
            assert gm.app.sharing.server.place == WORKING and "Scan this" in gm.now
            assert "Ada" in (await Visitor.at(gm.url)).first


@in_a_loop
async def test_with_none_that_can_be_bound_it_says_so(places):
    places[1] = UNPLUGGED
    async with gm_at("add Ada pc") as gm:
        gm.command("share")
        assert not gm.app.sharing.server and "cannot listen" in gm.now


@in_a_loop
async def test_the_qr_screen_of_a_t13_table_reveals_and_hides_the_drama():
    async with gm_at("games t13", "add Ada pc", "suspense 4") as gm:
        gm.press("&")
        page = await Visitor.at(gm.url)
        assert "D reveal drama" in gm.now and "Suspense" not in page.first
        gm.press("D")
        assert "D hide drama" in gm.now and "Alert, 4 of 11" in await page.read()
        gm.press("D")
        await until(lambda: not gm.desk.session.drama.open)
        assert "Suspense" not in await page.read()


@in_a_loop
async def test_another_table_is_not_offered_it():
    async with gm_at("games gurps", "add Ada pc") as gm:
        gm.press("&D")
        assert "drama" not in gm.now and not gm.desk.session.drama.open
