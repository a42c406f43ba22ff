"""What a GURPS player sees of their own character."""

from typing import Any

from tracker.core.manifest.own_sheet import OwnGroup, OwnLine, OwnRoll


def _line(name: str, level: int) -> OwnLine:
    return OwnLine(name, str(level), roll=OwnRoll("check", (("what", name),), name, "3d6"))


def own_part(who: Any) -> list[OwnGroup]:
    """GURPS's groups of that character's own sheet."""
    levels = {"ST": who.st, "DX": who.dx, "IQ": who.iq, "HT": who.ht, "Dodge": who.dodge}
    attributes = tuple(_line(name, level) for name, level in levels.items() if level is not None)
    skills = tuple(_line(name, level) for name, level in who.skills.items())
    return [OwnGroup("", attributes, "tiles"), OwnGroup("Skills", skills)]
