"""Damage, healing and effects."""

from typing import Annotated, Literal

from tracker.core.base_session import default_track, track_of
from tracker.core.character import Effect, TrackName
from tracker.core.command import Action, Arg, Choice, Opt, Totals, Whom, cast_names, share_rolls
from tracker.core.dice import parse_dice
from tracker.core.draft import Offer
from tracker.core.effects import COMMON_EFFECTS, rounds_behind
from tracker.core.errors import Missing, Refusal
from tracker.core.names import exactly, fold, matching, pick
from tracker.core.words import counted, number, quoted
from tracker.session import Member, SessionDraft, SessionScope
from tracker.verbs.cast import knockout, names_of
from tracker.verbs.order import OnTrack

Amount = Annotated[str, Arg("a number, or dice rolled once for all")]


def _amount(draft: SessionDraft, text: str, roll: int | None) -> tuple[int, str]:
    total, working = draft.roll_shown(text, roll)
    if total < 0 and not parse_dice(text).pools:
        raise Refusal("An amount is 0 or more. Use hurt to lower health and heal to raise it.", "amount")
    return max(total, 0), working


def _lots(
    draft: SessionDraft, group: list[Member], rolls: list[int]
) -> list[tuple[list[Member], int | None]]:
    """Who shares each roll: everyone, unless a roll was typed for each."""
    if len(rolls) < 2:
        return [(group, rolls[0] if rolls else None)]
    return [([who], roll) for who, roll in share_rolls(draft, group, rolls)]


def _health(who: Member) -> int:
    if who.health is None:
        raise Missing(who.name, "HP", f"set {quoted(who.name)} hp=…")
    return who.health


def _change(who: Member, hp: int) -> str:
    old, who.hp = _health(who), hp
    return f"{number(old)} → {number(hp)}" + ("" if who.full_health is None else f" of {who.full_health}")


def _healed(who: Member, amount: int) -> int:
    healed = _health(who) + amount
    return healed if who.full_health is None else max(min(healed, who.full_health), _health(who))


class Hurt(Action):
    """Deal damage to one or several characters."""

    verb, area, key = "hurt", "Health", "d"
    who: Whom
    amount: Amount
    roll: Totals = []

    def apply(self, draft: SessionDraft) -> None:
        group = draft.everyone(self.who)
        for lot, roll in _lots(draft, group, self.roll):
            amount, working = _amount(draft, self.amount, roll)
            results = (f"{who.name} {_change(who, _health(who) - amount)}" for who in lot)
            draft.say(f"{amount} damage{working}: {'; '.join(results)}.")
        draft.offer = knockout(group)


class Heal(Action):
    """Give health back, up to the maximum."""

    verb, area, key = "heal", "Health", "h"
    who: Whom
    amount: Amount
    roll: Totals = []

    def apply(self, draft: SessionDraft) -> None:
        group = draft.everyone(self.who, benched=True)
        for lot, roll in _lots(draft, group, self.roll):
            amount, working = _amount(draft, self.amount, roll)
            results = (f"{who.name} {_change(who, _healed(who, amount))}" for who in lot)
            draft.say(f"{amount} healing{working}: {'; '.join(results)}.")
        if up := [who for who in group if _health(who) > 0 and who.out and not who.benched]:
            draft.offer = Offer(f"bring back {names_of(up)}", "in " + ",".join(quoted(w.name) for w in up))


def _effect_names(scope: SessionScope) -> list[Choice]:
    in_use = [effect.name for who in scope.session.cast.values() for effect in who.effects]
    return [
        Choice(name) for name in dict.fromkeys([*in_use, *scope.session.chronicle.effects, *COMMON_EFFECTS])
    ]


def _replaced(old: Effect, new: Effect) -> str:
    if (old.rounds, old.secret) == (new.rounds, new.secret):
        return ""
    left = f"{counted(old.rounds, 'round')} left" if old.rounds else "no limit"
    return f" It replaces {'a secret one' if old.secret else 'one'} with {left}."


class SetEffect(Action):
    """Put an effect on characters, for some rounds or until it is cleared.

    It counts down when its anchor's turn starts: whoever has the marker now, unless you name another.
    """

    verb, area, key = "effect", "Health", "e"
    who: Whom
    name: Annotated[str, Arg("stunned, prone … or anything", _effect_names, open=True)]
    rounds: Annotated[str | None, Arg("a number or dice; blank until cleared")] = None
    of: Annotated[str | None, Opt("whose turns count it down", cast_names, label="ANCHOR")] = None
    until: Annotated[Literal["start", "end"], Opt("which end of the anchor's turn")] = "start"
    on: OnTrack = None
    secret: Annotated[bool, Opt("kept from the players")] = False
    roll: Totals = []

    def dot_track(self) -> TrackName | None:
        return self.on

    def apply(self, draft: SessionDraft) -> None:
        for lot, roll in _lots(draft, draft.everyone(self.who), self.roll):
            rounds, working = draft.roll_shown(self.rounds, roll) if self.rounds else (None, "")
            if rounds is not None and rounds < 1:
                raise Refusal("An effect lasts 1 round or more. Leave the rounds out for no limit.", "rounds")
            for who in lot:
                self._put_on(draft, who, rounds, working)
        known = draft.session.chronicle.effects
        if fold(self.name) not in map(fold, (*known, *COMMON_EFFECTS)):
            draft.edit(draft.session.chronicle).effects = [self.name, *known[:49]]

    def _put_on(self, draft: SessionDraft, who: Member, rounds: int | None, working: str) -> None:
        effect, lasts = Effect(name=self.name, secret=self.secret), ""
        if rounds:
            anchor = self._anchor(draft, effect, who)
            effect.rounds, effect.until = rounds, self.until
            lasts = f" for {counted(rounds, 'round')}{working}, to the {self.until} of {anchor.name}'s turn"
        draft.mind_namesakes(f"effect on {who.name}", self.name, (other.name for other in who.effects))
        old = exactly(self.name, who.effects)
        who.effects = [*(other for other in who.effects if other is not old), effect]
        draft.say(f"{who.name}: {self.name}{lasts}.{_replaced(old, effect) if old else ''}")
        if not self.secret and (not old or old.secret):
            draft.tell(f"{who.public_name}: {self.name}.", who)

    def _anchor(self, draft: SessionDraft, effect: Effect, bearer: Member) -> Member:
        effect.track = self.on or default_track(draft.session)
        track = track_of(draft.session, effect.track) if effect.track else None
        anchor = draft.who(self.of) if self.of else draft.cast[track.turn] if track and track.turn else bearer
        effect.anchor, effect.counted = anchor.id, rounds_behind(track, anchor) if track else 0
        return anchor


def _clearable(scope: SessionScope) -> list[str]:
    who = scope.who()
    return who.clearable() if who else []


def _only_clearable(scope: SessionScope) -> str:
    names = _clearable(scope)
    return names[0] if len(names) == 1 else ""


class Clear(Action):
    """Take off an effect, or a mark that a game has left."""

    verb, area, key, panel = "clear", "Health", "c", "order handicaps"
    who: Whom
    name: Annotated[str, Arg("what to take off", _clearable, _only_clearable)]

    def apply(self, draft: SessionDraft) -> None:
        group = draft.everyone(self.who, benched=True)
        bearers = [who for who in group if matching(self.name, who.clearable(), str)] or group
        for who in bearers:
            name = pick(self.name, dict.fromkeys(who.clearable()), f"effect or mark on {who.name} called")
            effect = exactly(name, who.effects)
            who.clear(name)
            draft.say(f"{who.name}: {name} cleared.")
            if effect and not effect.secret and not who.benched:
                draft.tell(f"{who.public_name}: {name} has ended.", who)
