"""What is selected on screen. Selecting never changes the session."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, TypeVar

from tracker.session import Session


class Cursor(Protocol):
    """A game's own part of the selection, for what belongs to no character. It is a value, with defaults."""

    def on_character(self, session: Session, who: str) -> "Cursor": ...
    def after(self, before: Session, session: Session, who: str) -> "Cursor": ...
    def names(self, session: Session) -> dict[str, str]: ...


C = TypeVar("C", bound=Cursor)
CLOCK = "clock"
"""The one kind of part that belongs to no character."""


class Selection(NamedTuple):
    who: str = ""
    """A character's id."""
    track: str = ""
    part: tuple[str, str] = ("", "")
    """Something of theirs: its kind, and its name."""
    cursors: tuple[Cursor, ...] = ()

    def named(self, kind: str) -> str:
        """The name of the selected part, if it is of that kind."""
        return self.part[1] if self.part[0] == kind else ""

    def cursor(self, kind: type[C]) -> C:
        return next((cursor for cursor in self.cursors if isinstance(cursor, kind)), None) or kind()

    def with_cursors(self, cursors: Iterable[Cursor]) -> "Selection":
        """Each in place of the one of its kind."""
        return self._replace(cursors=tuple({type(each): each for each in (*self.cursors, *cursors)}.values()))

    def with_character(self, session: Session, who: str) -> "Selection":
        moved = self.with_cursors(cursor.on_character(session, who) for cursor in self.cursors)
        return moved if who == self.who and not self.named(CLOCK) else moved._replace(who=who, part=("", ""))

    def names(self, session: Session) -> dict[str, str]:
        """As a command would name each thing."""
        who = session.cast.get(self.who)
        names = {"who": who.name if who else "", self.part[0]: self.part[1]}
        return names | {kind: name for cursor in self.cursors for kind, name in cursor.names(session).items()}

    def after(self, before: Session, session: Session) -> "Selection":
        """Follow what was just added, and let go of what is gone."""
        moved = self.with_cursors(cursor.after(before, session, self.who) for cursor in self.cursors)
        if added := [who for who in session.cast if who not in before.cast]:
            return moved.with_character(session, added[0])
        if self.who in session.cast or not (self.who or session.cast):
            return moved
        order = list(before.cast)
        place = order.index(self.who) if self.who in order else 0
        near = (who for who in (*order[place:], *reversed(order[:place])) if who in session.cast)
        return moved.with_character(session, next(near, ""))
