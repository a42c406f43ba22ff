"""Parsing a monster list, and refusing one that is not shaped as 5e-database's is."""

import json
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from tracker.core import limits
from tracker.core.coerce import explain
from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.core.words import listed

MOST_VALUES = 1_000_000
MOST_ENTRIES = 100
"""In any one list of a creature's, such as its actions."""
LONGEST_TEXT = 20_000
MOST_FAULTS = 5
_SHAPE = "The tracker reads the monster list of 5e-bits/5e-database, 5e-SRD-Monsters.json."


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


T = TypeVar("T")
Several = Annotated[list[T], Field(max_length=MOST_ENTRIES)]
Prose = Annotated[str, Field(max_length=LONGEST_TEXT), AfterValidator(_one_line)]
Label = Annotated[str, AfterValidator(_one_line), Field(min_length=1, max_length=limits.NAME)]
Figure = Annotated[int, Field(ge=-999, le=999)]
Amount = Annotated[int, Field(ge=0, le=limits.NUMBER)]


class _JsonPart(BaseModel):
    """An object in the file. A null counts as left out."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {key: value for key, value in given.items() if value is not None}


class ListedName(_JsonPart):
    """A mention of something that the database lists elsewhere, such as a damage type."""

    name: Label


class ListedSave(_JsonPart):
    """The saving throw that an action calls for."""

    dc_type: ListedName
    dc_value: Amount
    success_type: Prose = ""


class ListedOptions(_JsonPart):
    """What there is to choose from."""

    options: Several["ListedEffect"] = []


class ListedEffect(_JsonPart):
    """Some damage, one of several breaths, or a choice among such."""

    name: Prose = ""
    notes: Prose = ""
    damage_dice: Prose = ""
    damage_type: ListedName | None = None
    damage: Several["ListedEffect"] = []
    dc: ListedSave | None = None
    choice: ListedOptions | None = Field(None, alias="from")


class ListedUsage(_JsonPart):
    """How often an action can be used."""

    type: Prose
    times: Amount = 0
    dice: Prose = "1d6"
    min_value: Amount = 0
    rest_types: Several[Prose] = []


class ListedSpells(_JsonPart):
    """A caster's slots, by level. The spells themselves are in the text."""

    slots: Annotated[dict[Label, Amount], Field(max_length=MOST_ENTRIES)] = {}


class ListedAction(_JsonPart):
    """A trait, an action, a reaction or a legendary action."""

    name: Label
    desc: Prose = ""
    attack_bonus: Figure | None = None
    damage: Several[ListedEffect] = []
    dc: ListedSave | None = None
    usage: ListedUsage | None = None
    options: ListedEffect | None = None
    attacks: Several[ListedEffect] = []
    spellcasting: ListedSpells | None = None


class ListedArmour(_JsonPart):
    """One armour class, and what gives it."""

    value: Figure
    type: Prose = ""
    desc: Prose = ""
    armor: Several[ListedName] = []
    spell: ListedName | None = None
    condition: ListedName | None = None


class ListedProficiency(_JsonPart):
    """A whole bonus, to "Saving Throw: DEX" or "Skill: Stealth"."""

    value: Figure
    proficiency: ListedName


class ListedCreature(_JsonPart):
    """One creature. Keys that are not named here are kept, so that the GM can be told of them."""

    model_config = ConfigDict(extra="allow")

    name: Label
    armor_class: Annotated[Several[ListedArmour], Field(min_length=1)]
    hit_points: Annotated[int, Field(ge=1, le=limits.NUMBER)]
    strength: Figure
    dexterity: Figure
    constitution: Figure
    intelligence: Figure
    wisdom: Figure
    charisma: Figure
    hit_points_roll: Prose = ""
    desc: Prose = ""
    size: Prose = ""
    type: Prose = ""
    subtype: Prose = ""
    alignment: Prose = ""
    languages: Prose = ""
    speed: dict[Label, Prose | bool] = {}
    senses: dict[Label, Prose] = {}
    challenge_rating: Annotated[float, Field(ge=0, le=999)] | None = None
    xp: Amount | None = None
    proficiency_bonus: Figure | None = None
    proficiencies: Several[ListedProficiency] = []
    damage_resistances: Several[Prose] = []
    damage_immunities: Several[Prose] = []
    damage_vulnerabilities: Several[Prose] = []
    condition_immunities: Several[ListedName] = []
    forms: Several[ListedName] = []
    special_abilities: Several[ListedAction] = []
    actions: Several[ListedAction] = []
    reactions: Several[ListedAction] = []
    legendary_actions: Several[ListedAction] = []


def read_creatures(text: str) -> list[ListedCreature]:
    """Every creature in the file; or a refusal that names those at fault."""
    creatures = []
    faults = []
    for place, entry in enumerate(_parse(text), 1):
        try:
            creatures.append(ListedCreature.model_validate(entry))
        except ValidationError as error:
            faults.append(f"{_called(entry, place)}: {_fault(error)}.")
        if len(faults) == MOST_FAULTS:
            break
    if faults:
        raise Refusal("\n".join([*faults, _SHAPE]))
    return creatures


def _parse(text: str) -> list[Any]:
    if sum(text.count(separator) for separator in ",[{") > MOST_VALUES:
        raise Refusal(f"A bestiary stops at {MOST_VALUES:,} values. Split it up.")
    try:
        document = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"It is damaged on line {error.lineno} ({error.msg}). Mend it, or fetch it again."
        ) from None
    except (RecursionError, ValueError):
        raise Refusal(f"It is nested too deeply, or holds a huge number. {_SHAPE}") from None
    entries = document if isinstance(document, list) else [document]
    if not entries:
        raise Refusal(f"Its list is empty. {_SHAPE}")
    if len(entries) > limits.CAST:
        raise Refusal(f"A bestiary stops at {limits.CAST:,} creatures. Split it up.")
    if not any(isinstance(entry, dict) and "hit_points" in entry for entry in entries):
        raise Refusal(f"Nothing in it has hit_points, so it is no list of creatures. {_SHAPE}")
    return entries


def _called(entry: Any, place: int) -> str:
    name = entry.get("name") if isinstance(entry, dict) else None
    if isinstance(name, str) and name.strip():
        return _one_line(name)[: limits.NAME]
    return f"Creature {place}"


def _fault(error: ValidationError) -> str:
    """The first thing wrong with a creature, such as: actions 2 attack_bonus must be a whole number."""
    problems = error.errors()
    steps = [str(step + 1) if isinstance(step, int) else step for step in problems[0]["loc"]]
    where = _one_line(" ".join(steps))[: limits.NAME] or "it"
    if problems[0]["type"] == "missing" and len(steps) == 1:
        missing = [
            str(one["loc"][0]) for one in problems if one["type"] == "missing" and len(one["loc"]) == 1
        ]
        return f"it has no {listed(missing, 'or')}"
    if problems[0]["type"] == "model_type":
        return f"{where} must be an object, in braces"
    return f"{where} {explain(problems[0])}"
