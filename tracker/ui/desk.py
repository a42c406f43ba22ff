"""The GM's screen as plain state: what is selected and open, and running commands from it.

Input is handled here at once and in order, so a burst of typing can never outrun a change of focus.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from tracker.commands.registry import as_on_screen
from tracker.commands.run import run_line
from tracker.core.command import Scope
from tracker.core.draft import Offer
from tracker.core.errors import Forbidden, Missing, Refusal
from tracker.core.model import printable
from tracker.crash_log import report
from tracker.engine import Engine, Reply
from tracker.ruleset import RULESET
from tracker.session import Session, SessionScope
from tracker.ui.bindings import BINDINGS
from tracker.ui.dialogs.ask import ask_for_defence, ask_for_missing
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.dialogs.form import Form
from tracker.ui.dialogs.prompt import Prompt
from tracker.ui.dialogs.reader import Page
from tracker.ui.keymap import COVER, OTHER_LAYOUT, Keymap, is_from_another_layout, key_label
from tracker.ui.panels.all import PANELS
from tracker.ui.panels.panel import Gesture, Panel
from tracker.ui.pick import Pick
from tracker.ui.prefs import Prefs
from tracker.ui.tour import Tour

LONG_REPLY = 8
"""From this many lines, a reply that the log does not have gets a page of its own."""


class Message(NamedTuple):
    text: str = ""
    style: str = ""
    logged: bool = False
    """The log has it too."""
    same_as: str = ""


class Desk:
    def __init__(self, engine: Engine, prefs: Prefs | None = None) -> None:
        self.engine = engine
        self.prefs = prefs or Prefs()
        self.keymap = Keymap(BINDINGS)
        self.panels: dict[str, Panel] = {panel.name: panel(self) for panel in PANELS}
        if self.prefs.closed >= self.panels.keys():
            self.prefs.closed.clear()
        self.focus = self.open_panels[0]
        self.zoomed = self.showing_players = self.finished = False
        self.pick = Pick().after(self.session, self.session)
        self.marked: list[str] = []
        self.dialogs: list[Dialog] = []
        self.gesture: Gesture | None = None
        self.message = Message()
        self.offer: Offer | None = None
        self.tour: Tour | None = None
        self.typed: list[str] = []
        """Command lines entered since launch, oldest first."""

    @property
    def session(self) -> Session:
        return self.engine.session

    @property
    def panel(self) -> Panel:
        return self.panels[self.focus]

    @property
    def dialog(self) -> Dialog | None:
        return self.dialogs[-1] if self.dialogs else None

    @property
    def open_panels(self) -> list[str]:
        return [name for name in self.panels if name not in self.prefs.closed]

    def scope(self, values: Mapping[str, str] | None = None) -> SessionScope:
        selected = self.pick.names(self.session) | {"track": self.panel.track() or ""}
        return Scope(self.session, values or {}, selected, library=self.engine.library)

    def select(self, who: str) -> None:
        self.pick = self.pick.with_character(self.session, who)

    def say(self, text: str, style: str = "") -> None:
        self.message = Message("\n".join(map(printable, text.split("\n"))), style)

    def key(self, key: str) -> None:
        """A printable character, or a key's name."""
        with self.guarded():
            binding = self.keymap.find(key, self.focus)
            if key == COVER or (self.showing_players and binding and binding.name == "players"):
                self.showing_players = not self.showing_players
                if self.message.text == OTHER_LAYOUT:
                    self.message = Message()
                return
            is_text = self.dialog and len(key) == 1 and not self.showing_players
            if is_from_another_layout(key) and not is_text and (self.showing_players or not binding):
                self.say(OTHER_LAYOUT, "warn")
                return
            if self.showing_players:
                return
            self.message = Message()
            gesture, self.gesture = self.gesture, None
            if gesture and key == "escape":
                return
            if self.dialog:
                self.dialog.key(key)
            elif binding:
                self.act(binding.name)
            elif key == "escape":
                self.marked, self.offer, self.tour = [], None, None
            elif not self.panel.navigate(key) and len(key) == 1:
                self.say(self._stray(key), "dim")
            if self.tour and not self.dialog and not self.tour.goes_on():
                self.tour = None

    def _stray(self, key: str) -> str:
        places = [b for b in self.keymap.bindings.values() if b.key == key]
        elsewhere = "; ".join(f"{b.name} in {self.panels[b.panels[0]].title}" for b in places)
        return f"{key_label(key)} does nothing here{f' (it is {elsewhere})' if elsewhere else ''}."

    def paste(self, text: str) -> None:
        """Pasted text is only ever typed into a field."""
        with self.guarded():
            if not self.showing_players:
                self.gesture = None
                (self.dialog or self.open(Prompt(self))).paste(text)

    def act(self, name: str) -> None:
        self.keymap.bindings[name].run(self)
        if self.tour:
            self.tour.saw(name)

    def open(self, dialog: Dialog) -> Dialog:
        self.dialogs.append(dialog)
        return dialog

    def begin(self, verb: str, at_once: bool = False, start: str = "", **values: str) -> None:
        """Open a command's form; or, if the selection supplies all that it needs, perhaps just run it."""
        if reason := RULESET.commands[verb].unavailable(self.session):
            raise Refusal(reason)
        form = Form(self, verb, values, start)
        if at_once and form.is_complete:
            before = self.session
            self.run(form.line())
            if self.session is not before:
                form.succeeded()
        else:
            self.open(form)

    def run(self, line: str, source: Dialog | None = None, then: Callable[[], None] | None = None) -> None:
        """A `source` closes on success; on a refusal it stays, and shows the reason."""
        self.catch_up()
        save, before = self.engine.save, self.session
        try:
            reply = run_line(self.engine, as_on_screen(line, before))
        except Missing as missing:
            self.open(ask_for_missing(self, missing, lambda: self.run(line, source, then)))
        except Refusal as refusal:
            if source:
                source.refused(refusal, line)
            elif isinstance(refusal, Forbidden):
                self.say(refusal.reason, "bad")
                self.offer = Offer("force it", f"{line} force")
            else:
                self.say(str(refusal), "bad")
        else:
            if source:
                source.succeeded()
            if self.engine.save is not save:
                self.pick, self.marked, self.offer, before = Pick(), [], None, self.session
            self._show(reply, before, line if isinstance(source, Form) else "")
            self.panel.follow(before)
            if not self.message.logged and reply.text.count("\n") >= LONG_REPLY and not self.dialog:
                self.open(Page(self, line, self.message.text))
                self.message = Message()
            if then:
                then()
            elif question := ask_for_defence(self, before):
                self.open(question)

    def _show(self, reply: Reply, before: Session, same_as: str = "") -> None:
        self.pick = self.pick.after(before, self.session)
        self.marked = [who for who in self.marked if who in self.session.cast]
        latest = next(iter(self.engine.history), None) if self.session is not before else None
        self.say(reply.text)
        self.message = self.message._replace(logged=bool(latest and not latest.target), same_as=same_as)
        if self.session is not before or reply.offer:
            self.offer = reply.offer

    def catch_up(self) -> bool:
        """Take in an edit made to the file, and the save's notices. Returns whether there were any."""
        before = self.session
        if reply := self.engine.take_outside_edit():
            self.gesture = None
            self._show(reply, before)
        if notices := self.engine.save.take_notices() if self.engine.save else []:
            self.say("\n".join(filter(None, [self.message.text, *notices])), "warn")
        return bool(reply or notices)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Nothing that goes wrong here can harm the session, which is only ever replaced whole."""
        try:
            yield
        except Refusal as refusal:
            self.say(str(refusal), "bad")
        except Exception as error:
            self.gesture = None
            self.say(report(error), "bad")
