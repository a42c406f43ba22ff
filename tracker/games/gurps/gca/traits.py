"""The traits on a GCA sheet, with all that goes with each: its level, modifiers, note and the rest."""

import math
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from tracker.core import limits
from tracker.core.names import fold
from tracker.games.gurps.fight.traits import BETWEEN_TWINS
from tracker.games.gurps.gca.document import (
    attribute_named,
    full_name,
    number_at,
    score_of,
    text_at,
    traits_in,
    whole_at,
)
from tracker.games.gurps.imported.traits import SavedTrait, listed_traits
from tracker.games.gurps.imported.values import Fields, text_in

TRAIT_LISTS = ("advantages", "perks", "disadvantages", "quirks", "features")
_LEVEL_NAME = re.compile(r' *(?:"([^"]*)"|([^,]*)) *(?:,|$)')
_STEPPED = re.compile(r"#list\(LevelName Step ([0-9]{1,4}(?:\.[0-9]{1,4})?)\)")
_DECIMAL = re.compile(r"[0-9]{1,4}(?:\.[0-9]{1,4})?")
_SELF_CONTROL = re.compile(r"(?:you resist on a roll of |self.control\W*)?([0-9]{1,2}) or less")
_BEFORE_A_BONUS = re.compile(r", (?=[+-]?[0-9.]+ from ')")
_BONUS = re.compile(r"(?P<amount>[+-]?[0-9]{1,4}) from '(?P<source>.*)'(?: (?P<when>when .*))?")


def trait_fields(character: Element) -> Fields:
    """Their lists of traits, what goes with each, and the size and Injury Tolerance that those give."""
    prefixes = racial_prefixes(character)
    rows = list(traits_in(character, *TRAIT_LISTS, "languages", "cultures"))
    racial = [_saved(row, own_name(row, prefixes)) for row in rows if _is_racial(row)]
    bought = [_saved(row, own_name(row, prefixes)) for row in rows if not _is_racial(row)]
    # A template's points are those of its traits. It is listed only if, like Machine, it bears on a fight.
    templates = [_saved(row, full_name(row))._replace(points=0) for row in traits_in(character, "templates")]
    saved = [*racial, *_stacked_on(racial, bought), *templates]
    size = math.floor(score_of(character, "Size Modifier") or 0)
    fields = listed_traits([trait for trait in saved if trait.name], _reactions(character), size)
    for name in ("advantages", "disadvantages", "other_traits"):
        fields[name] = list(dict.fromkeys(fields[name]))
    return fields


def racial_prefixes(character: Element) -> list[str]:
    """What GCA may have put before the name of a trait that a template gave."""
    templates = [text_at(row, "name") for row in traits_in(character, "templates")]
    names = {"Racial", text_at(character, "vitals/race"), *templates}
    return sorted((f"{name} " for name in names if name), key=len, reverse=True)


def own_name(row: Element, prefixes: list[str]) -> str:
    """Its full name without its race's, so that the rules know it."""
    name = full_name(row)
    if _is_racial(row):
        for prefix in prefixes:
            if name.startswith(prefix) and not name.startswith(f"{prefix}("):
                return name.removeprefix(prefix)
    return name


def _is_racial(row: Element) -> bool:
    return fold(text_at(row, "ref/owned")) == "yes"


def _stacked_on(racial: list[SavedTrait], bought: list[SavedTrait]) -> Iterator[SavedTrait]:
    """The bought traits, each with the levels that their race already has of it."""
    levels = {(trait.name, trait.modifiers): trait.level for trait in racial}
    for trait in bought:
        yield trait._replace(level=trait.level + levels.get((trait.name, trait.modifiers), 0))


def _saved(row: Element, name: str) -> SavedTrait:
    level, level_name = _level(row)
    if fold(level_name).endswith(f" {fold(name)}"):
        # Very Fit is saved as the second level of Fit.
        name = level_name
        level_name = ""
    modifiers = [level_name]
    self_control = 0
    for modifier in row.iterfind("modifiers/modifier"):
        if number := _self_control(modifier):
            self_control = number
        else:
            modifiers.append(_modifier(modifier))
    return SavedTrait(
        name=name,
        points=number_at(row, "points", f"The cost of {name}") or 0,
        level=level,
        modifiers=", ".join(filter(None, modifiers)).replace(BETWEEN_TWINS, "/")[: limits.TEXT],
        note=text_at(row, "ref/usernotes"),
        self_control=self_control,
    )


def _level(row: Element) -> tuple[float, str]:
    """A trait's level as a number, or else by its name. GCA gives level 1 to a trait that has no levels."""
    level = whole_at(row, "level", f"The level of {full_name(row)}")
    names = text_at(row, "calcs/levelnames")
    if stepped := _STEPPED.fullmatch(names):
        return level * float(stepped[1]), ""
    name = _level_name(names, level)
    if name is None:
        has_levels = level > 1 or "/" in text_at(row, "calcs/cost")
        return (level if has_levels else 0), ""
    if _DECIMAL.fullmatch(name):
        return float(name), ""
    return 0, name


def _level_name(names: str, level: int) -> str | None:
    """What a list of names calls that level, which may be nothing. None if it has no place for it."""
    if not names or names.startswith(("#", "%")):
        return None
    found = _LEVEL_NAME.findall(names[: limits.TEXT])
    found.pop()  # The pattern matches once more at the very end.
    listed = [(in_quotes or bare).strip() for in_quotes, bare in found]
    # A first name in square brackets is that of level 0.
    if listed[0].startswith("["):
        del listed[0]
    return listed[level - 1] if 1 <= level <= len(listed) else None


def _self_control(modifier: Element) -> int:
    """The self-control number, if that is what the modifier is. An Enemy's 9 or less is not."""
    name = fold(text_at(modifier, "name"))
    group = fold(text_at(modifier, "group"))
    found = _SELF_CONTROL.match(name)
    is_of_another_group = name[:1].isdigit() and group and "control" not in group
    return int(found[1]) if found and not is_of_another_group else 0


def _modifier(modifier: Element) -> str:
    """A modifier's short name, with its level if it has one."""
    name = text_at(modifier, "shortname")
    if not any(letter.isalpha() for letter in name):
        name = full_name(modifier)
    level = whole_at(modifier, "level", f"The level of {name}")
    if level_name := _level_name(text_at(modifier, "levelnames"), level):
        return f"{name} {level_name}"
    return f"{name} {level}" if level > 1 else name


def _reactions(character: Element) -> list[str]:
    """Their reaction modifiers. GCA gathers those for looks apart, by whether the other is attracted."""
    attracted = _bonuses_to(character, "Appealing", "from those attracted")
    unmoved = _bonuses_to(character, "Unappealing", "from those not attracted")
    looks = [*attracted, *unmoved]
    if score_of(character, "Appealing") == score_of(character, "Unappealing"):
        looks = _bonuses_to(character, "Appealing", "from others")
    return [*_bonuses_to(character, "Reaction", "from others"), *looks]


def _bonuses_to(character: Element, attribute: str, situation: str) -> list[str]:
    row = attribute_named(character, attribute)
    if row is None:
        return []
    always = _bonuses(text_at(row, "bonuslist"), situation)
    return [*always, *_bonuses(text_at(row, "conditionallist"), f"{situation} at times")]


def _bonuses(text: str, situation: str) -> Iterator[str]:
    """Each in a list such as: +2 from 'Charisma 2', -1 from 'Callous' when past victim."""
    for piece in _BEFORE_A_BONUS.split(text[: limits.TEXT]):
        found = _BONUS.fullmatch(piece)
        if found and int(found["amount"]):
            source, _, _ = found["source"].partition(" (")
            reaction = f"{int(found['amount']):+} {found['when'] or situation} ({source})"
            yield text_in(reaction[: limits.TEXT])
