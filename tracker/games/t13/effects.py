"""What a triggered Handicap does and pays, with its numbers filled in."""

from typing import Literal, NamedTuple

from tracker.core.words import counted
from tracker.games.t13.lookups import STANDINGS, CharacterType, bane_and_ruins, counts_as
from tracker.games.t13.model import Handicap, T13Sheet


class Figures(NamedTuple):
    """A Handicap's numbers as they are counted, so with no fractions."""

    kind: str
    tier: int
    boon: int
    bane: int
    ruins: int

    @property
    def infectious(self) -> bool:
        return (self.kind, self.tier) == ("social", 3)


def figures(who: T13Sheet, handicap: Handicap) -> Figures:
    bane, ruins = map(counts_as, bane_and_ruins(handicap.boon))
    return Figures(handicap.type.lower(), who.tier(handicap), handicap.boon, bane, ruins)


def type_effect(of: Figures) -> str:
    """Blank for a Descendant's own kind of type, which is the GM's to describe."""
    match of.kind:
        case "harmful":
            by_tier = [
                f"Takes {counted(of.ruins, 'Ordeal card')}",
                f"Takes {counted(of.ruins, 'unsoakable Wound card')}",
                f"Takes {counted(of.bane, 'unsoakable Wound')}, each {counted(of.ruins, 'level')} worse",
            ]
        case "heroic":
            slots = f"Fills {counted(of.ruins, 'Proficiency slot')}"
            dice = f"{slots}; −{counted(of.ruins, 'Proficiency die', 'Proficiency dice')}"
            by_tier = [slots, dice, f"{dice}; cannot draw Ordeal cards"]
        case "mystical":
            umbral = f"Umbral of {of.boon if of.tier == 2 else of.bane} on all actions"
            by_tier = [umbral, umbral, f"{umbral}; actions against them get a Nimbed of {of.boon}"]
        case "narrative":
            by_tier = [
                "Crosses or uncrosses the Wyrd Tarot card",
                "Draws no Wyrd Tarot or Yarn cards",
                "Neither draws nor plays Wyrd Tarot or Yarn cards",
            ]
        case "psychological":
            by_tier = ["1-card (Fear) test", "2-card (Terror) test", "3-card (Horror) test"]
        case "social":
            twice = "Rolls or draws twice, keeping the lowest"
            extra = f"{twice}; opponents draw {counted(of.ruins, 'extra Wyrd Tarot or Yarn card')}"
            by_tier = [twice, extra, f"{extra}; Infectious"]
        case _:
            return ""
    return by_tier[of.tier - 1]


def shared_effects(of: Figures, gnarl: bool) -> list[str]:
    """What every type does."""
    timing = {1: [], 2: [f"+{of.bane} RT on all actions"], 3: [f"{of.ruins} GRT at once"]}[of.tier]
    if gnarl:
        timing.append(f"Stress Gnarl: +{of.bane} Stress")
    cost = f"Uses an action; +{of.boon} difficulty, or discard {counted(of.bane, 'Pip')}"
    return [cost, "; ".join(timing)] if timing else [cost]


def cards_called_for(who: T13Sheet, of: Figures) -> int:
    if of.kind == "harmful":
        return of.bane if of.tier == 3 else of.ruins
    if of.infectious:
        return max(sum(figures(who, handicap).infectious for handicap in who.unresolved), 1)
    return of.tier if of.kind == "psychological" else 0


class Pay(NamedTuple):
    amount: int
    coin: Literal["chi", "yarn", "twists"]

    def __str__(self) -> str:
        if self.coin == "twists":
            return counted(self.amount, "Twist")
        return f"{self.amount} {self.coin.title()}"


def pay_for(kind: CharacterType, of: Figures) -> Pay:
    rates = {"grunt": (of.ruins, 1), "mercari": (of.bane, of.ruins), "solo": (of.boon, of.bane)}
    normal, woe = rates[STANDINGS[kind].pay]
    return Pay(woe, "twists") if of.tier == 3 else Pay(normal, "chi")


def may_take_yarn(kind: CharacterType, of: Figures) -> bool:
    return STANDINGS[kind].pay == "solo" and of.tier < 3


def yarn_for(of: Figures) -> Pay:
    return Pay(of.bane, "yarn")
