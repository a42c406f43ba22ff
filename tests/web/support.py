"""A served table, and Tornado's client to visit it with. Everything stays on 127.0.0.1."""

import asyncio
import json
from functools import wraps

from tornado.httpclient import HTTPRequest
from tornado.simple_httpclient import SimpleAsyncHTTPClient
from tornado.websocket import websocket_connect

from tests.harness import Table
from tracker.public.view import public_view
from tracker.web import server
from tracker.web.addresses import places_for

TOKEN = "abcdefgh23456789"
PATIENCE = 30


def in_a_loop(test):
    @wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(asyncio.wait_for(test(*arguments, **fixtures), 4 * PATIENCE))

    return run


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.005)


async def fetch(url, **options):
    client = SimpleAsyncHTTPClient(force_instance=True)
    try:
        return await client.fetch(url, raise_error=False, follow_redirects=False, **options)
    finally:
        client.close()


class Visitor:
    """One page's socket."""

    @classmethod
    async def at(cls, url, **headers):
        visitor = cls()
        request = HTTPRequest(f"{url.replace('http', 'ws', 1)}socket", headers=headers)
        visitor.socket = await websocket_connect(request)
        visitor.first = await visitor.read()
        return visitor

    async def read(self):
        return await asyncio.wait_for(self.socket.read_message(), PATIENCE)

    async def ask(self, message):
        await self.socket.write_message(message)
        return await self.read()

    async def send(self, who, purpose, number):
        return await self.ask(json.dumps({"who": who, "purpose": purpose, "number": number}))

    async def tell(self, **message):
        await self.socket.write_message(json.dumps(message))

    async def parts(self):
        """The latest of each of its own parts among the news."""
        parts = [json.loads(message) for message in await self.news() if message.startswith("{")]
        return {part["kind"]: part["data"] for part in parts}

    async def sit(self, name):
        """Ask for a seat, and return how the page then stands."""
        await self.tell(kind="sit", name=name)
        parts = await self.parts()
        self.secret = parts.get("secret")
        return parts["chair"]

    async def hello(self, secret):
        await self.tell(kind="hello", secret=secret)
        return await self.parts()

    async def news(self):
        """All that has been sent up to a heartbeat, once the server's delay has passed."""
        await asyncio.sleep(2 * server.DELAY)
        await self.socket.write_message("?")
        messages = []
        while (message := await self.read()) != "?":
            assert message is not None, "the socket was closed"
            messages.append(message)
        return messages


class Served(Table):
    def __init__(self, *lines, seed=1, read_only=False):
        self.server, self.numbers, self.faults = None, [], []
        super().__init__(*lines, seed=seed)
        table = server.SharedGame(self.view, self.faults.append, None if read_only else self._take)
        self.server = server.Server(table, TOKEN, places_for(None)[0], 0)
        self.url = self.server.url
        self.root = f"http://127.0.0.1:{self.server.port}"

    def view(self):
        return public_view(self.session, self.engine.history)

    def _take(self, number):
        self.numbers.append((number.who, number.purpose, number.number))
        return True

    def do(self, *lines):
        try:
            return super().do(*lines)
        finally:
            if self.server:
                self.server.changed()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        self.server.stop()
        await asyncio.sleep(0.01)
        assert not self.faults
