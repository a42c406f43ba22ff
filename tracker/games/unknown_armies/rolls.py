"""A skill or a stat as `check` rolls it."""

from collections.abc import Iterator
from typing import get_args

from tracker.core.coerce import percentile
from tracker.core.commands.draft import need
from tracker.core.commands.events import Checked
from tracker.core.dice.odds import Odds
from tracker.core.manifest.hooks import Checkable, Checks, CheckTerms, Trial
from tracker.core.names import pick
from tracker.core.words import percent, quoted
from tracker.games.unknown_armies.checks import (
    SUCCESSES,
    Check,
    Level,
    bar_of,
    chance,
)
from tracker.games.unknown_armies.sheet import Stat
from tracker.games.unknown_armies.skills import BARE_RATING
from tracker.games.unknown_armies.willpower import queue
from tracker.games.unknown_armies.willpower.blows import leave_blow
from tracker.games.unknown_armies.willpower.model import LastCheck, WillpowerDraft, WillpowerSheet
from tracker.games.unknown_armies.willpower.skills import (
    add_modifiers,
    check_for,
    describe_check,
    flip_offer,
    label,
    result_of,
    roll_check,
    supply_stat,
)

HIGHEST_GURPS_SKILL = 25
"""A bare number up to this is left to GURPS."""
_MOST_DIGITS = 8


def _names(who: WillpowerSheet) -> Iterator[Checkable]:
    """What they can check: each weapon, each skill, and each stat."""
    for name, arm in who.arms.items():
        yield Checkable(name, arm.damage if name not in who.ua_skills else str(who.ua_skills[name]))
    for name, skill in who.ua_skills.items():
        if name not in who.arms:
            yield Checkable(name, f"{skill.rating}%", may_attack=name in who.attacks())
    for stat in get_args(Stat):
        rating = getattr(who, stat)
        yield Checkable(stat.title(), f"{rating}%", rating is not None, may_attack=False)


def _takes_number(who: WillpowerSheet, typed: str) -> bool:
    """Whether a number typed in place of a skill is a percentile one."""
    bare = BARE_RATING.fullmatch(typed)
    if not bare:
        return False
    if typed.endswith("%"):
        return True
    rating = bare[1]
    is_beyond_gurps = len(rating) <= _MOST_DIGITS and int(rating) > HIGHEST_GURPS_SKILL
    return is_beyond_gurps and any(getattr(who, stat) is not None for stat in get_args(Stat))


def _stat_or_skill_check(who: WillpowerSheet, name: str, shift: int) -> Check:
    stat = name.lower()
    if name in who.ua_skills or stat not in get_args(Stat):
        return check_for(who, name, cap=None, shift=shift, may_flip=False)
    rating = need(who, stat, name.upper())
    return Check.model_validate(
        {"skill": name, "rating": rating, "stat": rating, "hangs_on": stat, "shift": shift}
    )


def _weapon_in(who: WillpowerSheet, name: str, terms: CheckTerms) -> str | None:
    """The weapon that a check attacks with. A name that is also a skill's means that, if it has no target."""
    is_plain_skill = name in who.ua_skills and terms.target is None
    return name if name in who.attacks() and not is_plain_skill else None


def _weapon_check(who: WillpowerSheet, weapon: str, shift: int) -> Check:
    """The check of a weapon's skill. A bare rating hangs on SPEED for a gun, and else on BODY."""
    arm = who.attacks()[weapon]
    check = check_for(who, arm.skill, cap=None, shift=shift, may_flip=False)
    is_bare = BARE_RATING.fullmatch(arm.skill)
    if is_bare:
        check.hangs_on = "speed" if arm.gun else "body"
        check.stat = getattr(who, check.hangs_on)
    check.skill = weapon if is_bare or check.skill == weapon else f"{weapon}, {check.skill}"
    return check


def _trial(draft: WillpowerDraft, who: WillpowerSheet, name: str, terms: CheckTerms) -> Trial:
    level = draft.session.psych.level
    if terms.level:
        level = pick(terms.level, get_args(Level), "check level")
    weapon = _weapon_in(who, name, terms)
    check = _weapon_check(who, weapon, terms.mod) if weapon else _stat_or_skill_check(who, name, terms.mod)
    target = terms.target.id if weapon and terms.target else None
    add_modifiers(draft.in_force, who, check)

    def odds() -> Odds:
        supply_stat(who, check, level)
        needed = bar_of(check, level)
        success = chance(needed, check.may_flip)
        shares = {kind: chance(needed, check.may_flip, of=(kind,)) for kind in SUCCESSES}
        summary = f"{who.name}: {label(check)}, {level} check: succeeds {percent(success)}"
        by_kind = " · ".join(f"{kind} {percent(share)}" for kind, share in shares.items() if share)
        return Odds(success, [summary, by_kind])

    def roll(typed: list[str]) -> tuple[str, str]:
        roll_check(draft, who, check, level, percentile(typed[0]) if typed else None)
        if any(who.id in hit.open_to for hit in draft.session.psych.hits):
            queue.mark_latest(draft, who.id, rolled_in=[])
        who.last_check = LastCheck(check=check, level=level, step=draft.step, weapon=weapon, target=target)
        who.last_arm = weapon or who.last_arm

        draft.say(describe_check(who, check, level))
        leave_blow(draft, who, who.last_check)
        if terms.target and not weapon and check.hangs_on not in ("mind", "soul"):
            draft.remark(
                f"{name} is no weapon, so no hit waits. Give one with: arm {quoted(who.name)} NAME SKILL"
            )
        draft.offer = flip_offer(who, check, level) or draft.offer
        result = result_of(check, level)
        margin = bar_of(check, level).full - (check.roll or 0)
        draft.emit(Checked(who.id, name, result in SUCCESSES, result in ("crit", "fumble"), margin))
        if weapon:
            draft.recount_attack(who, terms.target, weapon, "" if result in SUCCESSES else "but misses")
        return result, result

    return Trial(odds, roll)


CHECKS = Checks(_names, _trial, _takes_number, get_args(Level))
