"""The guided tour: whose it is, which step the table calls for, and what to press for it."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from pkgutil import resolve_name
from typing import Protocol

from tracker.commands.registry import split_verb
from tracker.core.manifest.game import Game
from tracker.ruleset import games_of
from tracker.ui import waiting
from tracker.ui.dialogs.ask import Ask
from tracker.ui.dialogs.dialog import Dialog, heading
from tracker.ui.dialogs.picker import Item, Picker
from tracker.ui.draw.elements import flow, paragraph
from tracker.ui.draw.text import Line
from tracker.ui.forms.form import Form
from tracker.ui.game_screen import screen_of
from tracker.ui.help.tour import Tour
from tracker.ui.help.tour_signs import SHARED_SIGNS, Legend
from tracker.ui.help.tour_steps import ANY_TABLE, GameTour, TourProgress, TourStep
from tracker.ui.keys.action_menu import ActionMenu
from tracker.ui.keys.nine import MenuRow, the_nine
from tracker.ui.panels.panel import PanelHost

ANSWER = TourStep(
    "offer", "The line above waits for an answer.", "Type your roll or leave it blank, and press Enter."
)
DEAL_HIT = "hit-damage"
FAREWELL = (
    "That is the tour. {palette} is the one key to remember: it leads with what fits the moment, "
    "and typing there finds the rest. Press Escape."
)
CHOOSE_TARGET = "Press Down to choose a target, and then Tab."
ASKED = "Type what it asks for, and press Enter."
STRAYED = "This is not part of it. Carry on, or press Escape to go back."


class TourHost(PanelHost, Protocol):
    """What the tour needs of the desk, beyond what a panel sees."""

    tour: Tour | None

    def go_to(self, panel: str) -> None: ...


def _tour_of(game: Game) -> GameTour:
    name = screen_of(game).tour
    tour: GameTour = resolve_name(name) if name else ANY_TABLE
    return tour


def start(desk: TourHost) -> None:
    """Start the tour of the game in play. If that could be any of several, the GM picks."""

    def begin(tour: GameTour) -> None:
        desk.tour = Guide(desk, tour)

    games = games_of(desk.session).games
    in_play = [game for game in games if _tour_of(game).is_in_play(desk.session)]
    if not games:
        begin(ANY_TABLE)
    elif len(games) == 1:
        begin(_tour_of(games[0]))
    elif len(in_play) == 1:
        begin(_tour_of(in_play[0]))
    else:
        items = [Item(game.title, "", partial(begin, _tour_of(game))) for game in games]
        desk.open(Picker(desk, heading("A tour of which game?", "the arrows and Enter choose"), items))


class Guide:
    """Leads one game's tour. It keeps no place in a script: each step is worked out from the table."""

    def __init__(self, desk: TourHost, tour: GameTour) -> None:
        self._desk = desk
        self._tour = tour
        self._began_after = next((record.id for record in desk.engine.history), "")
        self._step: TourStep | None = None
        self._focus = desk.focus
        self._is_over = False

        # The games' signs come first, since they are the hardest to guess. Any game's may be on the screen.
        theirs = [sign for game in games_of(desk.session).games for sign in _tour_of(game).signs]
        self._legend = Legend(dict.fromkeys([*tour.signs, *theirs, *SHARED_SIGNS]))

    def _progress(self) -> TourProgress:
        history = self._desk.engine.history
        records = list(takewhile(lambda record: record.id != self._began_after, history))
        verbs = {"undo" if record.kind == "undo" else split_verb(record.command)[0] for record in records}
        latest = next(history.undoable(), None)
        latest_verb = split_verb(latest.command)[0] if latest and latest in records else ""
        return TourProgress(self._desk.session, frozenset(verbs), latest_verb)

    def _next_step(self) -> TourStep | None:
        """What waits is answered first, unless an undo is about to take it back."""
        step = next(iter(self._tour.steps(self._progress())), None)
        is_undo = step is not None and step.action == "undo"
        if waiting.on_show(self._desk) and not is_undo:
            return ANSWER._replace(panel=self._desk.focus)
        return step

    def goes_on(self) -> bool:
        """Take up the step that the table now calls for. After the farewell, there is no more."""
        if self._is_over:
            return False
        if self._desk.dialog:
            return True
        step = self._next_step()
        is_new = step != self._step
        if step and is_new:
            self._set_the_stage(step)
        if is_new or self._desk.focus != self._focus:
            self._legend.turn_page()
        self._focus = self._desk.focus
        self._step = step
        return True

    def _set_the_stage(self, step: TourStep) -> None:
        desk = self._desk
        desk.go_to(step.panel)
        if step.who:
            desk.mark([])
            selection = desk.selection.with_character(desk.session, step.who)
            desk.select(selection._replace(track=step.track or selection.track, part=step.part))
        elif step.track:
            desk.select(desk.selection._replace(track=step.track))

    def look_at(self, picture: Sequence[Line]) -> bool:
        """Find the signs in a picture, and return whether any is new."""
        self._is_over = self._step is None  # The farewell is in that picture.
        return not self._desk.dialog and self._legend.look_at(picture)

    def lines(self, width: int) -> list[Line]:
        """What to do, and then what the signs mean. An open dialog needs the signs' room."""
        way_out = " (Escape ends it)" if self._step and not self._desk.dialog else ""
        lines = paragraph(f"Tour{way_out}: {self._instruction()}", width, "accent bold")
        if not self._desk.dialog:
            lines += flow([((meaning, "accent"),) for meaning in self._legend.meanings], width, " · ")
        return lines

    def _instruction(self) -> str:
        step = self._step
        if step is None:
            return self._desk.keymap.fill(FAREWELL)
        dialog = self._desk.dialog
        if dialog is None:
            return f"{step.why} Press {self._desk.keymap.label('palette')}."
        if isinstance(dialog, ActionMenu):
            return _in_menu(self._desk, dialog, step)
        if isinstance(dialog, Picker):
            return _in_search(self._desk, dialog, step)
        return _in_dialog(dialog, step)


def _in_menu(desk: PanelHost, menu: ActionMenu, step: TourStep) -> str:
    """The digit of the step's row, or else what to search for."""
    rows = the_nine(desk)
    if [row.words for row in rows] != [row.words for row in menu.rows]:  # It shows a group.
        return STRAYED
    if step.action == ANSWER.action:
        return f"The answers lead the list. Press {_answer_to_give(desk, rows) + 1}."
    fitting = [row for row in rows if row.action == step.action]
    if not fitting:
        return f"Typing finds what is not listed. {_search_for(desk, step)}"

    # Of two orders' turns, it is the one whose key works in this panel.
    row = min(fitting, key=lambda row: len(row.key))
    hot_key = f" Its hot key is {row.key}." if row.key else ""
    return f"Press {rows.index(row) + 1}, for “{row.words}”.{hot_key}"


def _answer_to_give(desk: PanelHost, rows: Sequence[MenuRow]) -> int:
    """The first row; or the damage, if a hit still stands after a try at answering it."""
    entries = waiting.on_show(desk)
    latest = next(desk.engine.history.live(), None)
    has_stood = entries and latest and entries[0].step != latest.id
    actions = [row.action for row in rows]
    return actions.index(DEAL_HIT) if has_stood and DEAL_HIT in actions else 0


def _search_for(desk: PanelHost, step: TourStep) -> str:
    return f"Type “{desk.keymap[step.action].title.lower()}” and press Enter."


def _in_search(desk: PanelHost, picker: Picker, step: TourStep) -> str:
    """What to do in a list, which may be the search for the step's action."""
    if picker.shown and picker.shown[picker.index].name == step.action:
        return "That is the one. Press Enter."
    typed = picker.entry.text.lower()
    is_on_the_way = typed and desk.keymap[step.action].title.lower().startswith(typed)
    return _search_for(desk, step) if is_on_the_way else STRAYED


def _in_dialog(dialog: Dialog, step: TourStep) -> str:
    """What to do in the dialog that is open."""
    if isinstance(dialog, Ask):
        return f"Type one, such as {dialog.choices[0]}, and press Enter." if dialog.choices else ASKED
    if not isinstance(dialog, Form):
        return STRAYED
    if step.action != ANSWER.action and dialog.spec.verb != (step.verb or step.action):
        return STRAYED
    field = dialog.field
    if field is None:
        return step.form
    if field.name == "target" and not field.text:
        return CHOOSE_TARGET
    return step.fields.get(field.name, step.form)
