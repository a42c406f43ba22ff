"""Changing someone's latest roll, as a push or a Passion lets them."""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

from tracker.core.coerce import percentile
from tracker.core.commands.apt import Apt, AptMoment
from tracker.core.commands.arguments import Choice, OnForm, Opt, Syntax
from tracker.core.errors import Refusal
from tracker.core.history import StepLink
from tracker.games.unknown_armies.checks import (
    SUCCESSES,
    Check,
    Level,
    bar_of,
    better_way_round,
    flip_flop,
    outcome,
)
from tracker.games.unknown_armies.willpower import queue
from tracker.games.unknown_armies.willpower.blows import leave_blow, take_back_blow
from tracker.games.unknown_armies.willpower.hits import awaits_defence, defence_decides, describe
from tracker.games.unknown_armies.willpower.model import (
    Hit,
    WillpowerDraft,
    WillpowerScope,
    WillpowerSession,
    WillpowerSheet,
)
from tracker.games.unknown_armies.willpower.recounting import recount_rework
from tracker.games.unknown_armies.willpower.skills import (
    as_rolled,
    describe_check,
    result_of,
    roll_check,
    supply_stat,
)

RollChange = Literal["flip", "reroll", "negate"]
PassionUse = Literal["flip", "reroll"]
PASSION_USES: dict[PassionUse, str] = {"flip": "swap its digits", "reroll": "roll it again"}
NewRoll = Annotated[
    int | None,
    Opt(
        "the real d100 of a re-roll",
        title="New roll",
        syntax=Syntax(parse=percentile),
        form=OnForm(rolled_by="who"),
    ),
]


class Rework(NamedTuple):
    """A change to make to a roll, with the real dice that it may need."""

    change: RollChange
    new: int | None
    defence_rolls: list[int]
    later: bool


class LatestRoll(NamedTuple):
    """A roll that can still be reworked."""

    check: Check
    level: Level

    @property
    def has_failed(self) -> bool:
        return outcome(self.check, self.level) not in SUCCESSES

    def __str__(self) -> str:
        return f"{as_rolled(self.check)}: {result_of(self.check, self.level)}"


def latest_roll(session: WillpowerSession, who: WillpowerSheet) -> LatestRoll | None:
    """Their latest check, psych attack or defence, if it can still be reworked."""
    if who.last_check:
        return LatestRoll(who.last_check.check, who.last_check.level)
    for hit in session.psych.hits:
        if who.id in hit.open_to:
            if hit.attacker != who.id and hit.defence:
                return LatestRoll(hit.defence, hit.level)
            return LatestRoll(hit.check, hit.level)
    return None


def failed_roll(session: WillpowerSession, who: WillpowerSheet | None) -> LatestRoll | None:
    """Their latest roll, if it has failed and can still be reworked."""
    latest = latest_roll(session, who) if who else None
    return latest if latest and latest.has_failed else None


def after_a_miss(words: str, hint: str, is_able: Callable[[WillpowerSheet], bool]) -> tuple[Apt, Apt]:
    """When to offer a rework: whoever has the turn, on the main order or else on Wit, has failed a roll."""

    def fits(moment: AptMoment) -> bool:
        who = moment.who
        return who.soul is not None and is_able(who) and failed_roll(moment.session, who) is not None

    apt = Apt("does", 3, words, hint, fits, key_goes_by_selection=True)
    return apt, apt._replace(on="wit")


def passion_uses(scope: WillpowerScope) -> list[Choice]:
    """What a Passion can do to a failed roll."""
    return [Choice(use, meaning) for use, meaning in PASSION_USES.items()]


def require_failed_roll(draft: WillpowerDraft, who: WillpowerSheet) -> None:
    """Refuse a Passion's flip or re-roll, unless their latest roll has failed."""
    latest = latest_roll(draft.session, who)
    if latest is None:
        raise Refusal(f"{who.name} has no roll to flip or re-roll. Make the check first.", "use")
    if not latest.has_failed:
        draft.forbid(f"A Passion reworks a failed roll, and {who.name}'s latest is {latest}.")


def rework_latest(draft: WillpowerDraft, who: WillpowerSheet, how: Rework) -> list[Hit]:
    """Change their latest roll, and return the psych hits that it is part of."""
    if who.last_check:
        draft.acts_on(StepLink("roll", who.id, step=who.last_check.step))
        take_back_blow(draft, who, who.last_check)
        _change(draft, who, who.last_check.check, who.last_check.level, how)
        return []

    hits = [hit for hit in queue.editable_hits(draft) if who.id in hit.open_to]
    if not hits:
        raise Refusal(
            f"{who.name} has no attack or defence roll that can still be reworked. Leave out rework.",
            "rework",
        )
    first = hits[0]
    draft.acts_on(first.link)
    if first.attacker != who.id and first.defence:
        _change(draft, who, first.defence, first.level, how)
        return [first]
    _rework_attack(draft, who, hits, how)
    return hits


def report_rework(draft: WillpowerDraft, who: WillpowerSheet, hits: list[Hit]) -> None:
    """Say how the reworked roll now stands, and leave any blow waiting. `hits` are from `rework_latest`."""
    for hit in hits:
        draft.say(describe(draft.session, hit))
    recount_rework(draft, who, hits)
    if last := who.last_check:
        draft.value = result_of(last.check, last.level)
        draft.say(describe_check(who, last.check, last.level))
        leave_blow(draft, who, last)


def _rework_attack(draft: WillpowerDraft, who: WillpowerSheet, hits: list[Hit], how: Rework) -> None:
    """Change the roll that these hits share, and let those who have not yet defended meet it."""
    undefended = [hit for hit in hits if awaits_defence(hit) or not defence_decides(hit)]
    typed = how.defence_rolls
    if len(typed) == len(hits):
        typed = [roll for hit, roll in zip(hits, typed, strict=True) if hit in undefended]

    first = hits[0]
    _change(draft, who, first.check, first.level, how)
    for hit in hits:
        hit.check = first.check.model_copy()
    queue.meet_defences(draft, undefended, typed, how.later)


def _change(draft: WillpowerDraft, who: WillpowerSheet, check: Check, level: Level, how: Rework) -> None:
    if how.change == "reroll":
        roll_check(draft, who, check, level, how.new)
        return
    if how.new is not None:
        draft.remark("Only a re-roll takes a new roll, so new= was not used.")
    if check.roll is None:
        return
    if how.change == "negate":
        if not check.has_penalty:
            raise Refusal(f"{who.name}'s latest roll has no penalty shift to negate.", "to")
        check.drop_penalties()
        supply_stat(who, check, level, check.roll)
        if check.may_flip and better_way_round(check.roll, bar_of(check, level)) != check.roll:
            _flip(check)
    else:
        _flip(check)
        supply_stat(who, check, level, check.roll)


def _flip(check: Check) -> None:
    """Turn a rolled check's digits the other way round."""
    if check.roll is not None:
        check.roll = flip_flop(check.roll)
        check.flipped = not check.flipped
