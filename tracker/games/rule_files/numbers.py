"""Reading a character's numbers as a rule file sees them. Each is worked out only when it is asked for."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cached_property
from math import floor
from typing import Any

from tracker.core.coerce import whole_number
from tracker.core.errors import Missing, Refusal
from tracker.core.names import exactly
from tracker.core.sheet.fields import Slot
from tracker.core.sheet.health import DEAD
from tracker.core.stored.base_session import Clock
from tracker.core.stored.character import Character, Effect, OwnStat
from tracker.core.words import quoted
from tracker.games.rule_files.book import TARGET, Book, key_of
from tracker.games.rule_files.format.formulas import RuleFormula
from tracker.games.rule_files.format.model import DeclaredAction, DeclaredGauge

_PRINTED_NUMBER = re.compile(r"(?P<number>[+−-]?[0-9]+) ?[(\[].*")
"""As in 14 (natural armour)."""
_ONE_DIE = re.compile(r"(?i)1?d(?P<number>[0-9]{1,6})")


def stat_of(who: Character, name: str) -> OwnStat | None:
    """The own stat that holds a declared name."""
    return next((stat for stat in who.stats if key_of(stat.name) == name), None)


def effect_of(who: Character, name: str) -> Effect | None:
    """The effect that is a declared condition."""
    return next((effect for effect in who.effects if key_of(effect.name) == name), None)


def clock_of(session: Any, name: str) -> Clock | None:
    """The clock that is one of the table's gauges."""
    clock: Clock | None = exactly(name, session.chronicle.clocks)
    return clock


class SheetNumbers:
    """One reading of a character's numbers, or with nobody of the table's. Make another after a change."""

    def __init__(
        self, book: Book, session: Any, who: Character | None, without: Collection[str] = ()
    ) -> None:
        """The conditions in `without` read as 0. With no session, the table's gauges are at their start."""
        self.book = book
        self.session = session
        self.who = who
        self._without = without
        self._known: dict[str, int] = {}

    def __call__(self, name: str) -> int:
        if name not in self._known:
            self._known[name] = self._work_out(name)
        return self._known[name]

    def size(self, gauge: DeclaredGauge) -> int:
        """A gauge's size. With 0, they do not have it."""
        return max(gauge.size.value(self), 0)

    def start(self, gauge: DeclaredGauge) -> int:
        """The level at which a gauge starts."""
        size = self.size(gauge)
        return min(max(gauge.start.value(self), 0), size) if gauge.start else size

    @cached_property
    def _stats(self) -> dict[str, OwnStat]:
        return {key_of(stat.name): stat for stat in self.who.stats} if self.who else {}

    @cached_property
    def _levels(self) -> dict[str, int]:
        return {key_of(effect.name): effect.level for effect in self.who.effects} if self.who else {}

    def _work_out(self, name: str) -> int:
        book = self.book
        if name in book.conditions:
            level = 0 if name in self._without else self._levels.get(name, 0)
            return min(level, book.conditions[name].levels)
        if name in book.gauges:
            return self._gauge_level(book.gauges[name])
        if name in book.stats and name in self._stats:
            return self._override(self._stats[name])
        if formula := book.formula_of(name):
            return formula.value(self)
        if self.who is None:
            raise Refusal(f"{name} belongs to a character, and this rule is about nobody.")
        return self._undeclared(self.who, name)

    def _override(self, stat: OwnStat) -> int:
        if isinstance(stat.now, int):
            return stat.now
        if printed := _PRINTED_NUMBER.fullmatch(stat.text) or _ONE_DIE.fullmatch(stat.text):
            return whole_number(printed["number"])
        name = self.who.name if self.who else ""
        fix = f"set {quoted(name)} {key_of(stat.name)}=…"
        raise Refusal(f'{name}\'s {stat.name} is "{stat.text}", and the rules need a whole number: {fix}')

    def _gauge_level(self, gauge: DeclaredGauge) -> int:
        if gauge.of_table:
            clock = clock_of(self.session.table, gauge.name) if self.session else None
            return clock.ticks if clock else self.start(gauge)
        stat = self._stats.get(gauge.name)
        if stat is None or _is_untouched(stat, gauge):
            return self.start(gauge)
        return min(max(self._override(stat), 0), self.size(gauge))

    def _undeclared(self, who: Character, name: str) -> int:
        """One that every character has, or that a built-in game gives them."""
        match name:
            case "hp":
                return who.health or 0
            case "max_hp":
                return who.full_health or 0
            case "temp_hp" | "pc" | "out":
                return int(getattr(who, name))
            case "dead":
                return int(who.effect(DEAD) is not None)
        field = self.book.borrowed.get(name)
        if field is None:
            raise Refusal(f'A rule file reads "{name}", which no game at this table has. See: games')
        value = field.read(Slot(self.session, who))
        if not isinstance(value, int | float):
            raise Missing(who.name, field.title, f"set {quoted(who.name)} {name}=…")
        return floor(value)


def _is_untouched(stat: OwnStat, gauge: DeclaredGauge) -> bool:
    """Whether it is a gauge that has been refilled, or copied, so that its size may be out of date."""
    is_the_same_kind = (stat.start is None) == (gauge.start is None)
    return stat.full is not None and stat.left is None and is_the_same_kind


class Situation:
    """All that a formula can read: what the moment gives, the character's numbers and their target's."""

    def __init__(
        self, own: SheetNumbers, given: Mapping[str, int] = {}, target: SheetNumbers | None = None
    ) -> None:
        self.own = own
        self.given = given
        self.target = target

    def __call__(self, name: str) -> int:
        if name in self.given:
            return self.given[name]
        if not name.startswith(TARGET):
            return self.own(name)
        if self.target is None:
            raise Refusal("That needs a target. Give one with target=WHO.", "target")
        return self.target(name.removeprefix(TARGET))

    @property
    def target_character(self) -> Character | None:
        """Whom the action is aimed at, if anyone."""
        return self.target.who if self.target else None

    def giving(self, **more: int) -> "Situation":
        """The same, with more that is given."""
        return Situation(self.own, {**self.given, **more}, self.target)

    def value(self, formula: RuleFormula | None) -> int:
        """What a formula comes to; 0 if there is none."""
        return formula.value(self) if formula else 0


def is_allowed(action: DeclaredAction, numbers: SheetNumbers) -> bool:
    """Whether its `when` holds with nothing asked. One that cannot be told yet is taken to."""
    with suppress(Refusal):
        return action.when is None or bool(Situation(numbers, {**action.ask, "weapon": 0}).value(action.when))
    return True
