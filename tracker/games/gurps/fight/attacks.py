"""An attack with a weapon: what may be tried, what bears on it, and the hits that it leaves waiting."""

import re
from collections.abc import Iterator

from tracker.core.errors import about
from tracker.core.manifest.hooks import CheckTerms
from tracker.core.names import fold, pick
from tracker.core.sheet.waiting import add_blow
from tracker.core.stored.modifiers import Modifier
from tracker.core.words import counted, quoted, signed
from tracker.games.gurps import checks
from tracker.games.gurps.fight import maneuvers, shooting
from tracker.games.gurps.fight.defences import BlowFacts, feint_key
from tracker.games.gurps.fight.footing import MANEUVERS
from tracker.games.gurps.fight.listener import lift_bars
from tracker.games.gurps.fight.model import FightDraft, FightSheet
from tracker.games.gurps.fight.modifiers import POSTURES, STRONG
from tracker.games.gurps.fight.rollables import Rollable, effort_at
from tracker.games.gurps.fight.wounding import damage_dice
from tracker.games.gurps.skills import Effort, forbid_hopeless

DECEPTIVE = "deceptive"
LEAST_STRONG_BONUS = 2
_RESULT_WORDS = {
    "critical success": "and hits critically",
    "success": "",
    "failure": "but misses",
    "critical failure": "but misses disastrously",
}
_DICE_AND_ADDS = r"(?P<dice>(?P<count>[0-9]+)d6?(?![0-9]))?(?P<adds> ?[+−-]? ?[0-9]+(?![0-9d]))?"


def strengthened(damage: str) -> tuple[str, int]:
    """The damage of a strong All-Out Attack, and what was added: 2, or 1 a die if that is more."""
    found = re.match(_DICE_AND_ADDS, damage)
    if not found or not found[0]:
        return f"{LEAST_STRONG_BONUS}+{damage}", LEAST_STRONG_BONUS
    bonus = max(LEAST_STRONG_BONUS, int(found["count"] or 0))
    adds = int((found["adds"] or "0").replace(" ", "").replace("−", "-")) + bonus
    rest = damage[found.end() :]
    if not found["dice"]:
        return f"{adds}{rest}", bonus
    sign_and_adds = f"{adds:+}" if adds else ""
    return found["dice"] + sign_and_adds + rest, bonus


def range_modifier(yards: int) -> Modifier:
    """What that distance does to a roll."""
    return Modifier("range", shooting.range_penalty(yards), counted(yards, "yard"))


class WeaponAttack:
    """One attack, ready to roll. Making it refuses what the rules forbid."""

    def __init__(self, draft: FightDraft, who: FightSheet, rollable: Rollable, terms: CheckTerms) -> None:
        self._draft = draft
        self._who = who
        self._terms = terms
        self._name = rollable.name
        self._weapon = who.weapons[rollable.name]
        self._target = terms.target if isinstance(terms.target, FightSheet) else None
        self._shots = terms.fight.fire or 1

        if terms.fight.maneuver:
            attacking = [kind for kind, rule in MANEUVERS.items() if rule.is_attack]
            with about("maneuver"):
                kind = pick(terms.fight.maneuver, attacking, "manoeuvre for an attack called")
            maneuvers.choose(draft, who, kind)
        else:
            maneuvers.forbid_if_stunned(draft, who)
        self.effort: Effort = effort_at(draft.in_force, who, rollable, terms, self._situation())
        self._forbid_wrong_shots()
        forbid_hopeless(draft, self.effort)

    def _situation(self) -> Iterator[Modifier]:
        options = self._terms.fight
        yield Modifier(DECEPTIVE, -2 * options.deceptive, "attack")
        if options.range is not None:
            yield range_modifier(options.range)
        yield Modifier("rapid fire", shooting.rapid_fire_bonus(self._shots), counted(self._shots, "shot"))
        posture = self._target.posture if self._target and self._weapon.ranged else None
        if posture:
            amount = POSTURES[fold(posture.name)].shots_at_them
            yield Modifier(f"target {fold(posture.name)}", amount, "posture", is_secret=posture.secret)

    def _forbid_wrong_shots(self) -> None:
        who = self._who
        name = self._name
        weapon = self._weapon
        options = self._terms.fight
        if not weapon.ranged and (options.range is not None or options.fire):
            self._draft.forbid(f"{name} is no ranged weapon, so it has no range or shots.")
        elif self._shots > weapon.rof:
            self._draft.forbid(f"{name} fires at most {counted(weapon.rof, 'shot')} in one attack.")
        if weapon.shots and self._shots > who.shots_left(name):
            left = counted(who.shots_left(name), "shot")
            self._draft.forbid(
                f"{name} has {left} left. Fill it with: reload {quoted(who.name)} {quoted(name)}."
            )

    def _has(self, modifier: str) -> bool:
        """Whether the roll has that modifier, and the GM has not left it out."""
        return any(one.name == modifier for one in self.effort.modifiers)

    @property
    def _is_halved(self) -> bool:
        yards = self._terms.fight.range
        return yards is not None and 0 < self._weapon.half <= yards

    def stakes(self) -> str:
        """What the odds say besides the chance to hit."""
        lines = []
        if self._shots > 1:
            margins = checks.check_margins(self.effort.level)
            hits = sum(self._hits(margin) * ways for margin, ways in margins.items() if margin >= 0)
            lines.append(f"{self._shots} shots: {hits / margins.total():.1f} hits on average")
        if self._is_halved:
            lines.append(f"From {counted(self._weapon.half, 'yard')}, damage is halved")
        return " · ".join(lines)

    def _hits(self, margin: int) -> int:
        return shooting.hits_from(margin, self._weapon.rcl, self._shots)

    def follow(self, result: checks.SuccessRoll) -> None:
        """Use up what the attack took, and leave each hit waiting for a defence or for its damage."""
        draft = self._draft
        hits = self._hits(result.margin) if result.succeeded else 0
        lift_bars(draft)
        self._recount(result, hits)
        rule = self._who.footing_now.rule
        if rule and self._terms.fight.maneuver:
            cost = ": no defences until their next turn" if rule.is_all_out else ""
            draft.say(f"{rule.title}{cost}.")
        self._spend_shots(hits)
        numbers = self._facts().stored() | self._feints()
        self._remember()
        self._spend_preparations()
        damage = self._weapon.damage
        if self._name in self._who.missiles:
            damage = self._who.missiles[self._name]
            self._who.missiles = {}
        if not hits:
            return

        if result.critical:
            draft.say("A critical hit allows no defence.")
        dice = self._dice_of(damage)
        if not dice:
            return
        for _ in range(hits):
            add_blow(
                draft,
                self._who,
                self._target,
                damage=dice,
                at=self._terms.at,
                critical=result.critical,
                halved=self._is_halved,
                numbers=numbers,
            )

    def _recount(self, result: checks.SuccessRoll, hits: int) -> None:
        words = _RESULT_WORDS[result.outcome]
        if hits > 1:
            words = f"{words or 'and hits'} {hits} times"
        if self._target and self._who.footing_now.is_all_out:
            self._draft.recount(self._who, "goes all out")
        self._draft.recount_attack(self._who, self._target, self._name, words)

    def _spend_shots(self, hits: int) -> None:
        """Count the shots down, and say how many hit and how many are left."""
        who = self._who
        weapon = self._weapon
        news = []
        if self._shots > 1 and hits:
            news.append(f"{counted(hits, 'hit')} of {self._shots} shots, at Recoil {weapon.rcl}.")
        if weapon.shots:
            who.fired[self._name] = min(who.fired.get(self._name, 0) + self._shots, weapon.shots)
            news.append(f"{self._name} has {counted(who.shots_left(self._name), 'shot')} left.")
        if news:
            self._draft.say(" ".join(news))

    def _remember(self) -> None:
        """Keep what the next attack's form starts with."""
        who = self._who
        options = self._terms.fight
        who.last_weapon = self._name
        if options.range is not None and self._target:
            who.footing_to_edit().ranges[self._target.id] = options.range
        elif self._weapon.ranged and self._target and who.footing:
            who.footing.ranges.pop(self._target.id, None)
        if options.fire or who.footing_now.last_fired:
            who.footing_to_edit().last_fired = options.fire or 0

    def _spend_preparations(self) -> None:
        """Spend their aim; and, if there are no turns to end them, their evaluation and feints."""
        footing = self._who.footing
        if footing is None:
            return
        if footing.study == "aim" and self._weapon.ranged:
            footing.stop_studying()
        if maneuvers.is_in_initiative(self._draft.session, self._who):
            return
        if footing.study == "evaluate":
            footing.stop_studying()
        footing.feints = {}
        footing.fresh_feints = []

    def _dice_of(self, damage: str) -> str:
        """Say what is special about the damage, and give what can be rolled of it."""
        draft = self._draft
        dice = damage_dice(damage)
        if not damage:
            draft.say(f"{self._name} has no damage on the sheet.")
        elif dice != damage:
            draft.say(f"It does: {damage}")
        if dice and self._has(STRONG):
            stronger, bonus = strengthened(dice)
            draft.say(f"Strong: {dice} {signed(bonus)} is {stronger}.")
            dice = stronger
        if self._is_halved:
            draft.say(f"From {counted(self._weapon.half, 'yard')}, its damage is halved.")
        return dice

    def _facts(self) -> BlowFacts:
        weapon = self._weapon
        # An older import marks a thrown weapon only by its name.
        is_thrown = weapon.thrown or fold(self._name).endswith("(thrown)")
        return BlowFacts(
            ranged=weapon.ranged,
            thrown=weapon.ranged and is_thrown,
            deceptive=self._terms.fight.deceptive if self._has(DECEPTIVE) else 0,
        )

    def _feints(self) -> dict[str, int]:
        """All their feints, as a hit keeps them. One that names no target may be met by anyone."""
        return {feint_key(target): penalty for target, penalty in self._who.footing_now.feints.items()}
