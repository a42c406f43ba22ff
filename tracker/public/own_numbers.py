"""The numbers that a rule file shows to a character's own player, or to everyone."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from tracker.cast.fields import SheetEntry, declared_fields
from tracker.core.names import fold
from tracker.core.sheet.own_stats import PREFIX
from tracker.core.stored.character import out_of
from tracker.public.in_the_open import (
    without_secret_clocks,
    without_secret_effects,
)
from tracker.session import Member, Session


class OwnNumber(NamedTuple):
    """One of a rule file's numbers, as a player sees it."""

    name: str
    label: str
    value: int
    size: int | None
    """None for a stat."""


def own_numbers(session: Session, who: Member) -> list[OwnNumber]:
    """The stats and gauges that their own player may see."""
    seen = _seen_by(session, who, ("owner", "all"))
    return [OwnNumber(entry.name, entry.title, value, size) for entry, value, size in seen]


def open_gauges(session: Session, who: Member) -> Iterator[tuple[SheetEntry, str]]:
    """Their gauges that everyone sees. An NPC's is shown only once it has moved."""
    for entry, value, size in _seen_by(session, who, ("all",)):
        if who.pc or entry.text(session, who):
            yield entry, out_of(value, size)


def _seen_by(
    session: Session, who: Member, readers: Collection[str]
) -> Iterator[tuple[SheetEntry, int, int | None]]:
    """Each number that those readers may see, with its value and any size.

    It is worked out without their secret effects and the table's secret clocks. It is left out if it is
    hidden from their own player, or is worked out from something that is.
    """
    declared = declared_fields(session).values()
    secrets = {field.name for field in declared if field.seen == "gm" and field.kind == "gauge"}
    secrets -= set(who.revealed)
    secrets |= {fold(name).removeprefix(PREFIX) for name in who.withheld}
    fields = [field for field in declared if field.seen in readers]
    fields = [field for field in fields if secrets.isdisjoint({field.name, *field.sources})]
    if not fields:
        return
    table = without_secret_clocks(session.table)
    who = without_secret_effects(who)
    for field in fields:
        entry = SheetEntry(field)
        value = entry.read(table, who)
        if isinstance(value, int):
            yield entry, value, field.gauge.most(who, "") if field.gauge else None
