"""What a seated player may see of their own character. Like the public view, it is built field by field."""

from collections.abc import Iterator

from tracker.core.manifest.own_sheet import (
    KeptBack,
    OwnGauge,
    OwnGroup,
    OwnLine,
    OwnRoll,
    OwnSheet,
    Tone,
    own_gauge,
    own_group,
)
from tracker.core.names import fold
from tracker.core.sheet.own_stats import PREFIX
from tracker.core.stored.modifiers import EVERY_ROLL, Modifier
from tracker.core.words import listed
from tracker.public.kept_back import kept_back_from, own_parts, without_secrets
from tracker.public.own_declared import declared_groups
from tracker.session import Member, Session

__all__ = ["OwnGauge", "OwnGroup", "OwnLine", "OwnRoll", "OwnSheet", "own_sheet", "sources_of_sheet"]


def sources_of_sheet(session: Session, who_id: str) -> tuple[object, ...]:
    """All that a sheet is made from. While these are equal, so is the sheet."""
    session = session.table
    clocks = session.chronicle.clocks if session.rule_files.kept else None  # A formula may read an open one.
    return session.cast.get(who_id), session.chronicle.games, session.rule_files, clocks


def own_sheet(session: Session, who_id: str) -> OwnSheet | None:
    """The sheet of that PC, as their player sees it. Nobody else has one."""
    session = session.table
    whole = session.cast.get(who_id)
    if whole is None or not whole.pc:
        return None
    parts = own_parts(session)
    kept_back = kept_back_from(whole, parts, session.chronicle.games)
    who = without_secrets(whole, kept_back)

    vitals = list(_health(who, kept_back))
    if "health_word" in whole.revealed and whole.health_word:
        vitals.append(OwnLine("Health", whole.health_word))
    tags = list(_effects(who))
    of_games = []
    built_in = [group for part in parts for group in part.groups(who, kept_back)]
    for group in [*built_in, *declared_groups(session, who)]:
        if group.shape == "vitals":
            vitals += group.lines
        elif group.shape == "tags" and not group.title:
            tags += group.lines
        else:
            of_games.append(group)

    # What has no end is part of the sheet, and is shown there.
    in_force = [_in_force(who, modifier) for modifier in who.modifiers() if modifier.end]
    groups = [
        own_group("", sorted(vitals, key=lambda line: not line.gauges), "vitals"),
        own_group("", tags, "tags"),
        own_group("In force", in_force, "brief"),
        *of_games,
        own_group("From the GM", _revealed_stats(who)),
        own_group("Notes", map(OwnLine, who.notes)),
    ]
    return OwnSheet(who.public_name, tuple(group for group in groups if group.lines))


def _health_tone(now: int, most: int) -> Tone:
    if now * 4 <= most:
        return "bad"
    return "warn" if now * 2 <= most else "good"


def _health(who: Member, kept_back: KeptBack) -> Iterator[OwnLine]:
    if who.health is not None and not kept_back.any_of("hp"):
        most = None if kept_back.any_of("max_hp") else who.full_health
        yield own_gauge("HP", who.health, most, _health_tone(who.health, most or 0))
    if who.temp_hp:
        yield OwnLine("Temporary", f"+{who.temp_hp}", tone="good")


def _effects(who: Member) -> Iterator[OwnLine]:
    if who.out:
        yield OwnLine("out", tone="bad")
    for effect in who.effects:
        yield OwnLine(effect.with_level, tone="mind")


def _in_force(who: Member, modifier: Modifier) -> OwnLine:
    facts = []
    if modifier.amount:
        facts.append("on every roll" if EVERY_ROLL in modifier.touches else f"on {listed(modifier.touches)}")
    if not who.effect(modifier.name):  # The rounds that an effect has left are the GM's to know.
        facts.append(modifier.end.replace(" their ", " your "))
    note = ": ".join(filter(None, [", ".join(facts), modifier.words]))
    tone: Tone = "good" if modifier.helps else "bad"
    return OwnLine(modifier.name, modifier.amount_in_words, note=note, tone=tone)


def _revealed_stats(who: Member) -> Iterator[OwnLine]:
    revealed = set(map(fold, who.revealed))
    for stat in who.stats:
        if fold(PREFIX + stat.name) not in revealed:
            continue
        if stat.full:
            yield own_gauge(stat.name, int(stat.now), stat.full)
        elif stat.text:
            yield OwnLine(stat.name, note=stat.text)
        else:
            yield OwnLine(stat.name, str(stat))
