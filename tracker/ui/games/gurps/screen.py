"""GURPS's part of the screen: the social map."""

from tracker.ui.game_screen import GameScreen, panel_binding
from tracker.ui.games.gurps.map_cursor import MapCursor
from tracker.ui.games.gurps.map_panel import MapPanel

SCREEN = GameScreen(
    panels=[MapPanel],
    bindings=(
        panel_binding(MapPanel, "move-box", "V", "Move the selected box with the arrows.", MapPanel.move_box),
        panel_binding(
            MapPanel, "next-link", "]", "Select the state's next transition.", lambda p: p.cycle_link(1)
        ),
        panel_binding(
            MapPanel,
            "previous-link",
            "[",
            "Select the state's previous transition.",
            lambda p: p.cycle_link(-1),
        ),
    ),
    cursors=[MapCursor],
    tour=(
        ("panel-map", "Play goes on while anything waits for its answer. Press {panel-map} for the map."),
        (
            "pull",
            "Drag a box if you like. Then choose someone, and press {pull} to see the odds of moving them.",
        ),
    ),
)
