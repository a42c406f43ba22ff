"""Dodge, Parry and Block: which of them a hit allows, what bears on each, and what follows."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.core import limits
from tracker.core.commands.in_force import InForce
from tracker.core.dice.parser import split_damage
from tracker.core.errors import Refusal
from tracker.core.manifest.hooks import CheckTerms, FightTerms
from tracker.core.names import fold
from tracker.core.sheet.waiting import answer_waiting, blows_on, change_waiting, drop_waiting
from tracker.core.stored.modifiers import Modifier
from tracker.core.stored.waiting import GOT_PAST, Waiting
from tracker.core.words import counted
from tracker.games.gurps import checks
from tracker.games.gurps.fight import parries
from tracker.games.gurps.fight.maneuvers import is_in_initiative
from tracker.games.gurps.fight.model import FightDraft, FightSession, FightSheet
from tracker.games.gurps.fight.rollables import DEFENCES, Rollable, effort_at
from tracker.games.gurps.skills import Effort

RETREAT = "retreat"
NO_RETREAT_WHEN = ("kneeling", "sitting")
_DOES = {"Dodge": "dodges", "Parry": "parries", "Block": "blocks"}
_PLAIN = CheckTerms()
RETREATING = CheckTerms(fight=FightTerms(retreat=True))


class BlowFacts(NamedTuple):
    """What a defence needs to know of a hit. It is fixed as the hit lands."""

    ranged: int = 0
    """1 or 0, as is `thrown`, since a waiting entry keeps only numbers."""
    thrown: int = 0
    deceptive: int = 0

    def stored(self) -> dict[str, int]:
        """As a waiting entry keeps it."""
        return {name: int(value) for name, value in self._asdict().items() if value}


def facts_of(blow: Waiting | None) -> BlowFacts:
    """What is known of that hit. Of another game's hit, nothing is known."""
    if blow is None or blow.rule:
        return BlowFacts()
    return BlowFacts(*(blow.numbers.get(name, 0) for name in BlowFacts._fields))


def feint_key(target: str) -> str:
    """The name under which a hit keeps its attacker's feint at the character with that id."""
    return f"feint {target}"[: limits.NAME]


def why_no_retreat(session: FightSession, who: FightSheet, blow: Waiting | None) -> str:
    """Why they cannot retreat from that hit; blank if they can."""
    footing = who.footing_now
    posture = fold(who.posture.name) if who.posture else ""
    if facts_of(blow).ranged:
        return "it is no help against a ranged attack"
    if footing.maneuver == "move-attack":
        return "they chose Move and Attack"
    if who.stun or footing.lost_turn:
        return "they are stunned"
    if posture in NO_RETREAT_WHEN:
        return f"they are {posture}"
    if blow and footing.retreated_from not in (None, blow.source):
        return "they have already retreated from someone else this turn"
    return ""


class Defence:
    """One Dodge, Parry or Block, against a waiting hit or against nothing."""

    def __init__(
        self,
        session: FightSession,
        who: FightSheet,
        name: str,
        blow: Waiting | None,
        terms: CheckTerms = _PLAIN,
    ) -> None:
        self._session = session
        self._who = who
        self._name = name
        self._blow = blow
        self._terms = terms
        self._facts = facts_of(blow)
        self._is_counted = blow is not None and is_in_initiative(session, who)
        """Only a defence against a hit, in initiative, is counted."""

        self._no_retreat = why_no_retreat(session, who, blow)
        self._is_retreating = terms.fight.retreat or self._is_covered_by_a_retreat()
        self._parry = self._parry_way()
        self._level: int | None = self._parry.level if self._parry else getattr(who, DEFENCES[name])

    def _is_covered_by_a_retreat(self) -> bool:
        """Whether they have already retreated from this attacker, and it still helps."""
        attacker = self._blow.source if self._blow else None
        if attacker is None or self._no_retreat:
            return False
        return attacker == self._who.footing_now.retreated_from

    def _parry_way(self) -> parries.ParryWay | None:
        typed = self._terms.fight.with_
        if self._name != "Parry":
            if typed:
                raise Refusal(f"Only a Parry is made with a weapon. Leave that off a {self._name}.", "with")
            return None
        if typed:
            return parries.way_called(self._who, typed)
        return parries.best_way(self._who)

    @property
    def is_possible(self) -> bool:
        """Whether they have this defence, and the rules allow it."""
        return self._level is not None and not self.obstacle()

    def obstacle(self) -> str:
        """Why the rules forbid it; blank if they do not."""
        if reason := self._why_not():
            return f"{self._who.name} cannot {self._name.lower()}: {reason}."
        if self._terms.fight.retreat and self._no_retreat:
            return f"{self._who.name} cannot retreat: {self._no_retreat}."
        return ""

    def _why_not(self) -> str:
        footing = self._who.footing_now
        if self._blow and self._blow.critical:
            return "a critical hit allows no defence"
        if self._who.out:
            return "they are out"
        if footing.is_all_out:
            return "an All-Out Attack leaves no defence until their next turn"
        if self._parry:
            return self._why_no_parry(self._parry)
        if self._name != "Block" or self._blow is None:
            return ""
        if self._facts.ranged and split_damage(self._blow.damage or "").type.startswith("pi"):
            return "a shield does not stop piercing damage at range"
        if self._is_counted and footing.has_blocked:
            return "they have already blocked this turn"
        return ""

    def _why_no_parry(self, way: parries.ParryWay) -> str:
        if self._who.footing_now.maneuver == "move-attack":
            return "they chose Move and Attack"
        if self._facts.ranged and not self._facts.thrown:
            return "nothing ranged can be parried unless it was thrown"
        return f"{way.name} has no Parry" if way.name and way.mark == "No" else ""

    def effort(self, in_force: InForce) -> Effort:
        """Its level, with all that bears on it."""
        weapon = self._parry.name if self._parry else ""
        rollable = Rollable(self._name, "defence", self._level, needs=self._name.lower(), default=weapon)
        return effort_at(in_force, self._who, rollable, self._terms, self._situation())

    def _situation(self) -> Iterator[Modifier]:
        yield Modifier("deceptive", -self._facts.deceptive, "attack")
        if self._blow:
            yield Modifier("feint", -self._blow.numbers.get(feint_key(self._who.id), 0), "attack")
        if self._parry and self._is_counted:
            yield Modifier("earlier parries", parries.repeat_penalty(self._who, self._parry), "this turn")
        if self._is_retreating:
            yield Modifier(RETREAT, self._retreat_bonus(), "this turn")

    def _retreat_bonus(self) -> int:
        if self._parry:
            return parries.retreat_bonus(self._parry)
        return 3 if self._name == "Dodge" else 1

    def follow(self, draft: FightDraft, result: checks.SuccessRoll) -> None:
        """Stop the hit; or, if the defence has failed, leave it waiting on them for its damage."""
        who = self._who
        blow = self._blow
        if blow:
            if self._terms.fight.retreat:
                draft.recount(who, "retreats")
            self._meet(draft, blow, result)
            if self._is_counted:
                self._count(blow)
        if who.footing_now.study == "aim":
            who.footing_to_edit().stop_studying()
            draft.say(f"{who.name}'s aim is lost.")

    def _count(self, blow: Waiting) -> None:
        who = self._who
        if self._terms.fight.retreat:
            who.footing_to_edit().retreated_from = blow.source
        if self._name == "Block":
            who.footing_to_edit().has_blocked = True
        if self._parry:
            counts = who.footing_to_edit().parries
            counts[self._parry.counted_as] = counts.get(self._parry.counted_as, 0) + 1

    def _burst(self, draft: FightDraft, blow: Waiting) -> list[Waiting]:
        """The hits that it meets, starting with that one. A Dodge meets all those of one attack."""
        if self._name != "Dodge" or not self._facts.ranged or not blow.step:
            return [blow]
        waiting = blows_on(draft.session, self._who.id)
        others = [one for one in waiting if one.step == blow.step and one.source == blow.source]
        return [blow, *(one for one in others if one.id != blow.id)]

    def _meet(self, draft: FightDraft, blow: Waiting, result: checks.SuccessRoll) -> None:
        who = self._who
        burst = self._burst(draft, blow)
        count = 1 + result.margin if result.succeeded else 0
        stopped = burst[:count]
        landed = burst[count:]
        for hit in landed:
            numbers = {**hit.numbers, GOT_PAST: 1} if stopped else hit.numbers
            change_waiting(draft, hit, who=who.id, defence_failed=True, numbers=numbers)
        if not stopped:
            draft.recount(who, f"fails to {self._name.lower()}")
            draft.acts_on(blow.link(who.id))
            return

        answer_waiting(draft, blow, who.id)
        drop_waiting(draft, lambda entry: entry in stopped)
        if landed:
            draft.say(
                f"That dodges {len(stopped)} of {len(burst)}, and leaves {counted(len(landed), 'hit')}."
            )
            draft.recount(who, f"dodges {len(stopped)} of them")
        else:
            draft.say("The attack is stopped.")
            draft.recount(who, _DOES[self._name])


def allowed_levels(
    session: FightSession, who: FightSheet, blow: Waiting | None, *, retreat: bool = False
) -> dict[str, int]:
    """The level of each defence that they have, and may make against that hit."""
    terms = RETREATING if retreat else _PLAIN
    levels = {}
    for name in DEFENCES:
        defence = Defence(session, who, name, blow, terms)
        if defence.is_possible:
            levels[name] = defence.effort(InForce()).level
    return levels
