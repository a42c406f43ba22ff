"""The games and rulings that a table can choose."""

from collections.abc import Iterable
from random import Random
from typing import Annotated

from pydantic import BaseModel

from tracker.core.coerce import bare, choices_of, to_text
from tracker.core.commands.apt import Apt, with_no_cast
from tracker.core.commands.arguments import Arg, Choice
from tracker.core.commands.command import Action
from tracker.core.commands.draft import Draft
from tracker.core.dice.parser import parse_dice
from tracker.core.errors import Refusal, about
from tracker.core.model import meaning, release_of, setting_title
from tracker.core.names import matching, of_the_first_release, pick
from tracker.core.order.scores import sort_afresh
from tracker.core.sheet.fields import assign
from tracker.core.words import listed
from tracker.ruleset import games_of, rule_file_titles, ruleset_of
from tracker.session import Session, SessionDraft, SessionScope


def setting_in_words(rules: BaseModel, name: str) -> str:
    """A setting's value as the screen shows it."""
    value = getattr(rules, name)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return to_text(value)


def _settings(scope: SessionScope) -> list[Choice]:
    rules = scope.session.rules
    return [
        Choice(name, f"{setting_in_words(rules, name)} · {meaning(rules, name)}").titled(
            setting_title(rules, name)
        )
        for name in games_of(scope.session).settings
    ]


def _values(scope: SessionScope) -> Iterable[Choice | str]:
    settings = type(scope.session.rules).model_fields
    found = matching(scope.values.get("setting", ""), settings, str)
    if len(found) != 1:
        return []
    info = settings[found[0]]
    if bare(info.annotation) is bool:
        return [Choice("true").titled("yes"), Choice("false").titled("no")]
    return [*choices_of(info.annotation)] or [to_text(info.default)]


class Rule(Action):
    """Change one of the rulings. It is saved with the session."""

    verb = "rule"
    also_called = "house rules, settings, options, preferences"
    area = "Table"
    key = ","
    topic = "bookkeeping"
    title = "Change ruling"
    setting: Annotated[str, Arg("which ruling", _settings, title="Ruling")]
    value: Annotated[str, Arg("its new value", _values, open=True)]

    def apply(self, draft: SessionDraft) -> None:
        rules = draft.edit(draft.session.rules)
        known = ruleset_of(draft.session).settings
        meant = of_the_first_release(self.setting, known, lambda name: release_of(rules, name))
        name = pick(self.setting, meant or known, "setting")
        assign(rules, name, self.value)
        parse_dice(rules.init_dice)  # It refuses what cannot be rolled.
        if rules.low_first != draft.before.rules.low_first:
            sort_afresh(draft, "init")
        draft.say(f"{setting_title(rules, name)}: {setting_in_words(rules, name)} ({meaning(rules, name)}).")


def _games(scope: SessionScope) -> list[Choice]:
    games = ruleset_of(scope.session).games
    files = rule_file_titles(scope.session)
    return [
        *(Choice(game.name, game.covers).titled(game.title) for game in games),
        *(Choice(name, "A rule file").titled(title) for name, title in files.items()),
        Choice("none", "only what every table has"),
    ]


def _chosen(scope: SessionScope) -> str:
    """The chosen games. Each ends in a comma, so that the form has it ticked and the arrows leave it be."""
    return "".join(f"{name}," for name in scope.session.chronicle.games)


class ChooseGames(Action):
    """Choose which games this table plays, and so which panels, fields and actions it shows.

    A game that the session uses is shown too, and every command works whatever you choose.
    """

    verb = "games"
    apt = (Apt("table", 3, "Choose this table's games", "games", with_no_cast),)
    also_called = "system, ruleset"
    area = "Table"
    topic = "bookkeeping"
    title = "Choose games"
    games: Annotated[
        list[str],
        Arg("one or several, or none", _games, _chosen, label="GAME,…"),
    ]

    def apply(self, draft: SessionDraft) -> None:
        chosen = game_names(draft.session, self.games)
        set_games(draft, chosen)
        chosen = draft.session.chronicle.games

        shown = games_of(draft.session).games
        draft.value = [game.name for game in shown]
        titles = listed(game.title for game in shown if game.name in chosen)
        draft.say(f"This table plays {titles}." if chosen else "No game is chosen.")
        if in_use := listed(game.title for game in shown if game.name not in chosen):
            draft.say(f"It also shows what it uses: {in_use}.")


def set_games(draft: SessionDraft, names: list[str]) -> None:
    """Make those the table's chosen games, and put its rule files in or out of play to suit."""
    if {*names, *draft.session.chronicle.games} <= set(ruleset_of(draft.session).names):
        draft.edit(draft.session.chronicle).games = names
        return
    from tracker.table_rules import choose_games  # It loads the interpreter.

    choose_games(draft, names)


def with_games(session: Session, names: list[str]) -> Session:
    """A session that is yet to be saved, with those games chosen."""
    draft: SessionDraft = Draft(session, Random())
    set_games(draft, names)
    return draft.session


def game_names(session: Session, typed: Iterable[str]) -> list[str]:
    """The names of the games that were typed, in their usual order."""
    known = [*ruleset_of(session).names, *rule_file_titles(session)]
    words = (word if word in known else word.strip().replace(" ", "-").replace("_", "-") for word in typed)
    with about("games"):
        wanted = {pick(word, [*known, "none"], "game") for word in words}
    if "none" in wanted and len(wanted) > 1:
        raise Refusal("Give either some games or none, not both.", "games")
    return [name for name in known if name in wanted]
