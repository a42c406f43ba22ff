"""A GURPS character's card: a stat block, with each number as it now stands."""

from collections.abc import Iterator
from functools import lru_cache

from tracker.core.names import fold
from tracker.core.words import quoted, signed
from tracker.games.gurps.fight.arms import Weapon
from tracker.games.gurps.fight.injury import FATIGUE
from tracker.games.gurps.fight.locations import named_location
from tracker.games.gurps.fight.modifiers import halved
from tracker.games.gurps.fight.printed import spell_dr, spell_parry
from tracker.games.gurps.fight.rollables import DEFENCES, level_now
from tracker.games.gurps.fight.weapon_figures import notes_on
from tracker.games.gurps.fight.wounding import armour_at
from tracker.games.gurps.scene import is_arguing
from tracker.games.gurps.skills import social_skills
from tracker.session import Member, Session
from tracker.ui.card.common import meter
from tracker.ui.card.entries import (
    Entry,
    Group,
    Opens,
    Retype,
    adjusting,
    check,
    field,
    figure,
    groups,
    level,
    present,
)
from tracker.ui.draw.elements import by_identity
from tracker.ui.draw.text import Line, Span


def _fatigue(who: Member) -> Iterator[Entry]:
    if fatigue := FATIGUE.level(who):
        bar = meter(fatigue, "accent")
        yield Entry("FP", bar, edit=field("fp", fatigue.now), steps=adjusting("fp"))


def _attributes(who: Member) -> Iterator[Entry | None]:
    if who.st is not None:
        now = halved(who.st) if "tired" in who.slowed_by else who.st
        yield Entry("ST", level(who.st, now), check("ST"), field("st", who.st))
    yield figure("DX", "dx", who.dx, roll="DX")
    yield figure("IQ", "iq", who.iq, roll="IQ")
    yield figure("HT", "ht", who.ht, roll="HT")
    yield figure("Will", "will", who.will_level, roll="Will")
    yield figure("Per", "per", who.per_level, roll="Perception")
    yield figure("Speed", "basic_speed", who.speed_level)
    yield figure("SM", "size_modifier", who.size_level or None)


def _move(who: Member) -> Iterator[Entry]:
    if (move := who.move_level) is not None:
        yield Entry("Move", level(move, who.slowed(move)), edit=field("move", move))


def _defence_level(who: Member, name: str, base: int) -> Line:
    """A defence, with what it has become if they can make it."""
    return level(base) if who.is_defenceless else level(base, level_now(who, name, "defence", base))


def _defences(who: Member) -> Iterator[Entry]:
    # What follows the number of a Parry such as 11U, or stands in place of it.
    parry_mark = spell_parry(who).lstrip("-0123456789")
    for name, attribute in DEFENCES.items():
        base = getattr(who, attribute)
        now = () if base is None else _defence_level(who, name, base)
        if name == "Parry" and parry_mark:
            value = (*now, (parry_mark, "bold"))
            steps = None if base is None else adjusting("parry")
            yield Entry(name, value, check(name), field("parry", spell_parry(who)), steps)
        elif base is not None:
            yield Entry(name, now, check(name), field(name.lower(), base))
    if who.out and who.has_a_defence:
        yield Entry("", (("none while out", "bad"),))
    elif who.footing_now.is_all_out:
        yield Entry("", (("none until their next turn", "bad"),))
    if load := who.encumbrance:
        yield Entry("Encumbrance", level(load), edit=field("encumbrance", load))


def _armour(who: Member) -> Iterator[Entry | None]:
    if who.dr is not None or who.dr_at:
        yield from _damage_resistance(who)
    if who.flexible:
        yield Entry("", (("flexible", "dim"),))
    if tolerance := who.tolerance_now:
        yield Entry("", ((tolerance.title(), ""),), edit=field("tolerance", tolerance))


def _damage_resistance(who: Member) -> Iterator[Entry | None]:
    """The torso's DR, and then wherever it differs."""
    torso = named_location(who, None).part
    if torso in who.dr_at:
        yield figure("DR", f"dr.{torso}", armour_at(who, torso))
    elif who.dr_crushing is None:
        yield figure("DR", "dr", armour_at(who, torso))
    else:
        value = ((spell_dr(who), "bold"), (" cr", "dim"))
        yield Entry("DR", value, edit=field("dr", spell_dr(who)), steps=adjusting("dr"))
    for place, dr in who.dr_at.items():
        is_against_one_type = " " in place
        if place != torso and (dr != who.dr or is_against_one_type):
            yield figure(place.replace(" ", " against "), "dr." + place.replace(" ", "."), dr)


def _aside(text: str | None) -> Span:
    return f"  {text}" if text else "", "dim"


def _weapon(who: Member, name: str, weapon: Weapon) -> Entry:
    command = f"weapon {quoted(name)}"
    now: Line = ()
    steps = None
    if weapon.level is not None:
        now = level(weapon.level, level_now(who, name, "weapon", weapon.level))
        steps = (f"{command} {weapon.level + 1}", f"{command} {weapon.level - 1}")
    shots = f"  {who.shots_left(name)}/{weapon.shots} shots" if weapon.shots else ""
    roll = check(name)
    # Without a target, a spell's name would roll the spell.
    if fold(name) in map(fold, who.spells):
        roll = roll._replace(start="target")
    return Entry(
        name,
        value=(*now, (f"  {weapon.damage}", "warn"), (shots, "bold"), _aside(notes_on(weapon))),
        roll=roll,
        edit=Opens("weapon", "level", (("name", name),)),
        steps=steps,
        remove=f"{command} off",
    )


@lru_cache(64)
def _skills(skills: tuple[tuple[str, int], ...], modifier: int) -> Group:
    """Their skills with the best first, since a short card keeps only those."""
    levels = dict(skills)
    entries = []
    for name in sorted(levels, key=lambda name: (-levels[name], name)):
        base = levels[name]
        command = f"skill {quoted(name)}"
        edit = Retype(f"{command} ", str(base))
        entries.append(Entry(name, level(base, base + modifier), check(name), edit, remove=f"{command} off"))
    return Group("Skills", tuple(entries), "grid")


def _spells(who: Member) -> Iterator[Entry]:
    for name, base in who.spells.items():
        value = (*level(base, level_now(who, name, "spell", base)), _aside(who.spell_notes.get(name)))
        # With no cost on the sheet, there is only the roll to make.
        roll = Opens("cast", "roll", (("spell", name),)) if name in who.spell_notes else check(name)
        yield Entry(name, value, roll, Opens("set", f"spells.{name}"))


def _traits(who: Member, *lists: str) -> tuple[Entry, ...]:
    """An entry for each trait in the fields of those names."""
    return tuple(_trait(who, name, listed_in) for listed_in in lists for name in getattr(who, listed_in))


def _trait(who: Member, name: str, listed_in: str) -> Entry:
    title = f"{name} {who.trait_levels[name]}" if name in who.trait_levels else name
    control = who.self_control.get(name)
    note = who.trait_notes.get(name, "")
    if modifiers := who.trait_modifiers.get(name):
        note = f"({modifiers}) {note}".strip()
    value = ((title, ""), (f" ({control})" if control else "", "bold"), (f" {note}" if note else "", "dim"))
    # A name such as Greed (12) holds its own self-control number.
    can_roll = listed_in == "disadvantages" and bool(control or name.endswith(")"))
    return Entry("", value, check(name) if can_roll else None, Opens("set", listed_in))


def _senses(who: Member) -> Iterator[Entry | None]:
    for name, base in who.senses.items():
        yield Entry(name, level(base), check(name), Opens("set", "senses"))
    yield figure("Fright Check", "fright_check", who.fright_check, roll="Fright")


def _social(who: Member, state: str) -> Iterator[Entry | None]:
    if state:
        yield Entry("Stands at", ((state, "bold"),), edit=Opens("place", "state", (("state", state),)))
    yield figure("Standing", "standing", who.standing or None)
    yield figure("Composure", "composure", who.composure or None)
    for circle, amount in who.influence.items():
        yield Entry(
            f"Influence with {circle}", ((signed(amount), "bold"),), edit=field(f"influence.{circle}", amount)
        )
    yield figure("Experience", "xp", who.xp or None)
    for text in who.reactions:
        yield Entry("", ((text, "dim"),), edit=Opens("set", "reactions"))


def _arms(who: Member) -> tuple[Group, ...]:
    """What a fight needs."""
    weapons = tuple(_weapon(who, name, weapon) for name, weapon in who.weapons.items())
    return (
        Group("Defence", tuple(_defences(who)), rank=1),
        Group("Armour", present(_armour(who)), rank=2),
        Group("Weapons", weapons, "rows", rank=1),
    )


@by_identity
def _stat_block(who: Member, state: str, in_argument: bool) -> tuple[Group, ...]:
    """Their groups. In an argument, social skills and traits come first, and arms last."""
    gauges = Group("", (*_fatigue(who), *_move(who)), rank=0)
    attributes = Group("", present(_attributes(who)), rank=3)
    skills = _skills(tuple(who.skills.items()), level_now(who, "", "skill", base=0))
    spells = Group("Spells", tuple(_spells(who)), "rows" if who.spell_notes else "grid", rank=5)
    senses = Group("Senses", present(_senses(who)), rank=7)
    traits = Group("Traits", _traits(who, "advantages", "other_traits"), rank=6)
    disads = Group("Disads", _traits(who, "disadvantages"), rank=5)
    social = Group("Social", present(_social(who, state)), rank=5)
    if not in_argument:
        return groups(gauges, attributes, *_arms(who), skills, spells, senses, traits, disads, social)

    sways = social_skills(who)
    swaying = tuple(entry for entry in skills.entries if entry.label in sways)
    others = tuple(entry for entry in skills.entries if entry.label not in sways)
    return groups(
        gauges,
        attributes._replace(rank=1),
        Group("Skills", swaying, "grid", rank=1),
        social._replace(rank=2),
        disads._replace(rank=3),
        traits._replace(rank=4),
        Group("Others" if swaying else "Skills", others, "grid", rank=5),
        spells,
        senses,
        *(group._replace(rank=9) for group in _arms(who)),
    )


def card(session: Session, who: Member) -> tuple[Group, ...]:
    """GURPS's part of that character's card."""
    state = session.maps.board.state_of(who.id)
    return _stat_block(who, state.name if state else "", is_arguing(session, who.id))
