"""Rolling a Shocked die."""

from typing import Annotated

from tracker.core.commands.apt import Apt
from tracker.core.commands.arguments import Arg, OnForm, Opt
from tracker.core.commands.common_arguments import Roll, Who
from tracker.core.commands.rolls import Rolling
from tracker.core.dice.odds import Odds
from tracker.core.dice.parser import parse_dice
from tracker.core.errors import about
from tracker.core.words import listed, percent
from tracker.games.t13 import rules, stress
from tracker.games.t13.arguments import DiceAction, card_names, die_of, likely_die, own_dice
from tracker.games.t13.cards import DRAW, deal
from tracker.games.t13.model import T13Draft, T13Sheet
from tracker.games.t13.modifiers import SHOCK_ROLLS
from tracker.games.t13.parts import Die, Landing
from tracker.games.t13.rolls import bearing_on


class Shock(DiceAction, Rolling):
    """Roll a Shocked die.

    Its lowest roll ends a Shock. Its highest adds 1 GRT and 1 Stress. Any other ends a Shock, with 1 GRT
    if odd and a Stress Card if even. A roll above the die's Stress also adds a Drama Die.
    """

    verb = "shock"
    title = "Roll Shock"
    key = "K"
    apt = (Apt("does", 1, "{who} rolls for Shock", "shock", lambda moment: moment.who.shocked),)

    who: Who
    die: Annotated[str, Arg("their Shocked die", own_dice, likely_die(lambda die: die.shock))]
    roll: Roll = None
    card: Annotated[str, Opt("the real Stress Card, if one is due", card_names, open=True)] = ""
    drama: Annotated[int | None, Opt("the real Drama Die, if one is due", title="Drama Die")] = None
    name: Annotated[
        str, Opt("what to call a Stress Effect or Trauma", title="Call it", form=OnForm(rare=True))
    ] = ""
    from_: Annotated[
        str,
        Opt("the die that a card relieves first", own_dice, title="Relieved first", form=OnForm(rare=True)),
    ] = ""

    def apply(self, draft: T13Draft) -> None:
        who = draft.who(self.who)
        die = self._allowed(draft, who)
        bearing = bearing_on(draft, who, [SHOCK_ROLLS])
        was_overstressed = bool(who.overstressed_dice)
        held = die.stress
        with about("roll"):
            roll = draft.roll(die.dice, self.roll)
        jolt = _jolt(die, roll)

        results = [_ease(who, die) if jolt.eases else _worsen(draft, who, die)]
        if jolt.grt:
            who.grt += 1
            results.append("+1 GRT")
        if jolt.card:
            results.append("a Stress Card")
        draft.say(f"{who.name}'s Shock roll is {roll} ({jolt.row}): {listed(results)}. {stress.gauge(die)}.")

        if jolt.card:
            with about("card"):
                (card,) = deal(draft, [self.card or DRAW])
            stress.play_stress_card(draft, who, card, self.name, self.from_)
        if jolt.drama:
            with about("drama"):
                face = draft.roll("1d6", self.drama)
            draft.say(
                f"{roll} is above the {held} Stress that it held, so a Drama Die joins the pool: {face}."
            )
            stress.add_drama_dice(draft, who, [face], was_overstressed)
        bearing.say_the_rest(draft, who)

    def odds(self, draft: T13Draft) -> Odds:
        """The chance that the roll ends a Shock."""
        who = draft.who(self.who)
        die = self._allowed(draft, who)
        bearing = bearing_on(draft, who, [SHOCK_ROLLS])

        def chance_of(row: str) -> str:
            return percent(rules.average(die, lambda roll: _jolt(die, roll).row == row))

        eases = rules.average(die, lambda roll: _jolt(die, roll).eases)
        adds_drama = rules.average(die, lambda roll: _jolt(die, roll).drama)
        gained = "Shock" if die.overstressed else "Stress"
        lines = [
            f"−1 Shock {percent(eases)}: alone {chance_of('lowest')} · with 1 GRT {chance_of('odd')}"
            f" · with a Stress Card {chance_of('even')}",
            f"+1 GRT and +1 {gained} {chance_of('highest')}",
            f"A Drama Die as well {percent(adds_drama)}",
            *bearing.odds_lines(),
        ]
        return Odds(eases, lines)

    def _allowed(self, draft: T13Draft, who: T13Sheet) -> Die:
        """The die named, after forbidding one that is not Shocked."""
        die = die_of(who, self.die)
        if not die.shock:
            draft.forbid(f"{who.name}'s {die.name} is not Shocked.")
        return die


def _jolt(die: Die, roll: int) -> rules.Jolt:
    dice = parse_dice(die.dice)
    return rules.shock_roll(roll, dice.lowest, dice.highest, held=die.stress)


def _ease(who: T13Sheet, die: Die) -> str:
    """End one of the die's Shocks, and say so."""
    die.shock = max(die.shock - 1, 0)
    who.last_gain = []
    return "−1 Shock"


def _worsen(draft: T13Draft, who: T13Sheet, die: Die) -> str:
    """Add a point of Stress to the die, or a Shock if it is full, and say which."""
    if die.overstressed:
        stress.land(draft, who, [Landing(die=die.name, shock=1)])
        return "+1 Shock"
    stress.land(draft, who, [Landing(die=die.name, stress=1)])
    return "+1 Stress"
