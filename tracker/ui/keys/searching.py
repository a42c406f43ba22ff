"""What typing finds in the list of actions, and in what order."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from tracker.core.model import meaning, setting_title, setting_words
from tracker.core.names import fold
from tracker.ruleset import declared_games, games_of
from tracker.ui.dialogs.picker import Item
from tracker.ui.dialogs.search import Search
from tracker.ui.game_screen import games_in_view
from tracker.ui.panels.panel import PanelHost
from tracker.ui.ranking import game_actions


class _Findable(NamedTuple):
    """A row that a search may find."""

    item: Item
    words: str = ""
    """What else a GM might call it, parted by commas."""
    is_own: bool = True
    """It belongs to this table's games."""


class _Shortfall(NamedTuple):
    """The ways in which a row falls short of a search. As a sort key, it puts the best first."""

    is_not_its_verb: bool
    is_of_another_game: bool
    is_not_its_title: bool
    is_none_of_its_words: bool
    starts_no_name: bool
    missing_from_all_it_is_called: int
    missing_from_its_names: int


def found(desk: PanelHost, typed: str, actions: Iterable[Item]) -> list[Item]:
    """The actions, rulings and clocks that match most of what is typed, the likeliest first."""
    search = Search(typed)
    rows = [*_actions(desk, actions), *_rulings(desk), *_clocks(desk), *_of_rule_files(desk)]
    missing = [search.missing_from(row.item.name, row.item.title, row.words, row.item.detail) for row in rows]
    fewest = min(missing)
    if fewest == search.telling_words:
        return []
    matches = [row for row, count in zip(rows, missing, strict=True) if count == fewest]
    is_own_word = any(row.is_own and _is_one_of_its_words(search, row) for row in matches)
    matches.sort(key=partial(_shortfall, search, is_own_word))
    return [row.item for row in matches]


def _is_one_of_its_words(search: Search, row: _Findable) -> bool:
    return search.text in fold(row.words).split(", ")


def _shortfall(search: Search, is_own_word: bool, row: _Findable) -> _Shortfall:
    """Another game's verb counts for nothing if this table has an action that goes by that word."""
    names = (row.item.name, row.item.title)
    by_name = search.rank(*names)
    return _Shortfall(
        is_not_its_verb=by_name.is_not_first_name or (is_own_word and not row.is_own),
        is_of_another_game=not row.is_own,
        is_not_its_title=by_name.is_no_name_in_the_singular,
        is_none_of_its_words=not _is_one_of_its_words(search, row),
        starts_no_name=by_name.starts_no_name,
        missing_from_all_it_is_called=search.missing_from(*names, row.words),
        missing_from_its_names=search.missing_from(*names),
    )


def _actions(desk: PanelHost, items: Iterable[Item]) -> Iterator[_Findable]:
    own = {binding.name for binding in desk.keymap.of_games(games_in_view(desk).names)}
    for item in items:
        yield _Findable(item, desk.keymap[item.name].also_called, item.name in own)


def _rulings(desk: PanelHost) -> Iterator[_Findable]:
    """A row for each of this table's rulings, which says how it stands."""
    from tracker.verbs.settings import setting_in_words  # A launch does without it.

    rules = desk.session.rules
    for name in games_of(desk.session).settings:
        change = partial(desk.begin, "rule", setting=name)
        title = f"Ruling: {setting_title(rules, name)}"
        detail = f"Now {setting_in_words(rules, name)} · {meaning(rules, name)}"
        item = Item(f"rule {name}", detail, change, title=title)
        yield _Findable(item, setting_words(rules, name))


def _clocks(desk: PanelHost) -> Iterator[_Findable]:
    """A row for each clock, which ticks it."""
    for clock in desk.session.chronicle.clocks:
        tick = partial(desk.begin, "tick", name=clock.name)
        detail = f"This clock is at {clock.ticks} of {clock.size}."
        yield _Findable(Item(f"tick {clock.name}", detail, tick, title=f"Tick {clock.name}"), clock.name)


def _of_rule_files(desk: PanelHost) -> Iterator[_Findable]:
    """A row for each action of a rule file, and for each of its tables of results."""
    for game, action, _, choose in game_actions(desk):
        yield _Findable(Item(action.name, action.about or game.title, choose, title=action.title))
    for game in declared_games(desk.session):
        for name in game.play.tables:
            roll = partial(desk.begin, "roll", dice=name)
            yield _Findable(Item(f"roll {name}", "A table of results.", roll, title=f"Roll {name}"), name)
