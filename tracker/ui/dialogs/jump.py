"""Selecting anyone by name, in two or three keys."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from tracker.core.errors import Refusal
from tracker.core.names import fold, matching
from tracker.session import Member
from tracker.ui.dialogs.dialog import MARGINS, Dialog, DialogHost, heading
from tracker.ui.draw.elements import flow
from tracker.ui.draw.short_names import short_names
from tracker.ui.draw.text import Line
from tracker.ui.keymap import Hint

STEPS = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}
ENTRY_WIDTH = 30
LONGEST_NAME = 24
SHOWN_BEFORE_CURRENT = 8
MOST_NAMES = 60
MOST_ROWS = 4


def _is_easy_to_type(text: str) -> bool:
    return text.isascii() and text.isalnum()


def _codes_for(name: str) -> Iterator[str]:
    """Pairs of keys that suggest the name, best first. They end in plain numbers, and never run out."""
    letters = [letter for letter in fold(name) if _is_easy_to_type(letter)]
    last_word = fold(name).split()[-1] if " " in name else ""
    if letters:
        initial = letters[0]
        if _is_easy_to_type(last_word):
            yield initial + (last_word[-1] if last_word.isdigit() else last_word[0])
        for letter in letters[1:]:
            yield initial + letter
    for number in count(1):
        yield f"{number:02}"


def short_codes(cast: Sequence[Member]) -> dict[str, Member]:
    """A code of two keys for each character. The start of one name is never the code of another."""
    starts = Counter(fold(who.name)[:2] for who in cast)
    codes: dict[str, Member] = {}
    for who in cast:
        start = fold(who.name)[:2]
        if starts[start] == 1 and _is_easy_to_type(start):
            codes[start] = who
        else:
            free = (code for code in _codes_for(who.name) if code not in codes and code not in starts)
            codes[next(free)] = who
    return codes


class Jump(Dialog):
    """Selects the character whose name or code is typed."""

    def __init__(self, desk: DialogHost) -> None:
        super().__init__(desk)
        if not desk.session.cast:
            raise Refusal(f"There is nobody to select. {desk.keymap.label('add')} adds a character.")
        self.index = 0
        self.codes = short_codes(list(desk.session.cast.values()))

    def _found(self) -> list[str]:
        """The codes of those who match what is typed, best first."""
        typed = fold(self.entry.text)
        names = {code: who.name for code, who in self.codes.items()}
        by_code = [typed] if typed in names else []
        by_name = matching(typed, list(names), lambda code: names[code])
        by_part = [code for code, name in names.items() if typed in fold(name) or code.startswith(typed)]
        return list(dict.fromkeys([*by_code, *by_name, *by_part]))

    def handle(self, key: str) -> None:
        found = self._found()
        if key == "enter" and found:
            self.close()
            self.desk.select(self.codes[found[self.index]].id)
        elif key in STEPS:
            self.index = (self.index + STEPS[key]) % max(len(found), 1)
        elif self.entry.key(key):
            self.text_changed()

    def text_changed(self) -> None:
        self.index = 0

    def lines(self, width: int, most: int) -> list[Line]:
        first = max(self.index - SHOWN_BEFORE_CURRENT, 0)
        names = short_names(tuple(who.name for who in self.codes.values()))
        pieces = []
        for index, code in enumerate(self._found()[first : first + MOST_NAMES], first):
            name = names.within(self.codes[code].name, LONGEST_NAME)
            pieces.append(((f"{code} ", "key"), (name, "tab" if index == self.index else "")))

        body = [self.entry.draw(ENTRY_WIDTH)]
        if pieces:
            body += flow(pieces, width - MARGINS, "   ")[:MOST_ROWS]
        else:
            body.append((("Nobody has that name.", "bad"),))
        return self.boxed(heading("Select", "type a name or its code"), body, width, most)

    def hints(self) -> list[Hint]:
        return [Hint("enter", "select"), Hint("tab", "next"), Hint("escape", "cancel")]
