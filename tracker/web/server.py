"""Serving the players' pages from the running event loop, and sending each change to all of them."""

import asyncio
import errno
import logging
import socket
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from tornado.httpserver import HTTPServer
from tornado.httputil import split_host_and_port
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets
from tornado.web import Application

from tracker.map_layout.planner import Planner
from tracker.public.view import PublicView
from tracker.web import limits
from tracker.web.addresses import Endpoint
from tracker.web.handlers import ROUTES, Guarded, PageSocket
from tracker.web.messages import PlayersNumber, read_number, read_object
from tracker.web.own_pages import CHAIR_KINDS, OwnPages, Usher
from tracker.web.render import render_page, render_plain_page, render_view

DELAY = 0.05
"""After a change, so that the GM's own screen is painted first, and a burst of keys is sent once."""
PAUSE = 0.005
"""Between two spells of reading a long log, so that the GM's keys get their turn."""
STOPPED = 4000
NEW_ADDRESS = 4001
OUT_OF_DATE = 4002
"""Why a socket was closed. The page's script words them."""
HIGHEST_PORT = 65535
HTTP_PORT = 80
DEVICES_REMEMBERED = 256

# Its lines would be printed over the GM's screen, and some quote a request.
logging.getLogger("tornado").addHandler(logging.NullHandler())
logging.getLogger("tornado").propagate = False


class CannotListen(Exception):
    """The server could not start. Its text gives the cause, and `is_the_port` whether another may do."""

    def __init__(self, cause: str, is_the_port: bool) -> None:
        super().__init__(cause)
        self.is_the_port = is_the_port


class SharedGame(NamedTuple):
    """The server's only ties to the rest of the program."""

    view: Callable[[], PublicView]
    on_fault: Callable[[BaseException], None]
    on_number: Callable[[PlayersNumber], bool] | None = None
    """Returns whether it was taken. With none, the pages are read-only."""
    on_pages: Callable[[], None] = lambda: None
    """A page has come or gone."""
    usher: Usher | None = None
    """With none, no seats are given."""
    own_parts: Callable[[str], Mapping[str, object]] = lambda who: {}
    """What goes to a seated character's pages besides their sheet: data for JSON, by kind."""
    on_own_message: Callable[[str, Mapping[str, Any]], bool] = lambda who, message: False
    """Takes any other kind of message from a seated character's page. Returns whether it was taken."""


class _Listener(HTTPServer):
    """An HTTP server that keeps hold of its streams, since Tornado forgets one that becomes a WebSocket."""

    streams: set[IOStream]

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self.streams = {other for other in self.streams if not other.closed()}
        if len(self.streams) >= limits.CONNECTIONS:
            stream.close()
        else:
            self.streams.add(stream)
            super().handle_stream(stream, address)


class Server:
    """Serves the players' view, and keeps every open page up to date."""

    def __init__(self, game: SharedGame, token: str, place: Endpoint, port: int) -> None:
        """Starts to listen, or raises `CannotListen`."""
        self.token = token
        self.place = place
        self.pages: set[PageSocket] = set()
        self.is_stale = False

        self._game = game
        self._own = OwnPages(game.usher, game.own_parts) if game.usher else None
        self._planner = Planner()
        self._view = game.view()
        self._html = render_view(self._view, self._planner)
        self._timer: asyncio.TimerHandle | None = None
        self._allowance_of = lru_cache(maxsize=DEVICES_REMEMBERED)(
            lambda device: limits.requests_of_a_device()
        )

        sockets = _bound(place.listen_on, port)
        self.port: int = sockets[0].getsockname()[1]
        self._listener = _Listener(
            Application(
                [(path, handler, {"site": self}) for path, handler in ROUTES],
                default_handler_class=Guarded,
                default_handler_args={"site": self},
                log_function=lambda handler: None,
                websocket_max_message_size=limits.MESSAGE_BYTES,
                websocket_ping_interval=limits.PING_SECONDS,
            ),
            max_header_size=limits.HEADER_BYTES,
            max_body_size=limits.MESSAGE_BYTES,
            max_buffer_size=8 * limits.HEADER_BYTES,
            idle_connection_timeout=limits.IDLE_SECONDS,
            body_timeout=limits.IDLE_SECONDS,
        )
        self._listener.streams = set()
        self._listener.add_sockets(sockets)
        if self._view.is_log_partial:
            self.changed()

    @property
    def url(self) -> str:
        return self.place.url(self.port, self.token)

    def changed(self) -> None:
        """Send the view to every page in a moment, if it then differs."""
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(DELAY, self._publish)

    def _publish(self) -> None:
        self._timer = None
        self._publish_own_parts()
        try:
            view = self._game.view()
            html = self._html if view == self._view else render_view(view, self._planner)
        except Exception as error:
            self.fault(error)
            return
        self._view = view
        if view.is_log_partial:
            self._timer = asyncio.get_running_loop().call_later(PAUSE, self._publish)
        if html != self._html:
            self._html = html
            for page in list(self.pages):
                page.send("view", html)

    def _publish_own_parts(self) -> None:
        """A fault in one of these does not hold up the view that everyone shares."""
        try:
            if self._own:
                self._own.publish(list(self.pages))
        except Exception as error:
            self.fault(error)

    def change_token(self, token: str) -> None:
        """Move to a new address, and drop every page that has the old one."""
        self.token = token
        self._drop_everyone(NEW_ADDRESS)

    def set_stale(self, is_stale: bool) -> None:
        """While the view cannot be kept up to date, pages are turned away, so that they say so."""
        self.is_stale = is_stale
        if is_stale:
            for page in list(self.pages):
                page.drop(OUT_OF_DATE)

    def stop(self) -> None:
        """Stop listening, and drop every page."""
        if self._timer:
            self._timer.cancel()
        self._listener.stop()
        self._drop_everyone(STOPPED)

    def _drop_everyone(self, code: int) -> None:
        for page in list(self.pages):
            page.drop(code)
        for stream in self._listener.streams:
            stream.close()

    # The rest is for the routes.

    def is_own_name(self, host: str) -> bool:
        """Whether a request's Host header names this server."""
        name, port = split_host_and_port(host)
        return name in self.place.names and (port or HTTP_PORT) == self.port

    def allows_request(self, device: str) -> bool:
        """Count a request from that address, and say whether it is within the limit."""
        return self._allowance_of(device).take()

    def whole_page(self) -> bytes:
        """The page as it is first loaded, with the present view in it."""
        return render_page(self._view, self._html, bool(self._game.on_number), gives_chairs=bool(self._own))

    def plain_page(self) -> bytes:
        """The present view, for an old browser."""
        return render_plain_page(self._view, self._html)

    def join(self, page: PageSocket) -> None:
        """Take a page that has connected, and send it the view."""
        self.pages.add(page)
        page.send("view", self._html)
        self._game.on_pages()

    def leave(self, page: PageSocket) -> None:
        """Forget a page that has gone."""
        if page in self.pages:
            self.pages.remove(page)
            self._game.on_pages()

    def receive(self, page: PageSocket, message: str | bytes) -> bool | None:
        """Pass a page's message on. Returns whether it was taken, or None if it has had its answer.

        No reason is given, so that a hidden name cannot be told from an unknown one.
        """
        sent = read_object(message)
        if self._own and sent.get("kind") in CHAIR_KINDS:
            self._own.hear(page, sent)
            return None
        chair = self._own.holder(page) if self._own else ""
        if "kind" in sent:
            return bool(chair) and self._game.on_own_message(chair, sent)

        number = read_number(sent, chair)
        if number is None or self._game.on_number is None:
            return False
        if not chair and self._view.party.count(number.who) != 1:
            return False
        return self._game.on_number(number)

    def fault(self, error: BaseException) -> None:
        """Report a bug to the program."""
        self._game.on_fault(error)


def _bound(hosts: tuple[str, ...], port: int) -> list[socket.socket]:
    """Listening sockets for all the hosts on one port, or for none of them."""
    if not 0 <= port <= HIGHEST_PORT:
        raise CannotListen(f"There is no port {port}: they go up to {HIGHEST_PORT}.", is_the_port=True)
    sockets: list[socket.socket] = []
    for host in hosts:
        try:
            sockets += bind_sockets(port, host)
        except (OSError, ValueError) as error:
            for bound in sockets:
                bound.close()
            raise _explained(error, host, port) from None
        port = sockets[0].getsockname()[1]
    return sockets


def _explained(error: Exception, host: str, port: int) -> CannotListen:
    code = error.errno if isinstance(error, OSError) else None
    if code == errno.EADDRINUSE:
        return CannotListen(f"Port {port} is taken by another program.", is_the_port=True)
    if code in (errno.EACCES, errno.EPERM):
        return CannotListen(f"The system does not let this program use port {port}.", is_the_port=True)
    return CannotListen(f'This computer cannot listen on "{host}".', is_the_port=False)
