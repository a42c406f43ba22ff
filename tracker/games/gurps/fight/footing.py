"""How someone stands in a fight: their manoeuvre, aim and feints, and the defences that they have used."""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple

from tracker.core.model import Count, Id, Model, Name
from tracker.core.stored.marks import Mark
from tracker.core.stored.modifiers import Modifier
from tracker.games.gurps.fight import modifiers as tags
from tracker.games.gurps.fight.arms import Weapon
from tracker.games.gurps.fight.modifiers import DETERMINED, MOVING, STRONG, UNTIL_NEXT_TURN

ManeuverKind = Literal[
    "attack",
    "determined",
    "strong",
    "double",
    "move-attack",
    "defense",
    "aim",
    "evaluate",
    "move",
    "ready",
    "concentrate",
    "nothing",
]
Raised = Literal["dodge", "parry", "block"]
"""The defence that an All-Out Defense raises."""
Study = Literal["aim", "evaluate"]
"""The manoeuvres whose bonus grows from turn to turn."""
SOURCE = "manoeuvre"
MOST_EVALUATED = 3
MOST_TURNS_AIMED = 3
MOVING_SHOT = -2
"""A shot on the move has this penalty, or its weapon's Bulk if that is worse."""


class ManeuverRule(NamedTuple):
    """What a manoeuvre is called, and what it does in a few words."""

    title: str
    on_row: str
    """Its short name, beside theirs in the order."""
    does: str = ""
    is_attack: bool = False
    is_all_out: bool = False


MANEUVERS: dict[ManeuverKind, ManeuverRule] = {
    "attack": ManeuverRule("Attack", "attack", is_attack=True),
    "determined": ManeuverRule(
        "All-Out Attack (Determined)",
        "all-out determined",
        "+4 in melee, +1 at range; no defences",
        is_attack=True,
        is_all_out=True,
    ),
    "strong": ManeuverRule(
        "All-Out Attack (Strong)",
        "all-out strong",
        "+2 damage in melee, or +1 a die; no defences",
        is_attack=True,
        is_all_out=True,
    ),
    "double": ManeuverRule(
        "All-Out Attack (Double)",
        "all-out double",
        "two attacks; no defences",
        is_attack=True,
        is_all_out=True,
    ),
    "move-attack": ManeuverRule(
        "Move and Attack",
        "move and attack",
        "−4, at most 9; or Bulk. No parry or retreat",
        is_attack=True,
    ),
    "defense": ManeuverRule("All-Out Defense", "defense", "+2 to one defence"),
    "aim": ManeuverRule("Aim", "aim", "Acc on the next shot; more with each turn"),
    "evaluate": ManeuverRule("Evaluate", "evaluate", "+1 a turn, up to +3, in melee next turn"),
    "move": ManeuverRule("Move", "move"),
    "ready": ManeuverRule("Ready", "ready"),
    "concentrate": ManeuverRule("Concentrate", "concentrate"),
    "nothing": ManeuverRule("Do Nothing", "do nothing"),
}


def _flag(name: str, clear: Callable[[], None], *, is_choice: bool = True) -> Mark:
    """A mark for their row. It counts as an injury, so that an abbreviation in `clear` means an effect."""
    return Mark(name, is_flag=True, track="init", clear=clear, is_injury=True, is_choice=is_choice)


class Footing(Model):
    """All that a fight remembers of one character between actions. It ends with the fight."""

    maneuver: ManeuverKind | None = None
    raised: Raised | None = None
    lost_turn: bool = False
    """They were stunned as their turn started."""

    study: Study | None = None
    studied: Id | None = None
    """Whom they aim at or evaluate. An aim at nobody serves for anyone."""
    turns_studied: Count = 0

    feints: dict[Id, Count] = {}
    """What comes off each target's defences against them."""
    fresh_feints: list[Id] = []
    """Those made since their turn started, which outlast it."""

    parries: dict[Name, Count] = {}
    """By weapon, since their turn started."""
    has_blocked: bool = False
    retreated_from: Id | None = None

    # For the attack form to start with.
    ranges: dict[Id, Count] = {}
    last_fired: Count = 0

    @property
    def rule(self) -> ManeuverRule | None:
        return MANEUVERS[self.maneuver] if self.maneuver else None

    @property
    def is_all_out(self) -> bool:
        return self.rule is not None and self.rule.is_all_out

    @property
    def is_studying(self) -> bool:
        """Whether their present manoeuvre is adding to their aim or their evaluation."""
        return self.study is not None and self.maneuver == self.study

    @property
    def evaluated(self) -> int:
        """What evaluating adds to an attack now. The turn that is being spent on it counts only later."""
        if self.study != "evaluate":
            return 0
        finished = self.turns_studied - 1 if self.maneuver == "evaluate" else self.turns_studied
        return min(finished, MOST_EVALUATED)

    def aim_with(self, weapon: Weapon) -> int:
        """What their turns of aiming add to a shot with that weapon."""
        return weapon.acc + min(self.turns_studied, MOST_TURNS_AIMED) - 1

    def stop_studying(self) -> None:
        """Lose their aim, or what they have evaluated."""
        self.study = None
        self.studied = None
        self.turns_studied = 0

    def drop_maneuver(self) -> None:
        """Take their manoeuvre away, and any aim with it."""
        if self.is_studying:
            self.stop_studying()
        self.maneuver = None
        self.raised = None

    def follow_ids(self, ids: Mapping[str, str]) -> None:
        """Know each other character by their new id, and forget any who has none."""
        self.feints = {ids[old]: penalty for old, penalty in self.feints.items() if old in ids}
        self.fresh_feints = [ids[old] for old in self.fresh_feints if old in ids]
        self.ranges = {ids[old]: yards for old, yards in self.ranges.items() if old in ids}
        self.retreated_from = ids.get(self.retreated_from or "")
        if self.studied and self.studied in ids:
            self.studied = ids[self.studied]
        elif self.studied:
            self.stop_studying()

    def regain_turn(self) -> None:
        """Let them act after all."""
        self.lost_turn = False

    def maneuver_in_brief(self) -> str:
        """Their manoeuvre for their row, such as "aim ×2". Blank if they have none."""
        if self.rule is None:
            return ""
        if self.raised:
            return f"{self.rule.on_row} ({self.raised})"
        if self.maneuver == "aim" and self.study != "aim":
            return "aim lost"
        if self.is_studying and self.turns_studied > 1:
            return f"{self.rule.on_row} ×{self.turns_studied}"
        return self.rule.on_row

    def marks(self, *, is_stunned: bool) -> Iterator[Mark]:
        """What shows on their row."""
        if self.maneuver:
            yield _flag(self.maneuver_in_brief(), self.drop_maneuver)
        if self.study and not self.is_studying:
            name = "aimed" if self.study == "aim" else f"evaluated +{self.evaluated}"
            yield _flag(name, self.stop_studying)
        if self.feints:
            yield _flag(f"feint {max(self.feints.values())}", self.feints.clear)
        if self.lost_turn and not is_stunned:
            yield _flag("recovering", self.regain_turn, is_choice=False)

    def modifiers(self, weapons: Mapping[str, Weapon]) -> Iterator[Modifier]:
        """What it brings to their own rolls."""
        ranged = {name: weapon for name, weapon in weapons.items() if weapon.ranged}
        for name, amount, tag, words in self._of_maneuver(ranged):
            yield Modifier(name, amount, SOURCE, (tag,), UNTIL_NEXT_TURN, words)
        if self.evaluated:
            yield Modifier("Evaluate", self.evaluated, SOURCE, (tags.ON_THE_EVALUATED,), "this turn")
        if self.study == "aim":
            for name, weapon in ranged.items():
                if bonus := self.aim_with(weapon):
                    yield Modifier("Aim", bonus, SOURCE, (tags.aimed_tag(name),), "for one shot")

    def _of_maneuver(self, ranged: Mapping[str, Weapon]) -> Iterator[tuple[str, int, str, str]]:
        """The name, amount, tag and words of each modifier that the manoeuvre itself brings."""
        if self.maneuver == "determined":
            yield DETERMINED, 4, tags.MELEE_ATTACKS, ""
            if ranged:
                yield DETERMINED, 1, tags.RANGED_ATTACKS, ""
        elif self.maneuver == "strong":
            yield STRONG, 0, tags.MELEE_ATTACKS, "+2 damage, or +1 a die"
        elif self.maneuver == "move-attack":
            yield MOVING, -4, tags.MELEE_ATTACKS, ""
            for name, weapon in ranged.items():
                yield MOVING, min(MOVING_SHOT, weapon.bulk), tags.shot_tag(name), ""
        elif self.raised:
            yield "All-Out Defense", 2, self.raised.title(), ""


NO_FOOTING = Footing.model_construct()
"""The footing of someone who has none. It is never changed."""
