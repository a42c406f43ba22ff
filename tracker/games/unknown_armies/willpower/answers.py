"""Answering the oldest waiting hit: yield, resist or burn. The GM may also amend or dismiss it."""

from typing import Annotated, Literal

from tracker.core.coerce import percentile
from tracker.core.commands.apt import Apt, AptMoment
from tracker.core.commands.arguments import THE_WAITED_ON, Arg, Choice, OnForm, Opt, Syntax
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Whom
from tracker.core.commands.draft import need
from tracker.core.commands.rolls import Rolling
from tracker.core.errors import Refusal
from tracker.core.model import Count, Text
from tracker.core.words import quoted
from tracker.games.unknown_armies.aftermath import owe_self_check
from tracker.games.unknown_armies.willpower import hits, queue
from tracker.games.unknown_armies.willpower.arguments import (
    DEMAND_HINT,
    NO_TRAITS,
    Against,
    read_traits,
    trait_choices,
)
from tracker.games.unknown_armies.willpower.defence import stance_check
from tracker.games.unknown_armies.willpower.model import (
    COMBAT,
    Hit,
    WillpowerDraft,
    WillpowerScope,
    WillpowerSession,
    WillpowerSheet,
)
from tracker.games.unknown_armies.willpower.recounting import recount_defence
from tracker.games.unknown_armies.willpower.skills import add_modifiers, review_modifiers
from tracker.games.unknown_armies.willpower.strain import settle_strain, shift_strain


def _gets_through(draft: WillpowerDraft, hit: Hit) -> bool:
    """Whether the hit still needs an answer, once any defence left for later has been rolled."""
    if hits.awaits_defence(hit):
        queue.roll_defence(draft, hit)
        draft.say(hits.describe(draft.session, hit))
        recount_defence(draft, hit)
        queue.offer_defence_roll(draft)
    return hits.is_waiting(hit)


def _answer(draft: WillpowerDraft, hit: Hit, public_verb: str) -> None:
    """Tell the players how the target answered, and take the hit off the queue."""
    attacker = draft.cast[hit.attacker]
    target = draft.cast[hit.target]
    draft.tell(f"{target.public_name} {public_verb} {attacker.public_name}.", target, attacker)
    queue.take_off(draft, hit)


def _hold_firm(draft: WillpowerDraft, hit: Hit) -> None:
    # The players cannot tell Strain from a burn.
    _answer(draft, hit, "holds firm against")


class OnOldestHit(Action):
    """An action that works on the oldest waiting hit, and previews it."""

    area = COMBAT
    track_used = "wit"

    @classmethod
    def unavailable(cls, session: WillpowerSession) -> str:
        return queue.nothing_waits(session)

    @classmethod
    def form_title(cls, scope: WillpowerScope) -> str:
        hit = hits.oldest_waiting(scope.session)
        return cls.title_for([scope.session.cast[hit.target]] if hit else [])

    @classmethod
    def preview(cls, scope: WillpowerScope) -> list[str]:
        hit = hits.oldest_waiting(scope.session)
        return [hits.describe(scope.session, hit)] if hit else []


def _could_resist(moment: AptMoment) -> bool:
    """Whether yielding is a choice. When it is the only answer, the waiting hit offers it."""
    hit = hits.oldest_waiting(moment.session)
    return hit is not None and not hits.obstacles(moment.session, hit)["resist"]


class Yield(OnOldestHit):
    """Give in to the oldest waiting hit, at no cost."""

    verb = "yield"
    also_called = "give up, surrender"
    key = "y"
    apt = (Apt("answers", 1, "Yield to it", "yield", _could_resist),)
    instant = True
    topic = "story"

    def apply(self, draft: WillpowerDraft) -> None:
        hit = queue.oldest(draft)
        if _gets_through(draft, hit):
            self._give_in(draft, hit)

    def _give_in(self, draft: WillpowerDraft, hit: Hit) -> None:
        target = draft.cast[hit.target]
        demand = f": {hit.demand.removesuffix('.')}" if hit.demand else ""
        draft.say(f"{target.name} yields to {draft.cast[hit.attacker].name}{demand}.")
        draft.recount(target, f"yields{demand}")
        _answer(draft, hit, "yields to")
        queue.note_demand(draft, target.id, "")
        if target.breakdown:
            owe_self_check(draft, target)
            draft.say("In a breakdown, that brings a stress check against Self.")


class Resist(OnOldestHit):
    """Resist the oldest waiting hit, and take its price in Strain.

    `cost=` replaces the price. A crit has none, so forcing one to be resisted needs it.
    """

    verb = "resist"

    cost: Annotated[Count | None, Opt("the Strain to take, in place of the price", title="Strain")] = None

    def apply(self, draft: WillpowerDraft) -> None:
        hit = queue.oldest(draft)
        target = draft.character(hit.target)
        if obstacle := hits.obstacles(draft.session, hit)["resist"]:
            draft.forbid(obstacle)
        need(target, "soul", "SOUL")
        if not _gets_through(draft, hit):
            return

        if self.cost is not None:
            strain = self.cost
            working = f"{self.cost} (the GM's price)"
        elif price := hits.price_of(draft.session, hit):
            strain, working = price
        else:
            raise Refusal("A crit has no price. Name one: resist cost=N force", "cost")

        _hold_firm(draft, hit)
        draft.recount(target, f"holds firm at a cost of {strain} Strain")
        attacker = draft.cast[hit.attacker]
        shift_strain(draft, target, strain, f"{target.name} resists {attacker.name} for {working}.")


class Burn(Action):
    """Burn a point of SOUL for good, to resist a hit or to erase all Strain.

    It takes SOUL above 55. `resist` answers the oldest hit on that character, even a crit.
    """

    verb = "burn"
    area = COMBAT
    track_used = "wit"
    topic = "story"
    title = "Burn SOUL"

    who: Whom
    to: Annotated[Literal["resist", "erase"], Arg("resist a hit, or erase all Strain", title="In order to")]

    def apply(self, draft: WillpowerDraft) -> None:
        for who in draft.everyone(self.who):
            self._burn(draft, who)

    def _burn(self, draft: WillpowerDraft, who: WillpowerSheet) -> None:
        hit = queue.oldest(draft, who.id) if self.to == "resist" else None
        soul = need(who, "soul", "SOUL")
        if not soul:
            raise Refusal(f"{who.name} has no SOUL left to burn. Raise it: set {quoted(who.name)} soul=…")
        if obstacle := hits.burn_obstacle(who):
            draft.forbid(obstacle)
        if hit and not _gets_through(draft, hit):
            return

        who.soul = soul - 1
        burns = f"{who.name} burns SOUL {soul} → {who.soul}"
        if hit:
            draft.say(f"{burns} to resist {draft.cast[hit.attacker].name}.")
            draft.recount(who, "burns a point of SOUL to hold firm")
            _hold_firm(draft, hit)
            settle_strain(draft, who)
        else:
            draft.recount(who, "burns a point of SOUL to be rid of all Strain")
            shift_strain(draft, who, -who.strain, f"{burns} to erase it all.")


class Dismiss(OnOldestHit):
    """Drop the oldest waiting hit, with no answer."""

    verb = "dismiss"
    title = "Dismiss hit"

    def apply(self, draft: WillpowerDraft) -> None:
        hit = queue.oldest(draft)
        draft.say(f"Dismissed the hit {hits.parties(draft.session, hit)}.")
        queue.take_off(draft, hit)


def _traits(scope: WillpowerScope) -> list[Choice]:
    hit = hits.oldest_waiting(scope.session)
    targets = [scope.session.cast[hit.target]] if hit else []
    return [*trait_choices(targets), Choice(NO_TRAITS, "it plays on no trait")]


def _present_traits(scope: WillpowerScope) -> str:
    hit = hits.oldest_waiting(scope.session)
    return ",".join(hit.traits) if hit else ""


class Amend(OnOldestHit, Rolling):
    """Change the oldest waiting hit: its traits, demand or defence roll, or its going against nature.

    `traits=` replaces the list. With nothing to change, it rolls a defence that was left for later.
    With `force`, `vs=` or `defend` applies a stance that did not cover the attack.
    """

    verb = "amend"
    key = "="
    title = "Amend hit"
    form_order = ("vs", "traits", "against")

    traits: Annotated[list[str] | None, Opt("the traits played on, or none", _traits, _present_traits)] = None
    against: Against = False
    natural: Annotated[bool, Opt("it is not against their nature after all", title="Not against it")] = False
    demand: Annotated[Text, Opt(DEMAND_HINT)] = ""
    vs: Annotated[
        int | None,
        Opt(
            "the real defence d100",
            title="Defence roll",
            syntax=Syntax(parse=percentile),
            form=OnForm(rolled_by=THE_WAITED_ON),
        ),
    ] = None
    defend: Annotated[bool, Opt("have the defence rolled for you", title="Roll the defence")] = False

    def apply(self, draft: WillpowerDraft) -> None:
        hit = queue.oldest(draft)
        if self.against and self.natural:
            raise Refusal("Give either against or natural, not both.", "natural")

        has_changed = self._change_terms(hit)
        asks_for_roll = self.vs is not None or self.defend
        if self.was_given("demand"):
            queue.note_demand(draft, hit.target, self.demand)
        note = ""
        if asks_for_roll or (not has_changed and hits.awaits_defence(hit)):
            note = self._defend(draft, hit)

        draft.say(hits.describe(draft.session, hit))
        recount_defence(draft, hit)
        if note:
            draft.say(note)
        queue.offer_defence_roll(draft)

    def _change_terms(self, hit: Hit) -> bool:
        """Set the hit's traits, demand and going against nature, and return whether any has changed."""
        before = (hit.traits, hit.against, hit.demand)
        if self.was_given("demand"):
            hit.demand = self.demand
        if self.traits is not None:
            hit.traits = read_traits(self.traits)
        if self.natural or self.was_given("against"):
            hit.against = self.against
        return (hit.traits, hit.against, hit.demand) != before

    def _defend(self, draft: WillpowerDraft, hit: Hit) -> str:
        """Roll the defence. Returns why there is no roll, or a blank if there was one."""
        target = draft.cast[hit.target]
        if not hit.defence and target.stance and draft.forced:
            draft.forbid(f"{target.name}'s defence did not cover this attack.")
            hit.defence = stance_check(target, target.stance)
            add_modifiers(draft.in_force, target, hit.defence)
        elif hit.defence and hits.defence_decides(hit):
            review_modifiers(draft.in_force, target, hit.defence)
        if not hit.defence:
            return f"{target.name} had no defence against this attack, so there is no roll."
        if not hits.defence_decides(hit):
            return "No defence stops a crit, so there is no roll."
        queue.roll_defence(draft, hit, self.vs)
        return ""
