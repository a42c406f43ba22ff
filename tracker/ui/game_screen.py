"""What a game adds to the GM's screen."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from pkgutil import resolve_name
from typing import NamedTuple, TypeVar

from tracker.core.manifest.game import Game
from tracker.core.stored.waiting import Waiting
from tracker.game_set import GameSet
from tracker.ruleset import games_of, ruleset_of
from tracker.session import Member, Session
from tracker.ui.card.common import of_fields
from tracker.ui.card.entries import CardPart
from tracker.ui.card.panel import CardPanel
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.draw.text import Line, Span
from tracker.ui.keymap import Binding
from tracker.ui.order.panel import OrderPanel
from tracker.ui.panels.log import LogPanel
from tracker.ui.panels.panel import Figure, OrderColumn, Panel, PanelHost
from tracker.ui.selection import Cursor

P = TypeVar("P", bound=Panel)
SHARED_PANELS = (OrderPanel, LogPanel, CardPanel)


class Notice(NamedTuple):
    """A line that stands above the footer until it is dealt with."""

    text: str
    style: str
    keys: Line = ()
    """The ways to answer it."""
    remark: str = ""
    topics: Sequence[str] = ()
    """The rules that help opens on meanwhile."""
    is_brief: bool = False
    """It is cut to one line."""


class EntryKey(NamedTuple):
    """One way to answer something that is waiting."""

    action: str
    """The name of the binding whose key it has."""
    label: str
    run: Callable[[PanelHost, Waiting], None]
    takes_roll: bool = False
    """It asks for the real roll, in place of the entry's form."""
    topics: Sequence[str] = ()
    """The rules that help opens on while that entry is first."""


class GameAction(NamedTuple):
    """Something of a rule file's that `check` rolls, and that Space lists by its title."""

    name: str
    title: str
    about: str
    starts_on: str
    """The field that its form opens on."""
    needs_target: bool
    rank: int | None
    """Its rank among the nine; None if it does not fit this moment."""


class GameScreen(NamedTuple):
    """All that one game adds to the GM's screen. Every part is optional."""

    panels: Sequence[type[Panel]] = ()
    bindings: Sequence[Binding[PanelHost]] = ()
    """Keys that do more than begin a command. Its commands declare their own."""
    columns: Sequence[OrderColumn] = ()
    figures: Sequence[Figure] = ()
    weapons: Callable[[Member], Sequence[str]] = lambda who: ()
    """What they could attack with, the likeliest first."""
    due_odds: Callable[[Member, Waiting], str] = lambda who, due: ""
    """The number to roll against and its chance, if that roll is this game's."""
    defences: Callable[[Session, Waiting], str] = lambda session, entry: ""
    """The defences that a waiting hit allows, with their odds."""
    entry_keys: Callable[[Session, Waiting], Sequence[EntryKey]] = lambda session, entry: ()
    """Its own ways to answer something that is waiting."""
    entry_notice: Callable[[PanelHost, Waiting], Notice | None] = lambda desk, entry: None
    """For the first thing that is waiting, a notice in place of the usual one."""
    fight_topics: Sequence[str] = ()
    """For help, with the cursor in Initiative."""
    cursors: Sequence[type[Cursor]] = ()
    rolls_before: Callable[[Session, Waiting], Sequence[str]] = lambda session, entry: ()
    """The commands of any rolls that come before an entry's own answer, as a defence does before damage."""
    question: Callable[[PanelHost, Session], Dialog | None] = lambda desk, before: None
    """What to ask after a command has changed the session."""
    top_bar: Callable[[Session, bool], Line] = lambda session, is_roomy: ()
    """Its own words, at the right of the top bar."""
    card: CardPart | None = None
    """Its part of a character's card. With none, the card lists its fields by section."""
    actions: Callable[[Session, Member | None], Iterable[GameAction]] = lambda session, who: ()
    """A rule file's actions, ranked for that character if one is given."""
    tour: str = ""
    """Where its `GameTour` is, as `module:NAME`. That is imported only when a tour starts."""


@cache
def screen_of(game: Game) -> GameScreen:
    """A game's screen, imported when it is first asked for."""
    screen = game.screen or GameScreen()
    if isinstance(screen, str):
        screen = resolve_name(screen)
    elif callable(screen):
        screen = screen()
    assert isinstance(screen, GameScreen), f"{game.title}'s screen is no GameScreen"
    return screen


def screens_of(session: Session) -> list[GameScreen]:
    """The screens of the games that the session plays."""
    return [screen_of(game) for game in games_of(session).ranked]


def panels_of(games: Iterable[Game]) -> list[type[Panel]]:
    """Those games' panels and every table's, in the order of the number keys, where 0 comes last."""
    theirs = (panel for game in games for panel in screen_of(game).panels)
    return sorted((*SHARED_PANELS, *theirs), key=lambda panel: (panel.key == "0", panel.key))


@cache
def _card_part(game: Game) -> CardPart:
    return screen_of(game).card or partial(of_fields, fields=game.fields)


def card_parts(games: GameSet) -> list[tuple[str, CardPart]]:
    """Each game's title, and its part of a character's card."""
    return [(game.title, _card_part(game)) for game in games.ranked]


def games_in_view(desk: PanelHost) -> GameSet:
    """The session's games, and another while the GM is in one of its panels."""
    own = games_of(desk.session)
    if type(desk.panel) in panels_of(own.games):
        return own
    visited = (game for game in ruleset_of(desk.session).games if type(desk.panel) in screen_of(game).panels)
    return GameSet([*own.games, *visited])


def key_spans(desk: PanelHost, *actions: tuple[str, str]) -> Line:
    """Each action's key and label, after the way to their panel if they work only there."""
    spans: list[Span] = []
    first_action, _ = actions[0]
    panels = desk.keymap[first_action].panels
    if panels and desk.focus not in panels:
        spans += [(desk.keymap.label(f"panel-{panels[0]}"), "key"), (", then ", "")]
    for name, label in actions:
        spans += [(desk.keymap.label(name), "key"), (f" {label}  ", "")]
    return tuple(spans)


def panel_binding(
    kind: type[P], name: str, key: str, does: str, run: Callable[[P], None], called: str = ""
) -> Binding[PanelHost]:
    """An action that belongs to one panel."""

    def in_panel(desk: PanelHost) -> None:
        panel = desk.panels[kind.name]
        assert isinstance(panel, kind)
        run(panel)

    return Binding(name, key, does, in_panel, (kind.name,), called=called)
