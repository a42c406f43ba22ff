"""Casting a spell: its roll, its cost in FP, and the missile that it may leave in the caster's hand."""

from typing import Annotated, Any, NamedTuple

from tracker.core.commands.apt import Apt
from tracker.core.commands.arguments import Arg, Choice, OnForm, Opt, Scope
from tracker.core.commands.common_arguments import Actor, Mod
from tracker.core.commands.draft import Offer, need
from tracker.core.commands.rolls import Rolling
from tracker.core.dice.odds import Odds
from tracker.core.errors import Refusal, about
from tracker.core.manifest.hooks import CheckTerms
from tracker.core.model import Count
from tracker.core.names import matching, pick
from tracker.core.words import listed, quoted
from tracker.games.gurps import checks
from tracker.games.gurps.fight import spell_costs
from tracker.games.gurps.fight.injury import change_fp
from tracker.games.gurps.fight.model import FightDraft, FightScope, FightSheet
from tracker.games.gurps.fight.rollables import Rollable, effort_at
from tracker.games.gurps.fight.spell_costs import SpellCost
from tracker.games.gurps.fight.trying import TypedRoll, forbid_if_unable, odds_of, roll_for
from tracker.games.gurps.skills import Effort, forbid_hopeless

_RECOUNTED = {
    "critical success": "casts {spell} effortlessly",
    "success": "casts {spell}",
    "failure": "fails to cast {spell}",
    "critical failure": "fails disastrously to cast {spell}",
}


class _Casting(NamedTuple):
    """Who casts what, and at what level."""

    who: FightSheet
    spell: str
    effort: Effort


def _spells(scope: FightScope) -> list[Choice]:
    who = scope.who()
    if who is None:
        return []
    choices = []
    for name, level in who.spells.items():
        cost = spell_costs.written_cost(who, name)
        choices.append(Choice(name, f"{level}, cost {cost}" if cost else str(level)))
    return choices


def _likely_spell(scope: FightScope) -> str:
    """The spell that they cast last, or else their only one."""
    who = scope.who()
    if who is None:
        return ""
    if who.last_spell and who.last_spell in who.spells:
        return who.last_spell
    return next(iter(who.spells)) if len(who.spells) == 1 else ""


def _spell_so_far(scope: FightScope, who: FightSheet) -> str:
    """The spell that a form names so far. Blank unless that is just one of theirs."""
    found = matching(scope.values.get("spell", ""), who.spells, str)
    return found[0] if len(found) == 1 else ""


def _likely_cost(scope: FightScope) -> str:
    """What they put into that spell last time, if the sheet leaves its cost open."""
    who = scope.who()
    if who is None:
        return ""
    spell = _spell_so_far(scope, who)
    if spell not in who.spell_energy or spell_costs.fixed_cost(who, spell) is not None:
        return ""
    return str(who.spell_energy[spell])


class CastSpell(Rolling):
    """Roll a spell, and pay for it from FP.

    Level 15 takes 1 off the cost, and each 5 levels more another. A failure costs 1, and a critical success
    nothing. The energy put into a missile spell sets the dice of their next attack with it.
    """

    verb = "cast"
    title = "Cast a spell"
    also_called = "spell, magic, wizard, fireball, missile spell"
    area = "GURPS fights"
    apt = (Apt("does", 2, "{who} casts a spell", "cast", lambda moment: moment.who.spells),)
    form_order = ("who", "spell", "cost", "roll", "mod")

    who: Actor
    spell: Annotated[
        str, Arg("one of their spells", _spells, _likely_spell, form=OnForm(letters_from=("roll",)))
    ]
    cost: Annotated[
        Count | None,
        Opt("the energy, before their level takes any off; blank is the sheet's", suggest=_likely_cost),
    ] = None
    roll: TypedRoll = None
    mod: Mod = 0

    @classmethod
    def form_title(cls, scope: Scope[Any, Any]) -> str:
        """Who casts what."""
        who = scope.who()
        if who is None:
            return cls.title
        return f"{who.name} casts {_spell_so_far(scope, who) or 'a spell'}"

    def _casting(self, draft: FightDraft) -> _Casting:
        who = draft.who(self.who)
        if not who.spells:
            fix = f"set {quoted(who.name)} spells={quoted(self.spell + '=12')}"
            raise Refusal(f"{who.name} has no spells. Give them one, like: {fix}", "who")
        with about("spell"):
            spell = pick(self.spell, who.spells, f"spell of {who.name}'s called")
        rollable = Rollable(spell, "spell", who.spells[spell])
        return _Casting(who, spell, effort_at(draft.in_force, who, rollable, CheckTerms(mod=self.mod)))

    def _cost(self, who: FightSheet, spell: str) -> SpellCost | None:
        """What it costs, if the GM or the sheet has said."""
        energy = spell_costs.fixed_cost(who, spell) if self.cost is None else self.cost
        return None if energy is None else SpellCost(energy, who.spells[spell])

    def odds(self, draft: FightDraft) -> Odds:
        """The chance that the spell works, and what it would cost."""
        who, spell, effort = self._casting(draft)
        cost = self._cost(who, spell)
        return odds_of(effort, _cost_in_words(who, cost) if cost else "")

    def apply(self, draft: FightDraft) -> None:
        who, spell, effort = self._casting(draft)
        cost = self._cost(who, spell)
        if cost is None:
            raise _cost_needed(who, spell)
        missiles = _missiles(who, spell, cost.energy)
        forbid_if_unable(draft, who, "cast")
        forbid_hopeless(draft, effort)
        if cost.full:
            need(who, "max_fp", "FP", "fp_now")

        result = roll_for(draft, effort, self.roll)
        draft.recount(who, _RECOUNTED[result.outcome].format(spell=spell))
        who.last_spell = spell
        if spell_costs.fixed_cost(who, spell) is None:
            who.spell_energy[spell] = cost.energy
        _pay(draft, who, cost, result)
        if missiles and result.succeeded:
            _hold(draft, who, missiles)


def _cost_needed(who: FightSheet, spell: str) -> Refusal:
    written = spell_costs.written_cost(who, spell)
    sheet_says = f'The cost of {spell} is "{written}".' if written else f"The sheet has no cost for {spell}."
    return Refusal(f"{sheet_says} Give the energy that goes into it, like cost=2.", "cost")


def _cost_in_words(who: FightSheet, cost: SpellCost) -> str:
    """What a success would take from them."""
    text = f"Costs {cost.full} FP{cost.working}"
    if who.fp_now is None:
        return text
    left = max(who.fp_now, 0)
    if cost.full > left:
        return f"{text}, with {left} left: {cost.full - left} would come off their health too"
    return f"{text}, with {left} left"


def _missiles(who: FightSheet, spell: str, energy: int) -> dict[str, str]:
    """The damage that each attack of a missile spell would do with that energy. Empty for another spell."""
    missiles = {}
    for name in spell_costs.missile_weapons(who, spell):
        damage = who.weapons[name].damage
        least = spell_costs.least_energy(damage)
        if energy < least:
            raise Refusal(f"{spell} does {damage}. Give it a cost of {least} or more.", "cost")
        missiles[name] = spell_costs.charged_damage(damage, energy)
    return missiles


def _pay(draft: FightDraft, who: FightSheet, cost: SpellCost, result: checks.SuccessRoll) -> None:
    """Take the FP that this outcome costs."""
    paid = cost.after(result.outcome)
    reason = cost.working if paid == cost.full else f", for a {result.outcome}"
    if not paid:
        draft.say(f"It costs nothing{reason}.")
        return
    # This line goes above whatever follows from running out of FP.
    place = len(draft.lines)
    change = change_fp(draft, who, -paid)
    draft.lines.insert(place, f"It costs {paid}{reason}: FP {change}.")
    _mind_exhaustion(draft, who)


def _mind_exhaustion(draft: FightDraft, who: FightSheet) -> None:
    if who.fp is None or who.fp > 0:
        return
    draft.recount(who, "is exhausted")
    if who.fp > -(who.full_fp or 0):
        draft.say(f"{who.name} has no FP left. Whether they can go on is up to you: check Will.")
    elif not who.out:
        draft.say(f"{who.name} is as far below 0 FP as anyone can go, and should collapse.")
        draft.offer = Offer(f"knock out {who.name}", f"out {quoted(who.name)}")


def _hold(draft: FightDraft, who: FightSheet, missiles: dict[str, str]) -> None:
    """Put a missile in their hand, so that the attack key throws it."""
    if who.missiles:
        draft.remark(f"It takes the place of the {listed(who.missiles, 'or')} that they held.")
    who.missiles = missiles
    who.last_weapon = next(iter(missiles))
    attacks = listed((f"{name} for {damage}" for name, damage in missiles.items()), "or")
    draft.say(f"{who.name} is ready to attack with {attacks}.")
