"""Which of a character's stored fields are their sheet, and which are their state in play."""

from typing import Any

from tracker.core.names import fold
from tracker.session import Member

Stored = dict[str, Any]

# These refer to one session's tracks, scenes or players' view, and mean nothing in another.
_OF_THE_SESSION = {"id", "seen_as", "benched", "revealed", "stance", "composure", "grt", "last_gain"}
_IN_PLAY = _OF_THE_SESSION | {
    *("hidden", "out", "hp", "effects", "copy_of"),
    *("strain", "breakdown", "passions_used", "stress_effects"),
}
_IN_PLAY_WITHIN = {"dice": ("stress", "strain", "shock"), "handicaps": ("triggered", "triggers", "uses")}
# Won or lost at the table: they travel with a character, but no refresh may turn them back.
_EARNED = {"xp", "influence", "meters", "chi", "yarn", "twists", "traumas", "hexagram"}


def travelling(who: Member) -> Stored:
    """What someone takes into another session: their sheet, and their wounds and burdens too."""
    fields = who.model_dump(exclude=_OF_THE_SESSION)
    fields["effects"] = [effect for effect in fields["effects"] if not effect["rounds"]]
    fields["handicaps"] = [handicap | {"uses": []} for handicap in fields["handicaps"]]
    return fields


def rested(who: Member) -> Stored:
    """Their sheet alone, as the library keeps it."""
    within = {name: {"__all__": set(parts)} for name, parts in _IN_PLAY_WITHIN.items()}
    exclude: dict[str, Any] = dict.fromkeys(_IN_PLAY, True) | within
    return who.model_dump(exclude=exclude, exclude_defaults=True)


def refreshed(who: Member, sheet: Stored) -> Member:
    """`who` with a newer sheet. Their state in play stays, as far as the new numbers leave room for it."""
    old = who.model_dump()
    new = old | {name: value for name, value in sheet.items() if name not in {"name", *_IN_PLAY, *_EARNED}}
    new["pc"] = who.pc or new["pc"]
    new["notes"] = who.notes + [note for note in new["notes"] if note not in who.notes]
    for name, parts in _IN_PLAY_WITHIN.items():
        new[name] = [{key: value for key, value in item.items() if key not in parts} for item in new[name]]
    fresh = Member.model_validate(new)
    _carry_over(who, fresh)
    return fresh


def _carry_over(old: Member, new: Member) -> None:
    if new.hp is not None and new.full_health is not None and new.full_health != old.full_health:
        new.hp = None if old.hp == old.full_health else min(new.hp, new.full_health)
    if new.soul is not None:
        new.strain = min(new.strain, new.soul)
    dice = {fold(die.name): die for die in old.dice}
    for die in new.dice:
        if was := dice.get(fold(die.name)):
            die.stress, die.strain = min(was.stress, die.limit), min(was.strain, die.strain_limit)
            die.shock = was.shock
    if new.dice != old.dice:
        new.last_gain = []
    handicaps = {fold(handicap.name): handicap for handicap in old.handicaps}
    for handicap in new.handicaps:
        if had := handicaps.get(fold(handicap.name)):
            handicap.triggered, handicap.triggers, handicap.uses = had.triggered, had.triggers, had.uses
            handicap.resolved = handicap.resolved or had.resolved
