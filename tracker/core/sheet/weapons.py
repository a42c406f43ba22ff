"""Finding a weapon by name and taking it away, whichever game's it is."""

from collections.abc import Iterable, MutableMapping
from typing import Any

from tracker.core.commands.draft import BaseDraft
from tracker.core.names import fold, pick
from tracker.core.stored.character import Character


def known_name(typed: str, weapons: Iterable[str]) -> str | None:
    """The name of the weapon that is spelt so, in any case of letters."""
    return next((name for name in weapons if fold(name) == fold(typed)), None)


def name_to_give(draft: BaseDraft, who: Character, typed: str, weapons: MutableMapping[str, Any]) -> str:
    """The name that a weapon is given under: as they have it already, or else as it was typed."""
    name = known_name(typed, weapons) or typed.strip()
    draft.mind_namesakes(f"weapon of {who.name}'s", name, weapons)
    return name


def take_away(draft: BaseDraft, who: Character, typed: str, weapons: MutableMapping[str, Any]) -> str:
    """Take the one that `typed` names from their weapons, and say so. Returns its name."""
    name = pick(typed, weapons, f"weapon of {who.name}'s called")
    del weapons[name]
    draft.say(f"{who.name} no longer has {name}.")
    return name
