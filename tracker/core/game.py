"""What a game registers with the table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tracker.core.command import Command
from tracker.core.draft import Listener
from tracker.core.fields import Field
from tracker.core.names import suggestion


@dataclass(frozen=True)
class Game:
    title: str
    commands: Sequence[type[Command]]
    fields: Sequence[Field]
    listen: Listener
    values: Mapping[str, Callable[[Any], Any]] = field(default_factory=dict)
    """What `get KEY` can read of the whole table."""
    rules: Mapping[str, str] = field(default_factory=dict)
    """The rule in brief, by topic, for help on screen."""


Problem = tuple[tuple[str | int, ...], str]
"""Where in the session something does not add up, and how."""


def dangling(
    path: tuple[str | int, ...], reference: str | None, known: Iterable[str], kind: str
) -> list[Problem]:
    if reference is None or reference in known:
        return []
    return [(path, f'there is no {kind} with the id "{reference}". {suggestion(reference, known)}'.strip())]
