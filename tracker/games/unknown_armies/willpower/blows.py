"""A weapon's hit, from its roll until its damage is dealt."""

from typing import NamedTuple

from tracker.core.errors import Refusal
from tracker.core.manifest.waiting import Answers
from tracker.core.sheet.waiting import add_blow, answer_waiting, which_hit
from tracker.core.stored.waiting import Waiting
from tracker.core.words import quoted, signed
from tracker.games.unknown_armies.checks import CRIT_ROLL, SUCCESSES, dice_of, digits, is_match, outcome
from tracker.games.unknown_armies.willpower.model import (
    LastCheck,
    WillpowerDraft,
    WillpowerSession,
    WillpowerSheet,
)

WEAPON_HIT = "armies hit"
BIG_WEAPON = 6
"""With a bonus this high, a match does the roll itself."""


class RolledDamage(NamedTuple):
    """What a hit does, and how that was worked out."""

    amount: int
    working: str
    """Blank if it is simply the roll."""


class Landed(NamedTuple):
    """A roll that has hit, and the weapon's numbers. `gun` is a firearm's maximum."""

    roll: int
    bonus: int = 0
    gun: int | None = None

    def damage(self) -> RolledDamage:
        """A gun does the roll, up to its maximum. Anything else does both dice added, plus its bonus."""
        if self.gun is not None:
            if self.roll == CRIT_ROLL or self.roll > self.gun:
                return RolledDamage(self.gun, "the gun's maximum")
            return RolledDamage(self.roll, "")
        if is_match(self.roll) and self.bonus >= BIG_WEAPON:
            return RolledDamage(self.roll, "a match with a big weapon")
        tens, ones = dice_of(self.roll)
        working = f"{tens}+{ones}"
        if self.bonus:
            working += f" {signed(self.bonus)}"
        return RolledDamage(max(tens + ones + self.bonus, 0), working)


def landed_in(blow: Waiting | None) -> Landed | None:
    """The roll and the weapon of a waiting blow, if it is this game's."""
    if blow is None or blow.rule != WEAPON_HIT or "roll" not in blow.numbers:
        return None
    return Landed(blow.numbers["roll"], blow.numbers.get("bonus", 0), blow.numbers.get("gun"))


def _has_hit(last: LastCheck) -> bool:
    return outcome(last.check, last.level) in SUCCESSES


def leave_blow(draft: WillpowerDraft, attacker: WillpowerSheet, last: LastCheck) -> None:
    """Leave a blow waiting, if that check was an attack with a weapon and has hit."""
    arm = attacker.attacks().get(last.weapon or "")
    target = draft.cast.get(last.target or "")
    is_target_gone = last.target is not None and (target is None or target.benched)
    if arm is None or last.check.roll is None or is_target_gone or not _has_hit(last):
        return
    landed = Landed(last.check.roll, arm.bonus, arm.gun)
    numbers = {name: value for name, value in landed._asdict().items() if value}
    blow = add_blow(draft, attacker, target, rule=WEAPON_HIT, numbers=numbers, texts={"weapon": last.weapon})
    draft.say(f"{_words(draft.session, blow)}.")


def take_back_blow(draft: WillpowerDraft, attacker: WillpowerSheet, last: LastCheck) -> None:
    """Withdraw the blow of a check that is about to be reworked. One that has been answered stands."""
    if last.weapon is None or not _has_hit(last):
        return
    for blow in reversed(list(draft.session.waiting.values())):
        landed = landed_in(blow)
        is_between_them = blow.source == attacker.id and blow.who == last.target
        if landed and is_between_them and landed.roll == last.check.roll:
            answer_waiting(draft, blow)
            return
    raise Refusal(f"{attacker.name}'s hit has been settled, so its roll stands. Undo that first.", "rework")


def _words(session: WillpowerSession, blow: Waiting) -> str:
    attacker = session.cast.get(blow.source or "")
    target = session.cast.get(blow.who or "")
    weapon = blow.texts.get("weapon", "weapon")
    text = f"Hit: {attacker.name}'s {weapon}" if attacker else f"Hit: {weapon}"
    if target:
        text += f" on {target.name}"
    if landed := landed_in(blow):
        text += f", rolled {digits(landed.roll)}, for {landed.damage().amount} damage"
    return text


def _command(session: WillpowerSession, blow: Waiting) -> str:
    """With no target, it opens the form."""
    if not blow.who:
        return "wound "
    return f"wound {quoted(session.cast[blow.who].name)}{which_hit(session, blow, blow.who)}"


ANSWERS = {
    WEAPON_HIT: Answers(_words, _command, _command, starts_on="half", does="deal it", form_does="change it")
}
