"""The list of what is waiting: its first lines above the footer, and the whole of it to choose from."""

from collections.abc import Sequence
from functools import partial

from tracker.cast.waiting import answers_to, in_words, queued
from tracker.core.errors import Refusal
from tracker.core.stored.waiting import Waiting
from tracker.ui import waiting
from tracker.ui.dialogs.inbox import ASK_ACTION
from tracker.ui.dialogs.picker import Item, Picker
from tracker.ui.draw.short_names import cast_short_names
from tracker.ui.draw.text import Line
from tracker.ui.game_screen import EntryKey, Notice, key_spans, screens_of
from tracker.ui.keymap import Hint
from tracker.ui.order.panel import OrderPanel
from tracker.ui.panels.panel import PanelHost

MOST_BELOW_THE_FIRST = 2
"""How many entries stand under the first one. The rest are counted."""
LONGEST_NAME = 16
"""In a row that has only one line."""


def entry_text(desk: PanelHost, entry: Waiting) -> str:
    """An entry in words, with the odds of a roll."""
    session = desk.session
    odds = ""
    if entry.kind == "roll" and entry.who and not entry.damage:
        odds = "".join(screen.due_odds(session.cast[entry.who], entry) for screen in screens_of(session))
    return in_words(session, entry, odds)


def _short(desk: PanelHost, text: str) -> str:
    """The text, with long names in their short forms."""
    return cast_short_names(desk.session).in_text(text, LONGEST_NAME)


def games_keys(desk: PanelHost, entry: Waiting) -> list[EntryKey]:
    """The games' own ways to answer an entry."""
    return [key for screen in screens_of(desk.session) for key in screen.entry_keys(desk.session, entry)]


def type_in(desk: PanelHost, entry: Waiting) -> None:
    """Ask for an entry's real roll or choice, in its game's own way if that has one."""
    for key in games_keys(desk, entry):
        if key.takes_roll:
            key.run(desk, entry)
            return
    waiting.type_answer(desk, entry)


def _one_key_answer(desk: PanelHost, entry: Waiting) -> Line:
    """The key that answers the first entry. While a suggestion has the usual one, Enter stands in."""
    does = answers_to(desk.session, entry).does
    if not desk.offer:
        return key_spans(desk, ("offer", does))
    if desk.focus == OrderPanel.name and not queued(desk.session):  # A queue has its own use for Enter.
        return ("Enter", "key"), (f" {does}  ", "")
    return ()


def _first_notice(desk: PanelHost, entry: Waiting) -> Notice:
    """The entry that the keys answer, with those keys."""
    for screen in screens_of(desk.session):
        if notice := screen.entry_notice(desk, entry):
            return notice

    answers = answers_to(desk.session, entry)
    keys = _one_key_answer(desk, entry)
    if own_keys := games_keys(desk, entry):
        keys += key_spans(desk, *((key.action, key.label) for key in own_keys))
    elif not (keys and answers.is_one_way):
        keys += key_spans(desk, ("type-due", answers.form_does))
    may_defend = any(screen.rolls_before(desk.session, entry) for screen in screens_of(desk.session))
    if desk.inbox.could_ask_about(entry, may_defend=may_defend):
        keys += key_spans(desk, (ASK_ACTION, "ask"))
    keys += key_spans(desk, ("waive-due", "waive"))
    topics = [topic for key in own_keys for topic in key.topics]
    defences = "".join(screen.defences(desk.session, entry) for screen in screens_of(desk.session))
    return Notice(entry_text(desk, entry), "warn bold", keys, defences, topics)


def notices(desk: PanelHost) -> list[Notice]:
    """The first few things that are waiting."""
    entries = waiting.on_show(desk)
    if not entries:
        return []
    first, *others = entries
    if desk.dialog:  # It needs the room.
        others = []
    texts = [_short(desk, entry_text(desk, entry)) for entry in others[:MOST_BELOW_THE_FIRST]]
    below = [Notice(text, "dim", is_brief=True) for text in texts]
    if below:
        unseen = len(others) - len(below)
        label = f"+{unseen} more" if unseen else "list"
        below[-1] = below[-1]._replace(keys=key_spans(desk, ("waiting", label)))
    return [_first_notice(desk, first), *below]


def all_notices(desk: PanelHost) -> list[Notice]:
    """A notice for every entry, for a page that has room for them all."""
    return [Notice(entry_text(desk, entry), "warn bold") for entry in waiting.on_show(desk)]


def _item(desk: PanelHost, entry: Waiting, more_ways: Sequence[EntryKey]) -> Item:
    answers = answers_to(desk.session, entry)
    ways = [
        EntryKey("offer", answers.does, waiting.answer),
        *games_keys(desk, entry),
        EntryKey("type-due", answers.form_does, type_in),
        *more_ways,
        EntryKey("waive-due", "waive", waiting.waive),
    ]
    others = {Hint(desk.keymap.key_of(way.action), way.label): partial(way.run, desk, entry) for way in ways}
    name = desk.session.cast[entry.who].name if entry.who else "Anyone"
    return Item(
        name,
        _short(desk, entry_text(desk, entry)),
        partial(waiting.answer, desk, entry),
        title=_short(desk, name),
        obstacle=waiting.obstacle(desk.session, entry),
        others={hint: run for hint, run in others.items() if hint.key},
    )


def waiting_picker(desk: PanelHost, more_ways: Sequence[EntryKey] = ()) -> Picker:
    """Every entry, to answer or drop in any order."""
    entries = waiting.on_show(desk)
    if not entries:
        raise Refusal("Nothing is waiting.")
    items = [_item(desk, entry, more_ways) for entry in entries]
    return Picker(desk, ((" Waiting ", "bold"),), items, ranked=False)
