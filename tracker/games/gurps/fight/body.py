"""A character's body: its hit locations, what traits make of it, and which traits are left to the GM."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tracker.core.dice.parser import DAMAGE_TYPES
from tracker.core.model import Count, Model, Name, Number
from tracker.core.names import fold
from tracker.games.gurps.fight.traits import BETWEEN_DETAILS, Trait

Tolerance = Literal["unliving", "homogenous", "diffuse"]
PIERCING = ("pi-", "pi", "pi+", "pi++")
EVERY_TYPE = (*DAMAGE_TYPES, *PIERCING)
LEAST_VULNERABILITY = 2
TYPES_BY_WORD: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("cr", "crush", "crushing"), ("cr",)),
    **dict.fromkeys(("cut", "cutting"), ("cut",)),
    **dict.fromkeys(("imp", "impale", "impaling"), ("imp",)),
    **dict.fromkeys(("pi", "pierce", "piercing"), PIERCING),
    **dict.fromkeys(("pi-", "small piercing"), ("pi-",)),
    **dict.fromkeys(("pi+", "large piercing"), ("pi+",)),
    **dict.fromkeys(("pi++", "huge piercing"), ("pi++",)),
    **dict.fromkeys(("burn", "burning"), ("burn",)),
    **dict.fromkeys(("cor", "corrosion", "corrosive"), ("cor",)),
    **dict.fromkeys(("tox", "toxic"), ("tox",)),
    **dict.fromkeys(("fat", "fatigue"), ("fat",)),
}
"""The damage types that each word on a sheet stands for."""
_TOLERANCES: dict[Tolerance, str] = {
    "diffuse": "diffuse",
    "homogenous": "homogene?ous",
    "unliving": "unliving",
}
"""A pattern for how each tolerance is spelt, with the strongest first."""
_REDUCTION = r"damage reduction(?:\W{1,3}(?:1/)?(?P<divisor>[0-9]{1,4}))?"
_TOLERANCE_KINDS = "|".join([*_TOLERANCES.values(), _REDUCTION, "no (?:brain|vitals|blood|eyes|head|neck)"])
_CONDITION = r"\b(?:only|not|except|unless|limited|accessibility|while|when)\b"
_TIMES = r"(?i)(?:wounding |injury )?(?:(?<![a-z])[x×*] ?([0-9]{1,2})|([0-9]{1,2})[x×])\b"
"""A multiplier, with its number after the sign or before it: Wounding x2, or 2x."""
_VULNERABILITY = r"vulnerability\b|vulnerable to\b"
_BETWEEN_ALTERNATIVES = r"(?i)[/&]| and | or "
_RARITY = r"rarity|rare|occasional|(?:very )?common|wounding|[+-]?[0-9]+%|"
_FILLER = r"(?i)^(?:to|vs\.?|from) |\b(?:attacks?|damage)$|@"

_ANY_BLOW = (*EVERY_TYPE, "injury")
"""`injury` stands for a blow with no damage type."""
_LEFT_TO_THE_GM: dict[str, tuple[str, ...]] = {
    "unkillable": (*_ANY_BLOW, "death"),
    "supernatural durability": (*_ANY_BLOW, "death", "consciousness", "knockdown", "stun"),
    "berserk": (*_ANY_BLOW, "death", "consciousness", "knockdown", "stun"),
    "(?:very )?unfit": (*_ANY_BLOW, "death", "consciousness", "knockdown", "stun", "recovery"),
    "(?:very )?rapid healing|slow healing|regeneration": ("recovery",),
    "unhealing": ("recovery", "first aid"),
    "easy to kill": (*_ANY_BLOW, "death"),
    "fragile.* (?:brittle|explosive)|fragile$": (*_ANY_BLOW, "death", "knockdown"),
    "fragile.* (?:combustible|flammable)": ("burn",),
    "ha?emophilia|wounded$|insubstantiality|machine$|swarm$|body of": EVERY_TYPE,
    "damage resistance.* (?:ablative|absorption|bane|directional|hardened|limited|reflection)": EVERY_TYPE,
    "damage resistance.* (?:flexible|tough skin)": ("cr", "cut", "imp", *PIERCING),
    "(?:resistant|immunity).* (?:poison|metabolic|disease|toxi)": ("tox",),
    "extra arms": ("arm", "hand"),
    "extra legs": ("leg", "foot"),
    "extra head": ("skull", "face", "eye", "neck"),
}
"""How a trait starts, and the damage types, parts and rolls that it might touch."""
_TENDER_PARTS = ("skull", "eye", "neck", "vitals", "groin")
_MISSING_PARTS = {
    "No Blood": ("tox",),
    "No Eyes": ("eye",),
    "No Neck": ("neck",),
    "No Head": ("skull", "face", "eye", "neck"),
}


class HitLocation(Model):
    """One row of a body's hit table."""

    name: Name
    part: Name
    """Which rules and which DR apply: "arm" for a left or a right one."""
    penalty: Number = 0
    low: Count = 0
    high: Count = 0
    """The rolls that land on it; 0 if none does."""


class Vulnerability(NamedTuple):
    """Something that multiplies the harm of a blow, such as silver or crushing damage."""

    source: str
    times: int
    types: tuple[str, ...]
    """Empty if only the GM can tell whether a blow is of that kind."""

    def __str__(self) -> str:
        return "Vulnerability" if self.source == "Vulnerability" else f"Vulnerability ({self.source})"


@dataclass
class Body:
    """All that traits change about a blow."""

    tolerance: Tolerance | None = None
    has_brain: bool = True
    has_vitals: bool = True
    has_eyes: bool = True
    reduction: int = 1
    is_unnatural: bool = False
    vulnerabilities: list[Vulnerability] = field(default_factory=list)
    left_to_the_gm: list[tuple[str, tuple[str, ...]]] = field(default_factory=list)
    """Each trait that is not applied, with what it might touch."""

    @property
    def ticks(self) -> list[Vulnerability]:
        """The Vulnerabilities that the GM ticks for a blow."""
        return [one for one in self.vulnerabilities if not one.types]

    def unapplied(self, *touched: str) -> list[str]:
        """The traits that might bear on those damage types, parts or rolls, and that no rule here applies."""
        found = (text for text, touches in self.left_to_the_gm if not set(touches).isdisjoint(touched))
        return list(dict.fromkeys(found))


def body_from(traits: Iterable[Trait], tolerance: Tolerance | None = None) -> Body:
    """The body that those traits describe. A `tolerance` that is given overrules theirs."""
    body = Body()
    for trait in traits:
        words = fold(" ".join([trait.name, *trait.details]))
        if _is_tolerance(trait):
            _add_tolerance(body, trait, tolerance)
        elif _is_vulnerability(trait):
            body.vulnerabilities += _vulnerabilities(trait)
        elif trait.name == "fragile":
            if not trait.details:
                words = fold(f"{words} {trait.note}")
            body.is_unnatural |= "unnatural" in words
        for start, touches in _LEFT_TO_THE_GM.items():
            if re.match(start, words.replace("-", " ")):
                body.left_to_the_gm.append((trait.text, touches))
    body.tolerance = tolerance or body.tolerance
    body.vulnerabilities = list(dict.fromkeys(body.vulnerabilities))
    return body


def shapes_the_body(trait: Trait) -> bool:
    """Whether a blow would apply it or name it."""
    return body_from([trait]) != Body()


def _is_tolerance(trait: Trait) -> bool:
    return trait.name.startswith("injury tolerance") or bool(re.fullmatch(_TOLERANCE_KINDS, trait.name))


def _is_vulnerability(trait: Trait) -> bool:
    return bool(re.match(_VULNERABILITY, trait.name))


def _add_tolerance(body: Body, trait: Trait, given: Tolerance | None) -> None:
    """Apply what can be read of an Injury Tolerance, and leave the rest to the GM."""
    note = trait.note if trait.name.startswith("injury tolerance") else ""
    words = fold(f"{trait.text} {note}")
    body.tolerance = _strongest_tolerance(words, body.tolerance)

    body.has_brain &= "no brain" not in words
    body.has_vitals &= "no vitals" not in words
    body.has_eyes &= "no eyes" not in words
    for missing, touches in _MISSING_PARTS.items():
        if fold(missing) in words:
            body.left_to_the_gm.append((missing, touches))

    is_understood = all(re.search(_TOLERANCE_KINDS, fold(detail)) for detail in trait.details)
    if reduction := re.search(_REDUCTION, words):
        divisor = int(reduction["divisor"] or trait.level or 0)
        if divisor > 1 and not re.search(_CONDITION, fold(trait.text)):
            body.reduction = max(body.reduction, divisor)
        else:
            is_understood = False

    is_bare = not re.search(_TOLERANCE_KINDS, words)
    if is_understood and is_bare and given:
        # The sheet has lost its modifiers, but for the one that gave that tolerance.
        body.left_to_the_gm.append(("any other kind of Injury Tolerance", _TENDER_PARTS))
    elif is_bare or not is_understood:
        body.left_to_the_gm.append((trait.text, EVERY_TYPE))


def _strongest_tolerance(words: str, so_far: Tolerance | None) -> Tolerance | None:
    for kind, spelling in _TOLERANCES.items():
        if kind == so_far or re.search(rf"\b{spelling}\b", words):
            return kind
    return None


def _vulnerabilities(trait: Trait) -> Iterator[Vulnerability]:
    """A Vulnerability for each thing that the trait names. A condition on it makes them all one tick."""
    _, _, rest_of_name = trait.name.partition(" ")
    pieces = [rest_of_name.capitalize(), *trait.details]
    noted = BETWEEN_DETAILS.split(trait.note.rstrip("."))
    written = _multiplier_in(" ".join([*pieces, *noted]), default=trait.level or 0)
    times = max(written, LEAST_VULNERABILITY)
    sources = _sources(pieces) or _sources(noted) or ["Vulnerability"]
    if any(re.search(_CONDITION, fold(source)) for source in sources):
        yield Vulnerability(" ".join(sources), times, types=())
        return
    for source in sources:
        for word in _alternatives(source):
            yield Vulnerability(word, times, types=TYPES_BY_WORD.get(fold(word), ()))


def _multiplier_in(text: str, default: int) -> int:
    found = re.search(_TIMES, text)
    if not found:
        return default
    after_the_sign, before_the_sign = found.groups()
    return int(after_the_sign or before_the_sign)


def _alternatives(source: str) -> list[str]:
    """Split "crushing or silver" in two. What names no damage type, or cannot be split, stays whole."""
    alternatives = [word.strip() for word in re.split(_BETWEEN_ALTERNATIVES, source)]
    # In "crushing and cutting silver weapons", the last words belong to both.
    last = alternatives[-1]
    is_qualified = " " in last and fold(last) not in TYPES_BY_WORD
    names_a_type = any(fold(word) in TYPES_BY_WORD for word in alternatives)
    return alternatives if names_a_type and not is_qualified else [source]


def _sources(pieces: Iterable[str]) -> list[str]:
    """What is left of them without the multiplier, the rarity and words such as "attacks"."""
    bare = (re.sub(_TIMES, "", piece).strip(" @") for piece in pieces)
    sources = (re.sub(_FILLER, "", piece).strip() for piece in bare)
    return [source for source in sources if not re.fullmatch(_RARITY, fold(source))]
