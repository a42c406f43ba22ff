"""The heads of a form: its fields for the command's own arguments, which stand above any rows."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tracker.commands.spec import Param, Spec
from tracker.core.commands.arguments import Scope
from tracker.core.commands.command import FormLayout
from tracker.session import Session
from tracker.ui.forms.field import FormField
from tracker.ui.keymap import Hint

ROLL_KEYS = frozenset("0123456789<>")


class _FieldOrder(NamedTuple):
    """A sort key: what is needed comes first, then the options, the tick boxes, and what is rare."""

    is_rare: bool
    place_asked_for: int
    is_tick_box: bool
    is_optional: bool


def _order_of(param: Param, first: Sequence[str]) -> _FieldOrder:
    return _FieldOrder(
        is_rare=param.arg.form.rare,
        place_asked_for=first.index(param.name) if param.name in first else len(first),
        is_tick_box=param.is_flag,
        is_optional=param.is_option and not param.required,
    )


def _has_head(param: Param, session: Session, given: Mapping[str, str], layout: FormLayout | None) -> bool:
    if param.arg.rows.of or param.arg.form.implied:
        return False
    if param.name in given or (layout and param.name in layout.first):
        return True
    if layout and param.name in layout.left_off:
        return False
    return param.arg.form.shown and param.is_offered(session)


def heads_of(spec: Spec, session: Session, given: Mapping[str, str], *, for_several: bool) -> list[FormField]:
    """A command's heads in order, holding what was `given`. Those given count as typed."""
    first = spec.command.form_order
    if for_several and spec.command.form_order_for_several:
        first = spec.command.form_order_for_several
    layout = spec.command.form_layout(Scope(session, given))
    if layout:
        first = layout.first
    params = [param for param in spec.listed if _has_head(param, session, given, layout)]
    params.sort(key=lambda param: _order_of(param, first))

    heads = [FormField(param) for param in params]
    for field in heads:
        if field.name in first:
            field.in_columns = True
        field.hint = field.param.arg.form.hint(session) or field.hint
        if field.name in given:
            field.suggest(given[field.name])
            # A roll that is given blank is still to come, perhaps from a player's phone.
            is_roll = field.param.arg.form.is_roll or field.param.arg.form.rolled_by
            field.touched = bool(given[field.name]) or not is_roll
    return heads


def values_of(heads: Sequence[FormField]) -> dict[str, str]:
    """What the heads give their command, by argument."""
    values = {}
    for field in heads:
        param = field.param
        opened_filled = field.initial and param.is_option and not param.arg.choices
        # A suggested text that has been wiped out is given as blank, which clears it.
        if field.text or (opened_filled and not param.is_flag):
            values[field.name] = field.meant
        # A tick that came from the thing being edited is taken off it, not merely left out.
        elif opened_filled and param.arg.suggest:
            values[field.name] = "no"
    return values


def likeliest_start(heads: Sequence[FormField], rows: Sequence[FormField]) -> FormField | None:
    """The field that the GM will most likely type in first."""
    blank = [field for field in heads if not field.text]
    likely = [
        *(field for field in blank if field.param.required),
        *rows[:1],
        *(field for field in blank if not field.param.is_option),
        *(field for field in heads if field.param.arg.form.is_roll),
        *(field for field in heads if not field.param.arg.form.is_subject),
    ]
    return likely[0] if likely else None


def head_that_takes(key: str, typed_in: FormField, heads: Sequence[FormField]) -> FormField | None:
    """The head that a key is meant for, if that is not the field that it was typed in.

    A roll is all digits, so a sign starts its modifier (32-10), and a letter its skill.
    Once the letters name a skill, a digit or a margin goes back to the roll.
    """
    if key in ROLL_KEYS and typed_in.is_settled_before(key):
        rolls = typed_in.param.arg.form.letters_from
        return next((head for head in heads if head.name in rolls), None)

    is_sign = key in ("+", "-")
    is_letter = len(key) == 1 and key.isalpha()
    for head in heads:
        if is_sign and typed_in.name in head.param.arg.form.signs_from:
            return head
        if is_letter and typed_in.name in head.param.arg.form.letters_from:
            return head
    return None


def typing_hints(field: FormField, heads: Sequence[FormField]) -> list[Hint]:
    """The keys that work in that field, besides those of every form."""
    hints = []
    if field.ghost and field.param.arg.open:
        hints.append(Hint("delete", "keep what I typed"))
    elif field.can_be_left_by_slash:
        hints.append(Hint("/", "find a row"))
    elif field.offered:
        hints.append(Hint("down", "choose"))
    if field.is_tick_box or (field.is_many and field.offered):
        hints.append(Hint(" ", "tick"))
    if head_that_takes("+", field, heads):
        hints.append(Hint("+", "or - modifier"))
    if skill := head_that_takes("a", field, heads):
        hints.append(Hint("letters", skill.title.lower()))
    return hints
