"""Giving kinds to the records of a journal that was written before they had any.

These patterns are the wording of that release, and never change.
"""

import re
from dataclasses import replace

from tracker.core.history import LineKind, Record, Topic

_TOPICS: dict[Topic, str] = {
    "bookkeeping": (
        "note unnote scene title order arrange tidy add set skill rename remove hide bench rollcall init wit "
        "leave rule map state restate unstate conceal link weigh unlink place unplace board reboard unboard "
        "terms sort die undie cue uncue handicap rehandicap unhandicap facet pool checks import"
    ),
    "story": "announce out in reveal yield burn madness card challenge resolve rest award trigger engage",
}
_LINES: dict[LineKind, str] = {
    "turn": r"(Initiative|Wit|Social), round \d+: .*|.*'s held turn lapses\.|.* waits\.",
    "ending": r"End of (scene|game session|Act|Story) \d+\.",
    "conclusion": r"Concluded the engagement.*, in round \d+\.",
    "carries over": r"Carries over: .*",
}


def with_kinds(record: Record) -> Record:
    verb = record.command.partition(" ")[0].lower()
    kinds = tuple(map(_kind, record.lines)) if verb != "announce" else ()
    topic = next((topic for topic, verbs in _TOPICS.items() if verb in verbs.split()), record.topic)
    return replace(record, topic=topic, kinds=kinds if any(kinds) else ())


def _kind(line: str) -> LineKind:
    return next((kind for kind, pattern in _LINES.items() if re.fullmatch(pattern, line)), "")
