"""Serving the players' pages from the GM's own program. Imported when the GM first asks for it."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from tracker.commands.controls.share import SeatPlayer, Share
from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.crash_log import report
from tracker.public.view import RECORDS_AT_A_TIME, PublicView, public_view
from tracker.session import Member
from tracker.storage.share_note import ShareNote, keep_note, new_token, read_note
from tracker.ui.apps.seating import Seating
from tracker.ui.desk import Desk
from tracker.ui.dialogs.chair_choices import command_for_requests
from tracker.ui.dialogs.share import Invitation, ShareDialog
from tracker.ui.forms.form import Form
from tracker.ui.players.serving import NO_NETWORK, NOT_KEPT, start_server
from tracker.ui.rolls.phones import Phones
from tracker.web.addresses import Endpoint, places_for
from tracker.web.messages import PlayersNumber
from tracker.web.server import Server, SharedGame

OPTION_SPELLING = "share {}={}"
MOST_LET_IN_AT_ONCE = 6
"""From the QR code's screen, which has room to name only so many."""


class Sharing:
    """Starts, moves and stops the server, and takes in the numbers that players send.

    The pages stay with the session that was shared, while the GM opens another to prepare it.
    """

    def __init__(self, desk: Desk, repaint: Callable[[], None], host: str | None, port: int | None) -> None:
        self.desk = desk
        self._repaint = repaint
        self._host = host
        self._port = port
        self.server: Server | None = None
        self._places: list[Endpoint] = []
        self._is_kept = True
        self.seating = Seating(self._seats_or_rolls_changed)
        self._phones = Phones(desk.inbox, lambda: self._session.table)
        self.seating.chairs.on_end.append(self._phones.forget)
        desk.inbox.seated = self._seated
        desk.inbox.on_change = self._seats_or_rolls_changed
        self._take_table()

    def _take_table(self) -> None:
        """Make the session that is open the one that the pages show."""
        engine = self.desk.engine
        self._save = engine.save
        self._path = self.desk.path
        self._session = engine.session
        self._history = engine.history

    @property
    def _is_at_table(self) -> bool:
        """Whether the GM's screen has the shared session open."""
        return self.desk.engine.save is self._save or self.desk.path == self._path

    def _seated(self) -> Collection[str]:
        return self.seating.chairs.seated if self.server and self._is_at_table else ()

    def follow(self) -> None:
        """Bring the pages up to date, after a change of the session."""
        if not self.server:
            return
        if self._is_at_table:
            self._take_table()
            self.seating.follow(self._session, self._history)
            self.server.changed()
        else:
            self.desk.inbox.discard()
        self._update_top_bar()

    def follow_the_file(self) -> None:
        """Keep the address with a save that has been renamed, or saved as another."""
        if self.server and self.desk.engine.save is self._save and self.desk.path != self._path:
            self._path = self.desk.path
            self.seating.move_to(self._path)
            self._keep_address(self.server)

    def carry_out(self, command: Share | SeatPlayer) -> None:
        """Do what a `share` or `seat` command says."""
        desk = self.desk
        if isinstance(command, SeatPlayer):
            self._answer_phones(command)
        elif command.how == "clear":
            desk.say("Discarded the numbers sent in." if desk.inbox.waiting else "No number is waiting.")
            desk.inbox.discard()
        elif command.how == "off":
            desk.say("Sharing has stopped." if self.server else "Nothing is being shared.")
            desk.inbox.discard()
            self.stop()
        else:
            server = self.start(command.host, command.port)
            if command.how == "new":
                server.change_token(new_token())
                self._keep_address(server)
                desk.inbox.discard()
            desk.open(ShareDialog(desk, self))

    def _answer_phones(self, command: SeatPlayer) -> None:
        """A seat outlasts the sharing, so it can be taken back while nothing is served."""
        if not self.server:
            self._take_table()
            self.seating.open(self._path, read_note(self._path).token, self._session, self._history)
        elif not self._is_at_table:
            raise Refusal("The seats are those of the session that you shared. Open it, or share this one.")
        self.seating.carry_out(command, self.desk)

    def start_at_launch(self) -> None:
        """Start with no dialog, since after a restart the players have the address already."""
        desk = self.desk
        server = self.start()
        news = f"Sharing at {server.url} ({desk.keymap.label('share')} shows the QR code)."
        style = ""
        if server.place.lacks_network:
            news = NO_NETWORK
            style = "warn"
        desk.say("\n".join(filter(None, [desk.message.text, news])), style)

    def start(self, host: str | None = None, port: int | None = None) -> Server:
        """Serve this session, unless it is served where it should be. The network may have changed."""
        places = places_for(host or self._host)
        server = self.server if self._is_at_table else None
        any_port_will_do = port in (None, 0)
        if not server or server.place not in places or not (any_port_will_do or port == server.port):
            server = self._listen(places, self._port if port is None else port)
        self._places = places
        self._host = host or self._host
        if port is not None:
            self._port = port
        return server

    def next_address(self) -> None:
        """Move to this computer's next address, on the same port."""
        if self.server:
            following = (self._places.index(self.server.place) + 1) % len(self._places)
            self._listen(self._places[following:] + self._places[:following], self.server.port)

    def _listen(self, places: list[Endpoint], port: int | None) -> Server:
        """Serve at the first of those places that works. If none does, whoever was watching carries on."""
        old = self.server if self._is_at_table else None
        note = ShareNote(old.token, old.port) if old else read_note(self.desk.path)
        self.stop()
        self._take_table()
        game = SharedGame(
            view=self._view,
            on_fault=self._fault,
            on_number=self._receive,
            on_pages=self._update_top_bar,
            usher=self.seating,
            own_parts=self._phones.parts,
            on_own_message=self._hear,
        )
        try:
            self.server = start_server(game, note, places, port, OPTION_SPELLING)
        except Refusal:
            if old:
                self.server = start_server(game, note, [old.place], old.port, OPTION_SPELLING)
            raise
        finally:
            self._update_top_bar()
        self._keep_address(self.server)
        return self.server

    def stop(self) -> None:
        """Stop serving, if anything is served."""
        server = self.server
        self.server = None
        if server:
            server.stop()
            self.seating.close()
        self._update_top_bar()

    def _keep_address(self, server: Server) -> None:
        self._is_kept = keep_note(self._path, ShareNote(server.token, server.port))
        self.seating.open(self._path, server.token, self._session, self._history)

    def invitation(self) -> Invitation | None:
        """What the share dialog shows, while anything is served."""
        server = self.server
        if not server:
            return None
        place = server.place
        warnings = []
        if place.lacks_network:
            warnings.append(NO_NETWORK)
        elif place.is_local:
            warnings.append("Only this computer's own browser can open this address.")
        if self._path and not self._is_kept:
            warnings.append(NOT_KEPT)

        adapter = printable(place.shown.adapter)
        has_others = len(self._places) > 1
        if has_others:
            adapter += f", {self._places.index(place) + 1} of {len(self._places)}"
        invitation = Invitation(server.url, adapter, has_others, len(server.pages), warnings)

        chairs = self.seating.chairs
        uncontested = chairs.uncontested()[:MOST_LET_IN_AT_ONCE]
        return invitation._replace(
            asking=[f"{request.name} #{request.code}" for request in uncontested],
            letting_in=command_for_requests(self._session, uncontested) if uncontested else "",
            has_seats=bool(chairs.seated or chairs.requests),
        )

    def _view(self) -> PublicView:
        return public_view(self._session, self._history, allowance=RECORDS_AT_A_TIME)

    def _seats_or_rolls_changed(self) -> None:
        if self.server:
            self.server.changed()
        self._repaint()

    def _update_top_bar(self) -> None:
        self.desk.chairs = self.seating.chairs if self.server and self._is_at_table else None
        mark = ""
        if self.server:
            what = "shared" if self._is_at_table else "last session shared"
            mark = f"{what} with {len(self.server.pages)}"
        if mark != self.desk.shared:
            self.desk.shared = mark
            self._repaint()

    def _sender(self, sent: PlayersNumber) -> Member | None:
        """Whom a number is for. A seat acts only for its own PC, and nobody else acts for them."""
        cast = self._session.table.cast
        if sent.chair:
            party = [cast[sent.chair]]
        else:
            seated = self.seating.chairs.seated
            party = [who for who in cast.values() if who.pc and not who.hidden and who.id not in seated]
        return next((who for who in party if who.public_name == sent.who), None)

    def _receive(self, sent: PlayersNumber) -> bool:
        """Put a player's number in the inbox. Returns whether it was accepted."""
        who = self._sender(sent)
        if not who or not self._is_at_table:
            return False
        if sent.purpose == "initiative":
            is_taken = self._phones.take_initiative(who, sent.number)
        else:
            is_taken = self._phones.take_bare(who, [sent.number])
        self._fill_open_forms()
        return is_taken

    def _hear(self, who: str, message: Mapping[str, Any]) -> bool:
        """Pass on what a seated player's phone says of a roll. Returns whether it was taken."""
        is_taken = self._is_at_table and self._phones.hear(who, message)
        self._fill_open_forms()
        return is_taken

    def _fill_open_forms(self) -> None:
        for dialog in self.desk.dialogs:
            if isinstance(dialog, Form):
                dialog.take_sent()

    def _fault(self, error: BaseException) -> None:
        self.desk.say(f"The players' pages may be out of date. {report(error)}", "bad")
        self._repaint()
