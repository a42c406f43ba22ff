"""What the forms of an attack, a defence and an effect show and suggest for a GURPS character."""

from tracker.core.commands.arguments import Choice
from tracker.core.commands.command import FormLayout
from tracker.core.commands.draft import Offer
from tracker.core.names import fold
from tracker.core.words import number, quoted
from tracker.games.gurps.fight import parries
from tracker.games.gurps.fight.footing import MANEUVERS, ManeuverKind, Raised
from tracker.games.gurps.fight.maneuvers import declare
from tracker.games.gurps.fight.model import FightDraft, FightSheet
from tracker.games.gurps.fight.modifiers import MENTAL_STUN, POSTURES
from tracker.games.gurps.fight.rollables import DEFENCES

_IN_THE_PICKER: dict[str, tuple[ManeuverKind, Raised | None]] = {
    MANEUVERS["determined"].title: ("determined", None),
    MANEUVERS["strong"].title: ("strong", None),
    MANEUVERS["double"].title: ("double", None),
    "All-Out Defense (Dodge)": ("defense", "dodge"),
    "All-Out Defense (Parry)": ("defense", "parry"),
    "All-Out Defense (Block)": ("defense", "block"),
    MANEUVERS["move-attack"].title: ("move-attack", None),
    MANEUVERS["aim"].title: ("aim", None),
}
"""The manoeuvres that a GM might look for among the effects."""
ONLY_WORDS = {"all-out": "determined", "aiming": "aim"}
"""Effects that do nothing, and the manoeuvre that each was probably meant as."""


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


def effect_names(usual: list[str]) -> list[str]:
    """The effects on offer: the usual ones but for those that only look like rules, and then this game's."""
    kept = [name for name in usual if fold(name) not in ONLY_WORDS]
    return [*kept, *POSTURES, MENTAL_STUN, *_IN_THE_PICKER]


def take_effect(draft: FightDraft, who: FightSheet, name: str) -> bool:
    """Choose the manoeuvre of that name in place of an effect. Returns whether there is one."""
    if not who.is_fighter:
        return False
    for title, (kind, raised) in _IN_THE_PICKER.items():
        if fold(title) == fold(name):
            declare(draft, who, kind, raised=raised)
            return True
    if meant := ONLY_WORDS.get(fold(name)):
        command = f"maneuver {quoted(who.name)} {meant}"
        draft.remark(f"As an effect, {name} changes no roll. The manoeuvre does: {command}")
        draft.offer = Offer(f"{who.name} takes the manoeuvre", command)
    return False
