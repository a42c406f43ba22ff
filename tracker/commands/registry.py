"""Every command, by its verb."""

from collections.abc import Mapping

from tracker.commands.control import Control
from tracker.commands.parse import build, read
from tracker.commands.spec import Spec, spec_of
from tracker.core import limits
from tracker.core.commands.arguments import AnyScope, Choice
from tracker.core.commands.command import Command, Query
from tracker.core.errors import Refusal
from tracker.core.manifest.game import Game
from tracker.core.model import UNPRINTABLE
from tracker.core.names import close_matches
from tracker.core.words import listed
from tracker.ruleset import RULESET, declared_games, games_of, ruleset_of
from tracker.session import Session

SHORTEST_DESCRIBING_WORD = 5
"""A shorter word, such as "with", is in too many summaries to point to a command."""
MOST_DESCRIBED_VERBS = 3


def verb_choices(scope: AnyScope, typed: str = "") -> list[Choice]:
    """The verbs of the session's games, or of all games if none of those starts as typed."""
    commands = games_of(scope.session).commands
    if not any(verb.startswith(typed.lower()) for verb in commands):
        commands = ruleset_of(scope.session).commands
    return [Choice(verb, command.summary()) for verb, command in commands.items()]


def _built_in(session: Session) -> list[Game]:
    return [game for game in games_of(session).games if not game.is_declared]


def command_for(verb: str, session: Session | None = None) -> type[Command] | None:
    """The command with that verb, in any game. Trying the session's first spares building the others."""
    if session is None:
        return RULESET.command(verb.lower())
    for game in declared_games(session):
        for command in game.vocabulary.stand_ins:
            if command.verb == verb.lower():
                return command
    ruleset = ruleset_of(session)
    return ruleset.built(verb.lower()) or ruleset.command(verb.lower(), _built_in(session))


def _likely_verbs(word: str, commands: Mapping[str, type[Command]]) -> list[str]:
    """The verbs that start so; else those described by it, as hurt is by damage; else those spelt like it."""
    starting = [verb for verb in commands if verb.startswith(word)]
    if starting:
        return starting
    if len(word) >= SHORTEST_DESCRIBING_WORD:
        described = [verb for verb in commands if word in commands[verb].summary().lower().split()]
        if described:
            return described[:MOST_DESCRIBED_VERBS]
    return close_matches(word, commands)


def find_spec(verb: str, session: Session | None = None) -> Spec:
    """The spec of the command with that verb, or a refusal that suggests others.

    A verb is never abbreviated: a new one would then break a script.
    """
    if command := command_for(verb, session):
        return spec_of(command)
    ruleset = ruleset_of(session) if session else RULESET
    likely = _likely_verbs(verb.lower(), ruleset.commands)
    hint = f"Did you mean {listed(likely, 'or')}?" if likely else "List them with: help"
    raise Refusal(f'There is no command "{verb}". {hint}')


def split_verb(line: str) -> tuple[str, str]:
    """A line's first word, and the rest. Either may be blank."""
    verb, *rest = line.split(maxsplit=1) or [""]
    return verb, "".join(rest)


def only_reads(line: str) -> bool:
    """Whether the line's command changes no save, and so needs no lock."""
    verb, _ = split_verb(line)
    command = command_for(verb)
    if command is None:
        return False
    if issubclass(command, Query):
        return not command.noted
    return issubclass(command, Control) and command.reads_only


def as_on_screen(line: str, session: Session) -> str:
    """The line with the flags that the screen implies. A faulty or unfinished line is left as it is."""
    verb, arguments = split_verb(line)
    command = command_for(verb, session)
    if command is None:
        return line
    spec = spec_of(command)
    implied = [param.name for param in spec.params if param.arg.form.implied]
    if not implied:
        return line
    reading = read(spec, arguments, session)
    if reading.fault or any(reading.still_needs(param) for param in spec.params):
        return line
    return " ".join([line, *(flag for flag in implied if flag not in reading.given)])


def parse(line: str, session: Session) -> Command:
    """The command that a typed line means, or a refusal."""
    line = line.replace("\t", " ")
    if len(line) > limits.LINE:
        raise Refusal(f"A command stops at {limits.LINE:,} characters. Split it up.")
    if found := UNPRINTABLE.search(line):
        raise Refusal(f"The command holds U+{ord(found[0]):04X}, which is not printable text. Take it out.")
    verb, arguments = split_verb(line)
    if not verb:
        raise Refusal("The command is empty. List the commands with: help")
    spec = find_spec(verb, session)
    return build(spec, read(spec, arguments, session))
