"""The parts of a card that belong to no game, and the part of a game that draws none of its own."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from tracker.cast.fields import SheetEntry, filled
from tracker.core.coerce import split_items
from tracker.core.dice.parser import is_dice
from tracker.core.sheet.dues import dues_of
from tracker.core.sheet.fields import Field
from tracker.core.sheet.gauges import GaugeLevel
from tracker.core.sheet.health import HEALTH
from tracker.core.stored.character import Effect, OwnStat
from tracker.core.stored.modifiers import EVERY_ROLL, Modifier
from tracker.core.stored.waiting import Waiting
from tracker.core.words import listed, number, quoted, signed
from tracker.session import Member, Session
from tracker.ui.card.entries import (
    BAR,
    CardPart,
    Entry,
    Group,
    Opens,
    Retype,
    adjusting,
    check,
    field,
    groups,
)
from tracker.ui.card.setting import CardSection
from tracker.ui.draw.elements import by_identity, gauge, health_style
from tracker.ui.draw.text import Line

NOTE = "✎"


def meter(level: GaugeLevel, style: str) -> Line:
    """A gauge's bar and figures; or the figure alone, if it has no maximum."""
    if not level.most:
        return ((number(level.now), "bold"),)
    bar = gauge(level.now, level.most, BAR, style)
    return *bar, (f" {number(level.now)}", "bold"), (f"/{level.most}", "")


@by_identity
def health(who: Member) -> tuple[Entry, ...]:
    """Their health bar, and any temporary points."""
    level = HEALTH.level(who)
    if level is None:
        return ()
    bar = meter(level, health_style(level.now, level.most or 0))
    own = Entry("HP", bar, edit=field("hp", level.now), steps=("heal 1", "hurt 1"))
    extra = Entry("Temporary", ((f"+{who.temp_hp}", "accent bold"),), edit=field("temp_hp", who.temp_hp))
    return (own, extra) if who.temp_hp else (own,)


def _effect(effect: Effect) -> Entry:
    facts = [
        effect.end if effect.rounds else "",
        f"{effect.damage} damage a turn" if effect.damage else "",
        "secret" if effect.secret else "",
    ]
    detail = ", ".join(filter(None, facts))
    name = f"{effect.with_level} {signed(effect.mod)}" if effect.mod else effect.with_level
    return Entry(
        "",
        ((name, "warn"), (f" {detail}" if detail else "", "dim")),
        edit=Opens("reeffect", "rounds", (("name", effect.name),)),
        remove=f"clear {quoted(effect.name)}",
    )


def _modifier(who: Member, modifier: Modifier) -> Entry:
    """A modifier in full. One that an effect brings is edited and cleared as that effect is."""
    style = "good" if modifier.helps else "bad"
    rolls = "" if EVERY_ROLL in modifier.touches else f" on {listed(modifier.touches)},"
    value = (
        (f"{modifier.name} {modifier.amount_in_words}".rstrip(), style),
        (f"{rolls} {modifier.source}, {modifier.end}", "dim"),
        (f": {modifier.words}" if modifier.words else "", ""),
    )
    effect = who.effect(modifier.name)
    return _effect(effect)._replace(value=value) if effect else Entry("", value)


@by_identity
def state(who: Member) -> tuple[Group, ...]:
    """What ails them, in brief; and then what is in force, which a short card may have no room for."""
    ailments = []
    for mark in who.marks():
        if mark.is_flag:
            remove = f"clear {quoted(mark.name)}" if mark.clear else ""
            ailments.append(Entry("", ((mark.name, "accent" if mark.is_choice else "bad"),), remove=remove))
    ailments += map(_effect, who.effects)
    # What has no end is part of the sheet, and is shown there.
    in_force = tuple(_modifier(who, modifier) for modifier in who.modifiers() if modifier.end)
    return groups(Group("Effects", tuple(ailments), rank=1), Group("In force", in_force, "rows", rank=5))


def _due(due: Waiting) -> Entry:
    entry = Entry("", ((f"{due.title}?", "warn bold"),), remove=f"waive {quoted(due.name)}")
    return entry if due.rule else entry._replace(roll=check(due.name))


def _dues(session: Session, who: Member) -> tuple[Group, ...]:
    """The rolls that they owe, each name once."""
    by_name = {due.name: due for due in dues_of(session, who.id)}
    return groups(Group("Due", tuple(map(_due, by_name.values())), rank=1))


def _own_stat(stat: OwnStat) -> Entry:
    name = quoted(stat.name)
    value: Line = ((str(stat), "bold"),)
    if stat.full:
        value = *gauge(int(stat.now), stat.full, min(stat.full, BAR), "accent"), (f" {stat}", "bold")
    return Entry(
        stat.name,
        (*value, (f" each {stat.refill}" if stat.refill else "", "dim")),
        roll=check(stat.name) if is_dice(stat.text) else None,
        edit=Retype(f"stat {name} ", str(stat)),
        steps=None if stat.text else adjusting(name),
        remove=f"unstat {name}",
    )


def _notes(title: str, notes: Sequence[str], *, rank: int, is_theirs: bool) -> Group:
    whose = () if is_theirs else (("who", ""),)
    entries = (
        Entry(
            "",
            ((f"{NOTE} ", "accent"), (note, "")),
            edit=Opens("renote", given=(*whose, ("number", str(place)))),
            remove=f"unnote number={place}",
            is_theirs=is_theirs,
        )
        for place, note in enumerate(notes, 1)
    )
    return Group(title, tuple(entries), "rows", rank)


@by_identity
def own(who: Member, shown_above: frozenset[str]) -> tuple[Group, ...]:
    """The GM's stats and notes."""
    stats = [_own_stat(stat) for stat in who.stats if stat.name not in shown_above]
    if dice := who.init_dice:
        stats.append(Entry("Initiative", ((dice, "bold"),), edit=field("init_dice", dice)))
    return groups(Group("Stats", tuple(stats), rank=2), _notes("Notes", who.notes, rank=2, is_theirs=True))


def scene(session: Session) -> tuple[Group, ...]:
    """The notes on the scene, which end every card."""
    return _scene(tuple(session.chronicle.scene().notes))


@lru_cache(4)
def _scene(notes: tuple[str, ...]) -> tuple[Group, ...]:
    return groups(_notes("", notes, rank=5, is_theirs=False))


def _of_field(entry: SheetEntry, text: str) -> Entry:
    label = " ".join(filter(None, [entry.key, entry.field.title]))
    shown = text
    if entry.field.kind == "switch":
        shown = {"true": "yes", "false": "no"}.get(text, text)
    elif entry.field.kind == "list":
        shown = ", ".join(item.replace("=", " ") for item in split_items(text))
    return Entry(label, ((shown, "bold"),), edit=field(entry.name, text))


def of_fields(session: Session, who: Member, fields: Iterable[Field]) -> tuple[Group, ...]:
    """The part of a game that draws none of its own: whichever of its fields are filled in, by section."""
    sections: dict[str, list[Entry]] = {}
    for entry, text in filled(session, who, fields):
        sections.setdefault(entry.field.section, []).append(_of_field(entry, text))
    return tuple(Group(title, tuple(entries)) for title, entries in sections.items())


def card_of(session: Session, who: Member, games: Iterable[tuple[str, CardPart]]) -> tuple[CardSection, ...]:
    """A whole card: their gauges and troubles, then a section for each game, then the GM's own additions."""
    gauges = health(who)
    of_games = []
    shown: frozenset[str] = frozenset()
    for title, part in games:
        others = []
        for group in part(session, who):
            shown = group.own_stats or shown
            if group.rank == 0:
                gauges += group.entries
            else:
                others.append(group)
        of_games.append(CardSection(title, tuple(others)))

    first = CardSection("", (*groups(Group("", gauges, rank=0)), *_dues(session, who), *state(who)))
    return first, *of_games, CardSection("", own(who, shown))
