"""An action's roll as plain arithmetic: its dice, what is added to them, its outcomes and their odds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial

from tracker.core.dice.dice import Dice, Uncountable
from tracker.core.dice.odds import Odds
from tracker.core.dice.totals import odds_of_total
from tracker.core.words import number, percent, signed
from tracker.games.rule_files.format.formulas import CountFace
from tracker.games.rule_files.format.model import ActionOutcome, DeclaredAction
from tracker.games.rule_files.in_force import ActionBearing
from tracker.games.rule_files.numbers import Situation
from tracker.games.rule_files.tallies import Tallies, tallies
from tracker.games.rule_files.throws import Throw

MOST_JUDGED = 20_000
"""The most outcomes' formulas that are worked out for one set of odds."""
MOST_WATCHED = 10
_NO_DICE = Dice((), 0)


class _Unwatched(Exception):
    """An outcome counts a face that the tallies do not have."""

    def __init__(self, face: int) -> None:
        self.face = face


def _count_in(counts: dict[int, int], face: int) -> int:
    if face not in counts:
        raise _Unwatched(face)
    return counts[face]


class Stakes:
    """One character's roll for an action, before any die is thrown."""

    def __init__(self, action: DeclaredAction, bearing: ActionBearing, mod: int, vs: int | None) -> None:
        self.action = action
        self.bearing = bearing
        self.vs = vs
        self._mod = mod
        self._read = bearing.read if vs is None else bearing.read.giving(vs=vs)
        chosen = action.dice.chosen(self._read) if action.dice else _NO_DICE
        self.dice = replace(chosen, constant=0)
        self.bonus = chosen.constant + self._read.value(action.bonus)
        """What a player adds before they call their total."""
        self.added = self.bonus + bearing.effects.total + mod
        self.edge = bool(self._read.value(action.advantage)) - bool(self._read.value(action.disadvantage))
        """1 for advantage, and -1 for disadvantage."""

    @property
    def times(self) -> int:
        """How often the dice are thrown."""
        return 2 if self.edge and self.dice.terms else 1

    def after(self, natural: int) -> Situation:
        """What formulas read once the dice have come to that."""
        return self._read.giving(natural=natural, total=natural + self.added)

    def outcome(self, natural: int, count: CountFace) -> ActionOutcome | None:
        """The first outcome that holds, if the action has any."""
        return self.action.outcome(self.after(natural), count)

    @cached_property
    def _direction(self) -> int:
        """1 if the higher of two throws is kept, and -1 if the lower. In some games low is good."""
        lowest, highest = (self.outcome(end, lambda face: 0) for end in (self.dice.lowest, self.dice.highest))
        low_is_better = lowest and highest and lowest.success and not highest.success
        return -self.edge if low_is_better else self.edge

    def kept(self, throws: Sequence[Throw]) -> Throw:
        """The throw that counts. Of two that are equal, it is the first."""
        if len(throws) == 1:
            return throws[0]
        return max(throws, key=lambda throw: self._direction * throw.natural)

    @property
    def dice_in_words(self) -> str:
        """The dice, and how they are thrown."""
        if self.times == 1:
            return str(self.dice)
        manner = "advantage" if self.edge > 0 else "disadvantage"
        return f"{self.dice} with {manner}"

    @property
    def working(self) -> str:
        """All that is added to the dice."""
        own = self.bonus - self.bearing.conditions.total
        words = f" {signed(own)}" if own else ""
        words += self.bearing.conditions.working + self.bearing.effects.working
        return f"{words} {signed(self._mod)}" if self._mod else words

    @property
    def against(self) -> str:
        """The number to reach, as a clause."""
        return "" if self.vs is None else f" against {number(self.vs)}"

    @property
    def beyond_the_sum(self) -> list[str]:
        """A line that names whatever is in force and the sum does not show, if there is anything."""
        modifiers = [*self.bearing.conditions, *self.bearing.effects]
        names = [f"{modifier.name} ({modifier.words})" for modifier in modifiers if modifier.words]
        return [f"In force: {', '.join(names)}."] if names else []

    def _tallies(self, watched: tuple[int, ...]) -> Tallies:
        """The ways of the throw that is kept."""
        once = tallies(self.dice, watched)
        if self.times == 1:
            return once
        by_total: Counter[int] = Counter()
        for (natural, _), ways in once.items():
            by_total[natural] += ways

        # A throw is kept over any that is worse, whichever comes first, and over a later one that is equal.
        beats = {}
        worse = 0
        for natural in sorted(by_total, key=lambda total: self._direction * total):
            beats[natural] = 2 * worse + by_total[natural]
            worse += by_total[natural]
        return Counter({tally: ways * beats[tally[0]] for tally, ways in once.items()})

    def _ways_by_outcome(self, watched: tuple[int, ...] = ()) -> Counter[tuple[str, bool]]:
        """How many rolls give each outcome's name and success. It finds out which faces are counted."""
        every_tally = self._tallies(watched)
        if len(every_tally) * len(self.action.outcomes) > MOST_JUDGED:
            raise Uncountable(f"There are too many rolls of {self.dice} to count.")
        found = Counter({(outcome.name, outcome.success): 0 for outcome in self.action.outcomes})
        try:
            for (natural, counts), ways in every_tally.items():
                count = partial(_count_in, dict(zip(watched, counts, strict=True)))
                if outcome := self.outcome(natural, count):
                    found[outcome.name, outcome.success] += ways
        except _Unwatched as unwatched:
            if len(watched) >= MOST_WATCHED:
                raise Uncountable(f"{self.action.title} counts too many different faces for odds.") from None
            return self._ways_by_outcome((*watched, unwatched.face))
        return found

    def odds(self, label: str) -> Odds:
        """Its chance of success, and of each outcome."""
        if self.dice.terms:
            label += f" {self.dice_in_words}"
        label += self.working
        if not self.action.outcomes:
            totals = Counter({natural + self.added: ways for (natural, _), ways in self._tallies(()).items()})
            found = odds_of_total(label, totals, self.vs) if self.dice.terms else Odds(None, [label])
            return Odds(found.chance, [*found.lines, *self.beyond_the_sum])

        ways = self._ways_by_outcome()
        by_name: Counter[str] = Counter()
        for (name, _), count in ways.items():
            by_name[name] += count
        shares = [
            f"{name} {percent(Fraction(count, ways.total()))}" for name, count in by_name.items() if count
        ]
        label += self.against
        chance = None
        if any(outcome.success for outcome in self.action.outcomes):
            chance = Fraction(sum(count for (_, success), count in ways.items() if success), ways.total())
            label += f": succeeds {percent(chance)}"
        return Odds(chance, [label, " · ".join(shares), *self.beyond_the_sum])
