"""Rolling a Facet or Annex die under what is in force, for `check` and for T13's own rolls."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tracker.core.coerce import whole_number
from tracker.core.commands.events import Checked
from tracker.core.dice.odds import Odds
from tracker.core.dice.totals import against, odds_of_total
from tracker.core.manifest.hooks import Checkable, Checks, CheckTerms, Trial
from tracker.core.stored.character import Character
from tracker.core.stored.modifiers import EVERY_ROLL, Modifier, Modifiers
from tracker.core.words import listed, number, signed
from tracker.games.t13 import stress
from tracker.games.t13.model import T13Draft, T13Scope, T13Sheet
from tracker.games.t13.modifiers import (
    CHI_SPENT,
    DIE_CHECKS,
    GRT,
    HANDICAP,
    STRESS_SPENT,
    against_bearer,
    checks_of,
)
from tracker.games.t13.parts import Die
from tracker.games.t13.rules import ways_of


class Bearing(NamedTuple):
    """All that bears on one roll of a die."""

    modifiers: Modifiers
    social_handicap: str
    """The name of a Social Handicap that makes them keep the lower of two rolls; or a blank."""

    @property
    def rolls_twice(self) -> bool:
        return bool(self.social_handicap)

    @property
    def roll_count(self) -> int:
        return 2 if self.social_handicap else 1

    def has(self, name: str) -> bool:
        """Whether a modifier of that name joins the roll."""
        return any(modifier.name == name for modifier in self.modifiers)

    def throw(self, draft: T13Draft, die: Die, typed: Sequence[int]) -> tuple[int, str]:
        """The roll that counts, from any real ones, and its words for the log."""
        real_rolls = iter(typed)
        rolls = [draft.roll(die.dice, next(real_rolls, None)) for _ in range(self.roll_count)]
        if spare := [str(roll) for roll in real_rolls]:
            draft.remark(f"There were more rolls than that takes. Left over: {listed(spare)}.")
        if self.social_handicap:
            return min(rolls), f"the lower of {listed(map(str, rolls))}, for {self.social_handicap}"
        return rolls[0], f"rolled {rolls[0]}"

    def dice_in_words(self, die: Die) -> str:
        """What will be rolled and added, for the odds."""
        manner = ", the lower of two" if self.social_handicap else ""
        return f"{die.dice}{manner}{self.modifiers.working}"

    def _beyond_the_sum(self) -> list[Modifier]:
        return [modifier for modifier in self.modifiers if modifier.words or modifier.is_difficulty]

    def odds_lines(self) -> list[str]:
        """A line that names whatever the sum does not show, if there is anything."""
        names = [modifier.name for modifier in self._beyond_the_sum()]
        return [f"In force: {listed(names)}"] if names else []

    def say_the_rest(self, draft: T13Draft, who: T13Sheet) -> None:
        """Log whatever the sum does not show."""
        for modifier in self._beyond_the_sum():
            if modifier.name == GRT and not modifier.source:
                stress.mind_grt(draft, who)
            else:
                draft.say(f"{modifier}.")


def bearing_on(
    draft: T13Draft, who: T13Sheet, tags: Sequence[str], situation: Iterable[Modifier] = ()
) -> Bearing:
    """Collect what is in force for their roll with those tags."""
    modifiers = draft.in_force.collect(who, tags, situation)
    kept = {modifier.name for modifier in modifiers if modifier.source == HANDICAP}
    for handicap in who.triggered_handicaps:
        if handicap.name in kept and handicap.type.lower() == "social":
            return Bearing(modifiers, handicap.name)
    return Bearing(modifiers, "")


def _from_target(target: Character | None) -> list[Modifier]:
    """What the target's triggered Handicaps do to a check against them."""
    if not isinstance(target, T13Sheet):
        return []
    return [
        against_bearer(f"{target.name}'s {handicap.name}", target.figures(handicap))
        for handicap in target.triggered_handicaps
    ]


def _use_bonuses(die: Die, bearing: Bearing) -> None:
    """A bonus joins one check. One that was left out is still there for the next."""
    if bearing.has(STRESS_SPENT):
        die.bonus = 0
    if bearing.has(CHI_SPENT):
        die.chi_bonus = 0


def _trial(draft: T13Draft, who: T13Sheet, name: str, terms: CheckTerms) -> Trial:
    die = next(die for die in who.dice if die.name == name)
    bearing = bearing_on(draft, who, [EVERY_ROLL, DIE_CHECKS, checks_of(die)], _from_target(terms.target))
    modifiers = bearing.modifiers
    added = modifiers.total + terms.mod
    typed_mod = f" {signed(terms.mod)}" if terms.mod else ""
    needed = None if terms.vs is None else terms.vs + modifiers.difficulty

    def odds() -> Odds:
        ways = ways_of(die, bearing.rolls_twice)
        scores = Counter({total + added: count for total, count in ways.items()})
        label = f"{who.name}: {die.name} {bearing.dice_in_words(die)}{typed_mod}"
        found = odds_of_total(label, scores, needed)
        return Odds(found.chance, [*found.lines, *bearing.odds_lines()])

    def roll(typed: list[str]) -> tuple[int, str]:
        total, rolled = bearing.throw(draft, die, [whole_number(text) for text in typed])
        score = total + added
        working = f"{die.dice}, {rolled}{modifiers.working}{typed_mod}"
        draft.say(f"{who.name}: {die.name} {working}: Score {number(score)}{against(score, needed)}.")
        bearing.say_the_rest(draft, who)
        _use_bonuses(die, bearing)
        margin = score - (needed or 0)
        draft.emit(Checked(who.id, die.name, margin >= 0, critical=False, margin=margin))
        return score, f"Score {number(score - modifiers.secret_total)}"

    return Trial(odds, roll, bearing.roll_count)


def _checkable(die: Die) -> Checkable:
    detail = f"{die.dice}, +{die.whole_bonus} spent" if die.whole_bonus else die.dice
    return Checkable(die.name, detail)


def _likely_die(scope: T13Scope, who: T13Sheet) -> str:
    """Their die that is selected, or else the first with a bonus for its next check."""
    if scope.selected.get("who") == who.name and scope.selected.get("die"):
        return scope.selected["die"]
    return next((die.name for die in who.dice if die.whole_bonus), "")


CHECKS = Checks(
    names=lambda who: [_checkable(die) for die in who.dice],
    trial=_trial,
    likely=_likely_die,
    is_how_they_attack=lambda who: bool(who.dice),
)
