"""The cards that a triggered Handicap draws, and what it pays."""

from typing import Literal, NamedTuple

from tracker.core.words import counted
from tracker.games.t13.figures import Figures
from tracker.games.t13.lookups import STANDINGS, WOE, CharacterType
from tracker.games.t13.model import T13Sheet

Coin = Literal["chi", "yarn", "twists"]
"""Each is an attribute of the sheet."""


def cards_called_for(who: T13Sheet, figures: Figures) -> int:
    """How many cards a trigger of this Handicap draws."""
    if figures.kind == "harmful":
        return figures.bane if figures.tier == WOE else figures.ruins
    if figures.infectious:
        infections = sum(who.figures(handicap).infectious for handicap in who.unresolved)
        return max(infections, 1)
    if figures.kind == "psychological":
        return figures.tier
    return 0


class Pay(NamedTuple):
    """An amount of Chi, Yarn or Twists."""

    amount: int
    coin: Coin

    def __str__(self) -> str:
        if self.coin == "twists":
            return counted(self.amount, "Twist")
        return f"{self.amount} {self.coin.title()}"


def earn(who: T13Sheet, pay: Pay) -> int:
    """Add to what they hold, and give their new total."""
    total: int = getattr(who, pay.coin) + pay.amount
    setattr(who, pay.coin, total)
    return total


def pay_for(kind: CharacterType, figures: Figures) -> Pay:
    """What a trigger pays that type of character: Twists for a Woe, and otherwise Chi."""
    rate = STANDINGS[kind].pay
    if figures.tier == WOE:
        twists = {"grunt": 1, "mercari": figures.ruins, "solo": figures.bane}
        return Pay(twists[rate], "twists")
    chi = {"grunt": figures.ruins, "mercari": figures.bane, "solo": figures.boon}
    return Pay(chi[rate], "chi")


def may_take_yarn(kind: CharacterType, figures: Figures) -> bool:
    """Whether that type of character may be paid in Yarn instead."""
    return STANDINGS[kind].pay == "solo" and figures.tier != WOE


def yarn_for(figures: Figures) -> Pay:
    """What a trigger pays someone who takes Yarn."""
    return Pay(figures.bane, "yarn")
