"""What is selected on screen. Selecting never changes the session."""

from typing import Literal, NamedTuple

from tracker.session import Session


class Pick(NamedTuple):
    who: str = ""
    """A character's id. The die, cue and Handicap are theirs, by name."""
    track: str = ""
    die: str = ""
    cue: str = ""
    handicap: str = ""
    state: str = ""
    other: str = ""
    """The far end of the selected transition."""
    on_map: Literal["who", "state", "link"] = "who"
    """Which of these the map's cursor is on."""

    def with_character(self, session: Session, who: str) -> "Pick":
        if who == self.who and self.on_map == "who":
            return self
        state = session.maps.board.state_of(who)
        return Pick(who, self.track, state=state.id if state else self.state)

    def names(self, session: Session) -> dict[str, str]:
        """As a command would name each thing."""
        states = {state.id: state.name for state in session.maps.board.states}
        who = session.cast.get(self.who)
        return {
            "who": who.name if who else "",
            "track": self.track,
            "die": self.die,
            "cue": self.cue,
            "handicap": self.handicap,
            "state": states.get(self.state, ""),
            "other": states.get(self.other, ""),
        }

    def after(self, before: Session, session: Session) -> "Pick":
        """Follow what was just added, and let go of what is gone."""
        pick = self
        if session.maps is not before.maps or not pick.state:
            pick = pick._on_board(before, session)
        added = [who for who in session.cast if who not in before.cast]
        if added:
            return pick.with_character(session, added[0])
        if pick.who not in session.cast:
            order = list(before.cast)
            place = order.index(pick.who) if pick.who in order else 0
            near = [who for who in (*order[place:], *reversed(order[:place])) if who in session.cast]
            return pick.with_character(session, near[0]) if near else Pick(state=pick.state, on_map="state")
        return pick

    def _on_board(self, before: Session, session: Session) -> "Pick":
        board = session.maps.board
        ids, known = [state.id for state in board.states], {state.id for state in before.maps.board.states}
        if new := [state for state in ids if state not in known]:
            return self._replace(state=new[0], other="", on_map="state")
        if self.on_map == "who" and (stands := board.state_of(self.who)):
            return self._replace(state=stands.id, other="")
        if self.state not in ids:
            return self._replace(state=ids[0] if ids else "", other="", on_map="state" if ids else "who")
        if self.other and not board.link(self.state, self.other):
            return self._replace(other="", on_map="state")
        return self
