"""What the text of an action says of its rolls. The list's own figures sometimes lack or contradict that."""

import re
from typing import NamedTuple

_AMOUNT = r"([0-9]{1,4})(?: \(([0-9d+ -]{1,20})\))? ([a-z]{3,20}) damage"
_AMOUNTS = rf"(?P<damage>{_AMOUNT}(?:,? (?:plus|and) {_AMOUNT}){{0,9}})"
_LATER = r"(?! (?:at the (?:start|end)|every|for every|for each|each))"
"""Damage that is dealt turn after turn is not the save's."""
_TO_HIT = re.compile(r"attack: ?([+-][0-9]{1,3}) to hit")
_HIT = re.compile(rf"hit: {_AMOUNTS}")
_SAVE = re.compile(
    r"(?:(?:^|[.,] )the (?P<subject>[a-z]{1,30}) must (?:succeed on|make) an? )?"
    r"dc (?P<vs>[0-9]{1,3}) (?P<ability>str|dex|con|int|wis|cha)[a-z]{1,10} saving throw"
)
_FAILURE = r"\. (?:on a fail|if (?:the saving throw|the save|it) fails)"
_AFTER_A_SAVE = re.compile(rf"[^.]{{0,200}}?(?:{_FAILURE}[^.]{{0,200}}?)?\btak(?:es?|ing) {_AMOUNTS}{_LATER}")
_HALF = re.compile(r"half as much damage|takes? (?:only )?half (?:the |that )?(?:[a-z]+ )?damage")
_SIGNS = str.maketrans("−–", "--")


class WrittenSave(NamedTuple):
    """A saving throw, and what it avoids."""

    action: str
    vs: int
    damage: str
    half: bool


def _plain(text: str) -> str:
    return text.lower().translate(_SIGNS)


def damage_of(dice: str, kind: str) -> str:
    """One type of damage as a weapon spells it: 2d6+3 fire."""
    return f"{''.join(_plain(dice).split())} {kind.lower()}".strip()


def _damage(found: re.Match[str] | None) -> str:
    amounts = re.findall(_AMOUNT, found["damage"]) if found else []
    return " + ".join(damage_of(dice or average, kind) for average, dice, kind in amounts)


def written_bonus(text: str) -> int | None:
    """The bonus to hit, if the text is that of an attack."""
    found = _TO_HIT.search(_plain(text))
    return int(found[1]) if found else None


def written_hit(text: str) -> str:
    """The damage that every hit deals; blank if the text gives none."""
    return _damage(_HIT.search(_plain(text)))


def written_save(text: str, creature: str) -> WrittenSave | None:
    """The first saving throw that the text asks of others, and not of the creature itself."""
    plain = _plain(text)
    own_words = re.findall("[a-z]+", _plain(creature))
    for found in _SAVE.finditer(plain):
        if found["subject"] not in own_words:
            damage = _damage(_AFTER_A_SAVE.match(plain, found.end()))
            half = bool(_HALF.search(plain, found.end()))
            return WrittenSave(f"{found['ability']}_save", int(found["vs"]), damage, half)
    return None
