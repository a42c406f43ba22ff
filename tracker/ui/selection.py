"""What is selected on screen. Selecting never changes the session."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, TypeVar

from tracker.commands.parse import list_text
from tracker.core.names import exactly
from tracker.session import Session


class Cursor(Protocol):
    """A game's own part of the selection, for what belongs to no character. It is a value, with defaults."""

    def on_character(self, session: Session, who: str) -> "Cursor":
        """Where it goes when that character is selected."""

    def after(self, before: Session, session: Session, who: str) -> "Cursor":
        """Where it goes when the session has changed."""

    def names(self, session: Session) -> dict[str, str]:
        """What it is on, by kind, as a command would name it."""


C = TypeVar("C", bound=Cursor)
CLOCK = "clock"
"""The one kind of part that belongs to no character."""


class Selection(NamedTuple):
    """The selected character, track and part, and each game's own cursors."""

    who: str = ""
    """A character's id."""
    track: str = ""
    part: tuple[str, str] = ("", "")
    """Something of theirs: its kind, and its name."""
    cursors: tuple[Cursor, ...] = ()

    def named(self, kind: str) -> str:
        """The name of the selected part, if it is of that kind."""
        part_kind, name = self.part
        return name if part_kind == kind else ""

    def cursor(self, kind: type[C]) -> C:
        """The cursor of that kind, or a new one."""
        for cursor in self.cursors:
            if isinstance(cursor, kind):
                return cursor
        return kind()

    def with_cursors(self, cursors: Iterable[Cursor]) -> "Selection":
        """This selection, with each of those cursors in place of the one of its kind."""
        by_kind = {type(cursor): cursor for cursor in (*self.cursors, *cursors)}
        return self._replace(cursors=tuple(by_kind.values()))

    def with_character(self, session: Session, who: str) -> "Selection":
        """This selection, moved to a character. A part of theirs that was selected stays so."""
        moved = self.with_cursors(cursor.on_character(session, who) for cursor in self.cursors)
        if who == self.who and not self.named(CLOCK):
            return moved
        return moved._replace(who=who, part=("", ""))

    def names(self, session: Session) -> dict[str, str]:
        """Each selected thing, by kind, as a command would name it."""
        who = session.cast.get(self.who)
        part_kind, part_name = self.part
        names = {"who": who.name if who else "", part_kind: part_name}
        for cursor in self.cursors:
            names |= cursor.names(session)
        return names

    def after(self, before: Session, session: Session) -> "Selection":
        """The selection once the session has changed: on whoever was added, and off whoever has gone."""
        moved = self.with_cursors(cursor.after(before, session, self.who) for cursor in self.cursors)
        if added := [who for who in session.cast if who not in before.cast]:
            return moved.with_character(session, added[0])
        is_still_empty = not self.who and not session.cast
        if self.who in session.cast or is_still_empty:
            return moved
        return moved.with_character(session, _nearest_left(self.who, before, session))


def party_text(session: Session) -> str:
    """The PCs as a form names them: `party`, unless that is somebody's name."""
    cast = session.cast.values()
    if exactly("party", cast):
        return list_text([who.name for who in cast if who.pc and not who.benched])
    return "party"


def _nearest_left(gone: str, before: Session, session: Session) -> str:
    """The first who is still there after that character, or else before them. Blank if nobody is."""
    order = list(before.cast)
    place = order.index(gone) if gone in order else 0
    for who in (*order[place:], *reversed(order[:place])):
        if who in session.cast:
            return who
    return ""
