"""Which hit a defence meets, and what follows from a roll that an injury made due."""

from tracker.core.order.going_out import kill, set_out
from tracker.core.sheet import effects
from tracker.core.sheet.waiting import blow_on, blows_on
from tracker.core.stored.character import Effect
from tracker.core.stored.waiting import Waiting
from tracker.core.words import listed
from tracker.games.gurps import checks
from tracker.games.gurps.fight.model import FightDraft, FightSheet

MORTALLY_WOUNDED = "mortally wounded"
_WORST_MORTAL_MARGIN = -2
"""A roll against death that fails by more than this kills."""
_KNOCKOUT_MARGIN = -5


def next_to_defend(blows: list[Waiting]) -> Waiting | None:
    """The first of those blows that allows a defence. One that has beaten a defence comes last."""
    allowed = [blow for blow in blows if not blow.bar_lifted]
    return min(allowed, key=lambda blow: blow.defence_failed, default=None)


def blow_to_defend(draft: FightDraft, who: FightSheet, which: int | None) -> Waiting | None:
    """The blow that their defence would meet: the one asked for, or else the latest that is open to one."""
    if which:
        return blow_on(draft.session, who, which)
    return next_to_defend(blows_on(draft.session, who.id))


def die(draft: FightDraft, who: FightSheet) -> None:
    """Kill them for a failed roll against death, and say so."""
    draft.say(f"{who.name} is dead.")
    draft.recount(who, "fails a death check")
    draft.recount(who, "dies")
    who.effects = [effect for effect in who.effects if effect is not who.effect(MORTALLY_WOUNDED)]
    kill(draft, [who])


def follow_due_roll(draft: FightDraft, who: FightSheet, name: str, result: checks.SuccessRoll) -> None:
    """Apply the result of a roll against stun, death, knockdown or losing consciousness."""
    if result.succeeded:
        _withstand(draft, who, name)
    elif name == "death" and result.margin < _WORST_MORTAL_MARGIN:
        die(draft, who)
    elif name == "death":
        draft.recount(who, "fails a death check")
        draft.recount(who, f"is {MORTALLY_WOUNDED}")
        _suffer(draft, who, [MORTALLY_WOUNDED], goes_out=True)
    elif name == "knockdown":
        is_knocked_out = result.margin <= _KNOCKOUT_MARGIN or result.critical
        draft.recount(who, "is knocked out" if is_knocked_out else "falls stunned")
        _suffer(draft, who, ["stunned", "prone"], goes_out=is_knocked_out)
    elif name == "consciousness":
        draft.recount(who, "passes out")
        _suffer(draft, who, [], goes_out=True)


def _withstand(draft: FightDraft, who: FightSheet, name: str) -> None:
    if name == "death":
        draft.recount(who, "survives a death check")
    elif name == "knockdown":
        draft.recount(who, "stays standing", is_news=False)


def shake_off(draft: FightDraft, who: FightSheet, stun: str) -> None:
    """End their stun of that name, for a roll that has succeeded. The turn that it cost stays lost."""
    if not who.effect(stun):
        return
    effects.take_off(draft, who, stun)
    draft.say(f"{who.name} is no longer {stun}.")
    if who.footing_now.lost_turn:
        draft.say("They cannot attack, and defend at −4, until their next turn.")
    draft.recount(who, "shakes off the stun")


def _suffer(draft: FightDraft, who: FightSheet, conditions: list[str], *, goes_out: bool) -> None:
    told = [*conditions, "out"] if goes_out else conditions
    draft.say(f"{who.name} is {listed(told)}.")
    for condition in conditions:
        effects.put_on(draft, who, Effect(name=condition))
    if goes_out:
        set_out(draft, [who], True)
