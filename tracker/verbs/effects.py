"""Putting effects on characters, and taking them off."""

from typing import Annotated, Literal

from tracker.core import effects
from tracker.core.base_session import default_track, track_of
from tracker.core.character import Due, Effect, TrackName
from tracker.core.command import Action, Arg, Choice, Opt, Totals, Whom, cast_names, roll_lots
from tracker.core.dues import fall_due
from tracker.core.effects import COMMON_EFFECTS, rounds_behind
from tracker.core.errors import Refusal, about
from tracker.core.events import Event, TurnStarted
from tracker.core.formulas import parse_dice
from tracker.core.names import fold, matching, pick
from tracker.core.turns import spokesman
from tracker.core.words import counted
from tracker.session import Member, SessionDraft, SessionScope
from tracker.verbs.order import OnTrack


def _effect_names(scope: SessionScope) -> list[Choice]:
    in_use = [effect.name for who in scope.session.cast.values() for effect in who.effects]
    return [
        Choice(name) for name in dict.fromkeys([*in_use, *scope.session.chronicle.effects, *COMMON_EFFECTS])
    ]


def _replaced(old: Effect, new: Effect) -> str:
    if (old.rounds, old.secret, old.damage) == (new.rounds, new.secret, new.damage):
        return ""
    left = f"{counted(old.rounds, 'round')} left" if old.rounds else "no limit"
    return f" It replaces {'a secret one' if old.secret else 'one'} with {left}."


class SetEffect(Action):
    """Put an effect on characters, for some rounds or until it is cleared.

    It counts down when its anchor's turn starts: whoever has the marker now, unless you name another.
    With 0 rounds and `until=end` it ends with the turn in progress.
    """

    verb, area, key = "effect", "Health", "e"
    title = "Add effect"
    who: Whom
    name: Annotated[str, Arg("stunned, prone … or anything", _effect_names, open=True, title="Effect")]
    rounds: Annotated[str | None, Arg("a number or dice; blank until cleared", dice=True)] = None
    of: Annotated[
        str | None,
        Opt("whose turns count it down", cast_names, label="ANCHOR", title="Counted by", rare=True),
    ] = None
    until: Annotated[
        Literal["start", "end"], Opt("which end of the anchor's turn", title="Ends at", rare=True)
    ] = "start"
    on: OnTrack = None
    secret: Annotated[bool, Opt("kept from the players")] = False
    damage: Annotated[
        str | None,
        Opt(
            "falls due as each of their turns starts",
            dice=True,
            label="DICE",
            title="Damage each turn",
            rare=True,
        ),
    ] = None
    roll: Totals = []

    def dot_track(self) -> TrackName | None:
        return self.on

    def apply(self, draft: SessionDraft) -> None:
        for lot, roll in roll_lots(draft, draft.everyone(self.who), self.roll):
            rounds, working = draft.roll_shown(self.rounds, roll) if self.rounds else (None, "")
            if rounds is not None and rounds < (0 if self.until == "end" else 1):
                fix = "Leave the rounds out for no limit, or give 0 until=end for this turn alone."
                raise Refusal(f"An effect lasts 1 round or more. {fix}", "rounds")
            for who in lot:
                self._put_on(draft, who, rounds, working)
        known = draft.session.chronicle.effects
        if fold(self.name) not in map(fold, (*known, *COMMON_EFFECTS)):
            draft.edit(draft.session.chronicle).effects = [self.name, *known[:49]]

    def _put_on(self, draft: SessionDraft, who: Member, rounds: int | None, working: str) -> None:
        if self.damage:
            with about("damage"):
                parse_dice(self.damage)
        effect, lasts = Effect(name=self.name, secret=self.secret, damage=self.damage or None), ""
        if rounds == 0:
            lasts = f" until {self._end_with_this_turn(draft, effect).name}'s turn ends"
        elif rounds:
            anchor = self._anchor(draft, effect, who)
            effect.rounds, effect.until = rounds, self.until
            lasts = f" for {counted(rounds, 'round')}{working}, to the {self.until} of {anchor.name}'s turn"
        draft.mind_namesakes(f"effect on {who.name}", self.name, (other.name for other in who.effects))
        old = effects.put_on(draft, who, effect)
        harm = f", for {self.damage} damage as each of their turns starts" if self.damage else ""
        draft.say(f"{who.name}: {self.name}{lasts}{harm}.{_replaced(old, effect) if old else ''}")

    def _end_with_this_turn(self, draft: SessionDraft, effect: Effect) -> Member:
        effect.track = self.on or default_track(draft.session)
        track = track_of(draft.session, effect.track or "init")
        acting = [s for s in track.sharing(track.holder) if not self.of or s.who == draft.who(self.of).id]
        if not (seat := spokesman(draft, acting)):
            raise Refusal(
                "0 rounds is the turn in progress, and that is nobody's, or not the anchor's. Give 1.",
                "rounds",
            )
        effect.rounds, effect.until, effect.anchor = 1, "end", seat.who
        effect.counted = (seat.held or track.round) - 1
        return draft.cast[seat.who]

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
    title = "Clear effect"
    who: Whom
    name: Annotated[str, Arg("what to take off", _clearable, _only_clearable, title="Effect")]

    def apply(self, draft: SessionDraft) -> None:
        group = draft.everyone(self.who, benched=True)
        bearers = [who for who in group if matching(self.name, who.clearable(), str)] or group
        for who in bearers:
            known = dict.fromkeys(who.clearable())
            meant = [name for name in matching(self.name, known, str) if name not in who.injuries()]
            name = pick(self.name, meant or known, f"effect or mark on {who.name} called")
            effects.take_off(draft, who, name)
            draft.say(f"{who.name}: {name} cleared.")


def effects_fall_due(draft: SessionDraft, event: Event) -> None:
    if isinstance(event, TurnStarted) and event.first:
        for effect in draft.cast[event.who].effects:
            if effect.damage:
                fall_due(draft, event.who, Due(name=effect.name, damage=effect.damage, effect=effect.name))
