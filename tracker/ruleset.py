"""The games that the program knows, the models that hold them all, and which of them a session plays."""

import tomllib
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from pydantic import create_model

from tracker.core.errors import Refusal
from tracker.core.manifest.game import Game
from tracker.core.manifest.maps import MapHooks
from tracker.core.model import Model
from tracker.core.problems import Problem, dangling
from tracker.core.stored.base_session import Settings, track_of
from tracker.core.stored.character import Character
from tracker.game_set import Clash as Clash  # One of this module's public names.
from tracker.game_set import GameSet, added_fields
from tracker.games.gurps.game import GAME as GURPS
from tracker.games.t13.game import GAME as T13
from tracker.games.unknown_armies.game import GAME as UNKNOWN_ARMIES
from tracker.session import Cast, Member, PreparedScene, Rules, Scenes, Session, shared_problems

GAMES = (GURPS, UNKNOWN_ARMIES, T13)
"""A game is registered here, and nowhere else."""

M = TypeVar("M", bound=Model)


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
    parts = dict(stored.parts)
    if session.table is not session and game.play.maps and not game.play.maps.worth_keeping(session):
        del parts["maps"]  # Every prepared scene has a map, if only an empty one with its name.
    return (
        any(track_of(session, name).seats for name in stored.tracks)
        or _any_filled_in([session], list(parts.items()))
        or _any_filled_in([session.rules], added_fields(stored.settings, Settings))
        or _any_filled_in(session.cast.values(), added_fields(stored.sheet, Character))
    )


def _any_filled_in(models: Iterable[Model], blanks: list[tuple[str, Any]]) -> bool:
    """Whether any of the models has something else for one of those attributes."""
    blank_values = dict(blanks).items()
    are_all_blank = all(blank_values <= vars(model).items() for model in models)
    return not are_all_blank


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
    # Only a table with a rule file loads the interpreter.
    from tracker.games.rule_files.game import manifests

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


def _shared_numbers(session: Session) -> Iterator[Problem]:
    """The numbers that two rule files in play both declare, as only an edit by hand can make them."""
    from tracker.games.rule_files.format.loader import read_rules

    owners: dict[str, str] = {}
    for index, kept in enumerate(session.rule_files.kept):
        if kept.name not in session.chronicle.games or _fault_in(kept.name, kept.text):
            continue
        for name in read_rules(kept.text).numbers:
            if name in owners:
                both = f'the rule files {owners[name]} and {kept.name} both have "{name}"'
                yield ("rule_files", "kept", index, "text"), f"{both}. Rename it in one of them."
            owners[name] = kept.name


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
    if len(session.rule_files.kept) > 1:
        yield from _shared_numbers(session)
    for key, entry in session.waiting.items():
        if entry.rule or entry.kind == "choice":
            answers = ruleset_of(session).answers
            yield from dangling(("waiting", key, "rule"), entry.rule or "", answers, "rule")
    for game in games:
        yield from game.stored.problems(session)
