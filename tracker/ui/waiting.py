"""What is waiting, in the screen's order, and the three ways to answer an entry."""

from tracker.cast.waiting import all_waiting, answers_to, queued, waive_command
from tracker.commands.parse import read
from tracker.commands.registry import find_spec, split_verb
from tracker.core.errors import Refusal
from tracker.core.stored.base_session import tracks
from tracker.core.stored.waiting import Waiting
from tracker.session import Session
from tracker.ui.dialogs.dialog import DialogHost


def on_show(desk: DialogHost) -> list[Waiting]:
    """All that waits on anyone in play. Among the rolls, the selected character's lead, then the actor's."""
    session = desk.session
    entries = [entry for entry in all_waiting(session) if not (entry.who and session.cast[entry.who].benched)]
    if len(entries) <= 1:
        return entries
    acting = {seat.who for _, track in tracks(session) for seat in track.sharing(track.holder)}

    def rank(roll: Waiting) -> int:
        if roll.who == desk.selection.who:
            return 0
        return 1 if roll.who in acting else 2

    rolls = iter(sorted((entry for entry in entries if entry.kind == "roll"), key=rank))
    return [next(rolls) if entry.kind == "roll" else entry for entry in entries]


def first(desk: DialogHost) -> Waiting:
    """The entry that the keys answer."""
    entries = on_show(desk)
    if not entries:
        raise Refusal("Nothing is waiting.")
    return entries[0]


def obstacle(session: Session, entry: Waiting) -> str:
    """Why that entry cannot be answered yet; blank if it can."""
    if entry in queued(session)[1:]:
        return "These are answered in order, and an older one waits."
    return ""


def _open_form(desk: DialogHost, line: str, start: str = "") -> None:
    verb, arguments = split_verb(line)
    spec = find_spec(verb, desk.session)
    desk.begin(verb, at_once=False, start=start, **read(spec, arguments, desk.session).for_form(spec))


def answer(desk: DialogHost, entry: Waiting) -> None:
    """Answer an entry, with the program making any roll."""
    if reason := obstacle(desk.session, entry):
        raise Refusal(reason)
    answers = answers_to(desk.session, entry)
    command = answers.command(desk.session, entry)
    if command.endswith(" "):  # It is only the start of a command.
        _open_form(desk, command, answers.starts_on if answers.is_one_way else "")
    else:
        desk.run(command)


def type_answer(desk: DialogHost, entry: Waiting) -> None:
    """Open an entry's form, for the number on the real dice or for the choice."""
    if reason := obstacle(desk.session, entry):
        raise Refusal(reason)
    answers = answers_to(desk.session, entry)
    _open_form(desk, answers.form(desk.session, entry), answers.starts_on)


def waive(desk: DialogHost, entry: Waiting) -> None:
    """Drop an entry."""
    desk.run(waive_command(desk.session, entry))
