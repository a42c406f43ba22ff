"""Small sheets, laid out as GURPS Character Assistant 5 writes them."""

from xml.sax.saxutils import escape

SCORES = {
    "ST": 13,
    "DX": 12,
    "IQ": 9,
    "HT": 11,
    "Will": 10,
    "Perception": 11,
    "Basic Speed": 5.75,
    "Hit Points": 15,
    "Fatigue Points": 12,
    "Fright Check": 12,
    "Vision": 13,
    "Hearing": 11,
    "Taste/Smell": 9,
    "Dodge": 9,
    "Basic Move": 5,
    "Ground Move": 7,
    "Encumbrance Penalty": 0,
    "Size Modifier": 1,
    "Parry": 1,
    "Block": 1,
    "DR": 0,
}


def tags(**children):
    """A dict nests, and a list repeats its tag."""
    text = ""
    for tag, value in children.items():
        for item in value if isinstance(value, list) else [value]:
            inner = tags(**item) if isinstance(item, dict) else escape(str(item))
            text += f"<{tag}>{inner}</{tag}>\n"
    return text


def trait(name, points=0, level=1, modifiers=(), modes=(), **more):
    lists = {"modifiers": {"modifier": list(modifiers)}, "attackmodes": {"attackmode": list(modes)}}
    return {"name": name, "points": points, "level": level, **lists, **more}


def mode(name, level, damage, kind="", **figures):
    computed = {"skillscore": level, "damage": damage, "damtype": kind, **figures}
    return {"name": name} | {f"char{key}": value for key, value in computed.items()}


def body(**armour):
    return {"bodyitem": [{"name": name.replace("_", " "), "dr": dr} for name, dr in armour.items()]}


def hit_table(*lines):
    return {
        "hitlocationline": [dict(zip(("roll", "location", "penalty"), row, strict=True)) for row in lines]
    }


def gca(name="Brakka", scores=None, traits=None, **parts):
    lists = {"skills": [trait("Brawling", 2, 13)]} | (traits or {})
    scored = [trait(key, level=3, score=score) for key, score in (SCORES | (scores or {})).items()]
    lists["attributes"] = [*scored, *lists.get("attributes", [])]
    character = {
        "author": {"name": "GURPS Character Assistant"},
        "name": name,
        "basicdefense": {"parryusing": "Brawling", "parryscore": 10, "blockusing": "DX", "blockscore": 7},
        "traits": {kind: {"trait": rows} for kind, rows in lists.items()},
    }
    inside = tags(character=character | parts)
    return f'\ufeff<?xml version="1.0" encoding="utf-8"?>\n<gca5 xmlns="gca5">\n{inside}</gca5>'
