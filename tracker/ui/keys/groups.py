"""Every action of a table's games, in a few groups."""

from typing import Any

from tracker.core.manifest.game import Game
from tracker.ui.game_screen import games_in_view, screen_of
from tracker.ui.keymap import Binding
from tracker.ui.panels.panel import PanelHost

FIGHT = "Fight"
CHARACTERS = "Characters"
SCENES = "Scenes"
TABLE = "Table"
CAST_AND_SCENES = "Cast & scenes"
MOST_GROUPS = 6
"""With no more than these, Left or Right reaches any group in three presses."""
_BY_AREA = {
    "Order": FIGHT,
    "Health": FIGHT,
    "Checks": FIGHT,
    "Cast": CHARACTERS,
    "Your own numbers": CHARACTERS,
    "Prepared scenes": SCENES,
}
_BY_NAME = {
    FIGHT: (
        "next-turn hand-turn attack check-party type-due waive-due waiting wait-now earlier later "
        "add-fighter hit-damage offer roll roll-again odds ask-roll take-roll"
    ),
    CHARACTERS: (
        "edit delete toggle-hidden toggle-out toggle-bench more less sheet party next-card previous-card "
        "mark mark-again jump select-holder get store forget library"
    ),
    SCENES: "end note renote unnote movenote announce scene title clock tick unclock recap share players",
}
"""The actions that have no area, or that belong with another."""


def _group_of(binding: Binding[Any]) -> str:
    """The group of an action that every table has."""
    for group, names in _BY_NAME.items():
        if binding.name in names.split():
            return group
    return _BY_AREA.get(binding.command.area, TABLE) if binding.command else TABLE


def _has_group(desk: PanelHost, game: Game) -> bool:
    """A rule file that has no actions has no group."""
    return not game.is_declared or any(screen_of(game).actions(desk.session, None))


def group_titles(desk: PanelHost) -> list[str]:
    """The groups, with one for each of the table's games."""
    games = [game.title for game in games_in_view(desk).ranked if _has_group(desk, game)]
    titles = [FIGHT, CHARACTERS, *games, SCENES, TABLE]
    return titles if len(titles) <= MOST_GROUPS else [FIGHT, CAST_AND_SCENES, *games, TABLE]


def actions_in(desk: PanelHost, group: str) -> list[Binding[Any]]:
    """A group's actions, by title."""
    shared = desk.keymap.of_games(())
    games = [game.name for game in games_in_view(desk).ranked if game.title == group]
    if games:
        shared_names = {binding.name for binding in shared}
        actions = [binding for binding in desk.keymap.of_games(games) if binding.name not in shared_names]
    else:
        parts = (CHARACTERS, SCENES) if group == CAST_AND_SCENES else (group,)
        actions = [binding for binding in shared if _group_of(binding) in parts]
    return sorted(actions, key=lambda binding: binding.title.casefold())
