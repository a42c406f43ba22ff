"""Giving kinds to the records of a journal that was written before they had any.

These patterns are the wording of that release, and never change.
"""

import re
from dataclasses import replace

from tracker.core.history import LineKind, Record

_BOOKKEEPING = {"note", "unnote", "scene", "title", "order", "arrange", "tidy"}
_LINES: dict[LineKind, str] = {
    "turn": r"(Initiative|Wit|Social), round \d+: .*|.*'s held turn lapses\.|.* waits\.",
    "ending": r"End of (scene|game session|Act|Story) \d+\.",
    "conclusion": r"Concluded the engagement.*, in round \d+\.",
    "carries over": r"Carries over: .*",
}


def with_kinds(record: Record) -> Record:
    verb = record.command.partition(" ")[0].lower()
    kinds = tuple(map(_kind, record.lines)) if verb != "announce" else ()
    topic = "bookkeeping" if verb in _BOOKKEEPING else record.topic
    return replace(record, topic=topic, kinds=kinds if any(kinds) else ())


def _kind(line: str) -> LineKind:
    return next((kind for kind, pattern in _LINES.items() if re.fullmatch(pattern, line)), "")
