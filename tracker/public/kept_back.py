"""What is kept from a character's own player, and a copy of the character that lacks it."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from pydantic import BaseModel

from tracker.cast.fields import SheetEntry, find_field
from tracker.core.errors import Refusal
from tracker.core.manifest.own_sheet import KeptBack, OwnPart
from tracker.core.names import exactly, fold
from tracker.public.in_the_open import (
    open_effects,
    without_secret_clocks,
    without_secret_effects,
)
from tracker.ruleset import ruleset_of
from tracker.session import Member, Session

_NEVER_BLANK = ("name", "alias", "pc", "out", "revealed", "withheld")
"""The players' view shows these anyway, or they say what it shows."""


def own_parts(session: Session) -> list[OwnPart]:
    """Every game's part of a sheet, since which games a table uses depends on other characters' sheets."""
    return [game.play.load_own_part() for game in ruleset_of(session).games if game.play.load_own_part]


def as_known_to(session: Session, who: Member) -> Session:
    """The table with no secret effect or clock, and none of that player's hidden fields.

    The dice that they are told to roll are found on it. The others' sheets are whole, and must not be sent.
    """
    cast = {key: without_secret_effects(other) for key, other in session.cast.items()}
    cast[who.id] = without_secrets(who, kept_back_from(who, own_parts(session), session.chronicle.games))
    return without_secret_clocks(session).model_copy(update={"cast": cast})


def kept_back_from(who: Member, parts: Sequence[OwnPart], chosen_games: Collection[str]) -> KeptBack:
    """The fields that the GM has hidden or a game keeps secret, and those that would give them away."""
    revealed = set(map(fold, who.revealed))

    def unrevealed(names: Iterable[str]) -> set[str]:
        return set(map(fold, names)) - revealed

    secrets = KeptBack(unrevealed(["notes", *who.withheld]))
    for part in parts:
        secrets = KeptBack(secrets | unrevealed(part.secrets(who, chosen_games)))
    if secrets.any_of("max_hp"):  # Unhurt, their health is their full health.
        secrets = KeptBack(secrets | unrevealed(["hp"]))

    telltales = [name for part in parts for name in part.betrayed_by(who, secrets)]
    return KeptBack(secrets | unrevealed(telltales))


def without_secrets(who: Member, kept_back: KeptBack) -> Member:
    """A copy with no secret effect, and with those fields blank, so that no figure can depend on them."""
    copy = who.model_copy(deep=True)
    copy.effects = open_effects(copy)
    for name in sorted(kept_back):
        # What it names may be gone, and another that starts the same is no secret.
        with suppress(Refusal):
            entry = find_field(who, name)
            if fold(entry.name) == name and name not in _NEVER_BLANK:
                _blank(copy, entry)
    if not kept_back.any_of("hp"):  # It may be revealed, and stand at a maximum that is not.
        copy.hp = who.health
    return copy


def _blank(who: Member, entry: SheetEntry) -> None:
    """Put a field back to its default. For one of a list's items, that may mean removing the item."""
    attribute = entry.field.stores.partition(".")[0]
    if not attribute:
        return
    if not entry.key:
        _reset(who, attribute)
        return

    items = getattr(who, attribute)
    item = items.get(entry.key) if isinstance(items, dict) else exactly(entry.key, items)
    if item is None:
        return
    part = entry.field.name.partition("*.")[2]
    stored = type(item).model_fields.get(part) if isinstance(item, BaseModel) else None
    if stored and not stored.is_required():
        _reset(item, part)
    elif isinstance(items, dict):
        del items[entry.key]
    else:  # It cannot do without that part, or that is worked out from the rest.
        items.remove(item)


def _reset(holder: BaseModel, attribute: str) -> None:
    setattr(holder, attribute, type(holder).model_fields[attribute].get_default(call_default_factory=True))
