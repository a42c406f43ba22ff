"""What a game says about the things that its rules leave waiting."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from tracker.core.commands.draft import Draft
from tracker.core.stored.waiting import Waiting

Wording = Callable[[Any, Waiting], str]
"""Makes a text from the session and an entry."""


class Answers(NamedTuple):
    """How the entries of one rule are worded and answered. `waive WHO NAME` drops any of them."""

    words: Wording
    """The entry in one line, such as "Due: Ada's Self check"."""
    command: Wording
    """The command that answers it, rolled for you. One that ends in a space opens its form."""
    form: Wording
    """The start of the command whose form takes the real roll or the choice."""
    starts_on: str = ""
    """The field that the form opens on."""
    does: str = "roll"
    """A word for `command`, beside its key."""
    form_does: str = "type it"

    @property
    def is_one_way(self) -> bool:
        """Whether `command` does just what `form` does, so that only one of them need be offered."""
        return self.does == self.form_does


class Queue(NamedTuple):
    """Things that wait in a part of the game's own, and appear in the list beside the rest."""

    entries: Callable[[Any], Iterable[Waiting]]
    """In the order in which they are answered. Each names a rule of this game."""
    drop: Callable[[Draft[Any, Any], Waiting], None]
    stored_at: tuple[str, ...]
    """Its path in the session."""
