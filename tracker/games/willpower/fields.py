"""This game's part of a character sheet, for `get`, `set`, `add` and spreadsheets."""

import re
from dataclasses import replace
from typing import get_args

from tracker.core.coerce import join_items, split_items, split_pairs, to_text, whole_number
from tracker.core.errors import Refusal
from tracker.core.fields import Field, Slot, assign, stored
from tracker.core.names import fold, pick
from tracker.games.willpower.model import METERS, PsychDraft, Psyche, Skill, Stance, Stat
from tracker.games.willpower.strain import settle_strain

_SKILLS_EXAMPLE = "Charm=55; Law=65 mind"


def _free_skill(name: str, hint: str) -> Field:
    """Reads as its default of half the stat, but spells only what is stored."""
    field = stored(Psyche, name, hint, read=f"{name}_skill")
    return replace(field, spell=lambda slot: to_text(getattr(slot.who, name)))


def _read_skills(slot: Slot) -> dict[str, int]:
    return {name: skill.rating for name, skill in slot.who.ua_skills.items()}


def _spell_skills(slot: Slot) -> str:
    skills = slot.who.ua_skills.items()
    return join_items(f"{name}={s.rating}{'' if s.stat == 'soul' else ' ' + s.stat}" for name, s in skills)


def _write_skills(draft: PsychDraft, slot: Slot, text: str) -> None:
    skills = {}
    for name, value in split_pairs(text, _SKILLS_EXAMPLE):
        found = re.fullmatch(r"([0-9]+) ?%? *\(?([A-Za-z]*)\)?", value)
        if not found:
            raise Refusal(f'"{value}" is no rating for {name}. Write it like {_SKILLS_EXAMPLE}.')
        stat: Stat = pick(found[2] or "soul", get_args(Stat), "stat")
        skills[fold(name)] = name, Skill(rating=whole_number(found[1]), stat=stat)
    slot.who.ua_skills = dict(skills.values())


def _notches(kind: str, hint: str) -> Field:
    def write(draft: PsychDraft, slot: Slot, text: str) -> None:
        meter = slot.who.meter(slot.key)
        assign(meter, kind, text)
        slot.who.set_meter(slot.key, meter)

    return Field(
        f"*.{kind}", hint, lambda slot: getattr(slot.who.meter(slot.key), kind), write, lambda who: METERS
    )


def _spell_stance(slot: Slot) -> str:
    return to_text(slot.who.stance.model_dump(exclude_defaults=True)) if slot.who.stance else ""


def _write_stance(draft: PsychDraft, slot: Slot, text: str) -> None:
    """Takes `skill=Law; cap=Charm; since=2`, or a skill alone."""
    items = split_items(text)
    stance = Stance.model_construct(skill="")
    for item in items:
        name, has_value, value = item.partition("=")
        if has_value:
            assign(stance, pick(name, Stance.model_fields, "part of a stance"), value)
        else:
            stance.skill = item
    slot.who.stance = stance if items else None


def _each_passion_once(draft: PsychDraft, who: Psyche) -> None:
    who.passions_used = list(dict.fromkeys(who.passions_used))


FIELDS = (
    stored(Psyche, "body", "BODY; also the Wound Points"),
    stored(Psyche, "speed", "SPEED"),
    stored(Psyche, "mind", "MIND"),
    stored(Psyche, "soul", "SOUL; also the most Strain they can take", then=settle_strain),
    _free_skill("initiative", "the Initiative skill; blank is half of SPEED"),
    _free_skill("wit", "the Wit skill; blank is half of MIND"),
    stored(Psyche, "obsession", "their Obsession"),
    stored(Psyche, "fear", "the stimulus of their Fear Passion"),
    stored(Psyche, "rage", "the stimulus of their Rage Passion"),
    stored(Psyche, "noble", "the stimulus of their Noble Passion"),
    stored(Psyche, "paradigm", "their Paradigm"),
    Field("ua_skills", f"like {_SKILLS_EXAMPLE}", _read_skills, _write_skills, spell=_spell_skills),
    stored(Psyche, "strain", "Willpower Strain, from 0 to SOUL", then=settle_strain),
    stored(Psyche, "breakdown", "in a nervous breakdown"),
    _notches("hardened", "hardened notches, 0 to 10"),
    _notches("failed", "failed notches, 0 to 5"),
    stored(Psyche, "passions_used", "Passions triggered this game session", then=_each_passion_once),
    Field("stance", "the skill they defend with", lambda slot: _spell_stance(slot) or None, _write_stance),
)
