"""What casting and first aid share: who can try at all, the odds, and the roll."""

from typing import Annotated

from tracker.core.commands.arguments import OnForm, Opt
from tracker.core.dice.odds import Odds
from tracker.core.errors import about
from tracker.core.sheet.health import DEAD
from tracker.core.words import listed, percent
from tracker.games.gurps import checks
from tracker.games.gurps.fight.model import FightDraft, FightSheet
from tracker.games.gurps.skills import Effort

TypedRoll = Annotated[
    str | None,
    Opt("the real roll, or >3 for made by 3, <2 for missed by 2; blank rolls", form=OnForm(is_roll=True)),
]


def forbid_if_unable(draft: FightDraft, who: FightSheet, deed: str) -> None:
    """Forbid that deed to someone who is dead, out, or kept from acting."""
    if who.effect(DEAD):
        draft.forbid(f"{who.name} is dead, and cannot {deed}.")
    elif who.out:
        draft.forbid(f"{who.name} is out, and cannot {deed}.")
    elif hindrances := who.hindrances():
        draft.forbid(f"{who.name} cannot {deed}: {listed(hindrances)}.")
    elif who.footing_now.lost_turn:
        draft.forbid(f"{who.name} cannot {deed}: they were stunned as this turn started.")


def odds_of(effort: Effort, stakes: str) -> Odds:
    """The chance of a success, with a line on what hangs on it, if that is known."""
    chances = checks.outcome_chances(effort.level)
    success = chances["success"] + chances["critical success"]
    criticals = [f"{name} {percent(chances[name])}" for name in ("critical success", "critical failure")]
    lines = [f"{effort}: succeeds {percent(success)}", stakes, " · ".join(criticals)]
    return Odds(success, [line for line in lines if line])


def roll_for(draft: FightDraft, effort: Effort, typed: str | None) -> checks.SuccessRoll:
    """Make the roll, or take the one that was typed, and say it. Its outcome is the command's value."""
    with about("roll"):
        result = checks.roll_as_typed(draft, effort.level, typed)
    draft.say(f"{effort}, {result}.")
    draft.is_event = True
    draft.value = result.outcome
    return result
