"""Text and dice that hold a {formula}."""

import re
from typing import NamedTuple

from tracker.core.dice.dice import Dice
from tracker.core.dice.parser import parse_dice
from tracker.core.errors import Refusal
from tracker.games.rule_files.format.formulas import (
    CountFace,
    ReadName,
    RuleFormula,
    parse_formula,
    plain_name,
)

PEOPLE = ("name", "target")
"""In braces, these give a character's name."""
_PIECE = re.compile(r"\{\{|\}\}|\{[^{}]*\}|[{}]|[^{}]+")


class NameOf(NamedTuple):
    """Where a character's name goes."""

    role: str


class Wording(NamedTuple):
    """Text with gaps in it."""

    text: str
    pieces: tuple[str | NameOf | RuleFormula, ...]

    @property
    def formulas(self) -> list[RuleFormula]:
        """The formulas in its gaps."""
        return [piece for piece in self.pieces if isinstance(piece, RuleFormula)]

    @property
    def roles(self) -> set[str]:
        """Which of `PEOPLE` it names."""
        return {piece.role for piece in self.pieces if isinstance(piece, NameOf)}

    @property
    def names(self) -> frozenset[str]:
        """All that its formulas read."""
        return frozenset(name for formula in self.formulas for name in formula.names)

    def fill(self, read: ReadName, count: CountFace | None = None, name: str = "", target: str = "") -> str:
        """The text with its gaps filled. What goes into a gap is never read again."""
        filled = []
        for piece in self.pieces:
            if isinstance(piece, RuleFormula):
                filled.append(str(piece.value(read, count)).replace("-", "−"))
            elif isinstance(piece, NameOf):
                filled.append(name if piece.role == "name" else target)
            else:
                filled.append(piece)
        return "".join(filled)


def parse_wording(text: str, place: str = "some text") -> Wording:
    """Read text with gaps, or refuse it. A doubled brace stands for itself."""
    pieces: list[str | NameOf | RuleFormula] = []
    for piece in _PIECE.findall(text):
        if piece in ("{", "}"):
            raise Refusal(f"This {piece} has no partner. Write it like {{name}}, or double it to show it.")
        if piece in ("{{", "}}"):
            pieces.append(piece[0])
        elif not piece.startswith("{"):
            pieces.append(piece)
        elif plain_name(piece[1:-1]) in PEOPLE:
            pieces.append(NameOf(plain_name(piece[1:-1])))
        else:
            pieces.append(parse_formula(piece[1:-1], place))
    return Wording(text, tuple(pieces))


class DiceChoice(NamedTuple):
    """Some dice, and when they are the ones to roll."""

    when: RuleFormula | None
    dice: Wording
    place: str

    def filled(self, read: ReadName) -> Dice:
        """Its dice, with their gaps filled."""
        filled = self.dice.fill(read)
        try:
            return parse_dice(filled)
        except Refusal as refusal:
            raise Refusal(f'"{self.dice.text}" ({self.place}) comes to {filled}. {refusal}') from None


class DiceRule(NamedTuple):
    """What an action or initiative rolls."""

    choices: tuple[DiceChoice, ...]

    @property
    def formulas(self) -> list[RuleFormula]:
        """All of its formulas."""
        formulas = [choice.when for choice in self.choices if choice.when]
        for choice in self.choices:
            formulas += choice.dice.formulas
        return formulas

    def chosen(self, read: ReadName) -> Dice:
        """The dice of the first choice that holds. They may be a plain number, which rolls nothing."""
        for choice in self.choices:
            if choice.when is None or choice.when.value(read):
                return choice.filled(read)
        fix = "In the rule file, take the when off the last of them."
        raise Refusal(f"None of the choices of dice holds ({self.choices[-1].place}). {fix}")
