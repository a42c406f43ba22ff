"""Giving characters the dice that hold their Stress."""

from collections.abc import Iterable
from typing import Annotated

from tracker.core.coerce import to_text
from tracker.core.commands.apt import Apt, AptMoment
from tracker.core.commands.arguments import Arg, Choice, FormRows, Opt, Syntax
from tracker.core.commands.common_arguments import Who, Whom
from tracker.core.errors import Refusal, about
from tracker.core.model import Positive
from tracker.core.names import exactly, pick
from tracker.core.sheet.waiting import answer_waiting
from tracker.core.words import counted
from tracker.games.t13 import facet_dice, stress
from tracker.games.t13.arguments import (
    DiceAction,
    HandicapAction,
    StressAction,
    WhichDie,
    die_of,
    likely_die,
    own_dice,
    present,
    typed_number,
)
from tracker.games.t13.lookups import (
    CORE_AND_PERSONALITY,
    TIER_NAMES,
    USUAL_TOP_BOON,
    facet_called,
    usual_die,
)
from tracker.games.t13.model import T13Draft, T13Scope, T13Sheet
from tracker.games.t13.notation import read_boon
from tracker.games.t13.parts import Die, check_stress_die
from tracker.games.t13.rules import place_gain
from tracker.games.t13.waiting import FACET_DIE, waiting_called


def _described(die: Die) -> str:
    return f"{die.dice}: Stress Limit {die.limit}, Stress-Strain Limit {die.strain_limit}"


def _die_for_boon(boon: int) -> str:
    if dice := usual_die(boon):
        return dice
    raise Refusal(f"Only Boons 1 to {USUAL_TOP_BOON} have a usual die. Give the dice, like 3d8.", "dice")


def _die_names(scope: T13Scope) -> Iterable[Choice]:
    own = list(own_dice(scope))
    taken = {choice.value for choice in own}
    return [*own, *(Choice(facet, "Facet") for facet in CORE_AND_PERSONALITY if facet not in taken)]


def _known_die(scope: T13Scope) -> Die | None:
    """The die that the form is changing, if they already have one of that name."""
    who = scope.who()
    return exactly(scope.values.get("name", ""), who.dice) if who else None


def _goes_by_boon(dice: str, known: Die | None) -> bool:
    """Whether a typed Boon decides the die: it does unless other dice than the present ones were typed."""
    if not dice.strip():
        return True
    return known is not None and dice.strip() == known.dice


def _has_no_annex(moment: AptMoment) -> bool:
    who = moment.who
    return bool(who.facets or who.descendant) and all(die.name in who.facets for die in who.dice)


class SetDie(StressAction):
    """Give someone a Facet or Annex die, or change one.

    Give the dice, or a Boon for its usual die. A die of exactly that name keeps what it holds, and
    whatever no longer fits becomes Shock.
    """

    verb = "die"
    topic = "bookkeeping"
    title = "Give die"
    apt = (Apt("done to", 4, "Give {who} an Annex die", "annex", _has_no_annex),)
    key = "j"

    who: Whom
    name: Annotated[str, Arg("a Facet or an Annex", _die_names, open=True)]
    dice: Annotated[
        str,
        Arg(
            "like 2d6 or 2d4-1; or give a Boon", suggest=present(_known_die, "dice"), syntax=Syntax(dice=True)
        ),
    ] = ""
    boon: Annotated[int | None, Opt("1 to 40, for its usual die")] = None
    first: Annotated[
        bool, Opt("gains fill this die first", suggest=present(_known_die, "first"), title="Fills first")
    ] = False

    def apply(self, draft: T13Draft) -> None:
        for who in draft.everyone(self.who, benched=True):
            self._give(draft, who)

    def _give(self, draft: T13Draft, who: T13Sheet) -> None:
        known = exactly(self.name, who.dice)
        draft.mind_namesakes(f"die of {who.name}'s", self.name, (die.name for die in who.dice))
        shocks_before = known.shock if known else 0
        with about("dice"):
            die = stress.fit_die(who, self.name, self._dice(who, known))

        for entry in waiting_called(draft.session, who.id, FACET_DIE, die.name):
            answer_waiting(draft, entry)

        remark = ""
        if self.first:
            remark = "; filled first"
        elif die.first:
            remark = "; no longer filled first"
        stress.mark_first(who, die, self.first)

        draft.say(f"{who.name}'s {die.name} is {_described(die)}{remark}.")
        if who.descendant and not known and facet_called(self.name):
            draft.say(f"A Descendant has no Facet dice, so this {die.name} counts as an Annex.")
        if die.shock > shocks_before:
            draft.say(f"What no longer fits becomes {counted(die.shock - shocks_before, 'Shock')}.")

    def _dice(self, who: T13Sheet, known: Die | None) -> str:
        if self.boon is not None and _goes_by_boon(self.dice, known):
            return _die_for_boon(self.boon)
        if self.dice.strip():
            return self.dice
        if known:
            return known.dice
        facet = facet_called(self.name)
        if facet and facet in who.facets:
            return _die_for_boon(who.facets[facet])
        raise Refusal("Give the dice, like 2d6, or a Boon, like boon=14.")

    @classmethod
    def preview(cls, scope: T13Scope) -> list[str]:
        dice = scope.values.get("dice", "")
        boon = typed_number(scope.values.get("boon", ""))
        try:
            if boon is not None and _goes_by_boon(dice, _known_die(scope)):
                usual = Die(name="die", dice=_die_for_boon(boon))
                return [f"Boon {boon} is usually {_described(usual)}"]
            return [_described(Die(name="die", dice=check_stress_die(dice)))]
        except Refusal as refusal:
            return [] if boon is None else [str(refusal)]


class RemoveDie(DiceAction):
    """Take a die away, with all that it holds."""

    verb = "undie"
    topic = "bookkeeping"
    title = "Delete die"

    who: Whom
    die: WhichDie

    def apply(self, draft: T13Draft) -> None:
        for who in draft.everyone(self.who, benched=True):
            die = die_of(who, self.die)
            who.dice.remove(die)
            who.last_gain = []
            draft.say(f"{who.name} loses the die {stress.gauge(die)}.")


class Shift(DiceAction):
    """Move Stress from one of a character's dice to another."""

    verb = "shift"
    title = "Shift Stress"

    who: Who
    die: Annotated[str, Arg("the die that gives", own_dice, likely_die(lambda die: die.stress), title="From")]
    to: Annotated[str, Arg("the die that takes", own_dice)]
    amount: Annotated[Positive, Arg("how much; 1 if blank")] = 1

    def apply(self, draft: T13Draft) -> None:
        who = draft.who(self.who)
        giver = die_of(who, self.die)
        taker = die_of(who, self.to)
        if giver is taker:
            raise Refusal(f"{giver.name} is named twice. Give two different dice.", "to")
        if self.amount > giver.stress:
            raise Refusal(f"{giver.name} holds only {giver.stress} Stress. Move no more than that.", "amount")

        (landing,) = place_gain([taker], self.amount)
        if landing.shock:
            draft.forbid(
                f"{taker.name} has room for {landing.stress}, so {landing.shock} would become Shock."
            )
        stress.relieve(who, self.amount, giver.name)
        taker.stress += landing.stress
        taker.shock += landing.shock
        draft.say(
            f"{who.name} moves {self.amount} Stress to {taker.name}: {stress.changed_dice(draft, who)}."
        )


def _facet_rows(scope: T13Scope) -> Iterable[tuple[str, str, str]]:
    who = scope.who()
    boons = who.facets if who else {}
    return ((facet, to_text(boons.get(facet)), "its Boon") for facet in CORE_AND_PERSONALITY)


def _lacks_facets(moment: AptMoment) -> bool:
    """At a table of several games, someone with no dice may belong to another."""
    who = moment.who
    return not (who.dice or who.descendant) and list(moment.session.chronicle.games) == ["t13"]


class SetFacets(HandicapAction):
    """Record Facet Boons, which set the tiers of Handicaps.

    A Facet with no die gets its usual one, except on a Descendant. A usual die follows its Boon, and one
    chosen by hand stays. A blank Boon forgets the Facet.
    """

    verb = "facet"
    topic = "bookkeeping"
    title = "Set Facets"
    key = "m"
    apt = (Apt("done to", 3, "Set {who}'s Facets", "facets", _lacks_facets),)

    who: Whom
    boons: Annotated[
        dict[str, str],
        Arg(
            "like Awe=14",
            lambda scope: CORE_AND_PERSONALITY,
            label="FACET=BOON",
            syntax=Syntax(shape="pairs"),
            rows=FormRows(of=_facet_rows),
        ),
    ]

    def apply(self, draft: T13Draft) -> None:
        for who in draft.everyone(self.who, benched=True):
            tiers_before = [who.tier(handicap) for handicap in who.unresolved]
            changes = [self._set_boon(draft, who, name, text) for name, text in self.boons.items()]
            draft.say(f"{who.name}: {', '.join(changes)}.")
            for handicap, tier in zip(who.unresolved, tiers_before, strict=True):
                if who.tier(handicap) != tier:
                    draft.say(f"{handicap.name} is now a {TIER_NAMES[who.tier(handicap)]}.")

    def _set_boon(self, draft: T13Draft, who: T13Sheet, name: str, text: str) -> str:
        """Set or forget one Facet's Boon, give it a die if it needs one, and say what changed."""
        facet = pick(name, CORE_AND_PERSONALITY, "Facet")
        if not text.strip():
            who.facets.pop(facet, None)
            return f"no {facet} Boon"
        boon = read_boon(text)
        who.facets[facet] = boon
        if who.descendant:
            return f"{facet} {boon} (a Descendant has no Facet dice)"
        if exactly(facet, who.dice):
            return f"{facet} {boon}"
        if dice := usual_die(boon):
            die = stress.fit_die(who, facet, dice)
            return f"{facet} {boon} (new die {die.dice})"
        facet_dice.ask_for_die(draft, who, facet)
        return f"{facet} {boon} (above {USUAL_TOP_BOON} there is no usual die: choose one with die)"
