"""How `use` reaches the abilities on a sheet."""

from collections.abc import Iterator
from functools import partial

from tracker.core.coerce import to_text
from tracker.core.commands.arguments import Choice
from tracker.core.errors import Refusal, about
from tracker.core.manifest.hooks import Abilities, AbilityUse, OwnMove
from tracker.core.names import matching, pick, suggestion
from tracker.core.stored.character import Character
from tracker.core.words import quoted
from tracker.games.rule_files import costs, damage
from tracker.games.rule_files.book import Book, RuleDraft, label_of
from tracker.games.rule_files.checks import fixed_dice
from tracker.games.rule_files.deeds import DAMAGE_OPTION
from tracker.games.rule_files.moves import Move, moves_of

HALF = "half"


def _abilities(who: Character) -> dict[str, Move]:
    return {name: move for name, move in moves_of(who).items() if move.level is None}


def _choices(who: Character) -> list[Choice]:
    """Their abilities, with those that are spent last."""
    spent = costs.spent_moves(who)
    ready = []
    waiting = []
    for name, move in _abilities(who).items():
        if move.recharge and costs.recharged_as(name) in spent:
            waiting.append(Choice(name, "spent"))
        else:
            ready.append(Choice(name, move.terms))
    return ready + waiting


def _real_damage(book: Book, move: Move, typed: str) -> str:
    """Damage as the GM has rolled it. A bare total has the ability's own type."""
    kinds = [kind for _, kind in damage.parts_of(book, move.damage)]
    if any(kind for _, kind in damage.parts_of(book, typed)):
        return typed
    if len(kinds) > 1:
        raise Refusal(
            f"That damage has several parts, so give each its type, as in {move.damage}.", DAMAGE_OPTION
        )
    return f"{typed} {kinds[0]}".strip()


def _use(book: Book, draft: RuleDraft, who: Character, typed: str, real_damage: str) -> AbilityUse:
    abilities = _abilities(who)
    fix = f'Give one with: stat {quoted(who.name)} NAME "DC 13 ACTION 3d6, half, recharge 5"'
    with about("ability"):
        name = pick(typed, abilities, f"ability of {who.name}'s called", fix="" if abilities else fix)
    move = abilities[name]
    paid = costs.spend(draft, book, who, name, move)
    words = [f"{who.name} uses {name}: {', '.join(paid)}." if paid else f"{who.name} uses {name}."]
    if move.words:
        words.append(move.words)
    if not move.save:
        return AbilityUse(name, words)

    if move.save not in book.actions:
        hint = suggestion(move.save, book.actions)
        raise Refusal(f'{name} calls for "{move.save}", which is no action at this table. {hint}'.strip())
    action = book.actions[move.save]
    asked = {}
    if real_damage or move.damage:
        asked[DAMAGE_OPTION] = _real_damage(book, move, real_damage) if real_damage else move.damage
    if HALF in action.ask:
        asked[HALF] = to_text(move.half)
    return AbilityUse(name, words, move.save, move.vs, asked, is_attack=DAMAGE_OPTION in asked)


def _save_title(book: Book, who: Character, typed: str) -> str:
    abilities = _abilities(who)
    for name in matching(typed, abilities, str):
        if action := book.actions.get(abilities[name].save):
            return action.title
    return ""


def _own_moves(book: Book, who: Character) -> Iterator[OwnMove]:
    """Their weapons and abilities, without the GM's words on them.

    A stat that only looks like one, since the rules could not use it, is the GM's own and is left out.
    """
    attack = book.actions.get(book.damage.attack or "")
    for name, move in moves_of(who).items():
        if move.level is None:
            if not move.save or move.save in book.actions:
                yield OwnMove(name, label_of(move.terms))
        elif attack and move.damage:
            level = f"{move.level:+}"
            terms = move.terms.removeprefix(level).strip()
            is_bonus = attack.bonus and "weapon" in attack.bonus.names
            yield OwnMove(name, label_of(terms), level if is_bonus else str(move.level), fixed_dice(attack))


def abilities_of(book: Book) -> Abilities:
    """How `use` reaches abilities, by that book's rules."""
    return Abilities(_choices, partial(_use, book), partial(_save_title, book), partial(_own_moves, book))
