"""The one reader of dice, which serves every field."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from tracker.core import limits
from tracker.core.dice.dice import Dice, Operation, Pool
from tracker.core.errors import Refusal

DAMAGE_TYPES = {
    "cr": "crushing",
    "cut": "cutting",
    "imp": "impaling",
    "pi": "piercing",
    "burn": "burning",
    "cor": "corrosion",
    "tox": "toxic",
    "fat": "fatigue",
}
_SYMBOLS = str.maketrans("−–—×*", "---xx")
_POOL = re.compile(
    r" *(?:(?P<count>[0-9]{1,12}) *)?d(?!is)(?: *(?P<sides>[0-9]{1,12}|%|f))?(?P<explodes> *!)?"
    r"(?: *(?P<keep>k[hl]?|d[hl])(?P<kept>[0-9]{0,4}))?"
)
_DAMAGE_WORD = (
    r"exp?|explosive|explosion|inc|incendiary|sur|surge|rad|radiation|cyc|cyclic|frag|dbk|dkb|nkb|dbt|nbt|nw"
)
_FRAGMENTS = r"\[[^\[\]]*\]"
_DAMAGE = re.compile(
    r"(?P<dice>.*?(?:[0-9d)!%]|adv|dis)) ?"
    rf"(?:\( ?(?P<divisor>[0-9]{{0,4}}\.?[0-9]{{1,4}}|inf|∞) ?\) ?)?(?P<fragments>{_FRAGMENTS} ?)?"
    rf"(?P<type>[bcfipt][a-z]+)(?P<size>-|\+\+?)?(?P<words>(?:,? (?:{_DAMAGE_WORD}|{_FRAGMENTS}))*)"
)
_MULTIPLIED_SUM = re.compile(r"(?P<sum>[^x/()+-]+[+-][^x/()]+)(?P<times>(?:x ?[0-9]+ ?)+)")
_START_OF_FRAGMENTS = re.compile(r"\[[0-9]+d")
_ENDS_IN_AN_OPERATOR = re.compile(r"([-+/(]|[0-9d) ]x|min)$")
_CONTINUATION = re.compile(r"[-+/()!].*|[xd][0-9%(].*|x|adv|dis|min[0-9]*|(k[hl]?|d[hl])[0-9]+")
"""A word that can only be more of a formula: +2, x3, adv, kh1."""
_FATE_FACES = range(-1, 2)
_USUAL_SIDES = 6


class Damage(NamedTuple):
    """An amount, and the armour divisor, damage type and words that may follow it: 2d+1(2) cr ex."""

    dice: str
    type: str = ""
    divisor: str = ""
    words: str = ""


def _normalised(text: str) -> str:
    """In lower case, with plain symbols and single spaces."""
    return " ".join(text.translate(_SYMBOLS).lower().split())


def split_damage(text: str) -> Damage:
    """Take damage apart. A type may be cut short, or spelt in full."""
    source = _normalised(text)
    found = _DAMAGE.fullmatch(source) if len(source) <= limits.FORMULA else None
    if found is None:
        return Damage(text)
    size = found["size"] or ""
    for short, name in DAMAGE_TYPES.items():
        if name.startswith(found["type"]) and (short == "pi" or not size):
            divisor = (found["divisor"] or "").replace("∞", "inf")
            trailing = (found["fragments"] or "") + found["words"]
            words = " ".join(trailing.replace(",", "").split())
            return Damage(_multiplied_whole(found["dice"]), short + size, divisor, words)
    return Damage(text)


def _multiplied_whole(dice: str) -> str:
    """Bracket a sum that is multiplied, since GURPS writes 2d+1x2 for twice 2d+1."""
    found = _MULTIPLIED_SUM.fullmatch(dice)
    return f"({found['sum']}){found['times']}" if found else dice


def goes_on(formula: str, word: str) -> bool:
    """Whether, in a command, the next word is more of the same formula."""
    formula = formula.translate(_SYMBOLS).lower()
    word = word.translate(_SYMBOLS).lower()
    if formula.count("[") > formula.count("]") or _START_OF_FRAGMENTS.match(word):
        return True
    if split_damage(formula).type:
        return bool(re.fullmatch(_DAMAGE_WORD, word))
    if _ENDS_IN_AN_OPERATOR.search(formula) or formula.count("(") > formula.count(")"):
        return True
    is_damage_type = bool(split_damage(f"1 {word}").type)
    return is_damage_type or bool(_CONTINUATION.fullmatch(word))


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    """Read the whole of `text`, a plain number included, or refuse it."""
    if len(text) > limits.FORMULA:
        raise Refusal(f"A formula stops at {limits.FORMULA:,} characters. Make it shorter.")
    divisor = split_damage(text).divisor
    if divisor and float(divisor) == 0:
        raise Refusal("That armour divisor divides by zero. Write (inf) to ignore armour.")
    return _Reader(text).whole()


@lru_cache(maxsize=1024)
def is_dice(text: str) -> bool:
    """Whether the text is a formula that rolls something."""
    try:
        return bool(text and parse_dice(text).terms)
    except Refusal:
        return False


class _Reader:
    """Reads one formula by recursive descent: a sum of products of signed atoms."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._source = _normalised(split_damage(text).dice)

    def whole(self) -> Dice:
        dice = self._formula(depth=0)
        if self._at < len(self._source):
            raise self._unreadable()
        return dice

    def _unreadable(self) -> Refusal:
        return Refusal(f'"{self._text}" is not a number or dice. Write it like 7, 3d6, 3d+1, d% or 2d20kh1.')

    def _take(self, pattern: str) -> str:
        """Move past the pattern if it comes next, and return what it matched. Blank if it does not."""
        found = re.compile(f" *({pattern})").match(self._source, self._at)
        if found is None:
            return ""
        self._at = found.end()
        return found[1]

    def _formula(self, depth: int) -> Dice:
        if depth > limits.BRACKETS:
            raise Refusal(f"Brackets nest at most {limits.BRACKETS} deep. Use fewer.")
        dice = self._product(depth)
        while sign := self._take("[+-]"):
            dice = _sum(dice, self._product(depth), -1 if sign == "-" else 1)
        if self._take("min"):
            dice = _operation("min", dice, self._signed(depth))
        if edge := self._take("adv|dis"):
            dice = _rolled_twice(dice, edge)
        return _within_limits(dice)

    def _product(self, depth: int) -> Dice:
        dice = self._signed(depth)
        while name := self._take("[x/]"):
            if dice.operations:
                depth += 1
            if depth > limits.BRACKETS:
                raise Refusal(f"Dice can be multiplied or divided at most {limits.BRACKETS} times over.")
            dice = _operation(name, dice, self._signed(depth))
        return dice

    def _signed(self, depth: int) -> Dice:
        sign = -1 if self._take("[+-]") == "-" else 1
        return _sum(Dice((), 0), self._atom(depth), sign)

    def _atom(self, depth: int) -> Dice:
        if self._take(r"\("):
            inner = self._formula(depth + 1)
            if not self._take(r"\)"):
                raise self._unreadable()
            return inner
        pool = _POOL.match(self._source, self._at)
        if pool and pool.group().strip() != "d":
            self._at = pool.end()
            return Dice((_pool(pool),), 0)
        if digits := self._take("[0-9]{1,12}"):
            return Dice((), int(digits))
        raise self._unreadable()


def _sum(left: Dice, right: Dice, sign: int) -> Dice:
    return Dice(
        left.pools + tuple(replace(pool, sign=sign * pool.sign) for pool in right.pools),
        left.constant + sign * right.constant,
        left.operations + tuple(replace(term, sign=sign * term.sign) for term in right.operations),
    )


def _operation(name: str, left: Dice, right: Dice) -> Dice:
    if name == "/" and right.lowest <= 0 <= right.highest:
        divides = "could divide" if right.terms else "divides"
        raise Refusal(f"That {divides} by zero. Change the divisor.")
    dice = Dice((), 0, (Operation(1, name, left, right),))
    if max(-dice.lowest, dice.highest) > limits.NUMBER:
        raise Refusal(f"Numbers stop at {limits.NUMBER:,}. Use a smaller one.")
    return dice if left.terms or right.terms else Dice((), dice.lowest)


def _rolled_twice(dice: Dice, edge: str) -> Dice:
    """The dice with `adv` or `dis`. Of a d20 with other dice added, only the d20 is rolled twice."""
    for index, pool in enumerate(dice.pools):
        if pool.count == 1 and pool.sign > 0 and (len(pool.faces) == 20 or len(dice.terms) == 1):
            twice = replace(pool, count=2, keep_lowest=edge == "dis")
            return replace(dice, pools=(*dice.pools[:index], twice, *dice.pools[index + 1 :]))
    return _operation(edge, _within_limits(dice), dice)


def _within_limits(dice: Dice) -> Dice:
    if dice.count > limits.DICE:
        raise Refusal(f"That is more than {limits.DICE:,} dice. Roll fewer.")
    if abs(dice.constant) > limits.NUMBER:
        raise Refusal(f"Numbers stop at {limits.NUMBER:,}. Use a smaller one.")
    return dice


def _pool(term: re.Match[str]) -> Pool:
    """The pool that a match of `_POOL` spells."""
    count = int(term["count"] or 1)
    faces = _faces(term["sides"])
    if not count or not 1 <= len(faces) <= limits.SIDES:
        raise Refusal(f"Roll at least one die, of 1 to {limits.SIDES:,} sides.")
    if term["explodes"] and faces == _FATE_FACES:
        raise Refusal("Fate dice do not explode. Leave out the !.")
    kept = _how_many_kept(term, count)
    keep_lowest = term["keep"] in ("kl", "dh") and kept < count
    return Pool(1, count, faces, kept, keep_lowest, explodes=bool(term["explodes"]))


def _faces(sides: str | None) -> range:
    if sides == "f":
        return _FATE_FACES
    top = 100 if sides == "%" else int(sides or _USUAL_SIDES)
    return range(1, top + 1)


def _how_many_kept(term: re.Match[str], count: int) -> int:
    if not term["keep"]:
        return count
    kept = int(term["kept"] or 1)
    if term["keep"].startswith("d"):
        dropped = kept
        if dropped >= count:
            raise Refusal(f"Of {count} dice, drop at most {count - 1}.")
        kept = count - dropped
    if not 1 <= kept <= count:
        raise Refusal(f"Of {count} dice, keep from 1 to {count}.")
    return kept
