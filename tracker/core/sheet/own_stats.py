"""The GM's own stats as fields of a sheet."""

import re
from collections.abc import Callable, Iterable

from tracker.core.coerce import choices_of, whole_number
from tracker.core.commands.draft import BaseDraft
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.sheet.fields import (
    NOT_IN_ROSTERS,
    RARE,
    Field,
    Keys,
    Slot,
    assign,
    section,
    since,
)
from tracker.core.sheet.gauges import Gauge
from tracker.core.stored.character import Character, OwnStat
from tracker.core.words import quoted

PREFIX = "stat."
PARTS = (".max", ".refill", ".start")
"""What may follow a stat's name in a field's, and so cannot end that name."""
_NUMBER = re.compile(r"[+−-]?[0-9]+")
_GAUGE = re.compile(r"(?P<level>[0-9]+) ?/ ?(?P<size>[0-9]+)")


def known_stats(cast: Iterable[Character]) -> dict[str, str]:
    """Each name that anyone has, by its folded form."""
    return {fold(stat.name): stat.name for who in cast for stat in who.stats}


def give_stat(draft: BaseDraft, who: Character, name: str, text: str) -> OwnStat:
    """Give a character a stat, as typed.

    A bare number for a gauge sets its level. Anything else replaces what the stat was.
    """
    stat = _found_or_added(draft, who, " ".join(name.split()))
    text = text.strip()
    is_number = _NUMBER.fullmatch(text)
    if gauge := _GAUGE.fullmatch(text):
        stat.value = None
        stat.text = ""
        stat.full = whole_number(gauge["size"])
        _set_level(stat, whole_number(gauge["level"]))
    elif is_number and stat.full:
        _set_level(stat, whole_number(text))
    elif is_number:
        stat.value = whole_number(text)
        stat.text = ""
    else:
        stat.value = None
        stat.text = text
        stat.full = None
        stat.left = None
        stat.start = None
        stat.refill = None
    return stat


def _found_or_added(draft: BaseDraft, who: Character, name: str) -> OwnStat:
    """Their stat of that name. A new one is spelt as the rest of the cast spells it."""
    if fold(name).endswith(PARTS):
        raise Refusal(f'A stat cannot be called "{name}". Leave out the full stop.', "name")
    stat = who.stat(name)
    if stat is None:
        spelling = known_stats(draft.cast.values()).get(fold(name), name)
        stat = OwnStat(name=spelling)
        who.stats.append(stat)
    return stat


def _set_level(stat: OwnStat, level: int) -> None:
    if not stat.full:
        raise Refusal(f"{stat.name} is a gauge, and needs a size of 1 or more. Write it like 2/3.", "value")
    if not 0 <= level <= stat.full:
        fix = f"Give a level in that range, or a new size too, like {abs(level)}/{abs(level)}."
        raise Refusal(f"{stat.name} is a gauge, from 0 to {stat.full}. {fix}", "value")
    stat.fill_to(level)


def _write_stat(draft: BaseDraft, slot: Slot, text: str) -> None:
    if text.strip():
        give_stat(draft, slot.who, slot.key, text)
    else:
        slot.who.stats = [stat for stat in slot.who.stats if stat is not slot.who.stat(slot.key)]


def _numeric_stat(slot: Slot) -> OwnStat:
    stat: OwnStat | None = slot.who.stat(slot.key)
    if stat is None or stat.text:
        raise Refusal(f"Make it a gauge first: stat {quoted(slot.who.name)} {quoted(slot.key)} 3/3")
    return stat


def _write_size(draft: BaseDraft, slot: Slot, text: str) -> None:
    stat = _numeric_stat(slot)
    level = int(stat.now)
    assign(stat, "full", text)
    if stat.full:
        stat.value = None
        stat.fill_to(level)
    else:
        stat.value = level
        stat.left = None
        stat.start = None
        stat.refill = None


def _write_refill(draft: BaseDraft, slot: Slot, text: str) -> None:
    stat = _numeric_stat(slot)
    if text.strip() and not stat.full:
        raise Refusal(f"Only a gauge refills. Write {stat.name} like 3/3.", "refill")
    assign(stat, "refill", text)


def set_start(stat: OwnStat, start: int | None) -> None:
    """Say where a refill puts a gauge, and leave its level as it is."""
    if start is not None and not stat.full:
        raise Refusal(f"Only a gauge has a start. Write {stat.name} like 0/6.", "rising")
    if stat.full:
        level = int(stat.now)
        stat.start = start
        stat.fill_to(level)


def _write_start(draft: BaseDraft, slot: Slot, text: str) -> None:
    set_start(_numeric_stat(slot), whole_number(text) if text.strip() else None)


def _reader_of(name: str) -> Callable[[Slot], object]:
    return lambda slot: getattr(slot.who.stat(slot.key), name, None)


def _gauge_level(who: Character, name: str) -> int | None:
    stat = who.stat(name)
    return int(stat.now) if stat and stat.full else None


def _gauge_size(who: Character, name: str) -> int | None:
    stat = who.stat(name)
    return stat.full if stat else None


def _gauge_names(who: Character) -> list[str]:
    return [stat.name for stat in who.stats if stat.full]


STAT_FIELDS = section(
    "Your own stats",
    *since(
        2,
        Field(
            "stat.*",
            "a number, a gauge like 2/3, or text",
            _reader_of("now"),
            _write_stat,
            spell=lambda slot: str(slot.who.stat(slot.key) or ""),
            label="Stat",
            kind="gauge",
            lifetime="play",
            stores="stats.left",
            gauge=Gauge(now=_gauge_level, most=_gauge_size, most_from=("stat.*.max",)),
            keys=Keys(lambda who: [stat.name for stat in who.stats], open=True, label="Stat"),
        ),
        Field(
            "stat.*.max",
            "the size of that gauge",
            _reader_of("full"),
            _write_size,
            label="Size",
            kind="number",
            stores="stats",
            keys=Keys(_gauge_names, open=True),
            editor=RARE,
            rosters=NOT_IN_ROSTERS,
        ),
        Field(
            "stat.*.refill",
            "when it fills again",
            _reader_of("refill"),
            _write_refill,
            choices=choices_of(OwnStat.model_fields["refill"].annotation),
            label="Refills each",
            stores="stats.refill",
            keys=Keys(_gauge_names, open=True),
        ),
        Field(
            "stat.*.start",
            "where a refill puts it: 0 if it rises, and blank for full",
            _reader_of("start"),
            _write_start,
            label="Starts at",
            kind="number",
            stores="stats.start",
            keys=Keys(lambda who: [stat.name for stat in who.stats if stat.start is not None], open=True),
        ),
    ),
)
