"""A feint, which takes something off its target's defences."""

from collections import Counter
from fractions import Fraction
from typing import Annotated

from tracker.core.commands.arguments import Arg, Choice, OnForm, Opt
from tracker.core.commands.common_arguments import Actor, Mod, other_names, selected_other
from tracker.core.commands.draft import need
from tracker.core.commands.rolls import Rolling
from tracker.core.dice.odds import Odds
from tracker.core.errors import Refusal, about
from tracker.core.manifest.hooks import CheckTerms
from tracker.core.names import pick
from tracker.core.stored.modifiers import EVERY_ROLL
from tracker.core.words import number, percent
from tracker.games.gurps import checks
from tracker.games.gurps.fight import modifiers as tags
from tracker.games.gurps.fight.maneuvers import forbid_if_out, forbid_if_stunned
from tracker.games.gurps.fight.model import FightDraft, FightScope, FightSheet
from tracker.games.gurps.fight.rollables import Rollable, effort_at
from tracker.games.gurps.fight.trying import TypedRoll
from tracker.games.gurps.sheet import SKILL_ROLLS
from tracker.games.gurps.skills import Effort, forbid_hopeless


def feint_penalty(margin: int, their_margin: int) -> int:
    """What a feint takes off: nothing if it fails, its margin if only it succeeds, and else its lead."""
    return max(margin - max(their_margin, 0), 0)


def _melee_levels(who: FightSheet) -> dict[str, int]:
    """Their level with each melee weapon."""
    levels = {}
    for name, weapon in who.weapons.items():
        if not weapon.ranged and weapon.level is not None:
            levels[name] = weapon.level
    return levels


def _weapons(scope: FightScope) -> list[Choice]:
    who = scope.who()
    return [Choice(name, str(level)) for name, level in _melee_levels(who).items()] if who else []


def _likely_weapon(scope: FightScope) -> str:
    who = scope.who()
    levels = _melee_levels(who) if who else {}
    if who and who.last_weapon in levels:
        return who.last_weapon
    return max(levels, key=lambda name: levels[name], default="")


def _resistance(draft: FightDraft, target: FightSheet) -> Effort:
    """The target's best melee weapon, or their DX if that is better."""
    levels = _melee_levels(target)
    if target.dx is not None or not levels:
        levels["DX"] = need(target, "dx", "DX")
    name = max(levels, key=lambda name: levels[name])
    touched = [EVERY_ROLL, tags.DX_AND_IQ] if name == "DX" else [EVERY_ROLL, tags.DX_AND_IQ, SKILL_ROLLS]
    modifiers = draft.in_force.collect(target, touched, is_opponent=True)
    return Effort(target, f"{name} {number(levels[name])}", levels[name], skill="", modifiers=modifiers)


def _roll(draft: FightDraft, effort: Effort, typed: str | None, argument: str) -> checks.SuccessRoll:
    """Make one side's roll, and say it. A refusal points at that side's `argument`."""
    try:
        result = checks.roll_as_typed(draft, effort.level, typed)
    except Refusal as refusal:
        raise Refusal(str(refusal), argument) from None
    draft.say(f"{effort}, {result}.")
    return result


class Feint(Rolling):
    """Feint with a melee weapon, against the target's best melee weapon or DX.

    Its value is what comes off their defences against the feinter, until the feinter's next turn ends.
    """

    verb = "feint"
    also_called = "fake, trick attack"
    area = "GURPS fights"
    sentence = "{who} feints at {target}"
    track_used = "init"
    form_order = ("who", "target", "weapon", "roll", "vs")
    who: Actor
    target: Annotated[str, Arg("whom it is meant to fool", other_names, selected_other)]
    weapon: Annotated[str, Arg("one of their melee weapons", _weapons, _likely_weapon)]
    roll: TypedRoll = None
    vs: Annotated[
        str | None,
        Opt("the target's real roll; blank rolls", title="Their roll", form=OnForm(rolled_by="target")),
    ] = None
    mod: Mod = 0

    def _efforts(self, draft: FightDraft) -> tuple[FightSheet, FightSheet, Effort, Effort]:
        """The feinter and the target, and what each rolls against."""
        who = draft.who(self.who)
        with about("target"):
            target = draft.who(self.target)
        if target is who:
            raise Refusal(f"{who.name} cannot feint at themselves. Name someone else.", "target")
        with about("weapon"):
            name = pick(self.weapon, who.weapons, f"weapon of {who.name}'s called")
        if who.weapons[name].ranged:
            draft.forbid(f"{name} is a ranged weapon, and a feint needs a melee one.")
        forbid_if_out(draft, who)
        forbid_if_stunned(draft, who)
        rollable = Rollable(name, "feint", who.weapons[name].level)
        effort = effort_at(draft.in_force, who, rollable, CheckTerms(self.mod, target=target))
        resistance = _resistance(draft, target)
        forbid_hopeless(draft, effort)
        return who, target, effort, resistance

    def odds(self, draft: FightDraft) -> Odds:
        _, _, effort, resistance = self._efforts(draft)
        penalties: Counter[int] = Counter()
        for margin, ways in checks.check_margins(effort.level).items():
            for their_margin, their_ways in checks.check_margins(resistance.level).items():
                penalties[feint_penalty(margin, their_margin)] += ways * their_ways
        works = checks.at_least(penalties, 1)
        average = Fraction(sum(penalty * ways for penalty, ways in penalties.items()), penalties.total())
        summary = f"It works {percent(works)}, and takes off {float(average):.1f} on average"
        return Odds(works, [f"{effort}, against {resistance}", summary])

    def apply(self, draft: FightDraft) -> None:
        who, target, effort, resistance = self._efforts(draft)
        draft.is_event = True
        result = _roll(draft, effort, self.roll, "roll")
        their_result = _roll(draft, resistance, self.vs, "vs")
        penalty = feint_penalty(result.margin, their_result.margin)
        draft.value = penalty
        if not penalty:
            draft.lines.insert(0, f"{who.name} feints at {target.name}, to no effect.")
            draft.recount(who, f"feints at {target.name} to no effect")
            return

        footing = who.footing_to_edit()
        footing.feints[target.id] = penalty
        if target.id not in footing.fresh_feints:
            footing.fresh_feints.append(target.id)
        lasts = f"against {who.name}, until {who.name}'s next turn ends"
        draft.lines.insert(0, f"{who.name} feints: {target.name} defends at {number(-penalty)} {lasts}.")
        draft.recount(who, f"fools {target.name} with a feint")
