"""The tags of a fight's rolls, and what load, fatigue, posture, stun and traits bring to them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tracker.core.names import fold
from tracker.core.stored.character import Effect
from tracker.core.stored.modifiers import Modifier
from tracker.games.gurps.fight.traits import Trait

DX_AND_IQ = "DX and IQ rolls"
"""Those attributes, and every skill, spell and attack."""
ST_ROLLS = "ST rolls"
MELEE_ATTACKS = "melee attacks"
RANGED_ATTACKS = "ranged attacks"
ON_THE_EVALUATED = "melee attacks on the one evaluated"
ANY_DEFENCE = "defences"
DODGE = "Dodge"
"""Each defence has its name as a tag."""
INJURY_ROLLS = "HT rolls for injury"
TRAIT = "trait"
"""The source of a trait's modifier."""

# The names of a manoeuvre's modifiers.
DETERMINED = "Determined"
STRONG = "Strong"
MOVING = "Move and Attack"


class Posture(NamedTuple):
    """What a posture does to their own melee attacks and defences, and to ranged attacks at them."""

    melee: int
    defence: int
    shots_at_them: int


POSTURES = {
    "crouching": Posture(-2, 0, -2),
    "kneeling": Posture(-2, -2, -2),
    "sitting": Posture(-2, -2, -2),
    "crawling": Posture(-4, -3, -2),
    "prone": Posture(-4, -3, -2),
}
MENTAL_STUN = "mentally stunned"
STUNS = ("stunned", MENTAL_STUN)
STUNNED_DEFENCE = -4
UNTIL_NEXT_TURN = "until their next turn"
_PER_LEVEL = {
    "High Pain Threshold": ("knockdown", 3),
    "Low Pain Threshold": ("knockdown", -4),
    "Hard to Kill": ("death", 1),
    "Hard to Subdue": ("consciousness", 1),
}
"""The roll that each trait changes, and what each level of it adds."""
_FITNESS = {"Very Fit": 2, "Fit": 1}
"""The better first, since only one counts."""
ROLL_TRAITS = frozenset(map(fold, (*_PER_LEVEL, *_FITNESS, "Unfazeable")))
"""The folded names of the traits that change a roll."""


def halved(figure: int) -> int:
    """Half the figure, rounded up."""
    return (figure + 1) // 2


def move_under_load(move: int, encumbrance: int) -> int:
    """Move at that level of encumbrance. Each level takes off a fifth, but never the last yard."""
    return max(move * (5 - encumbrance) // 5, min(move, 1))


def is_under_a_third(now: int | None, full: int | None) -> bool:
    """Whether their health or FP is low enough to slow them."""
    if now is None or not full:
        return False
    return now * 3 < full


def injury_tag(roll: str) -> str:
    """The tag of one of the rolls that an injury makes due, such as knockdown."""
    return f"{roll} rolls"


def _of_effect(effect: Effect, amount: int, source: str, tag: str) -> Modifier:
    """What an effect that the rules know does to one kind of roll."""
    return Modifier(fold(effect.name), amount, source, (tag,), effect.end, is_secret=effect.secret)


def posture_in_melee(posture: Effect | None) -> Iterator[Modifier]:
    """What that posture does to their melee attacks."""
    if posture:
        yield _of_effect(posture, POSTURES[fold(posture.name)].melee, "posture", MELEE_ATTACKS)


def hindered_defences(
    posture: Effect | None, stun: Effect | None, *, is_recovering: bool
) -> Iterator[Modifier]:
    """What stun and posture do to their defences. Stun that is shaken off still counts for that turn."""
    if stun:
        yield _of_effect(stun, STUNNED_DEFENCE, "stun", ANY_DEFENCE)
    elif is_recovering:
        yield Modifier("recovering", STUNNED_DEFENCE, "stun", (ANY_DEFENCE,), UNTIL_NEXT_TURN)
    if posture and (amount := POSTURES[fold(posture.name)].defence):
        yield _of_effect(posture, amount, "posture", ANY_DEFENCE)


def shot_tag(weapon: str) -> str:
    """The tag of an attack with one ranged weapon."""
    return f"shots with {weapon}"


def aimed_tag(weapon: str) -> str:
    """The tag of an attack with one ranged weapon on whomever they have aimed at."""
    return f"an aimed shot with {weapon}"


def modifiers_of_traits(traits: Iterable[Trait]) -> Iterator[Modifier]:
    """What these traits add to the rolls that an injury makes due."""
    levels: dict[str, int] = {}
    for trait in traits:
        if trait.name in ROLL_TRAITS:
            level = trait.level or 1
            levels[trait.name] = max(level, levels.get(trait.name, level))

    for name, (roll, per_level) in _PER_LEVEL.items():
        if fold(name) in levels:
            yield Modifier(name, per_level * levels[fold(name)], TRAIT, (injury_tag(roll),))
    for name, bonus in _FITNESS.items():
        if fold(name) in levels:
            yield Modifier(name, bonus, TRAIT, (INJURY_ROLLS,))
            break
