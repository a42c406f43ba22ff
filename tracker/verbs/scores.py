"""Getting a place on the init or wit track."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated

from tracker.core.commands.apt import Apt, AptMoment, in_a_fight
from tracker.core.commands.arguments import Arg, Choice, FormRows, OnForm, Opt, Syntax
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import SharedRolls, Whom
from tracker.core.errors import Refusal
from tracker.core.manifest.game import Game
from tracker.core.manifest.hooks import Scoring
from tracker.core.order import turns
from tracker.core.order.scores import Scored, seat_all, seat_packs
from tracker.core.stored.base_session import track_of, tracks
from tracker.core.stored.track import Seat
from tracker.core.words import listed, number, quoted
from tracker.ruleset import games_of, known_games, ruleset_of
from tracker.session import Member, Session, SessionDraft, SessionScope
from tracker.verbs import table_has

_BONUS = r"[-+−] ?[0-9]+"
_CALLED_NUMBER = r"[0-9]+"
FINAL_SCORE = "="
"""In the roll call's form, this goes before a number that is no roll."""


def _scorings(games: Iterable[Game]) -> list[Scoring]:
    return [game.play.scoring for game in games if game.play.scoring]


def ways(scope: SessionScope) -> list[Choice]:
    """The words that the table's games take in place of a score."""
    choices = [Choice("auto", "rolled as the sheet allows")]
    for scoring in _scorings(games_of(scope.session).games):
        choices += scoring.ways
    return choices


def with_usual_dice(text: str) -> str:
    """Spell a form's score as a command takes it. There +2 is a score; in a form it is added to the dice."""
    return quoted(f"auto{text}" if re.fullmatch(_BONUS, text) else text)


Together = Annotated[bool, Opt("one score and one turn for them all", title="Act together")]


class Init(Action):
    """Give characters a place in the initiative order, or a new score.

    Dice are kept as the character's own. With no score those are rolled; else the game on their sheet
    decides; else they get the table's usual stat, or the `init_dice` setting is rolled.
    """

    verb = "init"
    also_called = "speed, late arrival"
    area = "Order"
    key = "j"
    panel = "order"
    topic = "bookkeeping"
    title = "Join initiative"
    track_used = "init"
    who: Whom
    score: Annotated[
        str | None,
        Arg(
            "a number or dice; blank rolls", ways, open=True, syntax=Syntax(spell=with_usual_dice, dice=True)
        ),
    ] = None
    roll: SharedRolls = []
    together: Together = False
    also: Annotated[bool, Opt("a further turn each round", title="Further turn", form=OnForm(rare=True))] = (
        False
    )

    def apply(self, draft: SessionDraft) -> None:
        calls = [(who, self.score or "auto") for who in draft.everyone(self.who)]
        seat_all(draft, "init", calls, self.roll, together=self.together, also=self.also)


def _hint(who: Member, track: Scored) -> str:
    return "".join(scoring.hint(who, track) for scoring in _scorings(ruleset_of(who).games))


def _fixed(session: Session, who: Member, track: Scored) -> str:
    """Their score in words, if nobody need roll for it."""
    if track != "init" or who.init_dice or _hint(who, track):
        return ""
    return "".join(scoring.fixed(who) for scoring in _scorings(known_games(session).games))


def _rolled_if_blank(who: Member, track: Scored) -> bool:
    if who.pc or who.out:
        return False
    return track == "init" or bool(_hint(who, track))


def _in_roll_call(cast: Iterable[Member]) -> list[Member]:
    """Those whom a roll call asks, the PCs first."""
    asked = [who for who in cast if not who.benched and who.takes_turns()]
    return sorted(asked, key=lambda who: not who.pc)


def _what_blank_does(session: Session, who: Member, track: Scored, seat: Seat | None, restart: bool) -> str:
    is_rolled = _rolled_if_blank(who, track)
    if seat and not (restart and is_rolled):
        return f"blank keeps {number(seat.score or 0)}"
    if fixed := _fixed(session, who, track):
        return f"blank is {fixed}; - leaves out"
    if is_rolled and who.init_dice:
        return f"blank rolls {who.init_dice}; - leaves out"
    if is_rolled:
        return "blank rolls; - leaves out"
    return "blank leaves out"


def roll_call_track(scope: SessionScope) -> Scored:
    """The order that a roll call's form is for, as far as `on` has been typed."""
    return "wit" if scope.values.get("on", "").lower().startswith("w") else "init"


def _roll_prefix(scope: SessionScope, row: str) -> str:
    """What marks a number as a roll, if that is what the row's character calls out."""
    who = replace(scope, values={"who": row}).who()
    if who is None:
        return ""
    track = roll_call_track(scope)
    scorings = _scorings(ruleset_of(who).games)
    return "".join(scoring.roll_prefix(scope.session, who, track) for scoring in scorings)


def _row_means(scope: SessionScope, row: str, text: str) -> str:
    """A row's text as `rollcall` takes it, where a bare number is always a score."""
    if re.fullmatch(_CALLED_NUMBER, text):
        return _roll_prefix(scope, row) + text
    return text.removeprefix(FINAL_SCORE)


def _row_shows(scope: SessionScope, row: str, text: str) -> str:
    """A score that `rollcall` was given, as its row would be typed."""
    is_taken_for_a_roll = re.fullmatch(_CALLED_NUMBER, text) and _roll_prefix(scope, row)
    return FINAL_SCORE + text if is_taken_for_a_roll else text


def _call_rows(scope: SessionScope) -> Iterator[tuple[str, str, str]]:
    track = roll_call_track(scope)
    restart = bool(scope.values.get("restart"))
    order = track_of(scope.session, track)
    asked = _in_roll_call(scope.session.cast.values())
    # After a prepared scene has brought its own scores, only the rest are asked for.
    if scope.session.chronicle.scene().guests and not restart:
        asked = [who for who in asked if not order.seat(who.id) and not who.out] or asked
    for who in asked:
        blank = _what_blank_does(scope.session, who, track, order.seat(who.id), restart)
        yield who.name, "", _hint(who, track) + blank


def _nothing_runs(moment: AptMoment) -> bool:
    is_running = any(track.running for _, track in tracks(moment.session))
    return not is_running and not in_a_fight(moment)


class Rollcall(Action):
    """Enter the whole table's scores in one pass; NPCs left blank are rolled.

    A score is whatever `init` takes. A `-` leaves that NPC out. In the form, a bare number is the d100 of
    someone who rolls one, and `=45` is a final score.
    """

    verb = "rollcall"
    also_called = "initiative, start fight, start combat, begin battle, turn order"
    area = "Order"
    key = "i"
    apt = (
        Apt("does", 1, "Start a fight: initiative", "initiative", _nothing_runs),
        Apt("does", 5, "Start a fight: initiative", "initiative", lambda moment: not in_a_fight(moment)),
    )
    topic = "bookkeeping"
    title = "Roll call"
    scores: Annotated[
        dict[str, str],
        Arg(
            "a number, dice, or a way that their game has",
            lambda scope: [who.name for who in _in_roll_call(scope.session.cast.values())],
            label="WHO=SCORE",
            syntax=Syntax(shape="pairs", spell=with_usual_dice, dice=True),
            rows=FormRows(
                of=_call_rows, takes_slash=lambda row: True, in_turn=True, means=_row_means, shows=_row_shows
            ),
        ),
    ] = {}
    on: Annotated[
        Scored,
        Opt("which order", suggest=lambda _: "init", title="Order", form=OnForm(offered=table_has.wit_order)),
    ] = "init"
    restart: Annotated[
        bool, Opt("new scores, and this round starts again from the top", title="Restart the round")
    ] = False
    unrolled: Annotated[
        bool, Opt("PCs left blank take a score that needs no roll", form=OnForm(implied=True))
    ] = False

    def apply(self, draft: SessionDraft) -> None:
        calls = {}
        for typed, score in self.scores.items():
            for who in draft.everyone([typed]):
                calls[who.id] = score.strip()

        track = draft.track(self.on)
        silent = []
        for who in _in_roll_call(draft.cast.values()):
            seated = track.seat(who.id)
            if calls.get(who.id) or who.out or (seated and not self.restart):
                continue
            if _rolled_if_blank(who, self.on) or (self.unrolled and _fixed(draft.session, who, self.on)):
                calls[who.id] = "auto"
            elif not seated:
                silent.append(who.name)

        scored = {key: score for key, score in calls.items() if score not in ("", "-")}
        packs = self._packs(draft, scored)
        if not packs:
            raise Refusal("There is nobody to roll for. Give a score, like: rollcall Ada=12")
        seat_packs(draft, self.on, packs, may_be_late=not self.restart)
        if self.restart and track.running:
            turns.restart_round(draft, self.on)
        turns.revive(draft, self.on)
        if silent:
            draft.say(f"No score yet for {listed(silent)}.")

    def _packs(self, draft: SessionDraft, calls: dict[str, str]) -> list[tuple[list[Member], str]]:
        """Who shares each score. A pack stays one, with the first score typed for it or else one roll."""
        track = draft.track(self.on)
        packs = []
        taken: set[str] = set()
        for key, score in calls.items():
            if key in taken:
                continue
            seat = track.seat(key)
            mates = [other.who for other in track.pack_of(seat) if not other.gone] if seat else [key]
            free = [mate for mate in mates if mate not in taken]
            members = [mate for mate in free if calls.get(mate, "auto") in ("auto", score)]
            taken.update(members)
            packs.append(([draft.character(member) for member in members], score))
        return packs
