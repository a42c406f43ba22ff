"""Getting a place on the init or wit track."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, NamedTuple

from tracker.core import turns
from tracker.core.coerce import from_text
from tracker.core.command import Action, Arg, Choice, Opt, Percentile, Whom
from tracker.core.draft import need
from tracker.core.errors import Refusal
from tracker.core.table import TRACK_TITLES, track_of
from tracker.core.track import Seat
from tracker.core.words import listed, number
from tracker.session import Member, SessionDraft, SessionScope

Scored = Literal["init", "wit"]
STATS = {"init": ("speed", "Speed"), "wit": ("mind", "Mind")}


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


def score_for(draft: SessionDraft, track: Scored, who: Member, how: str) -> Score:
    """`how` is a number, dice, `take`, `roll`, `auto`, or a called d100 such as `r41`."""
    how, (stat, label) = how.strip().lower(), STATS[track]
    if how == "auto":
        if track == "wit" or who.speed is not None:
            how = "roll"
        elif who.basic_speed is not None:
            return Score(who.basic_speed, " (Basic Speed)")
        else:
            how = draft.session.rules.init_dice
    if how in ("t", "take"):
        skill = _skill(who, track)
        return Score(need(who, stat, label) if skill is None else skill, " (taken)")
    if called := re.fullmatch(r"r(?:oll)?[ =]?([0-9]{1,4})?", how):
        rating = need(who, stat, label)
        roll = draft.roll("d100", None if called[1] is None else 100 if called[1] == "00" else int(called[1]))
        return Score(
            roll, f" ({'failed' if roll > rating else 'rolled'} against {label} {rating})", roll > rating
        )
    if "." in how:
        return Score(from_text(float, how))
    return Score(*draft.roll_shown(how))


def seat_all(draft: SessionDraft, name: Scored, calls: Iterable[tuple[Member, str]]) -> None:
    track = draft.track(name)

    def rank(seat: Seat) -> tuple[float, ...]:
        who = draft.cast.get(seat.who)
        skill, stat = (_skill(who, name), getattr(who, STATS[name][0])) if who else (0, 0)
        return not seat.failed, seat.score or 0, skill or 0, stat or 0, -seat.joined

    placed = []
    for who, how in calls:
        score = score_for(draft, name, who, how)
        seat = track.seat(who.id)
        newcomer = seat is None
        seat = seat or Seat(who=who.id, joined=max((s.joined for s in track.seats), default=-1) + 1)
        seat.score, seat.failed, seat.by_hand = score.value, score.failed, False
        track.seats = [other for other in track.seats if other.who != who.id]
        track.place(seat, rank)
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
    roll: Percentile = None

    def dot_track(self) -> Scored:
        return self.track

    def apply(self, draft: SessionDraft) -> None:
        if self.roll is not None and (self.score or "roll").lower() not in ("roll", "auto"):
            raise Refusal("Give a score or a roll=, not both.", "roll")
        how = (self.score or "auto") if self.roll is None else f"r{draft.roll('d100', self.roll)}"
        seat_all(draft, self.track, [(who, how) for who in draft.everyone(self.who)])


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
        if seat:
            yield who.name, "", f"blank keeps {number(seat.score or 0)}"
        else:
            yield (
                who.name,
                "",
                "blank rolls; - leaves out" if _rolled_if_blank(who, track, False) else "blank leaves out",
            )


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
            elif not calls.get(who.id) and who.pc and not track.seat(who.id):
                silent.append(who.name)
        joining = [(draft.character(who), how) for who, how in calls.items() if how not in ("", "-")]
        if not joining:
            raise Refusal("There is nobody to roll for. Give a score, like: rollcall Ada=12")
        seat_all(draft, self.on, joining)
        if silent:
            draft.say(f"No score yet for {listed(silent)}.")
