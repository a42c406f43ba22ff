"""What a character can roll under a rule file, and whether it is open to them."""

from typing import NamedTuple

from tracker.core.stored.character import Character
from tracker.games.rule_files import costs
from tracker.games.rule_files.book import Book
from tracker.games.rule_files.format.model import DeclaredAction
from tracker.games.rule_files.moves import Move, weapons_of

FACES_OPTION = "faces"
DAMAGE_OPTION = "damage"
"""These two are given to `check` as NAME=VALUE, beside an action's own asks."""


class Deed(NamedTuple):
    """What a name means to `check`: an action, perhaps rolled for a weapon or to recharge a move."""

    action: DeclaredAction
    title: str
    weapon: Move | None = None
    recharges: str = ""
    vs: int | None = None

    @property
    def lacks_its_bonus(self) -> bool:
        """Whether it adds a weapon's level, and no weapon was named."""
        bonus = self.action.bonus
        return self.weapon is None and bonus is not None and "weapon" in bonus.names


def deeds_of(book: Book, who: Character) -> dict[str, Deed]:
    """All that they could roll, by name: their weapons, the recharges that they owe, and the actions."""
    deeds = {}
    if book.damage.attack:
        for name, weapon in weapons_of(who).items():
            deeds[name] = Deed(book.actions[book.damage.attack], name, weapon)
    if book.damage.recharge:
        for name, move in costs.spent_moves(who).items():
            title = name + costs.RECHARGE
            deeds[title] = Deed(book.actions[book.damage.recharge], title, recharges=name, vs=move.recharge)
    for name, action in book.actions.items():
        deeds.setdefault(name, Deed(action, action.title))
    return deeds
