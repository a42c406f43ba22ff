"""Every action that a key can have: each command's own, and those that only the screen does."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tracker.commands.registry import COMMANDS
from tracker.core.character import TrackName
from tracker.core.command import Command
from tracker.core.errors import Refusal
from tracker.core.table import default_track, track_of
from tracker.core.words import quoted
from tracker.games.willpower import hits
from tracker.ui.dialogs import menus
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.dialogs.help import Help
from tracker.ui.dialogs.jump import Jump
from tracker.ui.dialogs.prompt import Prompt
from tracker.ui.dialogs.sheet import Sheet
from tracker.ui.keymap import Binding
from tracker.ui.panels.all import PANELS
from tracker.ui.theme import THEMES, theme_in_use
from tracker.ui.tour import Tour

if TYPE_CHECKING:
    from tracker.ui.desk import Desk

Run = Callable[["Desk"], None]


def _command(command: type[Command]) -> Binding:
    def run(desk: "Desk") -> None:
        desk.begin(command.verb, at_once=command.instant or not set(command.model_fields) - {"force"})

    does = (command.__doc__ or "").strip().partition("\n")[0]
    return Binding(command.verb, command.key, does, run, tuple(command.panel.split()), command.area)


def _opens(dialog: Callable[["Desk"], Dialog]) -> Run:
    def run(desk: "Desk") -> None:
        desk.open(dialog(desk))

    return run


def _on_panel(method: str, *arguments: int) -> Run:
    """The focused panel decides what the action means for what is selected there."""
    return lambda desk: getattr(desk.panel, method)(*arguments)


def _next(desk: "Desk") -> None:
    desk.run("next social" if desk.focus == "map" else "next")


def _running_track(desk: "Desk") -> TrackName | None:
    """The selection's track if somebody has the turn there, else the default one."""
    name = desk.panel.track()
    return name if name and track_of(desk.session, name).turn else default_track(desk.session)


def _wait(desk: "Desk") -> None:
    name = _running_track(desk)
    desk.run(f"wait on={name}" if name else "wait")


def _select_holder(desk: "Desk") -> None:
    name = _running_track(desk)
    if not name or not (holder := track_of(desk.session, name).turn):
        raise Refusal("Nobody has the turn yet.")
    desk.select(holder)


def _toggle_out(desk: "Desk") -> None:
    desk.begin("in" if desk.panel.chosen().out else "out", at_once=True)


def _toggle_bench(desk: "Desk") -> None:
    desk.begin("bench", at_once=True, off="yes" if desk.panel.chosen().benched else "")


def _burn(desk: "Desk") -> None:
    if waiting := hits.waiting(desk.session):
        desk.run(f"burn {quoted(desk.session.cast[waiting[0].target].name)} resist")
    else:
        desk.begin("burn", to="erase")


def _roll_again(desk: "Desk") -> None:
    rolls = (record.command for record in desk.engine.history if record.kind == "note")
    if line := next(rolls, ""):
        desk.run(line)
    else:
        desk.begin("roll")


def _take_offer(desk: "Desk") -> None:
    offer, desk.offer = desk.offer, None
    if offer is None:
        raise Refusal("Nothing is on offer just now.")
    if offer.command == TOUR:
        desk.act(TOUR)
    elif offer.command.endswith(" "):
        desk.open(menus.form_from(desk, offer.command))
    else:
        desk.run(offer.command)


def _mark(desk: "Desk") -> None:
    who = desk.panel.chosen().id
    desk.marked = (
        [other for other in desk.marked if other != who] if who in desk.marked else [*desk.marked, who]
    )
    desk.panel.navigate("down")


def _focus(name: str) -> Run:
    def run(desk: "Desk") -> None:
        desk.focus = name
        if name in desk.prefs.closed:
            desk.prefs.closed.remove(name)
            desk.prefs.store()

    return run


def _cycle(step: int) -> Run:
    def run(desk: "Desk") -> None:
        names = desk.open_panels
        desk.focus = names[(names.index(desk.focus) + step) % len(names)]

    return run


def _close_panel(desk: "Desk") -> None:
    closing = desk.panel
    if len(desk.open_panels) == 1:
        raise Refusal("That is the last open panel.")
    _cycle(1)(desk)
    desk.prefs.closed.add(closing.name)
    desk.prefs.store()
    desk.say(f"Closed {closing.title}. {desk.keymap.label(f'panel-{closing.name}')} opens it again.")


def _theme(desk: "Desk") -> None:
    desk.prefs.theme = THEMES[(THEMES.index(theme_in_use(desk.prefs.theme)) + 1) % len(THEMES)]
    desk.prefs.store()
    if theme_in_use(desk.prefs.theme) != desk.prefs.theme:
        raise Refusal("NO_COLOR is set, so the theme stays plain.")
    desk.say(f"The theme is {desk.prefs.theme}.")


def _flip(attribute: str) -> Run:
    return lambda desk: setattr(desk, attribute, not getattr(desk, attribute))


TOUR = "tour"
_PLAY = (
    Binding(
        "next-turn",
        "n",
        "Next turn: on the default track, or the social one from the map.",
        _next,
        area="Order",
    ),
    Binding("next-wit", "N", "Next turn on Wit.", lambda desk: desk.run("next wit"), area="Order"),
    Binding("wait-now", "w", "Whoever has the turn waits.", _wait, area="Order"),
    Binding(
        "rollcall-wit",
        "I",
        "Enter the whole table's Wit scores.",
        lambda d: d.begin("rollcall", on="wit"),
        area="Order",
    ),
    Binding(
        "earlier",
        "<",
        "Move the selected character up the order.",
        _on_panel("reorder", -1),
        ("order", "map"),
        "Order",
    ),
    Binding(
        "later",
        ">",
        "Move the selected character down the order.",
        _on_panel("reorder", 1),
        ("order", "map"),
        "Order",
    ),
    Binding(
        "add-fighter",
        "A",
        "Add characters, rolled into the order.",
        lambda d: d.begin("add", init="auto"),
        area="Cast",
    ),
    Binding("edit", "E", "Edit what is selected.", _on_panel("edit"), area="Cast"),
    Binding("delete", "X", "Delete what is selected.", _on_panel("delete"), area="Cast"),
    Binding(
        "toggle-hidden",
        "H",
        "Hide what is selected from the players, or reveal it.",
        _on_panel("toggle_hidden"),
        area="Cast",
    ),
    Binding(
        "toggle-out", "k", "Knock the selected character out, or bring them back.", _toggle_out, area="Cast"
    ),
    Binding(
        "toggle-bench",
        "B",
        "Bench the selected character, or bring them back.",
        _toggle_bench,
        ("order",),
        "Cast",
    ),
    Binding(
        "more",
        "+",
        "Add 1 to the selected gauge or weight; apply the selected cue.",
        _on_panel("nudge", 1),
        area="Table",
    ),
    Binding("less", "-", "Take 1 from the selected gauge or weight.", _on_panel("nudge", -1), area="Table"),
    Binding("roll-again", "R", "Roll the last dice again.", _roll_again, area="Table"),
    Binding(
        "offer", "!", "Take what is on offer, or force what the rules refused.", _take_offer, area="Table"
    ),
    Binding("burn-resist", "b", "Burn SOUL to resist the waiting hit.", _burn, area="Psych combat"),
    Binding(
        "move-box", "V", "Move the selected box with the arrows.", _on_panel("move_box"), ("map",), "Map"
    ),
    Binding(
        "next-link", "]", "Select the state's next transition.", _on_panel("cycle_link", 1), ("map",), "Map"
    ),
    Binding(
        "previous-link",
        "[",
        "Select the state's previous transition.",
        _on_panel("cycle_link", -1),
        ("map",),
        "Map",
    ),
    Binding(
        "fold",
        "F",
        "Fold the selected character's dice to one line, or unfold them.",
        _on_panel("fold"),
        ("stress",),
        "Stress",
    ),
)
_SCREEN = (
    Binding("command", ":", "Open the command line.", _opens(Prompt)),
    Binding("palette", " ", "List every action.", _opens(menus.palette)),
    Binding("help-screen", "?", "Search the keys, the commands and the rules.", _opens(Help)),
    Binding("sheet", "s", "Show the selected character's sheet.", _opens(Sheet)),
    Binding("jump", "/", "Select a character by name.", _opens(Jump)),
    Binding("select-holder", ".", "Select whoever has the turn.", _select_holder),
    Binding("mark", "*", "Mark the selected character as one of several targets.", _mark),
    *(
        Binding(f"panel-{p.name}", str(n), f"Go to {p.title}.", _focus(p.name))
        for n, p in enumerate(PANELS, 1)
    ),
    Binding("next-panel", "tab", "Go to the next panel.", _cycle(1)),
    Binding("previous-panel", "shift+tab", "Go to the previous panel.", _cycle(-1)),
    Binding("zoom", "z", "Fill the screen with this panel, or show them all.", _flip("zoomed")),
    Binding("close-panel", "x", "Close this panel. Its number opens it again.", _close_panel),
    Binding("search-log", "g", "Search the log.", _on_panel("search"), ("log",)),
    Binding(
        "filter-log",
        "c",
        "Show only the selected character's entries, or all.",
        _on_panel("filter"),
        ("log",),
    ),
    Binding("players", "v", "Swap to the players' view, until pressed again.", _flip("showing_players")),
    Binding("saves", "f", "Pick a session, a checkpoint or a backup.", _opens(menus.saves), area="Saves"),
    Binding("history", "Y", "Jump back or forward to any action.", _opens(menus.history), area="Saves"),
    Binding("theme", "T", "Change between the dark, light and plain themes.", _theme),
    Binding(TOUR, "", "Take the guided tour.", lambda desk: setattr(desk, "tour", Tour())),
    Binding("quit", "q", "Quit. Everything is saved already.", _flip("finished")),
)
BINDINGS = (*map(_command, COMMANDS.values()), *_PLAY, *_SCREEN)
"""Of two with one name, the later stands."""
