"""Starting the server at a save's own address, and serving a save with no screen."""

import asyncio
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.crash_log import report
from tracker.storage.share_note import ShareNote, keep_note, read_note
from tracker.ui.players.follower import Follower
from tracker.web.addresses import Endpoint, places_for
from tracker.web.server import CannotListen, Server, SharedGame

USUAL_PORT = 8765
LOOK_EVERY = 0.05
NO_NETWORK = (
    "This computer is on no private network, so only its own browser can open the page. "
    "Join the players' Wi-Fi or a phone's hotspot, and share again."
)
NOT_KEPT = "The address could not be stored beside the save, so it will be different after a restart."


def start_server(
    game: SharedGame, note: ShareNote, places: Sequence[Endpoint], port: int | None, spelling: str
) -> Server:
    """Start serving at the first of the places that can be bound; with no port, on the one used last.

    `spelling` is how an option is typed here, such as "--{} {}", for the fix in a refusal.
    """
    try:
        for place in places[:-1]:
            try:
                return _server_at(game, note, place, port)
            except CannotListen as cause:  # Windows lists adapters that are unplugged.
                if cause.is_the_port:
                    raise
        return _server_at(game, note, places[-1], port)
    except CannotListen as cause:
        fix = f"Give one of its own addresses, with {spelling.format('host', 'ADDRESS')}"
        if cause.is_the_port:
            fix = f"Take any free one with {spelling.format('port', 0)}"
        raise Refusal(f"{printable(str(cause))} {fix}") from None


def _server_at(game: SharedGame, note: ShareNote, place: Endpoint, port: int | None) -> Server:
    if port is None:
        port = note.port or USUAL_PORT
    elif port == 0:
        with suppress(CannotListen):  # Any free one will do, and open pages look for the last.
            return Server(game, note.token, place, note.port)
    return Server(game, note.token, place, port)


async def serve_save(
    path: Path,
    host: str | None,
    port: int | None,
    announce: Callable[[str], None],
    warn: Callable[[str], None],
) -> None:
    """Serve a save read-only, following it on disk, until a signal ends it."""
    follower = Follower(path)
    stopped = asyncio.Event()
    for name in ("SIGTERM", "SIGHUP", "SIGINT"):
        with suppress(AttributeError, NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(getattr(signal, name), stopped.set)

    places = places_for(host)
    game = SharedGame(lambda: follower.view, lambda error: warn(report(error)))
    server = start_server(game, read_note(path), places, port, "--{} {}")
    try:
        is_kept = keep_note(path, ShareNote(server.token, server.port))
        announce(f"The players' view is at {server.url}")
        for other in places[places.index(server.place) + 1 :]:
            warn(f"For {printable(other.shown.adapter)} instead, use --host {other.shown.host}")
        if server.place.lacks_network:
            warn(NO_NETWORK)
        if not is_kept:
            warn(NOT_KEPT)

        while not stopped.is_set():
            await asyncio.sleep(LOOK_EVERY)
            _follow(follower, server, warn)
    finally:
        server.stop()
        await asyncio.sleep(LOOK_EVERY)  # So that the closed connections' tasks end by themselves.


def _follow(follower: Follower, server: Server, warn: Callable[[str], None]) -> None:
    """Look at the save once, and pass on what has changed: the view, where it is kept, or new trouble."""
    old_path = follower.path
    old_trouble = follower.trouble
    if follower.look():
        server.changed()
        server.set_stale(bool(follower.trouble))
    if follower.path != old_path:
        keep_note(follower.path, ShareNote(server.token, server.port))
    if follower.trouble and follower.trouble != old_trouble:
        warn(follower.trouble)
