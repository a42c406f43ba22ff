"""`tracker do`: commands from the shell, each on disk before its reply is printed."""

import codecs
import json
import signal
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from tracker.commands.registry import only_reads
from tracker.commands.run import run_line
from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.engine import Engine, Reply
from tracker.exchange.library import personal_library
from tracker.mishaps import report
from tracker.storage import places
from tracker.storage.decoding import decode
from tracker.storage.journal import read_history
from tracker.storage.load import load
from tracker.storage.save import Locked, SaveFile


def call_do(given: Namespace) -> int:
    path, lines = places.find_save(given.words[0]), given.words[1:]
    save, locked = None, None
    if not lines or not all(map(only_reads, lines)):
        try:
            save = SaveFile.open(path, "tracker do")
        except Locked as refusal:
            if lines:
                raise
            locked = refusal
    engine = Engine(save, given.seed, personal_library()) if save else _reader(path)
    if locked:
        lines = _while_reading(_standard_input(), locked)
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        return _run_all(engine, lines or _standard_input(), given)
    finally:
        if engine.save:
            for notice in filter(None, [*engine.save.take_notices(), engine.save.close()]):
                print(notice, file=sys.stderr)


def _reader(path: Path) -> Engine:
    engine = Engine(session=load(path), library=personal_library())
    engine.history = read_history(path, engine.session.revision)
    return engine


def _while_reading(lines: Iterable[str], locked: Locked) -> Iterator[str]:
    """Somebody else has the save, so the first command that would write stops the run."""
    line = None
    for line in lines:
        if not only_reads(line):
            raise locked
        yield line
    if line is None:
        raise locked


def _standard_input() -> Iterator[str]:
    stream = sys.stdin.buffer
    first = stream.readline(limits.FILE_BYTES)
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        lines: Iterable[str] = decode(first + stream.read(limits.FILE_BYTES)).split("\n")
    else:
        rest = iter(lambda: stream.readline(limits.FILE_BYTES), b"")
        lines = (raw.decode("utf-8-sig", "surrogateescape") for raw in chain([first], rest))
    commands = (part.strip() for line in lines for part in line.split("\r"))
    return (command for command in commands if command and not command.startswith("#"))


def _run_all(engine: Engine, lines: Iterable[str], given: Namespace) -> int:
    status, start = 0, engine.session
    for line in lines:
        engine.secure()
        try:
            reply, ok = run_line(engine, line), True
        except Refusal as refusal:
            reply, ok = Reply(str(refusal)), False
        except Exception as error:
            reply, ok = Reply(report(error)), False
        engine.secure()
        if given.json:
            print(json.dumps({"ok": ok, "text": reply.text, "value": reply.value}), flush=True)
        else:
            print(reply.text, file=sys.stdout if ok else sys.stderr, flush=True)
        if not ok:
            status = 1
            if not given.keep_going:
                break
    if engine.save and engine.session is not start:
        places.remember(engine.save.path)
    return status
