"""The seats on the GM's screen: the notice of who is asking, the ways to answer, and the whole list."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tracker.core.words import listed, quoted
from tracker.session import Session
from tracker.ui.dialogs.chairs import ChairRequest, Chairs
from tracker.ui.dialogs.dialog import DialogHost
from tracker.ui.dialogs.picker import Item, Picker
from tracker.ui.draw.short_names import cast_short_names
from tracker.ui.draw.text import Line, width_of
from tracker.ui.keymap import Hint, Keymap

LONGEST_NAME = 16
MOST_WAYS_IN = 3
ROOM_FOR_COUNT = len("  +32 more")


class ChairChoice(NamedTuple):
    """One way to answer, in words and as a command."""

    words: str
    command: str


def _name(session: Session, who: str) -> str:
    table = session.table
    return cast_short_names(table).within(table.cast[who].name, LONGEST_NAME)


def command_for_requests(session: Session, requests: Sequence[ChairRequest], how: str = "") -> str:
    """The command that answers just those requests, whichever others arrive before it is run."""
    names = ",".join(quoted(session.table.cast[request.who].name) for request in requests)
    codes = ",".join(str(request.code) for request in requests)
    return " ".join(filter(None, ["seat", names, how, f"code={codes}"]))


def asking_notice(chairs: Chairs, session: Session, keymap: Keymap, width: int) -> Line:
    """The one line that stands above the footer, however many are asking."""
    line: Line = (("Asking for a seat:", "accent"),)
    keys: Line = (("  ", ""), (keymap.label("palette"), "key"), (" let in", ""))
    for index, request in enumerate(chairs.requests):
        piece = (("  " + _name(session, request.who), "pc"), (f" #{request.code}", "bold"))
        if width_of(line + piece + keys) + ROOM_FOR_COUNT > width:
            line += ((f"  +{len(chairs.requests) - index} more", "dim"),)
            break
        line += piece
    return line + keys


def _letting_in(chairs: Chairs, session: Session, request: ChairRequest) -> ChairChoice:
    name = _name(session, request.who)
    words = f"Let in phone #{request.code} as {name}"
    if request.who in chairs.seated:
        words = f"Move {name}'s seat to phone #{request.code}"
    return ChairChoice(words, command_for_requests(session, [request]))


def ways_to_answer(chairs: Chairs, session: Session) -> list[ChairChoice]:
    """The few that Space's list offers, the likeliest first."""
    requests = chairs.requests
    ways = []
    uncontested = chairs.uncontested()
    if len(uncontested) > 1:
        names = listed(_name(session, request.who) for request in uncontested)
        ways.append(
            ChairChoice(
                f"Let in {len(uncontested)} phones: {names}", command_for_requests(session, uncontested)
            )
        )
    contested_first = sorted(requests, key=lambda request: request in uncontested)
    room = MOST_WAYS_IN - len(ways)
    ways += [_letting_in(chairs, session, request) for request in contested_first[:room]]
    if len(requests) == 1:
        refusing = command_for_requests(session, requests, "refuse")
        return [*ways, ChairChoice(f"Refuse phone #{requests[0].code}", refusing)]
    return [*ways, ChairChoice(f"All {len(requests)} phones that are asking, to let in or refuse", "seat")]


def _items(desk: DialogHost, chairs: Chairs) -> Iterator[Item]:
    session = desk.session
    for request in chairs.requests:
        way = _letting_in(chairs, session, request)
        refuse = partial(desk.run, command_for_requests(session, [request], "refuse"))
        yield Item(
            _name(session, request.who),
            f"{way.words}. It is at {request.address}",
            partial(desk.run, way.command),
            others={Hint("delete", "refuse"): refuse},
        )
    if chairs.requests:
        yield Item("Everyone", "Refuse all who are asking", partial(desk.run, "seat party refuse"))
    for who in chairs.seated:
        line = f"seat {quoted(session.table.cast[who].name)} off"
        yield Item(_name(session, who), "Has a seat. Take it back", partial(desk.run, line))


def chair_picker(desk: DialogHost, chairs: Chairs) -> Picker:
    """Every request and every seat."""
    return Picker(desk, ((" Players' seats ", "bold"),), _items(desk, chairs), ranked=False)
