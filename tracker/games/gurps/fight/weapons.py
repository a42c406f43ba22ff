"""Giving a character a weapon by hand."""

from collections.abc import Callable
from typing import Annotated

from tracker.core.coerce import whole_number
from tracker.core.commands.arguments import Arg, Choice, OnForm, Opt, Suggest, Syntax
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Whom
from tracker.core.dice.parser import parse_dice
from tracker.core.errors import Refusal, about
from tracker.core.names import fold
from tracker.core.sheet.weapons import known_name, name_to_give, take_away
from tracker.games.gurps.fight.arms import Weapon
from tracker.games.gurps.fight.model import FightDraft, FightScope, FightSheet
from tracker.games.gurps.fight.spell_costs import goes_by_energy
from tracker.games.gurps.fight.weapon_figures import (
    RANGED_FIGURES,
    figures_in_words,
    set_figure,
    spell_figure,
    spell_weapon_parry,
)
from tracker.games.gurps.fight.wounding import damage_dice

NO_LEVEL = "-"


def _weapons(scope: FightScope) -> list[Choice]:
    who = scope.who()
    return [Choice(name, weapon.damage) for name, weapon in who.weapons.items()] if who else []


def _has_now(spell: Callable[[Weapon], str]) -> Suggest:
    """Suggests a part of the weapon that the form names, if they have it."""

    def suggest(scope: FightScope) -> str:
        who = scope.who()
        name = known_name(scope.values.get("name", ""), who.weapons) if who else None
        return spell(who.weapons[name]) if who and name else ""

    return suggest


def _level(weapon: Weapon) -> str:
    return NO_LEVEL if weapon.level is None else str(weapon.level)


def _figure(name: str, title: str, hint: str) -> Opt:
    """The option for one of a ranged weapon's figures."""
    suggest = _has_now(lambda weapon: spell_figure(weapon, name))
    return Opt(hint, suggest=suggest, label="N", title=title, form=OnForm(rare=True), since=3)


def refuse_if_negative(damage: str) -> None:
    """Refuse damage that is a negative number, which could never be dealt."""
    dice = damage_dice(damage)
    if not dice:
        return
    parsed = parse_dice(dice)
    if not parsed.terms and parsed.constant < 0:
        raise Refusal(f"{damage} could never be dealt as damage. Write it like 1d-2 cut.", "damage")


class SetWeapon(Action):
    """Give characters a weapon, change one, or take it away."""

    verb = "weapon"
    also_called = "sword, bow, gun, equip"
    area = "GURPS fights"
    topic = "bookkeeping"
    title = "Give weapon"
    who: Whom
    name: Annotated[str, Arg("such as Axe", _weapons, open=True, title="Weapon")]
    level: Annotated[str, Arg("their skill with it, - for none, or off", suggest=_has_now(_level))]
    damage: Annotated[
        str,
        Arg(
            "like 2d+1 cut or 1d(2) pi",
            suggest=_has_now(lambda weapon: weapon.damage),
            syntax=Syntax(dice=True),
        ),
    ] = ""
    ranged: Annotated[
        bool,
        Opt("it is shot or thrown", suggest=_has_now(lambda weapon: "yes" if weapon.ranged else "")),
    ] = False
    parry: Annotated[
        str, Opt("like 11, 11U, 11F or No", suggest=_has_now(spell_weapon_parry), form=OnForm(rare=True))
    ] = ""
    acc: Annotated[str, _figure("acc", "Accuracy", "what aiming adds")] = ""
    rof: Annotated[str, _figure("rof", "Rate of fire", "the most shots in one attack")] = ""
    rcl: Annotated[str, _figure("rcl", "Recoil", "the margin that each further hit takes")] = ""
    shots: Annotated[str, _figure("shots", "Shots", "how many it holds; 0 not to count them")] = ""
    bulk: Annotated[str, _figure("bulk", "Bulk", "its penalty on the move, like -4")] = ""
    half: Annotated[str, _figure("half", "Half damage", "the range in yards that halves its damage")] = ""
    thrown: Annotated[
        bool,
        Opt(
            "it is ranged, but can be parried",
            suggest=_has_now(lambda weapon: "yes" if weapon.thrown else ""),
            form=OnForm(rare=True),
            since=3,
        ),
    ] = False

    def apply(self, draft: FightDraft) -> None:
        for who in draft.everyone(self.who, benched=True):
            if fold(self.level) == "off":
                name = take_away(draft, who, self.name, who.weapons)
                who.fired.pop(name, None)
            else:
                self._give(draft, who)

    def _give(self, draft: FightDraft, who: FightSheet) -> None:
        name = name_to_give(draft, who, self.name, who.weapons)
        if not self.damage and name not in who.weapons:
            raise Refusal("Give its damage too, like 2d+1 cut.", "damage")
        refuse_if_negative(self.damage)
        weapon = who.weapons.setdefault(name, Weapon())
        with about("level"):
            weapon.level = None if self.level == NO_LEVEL else whole_number(self.level)
        weapon.damage = self.damage or weapon.damage
        held = weapon.shots
        self._set_figures(weapon)
        if weapon.shots != held:
            who.fired.pop(name, None)
        figures = figures_in_words(weapon)
        if weapon.shots:
            figures.append(f"shots {weapon.shots}")
        aside = f" ({', '.join(figures)})" if figures else ""
        draft.say(f"{who.name} has {name} {_level(weapon)}, for {weapon.damage}{aside}.")
        if self.parry and weapon.parry is not None and who.parry is not None and weapon.parry > who.parry:
            who.parry = weapon.parry
            who.parry_mark = weapon.parry_mark
            draft.say(f"That is now {who.name}'s best Parry.")
        if goes_by_energy(weapon.damage):
            draft.say("Its dice are set by casting the spell of that name.")
        elif not damage_dice(weapon.damage):
            draft.say("That damage is no dice and type, so it is shown but never rolled.")

    def _set_figures(self, weapon: Weapon) -> None:
        for name in ("parry", *RANGED_FIGURES):
            if self.was_given(name):
                with about(name):
                    set_figure(weapon, name, getattr(self, name))
        if self.was_given("thrown"):
            weapon.thrown = self.thrown
        if self.was_given("ranged"):
            weapon.ranged = self.ranged
        elif self.thrown or any(getattr(self, name) for name in RANGED_FIGURES):
            weapon.ranged = True
