"""From a sheet's skills and spells to our lists of them."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from tracker.core.names import fold
from tracker.core.words import listed
from tracker.games.gurps.imported.values import Fields, as_name


class SavedSkill(NamedTuple):
    """A skill, a technique or a spell, as one row of the sheet gives it."""

    name: str
    level: int
    specialization: str = ""
    tech_level: str = ""
    cost: str = ""
    time: str = ""

    def full_name(self, *, with_tech_level: bool = False) -> str:
        """Such as Guns (Pistol), or Guns/TL5 (Pistol)."""
        name = self.name
        if with_tech_level and self.tech_level:
            name += f"/TL{self.tech_level}"
        return f"{name} ({self.specialization})".strip() if self.specialization else name


def listed_skills(skills: list[SavedSkill], spells: list[SavedSkill], remarks: list[str]) -> Fields:
    """Their skills and spells. Those with no level are left out, and named in `remarks`."""
    named_spells = [(as_name(spell.full_name()), spell) for spell in spells]
    skill_levels = _best_levels(_named_skills(skills))
    spell_levels = _best_levels(named_spells)
    skipped = [name for name, level in (*skill_levels.items(), *spell_levels.items()) if level <= 0]
    if skipped:
        remarks.append(f"Skipped, with no level: {listed(skipped)}.")
    known_spells = _with_a_level(spell_levels)
    return {
        "skills": _with_a_level(skill_levels),
        "spells": known_spells,
        "spell_notes": _spell_notes(named_spells, known_spells),
    }


def _named_skills(skills: list[SavedSkill]) -> Iterator[tuple[str, SavedSkill]]:
    """Each skill under its name. A tech level is in the name only where it tells two skills apart."""
    tech_levels = defaultdict(set)
    for skill in skills:
        tech_levels[fold(skill.full_name())].add(skill.tech_level)
    for skill in skills:
        has_twin = len(tech_levels[fold(skill.full_name())]) > 1
        yield skill.full_name(with_tech_level=has_twin), skill


def _best_levels(named: Iterable[tuple[str, SavedSkill]]) -> dict[str, int]:
    """The highest level under each name, spelt as on the row that has it."""
    levels: dict[str, int] = {}
    spellings: dict[str, str] = {}
    for name, skill in named:
        key = fold(name)
        if name and (key not in levels or skill.level >= levels[key]):
            levels[key] = skill.level
            spellings[key] = name
    return {spellings[key]: level for key, level in levels.items()}


def _with_a_level(levels: dict[str, int]) -> dict[str, int]:
    return {name: level for name, level in levels.items() if level > 0}


def _spell_notes(named: Iterable[tuple[str, SavedSkill]], known: Container[str]) -> dict[str, str]:
    notes = {}
    for name, spell in named:
        parts = []
        if spell.cost:
            parts.append(f"cost {as_name(spell.cost)}")
        if spell.time:
            parts.append(as_name(spell.time))
        if name in known and parts:
            notes[name] = ", ".join(parts)
    return notes
