"""Reading a file's actions."""

from collections.abc import Mapping

from tracker.core.limits import NAME, NUMBER
from tracker.games.rule_files.format import limits
from tracker.games.rule_files.format.formulas import RuleFormula, plain_name
from tracker.games.rule_files.format.happenings import HAPPENING_KEYS, is_one_of, read_happenings
from tracker.games.rule_files.format.model import ActionOutcome, DeclaredAction
from tracker.games.rule_files.format.scope import RESERVED, Declared, FormulaScope
from tracker.games.rule_files.format.values import FileValue, advice

_ACTION_KEYS = (
    *("title", "text", "like", "when", "ask", "target", "cost"),
    *("dice", "bonus", "vs", "advantage", "disadvantage", "outcomes"),
)
_OUTCOME_KEYS = ("name", "when", "success", "critical", "damage", *HAPPENING_KEYS)
OPTIONS_OF_CHECK = (
    "who",
    "what",
    "roll",
    "faces",
    "mod",
    "open",
    "at",
    "check",
    "hit",
    "without",
    "force",
    "on",
)
"""An ask is given on the same line as these."""


def read_actions(
    entries: Mapping[str, FileValue], declared: Declared, attack: str
) -> dict[str, DeclaredAction]:
    """Every action. `attack` names the one that weapons roll."""
    actions = {}
    earlier: dict[str, dict[str, FileValue]] = {}
    for name, entry in entries.items():
        parts = _with_copies(name, entry.parts(_ACTION_KEYS), earlier, declared)
        earlier[name] = parts
        actions[name] = _action(name, parts, declared, is_attack=name == attack)
    return actions


def _with_copies(
    name: str, parts: dict[str, FileValue], earlier: Mapping[str, dict[str, FileValue]], declared: Declared
) -> dict[str, FileValue]:
    """An action's keys, with any that it leaves out taken from the action that it is `like`."""
    like = plain_name(parts["like"].text())
    if not is_one_of(like, "action", declared.actions, parts["like"]):
        return parts
    if like not in earlier:
        parts["like"].fault(f"An action can only be like one above it. Move {like} up.")
        return parts
    copied = {key: part.copied_by(name) for key, part in earlier[like].items() if part and key != "title"}
    return {key: part or copied.get(key, part) for key, part in parts.items()}


def _action(name: str, parts: Mapping[str, FileValue], declared: Declared, is_attack: bool) -> DeclaredAction:
    ask = _asks(parts["ask"], declared)
    scope = FormulaScope(declared, (*ask, "amount"), has_target=parts["target"].flag())
    if is_attack:
        scope = scope.plus("weapon")
    vs = scope.formula(parts["vs"])
    scope = scope.plus("vs")
    for_the_roll = scope.plus("mod")
    after_the_roll = for_the_roll.plus("total", "natural")._replace(has_faces=bool(parts["dice"]))
    for key in ("advantage", "disadvantage"):
        if parts[key] and not parts["dice"]:
            parts[key].fault("There is nothing to roll twice. Give the action dice.")

    action = DeclaredAction(
        name=name,
        title=parts["title"].text(NAME) or name.replace("_", " ").capitalize(),
        text=parts["text"].text(),
        when=scope.formula(parts["when"]),
        ask=ask,
        target=scope.has_target,
        cost=_costs(parts["cost"], scope),
        dice=for_the_roll.dice(parts["dice"]),
        bonus=for_the_roll.formula(parts["bonus"]),
        vs=vs,
        advantage=scope.formula(parts["advantage"]),
        disadvantage=scope.formula(parts["disadvantage"]),
        outcomes=_outcomes(parts["outcomes"], after_the_roll, is_attack),
    )
    formulas = _formulas_of(action)
    names = frozenset(name for formula in formulas for name in formula.names)
    return action._replace(names=names, counts=any(formula.counts for formula in formulas))


def _formulas_of(action: DeclaredAction) -> list[RuleFormula]:
    formulas = [action.when, action.bonus, action.vs, action.advantage, action.disadvantage]
    formulas += action.cost.values()
    if action.dice:
        formulas += action.dice.formulas
    for outcome in action.outcomes:
        formulas += [outcome.when, *outcome.happenings.formulas]
    return [formula for formula in formulas if formula]


def _asks(written: FileValue, declared: Declared) -> dict[str, int | bool]:
    asks: dict[str, int | bool] = {}
    for name, entry in written.named(limits.PARTS).items():
        if name in declared.numbers:
            entry.fault(f'There is already a {declared.numbers[name]} called "{name}". Rename one.')
        elif name in RESERVED or name in OPTIONS_OF_CHECK:
            entry.fault(f'"{name}" already means something in every check. Choose another name.')
        truth = entry.truth()
        if isinstance(entry.value, str) and plain_name(entry.value) in declared.numbers:
            entry.fault(f'A default is a plain number. To roll against a stat, write vs = "{entry.value}".')
            asks[name] = 0
            continue
        asks[name] = entry.whole(-NUMBER, NUMBER) if truth is None else truth
    return asks


def _costs(written: FileValue, scope: FormulaScope) -> dict[str, RuleFormula]:
    gauges = [name for name, kind in scope.declared.numbers.items() if kind == "gauge"]
    costs = {}
    for name, entry in written.named(limits.PARTS).items():
        if name not in gauges:
            fix = advice(name, gauges) or "Change any other number with add, in an outcome."
            entry.fault(f'A cost is paid from one of this file\'s gauges, and "{name}" is not one. {fix}')
        elif formula := scope.formula(entry):
            costs[name] = formula
    return costs


def _outcomes(written: FileValue, scope: FormulaScope, is_attack: bool) -> tuple[ActionOutcome, ...]:
    outcomes = []
    entries = written.items(limits.PARTS)
    for entry in entries:
        parts = entry.parts(_OUTCOME_KEYS)
        if not isinstance(entry.value, dict):
            continue
        scope.declared.spend("")
        if not parts["when"] and entry is not entries[-1]:
            entry.fault("With no when, this outcome hides those after it. Give it one, or put it last.")
        outcome = ActionOutcome(
            name=parts["name"].needed('name = "hit"').text(NAME),
            when=scope.formula(parts["when"]),
            success=parts["success"].flag(),
            critical=parts["critical"].flag(),
            damage=parts["damage"].whole(0, limits.DAMAGE_TIMES),
            happenings=read_happenings(parts, scope),
        )
        if outcome.damage and not is_attack:
            fix = "Name this action as the attack under [damage], or use hurt."
            parts["damage"].fault(f"Only a weapon's attack has dice to deal. {fix}")
        outcomes.append(outcome)
    return tuple(outcomes)
