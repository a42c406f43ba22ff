"""The weapons and the hit table as fields, each of which is typed as a list of rows."""

import re
from collections.abc import Sequence

from tracker.core.coerce import join_items, split_items, to_text, whole_number
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.sheet.fields import (
    Field,
    InEditor,
    ListColumn,
    Listing,
    Slot,
)
from tracker.core.words import listed
from tracker.games.gurps.fight.arms import Weapon
from tracker.games.gurps.fight.body import HitLocation
from tracker.games.gurps.fight.model import FightDraft
from tracker.games.gurps.fight.weapon_figures import (
    FIGURE,
    RANGED_FIGURES,
    set_figures,
    spell_figure,
    spell_figures,
)
from tracker.games.gurps.fight.weapons import NO_LEVEL, refuse_if_negative
from tracker.games.gurps.fight.wounding import unknown_parts

_WEAPONS_EXAMPLE = "Axe=14 2d+4 cut; Bow=12 1d+1 imp ranged acc=2"
_WEAPON = (
    r"(?P<name>.+?)=(?P<level>-?[0-9]+|-)(?: (?P<damage>.*?))??"
    rf"(?P<flags>(?: ranged| {FIGURE})*)(?: \[(?P<details>[^\[\]]*)\])?"
)
_TABLE_EXAMPLE = "Left wing=wing -2 7-8; Eyes=eye -9"
_LOCATION = r"(?P<name>.+)=(?P<part>\S+) (?P<penalty>[+-]?[0-9]+)(?: (?P<low>[0-9]+)(?:-(?P<high>[0-9]+))?)?"


def _read_weapons(slot: Slot) -> dict[str, dict[str, object]]:
    return {
        name: {"level": weapon.level, "damage": weapon.damage} for name, weapon in slot.who.weapons.items()
    }


def _spell_weapons(slot: Slot) -> str:
    items = []
    for name, weapon in slot.who.weapons.items():
        ranged = "yes" if weapon.ranged else ""
        notes = f"{spell_figures(weapon)} {weapon.details}".strip()
        items.append(_join_weapon([name, to_text(weapon.level), weapon.damage, ranged, notes]))
    return join_items(items)


def _write_weapons(draft: FightDraft, slot: Slot, text: str) -> None:
    weapons = {}
    for item in split_items(text):
        found = re.fullmatch(_WEAPON, item)
        if not found:
            raise Refusal(f'"{item}" is not a weapon. Write it like {_WEAPONS_EXAMPLE}.')
        is_ranged, figures = _split_flags(found["flags"])
        weapon = Weapon(
            level=None if found["level"] == NO_LEVEL else whole_number(found["level"]),
            damage=found["damage"] or "",
            ranged=is_ranged,
            details=found["details"] or "",
        )
        set_figures(weapon, figures)
        if weapon.thrown or any(spell_figure(weapon, name) for name in RANGED_FIGURES):
            weapon.ranged = True
        refuse_if_negative(weapon.damage)
        weapons[found["name"].strip()] = weapon
    slot.who.weapons = weapons


def _split_flags(flags: str) -> tuple[bool, str]:
    """Whether what follows a weapon's damage says that it is ranged, and the figures that it gives."""
    words = flags.split()
    return "ranged" in words, " ".join(word for word in words if word != "ranged")


def _split_weapon(item: str) -> list[str]:
    """From a weapon as it is typed to the editor's columns."""
    found = re.fullmatch(_WEAPON, item)
    if not found:
        return [item, "", "", "", ""]
    name, level, damage, flags, details = found.groups(default="")
    is_ranged, figures = _split_flags(flags)
    notes = f"{figures} {details}".strip()
    return [name, "" if level == NO_LEVEL else level, damage, "yes" if is_ranged else "", notes]


def _join_weapon(columns: Sequence[str]) -> str:
    """From the editor's columns to a weapon as it is typed. The last has its figures, then its details."""
    name, level, damage, ranged, notes = columns
    details = notes.split(" ")
    words = [level or NO_LEVEL]
    if damage:
        words.append(damage)
    if ranged:
        words.append("ranged")
    while details and re.fullmatch(FIGURE, details[0]):
        words.append(details.pop(0))
    if text := " ".join(details):
        words.append(f"[{text}]")
    return f"{name}={' '.join(words)}"


def _spell_table(slot: Slot) -> str:
    return join_items(_spell_location(row) for row in slot.who.hit_table)


def _spell_location(row: HitLocation) -> str:
    rolls = f" {row.low}-{row.high}" if row.low else ""
    return f"{row.name}={row.part} {row.penalty}{rolls}"


def _write_table(draft: FightDraft, slot: Slot, text: str) -> None:
    rows = [_read_location(item) for item in split_items(text)]
    slot.who.hit_table = rows
    if unknown := unknown_parts(rows):
        draft.remark(f"With no rules of their own, these are wounded as a torso is: {listed(unknown)}.")


def _read_location(item: str) -> HitLocation:
    found = re.fullmatch(_LOCATION, item)
    if not found:
        raise Refusal(f'"{item}" is not a row of a hit table. Write it like {_TABLE_EXAMPLE}.')
    low = found["low"] or "0"
    return HitLocation(
        name=found["name"].strip(),
        part=fold(found["part"]),
        penalty=whole_number(found["penalty"]),
        low=whole_number(low),
        high=whole_number(found["high"] or low),
    )


_WEAPONS = Listing(
    (
        ListColumn("Weapon", "such as Axe"),
        ListColumn("Level", "their skill with it", "number", needed=False),
        ListColumn("Damage", "like 2d+1 cut or 1d(2) pi", width=13, needed=False),
        ListColumn("Ranged", "it is shot or thrown", "switch", needed=False),
        ListColumn("Details", "its figures, then reach and the like", needed=False),
    ),
    _split_weapon,
    _join_weapon,
)
_HIT_TABLE = Listing((ListColumn("Location"), ListColumn("Part, penalty and roll", "like wing -2 7-8")))
WEAPONS_FIELD = Field(
    "weapons",
    f"like {_WEAPONS_EXAMPLE}",
    _read_weapons,
    _write_weapons,
    spell=_spell_weapons,
    kind="list",
    stores="weapons",
    editor=InEditor(listing=_WEAPONS),
)
HIT_TABLE_FIELD = Field(
    "hit_table",
    f"if not humanoid, like {_TABLE_EXAMPLE}",
    _spell_table,
    _write_table,
    kind="list",
    stores="hit_table",
    editor=InEditor(rare=True, listing=_HIT_TABLE),
)
