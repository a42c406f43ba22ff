"""All the rule files that are in play at a table, read as one."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from tracker.core.commands.draft import Draft
from tracker.core.manifest.game import Game
from tracker.core.names import fold
from tracker.core.sheet.fields import Field
from tracker.core.stored.character import Character
from tracker.games.rule_files.format.formulas import TARGET as TARGET
from tracker.games.rule_files.format.formulas import RuleFormula
from tracker.games.rule_files.format.model import DamageRules, RuleFile

T = TypeVar("T")
RuleDraft = Draft[Any, Character]
DAMAGE_LISTS = ("resists", "immune", "vulnerable")


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """A name from a sheet, as a formula would spell it."""
    return fold(name).replace(" ", "_").replace("-", "_")


def label_of(name: str) -> str:
    """A declared name, for people."""
    return name.replace("_", " ")


def _together(mappings: Iterable[Mapping[str, T]]) -> dict[str, T]:
    """All their entries. Of two with one name, the later is kept."""
    together: dict[str, T] = {}
    for mapping in mappings:
        together |= mapping
    return together


def _last(parts: Iterable[T | None]) -> T | None:
    """The last of them that a file gives."""
    given = [part for part in parts if part is not None]
    return given[-1] if given else None


class Book:
    """What some rule files declare, together. A house rule comes after its game, and overrules it."""

    def __init__(self, files: Sequence[RuleFile], built_in: Sequence[Game]) -> None:
        self.files = files
        self.built_in = built_in
        self.stats = _together(file.stats for file in files)
        self.terms = _together(file.terms for file in files)
        self.gauges = _together(file.gauges for file in files)
        self.conditions = _together(file.conditions for file in files)
        self.actions = _together(file.actions for file in files)
        self.tables = _together(file.tables for file in files)
        self.rules = [rule for file in files for rule in file.rules]
        self.triggers = {rule.on for rule in self.rules}
        """All that any rule is `on`."""
        self.damage = _last(file.damage for file in files) or DamageRules()
        self.initiative = _last(file.initiative for file in files)
        self._reached: dict[str, frozenset[str]] = {}

    @cached_property
    def borrowed(self) -> Mapping[str, Field]:
        """The fields of the built-in games that its house rules are for."""
        hosts = {file.for_game for file in self.files}
        return {field.name: field for game in self.built_in if game.name in hosts for field in game.fields}

    def is_of_table(self, name: str) -> bool:
        """Whether that is one of the table's gauges."""
        return name in self.gauges and self.gauges[name].of_table

    def is_only_for_moves(self, action: str) -> bool:
        """Whether that is the action which weapons roll, or the one that recharges."""
        return action in (self.damage.attack, self.damage.recharge)

    def reached_from(self, names: Iterable[str]) -> frozenset[str]:
        """Those names, and all from which they are worked out."""
        return frozenset(found for name in names for found in self._reached_from(name))

    def _reached_from(self, name: str) -> frozenset[str]:
        if name not in self._reached:
            prefix = TARGET if name.startswith(TARGET) else ""
            inner = [prefix + read for read in self._read_by(name.removeprefix(prefix))]
            self._reached[name] = self.reached_from(inner) | {name}
        return self._reached[name]

    def _read_by(self, name: str) -> frozenset[str]:
        """The names in a number's own formulas. A gauge's level depends on its size and its start."""
        if gauge := self.gauges.get(name):
            return gauge.names
        formula = self.formula_of(name)
        return formula.names if formula else frozenset()

    def formula_of(self, name: str) -> RuleFormula | None:
        """The formula of a stat or a term."""
        return self.stats[name].formula if name in self.stats else self.terms.get(name)
