"""What the footer offers in the Order panel: actions by name, most wanted first, each with its label."""

from collections.abc import Sequence

from tracker.core.base_session import track_of
from tracker.ui.panels.panel import OrderColumn, PanelHost

CLOCK_HINTS = (
    ("more", "tick"),
    ("less", "back"),
    ("toggle-hidden", "open or secret"),
    ("edit", "edit"),
    ("delete", "delete"),
    ("clock", "new clock"),
    ("next-turn", "next"),
)
MARK = "mark", "mark"
OTHER_HINTS = (
    ("add", "add"),
    ("check", "check"),
    ("sheet", "sheet"),
    ("wait-now", "wait"),
    ("toggle-out", "out"),
    ("roll", "roll"),
    ("jump", "find"),
    ("check-party", "party check"),
    ("hand-turn", "goes next"),
    ("stat", "stat"),
    ("clock", "clock"),
    ("columns", "columns"),
)


def order_hints(desk: PanelHost, column: OrderColumn) -> Sequence[tuple[str, str]]:
    """With the cursor on a character in that column."""
    session, others = desk.session, desk.order_columns
    if not session.cast:
        return ("add", "add"), ("add-fighter", "add to the fight"), ("roll", "roll"), ("saves", "saves")
    if column.track != "init":
        return *column.hints, MARK, *OTHER_HINTS
    if session.init.present:
        first = ("next-turn", "next"), *desk.fight_hints, ("hurt", "damage"), MARK, ("effect", "effect")
        running = (other for other in others if track_of(session, other.track).running)
        theirs = (hint for other in running for hint in other.running_hints)
        return *first, *theirs, ("heal", "heal"), *OTHER_HINTS
    theirs = (hint for other in others for hint in other.starting_hints)
    return ("rollcall", "initiative"), *theirs, ("edit", "edit"), ("hurt", "damage"), MARK, *OTHER_HINTS
