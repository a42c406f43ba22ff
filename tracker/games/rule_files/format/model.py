"""A rule file, as it has been read. All its names are in lower case, and all its mappings in its order."""

from collections.abc import Callable, Collection, Mapping
from typing import Literal, NamedTuple

from tracker.core.dice.dice import Dice
from tracker.core.errors import Refusal
from tracker.core.stored.character import Refill
from tracker.games.rule_files.format.formulas import CountFace, ReadName, RuleFormula
from tracker.games.rule_files.format.wording import DiceRule, Wording

Seen = Literal["gm", "owner", "all"]

BUILT_IN_NUMBERS = ("hp", "max_hp", "temp_hp", "pc", "out", "dead")
"""Every character has these."""
CHANGEABLE_NUMBERS = ("hp", "temp_hp", "out", "dead")
REST = "rest"
MOMENTS = ("turn_start", "turn_end", "round_start", "scene_end", "session_end", REST)
DAMAGE = "damage"
CHECK = "check:"
"""A rule that answers a built-in game's check is `on` this, and then the check's name."""


class DeclaredStat(NamedTuple):
    """A number on the sheet."""

    name: str
    formula: RuleFormula
    """Its `constant` is the default of a stat that is not worked out."""


class DeclaredGauge(NamedTuple):
    """A number from 0 to its size, on each character or on the table."""

    name: str
    size: RuleFormula
    start: RuleFormula | None = None
    """None if it starts full."""
    refill: Refill | None = None
    of_table: bool = False
    seen: Seen = "gm"
    is_permanent: bool = False
    """`refresh` leaves it as it is, and a copy of the sheet keeps it."""

    @property
    def names(self) -> frozenset[str]:
        """All that its size and its start read."""
        return self.size.names | self.start.names if self.start else self.size.names


class DeclaredCondition(NamedTuple):
    """An effect that formulas read as its level."""

    name: str
    text: str = ""
    levels: int = 1


class Happenings(NamedTuple):
    """What an outcome or a rule does."""

    set: Mapping[str, RuleFormula] = {}
    add: Mapping[str, RuleFormula] = {}
    hurt: RuleFormula | None = None
    due: Mapping[str, RuleFormula | None] = {}
    """Actions, each with its `vs` if it is given one."""
    target_due: Mapping[str, RuleFormula | None] = {}
    """The same, for the target of an action, if it was given one."""
    roll: Mapping[str, RuleFormula] = {}
    """Tables, each with its modifier."""
    refill: Refill | None = None
    """The kind of rest that it stands for: `break` or `day`."""
    say: Wording | None = None
    tell: Wording | None = None

    @property
    def wordings(self) -> list[Wording]:
        """What it says and tells."""
        return [wording for wording in (self.say, self.tell) if wording]

    @property
    def formulas(self) -> list[RuleFormula]:
        """All of its formulas."""
        formulas = [*self.set.values(), *self.add.values(), self.hurt, *self.due.values()]
        formulas += [*self.target_due.values(), *self.roll.values()]
        for wording in self.wordings:
            formulas += wording.formulas
        return [formula for formula in formulas if formula]


class ActionOutcome(NamedTuple):
    """One way in which an action can turn out."""

    name: str
    when: RuleFormula | None = None
    success: bool = False
    critical: bool = False
    damage: int = 0
    """How many times the weapon's dice its blow has. 0 if it leaves no blow."""
    happenings: Happenings = Happenings()


class DeclaredAction(NamedTuple):
    """Something that a character can do, which `check` rolls."""

    name: str
    title: str
    text: str = ""
    when: RuleFormula | None = None
    ask: Mapping[str, int | bool] = {}
    """Each name's default. One that is a bool is a tick."""
    target: bool = False
    cost: Mapping[str, RuleFormula] = {}
    dice: DiceRule | None = None
    bonus: RuleFormula | None = None
    vs: RuleFormula | None = None
    advantage: RuleFormula | None = None
    disadvantage: RuleFormula | None = None
    outcomes: tuple[ActionOutcome, ...] = ()
    names: frozenset[str] = frozenset()
    """All that any of its formulas read."""
    counts: bool = False
    """Whether any of them uses `count`."""

    @property
    def hurts_by_amount(self) -> bool:
        """Whether its `amount` is damage, and not a loss of something else."""
        hurts = (outcome.happenings.hurt for outcome in self.outcomes)
        return any(hurt and "amount" in hurt.names for hurt in hurts)

    def outcome(self, read: ReadName, count: CountFace | None = None) -> ActionOutcome | None:
        """The first outcome that holds. None if the action has no outcomes at all."""
        for outcome in self.outcomes:
            if outcome.when is None or outcome.when.value(read, count):
                return outcome
        if self.outcomes:
            fix = "In the rule file, take the when off the last of them."
            raise Refusal(f"None of the outcomes of {self.name} holds. {fix}")
        return None


class DamageRules(NamedTuple):
    """How damage is dealt and taken."""

    types: tuple[str, ...] = ()
    taken: RuleFormula | None = None
    """How much of one type's `amount` comes off their health."""
    attack: str | None = None
    """The action that a weapon rolls."""
    recharge: str | None = None
    """The action that readies a spent weapon or ability."""
    keeps_turn: RuleFormula | None = None
    """Whoever it holds for is not offered for knocking out at 0 health."""


class TriggeredRule(NamedTuple):
    """Something that happens by itself."""

    on: str
    when: RuleFormula | None
    happenings: Happenings
    of_table: bool
    """It reads and changes nothing of any character, so it runs once, for nobody."""


class ResultRow(NamedTuple):
    """One row of a table of results."""

    highest: int
    text: str


class ResultTable(NamedTuple):
    """Text to be rolled for."""

    name: str
    dice: Dice
    rows: tuple[ResultRow, ...]
    """From the lowest up, with no gap or overlap."""

    def text_for(self, total: int) -> str:
        """The row for a total. Past either end, that is the nearest row."""
        return next((row.text for row in self.rows if total <= row.highest), self.rows[-1].text)


class InitiativeRules(NamedTuple):
    """How the turn order is scored."""

    dice: DiceRule | None = None
    bonus: RuleFormula | None = None
    ties: tuple[RuleFormula, ...] = ()


class RuleFile(NamedTuple):
    """A whole game, or a house rule."""

    name: str
    title: str
    credit: str
    for_game: str | None
    stats: Mapping[str, DeclaredStat]
    terms: Mapping[str, RuleFormula]
    """Named formulas, which are not on the sheet."""
    gauges: Mapping[str, DeclaredGauge]
    conditions: Mapping[str, DeclaredCondition]
    actions: Mapping[str, DeclaredAction]
    damage: DamageRules | None
    rules: tuple[TriggeredRule, ...]
    tables: Mapping[str, ResultTable]
    initiative: InitiativeRules | None
    settings: Mapping[str, str]
    """Each value as it would be typed after `rule NAME`."""
    borrowed: frozenset[str]
    """The numbers of `for_game` that it reads or changes."""

    @property
    def numbers(self) -> list[str]:
        """The names of all the numbers that it declares."""
        return [*self.stats, *self.terms, *self.gauges, *self.conditions]


class HostGame(NamedTuple):
    """What a house rule may use of the game that it is for."""

    numbers: Collection[str]
    changeable: Collection[str]
    checks: Collection[str] = ()
    """What may follow `check:`. Empty if it may be anything, such as a skill."""


class Surroundings(NamedTuple):
    """What a rule file must fit in with."""

    hosts: Mapping[str, HostGame]
    """Every game that it could be for, by its name."""
    taken: Collection[str] = ()
    """The fields that every table has, which no number may be called."""
    check_setting: Callable[[str, str], object] | None = None
    """Refuses a setting's name, or its value."""
