"""What a roster's headings mean, and how a spreadsheet spells the cells below them."""

import re
from collections.abc import Collection
from typing import NamedTuple

from tracker.core.coerce import bare, from_text, to_text
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.session import Member
from tracker.table.fields import FIELDS

_ALIASES = {
    "name": "character, character name, char name, names, full name, combatant, creature, monster, who",
    "pc": "player character, is pc, pc npc, npc pc, pc or npc",
    "npc": "is npc",
    "copies": "count, qty, quantity, how many",
    "hidden": "secret",
    "hp": "hit points, hitpoints, hits, wound points, current hp, hp current, hp now, cur hp",
    "max_hp": "hp max, maximum hp, max hit points, max health, full hp, total hp",
    "effects": "effect, conditions, condition",
    "notes": "note, comments, comment, description, gm notes, remarks",
    "st": "str, strength",
    "dx": "dex, dexterity",
    "iq": "int, intelligence",
    "will": "willpower",
    "per": "perception",
    "basic_speed": "bs",
    "skills": "skill, gurps skills",
    "disadvantages": "disadvantage, disads, disad",
    "xp": "experience points",
    "fear": "fear passion, fear stimulus",
    "rage": "rage passion, rage stimulus",
    "noble": "noble passion, noble stimulus",
    "strain": "willpower strain",
}
_FIELD_OF = {
    spelling.replace(" ", "").replace("_", ""): name
    for name in (*FIELDS, *_ALIASES)
    for spelling in (name, *_ALIASES.get(name, name).split(", "))
    if "*" not in name
}
_PLACES = {name: place for place, name in enumerate(FIELDS)}
OF_THE_MAP = ("state",)
"""A place on the map belongs to one session, so a roster neither gives nor takes it."""
_NOTHING = {"-", "–", "—", "n/a", "na", "none", "null"}
_YES = {"pc", "player", "wahr", "vrai", "verdadero", "vero", "waar", "ja", "oui", "si", "✓", "✔", "☑"}
_NO = {"npc", "gm", "falsch", "faux", "falso", "onwaar", "nein", "nee", "non", "✗", "✘", "☐"}
_NUMBER = re.compile(r"([+-]?)([0-9]+|[0-9]{1,3}(?:[ '][0-9]{3})+|)(?:[.,]([0-9]+))?")
_SCIENTIFIC = re.compile(r"-?[0-9]([.,][0-9]+)?e[+-]?[0-9]{1,2}")


class Column(NamedTuple):
    field: str
    """A field's registered name; or `npc`, `copies`, `score` or `skill.*`, which only a roster has."""
    key: str = ""

    @property
    def name(self) -> str:
        return self.field.replace("*", self.key)


NAME, COPIES, SCORE = Column("name"), Column("copies"), Column("score")
UA_STATS = ("body", "speed", "mind", "soul")
PERCENTILES = (*UA_STATS, "initiative", "wit", "skill.*")


def squashed(heading: str) -> str:
    return re.sub(r"[\W_]+", "", fold(heading))


def columns_for(headings: list[str]) -> list[Column | None]:
    """Never by prefix: a column that means something else must be reported, not guessed at."""
    columns = [column_for(heading) for heading in headings]
    by_game = _by_game({column.field for column in columns if column})
    return [
        Column(by_game[fold(heading)]) if fold(heading) in by_game else column
        for column, heading in zip(columns, headings, strict=True)
    ]


def _by_game(named: Collection[str]) -> dict[str, str]:
    """Speed and Health mean other things beside GURPS attributes."""
    gurps = any(name in named for name in ("st", "dx", "iq", "ht", "will"))
    meanings = {"health": "ht" if gurps and "ht" not in named else "hp"}
    if gurps and not any(name in named for name in ("body", "mind", "soul", "basic_speed")):
        meanings["speed"] = "basic_speed"
    return meanings


def column_for(heading: str) -> Column | None:
    if name := _FIELD_OF.get(squashed(heading)):
        unwritable = name in OF_THE_MAP or (name in FIELDS and not FIELDS[name].write)
        return None if unwritable else Column(name)
    if skill := re.fullmatch(r"(?i)skill ?[.:] ?(.+)", heading):
        return Column("skill.*", skill[1])
    for field in sorted(FIELDS.values(), key=lambda field: -len(field.name)):
        pattern = "[. ]".join("(.+)" if part == "*" else part for part in field.name.split("."))
        if "*" in field.name and (found := re.fullmatch(pattern, heading, re.IGNORECASE)):
            return Column(field.name, found[1].strip()) if field.write else None
    return None


def place_of(column: Column | None) -> int:
    """Where it comes in the order that fields are written: a die must exist before it can hold Stress."""
    return _PLACES.get(column.field if column else "", len(_PLACES))


def is_nothing(cell: str) -> bool:
    return fold(cell) in _NOTHING


def is_switch(cell: str) -> bool:
    return fold(cell) in {"yes", "no", "true", "false", "x", "pc", "npc"}


def is_yes(cell: str) -> bool:
    word = fold(cell)
    return word in _YES or (word not in _NO | _NOTHING and bool(from_text(bool, number_text(cell, int))))


def number_text(cell: str, kind: type) -> str:
    """`cell` as a command would spell it, if it is a number in any locale; blank for a dash or the like."""
    text = re.sub("^[−–](?=[0-9])", "-", fold(cell)).removesuffix("%").strip()
    if _SCIENTIFIC.fullmatch(text):
        return to_text(float(text.replace(",", ".")))
    found = _NUMBER.fullmatch(text)
    if not found or text in _NOTHING or not (found[2] or found[3]):
        return "" if text in _NOTHING else cell
    whole, decimals = found[1] + (re.sub("[ ']", "", found[2]) or "0"), found[3] or ""
    if kind is int and len(decimals) == 3 and 0 < len(found[2].lstrip("0")) <= 3:
        raise Refusal(f'"{cell}" could be {whole}{decimals} or about {whole}. Write it with digits alone.')
    return f"{whole}.{decimals}" if decimals.strip("0") else whole


def kind_of(field: str) -> object:
    """The type that a plain stored field holds."""
    info = Member.model_fields.get(field)
    return bare(info.annotation) if info else None
