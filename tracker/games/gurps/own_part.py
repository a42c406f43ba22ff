"""What a GURPS player sees of their own character: a stat block, with each number as it now stands."""

from collections.abc import Iterator
from typing import Any

from tracker.core.manifest.own_sheet import (
    KeptBack,
    OwnGroup,
    OwnLine,
    OwnPart,
    OwnRoll,
    own_check,
    own_gauge,
    own_group,
    own_level,
)
from tracker.core.names import fold
from tracker.core.words import counted, number
from tracker.games.gurps.checks import DICE
from tracker.games.gurps.fight.locations import named_location
from tracker.games.gurps.fight.model import FightSheet
from tracker.games.gurps.fight.printed import spell_dr, spell_parry
from tracker.games.gurps.fight.rollables import DEFENCES, RollKind, level_now, rollables
from tracker.games.gurps.fight.weapon_figures import notes_on
from tracker.games.gurps.fight.wounding import armour_at
from tracker.games.gurps.skills import abilities
from tracker.games.gurps.social.model import SocialSheet


def _rolled(who: FightSheet, name: str, kind: RollKind, level: int | None) -> OwnLine | None:
    """A line for something that they roll against, if they have a level in it."""
    if level is None:
        return None
    return own_level(name, level, level_now(who, name, kind, level), own_check(name, DICE))


def _vitals(who: FightSheet, kept_back: KeptBack) -> Iterator[OwnLine]:
    most = None if kept_back.any_of("max_fp") else who.full_fp
    fatigue = most if who.fp is None else who.fp
    if fatigue is not None and not kept_back.any_of("fp"):
        yield own_gauge("FP", fatigue, most)
    if who.move_level is not None and not kept_back.any_of("move"):
        yield own_level("Move", who.move_level, who.slowed(who.move_level))
    if who.speed_level is not None and not kept_back.any_of("basic_speed"):
        yield own_level("Speed", who.speed_level)
    if who.encumbrance:
        yield own_level("Encumbrance", who.encumbrance)
    if who.size_level and not kept_back.any_of("size_modifier"):
        yield own_level("SM", who.size_level)


def _troubles(who: FightSheet) -> Iterator[OwnLine]:
    if not who.out:
        for cause in who.slowed_by:
            yield OwnLine(cause, tone="bad")
    for spell in who.missiles:
        yield OwnLine(f"holding {spell}", tone="warn")
    for part in who.crippled:
        yield OwnLine(f"crippled {part}", tone="bad")


def _maneuver(who: FightSheet) -> Iterator[OwnLine]:
    footing = who.footing_now
    if rule := footing.rule:
        turns = counted(footing.turns_studied, "turn") if footing.is_studying else ""
        detail = footing.raised.title() if footing.raised else turns
        yield OwnLine(f"{rule.title} ({detail})" if detail else rule.title, note=rule.does)


def _attributes(who: FightSheet) -> Iterator[OwnLine | None]:
    for name, level in {"ST": who.st, "DX": who.dx, "IQ": who.iq, "HT": who.ht}.items():
        yield _rolled(who, name, "attribute", level)


def _will_and_perception(who: FightSheet, kept_back: KeptBack) -> Iterator[OwnLine | None]:
    """Will, Perception and what follows from them. A hidden one would show as its default."""
    will = None if kept_back.any_of("will") else who.will_level
    yield _rolled(who, "Will", "attribute", will)
    if not kept_back.any_of("per") and (line := _rolled(who, "Perception", "attribute", who.per_level)):
        yield line._replace(label="Per")
    if not kept_back.any_of("fright_check"):
        yield _rolled(who, "Fright", "fright", will if who.fright_check is None else who.fright_check)


def _defence_title(who: FightSheet) -> str:
    if who.out:
        return "No defence while you are out"
    return "No defence until your next turn" if who.footing_now.is_all_out else "Defence"


def _defences(who: FightSheet, kept_back: KeptBack) -> Iterator[OwnLine]:
    for name, attribute in DEFENCES.items():
        line = _rolled(who, name, "defence", getattr(who, attribute))
        if line is None or kept_back.any_of(name):
            continue
        if name == "Parry":
            mark = spell_parry(who).lstrip("-0123456789")  # Such as the U of 11U.
            line = line._replace(value=line.value + mark)
        yield line
    if (who.dr is not None or who.dr_at) and not kept_back.any_of("dr"):
        torso = named_location(who, None).part
        is_split = who.dr_crushing is not None and torso not in who.dr_at
        if not kept_back.any_of(f"dr.{torso}"):
            yield OwnLine("DR", spell_dr(who) if is_split else str(armour_at(who, torso)))


def _armour(who: FightSheet) -> Iterator[OwnLine]:
    """Wherever their DR differs from the torso's."""
    torso = named_location(who, None).part
    for place, dr in who.dr_at.items():
        is_against_one_type = " " in place
        if place != torso and (dr != who.dr or is_against_one_type):
            yield own_level(place.replace(" ", " against "), dr)


def _weapons(who: FightSheet, kept_back: KeptBack) -> Iterator[OwnLine]:
    for name, weapon in who.weapons.items():
        line = _rolled(who, name, "weapon", weapon.level) or OwnLine(name)
        if line.roll:
            line = line._replace(roll=own_check(name, DICE, start="target"))
        notes = [notes_on(weapon)]
        if weapon.shots and not kept_back.any_of(f"shots.{name}"):
            notes.insert(0, f"{who.shots_left(name)}/{weapon.shots} shots")
        details = ", ".join(filter(None, notes))
        yield line._replace(note=" · ".join(filter(None, [weapon.damage, details])))


def _by_name(who: FightSheet, levels: dict[str, int], kind: RollKind) -> Iterator[OwnLine]:
    """Lines for rolls of one kind. The same is in force on them all, so it is worked out once."""
    modifier = level_now(who, "", kind, base=0) if levels else 0
    for name in sorted(levels, key=fold):
        line = own_level(name, levels[name], levels[name] + modifier, own_check(name, DICE))
        if kind == "spell":
            casting = OwnRoll("cast", (("spell", name),), name, DICE)
            line = line._replace(note=who.spell_notes.get(name, ""), roll=casting)
        yield line


def _at_default(who: FightSheet, kept_back: KeptBack) -> Iterator[OwnLine]:
    """The skills that they lack but may try. None is shown that a hidden number would make false."""
    levels = {}
    for ability in abilities(who):
        is_false = kept_back.any_of("skills", ability.attribute)
        if ability.default and ability.level is not None and not is_false:
            levels[ability.name] = ability.level
    return _by_name(who, levels, "skill")


def _self_control(who: FightSheet) -> dict[str, OwnLine]:
    """A line for each trait that has a self-control number, by name."""
    controls = (each for each in rollables(who) if each.kind == "self-control")
    levels = {each.name: each.level for each in controls if each.level is not None}
    return {line.label: line for line in _by_name(who, levels, "self-control")}


def _traits(who: FightSheet, names: list[str], rolled: dict[str, OwnLine]) -> Iterator[OwnLine]:
    for name in names:
        line = rolled.get(name) or OwnLine(name)
        title = f"{name} {who.trait_levels[name]}" if name in who.trait_levels else name
        notes = [who.trait_modifiers.get(name), who.trait_notes.get(name)]
        yield line._replace(label=title, note=" · ".join(filter(None, notes)))


def _social(who: SocialSheet) -> Iterator[OwnLine]:
    if who.standing:
        yield own_level("Standing", who.standing)
    for circle, amount in who.influence.items():
        yield own_level(f"Influence with {circle}", amount)
    if who.xp:
        yield own_level("Experience", who.xp)
    yield from map(OwnLine, who.reactions)


def _groups(who: Any, kept_back: KeptBack) -> list[OwnGroup]:
    vitals = list(_vitals(who, kept_back))
    if who.composure:
        vitals.append(OwnLine("Composure", number(who.composure), tone="bad"))
    return [
        own_group("", vitals, "vitals"),
        own_group("", _troubles(who), "tags"),
        own_group("Manoeuvre", _maneuver(who), "brief"),
        own_group("", [*_attributes(who), *_will_and_perception(who, kept_back)], "tiles"),
        own_group(_defence_title(who), _defences(who, kept_back), "tiles"),
        own_group("Weapons", _weapons(who, kept_back)),
        own_group("Skills", _by_name(who, who.skills, "skill"), "grid"),
        own_group("Spells", _by_name(who, who.spells, "spell"), "rows" if who.spell_notes else "grid"),
        own_group("Senses", _by_name(who, who.senses, "attribute"), "grid"),
        own_group("Armour", _armour(who)),
        own_group("Traits", _traits(who, [*who.advantages, *who.other_traits], rolled={})),
        own_group("Disadvantages", _traits(who, who.disadvantages, _self_control(who))),
        own_group("Social", _social(who)),
        own_group("Skills at default", _at_default(who, kept_back), "grid"),
    ]


def _betrayed_by(who: FightSheet, kept_back: KeptBack) -> Iterator[str]:
    if kept_back.any_of("hp"):  # Shock counts the points that were just lost.
        yield "shock_penalty"
    if kept_back.any_of("max_fp") or (kept_back.any_of("ht") and who.max_fp is None):
        yield "fp"
    if who.footing_now.lost_turn and who.stun and who.stun.secret:  # They would seem to be recovering.
        yield "maneuver"


OWN_PART = OwnPart(_groups, betrayed_by=_betrayed_by)
