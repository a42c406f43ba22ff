"""Finding and giving skills."""

import re
from typing import get_args

from tracker.core.coerce import whole_number
from tracker.core.names import pick
from tracker.core.words import quoted
from tracker.games.unknown_armies.sheet import ArmiesSheet, Skill, Stat

BARE = re.compile(r"([0-9]+) ?%?")


def find_skill(who: ArmiesSheet, typed: str) -> tuple[str, Skill]:
    """Its full name and its numbers. A bare number is a SOUL skill, named by that number."""
    if bare := BARE.fullmatch(typed.strip()):
        rating = whole_number(bare[1])
        return str(rating), Skill(rating=rating)
    fix = f"Give a number, or add it with: skill {quoted(who.name)} NAME 55%"
    name = pick(typed, who.ua_skills, "Unknown Armies skill", fix=fix)
    return name, who.ua_skills[name]


def give_skill(who: ArmiesSheet, name: str, level: str, stat: str | None) -> str | None:
    if not re.fullmatch(r"[0-9]+%?", level) or not (level.endswith("%") or stat):
        return None
    stat = stat or (who.ua_skills[name].stat if name in who.ua_skills else "soul")
    skill = Skill(rating=whole_number(level.rstrip("%")), stat=pick(stat, get_args(Stat), "stat"))
    who.ua_skills[name] = skill
    return f"{skill.rating}%, on {skill.stat.upper()}"
