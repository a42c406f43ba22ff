"""The body on a GCA sheet: its hit table, and the DR at each location."""

import re
from collections import defaultdict
from typing import NamedTuple
from xml.etree.ElementTree import Element

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.words import listed
from tracker.games.gurps.fight.body import HitLocation
from tracker.games.gurps.fight.wounding import HUMAN_PARTS, HUMANOID
from tracker.games.gurps.gca.document import current_loadout, text_at
from tracker.games.gurps.imported.body import OTHER_TYPES, Armour, armoured_body, as_part, rolls_in
from tracker.games.gurps.imported.values import QUOTED_LENGTH, Fields, as_name

_WHICH_ONE = re.compile(r"^(?:(?:left|right|front|rear|fore|hind|mid|middle)[ -]?)+|[ 0-9–*-]+$")
_PLURALS = {f"{part}s": part for part in HUMAN_PARTS} | {"feet": "foot"}
_FOOTNOTE = re.compile(r"\[[^\[\]]*\]|[*†‡ ]")
_LAYER = re.compile(r"(?P<usual>[0-9]{1,6})(?:/(?P<crushing>[0-9]{1,6}))?")
_PENALTY = re.compile(r"[+-]?[0-9]{1,4}")


class _SavedDr(NamedTuple):
    """The DR of one item of the body, which is saved like 12/5*."""

    usual: int = 0
    crushing: int = 0
    is_flexible: bool = False


def body_fields(character: Element, remarks: list[str]) -> Fields:
    """Their hit table, unless it is a humanoid's, and their DR wherever it differs from the torso's."""
    lines = character.findall("hitlocationtable/hitlocationline")
    if max(len(lines), len(character.findall("body/bodyitem"))) > limits.ITEMS:
        raise Refusal(f"A body stops at {limits.ITEMS:,} locations. Remove some in GCA.")
    table = [_location(line, remarks) for line in lines if text_at(line, "location")] or HUMANOID
    by_part = _by_part(_armour(character, remarks))
    skin = by_part.get("skin", [_SavedDr()])
    sides = {row.part: by_part.get(row.part, skin) for row in table}
    if by_part and (unlisted := [part for part in sides if part not in by_part]):
        remarks.append(f"With no DR of their own on the sheet, these have the skin's: {listed(unlisted)}.")

    armour: dict[str, list[Armour]] = defaultdict(list)
    split = []
    for part, saved in sides.items():
        for dr in saved:
            armour[part].append({OTHER_TYPES: dr.usual, "cr": dr.crushing})
            if dr.usual != dr.crushing:
                split.append(f"{part} {dr.usual}/{dr.crushing}")
    if split:
        where = listed(dict.fromkeys(split), most=6)
        remarks.append(f"The second figure of a split DR is taken as against cr: {where}.")
    is_flexible = any(dr.is_flexible for dr in sides.get("torso", skin))
    return armoured_body(table, armour, remarks) | {"flexible": is_flexible}


def _location(line: Element, remarks: list[str]) -> HitLocation:
    name = as_name(text_at(line, "location"))
    low, high = rolls_in(text_at(line, "roll").replace(" ", ""))
    written = text_at(line, "penalty").replace("−", "-")
    penalty = _PENALTY.match(written)
    if not penalty and written not in ("", "-"):
        remarks.append(f'The penalty to hit {name} is "{written[:QUOTED_LENGTH]}", and was taken as 0.')
    return HitLocation(
        name=name,
        part=_singular_part(name),
        penalty=int(penalty[0]) if penalty else 0,
        low=low,
        high=high,
    )


def _part(name: str) -> str:
    """What kind of part it is: "leg" for Left Hind Leg, Foreleg or Leg 3-4."""
    bare = _WHICH_ONE.sub("", fold(name))
    return as_part(bare if bare in HUMAN_PARTS or bare in _PLURALS else name)


def _singular_part(name: str) -> str:
    part = _part(name)
    return _PLURALS.get(part, part)


def _armour(character: Element, remarks: list[str]) -> dict[str, _SavedDr]:
    """The DR of each item of the body, by its name: the higher of the body's own and the loadout's."""
    unreadable: list[str] = []
    armour = _saved_armour(character, unreadable)
    loadout = current_loadout(character)
    worn = {} if loadout is None else _saved_armour(loadout, unreadable)
    differing = []
    for name, dr in worn.items():
        bare = armour.get(name, dr)
        if (bare.usual, bare.crushing) != (dr.usual, dr.crushing):
            differing.append(_singular_part(name))
        armour[name] = max(dr, bare)._replace(crushing=max(dr.crushing, bare.crushing))
    if differing:
        parts = listed(dict.fromkeys(differing), most=6)
        remarks.append(f"DR differs between the body and the loadout, and the higher was taken: {parts}.")
    if unreadable:
        remarks.append(f"DR that cannot be read was taken as 0: {listed(dict.fromkeys(unreadable), most=6)}.")
    return armour


def _saved_armour(holder: Element, unreadable: list[str]) -> dict[str, _SavedDr]:
    armour = {}
    for item in holder.iterfind("body/bodyitem"):
        name = as_name(text_at(item, "name"))
        written = text_at(item, "dr")
        dr = _read_dr(written)
        if dr is None:
            unreadable.append(f'{name} "{written[:QUOTED_LENGTH]}"')
        armour[fold(name)] = dr or _SavedDr()
    return armour


def _read_dr(written: str) -> _SavedDr | None:
    """DR such as 4, 37/7[note]* or, in layers, 2+4/2*. None for any other text."""
    usual = 0
    crushing = 0
    for layer in filter(None, _FOOTNOTE.sub("", written).split("+")):
        found = _LAYER.fullmatch(layer)
        if not found:
            return None
        usual += int(found["usual"])
        crushing += int(found["crushing"] or found["usual"])
    return _SavedDr(usual, crushing, "*" in written)


def _by_part(armour: dict[str, _SavedDr]) -> dict[str, list[_SavedDr]]:
    """The DR of each arm, each leg and so on. A group such as Arms counts only where no arm is listed."""
    by_part = defaultdict(list)
    for name, dr in armour.items():
        by_part[_part(name)].append(dr)
    for group, part in _PLURALS.items():
        if group in by_part and part not in by_part:
            by_part[part] = by_part[group]
    return dict(by_part)
