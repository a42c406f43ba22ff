"""What actions, weapons and abilities cost, and recharging those that are spent."""

import re

from tracker.core.errors import Lacking, Refusal
from tracker.core.sheet.dues import due_called, fall_due
from tracker.core.sheet.effects import put_on, take_off
from tracker.core.sheet.gauges import change_in_words
from tracker.core.stored.character import Character, Effect
from tracker.core.words import quoted
from tracker.games.rule_files.book import Book, RuleDraft, key_of, label_of
from tracker.games.rule_files.changing import put
from tracker.games.rule_files.format.model import DeclaredAction
from tracker.games.rule_files.moves import Move, moves_of
from tracker.games.rule_files.numbers import SheetNumbers, is_allowed, stat_of

SPENT = " spent"
"""After a move's name, the secret effect that is on someone until it recharges."""
_IN_LAST_BRACKETS = re.compile(r"\(([^()\s][^()]*)\)$")
RECHARGE = " recharge"
"""After a move's name, the roll that recharges it."""


def recharged_as(name: str) -> str:
    """What a move's recharge is called. Moves with the same words in brackets share one."""
    shared = _IN_LAST_BRACKETS.search(name)
    return shared[1] if shared else name


def _forbid(draft: RuleDraft, who: Character, reason: str, lack: str) -> None:
    """Refuse unless forced; or, if they came in with a group, pass over them for that lack."""
    if who.id in draft.grouped and not draft.forced:
        raise Lacking(reason, who.name, lack)
    draft.forbid(reason)


def forbid_as_not_open(draft: RuleDraft, who: Character, action: DeclaredAction, title: str) -> None:
    """Forbid what has that title, since the action's `when` does not hold."""
    needs = f"It needs: {action.when.text}." if action.when else ""
    reason = f"{title} is not open to {who.name} now. {action.text or needs}"
    _forbid(draft, who, reason, f"way to do {title}")


def pay(draft: RuleDraft, book: Book, who: Character, name: str, cost: int) -> str:
    """Move a gauge away from its start, if it has the room. Returns the words for that."""
    if cost <= 0:
        return ""
    if name not in book.gauges:
        return _pay_from_own(draft, who, name, cost)
    gauge = book.gauges[name]
    numbers = SheetNumbers(book, draft.session, who)
    now = numbers(name)
    size = numbers.size(gauge)
    rises = numbers.start(gauge) == 0 and gauge.start is not None
    room = size - now if rises else now
    if cost > room:
        holder = "the table" if gauge.of_table else who.name
        reason = f"That costs {cost} {label_of(name)}, and {holder} is at {now} of {size}."
        _forbid(draft, who, reason, f"room in {label_of(name)}")
    return put(draft, book, who, name, now + cost if rises else now - cost)


def _pay_from_own(draft: RuleDraft, who: Character, name: str, cost: int) -> str:
    """The same, from a gauge of the GM's own, such as a creature's uses in a day."""
    stat = stat_of(who, name)
    if stat is None or stat.full is None:
        fix = f"stat {quoted(who.name)} {quoted(label_of(name))} 3/3"
        raise Refusal(f"That costs {label_of(name)}, and {who.name} has no such gauge. Give one with: {fix}")
    now = int(stat.now)
    rises = stat.start == 0
    room = stat.full - now if rises else now
    if cost > room:
        draft.forbid(f"That costs {cost} {stat.name}, and {who.name} is at {now} of {stat.full}.")
    stat.fill_to(now + cost if rises else now - cost)
    return f"{stat.name} {change_in_words(now, int(stat.now), stat.full)}"


def spend(draft: RuleDraft, book: Book, who: Character, name: str, move: Move) -> list[str]:
    """Pay for a weapon or an ability, and spend it if it recharges. Returns the words for each.

    If an action has the name of the gauge that pays, as with legendary uses, its `when` must hold too.
    """
    gauge = key_of(move.gauge)
    action = book.actions.get(gauge)
    if action and not is_allowed(action, SheetNumbers(book, draft.session, who)):
        forbid_as_not_open(draft, who, action, name)
    paid = [pay(draft, book, who, gauge, move.cost)]
    if move.recharge:
        name = recharged_as(name)
        if who.effect(name + SPENT):
            draft.forbid(f"{who.name}'s {name} has not recharged.")
        put_on(draft, who, Effect(name=name + SPENT, secret=True))
        paid.append(f"{name} is spent until it recharges")
    return [words for words in paid if words]


def spent_moves(who: Character) -> dict[str, Move]:
    """Those of their weapons and abilities that wait to recharge, by what that recharge is called."""
    if not any(effect.name.endswith(SPENT) for effect in who.effects):
        return {}
    recharging = {recharged_as(name): move for name, move in moves_of(who).items() if move.recharge}
    return {name: move for name, move in recharging.items() if who.effect(name + SPENT)}


def recharges_fall_due(draft: RuleDraft, who: Character) -> None:
    """Make them owe a roll for each move that is spent."""
    for name, move in spent_moves(who).items():
        if not due_called(draft.session, who.id, name + RECHARGE):
            fall_due(draft, who.id, name + RECHARGE, effect=name + SPENT, numbers={"vs": move.recharge})


def make_ready(draft: RuleDraft, who: Character, name: str) -> None:
    """Recharge one of their moves."""
    take_off(draft, draft.character(who.id), name + SPENT)
    draft.say(f"{who.name}'s {name} is ready.")


def recharge_all(draft: RuleDraft, who: str) -> None:
    """Recharge each of their moves that is spent."""
    for name in spent_moves(draft.cast[who]):
        make_ready(draft, draft.cast[who], name)
