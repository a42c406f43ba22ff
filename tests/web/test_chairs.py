"""Seats: asking for one, keeping it and losing it, with the real app run headless."""

import asyncio
import json
import stat
import sys

import pytest

from tests.web.support import Visitor, fetch, in_a_loop, until
from tests.web.test_desk import gm_at
from tracker.cli import main
from tracker.storage.chair_note import read_chairs
from tracker.storage.places import find_save, side_folder
from tracker.ui.dialogs.chairs import MOST_FROM_ONE_ADDRESS, MOST_REQUESTS, Chairs
from tracker.ui.players.serving import serve_save

PARTY = ("add Ada pc hp=12 dx=13", "add Bo pc hp=9 dx=11", "add Orc hp=8")


async def asking(gm, name):
    """A page that has asked for that PC. Its `code` is the number that it shows."""
    phone = await Visitor.at(gm.url)
    phone.code = (await phone.sit(name))["code"]
    return phone


async def seated(gm, name):
    """A page that has asked for that PC and been let in. Its `own` has the parts that it was then sent."""
    phone = await asking(gm, name)
    gm.command(f'seat "{name}" code={phone.code}')
    phone.own = await phone.parts()
    assert phone.own["chair"]["state"] == "seated"
    return phone


async def shown_to(gm, secret):
    """The parts that a new page gets for that secret."""
    return await (await Visitor.at(gm.url)).hello(secret)


async def state_of(gm, phone):
    return (await shown_to(gm, phone.secret))["chair"]["state"]


def choose(gm, words):
    """Two keys: Space, and the digit of the row with those words."""
    gm.press(" ")
    (digit,) = [place for place, row in enumerate(gm.desk.dialog.rows, 1) if words in row.words]
    gm.press(str(digit))


@in_a_loop
async def test_a_request_interrupts_nothing_and_two_keys_let_it_in():
    async with gm_at(*PARTY) as gm:
        gm.press("&<escape>:hurt Or")
        prompt = gm.desk.dialog
        phone = await asking(gm, "Ada")
        assert gm.desk.dialogs == [prompt] and f"Asking for a seat:  Ada #{phone.code}" in gm.now
        assert "sheet" not in await shown_to(gm, phone.secret)
        gm.press("c 1<enter>")
        before = gm.desk.session
        choose(gm, f"Let in phone #{phone.code} as Ada")
        assert "Asking for" not in gm.text and gm.desk.session is before
        parts = await phone.parts()
        assert parts["chair"]["name"] == "Ada" and "13" in parts["sheet"]


@in_a_loop
async def test_two_keys_let_in_a_whole_party_but_no_rival_and_no_latecomer():
    async with gm_at(*PARTY, 'add "Cy, the Bold" pc', "add Di pc") as gm:
        gm.press("&<escape>")
        phones = [await asking(gm, name) for name in ("Ada", "Cy, the Bold", "Bo", "Bo")]
        gm.press(" ")
        phones += [await asking(gm, name) for name in ("Di", "Ada")]
        (digit,) = [place for place, row in enumerate(gm.desk.dialog.rows, 1) if "2 phones" in row.words]
        gm.press(str(digit))
        states = [await state_of(gm, phone) for phone in phones]
        assert states == ["seated", "seated", "asking", "asking", "asking", "refused"]


@in_a_loop
async def test_one_key_on_the_codes_screen_lets_in_those_whom_it_names():
    async with gm_at(*PARTY, "set Ada alias=Stranger") as gm:
        gm.press("&")
        ada = await asking(gm, "Stranger")
        assert f"L lets in Stranger #{ada.code}" in gm.now
        gm.app.sharing.seating.ask("Bo", "192.168.1.7")  # Too late to have been drawn.
        gm.press("L")
        assert list(gm.desk.chairs.seated) == ["ada"] and await state_of(gm, ada) == "seated"
        assert gm.url in gm.text and "Ada" not in gm.text
        gm.press("S")
        assert "Take it back" in gm.text


@in_a_loop
async def test_of_two_phones_for_one_pc_the_gm_must_name_one_and_a_new_phone_takes_over():
    async with gm_at(*PARTY) as gm:
        gm.press("&<escape>")
        first, second = await asking(gm, "Ada"), await asking(gm, "Ada")
        gm.command("seat Ada")
        assert f"Several phones are asking for Ada: {first.code} and {second.code}" in gm.desk.message.text
        choose(gm, f"#{second.code} as Ada")
        assert [await state_of(gm, phone) for phone in (first, second)] == ["refused", "seated"]

        third = await asking(gm, "Ada")
        assert await state_of(gm, second) == "seated"
        choose(gm, f"Move Ada's seat to phone #{third.code}")
        assert [await state_of(gm, phone) for phone in (second, third)] == ["moved", "seated"]


@in_a_loop
async def test_refusing_and_taking_back_from_the_screen():
    async with gm_at(*PARTY) as gm:
        gm.press("&<escape>")
        ada, bo = await seated(gm, "Ada"), await asking(gm, "Bo")
        choose(gm, "Refuse")
        assert (await bo.parts())["chair"]["state"] == "refused"
        bo = await asking(gm, "Bo")
        gm.press(" seats<enter><enter>")
        assert "It is at 127.0.0.1" in gm.text
        gm.press("<delete> seats<enter><enter>")
        assert "Take it back" in gm.text
        gm.press("<enter>")
        assert [await state_of(gm, phone) for phone in (ada, bo)] == ["ended", "refused"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("seat", "Nobody has a seat"),
        ("seat Ada", "No phone is asking for Ada"),
        ("seat party off", "No phone has a seat as Ada or Bo"),
        ("seat Orc", "Only a PC has a seat"),
        ("seat Zed", 'There is no character "Zed"'),
        ("seat code=12", "Say whose seat"),
    ],
)
@in_a_loop
async def test_a_command_that_can_do_nothing_says_why(line, words):
    async with gm_at(*PARTY) as gm:
        gm.command(line)
        assert words in gm.desk.message.text and gm.app.sharing.server is None


@in_a_loop
async def test_a_flood_takes_one_line_and_one_command_clears_it():
    async with gm_at(*PARTY) as gm:
        gm.press("&<escape>")
        for _ in range(MOST_FROM_ONE_ADDRESS):
            phone = await asking(gm, "Ada")
        assert (await phone.sit("Ada"))["code"] == phone.code
        assert (await (await Visitor.at(gm.url)).sit("Bo"))["state"] == "busy"
        (notice,) = [line for line in gm.now.splitlines() if "#" in line]
        assert "more  Space let in" in notice
        gm.command("seat party refuse")
        assert gm.desk.message.text == f"Refused {MOST_FROM_ONE_ADDRESS} phones."


def test_one_address_cannot_crowd_out_the_others_and_every_code_differs():
    chairs = Chairs()
    granted = [bool(chairs.ask("ada", "Ada", address)) for address in "abcde" for _ in range(20)]
    assert granted[20] and sum(granted) == MOST_REQUESTS
    assert len({request.code for request in chairs.requests}) == MOST_REQUESTS


@in_a_loop
async def test_only_a_visible_pc_can_be_asked_for_and_every_other_name_gets_the_same_answer():
    async with gm_at(*PARTY, "hide Bo", "add Cy pc alias=Stranger", "add Di pc", "bench Di") as gm:
        gm.press("&<escape>")
        for name in ("Bo", "Orc", "Cy", "Di", "Nobody", "ada", "", None, ["Ada"], "\ud800"):
            phone = await Visitor.at(gm.url)
            assert await phone.sit(name) == {"state": "busy", "name": "", "code": 0}
        assert not gm.desk.chairs.requests


@in_a_loop
async def test_a_seat_follows_its_character():
    async with gm_at(*PARTY, "hurt Ada 2", "hurt Bo 1") as gm:
        gm.press("&<escape>")
        phone = await seated(gm, "Ada")
        for line, name in [
            ("undo", "Ada"),
            ("set Ada name=Eve", "Eve"),
            ("add Ada pc dx=7", "Eve"),
            ("set Eve alias=Stranger", "Stranger"),
            ("hide Eve", "Stranger"),
            ("bench Eve", "Stranger"),
            ("undo 3", "Eve"),
            ("redo", "Stranger"),
            ("correct 4 hurt Ada 3", "Stranger"),
            ("undo", "Stranger"),
            ("prepare Ambush", "Stranger"),
        ]:
            before = gm.desk.session
            gm.command(line)
            if gm.desk.dialog:  # A correction shows what it would change.
                gm.press("<enter>")
            assert gm.desk.session is not before, gm.text
            parts = await shown_to(gm, phone.secret)
            assert parts["chair"]["name"] == name and name in parts["sheet"] and "13" in parts["sheet"]


@pytest.mark.parametrize(
    "lines",
    [
        ["remove Ada"],
        ["remove Ada", "add Ada pc dx=7"],
        ["remove Ada", "undo"],
        ["set Ada pc=no", "set Ada pc=yes"],
        ["seat Ada off"],
        ["share off", "seat Ada off", "share"],
        ["share off", "remove Ada", "add Ada pc dx=7", "share"],
        ["share off", "undo 3", "add Ada pc dx=7", "share"],
        ["share new"],
    ],
)
@in_a_loop
async def test_a_seat_that_has_ended_stays_so_and_acts_for_no_seated_pc(lines):
    async with gm_at(*PARTY) as gm:
        gm.press("&<escape>")
        phone = await seated(gm, "Ada")
        for line in lines:
            gm.command(line)
        assert await state_of(gm, phone) == "ended"
    async with gm_at() as gm:
        gm.press("&<escape>")
        assert await shown_to(gm, phone.secret) == {"chair": {"state": "none", "name": "", "code": 0}}


@in_a_loop
async def test_a_page_without_the_seat_gets_only_the_public_view_and_acts_for_no_seated_pc():
    async with gm_at(*PARTY) as gm:
        gm.press("&<escape>")
        withdrawn = await seated(gm, "Ada")
        ada, bo, rival = await seated(gm, "Ada"), await seated(gm, "Bo"), await asking(gm, "Ada")
        watcher, guesser, reader = [await Visitor.at(gm.url) for _ in range(3)]
        await guesser.hello("0" * 32)
        await reader.hello(
            json.loads((side_folder(gm.desk.path) / "seats.json").read_text())["holders"]["ada"]
        )
        others = (withdrawn, rival, watcher, guesser, reader)
        for page in (*others, bo):
            await page.news()
            assert await page.send("Ada", "initiative", "9") == "refused"
        for page in others:
            assert await page.ask('{"kind": "offer"}') == "refused"
        assert not gm.desk.inbox.waiting

        gm.command("set Ada dx=14")
        gm.command("announce Dawn")
        for page in (*others, bo):
            assert [message[0] for message in await page.news()] == ["<"]
        assert "14" in (await ada.parts())["sheet"]
        gm.command("hide Ada")
        await ada.news()
        assert await ada.send("Ada", "initiative", "9") == "sent"


@in_a_loop
async def test_a_seat_outlasts_a_restart_and_a_renamed_save_and_no_file_holds_its_secret():
    async with gm_at(*PARTY) as gm:
        gm.press("&<escape>")
        phone = await seated(gm, "Ada")
        gm.command("renamesave saturday")
        gm.command("renamesave friday")
    assert main(["do", "friday", "set Ada name=Eve", "remove Bo"]) == 0
    async with gm_at() as gm:
        gm.press("&<escape>")
        assert (await shown_to(gm, phone.secret))["sheet"] == phone.own["sheet"].replace("Ada", "Eve")
    path = find_save("friday")
    files = [file for file in path.parent.rglob("*") if file.is_file()]
    assert not any(phone.secret.encode() in file.read_bytes() for file in files)
    assert sys.platform == "win32" or stat.S_IMODE((side_folder(path) / "seats.json").stat().st_mode) == 0o600


@in_a_loop
async def test_seats_go_with_saveas_and_none_stays_with_the_old_save():
    async with gm_at(*PARTY) as gm:
        gm.press("&<escape>")
        phone = await seated(gm, "Ada")
        gm.command("saveas saturday")
        assert await state_of(gm, phone) == "seated"
    assert list(read_chairs(find_save("saturday")).holders) == ["ada"]
    async with gm_at() as gm:
        gm.press("&<escape>")
        assert await state_of(gm, phone) == "none"


@in_a_loop
async def test_an_id_that_was_used_again_by_a_script_inherits_no_seat():
    async with gm_at(*PARTY) as gm:
        gm.press("&<escape>")
        ada, bo = await seated(gm, "Ada"), await seated(gm, "Bo")
    assert main(["do", "friday", "remove Ada", "add Ada pc dx=7", *["hurt Bo 1", "heal Bo 1"] * 30]) == 0
    async with gm_at() as gm:
        gm.press("&<escape>")
        assert [await state_of(gm, phone) for phone in (ada, bo)] == ["ended", "seated"]


@pytest.mark.parametrize(
    "text", ["", "[]", "{}", "\xff", "[" * 5000, '{"address": "", "revision": 1, "holders": {"ada": []}}']
)
@in_a_loop
async def test_a_damaged_file_gives_no_seats_and_new_ones_can_be_given(text):
    async with gm_at(*PARTY) as gm:
        (side_folder(gm.desk.path) / "seats.json").write_text(text, encoding="latin-1")
        gm.press("&<escape>")
        assert not gm.desk.chairs.seated
        await seated(gm, "Ada")


@in_a_loop
async def test_a_player_can_give_up_a_seat_or_ask_for_another_pc():
    async with gm_at(*PARTY) as gm:
        gm.press("&<escape>")
        phone = await asking(gm, "Bo")
        await phone.sit("Ada")
        assert [request.who for request in gm.desk.chairs.requests] == ["ada"]
        gm.command("seat Ada")
        await phone.tell(kind="stand")
        assert (await phone.parts())["chair"]["state"] == "none" and not gm.desk.chairs.seated


@in_a_loop
async def test_a_restore_keeps_a_seat_unless_it_brings_back_a_namesake():
    async with gm_at(*PARTY, "checkpoint dawn", "remove Ada", "add Ada pc dx=7") as gm:
        gm.press("&<escape>")
        ada, bo = await seated(gm, "Ada"), await seated(gm, "Bo")
        gm.command("restore dawn")
        assert [await state_of(gm, phone) for phone in (ada, bo)] == ["ended", "seated"]
        ada = await seated(gm, "Ada")
        gm.command("undo")
        assert [await state_of(gm, phone) for phone in (ada, bo)] == ["ended", "seated"]


@pytest.mark.parametrize("line", ["correct 2 set Ada name=Old", "retract 2 also=1", "undo 2"])
@in_a_loop
async def test_no_correction_gives_a_seat_the_sheet_of_an_earlier_namesake(line):
    async with gm_at(*PARTY, "remove Ada", "add Ada pc dx=7") as gm:
        gm.press("&<escape>")
        phone = await seated(gm, "Ada")
        gm.command(line)
        assert ">13<" not in (await shown_to(gm, phone.secret)).get("sheet", "")


@in_a_loop
async def test_the_server_with_no_screen_honours_no_seat_and_leaves_them_for_the_gm():
    async with gm_at(*PARTY) as gm:
        gm.press("&<escape>")
        phone = await seated(gm, "Ada")
    news = []
    serving = asyncio.create_task(serve_save(find_save("friday"), None, 0, news.append, news.append))
    await until(lambda: news)
    url = news[0].split()[-1]
    page = await Visitor.at(url)
    assert b'id="own"' not in (await fetch(url)).body
    for message in ({"kind": "hello", "secret": phone.secret}, {"kind": "sit", "name": "Bo"}):
        assert await page.ask(json.dumps(message)) == "refused"
    assert await page.news() == []
    serving.cancel()
    await asyncio.wait([serving])
    async with gm_at() as gm:
        gm.press("&<escape>")
        assert await state_of(gm, phone) == "seated"
