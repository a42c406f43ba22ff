"""What T13 stores of a character, and of the table."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Literal, Protocol, Self

from pydantic import Field, model_validator

from tracker.core.commands.arguments import Scope
from tracker.core.commands.draft import Draft
from tracker.core.model import Count, Items, Model, Name, Text, first_repeat, switch
from tracker.core.names import fold
from tracker.core.stored.base_session import BaseSession, Settings
from tracker.core.stored.character import Character
from tracker.core.stored.marks import Mark, lasting_mark
from tracker.core.stored.modifiers import Modifier
from tracker.core.words import counted
from tracker.games.t13 import modifiers
from tracker.games.t13.figures import Figures
from tracker.games.t13.lookups import (
    FLAW,
    HANDICAP_TYPES,
    SUSPENSE,
    CharacterType,
    Facet,
    bane_and_ruins,
    counts_as,
    tier_of,
)
from tracker.games.t13.parts import Amount, Boon, Cue, Die, Handicap, Hexagram, Landing


def wound_in(fear_test: str) -> str:
    """The wound that a fear test's result starts with."""
    return fear_test.partition(" (")[0]


def without_source(fear_test: str) -> str:
    """A fear test's result, less whose Handicap caused it."""
    result, found, _ = fear_test.partition(", from ")
    return f"{result})" if found else result


class T13Sheet(Character):
    """What T13 stores of a character."""

    type: CharacterType | None = None
    experience: Literal["starting", "experienced", "veteran"] = "starting"
    descendant: bool = False
    embodiment: bool = False
    chi: Count = 0
    yarn: Count = 0
    twists: Count = 0
    grt: Count = 0
    hexagram: Hexagram = "present"
    facets: dict[Facet, Boon] = {}
    dice: Items[Die] = []
    last_gain: list[Landing] = []
    """Where their latest gain went, while Chi can still cancel it."""
    cues: Items[Cue] = []
    stress_effects: Items[Name] = []
    traumas: Items[Name] = []
    handicaps: Items[Handicap] = []
    wounds: Items[Name] = []
    fear_tests: Items[Text] = []
    """How some of those wounds came. Each starts with its wound: "Flesh (Fear test, 5, from Dread)"."""
    owner: Name | None = None
    """By name, so that it holds in the library and in another session too."""

    @model_validator(mode="after")
    def _check_lists(self) -> Self:
        for kind, things in (("dice", self.dice), ("Handicaps", self.handicaps), ("cues", self.cues)):
            if not things:
                continue
            if twice := first_repeat(fold(thing.name) for thing in things):
                raise ValueError(f'{self.name} has two {kind} called "{twice}"; rename one')
        for handicap in self.handicaps:
            if not self.descendant and handicap.type.lower() not in HANDICAP_TYPES:
                raise ValueError(f"The type of {handicap.name} must be one of {', '.join(HANDICAP_TYPES)}")
        return self

    @property
    def stress(self) -> int:
        return sum(die.stress for die in self.dice)

    @property
    def shocked(self) -> bool:
        return any(die.shock for die in self.dice)

    @property
    def overstressed_dice(self) -> list[Die]:
        return [die for die in self.dice if die.overstressed]

    @property
    def at_a_limit(self) -> bool:
        return any(die.overstressed or die.fully_strained for die in self.dice)

    @property
    def unresolved(self) -> list[Handicap]:
        return [handicap for handicap in self.handicaps if not handicap.resolved]

    def tier(self, handicap: Handicap) -> int:
        """Whether a Handicap is a Nuisance, a Flaw or a Woe for this character."""
        return tier_of(handicap.boon, self.facets.get(handicap.facet))

    def figures(self, handicap: Handicap) -> Figures:
        """The numbers of one of their Handicaps."""
        bane, ruins = bane_and_ruins(handicap.boon)
        return Figures(
            kind=handicap.type.lower(),
            tier=self.tier(handicap),
            boon=handicap.boon,
            bane=counts_as(bane),
            ruins=counts_as(ruins),
        )

    @property
    def triggered_handicaps(self) -> list[Handicap]:
        return [handicap for handicap in self.handicaps if handicap.triggered]

    @property
    def plain_wounds(self) -> list[str]:
        """The wounds that are no fear test's result."""
        wounds = list(self.wounds)
        for wound in map(wound_in, self.fear_tests):
            if wound in wounds:
                wounds.remove(wound)
        return wounds

    @property
    def reaction_time(self) -> int:
        """The RT that triggered Flaws add to every action."""
        total = 0
        for handicap in self.triggered_handicaps:
            if self.tier(handicap) == FLAW:
                total += self.figures(handicap).bane
        return total

    def takes_turns(self) -> bool:
        return not self.descendant and super().takes_turns()

    def hindrances(self) -> list[str]:
        hindrances = super().hindrances()
        return [*hindrances, f"GRT {self.grt}"] if self.grt else hindrances

    def refit(self, earlier: Self) -> None:
        super().refit(earlier)
        for die in self.dice:
            die.stress = min(die.stress, die.limit)
            die.strain = min(die.strain, die.strain_limit)
        if self.dice != earlier.dice:
            self.last_gain = []

    @property
    def delays(self) -> list[str]:
        """What holds their next action back."""
        delays = [f"GRT {self.grt}"] if self.grt else []
        if self.reaction_time:
            delays.append(f"+{self.reaction_time} RT")
        return delays

    def marks(self) -> list[Mark]:
        """Their delays, what is on their dice, what cards have left, and their triggered Handicaps."""
        marks = super().marks()
        marks += [Mark(delay, is_flag=True, track="init") for delay in self.delays]
        if self.dice:
            marks += self._marks_of_dice()

        for name in self.stress_effects:
            marks.append(Mark(name, lasts_as=name, clear=partial(self.stress_effects.remove, name)))
        for name in self.traumas:
            marks.append(Mark(name, lasts_as=f"{name} (Trauma)", clear=partial(self.traumas.remove, name)))
        for name in self.plain_wounds:
            heal = partial(self.wounds.remove, name)
            marks.append(Mark(name, lasts_as=f"{name} wound", clear=heal, is_injury=True))
        for test in self.fear_tests:
            recover = partial(self._clear_fear_test, test)
            marks.append(Mark(wound_in(test), lasts_as=test, clear=recover, is_injury=True))
        for handicap in self.triggered_handicaps:
            marks.append(Mark(handicap.name, clear=handicap.end_trigger))
        return marks

    def _clear_fear_test(self, test: str) -> None:
        self.fear_tests.remove(test)
        if wound_in(test) in self.wounds:
            self.wounds.remove(wound_in(test))

    def modifiers(self) -> list[Modifier]:
        """What is on their dice, their triggered Handicaps, and GRT."""
        found = super().modifiers()
        if self.dice:
            found += modifiers.of_dice(self.dice)
        for handicap in self.triggered_handicaps:
            found += modifiers.of_handicap(handicap, self.figures(handicap))
        if self.grt:
            found.append(modifiers.of_grt(self.grt))
        return found

    def _marks_of_dice(self) -> list[Mark]:
        marks = []
        if stress := self.stress:
            marks.append(lasting_mark(f"Stress {stress}"))
        if strains := sum(die.strain for die in self.dice):
            marks.append(lasting_mark(counted(strains, "die Strain")))
        if shocks := sum(die.shock for die in self.dice):
            marks.append(Mark("Shocked", is_flag=True, track="init", lasts_as=counted(shocks, "Shock")))
        return marks


class Drama(Model):
    """The table's Suspense Level, Significator and Drama Pool."""

    suspense: Annotated[int, Field(strict=True, ge=0, le=len(SUSPENSE) - 1, title="Suspense Level")] = 0
    limit: Count | None = None
    """The GM's own Dramatic Stress Limit, until the level next changes."""
    limit_is_percent: bool = False
    significator: (
        Literal["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "Joker"] | None
    ) = None
    pool: Items[Annotated[int, Field(strict=True, ge=1, le=6)]] = []
    open: bool = False
    """Players see the Suspense and the pool, and are told of Drama and of the PCs' triggers."""


class T13Rules(Settings):
    """The settings of T13."""

    tone: Literal["banal", "intrepid", "bold", "off"] = Field(
        default="intrepid", description="How much Stress a negative emotion's cards add"
    )
    usual_gain: Amount = Field(
        default="1", description="The Stress of a gain with no amount; dice for a grittier game"
    )
    small_spend_strains: bool = switch(
        True, "Spending less than the SSL adds a Strain", "Spending less than the SSL adds no Strain"
    )
    drama_relieves_roll: bool = switch(
        False, "A Drama Die relieves its roll, not 1", "A Drama Die relieves 1"
    )
    lite_stress: bool = switch(
        False,
        "Suspense alone decides who may add a Drama Die",
        "A character's own Stress decides whether they may add a Drama Die",
    )
    divert_to_drama: bool = switch(
        False, "With an Overstressed die, a gain may become Drama Dice", "A gain cannot become Drama Dice"
    )
    drama_matches: Annotated[int, Field(strict=True, ge=2, le=21)] = Field(
        default=3, description="How many matching dice fire a Drama"
    )


class T13Session(BaseSession, Protocol):
    """The parts of a session that T13 reads."""

    @property
    def cast(self) -> Mapping[str, T13Sheet]: ...
    @property
    def drama(self) -> Drama: ...
    @property
    def rules(self) -> T13Rules: ...


T13Draft = Draft[T13Session, T13Sheet]
T13Scope = Scope[T13Session, T13Sheet]
