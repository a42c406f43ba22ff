"""Triggering Handicaps, and seeing that everyone gets their share."""

from typing import Annotated

from tracker.core.commands.apt import Apt
from tracker.core.commands.arguments import Arg, Opt
from tracker.core.commands.command import Query
from tracker.core.commands.common_arguments import Whom, other_names
from tracker.core.errors import Missing, Refusal, about
from tracker.core.model import Positive
from tracker.core.stored.base_session import Moment
from tracker.core.words import counted, listed, quoted
from tracker.games.t13 import effects, status, stress
from tracker.games.t13.actions import drawing
from tracker.games.t13.arguments import (
    HandicapAction,
    OnHandicap,
    WhichHandicap,
    handicap_of,
    own_dice,
    typed_handicap,
)
from tracker.games.t13.figures import Figures
from tracker.games.t13.lookups import STANDINGS, TIER_NAMES, WOE, notation
from tracker.games.t13.model import T13Draft, T13Scope, T13Sheet
from tracker.games.t13.parts import Handicap, HandicapUse
from tracker.games.t13.public_drama import shows_trigger


class Paying(OnHandicap):
    """An action that counts a trigger of a Handicap, and pays for it."""

    who: Whom
    name: WhichHandicap
    yarn: Annotated[bool, Opt("a Solo or the like takes Yarn, not Chi", title="Paid in Yarn")] = False

    def _count(self, draft: T13Draft, who: T13Sheet, handicap: Handicap, when: Moment) -> str:
        """Count one trigger and pay for it, and say what was paid."""
        if handicap.resolved:
            draft.forbid(f"{who.name}'s {handicap.name} is resolved, so it cannot trigger.")
        figures = who.figures(handicap)
        handicap.triggers += 1
        handicap.uses.append(HandicapUse(**when.model_dump(), tier=figures.tier))
        handicap.uses.sort(key=lambda use: use.scene)
        return self._pay(draft, who, figures)

    def _pay(self, draft: T13Draft, who: T13Sheet, figures: Figures) -> str:
        if who.descendant:
            return "a Descendant gains nothing"
        if who.type is None:
            raise Missing(who.name, "character type", f"set {quoted(who.name)} type=…", tuple(STANDINGS))
        if self.yarn and not effects.may_take_yarn(who.type, figures):
            draft.forbid(
                "Only a Solo, Demonlord, Dæmon or Increated takes Yarn, and only for a Nuisance or Flaw."
            )

        pay = effects.yarn_for(figures) if self.yarn else effects.pay_for(who.type, figures)
        total = effects.earn(who, pay)
        return f"+{pay} (now {total})"


def _pay_preview(who: T13Sheet, handicap: Handicap) -> str:
    figures = who.figures(handicap)
    if who.descendant:
        return "Pays a Descendant nothing"
    if who.type is None:
        return f"What it pays depends on {who.name}'s character type, which is not set"
    instead = f", or {effects.yarn_for(figures)}" if effects.may_take_yarn(who.type, figures) else ""
    return f"Pays {effects.pay_for(who.type, figures)}{instead}"


_REMINDERS = {
    "social": "A Social Handicap needs company to trigger",
    "psychological": "If it works on other people, name them as targets",
}


class Trigger(Paying):
    """Trigger a Handicap: show its effects, draw its cards and pay for it.

    It is in force until `clear` or the end of the scene, and adds its Boon to the difficulty of their checks
    unless they discard Pips. A Flaw adds RT meanwhile, and a Woe gives GRT.
    """

    verb = "trigger"
    topic = "story"
    title = "Trigger Handicap"
    key = "t"
    apt = (
        Apt("done to", 2, "Trigger a Handicap of {who}'s", "trigger", lambda moment: moment.who.unresolved),
    )
    panel = ""

    cards: drawing.RealCards = []
    pips: Annotated[
        bool, Opt("they discard its Bane points in Pips, and no difficulty rises", title="Discards Pips")
    ] = False
    later: Annotated[bool, Opt("its cards wait to be drawn", title="Cards later")] = False
    targets: Annotated[list[str], Opt("whom it tests, if not them; or whom it infects", other_names)] = []
    die: Annotated[str, Opt("the die that takes a Gnarl's Stress", own_dice)] = ""

    def apply(self, draft: T13Draft) -> None:
        for who in draft.everyone(self.who):
            self._trigger(draft, who, handicap_of(who, self.name))

    def _trigger(self, draft: T13Draft, who: T13Sheet, handicap: Handicap) -> None:
        figures = who.figures(handicap)
        paid = self._count(draft, who, handicap, draft.session.chronicle.now)
        handicap.triggered = True
        handicap.pips = self.pips
        if figures.tier == WOE:
            who.grt += figures.ruins

        draft.say(f"{who.name}'s {handicap.name} {notation(handicap.boon, figures.tier)} triggers: {paid}.")
        if shows_trigger(who, handicap):
            stress.tell_of_drama(draft, f"{who.public_name} triggers the Handicap {handicap.name}.", who)
        draft.recount(who, f"triggers the {TIER_NAMES[figures.tier]} {handicap.name}")
        draft.say("\n".join(f"{effect}." for effect in status.effects_of(who, handicap, self.pips)))
        self._call_for_cards(draft, who, handicap)
        if handicap.gnarl:
            self._add_gnarl_stress(draft, who, figures.bane)

    def _add_gnarl_stress(self, draft: T13Draft, who: T13Sheet, amount: int) -> None:
        if who.dice:
            where = stress.gain(draft, who, amount, self.die)
            draft.say(f"{who.name} gains {amount} Stress: {where}.")
        else:
            draft.forbid(f"{who.name} has no die for the Gnarl's Stress (die {quoted(who.name)} Awe 2d6).")

    def _call_for_cards(self, draft: T13Draft, who: T13Sheet, handicap: Handicap) -> None:
        """Play any cards that the Handicap calls for, or leave them waiting."""
        figures = who.figures(handicap)
        if self.targets and figures.kind != "psychological" and not figures.infectious:
            draft.forbid("Only a Psychological or an Infectious Handicap has other targets.")
        if self.later and self.cards:
            raise Refusal("Give the cards now, or leave them for later, but not both.", "later")
        if self.later and self.targets and draft.session.chronicle.preparing:
            raise Refusal("Cards for others cannot wait in a prepared scene. Start the scene first.", "later")
        with about("targets"):
            targets = draft.everyone(self.targets)
        if not effects.cards_called_for(who, figures):
            return
        if self.later:
            drawing.leave_waiting(draft, who, handicap, targets)
        else:
            drawing.play_cards(draft, who, handicap, targets, self.cards)

    @classmethod
    def preview(cls, scope: T13Scope) -> list[str]:
        who = scope.who()
        handicap = typed_handicap(scope)
        if who is None or handicap is None:
            return []
        figures = who.figures(handicap)
        pay = _pay_preview(who, handicap)
        if cards := effects.cards_called_for(who, figures):
            pay += f" · takes {counted(cards, 'card')}"

        lines = [*status.effects_of(who, handicap), pay]
        if figures.kind in _REMINDERS:
            lines.append(_REMINDERS[figures.kind])
        return lines


class Credit(Paying):
    """Reward good roleplay of a Handicap that had no trigger this session.

    It pays and counts, with no effects. It belongs at the end of a game session.
    """

    verb = "credit"
    title = "Credit roleplay"
    key = "B"

    last: Annotated[bool, Opt("for the game session that has just ended", title="For last session")] = False

    def apply(self, draft: T13Draft) -> None:
        when = draft.session.chronicle.now
        if self.last:
            if when.session == 1:
                raise Refusal("No game session has ended yet. Leave out last.", "last")
            when = when.model_copy(update={"session": when.session - 1, "scene": max(when.scene - 1, 1)})
        for who in draft.everyone(self.who):
            handicap = handicap_of(who, self.name)
            if status.used_in(handicap, when, "session"):
                draft.forbid(
                    f"{who.name}'s {handicap.name} has already counted in game session {when.session}."
                )
            paid = self._count(draft, who, handicap, when)
            draft.say(f"{who.name} played {handicap.name} well: {paid}.")

    @classmethod
    def preview(cls, scope: T13Scope) -> list[str]:
        who = scope.who()
        handicap = typed_handicap(scope)
        return [f"{_pay_preview(who, handicap)}; no effects"] if who and handicap else []


class DropGrt(HandicapAction):
    """Count down someone's Global Reaction Time.

    It also drops by 1 whenever their initiative turn ends, and to 0 when the scene does.
    """

    verb = "grt"
    title = "Count down GRT"
    key = "g"
    instant = True

    who: Whom
    amount: Annotated[Positive, Arg("how much it drops; 1 if blank")] = 1

    def apply(self, draft: T13Draft) -> None:
        for who in draft.everyone(self.who):
            stress.drop_grt(draft, who, self.amount)


def _tally(who: T13Sheet, now: Moment) -> str:
    """One character's counts of triggers, and the Handicaps that they have never used."""
    counts = status.trigger_counts(who, now)
    line = (
        f"{who.name}: {counts['scene']} this scene, {counts['session']} this session, "
        f"{counts['act']} this Act, {counts['story']} this Story."
    )
    unused = [handicap.name for handicap in who.unresolved if not handicap.triggers and not handicap.uses]
    return f"{line} Never used: {listed(unused)}." if unused else line


class Owed(Query):
    """Show who is owed a trigger, everyone's counts, and the Handicaps never used."""

    verb = "owed"
    title = "Triggers owed"
    area = "Handicaps"

    def apply(self, draft: T13Draft) -> None:
        owed = status.owed(draft.session)
        act = [who.name for who in owed.act]
        story = [who.name for who in owed.story]
        draft.value = {"act": act, "story": story}

        draft.say(f"Owed a Nuisance or Flaw this Act: {listed(act) or 'nobody'}.")
        draft.say(f"Owed a Flaw or Woe this Story: {listed(story) or 'nobody'}.")
        for who in status.with_handicaps(draft.session):
            draft.say(_tally(who, draft.session.chronicle.now))
