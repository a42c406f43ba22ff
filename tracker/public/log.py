"""The players' log: public lines, less those about anything that is now hidden, or put away unplayed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tracker.core.history import Change, History, Record
from tracker.core.names import fold
from tracker.games.social.model import Board, State
from tracker.session import Session


def public_records(session: Session, history: History) -> Iterator[tuple[Record, list[str]]]:
    """Each standing record that players may read anything of, newest first, with those lines."""
    secrets = _Secrets(session)
    for record in history.live(restored_over=False):
        after = [[secrets.is_hidden(about) for about in line.about] for line in record.public]
        maps = [secrets.maps_of(line.about) for line in record.public]
        if record.back_to is None:  # After a restore, the next record is the one that it returned to.
            secrets.rewind(record.changes)
        lines = [
            line.text
            for line, verdicts, on_maps in zip(record.public, after, maps, strict=True)
            if all(board.met for board in on_maps or secrets.maps_of(line.about))
            # What the record itself removed is known only before it; what is never known stays unshown.
            if all(
                (secrets.is_hidden(about) if hidden is None else hidden) is False
                for about, hidden in zip(line.about, verdicts, strict=True)
            )
        ]
        if lines:
            yield record, lines


@dataclass
class _Map:
    name: str
    hidden: dict[str, bool]
    """For the mention of each of its states."""
    met: bool = False
    """It is on the table now, or an engagement was played on it at or after this point."""


class _Secrets:
    """Whether whatever held an id at some point in the history is hidden now, or was when it was removed.

    An id can pass to a later character or state, and each map has its own, so the present alone cannot say.
    """

    def __init__(self, session: Session) -> None:
        self._cast = {key: who.hidden for key, who in session.cast.items()}
        self._hidden_then = dict(self._cast)
        self._on_table = session.maps.on_table
        self._maps = [
            _Map(fold(b.name), {s.mention: s.hidden for s in b.states}) for b in session.maps.boards
        ]
        self._map.met = True

    @property
    def _map(self) -> _Map:
        on_table = fold(self._on_table or "")
        return next((board for board in self._maps if board.name == on_table), self._maps[0])

    def is_hidden(self, mention: str) -> bool | None:
        return self._cast[mention] if mention in self._cast else self._map.hidden.get(mention)

    def maps_of(self, mentions: Sequence[str]) -> list[_Map]:
        return [self._map for mention in mentions if mention in self._map.hidden]

    def rewind(self, changes: Sequence[Change]) -> None:
        renamed = [path[1] for path, _, _ in changes if path[::2] == ("cast", "name") and len(path) == 3]
        hidden_after = {who for who in renamed if self._hidden_then.get(who)}
        for change in changes:
            self._rewind(change)
        for who in renamed:
            # They came back as somebody else, and the old lines returning with them would give that away.
            if who in hidden_after or self._hidden_then.get(who):
                self._cast[who] = True
        # A map leaves the table only once its engagement has concluded.
        if any(change.path == ("engagement", "active") and change.before for change in changes):
            self._map.met = True

    def _rewind(self, change: Change) -> None:
        match change.path:
            case ("cast", who) if change.before is None:
                self._cast.pop(who, None)
            case ("cast", who):
                self._cast[who] = self._hidden_then[who] = bool(change.before.get("hidden"))
            case ("cast", who, "hidden"):
                self._hidden_then[who] = bool(change.before)
            case ("maps", "on_table"):
                self._on_table = change.before
            case ("maps", "boards"):
                self._rewind_maps(change.before or [{}])
            case ("maps", "boards", step, "states") if (index := int(step.split()[0])) < len(self._maps):
                self._maps[index].hidden = _earlier_states(change.before, self._maps[index].hidden)

    def _rewind_maps(self, boards: list[dict[str, Any]]) -> None:
        by_name, renamed = {board.name: board for board in self._maps}, len(boards) == len(self._maps)
        earlier = []
        for index, dumped in enumerate(boards):
            name = fold(dumped.get("name", Board.model_fields["name"].default))
            later = by_name.get(name) or (self._maps[index] if renamed else _Map(name, {}))
            # Deleting the only map leaves an empty one, which is not the same map under a new name.
            met = later.met and (bool(later.hidden) or not dumped.get("states"))
            earlier.append(_Map(name, _earlier_states(dumped.get("states"), later.hidden), met))
        self._maps = earlier


def _earlier_states(dumped: list[dict[str, Any]] | None, later: Mapping[str, bool]) -> dict[str, bool]:
    states = (State.model_construct(**fields) for fields in dumped or ())
    return {state.mention: later.get(state.mention, state.hidden) for state in states}
