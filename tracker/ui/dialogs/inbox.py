"""The rolls that the GM has asked the players for, and the numbers that they have sent."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from tracker.core.stored.waiting import Waiting

if TYPE_CHECKING:  # A table with no phones does without them.
    from tracker.ui.dialogs.slips import Slip, SlipState

ASK = "ctrl+r"
"""Asks for a roll, even from a form, where every printable key is text."""
TURN_DOWN = "ctrl+x"
ASK_ACTION = "ask-roll"
TAKE_ACTION = "take-roll"
MOST_SETTLED = 6
"""How many of a player's slips are kept once they are no longer open."""


class Inbox:
    """Holds the slips. None of them is saved."""

    def __init__(self) -> None:
        self.slips: list[Slip] = []
        """Oldest first."""
        self.lapsed: list[Slip] = []
        """Those that the latest step ended, for the GM to see."""
        self.seated: Callable[[], Collection[str]] = lambda: ()
        """The ids of the PCs whose players can be asked."""
        self.on_change: Callable[[], None] = lambda: None
        self._serials: dict[str, int] = {}

    @property
    def waiting(self) -> list["Slip"]:
        """The slips that are open."""
        return [slip for slip in self.slips if slip.state == "open"]

    def hears_from(self, who: str | None) -> bool:
        """Whether that character's roll could come from a phone."""
        return who in self.seated() or any(slip.who == who for slip in self.waiting)

    def could_ask_about(self, entry: Waiting, *, may_defend: bool) -> bool:
        """A quick guess at whether an entry waits for a seated player who has yet to be asked."""
        rollers = []
        if entry.kind == "roll":
            rollers = [entry.who]
        elif entry.kind == "blow" and entry.damage and not entry.rule:
            rollers = [entry.who, entry.source] if may_defend else [entry.source]
        is_asked = any(slip.entry and slip.entry.id == entry.id for slip in self.waiting)
        return not is_asked and any(who in self.seated() for who in rollers)

    def put(self, slip: "Slip") -> None:
        """Add a slip, and forget that player's oldest settled ones."""
        slip.serial = self._serials.get(slip.who, 0) + 1
        self._serials[slip.who] = slip.serial
        settled = [old for old in self.slips if old.who == slip.who and old.state != "open"]
        forgotten = settled[:-MOST_SETTLED]
        self.slips = [*(old for old in self.slips if old not in forgotten), slip]
        self.on_change()

    def put_last(self, slips: Sequence["Slip"]) -> None:
        """Move those slips behind the rest."""
        self.slips = [*(slip for slip in self.slips if slip not in slips), *slips]

    def settle(self, slips: Iterable["Slip"], state: "SlipState") -> None:
        """Record what has become of those slips."""
        for slip in slips:
            slip.state = state
            self.on_change()

    def forget(self, who: str) -> None:
        """Drop all of one character's slips."""
        self.slips = [slip for slip in self.slips if slip.who != who]
        self.on_change()

    def discard(self) -> None:
        """End every open slip, unused."""
        self.lapsed = []
        self.settle(self.waiting, "not used")
