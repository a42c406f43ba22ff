"""A revealed field in the players' words: its label, and its value with any maximum."""

from collections.abc import Mapping

from tracker.cast.fields import SheetEntry, titles_of
from tracker.core.coerce import to_text
from tracker.core.names import fold
from tracker.core.sheet.gauges import Gauge
from tracker.core.sheet.own_stats import PREFIX
from tracker.core.words import number
from tracker.session import Member, Session


def fact_of(session: Session, who: Member, entry: SheetEntry) -> tuple[str, str]:
    """Its label and its value, with none of the spelling that `set` takes."""
    label = entry.title.replace(": ", " ")
    gauge = entry.field.gauge
    level = gauge.level(who, entry.key) if gauge else None
    if gauge and level and level.most and not _is_maximum_hidden(who, entry, gauge):
        return label, str(level)
    if entry.name == "revealed":
        return label, ", ".join(titles_of(who, who.revealed, session))
    value = entry.read(session, who)
    if isinstance(value, str) and isinstance(getattr(who, entry.field.stores, None), list):
        return label, value.replace("=", " ")  # A list that is read as it would be set.
    return label, _in_words(value)


def _is_maximum_hidden(who: Member, entry: SheetEntry, gauge: Gauge) -> bool:
    """Whether the GM has hidden a field that this gauge's maximum comes from."""
    hidden = {fold(name).removeprefix(PREFIX) for name in who.withheld}
    for source in (*gauge.most_from, *entry.field.sources):
        if fold(source.replace("*", entry.key)).removeprefix(PREFIX) in hidden:
            return True
    return False


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return number(value)
    if isinstance(value, Mapping):
        return "; ".join(f"{name} {_in_words(item)}".strip() for name, item in value.items())
    if isinstance(value, list):
        return "; ".join(map(_in_words, value))
    return to_text(value)
