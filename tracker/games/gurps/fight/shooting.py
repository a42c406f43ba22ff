"""The arithmetic of a ranged attack, and reloading."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import count
from typing import Annotated

from tracker.core.commands.apt import Apt, AptMoment
from tracker.core.commands.arguments import Arg, Choice
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Actor
from tracker.core.errors import Refusal, about
from tracker.core.names import pick
from tracker.core.words import counted, quoted
from tracker.games.gurps.fight.model import FightDraft, FightScope

_RANGE_STEPS = (2, 3, 5, 7, 10, 15)
"""In yards. They come round again ten times as far."""
_LEAST_SHOTS_FOR_EACH_BONUS = (5, 9, 13, 17, 25, 50, 100)


def _range_steps() -> Iterator[int]:
    for power in count():
        for step in _RANGE_STEPS:
            yield step * 10**power


def range_penalty(yards: int) -> int:
    """What that range takes off a roll, as a number that is 0 or less."""
    steps_passed = next(index for index, step in enumerate(_range_steps()) if step >= yards)
    return -steps_passed


def rapid_fire_bonus(shots: int) -> int:
    """What that many shots add to an attack. From 100 on, each doubling adds another 1."""
    bonus = bisect_right(_LEAST_SHOTS_FOR_EACH_BONUS, shots)
    needed = 2 * max(_LEAST_SHOTS_FOR_EACH_BONUS)
    while shots >= needed:
        bonus += 1
        needed *= 2
    return bonus


def hits_from(margin: int, recoil: int, shots: int) -> int:
    """How many of those shots hit, on an attack that has succeeded by that margin."""
    return min(1 + margin // recoil, shots)


def _reloadable(scope: FightScope) -> list[Choice]:
    """The weapons whose shots are counted, the emptiest first."""
    who = scope.who()
    if who is None:
        return []
    names = sorted(who.counted_weapons(), key=lambda name: who.shots_left(name) / who.weapons[name].shots)
    return [Choice(name, f"{who.shots_left(name)}/{who.weapons[name].shots}") for name in names]


def _emptiest(scope: FightScope) -> str:
    choices = _reloadable(scope)
    return choices[0].value if choices else ""


def _has_fired(moment: AptMoment) -> bool:
    return bool(moment.who.spent_weapons())


def _has_run_out(moment: AptMoment) -> bool:
    return any(moment.who.shots_left(name) == 0 for name in moment.who.spent_weapons())


def _holds_an_empty_weapon(moment: AptMoment) -> bool:
    """Whether the weapon that they used last is empty, so that the attack on offer would be refused."""
    who = moment.who
    return who.last_weapon in who.counted_weapons() and who.shots_left(who.last_weapon) == 0


class Reload(Action):
    """Fill a weapon with all the shots that it holds."""

    verb = "reload"
    also_called = "ammunition, ammo, magazine, out of shots"
    area = "GURPS fights"
    track_used = "init"
    apt = (
        Apt("does", 0, "{who} reloads", "reload", _holds_an_empty_weapon, on="init"),
        Apt("does", 1, "{who} reloads", "reload", _has_run_out),
        Apt("does", 4, "{who} reloads", "reload", _has_fired),
    )
    sentence = "{who} reloads"
    who: Actor
    weapon: Annotated[str, Arg("one whose shots are counted", _reloadable, _emptiest)]

    def apply(self, draft: FightDraft) -> None:
        who = draft.who(self.who, benched=True)
        with about("weapon"):
            name = pick(self.weapon, who.weapons, f"weapon of {who.name}'s called")
        weapon = who.weapons[name]
        if not weapon.shots:
            fix = f"weapon {quoted(who.name)} {quoted(name)} {weapon.level or '-'} shots=…"
            raise Refusal(f"{name}'s shots are not counted. To count them: {fix}", "weapon")
        left = who.shots_left(name)
        who.fired.pop(name, None)
        draft.say(f"{who.name} reloads {name}: {left} → {counted(weapon.shots, 'shot')}.")
        draft.recount(who, f"reloads {name}")
