import asyncio
import logging

import pytest
from tornado.httpclient import HTTPClientError

from tests.web.support import TOKEN, Served, Visitor, fetch, in_a_loop, until
from tests.web.tables import FEW
from tracker.web import limits


async def refusal_of_socket(url, **headers):
    with pytest.raises(HTTPClientError) as caught:
        await Visitor.at(url, **headers)
    return caught.value.code


@in_a_loop
async def test_every_route_needs_the_token_and_no_log_holds_it(caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("tornado"), "propagate", True)
    caplog.set_level(logging.DEBUG)
    async with Served(FEW) as table:
        answers = set()
        for token in ("", TOKEN[:-1], TOKEN + "a", TOKEN.upper(), "%ff", "%C3%A9"):
            for route in ("", "/", "/page.js", "/socket"):
                response = await fetch(f"{table.root}/{token}{route}")
                answers.add((response.code, response.body))
        assert answers == {(404, b"Nothing is shared here. Scan the GM's code.")}
        assert await refusal_of_socket(f"{table.root}/wrong/") == 404
        assert (await fetch(table.url + "missing")).code == 404
    assert TOKEN[:-1] not in caplog.text


@in_a_loop
async def test_only_the_fixed_assets_are_served():
    async with Served() as table:
        for path in ("assets/page.js", "page.html", "..%2Frender.py", "../render.py", "."):
            assert (await fetch(table.url + path)).code == 404
        assert (await fetch(table.url, method="POST", body="next")).code == 405


@in_a_loop
async def test_the_host_must_be_ours_and_so_must_the_origin():
    async with Served(FEW) as table:
        port = table.server.port
        for headers in (
            {"Host": f"other.invalid:{port}"},
            {"Host": "127.0.0.1:1"},
            {"Origin": "http://other.invalid"},
            {"Origin": "null"},
            {"Origin": f"https://127.0.0.1:{port}"},
        ):
            assert (await fetch(table.url, headers=headers)).code == 403
            assert await refusal_of_socket(table.url, **headers) == 403
        assert (await fetch(table.url, headers={"Host": f"localhost:{port}"})).code == 200
        assert "Sora" in (await Visitor.at(table.url, Origin=table.root)).first


@in_a_loop
async def test_every_response_has_the_protective_headers():
    async with Served() as table:
        for url in (table.url, table.url + "page.js", table.root):
            headers = (await fetch(url)).headers
            assert headers["Cache-Control"] == "no-store" and headers["Referrer-Policy"] == "no-referrer"
            assert headers["X-Content-Type-Options"] == "nosniff" and "Server" not in headers
            policy = headers["Content-Security-Policy"]
            sources = {word for rule in policy.split(";") for word in rule.split()[1:]}
            assert policy.startswith("default-src 'none'")
            assert sources <= {"'none'", "'self'", table.root.replace("http", "ws")}


@in_a_loop
async def test_a_long_message_body_or_header_is_refused():
    async with Served(FEW) as table:
        visitor = await Visitor.at(table.url)
        assert await visitor.ask("x" * 1024) == "refused"
        assert await visitor.ask("x" * 1025) is None
        assert (await fetch(table.url, method="POST", body="x" * 1025)).code == 400
        with pytest.raises((HTTPClientError, OSError)):
            await fetch(table.url, headers={"Padding": "x" * limits.HEADER_BYTES})
        assert (await fetch(table.url)).code == 200


@in_a_loop
async def test_pages_are_limited_and_a_place_that_is_given_up_can_be_taken(monkeypatch):
    monkeypatch.setattr(limits, "PAGES", 2)
    async with Served(FEW) as table:
        first, _ = [await Visitor.at(table.url) for _ in range(2)]
        assert await refusal_of_socket(table.url) == 503
        first.socket.close()
        await until(lambda: len(table.server.pages) == 1)
        assert "Sora" in (await Visitor.at(table.url)).first


@in_a_loop
async def test_connections_are_limited_and_a_silent_one_is_closed(monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 1)
    monkeypatch.setattr(limits, "IDLE_SECONDS", 1)
    async with Served() as table:
        (silent, one), (extra, two) = [
            await asyncio.open_connection("127.0.0.1", table.server.port) for _ in range(2)
        ]
        assert await extra.read() == b"" and not silent.at_eof()
        assert await silent.read() == b""
        assert (await fetch(table.url)).code == 200
        one.close(), two.close()


@in_a_loop
async def test_requests_and_messages_are_limited_in_rate(monkeypatch):
    monkeypatch.setattr(limits, "requests_of_a_device", lambda: limits.Allowance(3, 0))
    monkeypatch.setattr(limits, "messages_of_a_page", lambda: limits.Allowance(2, 0))
    async with Served(FEW) as table:
        visitor = await Visitor.at(table.url)
        assert [await visitor.send("Sora", "roll", "3") for _ in range(3)] == ["sent", "sent", None]
        assert [(await fetch(table.url)).code for _ in range(3)] == [200, 200, 429]
        assert len(table.numbers) == 2


def test_an_allowance_comes_back_with_time_up_to_its_burst(monkeypatch):
    monkeypatch.setattr(limits.time, "monotonic", iter([0, 0, 0, 0, 0.5, 0.5, 99, 99, 99]).__next__)
    allowance = limits.Allowance(2, 2)
    taken = [allowance.take() for _ in range(8)]
    monkeypatch.undo()
    assert taken == [True, True, False, True, False, True, True, False]


@in_a_loop
async def test_anything_but_a_number_for_a_visible_pc_gets_the_same_bare_answer(monkeypatch):
    monkeypatch.setattr(limits, "messages_of_a_page", lambda: limits.Allowance(100, 0))
    async with Served(FEW, "add Spy pc hidden", "add Sub pc", "bench Sub", "set Jarl alias=Mask") as table:
        visitor, answers = await Visitor.at(table.url), set()
        for who in ("Spy", "Sub", "Nobody", "Stranger", "Vampire", "Jarl Valthjofr", "sora", None, ["Sora"]):
            answers.add(await visitor.send(who, "roll", "3"))
        for number in ("", "3d6", "3 force", "3\n", "12345", "1.5", "٣", 3, None):
            answers.add(await visitor.send("Sora", "roll", number))
        for message in ("hurt Sora 3", "{}", "[]", "null", "[" * 1024, '{"command": "next"}'):
            answers.add(await visitor.ask(message))
        answers.add(await visitor.send("Sora", "hurt", "3"))
        assert answers == {"refused"} and not table.numbers


@in_a_loop
async def test_a_read_only_page_has_no_form_and_takes_no_number():
    async with Served(FEW, read_only=True) as table:
        assert b"<form" not in (await fetch(table.url)).body
        assert await (await Visitor.at(table.url)).send("Sora", "roll", "3") == "refused"
