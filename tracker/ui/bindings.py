"""Every action that a key can have: each command's own, and those that only the screen does."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from tracker.core.command import Command
from tracker.ruleset import RULESET
from tracker.ui import shortcuts
from tracker.ui.dialogs import menus
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.dialogs.help import Help
from tracker.ui.dialogs.jump import Jump
from tracker.ui.dialogs.prompt import Prompt
from tracker.ui.dialogs.sheet import Sheet
from tracker.ui.keymap import Binding
from tracker.ui.panels.all import PANELS
from tracker.ui.panels.log import LogPanel
from tracker.ui.panels.panel import Panel
from tracker.ui.panels.social import MapPanel
from tracker.ui.panels.stress import StressPanel
from tracker.ui.shortcuts import Run
from tracker.ui.tour import TOUR, Tour

if TYPE_CHECKING:
    from tracker.ui.desk import Desk

P = TypeVar("P", bound=Panel)


def _command(command: type[Command]) -> Binding:
    def run(desk: "Desk") -> None:
        desk.begin(command.verb, at_once=command.instant or not set(command.model_fields) - {"force"})

    does = (command.__doc__ or "").strip().partition("\n")[0]
    return Binding(command.verb, command.key, does, run, tuple(command.panel.split()))


def _opens(dialog: Callable[["Desk"], Dialog]) -> Run:
    def run(desk: "Desk") -> None:
        desk.open(dialog(desk))

    return run


def _in(kind: type[P], name: str, key: str, does: str, run: Callable[[P], None]) -> Binding:
    """An action that belongs to one panel."""

    def in_panel(desk: "Desk") -> None:
        panel = desk.panels[kind.name]
        assert isinstance(panel, kind)
        run(panel)

    return Binding(name, key, does, in_panel, (kind.name,))


_PLAY = (
    Binding(
        "next-turn",
        "n",
        "Next turn: Initiative from Order, the social order from the map, else the default track.",
        shortcuts.next_turn,
    ),
    Binding("next-wit", "N", "Next turn on Wit.", lambda desk: desk.run("next wit")),
    Binding("wait-now", "w", "Whoever has the turn waits.", shortcuts.wait),
    Binding(
        "rollcall-wit", "I", "Enter the whole table's Wit scores.", lambda d: d.begin("rollcall", on="wit")
    ),
    Binding(
        "earlier",
        "<",
        "Move the selected character up the order.",
        lambda desk: shortcuts.reorder(desk, -1),
        ("order", "map"),
    ),
    Binding(
        "later",
        ">",
        "Move the selected character down the order.",
        lambda desk: shortcuts.reorder(desk, 1),
        ("order", "map"),
    ),
    Binding(
        "add-fighter", "A", "Add characters, rolled into the order.", lambda d: d.begin("add", init="auto")
    ),
    Binding("edit", "E", "Edit what is selected.", lambda desk: desk.panel.edit()),
    Binding("delete", "X", "Delete what is selected.", lambda desk: desk.panel.delete()),
    Binding(
        "toggle-hidden",
        "H",
        "Hide what is selected from the players, or reveal it.",
        lambda desk: desk.panel.toggle_hidden(),
    ),
    Binding("toggle-out", "k", "Knock the selected character out, or bring them back.", shortcuts.toggle_out),
    Binding(
        "toggle-bench",
        "B",
        "Bench the selected character, or bring them back.",
        shortcuts.toggle_bench,
        ("order",),
    ),
    Binding(
        "more",
        "+",
        "Add 1 to the selected gauge or weight; apply the selected cue.",
        lambda desk: desk.panel.nudge(1),
    ),
    Binding("less", "-", "Take 1 from the selected gauge or weight.", lambda desk: desk.panel.nudge(-1)),
    Binding("roll-again", "R", "Roll the last dice again.", shortcuts.roll_again),
    Binding("offer", "!", "Take what is on offer, or force what the rules refused.", shortcuts.take_offer),
    Binding(
        "resist-now", "enter", "Resist the waiting hit; with none, apply the selected cue.", shortcuts.resist
    ),
    Binding("burn-resist", "b", "Burn SOUL to resist the waiting hit.", shortcuts.burn),
    _in(MapPanel, "move-box", "V", "Move the selected box with the arrows.", MapPanel.move_box),
    _in(MapPanel, "next-link", "]", "Select the state's next transition.", lambda panel: panel.cycle_link(1)),
    _in(
        MapPanel,
        "previous-link",
        "[",
        "Select the state's previous transition.",
        lambda panel: panel.cycle_link(-1),
    ),
    _in(
        StressPanel,
        "fold",
        "F",
        "Fold the selected character's dice to one line, or unfold them.",
        StressPanel.fold,
    ),
)
_SCREEN = (
    Binding("command", ":", "Open the command line.", _opens(Prompt)),
    Binding("palette", " ", "List every action.", _opens(menus.palette)),
    Binding("help-screen", "?", "Search the keys, the commands and the rules.", _opens(Help)),
    Binding("sheet", "s", "Show the selected character's sheet.", _opens(Sheet)),
    Binding("jump", "/", "Select a character by name.", _opens(Jump)),
    Binding("select-holder", ".", "Select whoever has the turn.", shortcuts.select_holder),
    Binding(
        "mark", "*", "Mark the selected character as one of several targets, and step down.", shortcuts.mark
    ),
    *(
        Binding(f"panel-{p.name}", str(n), f"Go to {p.title}.", shortcuts.go_to(p.name))
        for n, p in enumerate(PANELS, 1)
    ),
    Binding("next-panel", "tab", "Go to the next panel.", shortcuts.cycle_panels(1)),
    Binding("previous-panel", "shift+tab", "Go to the previous panel.", shortcuts.cycle_panels(-1)),
    Binding("zoom", "z", "Fill the screen with this panel, or show them all.", shortcuts.flip("zoomed")),
    Binding("close-panel", "x", "Close this panel. Its number opens it again.", shortcuts.close_panel),
    _in(LogPanel, "search-log", "g", "Search the log.", LogPanel.search),
    _in(LogPanel, "filter-log", "c", "Show only the selected character's entries, or all.", LogPanel.filter),
    Binding(
        "players", "v", "Swap to the players' view, until pressed again.", shortcuts.flip("showing_players")
    ),
    Binding("saves", "f", "Pick a session, a checkpoint or a backup.", _opens(menus.saves)),
    Binding("history", "Y", "Jump back or forward to any action.", _opens(menus.history)),
    Binding("theme", "T", "Change between the dark, light and plain themes.", shortcuts.next_theme),
    Binding(TOUR, "", "Take the guided tour.", lambda desk: setattr(desk, "tour", Tour())),
    Binding("quit", "q", "Quit. Everything is saved already.", shortcuts.flip("finished")),
)
BINDINGS = (*map(_command, RULESET.commands.values()), *_PLAY, *_SCREEN)
