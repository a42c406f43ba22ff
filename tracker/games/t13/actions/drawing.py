"""The cards that a triggered Handicap draws: wounds, fear tests and infections."""

from collections.abc import Callable, Sequence
from typing import Annotated

from tracker.core.commands.arguments import Arg, OnForm, Opt, Syntax
from tracker.core.commands.common_arguments import Who, other_names, spaced
from tracker.core.errors import Refusal, about
from tracker.core.names import exactly, pick
from tracker.core.sheet.waiting import add_waiting, answer_waiting, waiting_on
from tracker.core.stored.waiting import Waiting
from tracker.core.words import counted, listed, quoted
from tracker.games.t13.arguments import HandicapAction
from tracker.games.t13.cards import DRAW, MORTAL, PIPS, WOUNDS, deal, wound_level
from tracker.games.t13.effects import cards_called_for
from tracker.games.t13.figures import FEAR_TESTS, Figures
from tracker.games.t13.lookups import NUISANCE
from tracker.games.t13.model import T13Draft, T13Scope, T13Session, T13Sheet
from tracker.games.t13.parts import Handicap
from tracker.games.t13.waiting import CARDS, CATCHING, INFECTION, waiting_called

RealCards = Annotated[
    list[str],
    Opt("the real cards, like 7,K; blank draws", syntax=Syntax(spell=spaced), form=OnForm(is_roll=True)),
]


def _kind_of_card(figures: Figures) -> str:
    if figures.kind == "psychological":
        return f"{FEAR_TESTS[figures.tier]} card"
    if figures.infectious:
        return "infection card"
    return "Ordeal card" if figures.tier == NUISANCE else "Wound card"


def leave_waiting(draft: T13Draft, who: T13Sheet, handicap: Handicap, targets: Sequence[T13Sheet]) -> None:
    """Leave a Handicap's cards to be drawn later."""
    figures = who.figures(handicap)
    cards = counted(cards_called_for(who, figures), _kind_of_card(figures))
    texts = {"cards": cards}
    if targets:
        texts["targets"] = " ".join(target.id for target in targets)
    add_waiting(draft, handicap.name, kind="choice", rule=CARDS, who=who.id, texts=texts, even_if_out=True)
    draft.say(f"Still to draw: {cards}.")


def play_cards(
    draft: T13Draft, who: T13Sheet, handicap: Handicap, targets: Sequence[T13Sheet], typed: Sequence[str]
) -> None:
    """Deal a Handicap's cards, from any real ones, as wounds, as a fear test or as a test of infection."""
    figures = who.figures(handicap)
    with about("cards"):
        cards = _hand(draft, typed, cards_called_for(who, figures))
    worse = figures.ruins if figures.worsens_wounds else 0
    levels = [wound_level(PIPS[card], worse) for card in cards]
    results = [(card, WOUNDS[level]) for card, level in zip(cards, levels, strict=True)]
    drawn = ", ".join(f"{card} {wound}" for card, wound in results)

    if not figures.infectious:
        victims = targets or [who]
        names = listed(victim.name for victim in victims)
        suffered = listed(wound for _, wound in results)
        draft.say(f"Against {names}: {drawn}.")
        for victim in victims:
            _keep_results(victim, who, handicap, results)
            source = "" if victim.id == who.id else f" from {who.name}'s {handicap.name}"
            draft.recount(victim, f"suffers {suffered}{source}")
    elif max(levels) < MORTAL:
        draft.say(f"Infection: {drawn}. It does not spread.")
        draft.recount(who, f"keeps {handicap.name} from spreading")
    else:
        draft.say(f"Infection: {drawn}. It threatens to spread.")
        draft.recount(who, f"threatens to spread {handicap.name}")
        if targets:
            _expose(draft, who, handicap.name, _as_typed(handicap), targets)
        else:
            texts = {"handicap": _as_typed(handicap)}
            add_waiting(
                draft, handicap.name, kind="choice", rule=INFECTION, who=who.id, texts=texts, even_if_out=True
            )


def _hand(draft: T13Draft, typed: Sequence[str], count: int) -> list[str]:
    if not typed:
        return deal(draft, [DRAW] * count)
    if len(typed) < count:
        raise Refusal(f"That takes {count} cards. Type them all, with {DRAW} for any left to the deck.")
    if len(typed) > count:
        draft.remark(f"That takes {counted(count, 'card')}. Left over: {listed(typed[count:])}.")
    return deal(draft, typed[:count])


def _keep_results(
    victim: T13Sheet, bearer: T13Sheet, handicap: Handicap, results: list[tuple[str, str]]
) -> None:
    """Put each card's wound on the sheet, and for a fear test where it came from."""
    figures = bearer.figures(handicap)
    source = handicap.name if victim is bearer else f"{bearer.name}'s {handicap.name}"
    for card, wound in results:
        victim.wounds.append(wound)
        if figures.kind == "psychological":
            victim.fear_tests.append(f"{wound} ({FEAR_TESTS[figures.tier]} test, {card}, from {source})")


def _as_typed(handicap: Handicap) -> str:
    """What follows its name in the command that gives someone this Handicap."""
    words = f"{handicap.boon} facet={handicap.facet} type={quoted(handicap.type)}"
    if handicap.trigger:
        words += f" trigger={quoted(handicap.trigger)}"
    return f"{words} gnarl" if handicap.gnarl else words


def _expose(draft: T13Draft, bearer: T13Sheet, name: str, typed: str, targets: Sequence[T13Sheet]) -> None:
    """Offer each target the bearer's Handicap. `typed` is the rest of the command that gives it."""
    for target in targets:
        if exactly(name, target.handicaps):
            draft.say(f"{target.name} already has {name}.")
            continue
        draft.say(f"{bearer.name}'s {name} reaches {target.name}.")
        draft.recount(target, f"is exposed to {name}")
        if not waiting_called(draft.session, target.id, CATCHING, name):
            add_waiting(
                draft,
                name,
                kind="choice",
                rule=CATCHING,
                who=target.id,
                source=bearer.id,
                texts={"handicap": typed},
                even_if_out=True,
            )


def _names_waiting(rule: str) -> Callable[[T13Scope], list[str]]:
    """Offers the Handicaps of theirs for which something of that rule waits."""

    def names(scope: T13Scope) -> list[str]:
        who = scope.who()
        return [entry.name for entry in waiting_on(scope.session, who.id, rule)] if who else []

    return names


def _answer(draft: T13Draft, who: T13Sheet, rule: str, typed: str) -> Waiting | None:
    """Take off the list their oldest entry of that rule, for the Handicap typed if there is one."""
    entries = waiting_on(draft.session, who.id, rule)
    if not entries:
        return None
    entry = entries[0]
    if typed:
        with about("handicap"):
            name = pick(typed, list(dict.fromkeys(entry.name for entry in entries)), "waiting Handicap")
        entry = waiting_called(draft.session, who.id, rule, name)[0]
    answer_waiting(draft, entry)
    return entry


def _any_waiting(session: T13Session, rule: str) -> bool:
    return any(entry.rule == rule for entry in session.waiting.values())


class DrawCards(HandicapAction):
    """Draw the cards of a Handicap that was triggered with `later`."""

    verb = "draw"
    topic = "story"
    title = "Draw Handicap cards"

    who: Who
    handicap: Annotated[str, Arg("which Handicap; blank for the oldest", _names_waiting(CARDS))] = ""
    cards: RealCards = []

    @classmethod
    def unavailable(cls, session: T13Session) -> str:
        return "" if _any_waiting(session, CARDS) else "No cards are waiting. Trigger a Handicap with later."

    def apply(self, draft: T13Draft) -> None:
        who = draft.who(self.who, benched=True)
        entry = _answer(draft, who, CARDS, self.handicap)
        if entry is None:
            raise Refusal(f"{who.name} has no cards waiting. See: get waiting", "who")

        waive = f"Drop the draw with: waive {quoted(who.name)} {quoted(entry.name)}"
        handicap = exactly(entry.name, who.handicaps)
        if handicap is None or not cards_called_for(who, who.figures(handicap)):
            raise Refusal(f"{who.name} no longer has a {entry.name} that draws cards. {waive}")
        named = entry.texts.get("targets", "").split()
        targets = [draft.character(key) for key in named if key in draft.cast]
        if named and not targets:
            raise Refusal(f"Everyone whom {entry.name} was to test has been removed. {waive}")
        play_cards(draft, who, handicap, targets, self.cards)


class Infect(HandicapAction):
    """Name whom a spreading Handicap reaches. Each is then offered it."""

    verb = "infect"
    topic = "story"
    title = "Spread infection"

    who: Who
    targets: Annotated[list[str], Arg("whom it reaches", other_names)]
    handicap: Annotated[str, Opt("which Handicap; blank for the oldest", _names_waiting(INFECTION))] = ""

    @classmethod
    def unavailable(cls, session: T13Session) -> str:
        return "" if _any_waiting(session, INFECTION) else "No infection is spreading."

    def apply(self, draft: T13Draft) -> None:
        who = draft.who(self.who, benched=True)
        entry = _answer(draft, who, INFECTION, self.handicap)
        if entry is None:
            raise Refusal(f"No Handicap of {who.name}'s is spreading. See: get waiting", "who")
        with about("targets"):
            targets = draft.everyone(self.targets)
        _expose(draft, who, entry.name, entry.texts.get("handicap", ""), targets)
