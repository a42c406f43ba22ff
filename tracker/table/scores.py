"""Getting a place on the init or wit track."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, NamedTuple

from tracker.core import turns
from tracker.core.coerce import from_text, percentile
from tracker.core.command import Action, Arg, Choice, Opt, SharedRolls, Whom, share_rolls
from tracker.core.draft import need
from tracker.core.errors import Refusal
from tracker.core.events import Event, Settled
from tracker.core.table import TRACK_TITLES, track_of
from tracker.core.track import Seat
from tracker.core.words import listed, number
from tracker.session import Member, SessionDraft, SessionScope

Scored = Literal["init", "wit"]
STATS: dict[Scored, tuple[str, str]] = {"init": ("speed", "Speed"), "wit": ("mind", "Mind")}


class Score(NamedTuple):
    value: float
    working: str = ""
    failed: bool = False


def ways(_: SessionScope) -> list[Choice]:
    return [
        Choice("auto", "rolled as the sheet allows"),
        Choice("take", "the Unknown Armies skill"),
        Choice("roll", "d100 against the stat"),
    ]


def _skill(who: Member, track: Scored) -> int | None:
    return who.initiative_skill if track == "init" else who.wit_skill


def score_for(draft: SessionDraft, track: Scored, who: Member, how: str, typed: int | None) -> Score:
    """`how` is a number, dice, `take`, `roll`, `auto`, a called d100 such as `r41`, or a failure: `81f`."""
    how, (stat, label) = how.strip().lower(), STATS[track]
    if how == "auto":
        if track == "wit" or who.speed is not None or typed is not None:
            how = "roll"
        elif who.speed_level is not None:
            return Score(who.speed_level, " (Basic Speed)")
        else:
            how = draft.session.rules.init_dice
    if how in ("t", "take"):
        skill = _skill(who, track)
        return Score(need(who, stat, label) if skill is None else skill, " (taken)")
    if called := re.fullmatch(r"r(?:oll)?[ =]?([0-9]{1,4})?", how):
        rating = need(who, stat, label)
        roll = draft.roll("d100", percentile(called[1]) if called[1] else typed)
        return Score(
            roll, f" ({'failed' if roll > rating else 'rolled'} against {label} {rating})", roll > rating
        )
    if re.fullmatch(r"[0-9]{1,3}f", how):
        return Score(draft.roll("d100", percentile(how[:-1])), " (failed)", True)
    if "." in how:
        return Score(from_text(float, how))
    return Score(*draft.roll_shown(how, typed))


def _tie_breaks(who: Member | None, track: Scored) -> tuple[int, int, int]:
    if who is None:
        return 0, 0, 0
    dx = who.dx if track == "init" else None
    return _skill(who, track) or 0, getattr(who, STATS[track][0]) or 0, dx or 0


def _place(draft: SessionDraft, name: Scored, seat: Seat) -> None:
    track = draft.track(name)
    track.seats = [other for other in track.seats if other.who != seat.who]
    track.place(
        seat, lambda s: (not s.failed, s.score or 0, *_tie_breaks(draft.cast.get(s.who), name), -s.joined)
    )


def break_ties_again(draft: SessionDraft, event: Event) -> None:
    """A skill or a stat may be filled in only after the scores."""
    for key in list(draft.involved) if isinstance(event, Settled) else ():
        for name in STATS:
            track = track_of(draft.session, name)
            changed = _tie_breaks(draft.cast.get(key), name) != _tie_breaks(draft.before.cast.get(key), name)
            if changed and (seat := track.seat(key)):
                tied = [
                    other
                    for other in track.present
                    if (other.score, other.failed) == (seat.score, seat.failed)
                ]
                if tied[1:] and not any(other.by_hand for other in tied):
                    _place(draft, name, seat.model_copy())


def seat_all(
    draft: SessionDraft,
    name: Scored,
    calls: Iterable[tuple[Member, str]],
    typed: int | list[int] | None = None,
) -> None:
    """`typed` is one real roll for all, or one each."""
    track, placed = draft.track(name), []
    rolls = [typed] if isinstance(typed, int) else typed or []
    for (who, how), roll in share_rolls(draft, list(calls), rolls, one_for_all=True):
        score = score_for(draft, name, who, how, roll)
        seat = track.seat(who.id)
        newcomer = seat is None
        seat = seat or Seat(who=who.id, joined=max((s.joined for s in track.seats), default=-1) + 1)
        seat.score, seat.failed, seat.by_hand = score.value, score.failed, False
        _place(draft, name, seat)
        late = newcomer and track.above_marker(who.id)
        if late and who.id not in track.done:
            track.done.append(who.id)
        placed.append(f"{who.name} {number(score.value)}{score.working}{', from next round' if late else ''}")
    draft.say(f"{TRACK_TITLES[name]}: {'; '.join(placed)}.")
    turns.revive(draft, name)


class Init(Action):
    """Give characters a place in the initiative order, or a new score.

    With no score: d100 against Speed if they have one, else their Basic Speed, else the `init_dice` setting.
    """

    verb, area, key, panel = "init", "Order", "j", "order"
    track: ClassVar[Scored] = "init"
    who: Whom
    score: Annotated[str | None, Arg("a number, dice, take or roll; blank rolls", ways, open=True)] = None
    roll: SharedRolls = []

    def dot_track(self) -> Scored:
        return self.track

    def apply(self, draft: SessionDraft) -> None:
        calls = [(who, self.score or "auto") for who in draft.everyone(self.who)]
        seat_all(draft, self.track, calls, self.roll)


class Wit(Init):
    """Give characters a place in the Wit order, or a new score. With no score: d100 against Mind."""

    verb, key, track = "wit", "J", "wit"


def _rolled_if_blank(who: Member, track: Scored, seated: bool) -> bool:
    return not (who.pc or seated or who.out) and (track == "init" or who.mind is not None)


def _callable(cast: Iterable[Member]) -> list[Member]:
    return sorted((who for who in cast if not who.benched and not who.descendant), key=lambda who: not who.pc)


def _call_rows(scope: SessionScope) -> Iterator[tuple[str, str, str]]:
    track: Scored = "wit" if scope.values.get("on", "").lower().startswith("w") else "init"
    for who in _callable(scope.session.cast.values()):
        seat = track_of(scope.session, track).seat(who.id)
        blank = "blank rolls; - leaves out" if _rolled_if_blank(who, track, False) else "blank leaves out"
        stat, label = STATS[track]
        rating = getattr(who, stat)
        how = (
            ""
            if rating is None
            else f"r41 is a d100 against {label} {rating}; take is {_skill(who, track)}; "
        )
        yield who.name, "", how + (f"blank keeps {number(seat.score or 0)}" if seat else blank)


class Rollcall(Action):
    """Enter the whole table's scores in one pass; NPCs left blank are rolled.

    A score is a number, dice, `take`, `roll`, or a called d100 such as `r41`. A `-` leaves that NPC out.
    """

    verb, area, key = "rollcall", "Order", "i"
    scores: Annotated[
        dict[str, str],
        Arg(
            "a number, dice, take, roll, or r41 for a called d100",
            lambda scope: [who.name for who in _callable(scope.session.cast.values())],
            shape="pairs",
            label="WHO=SCORE",
            rows=_call_rows,
            in_turn=True,
        ),
    ] = {}
    on: Annotated[Scored, Opt("which order", suggest=lambda _: "init")] = "init"

    def apply(self, draft: SessionDraft) -> None:
        calls = {who.id: how.strip() for typed, how in self.scores.items() for who in draft.everyone([typed])}
        track, silent = track_of(draft.session, self.on), []
        for who in _callable(draft.cast.values()):
            if not calls.get(who.id) and _rolled_if_blank(who, self.on, bool(track.seat(who.id))):
                calls[who.id] = "auto"
            elif not calls.get(who.id) and not who.out and not track.seat(who.id):
                silent.append(who.name)
        joining = [(draft.character(who), how) for who, how in calls.items() if how not in ("", "-")]
        if not joining:
            raise Refusal("There is nobody to roll for. Give a score, like: rollcall Ada=12")
        seat_all(draft, self.on, joining)
        if silent:
            draft.say(f"No score yet for {listed(silent)}.")
