"""Putting effects on characters, changing them, and taking them off."""

from typing import Annotated, Literal

from tracker.core.coerce import sum_of_numbers, to_text
from tracker.core.commands.apt import Apt, in_a_fight
from tracker.core.commands.arguments import Arg, Choice, OnForm, Opt, Suggest, Syntax
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Totals, Who, Whom, cast_names
from tracker.core.commands.events import Event, TurnStarted
from tracker.core.commands.rolls import roll_lots
from tracker.core.errors import Refusal, about
from tracker.core.manifest.hooks import EffectRules
from tracker.core.model import Number, Positive
from tracker.core.names import fold, matching, named, pick
from tracker.core.sheet import effects
from tracker.core.sheet.dues import fall_due
from tracker.core.sheet.effects import COMMON_EFFECTS
from tracker.core.stored.base_session import default_track, find_one
from tracker.core.stored.character import Effect, TrackName
from tracker.core.words import counted, signed
from tracker.ruleset import declared_games, games_of
from tracker.session import Member, Session, SessionDraft, SessionScope
from tracker.verbs.effect_timing import check_rounds, start_counting, terms_in_words
from tracker.verbs.health import check_damage
from tracker.verbs.order import OnTrack

MOST_REMEMBERED = 50
"""Of the effects that a table has made up, for completion."""


def _effect_rules(session: Session) -> list[EffectRules]:
    return [game.play.load_effects() for game in games_of(session).games if game.play.load_effects]


def _conditions(session: Session) -> dict[str, str]:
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


def _present(scope: SessionScope) -> list[Effect]:
    """The effect that a form names, on each of its characters who has it."""
    name = scope.values.get("name", "")
    one = scope.who()
    group = [one] if one else scope.group()
    found = (who.effect(name) for who in group)
    return [effect for effect in found if effect]


def _has_now(part: str) -> Suggest:
    """Suggests that part of the effect, if all who have it agree."""

    def suggest(scope: SessionScope) -> str:
        texts = {to_text(getattr(effect, part)) for effect in _present(scope)}
        return texts.pop() if len(texts) == 1 else ""

    return suggest


def _is_secret_now(scope: SessionScope) -> str:
    return "yes" if any(effect.secret for effect in _present(scope)) else ""


def _mod_now(scope: SessionScope) -> str:
    mods = {effect.mod for effect in _present(scope)}
    mod = mods.pop() if len(mods) == 1 else 0
    return f"{mod:+}" if mod else ""


def _checked_damage(session: Session, text: str) -> str:
    with about("damage"):
        parts = check_damage(session, text)
    if any(dice.highest < (1 if dice.terms else 0) for dice in parts):
        fix = "Give more than 0. For healing each turn, leave the damage out and use heal."
        raise Refusal(f"{text} could never be dealt as damage. {fix}", "damage")
    return text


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
    rounds: Annotated[str | None, Arg("a number or dice; blank until cleared", syntax=Syntax(dice=True))] = (
        None
    )
    mod: Annotated[
        Number,
        Opt(
            "added to their every roll, such as +1 or -10",
            suggest=_mod_now,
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
    secret: Annotated[bool, Opt("kept from the players", suggest=_is_secret_now)] = False
    damage: Annotated[
        str | None,
        Opt(
            "falls due as each of their turns starts",
            suggest=_has_now("damage"),
            label="DICE",
            title="Damage",
            syntax=Syntax(dice=True),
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
        damage = _checked_damage(draft.session, self.damage) if self.damage else None
        effect = Effect(name=self.name, secret=self.secret, damage=damage, mod=self.mod)
        effect.level = self.level or getattr(who.effect(self.name), "level", 1)
        if rounds is not None:
            check_rounds(rounds, self.until)
            effect.until = self.until
            effect.track = self.on or default_track(draft.session)
            anchor = draft.who(self.of) if self.of else None
            start_counting(draft, effect, who, rounds, anchor)

        draft.mind_namesakes(f"effect on {who.name}", self.name, (other.name for other in who.effects))
        old = effects.put_on(draft, who, effect)
        replaces = _replaced(old, effect) if old else ""
        draft.say(
            f"{who.name}: {effect.with_level}{terms_in_words(draft, effect, rounds, working)}.{replaces}"
        )


def _own_effects(scope: SessionScope) -> list[str]:
    who = scope.who()
    return [effect.name for effect in who.effects] if who else []


def _only_effect(scope: SessionScope) -> str:
    names = _own_effects(scope)
    return names[0] if len(names) == 1 else ""


def _anchor_now(scope: SessionScope) -> str:
    anchor = scope.session.cast.get(_has_now("anchor")(scope))
    return anchor.name if anchor else ""


def _secrecy_now(scope: SessionScope) -> str:
    if not _present(scope):
        return ""
    return _is_secret_now(scope) or "no"


def _secrecy_in_words(old: Effect, new: Effect) -> str:
    if new.secret:
        return "secret"
    return "no longer secret" if old.secret else "not secret"


class EditEffect(Action):
    """Change an effect that someone has. What is left out stays as it is."""

    verb = "reeffect"
    area = "Health"
    title = "Edit effect"
    form_order = ("who", "name", "rounds", "secret", "damage", "of", "until", "on", "mod")
    who: Who
    name: Annotated[str, Arg("one of their effects", _own_effects, _only_effect, title="Effect")]
    rounds: Annotated[
        str | None,
        Opt(
            "a number or dice; blank until cleared",
            suggest=_has_now("rounds"),
            title="Rounds left",
            syntax=Syntax(dice=True),
        ),
    ] = None
    mod: Annotated[
        str | None, Opt("added to their every roll; blank for none", suggest=_mod_now, title="Modifier")
    ] = None
    secret: Annotated[bool | None, Opt("kept from the players", suggest=_secrecy_now, label="yes|no")] = None
    damage: Annotated[
        str | None,
        Opt(
            "falls due as each of their turns starts; blank for none",
            suggest=_has_now("damage"),
            label="DICE",
            title="Damage",
            syntax=Syntax(dice=True),
        ),
    ] = None
    of: Annotated[
        str | None,
        Opt("whose turns count it down", cast_names, _anchor_now, label="ANCHOR", title="Counted by"),
    ] = None
    until: Annotated[
        Literal["start", "end"] | None,
        Opt("which end of the anchor's turn", suggest=_has_now("until"), title="Ends at"),
    ] = None
    on: Annotated[
        TrackName | None,
        Opt("which order", lambda scope: games_of(scope.session).tracks, _has_now("track"), title="Order"),
    ] = None

    @classmethod
    def unavailable(cls, session: Session) -> str:
        if any(who.effects for who in session.cast.values()):
            return ""
        return "Nobody has an effect. Add one with: effect WHO NAME"

    def dot_track(self) -> TrackName | None:
        return self.on

    def apply(self, draft: SessionDraft) -> None:
        who = draft.who(self.who, benched=True)
        with about("name"):
            old = named(self.name, who.effects, f"effect on {who.name} called")
        effect = old.model_copy()
        if self.secret is not None:
            effect.secret = self.secret
        if self.mod is not None:
            with about("mod"):
                effect.mod = sum_of_numbers(self.mod) if self.mod else 0
        if self.damage is not None:
            effect.damage = _checked_damage(draft.session, self.damage) if self.damage else None

        rounds, working = self._rounds(draft, old)
        says_how_to_count = self.of or self.on or self.until == "end"
        if says_how_to_count and rounds is None and not old.rounds:
            raise Refusal(f"{old.name} has no rounds to count. Give it some too.", "rounds")
        if rounds is None:
            effect = Effect(name=effect.name, secret=effect.secret, damage=effect.damage, mod=effect.mod)
            effect.level = old.level
        else:
            self._time(draft, effect, who, rounds)

        # It keeps its place among their effects.
        place = who.effects.index(old)
        effects.put_on(draft, who, effect)
        who.effects.insert(place, who.effects.pop())
        secrecy = _secrecy_in_words(old, effect)
        draft.say(
            f"{who.name}: {effect.name}{terms_in_words(draft, effect, rounds, working)}. It is {secrecy}."
        )

    def _rounds(self, draft: SessionDraft, old: Effect) -> tuple[int | None, str]:
        if self.rounds is None:
            return old.rounds, ""
        with about("rounds"):
            return draft.roll_shown(self.rounds) if self.rounds else (None, "")

    def _time(self, draft: SessionDraft, effect: Effect, bearer: Member, rounds: int) -> None:
        """Give it its rounds. The count goes on from where it stands, unless what counts it has changed."""
        with about("of"):
            anchor = find_one(draft.session, draft.cast, self.of, self.on) if self.of else None
        anchor = anchor or draft.cast.get(effect.anchor or "")
        until = self.until or effect.until
        track = self.on or effect.track
        check_rounds(rounds, until)

        is_same_anchor = anchor is None or anchor.id == effect.anchor
        is_same_count = is_same_anchor and until == effect.until and track == effect.track
        if effect.rounds and rounds and is_same_count:
            effect.rounds = rounds
            return
        effect.until = until
        effect.track = track or default_track(draft.session)
        start_counting(draft, effect, bearer, rounds, anchor)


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
