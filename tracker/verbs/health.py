"""Damage and healing."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

from tracker.cast.waiting import answers_to
from tracker.core.commands.apt import Apt, AptMoment, in_a_fight
from tracker.core.commands.arguments import THE_SOURCE, Arg, Choice, Choices, OnForm, Opt, Syntax
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Totals, Whom
from tracker.core.commands.rolls import roll_lots
from tracker.core.dice.dice import Dice
from tracker.core.dice.parser import parse_dice, split_damage
from tracker.core.errors import ImpossibleRoll, Refusal, about
from tracker.core.manifest.game import Game
from tracker.core.manifest.hooks import Blow, Blows, TypedDamage
from tracker.core.model import Count, Positive
from tracker.core.names import fold, pick
from tracker.core.sheet.dues import anything_waits_on
from tracker.core.sheet.health import bring_back, injure, knockout, names_of, regain_health
from tracker.core.sheet.waiting import answer_waiting, blow_on
from tracker.core.stored.base_session import find_many
from tracker.core.words import quoted
from tracker.ruleset import declared_games, games_of, ruleset_of
from tracker.session import Member, Session, SessionDraft, SessionScope
from tracker.verbs import table_has

Amount = Annotated[str, Arg("a number, or dice rolled once for all", syntax=Syntax(dice=True))]
DamageRolls = Annotated[
    list[int],
    Opt("the real roll: one for all, or one each", form=OnForm(shown=False, rolled_by=THE_SOURCE)),
]
WhichHit = Annotated[
    Positive | None,
    Opt(
        "which hit that waits on them, counting back; the latest if blank",
        title="Which hit",
        form=OnForm(offered=table_has.several_hits, rare=True),
    ),
]


@contextmanager
def _about_amount_or_roll() -> Iterator[None]:
    """Pin a refusal on the amount, unless it is the real roll that the dice cannot give."""
    try:
        with about("amount"):
            yield
    except ImpossibleRoll as refusal:
        refusal.field = "roll"
        raise


def _amount(draft: SessionDraft, text: str, roll: int | None) -> tuple[int, str]:
    """The total of a number or dice, never below 0, and its working."""
    with _about_amount_or_roll():
        total, working = draft.roll_shown(text, roll)
    if total < 0 and not parse_dice(text).terms:
        raise Refusal("An amount is 0 or more. Use hurt to lower health and heal to raise it.", "amount")
    return max(total, 0), working


def _blow_rules(games: Iterable[Game]) -> list[Blows]:
    return [game.play.blows for game in games if game.play.blows]


def _typed_damage(session: Session) -> TypedDamage | None:
    return next((game.play.damage for game in declared_games(session) if game.play.damage), None)


def dice_of_damage(session: Session, text: str) -> list[Dice]:
    """The dice of each part of some damage, or a refusal if it cannot be read at that table."""
    rules = _typed_damage(session)
    return (rules.dice(text) if rules else []) or [parse_dice(text)]


def _blow_of_rule_file(draft: SessionDraft, text: str, roll: int | None) -> Blow | None:
    """Roll damage that the table's rule file works through. None if it is any other."""
    rules = _typed_damage(draft.session)
    with _about_amount_or_roll():
        return rules.roll(draft, text, roll) if rules else None


def deal_damage(
    draft: SessionDraft, group: list[Member], blow: Blow, halved: Collection[str] = ()
) -> dict[str, int]:
    """Land one blow on each of a group, at half on those whose ids are in `halved`.

    Returns each one's injury by name, if a game had to work it out.
    """
    if blow.amount or blow.working:
        draft.is_event = True  # Even if armour stops it all.
    rules = _typed_damage(draft.session) if blow.parts else None
    if rules and not blow.at:
        return {who.name: rules.land(draft, who, blow._replace(halved=who.id in halved)) for who in group}
    if any(kind for _, kind in blow.parts):
        raise Refusal("That type of damage has no locations. Leave out at=.", "at")
    if blow.type or blow.at:
        land = _blow_rules(ruleset_of(draft.session).ranked)[0].land
        return {who.name: land(draft, who, blow._replace(halved=who.id in halved)) for who in group}

    headline = len(draft.lines)
    results = []
    for who in group:
        amount = blow.amount // 2 if who.id in halved else blow.amount
        at_half = f", at half ({amount})," if who.id in halved else ""
        draft.recount(who, f"takes {amount} damage", is_news=False)
        results.append(f"{who.name}{at_half} {injure(draft, who, amount)}")
    draft.lines.insert(headline, f"{blow.amount} damage{blow.working}: {'; '.join(results)}.")
    return {}


def roll_blow(draft: SessionDraft, text: str, roll: int | None) -> Blow:
    """Roll damage that is written like `2d+1(2) cut`, or take the real dice's total."""
    if blow := _blow_of_rule_file(draft, text, roll):
        return blow
    damage = split_damage(text)
    amount, working = _amount(draft, text, roll)
    if damage.words:
        draft.remark(f"Not applied: {damage.words}.")
    # Dice of any type but crushing deal at least 1.
    least = 1 if parse_dice(text).terms and damage.type not in ("", "cr") else 0
    return Blow(max(amount, least), working, damage.type, damage.divisor)


def _targets(scope: SessionScope) -> list[str]:
    return [who.name for who in scope.group()]


def locations_on(argument: str) -> Choices:
    """Completion for a hit location on the character whom that argument names."""

    def choices(scope: SessionScope) -> list[Choice]:
        found: list[Choice] = []
        for rules in _blow_rules(games_of(scope.session).games):
            found += rules.locations(scope.who(argument))
        return found

    return choices


def _vulnerabilities(games: Iterable[Game], group: list[Member]) -> list[Choice]:
    found = {}
    for rules in _blow_rules(games):
        for who in group:
            for choice in rules.vulnerabilities(who):
                found[fold(choice.value)] = choice
    return list(found.values())


def _vulnerability_choices(scope: SessionScope) -> list[Choice]:
    """The targets' Vulnerabilities; or anybody's, while there are no targets."""
    group = scope.group() or list(scope.session.cast.values())
    return _vulnerabilities(games_of(scope.session).games, group)


def _typed_damage_hint(session: Session) -> str:
    if table_has.armour(session):
        return "a number or dice; with a type, like 9 cut or 9cu, it meets armour"
    return "a number or dice, and any type" if _typed_damage(session) else ""


class Hurt(Action):
    """Deal damage to one or several characters.

    With a damage type after the amount, as in `9 cut`, it meets armour, and the value is the injury.
    """

    verb = "hurt"
    also_called = "hp, lose hp, hit points, wound, injury, harm, falling"
    area = "Health"
    key = "d"
    apt = (
        Apt("done to", 2, "Damage {who}", "damage", in_a_fight),
        Apt("done to", 5, "Damage {who}", "damage"),
    )
    title = "Damage"
    form_order = ("who", "amount", "at", "half")
    form_order_for_several = ("who", "amount", "half", "at")
    who: Whom
    amount: Annotated[
        str,
        Arg(
            "a number, or dice rolled once for all",
            title="Damage",
            syntax=Syntax(dice=True, is_damage=True),
            form=OnForm(hint=_typed_damage_hint),
        ),
    ]
    half: Annotated[
        list[str], Opt("those who take half, rounded down", _targets, label="WHO", title="Half for")
    ] = []
    at: Annotated[
        str | None,
        Opt(
            "where it lands; if blank, where the hit was aimed, or the torso",
            locations_on("who"),
            label="LOCATION",
            title="Location",
            form=OnForm(offered=table_has.armour),
        ),
    ] = None
    dr: Annotated[
        Count | None,
        Opt(
            "the armour that it meets, if not the sheet's",
            title="Armour",
            form=OnForm(offered=table_has.armour),
        ),
    ] = None
    vulnerable: Annotated[
        list[str],
        Opt(
            "what the blow is, if they have a Vulnerability to that",
            _vulnerability_choices,
            title="Vulnerable to",
            form=OnForm(offered=table_has.armour, needs_choices=True),
        ),
    ] = []
    hit: WhichHit = None
    roll: DamageRolls = []

    def _ticked(self, draft: SessionDraft, group: list[Member]) -> tuple[str, ...]:
        if not self.vulnerable:
            return ()
        if not split_damage(self.amount).type:
            raise Refusal("A Vulnerability needs a damage type. Write the amount like 9 cut.", "amount")
        known = [choice.value for choice in _vulnerabilities(ruleset_of(draft.session).ranked, group)]
        fix = "One to a damage type counts by itself."
        with about("vulnerable"):
            return tuple(
                pick(typed, known, "Vulnerability to tick for", fix=fix) for typed in self.vulnerable
            )

    def _damage(self, session: Session, group: list[Member]) -> str:
        """The amount, with the type of the hit that it answers if it was typed without one."""
        rules = _typed_damage(session)
        waiting = blow_on(session, group[0], self.hit) if rules and len(group) == 1 else None
        if rules and waiting and waiting.damage and not waiting.rule:
            return rules.typed_as(group[0], self.amount, waiting.damage)
        return self.amount

    def _location(self, session: Session, group: list[Member]) -> str | None:
        """Where it lands: as typed, or else where the hit that it answers was aimed."""
        if self.at or len(group) != 1:
            return self.at
        waiting = blow_on(session, group[0], self.hit)
        return waiting.at if waiting and not waiting.rule else None

    def apply(self, draft: SessionDraft) -> None:
        group = draft.everyone(self.who)
        damage = self._damage(draft.session, group)
        location = self._location(draft.session, group)
        halved = find_many(draft.session, draft.cast, self.half, draft.default_track)
        if strays := [who for who in halved if who not in group and who.id not in draft.passed_over]:
            raise Refusal(f"Only a target can take half. Add {names_of(strays)} to the targets.", "half")
        if self.dr is not None and not split_damage(self.amount).type:
            raise Refusal("Armour counts only against a damage type. Write the amount like 9 cut.", "amount")
        ticked = self._ticked(draft, group)

        for who in group:
            if waiting := blow_on(draft.session, who, self.hit):
                answer_waiting(draft, waiting, who.id)
                if waiting.rule:  # Another command deals it, so this damage may be for something else.
                    words = answers_to(draft.session, waiting).words(draft.session, waiting)
                    draft.remark(f"No longer waiting: {words}.")
                elif waiting.halved and who not in halved:
                    fix = f"If you had not halved it, undo and add half={quoted(who.name)}."
                    draft.remark(f"That hit does half damage, and this was dealt as typed. {fix}")

        injuries: dict[str, int] = {}
        for lot, roll in roll_lots(draft, group, self.roll):
            blow = roll_blow(draft, damage, roll)._replace(at=location, armour=self.dr, vulnerable=ticked)
            injuries |= deal_damage(draft, lot, blow, [who.id for who in halved])
        if injuries:
            draft.value = injuries if len(group) > 1 or draft.grouped else injuries[group[0].name]
        if not draft.offer and not anything_waits_on(draft.session, group):
            draft.offer = knockout(group)


def _is_hurt(moment: AptMoment) -> bool:
    now = moment.who.health
    full = moment.who.full_health
    return now is not None and full is not None and now < full


class Heal(Action):
    """Give health back, up to the maximum."""

    verb = "heal"
    also_called = "first aid, healing, cure, bandage, potion, medicine, restore hp"
    area = "Health"
    key = "h"
    apt = (Apt("done to", 4, "Heal {who}", "heal", _is_hurt),)
    title = "Heal"
    who: Whom
    amount: Amount
    roll: Totals = []

    def apply(self, draft: SessionDraft) -> None:
        group = draft.everyone(self.who, benched=True)
        for lot, roll in roll_lots(draft, group, self.roll):
            amount, working = _amount(draft, self.amount, roll)
            if amount or working:
                draft.is_event = True  # Even if nobody needed it.
            results = (f"{who.name} {regain_health(who, amount)}" for who in lot)
            draft.say(f"{amount} healing{working}: {'; '.join(results)}.")
        draft.offer = bring_back(group)
