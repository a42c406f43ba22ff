"""Triggering a Passion, which takes Strain off and may rework a failed roll."""

from typing import Annotated

from tracker.core.commands.apt import Apt
from tracker.core.commands.arguments import Arg, Choice
from tracker.core.commands.command import Action, FormLayout
from tracker.core.commands.common_arguments import Whom
from tracker.core.commands.rolls import share_rolls
from tracker.core.errors import Refusal
from tracker.games.unknown_armies.sheet import PASSIONS, Passion
from tracker.games.unknown_armies.willpower.arguments import D10s, DefenceRolls, Later
from tracker.games.unknown_armies.willpower.model import (
    WILLPOWER,
    Hit,
    WillpowerDraft,
    WillpowerScope,
    WillpowerSheet,
)
from tracker.games.unknown_armies.willpower.rework import (
    NewRoll,
    PassionUse,
    Rework,
    after_a_miss,
    failed_roll,
    passion_uses,
    report_rework,
    require_failed_roll,
    rework_latest,
)
from tracker.games.unknown_armies.willpower.strain import shift_strain


def _passions(scope: WillpowerScope) -> list[Choice]:
    who = scope.who()
    if who is None:
        return [Choice(passion) for passion in PASSIONS]
    choices = []
    for passion in PASSIONS:
        used = " (used this session)" if passion in who.passions_used else ""
        choices.append(Choice(passion, f"{getattr(who, passion) or ''}{used}".strip()))
    return choices


def _has_one_left(who: WillpowerSheet) -> bool:
    return len(who.passions_used) < len(PASSIONS)


class TriggerPassion(Action):
    """Trigger a Passion by its stimulus, which removes 1d10 Strain.

    It relieves every time. Once a game session, it can also flip or re-roll their latest failed roll.
    """

    verb = "passion"
    also_called = "fear, rage, noble"
    area = WILLPOWER
    key = "o"
    apt = (
        *after_a_miss("{who} uses a Passion on the failed roll", "passion", _has_one_left),
        Apt(
            "done to",
            5,
            "Trigger a Passion of {who}'s",
            "passion",
            lambda moment: moment.who.soul is not None,
        ),
    )
    panel = "order"
    track_used = "wit"
    title = "Trigger Passion"
    form_order = ("who", "passion", "roll", "use", "new")

    who: Whom
    passion: Annotated[Passion, Arg("the Passion whose stimulus came up", _passions)]
    roll: D10s = []
    use: Annotated[
        PassionUse | None, Arg("what it does to their latest failed roll", passion_uses, title="In order to")
    ] = None
    new: NewRoll = None
    vs: DefenceRolls = []
    later: Later = False

    @classmethod
    def preview(cls, scope: WillpowerScope) -> list[str]:
        failed = failed_roll(scope.session, scope.who())
        return [f"Can flip or re-roll: {failed}."] if failed else []

    @classmethod
    def form_layout(cls, scope: WillpowerScope) -> FormLayout | None:
        """After a failed roll, what the Passion does to it is asked before the d10."""
        if failed_roll(scope.session, scope.who()):
            return FormLayout(("who", "passion", "use", "new", "roll"))
        return None

    def apply(self, draft: WillpowerDraft) -> None:
        group = draft.everyone(self.who)
        if self.use and len(group) > 1:
            raise Refusal("Rework one character's roll at a time.", "who")
        if self.new is not None and not self.use:
            raise Refusal("A new roll goes with reroll. Add that, or leave out new=.", "use")
        for who, typed in share_rolls(draft, group, self.roll):
            hits = self._rework(draft, who, self.use) if self.use else []
            self._relieve(draft, who, typed)
            if self.use:
                report_rework(draft, who, hits)

    def _name(self, who: WillpowerSheet) -> str:
        return f"{who.name}'s {self.passion.title()} Passion"

    def _rework(self, draft: WillpowerDraft, who: WillpowerSheet, use: PassionUse) -> list[Hit]:
        require_failed_roll(draft, who)
        if self.passion in who.passions_used:
            draft.forbid(f"{self._name(who)} has been used in this game session.")
        return rework_latest(draft, who, Rework(use, self.new, self.vs, self.later))

    def _relieve(self, draft: WillpowerDraft, who: WillpowerSheet, typed: int | None) -> None:
        relief = draft.roll("d10", typed)
        stimulus = getattr(who, self.passion)
        cause = f" ({stimulus})" if stimulus else ""
        draft.recount(who, f"is stirred by {self.passion.title()}{cause}")
        shift_strain(draft, who, -relief, f"{self._name(who)}{cause} is triggered: d10 is {relief}.")
        if self.passion not in who.passions_used:
            who.passions_used.append(self.passion)
        elif not self.use:
            draft.say("That is a repeat this game session, so it gives no second flip or re-roll.")
