"""What a tour is made of, and the steps that any game's tour can use."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tracker.core.stored.base_session import track_of
from tracker.core.stored.character import TrackName
from tracker.session import Member, Session
from tracker.ui.attacking import is_armed

ROLL_IT = "These are the odds. Type your roll or leave it blank, and press Enter."
NAMES = ("Ada", "Bo", "Cy")
"""For the characters that a tour suggests adding."""


class TourStep(NamedTuple):
    """One thing that the tour asks for."""

    action: str
    """The name of the binding that does it."""
    why: str
    """The sentence before the keys to press."""
    form: str = ""
    """What to do once its form is open."""
    fields: Mapping[str, str] = {}
    """What to do in place of that, while the cursor is in one of these fields."""
    verb: str = ""
    """The command of that form, if it is not named as the action is."""
    panel: str = "order"
    track: str = ""
    who: str = ""
    """The id of the character to select for it."""
    part: tuple[str, str] = ("", "")
    """Something of theirs to select too."""


DICE = TourStep("roll", "Any roll shows its odds first.", "Type 3d6 to see them, and press Enter.")


class TourSign(NamedTuple):
    """A sign on the screen that a new GM could not read unaided."""

    pattern: str
    meaning: str
    """`{}` stands for the sign, as it is on the screen."""


class TourProgress(NamedTuple):
    """The table as it is now, and what the GM has done since the tour began."""

    session: Session
    verbs: frozenset[str]
    """Every command that has been run, even if it was then undone."""
    latest: str
    """The verb of what undo would take back, if that was done during the tour."""

    def lacks(self, *verbs: str) -> bool:
        """Whether none of those commands has been run."""
        return self.verbs.isdisjoint(verbs)


class GameTour(NamedTuple):
    """One game's tour."""

    steps: Callable[[TourProgress], Iterable[TourStep]]
    """What is both possible and still to do. Only the first is shown, so each may rely on those before."""
    signs: Sequence[TourSign] = ()
    is_in_play: Callable[[Session], bool] = lambda session: False
    """Whether the scene on the table is this game's."""


def able(session: Session) -> list[Member]:
    """Whoever is neither out nor benched."""
    return [who for who in session.cast.values() if not who.out and not who.benched]


def holder_of(session: Session, name: TrackName) -> Member | None:
    """Whoever has the turn on that track, if they can act."""
    holder = session.cast.get(track_of(session, name).turn or "")
    return None if holder is None or holder.out else holder


def opponent(actor: Member, among: Iterable[Member]) -> Member | None:
    """Someone else who is in view, from the other side if there is one."""
    others = [who for who in among if who is not actor and not who.out]
    return min(others, key=lambda who: (who.pc == actor.pc, who.hidden), default=None)


def gather(session: Session, needed: int) -> Iterator[TourStep]:
    """Add characters until there are enough."""
    present = able(session)
    if len(present) >= needed:
        return
    taken = {who.name for who in session.cast.values()}
    name = next((name for name in NAMES if name not in taken), f"Extra{len(taken)}")
    why = "This takes one more character." if present else "Nobody is in play yet."
    yield TourStep("add", why, f"Type a name, such as {name}, and press Enter.")


def start_order(session: Session, name: TrackName, scores: TourStep, turn: TourStep) -> Iterator[TourStep]:
    """Take the scores and start the first turn, unless that order is running."""
    if holder_of(session, name):
        return
    seated = [seat for seat in track_of(session, name).present if not session.cast[seat.who].out]
    yield turn if seated else scores


def _attack(session: Session) -> TourStep | None:
    actor = holder_of(session, "init")
    if actor is None:
        return None
    foe = opponent(actor, (session.cast[seat.who] for seat in session.init.present))
    if not is_armed(session, actor) or foe is None:
        return None
    why = f"{actor.name} has the turn, and attacks whoever is selected."
    return TourStep("attack", why, ROLL_IT, verb="check", track="init", who=foe.id)


def _damage(session: Session) -> Iterator[TourStep]:
    actor = holder_of(session, "init")
    if actor and (foe := opponent(actor, able(session))):
        why = "Damage can also be dealt with no attack."
        yield TourStep("hurt", why, "Type 2 and press Enter.", track="init", who=foe.id)


def fight(progress: TourProgress) -> Iterator[TourStep]:
    """A turn of a fight, from wherever the table has got to."""
    session = progress.session
    yield from gather(session, 2)
    how = "For now, press Enter to have them filled in."
    if all(who.pc for who in able(session)):  # Only NPCs are rolled for.
        how = "Type one for each, such as 12, and press Enter."
    scores = TourStep("rollcall", "A fight starts with initiative.", f"Players call their scores. {how}")
    yield from start_order(session, "init", scores, TourStep("next-turn", "The order is set, so begin."))

    if progress.lacks("check", "roll"):
        yield _attack(session) or DICE
    if progress.lacks("hurt", "wound"):
        yield from _damage(session)
    yield from pass_and_undo(progress, TourStep("next-turn", "That was a turn, so pass it on."))


def pass_and_undo(progress: TourProgress, turn: TourStep) -> Iterator[TourStep]:
    """Pass the turn, and take that back."""
    if progress.lacks("undo"):
        yield undo(turn.panel) if progress.latest == "next" else turn


def undo(panel: str) -> TourStep:
    """Take the last step back."""
    why = "Nothing asks if you are sure, since anything can be taken back."
    return TourStep("undo", why, "Press Enter to undo one step.", panel=panel)


ANY_TABLE = GameTour(fight)
"""For a table that has no game, or whose game has no tour of its own."""
