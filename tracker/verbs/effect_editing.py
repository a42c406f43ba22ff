"""Changing an effect that someone has."""

from typing import Annotated, Literal

from tracker.core.coerce import sum_of_numbers
from tracker.core.commands.arguments import Arg, Opt, Syntax
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Who, cast_names
from tracker.core.errors import Refusal, about
from tracker.core.names import named
from tracker.core.sheet import effects
from tracker.core.stored.base_session import default_track, find_one
from tracker.core.stored.character import Effect, TrackName
from tracker.ruleset import games_of
from tracker.session import Member, Session, SessionDraft, SessionScope
from tracker.verbs.effect_terms import checked_damage, effects_named, is_secret_now, mod_now, part_now
from tracker.verbs.effect_timing import check_rounds, start_counting, terms_in_words


def _own_effects(scope: SessionScope) -> list[str]:
    who = scope.who()
    return [effect.name for effect in who.effects] if who else []


def _only_effect(scope: SessionScope) -> str:
    names = _own_effects(scope)
    return names[0] if len(names) == 1 else ""


def _anchor_now(scope: SessionScope) -> str:
    anchor = scope.session.cast.get(part_now("anchor")(scope))
    return anchor.name if anchor else ""


def _secrecy_now(scope: SessionScope) -> str:
    if not effects_named(scope):
        return ""
    return is_secret_now(scope) or "no"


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
            suggest=part_now("rounds"),
            title="Rounds left",
            syntax=Syntax(dice=True),
        ),
    ] = None
    mod: Annotated[
        str | None, Opt("added to their every roll; blank for none", suggest=mod_now, title="Modifier")
    ] = None
    secret: Annotated[bool | None, Opt("kept from the players", suggest=_secrecy_now, label="yes|no")] = None
    damage: Annotated[
        str | None,
        Opt(
            "falls due as each of their turns starts; blank for none",
            suggest=part_now("damage"),
            label="DICE",
            title="Damage",
            syntax=Syntax(dice=True, is_damage=True),
        ),
    ] = None
    of: Annotated[
        str | None,
        Opt("whose turns count it down", cast_names, _anchor_now, label="ANCHOR", title="Counted by"),
    ] = None
    until: Annotated[
        Literal["start", "end"] | None,
        Opt("which end of the anchor's turn", suggest=part_now("until"), title="Ends at"),
    ] = None
    on: Annotated[
        TrackName | None,
        Opt("which order", lambda scope: games_of(scope.session).tracks, part_now("track"), title="Order"),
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
            effect.damage = checked_damage(draft.session, self.damage) if self.damage else None

        rounds, working = self._rounds(draft, old)
        says_how_to_count = self.of or self.on or self.until == "end"
        if says_how_to_count and rounds is None and not old.rounds:
            raise Refusal(f"{old.name} has no rounds to count. Give it some too.", "rounds")
        if rounds is None:
            # Made afresh, so that nothing is left of how it was counted.
            effect = Effect(name=effect.name, secret=effect.secret, damage=effect.damage, mod=effect.mod)
            effect.level = old.level
        else:
            self._time(draft, effect, who, rounds)

        # It keeps its place among their effects.
        place = who.effects.index(old)
        effects.put_on(draft, who, effect)
        just_added = who.effects.pop()
        who.effects.insert(place, just_added)
        secrecy = _secrecy_in_words(old, effect)
        terms = terms_in_words(draft, effect, rounds, working)
        draft.say(f"{who.name}: {effect.with_level}{terms}. It is {secrecy}.")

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
