"""Reading a file's numbers: its stats, terms, gauges and conditions."""

from collections.abc import Collection, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple, get_args

from tracker.core.stored.character import Refill
from tracker.core.words import listed
from tracker.games.rule_files.format import limits
from tracker.games.rule_files.format.formulas import RuleFormula
from tracker.games.rule_files.format.model import DeclaredCondition, DeclaredGauge, DeclaredStat, Seen
from tracker.games.rule_files.format.scope import RESERVED, Declared, FormulaScope
from tracker.games.rule_files.format.values import FileValue

_KINDS = {"stats": "stat", "terms": "term", "gauges": "gauge", "conditions": "condition"}
_GAUGE_KEYS = ("size", "start", "refill", "permanent", "of", "seen")


class FileNumbers(NamedTuple):
    """All the numbers that a file declares."""

    stats: dict[str, DeclaredStat]
    terms: dict[str, RuleFormula]
    gauges: dict[str, DeclaredGauge]
    conditions: dict[str, DeclaredCondition]


def read_numbers(top: Mapping[str, FileValue], declared: Declared, taken: Collection[str]) -> FileNumbers:
    """Read the file's numbers, and note their names in `declared`."""
    entries = _declare(top, declared, taken)
    gauge_parts = {}
    for name, entry in entries.items():
        if declared.numbers[name] == "gauge":
            gauge_parts[name] = entry.parts(_GAUGE_KEYS)
            if gauge_parts[name]["of"].choice(("table", "character")) == "table":
                declared.table_gauges.add(name)

    scope = FormulaScope(declared)
    numbers = FileNumbers({}, {}, {}, {})
    for name, entry in entries.items():
        kind = declared.numbers[name]
        if kind == "condition":
            numbers.conditions[name] = _condition(name, entry)
        elif kind == "gauge":
            if isinstance(entry.value, dict) and (gauge := _gauge(name, gauge_parts[name], scope)):
                numbers.gauges[name] = gauge
        elif formula := scope.formula(entry):
            if kind == "stat":
                numbers.stats[name] = DeclaredStat(name, formula)
            else:
                numbers.terms[name] = formula
    _check_chains(_dependencies(numbers), entries)
    return numbers


def _declare(
    top: Mapping[str, FileValue], declared: Declared, taken: Collection[str]
) -> dict[str, FileValue]:
    """Each number's entry. They are all named before any is read, so that their order does not matter."""
    entries = {}
    for table, kind in _KINDS.items():
        for name, entry in top[table].named(limits.ENTRIES).items():
            if name in declared.numbers:
                entry.fault(f'There is already a {declared.numbers[name]} called "{name}". Rename one.')
                continue
            if name in RESERVED or name in taken:
                entry.fault(f'"{name}" already means something at every table. Choose another name.')
            elif declared.host and name in declared.host.numbers:
                entry.fault(f'The game that this is for already has "{name}". Choose another name.')
            declared.numbers[name] = kind
            entries[name] = entry
    return entries


def _condition(name: str, entry: FileValue) -> DeclaredCondition:
    parts = entry.parts(("text", "levels"))
    return DeclaredCondition(name, parts["text"].text(), parts["levels"].whole(1, limits.LEVELS, default=1))


def _gauge(name: str, parts: Mapping[str, FileValue], scope: FormulaScope) -> DeclaredGauge | None:
    size = scope.formula(parts["size"].needed("size = 6"))
    start = scope.formula(parts["start"])
    refill = parts["refill"].choice(get_args(Refill))
    seen: Seen = parts["seen"].choice(get_args(Seen)) or "gm"
    is_permanent = parts["permanent"].flag()
    if is_permanent and refill:
        parts["refill"].fault("A permanent gauge is never refilled. Take out refill, or permanent.")
    of_table = name in scope.declared.table_gauges
    if of_table:
        _check_of_table(parts["size"], size, scope.declared)
        _check_of_table(parts["start"], start, scope.declared)
        if seen == "owner":
            parts["seen"].fault("A gauge of the table has no owner. Choose gm or all.")
        if refill == "turn":
            parts["refill"].fault("The table takes no turn. Choose round, scene, session, break or day.")
    if size is None:
        return None
    if size.constant is not None and size.constant < 1:
        parts["size"].fault("A gauge needs a size of 1 or more.")
    elif start and start.constant is not None:
        is_too_high = size.constant is not None and start.constant > size.constant
        if start.constant < 0 or is_too_high:
            parts["start"].fault(f"A gauge starts from 0 to its size, which is {size.text}.")
    return DeclaredGauge(name, size, start, refill, of_table, seen, is_permanent)


def _check_of_table(written: FileValue, formula: RuleFormula | None, declared: Declared) -> None:
    names = formula.names - declared.table_gauges if formula else ()
    if personal := sorted(name for name in names if declared.has_number(name)):
        written.fault(f"A gauge of the table cannot read a character's {listed(personal)}. Give a number.")


def _dependencies(numbers: FileNumbers) -> dict[str, list[str]]:
    """For each number that is worked out from others, the names that it reads."""
    reads = {name: stat.formula.names for name, stat in numbers.stats.items()}
    reads |= {name: term.names for name, term in numbers.terms.items()}
    reads |= {name: gauge.names for name, gauge in numbers.gauges.items()}
    return {name: sorted(names) for name, names in reads.items() if names}


def _check_chains(reads: dict[str, list[str]], entries: Mapping[str, FileValue]) -> None:
    """Report each ring of numbers that depend on each other, and each chain of them that is too long."""
    while ring := _ring_in(reads):
        first = next(name for name in entries if name in ring)
        if len(ring) == 1:
            entries[first].fault("This depends on itself. Take its name out of its own formula.")
        else:
            names = listed(name for name in entries if name in ring)
            entries[first].fault(f"The numbers {names} depend on each other. Make one a plain number.")
        for name in ring:
            del reads[name]

    lengths: dict[str, int] = {}
    for name in TopologicalSorter(reads).static_order():
        lengths[name] = max((lengths[read] + 1 for read in reads.get(name, ())), default=0)
        if lengths[name] == limits.CHAIN + 1:
            fix = "Work it out more directly."
            entries[name].fault(f"At most {limits.CHAIN} formulas may each depend on the next. {fix}")


def _ring_in(reads: Mapping[str, list[str]]) -> set[str]:
    try:
        TopologicalSorter(reads).prepare()
    except CycleError as error:
        return set(error.args[1])
    return set()
