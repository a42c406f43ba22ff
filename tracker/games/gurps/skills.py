"""What a character rolls against: a skill, its default, an attribute or a number, and the modifiers."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tracker.core.coerce import whole_number
from tracker.core.commands.draft import BaseDraft
from tracker.core.errors import Missing
from tracker.core.names import fold, named
from tracker.core.stored.modifiers import Modifier, Modifiers
from tracker.core.words import number, quoted, signed
from tracker.games.gurps.checks import LOWEST_SKILL
from tracker.games.gurps.sheet import GurpsSheet

ATTRIBUTES = {"Will": "will_level", "IQ": "iq", "Per": "per_level", "HT": "ht", "DX": "dx", "ST": "st"}
DEFAULTS = {
    "Acting": ("IQ", -5),
    "Carousing": ("HT", -4),
    "Detect Lies": ("Per", -6),
    "Diplomacy": ("IQ", -6),
    "Fast-Talk": ("IQ", -5),
    "Intimidation": ("Will", -5),
    "Leadership": ("IQ", -5),
    "Merchant": ("IQ", -5),
    "Politics": ("IQ", -5),
    "Public Speaking": ("IQ", -5),
    "Savoir-Faire": ("IQ", -4),
    "Sex Appeal": ("HT", -3),
    "Streetwise": ("IQ", -5),
}
"""The social skills, each with the attribute and the penalty at which anyone may try it."""
FIRST_AID = "First Aid"
_NUMBER = r"[+−-]?[0-9]+"
_DEFAULT = r"(?i)(?P<attribute>[a-z]+) ?[−-] ?(?P<penalty>[1-9][0-9]?)"
_TECH_LEVEL = r"/tl[0-9^]*$"


class Ability(NamedTuple):
    """Something that a character can roll against by name."""

    name: str
    level: int | None
    """None while the attribute behind it is unset."""
    attribute: str = ""
    offset: int = 0

    @property
    def is_skill(self) -> bool:
        return self.name != self.attribute

    @property
    def default(self) -> str:
        """The default that it is rolled at, such as IQ−5. Blank for what is on the sheet."""
        return f"{self.attribute}{signed(self.offset)}" if self.offset else ""


class Effort(NamedTuple):
    """One side of a roll, with its working."""

    who: GurpsSheet
    label: str
    base: int
    skill: str
    """The named skill that this uses; blank for an attribute or a number."""
    modifiers: Modifiers = Modifiers()

    def plus(self, *more: Modifier) -> "Effort":
        """The same, with these modifiers too."""
        return self._replace(modifiers=Modifiers([*self.modifiers, *more]))

    @property
    def level(self) -> int:
        return self.base + self.modifiers.total

    def __str__(self) -> str:
        working = self.modifiers.working
        if not working:
            return f"{self.who.name}: {self.label}"
        return f"{self.who.name}: {self.label}{working} = {number(self.level)}"


def is_number(typed: str) -> bool:
    """Whether that is a bare level, given in place of a skill's name."""
    return bool(re.fullmatch(_NUMBER, typed))


def plain_name(skill: str) -> str:
    """A skill's name, folded and without its specialty."""
    return fold(skill).partition(" (")[0]


def bare_name(skill: str) -> str:
    """A skill's name, folded and without its specialty or tech level."""
    return re.sub(_TECH_LEVEL, "", plain_name(skill))


def is_whole_skill(cast: Iterable[GurpsSheet], typed: str) -> bool:
    """Whether that is the whole name of a skill that anyone has, or has a default for."""
    names = (name for who in cast for name in (*who.skills, *who.skill_defaults))
    return fold(typed) in map(fold, (FIRST_AID, *names))


def read_default(text: str) -> tuple[str, int] | None:
    """The attribute and the offset of a default such as DX-5. None if the text is not one."""
    found = re.fullmatch(_DEFAULT, text.strip())
    attributes = {fold(name): name for name in ATTRIBUTES}
    if not found or fold(found["attribute"]) not in attributes:
        return None
    return attributes[fold(found["attribute"])], -int(found["penalty"])


def ability_at(who: GurpsSheet, name: str, attribute: str, offset: int) -> Ability:
    """A skill that they try at that default."""
    base = getattr(who, ATTRIBUTES[attribute])
    return Ability(name, None if base is None else base + offset, attribute, offset)


def own_defaults(who: GurpsSheet) -> dict[str, tuple[str, int]]:
    """The defaults that the GM has given them, each as an attribute and an offset."""
    readings = {name: read_default(text) for name, text in who.skill_defaults.items()}
    return {name: default for name, default in readings.items() if default}


def social_skills(who: GurpsSheet) -> list[str]:
    """The social skills on their sheet, best first."""
    social_names = {fold(name) for name in DEFAULTS}
    social = [name for name in who.skills if plain_name(name) in social_names]
    return sorted(social, key=lambda name: -who.skills[name])


def social_rolls(who: GurpsSheet) -> list[str]:
    """What they most often roll in an argument: their social skills, and Will to resist."""
    return [*social_skills(who), "Will"]


def with_its_default(text: str, default: str) -> str:
    """The text, and then in brackets the default that the level comes from, if there is one."""
    return f"{text} ({default})" if default else text


def abilities(who: GurpsSheet) -> list[Ability]:
    """Their skills, then attributes, then the defaults of the skills that they lack."""
    found = [Ability(name, level) for name, level in who.skills.items()]

    full_names = {fold(name) for name in who.skills}
    levels: dict[str, int | None] = {name: getattr(who, field) for name, field in ATTRIBUTES.items()}
    found += [Ability(name, level, name) for name, level in levels.items() if fold(name) not in full_names]

    # Savoir-Faire (Military) on the sheet answers to Savoir-Faire, so its default must not.
    plain_names = {plain_name(name) for name in who.skills}
    for name, default in (*own_defaults(who).items(), *DEFAULTS.items()):
        if fold(name) not in plain_names and fold(name) not in full_names:
            found.append(ability_at(who, name, *default))
            full_names.add(fold(name))
    return found


def effort(who: GurpsSheet, typed: str) -> Effort:
    """The skill that `typed` names, with no modifier yet."""
    if is_number(typed.strip()):
        level = whole_number(typed)
        return Effort(who, f"skill {number(level)}", level, skill="")
    fix = f"Give a number, or add it with: skill {quoted(who.name)} {quoted(typed)} LEVEL"
    ability = named(typed, abilities(who), "skill", fix)
    if ability.level is None:
        lacking = ability.attribute
        if ability.is_skill:
            lacking += f" (for {ability.name} at default)"
        raise Missing(who.name, lacking, f"set {quoted(who.name)} {ability.attribute.lower()}=…")
    label = with_its_default(f"{ability.name} {number(ability.level)}", ability.default)
    skill = ability.name if ability.is_skill else ""
    return Effort(who, label, ability.level, skill)


def forbid_hopeless(draft: BaseDraft, attempt: Effort) -> None:
    """Forbid a roll at an effective skill that is too low to try."""
    if attempt.level < LOWEST_SKILL:
        draft.forbid(f"{attempt}. An effective skill below {LOWEST_SKILL} may not try.")


def give_skill(who: GurpsSheet, name: str, level: str, stat: str | None) -> str | None:
    """Put a skill or its default on their sheet, and give its level as the log words it.

    None if the level is not written as GURPS writes one.
    """
    if default := read_default(level):
        attribute, offset = default
        who.skills.pop(name, None)
        who.skill_defaults[name] = f"{attribute}{offset}"
        return f"at {attribute}{signed(offset)}, as has anyone else who lacks it"
    if not level.isdigit():
        return None
    who.skills[name] = whole_number(level)
    return str(who.skills[name])
