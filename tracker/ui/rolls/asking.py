"""Asking the players' phones for the rolls of a form, or for those that are waiting."""

from collections.abc import Iterator, Mapping
from functools import partial
from random import Random
from typing import NamedTuple

from tracker.cast.waiting import answers_to
from tracker.commands.parse import list_text, read
from tracker.commands.real_rolls import RealRoll, may_roll, roll_params
from tracker.commands.registry import as_on_screen, find_spec, parse, split_verb
from tracker.core.commands.command import Action
from tracker.core.errors import Missing, Refusal
from tracker.core.names import exactly
from tracker.core.stored.waiting import Waiting
from tracker.core.words import listed
from tracker.ui import waiting
from tracker.ui.dialogs.ask import ask_for_missing
from tracker.ui.dialogs.inbox import ASK
from tracker.ui.dialogs.slips import FormPutBy, Slip
from tracker.ui.forms.field import FormField
from tracker.ui.forms.form import Form
from tracker.ui.forms.put_by import put_by
from tracker.ui.forms.ticks import WITHOUT
from tracker.ui.game_screen import screens_of
from tracker.ui.keymap import key_label
from tracker.ui.panels.panel import PanelHost
from tracker.ui.rolls.wanted import as_its_player_expects, wanted_of
from tracker.ui.selection import party_text

NO_SEATS = "No player has a seat yet. {share} shows the code that they scan, and then they pick their PC."


class Askable(NamedTuple):
    """A form, and those of its rolls that nobody has been asked for yet."""

    form: Form
    rolls: list[RealRoll]


def _refuse_unless_askable(desk: PanelHost) -> None:
    if desk.session.open_scene:
        raise Refusal(
            desk.keymap.fill("The players cannot see this scene. {prepare} goes back to the table.")
        )
    if not desk.inbox.seated():
        raise Refusal(desk.keymap.fill(NO_SEATS))


def rows_of_rolls(form: Form) -> list[FormField]:
    """The rows that each hold one character's roll."""
    return form.rows if form.is_roll_call else form.sent_rolls().group.rows


def _untyped_rolls(form: Form) -> list[RealRoll]:
    """The form's rolls, less those that the GM has typed."""
    cast = form.desk.session.cast
    typed = {field.name for field in form.fields if field.touched and field.text}
    rolls = form.sent_rolls().rolls_in(form.roll_terms()).rolls
    return [roll for roll in rolls if roll.argument not in typed and cast[roll.who].name not in typed]


def _yet_to_ask(form: Form) -> list[RealRoll]:
    """The rolls that a seated player makes, and that are neither asked for nor volunteered already."""
    seated = form.desk.inbox.seated()
    in_hand = [(slip.who, slip.wanted.argument) for slip in form.sent_rolls().slips if slip.wanted]
    rolls = [roll for roll in _untyped_rolls(form) if roll.dice or form.is_roll_call]
    return [roll for roll in rolls if roll.who in seated and (roll.who, roll.argument) not in in_hand]


def _as_it_stands(form: Form) -> FormPutBy:
    """A form with its blanks kept blank, so that it takes nothing from whatever is selected later."""
    session = form.desk.session
    rolls = [param.name for param in roll_params(form.spec)]
    values = {}
    for field in form.heads:
        values[field.name] = field.meant if field.touched or field.name not in rolls else ""
    if left_out := form.ticks.left_out:
        values[WITHOUT] = left_out

    pairs = {} if form.is_roll_call else form.pairs()
    if form.spec.pairs and pairs:
        values[form.spec.pairs.name] = form.roll_terms()[form.spec.pairs.name]

    rows = {}
    for row in rows_of_rolls(form):
        who = exactly(row.name, session.cast.values())
        if who and row.touched:
            rows[who.id] = row.text
    return put_by(session, form.spec, values)._replace(rows=rows, pairs=pairs)


def _ask(form: Form, rolls: list[RealRoll]) -> None:
    """Put the form by, and ask for those rolls. Whatever had been sent for it stays with it."""
    desk = form.desk
    kept = _as_it_stands(form)
    sent = form.sent_rolls()
    for slip in sent.slips:
        if slip.wanted:
            slip.wanted = slip.wanted._replace(form=kept)
    terms = form.roll_terms()
    entry = sent.rolls_in(terms).entry
    for roll in rolls:
        expected = as_its_player_expects(desk.session, form.spec, terms, roll)
        desk.inbox.put(Slip(roll.who, "asked", wanted_of(desk.session, form.spec, kept, expected, entry)))


def _lack_in(form: Form) -> Missing | None:
    """The number that a sheet lacks, if that is what keeps a form from a seated player's dice."""
    desk = form.desk
    if not may_roll(desk.session, form.spec, form.roll_terms(), desk.inbox.seated()):
        return None
    try:
        command = parse(as_on_screen(form.line(), desk.session), desk.session)
        if isinstance(command, Action):
            desk.engine.attempt(command, command.apply, Random(0))
    except Refusal as refusal:
        return refusal if isinstance(refusal, Missing) else None
    return None


def _why_nobody(form: Form) -> Refusal:
    """Why a form has no roll to ask for."""
    if blank := form.first_lacking:
        return Refusal(f"{blank.title} is needed first: {blank.hint}.", blank.name)
    cast = form.desk.session.cast
    if names := [cast[roll.who].name for roll in _untyped_rolls(form)]:
        return Refusal(
            f"No player has a seat as {listed(dict.fromkeys(names), 'or', most=4)}. Type the roll."
        )
    return Refusal(form.forecast().warning or "There is no roll here that a player could be asked for.")


def _ask_in(desk: PanelHost, form: Form) -> None:
    """Ask for the rolls of a form, and close it. If there is none to ask for, it stays and says why."""
    try:
        _refuse_unless_askable(desk)
        rolls = _yet_to_ask(form)
        if not rolls and not any(slip.wanted for slip in form.sent_rolls().slips):
            raise _lack_in(form) or _why_nobody(form)
    except Missing as missing:
        desk.open(ask_for_missing(desk, missing, partial(_ask_in, desk, form)))
        return
    except Refusal as refusal:
        form.refused(refusal, "")
        return
    _ask(form, rolls)
    form.close()


def form_with_its_rolls(desk: PanelHost, verb: str, given: Mapping[str, str]) -> Form:
    """A command's form with a field for each roll, even one that it usually leaves off."""
    names = [param.name for param in roll_params(find_spec(verb, desk.session))]
    return Form(desk, verb, {**dict.fromkeys(names, ""), **given})


def _form_from(desk: PanelHost, line: str) -> Form:
    verb, arguments = split_verb(line)
    spec = find_spec(verb, desk.session)
    return form_with_its_rolls(desk, verb, read(spec, arguments, desk.session).for_form(spec))


def forms_for(desk: PanelHost, entry: Waiting) -> Iterator[Form]:
    """The forms that answer an entry, in the order in which their rolls are made."""
    session = desk.session
    if waiting.obstacle(session, entry):
        return
    for screen in screens_of(session):
        for line in screen.rolls_before(session, entry):
            yield _form_from(desk, line)
    answers = answers_to(session, entry)
    for line in (answers.form(session, entry), answers.command(session, entry)):
        form = _form_from(desk, line)
        if form.is_complete:
            yield form
            return


def askable(desk: PanelHost, entry: Waiting) -> Askable | None:
    """The next roll of an entry that a player could be asked for."""
    if not (entry.who in desk.inbox.seated() or entry.source in desk.inbox.seated()):
        return None
    for form in forms_for(desk, entry):
        if rolls := _yet_to_ask(form):
            return Askable(form, rolls)
        if form.sent_rolls().slips:
            break
    return None


def ask_about(desk: PanelHost, entry: Waiting) -> None:
    """Ask for the roll that one entry waits for."""
    _refuse_unless_askable(desk)
    found = askable(desk, entry)
    if not found:
        raise Refusal("No player is left to ask about that.")
    _ask(found.form, found.rolls)


def ask_for_what_waits(desk: PanelHost) -> None:
    """Ask for every roll that waits on a seated player. With none, open a check to ask for."""
    _refuse_unless_askable(desk)
    has_asked = False
    for entry in waiting.on_show(desk):
        if found := askable(desk, entry):
            _ask(found.form, found.rolls)
            has_asked = True
    if has_asked:
        return
    selected = desk.session.cast.get(desk.selection.who)
    is_seated = selected and selected.id in desk.inbox.seated()
    who = list_text([selected.name]) if selected and is_seated else party_text(desk.session)
    desk.begin("check", who=who)
    desk.say(f"Name the roll, and {key_label(ASK)} asks for it.")


def ask_for_rolls(desk: PanelHost) -> None:
    """Ask for the rolls of the form that is open, or else for those that are waiting."""
    if isinstance(desk.dialog, Form):
        _ask_in(desk, desk.dialog)
    else:
        ask_for_what_waits(desk)
