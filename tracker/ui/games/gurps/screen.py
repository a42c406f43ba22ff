"""GURPS's part of the screen: the fight, and the social map."""

from tracker.core.commands.apt import Apt
from tracker.ui.game_screen import GameScreen, panel_binding
from tracker.ui.games.gurps import fight
from tracker.ui.games.gurps.card import card
from tracker.ui.games.gurps.map_cursor import MapCursor
from tracker.ui.games.gurps.map_panel import MapPanel
from tracker.ui.keymap import Binding

SCREEN = GameScreen(
    panels=[MapPanel],
    bindings=(
        Binding(
            "active-defence",
            "V",
            "Dodge, parry or block the hit.",
            fight.defend,
            ("order",),
            words="dodge, parry, block, defend, defense",
        ),
        Binding(
            "retreat",
            "",
            "Step back from the hit, and dodge, parry or block it.",
            fight.retreat,
            called="Retreat and defend",
            apt=(Apt("answers", 1, "Retreat", "retreat", fight.may_retreat),),
            describe=fight.describe_retreat,
        ),
        Binding(
            "choose-maneuver",
            "",
            "List the manoeuvres of whoever has the turn.",
            fight.choose_maneuver,
            called="Choose a manoeuvre",
            words="maneuver, all-out, aim, evaluate",
            apt=(Apt("does", 2, "Manoeuvre…", "manoeuvre", lambda moment: moment.who.is_fighter, on="init"),),
        ),
        panel_binding(MapPanel, "move-box", "V", "Move the selected box with the arrows.", MapPanel.move_box),
        panel_binding(
            MapPanel,
            "next-link",
            "]",
            "Select the state's next transition.",
            lambda panel: panel.cycle_link(1),
        ),
        panel_binding(
            MapPanel,
            "previous-link",
            "[",
            "Select the state's previous transition.",
            lambda panel: panel.cycle_link(-1),
        ),
    ),
    figures=fight.FIGURES,
    weapons=fight.weapons,
    due_odds=fight.due_odds,
    fight_topics=("Injury", "Wounds", "Dying", "Manoeuvres", "Defences"),
    defences=fight.allowed_defences,
    entry_keys=fight.keys_for,
    rolls_before=fight.defence_against,
    card=card,
    cursors=[MapCursor],
    tour="tracker.ui.games.gurps.tour:TOUR",
)
