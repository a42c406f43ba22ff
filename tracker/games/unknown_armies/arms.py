"""Giving a character a weapon."""

from typing import Annotated

from tracker.core.commands.arguments import Arg, Choice, Opt, Suggest
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Whom
from tracker.core.errors import Refusal, about
from tracker.core.model import Number, Positive
from tracker.core.names import fold
from tracker.core.sheet.weapons import known_name, name_to_give, take_away
from tracker.games.unknown_armies.sheet import GUN_OR_BONUS, Arm, ArmiesDraft, ArmiesScope, ArmiesSheet
from tracker.games.unknown_armies.skills import find_skill


def _arms(scope: ArmiesScope) -> list[Choice]:
    who = scope.who()
    return [Choice(name, arm.damage) for name, arm in who.arms.items()] if who else []


def _skills(scope: ArmiesScope) -> list[Choice]:
    """Their skills, with those of BODY and SPEED first."""
    who = scope.who()
    skills = who.ua_skills if who else {}
    names = sorted(skills, key=lambda name: skills[name].stat not in ("body", "speed"))
    return [Choice(name, str(skills[name])) for name in names]


def _has_now(part: str) -> Suggest:
    """Suggests that part of the weapon which the form names, if they have it."""

    def suggest(scope: ArmiesScope) -> str:
        who = scope.who()
        name = known_name(scope.values.get("name", ""), who.arms) if who else None
        if who is None or name is None:
            return ""
        return str(getattr(who.arms[name], part) or "")

    return suggest


class GiveArm(Action):
    """Give characters an Unknown Armies weapon or take one away.

    `check WHO NAME target=` then rolls its skill, and a hit waits for `wound`.
    """

    verb = "arm"
    also_called = "weapon, gun, knife, equip"
    area = "Wounds"
    topic = "bookkeeping"
    title = "Arm with a weapon"

    who: Whom
    name: Annotated[str, Arg("such as Pistol", _arms, open=True, title="Weapon")]
    skill: Annotated[str, Arg("a skill, a number, or off", _skills, _has_now("skill"), open=True)]
    bonus: Annotated[Number, Opt("hand to hand, such as 3 or 6", suggest=_has_now("bonus"))] = 0
    gun: Annotated[
        Positive | None,
        Opt("its maximum damage", suggest=_has_now("gun"), label="MAX", title="Firearm maximum"),
    ] = None

    def apply(self, draft: ArmiesDraft) -> None:
        if self.gun and self.bonus:
            raise Refusal(GUN_OR_BONUS, "bonus")
        for who in draft.everyone(self.who, benched=True):
            if fold(self.skill) == "off":
                take_away(draft, who, self.name, who.arms)
            else:
                self._give(draft, who)

    def _give(self, draft: ArmiesDraft, who: ArmiesSheet) -> None:
        name = name_to_give(draft, who, self.name, who.arms)
        if "=" in name:
            raise Refusal("A weapon's name cannot hold an equals sign. Leave that out.", "name")
        with about("skill"):
            skill_name, skill = find_skill(who, self.skill)
        arm = Arm(skill=skill_name, bonus=self.bonus, gun=self.gun)
        who.arms[name] = arm
        draft.say(f"{who.name} has {name} {skill}: {arm.damage}.")
