"""Losing and regaining health, and going out."""

from collections.abc import Iterable

from tracker.core.commands.draft import BaseDraft, Offer, need
from tracker.core.commands.events import Damaged, Injured
from tracker.core.sheet.gauges import Gauge, GaugeLevel, attribute, change_in_words
from tracker.core.stored.character import Character
from tracker.core.words import listed, quoted

DEAD = "dead"


def health_of(who: Character) -> int:
    """Their health now. The step is refused if they have none."""
    return need(who, "hp", "HP", "health")


def set_health(who: Character, hp: int) -> str:
    """Put their health at that level, and word the change."""
    old = health_of(who)
    who.hp = hp
    return change_in_words(old, hp, who.full_health)


def lose_health(draft: BaseDraft, who: Character, amount: int) -> tuple[int, str]:
    """Take damage off temporary health and then health. Returns what reached health, and the words."""
    floor = 0 if draft.session.rules.hp_floor else None
    health = GaugeLevel(health_of(who), floor, who.full_health)
    absorbed = min(who.temp_hp, amount)
    who.temp_hp -= absorbed
    if amount:
        draft.is_event = True  # Even where the floor leaves their health as it was.

    injury = amount - absorbed
    change = set_health(who, health.moved_by(-injury))
    if absorbed:
        change += f" ({absorbed} off temporary health)"
    if amount:
        draft.emit(Damaged(who.id, amount, health.now, excess=max(injury - max(health.now, 0), 0)))
    return injury, change


def injure(draft: BaseDraft, who: Character, amount: int) -> str:
    """Lose health to an amount with no damage type, and let the games answer."""
    before = health_of(who)
    injury, change = lose_health(draft, who, amount)
    if injury:
        draft.emit(Injured(who.id, injury, before))
    return change


def regain_health(who: Character, amount: int) -> str:
    """Heal them, no further than full, and word the change."""
    health = GaugeLevel(health_of(who), None, who.full_health)
    return set_health(who, health.moved_by(amount))


def _change_health(draft: BaseDraft, who: Character, amount: int) -> str:
    return injure(draft, who, -amount) if amount < 0 else regain_health(who, amount)


HEALTH = Gauge(
    attribute("health"),
    attribute("full_health"),
    least=None,
    change=_change_health,
    most_from=("max_hp", "body"),
)


def carried_over(who: Character) -> list[str]:
    """What they carry into the next scene. Of the dead, nothing else is worth saying."""
    return [DEAD] if who.effect(DEAD) else who.lasting()


def names_of(group: Iterable[Character]) -> str:
    """Their names, as a sentence lists them."""
    return listed(who.name for who in group)


def as_argument(group: Iterable[Character]) -> str:
    """Their names, as a command takes them."""
    return ",".join(quoted(who.name) for who in group)


def knockout(group: Iterable[Character]) -> Offer | None:
    """Offer to knock out those who have fallen."""
    fallen = [who for who in group if who.has_fallen and not who.out]
    if not fallen:
        return None
    return Offer(f"knock out {names_of(fallen)}", f"out {as_argument(fallen)}")


def _could_get_up(who: Character) -> bool:
    has_health = (who.health or 0) > 0
    return who.out and has_health and not who.benched and not who.effect(DEAD)


def bring_back(group: Iterable[Character]) -> Offer | None:
    """Offer to bring back those who are out, but have health again."""
    recovered = [who for who in group if _could_get_up(who)]
    if not recovered:
        return None
    return Offer(f"bring back {names_of(recovered)}", f"in {as_argument(recovered)}")
