"""Effects in a roster's cell, such as `blessed (+1 to rolls); burning (secret) (3 rounds) (1d6 damage)`."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tracker.core.coerce import join_items, split_items, whole_number
from tracker.core.dice.parser import parse_dice
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.stored.character import Effect
from tracker.core.words import counted

ReadDamage = Callable[[str], object]
"""Refuses text that is no damage."""

_BRACKET = re.compile(r" ?\(((?:[^()]|\([^()]*\))*)\)")

_BETWEEN_DETAILS = re.compile(r"[,;] +")
_ROUNDS = re.compile(r"(?i)([1-9][0-9,]*) rounds?")
_MOD = re.compile(r"(?i)([+−-][0-9]+) to rolls")
_LEVEL = re.compile(r"(?i)level ([1-9][0-9]*)")
_DAMAGE = re.compile(r"(?i)(.+) damage")


def spell_effects(effects: list[Effect]) -> str:
    """The cell that `read_effects` reads as those effects."""
    return join_items(map(_spelt, effects))


def read_effects(cell: str, read_damage: ReadDamage = parse_dice) -> list[Effect]:
    """The effects in a cell, one of each name. A bracket that holds no detail is part of the name."""
    items = split_items(_BRACKET.sub(partial(_one_detail_a_bracket, read_damage), cell))
    by_name = {fold(effect.name): effect for effect in map(partial(_effect, read_damage), items)}
    return list(by_name.values())


def _spelt(effect: Effect) -> str:
    text = effect.name
    if effect.level > 1:
        text += f" (level {effect.level})"
    if effect.secret:
        text += " (secret)"
    if effect.rounds:
        text += f" ({counted(effect.rounds, 'round')})"
    if effect.mod:
        text += f" ({effect.mod:+} to rolls)"
    if effect.damage:
        text += f" ({effect.damage} damage)"
    return text


def _one_detail_a_bracket(read_damage: ReadDamage, bracket: re.Match[str]) -> str:
    """Else the comma of `(secret, 3 rounds)` would start another effect."""
    parts = _BETWEEN_DETAILS.split(bracket[1])
    if any(_detail(read_damage, part) for part in parts):
        return "".join(f" ({part})" for part in parts)
    return bracket[0]


def _effect(read_damage: ReadDamage, item: str) -> Effect:
    name = item
    details: dict[str, object] = {}
    for bracket in _BRACKET.finditer(item):
        if detail := _detail(read_damage, bracket[1]):
            details |= detail
            name = name.replace(bracket[0], "")
    if not name.strip():
        return Effect(name=item)
    return Effect.model_validate({"name": name.strip(), **details})


def _detail(read_damage: ReadDamage, text: str) -> dict[str, object]:
    """The fields of an effect that a bracket's text gives; none if it is no detail."""
    if fold(text) in ("secret", "hidden"):
        return {"secret": True}
    if rounds := _ROUNDS.fullmatch(text):
        return {"rounds": whole_number(rounds[1].replace(",", ""))}
    if level := _LEVEL.fullmatch(text):
        return {"level": whole_number(level[1])}
    if mod := _MOD.fullmatch(text):
        return {"mod": whole_number(mod[1])}
    if damage := _DAMAGE.fullmatch(text):
        with suppress(Refusal):
            read_damage(damage[1])
            return {"damage": damage[1]}
    return {}
