"""Rolls that have fallen due, a death that the rules demand, and what a turn opens with."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from tracker.core.commands.draft import BaseDraft
from tracker.core.names import exactly
from tracker.core.notes import indented
from tracker.core.sheet.waiting import add_waiting, drop_waiting, waiting_on
from tracker.core.stored.base_session import BaseSession
from tracker.core.stored.character import Character, Effect
from tracker.core.stored.waiting import Waiting
from tracker.core.words import listed

MOST_OF_A_KIND = 20
CERTAIN_DEATH = "certain death"
"""The name and the rule of the entry for a death with no roll."""


def dues_of(session: BaseSession, who: str) -> list[Waiting]:
    """The rolls that a character owes, oldest first."""
    return [entry for entry in session.waiting.values() if entry.kind == "roll" and entry.who == who]


def checks_due(session: BaseSession, who: str) -> list[Waiting]:
    """Those of their due rolls that `check` settles."""
    return [due for due in dues_of(session, who) if not due.rule]


def due_called(session: BaseSession, who: str, name: str) -> Waiting | None:
    """The due roll that a check of that name would settle, if any."""
    return exactly(name, checks_due(session, who))


def dues_by_character(session: BaseSession) -> dict[str, list[Waiting]]:
    """The rolls that are due, by the id of whoever owes them."""
    dues = defaultdict(list)
    for entry in session.waiting.values():
        if entry.kind == "roll" and entry.who:
            dues[entry.who].append(entry)
    return dict(dues)


def anything_waits_on(session: BaseSession, group: Iterable[Character]) -> bool:
    """Whether any of them has a roll or a choice to answer."""
    ids = {who.id for who in group}
    return any(entry.kind != "blow" and entry.who in ids for entry in session.waiting.values())


def fall_due(draft: BaseDraft, who: str, name: str, *, even_if_out: bool = False, **fields: Any) -> None:
    """Make a character owe a roll, unless they are out or owe too many of that name already."""
    if draft.cast[who].out and not even_if_out:
        return
    if sum(other.name == name for other in dues_of(draft.session, who)) < MOST_OF_A_KIND:
        draft.character(who)  # The step concerns them.
        add_waiting(draft, name, who=who, even_if_out=even_if_out, **fields)


def demand_death(draft: BaseDraft, who: Character) -> None:
    """Leave their death waiting for the GM's word."""
    if not waiting_on(draft.session, who.id, CERTAIN_DEATH):
        add_waiting(draft, CERTAIN_DEATH, kind="choice", rule=CERTAIN_DEATH, who=who.id, even_if_out=True)


def drop_with_effects(draft: BaseDraft, who: Character, names: Iterable[str]) -> None:
    """Drop what was waiting on them because of those effects, which have been cleared."""
    cleared = set(names)
    drop_waiting(draft, lambda entry: entry.who == who.id and entry.effect in cleared)


def due_names(dues: Iterable[Waiting]) -> str:
    """Those rolls in words, with a count for any that is owed more than once."""
    counts = Counter(due.title for due in dues)
    return listed(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def _with_rounds_left(effect: Effect) -> str:
    return f"{effect.with_level} ({effect.rounds} left)" if effect.rounds else effect.with_level


def reminders(session: BaseSession, who: Character) -> Iterator[str]:
    """The lines that the GM reads as this character's turn opens."""
    if hindrances := who.hindrances():
        yield f"{who.name} cannot act: {listed(hindrances)}."
    if who.effects:
        effects = ", ".join(map(_with_rounds_left, who.effects))
        yield f"On {who.name}: {effects}."
    if dues := dues_of(session, who.id):
        yield f"Due for {who.name}: {due_names(dues)}."
    for note in who.notes:
        yield f"Note on {who.name}: {indented(note)}"
