"""Everything on a GURPS sheet that can be rolled against, with its level and its modifiers."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from tracker.core.commands.draft import need
from tracker.core.commands.in_force import InForce
from tracker.core.errors import Missing
from tracker.core.manifest.hooks import CheckTerms
from tracker.core.names import fold
from tracker.core.stored.modifiers import EVERY_ROLL, Modifier
from tracker.core.stored.waiting import Waiting
from tracker.core.words import number, quoted
from tracker.games.gurps.fight import modifiers as tags
from tracker.games.gurps.fight.locations import is_random, named_location
from tracker.games.gurps.fight.model import FightSheet
from tracker.games.gurps.fight.modifiers import MENTAL_STUN, MOVING, TRAIT
from tracker.games.gurps.sheet import SKILL_ROLLS
from tracker.games.gurps.skills import ATTRIBUTES, Effort, abilities, is_number, with_its_default

RollKind = Literal[
    "skill", "spell", "attribute", "weapon", "feint", "defence", "fright", "self-control", "due"
]
SENSES = ("Vision", "Hearing", "Taste and Smell", "Touch")
DEFENCES = {"Dodge": "dodge_level", "Parry": "parry_level", "Block": "block"}
RECOVERY = "recovery"
DUES = ("knockdown", "death", "consciousness", "stun", RECOVERY)
"""The rolls against HT that an injury makes due."""
HIGHEST_FRIGHT = 13
HIGHEST_ON_THE_MOVE = 9
REFLEXES_AGAINST_STUN = 6
_WRITTEN_SELF_CONTROL = re.compile(r"\((?:CR:? ?)?(6|9|12|15)\)")


class Rollable(NamedTuple):
    """Something that a character can roll against, at its level before any modifier."""

    name: str
    kind: RollKind
    level: int | None
    needs: str = ""
    """The field to ask for while there is no level."""
    default: str = ""
    due_modifier: int = 0
    """What the injury that made it due does to it."""
    is_mental: bool = False
    """It is a roll against IQ to shake off mental stun."""


def rollables(who: FightSheet) -> Iterator[Rollable]:
    """All that they could roll against, even what has no level yet."""
    for name, weapon in who.weapons.items():
        yield Rollable(name, "weapon", weapon.level)
    for name, attribute in DEFENCES.items():
        yield Rollable(name, "defence", getattr(who, attribute), needs=name.lower())
    for ability in abilities(who):
        kind: RollKind = "skill" if ability.is_skill else "attribute"
        yield Rollable(ability.name, kind, ability.level, ability.attribute.lower(), ability.default)

    yield Rollable("Perception", "attribute", who.per_level, needs="per")
    senses = {fold(name): level for name, level in who.senses.items()}
    for name in SENSES:
        yield Rollable(name, "attribute", senses.get(fold(name), who.per_level), needs="per")

    for name, level in who.spells.items():
        yield Rollable(name, "spell", level)
    fright = who.will_level if who.fright_check is None else who.fright_check
    yield Rollable("Fright", "fright", fright, needs="will")
    for trait in dict.fromkeys([*who.disadvantages, *who.self_control]):
        yield Rollable(trait, "self-control", _self_control(who, trait), needs=f"self_control.{trait}")
    for name in DUES:
        yield Rollable(name, "due", who.ht, needs="ht")


def due_roll(who: FightSheet, name: str, due: Waiting | None) -> Rollable:
    """A roll that an injury makes due, whether it is due or not."""
    stun = due.effect if due else None
    if stun is None and who.stun:
        stun = who.stun.name
    if name == "stun" and fold(stun or "") == MENTAL_STUN:
        return Rollable(name, "due", who.iq, needs="iq", is_mental=True)
    return Rollable(name, "due", who.ht, needs="ht", due_modifier=due.modifier if due else 0)


def _self_control(who: FightSheet, trait: str) -> int | None:
    """The number on their sheet, or else one that is written in the name, as in Greed (12)."""
    if trait in who.self_control:
        return who.self_control[trait]
    written = _WRITTEN_SELF_CONTROL.search(trait)
    return int(written[1]) if written else None


def _base_level(who: FightSheet, rollable: Rollable) -> int:
    """Its level. If it has none, the GM is asked for the number that is missing."""
    if rollable.level is not None:
        return rollable.level
    if rollable.kind in ("weapon", "feint"):
        damage = who.weapons[rollable.name].damage or "-"
        fix = f"weapon {quoted(who.name)} {quoted(rollable.name)} … {quoted(damage)}"
        raise Missing(who.name, f"level with {rollable.name}", fix)
    if rollable.kind == "self-control":
        fix = f"set {quoted(who.name)} {quoted(rollable.needs)}=…"
        raise Missing(who.name, f"self-control number for {rollable.name}", fix)
    properties = ATTRIBUTES | DEFENCES
    label = next(name for name in properties if name.lower() == rollable.needs)
    return need(who, rollable.needs, label, properties[label])


def effort_at(
    in_force: InForce, who: FightSheet, rollable: Rollable, terms: CheckTerms, more: Iterable[Modifier] = ()
) -> Effort:
    """The level as it stands, with all that is in force, and any `more` modifiers of this roll alone."""
    base = _base_level(who, rollable)
    if rollable.kind == "due":
        attribute = "IQ" if rollable.is_mental else "HT"
        name = f"{rollable.name}, {attribute}"
    elif is_number(rollable.name):
        name = "skill"
    else:
        name = rollable.name
    label = with_its_default(f"{name} {number(base)}", rollable.default)

    collected = in_force.collect(who, _tags(who, rollable, terms), [*_situation(who, rollable, terms), *more])
    traits_last = sorted(collected, key=lambda modifier: modifier.source == TRAIT)
    effort = Effort(who, label, base, skill="").plus(*traits_last, Modifier("mod", terms.mod))
    if rollable.kind == "fright":
        return _capped(effort, HIGHEST_FRIGHT)
    if any(one.name == MOVING and tags.MELEE_ATTACKS in one.touches for one in collected):
        return _capped(effort, HIGHEST_ON_THE_MOVE)
    return effort


def _capped(effort: Effort, highest: int) -> Effort:
    if effort.level <= highest:
        return effort
    return effort.plus(Modifier(f"at most {highest}", highest - effort.level))


def _attack_tags(who: FightSheet, name: str, terms: CheckTerms) -> list[str]:
    """The tags of an attack or a feint with that weapon."""
    studied = who.footing_now.studied
    is_on_the_studied = studied is None or terms.target is None or terms.target.id == studied
    if who.weapons[name].ranged:
        found = [tags.RANGED_ATTACKS, tags.shot_tag(name)]
        return [*found, tags.aimed_tag(name)] if is_on_the_studied else found
    return [tags.MELEE_ATTACKS, tags.ON_THE_EVALUATED] if is_on_the_studied else [tags.MELEE_ATTACKS]


def _tags(who: FightSheet, rollable: Rollable, terms: CheckTerms) -> list[str]:
    """What kind of roll it is, for the modifiers that touch only some."""
    name = rollable.name
    kind = rollable.kind
    is_skill = kind in ("skill", "spell", "weapon", "feint")
    applies = {
        EVERY_ROLL: True,
        SKILL_ROLLS: is_skill,
        tags.DX_AND_IQ: is_skill or name in ("DX", "IQ"),
        tags.ST_ROLLS: kind == "attribute" and name == "ST",
    }
    found = [tag for tag in applies if applies[tag]]
    if kind in ("weapon", "feint"):
        found += _attack_tags(who, name, terms)
    elif kind == "defence":
        found += [tags.ANY_DEFENCE, name]
    elif kind == "due" and not rollable.is_mental:
        found += [tags.INJURY_ROLLS, tags.injury_tag(name)]
    return found


def _situation(who: FightSheet, rollable: Rollable, terms: CheckTerms) -> Iterator[Modifier]:
    """The modifiers of this roll alone."""
    kind = rollable.kind
    target = terms.target if isinstance(terms.target, FightSheet) else None
    if kind == "weapon" and target:
        yield Modifier("size", target.size_level, "target")
    if terms.at and not is_random(terms.at) and kind in ("weapon", "skill", "spell", "attribute"):
        location = named_location(target, terms.at)
        yield Modifier(location.part, location.penalty, "location")
    if kind == "due":
        reason = "location" if rollable.name == "knockdown" else "wounds"
        yield Modifier(reason, rollable.due_modifier, "injury")
    if rollable.is_mental and who.trait_level("Combat Reflexes"):
        yield Modifier("Combat Reflexes", REFLEXES_AGAINST_STUN, TRAIT)


def level_now(who: FightSheet, name: str, kind: RollKind, base: int, due_modifier: int = 0) -> int:
    """That level with all that is in force, and no `mod=`."""
    rollable = Rollable(name, kind, base, due_modifier=due_modifier)
    return effort_at(InForce(), who, rollable, CheckTerms()).level


def fails_by_itself(who: FightSheet, roll: str) -> bool:
    """Whether they fail that roll without making it, as the Unnatural do against death."""
    return roll == "death" and who.physique.is_unnatural
