"""Reading what an outcome or a rule does, and the rules themselves."""

from collections.abc import Collection, Mapping

from tracker.core.sheet.refilling import MINUTES_OF_REST
from tracker.games.rule_files.format import limits
from tracker.games.rule_files.format.formulas import RuleFormula, parse_formula, plain_name
from tracker.games.rule_files.format.model import (
    BUILT_IN_NUMBERS,
    CHANGEABLE_NUMBERS,
    CHECK,
    DAMAGE,
    MOMENTS,
    REST,
    Happenings,
    TriggeredRule,
)
from tracker.games.rule_files.format.scope import Declared, FormulaScope
from tracker.games.rule_files.format.values import FileValue, advice

HAPPENING_KEYS = Happenings._fields
_MOMENTS_OF_THE_TABLE = ("round_start", "scene_end", "session_end", REST)
_GIVEN_BY_A_NUMBER = ("was", "change", "excess")
_GIVEN_BY_DAMAGE = ("amount", "was", "excess", "critical")
_GIVEN_BY_A_REST = ("minutes",)
_GIVEN_BY_A_CHECK = ("success", "critical", "margin")


def read_happenings(parts: Mapping[str, FileValue], scope: FormulaScope) -> Happenings:
    """What the keys of an outcome or a rule say is to happen."""
    declared = scope.declared
    rolls = _named_with_formulas(parts["roll"], scope, "table", declared.tables)
    return Happenings(
        set=_changes(parts["set"], scope),
        add=_changes(parts["add"], scope),
        hurt=scope.formula(parts["hurt"]),
        due=_named_with_formulas(parts["due"], scope, "action", declared.actions),
        target_due=_named_with_formulas(parts["target_due"], scope, "action", declared.actions),
        roll={name: modifier or parse_formula("0") for name, modifier in rolls.items()},
        refill=parts["refill"].choice(tuple(MINUTES_OF_REST)),
        say=scope.wording(parts["say"]),
        tell=scope.wording(parts["tell"]),
    )


def is_one_of(name: str, kind: str, names: Collection[str], written: FileValue) -> bool:
    """Whether the file has something of that kind and name. It is a fault if not."""
    if name and name not in names:
        fix = advice(name, names) or f"Declare it under [{kind}s.{name}]."
        written.fault(f'There is no {kind} called "{name}". {fix}')
    return name in names


def _changes(written: FileValue, scope: FormulaScope) -> dict[str, RuleFormula]:
    changes = {}
    for name, entry in written.named(limits.PARTS).items():
        if fault := _why_unchangeable(name, scope.declared):
            entry.fault(fault)
        elif formula := scope.formula(entry):
            changes[name] = formula
    return changes


def _why_unchangeable(name: str, declared: Declared) -> str:
    if name == "target":
        return "Only the character's own numbers, and the table's, can be changed."
    if not declared.has_number(name):
        return f'There is no number called "{name}". {advice(name, declared.readable)}'
    if declared.numbers.get(name) == "term":
        return "This is a term, which is always worked out. Change what it reads, or make it a stat."
    if name in declared.numbers or name in CHANGEABLE_NUMBERS:
        return ""
    if name in BUILT_IN_NUMBERS or (declared.host and name not in declared.host.changeable):
        return "This can be read, but a rule file cannot change it."
    return ""


def _named_with_formulas(
    written: FileValue, scope: FormulaScope, kind: str, names: Collection[str]
) -> dict[str, RuleFormula | None]:
    """Actions or tables, each with a formula or `true`. A name alone, or a list of them, has no formula."""
    chosen: dict[str, RuleFormula | None] = {}
    if not isinstance(written.value, dict):
        for item in written.items(limits.PARTS):
            name = plain_name(item.needed(f"the name of the {kind}").text())
            if is_one_of(name, kind, names, item):
                chosen[name] = None
        return chosen
    for name, entry in written.named(limits.PARTS).items():
        if entry.truth() is False:
            entry.fault("Give true, a number or a formula, or leave it out.")
        elif is_one_of(name, kind, names, entry):
            chosen[name] = None if entry.truth() else scope.formula(entry)
    return chosen


def read_rule(written: FileValue, declared: Declared) -> TriggeredRule | None:
    """One of [[rules]]. None if it is not a table."""
    parts = written.parts(("on", "when", *HAPPENING_KEYS))
    if not isinstance(written.value, dict):
        return None
    on = plain_name(parts["on"].needed('on = "damage"').text())
    if on.startswith(CHECK):
        on = CHECK + on.removeprefix(CHECK).strip()
    given = _given_by(on, parts["on"], declared)
    scope = FormulaScope(declared, given)
    when = scope.formula(parts["when"])
    happenings = read_happenings(parts, scope)
    if parts["target_due"]:
        parts["target_due"].fault("A rule has no target. Use due, or put this in an action's outcome.")
    does_something = any(parts[key] for key in HAPPENING_KEYS)
    has_a_misspelt_key = len(written.value) > sum(map(bool, parts.values()))
    if not does_something and not has_a_misspelt_key:
        written.fault("This rule does nothing. Give it set, add, hurt, due, roll, refill, say or tell.")

    is_on_the_table = on in _MOMENTS_OF_THE_TABLE or on in declared.table_gauges
    is_personal = _is_personal(when, happenings, impersonal={*declared.table_gauges, *given})
    return TriggeredRule(on, when, happenings, of_table=is_on_the_table and not is_personal)


def _is_personal(when: RuleFormula | None, happenings: Happenings, impersonal: set[str]) -> bool:
    """Whether a rule reads, changes or names a character. The `impersonal` numbers are nobody's."""
    used = {*happenings.set, *happenings.add}
    if when:
        used |= when.names
    for formula in happenings.formulas:
        used |= formula.names
    names_someone = any(wording.roles for wording in happenings.wordings)
    return bool(used - impersonal or names_someone or happenings.hurt or happenings.due or happenings.refill)


def _given_by(on: str, written: FileValue, declared: Declared) -> tuple[str, ...]:
    """The names that a rule's occasion gives to its formulas."""
    if on == REST:
        return _GIVEN_BY_A_REST
    if on in MOMENTS:
        return ()
    if on == DAMAGE:
        return _GIVEN_BY_DAMAGE
    if on.startswith(CHECK):
        _check_the_check(on.removeprefix(CHECK), written, declared)
        return _GIVEN_BY_A_CHECK
    if on and declared.has_number(on):
        return _GIVEN_BY_A_NUMBER
    if on:
        written.fault(f'A rule cannot be on "{on}". {advice(on, [DAMAGE, *MOMENTS, *declared.readable])}')
    # Any of these may have been meant, so none of them is a further fault.
    return (*_GIVEN_BY_A_NUMBER, *_GIVEN_BY_DAMAGE, *_GIVEN_BY_A_CHECK, *_GIVEN_BY_A_REST)


def _check_the_check(check: str, written: FileValue, declared: Declared) -> None:
    if check in declared.actions:
        written.fault("That is this file's own action. Put what happens in its outcomes.")
    elif not declared.is_house_rule:
        written.fault('Only a house rule can answer a check. Name its game at the top, like for = "gurps".')
    elif not check:
        written.fault('Name the check, like on = "check:fright".')
    elif declared.host and declared.host.checks:
        known = declared.host.checks
        if check.replace(" ", "_") not in known:
            written.fault(f'That game has no check called "{check}". {advice(check, known)}')
