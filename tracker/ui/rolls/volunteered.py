"""The rolls that a player may volunteer: a line of their sheet, a place in an order, a move on the map.

A phone only ever picks from what is listed here, which holds nothing that its player cannot see.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tracker.cast.numbering import is_in_sight
from tracker.commands.real_rolls import (
    RealRoll,
    naming_only,
    roll_params,
    rolls_taken,
    scope_of,
    skill_param,
    subject_of,
)
from tracker.commands.registry import find_spec
from tracker.commands.spec import Param, Spec, spec_of
from tracker.core.dice.parser import parse_dice
from tracker.core.history import History
from tracker.core.names import fold
from tracker.core.stored.base_session import TRACK_TITLES
from tracker.public.kept_back import as_known_to
from tracker.public.own import OwnRoll, own_sheet
from tracker.public.own_rolls import lines_on_sheet
from tracker.public.view import PublicView, public_view
from tracker.ruleset import games_of, ruleset_of
from tracker.session import Member, Session
from tracker.ui.dialogs.slips import FormPutBy, RollWanted
from tracker.ui.forms.put_by import put_by
from tracker.ui.rolls.wanted import wanted_of

TARGET = "target"
STATE = "state"


class MapMove(NamedTuple):
    """A command that rolls a skill on the map, at a state or at a character."""

    spec: Spec
    aim: str
    roll: Param
    skill: Param


def _seen(session: Session) -> PublicView:
    """The public view, without its log."""
    return public_view(session, History(), log_lines=0)


def _as_subject(spec: Spec, who: Member) -> dict[str, str]:
    return naming_only(spec, subject_of(spec), who)


def _real_name(session: Session, public_name: str) -> str:
    """Whom the players know by that name. Blank if several share it, which leaves the choice to the GM."""
    visible = [who for who in session.cast.values() if is_in_sight(who)]
    names = [who.name for who in visible if who.public_name == public_name]
    return names[0] if len(names) == 1 else ""


def orders_of(who: Member) -> dict[str, str]:
    """The titles of the orders that they could send a score for, by name."""
    scorings = ruleset_of(who).scorings
    has_wit = any(scoring.hint(who, "wit") for scoring in scorings)
    return {name: TRACK_TITLES[name] for name in ("init", "wit") if name == "init" or has_wit}


def for_an_order(session: Session, who: Member, order: str) -> RollWanted | None:
    """Their row of a roll call."""
    if order not in orders_of(who):
        return None
    spec = find_spec("rollcall", session)
    values = {} if order == "init" else {"on": order}
    for roll in rolls_taken(session, spec, values).rolls:
        if roll.who == who.id:
            return wanted_of(session, spec, FormPutBy(spec.verb, values), roll, None)
    return None


def line_of(session: Session, who: Member, key: str) -> OwnRoll | None:
    """What the line of their sheet with that key rolls."""
    sheet = own_sheet(session, who.id)
    return sheet.roll_for(key) if sheet else None


def targets_for(session: Session, who: Member, line: OwnRoll) -> list[str]:
    """Whom a line could be aimed at: the others in any order, with the NPCs first."""
    if line.start != TARGET:
        return []
    seats = [seat for track in _seen(session).tracks for seat in track.seats]
    others = [seat for seat in seats if not seat.out and seat.name != who.public_name]
    return list(dict.fromkeys(seat.name for seat in sorted(others, key=lambda seat: seat.pc)))


def for_a_line(session: Session, who: Member, line: OwnRoll, target: str = "") -> RollWanted | None:
    """The roll of a line of their sheet. Its dice are found without the target, whose sheet is secret."""
    if target and target not in targets_for(session, who, line):
        return None
    spec = find_spec(line.verb, session)
    values = {**_as_subject(spec, who), **dict(line.given)}
    taken = rolls_taken(as_known_to(session, who), spec, values)
    roll = next((roll for roll in taken.rolls if roll.who == who.id and roll.dice), None)
    if roll is None:  # The GM has something to supply first, such as a spell's cost.
        roll = RealRoll(roll_params(spec)[0].name, who.id, (parse_dice(line.dice),), line.title)
    if name := _real_name(session, target):
        values[TARGET] = name
    wanted = wanted_of(session, spec, put_by(session, spec, values), roll, taken.entry)
    return wanted._replace(title=line.title)


def map_moves(session: Session) -> Iterator[MapMove]:
    """Every command that is a move on the map."""
    for game in games_of(session).games:
        for command in game.vocabulary.commands:
            spec = spec_of(command)
            aims = [param.name for param in spec.positionals if param.name in (TARGET, STATE)]
            rolls = roll_params(spec)
            skill = skill_param(spec, rolls[0].name) if rolls else None
            if command.track_used == "social" and aims and skill:
                yield MapMove(spec, aims[0], rolls[0], skill)


def aims_on_the_map(session: Session, who: Member) -> Mapping[str, list[str]]:
    """The states and the other characters that they can see on the map. Empty unless they are on it."""
    board = _seen(session).map
    states = board.states if board else ()
    names = [seat.name for state in states for seat in state.occupants if not seat.out]
    if who.hidden or who.public_name not in names:
        return {}
    others = [name for name in dict.fromkeys(names) if name != who.public_name]
    return {STATE: [state.name for state in states], TARGET: others}


def skills_for(session: Session, who: Member, move: MapMove) -> dict[str, str]:
    """The skills on their sheet that a move could use, each with its level as the sheet shows it."""
    lines = lines_on_sheet(session, who.id)
    scope = scope_of(as_known_to(session, who), move.spec, _as_subject(move.spec, who))
    skills = [choice.value for choice in move.skill.choices(scope)]
    return {skill: lines[fold(skill)].value for skill in skills if fold(skill) in lines}


def for_a_skill(session: Session, who: Member, skill: str) -> RollWanted | None:
    """The plain roll of a skill on their sheet, whose dice a move with it shares."""
    line = lines_on_sheet(session, who.id).get(fold(skill))
    return for_a_line(session, who, line.roll) if line and line.roll else None


def for_a_move(session: Session, who: Member, verb: str, aim: str, skill: str) -> RollWanted | None:
    """The roll of a move on the map."""
    move = next((move for move in map_moves(session) if move.spec.verb == verb), None)
    if move is None or aim not in aims_on_the_map(session, who).get(move.aim, ()):
        return None
    plain = for_a_skill(session, who, skill) if skill in skills_for(session, who, move) else None
    if plain is None:
        return None
    values = {
        **_as_subject(move.spec, who),
        move.aim: _real_name(session, aim) if move.aim == TARGET else aim,
        move.skill.name: skill,
    }
    roll = RealRoll(move.roll.name, who.id, plain.dice, plain.skill)
    wanted = wanted_of(session, move.spec, put_by(session, move.spec, values), roll, None)
    return wanted._replace(title=f"{move.spec.title}, {skill}")
