"""The nine things that fit this moment, in words, and what choosing each does."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tracker.cast.waiting import answers_to
from tracker.commands.spec import spec_of
from tracker.core.stored.base_session import TRACK_TITLES, track_of, tracks
from tracker.core.stored.character import TRACKS, TrackName
from tracker.core.stored.waiting import HIT, Waiting
from tracker.core.words import quoted
from tracker.session import Member
from tracker.ui import waiting
from tracker.ui.draw.short_names import cast_short_names
from tracker.ui.game_screen import EntryKey
from tracker.ui.help.tour import TOUR
from tracker.ui.keymap import key_label
from tracker.ui.keys.menus import begin_action, choose_action, hot_key
from tracker.ui.order.passing import passing_command
from tracker.ui.panels.panel import PanelHost
from tracker.ui.ranking import NEXT_TURN, PASSING, ROLES, Fitting, game_actions, ranking
from tracker.ui.waiting_list import entry_text, games_keys, type_in

MOST = 9
MOST_ANSWERS = 5
LONGEST_NAME = 20
SELECTION_RANK = 1
"""The rank of what can be done to a selected thing that is no character."""
_NEEDS_TARGET = re.compile(r"\[(.*?)\]")
"""The part of an `Apt`'s words, in square brackets, that is left out when there is no target."""


class MenuRow(NamedTuple):
    """One thing to choose in the list of actions."""

    words: str
    key: str
    choose: Callable[[], None]
    action: str = ""
    chance: str = ""
    command: str = ""
    """The command that it begins, with whom it is about."""


class _RankedRow(NamedTuple):
    """A row, with how much it is wanted and where it stands if it is among the nine."""

    rank: int
    place: tuple[int, ...]
    row: MenuRow


def short_name(desk: PanelHost, who: Member) -> str:
    """A name that leaves room for the rest of its row."""
    return cast_short_names(desk.session).within(who.name, LONGEST_NAME)


def _entry_row(desk: PanelHost, entry: Waiting, way: EntryKey, has_key: bool = True) -> MenuRow:
    who = desk.session.cast.get(entry.who or "")
    if who and (entry.kind == "blow" or entry.name == HIT):
        attacker = desk.session.cast.get(entry.source or "")
        whose = f"{short_name(desk, attacker)}'s" if attacker else "the"
        about = f"{whose} hit on {short_name(desk, who)}"
    else:
        about = entry_text(desk, entry).removeprefix("Due: ")
    words = f"{way.label[0].upper()}{way.label[1:]}: {about}"
    key = hot_key(desk, desk.keymap[way.action]) if has_key else ""
    return MenuRow(words, key, partial(way.run, desk, entry), way.action)


def _ways(desk: PanelHost, entry: Waiting) -> list[EntryKey]:
    """The ways to answer an entry, the likeliest first."""
    answers = answers_to(desk.session, entry)
    usual = [EntryKey("offer", answers.does, waiting.answer)]
    if not answers.is_one_way:
        usual.append(EntryKey("type-due", answers.form_does, type_in))
    return games_keys(desk, entry) or usual


def _answers(desk: PanelHost, declared: list[MenuRow]) -> list[MenuRow]:
    """The ways to answer the first thing that is waiting, and then one for each of the others."""
    entries = waiting.on_show(desk)
    if not entries:
        return declared
    first, *others = entries
    likeliest, *rest = _ways(desk, first)
    is_key_on_offer = desk.offer is not None and likeliest.action == "offer"
    rows = [_entry_row(desk, first, likeliest, has_key=not is_key_on_offer), *declared]
    rows += [_entry_row(desk, first, way) for way in rest]
    for entry in others[:MOST_ANSWERS]:
        if waiting.obstacle(desk.session, entry):
            continue
        row = _entry_row(desk, entry, _ways(desk, entry)[0], has_key=False)
        if all(row.words != listed.words for listed in rows):  # The hits of a burst read alike.
            rows.append(row)
    rows.append(_entry_row(desk, first, EntryKey("waive-due", "waive", waiting.waive)))

    if others and len(rows) > MOST_ANSWERS:
        whole_list = _action_row(desk, "waiting", f"All {len(entries)} that are waiting")
        return [*rows[: MOST_ANSWERS - 1], whole_list]
    return rows


def _action_row(desk: PanelHost, action: str, words: str) -> MenuRow:
    """A row that does just what an action's key does."""
    return MenuRow(words, hot_key(desk, desk.keymap[action]), partial(desk.act, action), action)


def _passing_key(desk: PanelHost, fitting: Fitting) -> str:
    """The key that passes that order's turn, after the way to a panel where it does."""
    key = key_label(fitting.binding.key)
    if not key or fitting.binding.name != NEXT_TURN or desk.panel.next_track() == fitting.apt.on:
        return key
    for panel in desk.panels.values():
        if panel.next_track() == fitting.apt.on:
            return f"{desk.keymap.label(f'panel-{panel.name}')} {key}"
    return ""


def _passing_row(desk: PanelHost, fitting: Fitting, name: TrackName) -> MenuRow:
    session = desk.session
    track = track_of(session, name)
    words = PASSING.words if track.running else "First turn"
    if any(other.present for other_name, other in tracks(session) if other_name != name):
        words += f" ({TRACK_TITLES[name]})"
    if following := track.up_next(lambda who: not session.cast[who].out):
        words += f": {short_name(desk, session.cast[following])}"
    line = passing_command(session, name)
    return MenuRow(words, _passing_key(desk, fitting), partial(desk.run, line), fitting.binding.name)


def _filled_in(desk: PanelHost, fitting: Fitting) -> str:
    """An action's words, with the names. The marked characters stand in for the selected one."""
    moment = fitting.moment
    who = short_name(desk, moment.who) if moment.who else ""
    target = short_name(desk, moment.target) if moment.target else ""
    if desk.marked and _takes_marks(fitting):
        marked = f"the {len(desk.marked)} marked"
        if fitting.apt.role == "does":
            target = marked
        else:
            who = marked
    words = _NEEDS_TARGET.sub(r"\1" if target else "", fitting.apt.words)
    return words.format(who=who, target=target)


def _takes_marks(fitting: Fitting) -> bool:
    command = fitting.binding.command
    return command is not None and any(param.arg.form.takes_marks for param in spec_of(command).params)


def _command_begun(desk: PanelHost, fitting: Fitting) -> str:
    """The command that a row begins, as an offer would spell it. Blank if it is none, or for the marked."""
    command = fitting.binding.command
    if command is None or (desk.marked and _takes_marks(fitting)):
        return ""
    who = fitting.moment.who
    if who and "{who}" in fitting.apt.words:
        return f"{command.verb} {quoted(who.name)}"
    return command.verb


def _row(desk: PanelHost, fitting: Fitting) -> MenuRow:
    binding = fitting.binding
    if fitting.passes_turn and fitting.apt.on:
        return _passing_row(desk, fitting, fitting.apt.on)
    if binding.describe:
        words, chance = binding.describe(desk)
    else:
        words = _filled_in(desk, fitting)
        chance = ""
    if binding.command:
        choose = partial(begin_action, desk, binding.command, fitting.apt, binding.command.instant)
    else:
        choose = partial(choose_action, desk, binding)
    is_key_for_another = fitting.apt.key_goes_by_selection and fitting.moment.target
    key = "" if is_key_for_another else hot_key(desk, binding)
    return MenuRow(words, key, choose, binding.name, chance, _command_begun(desk, fitting))


def _candidates(desk: PanelHost, fittings: list[Fitting]) -> Iterator[_RankedRow]:
    """A row for each action that fits, and for each that the panel has for what is selected in it."""
    for_selection = dict(desk.panel.for_selection())
    for action, words in for_selection.items():
        yield _RankedRow(SELECTION_RANK, (ROLES.index("done to"),), _action_row(desk, action, words))
    others = [fitting for fitting in fittings if fitting.binding.name not in for_selection]
    for fitting in others[:MOST]:
        apt = fitting.apt
        order = TRACKS.index(apt.on) if apt.on else len(TRACKS)
        place = ROLES.index(apt.role), order, fitting.passes_turn
        yield _RankedRow(apt.rank, place, _row(desk, fitting))
    yield from _of_rule_files(desk)


def _of_rule_files(desk: PanelHost) -> Iterator[_RankedRow]:
    for _, action, moment, choose in game_actions(desk):
        if action.rank is not None:
            who = f"The {len(desk.marked)} marked" if desk.marked else short_name(desk, moment.who)
            row = MenuRow(f"{who}: {action.title}", "", choose, action.name)
            yield _RankedRow(action.rank, (ROLES.index("does"), len(TRACKS), False), row)


def _offered(desk: PanelHost) -> list[MenuRow]:
    """The suggestion that is on offer, if any. It comes last, so that no digit moves when it lapses."""
    return [_action_row(desk, "offer", f"On offer: {desk.offer.label}")] if desk.offer else []


def _does_what_is_offered(desk: PanelHost, row: MenuRow) -> bool:
    return desk.offer is not None and row.command == desk.offer.command.strip()


def _with_the_phones(desk: PanelHost) -> list[MenuRow]:
    """Asking for the rolls that wait, and taking those that were sent. They too may come and go."""
    if not desk.inbox.slips and not desk.inbox.seated():
        return []
    from tracker.ui.rolls.taking import things_to_do  # A table with no phones does without it.

    rows = []
    for words, action, choose in things_to_do(desk):
        rows.append(MenuRow(words, hot_key(desk, desk.keymap[action]) if action else "", choose, action))
    return rows


def _seat_requests(desk: PanelHost) -> list[MenuRow]:
    """The ways to answer the phones that ask for a seat. None comes first, where a habit would choose it."""
    if not desk.chairs or not desk.chairs.requests:
        return []
    from tracker.ui.dialogs.chair_choices import ways_to_answer  # A launch does without it.

    ways = ways_to_answer(desk.chairs, desk.session)
    return [MenuRow(way.words, "", partial(desk.run, way.command), "seat") for way in ways]


def the_nine(desk: PanelHost) -> list[MenuRow]:
    """The answers to what is waiting, then what the turn can do, then what can be done to the selection."""
    fittings = ranking(desk)
    rows = _answers(desk, [_row(desk, fitting) for fitting in fittings if fitting.apt.role == "answers"])
    offered = _offered(desk)
    phones = _with_the_phones(desk)
    room = max(MOST - len(rows) - len(phones) - len(offered), 0)
    phones = _seat_requests(desk)[:room] + phones
    if desk.offer and desk.offer.command == TOUR:  # One row for the tour is enough.
        fittings = [fitting for fitting in fittings if fitting.binding.name != TOUR]

    candidates = _candidates(desk, [fitting for fitting in fittings if fitting.apt.role != "answers"])
    ranked = sorted(candidates, key=lambda candidate: candidate.rank)
    places = max(MOST - len(rows) - len(phones), 0)
    if any(_does_what_is_offered(desk, candidate.row) for candidate in ranked[:places]):
        offered = []
    wanted = ranked[: max(places - len(offered), 0)]
    rows += [candidate.row for candidate in sorted(wanted, key=lambda candidate: candidate.place)]
    return rows + phones + offered
