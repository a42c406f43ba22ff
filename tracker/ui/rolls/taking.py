"""Opening the form that a player's roll is for, by its key or from the list of actions."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from tracker.commands.parse import list_text
from tracker.commands.real_rolls import roll_params
from tracker.commands.registry import find_spec
from tracker.core.errors import Refusal
from tracker.core.words import listed
from tracker.ui import waiting
from tracker.ui.dialogs.inbox import ASK, ASK_ACTION, TAKE_ACTION
from tracker.ui.dialogs.slips import Slip
from tracker.ui.draw.text import plain
from tracker.ui.forms.field import FormField
from tracker.ui.forms.form import Form
from tracker.ui.forms.put_by import values_now
from tracker.ui.keymap import key_label
from tracker.ui.panels.panel import PanelHost
from tracker.ui.rolls.asking import ask_for_what_waits, askable, form_with_its_rolls, forms_for, rows_of_rolls
from tracker.ui.rolls.notice import group_line, in_groups

MOST_ROWS_TO_TAKE = 2


def _form_of(desk: PanelHost, slips: list[Slip]) -> Form:
    """The form that those slips are for. A bare number's is whatever waits for it, or else a check."""
    session = desk.session
    first = slips[0]
    if first.wanted is None:
        forms = (form for entry in waiting.on_show(desk) for form in forms_for(desk, entry))
        fitting = next((form for form in forms if first in form.sent_rolls().slips), None)
        return fitting or Form(desk, "check", {"who": list_text([session.cast[first.who].name])})

    kept = first.wanted.form
    values = values_now(session, find_spec(kept.verb, session), kept, first.entry)
    form = form_with_its_rolls(desk, kept.verb, values)
    _type_in(form.rows, kept.pairs)
    form.sent_rolls().open_for(slips)
    form.take_sent()
    typed = {session.cast[who].name: text for who, text in kept.rows.items() if who in session.cast}
    _type_in(rows_of_rolls(form), typed)
    return form


def _type_in(rows: list[FormField], texts: Mapping[str, str]) -> None:
    for row in rows:
        if row.name in texts:
            row.entry.set(texts[row.name], fresh=True)
            row.touched = True


def _place_to_accept(form: Form) -> FormField | None:
    """The first roll that is still blank, or else the last, from which Enter runs even a roll call."""
    if not form.is_complete:
        return None
    names = [param.name for param in roll_params(form.spec)]
    rolls = rows_of_rolls(form) or [field for field in form.heads if field.name in names]
    if not rolls:
        return None
    return next((field for field in rolls if not field.text), rolls[-1])


def open_slips(desk: PanelHost, slips: list[Slip]) -> None:
    """Open the form of those slips. If the GM leaves it, the key goes on to the next."""
    if desk.session.open_scene:
        raise Refusal(desk.keymap.fill("That roll is for the table. {prepare} goes back to it."))
    if any(slip.state != "open" for slip in slips):
        raise Refusal("That roll is no longer waiting.")
    desk.inbox.put_last(slips)
    form = _form_of(desk, slips)
    if start := _place_to_accept(form):
        form.go_to(start)
    desk.open(form)


def take_what_was_sent(desk: PanelHost) -> None:
    """Open the form of the oldest answer; or with none, of the oldest question."""
    groups = in_groups(desk.inbox.waiting)
    if not groups:
        raise Refusal(f"No player has sent a roll. In a form, {key_label(ASK)} asks for one.")
    open_slips(desk, groups[0])


def things_to_do(desk: PanelHost) -> Iterator[tuple[str, str, Callable[[], None]]]:
    """For the list of actions: each row's words, the action whose key it has if any, and what it does."""
    session = desk.session
    if session.open_scene:
        return
    rolls = []
    for entry in waiting.on_show(desk):
        if found := askable(desk, entry):
            rolls += found.rolls
    if rolls:
        names = listed(dict.fromkeys(session.cast[roll.who].name for roll in rolls), most=2)
        what = listed(dict.fromkeys(roll.skill for roll in rolls if roll.skill), most=2)
        yield f"Ask {names} to roll {what}".rstrip(), ASK_ACTION, partial(ask_for_what_waits, desk)
    for place, group in enumerate(in_groups(desk.inbox.waiting)[:MOST_ROWS_TO_TAKE]):
        verb = "Take" if any(slip.numbers for slip in group) else "Asked"
        words = f"{verb}: {plain(group_line(session, group))}"
        yield words, "" if place else TAKE_ACTION, partial(open_slips, desk, group)
