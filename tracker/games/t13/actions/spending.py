"""Spending Stress on a roll, and mending what that costs."""

from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from tracker.core.commands.apt import Apt, AptMoment
from tracker.core.commands.arguments import Arg, Opt
from tracker.core.commands.common_arguments import Rolls, Who, Whom
from tracker.core.commands.rolls import Rolling
from tracker.core.dice.odds import Odds
from tracker.core.errors import Refusal, about
from tracker.core.model import Positive
from tracker.core.words import counted, percent
from tracker.games.t13 import rules, stress
from tracker.games.t13.arguments import DiceAction, die_of, likely_die, own_dice, typed_die
from tracker.games.t13.model import T13Draft, T13Scope, T13Sheet
from tracker.games.t13.modifiers import SPENDS, STRAIN_DICE, strain_dice_of
from tracker.games.t13.parts import Die
from tracker.games.t13.rolls import Bearing, bearing_on


def _pay_for(who: T13Sheet, die: Die, spent: rules.Spent) -> str:
    """Leave the die as the spend does, and say what that cost it."""
    die.stress = spent.left
    who.last_gain = []
    if not spent.strained:
        return "No Strain"
    die.strain += 1
    return "A Strain too many, so a Shock" if stress.spill(die) else "1 Strain"


def _spendable(die: Die) -> int:
    return 0 if die.cannot_spend else die.stress


def _has_some_to_spend(moment: AptMoment) -> bool:
    return any(map(_spendable, moment.who.dice))


class Spend(DiceAction, Rolling):
    """Spend a die's Stress to improve a roll.

    Less than its Stress-Strain Limit gives +2 Score or +1 Pip a point, and a Strain. That limit or more
    rolls it as a Strain Die, which takes a Strain only if it comes to less than the spend. The bonus joins
    their next check of that die in this scene.
    """

    verb = "spend"
    title = "Spend Stress"
    key = "o"
    apt = (Apt("does", 3, "{who} spends Stress", "spend", _has_some_to_spend),)

    who: Who
    die: Annotated[str, Arg("one of their dice", own_dice, likely_die(_spendable))]
    amount: Annotated[Positive, Arg("how much Stress")]
    roll: Rolls = []
    pips: Annotated[bool, Opt("a small spend goes on a card, not a check", title="As Pips")] = False

    def apply(self, draft: T13Draft) -> None:
        who = draft.who(self.who)
        die = self._allowed(draft, who)
        bearing = self._bearing(draft, who, die)
        if self.amount < die.strain_limit:
            spent = rules.small_spend(die, self.amount, draft.session.rules.small_spend_strains)
            result = self._small_bonus(spent)
        else:
            with about("roll"):
                roll, rolled = bearing.throw(draft, die, self.roll)
            spent = rules.strain_die(die, self.amount, roll + bearing.modifiers.total)
            result = f"+{spent.bonus} Score (Strain Die {die.dice} {rolled}{bearing.modifiers.working})"

        shed = die.stress - spent.left
        kept = min(self.amount, die.stress) - shed
        price = _pay_for(who, die, spent)
        draft.value = spent.bonus
        draft.say(f"{who.name} spends {self.amount} Stress: {result}. {price}: {stress.gauge(die)}.")
        if kept:
            amount = f"only {shed}" if shed else "nothing"
            limit = f"the Stress-Strain Limit, {die.strain_limit}"
            draft.say(f"That sheds {amount}: with no Strain, Stress stops at {limit}.")
        if spent.bonus and not self.pips:
            die.bonus += spent.bonus
            draft.say(stress.bonus_line(who, die))
        bearing.say_the_rest(draft, who)

    def odds(self, draft: T13Draft) -> Odds:
        """The chance that the spend costs no Strain."""
        who = draft.who(self.who)
        die = self._allowed(draft, who)
        bearing = self._bearing(draft, who, die)

        def result(roll: int) -> rules.Spent:
            return rules.strain_die(die, self.amount, roll + bearing.modifiers.total)

        if self.amount < die.strain_limit:
            spent = rules.small_spend(die, self.amount, draft.session.rules.small_spend_strains)
            strain = Fraction(spent.strained)
            bonus = f"No roll: {self._small_bonus(spent)}"
        else:
            strain = rules.average(die, lambda roll: result(roll).strained, bearing.rolls_twice)
            mean = rules.average(die, lambda roll: result(roll).bonus, bearing.rolls_twice)
            bonus = f"Strain Die {bearing.dice_in_words(die)}: +{float(mean):.1f} on average"
        risk = "A Shock (it is Fully Strained)" if die.fully_strained else "A Strain"
        chances = f"{risk} {percent(strain)} · none {percent(1 - strain)}"
        return Odds(1 - strain, [chances, bonus, *bearing.odds_lines()])

    def _bearing(self, draft: T13Draft, who: T13Sheet, die: Die) -> Bearing:
        tags = [SPENDS]
        if self.amount >= die.strain_limit:
            tags += [STRAIN_DICE, strain_dice_of(die)]
        return bearing_on(draft, who, tags)

    def _small_bonus(self, spent: rules.Spent) -> str:
        pips = f"+{counted(self.amount, 'Pip')}"
        return pips if self.pips else f"+{spent.bonus} Score or {pips}"

    def _allowed(self, draft: T13Draft, who: T13Sheet) -> Die:
        """The die named, after forbidding a spend that it cannot make."""
        die = die_of(who, self.die)
        if die.cannot_spend:
            state = "Shocked" if die.shock else "Overstressed"
            draft.forbid(f"{who.name}'s {die.name} is {state}, so it cannot spend on a roll.")
        if self.amount > die.stress:
            draft.forbid(f"{who.name}'s {die.name} holds only {die.stress} Stress.")
        if self.pips and self.amount >= die.strain_limit:
            raise Refusal(
                f"Only a spend under {die.strain_limit} gives Pips. Spend less, or leave pips off.", "pips"
            )
        return die

    @classmethod
    def preview(cls, scope: T13Scope) -> list[str]:
        die = typed_die(scope)
        if die is None or scope.values.get("amount"):
            return []
        return [f"{stress.gauge(die)}: spending {die.strain_limit} or more rolls a Strain Die"]


class _Damage(NamedTuple):
    """A die's Strains or its Shocks, and the Chi that would mend them."""

    points: int
    cost: int


def _damage(die: Die) -> dict[str, _Damage]:
    return {
        "strain": _Damage(die.strain, rules.strain_cost(die.strain)),
        "shock": _Damage(die.shock, rules.shock_cost(die.shock)),
    }


def _likely_damage(scope: T13Scope) -> str:
    die = typed_die(scope)
    return "shock" if die and die.shock else "strain"


def _has_some_to_mend(moment: AptMoment) -> bool:
    return any(die.strain or die.shock for die in moment.who.dice)


class Mend(DiceAction):
    """Heal all of a die's Strains, or buy off all its Shocks.

    n Strains cost Value(n) Chi, and n Shocks cost Value(Value(n)). Rest is free.
    """

    verb = "mend"
    also_called = "repair"
    title = "Mend die"
    key = "m"
    apt = (Apt("done to", 4, "Mend a die of {who}'s", "mend", _has_some_to_mend),)

    who: Whom
    die: Annotated[str, Arg("one of their dice", own_dice, likely_die(lambda die: die.strain or die.shock))]
    what: Annotated[Literal["strain", "shock"], Arg("which to mend", suggest=_likely_damage, title="Mend")]
    rest: Annotated[bool, Opt("by resting, for no Chi", title="By resting")] = False

    def apply(self, draft: T13Draft) -> None:
        for who in draft.everyone(self.who):
            die = die_of(who, self.die)
            count, cost = _damage(die)[self.what]
            if not count:
                raise Refusal(f"{who.name}'s {die.name} has no {self.what.title()} to mend.", "what")
            damage = counted(count, self.what.title())
            means = "by resting"
            if not self.rest:
                paid = stress.pay_chi(draft, who, cost, f"Mending {damage}")
                means = f"for {paid}"
            setattr(die, self.what, 0)
            who.last_gain = []
            draft.say(f"{who.name} mends {damage} {means}: {stress.gauge(die)}.")

    @classmethod
    def preview(cls, scope: T13Scope) -> list[str]:
        die = typed_die(scope)
        if die is None:
            return []
        return [
            f"{counted(count, what.title())}: {stress.price(cost)}, or free with rest"
            for what, (count, cost) in _damage(die).items()
            if count
        ]
