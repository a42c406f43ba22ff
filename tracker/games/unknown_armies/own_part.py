"""What an Unknown Armies player sees of their own character. The GM keeps their Wound Points and Strain."""

from collections.abc import Collection, Iterator
from typing import get_args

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
from tracker.core.names import fold
from tracker.games.unknown_armies.sheet import METERS, MOST_FAILED, MOST_HARDENED, NAME, PASSIONS, Stat
from tracker.games.unknown_armies.skills import BARE_RATING
from tracker.games.unknown_armies.willpower.model import WillpowerSheet

DICE = "d100"


def _strain(who: WillpowerSheet, kept_back: KeptBack) -> OwnLine | None:
    return None if kept_back.any_of("strain") else own_gauge("Strain", who.strain, who.soul, "mind")


def _stats(who: WillpowerSheet) -> Iterator[OwnLine]:
    for stat in get_args(Stat):
        if (level := getattr(who, stat)) is not None:
            yield own_level(stat.title(), level, roll=own_check(stat.title(), DICE))


def _quickness(who: WillpowerSheet, kept_back: KeptBack) -> Iterator[OwnLine]:
    for name, level in (("initiative", who.initiative_skill), ("wit", who.wit_skill)):
        if level is not None and not kept_back.any_of(name):
            yield own_level(name.title(), level)


def _arms(who: WillpowerSheet) -> Iterator[OwnLine]:
    for name, arm in who.arms.items():
        rating = ""
        if skill := who.ua_skills.get(arm.skill):
            rating = str(skill)
        elif bare := BARE_RATING.fullmatch(arm.skill):
            rating = f"{bare[1]}%"
        yield OwnLine(name, rating, note=arm.damage, roll=own_check(name, DICE, start="target"))


def _personality(who: WillpowerSheet) -> Iterator[OwnLine]:
    for name in ("obsession", *PASSIONS, "paradigm"):
        text = getattr(who, name)
        if text and name in who.passions_used:
            yield OwnLine(name.title(), "used", note=text, tone="dim")
        elif text:
            yield OwnLine(name.title(), note=text)


def _skills(who: WillpowerSheet) -> Iterator[OwnLine]:
    for name in sorted(who.ua_skills, key=fold):
        note = "obsession" if name == who.obsession_skill else ""
        yield OwnLine(name, str(who.ua_skills[name]), note=note, roll=own_check(name, DICE))


def _meters(who: WillpowerSheet, kept_back: KeptBack) -> Iterator[OwnLine]:
    if who.mind is None and not any(meter.hardened or meter.failed for meter in who.meters.values()):
        return
    for name in METERS:
        meter = who.meter(name)
        gauges = []
        if not kept_back.any_of(f"{name}.hardened"):
            gauges.append(OwnGauge(meter.hardened, MOST_HARDENED, "", "Hardened", has_notches=True))
        if not kept_back.any_of(f"{name}.failed"):
            gauges.append(OwnGauge(meter.failed, MOST_FAILED, "bad", "Failed", has_notches=True))
        if gauges:
            yield OwnLine(name.title(), gauges=tuple(gauges))


def _groups(who: WillpowerSheet, kept_back: KeptBack) -> list[OwnGroup]:
    return [
        own_group("", [_strain(who, kept_back), *_quickness(who, kept_back)], "vitals"),
        own_group("", [OwnLine("nervous breakdown", tone="bad")] if who.breakdown else [], "tags"),
        own_group("", _stats(who), "tiles"),
        own_group("Weapons", _arms(who)),
        own_group("Passions", _personality(who)),
        own_group("Skills", _skills(who), "grid"),
        own_group("Madness", _meters(who, kept_back), "notches"),
    ]


def _secrets(who: WillpowerSheet, chosen_games: Collection[str]) -> list[str]:
    """Strain; and health, if it is Wound Points. It is for anyone with Body, whatever else they play."""
    secrets = ["strain", "breakdown"]
    is_only_game = all(game == NAME for game in chosen_games) and (who.has_stats or NAME in chosen_games)
    if who.body is not None or is_only_game:
        secrets += ["hp", "temp_hp"]
    return secrets


OWN_PART = OwnPart(_groups, _secrets)
