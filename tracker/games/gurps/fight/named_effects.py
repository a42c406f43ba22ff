"""The postures and manoeuvres that the `effect` command offers at a GURPS table."""

from tracker.core.commands.draft import Offer
from tracker.core.names import fold
from tracker.core.words import quoted
from tracker.games.gurps.fight.footing import MANEUVERS, ManeuverKind, Raised
from tracker.games.gurps.fight.maneuvers import declare
from tracker.games.gurps.fight.model import FightDraft, FightSheet
from tracker.games.gurps.fight.modifiers import MENTAL_STUN, POSTURES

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
_ONLY_WORDS = {"all-out": "determined", "aiming": "aim"}
"""Effects that do nothing, and the manoeuvre that each was probably meant as."""


def effect_names(usual: list[str]) -> list[str]:
    """The effects on offer: the usual ones but for those that only look like rules, and then this game's."""
    kept = [name for name in usual if fold(name) not in _ONLY_WORDS]
    return [*kept, *POSTURES, MENTAL_STUN, *_IN_THE_PICKER]


def take_effect(draft: FightDraft, who: FightSheet, name: str) -> bool:
    """Choose the manoeuvre of that name in place of an effect. Returns whether there is one."""
    if not who.is_fighter:
        return False
    for title, (kind, raised) in _IN_THE_PICKER.items():
        if fold(title) == fold(name):
            declare(draft, who, kind, raised=raised)
            return True
    if meant := _ONLY_WORDS.get(fold(name)):
        command = f"maneuver {quoted(who.name)} {meant}"
        draft.remark(f"As an effect, {name} changes no roll. The manoeuvre does: {command}")
        draft.offer = Offer(f"{who.name} takes the manoeuvre", command)
    return False
