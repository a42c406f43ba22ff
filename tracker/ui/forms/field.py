"""One field of a form: its text, and choosing from what is on offer for it."""

import os
import re

from tracker.commands.complete import narrowed
from tracker.commands.parse import list_items, list_text
from tracker.commands.spec import Param
from tracker.core.commands.arguments import Choice
from tracker.core.names import fold
from tracker.ui.dialogs.candidates import ghost_of
from tracker.ui.dialogs.text_input import TextInput

_NUMBER_SO_FAR = re.compile(r"r?[0-9.+-]*")
"""A number, or a roll such as r12, at any stage of being typed."""
_TOGGLE_KEYS = (" ", "x", "left", "right")


class FormField:
    """A box or a tick box for one argument, with the choices on offer for it."""

    def __init__(self, param: Param, name: str = "", text: str = "", hint: str = "") -> None:
        """A `name` makes it one row of the command's NAME=VALUE pairs."""
        self.param = param
        self.is_row = bool(name)
        self.name = name or param.name
        self.hint = hint or param.arg.hint
        self.title = name if name and param.arg.rows.of else param.title
        self.is_tick_box = param.is_flag or (param.arg.rows.has_ticks and text in ("yes", "no"))
        self.in_columns = not param.is_flag
        """Tick boxes follow on a line of their own, unless the command asks for one sooner."""
        self.placeholder = ""
        """Shown in grey while it is blank."""

        self.entry = TextInput(text, fresh=True)
        self.initial = text
        self.touched = False
        """Whether the GM has set it, so that suggestions leave it alone."""

        self.offered: list[Choice] = []
        self.titles: dict[str, str] = {}
        """Of the values that it has offered."""
        self.current: int | None = None
        """The candidate that the arrows have reached."""
        self._narrowed_by = ""
        """What had been typed when the arrows were first pressed."""
        self._declined = False
        """Whether the GM has turned down the completion, to keep what they typed."""
        self._last_narrowed: tuple[str, list[Choice]] | None = None
        self._last_candidates: list[Choice] = []

    @property
    def text(self) -> str:
        return self.entry.text.strip()

    @property
    def shown(self) -> str:
        """Its text, with the title of each choice in place of that choice's value."""
        items = list_items(self.text) if self.is_many else [self.text]
        if not any(item in self.titles for item in items):
            return self.text
        return ", ".join(self.titles.get(item, item) for item in items)

    def offer(self, choices: list[Choice]) -> None:
        """Put those choices on offer, in place of any others."""
        self.offered = choices
        self.titles |= {choice.value: choice.title for choice in choices if choice.title}

    @property
    def is_ticked(self) -> bool:
        return self.text not in ("", "no")

    @property
    def is_changed(self) -> bool:
        return self.text != self.initial.strip()

    @property
    def is_many(self) -> bool:
        """Whether it takes several items, with commas between them."""
        return self.param.is_list and self.param.arg.syntax.shape == "word"

    @property
    def can_be_left_by_slash(self) -> bool:
        """Whether a slash would start a search for another row.

        In the middle of some words, or after a digit of a gauge or dice, a slash is only a slash.
        """
        if not self.is_row:
            return False
        if self.is_tick_box or any(choice.value == self.meant for choice in self.offered):
            return True
        if self.ends_in_typed_digit and self.param.arg.rows.takes_slash(self.name):
            return False
        return self.entry.fresh or bool(_NUMBER_SO_FAR.fullmatch(self.text))

    @property
    def ends_in_typed_digit(self) -> bool:
        return not self.entry.fresh and self.text[-1:].isdigit()

    @property
    def _settled(self) -> list[str]:
        """The items before the one in hand."""
        if not self.is_many:
            return []
        items = list_items(self.entry.text)
        return items if self.text.endswith(",") else items[:-1]

    @property
    def _in_hand(self) -> str:
        """The item that is being typed or chosen: the last of a list, or else the whole text."""
        if not self.is_many:
            return self.entry.text.lstrip()
        items = list_items(self.entry.text)
        return items[-1] if items and not self.text.endswith(",") else ""

    @property
    def _typed(self) -> str:
        """What has been typed of the item in hand. A suggestion counts for nothing."""
        return "" if self.entry.fresh else self._in_hand

    @property
    def candidates(self) -> list[Choice]:
        """The choices that match what has been typed."""
        typed = self._typed if self.current is None else self._narrowed_by
        if not typed:
            return self.offered
        # One key asks for these many times, and a library may offer hundreds.
        if self._last_narrowed != (typed, self.offered):
            self._last_narrowed = (typed, self.offered)
            self._last_candidates = narrowed(self.offered, typed)
        return self._last_candidates

    @property
    def ticked(self) -> set[str] | None:
        """Its items, folded; None if it takes only one."""
        return set(map(fold, list_items(self.text))) if self.is_many else None

    @property
    def ghost(self) -> str:
        """The completion that is shown in grey after the cursor."""
        is_typing_at_end = self.entry.cursor == len(self.entry.text) and not self.entry.fresh
        # A folder may be meant as it is.
        if not is_typing_at_end or self._declined or self.is_folder or self.param.arg.form.is_new_name:
            return ""
        return ghost_of(self._in_hand, self.candidates)

    @property
    def is_folder(self) -> bool:
        return self.param.arg.form.is_path and self.text.endswith(("/", os.sep))

    @property
    def meant(self) -> str:
        """What Enter takes: the text with its completion."""
        if self.ghost or self._starts_a_title:
            return self._with(self.candidates[0].value)
        return self.text

    @property
    def _starts_a_title(self) -> bool:
        """Whether what is typed starts the first candidate's title, which completes it as a value would."""
        typed = self._typed
        if not self.titles or not typed:
            return False
        if self.current is not None or self.param.arg.open:
            return False
        candidates = self.candidates
        return bool(candidates) and fold(candidates[0].title).startswith(fold(typed))

    @property
    def in_scope(self) -> str:
        """What choices and suggestions go by. A path's completion comes of its text, so it is left off."""
        if self.param.arg.form.is_path:
            return self.text
        return self.meant.rstrip(",") if self.is_many else self.meant

    def is_settled_before(self, key: str) -> bool:
        """Whether what is typed names a choice, and with that key would name none."""
        is_in_a_word = self.text[:1].isalpha() and not self.entry.text.endswith(" ")
        if self.entry.fresh or self._declined or not is_in_a_word:
            return False
        return bool(self.candidates) and not narrowed(self.offered, self.text + key)

    def suggest(self, text: str) -> None:
        """Hold that text, unless the GM has set the field."""
        if not self.touched and text != self.entry.text:
            self.entry.set(text, fresh=True)
            self.initial = text

    @property
    def _is_between_items(self) -> bool:
        """Whether it is a list to choose from, with no item half typed. A space then ticks."""
        if not (self.is_many and self.offered):
            return False
        return self.current is not None or not self._in_hand

    def key(self, key: str) -> None:
        """Take a key: tick, choose, complete or type."""
        if self.is_tick_box:
            self._tick_box_key(key)
        elif key in ("up", "down"):
            self._cycle(1 if key == "down" else -1)
        elif key == " " and self._is_between_items:
            self._tick_current()
        elif key == "right" and self.ghost:
            self.accept()
        elif key == "delete" and self.ghost:
            self._declined = True
        elif not self._edit(key):
            return
        self.touched = True

    def _tick_box_key(self, key: str) -> None:
        unticked = "" if self.param.is_flag else "no"  # A blank row would leave its default.
        if key == "y":
            self.entry.set("yes")
        elif key in ("n", "backspace"):
            self.entry.set(unticked)
        elif key in _TOGGLE_KEYS:
            self.entry.set(unticked if self.is_ticked else "yes")

    def _edit(self, key: str) -> bool:
        """Edit the text by that key. Returns whether it is one for editing."""
        if key == "," and self.is_many:
            self.accept()
            self.entry.fresh = False
        if not self.entry.key(key):
            return False
        self.current = None
        self._declined = False
        return True

    def accept(self) -> None:
        """Complete what has been typed to the first candidate."""
        if not self._typed or self.current is not None or not self.candidates:
            return
        is_one_word = self.param.arg.syntax.shape == "word"
        must_be_a_choice = is_one_word and not self.param.arg.open and not self._declined
        if self.ghost or self._starts_a_title or must_be_a_choice:
            self.entry.set(self._with(self.candidates[0].value))

    def enter_folder(self) -> bool:
        """Go into the folder that is completed or chosen. Returns whether it is one."""
        is_chosen = bool(self.ghost) or self.current is not None
        self.accept()
        if not (is_chosen and self.is_folder):
            return False
        self.current = None
        self.entry.fresh = False
        return True

    def choose(self, choice: Choice) -> None:
        """Take a choice that was clicked. One of several is ticked or unticked."""
        if self.is_many:
            items = list_items(self.text)
            is_half_typed = not self.entry.fresh and not self.text.endswith(",")
            if items and is_half_typed and self.current is None:
                items.pop()  # It was only the start of a name.
            self._toggle(items, choice.value)
        else:
            self.entry.set(choice.value)
            self.entry.fresh = not self.is_folder
        self.touched = True
        self.current = None

    def leave(self) -> None:
        """Lose the cursor. Typing here again will replace the text."""
        self.current = None
        self.entry.fresh = True
        self.entry.cursor = len(self.entry.text)

    def _with(self, value: str) -> str:
        """The text, with that in place of the item being typed."""
        if not self.is_many:
            return value
        settled = self._settled
        if fold(value) in map(fold, settled):
            return list_text(settled) + ","
        return list_text([*settled, value])

    def _cycle(self, step: int) -> None:
        """Go to the next candidate, or the one before."""
        if self.current is None:
            self._narrowed_by = self._typed
        candidates = self.candidates
        if not candidates:
            return

        values = [fold(choice.value) for choice in candidates]
        if self.current is not None:
            index = self.current + step
        elif fold(self._in_hand) in values:
            index = values.index(fold(self._in_hand)) + step
        else:
            index = 0 if step > 0 else -1
        self.current = index % len(candidates)
        self.entry.set(self._with(candidates[self.current].value))
        self.entry.fresh = not self.is_many

    def _tick_current(self) -> None:
        if self.current is None:
            if self.text:
                return  # The space after a comma.
            self._cycle(1)
        self._toggle(self._settled, self.candidates[self.current or 0].value)

    def _toggle(self, settled: list[str], value: str) -> None:
        """Hold the settled items, with that value added to them or taken out."""
        others = [item for item in settled if fold(item) != fold(value)]
        was_ticked = len(others) < len(settled)
        items = others if was_ticked else [*settled, value]
        self.entry.set(list_text(items) + "," if items else "")
