"""Running a command from the screen, and showing what came of it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from tracker.commands.controls.share import NeedsScreen, SeatPlayer, Share
from tracker.commands.registry import as_on_screen, find_spec
from tracker.commands.run import run_line
from tracker.core.commands.draft import Offer
from tracker.core.errors import Forbidden, Missing, Refusal
from tracker.core.history import Record
from tracker.core.model import printable_lines
from tracker.engine import Reply
from tracker.session import Session
from tracker.ui.dialogs.ask import ask_for_missing
from tracker.ui.dialogs.dialog import Dialog, remedy
from tracker.ui.dialogs.pages import Page
from tracker.ui.far_corrections import Runner, far_correction_in, work_out_far
from tracker.ui.forms.choosing import form_for
from tracker.ui.forms.form import Form
from tracker.ui.game_screen import screens_of
from tracker.ui.message import Message
from tracker.ui.panels.panel import OwnRunner, PanelHost
from tracker.ui.prefs import Prefs

LONG_REPLY = 8
"""From this many lines, a reply that the log does not have gets a page of its own."""


class RunningHost(PanelHost, Protocol):
    """What running a command needs of the desk, beyond what a panel sees."""

    message: Message
    offer: Offer | None
    marked: Sequence[str]
    share: Callable[[Share | SeatPlayer], None] | None

    @property
    def path(self) -> Path | None: ...
    @property
    def prefs(self) -> Prefs: ...
    def start_afresh(self) -> None: ...
    def follow(self, before: Session) -> None: ...


def begin(desk: RunningHost, verb: str, at_once: bool, start: str, values: Mapping[str, str]) -> None:
    """Open a command's form. With `at_once`, just run it if the selection supplies all that it needs."""
    if reason := find_spec(verb, desk.session).command.unavailable(desk.session):
        raise Refusal(reason)
    form = form_for(desk, verb, values, start)
    # A player's number is used only where the GM can see it.
    if at_once and isinstance(form, Form) and form.is_complete and not (form.sent and form.sent.slips):
        before = desk.session
        desk.run(form.line())
        if desk.session is not before:
            form.succeeded()
    else:
        desk.open(form)


def run(desk: RunningHost, line: str, source: Dialog | None, then: Callable[[], None] | None) -> None:
    """Carry out a command line, asking for any number that it lacks, and show the result."""
    if far := far_correction_in(line, desk.session):
        work_out_far(desk, far, finish=partial(_run_with, desk, line, source, then))
    elif isinstance(source, OwnRunner):
        _run_with(desk, line, source, then, source.carry_out)
    else:
        _run_with(desk, line, source, then, run_line)


def _run_with(
    desk: RunningHost, line: str, source: Dialog | None, then: Callable[[], None] | None, carry_out: Runner
) -> None:
    save_before = desk.engine.save
    path_before = desk.path
    before = desk.session
    marked = desk.marked
    try:
        reply = carry_out(desk.engine, as_on_screen(line, before))
    except Missing as missing:
        desk.open(ask_for_missing(desk, missing, lambda: desk.run(line, source, then)))
        return
    except Refusal as refusal:
        _answer_refusal(desk, refusal, line, source)
        return

    if source:
        source.succeeded()
    if desk.engine.save is not save_before:  # It opened another session.
        before = desk.session
        desk.prefs.follow(desk.path)
        desk.start_afresh()
    elif desk.path != path_before:  # It gave this session another file.
        desk.prefs.store_closed(desk.path)
        desk.prefs.store_column(desk.path)

    _show(desk, reply, before, same_as=line if isinstance(source, Form) else "")
    _stay_with_marks(desk, marked, before)
    desk.panel.follow(before)
    if not desk.message.logged and reply.text.count("\n") >= LONG_REPLY and not desk.dialog:
        desk.open(Page(desk, line, desk.message.text))
        desk.message = Message()

    if then:
        then()
    elif not desk.dialog:
        _ask_the_games_questions(desk, before)


def catch_up(desk: RunningHost) -> bool:
    """Take in an edit made to the file, and the save's notices. Returns whether there were any."""
    before = desk.session
    reply = desk.engine.take_outside_edit()
    if reply:
        desk.drag(None)
        _show(desk, reply, before)
    notices = desk.engine.save.take_notices() if desk.engine.save else []
    if notices:
        desk.say("\n".join(filter(None, [desk.message.text, *notices])), "warn")
    return bool(reply or notices)


def _answer_refusal(desk: RunningHost, refusal: Refusal, line: str, source: Dialog | None) -> None:
    if isinstance(refusal, NeedsScreen) and desk.share:
        if source:
            source.succeeded()
        desk.share(refusal.command)
    elif source:
        source.refused(refusal, line)
    else:
        desk.say(refusal.reason if isinstance(refusal, Forbidden) else str(refusal), "bad")
        desk.offer = remedy(refusal, line) or desk.offer


def _show(desk: RunningHost, reply: Reply, before: Session, same_as: str = "") -> None:
    """Bring the selection, the marks, the message and the offer up to date with a reply."""
    desk.follow(before)
    desk.marked = [who for who in desk.marked if who in desk.session.cast]
    latest = _record_since(desk, before)
    desk.message = Message(
        printable_lines(reply.text),
        logged=bool(latest and not latest.target and not latest.replaces),
        same_as=same_as,
        opens_turn=bool(latest and latest.kind_of(latest.headline) == "turn"),
    )
    if reply.offer or desk.session is not before:
        desk.offer = reply.offer


def _record_since(desk: RunningHost, before: Session) -> Record | None:
    """The latest record, if the session has changed."""
    if desk.session is before:
        return None
    return next(iter(desk.engine.history), None)


def _stay_with_marks(desk: RunningHost, marked: Sequence[str], before: Session) -> None:
    """Marking steps past the last target, so an action on the marks brings the selection back."""
    left = [who for who in marked if who in desk.session.cast]
    latest = _record_since(desk, before)
    acted_on_them = left and latest and set(left) <= set(latest.who)
    if acted_on_them and desk.selection.who not in left:
        desk.select(left[-1])


def _ask_the_games_questions(desk: RunningHost, before: Session) -> None:
    for screen in screens_of(desk.session):
        if question := screen.question(desk, before):
            desk.open(question)
