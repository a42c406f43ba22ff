"""A weapon's figures, such as Acc and Parry: read from a printed sheet, typed, and shown."""

import re
from typing import Any

from tracker.core.coerce import from_text, whole_number
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.words import number
from tracker.games.gurps.fight.arms import Weapon
from tracker.games.gurps.fight.printed import read_parry

RANGED_FIGURES = ("acc", "rof", "rcl", "shots", "bulk", "half")
FIGURE = rf"(?:thrown|parry|{'|'.join(RANGED_FIGURES)})=[^\s\[\];]+"
"""One figure as it is typed."""
_COUNT = r"[0-9]{1,5}(?![0-9])"
_PRINTED_PARRY = r"(?P<level>[1-9][0-9]{0,3})(?P<mark>F?U?)"
_PRINTED_SHOTS = rf"(?P<held>{_COUNT})(?:\+(?P<chambered>{_COUNT}))?"
_PRINTED_RANGE = rf"(?P<half>{_COUNT})(?:\.[0-9]+)?/[0-9.]+"


def _leading(text: str) -> int:
    """The number that the text starts with, such as the 3 of 3x9; or else 0."""
    found = re.match(_COUNT, text.strip())
    return int(found[0]) if found else 0


def printed_parry(text: str) -> dict[str, Any]:
    """A melee weapon's stored fields, from a Parry that a sheet prints like 11, 11F or No."""
    if found := re.match(_PRINTED_PARRY, text.strip()):
        return {"parry": int(found["level"]), "parry_mark": found["mark"] or None}
    return {"parry_mark": "No"} if fold(text) == "no" else {}


def printed_figures(
    *, acc: str, rof: str, rcl: str, shots: str, bulk: str, ranges: str, usage: str
) -> dict[str, Any]:
    """A ranged weapon's stored fields, from texts like 5+2, 3x9, 2, 9+1(3), -4, 120/1,300 and Thrown."""
    held = 0
    if found := re.match(_PRINTED_SHOTS, shots.replace(",", "").strip()):
        held = int(found["held"]) + int(found["chambered"] or 0)
    half = re.fullmatch(_PRINTED_RANGE, ranges.replace(",", "").replace(" ", ""))
    return {
        "acc": _leading(acc),
        "rof": max(1, *map(_leading, rof.split("/"))),
        "rcl": max(1, _leading(rcl)),
        # A bow would otherwise have to be reloaded by hand before every shot.
        "shots": held if held > 1 else 0,
        "bulk": -_leading(bulk.strip().lstrip("-−")),
        "half": int(half["half"]) if half else 0,
        "thrown": fold(shots).startswith("t") or fold(usage) == "thrown",
    }


def spell_weapon_parry(weapon: Weapon) -> str:
    """Its Parry as a sheet prints it; blank if none is known."""
    level = "" if weapon.parry is None else str(weapon.parry)
    return level + (weapon.parry_mark or "")


def spell_figure(weapon: Weapon, name: str) -> str:
    """One of its ranged figures as it is typed; blank if it is the default."""
    value = getattr(weapon, name)
    return "" if value == Weapon.model_fields[name].default else str(value)


def spell_figures(weapon: Weapon) -> str:
    """Its figures as they are typed, like acc=3 rof=10."""
    texts = {name: spell_figure(weapon, name) for name in RANGED_FIGURES}
    texts["parry"] = spell_weapon_parry(weapon)
    texts["thrown"] = "yes" if weapon.thrown else ""
    return " ".join(f"{name}={text}" for name, text in texts.items() if text)


def set_figure(weapon: Weapon, name: str, text: str) -> None:
    """Give the weapon one figure as it is typed. A blank takes it away."""
    if name == "parry":
        weapon.parry, weapon.parry_mark = read_parry(text)
        return
    default = Weapon.model_fields[name].default
    value = whole_number(text) if text.strip() else default
    if name == "bulk" and value > 0:
        raise Refusal(f"Bulk is a penalty, so write it like bulk=-{value}.")
    if name != "bulk" and value < default:
        raise Refusal(f"{name}= cannot be less than {default}.")
    setattr(weapon, name, value)


def set_figures(weapon: Weapon, typed: str) -> None:
    """Give the weapon the figures that `spell_figures` spells."""
    for word in typed.split():
        name, _, text = word.partition("=")
        if name == "thrown":
            weapon.thrown = from_text(bool, text)
        else:
            set_figure(weapon, name, text)


def notes_on(weapon: Weapon) -> str:
    """Its figures and details on one line. With none, it says at least whether it is ranged."""
    notes = ", ".join(filter(None, [*figures_in_words(weapon), weapon.details]))
    return notes or ("ranged" if weapon.ranged else "")


def figures_in_words(weapon: Weapon) -> list[str]:
    """Its figures for the GM to read, but for its shots, which play uses up."""
    labels = {"acc": "Acc", "rof": "RoF", "rcl": "Rcl", "bulk": "Bulk", "half": "½D"}
    words = [
        f"{labels[name]} {number(getattr(weapon, name))}" for name in labels if spell_figure(weapon, name)
    ]
    if parry := spell_weapon_parry(weapon):
        words.append(f"parry {parry}")
    if weapon.thrown:
        words.append("thrown")
    return words
