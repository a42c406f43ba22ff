"""A Handicap's numbers, and its effects in words with those numbers filled in."""

from typing import NamedTuple

from tracker.core.words import counted
from tracker.games.t13.lookups import FLAW, NUISANCE, WOE

FEAR_TESTS = {NUISANCE: "Fear", FLAW: "Terror", WOE: "Horror"}


class Figures(NamedTuple):
    """A Handicap's numbers as they are counted, so with no fractions."""

    kind: str
    tier: int
    boon: int
    bane: int
    ruins: int

    @property
    def infectious(self) -> bool:
        return self.kind == "social" and self.tier == WOE

    @property
    def lasts(self) -> bool:
        """Whether its type's effect goes on while it is triggered, rather than happening once."""
        if self.kind == "narrative":
            return self.tier != NUISANCE
        return self.kind in ("heroic", "mystical", "social")

    @property
    def worsens_wounds(self) -> bool:
        return self.kind == "harmful" and self.tier == WOE


def type_effect(figures: Figures) -> str:
    """What its type does at its tier. Blank for a Descendant's own type, which the GM describes."""
    match figures.kind:
        case "harmful":
            levels = counted(figures.ruins, "level")
            by_tier = [
                f"Takes {counted(figures.ruins, 'Ordeal card')}",
                f"Takes {counted(figures.ruins, 'unsoakable Wound card')}",
                f"Takes {counted(figures.bane, 'unsoakable Wound')}, each {levels} worse",
            ]
        case "heroic":
            slots = f"Fills {counted(figures.ruins, 'Proficiency slot')}"
            dice = f"{slots}; −{counted(figures.ruins, 'Proficiency die', 'Proficiency dice')}"
            by_tier = [slots, dice, f"{dice}; cannot draw Ordeal cards"]
        case "mystical":
            size = figures.boon if figures.tier == FLAW else figures.bane
            umbral = f"Umbral of {size} on all actions"
            by_tier = [umbral, umbral, f"{umbral}; actions against them get a Nimbed of {figures.boon}"]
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
            extra = f"{twice}; opponents draw {counted(figures.ruins, 'extra Wyrd Tarot or Yarn card')}"
            by_tier = [twice, extra, f"{extra}; Infectious"]
        case _:
            return ""
    return by_tier[figures.tier - 1]


def shared_effects(figures: Figures, gnarl: bool, in_pips: bool) -> list[str]:
    """What a Handicap of any type does. `in_pips` says that they have chosen to discard."""
    pips = counted(figures.bane, "Pip")
    cost = f"Uses an action; +{figures.boon} difficulty, or discard {pips}"
    if in_pips:
        cost = f"Uses an action; discards {pips} of Ordeal cards"
    extras = []
    if figures.tier == FLAW:
        extras.append(f"+{figures.bane} RT on all actions")
    elif figures.tier == WOE:
        extras.append(f"{figures.ruins} GRT at once")
    if gnarl:
        extras.append(f"Stress Gnarl: +{figures.bane} Stress")
    return [cost, "; ".join(extras)] if extras else [cost]
