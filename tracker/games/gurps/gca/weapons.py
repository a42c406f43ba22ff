"""The weapons on a GCA sheet, and its Parry and Block."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.words import listed
from tracker.games.gurps.fight.weapon_figures import printed_figures, printed_parry
from tracker.games.gurps.gca.document import number_at, text_at, traits_in, whole_at
from tracker.games.gurps.gca.traits import TRAIT_LISTS, own_name, racial_prefixes
from tracker.games.gurps.imported.values import Fields, as_name
from tracker.games.gurps.imported.weapons import WeaponUse, named_weapons, weapon_details

_OWNERS = ("equipment", *TRAIT_LISTS, "templates", "attributes", "skills", "spells")
_NO_DAMAGE = ("", "0d", "0", "-")
_LEVEL = re.compile(r"[0-9]{1,4}")
_TWO_POINTS_A_DIE = re.compile(r"2 to 2 ?[x×*]")
"""How the cost of an explosive missile spell starts."""


def weapon_fields(character: Element, remarks: list[str]) -> Fields:
    """Their weapons, their Parry, and their Block if they have a skill for it."""
    prefixes = racial_prefixes(character)
    uses: dict[str, list[WeaponUse]] = defaultdict(list)
    passed_over = []
    for owner, mode in _modes(character):
        name = own_name(owner, prefixes) or "Weapon"
        use = WeaponUse(text_at(mode, "name"), _weapon(owner, mode))
        if not _is_an_attack(use.weapon, mode):
            passed_over.append(as_name(name))
        elif _repeats(use, uses.get(use.usage, [])):
            # Brawling lists Punch, Kick and Bite again, and adds their reach.
            uses[use.usage] = [use]
        elif use not in uses[name]:
            uses[name].append(use)
    if passed_over:
        remarks.append(f"Not taken as weapons, with no damage: {listed(dict.fromkeys(passed_over), most=6)}.")
    return {**_parry(character), "block": _block(character, remarks), "weapons": named_weapons(uses)}


def _modes(character: Element) -> list[tuple[Element, Element]]:
    """Each attack mode, and the trait that has it. Armour and senses have modes too, with no damage tag."""
    modes = []
    for owner in traits_in(character, *_OWNERS):
        if number_at(owner, "count", f"The count of {text_at(owner, 'name')}") != 0:
            own = owner.iterfind("attackmodes/attackmode")
            modes += [(owner, mode) for mode in own if text_at(mode, "chardamage") or _ranges(mode)]
    if len(modes) > limits.ITEMS:
        raise Refusal(f"A sheet stops at {limits.ITEMS:,} weapons. Remove some in GCA.")
    return modes


def _is_an_attack(weapon: Fields, mode: Element) -> bool:
    """Whether the mode does damage, or can at least be aimed at someone, as an Affliction can."""
    if text_at(mode, "chardamage") not in _NO_DAMAGE:
        return True
    return weapon["level"] is not None and bool(weapon["ranged"] or text_at(mode, "charreach"))


def _repeats(use: WeaponUse, earlier: list[WeaponUse]) -> bool:
    """Whether it is the one earlier use again, at the same level and for the same damage."""
    if len(earlier) != 1 or earlier[0].usage != use.usage:
        return False
    return all(earlier[0].weapon[key] == use.weapon[key] for key in ("level", "damage"))


def _weapon(owner: Element, mode: Element) -> Fields:
    written = _LEVEL.match(text_at(mode, "charskillscore"))
    level = int(written[0]) if written else 0
    ranges = _ranges(mode)
    # GCA works out a Parry for a ranged attack too.
    parry = "" if ranges else _printed_parry(mode)
    details = {
        "reach": text_at(mode, "charreach"),
        "parry": parry,
        "block": text_at(mode, "charblockscore"),
        "Acc": text_at(mode, "characc") if ranges else "",
        "range": ranges,
        "RoF": text_at(mode, "charrof"),
        "shots": text_at(mode, "charshots").replace("n/a", ""),
    }
    figures = printed_parry(parry)
    if ranges:
        figures = printed_figures(
            acc=details["Acc"],
            rof=details["RoF"],
            rcl=text_at(mode, "charrcl"),
            shots=details["shots"],
            bulk=text_at(mode, "charbulk"),
            ranges=ranges,
            usage=text_at(mode, "name"),
        )
    return {
        "level": level or None,
        "damage": _damage(owner, mode)[: limits.TEXT],
        "ranged": bool(ranges),
        "details": weapon_details(details),
        **figures,
    }


def _ranges(mode: Element) -> str:
    """Its half-damage and maximum range, as in 185/2000. Blank for a melee weapon."""
    ranges = [text_at(mode, "charrangehalfdam"), text_at(mode, "charrangemax")]
    return "/".join(text for text in ranges if text not in ("", "0", "-"))


def _printed_parry(mode: Element) -> str:
    """Its Parry, like 11F. The letter may be only on the weapon's modifier, as in 0F."""
    score = text_at(mode, "charparryscore")
    if not score.isdecimal():
        return score
    modifier = text_at(mode, "charparry").upper()
    return score + "".join(letter for letter in "FU" if letter in modifier)


def _damage(owner: Element, mode: Element) -> str:
    """Its damage, like 3d(2) imp. A ~ marks dice that vary, as a missile spell's do with its energy."""
    written = text_at(mode, "chardamage")
    kind = text_at(mode, "chardamtype")
    if written in _NO_DAMAGE:
        return kind
    divisor = text_at(mode, "chararmordivisor").strip("()")
    bracket = "" if divisor in ("", "0", "1") else f"({divisor})"
    # An explosion's ex/2 says how fast it falls off, which no damage here holds.
    kind = re.sub(r"\bex/[0-9]\b", "ex", kind)
    damage = f"{written.removeprefix('~')}{bracket} {kind}".strip()
    cost = text_at(owner, "ref/castingcost")
    if written.startswith("~") and cost:
        return damage + ("/2 points" if _TWO_POINTS_A_DIE.match(cost) else "/point")
    return damage


def _parry(character: Element) -> Fields:
    """The Parry that was chosen in GCA, with the letter of the weapon that gives it."""
    level = whole_at(character, "basicdefense/parryscore", "Parry")
    key = text_at(character, "basicdefense/parryidkey")
    marks = []
    for owner, mode in _modes(character):
        parry = printed_parry(_printed_parry(mode))
        is_chosen = key in (owner.get("idkey"), text_at(mode, "charskillusedkey").removeprefix("k"))
        if is_chosen and parry.get("parry") == level:
            marks.append(parry["parry_mark"] or "")
    mark = min(marks, key=lambda mark: "U" in mark, default="")
    return {"parry": level or None, "parry_mark": mark or None}


def _block(character: Element, remarks: list[str]) -> int | None:
    """The Block that was chosen in GCA. One from DX is what GCA gives someone with no shield."""
    if fold(text_at(character, "basicdefense/blockusing")) not in ("", "dx"):
        return whole_at(character, "basicdefense/blockscore", "Block") or None
    for owner, mode in _modes(character):
        if block := _LEVEL.fullmatch(text_at(mode, "charblockscore")):
            shield = as_name(text_at(owner, "name"))
            remarks.append(f"No Block is chosen on the sheet. To block with {shield}, set block={block[0]}.")
            break
    return None
