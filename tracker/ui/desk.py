"""The GM's screen as plain state: what is selected, focused and open.

Input is handled here at once and in order, so a burst of typing can never outrun a change of focus.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.commands.controls.share import SeatPlayer, Share
from tracker.core.commands.arguments import Scope
from tracker.core.commands.draft import Offer
from tracker.core.errors import Refusal
from tracker.core.model import printable_lines
from tracker.core.stored.base_session import tracks
from tracker.core.stored.character import TrackName
from tracker.crash_log import report
from tracker.engine import Engine
from tracker.game_set import GameSet
from tracker.ruleset import games_of, ruleset_of
from tracker.session import Session, SessionScope
from tracker.ui import running
from tracker.ui.card.entries import CardPart
from tracker.ui.card.panel import CardPanel
from tracker.ui.card.sheet import SheetVisit
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.dialogs.inbox import Inbox
from tracker.ui.dialogs.prompt import Prompt
from tracker.ui.game_screen import card_parts, panels_of, screens_of
from tracker.ui.help.tour import Tour
from tracker.ui.keymap import OTHER_LAYOUT
from tracker.ui.keys.bindings import keymap_for
from tracker.ui.keys.routing import route_key
from tracker.ui.keys.shortcuts import Switch
from tracker.ui.message import Message
from tracker.ui.panels.panel import Figure, Gesture, OrderColumn, Panel
from tracker.ui.prefs import Prefs
from tracker.ui.selection import Selection

if TYPE_CHECKING:
    from tracker.ui.dialogs.chairs import Chairs


class Desk:
    """All the state of the GM's screen, and the way in for keys and commands.

    Dialogs, panels and keys see it as a `DialogHost`, a `PanelHost` or a `KeyHost`.
    """

    def __init__(self, engine: Engine, prefs: Prefs | None = None) -> None:
        self.engine = engine
        self.prefs = prefs or Prefs()
        self.keymap = keymap_for(self.session)

        self._every_panel: dict[str, Panel] = {}
        """All that have been made, so that one which comes back has kept its place."""
        self._panels: dict[str, Panel] = {}
        self._panels_are_for: tuple[GameSet, str] | None = None
        """The games and the focus for which `_panels` was last worked out."""

        self.zoomed = False
        self.showing_players = False
        self.finished = False
        self.inbox = Inbox()
        self.start_afresh()

        self.dialogs: list[Dialog] = []
        self.gesture: Gesture | None = None
        self.message = Message()
        self.tour: Tour | None = None
        self.typed: list[str] = []
        """Command lines entered since launch, oldest first."""

        self.share: Callable[[Share | SeatPlayer], None] | None = None
        """Supplied by the app, whose loop the server runs in."""
        self.chairs: Chairs | None = None
        """The players' seats, while the session that is open is shared."""
        self.shared = ""
        """The top bar's mark, while the players' pages are served."""

    def start_afresh(self) -> None:
        """Set the focus, the selection and the marks for a session that has just been opened."""
        self.focus = ""
        if not self.open_panels:
            self.prefs.closed.clear()
        self.focus = self.open_panels[0]

        self.selection = Selection(track=self.prefs.track)
        self.in_view = ""
        """Whose card shows: whoever last took the turn or was selected."""
        self.marked: Sequence[str] = []
        self.last_marked: Sequence[str] = []
        self.visit: SheetVisit | None = None
        """Set while the whole sheet is up."""
        self.offer: Offer | None = None
        self.acknowledged: dict[TrackName, str] = {}
        """For each track, the id of the last step that the GM was told had started a turn."""

        self.follow(self.session)
        holders = (track.turn for _, track in tracks(self.session) if track.turn)
        self.in_view = next(holders, self.selection.who)

    @property
    def path(self) -> Path | None:
        return self.engine.save.path if self.engine.save else None

    @property
    def session(self) -> Session:
        return self.engine.session

    @property
    def panels(self) -> dict[str, Panel]:
        """The panels of the session's games, and another game's while it has the focus."""
        games = games_of(self.session)
        if self._panels_are_for != (games, self.focus):
            self._panels = {kind.name: self._panel_of(kind) for kind in self._panel_kinds(games)}
            self._panels_are_for = (games, self.focus)
        return self._panels

    def _panel_kinds(self, games: GameSet) -> list[type[Panel]]:
        own = panels_of(games.games)
        if not self.focus or any(kind.name == self.focus for kind in own):
            return own
        every = panels_of(ruleset_of(self.session).games)
        return [kind for kind in every if kind in own or kind.name == self.focus]

    def _panel_of(self, kind: type[Panel]) -> Panel:
        if kind.name not in self._every_panel:
            self._every_panel[kind.name] = kind(self)
        return self._every_panel[kind.name]

    @property
    def order_columns(self) -> list[OrderColumn]:
        return [column for screen in screens_of(self.session) for column in screen.columns]

    @property
    def order_figures(self) -> list[Figure]:
        return [figure for screen in screens_of(self.session) for figure in screen.figures]

    @property
    def fight_topics(self) -> list[str]:
        return [topic for screen in screens_of(self.session) for topic in screen.fight_topics]

    @property
    def panel(self) -> Panel:
        """The panel that has the focus."""
        return self.panels[self.focus]

    @property
    def card(self) -> CardPanel:
        card = self.panels[CardPanel.name]
        assert isinstance(card, CardPanel)
        return card

    @property
    def card_parts(self) -> list[tuple[str, CardPart]]:
        return card_parts(games_of(self.session))

    @property
    def dialog(self) -> Dialog | None:
        """The dialog on top, which gets the keys."""
        return self.dialogs[-1] if self.dialogs else None

    @property
    def open_panels(self) -> list[str]:
        return [name for name in self.panels if name not in self.prefs.closed or name == self.focus]

    def scope(self, values: Mapping[str, str] | None = None) -> SessionScope:
        """What a command's arguments are completed from: the session, the selection and `values`."""
        return Scope(self.session, values or {}, self.panel.selected(), library=self.engine.library)

    def select(self, what: str | Selection) -> None:
        """Select a character by id, or take a whole selection. The card turns to whoever that is."""
        if isinstance(what, str):
            self.selection = self.selection.with_character(self.session, what)
        else:
            self.selection = what
        self.in_view = self.selection.who

    def follow(self, before: Session) -> None:
        """Move the selection and the card with what has changed in the session."""
        cursor_kinds = [kind for screen in screens_of(self.session) for kind in screen.cursors]
        if self.inbox.slips:
            from tracker.ui.rolls.lapsing import follow_play  # A table with no phones does without it.

            follow_play(self.inbox, before, self.session, self.engine.history)
        earlier = self.selection.with_cursors(map(self.selection.cursor, cursor_kinds))
        self.selection = earlier.after(before, self.session)

        if new_holder := _who_took_the_turn(before, self.session):
            self.in_view = new_holder
        elif self.selection.who != earlier.who or self.in_view not in self.session.cast:
            self.in_view = self.selection.who
        if self.focus == CardPanel.name and not self.visit and self.in_view != self.selection.who:
            self.select(self.in_view)

    @property
    def figure(self) -> str:
        return self.prefs.figure

    def point_at(self, track: str, figure: str) -> None:
        """Select a column of Order. It outlasts a restart, so that a key goes on changing that number."""
        self.select(self.selection._replace(track=track))
        if (track, figure) != (self.prefs.track or "init", self.prefs.figure):
            self.prefs.track = track
            self.prefs.figure = figure
            self.prefs.store_column(self.path)

    def mark(self, group: Sequence[str]) -> None:
        """Mark those characters as targets, and remember the last group for `mark_again`."""
        self.last_marked = self.marked or self.last_marked
        self.marked = group

    def mark_again(self) -> None:
        """Mark the last group again, less any who have left."""
        group = [who for who in self.last_marked if who in self.session.cast]
        if not group:
            raise Refusal(f"Nobody has been marked yet. {self.keymap.label('mark')} marks a target.")
        self.marked = group

    def drag(self, gesture: Gesture | None) -> None:
        """Start a drag, or cancel the present one with None."""
        self.gesture = gesture

    def focus_on(self, panel: str) -> None:
        """Move the focus, and do nothing else."""
        self.focus = panel

    def go_to(self, panel: str) -> None:
        """Move the focus to a panel, and open it if it was closed."""
        enters_card = panel == CardPanel.name and self.focus != CardPanel.name
        if enters_card and self.in_view != self.selection.who:
            self.select(self.in_view)
        self.focus = panel
        if panel in self.prefs.closed:
            self.set_closed(panel, closed=False)

    def set_closed(self, panel: str, closed: bool) -> None:
        """Close or open a panel, and remember that with the session."""
        self.prefs.closed = self.prefs.closed | {panel} if closed else self.prefs.closed - {panel}
        self.prefs.store_closed(self.path)

    def toggle(self, switch: Switch) -> None:
        setattr(self, switch, not getattr(self, switch))

    def swap_view(self) -> None:
        """Swap to the players' view or back. The message is kept, unless it is about the keyboard."""
        self.showing_players = not self.showing_players
        if self.message.text == OTHER_LAYOUT:
            self.message = Message()

    def start_tour(self) -> None:
        """Start the guided tour, or ask which game's."""
        from tracker.ui import tour_guide  # A launch does without it.

        tour_guide.start(self)

    def follow_tour(self) -> None:
        """Bring any tour up to date with what a key or a click has done."""
        with self.guarded():
            if self.tour and not self.tour.goes_on():
                self.tour = None

    def take_offer(self) -> Offer | None:
        """Return what is on offer, and withdraw it."""
        offer = self.offer
        self.offer = None
        return offer

    def say(self, text: str, style: str = "") -> None:
        self.message = Message(printable_lines(text), style)

    def key(self, key: str) -> None:
        """Take a key press: a printable character, or a key's name."""
        with self.guarded():
            route_key(self, key)
        self.follow_tour()

    def paste(self, text: str) -> None:
        """Type pasted text into the open dialog, or into a new command line. It is never hot keys."""
        with self.guarded():
            if self.showing_players:
                return
            self.gesture = None
            if not self.dialogs:
                self.open(Prompt(self))
            self.dialogs[-1].paste(text)

    def act(self, name: str) -> None:
        """Do what that action's key does."""
        self.keymap[name].run(self)

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)

    def close(self, dialog: Dialog) -> None:
        if dialog in self.dialogs:
            self.dialogs.remove(dialog)

    def begin(self, verb: str, at_once: bool = False, start: str = "", **values: str) -> None:
        """Open a command's form at the argument `start`, or run it `at_once` if it lacks nothing."""
        running.begin(self, verb, at_once, start, values)

    def run(self, line: str, source: Dialog | None = None, then: Callable[[], None] | None = None) -> None:
        """Run a command line, and call `then` if it succeeds.

        The dialog that it came from closes on success. On a refusal it stays, and shows the reason.
        """
        self.catch_up()
        if isinstance(source, Prompt):
            self.typed.append(line)
        running.run(self, line, source, then)

    def catch_up(self) -> bool:
        """Take in what has happened to the save's file. Returns whether there was anything."""
        return running.catch_up(self)

    def warm_up(self) -> None:
        """Build what the first picture did without, so that none of this table's keys waits for it."""
        games = games_of(self.session)
        _ = games.fields
        if complaints := self.keymap.late_complaints(games.names):
            self.say("\n".join(filter(None, [self.message.text, complaints])), "warn")

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Show a refusal or a fault as a message. The session is unharmed: it is only ever replaced whole."""
        try:
            yield
        except Refusal as refusal:
            self.say(str(refusal), "bad")
        except Exception as error:
            self.gesture = None
            self.say(report(error), "bad")


def _who_took_the_turn(before: Session, after: Session) -> str | None:
    """The new holder of the first track whose turn has passed."""
    for (_, old), (_, new) in zip(tracks(before), tracks(after), strict=True):
        if new.turn and (new.turn, new.round) != (old.turn, old.round):
            return new.turn
    return None
