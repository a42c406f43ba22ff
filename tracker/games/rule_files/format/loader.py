"""Reading a whole rule file, or refusing it with every fault by line."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from tracker.core.coerce import to_text
from tracker.core.errors import Refusal
from tracker.core.limits import NAME, NUMBER, TEXT
from tracker.core.model import printable
from tracker.core.toml.findings import Findings, Location, TooManyProblems
from tracker.core.toml.scalars import plain_key, shown
from tracker.core.toml.syntax import FaultyLine, parse
from tracker.games.rule_files.format import limits
from tracker.games.rule_files.format.actions import read_actions
from tracker.games.rule_files.format.formulas import plain_name
from tracker.games.rule_files.format.happenings import is_one_of, read_rule
from tracker.games.rule_files.format.model import DamageRules, InitiativeRules, RuleFile, Surroundings
from tracker.games.rule_files.format.numbers import read_numbers
from tracker.games.rule_files.format.scope import Declared, FormulaScope, TooMuchWork
from tracker.games.rule_files.format.tables import read_table
from tracker.games.rule_files.format.values import FileValue, advice

VERSION = 1
_TOP_KEYS = (
    *("rule_file", "name", "title", "credit", "for", "stats", "terms", "gauges", "conditions"),
    *("actions", "damage", "rules", "tables", "initiative", "settings"),
)
_ONLY_IN_A_RULE_FILE = {"name", "for", "stats", "terms", "gauges", "conditions", "actions", "tables"}
_DAMAGE_KEYS = ("types", "taken", "attack", "recharge", "keeps_turn")
_GAME_NAME = re.compile(r"[^\W_][\w-]*")
_FIRST_KEY = re.compile(r"(?:\s|#.*+)*+[\"']?rule[_ -]?file[\"']?\s*=", re.IGNORECASE)


class FaultyRules(Refusal):
    """A rule file cannot be used. It has a line for each fault."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


def tidied(text: str) -> str:
    """The text with no byte-order mark, and with plain line ends."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def is_rule_file(text: str) -> bool:
    """Whether TOML text is meant as a rule file, sound or not, as against a save."""
    text = tidied(text[: limits.FILE_CHARACTERS + 1])
    if _FIRST_KEY.match(text):
        return True
    try:
        keys = {plain_key(key) for key in parse(text)}
    except Refusal:
        before_any_table = text.partition("\n[")[0].split("\n")
        keys = {plain_key(line.partition("=")[0]) for line in before_any_table if "=" in line}
        return "rulefile" in keys and "format" not in keys
    return "rulefile" in keys or ("format" not in keys and bool(keys & _ONLY_IN_A_RULE_FILE))


def name_given(text: str, top_key: str) -> str:
    """What a rule file gives as its `name` or `for`, sound or not. Blank if it gives nothing."""
    with suppress(FaultyRules):
        for key, value in _document(tidied(text), "").items():
            if plain_key(key) == top_key:
                return plain_name(str(value))
    return ""


@lru_cache(maxsize=32)
def read_rules(text: str) -> RuleFile:
    """The rules in text that a save holds. It is read once."""
    return check_rules(text, "The rule file")


def check_rules(text: str, file_name: str, surroundings: Surroundings | None = None) -> RuleFile:
    """The rules in a file. Raises `FaultyRules`, with every fault that it has.

    Without `surroundings`, what it says of other games and of settings is taken on trust.
    """
    text = tidied(text)
    findings = Findings()
    top = FileValue(_document(text, file_name), Location(), findings)
    rules = None
    with suppress(TooManyProblems):
        try:
            rules = _rule_file(top.parts(_TOP_KEYS), surroundings)
        except TooMuchWork:
            most = f"{limits.FORMULAS:,} formulas, of {limits.WORKED_CHARACTERS:,} characters in all"
            top.fault(f"A rule file stops at {most}. Split it in two.")
    if rules is None or findings:
        raise FaultyRules(list(dict.fromkeys(findings.worded(file_name, text))))
    return rules


def _document(text: str, file_name: str) -> dict[str, Any]:
    try:
        if len(text) > limits.FILE_CHARACTERS:
            raise Refusal(f"A rule file stops at {limits.FILE_CHARACTERS:,} characters. Split it in two.")
        return parse(text)
    except Refusal as refusal:
        where = f"{file_name}, line {refusal.line}" if isinstance(refusal, FaultyLine) else file_name
        raise FaultyRules([printable(f"{where}: {refusal}")]) from None


def _rule_file(top: Mapping[str, FileValue], surroundings: Surroundings | None) -> RuleFile | None:
    """Read each part of the file, noting its faults. None if it is of a version that we cannot read."""
    version = top["rule_file"].needed(f"rule_file = {VERSION}").whole(1, NUMBER, default=VERSION)
    if version > VERSION:
        fix = f"This one reads rule_file = {VERSION}. Update it."
        top["rule_file"].fault(f"This file is for a newer Table Tracker. {fix}")
        return None

    actions = top["actions"].named(limits.ENTRIES)
    tables = top["tables"].named(limits.ENTRIES)
    declared = Declared(actions=list(actions), tables=list(tables), is_house_rule=bool(top["for"]))
    for_game = plain_name(top["for"].text()) or None
    if surroundings and top["for"]:
        declared.host = surroundings.hosts.get(for_game or "")
        if declared.host is None:
            games = advice(for_game or "", surroundings.hosts)
            own = "A game of your own must be imported first, and lie beside this file to be checked."
            top["for"].fault(f"There is no game called {shown(top['for'].value)}. {games} {own}")

    numbers = read_numbers(top, declared, surroundings.taken if surroundings else ())
    damage = _damage(top["damage"], declared)
    attack = damage.attack if damage else None
    rules = [read_rule(entry, declared) for entry in top["rules"].items(limits.ENTRIES)]
    results = [read_table(name, entry, declared) for name, entry in tables.items()]
    return RuleFile(
        name=_name(top["name"], surroundings),
        title=top["title"].needed('title = "One last job"').text(NAME),
        credit=top["credit"].text(TEXT),
        for_game=for_game,
        stats=numbers.stats,
        terms=numbers.terms,
        gauges=numbers.gauges,
        conditions=numbers.conditions,
        actions=read_actions(actions, declared, attack or ""),
        damage=damage,
        rules=tuple(rule for rule in rules if rule),
        tables={table.name: table for table in results if table},
        initiative=_initiative(top["initiative"], FormulaScope(declared)),
        settings=_settings(top["settings"], surroundings),
        borrowed=frozenset(declared.borrowed),
    )


def _name(written: FileValue, surroundings: Surroundings | None) -> str:
    name = plain_name(written.needed('name = "heist"').text(limits.NAME_CHARACTERS))
    if name and not _GAME_NAME.fullmatch(name):
        written.fault('This is one word, which you type after games. Write it like name = "heist".')
    elif surroundings and name in (*surroundings.hosts, "none", "all"):
        written.fault(f'"{name}" already means something after games. Choose another name.')
    return name


def _damage(written: FileValue, declared: Declared) -> DamageRules | None:
    if not written:
        return None
    parts = written.parts(_DAMAGE_KEYS)
    types: list[str] = []
    for item in parts["types"].items(limits.ENTRIES):
        text = item.needed('"fire"').text()
        name = item.as_name(text) if text else ""
        if name in types:
            item.fault(f'"{name}" is given twice. Keep one.')
        elif name:
            types.append(name)
    scope = FormulaScope(declared)
    return DamageRules(
        types=tuple(types),
        taken=scope.plus("amount", "resists", "immune", "vulnerable").formula(parts["taken"]),
        attack=_action_named(parts["attack"], declared),
        recharge=_action_named(parts["recharge"], declared),
        keeps_turn=scope.formula(parts["keeps_turn"]),
    )


def _action_named(written: FileValue, declared: Declared) -> str | None:
    name = plain_name(written.text())
    return name if is_one_of(name, "action", declared.actions, written) else None


def _initiative(written: FileValue, scope: FormulaScope) -> InitiativeRules | None:
    if not written:
        return None
    parts = written.parts(("dice", "bonus", "ties"))
    if written.value == {}:
        written.fault('This needs dice or a bonus. Write it like dice = "1d20".')
    ties = [scope.formula(item) for item in parts["ties"].items(limits.PARTS)]
    dice = scope.dice(parts["dice"])
    return InitiativeRules(dice, scope.formula(parts["bonus"]), tuple(tie for tie in ties if tie))


def _settings(written: FileValue, surroundings: Surroundings | None) -> dict[str, str]:
    settings = {}
    for name, entry in written.named(limits.ENTRIES).items():
        if not isinstance(entry.value, str | int | float):
            entry.fault(f"This must be one value, not {shown(entry.value)}.")
            continue
        if entry.truth() is not None:
            settings[name] = to_text(entry.truth())
        else:
            settings[name] = entry.text() if isinstance(entry.value, str) else str(entry.value)
        if surroundings and surroundings.check_setting:
            with entry.reporting():
                surroundings.check_setting(name, settings[name])
    return settings
