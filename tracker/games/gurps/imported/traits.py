"""From a sheet's traits to our lists of them, with what goes with each."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tracker.core import limits
from tracker.core.words import number
from tracker.games.gurps.fight.body import body_from, shapes_the_body
from tracker.games.gurps.fight.modifiers import ROLL_TRAITS
from tracker.games.gurps.fight.traits import BETWEEN_TWINS, Trait, read_trait, written_size
from tracker.games.gurps.imported.values import Fields, as_name


class SavedTrait(NamedTuple):
    """A trait as one row of the sheet gives it."""

    name: str
    points: float
    level: float
    modifiers: str
    note: str
    self_control: int

    @property
    def key(self) -> str:
        """What its level, modifiers and note are filed under."""
        return as_name(self.name)

    @property
    def trait(self) -> Trait:
        return read_trait(self.name, self.modifiers, math.floor(self.level) or None, self.note)

    @property
    def is_kept(self) -> bool:
        """Whether it is listed. One that costs nothing is, only if it bears on a blow or a roll."""
        return bool(self.points) or shapes_the_body(self.trait) or self.trait.name in ROLL_TRAITS


def listed_traits(saved: list[SavedTrait], reactions: Iterable[str], size: int) -> Fields:
    """Their lists of traits, what goes with each, and the size and Injury Tolerance that those give."""
    kept = [one for one in saved if one.is_kept]
    traits = [one.trait for one in saved]
    fields: Fields = {
        "advantages": [one.name for one in kept if one.points > 0],
        "disadvantages": [one.name for one in kept if one.points < 0],
        "other_traits": [one.name for one in kept if one.points == 0],
        "trait_levels": _highest_levels(kept),
        "trait_modifiers": _joined_modifiers(kept),
        "self_control": _lowest_self_control(saved),
        "trait_notes": _joined_notes(saved),
        "reactions": list(reactions),
        "size_modifier": size or written_size(traits) or None,
    }
    if tolerance := body_from(traits).tolerance:
        fields["tolerance"] = tolerance
    return fields


def _highest_levels(traits: list[SavedTrait]) -> dict[str, int]:
    levels: dict[str, int] = {}
    for trait in traits:
        if trait.level >= 1:
            levels[trait.key] = max(math.floor(trait.level), levels.get(trait.key, 0))
    return levels


def _lowest_self_control(traits: list[SavedTrait]) -> dict[str, int]:
    numbers: dict[str, int] = {}
    for trait in traits:
        if trait.self_control > 0:
            numbers[trait.key] = min(trait.self_control, numbers.get(trait.key, trait.self_control))
    return numbers


def _joined_modifiers(traits: list[SavedTrait]) -> dict[str, str]:
    modifiers = defaultdict(list)
    for trait in traits:
        if trait.modifiers:
            modifiers[trait.key].append(trait.modifiers)
    return {key: _joined(texts) for key, texts in modifiers.items()}


def _joined_notes(traits: list[SavedTrait]) -> dict[str, str]:
    """Each trait's note, which also holds a level that is not a whole number."""
    notes = defaultdict(list)
    for trait in traits:
        if not float(trait.level).is_integer():
            notes[trait.key].append(f"Level {number(trait.level)}.")
        if trait.note:
            notes[trait.key].append(trait.note)
    return {key: _joined(texts) for key, texts in notes.items()}


def _joined(texts: list[str]) -> str:
    """One text for all the traits that share a name."""
    return BETWEEN_TWINS.join(dict.fromkeys(texts))[: limits.TEXT].strip()
