"""Dealing the damage of an attack roll, hand to hand or with a gun."""

from typing import Annotated

from pydantic import Field

from tracker.core.coerce import percentile
from tracker.core.commands.arguments import Arg, OnForm, Opt, Syntax
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Whom
from tracker.core.errors import Refusal
from tracker.core.history import StepLink
from tracker.core.model import Number, Positive
from tracker.core.sheet.health import injure
from tracker.core.sheet.waiting import answer_waiting, blow_on
from tracker.core.words import quoted
from tracker.games.unknown_armies.aftermath import follow_wound
from tracker.games.unknown_armies.checks import CRIT_ROLL, FUMBLE_ROLL, SUCCESSES, digits, outcome
from tracker.games.unknown_armies.sheet import GUN_OR_BONUS
from tracker.games.unknown_armies.willpower.blows import Landed, landed_in
from tracker.games.unknown_armies.willpower.model import WillpowerDraft, WillpowerSheet


class DealWound(Action):
    """Deal the damage of an attack roll that has hit.

    Hand to hand it is both dice added, plus the bonus. A gun does the roll, up to its maximum.
    With no roll, it deals the weapon's hit that waits on them.
    """

    verb = "wound"
    also_called = "gunshot, firearm damage"
    area = "Wounds"
    key = "O"
    panel = "order"
    who: Whom
    roll: Annotated[
        Annotated[int, Field(ge=1, le=100)] | None,
        Arg("the attack's d100; blank for the hit that waits", syntax=Syntax(parse=percentile)),
    ] = None
    bonus: Annotated[Number, Opt("the weapon's, such as 3 or 6")] = 0
    gun: Annotated[Positive | None, Opt("its maximum damage", label="MAX", title="Firearm maximum")] = None
    half: Annotated[bool, Opt("after a poor dodge", title="Half damage")] = False
    hit: Annotated[
        Positive | None, Opt("which waiting hit; 2 is the one before the latest", form=OnForm(rare=True))
    ] = None

    def apply(self, draft: WillpowerDraft) -> None:
        if self.roll == FUMBLE_ROLL:
            raise Refusal("00 is a fumble, which does no damage. Give the roll that hit.", "roll")
        if self.gun and self.bonus:
            raise Refusal(GUN_OR_BONUS, "bonus")

        dealt = {who.name: self._wound(draft, who) for who in draft.everyone(self.who)}
        amounts = set(dealt.values())
        draft.value = amounts.pop() if len(amounts) == 1 else dealt

    def _wound(self, draft: WillpowerDraft, who: WillpowerSheet) -> int:
        """Wound one character, which answers the blow that waits on them. Returns the damage."""
        blow = blow_on(draft.session, who, self.hit)
        landed = self._landed(who, landed_in(blow))
        if blow:
            answer_waiting(draft, blow, who.id)
        else:
            _link_to_attack(draft, landed.roll)

        damage, working = landed.damage()
        if self.half:
            working = f"{working}, half of {damage}" if working else "halved"
            damage //= 2
        change = injure(draft, who, damage)
        source = f" from a roll of {digits(landed.roll)} ({working})" if working else ", the roll itself"
        draft.say(f"{who.name} takes {damage}{source}: {change}.")
        draft.recount(who, f"takes {damage} damage", is_news=False)
        follow_wound(draft, who, is_melee_crit=landed.roll == CRIT_ROLL and landed.gun is None)
        return damage

    def _landed(self, who: WillpowerSheet, waiting: Landed | None) -> Landed:
        """The roll and the weapon: as typed, or else those of the waiting hit."""
        roll = waiting.roll if waiting and self.roll is None else self.roll
        if roll is None:
            raise Refusal(
                f"No weapon's hit waits on {who.name}. Give the attack's roll: wound {quoted(who.name)} 34",
                "roll",
            )
        names_a_weapon = self.was_given("bonus") or self.was_given("gun")
        if waiting and roll == waiting.roll and not names_a_weapon:
            return waiting
        return Landed(roll, self.bonus, self.gun)


def _link_to_attack(draft: WillpowerDraft, roll: int) -> None:
    """Note that this step answers whichever check has just hit with that roll."""
    for attacker in draft.cast.values():
        last = attacker.last_check
        if last and last.check.roll == roll and outcome(last.check, last.level) in SUCCESSES:
            draft.acts_on(StepLink("roll", attacker.id, step=last.step))
