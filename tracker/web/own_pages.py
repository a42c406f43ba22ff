"""Each page's own part: asking for a seat, and what goes only to the pages that have one."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, Protocol

from tracker.public.own import OwnSheet
from tracker.web.handlers import PageSocket
from tracker.web.render import render_sheet

CHAIR_KINDS = ("hello", "sit", "stand")
"""A page shows its secret; asks for a PC's seat; gives up its seat or its request."""


class ChairStatus(NamedTuple):
    """What a device is told about its seat."""

    state: str
    """One of: none, asking, seated, refused, ended, moved, busy."""
    name: str = ""
    code: int = 0


class Usher(Protocol):
    """All that the server sees of the seats. To it, a character's id is only a label."""

    def holder(self, secret: str) -> str: ...
    def status(self, secret: str) -> ChairStatus: ...
    def ask(self, name: str, address: str) -> str: ...
    def give_up(self, secret: str) -> None: ...
    def sheet(self, who: str) -> OwnSheet | None: ...


class _RenderedSheet(NamedTuple):
    """A sheet, and the message that carries it."""

    sheet: OwnSheet
    message: str


def _message(kind: str, data: object) -> str:
    return json.dumps({"kind": kind, "data": data})


class OwnPages:
    """Keeps each page that has shown a secret up to date with what that secret entitles it to."""

    def __init__(self, usher: Usher, own_parts: Callable[[str], Mapping[str, object]]) -> None:
        self._usher = usher
        self._own_parts = own_parts
        self._sheets: dict[str, _RenderedSheet] = {}
        """The latest, by character."""

    def holder(self, page: PageSocket) -> str:
        """The id of the character whom that page speaks for at this moment, or a blank."""
        return self._usher.holder(page.secret) if page.secret else ""

    def hear(self, page: PageSocket, message: Mapping[str, Any]) -> None:
        """Take a message of one of the `CHAIR_KINDS`, and answer with how the page now stands."""
        kind = message["kind"]
        text = message.get("secret" if kind == "hello" else "name")
        if not isinstance(text, str):
            text = ""
        page.own_sent.pop("chair", None)
        if kind == "hello":
            page.secret = text
        elif kind == "stand":
            self._usher.give_up(page.secret)
            page.secret = ""
        elif not self._ask(page, text):
            page.send("chair", _message("chair", ChairStatus("busy")._asdict()))
            return
        self._bring_up_to_date(page, {})

    def _ask(self, page: PageSocket, name: str) -> bool:
        """Ask for a seat, unless the page has one or has asked already. Returns whether that went well."""
        status = self._usher.status(page.secret)
        if status.state == "seated" or (status.state == "asking" and status.name == name):
            return True
        self._usher.give_up(page.secret)
        page.secret = self._usher.ask(name, page.request.remote_ip or "")
        if page.secret:
            page.send("secret", _message("secret", page.secret))
        return bool(page.secret)

    def publish(self, pages: Iterable[PageSocket]) -> None:
        """Send each page whichever of its own parts have changed."""
        by_owner: dict[str, dict[str, str]] = {}
        for page in pages:
            if page.secret:
                self._bring_up_to_date(page, by_owner)
        self._sheets = {who: kept for who, kept in self._sheets.items() if who in by_owner}

    def _bring_up_to_date(self, page: PageSocket, by_owner: dict[str, dict[str, str]]) -> None:
        """`by_owner` holds the messages that have been worked out already, for another page."""
        messages = {"chair": _message("chair", self._usher.status(page.secret)._asdict())}
        if who := self.holder(page):
            if who not in by_owner:
                by_owner[who] = self._messages_for(who)
            messages |= by_owner[who]
        for kind in page.own_sent.keys() - messages.keys():
            page.unsend(kind)
        for kind, text in messages.items():
            if page.own_sent.get(kind) != text:
                page.send(kind, text)
        page.own_sent = messages

    def _messages_for(self, who: str) -> dict[str, str]:
        messages = {}
        if sheet := self._usher.sheet(who):
            kept = self._sheets.get(who)
            if kept is None or kept.sheet != sheet:
                kept = _RenderedSheet(sheet, _message("sheet", render_sheet(sheet)))
                self._sheets[who] = kept
            messages["sheet"] = kept.message
        for kind, data in self._own_parts(who).items():
            messages[kind] = _message(kind, data)
        return messages
