"""Putting effects on characters, and taking them off."""

from typing import Annotated, Literal

from tracker.core.coerce import sum_of_numbers
from tracker.core.commands.apt import Apt, in_a_fight
from tracker.core.commands.arguments import Arg, Choice, OnForm, Opt, Syntax
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Totals, Whom, cast_names
from tracker.core.commands.events import Event, TurnStarted
from tracker.core.commands.rolls import roll_lots
from tracker.core.manifest.hooks import EffectRules
from tracker.core.model import Number, Positive
from tracker.core.names import fold, matching, pick
from tracker.core.sheet import effects
from tracker.core.sheet.dues import fall_due
from tracker.core.sheet.effects import COMMON_EFFECTS
from tracker.core.stored.base_session import default_track
from tracker.core.stored.character import Effect, TrackName
from tracker.core.words import counted, signed
from tracker.ruleset import declared_games, games_of
from tracker.session import Member, Session, SessionDraft, SessionScope
from tracker.verbs.effect_terms import checked_damage, is_secret_now, mod_now, part_now
from tracker.verbs.effect_timing import check_rounds, start_counting, terms_in_words
from tracker.verbs.order import OnTrack

MOST_REMEMBERED = 50
"""Of the effects that a table has made up, for completion."""


def _effect_rules(session: Session) -> list[EffectRules]:
    return [game.play.load_effects() for game in games_of(session).games if game.play.load_effects]


def _conditions(session: Session) -> dict[str, str]:
    """What each of the rule files' conditions does, by its name."""
    return {name: text for game in declared_games(session) for name, text in game.play.conditions.items()}


def _effect_names(scope: SessionScope) -> list[Choice]:
    in_use = [effect.name for who in scope.session.cast.values() for effect in who.effects]
    names = [*in_use, *scope.session.chronicle.effects, *COMMON_EFFECTS]
    for rules in _effect_rules(scope.session):
        names = rules.names(names)
    conditions = _conditions(scope.session)
    return [Choice(name, conditions.get(name, "")) for name in dict.fromkeys([*conditions, *names])]


def _replaced(old: Effect, new: Effect) -> str:
    if (old.rounds, old.secret, old.damage, old.mod) == (new.rounds, new.secret, new.damage, new.mod):
        return ""
    left = f"{counted(old.rounds, 'round')} left" if old.rounds else "no limit"
    which = "a secret one" if old.secret else "one"
    if old.mod:
        which += f" of {signed(old.mod)}"
    return f" It replaces {which} with {left}."


class SetEffect(Action):
    """Put an effect on characters, for some rounds or until it is cleared.

    It counts down when its anchor's turn starts: whoever has the marker now, unless you name another.
    With 0 rounds and `until=end` it ends with the turn in progress. `mod=` joins every roll that they make.
    """

    verb = "effect"
    also_called = (
        "condition, status, stunned, prone, floor, knocked down, poison, "
        "bleeding, on fire, surprised, blind, grappled, buff, bonus, penalty"
    )
    area = "Health"
    key = "e"
    apt = (
        Apt("done to", 3, "Effect on {who}", "effect", in_a_fight),
        Apt("done to", 5, "Effect on {who}", "effect"),
    )
    title = "Add effect"
    form_order = ("who", "name", "rounds", "secret", "mod")
    who: Whom
    name: Annotated[str, Arg("stunned, prone … or anything", _effect_names, open=True, title="Effect")]
    rounds: Annotated[
        str | None,
        Arg("a number or dice; blank until cleared", syntax=Syntax(dice=True)),
    ] = None
    mod: Annotated[
        Number,
        Opt(
            "added to their every roll, such as +1 or -10",
            suggest=mod_now,
            title="Modifier",
            syntax=Syntax(parse=sum_of_numbers),
            form=OnForm(signs_from=("secret",)),
        ),
    ] = 0
    of: Annotated[
        str | None,
        Opt(
            "whose turns count it down",
            cast_names,
            label="ANCHOR",
            title="Counted by",
            form=OnForm(rare=True),
        ),
    ] = None
    until: Annotated[
        Literal["start", "end"],
        Opt("which end of the anchor's turn", title="Ends at", form=OnForm(rare=True)),
    ] = "start"
    on: OnTrack = None
    secret: Annotated[bool, Opt("kept from the players", suggest=is_secret_now)] = False
    damage: Annotated[
        str | None,
        Opt(
            "falls due as each of their turns starts",
            suggest=part_now("damage"),
            label="DICE",
            title="Damage",
            syntax=Syntax(dice=True, is_damage=True),
            form=OnForm(rare=True),
        ),
    ] = None
    level: Annotated[
        Positive | None,
        Opt(
            "of a condition that has levels",
            form=OnForm(offered=lambda session: bool(_conditions(session)), rare=True),
        ),
    ] = None
    roll: Totals = []

    def dot_track(self) -> TrackName | None:
        return self.on

    def apply(self, draft: SessionDraft) -> None:
        group = [who for who in draft.everyone(self.who) if not self._is_taken_by_a_game(draft, who)]
        if not group and draft.lines:
            return
        for lot, roll in roll_lots(draft, group, self.roll):
            rounds, working = draft.roll_shown(self.rounds, roll) if self.rounds else (None, "")
            for who in lot:
                self._put_on(draft, who, rounds, working)
        known = draft.session.chronicle.effects
        if fold(self.name) not in map(fold, (*known, *COMMON_EFFECTS, *_conditions(draft.session))):
            draft.edit(draft.session.chronicle).effects = [self.name, *known][:MOST_REMEMBERED]

    def _is_taken_by_a_game(self, draft: SessionDraft, who: Member) -> bool:
        """Let a game do what the name stands for. With terms of its own, it is the GM's effect."""
        if self.rounds or self.mod or self.damage or self.secret:
            return False
        return any(rules.take(draft, who, self.name) for rules in _effect_rules(draft.session))

    def _put_on(self, draft: SessionDraft, who: Member, rounds: int | None, working: str) -> None:
        damage = checked_damage(draft.session, self.damage) if self.damage else None
        effect = Effect(name=self.name, secret=self.secret, damage=damage, mod=self.mod)
        if self.level:
            effect.level = self.level
        elif present := who.effect(self.name):
            effect.level = present.level
        if rounds is not None:
            check_rounds(rounds, self.until)
            effect.until = self.until
            effect.track = self.on or default_track(draft.session)
            anchor = draft.who(self.of) if self.of else None
            start_counting(draft, effect, who, rounds, anchor)

        draft.mind_namesakes(f"effect on {who.name}", self.name, (other.name for other in who.effects))
        old = effects.put_on(draft, who, effect)
        replaces = _replaced(old, effect) if old else ""
        terms = terms_in_words(draft, effect, rounds, working)
        draft.say(f"{who.name}: {effect.with_level}{terms}.{replaces}")


def _clearable_names(who: Member) -> list[str]:
    return list(dict.fromkeys(mark.name for mark in who.marks() if mark.clear))


def _clearable(scope: SessionScope) -> list[str]:
    who = scope.who()
    return _clearable_names(who) if who else []


def _only_clearable(scope: SessionScope) -> str:
    names = _clearable(scope)
    return names[0] if len(names) == 1 else ""


class Clear(Action):
    """Take off an effect, or a mark that a game has left."""

    verb = "clear"
    also_called = "remove condition, end effect, stand up, get up, recover from stun"
    area = "Health"
    key = "c"
    panel = "order handicaps"
    title = "Clear effect"
    who: Whom
    name: Annotated[str, Arg("what to take off", _clearable, _only_clearable, title="Effect")]

    def apply(self, draft: SessionDraft) -> None:
        group = draft.everyone(self.who, benched=True)
        bearers = [who for who in group if matching(self.name, _clearable_names(who), str)] or group
        for who in bearers:
            known = _clearable_names(who)
            injuries = {mark.name for mark in who.marks() if mark.is_injury}
            meant = [name for name in matching(self.name, known, str) if name not in injuries]
            name = pick(self.name, meant or known, f"effect or mark on {who.name} called")
            effects.take_off(draft, who, name)
            draft.say(f"{who.name}: {name} cleared.")


def effects_fall_due(draft: SessionDraft, event: Event) -> None:
    """As someone's first turn of the round starts, the damage of each of their effects falls due."""
    if isinstance(event, TurnStarted) and event.first:
        for effect in draft.cast[event.who].effects:
            if effect.damage:
                fall_due(draft, event.who, effect.name, damage=effect.damage, effect=effect.name)
