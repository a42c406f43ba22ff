"""Changing the numbers that a rule file can change, each within its limits."""

import re
from contextlib import suppress

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.order.going_out import kill, set_out
from tracker.core.sheet.effects import put_on, take_off
from tracker.core.sheet.fields import Slot
from tracker.core.sheet.gauges import GaugeLevel, change_in_words
from tracker.core.sheet.health import DEAD, set_health
from tracker.core.stored.base_session import Clock
from tracker.core.stored.character import Character, Effect, OwnStat
from tracker.games.rule_files.book import Book, RuleDraft, key_of, label_of
from tracker.games.rule_files.format.model import DeclaredGauge
from tracker.games.rule_files.numbers import SheetNumbers, Situation, clock_of, effect_of, stat_of
from tracker.games.rule_files.step import NOBODY, PutOff, notes_of

_SOME_DICE = re.compile(r"(?i)(?P<count>[0-9]{0,6}) ?d(?P<sides>[0-9]{1,6})")


def put(draft: RuleDraft, book: Book, who: Character | None, name: str, wanted: int) -> str:
    """Bring a number as near to that value as it can go. Returns the words for that, or a blank."""
    wanted = min(max(wanted, -limits.NUMBER), limits.NUMBER)
    if book.is_of_table(name):
        return _put_clock(draft, book, book.gauges[name], wanted)
    if who is None:
        raise Refusal(f"{name} belongs to a character, and this rule is about nobody.")
    if name in book.gauges:
        change = put_gauge(draft, book, who, book.gauges[name], wanted)
        return f"{label_of(name)} {change}" if change else ""
    if name in book.conditions:
        return put_condition(draft, book, who, name, wanted)
    if name in ("out", "dead"):
        return put_standing(draft, who, name, wanted)
    if name == "hp":
        return _put_health(draft, who, wanted)
    return _put_plain(draft, book, who, name, wanted)


def _put_plain(draft: RuleDraft, book: Book, who: Character, name: str, wanted: int) -> str:
    """Change a stat, temporary health, or a number of a built-in game."""
    old = SheetNumbers(book, draft.session, who)(name)
    if wanted == old:
        return ""
    if name == "temp_hp":
        who.temp_hp = max(wanted, 0)
    elif name in book.stats:
        keep_stat(who, OwnStat(name=name, value=wanted))
    else:
        _put_borrowed(draft, book, who, name, wanted - old)
    new = SheetNumbers(book, draft.session, who)(name)
    return f"{label_of(name)} {change_in_words(old, new)}" if new != old else ""


def _put_borrowed(draft: RuleDraft, book: Book, who: Character, name: str, change: int) -> None:
    """Change a built-in game's number as `adjust` would, so that its own rules follow."""
    field = book.borrowed[name]
    slot = Slot(draft.session, who)
    if field.gauge and field.gauge.change:
        field.gauge.change(draft, who, change)
    elif field.write:
        level = field.gauge.level(who) if field.gauge else None
        field.write(draft, slot, str(level.moved_by(change) if level else field.read(slot) + change))
    else:
        raise Refusal(f"{name} is worked out from other fields, so no rule can change it.")


def keep_stat(who: Character, stat: OwnStat) -> None:
    """Put a stat on their sheet, in the place and the spelling of any that it replaces."""
    if old := stat_of(who, stat.name):
        stat.name = old.name
        who.stats[who.stats.index(old)] = stat
    else:
        who.stats.append(stat)


def drop_stat(who: Character, name: str) -> None:
    """Take off their sheet whatever holds that declared name."""
    if old := stat_of(who, name):
        who.stats.remove(old)


def _store_gauge(who: Character, gauge: DeclaredGauge, numbers: SheetNumbers, level: int) -> None:
    """A gauge is on the sheet only while it is away from its start."""
    start = numbers.start(gauge)
    if level == start:
        drop_stat(who, gauge.name)
        return
    if gauge.is_permanent:
        # A plain number is part of the sheet, so `refresh` leaves it and the library keeps it.
        keep_stat(who, OwnStat(name=gauge.name, value=level))
        return
    stat = OwnStat(name=gauge.name, full=numbers.size(gauge), left=level, refill=gauge.refill)
    if gauge.start:
        stat.start = start
    keep_stat(who, stat)


def put_gauge(draft: RuleDraft, book: Book, who: Character, gauge: DeclaredGauge, wanted: int) -> str:
    """Move a character's gauge, and give the change as `2 → 4 of 6`. Blank if it stays."""
    numbers = SheetNumbers(book, draft.session, who)
    size = numbers.size(gauge)
    if not size:
        return ""
    old = numbers(gauge.name)
    level = min(max(wanted, 0), size)
    notes_of(draft).note_excess(who.id, gauge.name, wanted - level)
    _store_gauge(who, gauge, numbers, level)
    return change_in_words(old, level, size) if level != old else ""


def _split_dice(book: Book, who: Character, gauge: DeclaredGauge, stat: OwnStat) -> None:
    """Read a roster's `hit_dice` of 5d10 as 5, with a `hit_die` of 10; and so for any such pair of names."""
    written = _SOME_DICE.fullmatch(stat.text)
    die = gauge.name.removesuffix("dice") + "die"
    if written and die in book.stats:
        keep_stat(who, OwnStat(name=die, value=int(written["sides"])))
        drop_stat(who, gauge.name)
        if written["count"]:
            count = int(written["count"])
            keep_stat(who, OwnStat(name=gauge.name, value=count))
            if name := _missing_size(book, who, gauge):  # Five Hit Dice mean level 5.
                keep_stat(who, OwnStat(name=name, value=count))


def _missing_size(book: Book, who: Character, gauge: DeclaredGauge) -> str:
    """The one stat that a gauge's size is worked out from, if their sheet lacks it; or a blank."""
    sizes = [name for name in gauge.size.names if name in book.stats]
    return sizes[0] if len(sizes) == 1 and stat_of(who, sizes[0]) is None else ""


def _keep_whole(numbers: SheetNumbers, who: Character, gauge: DeclaredGauge, stat: OwnStat) -> None:
    """Make room for a gauge that was written as 3/5, or as 5, if its size is simply a stat that they lack."""
    name = _missing_size(numbers.book, who, gauge)
    if not name:
        return
    size = numbers.size(gauge)
    wanted = stat.full or max(stat.value or 0, size)
    if wanted == size:
        return
    # Two values are tried, since a size that goes up by steps may agree with one by chance.
    trials = (wanted, wanted + 1)
    if all(Situation(numbers, {name: trial, "pc": 1}).value(gauge.size) == trial for trial in trials):
        keep_stat(who, OwnStat(name=name, value=wanted))


def refit_gauges(draft: RuleDraft, book: Book, who: Character) -> None:
    """Bring the gauges on a sheet in line with their formulas, however they got there."""
    before = draft.before.cast.get(who.id)
    for stat in list(who.stats):
        gauge = book.gauges.get(key_of(stat.name))
        if gauge is None or gauge.of_table:
            continue
        _split_dice(book, who, gauge, stat)
        # One that cannot be worked out is kept as it is, and refuses whatever step next needs it.
        with suppress(Refusal):
            if before is None or stat not in before.stats:
                _keep_whole(SheetNumbers(book, draft.session, who), who, gauge, stat)
            numbers = SheetNumbers(book, draft.session, who)
            if numbers.size(gauge):
                _store_gauge(who, gauge, numbers, numbers(gauge.name))


def clock_for(draft: RuleDraft, book: Book, gauge: DeclaredGauge) -> Clock:
    """The clock of one of the table's gauges, ready to edit. It is started if it is not there."""
    if draft.session.chronicle.preparing:
        raise Refusal(f"That would move {gauge.name}, which belongs to the table. Go back with: prepare off")
    chronicle = draft.edit(draft.session.chronicle)
    clock = clock_of(draft.session, gauge.name)
    if clock is None:
        numbers = SheetNumbers(book, None, None)
        size = max(numbers.size(gauge), 1)
        clock = Clock(name=gauge.name, size=size, ticks=numbers.start(gauge), open=gauge.seen == "all")
        chronicle.clocks.append(clock)
    return clock


def _put_clock(draft: RuleDraft, book: Book, gauge: DeclaredGauge, wanted: int) -> str:
    """Move one of the table's gauges."""
    clock = clock_for(draft, book, gauge)
    old = clock.ticks
    clock.ticks = min(max(wanted, 0), clock.size)
    notes_of(draft).note_excess(NOBODY, gauge.name, wanted - clock.ticks)
    if clock.ticks == old:
        return ""
    return f"{label_of(gauge.name)} {change_in_words(old, clock.ticks, clock.size)}"


def put_condition(draft: RuleDraft, book: Book, who: Character, name: str, wanted: int) -> str:
    """Give them a condition at that level, or with 0 take it off."""
    most = book.conditions[name].levels
    effect = effect_of(who, name)
    level = min(max(wanted, 0), most)
    if wanted > most:
        notes_of(draft).note_excess(who.id, name, wanted - most)
    if level == (effect.level if effect else 0):
        return ""
    if effect and not level:
        take_off(draft, who, effect.name)
        return f"no longer {label_of(name)}"
    if effect:
        effect.level = level
    else:
        put_on(draft, who, Effect(name=label_of(name), level=level))
    return f"{label_of(name)} {level}" if most > 1 else label_of(name)


def _put_health(draft: RuleDraft, who: Character, wanted: int) -> str:
    if who.health is None:
        return ""
    health = GaugeLevel(who.health, 0 if draft.session.rules.hp_floor else None, who.full_health)
    level = health.moved_by(wanted - health.now)
    if wanted < level:
        notes_of(draft).note_excess(who.id, "hp", wanted - level)
    return f"HP {set_health(who, level)}" if level != health.now else ""


def put_standing(draft: RuleDraft, who: Character, name: str, wanted: int) -> str:
    """Put them out or bring them back; or kill them, or take that back."""
    is_so = who.out if name == "out" else who.effect(DEAD) is not None
    if is_so == (wanted > 0):
        return ""
    notes = notes_of(draft)
    if notes.is_turning:
        notes.put_off.append(PutOff(who.id, name, wanted))
    elif name == "out":
        set_out(draft, [who], out=not is_so)
    elif is_so:
        take_off(draft, who, DEAD)
    else:
        kill(draft, [who])
    if not is_so:
        draft.recount(who, f"is {name}")
    return f"no longer {name}" if is_so else name
