"""What someone can parry with, and what earlier parries take off each."""

from typing import NamedTuple

from tracker.core.errors import about
from tracker.core.names import fold, named
from tracker.games.gurps.fight.model import FightSheet
from tracker.games.gurps.skills import plain_name

MARTIAL_ARTS = ("boxing", "judo", "karate")
NATURAL = "natural attacks"
_MASTERY = ("Weapon Master", "Trained by a Master")


class ParryWay(NamedTuple):
    """One thing to parry with."""

    name: str
    """Blank for the sheet's own Parry, which names no weapon."""
    level: int | None
    mark: str
    counted_as: str
    """A sword's swing and its thrust are one weapon, and share a count."""
    is_martial: bool = False

    @property
    def is_fencing(self) -> bool:
        return "F" in self.mark


def _before_usage(name: str) -> str:
    """The Axe of Axe (Swung). Blank for a name with no usage."""
    stem, _, _ = name.rpartition(" (")
    return stem


def _counted_as(who: FightSheet, name: str) -> str:
    """The name without its usage, if the weapon has several."""
    stem = _before_usage(name)
    uses = [other for other in who.weapons if _before_usage(other) == stem]
    return stem if stem and len(uses) > 1 else name


def _is_martial(who: FightSheet, name: str) -> bool:
    """Whether it is named for Boxing, Judo or Karate, or is a punch at the level of one of those."""
    if any(art in fold(name) for art in MARTIAL_ARTS):
        return True
    levels = [level for skill, level in who.skills.items() if plain_name(skill) in MARTIAL_ARTS]
    return "punch" in fold(name) and who.weapons[name].level in levels


def _with_weapon(who: FightSheet, name: str) -> ParryWay:
    """A Parry with that weapon. With none of its own it has the sheet's, and never more than that."""
    weapon = who.weapons[name]
    known = [level for level in (weapon.parry, who.parry) if level is not None]
    has_own = weapon.parry is not None or weapon.parry_mark
    mark = (weapon.parry_mark if has_own else who.parry_mark) or ""
    if weapon.ranged:
        mark = "No"
    return ParryWay(name, min(known, default=None), mark, _counted_as(who, name), _is_martial(who, name))


def _sheets_own_way(who: FightSheet, with_own_parry: list[ParryWay]) -> ParryWay:
    """The sheet's own Parry. It is taken to be with their likeliest weapon, whose count it shares.

    `with_own_parry` are the weapons that have a Parry of their own.
    """
    without_own_parry = [
        name
        for name, weapon in who.weapons.items()
        if not weapon.ranged and weapon.parry is None and weapon.parry_mark is None
    ]
    if without_own_parry:
        likeliest = _with_weapon(who, max(without_own_parry, key=lambda name: who.weapons[name].level or 0))
    else:
        likeliest = max(
            with_own_parry, key=lambda way: way.level or 0, default=ParryWay("", None, "", "Parry")
        )
    return likeliest._replace(name="", level=who.parry, mark=who.parry_mark or "")


def repeat_penalty(who: FightSheet, way: ParryWay) -> int:
    """What their earlier parries with it take off, as a number that is 0 or less."""
    earlier = who.footing_now.parries.get(way.counted_as, 0)
    if not earlier:
        return 0
    is_quick = way.is_fencing or any(map(who.trait_level, _MASTERY))
    return earlier * (-2 if is_quick else -4)


def named_ways(who: FightSheet) -> list[ParryWay]:
    """Each weapon and each martial art that `with=` could name."""
    ways = [_with_weapon(who, name) for name in who.weapons]
    weapons = set(map(fold, who.weapons))
    for skill, level in who.skills.items():
        if plain_name(skill) in MARTIAL_ARTS and fold(skill) not in weapons:
            parry = 3 + level // 2 + who.trait_level("Combat Reflexes")
            ways.append(ParryWay(skill, parry, "", skill, is_martial=True))
    return ways


def best_way(who: FightSheet) -> ParryWay:
    """Their best Parry on paper. A sheet does not say what is in hand, so it never changes weapon unasked."""
    with_own_parry = [
        _with_weapon(who, name)
        for name, weapon in who.weapons.items()
        if weapon.parry is not None and not weapon.ranged
    ]
    best = [way for way in with_own_parry if way.level == who.parry_level]
    if not best:
        return _sheets_own_way(who, with_own_parry)
    last_used = _counted_as(who, who.last_weapon or "")

    def likelihood(way: ParryWay) -> tuple[bool, bool, bool, bool]:
        has_parried = way.counted_as in who.footing_now.parries
        is_carried = not fold(way.name).startswith(NATURAL)
        return has_parried, way.counted_as == last_used, is_carried, "U" not in way.mark

    return max(best, key=likelihood)


def retreat_bonus(way: ParryWay) -> int:
    """What a retreat adds to that Parry."""
    return 3 if way.is_fencing or way.is_martial else 1


def way_called(who: FightSheet, typed: str) -> ParryWay:
    """The weapon or martial art of that name. A weapon's name will do for the best of its uses."""
    ways = named_ways(who)
    highest_first = sorted(ways, key=lambda way: way.level or 0, reverse=True)
    best_first = sorted(highest_first, key=lambda way: way.mark == "No")
    uses = [way for way in best_first if fold(way.name).startswith(fold(typed))]
    is_exact = any(fold(way.name) == fold(typed) for way in ways)
    if not is_exact and len({way.counted_as for way in uses}) == 1:
        return uses[0]
    with about("with"):
        return named(typed, ways, f"weapon of {who.name}'s called")
