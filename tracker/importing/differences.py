"""What an update changed on a sheet, and putting back what it dropped."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tracker.cast.fields import SheetEntry, entries
from tracker.core import limits
from tracker.core.coerce import to_text
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.sheet.fields import Field, Slot
from tracker.core.sheet.gauges import GaugeLevel
from tracker.core.words import listed
from tracker.ruleset import ruleset_of
from tracker.session import Member, Session

LONGEST_VALUE = 30
LONGEST_NAME = 60
MOST_NAMES = 40


class SheetItem(NamedTuple):
    """A field of a sheet, or one entry in it."""

    field: Field
    name: str = ""
    place: int = 0
    """Where the entry stands in its list."""

    @property
    def key(self) -> str:
        """What stands for it in a character's list of what updates must keep."""
        return f"{self.field.stores}.{fold(self.name)}"[: limits.TEXT]


@dataclass
class Differences:
    """How a newer sheet differs from the old one. As text, it is the report of that."""

    changed: list[str] = field(default_factory=list)
    added: list[SheetItem] = field(default_factory=list)
    dropped: list[SheetItem] = field(default_factory=list)
    lasting: set[str] = field(default_factory=set)
    """The folded names of the entries that both sheets have."""

    def names(self, items: list[SheetItem]) -> str:
        """Those items, listed in words. A trait stands for its level and its note."""
        names = [self._name(item) for item in items]
        return listed(dict.fromkeys(names), most=MOST_NAMES)

    def _name(self, item: SheetItem) -> str:
        title = _title(item.field)
        if fold(item.name) in self.lasting:  # Only a detail of it has come or gone, so say which.
            return f"{_short(item.name)} ({title.lower()})"
        return _short(item.name) or title

    def __str__(self) -> str:
        clauses = list(self.changed)
        if self.added:
            clauses.append(f"added {self.names(self.added)}")
        if self.dropped:
            clauses.append(f"dropped {self.names(self.dropped)}")
        return "; ".join(clauses)


def compare(session: Session, old: Member, new: Member) -> Differences:
    """What differs between two sheets of one character, leaving aside what play changes."""
    found = Differences()
    for sheet_field in ruleset_of(new).fields.values():
        if not _is_compared(sheet_field):
            continue
        if sheet_field.keys:
            _compare_keyed(found, sheet_field, session, old, new)
        else:
            _compare_plain(found, sheet_field, session, old, new)
    _compare_stats(found, old, new)
    return found


def cut_to_fit(old: Member, new: Member) -> list[str]:
    """Each count from play, such as Strain, that the newer sheet had no room for, and what it has become."""
    counts = [count for count in ruleset_of(new).fields.values() if _is_count_from_play(count)]
    earlier = {entry.name: _level(entry, old) for entry in entries(old, counts)}
    cuts = []
    for entry in entries(new, counts):
        before = earlier.get(entry.name)
        after = _level(entry, new)
        if before and after and after.now < before.now:
            cuts.append(f"{entry.title} {before.now} → {after.now}")
    return cuts


def _is_count_from_play(sheet_field: Field) -> bool:
    """Health and the GM's own gauges are not: they keep what was lost from them."""
    if sheet_field.lifetime != "play" or sheet_field.stores.startswith("stats"):
        return False
    return sheet_field.gauge is not None and sheet_field.gauge.least == 0


def _level(entry: SheetEntry, who: Member) -> GaugeLevel | None:
    assert entry.field.gauge
    return entry.field.gauge.level(who, entry.key)


def with_parts(new: Member, old: Member, parts: list[SheetItem]) -> Member:
    """`new`, with those parts of `old` put back."""
    if not parts:
        return new
    sheet = new.model_dump()
    earlier = old.model_dump()
    for part in parts:
        name = part.field.stores
        if not part.name:
            sheet[name] = earlier[name]
        elif isinstance(earlier[name], dict):
            sheet[name].setdefault(part.name, earlier[name][part.name])
        else:
            sheet[name].append(earlier[name][part.place])
    return new.model_validate(sheet)


def _is_compared(sheet_field: Field) -> bool:
    if sheet_field.lifetime != "sheet" or not sheet_field.write or not sheet_field.stores:
        return False
    return not sheet_field.stores.startswith("stats")  # `_compare_stats` has those.


def _compare_plain(
    found: Differences, sheet_field: Field, session: Session, old: Member, new: Member
) -> None:
    before = sheet_field.read(Slot(session, old))
    after = sheet_field.read(Slot(session, new))
    if isinstance(before, list | dict) and isinstance(after, list | dict):
        _compare_entries(found, sheet_field, _entries(before), _entries(after))
    elif before is not None and after is None:
        found.dropped.append(SheetItem(sheet_field))
    elif before != after:
        found.changed.append(_change(_title(sheet_field), before, after))


def _compare_stats(found: Differences, old: Member, new: Member) -> None:
    for stat in new.stats:
        earlier = old.stat(stat.name)
        before = (earlier.full or earlier.now) if earlier else None
        after = stat.full or stat.now
        if before != after:
            found.changed.append(_change(stat.name, before, after))


def _entries(value: list[Any] | Mapping[str, Any]) -> list[tuple[str, Any]]:
    """Each name with its value. The items of a list are names alone."""
    if isinstance(value, Mapping):
        return list(value.items())
    return [(to_text(item), None) for item in value]


def _compare_entries(
    found: Differences, sheet_field: Field, before: list[tuple[str, Any]], after: list[tuple[str, Any]]
) -> None:
    old_values = {fold(name): value for name, value in before}
    new_values = {fold(name): value for name, value in after}
    in_an_earlier_field = set(found.lasting)
    found.lasting |= old_values.keys() & new_values.keys()

    for place, (name, _) in enumerate(before):
        if fold(name) not in new_values:
            found.dropped.append(SheetItem(sheet_field, name, place))

    for name, value in after:
        if fold(name) not in old_values:
            found.added.append(SheetItem(sheet_field, name))
        elif old_values[fold(name)] != value:
            label = _short(name)
            if fold(name) in in_an_earlier_field:
                label += f" ({_title(sheet_field).lower()})"
            found.changed.append(_change(label, old_values[fold(name)], value))


def _compare_keyed(
    found: Differences, sheet_field: Field, session: Session, old: Member, new: Member
) -> None:
    """Where the key names a die or the like, only those on both sheets can be read."""
    assert sheet_field.keys
    old_keys = list(sheet_field.keys.of(old))
    new_keys = list(sheet_field.keys.of(new))
    for key in dict.fromkeys([*old_keys, *new_keys]):
        if not sheet_field.any_key and not (key in old_keys and key in new_keys):
            continue
        before = _read_if_there(sheet_field, session, old, key)
        after = _read_if_there(sheet_field, session, new, key)
        if sheet_field.any_key and after is None and key in getattr(old, sheet_field.stores, ()):
            found.dropped.append(SheetItem(sheet_field, key))
        elif before != after:
            found.changed.append(_change(f"{_short(key)} {_title(sheet_field)}", before, after))


def _read_if_there(sheet_field: Field, session: Session, who: Member, key: str) -> Any:
    """A location may have gone with its hit table."""
    try:
        return sheet_field.read(Slot(session, who, key))
    except Refusal:
        return None


def _title(sheet_field: Field) -> str:
    if sheet_field.name.startswith("max_"):  # A sheet's HP is its full health.
        return sheet_field.name.removeprefix("max_").upper()
    return sheet_field.title


def _change(label: str, before: Any, after: Any) -> str:
    was = _spelt(before)
    now = _spelt(after)
    if max(len(was), len(now)) > LONGEST_VALUE:
        return f"{label} changed"
    return f"{label} {was} → {now}"


def _spelt(value: Any) -> str:
    words = map(to_text, value.values()) if isinstance(value, Mapping) else [to_text(value)]
    return " ".join(filter(None, words)) or "none"


def _short(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
