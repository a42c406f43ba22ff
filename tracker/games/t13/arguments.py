"""What T13's commands share: finding a die or Handicap by name, and filling in forms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated, TypeVar

from tracker.core.coerce import to_text, whole_number
from tracker.core.commands.arguments import Arg, Choice, OnForm, Opt, Syntax
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import spaced
from tracker.core.errors import Lacking, Refusal
from tracker.core.names import Named, named, only
from tracker.core.words import quoted
from tracker.games.t13.cards import DRAW, PIPS
from tracker.games.t13.lookups import notation
from tracker.games.t13.model import T13Scope, T13Session, T13Sheet
from tracker.games.t13.parts import Cue, Die, Handicap
from tracker.games.t13.status import die_state

N = TypeVar("N", bound=Named)


class StressAction(Action):
    """An action of the Stress panel."""

    area = "Stress"
    panel = "stress"


class DiceAction(StressAction):
    """A Stress action that has nothing to work on until somebody has a die."""

    @classmethod
    def unavailable(cls, session: T13Session) -> str:
        if any(who.dice for who in session.cast.values()):
            return ""
        return "Nobody has a die to hold Stress. Add one with: die WHO Awe 2d6"


class HandicapAction(Action):
    """An action of the Handicaps panel."""

    area = "Handicaps"
    panel = "handicaps"


class OnHandicap(HandicapAction):
    """A Handicap action that has nothing to work on until somebody has a Handicap."""

    @classmethod
    def unavailable(cls, session: T13Session) -> str:
        if any(who.handicaps for who in session.cast.values()):
            return ""
        return "Nobody has a Handicap. Add one with: handicap WHO NAME BOON facet=… type=…"


def _owned(who: T13Sheet, typed: str, things: Sequence[N], kind: str, verb: str) -> N:
    """The one of their dice, Handicaps or cues that a typed name means. `verb` is the command to add one."""
    if not things:
        raise Lacking(
            f"{who.name} has no {kind}. Add one with: {verb} {quoted(who.name)} NAME …", who.name, kind
        )
    try:
        return named(typed, things, f"{kind} of {who.name}'s called")
    except Refusal as refusal:
        raise Lacking(str(refusal), who.name, f"{kind} called {typed}") from None


def die_of(who: T13Sheet, typed: str) -> Die:
    """The die of theirs that a typed name means."""
    return _owned(who, typed, who.dice, kind="die", verb="die")


def handicap_of(who: T13Sheet, typed: str) -> Handicap:
    """The Handicap of theirs that a typed name means."""
    return _owned(who, typed, who.handicaps, kind="Handicap", verb="handicap")


def cue_of(who: T13Sheet, typed: str) -> Cue:
    """The stressor or relief of theirs that a typed name means."""
    return _owned(who, typed, who.cues, kind="cue", verb="cue")


def typed_number(text: str) -> int | None:
    """The whole number in a form's field, or None while it holds anything else."""
    try:
        return whole_number(text)
    except Refusal:
        return None


def typed_die(scope: T13Scope) -> Die | None:
    """The die that a form names so far, if it names just one."""
    who = scope.who()
    return only(scope.values.get("die", ""), who.dice) if who else None


def typed_handicap(scope: T13Scope, argument: str = "name") -> Handicap | None:
    """The Handicap that a form names so far in that argument, if it names just one."""
    who = scope.who()
    return only(scope.values.get(argument, ""), who.handicaps) if who else None


def present(find: Callable[[T13Scope], object], attribute: str) -> Callable[[T13Scope], str]:
    """Suggests an attribute as the thing being edited has it now. One that is false or 0 is left blank."""

    def suggest(scope: T13Scope) -> str:
        value = getattr(find(scope), attribute, None)
        return to_text(value) if value else ""

    return suggest


def _selection(scope: T13Scope, kind: str, things: Iterable[N]) -> N | None:
    """The selected die or Handicap, unless the form names somebody other than its owner."""
    who = scope.who()
    if who is None or who.name != scope.selected.get("who", who.name):
        return None
    return next((thing for thing in things if thing.name == scope.selected.get(kind)), None)


def likely_die(fitness: Callable[[Die], int] = lambda die: 1) -> Callable[[T13Scope], str]:
    """Suggests the selected die, else the one that suits the command best. A fitness of 0 does not suit."""

    def suggest(scope: T13Scope) -> str:
        who = scope.who()
        if who is None:
            return ""
        die = _selection(scope, "die", who.dice) or max(filter(fitness, who.dice), key=fitness, default=None)
        return die.name if die else ""

    return suggest


def likely_handicap(scope: T13Scope) -> str:
    """Suggests the selected Handicap, or their only unresolved one. Among several, the GM chooses."""
    who = scope.who()
    if who is None:
        return ""
    if selected := _selection(scope, "handicap", who.handicaps):
        return selected.name
    return who.unresolved[0].name if len(who.unresolved) == 1 else ""


def dice_of(argument: str) -> Callable[[T13Scope], Iterable[Choice]]:
    """Offers the dice of whoever that argument names."""

    def choices(scope: T13Scope) -> Iterator[Choice]:
        if who := scope.who(argument):
            for die in who.dice:
                yield Choice(die.name, f"{die.dice} {die.stress}/{die.limit} {die_state(die)}".strip())

    return choices


def handicap_names(scope: T13Scope) -> Iterator[Choice]:
    """Offers their Handicaps, with the resolved ones last."""
    if who := scope.who():
        for handicap in sorted(who.handicaps, key=lambda handicap: bool(handicap.resolved)):
            detail = "resolved" if handicap.resolved else handicap.type
            yield Choice(handicap.name, f"{notation(handicap.boon, who.tier(handicap))} {detail}")


def cue_names(scope: T13Scope) -> Iterator[Choice]:
    """Offers their stressors and reliefs."""
    if who := scope.who():
        for cue in who.cues:
            yield Choice(cue.name, cue.summary)


def card_names(scope: T13Scope) -> Iterable[Choice]:
    """Offers every card, and a draw from the deck."""
    cards = [Choice(card, f"{pips} Pips") for card, pips in PIPS.items()]
    return [*cards, Choice(DRAW, "from the deck")]


own_dice = dice_of("who")
WhichDie = Annotated[str, Arg("one of their dice", own_dice, likely_die())]
OnDie = Annotated[str, Opt("the die that takes it; blank spreads it", own_dice)]
FromDie = Annotated[str, Opt("the die relieved; blank for the fullest", own_dice)]
WhichHandicap = Annotated[
    str, Arg("one of their Handicaps", handicap_names, likely_handicap, title="Handicap")
]
RolledAmount = Annotated[
    list[int],
    Opt(
        "the real roll of any dice: one for all, or one each",
        syntax=Syntax(spell=spaced),
        form=OnForm(is_roll=True, is_amount=True),
    ),
]
