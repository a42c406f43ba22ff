"""From the text of a GCA file to a character's fields."""

import math
from xml.etree.ElementTree import Element

from tracker.core.errors import Refusal
from tracker.core.manifest.importing import ImportedSheet
from tracker.core.words import listed
from tracker.games.gurps.fight.modifiers import move_under_load
from tracker.games.gurps.gca.body import body_fields
from tracker.games.gurps.gca.document import full_name, read_character, score_of, text_at, traits_in, whole_at
from tracker.games.gurps.gca.traits import trait_fields
from tracker.games.gurps.gca.weapons import weapon_fields
from tracker.games.gurps.imported.sheet import changed_in, checked_sheet
from tracker.games.gurps.imported.skills import SavedSkill, listed_skills
from tracker.games.gurps.imported.values import Fields, text_in

ATTRIBUTES = {
    "ST": "st",
    "DX": "dx",
    "IQ": "iq",
    "HT": "ht",
    "Will": "will",
    "Perception": "per",
    "Basic Speed": "basic_speed",
    "Hit Points": "max_hp",
    "Fatigue Points": "max_fp",
    "Fright Check": "fright_check",
}
"""GCA's name for each attribute, and our field for it."""
SENSES = {"Vision": "Vision", "Hearing": "Hearing", "Taste/Smell": "Taste and Smell", "Touch": "Touch"}
_ON_EVERY_SHEET = ("ST", "DX", "IQ", "HT")
_LOADS = ("no", "light", "medium", "heavy", "extra-heavy")


def read_gca(text: str, stem: str) -> ImportedSheet:
    """Read a character from the text of a GCA file. `stem` names one who has no name."""
    character = read_character(text)
    name = text_at(character, "name") or text_in(stem.replace("_", " "))
    remarks: list[str] = []
    skills = [_skill(row) for row in traits_in(character, "skills")]
    spells = [_skill(row) for row in traits_in(character, "spells")]
    with changed_in("GCA"):
        fields = {
            **_attribute_fields(character),
            **listed_skills(skills, spells, remarks),
            **trait_fields(character),
            **weapon_fields(character, remarks),
            **body_fields(character, remarks),
            **_movement_fields(character, remarks),
        }
        return checked_sheet(name, fields, remarks)


def _attribute_fields(character: Element) -> Fields:
    """Their attributes, and the senses that differ from their Perception."""
    if missing := [name for name in _ON_EVERY_SHEET if score_of(character, name) is None]:
        raise Refusal(f"It has no score for {listed(missing, 'or')}. Open it in GCA, and save it again.")
    fields: Fields = {}
    for attribute, field in ATTRIBUTES.items():
        score = score_of(character, attribute)
        if score is not None:
            fields[field] = score if field == "basic_speed" else math.floor(score)
    fields["senses"] = {}
    for attribute, sense in SENSES.items():
        score = score_of(character, attribute)
        if score is not None and score != fields.get("per"):
            fields["senses"][sense] = math.floor(score)
    return fields


def _skill(row: Element) -> SavedSkill:
    return SavedSkill(
        name=text_at(row, "name"),
        level=whole_at(row, "level", f"The level of {full_name(row)}"),
        specialization=text_at(row, "nameext"),
        tech_level=text_at(row, "tl"),
        cost=text_at(row, "ref/castingcost"),
        time=text_at(row, "ref/time"),
    )


def _movement_fields(character: Element, remarks: list[str]) -> Fields:
    """Their encumbrance, and their Dodge and Move under it. GCA saves those two as if they had no load."""
    penalty = abs(math.floor(score_of(character, "Encumbrance Penalty") or 0))
    level = min(penalty, len(_LOADS) - 1)
    if level:
        remarks.append(f"Dodge and Move allow for {_LOADS[level]} encumbrance.")
    fields: Fields = {"encumbrance": level}
    if (dodge := score_of(character, "Dodge")) is not None:
        fields["dodge"] = max(math.floor(dodge) - level, 1)
    move = score_of(character, "Ground Move")
    if move is None:
        move = score_of(character, "Basic Move")
    if move is not None:
        fields["move"] = move_under_load(max(math.floor(move), 0), level)
    return fields
