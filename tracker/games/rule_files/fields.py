"""A rule file's stats, gauges and conditions, as fields of a sheet."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from tracker.core.coerce import join_items, split_items, to_text, whole_number
from tracker.core.errors import Refusal
from tracker.core.names import suggestion
from tracker.core.sheet.fields import RARE, Field, Slot
from tracker.core.sheet.gauges import Gauge, change_in_words
from tracker.core.stored.character import Character, OwnStat
from tracker.games.rule_files.book import DAMAGE_LISTS, Book, RuleDraft, key_of
from tracker.games.rule_files.changing import drop_stat, keep_stat, put_condition, put_gauge
from tracker.games.rule_files.damage import type_meant
from tracker.games.rule_files.format.model import DeclaredCondition, DeclaredGauge, DeclaredStat, RuleFile
from tracker.games.rule_files.numbers import SheetNumbers, effect_of, stat_of

_LEVELS_IN_WORDS = {"": "0", "false": "0", "no": "0", "true": "1", "yes": "1"}
_SHORTEST_WORD = 4
"""A shorter name is taken for an abbreviation, and shown in capitals."""


def _title(name: str) -> str:
    """A name as the card shows it: AC, DEX save, Hit dice."""
    first, *others = name.split("_")
    is_abbreviation = len(first) < _SHORTEST_WORD and (not others or others[0] == "save")
    return " ".join([first.upper() if is_abbreviation else first.capitalize(), *others])


def _shown(book: Book, read: Callable[[SheetNumbers], int | None]) -> Callable[[Slot], int | str | None]:
    """Reads a number. A sheet is drawn whatever is wrong with it, so a refusal becomes the value."""

    def read_slot(slot: Slot) -> int | str | None:
        try:
            return read(SheetNumbers(book, slot.session, slot.who))
        except Refusal as refusal:
            return str(refusal)

    return read_slot


def _measure(
    book: Book, read: Callable[[SheetNumbers], int | None]
) -> Callable[[Character, str], int | None]:
    """Reads a gauge's level or size from the sheet alone. It gives None if that cannot be worked out."""

    def read_sheet(who: Character, key: str) -> int | None:
        with suppress(Refusal):
            return read(SheetNumbers(book, None, who))
        return None

    return read_sheet


def _stat_field(book: Book, stat: DeclaredStat, section: str) -> Field:
    def write(draft: RuleDraft, slot: Slot, text: str) -> None:
        if text.strip():
            keep_stat(slot.who, OwnStat(name=stat.name, value=whole_number(text)))
        else:
            drop_stat(slot.who, stat.name)

    return Field(
        stat.name,
        f"blank is {stat.formula.text}",
        _shown(book, lambda numbers: numbers(stat.name)),
        write,
        spell=lambda slot: str(stat_of(slot.who, stat.name) or ""),
        label=_title(stat.name),
        section=section,
        kind="number",
        seen="owner",
        sources=book.reached_from(stat.formula.names),
    )


def _gauge_field(book: Book, gauge: DeclaredGauge, section: str) -> Field:
    def level(numbers: SheetNumbers) -> int | None:
        return numbers(gauge.name) if numbers.size(gauge) else None

    def size_for(draft: RuleDraft, who: Character) -> int:
        size = SheetNumbers(book, draft.session, who).size(gauge)
        if not size:
            raise Refusal(f"{who.name} has no {gauge.name}: its size is {gauge.size.text}, which comes to 0.")
        return size

    def write(draft: RuleDraft, slot: Slot, text: str) -> None:
        if not text.strip():
            drop_stat(slot.who, gauge.name)
            return
        size = size_for(draft, slot.who)
        typed, _, typed_size = text.partition("/")
        if not 0 <= whole_number(typed) <= size or (typed_size and whole_number(typed_size) != size):
            raise Refusal(f"It runs from 0 to {size}. The rule file gives its size, as {gauge.size.text}.")
        drop_stat(slot.who, gauge.name)
        put_gauge(draft, book, slot.who, gauge, whole_number(typed))

    def change(draft: RuleDraft, who: Character, amount: int) -> str:
        size = size_for(draft, who)
        now = SheetNumbers(book, draft.session, who)(gauge.name)
        return put_gauge(draft, book, who, gauge, now + amount) or change_in_words(now, now, size)

    def spell(slot: Slot) -> str:
        stat = stat_of(slot.who, gauge.name)
        return to_text(stat.now) if stat else ""

    return Field(
        gauge.name,
        f"from 0 to {gauge.size.constant}" if gauge.size.constant else "a gauge, sized by the rules",
        _shown(book, level),
        write,
        spell=spell,
        label=_title(gauge.name),
        section=section,
        kind="gauge",
        lifetime="play",
        gauge=Gauge(
            _measure(book, level), _measure(book, lambda numbers: numbers.size(gauge)), change=change
        ),
        seen=gauge.seen,
        sources=book.reached_from([gauge.name]) - {gauge.name},
    )


def _condition_field(book: Book, condition: DeclaredCondition, section: str) -> Field:
    name = condition.name

    def level(who: Character, key: str = "") -> int:
        effect = effect_of(who, name)
        return effect.level if effect else 0

    def write(draft: RuleDraft, slot: Slot, text: str) -> None:
        wanted = whole_number(_LEVELS_IN_WORDS.get(text.strip().lower(), text))
        if not 0 <= wanted <= condition.levels:
            raise Refusal(f"Its level runs from 0 to {condition.levels}.")
        put_condition(draft, book, slot.who, name, wanted)

    def change(draft: RuleDraft, who: Character, amount: int) -> str:
        old = level(who)
        put_condition(draft, book, who, name, old + amount)
        return change_in_words(old, level(who), condition.levels)

    return Field(
        name,
        condition.text or "a condition",
        lambda slot: level(slot.who),
        write,
        spell=lambda slot: to_text(level(slot.who) or None),
        section=section,
        kind="number",
        lifetime="play",
        gauge=Gauge(
            level, lambda who, key: condition.levels, change=change if condition.levels > 1 else None
        ),
        editor=RARE,
    )


def _list_field(book: Book, name: str, section: str) -> Field:
    def read(slot: Slot) -> list[str]:
        stat = stat_of(slot.who, name)
        return split_items(stat.text) if stat else []

    def write(draft: RuleDraft, slot: Slot, text: str) -> None:
        items = []
        for item in split_items(text):
            kind = type_meant(book, item)
            if not kind and " " not in item:
                raise Refusal(f'There is no damage type "{item}". {suggestion(item, book.damage.types)}')
            if not kind and key_of(item) not in map(key_of, read(slot)):
                draft.remark(f'"{item}" is more than a damage type, so it is shown but not applied.')
            items.append(kind or item)
        if items:
            keep_stat(slot.who, OwnStat(name=name, text=join_items(items)))
        else:
            drop_stat(slot.who, name)

    return Field(name, "damage types", read, write, section=section, kind="list", choices=book.damage.types)


def fields_of(book: Book, file: RuleFile) -> Iterator[Field]:
    """The fields that one of the book's files declares."""
    for stat in file.stats.values():
        yield _stat_field(book, stat, "Stats")
    for gauge in file.gauges.values():
        if not gauge.of_table:
            yield _gauge_field(book, gauge, "Gauges")
    if file.damage is book.damage and book.damage.types:
        for name in DAMAGE_LISTS:
            yield _list_field(book, name, "Damage")
    for condition in file.conditions.values():
        yield _condition_field(book, condition, "Conditions")
