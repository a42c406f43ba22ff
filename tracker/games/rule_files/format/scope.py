"""Reading formulas, text and dice, and checking each name against what can be known where it stands."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.core.dice.parser import parse_dice, split_damage
from tracker.core.errors import Refusal
from tracker.core.toml.scalars import shown
from tracker.games.rule_files.format import limits
from tracker.games.rule_files.format.formulas import (
    FUNCTIONS,
    KEYWORDS,
    TARGET,
    TRUTHS,
    RuleFormula,
    parse_formula,
)
from tracker.games.rule_files.format.model import BUILT_IN_NUMBERS, DAMAGE, MOMENTS, HostGame
from tracker.games.rule_files.format.values import FileValue, advice
from tracker.games.rule_files.format.wording import PEOPLE, DiceChoice, DiceRule, Wording, parse_wording

_KNOWN_ONLY = {
    "total": "in an action's outcomes",
    "natural": "in an action's outcomes",
    "vs": "in an action, apart from its own vs",
    "mod": "in an action's dice, bonus and outcomes",
    "weapon": "in the action that [damage] names as its attack",
    "amount": 'in an action, in taken, and in a rule with on = "damage"',
    "resists": "in taken",
    "immune": "in taken",
    "vulnerable": "in taken",
    "was": "in a rule on a number, or on damage",
    "excess": "in a rule on a number, or on damage",
    "change": "in a rule on a number",
    "minutes": 'in a rule with on = "rest"',
    "success": "in a rule on a check",
    "margin": "in a rule on a check",
    "critical": "in a rule on a check, or on damage",
}
RESERVED = frozenset(
    [*_KNOWN_ONLY, *BUILT_IN_NUMBERS, *FUNCTIONS, *KEYWORDS, *TRUTHS, *PEOPLE, *MOMENTS, DAMAGE]
)
_NEEDS_A_TARGET = "Only an action with target = true has a target."
_KEEPING = ("k", "kh", "kl", "dh", "dl")
"""In dice, these come before the number that are kept or dropped."""


class TooMuchWork(Exception):
    """The file has more formulas than are worth reading."""


@dataclass
class Declared:
    """All the names in one file, and what reading it has used so far."""

    numbers: dict[str, str] = field(default_factory=dict)
    """The kind of each: stat, term, gauge or condition."""
    table_gauges: set[str] = field(default_factory=set)
    actions: Collection[str] = ()
    tables: Collection[str] = ()
    is_house_rule: bool = False
    host: HostGame | None = None
    """None for a house rule too, if its game is not at hand. Then any name may be that game's."""
    borrowed: set[str] = field(default_factory=set)
    formulas: int = 0
    characters: int = 0

    @property
    def readable(self) -> list[str]:
        """Every number that is known to exist."""
        names = [*self.numbers, *BUILT_IN_NUMBERS]
        if self.host:
            names += self.host.numbers
        return names

    def has_number(self, name: str) -> bool:
        """Whether there is such a number. One that is another game's is noted as borrowed."""
        if name in self.numbers or name in BUILT_IN_NUMBERS:
            return True
        if name in RESERVED or not self.is_house_rule:
            return False
        if self.host and name not in self.host.numbers:
            return False
        self.borrowed.add(name)
        return True

    def spend(self, text: str) -> None:
        """Count a formula, and the gaps in it, against the file's limits."""
        self.formulas += 1 + text.count("{")
        self.characters += len(text)
        if self.formulas > limits.FORMULAS or self.characters > limits.WORKED_CHARACTERS:
            raise TooMuchWork


class FormulaScope(NamedTuple):
    """What a formula may read in one part of the file, besides the character's and the table's numbers."""

    declared: Declared
    extras: tuple[str, ...] = ()
    has_target: bool = False
    has_faces: bool = False

    def plus(self, *extras: str) -> "FormulaScope":
        """The same, with more names."""
        return self._replace(extras=(*self.extras, *extras))

    def formula(self, written: FileValue) -> RuleFormula | None:
        """A number, true, false or a formula. None if it is left out or faulty."""
        if not written:
            return None
        if not isinstance(written.value, str | int | float):
            written.fault(f"This must be a number, or a formula in quotes, not {shown(written.value)}.")
            return None
        text = str(written.value).removesuffix(".0")  # 3.0 is a whole number too.
        self.declared.spend(text[: limits.FORMULA_CHARACTERS])
        with written.reporting():
            formula = parse_formula(text, written.spot.label)
            self._check(formula, written)
            return formula
        return None

    def wording(self, written: FileValue, longest: int = limits.TEXT_CHARACTERS) -> Wording | None:
        """Text with gaps. None if it is left out or faulty."""
        text = written.text(longest)
        if not text:
            return None
        self.declared.spend(text)
        with written.reporting():
            wording = parse_wording(text, written.spot.label)
            for formula in wording.formulas:
                self._check(formula, written)
            if "target" in wording.roles and not self.has_target:
                written.fault(_NEEDS_A_TARGET)
            return wording
        return None

    def dice(self, written: FileValue) -> DiceRule | None:
        """Dice with gaps, or a list of choices of them. None if they are left out or faulty."""
        choices = []
        entries = written.items(limits.PARTS)
        for entry in entries:
            when = None
            dice = entry
            has_when = False  # A faulty `when` is None too, and has been reported already.
            if isinstance(entry.value, dict):
                parts = entry.parts(("when", "dice"))
                has_when = bool(parts["when"])
                when = self.formula(parts["when"])
                dice = parts["dice"]
            if not has_when and entry is not entries[-1]:
                entry.fault(
                    "With no when, these dice hide those after them. Give them one, or put them last."
                )
            if wording := self.wording(dice.needed('dice = "2d6"'), limits.FORMULA_CHARACTERS):
                with dice.reporting():
                    check_dice(wording)
                choices.append(DiceChoice(when, wording, dice.spot.label))
        return DiceRule(tuple(choices)) if choices else None

    def _check(self, formula: RuleFormula, written: FileValue) -> None:
        if formula.counts and not self.has_faces:
            written.fault('"count" is known only in the outcomes of an action that has dice.')
        for name in sorted(formula.names):
            if name not in self.extras:
                self._check_number(name, written)

    def _check_number(self, full_name: str, written: FileValue) -> None:
        name = full_name.removeprefix(TARGET)
        is_the_targets = name != full_name
        if is_the_targets and not self.has_target:
            written.fault(_NEEDS_A_TARGET)
        elif is_the_targets and name in self.declared.table_gauges:
            written.fault(f'"{name}" belongs to the table. Write it without {TARGET}')
        elif self.declared.has_number(name):
            return
        elif name in _KNOWN_ONLY and not is_the_targets:
            written.fault(f'"{name}" is known only {_KNOWN_ONLY[name]}.')
        else:
            names = self.declared.readable
            if not is_the_targets:
                names += self.extras
            written.fault(f'There is no number called "{name}". {advice(name, names)}')


def check_dice(wording: Wording) -> None:
    """Refuse dice that could not be rolled, whatever went into their gaps."""
    if wording.roles:
        raise Refusal("Dice cannot hold a character's name. Put a number's name in the braces.")
    if split_damage(wording.text).type:
        raise Refusal("These dice take no damage type. Leave it out.")
    if all(formula.constant is not None for formula in wording.formulas):
        parse_dice(wording.fill(lambda name: 0))
        return
    trial = ""
    for piece in wording.pieces:
        if isinstance(piece, str):
            trial += piece
        else:  # Plenty of dice or sides, but few of them kept or dropped.
            trial += "1" if trial.lower().endswith(_KEEPING) else "12"
    try:
        parse_dice(trial)
    except Refusal:
        fix = "Write them like 3d6, {rating}d6kh1 or 1d{size}."
        raise Refusal(f'"{wording.text}" is not dice. {fix}') from None
