"""Damage of a rule file's types: reading it, rolling it and taking it."""

import re
from dataclasses import replace

from tracker.core.coerce import split_items
from tracker.core.dice.dice import Dice
from tracker.core.dice.parser import parse_dice, split_damage
from tracker.core.errors import Refusal
from tracker.core.manifest.hooks import Blow
from tracker.core.names import close_matches, matching, suggestion
from tracker.core.sheet.health import health_of, injure
from tracker.core.stored.character import Character
from tracker.games.rule_files.book import DAMAGE_LISTS, Book, RuleDraft, key_of, label_of
from tracker.games.rule_files.numbers import SheetNumbers, Situation, stat_of

_LETTERS = re.compile(r"[^\W\d]{2,}")
_JOINER = re.compile(r"^\s*(\+|plus|and|,)")
_OF_DICE = ("adv", "dis", "min", "kh", "kl", "dh", "dl", "df", "xd", "plus", "and")
"""The words within dice, and between them, which are never short for a type."""


def type_meant(book: Book, word: str) -> str:
    """The declared type that a word names, or is short for. Blank if there is not exactly one."""
    if len(word) < 2 or word.lower() in _OF_DICE:
        return ""
    found = matching(key_of(word), book.damage.types, str)
    return found[0] if len(found) == 1 else ""


def continues(book: Book, formula: str, word: str) -> bool:
    """Whether, in a command, the next word is more of the same damage."""
    last = formula.split()[-1].lower()
    if last in ("+", "plus"):
        return True
    if type_meant(book, last):
        return word.lower() == "plus" or word.startswith("+")
    return bool(type_meant(book, word) or close_matches(word, book.damage.types))


def parts_of(book: Book, text: str) -> list[tuple[str, str]]:
    """The dice and the type of each part of damage like `2d6+3 slashing + 1d6 fire`. A type may be blank."""
    parts = []
    start = 0
    for word in _LETTERS.finditer(text):
        if kind := type_meant(book, word[0]):
            parts.append((text[start : word.start()], kind))
            start = word.end()
    if text[start:].strip() or not parts:
        parts.append((text[start:], ""))
    return [(_JOINER.sub("", dice).strip(), kind) for dice, kind in parts]


def dice_of(book: Book, text: str) -> list[tuple[Dice, str]]:
    """Each part of some damage, ready to roll. Refuses dice or a type that cannot be read."""
    parts = parts_of(book, text)
    for dice, _ in parts:
        for word in _LETTERS.findall(dice):
            if word.lower() not in _OF_DICE and book.damage.types:
                raise Refusal(f'There is no damage type "{word}". {suggestion(word, book.damage.types)}')
    return [(parse_dice(dice), kind) for dice, kind in parts]


def times_the_dice(book: Book, text: str, times: int) -> str:
    """That damage with its dice rolled several times, and what is added to them only once."""
    parts = []
    for dice, kind in dice_of(book, text):
        pools = []
        for pool in dice.pools:
            if pool.kept == pool.count:
                pools.append(replace(pool, count=pool.count * times, kept=pool.kept * times))
            else:
                pools += [pool] * times
        parts.append(f"{Dice(tuple(pools), dice.constant, dice.operations * times)} {kind}".strip())
    return " + ".join(parts)


def _example_of_real_dice(parts: list[tuple[Dice, str]]) -> str:
    """An example of how real dice for those parts are typed."""
    return " + ".join(f"{max(dice.highest // 2, 1)} {kind}".strip() for dice, kind in parts)


def roll_damage(book: Book, draft: RuleDraft, text: str, typed: int | None = None) -> Blow:
    """Roll each part of some damage, or take the real dice's total."""
    parts = dice_of(book, text)
    if typed is not None and len(parts) > 1:
        example = _example_of_real_dice(parts)
        raise Refusal(f"That damage has several parts, so give each as a number, like {example}.", "roll")
    rolled = []
    workings = ""
    for dice, kind in parts:
        if not dice.terms and dice.constant < 0:
            raise Refusal("An amount is 0 or more. Use hurt to lower health and heal to raise it.")
        amount, working = draft.roll_shown(str(dice), typed)
        rolled.append((max(amount, 0), kind))
        workings += working
    return Blow(sum(amount for amount, _ in rolled), workings, parts=tuple(rolled))


def dice_if_ours(book: Book, text: str) -> list[Dice]:
    """The dice of each part of some damage. Empty if it has a built-in game's type."""
    has_our_type = any(kind for _, kind in parts_of(book, text))
    if split_damage(text).type and not has_our_type:
        return []
    return [dice for dice, _ in dice_of(book, text)]


def roll_if_ours(book: Book, draft: RuleDraft, text: str, typed: int | None) -> Blow | None:
    """Roll damage, unless it has a built-in game's type."""
    return roll_damage(book, draft, text, typed) if dice_if_ours(book, text) else None


def in_words(blow: Blow) -> str:
    """A blow's amounts and types, and then its dice."""
    amounts = " + ".join(f"{amount} {label_of(kind) or 'damage'}" for amount, kind in blow.parts)
    return amounts + blow.working


def _lists_with(who: Character, kind: str) -> dict[str, int]:
    """Whether each of their lists has that type. An item that says more than a type is only shown."""
    found = {}
    for name in DAMAGE_LISTS:
        stat = stat_of(who, name)
        found[name] = int(stat is not None and kind in map(key_of, split_items(stat.text)))
    return found


def typed_as(book: Book, who: Character, text: str, of_the_hit: str) -> str:
    """Damage that answers a hit on them. With no type of its own, it has the hit's."""
    kinds = list(dict.fromkeys(kind for _, kind in parts_of(book, of_the_hit)))
    if split_damage(text).type or any(kind for _, kind in parts_of(book, text)):
        return text
    if len(kinds) == 1:
        return f"{text} {kinds[0]}".strip()
    if any(any(_lists_with(who, kind).values()) for kind in kinds):
        example = _example_of_real_dice(dice_of(book, of_the_hit))
        raise Refusal(f"The types of that hit matter to {who.name}, so give each, like {example}.", "amount")
    return text


def _unapplied(book: Book, who: Character, kind: str) -> list[str]:
    """The items of their lists that name that type, but in words that only the GM can judge."""
    items = []
    for name in DAMAGE_LISTS:
        stat = stat_of(who, name)
        if stat is None or not kind:
            continue
        for item in split_items(stat.text):
            if key_of(item) not in book.damage.types and label_of(kind) in item.lower():
                items.append(f"{name} {item}")
    return items


def land(book: Book, draft: RuleDraft, who: Character, blow: Blow) -> int:
    """Deal a blow through the file's `taken`, and return what was taken."""
    health_of(who)
    numbers = SheetNumbers(book, draft.session, who)
    by_type: dict[str, int] = {}
    for amount, kind in blow.parts:
        by_type[kind] = by_type.get(kind, 0) + amount

    injury = 0
    working = ", at half" if blow.halved else ""
    for kind, whole in by_type.items():
        amount = whole // 2 if blow.halved else whole
        lists = _lists_with(who, kind)
        taken = amount
        if book.damage.taken:
            taken = max(Situation(numbers, {**lists, "amount": amount}).value(book.damage.taken), 0)
        if taken != amount:
            working += "".join(f", {name} {label_of(kind)}" for name in lists if lists[name])
        for item in _unapplied(book, who, kind):
            draft.remark(f"Not applied: {who.name} {item}.")
        injury += taken

    if injury != blow.amount:
        working += f", takes {injury}"
    headline = len(draft.lines)  # The blow is read out before whatever it leads to.
    draft.recount(who, f"takes {injury} damage", is_news=False)
    change = injure(draft, who, injury)
    draft.lines.insert(headline, f"{who.name}: {in_words(blow)}{working}. {change}.")
    return injury
