"""The tour of Unknown Armies: a psych attack in the Wit order, and its answer."""

from collections.abc import Iterator

from tracker.session import Session
from tracker.ui.help.tour_steps import (
    ROLL_IT,
    GameTour,
    TourProgress,
    TourSign,
    TourStep,
    able,
    gather,
    holder_of,
    opponent,
    pass_and_undo,
    start_order,
)

SIGNS = (
    TourSign(r"\b\d+f(?= [●○])", "{} is a failed roll, which goes after every success"),
    TourSign(r"\br\d\d?\b", "{} gives a player's own d100, to be judged against their stat"),
    TourSign(r"(?<=  )Strain\b", "Strain is the price of resisting, out of their SOUL"),
    TourSign(
        r"\bsignif\.|\b(minor|significant|major)(?= checks| +sav| *$)", "{}, at the top, is the check level"
    ),
    TourSign(r"\b(resist|yield|burn) ✗", "{} means that answer is not open to them"),
)
CALLED_ROLL = "r41 would be a real d100 of 41, judged against Mind."


def _scores(session: Session) -> TourStep:
    """The roll call for Wit, which can roll only for those who have Mind."""
    if all(who.mind is not None for who in able(session)):
        form = f"Players call their scores: {CALLED_ROLL} For now, press Enter."
    else:
        form = f"Type a score, such as 30, and press Enter. {CALLED_ROLL}"
    return TourStep("rollcall-wit", "An argument has its own order, by Wit.", form, verb="rollcall")


def _psych(session: Session) -> Iterator[TourStep]:
    actor = holder_of(session, "wit")
    if actor is None:
        return
    others = [session.cast[seat.who] for seat in session.wit.present]
    target = opponent(actor, others) or opponent(actor, session.cast.values())
    if target:
        why = f"{actor.name} has the turn on Wit, and can work on whoever is selected."
        fields = {"skill": "Type a skill or its level, such as 55, and press Tab."}
        yield TourStep("psych", why, ROLL_IT, fields, track="wit", who=target.id)


def _steps(progress: TourProgress) -> Iterator[TourStep]:
    session = progress.session
    yield from gather(session, 2)
    begin = TourStep("next-wit", "The order is set, so begin.", track="wit")
    yield from start_order(session, "wit", _scores(session), begin)
    if progress.lacks("psych"):
        yield from _psych(session)
    yield from pass_and_undo(progress, TourStep("next-wit", "That was a turn, so pass it on.", track="wit"))


def _is_in_play(session: Session) -> bool:
    fighter = holder_of(session, "init")
    return bool(session.wit.turn or (fighter and fighter.attacks()))


TOUR = GameTour(_steps, SIGNS, _is_in_play)
