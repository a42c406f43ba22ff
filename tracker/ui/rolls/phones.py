"""Taking in what the players' phones send about rolls. It is only ever data, and no refusal is explained."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.sheet.waiting import is_from_an_earlier_turn
from tracker.session import Member, Session
from tracker.ui.dialogs.inbox import Inbox
from tracker.ui.dialogs.slips import RollWanted, Slip
from tracker.ui.rolls import volunteered
from tracker.ui.rolls.phone_parts import PagePart, moves_part, roll_part, rolls_part
from tracker.web.messages import SCORE, TOTAL

MOST_VOLUNTEERED = 4
"""A player's oldest volunteered roll gives way to any more than these."""
_TAP = re.compile(r"[a-z0-9]{1,24}")


class RollMessage(NamedTuple):
    """A seated phone's message: `pad` asks what there is to roll, and `roll` gives the numbers."""

    kind: str
    tap: str
    """The phone's own name for it. One that comes twice counts once."""
    about: str
    """One of: asked, line, order, move, bare."""
    key: str = ""
    """Which question, line, order or move."""
    title: str = ""
    """Of the question, as the phone showed it. A restart numbers questions afresh."""
    target: str = ""
    skill: str = ""
    is_score: bool = False
    numbers: Sequence[str] = ()


def _read(sent: Mapping[str, Any]) -> RollMessage | None:
    try:
        message = RollMessage(**sent)
    except TypeError:
        return None
    if not isinstance(message.numbers, list | tuple):
        return None
    texts = (message.tap, message.about, message.key, message.title, message.target, message.skill)
    is_text = all(isinstance(text, str) for text in (*texts, *message.numbers))
    return message if is_text and _TAP.fullmatch(message.tap) else None


def _vetted(wanted: RollWanted, numbers: Sequence[str]) -> tuple[str, ...]:
    """The numbers, if there is one for each of the dice and those can roll it. Else nothing."""
    if not wanted.dice:
        return tuple(numbers) if len(numbers) == 1 and SCORE.fullmatch(numbers[0]) else ()
    if len(numbers) != len(wanted.dice) or not all(map(TOTAL.fullmatch, numbers)):
        return ()
    try:
        return tuple(str(dice.check(int(text))) for dice, text in zip(wanted.dice, numbers, strict=True))
    except Refusal:
        return ()


def _is_of_the_same_skill(slip: Slip, wanted: RollWanted) -> bool:
    """Whether the two are for one command, and one skill."""
    if slip.wanted is None:
        return False
    return (slip.wanted.form.verb, fold(slip.wanted.skill)) == (wanted.form.verb, fold(wanted.skill))


def _reads_the_same(slip: Slip, wanted: RollWanted) -> bool:
    """Whether the phone shows the two by one name, with the same dice."""
    if slip.wanted is None:
        return False
    return fold(slip.wanted.title) == fold(wanted.title) and slip.wanted.dice == wanted.dice


class Phones:
    """Stands between the phones and the inbox."""

    def __init__(self, inbox: Inbox, table: Callable[[], Session]) -> None:
        self._inbox = inbox
        self._table = table
        self._pads: dict[str, PagePart] = {}
        """By character, the reply that is about to be sent. It goes only once, so it is never stale."""

    def parts(self, who: str) -> dict[str, object]:
        """All that a seated character's phone is to know about rolls."""
        slips = [slip for slip in self._inbox.slips if slip.who == who]
        return {"rolls": rolls_part(self._table().cast[who], slips), "pad": self._pads.pop(who, None)}

    def forget(self, who: str) -> None:
        """End what was open for a seat that has ended, and keep its lines from the next phone."""
        self._pads.pop(who, None)
        self._inbox.forget(who)

    def hear(self, who_id: str, sent: Mapping[str, Any]) -> bool:
        """Take a message from the phone that has that character's seat. Returns whether it was taken."""
        who = self._table().cast[who_id]
        message = _read(sent)
        if message is None or who.benched:
            return False
        if message.kind == "pad":
            return self._prepare(who, message)
        if message.kind != "roll":
            return False
        if any(slip.tap == message.tap for slip in self._inbox.slips if slip.who == who.id):
            return True
        if message.about == "bare":
            return self.take_bare(who, message.numbers, message.tap)
        if message.about == "asked":
            return self._take_answer(who, message)
        wanted = self._roll_meant(who, message)
        return wanted is not None and self._take_volunteered(who, wanted, message)

    def take_initiative(self, who: Member, number: str) -> bool:
        """Take an initiative from a page that has no seat."""
        wanted = volunteered.for_an_order(self._table(), who, "init")
        message = RollMessage("roll", tap="", about="order", numbers=[number])
        return wanted is not None and self._take_volunteered(who, wanted, message)

    def take_bare(self, who: Member, numbers: Sequence[str], tap: str = "") -> bool:
        """Take a number that says nothing of what it is for, in place of their last."""
        if len(numbers) != 1 or not TOTAL.fullmatch(numbers[0]):
            return False
        slip = Slip(who.id, "bare", None, numbers)
        slip.tap = tap
        # While their hit waits to be dealt, the number is its damage or nothing.
        table = self._table()
        for entry in table.waiting.values():
            is_their_hit = entry.kind == "blow" and entry.source == who.id and entry.damage
            if is_their_hit and not is_from_an_earlier_turn(table, entry):
                slip.entry = entry
        self._inbox.settle([old for old in self._open(who) if old.origin == "bare"], "not used")
        self._inbox.put(slip)
        return True

    def _open(self, who: Member) -> list[Slip]:
        return [slip for slip in self._inbox.waiting if slip.who == who.id]

    def _prepare(self, who: Member, message: RollMessage) -> bool:
        """Have the phone told what to roll for something that it means to volunteer."""
        table = self._table()
        part = None
        if message.about == "move":
            part = moves_part(table, who)
        elif wanted := self._roll_meant(who, message):
            line = volunteered.line_of(table, who, message.key)
            part = {**roll_part(wanted), "targets": volunteered.targets_for(table, who, line) if line else []}
        if part:
            self._pads[who.id] = {**part, "tap": message.tap}
            self._inbox.on_change()
        return part is not None

    def _roll_meant(self, who: Member, message: RollMessage) -> RollWanted | None:
        """The roll that a message volunteers, if that is one of theirs."""
        table = self._table()
        if message.about == "order":
            return volunteered.for_an_order(table, who, message.key)
        if message.about == "move":
            return volunteered.for_a_move(table, who, message.key, message.target, message.skill)
        line = volunteered.line_of(table, who, message.key) if message.about == "line" else None
        return volunteered.for_a_line(table, who, line, message.target) if line else None

    def _take_answer(self, who: Member, message: RollMessage) -> bool:
        for slip in self._open(who):
            is_meant = slip.wanted and (str(slip.serial), slip.wanted.title) == (message.key, message.title)
            if is_meant and not slip.numbers:
                return self._fill(slip, message)
        return False

    def _fill(self, slip: Slip, message: RollMessage) -> bool:
        """Write a message's numbers on a slip, if they are sound."""
        wanted = slip.wanted
        assert wanted is not None
        if message.is_score is True and wanted.is_for_an_order:
            wanted = wanted._replace(dice=())
        numbers = _vetted(wanted, message.numbers)
        if numbers:
            slip.wanted = wanted
            slip.numbers = numbers
            slip.tap = message.tap
            self._inbox.on_change()
        return bool(numbers)

    def _take_volunteered(self, who: Member, wanted: RollWanted, message: RollMessage) -> bool:
        """Put a volunteered roll in the inbox. If it is the very one that is asked for, it is the answer."""
        namesakes = [slip for slip in self._open(who) if _is_of_the_same_skill(slip, wanted)]
        for question in namesakes:
            # A secret roll must not be found out by sending it, nor an answer turned on another target.
            if _reads_the_same(question, wanted) and not question.numbers and not message.target:
                return self._fill(question, message)

        slip = Slip(who.id, "volunteered", wanted)
        if not self._fill(slip, message):
            return False
        self._inbox.settle([old for old in namesakes if old.origin == "volunteered"], "not used")
        self._inbox.put(slip)
        unasked = [old for old in self._open(who) if old.origin == "volunteered"]
        unasked.sort(key=lambda old: old.serial)
        self._inbox.settle(unasked[:-MOST_VOLUNTEERED], "not used")
        return True
