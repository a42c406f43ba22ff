"""The commands that serve the players' view to browsers, and give out seats."""

from typing import Annotated, Literal

from tracker.commands.control import Control
from tracker.core.commands.arguments import AnyScope, Arg, Choice, OnForm, Opt
from tracker.core.errors import Refusal
from tracker.engine import Engine, Reply


class Share(Control):
    """Show the players' view on a TV and their phones, by a QR code."""

    verb = "share"
    also_called = "phone, projector, tablet, browser, web, link"
    area = "Table"
    key = "&"
    instant = True
    reads_only = True
    title = "Share with players"
    how: Annotated[
        Literal["off", "new", "clear"] | None,
        Arg(
            "off stops; new changes the address and drops everyone; clear discards the numbers sent in",
            title="Action",
        ),
    ] = None
    host: Annotated[
        str | None, Opt("the address of this computer to listen on", title="Address", form=OnForm(rare=True))
    ] = None
    port: Annotated[
        int | None, Opt("the port to listen on; 0 takes any free one", form=OnForm(rare=True))
    ] = None

    def perform(self, engine: Engine) -> Reply:
        raise NeedsScreen(self)


def _party(scope: AnyScope) -> list[Choice]:
    names = [Choice(who.name) for who in scope.session.table.cast.values() if who.pc]
    return [*names, Choice("party", "the PCs")]


class SeatPlayer(Control):
    """Let a player's phone in to their own sheet, refuse it, or take its seat back."""

    verb = "seat"
    also_called = "phone, let in, admit, allow, approve, kick, revoke, join"
    area = "Table"
    instant = True
    reads_only = True
    title = "Players' seats"
    who: Annotated[list[str], Arg("one PC or several, or party; blank lists the seats", _party)] = []
    how: Annotated[
        Literal["refuse", "off"] | None,
        Arg("refuse turns down whoever is asking; off takes the seat back", title="Action"),
    ] = None
    code: Annotated[list[int], Opt("the number on their phone, if several are asking")] = []

    def perform(self, engine: Engine) -> Reply:
        raise NeedsScreen(self)


class NeedsScreen(Refusal):
    """The refusal of `share` or `seat` in a script. The GM's screen catches it, and does the work."""

    def __init__(self, command: Share | SeatPlayer) -> None:
        super().__init__(
            "Sharing lasts only while a program stays open. "
            "Use tracker SAVE --web, or with no screen: tracker players SAVE --web"
        )
        self.command = command
