"""The form of any command: what keys and clicks do in it, and how it is drawn."""

from collections.abc import Mapping, Sequence

from tracker.commands.parse import read
from tracker.commands.registry import find_spec, split_verb
from tracker.core.commands.arguments import Choice
from tracker.core.errors import Refusal
from tracker.ui.dialogs.dialog import BORDERS, MARGINS, TEXT_LEFT, DialogHost
from tracker.ui.dialogs.inbox import TURN_DOWN
from tracker.ui.draw.short_names import cast_short_names
from tracker.ui.draw.text import Line
from tracker.ui.forms.contents import FormContents
from tracker.ui.forms.field import FormField
from tracker.ui.forms.row_search import RowSearch, row_called
from tracker.ui.forms.ticks import PICK_KEY
from tracker.ui.forms.title import form_heading
from tracker.ui.forms.view import FormBody, FormGrid, form_body
from tracker.ui.keymap import Hint

ROLL_KEYS = frozenset("0123456789<>")
SIGN_KEYS = ("+", "-")
PAGE_STEPS = {"pageup": -10, "pagedown": 10}
_AFTER_A_NAME = (": ", " must ", " is ")
"""How a refusal goes on, when it opens with an argument's name."""


class Form(FormContents):
    """A command's form, with its cursor, its keys and its picture. Enter runs the command."""

    def __init__(
        self,
        desk: DialogHost,
        verb: str,
        given: Mapping[str, str],
        start: str = "",
        choices: Mapping[str, list[Choice]] | None = None,
    ) -> None:
        """`start` names the field that gets the cursor."""
        self._search = RowSearch()
        self._unfolded = False
        self._left_by_sign: FormField | None = None
        """The roll after which a sign was typed, while the cursor is still in the modifier that it began."""
        self._body = FormBody(0)
        self._grid: FormGrid | None = None
        super().__init__(desk, verb, given, choices or {})
        self.index = self._start(start)

    @property
    def field(self) -> FormField | None:
        """The one that has the cursor, with its choices brought up to date."""
        fields = self.fields
        if not fields:
            return None
        field = fields[min(self.index, len(fields) - 1)]
        if not field.is_row and not field.param.is_flag and field.param is not self.spec.pairs:
            self._offer_choices(field)
        return field

    def _start(self, name: str) -> int:
        """Where the cursor starts: on the field of that name, or else the likeliest."""
        first = self._named(name) or _likeliest_start(self.heads, self.rows)
        return self.fields.index(first) if first else 0

    def _named(self, name: str | None) -> FormField | None:
        return next((field for field in self.fields if field.name == name), None)

    def go_to(self, field: FormField) -> None:
        """Put the cursor in that field."""
        self._go(self.fields.index(field))

    def handle(self, key: str) -> None:
        if key in (PICK_KEY, "enter"):
            self._follow_modifiers()  # In a burst of typing, nothing has been drawn since the roll changed.
        field = self.field
        if self.ticks.takes(key, field) or self._search.takes(key, field, self._go_to_row):
            return
        if key == TURN_DOWN and self.sent and self.sent.slips:
            self.desk.inbox.settle(self.sent.slips, "not used")
            self.close()
        elif key == "enter" and self._calls_next(field):
            self._go(self.index + 1)
        elif key == "enter":
            self._submit()
        elif field:
            self._key_in(field, key)
        self._refresh()

    def _key_in(self, field: FormField, key: str) -> None:
        if key == "/" and field.can_be_left_by_slash:
            self._search.typed = ""
        elif other := _head_that_takes(key, field, self.heads):
            field.accept()
            self.go_to(other)
            other.key(key)
            if key in SIGN_KEYS:
                self._left_by_sign = field
        elif key == "tab":
            entered_folder = field.param.arg.form.is_path and field.enter_folder()
            if not entered_folder:
                field.accept()
                self._go(self._after_tab())
        elif key == "down" and not field.offered:
            self._go(self.index + 1)
        elif key == "shift+tab" or (key == "up" and not field.offered):
            self._go(self.index - 1)
        elif key in PAGE_STEPS:
            self._go(min(max(self.index + PAGE_STEPS[key], 0), len(self.fields) - 1))
        else:
            field.key(key)

    def _after_tab(self) -> int:
        """Where Tab goes. After 8+3 in a roll, any roll that follows it is not passed over."""
        if self._left_by_sign in self.fields[: self.index]:
            passed_over = self.fields[self.fields.index(self._left_by_sign) + 1 : self.index]
            for field in passed_over:
                if field.param.arg.form.takes_real_dice:
                    return self.fields.index(field)
        return self.index + 1

    def _calls_next(self, field: FormField | None) -> bool:
        """Whether Enter goes on to the next row, as it does in a roll call until a blank or the last."""
        if field is None or not field.param.arg.rows.in_turn:
            return False
        return bool(field.text) and field in self.rows[:-1]

    def _found(self, typed: str) -> FormField | None:
        """The row that a search for that text means."""
        return row_called(typed, self.all_rows)

    def _go_to_row(self, typed: str) -> bool:
        """Move to the row that some text means. Returns whether there is one."""
        row = self._found(typed)
        if row:
            self.go_to(row)
        return row is not None

    def _go(self, index: int) -> None:
        if self.field:
            self.field.leave()
            self._left_by_sign = None
            self.index = index % len(self.fields)

    def _focus(self, field: FormField) -> None:
        """Go to that field. The one that is left takes its completion."""
        if self.field and self.field.ghost:
            self.field.accept()
        self.go_to(field)

    def _submit(self) -> None:
        """Run the command, unless something that it needs is blank."""
        field = self.field
        if field and field.meant != field.text:
            field.accept()
        blank = self.first_lacking
        needs_rows = self.rows and self.spec.pairs and self.spec.pairs.required
        if blank and blank is not self.field:
            self.go_to(blank)
        elif blank:
            self.refusal = Refusal(f"{blank.title} is needed: {blank.hint}.", blank.name)
        elif needs_rows and not any(row.touched for row in self.rows):
            self.close()
        elif self.sent and (refusal := self.sent.make_ready()):
            self.refused(refusal, "")
        else:
            self.desk.run(self.line(), self)

    def succeeded(self) -> None:
        """Close, tell the phones what became of their numbers, and let go of any marks that were used."""
        super().succeeded()
        if self.sent:
            self.sent.settle()
        used_marks = any(field.param.arg.form.takes_marks for field in self.heads)
        if used_marks and not self.spec.command.keeps_marks:
            self.desk.mark([])

    def refused(self, refusal: Refusal, line: str) -> None:
        super().refused(refusal, line)
        if at_fault := self._named(refusal.field):
            self.go_to(at_fault)

    def paste(self, text: str) -> None:
        field = self.field
        if field and not field.is_tick_box:
            field.entry.insert(text.strip("\r\n"))
            field.touched = True
            field.current = None
            self.refusal = None
            self._refresh()

    def click(self, x: int, y: int) -> None:
        target = self._body.at(x - TEXT_LEFT, y - 1)
        field = self.field
        if isinstance(target, Choice) and field:
            field.choose(target)
        elif isinstance(target, FormField) and target in self.fields:
            is_folded = target.param.arg.form.rare and not (self._unfolded or target.text)
            self._focus(target)
            if target.is_tick_box and not is_folded:
                target.key(" ")
        else:
            return
        self._search.typed = None
        self.refusal = None
        self._refresh()

    def worded(self, message: str) -> str:
        for field in self.fields:
            rest = message.removeprefix(field.name)
            if message.startswith(field.name) and rest.startswith(_AFTER_A_NAME):
                return field.title + rest
        return message

    def lines(self, width: int, most: int) -> list[Line]:
        self._follow_modifiers()
        field = self.field
        inner = width - MARGINS
        if field and field.param.arg.form.rare:
            self._unfolded = True
        if not self._grid or self._grid.width != inner:
            self._grid = FormGrid(self.heads, inner)
        self._grid.unfolded = self._unfolded

        outlook = self.ticks.in_words(inner) + self.outlook(inner)
        if self.sent and not self.sent.group.rows and not self.is_roll_call:
            outlook = self.sent.remarks(inner) + outlook
        body = form_body(
            self.heads,
            self.ticks.fields,
            self.all_rows,
            field,
            self._search.typed,
            outlook,
            self._grid,
            most - BORDERS,
            cast_short_names(self.desk.session),
        )
        self._body = body
        foot: Line = ((f" {body.unseen} more ", "dim"),) if body.unseen else ()
        return self.boxed(form_heading(self.spec, self.scope(), width), body.lines, width, most, foot)

    def hints(self) -> list[Hint]:
        field = self.field
        if self.ticks.is_picking:
            return [Hint("digit", "untick that modifier, or tick it again"), Hint("escape", "cancel")]
        if field is None:
            return [Hint("enter", "do it"), Hint("tab", "next field"), Hint("escape", "cancel")]

        hints = [Hint("enter", "next; on a blank, do it" if field.param.arg.rows.in_turn else "do it")]
        if self.sent:
            hints += self.sent.hints(self.roll_terms())
        hints.append(Hint("tab", "complete, next" if field.ghost else "next field"))
        hints += self.ticks.hints(field)
        return [*hints, *_typing_hints(field, self.heads), Hint("escape", "cancel")]


def _likeliest_start(heads: Sequence[FormField], rows: Sequence[FormField]) -> FormField | None:
    """The field that the GM will most likely type in first."""
    blank = [field for field in heads if not field.text]
    likely = [
        *(field for field in blank if field.param.required),
        *rows[:1],
        *(field for field in blank if not field.param.is_option),
        *(field for field in heads if field.param.arg.form.is_roll),
        *(field for field in heads if not field.param.arg.form.is_subject),
    ]
    return likely[0] if likely else None


def _head_that_takes(key: str, typed_in: FormField, heads: Sequence[FormField]) -> FormField | None:
    """The head that a key is meant for, if that is not the field that it was typed in.

    A roll is all digits, so a sign starts its modifier (32-10), and a letter its skill.
    Once the letters name a skill, a digit or a margin goes back to the roll.
    """
    if key in ROLL_KEYS and typed_in.is_settled_before(key):
        rolls = typed_in.param.arg.form.letters_from
        return next((head for head in heads if head.name in rolls), None)

    is_sign = key in SIGN_KEYS
    is_letter = len(key) == 1 and key.isalpha()
    for head in heads:
        if is_sign and typed_in.name in head.param.arg.form.signs_from:
            return head
        if is_letter and typed_in.name in head.param.arg.form.letters_from:
            return head
    return None


def _typing_hints(field: FormField, heads: Sequence[FormField]) -> list[Hint]:
    """The keys that work in that field, besides those of every form."""
    hints = []
    if field.ghost and field.param.arg.open:
        hints.append(Hint("delete", "keep what I typed"))
    elif field.can_be_left_by_slash:
        hints.append(Hint("/", "find a row"))
    elif field.offered:
        hints.append(Hint("down", "choose"))
    if field.is_tick_box or (field.is_many and field.offered):
        hints.append(Hint(" ", "tick"))
    if _head_that_takes("+", field, heads):
        hints.append(Hint("+", "or - modifier"))
    if skill := _head_that_takes("a", field, heads):
        hints.append(Hint("letters", skill.title.lower()))
    return hints


def form_from(desk: DialogHost, line: str, start: str = "") -> Form:
    """The form of a half-written command, with the cursor in the field called `start`."""
    verb, arguments = split_verb(line)
    spec = find_spec(verb, desk.session)
    return Form(desk, verb, read(spec, arguments, desk.session).for_form(spec), start)
