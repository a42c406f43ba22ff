"""What a player is told of a roll. It holds nothing that their own sheet does not show."""

from collections.abc import Mapping

from tracker.commands.real_rolls import (
    RealRoll,
    naming_only,
    roll_call_param,
    roller_of,
    rolls_taken,
    scope_of,
    subject_of,
)
from tracker.commands.spec import Spec
from tracker.core.commands.arguments import THE_SOURCE
from tracker.core.dice.parser import parse_dice
from tracker.core.names import fold
from tracker.core.stored.waiting import TITLE, Waiting
from tracker.public.kept_back import as_known_to
from tracker.public.own_rolls import lines_on_sheet
from tracker.session import Session
from tracker.ui.dialogs.slips import FormPutBy, RollWanted
from tracker.ui.forms.put_by import values_now
from tracker.ui.forms.same_roll import bare_dice, start_alike

DEFENCE = "Defence"


def as_its_player_expects(
    session: Session, spec: Spec, values: Mapping[str, str], roll: RealRoll
) -> RealRoll:
    """A form's roll, with the dice that it would have if there were no secrets.

    Where a secret adds a throw, the form rolls that. Where one changes the kind of dice, they must be told.
    """
    if roll_call_param(spec):
        return roll
    who = session.cast[roll.who]
    param = spec.param(roll.argument)
    alone = {**values, **naming_only(spec, roller_of(spec, param), who)}
    for known in rolls_taken(as_known_to(session, who), spec, alone).rolls:
        is_same = (known.who, known.argument) == (roll.who, roll.argument)
        if is_same and known.dice and start_alike(known.dice, roll.dice):
            return roll._replace(dice=known.dice)
    return roll._replace(dice=(bare_dice(roll.dice[0]),))


def _may_be_named(session: Session, roll: RealRoll, entry: Waiting | None) -> bool:
    """Whether its skill is on their sheet, or is a roll that the rules themselves have made due."""
    if entry and entry.kind == "roll":
        effect = session.cast[roll.who].effect(entry.effect or entry.name)
        if effect:
            return not effect.secret
        return not entry.damage and not entry.effect
    return fold(roll.skill) in lines_on_sheet(session, roll.who)


def _is_as_on_their_sheet(session: Session, roll: RealRoll) -> bool:
    line = lines_on_sheet(session, roll.who).get(fold(roll.skill))
    if line is None or line.roll is None or not line.roll.dice:
        return False
    return set(roll.dice) == {parse_dice(line.roll.dice)}


def _plain_title(spec: Spec, argument: str) -> str:
    """What to call a roll, going by the command alone."""
    arg = spec.param(argument).arg
    if arg.form.rolled_by not in ("", subject_of(spec), THE_SOURCE):
        return DEFENCE
    return arg.title if arg.form.is_amount and arg.title else spec.title


def _own_title(session: Session, spec: Spec, form: FormPutBy, argument: str) -> str:
    """What the command itself calls that roll, such as the save against an ability. Mostly blank."""
    arg = spec.param(argument).arg
    return arg.form.asked_as(scope_of(session, spec, values_now(session, spec, form, None)))


def wanted_of(
    session: Session, spec: Spec, form: FormPutBy, roll: RealRoll, entry: Waiting | None
) -> RollWanted:
    """That roll of that form, as its player is to hear of it."""
    title = _plain_title(spec, roll.argument)
    # What is added to the dice could give a secret away. If the player is not told it, the form adds it.
    if roll.skill:
        is_told_all = _is_as_on_their_sheet(session, roll)
    else:  # Such as damage, which may come from a field that is hidden.
        is_told_all = title != DEFENCE and not session.cast[roll.who].withheld
    dice = roll.dice if is_told_all else tuple(map(bare_dice, roll.dice))
    if roll_call_param(spec) or (roll.skill and _may_be_named(session, roll, entry)):
        title = roll.skill[0].upper() + roll.skill[1:].replace("_", " ")
        if entry:
            title = entry.texts.get(TITLE, title)
    elif title == DEFENCE:
        title = _own_title(session, spec, form, roll.argument) or DEFENCE
    return RollWanted(form, roll.argument, roll.skill, dice, title, entry, roll_call_param(spec) is not None)
