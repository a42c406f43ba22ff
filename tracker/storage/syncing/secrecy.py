"""Keeping from the players whatever another copy of the save would give away."""

from typing import TypeVar

from pydantic import BaseModel

from tracker.core.names import exactly
from tracker.ruleset import declared_games, ruleset_of
from tracker.session import Member, Session

M = TypeVar("M", bound=BaseModel)
_FEWEST_FIRST = ("gm", "owner", "all")
"""Who may see a rule file's number."""


def with_secrets_of(ours: Session, copy: Session, hide_newcomers: bool = True) -> Session:
    """`copy`, with all that is secret in `ours` still secret. The same object, if it gives nothing away.

    Newcomers are the NPCs, clocks and states that only the copy has.
    """
    session = _with_secret_cast(ours, _with_secret_gauges(ours, copy), hide_newcomers)
    session = _with_secret_clocks(ours, session, hide_newcomers)
    session = _with_table_secrets(ours, session)
    if hide_newcomers:
        session = _with_our_board_on_the_table(ours, session)
    return _with_secret_states(ours, session, hide_newcomers)


def _with_table_secrets(ours: Session, copy: Session) -> Session:
    """Hides each secret of the whole table that we have not revealed."""
    for secret in ruleset_of(ours).secrets:
        if not secret.is_open(ours):
            hidden = _with(getattr(copy, secret.part), open=False)
            copy = _with(copy, **{secret.part: hidden})
    return copy


def _with_secret_gauges(ours: Session, copy: Session) -> Session:
    """Keeps our rule files, if the copy's would show a gauge to more people than ours do."""
    seen = {field.name: field.seen for game in declared_games(ours) for field in game.fields}
    for game in declared_games(copy):
        for field in game.fields:
            if _FEWEST_FIRST.index(field.seen) > _FEWEST_FIRST.index(seen.get(field.name, "all")):
                games = [name for name in copy.chronicle.games if name in ruleset_of(copy).names]
                games += [declared.name for declared in declared_games(ours)]
                return _with(copy, rule_files=ours.rule_files, chronicle=_with(copy.chronicle, games=games))
    return copy


def _with_secret_cast(ours: Session, copy: Session, hide_newcomers: bool) -> Session:
    cast = {}
    for key, who in copy.cast.items():
        known = exactly(who.name, ours.cast.values()) or ours.cast.get(key)
        if known:
            cast[key] = _as_secret_as(known, who)
        elif hide_newcomers and not who.pc:
            cast[key] = _with(who, hidden=True)
        else:
            cast[key] = who
    return _with(copy, cast=cast)


def _with_secret_clocks(ours: Session, copy: Session, hide_newcomers: bool) -> Session:
    clocks = []
    for clock in copy.chronicle.clocks:
        our_clock = exactly(clock.name, ours.chronicle.clocks)
        may_show = our_clock.open if our_clock else not hide_newcomers
        clocks.append(_with(clock, open=clock.open and may_show))
    return _with(copy, chronicle=_with(copy.chronicle, clocks=clocks))


def _as_secret_as(ours: Member, who: Member) -> Member:
    secret_effects = {effect.name for effect in ours.effects if effect.secret}
    effects = [_with(effect, secret=effect.secret or effect.name in secret_effects) for effect in who.effects]
    revealed = [field for field in who.revealed if field in ours.revealed]
    withheld = list(dict.fromkeys([*who.withheld, *ours.withheld]))
    comes_off_the_bench = ours.benched and not who.benched
    hidden = who.hidden or ours.hidden or comes_off_the_bench
    who = _with(who, hidden=hidden, revealed=revealed, withheld=withheld, effects=effects)

    if ours.alias:
        return _with(who, alias=ours.alias, seen_as=ours.seen_as)
    may_be_renamed = who.alias or who.pc or who.hidden
    if who.public_name != ours.public_name and not may_be_renamed:
        return _with(who, alias=ours.public_name, seen_as=None)
    return who


def _with_our_board_on_the_table(ours: Session, copy: Session) -> Session:
    """Keeps the map that the players know in front of them, unless the copy is engaged on another."""
    shown = exactly(ours.maps.board.name, copy.maps.boards)
    if shown is None or shown is copy.maps.board or copy.engagement.active:
        return copy
    if not ours.maps.on_table:  # Ours needs no naming, and so the copy's may need none.
        unnamed = _with(copy.maps, on_table=ours.maps.on_table)
        if unnamed.board is shown:
            return _with(copy, maps=unnamed)
    return _with(copy, maps=_with(copy.maps, on_table=shown.name))


def _with_secret_states(ours: Session, copy: Session, hide_newcomers: bool) -> Session:
    boards = []
    for board in copy.maps.boards:
        is_on_table = board is copy.maps.board
        known = exactly(board.name, ours.maps.boards)
        if known is None and is_on_table:
            known = ours.maps.board

        hidden = set()
        if known:
            hidden |= {state.id for state in known.states if state.hidden}
        if is_on_table and hide_newcomers:
            seen = {state.name for state in ours.maps.board.states if not state.hidden}
            hidden |= {state.id for state in board.states if state.name not in seen}

        states = [_with(state, hidden=state.hidden or state.id in hidden) for state in board.states]
        boards.append(_with(board, states=states))
    return _with(copy, maps=_with(copy.maps, boards=boards))


def _with(model: M, **values: object) -> M:
    """A copy with those values; or the same object, if it has them already."""
    changed = {name: value for name, value in values.items() if getattr(model, name) != value}
    return model.model_copy(update=changed) if changed else model
