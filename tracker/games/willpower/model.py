"""What Willpower Strain stores."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, Protocol, get_args

from pydantic import Field

from tracker.core import limits
from tracker.core.character import Character, TrackName
from tracker.core.command import Scope
from tracker.core.draft import Draft
from tracker.core.game import Problem, dangling
from tracker.core.model import Count, Id, Items, Model, Name, Number, Text, switch
from tracker.core.table import Table

Level = Literal["minor", "significant", "major"]
Stat = Literal["body", "speed", "mind", "soul"]
Passion = Literal["fear", "rage", "noble"]
Trait = Literal["obsession", "fear", "rage", "noble", "paradigm"]
MeterName = Literal["violence", "unnatural", "helplessness", "isolation", "self"]
D100 = Annotated[int, Field(strict=True, ge=1, le=100)]
TRAITS: tuple[Trait, ...] = get_args(Trait)
PASSIONS: tuple[Passion, ...] = get_args(Passion)
METERS: tuple[MeterName, ...] = get_args(MeterName)
MOST_FAILED = 5
COMBAT, WILLPOWER = "Psych combat", "Willpower"


class Skill(Model):
    rating: Count
    stat: Stat = "soul"


class Meter(Model):
    hardened: Annotated[int, Field(strict=True, ge=0, le=10)] = 0
    failed: Annotated[int, Field(strict=True, ge=0, le=MOST_FAILED)] = 0


class Stance(Model):
    """Doing nothing but defend."""

    skill: Name
    cap: Name | None = None
    shift: Number = 0
    flip: bool = False
    since: Count = 1
    """The first wit round that it covers; 0 if it has been kept up from an earlier wit track."""
    forced: bool = False
    """The GM has let it stand in a breakdown."""


class Psyche(Character):
    body: Count | None = None
    speed: Count | None = None
    mind: Count | None = None
    soul: Count | None = None
    initiative: Count | None = None
    wit: Count | None = None
    obsession: Text | None = None
    fear: Text | None = None
    rage: Text | None = None
    noble: Text | None = None
    paradigm: Text | None = None
    strain: Count = 0
    breakdown: bool = False
    ua_skills: Annotated[dict[Name, Skill], Field(max_length=limits.ITEMS)] = {}
    meters: dict[MeterName, Meter] = {}
    passions_used: list[Passion] = []
    stance: Stance | None = None

    def natural_hp(self) -> int | None:
        return self.body

    def flags(self, track: TrackName | None = None) -> list[str]:
        defends = self.stance is not None and (self.stance.forced or not self.breakdown)
        own = {"defends": defends, "BREAKDOWN": self.breakdown}
        return super().flags(track) + [
            word for word, holds in own.items() if holds and track in (None, "wit")
        ]

    def lasting(self) -> list[str]:
        strain = [f"Strain {self.gauge}"] if self.strain else []
        return super().lasting() + strain + (["nervous breakdown"] if self.breakdown else [])

    def meter(self, name: MeterName) -> Meter:
        return self.meters.get(name) or Meter()

    def set_meter(self, name: MeterName, meter: Meter) -> None:
        """A meter with no notches is not stored."""
        meters = self.meters | {name: meter}
        self.meters = {key: value for key, value in meters.items() if value.hardened or value.failed}

    @property
    def gauge(self) -> str:
        return str(self.strain) if self.soul is None else f"{self.strain}/{self.soul}"

    @property
    def initiative_skill(self) -> int | None:
        return self.speed // 2 if self.initiative is None and self.speed is not None else self.initiative

    @property
    def wit_skill(self) -> int | None:
        return self.mind // 2 if self.wit is None and self.mind is not None else self.wit


class Check(Model):
    """A roll as it was made, so that it can be worked out again."""

    skill: Text = ""
    rating: Number
    """After any cap, and before the shift."""
    cap: Text = ""
    hangs_on: Stat = "soul"
    stat: Number | None = None
    shift: Number = 0
    may_flip: bool = False
    roll: D100 | None = None
    """The digits that decide. Unset only on a defence that is still to be rolled."""
    flipped: bool = False


class Hit(Model):
    """One attack on one target. A miss or a stopped attack stays only while it can be reworked."""

    attack: Count = 0
    """Shared by the hits of one roll."""
    attacker: Id
    target: Id
    level: Level = "significant"
    check: Check
    defence: Check | None = None
    traits: list[Trait] = []
    against: bool = False
    open_to: list[Id] = []
    """Who may still rework their roll in it."""


class Psych(Model):
    level: Level = "significant"
    hits: Items[Hit] = []
    attacked: Items[Id] = []
    """Who has attacked in this wit round."""


class WillpowerRules(Model):
    traits_on_match: bool = switch(True, "Traits add 3 each to a match too", "Traits add nothing to a match")
    halve_up: bool = switch(
        True, "A price halved by a failed defence rounds up", "A price halved by a failed defence rounds down"
    )


class PsychTable(Table, Protocol):
    @property
    def cast(self) -> Mapping[str, Psyche]: ...
    @property
    def psych(self) -> Psych: ...
    @property
    def rules(self) -> WillpowerRules: ...


PsychDraft = Draft[PsychTable, Psyche]
PsychScope = Scope[PsychTable, Psyche]


def problems(table: PsychTable) -> Iterator[Problem]:
    for index, hit in enumerate(table.psych.hits):
        yield from dangling(("psych", "hits", index, "attacker"), hit.attacker, table.cast, "character")
        yield from dangling(("psych", "hits", index, "target"), hit.target, table.cast, "character")
        if hit.check.roll is None:
            yield ("psych", "hits", index, "check"), "the attack needs its roll."
    for who in table.cast.values():
        if who.soul is not None and who.strain > who.soul:
            yield ("cast", who.id, "strain"), f"{who.name}'s Strain cannot be above their SOUL of {who.soul}."
