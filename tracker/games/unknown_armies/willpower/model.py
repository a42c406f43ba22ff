"""What Willpower Strain stores."""

from collections.abc import Iterator, Mapping
from typing import Literal, Protocol, Self, get_args

from pydantic import Field

from tracker.core.commands.arguments import Scope
from tracker.core.commands.draft import Draft
from tracker.core.history import StepLink
from tracker.core.model import Count, Id, Items, Model, Name, Number, Text, switch
from tracker.core.problems import Problem, dangling
from tracker.core.stored.base_session import BaseSession, Settings
from tracker.core.stored.marks import Mark, lasting_mark
from tracker.games.unknown_armies.checks import Check, Level
from tracker.games.unknown_armies.sheet import ArmiesSheet

Trait = Literal["obsession", "fear", "rage", "noble", "paradigm"]

TRAITS: tuple[Trait, ...] = get_args(Trait)
USUAL_LEVEL: Level = "significant"

# The areas of help under which the commands are listed.
COMBAT = "Psych combat"
WILLPOWER = "Willpower"


class Stance(Model):
    """A character's declaration that they do nothing but defend."""

    skill: Name
    cap: Name | None = None
    shift: Number = 0
    flip: bool = False
    since: Count = 1
    """The first wit round that it covers; 0 if it has been kept up from an earlier wit track."""
    forced: bool = False
    """The GM has let it stand in a breakdown."""


class LastCheck(Model):
    """Their latest roll, if it was no part of a psych attack, while a push can still rework it."""

    check: Check
    level: Level
    step: Text = ""
    """The id of the check's step."""
    weapon: Name | None = None
    target: Id | None = None
    """Whom that weapon was aimed at. They may have left since."""


class WillpowerSheet(ArmiesSheet):
    """What Willpower Strain adds to an Unknown Armies character."""

    wit: Count | None = None
    strain: Count = 0
    breakdown: bool = False
    stance: Stance | None = None
    last_check: LastCheck | None = None

    def refit(self, earlier: Self) -> None:
        super().refit(earlier)
        if self.soul is not None:
            self.strain = min(self.strain, self.soul)

    def marks(self) -> list[Mark]:
        """Their stance while it holds, their Strain, and any breakdown."""
        marks = super().marks()
        if self.stance is not None and (self.stance.forced or not self.breakdown):
            marks.append(Mark("defends", is_flag=True, track="wit"))
        if self.strain:
            marks.append(lasting_mark(f"Strain {self.gauge}"))
        if self.breakdown:
            marks.append(Mark("BREAKDOWN", is_flag=True, track="wit", lasts_as="nervous breakdown"))
        return marks

    @property
    def gauge(self) -> str:
        """Their Strain as the log shows it: 12/60, or just 12 if they have no SOUL."""
        return str(self.strain) if self.soul is None else f"{self.strain}/{self.soul}"

    @property
    def wit_skill(self) -> int | None:
        """The Wit skill, which is half of MIND unless the sheet gives one."""
        if self.wit is None and self.mind is not None:
            return self.mind // 2
        return self.wit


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
    """It goes against the target's nature."""
    demand: Text = ""
    """What the attacker wants of the target. The players are never told it."""
    open_to: list[Id] = []
    """Who may still rework their roll in it."""
    step: Text = ""
    """The id of the attack's step. Blank in an older save, or one written by hand."""
    turn: Text = ""
    """The turn in which the attack was made, if that is known."""

    @property
    def link(self) -> StepLink:
        """What a step that answers this hit links to. Without a step, the attack's number identifies it."""
        detail = "" if self.step else f"attack {self.attack}"
        return StepLink("hit", self.target, detail, self.step)


class Psych(Model):
    """The scene's check level and queue of hits, and the count of days, which outlasts the scene."""

    level: Level = Field(default=USUAL_LEVEL, title="Check level")
    level_set_by: Literal["gm", "fight"] | None = None
    hits: Items[Hit] = []
    attacked: Items[Id] = []
    """Who has attacked in this wit round."""
    defended: Items[Id] = []
    """Whose defence has been rolled in this wit round."""
    doubled: Items[Id] = []
    """Who has pushed for two actions in this wit round, and so may both attack and defend."""
    demands: dict[Id, Text] = {}
    """What each target was last pressed for, until they yield it."""


class WillpowerRules(Settings):
    """The settings of Willpower Strain."""

    traits_on_match: bool = switch(True, "Traits add 3 each to a match too", "Traits add nothing to a match")
    halve_up: bool = switch(
        True, "A price halved by a failed defence rounds up", "A price halved by a failed defence rounds down"
    )


class WillpowerSession(BaseSession, Protocol):
    """The parts of a session that Willpower Strain reads."""

    @property
    def cast(self) -> Mapping[str, WillpowerSheet]: ...
    @property
    def psych(self) -> Psych: ...
    @property
    def rules(self) -> WillpowerRules: ...


WillpowerDraft = Draft[WillpowerSession, WillpowerSheet]
WillpowerScope = Scope[WillpowerSession, WillpowerSheet]


def problems(session: WillpowerSession) -> Iterator[Problem]:
    """Whatever is wrong with a session's hits and Strain, each with its place in the save."""
    for index, hit in enumerate(session.psych.hits):
        yield from dangling(("psych", "hits", index, "attacker"), hit.attacker, session.cast, "character")
        yield from dangling(("psych", "hits", index, "target"), hit.target, session.cast, "character")
        if hit.check.roll is None:
            yield ("psych", "hits", index, "check"), "the attack needs its roll."
    for who in session.cast.values():
        if who.soul is not None and who.strain > who.soul:
            yield ("cast", who.id, "strain"), f"{who.name}'s Strain cannot be above their SOUL of {who.soul}."
