"""Every action that a key can have: each command's own, each game's, and those that only the screen does."""

from collections.abc import Callable, Iterator
from functools import partial

from tracker.commands.spec import spec_of
from tracker.core.commands.apt import Apt, in_a_fight, with_no_cast
from tracker.core.commands.command import Command
from tracker.core.manifest.game import Game
from tracker.ruleset import RULESET, Ruleset, games_of, ruleset_of
from tracker.session import Session
from tracker.ui import waiting
from tracker.ui.attacking import attack, can_attack, describe_attack
from tracker.ui.card import sheet
from tracker.ui.card.panel import CardPanel
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.dialogs.inbox import ASK, ASK_ACTION, TAKE_ACTION
from tracker.ui.dialogs.jump import Jump
from tracker.ui.dialogs.prompt import Prompt
from tracker.ui.game_screen import SHARED_PANELS, EntryKey, panel_binding, screen_of
from tracker.ui.help.tour import TOUR
from tracker.ui.keymap import ENTER_ACTION, Binding, Keymap, KeySource
from tracker.ui.keys import menus, shortcuts
from tracker.ui.keys.shortcuts import KeyHost, Run, flip, reorder
from tracker.ui.order.panel import OrderPanel
from tracker.ui.panels.log import LogPanel
from tracker.ui.panels.panel import Panel
from tracker.ui.selection import party_text
from tracker.ui.waiting_list import type_in, waiting_picker


def _for_command(command: type[Command]) -> Binding[KeyHost]:
    def run(desk: KeyHost) -> None:
        has_nothing_to_ask = not spec_of(command).listed
        desk.begin(command.verb, at_once=command.instant or has_nothing_to_ask)

    does = command.summary()
    return Binding(
        command.verb, command.key, does, run, tuple(command.panel.split()), command, apt=command.apt
    )


def _for_panel(panel: type[Panel]) -> Binding[KeyHost]:
    return Binding(
        f"panel-{panel.name}",
        panel.key,
        f"Go to {panel.title}.",
        shortcuts.go_to(panel.name),
        called=f"{panel.title} panel",
    )


def _opens(dialog: Callable[[KeyHost], Dialog]) -> Run:
    return lambda desk: desk.open(dialog(desk))


def _help(desk: KeyHost) -> Dialog:
    from tracker.ui.help.dialog import HelpPage  # A launch does without it.

    return HelpPage(desk)


def _menu(desk: KeyHost) -> Dialog:
    from tracker.ui.keys.action_menu import ActionMenu  # A launch does without it.

    return ActionMenu(desk)


def _all_that_waits(desk: KeyHost) -> Dialog:
    if not desk.inbox.seated():
        return waiting_picker(desk)
    from tracker.ui.rolls.asking import ask_about  # A launch does without it.

    return waiting_picker(desk, [EntryKey(ASK_ACTION, "ask", ask_about)])


def _ask_for_rolls(desk: KeyHost) -> None:
    from tracker.ui.rolls.asking import ask_for_rolls  # A launch does without it.

    ask_for_rolls(desk)


def _take_a_roll(desk: KeyHost) -> None:
    from tracker.ui.rolls.taking import take_what_was_sent  # A launch does without it.

    take_what_was_sent(desk)


_ORDER = (OrderPanel.name,)
SHARED: tuple[Binding[KeyHost], ...] = (
    Binding(
        "next-turn",
        "n",
        "Next turn, in the order that this panel shows.",
        shortcuts.next_turn,
        words="end turn, done",
    ),
    Binding(
        "hand-turn", "g", "The selected character goes next.", shortcuts.hand_turn, _ORDER, called="Goes next"
    ),
    Binding(
        "attack",
        "F",
        "Whoever has the turn attacks the selected character.",
        attack,
        _ORDER,
        words="shoot, strike, hit, swing, punch, critical hit",
        apt=(Apt("does", 1, "Attack", "attack", can_attack, on="init"),),
        describe=describe_attack,
    ),
    Binding(
        "hit-damage",
        "L",
        "Deal the damage of the hit that has landed.",
        shortcuts.deal_hit,
        _ORDER,
        called="Deal the hit",
    ),
    Binding(
        "check-party",
        "%",
        "Roll a secret check for every PC.",
        lambda desk: desk.begin("check", who=party_text(desk.session)),
        called="Party check",
        words="perception, notice, spot, group roll, everyone",
    ),
    Binding(
        "type-due",
        '"',
        "Type the real roll, or make the choice, for the first thing that is waiting.",
        lambda desk: type_in(desk, waiting.first(desk)),
        called="Type the due roll",
    ),
    Binding(
        "waive-due",
        "_",
        "Waive the first thing that is waiting.",
        lambda desk: waiting.waive(desk, waiting.first(desk)),
        called="Waive what waits",
    ),
    Binding(
        "waiting",
        "$",
        "List all that is waiting, to answer any of it.",
        _opens(_all_that_waits),
        called="What is waiting",
    ),
    Binding(
        ASK_ACTION,
        ASK,
        "Ask the players' phones for the rolls of this form, or for those that are waiting.",
        _ask_for_rolls,
        called="Ask for a roll",
        words="phone, player rolls, request",
    ),
    Binding(
        TAKE_ACTION,
        "@",
        "Open the form of a roll that a player has sent, or has been asked for.",
        _take_a_roll,
        called="Take a sent roll",
        words="phone, accept, proposal, answer",
    ),
    Binding(
        "wait-now",
        "w",
        "Whoever has the turn waits.",
        shortcuts.wait,
        called="Wait now",
        apt=(Apt("does", 5, "{who} waits", "wait", on="init"),),
    ),
    Binding(
        "earlier",
        "<",
        "Move the selected character up the order.",
        partial(reorder, step=-1),
        _ORDER,
        called="Move up",
    ),
    Binding(
        "later",
        ">",
        "Move the selected character down the order.",
        partial(reorder, step=1),
        _ORDER,
        called="Move down",
    ),
    Binding(
        "add-fighter",
        "A",
        "Add characters, rolled into the order.",
        lambda desk: desk.begin("add", init="auto"),
        called="Add to the fight",
    ),
    Binding(
        "edit",
        "E",
        "Edit what is selected.",
        lambda desk: desk.panel.edit(),
        apt=(Apt("done to", 6, "Edit {who}", "edit"),),
    ),
    Binding("delete", "X", "Delete what is selected.", lambda desk: desk.panel.delete()),
    Binding(
        "toggle-hidden",
        "H",
        "Hide what is selected from the players, or reveal it.",
        lambda desk: desk.panel.toggle_hidden(),
        called="Hide or reveal",
    ),
    Binding(
        "toggle-out",
        "k",
        "Knock the selected character out, or bring them back.",
        shortcuts.toggle_out,
        called="Out or back in",
        apt=(Apt("done to", 3, "Bring {who} back", "back in", lambda moment: moment.who.out),),
    ),
    Binding(
        "toggle-bench",
        "B",
        "Bench the selected character, or bring them back.",
        shortcuts.toggle_bench,
        _ORDER,
        called="Bench or bring back",
    ),
    Binding(
        "more",
        "+",
        "Add 1 to what is selected, or apply it.",
        lambda desk: desk.panel.nudge(1),
        called="One more",
    ),
    Binding(
        "less", "-", "Take 1 from what is selected.", lambda desk: desk.panel.nudge(-1), called="One less"
    ),
    Binding("roll-again", "R", "Roll the last dice again.", shortcuts.roll_again),
    Binding(
        "offer",
        "!",
        "Take what is on offer, force what the rules refused, or answer the first thing that is waiting.",
        shortcuts.take_offer,
        called="Take the offer",
    ),
    Binding("command", ":", "Open the command line.", _opens(Prompt), called="Command line"),
    Binding(
        "palette", " ", "List what fits this moment, and every other action.", _opens(_menu), called="Actions"
    ),
    Binding(
        "help-screen",
        "?",
        "Search the keys, the commands and the rules.",
        _opens(_help),
        called="Help",
        words="manual, how to, shortcuts",
    ),
    Binding(
        "sheet",
        "s",
        "Show the selected character's sheet.",
        sheet.show_sheet,
        words="character sheet, stats",
        apt=(
            Apt("done to", 3, "{who}'s sheet", "sheet", on="social"),
            Apt("done to", 4, "{who}'s sheet", "sheet"),
        ),
    ),
    Binding(
        "party", "|", "Set the PCs side by side, or go back to one.", sheet.toggle_party, (CardPanel.name,)
    ),
    panel_binding(CardPanel, "next-card", "]", "Show the next character.", lambda card: card.turn_page(1)),
    panel_binding(
        CardPanel, "previous-card", "[", "Show the previous character.", lambda card: card.turn_page(-1)
    ),
    Binding("mark-again", "^", "Mark the last targets again.", lambda desk: desk.mark_again()),
    panel_binding(
        LogPanel, "copy-log", "C", "Copy the selected line of the log.", LogPanel.copy, called="Copy a line"
    ),
    Binding("jump", "/", "Select a character by name.", _opens(Jump), called="Find"),
    Binding(
        "select-holder",
        ".",
        "Select whoever has the turn.",
        shortcuts.select_holder,
        called="Select who acts",
    ),
    Binding(
        "mark",
        "*",
        "Mark the selected character as one of several targets, and step down.",
        shortcuts.mark,
        apt=(Apt("done to", 3, "Mark {who} as one of several targets", "mark", in_a_fight),),
    ),
    *map(_for_panel, SHARED_PANELS),
    Binding("next-panel", "tab", "Go to the next panel.", shortcuts.cycle_panels(1)),
    Binding("previous-panel", "shift+tab", "Go to the previous panel.", shortcuts.cycle_panels(-1)),
    Binding("zoom", "z", "Fill the screen with this panel, or show them all.", flip("zoomed")),
    Binding("close-panel", "x", "Close this panel. Its number opens it again.", shortcuts.close_panel),
    panel_binding(LogPanel, "search-log", "g", "Search the log.", LogPanel.search, called="Search the log"),
    panel_binding(
        LogPanel,
        "filter-log",
        "c",
        "Show only the selected character's entries, or all.",
        LogPanel.filter,
        called="Filter the log",
    ),
    Binding(
        "players",
        "v",
        "Swap to the players' view, until pressed again.",
        flip("showing_players"),
        called="Players' view",
        words="player screen, boss key",
    ),
    Binding(
        "saves",
        "f",
        "Pick a session, a checkpoint or a backup.",
        _opens(menus.saves),
        words="save, load, files",
        apt=(Apt("table", 4, "Open another session", "saves", with_no_cast),),
    ),
    Binding(
        "history",
        "Y",
        "Jump back or forward to any action, or correct one.",
        _opens(menus.history),
        words="typo, mistake, fix, earlier roll",
    ),
    Binding(
        "theme",
        "T",
        "Change between the dark, light and plain themes.",
        shortcuts.next_theme,
        words="dark mode, light mode, colours, colors",
    ),
    Binding(
        TOUR,
        "",
        "Take the guided tour.",
        lambda desk: desk.start_tour(),
        apt=(Apt("table", 5, "Take the tour", "tour", with_no_cast),),
    ),
    Binding("start-screen", "", "Start a new table, an example or a recent session.", _opens(menus.start)),
    Binding("quit", "q", "Quit. Everything is saved already.", flip("finished"), words="exit, close"),
)
"""The actions that are no command, and that every table has."""
_PLAIN_ENTER: Binding[KeyHost] = Binding(
    ENTER_ACTION, "enter", "Apply what is selected.", lambda desk: desk.panel.confirm(), called="Apply"
)


def _lacks_enter(ruleset: Ruleset) -> bool:
    """Whether none of its games binds Enter. One of the registered games does, so a launch need not look."""
    if ruleset is RULESET:
        return False
    names = (binding.name for game in ruleset.games for binding in screen_of(game).bindings)
    return ENTER_ACTION not in names


def keymap_for(session: Session) -> Keymap:
    """Every game's keys. A search goes through the session's own games first, and seldom needs the rest."""
    ruleset = ruleset_of(session)
    own = games_of(session).manifests
    others = [game for game in ruleset.ranked if game not in own]

    def of_screen(game: Game) -> Iterator[Binding[KeyHost]]:
        if not game.name:
            yield from SHARED
            if _lacks_enter(ruleset):
                yield _PLAIN_ENTER
        screen = screen_of(game)
        for panel in screen.panels:
            yield _for_panel(panel)
            for action in panel.borrows:
                keymap.lend(action, panel.name)
        yield from screen.bindings

    def of_commands(game: Game) -> Iterator[Binding[KeyHost]]:
        return map(_for_command, game.vocabulary.commands)

    # The screens come first, since the first picture names every panel's key and only a few commands'.
    sources = []
    for games in (own, others):
        sources += [KeySource(game.name, partial(of_screen, game)) for game in games]
        sources += [KeySource(game.name, partial(of_commands, game), has_commands=True) for game in games]

    keymap = Keymap(sources)
    if ruleset is not RULESET:
        _ = keymap.bindings  # A test checks the registered games for clashes. Any other is checked at once.
    return keymap
