"""How `check` finds a rule file's actions, and the weapons on a sheet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tracker.core.dice.parser import parse_dice
from tracker.core.manifest.hooks import AskedValue, Checkable, Checks, CheckTerms, OpenRoll, Trial
from tracker.core.stored.character import Character
from tracker.games.rule_files.book import Book, RuleDraft
from tracker.games.rule_files.deeds import DAMAGE_OPTION, FACES_OPTION, deeds_of
from tracker.games.rule_files.format.model import DeclaredAction
from tracker.games.rule_files.numbers import SheetNumbers, is_allowed


def asks_of(action: DeclaredAction, lacks_its_bonus: bool = False) -> tuple[AskedValue, ...]:
    """What may be given to an action as NAME=VALUE."""
    ticks = {name: default for name, default in action.ask.items() if isinstance(default, bool)}
    numbers = {name: default for name, default in action.ask.items() if name not in ticks}
    asks = [AskedValue(name, str(default), "a number, or a stat") for name, default in numbers.items()]
    if action.dice and lacks_its_bonus:
        asks.append(AskedValue(FACES_OPTION, "", "the die too, if it shows its highest or lowest"))
    elif action.dice:
        asks.append(AskedValue(FACES_OPTION, "", "each die, in place of the total", is_shown=action.counts))
    if "amount" in action.names:
        what = "a number or dice, and a type" if action.hurts_by_amount else "the amount, as a number or dice"
        asks.append(AskedValue(DAMAGE_OPTION, "", f"{what}; rolled once for all"))
    asks += [AskedValue(name, "yes" if default else "no", "yes or no") for name, default in ticks.items()]
    return tuple(asks)


def _checkables(book: Book, who: Character) -> Iterator[Checkable]:
    numbers = SheetNumbers(book, None, who)
    for name, deed in deeds_of(book, who).items():
        action = deed.action
        yield Checkable(
            name,
            deed.weapon.terms if deed.weapon else deed.title,
            ready=not book.is_only_for_moves(name) and is_allowed(action, numbers),
            may_attack=deed.weapon is not None or any(outcome.damage for outcome in action.outcomes),
            asks=asks_of(action, deed.lacks_its_bonus),
            takes_vs="vs" in action.names,
            title="" if deed.weapon else deed.title,
        )


def _trial(book: Book, draft: RuleDraft, who: Character, name: str, terms: CheckTerms) -> Trial:
    from tracker.games.rule_files.performance import Performance  # A launch does without it.

    performance = Performance(book, draft, who, name, terms)
    return Trial(performance.odds, performance.roll, performance.rolls)


def fixed_dice(action: DeclaredAction) -> str:
    """An action's dice, without any constant. Blank if it has none, or a formula chooses them."""
    if not action.dice or action.dice.formulas:
        return ""
    dice = parse_dice(action.dice.choices[0].dice.text)
    return str(replace(dice, constant=0)) if dice.terms else ""


def _open_rolls(book: Book) -> Iterator[OpenRoll]:
    """The actions that need no weapon and no condition, and whose dice no formula chooses."""
    for name, action in book.actions.items():
        dice = fixed_dice(action)
        if dice and not (action.when or book.is_only_for_moves(name)):
            yield OpenRoll(name, action.title, dice)


def checks_of(book: Book) -> Checks:
    """How `check` reaches that book's actions."""
    asked = {ask.name for action in book.actions.values() for ask in asks_of(action)}
    return Checks(
        partial(_checkables, book),
        partial(_trial, book),
        asked=frozenset(asked),
        open_to_all=partial(_open_rolls, book),
    )
