"""Reading the program's arguments, and its exit status."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple, TextIO

from tracker.cli import collector
from tracker.core.errors import Refusal


class Call(NamedTuple):
    """One way to call the program, such as `tracker show SAVE`."""

    module: str
    """The file in this folder that has its function, `call_NAME`."""
    usage: str
    does: str
    least: int
    most: int
    """With `least`, how many words may follow its name."""
    options: tuple[str, ...] = ()


class ProgramOption(NamedTuple):
    """An option of the program, such as `--port N`."""

    value: str
    """What help calls its value. Blank for a switch, and "N" for a whole number."""
    does: str


WEB = ("web", "host", "port")
CALLS = {
    "play": Call("screens", "[SAVE]", "open that session, or resume the latest", 0, 1, ("start", *WEB)),
    "demo": Call("screens", "[EXAMPLE]", "open a fresh copy of an example", 0, 1, WEB),
    "players": Call("screens", "SAVE", "show players the game as it goes, without its secrets", 1, 1, WEB),
    "new": Call("files", "SAVE", "create a session; never overwrites", 1, 1, ("example", "games")),
    "do": Call(
        "script",
        "SAVE [COMMAND…]",
        "run commands, or lines from standard input",
        1,
        sys.maxsize,
        ("json", "keep_going"),
    ),
    "show": Call("files", "SAVE", "print the table as text", 1, 1, ("players",)),
    "check": Call("files", "SAVE", "report everything that is wrong with a save or a rule file", 1, 1),
    "list": Call("files", "", "list sessions, the latest first", 0, 0),
    "export": Call(
        "files", "SAVE", "write a recap, or the cast as CSV", 1, 1, ("players", "csv", "last", "output")
    ),
    "restore": Call("files", "SAVE [BACKUP]", "list a save's backups, or go back to one", 1, 2),
}
OPTIONS = {
    "seed": ProgramOption("N", "make the dice repeatable"),
    "start": ProgramOption("", "open the start screen: a new table, the examples, recent sessions"),
    "example": ProgramOption("EXAMPLE", "start from this example"),
    "games": ProgramOption("GAME,…", "the games that it plays; see the games command"),
    "json": ProgramOption("", "print one JSON object a command"),
    "keep_going": ProgramOption("", "carry on after a refusal"),
    "players": ProgramOption("", "only what players may see"),
    "csv": ProgramOption("", "the cast as a spreadsheet"),
    "last": ProgramOption("", "only the latest game session that had play"),
    "output": ProgramOption("FILE", "write to this file, not to standard output"),
    "web": ProgramOption("", "serve the players' view to browsers"),
    "host": ProgramOption(
        "ADDRESS", "where to listen; else $TRACKER_HOST, or this computer's private address"
    ),
    "port": ProgramOption("N", "the port to listen on; 0 takes any free one"),
}
WRONG_CALL = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


def flag(option: str) -> str:
    """An option as it is typed."""
    return "--" + option.replace("_", "-")


def usage(name: str) -> str:
    """A call's whole usage line."""
    call = CALLS[name]
    words = ["tracker", "" if name == "play" else name, call.usage]
    for option in call.options:
        spelt = f"{flag(option)} {OPTIONS[option].value}".strip()
        words.append(f"[{spelt}]")
    return " ".join(filter(None, words))


def _parser() -> argparse.ArgumentParser:
    calls = "\n".join(f"  {usage(name)}\n      {call.does}" for name, call in CALLS.items())
    parser = argparse.ArgumentParser(
        prog="tracker",
        usage="tracker [CALL] [SAVE] [options]",
        description=f"A game master's screen for the terminal.\n\n{calls}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("words", nargs="*", help=argparse.SUPPRESS)
    for option, (value, does) in OPTIONS.items():
        if value:
            parser.add_argument(flag(option), metavar=value, help=does, type=int if value == "N" else str)
        else:
            parser.add_argument(flag(option), action="store_true", help=does)
    parser.add_argument("--version", action="store_true", help="print the version")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the program, and return its exit status. No fault ends in a traceback."""
    _prepare_streams()
    try:
        try:
            return _carry_out(arguments)
        finally:
            sys.stdout.flush()
    except Refusal as refusal:
        say_last(str(refusal), sys.stderr)
        return WRONG_CALL
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except Exception as error:
        say_last(_explained(error), sys.stderr)
        return WRONG_CALL
    finally:
        _drop_unwritten_output()


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, io.StringIO())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _explained(error: Exception) -> str:
    from tracker.crash_log import NO_ROOM, report
    from tracker.storage.atomic import reason

    # Whatever writes a file of its own words its own refusal, so this was a standard stream.
    if isinstance(error, OSError) and error.errno in NO_ROOM:
        return (
            f"Cannot write the output: {reason(error)}. Free some space, or send it elsewhere. "
            "What was done up to then stays done."
        )
    return report(error)


def say_last(text: str, stream: TextIO) -> None:
    """Print something on the way out, when the terminal may already be gone."""
    with suppress(OSError):
        print(text, file=stream)
    _drop_unwritten_output()


def _drop_unwritten_output() -> None:
    """Throw away output that cannot be written, or it fails at each later flush and Python complains."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _carry_out(arguments: Sequence[str] | None) -> int:
    parser = _parser()
    given = parser.parse_intermixed_args(arguments)
    if given.version:
        from importlib.metadata import version

        print(version("table-tracker"))
        return 0

    name = _take_call(given.words)
    _check_call(parser, name, given)
    with collector.paused():
        module = import_module(f"tracker.cli.{CALLS[name].module}")
    status: int | None = getattr(module, f"call_{name}")(given)
    return status or 0


def _take_call(words: list[str]) -> str:
    """Take the call's name off the front of the words. "play" is never typed, so a save may be called so."""
    if words and words[0] in CALLS and words[0] != "play":
        return words.pop(0)
    return "play"


def _check_call(parser: argparse.ArgumentParser, name: str, given: argparse.Namespace) -> None:
    """Exit with a message if the words or the options do not suit that call."""
    call = CALLS[name]
    if name == "play" and len(given.words) > 1:
        names = ", ".join(other for other in CALLS if other != "play")
        parser.error(f'"{given.words[0]}" is no call. The calls are {names}; see --help.')
    if not call.least <= len(given.words) <= call.most:
        parser.error(f"write it as: {usage(name)}")
    for option in OPTIONS.keys() - {"seed", *call.options}:
        if getattr(given, option) != parser.get_default(option):
            parser.error(f"{flag(option)} does not go with this call: {usage(name)}")
