"""The skills and spells on a GCS sheet."""

from tracker.games.gurps.gcs.rows import Row, computed, filled, leaves, rows_at
from tracker.games.gurps.imported.skills import SavedSkill, listed_skills
from tracker.games.gurps.imported.values import Fields, text_in


def skill_fields(document: Row, remarks: list[str]) -> Fields:
    """Their skills and spells. Those with no level are left out, and named in `remarks`."""
    skills = [_skill(row) for row in leaves(rows_at(document, "skills"))]
    spells = [_spell(row) for row in leaves(rows_at(document, "spells"))]
    return listed_skills(skills, spells, remarks)


def _skill(row: Row) -> SavedSkill:
    specializations = [filled(row, "specialization"), filled(row, "optional_specialization")]
    return SavedSkill(
        name=filled(row, "name"),
        level=_level(row),
        specialization=", ".join(filter(None, specializations)),
        tech_level=text_in(row.get("tech_level")),
    )


def _spell(row: Row) -> SavedSkill:
    return SavedSkill(
        name=filled(row, "name"),
        level=_level(row),
        cost=filled(row, "casting_cost"),
        time=filled(row, "casting_time"),
    )


def _level(row: Row) -> int:
    return computed(row, "level", f"The level of {filled(row, 'name')}")
