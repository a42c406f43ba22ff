"""Telling whether a roll in a form is the one that a player was asked for, or has sent."""

from collections.abc import Sequence

from tracker.commands.real_rolls import RealRoll, roll_call_param, roll_params, skill_param
from tracker.commands.spec import Spec
from tracker.core.dice.dice import Dice
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.stored.base_session import TRACK_TITLES
from tracker.core.stored.waiting import Waiting
from tracker.ui.dialogs.slips import FormPutBy, RollWanted, Slip
from tracker.ui.forms.put_by import WHICH_HIT, is_same_entry


def bare_dice(dice: Dice) -> Dice:
    """The dice alone, with nothing added to them."""
    return Dice(dice.pools, 0, dice.operations)


def start_alike(told: Sequence[Dice], real: Sequence[Dice]) -> bool:
    """Whether two rolls have the same dice, as far as both go. A secret may add a throw, or save one."""
    return all(bare_dice(one) == bare_dice(other) for one, other in zip(told, real, strict=False))


def _will_do(entry: Waiting | None, wanted: Waiting | None) -> bool:
    """Whether a form that answers that entry will do for a roll that is tied to one, or to none."""
    return wanted is None or (entry is not None and is_same_entry(wanted, entry))


def is_same_roll(wanted: RollWanted, spec: Spec, roll: RealRoll, entry: Waiting | None) -> bool:
    """Whether a character's roll in a form is of the same thing, on the same dice, as the one wanted."""
    if wanted.form.verb != spec.verb or wanted.argument != roll.argument:
        return False
    if fold(wanted.skill) != fold(roll.skill) or not _will_do(entry, wanted.entry):
        return False
    if wanted.dice and not roll.dice:
        return False
    return start_alike(wanted.dice, roll.dice)


def has_same_terms(wanted: RollWanted, spec: Spec, form: FormPutBy, apart_from: str = "") -> bool:
    """Whether a form has all that the one put by had filled in, such as its target and its modifier."""
    skill = skill_param(spec, wanted.argument)
    rolls = [param.name for param in roll_params(spec)]
    left_out = {apart_from, WHICH_HIT, skill.name if skill else "", *rolls}
    for name, people in wanted.form.people.items():
        if name not in left_out and form.people.get(name) != people:
            return False
    for name, text in wanted.form.values.items():
        if text and name not in left_out and fold(form.values.get(name, "")) != fold(text):
            return False
    return True


def could_be(bare: Slip, spec: Spec, roll: RealRoll, entry: Waiting | None) -> bool:
    """Whether a bare number could be that roll. It is never an amount, and an initiative is sent as such."""
    is_amount = spec.param(roll.argument).arg.form.is_amount
    if is_amount or roll.skill == TRACK_TITLES["init"] or not _will_do(entry, bare.entry):
        return False
    if not roll.dice:
        return roll_call_param(spec) is not None
    try:
        roll.dice[0].check(int(bare.numbers[0]))
    except Refusal:
        return False
    return True
