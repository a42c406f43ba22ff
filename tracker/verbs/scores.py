"""Getting a place on the init or wit track."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from tracker.core.base_session import track_of
from tracker.core.command import Action, Arg, Choice, Opt, SharedRolls, Whom
from tracker.core.errors import Refusal
from tracker.core.scoring import Scored, seat_all
from tracker.core.words import listed, number
from tracker.ruleset import games_of, ruleset_of
from tracker.session import Member, SessionDraft, SessionScope


def ways(scope: SessionScope) -> list[Choice]:
    own = (way for game in games_of(scope.session).games if game.scoring for way in game.scoring.ways)
    return [Choice("auto", "rolled as the sheet allows"), *own]


class Init(Action):
    """Give characters a place in the initiative order, or a new score.

    With no score, the game on their sheet decides; failing that, the `init_dice` setting is rolled.
    """

    verb, area, key, panel = "init", "Order", "j", "order"
    track_used = "init"
    who: Whom
    score: Annotated[str | None, Arg("a number or dice; blank rolls", ways, open=True)] = None
    roll: SharedRolls = []

    def apply(self, draft: SessionDraft) -> None:
        calls = [(who, self.score or "auto") for who in draft.everyone(self.who)]
        seat_all(draft, "init", calls, self.roll)


def _hint(who: Member, track: Scored) -> str:
    return "".join(game.scoring.hint(who, track) for game in ruleset_of(who).games if game.scoring)


def _rolled_if_blank(who: Member, track: Scored, seated: bool) -> bool:
    return not (who.pc or seated or who.out) and (track == "init" or bool(_hint(who, track)))


def _callable(cast: Iterable[Member]) -> list[Member]:
    return sorted((who for who in cast if not who.benched and who.takes_turns()), key=lambda who: not who.pc)


def _call_rows(scope: SessionScope) -> Iterator[tuple[str, str, str]]:
    track: Scored = "wit" if scope.values.get("on", "").lower().startswith("w") else "init"
    for who in _callable(scope.session.cast.values()):
        seat = track_of(scope.session, track).seat(who.id)
        blank = "blank rolls; - leaves out" if _rolled_if_blank(who, track, False) else "blank leaves out"
        yield who.name, "", _hint(who, track) + (f"blank keeps {number(seat.score or 0)}" if seat else blank)


class Rollcall(Action):
    """Enter the whole table's scores in one pass; NPCs left blank are rolled.

    A score is whatever `init` takes. A `-` leaves that NPC out.
    """

    verb, area, key = "rollcall", "Order", "i"
    scores: Annotated[
        dict[str, str],
        Arg(
            "a number, dice, or a way that their game has",
            lambda scope: [who.name for who in _callable(scope.session.cast.values())],
            shape="pairs",
            label="WHO=SCORE",
            rows=_call_rows,
            in_turn=True,
        ),
    ] = {}
    on: Annotated[Scored, Opt("which order", suggest=lambda _: "init", goes_with="wit")] = "init"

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
