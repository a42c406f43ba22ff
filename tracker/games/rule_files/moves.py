"""Weapons and abilities. A sheet holds each as the text of one of the GM's own stats.

+10 2d10+6 piercing + 1d6 fire; Reach 10 ft.
DC 17 dex_save 16d6 fire, half, recharge 5
costs 2 legendary; It beats its wings.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from tracker.core.stored.character import Character

_DAMAGE = r"(?: (?P<damage>\(?d?[0-9].*))?"
_ATTACK = re.compile(rf"(?P<level>[+-][0-9]{{1,6}}){_DAMAGE}")
_SAVE = re.compile(rf"dc (?P<vs>[0-9]{{1,6}}) (?P<save>[^\W\d]\w*){_DAMAGE}")
_RECHARGE = re.compile(r"recharge (?P<recharge>[0-9]{1,6})")
_COST = re.compile(r"costs (?P<cost>[0-9]{1,6}) (?P<gauge>.+)")


class Move(NamedTuple):
    """A weapon, which has a level; or an ability, which may call for a save."""

    level: int | None = None
    save: str = ""
    """The action that its targets roll, against `vs`."""
    vs: int = 0
    damage: str = ""
    half: bool = False
    """Those who save take half."""
    recharge: int = 0
    """Once used, it is spent until a roll reaches this."""
    cost: int = 0
    gauge: str = ""
    """What pays its cost: one of the file's gauges, or of the GM's own."""
    words: str = ""

    @property
    def terms(self) -> str:
        """All of it that the rules use, as a sheet spells it."""
        clauses = []
        if self.level is not None:
            clauses.append(f"{self.level:+} {self.damage}".strip())
        elif self.save:
            clauses.append(f"DC {self.vs} {self.save} {self.damage}".strip())
        if self.half:
            clauses.append("half")
        if self.recharge:
            clauses.append(f"recharge {self.recharge}")
        if self.gauge:
            clauses.append(f"costs {self.cost} {self.gauge}")
        return ", ".join(clauses)

    def __str__(self) -> str:
        return "; ".join(filter(None, [self.terms, self.words]))


@lru_cache(maxsize=1024)
def read_move(text: str) -> Move | None:
    """The weapon or ability that a stat's text spells. None for any other text."""
    terms, _, words = text.partition(";")
    move = Move(words=words.strip())
    for part in terms.lower().replace("−", "-").split(","):
        clause = " ".join(part.split())
        if found := _ATTACK.fullmatch(clause):
            move = move._replace(level=int(found["level"]), damage=found["damage"] or "")
        elif found := _SAVE.fullmatch(clause):
            move = move._replace(save=found["save"], vs=int(found["vs"]), damage=found["damage"] or "")
        elif found := _RECHARGE.fullmatch(clause):
            move = move._replace(recharge=int(found["recharge"]))
        elif found := _COST.fullmatch(clause):
            move = move._replace(cost=int(found["cost"]), gauge=found["gauge"])
        elif clause == "half" and move.save:
            move = move._replace(half=True)
        else:
            return None
    return move


def moves_of(who: Character) -> dict[str, Move]:
    """Their weapons and abilities, by name."""
    moves = {stat.name: read_move(stat.text) for stat in who.stats if stat.text}
    return {name: move for name, move in moves.items() if move}


def weapons_of(who: Character) -> dict[str, Move]:
    """Their weapons, by name."""
    return {name: move for name, move in moves_of(who).items() if move.level is not None}
