"""Every command, by its verb."""

from typing import Annotated

from tracker.commands import saves, timeline, transfer
from tracker.commands.control import Control
from tracker.commands.parse import build, read
from tracker.commands.spec import Spec, spec_of
from tracker.core import limits
from tracker.core.command import Action, AnyScope, Arg, Choice, Command, Query
from tracker.core.errors import Refusal
from tracker.core.model import UNPRINTABLE
from tracker.core.names import suggestion
from tracker.core.words import listed
from tracker.engine import Engine, Reply
from tracker.session import Session
from tracker.table import verbs
from tracker.table.games import GAMES


def verb_choices(_: AnyScope) -> list[Choice]:
    return [Choice(verb, spec_of(command).summary) for verb, command in COMMANDS.items()]


class Odds(Control):
    """Give the exact chances of a command, with no dice rolled and nothing changed."""

    verb, area, reads_only = "odds", "Table", True
    command: Annotated[str, Arg("any command that makes a check", shape="line")]

    def perform(self, engine: Engine) -> Reply:
        action = parse(self.command, engine.session)
        odds = engine.odds(action) if isinstance(action, Action) else None
        if odds is None:
            able = (v for v, c in COMMANDS.items() if issubclass(c, Action) and c.odds is not Action.odds)
            raise Refusal(f"{action.verb} has no odds. These have: {listed(able, most=30)}.")
        return Reply("\n".join(odds.lines), float(odds.chance))


class Help(Control):
    """List the commands, or explain one."""

    verb, area, reads_only = "help", "Table", True
    about: Annotated[str | None, Arg("a command", verb_choices, label="VERB")] = None

    def perform(self, engine: Engine) -> Reply:
        if not self.about:
            areas = dict.fromkeys(command.area for command in COMMANDS.values())
            rows = (f"{a}: {', '.join(v for v, c in COMMANDS.items() if c.area == a)}" for a in areas)
            return Reply("\n".join(rows), list(COMMANDS))
        spec = find_spec(self.about)
        hints = (f"  {param.usage}: {param.arg.hint}" for param in spec.listed)
        return Reply("\n".join([spec.usage, *filter(None, spec.help.splitlines()), *hints]), spec.usage)


_ALL: tuple[type[Command], ...] = (
    *verbs.COMMANDS,
    *(Odds, Help),
    *timeline.CONTROLS,
    *(command for game in GAMES for command in game.commands),
    *transfer.CONTROLS,
    *saves.CONTROLS,
)
COMMANDS = {command.verb: command for command in _ALL}
assert len(COMMANDS) == len(_ALL), "two commands share a verb"


def _likely_verbs(word: str) -> list[str]:
    """Those that start so; else those described by it, as hurt is by damage."""
    if starting := [verb for verb in COMMANDS if verb.startswith(word)]:
        return starting
    described = (
        verb for verb, command in COMMANDS.items() if word in spec_of(command).summary.lower().split()
    )
    return list(described)[:3] if len(word) > 4 else []


def find_spec(verb: str) -> Spec:
    """A verb is never abbreviated: a new one would then break a script."""
    if command := COMMANDS.get(verb.lower()):
        return spec_of(command)
    likely = _likely_verbs(verb.lower())
    hint = f"Did you mean {listed(likely, 'or')}?" if likely else suggestion(verb, COMMANDS)
    raise Refusal(
        f'There is no command "{verb}". {hint if hint.startswith("Did") else "List them with: help"}'
    )


def split_verb(line: str) -> tuple[str, str]:
    verb, *rest = line.split(None, 1) or [""]
    return verb, "".join(rest)


def only_reads(line: str) -> bool:
    command = COMMANDS.get(split_verb(line)[0].lower(), Action)
    return (
        not command.noted
        if issubclass(command, Query)
        else issubclass(command, Control) and command.reads_only
    )


def as_on_screen(line: str, session: Session) -> str:
    """The line with the flags that the screen implies."""
    verb, arguments = split_verb(line)
    if command := COMMANDS.get(verb.lower()):
        spec = spec_of(command)
        for param in spec.params:
            if param.arg.implied:
                reading = read(spec, arguments, session)
                whole = not reading.fault and all(p.name in reading.given for p in spec.params if p.required)
                line += f" {param.name}" * (whole and param.name not in reading.given)
    return line


def parse(line: str, session: Session) -> Command:
    line = line.replace("\t", " ")
    if len(line) > limits.LINE:
        raise Refusal(f"A command stops at {limits.LINE:,} characters. Split it up.")
    if found := UNPRINTABLE.search(line):
        raise Refusal(f"The command holds U+{ord(found[0]):04X}, which is not printable text. Take it out.")
    verb, arguments = split_verb(line)
    if not verb:
        raise Refusal("The command is empty. List the commands with: help")
    spec = find_spec(verb)
    return build(spec, read(spec, arguments, session))
