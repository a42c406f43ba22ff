"""The conditions that bear on an action, as modifiers that its form lists and `without=` leaves out."""

from collections.abc import Mapping
from typing import NamedTuple

from tracker.core.stored.character import Character
from tracker.core.stored.modifiers import EVERY_ROLL, Modifier, Modifiers
from tracker.games.rule_files.book import TARGET, Book, RuleDraft, key_of
from tracker.games.rule_files.format.model import DeclaredAction
from tracker.games.rule_files.numbers import SheetNumbers, Situation

CONDITION = "condition"
_ANY_OTHER_WAY = "applies"


class ActionBearing(NamedTuple):
    """All that bears on one character's action."""

    read: Situation
    """It reads the conditions that were left out as 0."""
    conditions: Modifiers
    """Their amounts are part of the action's own bonus."""
    effects: Modifiers
    """What the GM, or another game, adds to every roll."""


class _Sides(NamedTuple):
    """The one who acts and their target, whose conditions can each be left out."""

    book: Book
    draft: RuleDraft
    who: Character
    target: Character | None
    given: Mapping[str, int]

    def without(self, names: set[str]) -> Situation:
        """A reading without those conditions. The target's start with `target.`."""
        own = SheetNumbers(self.book, self.draft.session, self.who, names)
        if self.target is None:
            return Situation(own, self.given)
        theirs = {name.removeprefix(TARGET) for name in names if name.startswith(TARGET)}
        return Situation(own, self.given, SheetNumbers(self.book, self.draft.session, self.target, theirs))


def _names_deciding(book: Book, action: DeclaredAction) -> frozenset[str]:
    """All that goes into whether it succeeds."""
    formulas = [action.bonus, action.vs, action.advantage, action.disadvantage]
    formulas += [outcome.when for outcome in action.outcomes]
    if action.dice:
        formulas += action.dice.formulas
    return book.reached_from(name for formula in formulas if formula for name in formula.names)


def _by_itself(action: DeclaredAction, alone: Situation, bare: Situation) -> tuple[int, str]:
    """What one condition adds to the bonus, and what else it does, as against having none."""
    amount = alone.value(action.bonus) - bare.value(action.bonus)
    for words, formula in (("advantage", action.advantage), ("disadvantage", action.disadvantage)):
        if alone.value(formula) and not bare.value(formula):
            return amount, words
    return amount, "" if amount else _ANY_OTHER_WAY


def bearing_on(
    book: Book,
    draft: RuleDraft,
    who: Character,
    target: Character | None,
    action: DeclaredAction,
    given: Mapping[str, int],
) -> ActionBearing:
    """Collect what is in force on that action, from them and from their target."""
    sides = _Sides(book, draft, who, target, given)
    effects = {key_of(effect.name): effect for effect in who.effects}
    if target:
        effects |= {TARGET + key_of(effect.name): effect for effect in target.effects}
    deciding = _names_deciding(book, action) if effects else frozenset()
    present = [name for name in effects if name in deciding and name.removeprefix(TARGET) in book.conditions]

    kept: list[Modifier] = []
    left_out = set()
    bare = sides.without(set(present))
    for name in present:
        effect = effects[name]
        amount, words = _by_itself(action, sides.without(set(present) - {name}), bare)
        modifier = Modifier(effect.name, amount, CONDITION, words=words, is_secret=effect.secret)
        is_theirs = name.startswith(TARGET)
        if not draft.in_force.collect(who, [], [modifier], is_opponent=is_theirs):
            left_out.add(name)
        elif is_theirs and target:
            kept.append(modifier._replace(name=f"{target.name} {effect.name}"))
        else:
            kept.append(modifier)
    every_roll = draft.in_force.collect(who, [EVERY_ROLL] if action.dice else [])
    return ActionBearing(sides.without(left_out), Modifiers(kept), every_roll)
