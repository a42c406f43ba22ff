"""The routes, and the guards that stand before every one of them."""

import asyncio
import hmac
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from types import TracebackType
from typing import Any, Protocol

from tornado.web import Finish, HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from tracker.web import limits
from tracker.web.render import ASSETS, asset

HEARTBEAT = "?"
TOO_FAST = 1008
"""The WebSocket code for a policy violation."""


class Site(Protocol):
    """What a route sees of the server."""

    token: str
    is_stale: bool
    pages: set["PageSocket"]

    def is_own_name(self, host: str) -> bool: ...
    def allows_request(self, device: str) -> bool: ...
    def whole_page(self) -> bytes: ...
    def plain_page(self) -> bytes: ...
    def join(self, page: "PageSocket") -> None: ...
    def leave(self, page: "PageSocket") -> None: ...
    def receive(self, page: "PageSocket", message: str | bytes) -> bool | None: ...
    def fault(self, error: BaseException) -> None: ...


class Guarded(RequestHandler):
    """The base of every route, which holds the guards. On its own, it answers every unknown path."""

    def initialize(self, site: Site) -> None:
        self.site = site

    def set_default_headers(self) -> None:
        """Have the browser keep nothing, and load nothing from elsewhere."""
        self.clear_header("Server")
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self._set_policy("'none'")

    def _set_policy(self, socket: str) -> None:
        self.set_header(
            "Content-Security-Policy",
            f"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src {socket}; "
            "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
        )

    def decode_argument(self, value: bytes, name: str | None = None) -> str:
        """Decode part of a path without ever failing, so that every path meets the guards."""
        return value.decode(errors="replace")

    def prepare(self) -> None:
        """Turn away a request that comes too fast, lacks the token, or is from another site."""
        host = self.request.headers.get("Host", "").lower()
        if not self.site.allows_request(self.request.remote_ip or ""):
            raise HTTPError(HTTPStatus.TOO_MANY_REQUESTS)
        if not hmac.compare_digest(self.path_kwargs.get("token", "").encode(), self.site.token.encode()):
            raise HTTPError(HTTPStatus.NOT_FOUND)
        origin = self.request.headers.get("Origin", f"http://{host}").lower()
        if not self.site.is_own_name(host) or origin != f"http://{host}":
            raise HTTPError(HTTPStatus.FORBIDDEN)
        self._set_policy(f"'self' ws://{host}")  # Older Safari does not count a socket as 'self'.

    def compute_etag(self) -> None:
        """Send no ETag, since nothing is cached."""
        return

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        """Answer in one plain line, which gives nothing away."""
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        is_busy = status_code in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
        self.finish("Too busy. Try again soon." if is_busy else "Nothing is shared here. Scan the GM's code.")

    def log_exception(
        self, typ: type[BaseException] | None, value: BaseException | None, tb: TracebackType | None
    ) -> None:
        """Report a bug to the program. Tornado's own entry would hold the path, token and all."""
        if value and not isinstance(value, HTTPError | Finish):
            self.site.fault(value)


class PageHandler(Guarded):
    """Serves the page itself."""

    def get(self, token: str) -> None:
        if self.request.path.endswith("/"):
            self.finish(self.site.whole_page())
        else:
            self.redirect(f"/{self.site.token}/")


class PlainPageHandler(Guarded):
    """Serves the view to a browser that is too old for the page."""

    def get(self, token: str) -> None:
        if self.site.is_stale:
            raise HTTPError(HTTPStatus.SERVICE_UNAVAILABLE)
        self.finish(self.site.plain_page())


class Asset(Guarded):
    """Serves a style sheet, a script or the icon."""

    def get(self, token: str, name: str) -> None:
        if name not in ASSETS:
            raise HTTPError(HTTPStatus.NOT_FOUND)
        self.set_header("Content-Type", f"{ASSETS[name]}; charset=utf-8")
        self.finish(asset(name))


class PageSocket(Guarded, WebSocketHandler):
    """One open page's connection.

    Out go the view, as HTML, its own parts, as JSON, and one-word answers. In come the heartbeat and JSON.
    """

    def initialize(self, site: Site) -> None:
        super().initialize(site)
        self._allowance = limits.messages_of_a_page()
        self._outbox: dict[str, str | bytes] = {}
        self._is_writing = False
        self.secret = ""
        """As the page has shown it. Whose seat that is, if anyone's, is looked up each time."""
        self.own_sent: dict[str, str] = {}
        """The latest of each of its own parts."""

    def prepare(self) -> None:
        """Also turn a page away while the view is out of date, or there are too many."""
        super().prepare()
        if self.site.is_stale or len(self.site.pages) >= limits.PAGES:
            raise HTTPError(HTTPStatus.SERVICE_UNAVAILABLE)

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self.site.join(self)

    def on_close(self) -> None:
        self.site.leave(self)

    def on_ping(self, data: bytes) -> None:
        self._is_within_rate()

    def on_pong(self, data: bytes) -> None:
        self._is_within_rate()

    def on_message(self, message: str | bytes) -> None:
        """Answer a heartbeat, or pass the message on."""
        if not self._is_within_rate():
            return
        if message == HEARTBEAT:
            self.send("heartbeat", HEARTBEAT)
        elif (was_taken := self.site.receive(self, message)) is not None:
            self.send("answer", "sent" if was_taken else "refused")

    def _is_within_rate(self) -> bool:
        """Count one message, and drop the page if that is too many."""
        allowed = self._allowance.take()
        if not allowed:
            self.drop(TOO_FAST)
        return allowed

    def send(self, kind: str, text: str | bytes) -> None:
        """Send a message to the page.

        While a slow page has a write pending, only the latest of each kind waits behind it.
        """
        self._outbox[kind] = text
        self._write_next()

    def unsend(self, kind: str) -> None:
        """Withdraw a message of that kind, if one is still waiting behind a slow write."""
        self._outbox.pop(kind, None)

    def _write_next(self) -> None:
        if self._is_writing or not self._outbox:
            return
        oldest_kind = next(iter(self._outbox))
        with suppress(WebSocketClosedError):
            write = self.write_message(self._outbox.pop(oldest_kind))
            write.add_done_callback(self._wrote)
            self._is_writing = True

    def _wrote(self, write: "asyncio.Future[None]") -> None:
        if not write.cancelled() and not write.exception():
            self._is_writing = False
            self._write_next()

    def drop(self, code: int) -> None:
        """Close the socket with no wait for the page's goodbye. That also ends a stalled write."""
        stream = self.ws_connection.stream if self.ws_connection else None
        self.close(code)
        if stream:
            stream.close()
        self.site.leave(self)


ROUTES: Sequence[tuple[str, type[Guarded]]] = (
    (r"/(?P<token>[^/]+)/?", PageHandler),
    (r"/(?P<token>[^/]+)/socket", PageSocket),
    (r"/(?P<token>[^/]+)/plain", PlainPageHandler),
    (r"/(?P<token>[^/]+)/(?P<name>[^/]+)", Asset),
)
