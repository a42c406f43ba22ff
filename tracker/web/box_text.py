"""What is written in a state's box. It is wrapped, and never cut."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from tracker.core.name_forms import NameForms, split_number
from tracker.public.view import PublicSeat, PublicState

TITLE_ROOM = 18
COURSE_ROOM = 20
NAME_ROOM = 15
CROWD_ROOM = 22
"""How many cells a row of each kind may take."""
MOST_COURSE_ROWS = 4
"""A longer course of action is written under the map."""
ONE_TO_A_ROW = 4
"""More occupants than this share rows."""
MOST_CROWD_ROWS = 6
TURN_MARK = "▸ "


class BoxPiece(NamedTuple):
    """Some text of a box, and the classes that style it."""

    text: str
    classes: str


BoxRow = list[BoxPiece]


def _cells(letter: str) -> int:
    if combining(letter):
        return 0
    is_wide = east_asian_width(letter) in ("W", "F")
    return 2 if is_wide else 1


def text_cells(text: str) -> int:
    """How many cells wide a text is."""
    return sum(map(_cells, text))


def row_cells(row: BoxRow) -> int:
    """How many cells wide a row is."""
    return sum(text_cells(piece.text) for piece in row)


def seat_classes(seat: PublicSeat) -> str:
    """The classes that style a character, wherever they are named."""
    marks = {"pc": seat.pc, "now": seat.has_turn, "out": seat.out}
    return " ".join(name for name, applies in marks.items() if applies)


def state_classes(state: PublicState) -> str:
    """The classes that style a state, whether it is drawn or listed."""
    marks = {"held": bool(state.occupants), "now": any(who.has_turn for who in state.occupants)}
    return " ".join(name for name, applies in marks.items() if applies)


def _wrapped(text: str, room: int) -> list[str]:
    """The text in rows of that many cells. Only a word that is wider than a row is broken."""
    rows: list[str] = []
    for word in text.split():
        if rows and text_cells(f"{rows[-1]} {word}") <= room:
            rows[-1] += f" {word}"
            continue
        rows.append("")
        for letter in word:
            if text_cells(rows[-1] + letter) > room:
                rows.append("")
            rows[-1] += letter
    return rows


def has_long_course(state: PublicState) -> bool:
    """Whether its course of action is too long for its box."""
    return len(_wrapped(state.course, COURSE_ROOM)) > MOST_COURSE_ROWS


def box_rows(state: PublicState, names: NameForms) -> list[BoxRow]:
    """A state's name, its course of action, and who is in it."""
    rows = [[BoxPiece(text, "title")] for text in _wrapped(state.name, TITLE_ROOM)]
    course = "(see below)" if has_long_course(state) else state.course
    rows += [[BoxPiece(text, "course")] for text in _wrapped(course, COURSE_ROOM)]
    if len(state.occupants) > ONE_TO_A_ROW:
        return rows + _crowd_rows(state.occupants, names)
    for who in state.occupants:
        rows += [[BoxPiece(text, seat_classes(who))] for text in _wrapped(_called([who], names), CROWD_ROOM)]
    return rows


def _crowd_rows(occupants: Sequence[PublicSeat], names: NameForms) -> list[BoxRow]:
    """Several names to a row, and then how many more there are."""
    rows: list[BoxRow] = []
    left = len(occupants)
    for group in _groups(occupants):
        called = _called(group, names) + ("," if len(group) < left else "")
        classes = seat_classes(group[0])
        if rows and row_cells(rows[-1]) + text_cells(called) < CROWD_ROOM:
            rows[-1].append(BoxPiece(f" {called}", classes))
        elif len(rows) < MOST_CROWD_ROWS:
            rows += [[BoxPiece(text, classes)] for text in _wrapped(called, CROWD_ROOM)]
        else:
            return [*rows, [BoxPiece(f"and {left} more", "more")]]
        left -= len(group)
    return rows


def _groups(occupants: Sequence[PublicSeat]) -> list[list[PublicSeat]]:
    """Copies together. Whoever has the turn leads; then lone NPCs, whom the outcome binds; then the PCs."""
    groups: dict[object, list[PublicSeat]] = {}
    for place, who in enumerate(occupants):
        stem, number = split_number(who.name)
        # Two may go by one name, through an alias. With no number, they are no copies.
        key = (stem, seat_classes(who)) if number else place
        groups.setdefault(key, []).append(who)
    return sorted(groups.values(), key=lambda group: (not group[0].has_turn, len(group) > 1, group[0].pc))


def _called(group: Sequence[PublicSeat], names: NameForms) -> str:
    """One character's name, or that of some copies: "Wolf 1–3, 5"."""
    name = names.uncut(group[0].name, NAME_ROOM)
    if len(group) > 1:
        stem, _ = split_number(name)
        numbers = sorted(int(split_number(who.name)[1]) for who in group)
        name = f"{stem} {', '.join(_ranges(numbers))}"
    return TURN_MARK + name if group[0].has_turn else name


def _ranges(numbers: Sequence[int]) -> Iterator[str]:
    # The numbers of a run are all equally far from their places in the list.
    for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        first, *later = (number for _, number in run)
        yield f"{first}–{later[-1]}" if later else str(first)
