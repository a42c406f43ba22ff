"""Calls that open a screen."""

import gc
import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import TextIO

from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.engine import Engine
from tracker.library.file import personal_library
from tracker.storage import places
from tracker.storage.load import load
from tracker.storage.save import SaveFile, create
from tracker.ui.app import GmApp
from tracker.ui.opening import opened_desk

DEFAULT_EXAMPLE = "hearing"


def _need_a_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(
            "The screen needs a terminal. In a script, use tracker do, tracker new or tracker show."
        )


def _ask(question: str) -> str:
    try:
        return input(question).strip()
    except EOFError:
        raise Refusal("Nothing was created.") from None
    except UnicodeDecodeError:
        raise Refusal(
            "That did not arrive as UTF-8, so nothing was created. Set the terminal to UTF-8."
        ) from None


def _say_last(text: str, stream: TextIO) -> None:
    """The terminal may be gone by now."""
    try:
        print(text, file=stream, flush=True)
    except OSError:
        # Else the same text fails again at each later flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _copy_of(example: str) -> Path:
    source = places.example_path(example)
    path = places.unused_path(f"demo-{source.stem}")
    create(path, load(source))
    return path


def call_play(given: Namespace) -> int:
    path = places.find_save(given.words[0]) if given.words else places.latest_save()
    if path and path.exists():
        return _play(path, given.seed)
    _need_a_terminal()
    if path is None:
        examples = places.example_names()
        print(f"There is no session yet. The examples are {', '.join(examples)}.")
        name = _ask(f"Name a new session, or an example (Enter for {DEFAULT_EXAMPLE}): ") or DEFAULT_EXAMPLE
        if name in examples:
            return _play(_copy_of(name), given.seed, is_demo=name == DEFAULT_EXAMPLE)
        path = places.find_save(name)
    elif _ask(f"There is no {printable(str(path))}. Create it? [Y/n] ").lower() not in ("", "y", "yes"):
        raise Refusal("Nothing was created. tracker list shows the sessions there are.")
    create(path)
    return _play(path, given.seed)


def call_demo(given: Namespace) -> int:
    example = given.words[0] if given.words else DEFAULT_EXAMPLE
    example = places.example_path(example).stem
    _need_a_terminal()
    return _play(_copy_of(example), given.seed, is_demo=example == DEFAULT_EXAMPLE)


def _play(path: Path, seed: int | None, is_demo: bool = False) -> int:
    gc.disable()  # Until the app has warmed up: nearly all that a launch makes lives for ever.
    engine = Engine(SaveFile.open(path, "a GM's screen"), seed, personal_library())
    try:
        _need_a_terminal()
        places.remember(path)
        app = GmApp(opened_desk(engine, is_demo))
        mishap = app.run()
    finally:
        gc.enable()
        trouble = engine.save.close() if engine.save else ""
    for message in filter(None, [mishap, trouble]):
        _say_last(message, sys.stderr)
    if engine.save and not trouble:
        _say_last(f"Saved in {printable(str(engine.save.path))}", sys.stdout)
    return 1 if mishap or trouble else 0


def call_players(given: Namespace) -> int:
    from tracker.ui.players.app import PlayersApp

    app = PlayersApp(places.find_save(given.words[0]))
    _need_a_terminal()
    if mishap := app.run():
        _say_last(mishap, sys.stderr)
    return 1 if mishap else 0
