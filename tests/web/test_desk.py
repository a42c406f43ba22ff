"""Sharing from the GM's desk, with the real app run headless."""

import socket
import stat
import sys
from contextlib import asynccontextmanager

import pytest

from tests.harness import Table
from tests.screen import SMALL, Screen, keys_in
from tests.web.support import Visitor, fetch, in_a_loop, until
from tests.web.tables import FEW
from tracker.engine import Engine
from tracker.storage.places import find_save, side_folder
from tracker.storage.save import SaveFile, create
from tracker.storage.share_note import read_note
from tracker.ui.apps import sharing
from tracker.ui.apps.gm import GmApp, WebOptions
from tracker.web.addresses import Address, places_for


class Gm(Screen):
    def press(self, typed):
        for key in keys_in(typed):
            self.app.take_key(key)
        self.draw()

    def command(self, line):
        self.press(f":{line}<enter>")

    @property
    def url(self):
        return self.app.sharing.server.url

    @property
    def now(self):
        self.draw()
        return self.text


@asynccontextmanager
async def gm_at(*lines, port=0):
    if not (path := find_save("friday")).exists():
        create(path)
    gm = Gm(*lines, size=SMALL, engine=Engine(SaveFile.open(path, "a test"), seed=1))
    gm.app = GmApp(gm.desk, WebOptions(port=port))
    try:
        async with gm.app.run_test(size=SMALL):
            yield gm
    finally:
        gm.engine.save.close()


@in_a_loop
async def test_one_key_shares_and_the_code_covers_every_secret():
    async with gm_at(FEW, "scene The ambush") as gm:
        assert gm.app.sharing is None and "shared" not in gm.text
        gm.press("&")
        assert gm.url in gm.text and "▄" in gm.text and "Vampire" not in gm.text and "ambush" not in gm.text
        visitor = await Visitor.at(gm.url)
        assert "1 page connected" in gm.now
        gm.press("<escape>n")
        assert "shared with 1" in gm.text and len(await visitor.news()) == 1
        gm.press("&O")
        assert await visitor.read() is None and "shared" not in gm.text


@in_a_loop
async def test_the_code_shows_before_a_long_log_is_read_and_the_page_follows(monkeypatch):
    monkeypatch.setattr(sharing, "RECORDS_AT_A_TIME", 2)
    async with gm_at("add Ada pc hp=30", "announce Dawn", "add Vane", "out Vane", *["hurt Ada 1"] * 20) as gm:
        gm.press("&")
        server = gm.app.sharing.server
        assert gm.url in gm.text and b"Reading the log" in server.whole_page()
        gm.press("<escape>")
        gm.command("hide Vane")
        await until(lambda: b"Dawn" in server.whole_page())
        assert b"Vane" not in server.whole_page()


@in_a_loop
async def test_the_players_view_on_the_gms_screen_reads_on_with_no_key(monkeypatch):
    monkeypatch.setattr("tracker.public.view.RECORDS_AT_A_TIME", 2)
    async with gm_at("add Ada pc hp=30", "announce Dawn", *["hurt Ada 1"] * 20) as gm:
        gm.press(gm.desk.keymap.label("players"))
        assert "Reading the log" in gm.text
        await until(lambda: gm.app.frame.is_partial)
        await until(lambda: not gm.app.frame.is_partial)
        assert "Dawn" in gm.now


@in_a_loop
async def test_the_address_outlasts_a_restart_and_a_rename_until_it_is_renewed():
    async with gm_at(FEW) as gm:
        gm.press("&")
        url, visitor = gm.url, await Visitor.at(gm.url)
    assert await visitor.read() is None
    async with gm_at(port=None) as gm:
        gm.press("&")
        assert gm.url == url
        gm.press("R<escape>")
        assert gm.url != url and (await fetch(url)).code == 404
        gm.command("renamesave saturday")
        token = read_note(path := gm.desk.path).token
        assert path.stem == "saturday" and token in gm.url
    holders = [f for f in path.parent.rglob("*") if f.is_file() and token.encode() in f.read_bytes()]
    assert holders == [side_folder(path) / "sharing.json"]
    assert sys.platform == "win32" or stat.S_IMODE(holders[0].stat().st_mode) == 0o600


@pytest.mark.parametrize("text", ["", "[]", '{"token": "short"}', '{"token": 3, "port": 1}', "\xff"])
def test_a_damaged_note_gives_a_new_address(text):
    side_folder(path := find_save("friday")).mkdir(parents=True)
    (side_folder(path) / "sharing.json").write_text(text, encoding="latin-1")
    assert len(read_note(path).token) == 16 and read_note(path) != read_note(path)


@in_a_loop
async def test_a_port_that_is_taken_is_explained_and_costs_no_play():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        async with gm_at(FEW, port=port) as gm:
            gm.press("&")
            assert f"Port {port} is taken" in gm.text and "share port=0" in gm.text and not gm.desk.dialog
            gm.command("share port=0")
            url = gm.url
            gm.press("<escape>")
            gm.command(f"share port={port}")
            assert "is taken" in gm.text and (await fetch(url)).code == 200
            gm.press("n")
            assert gm.get("init.turn") == "Jarl Valthjofr"


@in_a_loop
async def test_no_network_is_explained_and_a_key_goes_through_several(monkeypatch):
    (place,) = places_for("127.0.0.1")
    found = [place._replace(lacks_network=True)]
    monkeypatch.setattr("tracker.ui.apps.sharing.places_for", lambda host: found)
    async with gm_at() as gm:
        gm.press("&")
        assert "no private" in gm.text and "next network" not in gm.text
        found = [place._replace(shown=Address("127.0.0.1", name)) for name in ("wlan0", "tun0")]
        gm.press("<escape>&<tab>")
        assert gm.app.sharing.invitation().network == "tun0, 2 of 2" and "next network" in gm.text
        assert (await fetch(gm.url)).code == 200


@in_a_loop
async def test_the_pages_stay_behind_while_another_session_is_open():
    async with gm_at(FEW) as gm:
        gm.press("&<escape>")
        visitor = await Visitor.at(gm.url)
        gm.command("newsave plans")
        gm.command("add Dragon init=3")
        assert await visitor.news() == [] and "last session shared with 1" in gm.now
        assert await visitor.send("Sora", "roll", "3") == "refused"
        gm.command("open friday")
        gm.command("announce Back")
        (html,) = await visitor.news()
        assert "Back" in html and "lanterns" in html and "Dragon" not in html


@in_a_loop
async def test_an_initiative_waits_without_taking_the_focus_and_fills_the_roll_call():
    async with gm_at("add Ada pc alias=Mask", "add Bo pc") as gm:
        gm.press("&<escape>:note Ada lim")
        visitor, before = await Visitor.at(gm.url), gm.session
        for number in ("41", "14"):
            assert await visitor.send("Mask", "initiative", number) == "sent"
        assert "Ada Initiative 14" in gm.now and "41" not in gm.text and gm.session is before
        gm.press("ps<enter>i<escape>i")
        assert gm.get("Ada notes") == ["limps"] and not gm.session.init.seats
        await visitor.send("Bo", "initiative", "9")
        assert [row.text for row in gm.desk.dialog.rows] == ["14", "9"]
        gm.press("<enter><enter>")
        assert [(seat.who, seat.score) for seat in gm.session.init.seats] == [("ada", 14), ("bo", 9)]
        assert "Sent in" not in gm.text


@in_a_loop
async def test_a_roll_fills_only_its_senders_next_form_and_never_what_the_gm_typed():
    async with gm_at("add Ada pc dx=12", "add Bo pc dx=12") as gm:
        gm.press("&<escape>")
        visitor = await Visitor.at(gm.url)
        await visitor.send("Ada", "roll", "7")
        for who, has_it in (("Bo", False), ("Ada", True)):
            gm.desk.begin("check", who=who, what="dx")
            assert ("roll=7" in gm.desk.dialog.line()) == has_it
            gm.press("<enter>")
            assert ("Sent in" in gm.text) != has_it
        gm.desk.begin("check", start="roll", who="Ada", what="dx")
        gm.press("11")
        await visitor.send("Ada", "roll", "3")
        assert "roll=11" in gm.desk.dialog.line()
        gm.press("<escape>&X")
        await until(lambda: "Discarded" in gm.now)
        assert not gm.desk.inbox.waiting


@in_a_loop
async def test_the_pages_see_nothing_of_a_scene_being_prepared():
    async with gm_at(FEW) as gm:
        gm.press("&<escape>")
        visitor = await Visitor.at(gm.url)
        for line in ("prepare Lair", "add Dragon init=3", "clock Doom 4 open"):
            gm.command(line)
        assert await visitor.news() == [] and await visitor.send("Sora", "initiative", "3") == "sent"
        gm.command("prepare off")
        assert await visitor.news() == [] and "Sora Initiative 3" in gm.now
        gm.command("start Lair")
        assert "Dragon" in (await visitor.news())[0]


def test_a_script_is_told_how_to_share():
    assert "tracker players SAVE --web" in Table().refused("share")
