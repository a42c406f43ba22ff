"""From a skill as the GM names it to a check, and from a check to its roll."""

from collections.abc import Iterator
from typing import Annotated

from tracker.core.coerce import sum_of_numbers
from tracker.core.commands.arguments import Choice, OnForm, Opt, Syntax
from tracker.core.commands.draft import Offer, need
from tracker.core.commands.in_force import InForce
from tracker.core.model import Number
from tracker.core.names import fold
from tracker.core.stored.modifiers import EVERY_ROLL, Modifier, Modifiers
from tracker.core.words import quoted, signed
from tracker.games.unknown_armies.checks import (
    FUMBLE_ROLL,
    ROLLS,
    SUCCESSES,
    Check,
    Level,
    NamedShift,
    bar_of,
    better_way_round,
    digits,
    flip_flop,
    judge,
    outcome,
)
from tracker.games.unknown_armies.sheet import Skill, Stat
from tracker.games.unknown_armies.skills import BARE_RATING, find_skill
from tracker.games.unknown_armies.willpower.model import WillpowerDraft, WillpowerScope, WillpowerSheet

_SOCIAL_STATS: tuple[Stat, ...] = ("soul", "body")
_PSYCH_STATS: tuple[Stat, ...] = (*_SOCIAL_STATS, "mind")


def check_for(who: WillpowerSheet, typed: str, cap: str | None, shift: int, may_flip: bool) -> Check:
    """A check that is ready to roll. Only a MIND skill takes a cap."""
    name, skill = find_skill(who, typed)
    is_obsession_skill = fold(name) == fold(who.obsession_skill or "")
    check = Check(
        skill=name,
        rating=skill.rating,
        hangs_on=skill.stat,
        stat=getattr(who, skill.stat),
        shift=shift,
        may_flip=may_flip or is_obsession_skill,
    )
    if cap and skill.stat == "mind":
        check.cap, social = find_skill(who, cap)
        check.rating = min(skill.rating, social.rating)
        social_stat = getattr(who, social.stat)
        if check.stat is None or social_stat is None:
            check.stat = None
        else:
            check.stat = min(check.stat, social_stat)
    return check


def add_modifiers(in_force: InForce, who: WillpowerSheet, check: Check, *, is_opponent: bool = False) -> None:
    """Give a check all that is in force on whoever rolls it."""
    _keep(check, in_force.collect(who, [EVERY_ROLL], is_opponent=is_opponent))


def review_modifiers(in_force: InForce, who: WillpowerSheet, check: Check) -> None:
    """Let the GM leave out any of the modifiers that a check was given earlier."""
    _keep(check, in_force.collect(who, (), _modifiers_of(check)))


def _keep(check: Check, modifiers: Modifiers) -> None:
    check.modifiers = [NamedShift(name=kept.name, amount=kept.amount) for kept in modifiers if kept.amount]


def _modifiers_of(check: Check) -> Modifiers:
    return Modifiers(Modifier(shift.name, shift.amount) for shift in check.modifiers)


def shifts(check: Check) -> str:
    """Words for all that shifts a check, to follow its rating: " +10 blessed −20"."""
    own = f" {signed(check.shift)}" if check.shift else ""
    return _modifiers_of(check).working + own


def _cap_stat(who: WillpowerSheet, check: Check) -> Stat:
    """The stat on which the check's capping skill hangs."""
    _, skill = find_skill(who, check.cap)
    return skill.stat


def vet(draft: WillpowerDraft, who: WillpowerSheet, check: Check) -> None:
    """Forbid a skill that cannot serve in a psych combat."""
    if check.hangs_on == "speed":
        draft.forbid(f"{check.skill} is a SPEED skill, and a psych combat takes SOUL, MIND or BODY.")
    elif check.hangs_on == "mind" and not check.cap:
        draft.forbid(f"{check.skill} is a MIND skill, so a social skill must cap it: give cap=SKILL.", "cap")
    elif check.cap:
        stat = _cap_stat(who, check)
        if stat not in _SOCIAL_STATS:
            draft.forbid(f"{check.cap} is a {stat.upper()} skill, and the cap must be a social one.", "cap")


def supply_stat(who: WillpowerSheet, check: Check, level: Level, typed: int | None = None) -> None:
    """Ask for the stat if it could decide. This comes before any roll of ours, which asking would discard."""
    if check.stat is not None or level == "major":
        return
    without_stat = bar_of(check, level)
    only_fumbles_fail = without_stat.weak >= FUMBLE_ROLL - 1
    if only_fumbles_fail:
        return
    if typed is not None and (typed not in ROLLS or judge(typed, without_stat) != "failure"):
        return

    stats = [check.hangs_on]
    if check.cap:
        stats.append(_cap_stat(who, check))
    # A roll above one of two stats fails, whatever the other is.
    known = [getattr(who, stat) for stat in stats if getattr(who, stat) is not None]
    if typed is not None and any(typed > rating + check.whole_shift for rating in known):
        return
    check.stat = min(need(who, stat, stat.upper()) for stat in stats)


def roll_check(
    draft: WillpowerDraft, who: WillpowerSheet, check: Check, level: Level, typed: int | None
) -> None:
    """Roll a check, or give it the typed roll."""
    supply_stat(who, check, level, typed)
    set_roll(check, level, draft.roll("d100", typed))


def set_roll(check: Check, level: Level, rolled: int) -> None:
    """Give a check its roll, flipped if that is allowed and does better."""
    check.roll = better_way_round(rolled, bar_of(check, level)) if check.may_flip else rolled
    check.flipped = check.roll != rolled


def label(check: Check) -> str:
    """A check as the log names it: "Lie 55% (cap Charm) -10"."""
    name = "" if BARE_RATING.fullmatch(check.skill) else check.skill
    cap = f" (cap {check.cap})" if check.cap else ""
    return f"{name} {check.rating}%{cap}{shifts(check)}".lstrip()


def as_rolled(check: Check) -> str:
    """A check's label, followed by its roll if it has one."""
    if check.roll is None:
        return label(check)
    before = f"{digits(flip_flop(check.roll))} flipped to " if check.flipped else ""
    return f"{label(check)}, rolled {before}{digits(check.roll)}"


def result_of(check: Check, level: Level) -> str:
    """The outcome of a check in one word, where a plain failure is a miss."""
    return str(outcome(check, level)).replace("failure", "miss")


def describe_check(who: WillpowerSheet, check: Check, level: Level) -> str:
    """The log's line for a check that is no part of an attack."""
    return f"{who.name}: {as_rolled(check)} on a {level} check: {result_of(check, level)}."


def flip_offer(who: WillpowerSheet, check: Check, level: Level) -> Offer | None:
    """An offer to push for a flip, if that would turn this miss into a success."""
    roll = check.roll
    needed = bar_of(check, level)
    if roll is None or who.breakdown or judge(roll, needed) in SUCCESSES:
        return None
    flipped = flip_flop(roll)
    if judge(flipped, needed) not in SUCCESSES:
        return None
    return Offer(f"Push to flip {digits(roll)} to {digits(flipped)}", f"push {quoted(who.name)} flip rework")


def _skills_in(scope: WillpowerScope) -> dict[str, Skill]:
    """The skills of whoever the form names."""
    who = scope.who()
    return who.ua_skills if who else {}


def skill_choices(scope: WillpowerScope, stats: tuple[Stat, ...] = _PSYCH_STATS) -> Iterator[Choice]:
    """Their skills that hang on these stats, stat by stat."""
    skills = _skills_in(scope)
    for stat in stats:
        caveat = ", needs a cap" if stat == "mind" else ""
        for name, skill in skills.items():
            if skill.stat == stat:
                yield Choice(name, f"{skill.rating}% {stat.upper()}{caveat}")


def likely_skill(scope: WillpowerScope) -> str:
    """The skill that a form suggests: their best SOUL skill, or else their best that can serve."""
    skills = _skills_in(scope)
    usable = [name for name, skill in skills.items() if skill.stat in _PSYCH_STATS]
    on_soul = [name for name in usable if skills[name].stat == "soul"]
    return max(on_soul or usable, key=lambda name: skills[name].rating, default="")


def _social_skills(scope: WillpowerScope) -> Iterator[Choice]:
    return skill_choices(scope, _SOCIAL_STATS)


Cap = Annotated[
    str | None,
    Opt(
        "the social skill that caps a MIND skill",
        _social_skills,
        open=True,
        title="Capped by",
        form=OnForm(remember="who", rare=True),
    ),
]
Shift = Annotated[
    Number,
    Opt(
        "added to skill and stat alike, such as -10 or -20+5",
        syntax=Syntax(parse=sum_of_numbers),
        form=OnForm(signs_from=("roll", "traits")),
    ),
]
Flip = Annotated[
    bool, Opt("the Obsession skill: flips if that is better", title="Obsession skill", form=OnForm(rare=True))
]
