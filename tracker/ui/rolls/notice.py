"""The lines above the footer that say what has been asked for, what has been sent in, and what has lapsed."""

from collections.abc import Iterable, Sequence

from tracker.session import Session
from tracker.ui.dialogs.inbox import TAKE_ACTION, Inbox
from tracker.ui.dialogs.slips import Slip
from tracker.ui.draw.elements import flow, shortened
from tracker.ui.draw.short_names import cast_short_names
from tracker.ui.draw.text import Line, clip
from tracker.ui.keymap import Keymap

MOST_ROWS = 2
LONGEST_NAME = 16
LONGEST_SKILL = 24
NO_ANSWER = "…"


def in_groups(slips: Iterable[Slip]) -> list[list[Slip]]:
    """The slips, with those for one form together. The groups that lack no answer come first."""
    groups: list[list[Slip]] = []
    for slip in slips:
        same_form = (group for group in groups if _share_a_form(group[0], slip))
        if group := next(same_form, None):
            group.append(slip)
        else:
            groups.append([slip])
    return sorted(groups, key=lambda group: (not _is_answered(group), not _has_an_answer(group)))


def _share_a_form(one: Slip, other: Slip) -> bool:
    if not one.wanted or not other.wanted:
        return False
    return one.wanted.form == other.wanted.form and one.entry == other.entry


def _is_answered(group: Sequence[Slip]) -> bool:
    return all(slip.numbers for slip in group)


def _has_an_answer(group: Sequence[Slip]) -> bool:
    return any(slip.numbers for slip in group)


def _what(slip: Slip) -> str:
    if not slip.wanted:
        return "roll"
    return clip(slip.wanted.skill or slip.wanted.title, LONGEST_SKILL)


def group_line(session: Session, group: Sequence[Slip]) -> Line:
    """Who rolls what, with their numbers. What a whole group rolls is named once."""
    names = cast_short_names(session)
    is_one_roll = len(group) > 1 and len({_what(slip) for slip in group}) == 1
    line: Line = ((f"{_what(group[0])}: ", "dim"),) if is_one_roll else ()
    for slip in group:
        what = " " if is_one_roll else f" {_what(slip)} "
        numbers = (",".join(slip.numbers), "bold") if slip.numbers else (NO_ANSWER, "dim")
        line += ((names.within(session.cast[slip.who].name, LONGEST_NAME), "pc"), (what, "dim"), numbers)
        if slip is not group[-1]:
            line += ((", ", "dim"),)
    return line


def inbox_lines(inbox: Inbox, session: Session, keymap: Keymap, width: int) -> list[Line]:
    """The notice of all that is in the inbox. The key opens the first."""
    table = session.table
    groups = in_groups(slip for slip in inbox.waiting if slip.who in table.cast)
    sent = [group_line(table, group) for group in groups if _has_an_answer(group)]
    asked = [group_line(table, group) for group in groups if not _has_an_answer(group)]
    lapsed = [group_line(table, group) for group in in_groups(inbox.lapsed) if group[0].who in table.cast]

    pieces: list[Line] = []
    if sent:
        key = ((keymap.label(TAKE_ACTION), "key"), (" take it", ""))
        pieces += [(("Sent in:", "accent"),), sent[0], key, *sent[1:]]
    if asked:
        pieces += [(("Asked:", "accent"),), *asked]
    if asked and not sent:
        pieces.append(((keymap.label(TAKE_ACTION), "key"), (" open", "")))
    if lapsed:
        pieces += [(("Lapsed:", "warn"),), *lapsed]
    return shortened(flow(pieces, width), MOST_ROWS, width) if pieces else []
