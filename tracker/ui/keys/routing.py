"""Where a key goes: to the players' view, a dialog, the sheet, its action, or the panel's cursor."""

from typing import Any, Protocol

from tracker.ruleset import games_of
from tracker.ui.card.panel import CardPanel
from tracker.ui.card.sheet import glance, sheet_takes
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.dialogs.inbox import ASK, ASK_ACTION
from tracker.ui.forms.form import Form
from tracker.ui.help.tour import Tour
from tracker.ui.keymap import COVER, GLANCE, OTHER_LAYOUT, Binding, is_from_another_layout, key_label
from tracker.ui.keys.shortcuts import KeyHost
from tracker.ui.order.panel import OrderPanel


class RoutingHost(KeyHost, Protocol):
    """What routing a key needs of the desk, beyond what the keys themselves do."""

    showing_players: bool
    tour: Tour | None

    def swap_view(self) -> None: ...


def route_key(desk: RoutingHost, key: str) -> None:
    """Send a key press where it belongs. Under the players' view, only the way back works."""
    is_for_dialog = desk.dialog and not desk.showing_players
    is_text = is_for_dialog and len(key) == 1
    binding = None if is_for_dialog else _binding(desk, key)
    action = binding.name if binding else ""
    if key == COVER or (desk.showing_players and action == "players"):
        desk.swap_view()
    elif is_from_another_layout(key) and not is_text and (desk.showing_players or not binding):
        desk.say(OTHER_LAYOUT, "warn")
    elif not desk.showing_players:
        _gm_key(desk, key, action)


def _gm_key(desk: RoutingHost, key: str, action: str) -> None:
    desk.say("")
    if desk.gesture:
        desk.drag(None)
        if key == "escape":
            return
    if key == GLANCE:
        glance(desk)
    elif key == ASK and _can_ask_from(desk.dialog):
        desk.act(ASK_ACTION)
    elif desk.dialog:
        desk.dialog.key(key)
    else:
        is_taken = desk.visit and sheet_takes(desk, key, action)
        if not is_taken:
            _hot_key(desk, key)


def _can_ask_from(dialog: Dialog | None) -> bool:
    """Whether the key that asks for a roll is free there. The sheet's editor has its own use for it."""
    return dialog is None or (isinstance(dialog, Form) and dialog.takes_sent_rolls)


def _binding(desk: RoutingHost, key: str) -> Binding[Any] | None:
    """The key's action in the focused panel. On the card, Order's keys work too."""
    found = desk.keymap.find(key, desk.focus)
    if not found and desk.focus == CardPanel.name:
        return desk.keymap.find(key, OrderPanel.name)
    return found


def _hot_key(desk: RoutingHost, key: str) -> None:
    """Act on a key that no dialog took. It is looked up afresh, since leaving the sheet moves the focus."""
    if binding := _binding(desk, key):
        desk.act(binding.name)
    elif key == "escape":
        desk.mark([])
        desk.take_offer()
        desk.tour = None
    else:
        is_taken = desk.panel.navigate(key)
        if not is_taken and len(key) == 1:
            desk.say(_stray(desk, key), "dim")


def _stray(desk: RoutingHost, key: str) -> str:
    """What to say of a key that does nothing in this panel."""
    elsewhere = []
    for binding in desk.keymap.of_games(games_of(desk.session).names):
        if binding.key == key:
            panel = desk.panels[binding.panels[0]]
            elsewhere.append(f"{binding.title} in {panel.title}")
    if elsewhere:
        return f"{key_label(key)} does nothing here (it is {'; '.join(elsewhere)})."
    return f"{key_label(key)} does nothing here."
