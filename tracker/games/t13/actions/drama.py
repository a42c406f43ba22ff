"""The Suspense Level, the scene's Significator and the Drama Pool."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated

from tracker.core import limits
from tracker.core.coerce import whole_number
from tracker.core.commands.apt import Apt, AptMoment
from tracker.core.commands.arguments import Arg, Choice, OnForm, Opt, Syntax
from tracker.core.commands.common_arguments import Rolls, Who, Whom, spaced
from tracker.core.commands.rolls import share_rolls
from tracker.core.dice.odds import Odds
from tracker.core.errors import Refusal, about
from tracker.core.model import Positive
from tracker.core.names import pick
from tracker.core.sheet.fields import assign
from tracker.core.words import counted, listed, percent
from tracker.games.t13 import stress
from tracker.games.t13.arguments import DiceAction, FromDie, StressAction, card_names, typed_number
from tracker.games.t13.cards import deal
from tracker.games.t13.lookups import DRAMAS, SUSPENSE
from tracker.games.t13.model import T13Draft, T13Scope, T13Session, T13Sheet
from tracker.games.t13.status import emphatic, pool_line, stress_limit, suspense_line

_LITE_SUSPENSE = 4
"""Under `lite_stress`, anyone may add a Drama Die while Suspense is above this."""
_LITE_SUSPENSE_FOR_EMBODIMENTS = 2


def _read_level(text: str) -> int:
    """A Suspense Level, typed by its name or its number."""
    if text.strip().isalpha():
        return SUSPENSE.index(pick(text, SUSPENSE, "Suspense Level", lambda level: level.name))
    level = whole_number(text)
    if not 0 <= level < len(SUSPENSE):
        raise Refusal(f"The Suspense Level runs from 0 to {len(SUSPENSE) - 1}.")
    return level


def _read_limit(text: str) -> tuple[int | None, bool]:
    """The GM's own limit, and whether it is a percentage."""
    if text.lower() == "usual":
        return None, False
    limit = typed_number(text.removesuffix("%"))
    is_percent = text.endswith("%")
    if limit is None or limit < 0 or (is_percent and limit > 100):
        raise Refusal(f'"{text}" is not a limit. Give a number, a percentage up to 100%, or usual.', "limit")
    return limit, is_percent


def _levels(scope: T13Scope) -> Iterable[Choice]:
    for number, level in enumerate(SUSPENSE):
        yield Choice(str(number), f"{level.name}: limit {level.stress_limit}, pool {level.pool_limit}")


def _present_level(scope: T13Scope) -> str:
    return str(scope.session.drama.suspense)


def _has_dice(moment: AptMoment) -> bool:
    return any(who.dice for who in moment.session.cast.values())


class SetSuspense(StressAction):
    """Set the Suspense Level, and with it the Dramatic Stress Limit.

    A limit of your own, as a number or as a percentage of what each character's dice hold, lasts until the
    level next changes.
    """

    verb = "suspense"
    also_called = "tension"
    title = "Set Suspense"
    key = "G"
    apt = (Apt("table", 4, "Set the Suspense", "suspense", _has_dice),)

    level: Annotated[str, Arg("0 to 11, or its name", _levels, _present_level, open=True)]
    limit: Annotated[str, Opt("your own: like 10 or 50%; or usual")] = ""

    def apply(self, draft: T13Draft) -> None:
        with about("level"):
            level = _read_level(self.level)
        drama = draft.edit(draft.session.drama)
        if self.limit.strip() or level != drama.suspense:
            drama.limit, drama.limit_is_percent = _read_limit(self.limit.strip() or "usual")
        if level != drama.suspense:
            way = "rises" if level > drama.suspense else "falls"
            stress.tell_of_drama(draft, f"Suspense {way} to {level}: {SUSPENSE[level].name}.")
        drama.suspense = level

        draft.say(f"{suspense_line(drama)} · {pool_line(drama)}.")
        names = [who.name for who in draft.cast.values() if not who.benched and emphatic(drama, who)]
        if names:
            draft.say(f"Emphatic: {listed(names)}.")
        if len(drama.pool) >= SUSPENSE[level].pool_limit:
            draft.say("The pool is already at its limit, so the next Drama Die will fire something.")


class SetSignificator(StressAction):
    """Give the scene its card, which `card` plays when none is named."""

    verb = "significator"
    topic = "bookkeeping"
    title = "Set Significator"

    card: Annotated[str, Arg("2 to 10, J, Q, K, A, Joker or draw; or none", card_names, open=True)]

    def apply(self, draft: T13Draft) -> None:
        card = ""
        if self.card.lower() != "none":
            with about("card"):
                (card,) = deal(draft, [self.card])
        assign(draft.edit(draft.session.drama), "significator", card)
        draft.say(f"The scene's Significator is {card}." if card else "The scene has no Significator.")


def _why_no_drama(session: T13Session, who: T13Sheet) -> str:
    """Why they may not add a Drama Die; blank if they may."""
    if session.rules.lite_stress:
        above = _LITE_SUSPENSE_FOR_EMBODIMENTS if who.embodiment else _LITE_SUSPENSE
        if session.drama.suspense > above:
            return ""
        return f"{who.name} needs Suspense above {above} to add a Drama Die."

    if emphatic(session.drama, who) or who.shocked or who.at_a_limit:
        return ""
    limit = stress_limit(session.drama, who)
    over = "" if who.descendant else f"more than {limit} Stress (they have {who.stress}), "
    return f"To add a Drama Die, {who.name} needs {over}a Shock, or an Overstressed or Fully Strained die."


def _may_add_drama(moment: AptMoment) -> bool:
    return bool(moment.who.dice) and not _why_no_drama(moment.session, moment.who)


class AddDrama(StressAction):
    """Add a d6 to the Drama Pool, which relieves 1 Stress.

    It is open to whoever is Emphatic or Shocked, or has an Overstressed or Fully Strained die. Matching
    faces fire a Drama; failing that, a full pool fires Latent Drama.
    """

    verb = "drama"
    title = "Add Drama Die"
    key = "B"
    apt = (Apt("done to", 3, "Drama Die for {who}", "drama", _may_add_drama),)

    who: Whom
    roll: Rolls = []
    die: FromDie = ""

    def apply(self, draft: T13Draft) -> None:
        for who, typed in share_rolls(draft, self._allowed(draft), self.roll):
            self._add(draft, who, typed)

    def _add(self, draft: T13Draft, who: T13Sheet, typed: int | None) -> None:
        overstressed = bool(who.overstressed_dice)
        with about("roll"):
            face = draft.roll("1d6", typed)
        relief = face if draft.session.rules.drama_relieves_roll else 1
        shed = stress.relieve(who, relief, self.die)
        draft.say(
            f"{who.name} adds a Drama Die, {face}, and sheds {shed}: {stress.changed_dice(draft, who)}."
        )
        stress.add_drama_dice(draft, who, [face], overstressed)
        stress.mind_grt(draft, who)

    def odds(self, draft: T13Draft) -> Odds:
        """The chance that the die fires a Drama."""
        who, *others = self._allowed(draft)
        if others:
            raise Refusal("Each Drama Die changes the odds of the next. Ask about one character.", "who")

        overstressed = bool(who.overstressed_dice)
        results = {face: stress.pooled(draft, face, overstressed) for face in DRAMAS}
        firing = [f"{DRAMAS[face].name} on {face}" for face, result in results.items() if result.matched]
        fires = Fraction(len(firing), len(results))
        latent = Fraction(sum(result.latent for result in results.values()), len(results))
        neither = 1 - fires - latent
        chances = f"A Drama {percent(fires)} · Latent Drama {percent(latent)} · neither {percent(neither)}"
        return Odds(fires, [chances, listed(firing)] if firing else [chances])

    def _allowed(self, draft: T13Draft) -> list[T13Sheet]:
        """Everyone named, after forbidding any who may not add a Drama Die."""
        group = draft.everyone(self.who)
        for who in group:
            if reason := _why_no_drama(draft.session, who):
                draft.forbid(reason)
        return group


class Divert(DiceAction):
    """Turn points of someone's latest gain into Drama Dice.

    It needs the `divert_to_drama` setting, and a die that was Overstressed before the gain.
    """

    verb = "divert"
    title = "Divert to Drama"

    who: Who
    points: Annotated[Positive | None, Arg("how many; blank for the whole gain")] = None
    roll: Annotated[
        list[int],
        Opt(
            "the real d6s, like 2,5; blank rolls for you",
            syntax=Syntax(spell=spaced),
            form=OnForm(is_roll=True),
        ),
    ] = []

    def apply(self, draft: T13Draft) -> None:
        who = draft.who(self.who)
        # The rest of a gain that was all on one die goes back to that die.
        die = who.last_gain[0].die if len(who.last_gain) == 1 else ""
        amount = stress.take_back_gain(draft, who)
        overstressed = bool(who.overstressed_dice)

        points = self.points or amount
        most = min(amount, limits.DICE)
        if points > most:
            raise Refusal(f"At most {most} of that gain can become Drama Dice.", "points")
        if not draft.session.rules.divert_to_drama:
            draft.forbid("Turning a gain into Drama Dice is an optional rule: rule divert_to_drama true.")
        if not overstressed:
            draft.forbid(f"{who.name} had no Overstressed die before that gain.")

        with about("roll"):
            faces = self._roll_faces(draft, points)
        stress.gain(draft, who, amount - points, die)
        dice = f"{counted(points, 'Drama Die', 'Drama Dice')} ({listed(map(str, faces))})"
        draft.say(
            f"{who.name} turns {points} of {amount} Stress into {dice}: {stress.changed_dice(draft, who)}."
        )
        stress.add_drama_dice(draft, who, faces, overstressed)

    def _roll_faces(self, draft: T13Draft, points: int) -> list[int]:
        if not self.roll:
            return [draft.roll("1d6") for _ in range(points)]
        if len(self.roll) < points:
            raise Refusal(f"That needs {points} rolls, one for each point.")
        return [draft.roll("1d6", typed) for typed in self.roll[:points]]


def _present_pool(scope: T13Scope) -> str:
    return ",".join(str(face) for face in scope.session.drama.pool)


class SetPool(StressAction):
    """Set the Drama Pool's faces by hand, or empty it. Nothing fires."""

    verb = "pool"
    topic = "bookkeeping"
    title = "Set Drama Pool"

    faces: Annotated[list[int], Arg("like 2,5,5; blank empties it", suggest=_present_pool)] = []

    def apply(self, draft: T13Draft) -> None:
        drama = draft.edit(draft.session.drama)
        with about("faces"):
            drama.pool = [draft.roll("1d6", face) for face in self.faces]
        draft.say(f"{pool_line(drama)}.")
