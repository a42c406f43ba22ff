"""The one ranking of what fits this moment, which the footer, help and the list of actions all follow."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from tracker.commands.parse import list_text
from tracker.core.commands.apt import Apt, AptMoment, AptRole
from tracker.core.manifest.game import Game
from tracker.core.stored.base_session import default_track, track_of, tracks
from tracker.core.stored.character import TrackName
from tracker.ruleset import declared_games, games_of
from tracker.ui.game_screen import GameAction, screen_of
from tracker.ui.keymap import Binding
from tracker.ui.panels.panel import Panel, PanelHost

ROLES: tuple[AptRole, ...] = ("answers", "does", "done to", "table")
NEXT_TURN = "next-turn"
PASSING = Apt("does", 0, "Next turn", "next")
OTHER_PASSING_RANK = 2
"""For passing the turn on an order that runs beside the main one."""
FURTHER_OFF = 4
"""The ranks that an action loses in the footer if it is about nobody, or is of another order."""


class Fitting(NamedTuple):
    """An action that fits this moment."""

    binding: Binding[Any]
    apt: Apt
    moment: AptMoment
    passes_turn: bool = False


def moment_for(desk: PanelHost, role: AptRole, on: TrackName | None = None) -> AptMoment:
    """Whom an action is about. What a character does starts with the turn; the rest with the selection."""
    session = desk.session
    selected = session.cast.get(desk.selection.who)
    name = on or default_track(session)
    holder = track_of(session, name).turn if name and role == "does" else None
    if not holder:
        return AptMoment(session, selected)
    who = session.cast[holder]
    return AptMoment(session, who, None if selected is who else selected)


def _passing_turns(desk: PanelHost) -> Iterator[Fitting]:
    """Passing the turn, for each order that has one to pass."""
    own_keys = {column.track: column.next_turn for column in desk.order_columns}
    for name, track in tracks(desk.session):
        can_start = name in ("init", *own_keys) and track.present
        if track.halted or not (track.running or can_start):
            continue
        hint = f"next {name.title()}" if name in own_keys else PASSING.hint
        binding = desk.keymap[own_keys.get(name, NEXT_TURN)]
        rank = PASSING.rank if name == default_track(desk.session) else OTHER_PASSING_RANK
        yield Fitting(
            binding,
            PASSING._replace(on=name, hint=hint, rank=rank),
            AptMoment(desk.session),
            passes_turn=True,
        )


def _fits(desk: PanelHost, apt: Apt, moment: AptMoment) -> bool:
    if apt.on and not track_of(desk.session, apt.on).turn:
        return False
    if moment.who is None and apt.role in ("does", "done to"):
        return False
    return bool(apt.when(moment))


def ranking(desk: PanelHost, commands_of: tuple[str, ...] | None = None) -> list[Fitting]:
    """All that fits, the most wanted first.

    The footer gives `commands_of`, the only games whose commands to load, and gets only what has a key.
    """
    session = desk.session
    moments: dict[tuple[AptRole, TrackName | None], AptMoment] = {}
    found = list(_passing_turns(desk))
    for binding in desk.keymap.ever_apt(tuple(games_of(session).names), commands_of):
        if commands_of is not None and not binding.key:
            continue
        for apt in binding.apt:
            about = apt.role, apt.on
            if about not in moments:
                moments[about] = moment_for(desk, *about)
            if _fits(desk, apt, moments[about]):
                if not (binding.command and binding.command.unavailable(session)):
                    found.append(Fitting(binding, apt, apt.aimed(moments[about])))
                break
    return sorted(found, key=lambda fitting: (fitting.apt.rank, ROLES.index(fitting.apt.role)))


def _games_at_hand(desk: PanelHost) -> tuple[str, ...]:
    """The games whose panel has the focus or whose order runs. The first picture loads no other."""
    names = []
    for game in games_of(desk.session).ranked:
        screen = screen_of(game)
        is_running = any(track_of(desk.session, column.track).running for column in screen.columns)
        if is_running or type(desk.panel) in screen.panels:
            names.append(game.name)
    return tuple(names)


def _is_key_of_panel(panel: Panel, fitting: Fitting) -> bool:
    """Whether that panel's footer is the place for it. An answer's key is in its notice."""
    binding = fitting.binding
    if fitting.apt.role == "answers":
        return False
    if binding.name == NEXT_TURN:
        return fitting.apt.on == panel.next_track()
    return binding.works_in(panel.name)


def key_hints(desk: PanelHost) -> list[tuple[str, str]]:
    """The actions for the footer and help, each with its label: the ranking, and then the panel's own."""
    panel = desk.panel
    own = panel.hints()
    if not panel.leads_play:
        return list(own)
    in_hand = (None, panel.track())

    def rank_here(fitting: Fitting) -> int:
        is_in_hand = fitting.apt.on in in_hand and fitting.apt.role != "table"
        return fitting.apt.rank + (0 if is_in_hand else FURTHER_OFF)

    here = [fitting for fitting in ranking(desk, _games_at_hand(desk)) if _is_key_of_panel(panel, fitting)]
    hints = {fitting.binding.name: fitting.apt.hint for fitting in sorted(here, key=rank_here)}
    for name, label in own:
        hints.setdefault(name, label)
    return list(hints.items())


class ReadyAction(NamedTuple):
    """A rule file's action, with who would do it and the way to begin it."""

    game: Game
    action: GameAction
    moment: AptMoment
    choose: Callable[[], None]


def _begin_check(desk: PanelHost, action: GameAction, moment: AptMoment) -> None:
    """The marked characters do it, if there are any. Otherwise it is the turn's, at whoever is selected."""
    given = {"what": action.name}
    start = action.starts_on
    if moment.who and not desk.marked:
        given["who"] = list_text([moment.who.name])
    if action.needs_target and moment.target:
        given["target"] = moment.target.name
    elif action.needs_target:
        start = "target"
    desk.begin("check", at_once=False, start=start, **given)


def game_actions(desk: PanelHost) -> Iterator[ReadyAction]:
    """The actions of each rule file that is in play. Each opens the form of `check`."""
    for game in declared_games(desk.session):
        moment = moment_for(desk, "does")
        for action in screen_of(game).actions(desk.session, moment.who):
            yield ReadyAction(game, action, moment, partial(_begin_check, desk, action, moment))
