"""Where on a body a blow lands: the location that is named, or one that is rolled."""

from collections.abc import Iterable

from tracker.core.coerce import whole_number
from tracker.core.commands.arguments import Choice
from tracker.core.errors import about
from tracker.core.names import fold, pick
from tracker.core.words import signed
from tracker.games.gurps.fight import wounding
from tracker.games.gurps.fight.body import HitLocation
from tracker.games.gurps.fight.model import FightDraft, FightSheet

RANDOM = "random"


def location_choices(who: FightSheet | None) -> Iterable[Choice]:
    """Each part of their body, with its penalty and its DR; and then a random location."""
    rows = {row.part: row for row in wounding.hit_table(who)}
    for part, row in rows.items():
        armour = f", DR {wounding.armour_at(who, part)}" if who else ""
        yield Choice(part, f"{signed(row.penalty)} to hit{armour}")
    yield Choice(RANDOM, "rolled for you; or type the real 3d6")


def named_location(who: FightSheet | None, typed: str | None) -> HitLocation:
    """The row of their hit table that was named, such as Left arm; or, with no name of its own, a part.

    If nothing was typed, it is the torso; or, on a body that has none, the easiest part to hit.
    """
    table = wounding.hit_table(who)
    if not typed:
        return _usual_location(table)
    for row in table:
        if fold(row.name) == fold(typed) and fold(row.name) != row.part:
            return row
    first_rows = {row.part: row for row in reversed(table)}
    with about("at"):
        part = pick(typed, reversed(first_rows), "location")
    return first_rows[part].model_copy(update={"name": ""})


def _usual_location(table: list[HitLocation]) -> HitLocation:
    torso = [row for row in table if row.part == "torso"]
    return max(torso or table, key=lambda row: min(row.penalty, 0))


def is_random(typed: str) -> bool:
    """Whether that asks for a random location, or gives the roll for one."""
    return typed.isdigit() or (len(typed) > 1 and RANDOM.startswith(fold(typed)))


def struck_location(draft: FightDraft, who: FightSheet, typed: str | None) -> tuple[str, str]:
    """The part that a blow lands on, rolled for if need be, and how the log words it."""
    if not typed or not is_random(typed):
        row = named_location(who, typed)
        return row.part, row.name.lower() or row.part
    with about("at"):
        roll = draft.roll("3d6", whole_number(typed) if typed.isdigit() else None)
    row = _rolled_location(wounding.hit_table(who), roll)
    return row.part, f"{row.name.lower()} (rolled {roll})"


def _rolled_location(table: list[HitLocation], roll: int) -> HitLocation:
    for row in table:
        if row.low <= roll <= row.high:
            return row
    return _usual_location(table)
