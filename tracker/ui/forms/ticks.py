"""The ticks on a roll's form: one for each modifier, so that the GM can leave it out."""

from collections.abc import Sequence

from tracker.commands.parse import list_items, list_text
from tracker.commands.spec import Param
from tracker.core.commands.arguments import Opt
from tracker.core.commands.in_force import NotedModifier
from tracker.core.names import fold
from tracker.core.words import listed
from tracker.ui.draw.elements import paragraph
from tracker.ui.draw.text import Line
from tracker.ui.forms.field import FormField
from tracker.ui.keymap import Hint

WITHOUT = "without"
"""The argument that the ticks stand for."""
PICK_KEY = "/"
DIGITS = "123456789"
_TICK_BOX = Param(WITHOUT, Opt(""), bool, required=False)


class ModifierTick(FormField):
    """The tick box of the modifiers that go by one name."""

    def __init__(self, name: str, *, is_ticked: bool) -> None:
        super().__init__(_TICK_BOX, text="yes" if is_ticked else "")
        self.modifier_name = name
        self.words: list[str] = []
        """What it does that cannot be computed."""

    def describe(self, place: int, namesakes: Sequence[NotedModifier]) -> None:
        """Take its title, hint and words from the modifiers. `place` counts from 0."""
        modifiers = [noted.modifier for noted in namesakes]
        amounts = dict.fromkeys(modifier.amount_in_words for modifier in modifiers)
        digit = DIGITS[place] if place < len(DIGITS) else ""
        self.title = " ".join(filter(None, [digit, self.modifier_name, ", ".join(filter(None, amounts))]))

        bearers = listed(dict.fromkeys(noted.who for noted in namesakes), most=4)
        first = modifiers[0]
        self.hint = ", ".join(filter(None, [f"on {bearers}", first.source, first.end]))
        self.words = list(dict.fromkeys(modifier.words for modifier in modifiers if modifier.words))


class Ticks:
    """A form's ticks. They follow the roll as it is typed, and remember what has been unticked."""

    def __init__(self, given: str) -> None:
        """`given` is what the form was opened with for `without=`."""
        self.fields: list[ModifierTick] = []
        self.is_picking = False
        """The pick key has been pressed, so the next digit is a tick's number."""
        self._given = list_items(given)
        self._known: dict[str, ModifierTick] = {}

    @property
    def left_out(self) -> str:
        """The text for `without=`."""
        if not self._known:
            return list_text(self._given)
        return list_text([tick.modifier_name for tick in self.fields if not tick.is_ticked])

    def follow(self, modifiers: Sequence[NotedModifier]) -> None:
        """Hold a tick for each name among these."""
        by_name: dict[str, list[NotedModifier]] = {}
        for noted in modifiers:
            by_name.setdefault(fold(noted.name), []).append(noted)

        is_first_list = not self._known
        self.fields = []
        for place, (key, namesakes) in enumerate(by_name.items()):
            first = namesakes[0]
            if key not in self._known:
                opens_unticked = is_first_list and first.is_left_out
                self._known[key] = ModifierTick(first.name, is_ticked=not opens_unticked)
            self._known[key].describe(place, namesakes)
            self.fields.append(self._known[key])

    def takes(self, key: str, field: FormField | None) -> bool:
        """Take the pick key, or the digit after it. The cursor stays in its field."""
        was_picking = self.is_picking
        self.is_picking = False
        if was_picking and key.isdigit():
            for digit, tick in zip(DIGITS, self.fields, strict=False):
                if digit == key:
                    tick.key(" ")
            return True
        self.is_picking = key == PICK_KEY and self._can_pick_from(field)
        return self.is_picking

    def _can_pick_from(self, field: FormField | None) -> bool:
        """Whether the pick key is free there. Within words, as in Guns/TL8 or 24/7, it is text."""
        if not self.fields or field is None:
            return False
        is_free_text = field.param.annotation is str and not field.param.arg.choices
        has_words = bool(field.text) if is_free_text else any(map(str.isalpha, field.text))
        is_in_words = has_words and not field.entry.fresh
        return field.param.is_flag or not is_in_words or field.is_settled_before(PICK_KEY)

    def hints(self, field: FormField | None) -> list[Hint]:
        """Their key, for the footer."""
        return [Hint(PICK_KEY, "and a digit: untick")] if self._can_pick_from(field) else []

    def in_words(self, width: int) -> list[Line]:
        """What cannot be computed, of those that are ticked."""
        lines = []
        for tick in self.fields:
            if tick.is_ticked and tick.words:
                lines += paragraph(f"{tick.modifier_name}: {'; '.join(tick.words)}", width, "warn")
        return lines
