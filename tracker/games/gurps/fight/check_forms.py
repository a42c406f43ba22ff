"""What the forms of an attack and a defence show and suggest for a GURPS character."""

from tracker.core.commands.arguments import Choice
from tracker.core.commands.command import FormLayout
from tracker.core.words import number
from tracker.games.gurps.fight import parries
from tracker.games.gurps.fight.footing import MANEUVERS
from tracker.games.gurps.fight.model import FightSheet
from tracker.games.gurps.fight.rollables import DEFENCES


def _parry_choices(who: FightSheet) -> list[Choice]:
    ways = (way for way in parries.named_ways(who) if way.mark != "No")
    return [Choice(way.name, number(way.level) + way.mark) for way in ways if way.level is not None]


def layout(who: FightSheet, what: str) -> FormLayout | None:
    """The fields of an attack with that weapon, or of that defence. None for any other roll."""
    if what in DEFENCES:
        weapon = ("with",) if len(_parry_choices(who)) > 1 else ()
        return FormLayout(("who", "what", "roll", "retreat", "mod", *weapon), ("target", "vs", "at", "check"))
    if what not in who.weapons:
        return None
    weapons = who.weapons.values()
    first = ["who", "what", "roll", "at", "target"]
    if any(weapon.ranged for weapon in weapons):
        first.append("range")
    first.append("mod")
    if any(weapon.rof > 1 for weapon in weapons):
        first.append("fire")
    return FormLayout((*first, "maneuver", "deceptive"), ("vs", "check", "hit"))


def choices(argument: str, who: FightSheet) -> list[Choice]:
    """What `maneuver=` or `with=` could be."""
    if argument == "with":
        return _parry_choices(who)
    return [Choice(kind, rule.does, rule.title) for kind, rule in MANEUVERS.items() if rule.is_attack]


def suggestion(argument: str, who: FightSheet, what: str, target: FightSheet | None) -> str:
    """The range at which they last shot at that target, or the number of shots that they last fired."""
    weapon = who.weapons.get(what)
    if weapon is None or not weapon.ranged:
        return ""
    footing = who.footing_now
    if argument == "range":
        return str(footing.ranges.get(target.id, "")) if target else ""
    shots = min(footing.last_fired, weapon.rof) if what == who.last_weapon else 0
    if weapon.shots:
        shots = min(shots, who.shots_left(what))
    return str(shots) if shots > 1 else ""
