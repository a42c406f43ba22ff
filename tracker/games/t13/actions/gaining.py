"""Gaining Stress, cancelling a gain, and relief."""

from typing import Annotated

from tracker.core.commands.apt import Apt, AptMoment
from tracker.core.commands.arguments import Arg, Choice, OnForm, Opt, Syntax
from tracker.core.commands.common_arguments import Whom
from tracker.core.commands.rolls import share_rolls
from tracker.core.errors import Refusal, about
from tracker.core.names import pick
from tracker.core.sheet.waiting import answer_waiting
from tracker.core.stored.waiting import Waiting
from tracker.games.t13 import stress
from tracker.games.t13.arguments import (
    DiceAction,
    FromDie,
    OnDie,
    RolledAmount,
    card_names,
    die_of,
    own_dice,
)
from tracker.games.t13.cards import deal
from tracker.games.t13.lookups import BREAK, facet_called
from tracker.games.t13.model import T13Draft, T13Scope, T13Session, T13Sheet
from tracker.games.t13.parts import Die
from tracker.games.t13.waiting import drama_of, waiting_dramas


class Gain(DiceAction):
    """Add Stress to someone's dice.

    Dice are rolled for each target. With no die named it fills the die marked first, then goes a point
    at a time to the die with most room. What does not fit is Shock.
    """

    verb = "stress"
    also_called = "pressure, anxiety"
    title = "Add Stress"
    key = "S"
    apt = (Apt("done to", 2, "Add Stress to {who}", "stress", lambda moment: moment.who.dice),)
    panel = ""

    who: Whom
    amount: Annotated[str, Arg("a number or dice; blank for the usual gain", syntax=Syntax(dice=True))] = ""
    die: OnDie = ""
    cancel: Annotated[bool, Opt("pay as much Chi, and gain none", title="Cancel with Chi")] = False
    roll: RolledAmount = []

    def apply(self, draft: T13Draft) -> None:
        for who, roll in share_rolls(draft, draft.everyone(self.who), self.roll, one_for_all=True):
            amount, working = stress.roll_amount(draft, self.amount or draft.session.rules.usual_gain, roll)
            if self.cancel:
                paid = stress.pay_chi(draft, who, amount, f"Cancelling all {amount} Stress")
                draft.say(f"{who.name} cancels {amount} Stress{working} for {paid}.")
            else:
                where = stress.gain(draft, who, amount, self.die)
                draft.say(f"{who.name} gains {amount} Stress{working}: {where}.")


def _can_cancel(moment: AptMoment) -> bool:
    return 0 < stress.size_of_gain(moment.who) <= moment.who.chi


class Cancel(DiceAction):
    """Cancel someone's latest gain of Stress with Chi.

    It costs a point of Chi for each point gained, Shock included, and must cancel the whole gain.
    """

    verb = "cancel"
    title = "Cancel Stress"
    key = "c"
    apt = (Apt("done to", 3, "Cancel {who}'s Stress with Chi", "cancel", _can_cancel),)
    instant = True

    who: Whom

    def apply(self, draft: T13Draft) -> None:
        for who in draft.everyone(self.who):
            amount = stress.take_back_gain(draft, who)
            paid = stress.pay_chi(draft, who, amount, f"Cancelling all {amount} Stress")
            draft.say(f"{who.name} cancels {amount} Stress for {paid}: {stress.changed_dice(draft, who)}.")

    @classmethod
    def unavailable(cls, session: T13Session) -> str:
        if any(who.last_gain for who in session.cast.values()):
            return ""
        return "Nobody has gained Stress since their dice last changed. Use relieve, or undo."


def _drama_names(scope: T13Scope) -> list[Choice]:
    return [Choice(entry.name, drama_of(entry).relieves) for entry in waiting_dramas(scope.session)]


class Relieve(DiceAction):
    """Take Stress off someone's dice.

    With no die named it comes a point at a time from the die that holds most. Strains and Shocks stay.
    With `drama=` it answers a Drama that is waiting, whose own relief a blank amount then means.
    """

    verb = "relieve"
    also_called = "calm down, relax, soothe, reduce stress, remove stress"
    title = "Relieve Stress"
    key = "l"
    apt = (
        Apt(
            "done to",
            3,
            "Relieve {who}'s Stress",
            "relieve",
            lambda moment: any(die.stress for die in moment.who.dice),
        ),
    )

    who: Whom
    amount: Annotated[
        str,
        Arg("a number, dice or all; 1 if blank", lambda scope: ["all"], open=True, syntax=Syntax(dice=True)),
    ] = ""
    die: FromDie = ""
    roll: RolledAmount = []
    drama: Annotated[
        str,
        Opt("the Drama that this relief is for", _drama_names, form=OnForm(needs_choices=True)),
    ] = ""

    def apply(self, draft: T13Draft) -> None:
        group = draft.everyone(self.who)
        drama = self._drama_answered(draft, group)
        for who, roll in share_rolls(draft, group, self.roll, one_for_all=True):
            text = self.amount.strip() or self._usual_amount(draft, who, drama)
            if text.lower() == "all":
                amount = who.stress
                working = ""
            else:
                amount, working = stress.roll_amount(draft, text, roll)
            relieved = stress.relieve(who, amount, self.die)
            cause = f" in the {drama.name}" if drama else ""
            draft.say(
                f"{who.name} sheds {relieved} Stress{working}{cause}: {stress.changed_dice(draft, who)}."
            )
        if drama:
            answer_waiting(draft, drama)

    def _drama_answered(self, draft: T13Draft, group: list[T13Sheet]) -> Waiting | None:
        """The waiting Drama that is named, or else one whose relief is just what was typed.

        Of several, it is the oldest that waits on someone in the group, or failing that the oldest.
        """
        ids = {who.id for who in group}
        dramas = sorted(waiting_dramas(draft.session), key=lambda entry: entry.who not in ids)
        if not self.drama:
            typed = self.amount.strip().lower()
            return next((entry for entry in dramas if typed and drama_of(entry).least == typed), None)
        with about("drama"):
            name = pick(self.drama, list(dict.fromkeys(entry.name for entry in dramas)), "waiting Drama")
        return next(entry for entry in dramas if entry.name == name)

    def _usual_amount(self, draft: T13Draft, who: T13Sheet, drama: Waiting | None) -> str:
        """What a blank amount means: 1, or the Drama's own relief."""
        if drama is None:
            return "1"
        return drama_of(drama).least or self._facet_die(draft, who).dice

    def _facet_die(self, draft: T13Draft, who: T13Sheet) -> Die:
        """The die that a Narrative Moment rolls: the one named, or else one of their Facets' by lot."""
        if self.die or not who.dice:
            return die_of(who, self.die)
        dice = [die for die in who.dice if facet_called(die.name)] or who.dice
        if len(dice) == 1:
            return dice[0]
        if self.roll:
            raise Refusal("Name the Facet die that was rolled.", "die")
        die = dice[draft.roll(f"1d{len(dice)}") - 1]
        draft.remark(f"The lot fell on {who.name}'s {die.name} die.")
        return die


class StressCard(DiceAction):
    """Play a Stress Card, or the Stressed-Out Break, on someone.

    It relieves its Pips and leaves a Stress Effect. On someone with less Stress than that, it relieves
    nothing and is a Trauma. `clear` removes either.
    """

    verb = "card"
    topic = "story"
    title = "Play Stress Card"
    key = "C"

    who: Whom
    card: Annotated[
        str, Arg("2 to 10, J, Q, K, A, Joker or draw; blank for the Significator", card_names, open=True)
    ] = ""
    name: Annotated[str, Arg("what to call the Stress Effect or Trauma", title="Call it")] = ""
    die: Annotated[str, Opt("the die relieved first", own_dice)] = ""

    def apply(self, draft: T13Draft) -> None:
        named = self.card or draft.session.drama.significator
        if not named:
            raise Refusal("Name the card, or give the scene one with: significator CARD", "card")
        for who in draft.everyone(self.who):
            with about("card"):
                (card,) = deal(draft, [named])
            stress.play_stress_card(draft, who, card, self.name, self.die)
        breaks = [entry for entry in waiting_dramas(draft.session) if entry.name == BREAK]
        if breaks and not self.card:
            answer_waiting(draft, breaks[0])
            draft.say("That is the Stressed-Out Break.")
