"""Some games, merged into one set of commands, fields and hooks, and checked for clashes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations
from operator import attrgetter
from pkgutil import resolve_name
from typing import Any, TypeVar

from tracker.core.commands.command import Command
from tracker.core.commands.draft import Listener
from tracker.core.dice.dice import Dice
from tracker.core.manifest.game import Game
from tracker.core.manifest.hooks import Scoring
from tracker.core.manifest.public import TableSecret
from tracker.core.manifest.waiting import Answers
from tracker.core.model import Model
from tracker.core.sheet.fields import Field
from tracker.core.stored.base_session import Settings
from tracker.core.stored.character import EXTENDABLE_METHODS, REPLACEABLE_METHODS, Character, TrackName

T = TypeVar("T")


class Clash(ValueError):
    """Two games want the same name or key, or a manifest leaves something out."""


class GameSet:
    """What every table has, and what some games add to it. Nothing is built until it is asked for."""

    def __init__(self, games: Iterable[Game]) -> None:
        self.games = tuple(games)
        self.names = [game.name for game in self.games]
        self.ranked = sorted(self.games, key=lambda game: game.rank)
        """The games in the order in which they are asked."""
        self._commands: dict[Game, dict[str, type[Command]]] = {}
        """By verb, for each game whose commands have been built."""

    @cached_property
    def every_table(self) -> Game:
        """The manifest of what every table has."""
        # Imported by name, since the shared verbs themselves ask which games a session has.
        manifest: Game = resolve_name("tracker.verbs.every_table:EVERY_TABLE")
        return manifest

    @cached_property
    def manifests(self) -> tuple[Game, ...]:
        """What every table has, and then each game."""
        return self.every_table, *self.ranked

    def merged(self, kind: str, of: Callable[[Game], Iterable[tuple[str, T]]]) -> dict[str, T]:
        """The named things that `of` gives for every manifest, together.

        Of two with one name, a rule file's wins. Any other two raise `Clash`, which calls them that `kind`.
        """
        things: dict[str, T] = {}
        owners: dict[str, Game] = {}
        for game in self.manifests:
            for name, thing in of(game):
                if name in owners and owners[name].is_declared:
                    continue
                if name in owners:
                    raise Clash(f'{owners[name].title} and {game.title} both have the {kind} "{name}".')
                owners[name] = game
                things[name] = thing
        return things

    @cached_property
    def commands(self) -> dict[str, type[Command]]:
        """Every command, by verb."""
        return self.merged("verb", _verbs)

    def built(self, verb: str) -> type[Command] | None:
        """The command with that verb, if its game's commands have been built already."""
        for commands in self._commands.values():
            if verb in commands:
                return commands[verb]
        return None

    def command(self, verb: str, first: Sequence[Game] = ()) -> type[Command] | None:
        """The command with that verb. Builds only the games that it looks through, starting with `first`."""
        for game in (self.every_table, *self._commands, *first, *self.games):
            if game not in self._commands:
                self._commands[game] = {command.verb: command for command in game.vocabulary.commands}
            if verb in self._commands[game]:
                return self._commands[game][verb]
        return None

    @cached_property
    def fields(self) -> dict[str, Field]:
        """Every field of a sheet, by name."""
        return self.merged("field", lambda game: ((field.name, field) for field in game.fields))

    @cached_property
    def settings(self) -> list[str]:
        """The names of the games' settings, and then of those that every table has."""
        of_games = self.merged("setting", lambda game: added_fields(game.stored.settings, Settings))
        return [*of_games, *Settings.model_fields]

    @cached_property
    def values(self) -> dict[str, Callable[[Any], Any]]:
        """What `get KEY` reads."""
        values = self.merged("key for get", lambda game: game.vocabulary.values.items())
        return values | {name: attrgetter(f"rules.{name}") for name in self.settings}

    @cached_property
    def answers(self) -> dict[str, Answers]:
        """How to word and answer what waits, by rule."""
        return self.merged("rule for what waits", lambda game: game.play.answers.items())

    @cached_property
    def tracks(self) -> list[TrackName]:
        """Every turn order that a table of these games has."""
        return [track for game in self.manifests for track in game.stored.tracks]

    @cached_property
    def scorings(self) -> list[Scoring]:
        """Each game's way of scoring a turn order, in the order in which they are asked."""
        return [game.play.scoring for game in self.ranked if game.play.scoring]

    @cached_property
    def secrets(self) -> list[TableSecret]:
        """Whatever of the whole table `reveal` and `hide` take in place of a character."""
        return [game.play.secret for game in self.ranked if game.play.secret]

    def rolls_under(self, dice: Dice) -> bool:
        """Whether one of the games makes its checks with those dice, so that a low roll is the better one."""
        return any(game.play.rolls_under(dice) for game in self.games)

    @cached_property
    def listeners(self) -> list[Listener]:
        """All that hear a step's events: the games first, and then what every table has."""
        return [game.play.listen for game in (*self.ranked, self.every_table) if game.play.listen]

    def check(self) -> None:
        """Raise `Clash` if the games do not fit together. It builds every command, so a launch skips it."""
        self.merged("name", lambda game: [(game.name, game)])
        self.merged("title", lambda game: [(game.title, game)])
        self.merged("part", lambda game: game.stored.parts.items())
        self.merged("attribute", _attributes)
        _ = self.commands, self.fields, self.values, self.answers  # Merging each of these finds its clashes.
        _check_keys(self.commands.values())
        for game in self.games:
            _check_lifetimes(game)


def _verbs(game: Game) -> Iterator[tuple[str, type[Command]]]:
    for command in (*game.vocabulary.commands, *game.vocabulary.stand_ins):
        yield command.verb, command


def _check_keys(commands: Iterable[type[Command]]) -> None:
    """Raise `Clash` if two commands have one key in the same panel. With no panel, a key works in all."""
    keyed = [command for command in commands if command.key]
    for earlier, later in combinations(keyed, 2):
        if earlier.key != later.key:
            continue
        shared_panels = set(earlier.panel.split()) & set(later.panel.split())
        if shared_panels or not earlier.panel or not later.panel:
            raise Clash(f'{earlier.verb} and {later.verb} both have the key "{later.key}".')


def _check_lifetimes(game: Game) -> None:
    """Raise `Clash` if the game's sheet stores something that none of its fields describes."""
    described = {field.stores for field in game.fields}
    for name, _ in added_fields(game.stored.sheet, Character):
        if name not in described:
            raise Clash(f'{game.title} stores "{name}", and has no field that says how long it lasts.')


@cache
def added_fields(model: type[Model], base: type[Model]) -> list[tuple[str, Any]]:
    """The stored attributes that a model adds to its base, with their defaults."""
    shared = base.model_fields
    return [(name, info.default) for name, info in model.model_fields.items() if name not in shared]


def _attributes(game: Game) -> Iterator[tuple[str, None]]:
    """Whatever its sheet defines, but for the methods that every game may extend."""
    names = {name for name, _ in added_fields(game.stored.sheet, Character)}
    for ancestor in game.stored.sheet.__mro__:
        if ancestor is Character:
            break
        names |= vars(ancestor).keys() - EXTENDABLE_METHODS
    is_every_table = not game.name
    if is_every_table:
        names |= vars(Character).keys() - EXTENDABLE_METHODS - REPLACEABLE_METHODS
    return ((name, None) for name in sorted(names) if not name.startswith(("_", "model_")))
