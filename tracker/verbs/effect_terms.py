"""What `effect` and `reeffect` share: suggesting an effect's present terms, and checking its damage."""

from tracker.core.coerce import to_text
from tracker.core.commands.arguments import Suggest
from tracker.core.dice.dice import Dice
from tracker.core.errors import Refusal, about
from tracker.core.stored.character import Effect
from tracker.session import Session, SessionScope
from tracker.verbs.health import dice_of_damage


def effects_named(scope: SessionScope) -> list[Effect]:
    """The effect that a form names, on each of its characters who has it."""
    name = scope.values.get("name", "")
    one = scope.who()
    group = [one] if one else scope.group()
    found = (who.effect(name) for who in group)
    return [effect for effect in found if effect]


def part_now(part: str) -> Suggest:
    """Suggests that part of the effect, if all who have it agree."""

    def suggest(scope: SessionScope) -> str:
        texts = {to_text(getattr(effect, part)) for effect in effects_named(scope)}
        return texts.pop() if len(texts) == 1 else ""

    return suggest


def is_secret_now(scope: SessionScope) -> str:
    """Suggests keeping the effect secret, if it is so on any of them."""
    return "yes" if any(effect.secret for effect in effects_named(scope)) else ""


def mod_now(scope: SessionScope) -> str:
    """Suggests the effect's modifier, if all who have it agree."""
    mods = {effect.mod for effect in effects_named(scope)}
    mod = mods.pop() if len(mods) == 1 else 0
    return f"{mod:+}" if mod else ""


def _can_be_dealt(dice: Dice) -> bool:
    """A plain number may be 0, but dice must be able to roll more."""
    return dice.highest > 0 if dice.terms else dice.highest >= 0


def checked_damage(session: Session, text: str) -> str:
    """The damage that an effect is to deal each turn. Refuses any that could never be dealt."""
    with about("damage"):
        parts = dice_of_damage(session, text)
    if not all(map(_can_be_dealt, parts)):
        fix = "Give more than 0. For healing each turn, leave the damage out and use heal."
        raise Refusal(f"{text} could never be dealt as damage. {fix}", "damage")
    return text
