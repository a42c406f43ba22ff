"""What people write above a column, where a rule file has a shorter name for it."""

from collections.abc import Iterator

_ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
_OTHERS = {
    "ac": ("armorclass", "armourclass"),
    "level": ("lvl", "lv", "characterlevel"),
    "hit_dice": ("hd",),
    "resists": ("resist", "resistance", "resistances", "damageresistances"),
    "immune": ("immunity", "immunities", "damageimmunities"),
    "vulnerable": ("vulnerability", "vulnerabilities", "damagevulnerabilities"),
}


def _pairs() -> Iterator[tuple[str, str]]:
    for name, headings in _OTHERS.items():
        for heading in headings:
            yield heading, name
    for short, in_full in _ABILITIES.items():
        yield in_full, short
        for ability in (short, in_full):
            yield f"{ability}save", f"{short}_save"
            yield f"{ability}savingthrow", f"{short}_save"


USUAL_HEADINGS = dict(_pairs())
"""Each squashed heading, and the name that it means at a table whose rule file declares that name."""
