"""What was typed before, read back from the journal."""

from collections.abc import Iterator
from itertools import islice

from tracker.commands.parse import read
from tracker.commands.registry import command_for, split_verb
from tracker.commands.spec import Param, Spec, spec_of
from tracker.core.commands.arguments import Scope
from tracker.core.history import History, Record, live_among
from tracker.core.names import fold
from tracker.session import Member, Session

DEPTH = 400
"""How many records back a form or the command line looks."""


def past_commands(history: History) -> Iterator[str]:
    """The latest commands that made a record, newest first."""
    return (record.command for record in islice(history, DEPTH) if record.command)


def last_used(history: History, session: Session, spec: Spec, param: Param, who: str) -> str:
    """What that character last gave for `param`, in this command or one of the same area."""
    for record in islice(history.live(), DEPTH):
        verb, arguments = split_verb(record.command)
        command = command_for(verb, session)
        if command is None or command.area != spec.command.area:
            continue
        values = read(spec_of(command), arguments, session).values
        if not values.get(param.name):
            continue
        user = Scope(session, values).who(param.arg.form.remember)
        if user and user.id == who:
            return values[param.name]
    return ""


def search(history: History, text: str = "", who: Member | None = None) -> Iterator[str]:
    """The text of each standing entry that holds every word of `text` and concerns `who`, newest first."""
    words = fold(text).split()
    who_id = who.id if who else ""
    for entry in live_among(history.outlines()):
        if isinstance(entry, Record):
            texts = [entry.text] if not who_id or who_id in entry.who else []
        else:
            texts = entry.texts(who_id)

        if not words:
            yield from texts
        elif _holds_all(" ".join(set(texts)), words):  # One look rules out most runs.
            yield from (one for one in texts if _holds_all(one, words))


def _holds_all(text: str, words: list[str]) -> bool:
    # Word by word, because `fold` remembers, and a log's words repeat far more than its lines do.
    folded = text.lower() if text.isascii() else " ".join(map(fold, set(text.split())))
    return all(word in folded for word in words)
