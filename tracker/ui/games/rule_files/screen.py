"""The screen of one rule file: its card, its columns in the Order panel, and its actions under Space."""

from collections.abc import Iterator, Sequence
from functools import partial

from tracker.core.sheet.fields import Field, Slot
from tracker.core.words import number
from tracker.games.rule_files.book import TARGET, Book
from tracker.games.rule_files.format.model import DeclaredAction, RuleFile
from tracker.games.rule_files.moves import weapons_of
from tracker.games.rule_files.numbers import SheetNumbers, is_allowed
from tracker.session import Member, Session
from tracker.ui.game_screen import GameAction, GameScreen
from tracker.ui.games.rule_files.card import card_part
from tracker.ui.panels.panel import Figure

LEADING_RANK = 3
BEHIND_WEAPONS_RANK = 8
"""In a game with weapons, the other actions only take up the room that is left."""
WEAPONLESS_ATTACK_RANK = -1
"""For someone with no weapon on their sheet, the bare attack stands where a weapon's would."""
MOST_LEADING = 4


def _stat_text(stat: Field, who: Member) -> str:
    value = stat.read(Slot(None, who))
    return number(value) if isinstance(value, int) else "?"


def _gauge_text(gauge: Field, is_always_shown: bool, who: Member) -> str:
    level = gauge.gauge.level(who) if gauge.gauge else None
    has_moved = bool(gauge.text(Slot(None, who)))
    return str(level) if level and (has_moved or (is_always_shown and who.pc)) else ""


def _figures(book: Book, file: RuleFile, fields: Sequence[Field]) -> Iterator[Figure]:
    """The stats that are rolled against, and the gauges. Beside health, only the gauges that have moved."""
    defences = {name for action in book.actions.values() if action.vs for name in action.vs.names}
    for field in fields:
        if field.name in file.stats and TARGET + field.name in defences:
            yield Figure(field.name, field.title, partial(_stat_text, field))
        elif field.name in file.gauges:
            yield Figure(field.name, field.title, partial(_gauge_text, field, not book.damage.attack))


def _first_field(action: DeclaredAction) -> str:
    """Where the action's form starts: on the first thing that the GM has to say."""
    asked_numbers = [name for name, default in action.ask.items() if not isinstance(default, bool)]
    if "vs" in action.names and action.vs is None:
        return "vs"
    return asked_numbers[0] if asked_numbers else "roll"


def _actions(book: Book, file: RuleFile, session: Session, who: Member | None) -> Iterator[GameAction]:
    """The file's actions. The first few that are open to that character lead, unless they are saves."""
    numbers = SheetNumbers(book, session, who)
    leading = 0
    for name, action in file.actions.items():
        if name == book.damage.recharge or book.actions[name] is not action:
            continue
        is_by_choice = "amount" not in action.names and name != book.damage.attack
        rank = None
        if who and is_by_choice and leading < MOST_LEADING and is_allowed(action, numbers):
            leading += 1
            rank = BEHIND_WEAPONS_RANK if book.damage.attack else LEADING_RANK
        if who and name == book.damage.attack and session.init.running and not weapons_of(who):
            rank = WEAPONLESS_ATTACK_RANK
        is_aimed = action.target or any(outcome.happenings.target_due for outcome in action.outcomes)
        yield GameAction(name, action.title, action.text, _first_field(action), is_aimed, rank)


def screen_for(book: Book, file: RuleFile, fields: Sequence[Field]) -> GameScreen:
    """The screen of one of the book's files, which has those fields."""
    has_the_weapons = file is book.files[0] and book.damage.attack
    return GameScreen(
        figures=tuple(_figures(book, file, fields)),
        weapons=lambda who: list(weapons_of(who)) if has_the_weapons else [],
        card=partial(card_part, book, file, fields),
        actions=partial(_actions, book, file),
    )
