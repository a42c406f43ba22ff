"""The seats of the shared session: kept on disk, ended with their characters, and given out by the GM."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tracker.cast.numbering import is_in_sight
from tracker.commands.controls.share import SeatPlayer
from tracker.core.errors import Refusal
from tracker.core.history import History
from tracker.public.own import OwnSheet, own_sheet, sources_of_sheet
from tracker.public.same_character import unbroken_since
from tracker.session import Session
from tracker.storage.chair_note import ChairNote, forget_chairs, keep_chairs, read_chairs
from tracker.ui.apps.seat_command import HOW_TO_ASK, carry_out_seat
from tracker.ui.dialogs.chair_choices import chair_picker
from tracker.ui.dialogs.chairs import Chairs, digest_of_secret
from tracker.ui.dialogs.dialog import DialogHost
from tracker.web.own_pages import ChairStatus

NOT_KEPT = "That could not be stored beside the save, so a restart will put the seats back as they were."


class _KeptSheet(NamedTuple):
    """A character's sheet, and what it was made from."""

    sources: object
    sheet: OwnSheet | None


class Seating:
    """Ties the seats to one session and its address. It is the server's `Usher`."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.chairs = Chairs()
        self._on_change = on_change
        self._path: Path | None = None
        self._address = ""
        self._table = Session()
        self._kept: ChairNote | None = None
        self._sheets: dict[str, _KeptSheet] = {}
        self.chairs.on_end.append(self._forget_sheet)

    def open(self, path: Path | None, token: str, session: Session, history: History) -> None:
        """Take up the seats that were given at that address, less any whose characters have gone since."""
        address = digest_of_secret(token)
        if (path, address) != (self._path, self._address):
            self._path = path
            self._address = address
            self._kept = read_chairs(path)
            is_valid = self._kept is not None and self._kept.address == address
            self.chairs.start_from(self._kept.holders if self._kept and is_valid else {})
            self._table = session.table
            self._end_broken(history, self._kept.revision if self._kept else "")
        self.follow(session, history)
        self.keep()

    def follow(self, session: Session, history: History) -> None:
        """End the seats and the requests of whoever has left the party."""
        earlier = self._table
        self._table = session.table
        if earlier is not self._table and self._end_broken(history, earlier.revision):
            self.keep()

    def _end_broken(self, history: History, revision: str) -> bool:
        """End the seats and requests of those who have left since that revision. Returns whether any did."""
        chairs = self.chairs
        wanted = {*chairs.seated, *(request.who for request in chairs.requests)}
        if not wanted:
            return False
        cast = self._table.cast
        party = {who for who in wanted if who in cast and cast[who].pc}
        gone = wanted - unbroken_since(history, revision, party)
        for who in gone:
            chairs.take_back(who)
            for request in chairs.requests_for(who):
                chairs.refuse(request)
        return bool(gone)

    def move_to(self, path: Path | None) -> None:
        """Move the seats to a save that has been renamed, or saved as another.

        The old save keeps none, or one that is later taken back would still be good there.
        """
        forget_chairs(self._path)
        self._path = path
        self._kept = None
        self.keep()

    def keep(self) -> bool:
        """Write the seats down, if there is anything new to write. Returns whether they are on disk."""
        note = ChairNote(self._address, self._table.revision, dict(self.chairs.holders))
        had_any = self._kept is not None and bool(self._kept.holders)
        if note == self._kept or not (note.holders or had_any):
            return True
        is_kept = keep_chairs(self._path, note)
        if is_kept:
            self._kept = note
        return is_kept

    def close(self) -> None:
        """Forget the requests as sharing stops. The seats stay for the next time."""
        self.chairs.requests.clear()
        self.keep()

    def carry_out(self, command: SeatPlayer, desk: DialogHost) -> None:
        """Do what a `seat` command says. With no PC named, list the seats and the requests."""
        if command.who:
            reply = carry_out_seat(command, self.chairs, self._table)
            self._on_change()
            if self.keep() or not self._path:
                desk.say(reply)
            else:
                desk.say(f"{reply} {NOT_KEPT}", "warn")
        elif command.how or command.code:
            raise Refusal("Say whose seat, as in: seat Ada off")
        elif self.chairs.seated or self.chairs.requests:
            desk.open(chair_picker(desk, self.chairs))
        else:
            desk.say(f"Nobody has a seat, or is asking for one. {HOW_TO_ASK}")

    # The rest is for the server.

    def holder(self, secret: str) -> str:
        """The id of the character whom that secret speaks for, or a blank."""
        return self.chairs.holder(secret)

    def status(self, secret: str) -> ChairStatus:
        """How the device with that secret stands."""
        cast = self._table.cast
        if who := self.chairs.holder(secret):
            return ChairStatus("seated", cast[who].public_name)
        if request := self.chairs.request_of(secret):
            return ChairStatus("asking", request.name, request.code)
        return ChairStatus(self.chairs.ending_of(secret) or "none")

    def ask(self, name: str, address: str) -> str:
        """Note a request for the visible PC of that name. Returns the device's secret, or a blank."""
        visible = (who for who in self._table.cast.values() if who.pc and is_in_sight(who))
        named = [who for who in visible if who.public_name == name]
        secret = self.chairs.ask(named[0].id, name, address) if len(named) == 1 else ""
        if secret:
            self._on_change()
        return secret

    def give_up(self, secret: str) -> None:
        """End a device's seat or request, at its own wish."""
        if self.chairs.holder(secret) or self.chairs.request_of(secret):
            self.chairs.give_up(secret)
            self.keep()
            self._on_change()

    def sheet(self, who: str) -> OwnSheet | None:
        """What that character's player sees of them."""
        sources = sources_of_sheet(self._table, who)
        if who not in self._sheets or self._sheets[who].sources != sources:
            self._sheets[who] = _KeptSheet(sources, own_sheet(self._table, who))
        return self._sheets[who].sheet

    def _forget_sheet(self, who: str) -> None:
        self._sheets.pop(who, None)
