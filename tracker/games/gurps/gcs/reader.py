"""From the text of a GCS file to a character's fields."""

import math

from tracker.core.errors import Refusal
from tracker.core.manifest.importing import ImportedSheet
from tracker.games.gurps.gcs.body import body_fields
from tracker.games.gurps.gcs.document import read_document
from tracker.games.gurps.gcs.movement import POOLS, movement_fields
from tracker.games.gurps.gcs.rows import Row, attribute_value, rows_at, table_at
from tracker.games.gurps.gcs.skills import skill_fields
from tracker.games.gurps.gcs.traits import trait_fields
from tracker.games.gurps.gcs.weapons import weapon_fields
from tracker.games.gurps.imported.sheet import changed_in, checked_sheet
from tracker.games.gurps.imported.values import Fields, text_in

ATTRIBUTES = {
    "st": "st",
    "dx": "dx",
    "iq": "iq",
    "ht": "ht",
    "will": "will",
    "per": "per",
    "basic_speed": "basic_speed",
    "hp": "max_hp",
    "fp": "max_fp",
    "fright_check": "fright_check",
}
"""GCS's id for each attribute, and our field for it."""
SENSES = {"vision": "Vision", "hearing": "Hearing", "taste_smell": "Taste and Smell", "touch": "Touch"}


def read_gcs(text: str, stem: str, suffix: str) -> ImportedSheet:
    """Read a character from the text of a GCS file. `stem` names one who has no name."""
    document = read_document(text, suffix)
    profile = table_at(document, "profile")
    name = text_in(profile.get("name")) or text_in(profile.get("title")) or text_in(stem.replace("_", " "))
    remarks: list[str] = []
    skills = skill_fields(document, remarks)
    with changed_in("GCS"):
        fields = {
            **_attribute_fields(document),
            **skills,
            **trait_fields(document),
            **weapon_fields(document),
            **body_fields(document, remarks),
            **movement_fields(document, remarks),
        }
        return checked_sheet(name, fields, remarks)


def _attribute_fields(document: Row) -> Fields:
    """Their attributes, their HP and FP now if those are not full, and their senses."""
    if not any("calc" in row for row in rows_at(document, "attributes")):
        raise Refusal("It has no computed attributes. Open it in GCS, and save it again.")
    fields: Fields = {}
    for attribute, field in ATTRIBUTES.items():
        value = attribute_value(document, attribute)
        if value is not None:
            fields[field] = value if attribute == "basic_speed" else math.floor(value)
    for pool in POOLS:
        full = attribute_value(document, pool)
        now = attribute_value(document, pool, "current")
        if full is not None and now is not None and now != full:
            fields[pool] = math.floor(now)
    fields["senses"] = _senses(document, fields.get("per"))
    return fields


def _senses(document: Row, perception: int | None) -> dict[str, int]:
    """The senses that differ from their Perception."""
    senses = {}
    for attribute, sense in SENSES.items():
        value = attribute_value(document, attribute)
        if value is not None and value != perception:
            senses[sense] = math.floor(value)
    return senses
