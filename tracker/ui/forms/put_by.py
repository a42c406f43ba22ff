"""Putting a form by until a player has rolled, and finding its characters and its blow again."""

from collections.abc import Mapping
from contextlib import suppress

from tracker.cast.waiting import all_waiting
from tracker.commands.parse import list_items, list_text
from tracker.commands.real_rolls import scope_of
from tracker.commands.spec import Param, Spec
from tracker.core.errors import Refusal
from tracker.core.sheet.waiting import blows_on
from tracker.core.stored.base_session import GROUPS, find_one, group_called
from tracker.core.stored.waiting import Waiting
from tracker.session import Session, SessionScope
from tracker.ui.dialogs.slips import FormPutBy, Mentioned

WHICH_HIT = "hit"
"""The argument that counts back through the blows on someone. Each new blow changes that count."""


def names_characters(param: Param, scope: SessionScope) -> bool:
    """Whether an argument is about characters, going by what it offers."""
    if param.arg.form.is_subject:
        return True
    names = {who.name for who in scope.session.cast.values()} | set(GROUPS)
    offered = {choice.value for choice in param.choices(scope)}
    return bool(offered) and not param.arg.open and offered <= names


def _mentioned(scope: SessionScope, typed: str) -> Mentioned:
    session = scope.session
    if group_called(session.cast, typed):
        return Mentioned(group=typed)
    return Mentioned(who=find_one(session, session.cast, typed, scope.track).id)


def put_by(session: Session, spec: Spec, values: Mapping[str, str]) -> FormPutBy:
    """A form with those values, holding its characters by id."""
    scope = scope_of(session, spec, values)
    people = {}
    for param in spec.params:
        text = values.get(param.name)
        if text and names_characters(param, scope):
            items = list_items(text) if param.is_list else [text]
            with suppress(Refusal):
                people[param.name] = tuple(_mentioned(scope, item) for item in items)
    return FormPutBy(spec.verb, {name: text for name, text in values.items() if name not in people}, people)


def values_now(session: Session, spec: Spec, form: FormPutBy, entry: Waiting | None) -> dict[str, str]:
    """What to open that form with: the names as they are now, and the way to the blow that it answers."""
    values = dict(form.values)
    for param in spec.params:
        if param.name in form.people:
            names = [item.group or session.cast[item.who].name for item in form.people[param.name]]
            values[param.name] = list_text(names) if param.is_list else names[0]

    blow = entry and entry_now(session, entry)
    if blow and blow.kind == "blow" and blow.who and spec.takes(WHICH_HIT):
        values.pop(WHICH_HIT, None)
        if later_blows := blows_on(session, blow.who).index(blow):
            values[WHICH_HIT] = str(later_blows + 1)
    return values


def is_same_entry(one: Waiting, other: Waiting) -> bool:
    """Whether two entries are one at different moments. A game's own queue numbers its choices afresh."""
    if (one.step, one.name, one.kind) != (other.step, other.name, other.kind):
        return False
    return one.who == other.who if one.kind == "choice" else one.id == other.id


def entry_now(session: Session, entry: Waiting) -> Waiting | None:
    """That entry as it now stands, if it still waits."""
    return next((other for other in all_waiting(session) if is_same_entry(entry, other)), None)
