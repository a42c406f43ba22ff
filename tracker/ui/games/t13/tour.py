"""The tour of T13: Stress on a die, and a Handicap triggered."""

from collections.abc import Iterator

from tracker.session import Session
from tracker.ui.help.tour_steps import GameTour, TourProgress, TourSign, TourStep, able, gather, undo

SIGNS = (
    TourSign(r"\+\d+ RT\b", "{} is Reaction Time, which a Flaw adds to each action"),
    TourSign(r"\bGRT \d+|\b\d+ GRT\b", "{} is Global Reaction Time, in which they cannot act"),
    TourSign(r"\bx\d+/\d+/\d+ \([IV]+\)", "{} is Boon, Bane points, Ruins and tier"),
    TourSign("(?<=[█░])┃", "a bar is Stress, with ┃ at the Stress-Strain Limit"),
    TourSign(r"\bStrained \d+", "{} is taken off that die's rolls"),
    TourSign(r"\bChi \d+", "Chi is earned by Handicaps, and cancels Stress"),
)


def _stress(progress: TourProgress) -> Iterator[TourStep]:
    present = able(progress.session)
    if with_dice := [who for who in present if who.dice]:
        calmest = min(with_dice, key=lambda who: (not who.pc, who.stress))
        form = "Type 1, see where it would land, and press Enter."
        yield TourStep("stress", "Stress sits on a character's dice.", form, panel="stress", who=calmest.id)
    else:
        fields = {"name": "Type Fury and press Tab."}
        why = "Stress sits on a character's dice, so give them one."
        yield TourStep("die", why, "Type 1d6 and press Enter.", fields, panel="stress", who=present[0].id)


def _trigger(session: Session) -> TourStep:
    """Trigger the mildest Handicap that is not in force; or give one, if there is none."""
    present = able(session)
    idle = [(who, handicap) for who in present for handicap in who.unresolved if not handicap.triggered]
    if not idle:
        fields = {
            "name": "Type Vertigo and press Tab.",
            "boon": "Its Boon is its size. Type 13 and press Tab.",
            "facet": "Type Awe and press Tab.",
        }
        form = "Type psychological and press Enter."
        why = "A Handicap earns Chi, so give them one."
        return TourStep("handicap", why, form, fields, panel="handicaps", who=present[0].id)
    who, handicap = min(idle, key=lambda pair: pair[1].boon)
    why = f"{who.name}'s {handicap.name} pays when it is triggered."
    form = "This is what it would do and pay. Press Enter."
    return TourStep("trigger", why, form, panel="handicaps", who=who.id, part=("handicap", handicap.name))


def _steps(progress: TourProgress) -> Iterator[TourStep]:
    yield from gather(progress.session, 1)
    if progress.lacks("stress"):
        yield from _stress(progress)
    if progress.lacks("undo") and progress.latest == "stress":
        yield undo("stress")
    if progress.lacks("trigger"):
        yield _trigger(progress.session)


def _is_in_play(session: Session) -> bool:
    return any(who.triggered_handicaps for who in able(session))


TOUR = GameTour(_steps, SIGNS, _is_in_play)
