"""An action's roll as plain arithmetic: its dice, what is added to them, its outcomes and their odds."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial

from tracker.core.dice.dice import Dice, Uncountable
from tracker.core.dice.odds import Odds
from tracker.core.dice.totals import odds_of_total
from tracker.core.errors import Refusal
from tracker.core.limits import NUMBER
from tracker.core.stored.modifiers import Modifiers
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
        self._reads_mod = "mod" in action.names
        """Its formulas say what a modifier does, so none is added for them."""
        self._read = bearing.read if vs is None else bearing.read.giving(vs=vs)
        if self._reads_mod:
            self._read = self._read.giving(mod=bearing.effects.total + mod)
        chosen = action.dice.chosen(self._read) if action.dice else _NO_DICE
        self.dice = replace(chosen, constant=0)
        self.bonus = chosen.constant + self._read.value(action.bonus)
        """What a player adds before they call their total."""
        has_advantage = bool(self._read.value(action.advantage))
        has_disadvantage = bool(self._read.value(action.disadvantage))
        self.edge = int(has_advantage) - int(has_disadvantage)
        """1 for advantage, and -1 for disadvantage."""

        # A plus always helps. Where low is better, it raises the level or else comes off the roll.
        self._help = 0 if self._reads_mod else bearing.effects.total + mod
        self._level_name = self._level_helped()
        self._sign = -1 if self._help and self._is_low_better else 1
        self.added = self.bonus
        """All that lies between the dice and the total."""
        if self._level_name:
            level = self._read(self._level_name) + self._help
            self._read = self._read.giving(**{self._level_name: level})
        else:
            self.added += self._sign * self._help

    def _succeeds(self, total: int, **given: int) -> bool:
        """Whether such a total would succeed, even if the dice could not give it."""
        read = self._read.giving(natural=total, total=total, **given)
        with suppress(Refusal):
            outcome = self.action.outcome(read, lambda face: 0)
            return bool(outcome and outcome.success)
        return False

    @cached_property
    def _is_low_better(self) -> bool:
        """Whether it is rolled under. Totals beyond the dice tell that for a skill of 0 or 100 too."""
        ends = ((self.dice.lowest, self.dice.highest), (-NUMBER, NUMBER))
        is_under = (self._succeeds(low) and not self._succeeds(high) for low, high in ends)
        return bool(self.dice.terms) and any(is_under)

    def _level_helped(self) -> str:
        """The name of the number that it is rolled under, if it has one and that is to be modified."""
        if not self._help or not self._is_low_better:
            return ""
        middle = (self.dice.lowest + self.dice.highest) // 2
        for name in ("vs", "weapon"):
            if name not in self.action.names:
                continue
            if self._succeeds(middle, **{name: NUMBER}) and not self._succeeds(middle, **{name: -NUMBER}):
                return name
        return ""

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

    @property
    def _direction(self) -> int:
        """1 if the higher of two throws is kept, and -1 if the lower. In some games low is good."""
        return -self.edge if self._is_low_better else self.edge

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
        words += self.bearing.conditions.working
        return words if self._level_name or self._reads_mod else words + self._help_in_words(self._sign)

    def _help_in_words(self, sign: int) -> str:
        effects = Modifiers(effect._replace(amount=sign * effect.amount) for effect in self.bearing.effects)
        return f"{effects.working} {signed(sign * self._mod)}" if self._mod else effects.working

    @property
    def against(self) -> str:
        """The number to reach, as a clause."""
        if self._level_name:
            level = self._read(self._level_name)
            return f" against {number(level - self._help)}{self._help_in_words(1)} = {number(level)}"
        return "" if self.vs is None else f" against {number(self.vs)}"

    @property
    def secretly_added(self) -> int:
        """The part of the total that comes of what players do not know."""
        from_effects = 0 if self._reads_mod else self.bearing.effects.secret_total
        return from_effects + self.bearing.conditions.secret_total

    def margin(self, natural: int) -> int:
        """By how much that roll beats the number to reach, or to get under; 0 if there is none."""
        if self.vs is None:
            return 0
        read = self.after(natural)
        over = read("total") - read("vs")
        return -over if self._is_low_better else over

    @property
    def beyond_the_sum(self) -> list[str]:
        """The lines that name whatever is in force and the sum does not show, if there is anything."""
        modifiers = [*self.bearing.conditions, *self.bearing.effects]
        names = [f"{modifier.name} ({modifier.words})" for modifier in modifiers if modifier.words]
        lines = [f"In force: {', '.join(names)}."] if names else []
        if self._reads_mod and (modifier := self._help_in_words(1)):
            lines.append(f"Modifier:{modifier}.")
        return lines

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
