"""The tour of GURPS: a turn of the engagement if one is running, or else of a fight."""

from collections.abc import Iterator

from tracker.session import Session
from tracker.ui.help.tour_steps import (
    ROLL_IT,
    GameTour,
    TourProgress,
    TourSign,
    TourStep,
    able,
    fight,
    holder_of,
    opponent,
    pass_and_undo,
)

SIGNS = (
    TourSign(r"─\d+─", "{} is how hard it is to move between two states"),
    TourSign(r"(?<=[●○][ ▶])[^│┃\n]+ −\d+", "{}: that much composure is lost"),
    TourSign(r"\bFP\b", "FP is fatigue"),
    TourSign(r"\bDR\b", "DR is the torso's armour"),
    TourSign(r"\bshock −?\d", "{} is a penalty on their next turn"),
)


def _move_other(session: Session) -> Iterator[TourStep]:
    """Draw someone who is in another state toward the holder of the turn."""
    actor = holder_of(session, "social")
    board = session.maps.board
    stance = board.state_of(actor.id) if actor else None
    if actor is None or not stance:
        return
    elsewhere = [who for who in able(session) if board.state_of(who.id) not in (None, stance)]
    if target := opponent(actor, elsewhere):
        why = f"Each box is a stance. {actor.name} can draw {target.name} nearer."
        yield TourStep("pull", why, ROLL_IT, panel="map", who=target.id)


def _steps(progress: TourProgress) -> Iterator[TourStep]:
    if not holder_of(progress.session, "social"):
        yield from fight(progress)
        return
    if progress.lacks("pull"):
        yield from _move_other(progress.session)
    turn = TourStep("next-turn", "That was a turn, so pass it on.", panel="map")
    yield from pass_and_undo(progress, turn)


def _is_in_play(session: Session) -> bool:
    fighter = holder_of(session, "init")
    return bool(session.social.turn or (fighter and fighter.weapons))


TOUR = GameTour(_steps, SIGNS, _is_in_play)
