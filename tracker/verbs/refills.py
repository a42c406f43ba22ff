"""Getting back what was spent: at the GM's word, by resting, and as turns, rounds and scenes pass."""

import re
from collections.abc import Iterable
from typing import Annotated

from tracker.core.commands.apt import Apt, AptMoment, in_a_fight
from tracker.core.commands.arguments import Arg, OnForm, Opt, Syntax
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import Whom, cast_names, names_and_groups
from tracker.core.commands.events import Event, Refreshed, RoundStarted, SceneEnded, TrackEnded, TurnStarted
from tracker.core.errors import Refusal
from tracker.core.manifest.game import Game
from tracker.core.manifest.hooks import MINUTES_IN_A_DAY, Respite, Resting
from tracker.core.names import matching
from tracker.core.order.turns import main_track
from tracker.core.sheet.effects import take_off
from tracker.core.sheet.health import bring_back, names_of
from tracker.core.sheet.refilling import refill, refilled_by_rest
from tracker.core.stored.base_session import default_track
from tracker.core.words import counted, listed
from tracker.ruleset import games_of, known_games
from tracker.session import Member, Session, SessionDraft

MINUTES_IN = {"days": MINUTES_IN_A_DAY, "hours": 60, "hrs": 60, "minutes": 1, "mins": 1}
ROUNDS_IN_A_MINUTE = 10
"""At six seconds each. Where a game's rounds are shorter, at least that many pass."""
_LENGTH = re.compile(r"(?i)(?P<count>[0-9]{1,6}) ?(?P<unit>[a-z]+)?")


class Refresh(Action):
    """Bring health back to full, and every gauge to its start."""

    verb = "refresh"
    also_called = "long rest, full heal, sleep, reset"
    area = "Health"
    title = "Refresh"
    who: Whom

    def apply(self, draft: SessionDraft) -> None:
        group = draft.everyone(self.who, benched=True)
        draft.say(f"Refreshed {names_of(group)}.")
        for who in group:
            if who.full_health is not None:
                who.hp = None
            who.temp_hp = 0
            for stat in who.stats:
                stat.left = None
            draft.emit(Refreshed(who.id))
        draft.offer = bring_back(group)


def _rest_rules(games: Iterable[Game]) -> list[Resting]:
    return [game.play.rest for game in games if game.play.rest]


def _party_is_worn(moment: AptMoment) -> bool:
    """Whether no fight is going on, and a game finds that a PC could do with a rest."""
    session = moment.session
    if in_a_fight(moment):
        return False
    rules = _rest_rules(games_of(session).games)
    return any(rest.is_worn(who) for rest in rules for who in session.cast.values() if who.pc)


def _can_indulge(session: Session) -> bool:
    return any(rest.indulges for rest in _rest_rules(games_of(session).games))


def _minutes_in(typed: str) -> int:
    """The length of a rest, typed as 2, 2 days, 3h or 30min."""
    text = typed.replace(",", " ").strip()
    found = _LENGTH.fullmatch(text)
    units = matching(found["unit"] or "days", MINUTES_IN, str) if found else []
    if not found or not units:
        raise Refusal(f'"{text}" is no length of time. Write days like 2, or less like 30min or 3h.', "time")
    if int(found["count"]) < 1:
        raise Refusal("A rest must be 1 or more days, hours or minutes.", "time")
    return int(found["count"]) * MINUTES_IN[units[0]]


class Rest(Action):
    """Let minutes or days pass, and everyone recover as their game says.

    `get day` counts the days.
    """

    verb = "rest"
    also_called = "sleep, breather, night, camp, downtime, next day"
    area = "Table"
    apt = (Apt("table", 2, "Rest, for minutes or days", "rest", _party_is_worn),)
    topic = "story"

    time: Annotated[
        str,
        Arg(
            "how many days; or less, like 30min or 3h",
            suggest=lambda scope: "1",
            label="DAYS",
            title="Days",
            syntax=Syntax(shape="words"),
        ),
    ]
    indulged: Annotated[
        list[str], Opt("whose needs are met: twice the rate", cast_names, form=OnForm(offered=_can_indulge))
    ] = []
    only: Annotated[list[str], Opt("who rests; blank for everyone", names_and_groups)] = []

    def apply(self, draft: SessionDraft) -> None:
        length = _minutes_in(self.time)
        indulged = [who.id for who in draft.everyone(self.indulged)]
        resting = draft.everyone(self.only) or [who for who in draft.cast.values() if not who.benched]
        respite = Respite(length, [who.id for who in resting], indulged, is_by_name=bool(self.only))

        headline = f"{_length_in_words(respite)} of rest"
        if self.only:
            headline += f" for {names_of(resting)}"
        if respite.days:
            chronicle = draft.edit(draft.session.chronicle)
            chronicle.day += respite.days
            headline += f", to day {chronicle.day}"
        draft.say(f"{headline}.")
        draft.is_event = True

        # Before the games heal anyone, since a rest does nothing for those who start it down.
        able = [who.id for who in resting if not _is_down(who)]
        refill(draft, able, *refilled_by_rest(length))
        for rest in _rest_rules(known_games(draft.session).ranked):
            rest.take(draft, respite)
        _end_outlasted_effects(draft, respite)
        if len(draft.lines) == 1:
            draft.say("It changes nobody's numbers.")


def _is_down(who: Member) -> bool:
    return who.out or (who.health is not None and who.health <= 0)


def _end_outlasted_effects(draft: SessionDraft, respite: Respite) -> None:
    """End each timed effect whose rounds run out within the rest."""
    for key in respite.everyone:
        for effect in list(draft.cast[key].effects):
            if effect.rounds and effect.rounds <= respite.length * ROUNDS_IN_A_MINUTE:
                who = draft.character(key)
                take_off(draft, who, effect.name)
                draft.say(f"{who.name}: {effect.name} has ended.")


def _length_in_words(respite: Respite) -> str:
    hours, minutes = divmod(respite.minutes, MINUTES_IN["hours"])
    parts = {"day": respite.days, "hour": hours, "minute": minutes}
    return listed(counted(count, unit) for unit, count in parts.items() if count)


def refill_gauges(draft: SessionDraft, event: Event) -> None:
    """Refill each of the GM's own gauges whose moment has come."""
    match event:
        case TurnStarted(who, first=True):
            refill(draft, [who], "turn")
        case RoundStarted(track) if track == default_track(draft.session):
            refill(draft, list(draft.cast), "round")
        case TrackEnded(track):
            # No further turn or round will come to refill them before the next fight.
            theirs = [who for who in draft.cast if main_track(draft.session, who) in (track, None)]
            refill(draft, theirs, "turn")
            if track == default_track(draft.session):
                refill(draft, list(draft.cast), "round")
        case SceneEnded("session"):
            refill(draft, list(draft.cast), "turn", "round", "scene", "session")
        case SceneEnded():
            refill(draft, list(draft.cast), "turn", "round", "scene")
