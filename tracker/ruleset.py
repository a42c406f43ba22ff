"""The games that the program knows, merged into one set of commands, fields and models."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from operator import attrgetter
from pkgutil import resolve_name
from typing import Any, TypeVar

from pydantic import create_model

from tracker.core.commands.command import Command
from tracker.core.commands.draft import Listener
from tracker.core.dice.dice import Dice
from tracker.core.errors import Refusal
from tracker.core.manifest.game import Game
from tracker.core.manifest.hooks import Scoring
from tracker.core.manifest.maps import MapHooks
from tracker.core.manifest.public import TableSecret
from tracker.core.manifest.waiting import Answers
from tracker.core.model import Model
from tracker.core.problems import Problem, dangling
from tracker.core.sheet.fields import Field
from tracker.core.stored.base_session import Settings, track_of
from tracker.core.stored.character import EXTENDABLE_METHODS, REPLACEABLE_METHODS, Character, TrackName
from tracker.games.gurps.game import GAME as GURPS
from tracker.games.t13.game import GAME as T13
from tracker.games.unknown_armies.game import GAME as UNKNOWN_ARMIES
from tracker.session import Cast, Member, PreparedScene, Rules, Scenes, Session, shared_problems

GAMES = (GURPS, UNKNOWN_ARMIES, T13)
"""A game is registered here, and nowhere else."""

T = TypeVar("T")
M = TypeVar("M", bound=Model)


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
        """Every manifest's things of one kind, by name. A rule file's wins; any other two raise `Clash`."""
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
        of_games = self.merged("setting", lambda game: _added_fields(game.stored.settings, Settings))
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
        return [track for game in self.manifests for track in game.stored.tracks]

    @cached_property
    def scorings(self) -> list[Scoring]:
        return [game.play.scoring for game in self.ranked if game.play.scoring]

    @cached_property
    def secrets(self) -> list[TableSecret]:
        return [game.play.secret for game in self.ranked if game.play.secret]

    def rolls_under(self, dice: Dice) -> bool:
        """Whether one of the games makes its checks with those dice, so that a low roll is the better one."""
        return any(game.play.rolls_under(dice) for game in self.games)

    @cached_property
    def listeners(self) -> list[Listener]:
        return [game.play.listen for game in (*self.ranked, self.every_table) if game.play.listen]


class Ruleset(GameSet):
    """A set of games, with the models of a session that can hold them all."""

    def __init__(self, games: Iterable[Game]) -> None:
        super().__init__(games)
        self.member = Member
        self.scene = PreparedScene
        self.session = Session
        is_spelt_out = self.games == GAMES and all(issubclass(Member, game.stored.sheet) for game in GAMES)
        if not is_spelt_out:
            self.check()
            self._extend_models()
        self._build_validators()

        map_hooks = [game.play.maps for game in self.games if game.play.maps]
        self.maps = map_hooks[0] if map_hooks else MapHooks()
        self._sets: dict[tuple[Game, ...], GameSet] = {}
        self._last_answer: tuple[Session, GameSet] | None = None
        """What `played_in` was last asked, and said. One key asks about one session many times."""

    def with_declared(self, declared: tuple[Game, ...]) -> GameSet:
        """All the games, and those rule files."""
        return self._set_of((*self.games, *declared)) if declared else self

    def _set_of(self, games: tuple[Game, ...]) -> GameSet:
        if games not in self._sets:
            self._sets[games] = GameSet(games)
        return self._sets[games]

    def blank_sheet(self) -> Member:
        """A character with every field at its default."""
        return self.member(id="x", name="x")

    def with_game(self, game: Game) -> "Ruleset":
        """A ruleset that has one more game."""
        return Ruleset((*self.games, game))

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

    def _build_validators(self) -> None:
        """Build those of the parts that the engine validates alone, so that the session's can share them."""
        parts = [info.annotation for info in self.session.model_fields.values()]
        for part in (self.member, *parts):
            if isinstance(part, type) and issubclass(part, Model):
                part.model_rebuild()

    def _extend_models(self) -> None:
        """Add to the models whatever games session.py does not spell out."""
        member: Any = _extended(Member, (game.stored.sheet for game in self.games))
        rules = _extended(Rules, (game.stored.settings for game in self.games))
        scene: Any = create_model("PreparedScene", __base__=PreparedScene, cast=(list[member], []))

        # Each field of the session is given as its type and its default.
        fields: dict[str, Any] = {}
        for game in self.games:
            for name, blank in game.stored.parts.items():
                fields[name] = (type(blank), blank)
        fields["cast"] = (Cast[member], {})
        fields["rules"] = (rules, rules())
        fields["prepared"] = (Scenes[scene], {})

        self.member = member
        self.scene = scene
        self.session = create_model("Session", __base__=Session, **fields)
        _RULESETS_BY_MODEL[self.member] = self
        _RULESETS_BY_MODEL[self.session] = self

    def played_in(self, session: Session) -> GameSet:
        """The games chosen for a session, and those that it uses."""
        if self._last_answer:
            last_session, last_set = self._last_answer
            if last_session is session:
                return last_set
        games = tuple(game for game in self.games if _is_played(game, session))
        played = self._set_of((*games, *declared_games(session)))
        self._last_answer = (session, played)
        return played


def _verbs(game: Game) -> Iterator[tuple[str, type[Command]]]:
    for command in (*game.vocabulary.commands, *game.vocabulary.stand_ins):
        yield command.verb, command


def _check_keys(commands: Iterable[type[Command]]) -> None:
    """Raise `Clash` if two commands have one key in the same panel. With no panel, a key works in all."""
    keyed = [command for command in commands if command.key]
    for index, later in enumerate(keyed):
        for earlier in keyed[:index]:
            if earlier.key != later.key:
                continue
            shared_panels = set(earlier.panel.split()) & set(later.panel.split())
            if shared_panels or not earlier.panel or not later.panel:
                raise Clash(f'{earlier.verb} and {later.verb} both have the key "{later.key}".')


def _check_lifetimes(game: Game) -> None:
    """Raise `Clash` if the game's sheet stores something that none of its fields describes."""
    described = {field.stores for field in game.fields}
    for name, _ in _added_fields(game.stored.sheet, Character):
        if name not in described:
            raise Clash(f'{game.title} stores "{name}", and has no field that says how long it lasts.')


@cache
def _added_fields(model: type[Model], base: type[Model]) -> list[tuple[str, Any]]:
    """The stored attributes that a model adds to its base, with their defaults."""
    shared = base.model_fields
    return [(name, info.default) for name, info in model.model_fields.items() if name not in shared]


def _attributes(game: Game) -> Iterator[tuple[str, None]]:
    """Whatever its sheet defines, but for the methods that every game may extend."""
    names = {name for name, _ in _added_fields(game.stored.sheet, Character)}
    for ancestor in game.stored.sheet.__mro__:
        if ancestor is Character:
            break
        names |= vars(ancestor).keys() - EXTENDABLE_METHODS
    is_every_table = not game.name
    if is_every_table:
        names |= vars(Character).keys() - EXTENDABLE_METHODS - REPLACEABLE_METHODS
    return ((name, None) for name in sorted(names) if not name.startswith(("_", "model_")))


def _extended(base: type[M], additions: Iterable[type[Model]]) -> type[M]:
    """A subclass of `base` that also inherits from each of the additions."""
    missing = [addition for addition in additions if not issubclass(base, addition)]
    return type(base.__name__, (base, *missing), {})


def _is_played(game: Game, session: Session) -> bool:
    """Whether the game was chosen, or is used: in an open prepared scene, or at the table behind it."""
    if game.name in session.chronicle.games or _uses(session, game):
        return True
    return session.table is not session and _uses(session.table, game)


def _uses(session: Session, game: Game) -> bool:
    """Whether anything that the game stores is no longer blank."""
    stored = game.stored
    return (
        any(track_of(session, name).seats for name in stored.tracks)
        or _any_filled_in([session], list(stored.parts.items()))
        or _any_filled_in([session.rules], _added_fields(stored.settings, Settings))
        or _any_filled_in(session.cast.values(), _added_fields(stored.sheet, Character))
    )


def _any_filled_in(models: Iterable[Model], blanks: list[tuple[str, Any]]) -> bool:
    for model in models:
        for name, blank in blanks:
            if getattr(model, name) != blank:
                return True
    return False


_RULESETS_BY_MODEL: dict[type, Ruleset] = {}
RULESET = Ruleset(GAMES)


def ruleset_of(holder: Session | Member) -> Ruleset:
    """The ruleset whose models made that session or character."""
    return _RULESETS_BY_MODEL.get(type(holder), RULESET)


def rule_file_titles(session: Session) -> dict[str, str]:
    """The title of each rule file that a table could choose, by its name."""
    from tracker.games.rule_files.shipped import SHIPPED, shipped_text

    titles = {name: tomllib.loads(shipped_text(name))["title"] for name in SHIPPED}
    if session.rule_files.kept:
        from tracker.games.rule_files.format.loader import read_rules

        titles |= {kept.name: read_rules(kept.text).title for kept in session.rule_files.kept}
    return titles


def texts_in_play(session: Session) -> tuple[str, ...]:
    """The texts of the rule files that are among the chosen games, in the order of those."""
    texts = {kept.name: kept.text for kept in session.rule_files.kept}
    return tuple(texts[name] for name in session.chronicle.games if name in texts)


def declared_games(session: Session) -> tuple[Game, ...]:
    """The manifests of the rule files that are in play."""
    if not session.rule_files.kept:
        return ()
    from tracker.games.rule_files.game import (
        manifests,  # Only a table with a rule file loads the interpreter.
    )

    return manifests(texts_in_play(session), ruleset_of(session).games)


def known_games(session: Session) -> GameSet:
    """All that is accepted at a table: every built-in game, and the rule files that are in play."""
    return ruleset_of(session).with_declared(declared_games(session))


def games_of(session: Session) -> GameSet:
    """The games that a session plays. They decide what is shown and offered, never what is accepted."""
    return ruleset_of(session).played_in(session)


def _fault_in(name: str, text: str) -> str:
    """What is wrong with a save's copy of a rule file, if anything."""
    from tracker.games.rule_files.format.loader import read_rules

    try:
        own_name = read_rules(text).name
    except Refusal as refusal:
        return f"the rule file {name} is faulty. {' '.join(str(refusal).split())}"
    return "" if own_name == name else f'the rule file {name} calls itself "{own_name}". Make them agree.'


def problems(session: Session) -> Iterator[Problem]:
    """Whatever does not add up across the session's parts, each of which is valid alone."""
    games = ruleset_of(session).ranked
    yield from shared_problems(session)
    names = [*(game.name for game in games), *(kept.name for kept in session.rule_files.kept)]
    for index, name in enumerate(session.chronicle.games):
        yield from dangling(("chronicle", "games", index), name, names, "game")
    for index, kept in enumerate(session.rule_files.kept):
        if fault := _fault_in(kept.name, kept.text):
            yield ("rule_files", "kept", index, "text"), fault
    for key, entry in session.waiting.items():
        if entry.rule or entry.kind == "choice":
            yield from dangling(
                ("waiting", key, "rule"), entry.rule or "", ruleset_of(session).answers, "rule"
            )
    for game in games:
        yield from game.stored.problems(session)
