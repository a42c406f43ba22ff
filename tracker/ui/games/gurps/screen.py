"""GURPS's part of the screen: the fight, and the social map."""

from tracker.ui.game_screen import GameScreen, panel_binding
from tracker.ui.games.gurps import fight
from tracker.ui.games.gurps.map_cursor import MapCursor
from tracker.ui.games.gurps.map_panel import MapPanel
from tracker.ui.keymap import Binding

SCREEN = GameScreen(
    panels=[MapPanel],
    bindings=(
        Binding("active-defence", "V", "Dodge, parry or block the hit.", fight.defend, ("order",)),
        Binding(
            "hit-damage", "L", "Deal the damage of the hit that has landed.", fight.deal_damage, ("order",)
        ),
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
    figures=fight.FIGURES,
    weapons=fight.weapons,
    due_odds=fight.due_odds,
    fight_hints=[("active-defence", "defend")],
    fight_topics=("Injury", "Wounds", "Dying"),
    notices=fight.standing_hit,
    sheet_top=fight.sheet_lines,
    drawn_apart=("weapons", "last_weapon", "hit_table"),
    cursors=[MapCursor],
    tour=(
        ("panel-map", "Play goes on while anything waits for its answer. Press {panel-map} for the map."),
        (
            "pull",
            "Drag a box if you like. Then choose someone, and press {pull} to see the odds of moving them.",
        ),
    ),
)
