"""T13's part of the screen: Stress and Handicaps."""

from tracker.session import Member, Session
from tracker.ui.draw.text import Line
from tracker.ui.game_screen import GameScreen, panel_binding
from tracker.ui.games.t13.handicaps_panel import HandicapsPanel, handicap_rows
from tracker.ui.games.t13.stress_panel import StressPanel, dice_rows


def _sheet(session: Session, who: Member, width: int) -> list[Line]:
    return [row.line for row in (*dice_rows(who, width), *handicap_rows(who, session.chronicle.now, width))]


SCREEN = GameScreen(
    panels=[StressPanel, HandicapsPanel],
    bindings=[
        panel_binding(
            StressPanel,
            "fold",
            "F",
            "Fold the selected character's dice to one line, or unfold them.",
            StressPanel.fold,
        )
    ],
    sheet=_sheet,
    drawn_apart=("dice", "cues", "handicaps", "last_gain"),
    tour=(
        ("panel-stress", "Press {panel-stress} for Stress."),
        ("more", "Choose a die and press {more} to add a point."),
    ),
)
