"""Scoring the turn order by a rule file."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from tracker.core.dice.dice import Dice
from tracker.core.dice.parser import parse_dice
from tracker.core.errors import Refusal
from tracker.core.manifest.hooks import Scoring
from tracker.core.stored.character import Character, TrackName
from tracker.core.stored.score import Score
from tracker.core.words import number
from tracker.games.rule_files.book import Book, RuleDraft
from tracker.games.rule_files.format.model import InitiativeRules
from tracker.games.rule_files.numbers import SheetNumbers, Situation

_AUTO = re.compile(r"auto ?(?P<added>[-+−].+)?")


def _dice(book: Book, rules: InitiativeRules, session: Any, who: Character) -> Dice:
    """Their dice, with their bonus. With no dice in the file, the bonus alone is their score."""
    read = Situation(SheetNumbers(book, session, who))
    dice = rules.dice.chosen(read) if rules.dice else Dice((), 0)
    return replace(dice, constant=dice.constant + read.value(rules.bonus))


def _score(
    book: Book,
    rules: InitiativeRules,
    draft: RuleDraft,
    track: TrackName,
    who: Character,
    how: str,
    typed: int | None,
) -> Score | None:
    auto = _AUTO.fullmatch(how)
    if track != "init" or auto is None or not (rules.dice or rules.bonus):
        return None
    dice = _dice(book, rules, draft.session, who)
    if auto["added"]:
        dice = parse_dice(dice.as_term + auto["added"])
    return Score(*draft.roll_shown(str(dice), typed))


def _tie_breaks(book: Book, rules: InitiativeRules, who: Character, track: TrackName) -> tuple[int, ...]:
    """Someone whose ties cannot be worked out counts as having 0, so that the order can still be kept."""
    if track == "init":
        numbers = SheetNumbers(book, None, who)
        with suppress(Refusal):
            return tuple(tie.value(numbers) for tie in rules.ties)
    return (0,) * len(rules.ties)


def _fixed(book: Book, rules: InitiativeRules, who: Character) -> str:
    if rules.bonus and not rules.dice:
        with suppress(Refusal):
            return number(_dice(book, rules, None, who).constant)
    return ""


def scoring_of(book: Book) -> Scoring | None:
    """How that book scores initiative, if it does."""
    rules = book.initiative
    if rules is None:
        return None
    return Scoring(
        partial(_score, book, rules), partial(_tie_breaks, book, rules), fixed=partial(_fixed, book, rules)
    )
