"""What a T13 player sees of their own character.

Moods are left out, since they follow from the Suspense Level and from other characters' Stress.
"""

from collections.abc import Iterator

from tracker.core.manifest.own_sheet import (
    KeptBack,
    OwnGauge,
    OwnGroup,
    OwnLine,
    OwnPart,
    own_check,
    own_gauge,
    own_group,
    own_level,
)
from tracker.core.words import counted
from tracker.games.t13 import status
from tracker.games.t13.figures import type_effect
from tracker.games.t13.lookups import TIER_NAMES, notation
from tracker.games.t13.model import T13Sheet, without_source
from tracker.games.t13.parts import Die, Handicap

MOST_NOTCHES = 24


def _stress_field(die: Die) -> str:
    return f"die.{die.name}.stress"


def _vitals(who: T13Sheet, kept_back: KeptBack) -> Iterator[OwnLine]:
    is_a_die_hidden = any(
        name.startswith("die.") and name.endswith(("stress", "limit")) for name in kept_back
    )
    if who.dice and not is_a_die_hidden:
        yield own_gauge("Stress", who.stress, sum(die.limit for die in who.dice), "warn")
    can_use_chi = bool(who.dice) and not who.descendant
    if (who.chi or can_use_chi) and not kept_back.any_of("chi"):
        yield own_level("Chi", who.chi)
    if who.yarn:
        yield own_level("Yarn", who.yarn)
    if who.twists:
        yield own_level("Twists", who.twists)


def _troubles(who: T13Sheet, kept_back: KeptBack) -> Iterator[OwnLine]:
    if who.shocked:
        yield OwnLine("Shocked", tone="bad")
    if who.grt:
        yield OwnLine(f"GRT {who.grt}", tone="bad")
    for name in who.stress_effects:
        yield OwnLine(name, tone="warn")
    for name in who.traumas:
        yield OwnLine(f"Trauma: {name}", tone="bad")
    if not kept_back.any_of("wounds"):
        for words in status.wound_words(who):
            # The source may be a hidden character, and is a Handicap that players may not know of.
            yield OwnLine(without_source(words), tone="bad")


def _die(die: Die, kept_back: KeptBack) -> OwnLine:
    line = OwnLine(
        f"{die.name} {die.dice}", note=status.die_troubles(die), roll=own_check(die.name, die.dice)
    )
    if kept_back.any_of(_stress_field(die)):
        return line
    gauge = OwnGauge(
        die.stress, die.limit, "bad" if die.cannot_spend else "warn", has_notches=die.limit <= MOST_NOTCHES
    )
    return line._replace(value=str(die.stress), most=str(die.limit), gauges=(gauge,))


def _handicap(who: T13Sheet, handicap: Handicap, kept_back: KeptBack) -> OwnLine:
    tier = who.tier(handicap)
    # The tier follows from a Facet, and would be wrong without it.
    facts = [] if kept_back.any_of("facets") else [f"{TIER_NAMES[tier]} {notation(handicap.boon, tier)}"]
    if handicap.resolved:
        return OwnLine(handicap.name, note=f"now {status.resolved_as(handicap)}", tone="dim")
    if not handicap.triggered:
        return OwnLine(handicap.name, note=" · ".join(filter(None, [*facts, handicap.trigger])))

    # What lasts is listed with all else that is in force.
    figures = who.figures(handicap)
    if not figures.lasts:
        facts.append(type_effect(figures))
    if handicap.pips:
        facts.append(f"Discards {counted(figures.bane, 'Pip')}")
    return OwnLine(handicap.name, "Triggered", note=" · ".join(filter(None, facts)), tone="bad")


def _groups(who: T13Sheet, kept_back: KeptBack) -> list[OwnGroup]:
    return [
        own_group("", _vitals(who, kept_back), "vitals"),
        own_group("", _troubles(who, kept_back), "tags"),
        own_group("Dice, and their Stress", (_die(die, kept_back) for die in who.dice)),
        own_group("Handicaps", (_handicap(who, handicap, kept_back) for handicap in who.handicaps)),
        own_group("Facets", (own_level(name, boon) for name, boon in who.facets.items()), "tiles"),
    ]


def _betrayed_by(who: T13Sheet, kept_back: KeptBack) -> Iterator[str]:
    """A total that is hidden can be added up from its parts."""
    if kept_back.any_of("stress"):
        yield from map(_stress_field, who.dice)
    if kept_back.any_of("shocked"):
        yield from (f"die.{die.name}.shock" for die in who.dice)
    if kept_back.any_of("rt"):
        yield from (f"handicap.{handicap.name}.triggered" for handicap in who.handicaps)


OWN_PART = OwnPart(_groups, betrayed_by=_betrayed_by)
