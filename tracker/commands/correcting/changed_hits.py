"""Dealing a hit's damage again, when a correction has changed the hit.

The command that deals a hit spells out its dice, its location and whether it is halved. Played again
as written, it would deal the hit as it was before the correction.
"""

from tracker.commands.parse import list_text, read, write
from tracker.commands.registry import find_spec, split_verb
from tracker.core.coerce import whole_number
from tracker.core.errors import Refusal
from tracker.core.history import Record
from tracker.core.names import fold
from tracker.core.stored.waiting import Waiting
from tracker.session import Session
from tracker.verbs.health import Hurt, dice_of_damage


def following_its_hit(session: Session, step: Record) -> str:
    """The step's command, with whatever it took from a hit as that hit now is."""
    verb, arguments = split_verb(step.command)
    spec = find_spec(verb, session)
    old = _hit_dealt(step) if spec.command is Hurt else None
    new = _as_it_now_is(session, old) if old else None
    if old is None or new is None:
        return step.command

    written = read(spec, arguments, session).for_form(spec)
    values = dict(written)
    if new.at != old.at and _is_same(written.get("at"), old.at):
        values["at"] = new.at or ""
    if new.halved != old.halved and bool(written.get("half")) == old.halved:
        values["half"] = _target(session, new, written) if new.halved else ""
    if old.damage and new.damage and new.damage != old.damage and _is_same(written["amount"], old.damage):
        values["amount"] = new.damage
        if roll := written.get("roll"):
            values["roll"] = str(whole_number(roll) + _change_in_adds(session, old.damage, new.damage))
    return step.command if values == written else write(spec, values)


def _hit_dealt(step: Record) -> Waiting | None:
    """The one blow that the step took off the waiting list, as it was then."""
    taken_off = [
        change.before
        for change in step.changes
        if change.path[0] == "waiting" and len(change.path) == 2 and change.after is None
    ]
    blows = [entry for entry in taken_off if entry.get("kind") == "blow"]
    return Waiting.model_validate(blows[0]) if len(blows) == 1 else None


def _as_it_now_is(session: Session, old: Waiting) -> Waiting | None:
    """A waiting blow from the same attack, on the same character."""
    return next((entry for entry in session.waiting.values() if entry.link() == old.link()), None)


def _is_same(written: str | None, of_the_hit: str | None) -> bool:
    return fold(written or "") == fold(of_the_hit or "")


def _target(session: Session, hit: Waiting, written: dict[str, str]) -> str:
    return list_text([session.cast[hit.who].name]) if hit.who else written["who"]


def _change_in_adds(session: Session, old: str, new: str) -> int:
    """What a real total gains when the same dice have other adds. It cannot stand for other dice."""
    old_parts = dice_of_damage(session, old)
    new_parts = dice_of_damage(session, new)
    if [part.terms for part in old_parts] != [part.terms for part in new_parts]:
        raise Refusal(f"Its roll was of {old}, and the hit would now do {new}.")
    return sum(part.constant for part in new_parts) - sum(part.constant for part in old_parts)
