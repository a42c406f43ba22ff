"""What T13 puts in force: Strains, bonuses, Shock, triggered Handicaps and GRT."""

from collections.abc import Sequence

from tracker.core.stored.modifiers import Modifier
from tracker.core.words import counted, listed
from tracker.games.t13.figures import Figures, type_effect
from tracker.games.t13.lookups import FLAW, NUISANCE, WOE
from tracker.games.t13.parts import Die, Handicap

# The tags of T13's rolls.
DIE_CHECKS = "T13 checks"
SPENDS = "spends"
STRAIN_DICE = "Strain Dice"
SHOCK_ROLLS = "Shock rolls"

# The sources and names that a roll looks for.
HANDICAP = "Handicap"
STRESS_SPENT = "Stress spent"
CHI_SPENT = "Chi spent"
GRT = "GRT"


def checks_of(die: Die) -> str:
    """The tag of a check of that die."""
    return f"the {die.name} die"


def strain_dice_of(die: Die) -> str:
    """The tag of that die, rolled as a Strain Die."""
    return f"{die.name} as a Strain Die"


def of_dice(dice: Sequence[Die]) -> list[Modifier]:
    """Their Strains and Shocks, which the card shows on each die, and what was spent on a next check."""
    modifiers = []
    for die in dice:
        if die.strain:
            modifiers.append(Modifier("Strain", -die.strain, "Stress", (checks_of(die), strain_dice_of(die))))
        if die.bonus:
            modifiers.append(_bonus(STRESS_SPENT, die.bonus, die))
        if die.chi_bonus:
            modifiers.append(_bonus(CHI_SPENT, die.chi_bonus, die))
    if shocked := [die.name for die in dice if die.shock]:
        words = f"by the rules can roll only {listed(shocked, 'or')}, for Shock"
        modifiers.append(Modifier("Shocked", 0, "Stress", (DIE_CHECKS, SPENDS), words=words))
    return modifiers


def _bonus(name: str, amount: int, die: Die) -> Modifier:
    return Modifier(name, amount, "bonus", (checks_of(die),), end="once in this scene")


def of_handicap(handicap: Handicap, figures: Figures) -> list[Modifier]:
    """What a triggered Handicap does to checks, and the part of that which reaches their other rolls."""
    own = type_effect(figures) if figures.lasts else ""
    delay = f"+{figures.bane} RT" if figures.tier == FLAW else ""
    words = "; ".join(filter(None, [own, delay]))
    difficulty = 0 if handicap.pips else figures.boon
    name = handicap.name

    modifiers = [
        Modifier(name, difficulty, HANDICAP, (DIE_CHECKS,), "until cleared", words, is_difficulty=True)
    ]
    if figures.kind == "social":
        modifiers.append(Modifier(name, 0, HANDICAP, (STRAIN_DICE,), words="the lower of two rolls"))
    # A low Shock roll is a good one, and a Handicap never helps.
    on_shock = delay if figures.kind == "social" else words
    modifiers.append(Modifier(name, 0, HANDICAP, (SHOCK_ROLLS,), words=on_shock))
    return [modifier for modifier in modifiers if modifier.amount or modifier.words]


def against_bearer(name: str, figures: Figures) -> Modifier:
    """What a triggered Handicap does to a check against its bearer. It has no words if it does nothing."""
    words = ""
    if figures.kind == "mystical" and figures.tier == WOE:
        words = f"Nimbed of {figures.boon}"
    elif figures.kind == "social" and figures.tier != NUISANCE:
        words = f"may draw {counted(figures.ruins, 'extra Wyrd Tarot or Yarn card')}"
    return Modifier(name, source="target", words=words)


def of_grt(grt: int) -> Modifier:
    """Global Reaction Time, which the card and the order already flag."""
    return Modifier(GRT, touches=(DIE_CHECKS, SPENDS, SHOCK_ROLLS), words=f"cannot act for {grt} more")
