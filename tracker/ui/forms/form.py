"""The form of any command, generated from its declaration and filled in from the selection."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from tracker.commands.forecast import Forecast, forecast
from tracker.commands.parse import read, write
from tracker.commands.registry import as_on_screen, find_spec, split_verb
from tracker.core.commands.arguments import Choice
from tracker.core.commands.in_force import NotedModifier
from tracker.core.errors import Refusal
from tracker.session import Session, SessionScope
from tracker.ui.dialogs.dialog import BORDERS, MARGINS, TEXT_LEFT, Dialog, DialogHost
from tracker.ui.dialogs.inbox import TURN_DOWN
from tracker.ui.draw.short_names import cast_short_names
from tracker.ui.draw.text import Line
from tracker.ui.forms.field import FormField
from tracker.ui.forms.heads import head_that_takes, heads_of, likeliest_start, typing_hints, values_of
from tracker.ui.forms.row_search import RowSearch, row_called
from tracker.ui.forms.suggestions import Suggestions
from tracker.ui.forms.ticks import PICK_KEY, WITHOUT, Ticks
from tracker.ui.forms.title import form_heading
from tracker.ui.forms.view import FormBody, FormGrid, form_body
from tracker.ui.keymap import Hint

if TYPE_CHECKING:
    from tracker.ui.forms.sent_numbers import SentRolls

PAGE_STEPS = {"pageup": -10, "pagedown": 10}
_AFTER_A_NAME = (": ", " must ", " is ")
"""How a refusal goes on, when it opens with an argument's name."""


class _KeptForecast(NamedTuple):
    """A forecast, and what it was made from."""

    line: str
    session: Session
    forecast: Forecast


class Form(Dialog):
    """A command's fields: a head for each argument, and rows for its NAME=VALUE pairs. Enter runs it."""

    takes_sent_rolls = True
    """Whether its rolls are being made now, so that they may come from the players' phones."""

    def __init__(
        self,
        desk: DialogHost,
        verb: str,
        given: Mapping[str, str],
        start: str = "",
        choices: Mapping[str, list[Choice]] | None = None,
    ) -> None:
        """`given` overrules what the selection suggests, and `choices` what a field offers.

        `start` names the field that gets the cursor.
        """
        super().__init__(desk)
        self.spec = find_spec(verb, desk.session)
        self._choices = choices or {}
        self._suggestions = Suggestions(desk, self.spec)
        self.ticks = Ticks(given.get(WITHOUT, ""))
        given = {name: text for name, text in given.items() if name != WITHOUT}
        self.heads = heads_of(self.spec, desk.session, given, for_several=len(desk.marked) > 1)
        self.rows: list[FormField] = []
        self._rows_made_for: Mapping[str, str] | None = None
        """The heads' values when the rows were last made."""
        self._search = RowSearch()
        self.sent: SentRolls | None = None
        """Its dealings with the players' phones, if there are any."""

        self._unfolded = False
        self._body = FormBody(0)
        self._grid: FormGrid | None = None
        self._kept: _KeptForecast | None = None

        self._refresh()
        for field in self.heads:
            # A value shows by its title only once that has been on offer.
            if field.text and not (field.param.is_flag or field.param.arg.form.is_subject):
                self._offer_choices(field)
        self.index = self._start(start)

    @property
    def fields(self) -> list[FormField]:
        return [*self.heads, *self.ticks.fields, *self.all_rows]

    @property
    def all_rows(self) -> list[FormField]:
        """Its own rows, and those in which it gathers a group's rolls."""
        return [*self.rows, *self.sent.group.rows] if self.sent else self.rows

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

    def _offer_choices(self, field: FormField) -> None:
        field.offer(self._choices.get(field.name) or field.param.choices(self.scope()))

    @property
    def is_complete(self) -> bool:
        return all(field.text for field in self.heads if field.param.required)

    def scope(self) -> SessionScope:
        """What choices and suggestions go by: the selection, and what the heads hold so far."""
        values = {field.name: field.in_scope for field in self.heads}
        return replace(self.desk.scope(values), track=self.spec.command.track_used)

    def values(self) -> dict[str, str]:
        """What the heads give the command, by argument."""
        return values_of(self.heads)

    def terms(self) -> dict[str, str]:
        """What the heads and the ticks give the command, by argument."""
        values = self.values()
        values.pop(WITHOUT, None)
        if left_out := self.ticks.left_out:
            values[WITHOUT] = left_out
        return values

    @property
    def is_roll_call(self) -> bool:
        return self.spec.pairs is not None and self.spec.pairs.arg.rows.in_turn

    def roll_terms(self) -> dict[str, str]:
        """All that its rolls depend on: its terms, and any rows that are not the rolls themselves."""
        terms = self.terms()
        if self.spec.pairs and not self.is_roll_call and (pairs := self.pairs()):
            written = write(self.spec, {}, pairs)
            terms[self.spec.pairs.name] = written.removeprefix(write(self.spec, {})).strip()
        return terms

    def pairs(self) -> dict[str, str]:
        """What the changed rows give the command, by name."""
        return {row.name: self._meaning(row) for row in self.rows if row.is_changed}

    def _meaning(self, row: FormField) -> str:
        return row.param.arg.rows.means(self.scope(), row.name, row.text)

    def line(self) -> str:
        """The command, as it would be typed."""
        values = self.terms()
        if self.sent:
            values |= self.sent.group.values()
        typed_pairs = values.pop(self.spec.pairs.name, "") if self.spec.pairs else ""
        return f"{write(self.spec, values, self.pairs())} {typed_pairs}".strip()

    def _start(self, name: str) -> int:
        """Where the cursor starts: on the field of that name, or else the likeliest."""
        first = self._named(name) or likeliest_start(self.heads, self.rows)
        return self.fields.index(first) if first else 0

    def _named(self, name: str | None) -> FormField | None:
        return next((field for field in self.fields if field.name == name), None)

    def _refresh(self) -> None:
        """Make what has not been typed in follow what has."""
        for field in self.heads:
            if not field.touched:
                field.suggest(self._suggestion(field))
        scope = self.scope()
        if self._rows_made_for != scope.values:
            self.rows = self._rows_in(scope)
            self._rows_made_for = scope.values
            self._title_rows(scope)
        self.take_sent()

    def _title_rows(self, scope: SessionScope) -> None:
        if self.spec.pairs and self.rows:
            titles = {choice.value: choice.title for choice in self.spec.pairs.choices(scope)}
            for row in self.rows:
                row.title = titles.get(row.name) or row.title

    def take_sent(self) -> None:
        """Fill in the numbers that players have sent."""
        inbox = self.desk.inbox
        if self.takes_sent_rolls and (self.sent or inbox.waiting or inbox.seated()):
            self.sent_rolls().fill(self.roll_terms(), [*self.heads, *self.rows])

    def sent_rolls(self) -> "SentRolls":
        """Its dealings with the players' phones, begun if need be."""
        from tracker.ui.forms.sent_numbers import SentRolls  # A table with no phones does without it.

        self.sent = self.sent or SentRolls(self.desk, self.spec)
        return self.sent

    def go_to(self, field: FormField) -> None:
        """Put the cursor in that field."""
        self._go(self.fields.index(field))

    def _rows_in(self, scope: SessionScope) -> list[FormField]:
        """The rows that the command has in that scope. Those that were typed in are kept."""
        pairs = self.spec.pairs
        if not pairs or not pairs.arg.rows.of:
            return []
        typed = {row.name: row for row in self.rows if row.touched}
        rows = pairs.arg.rows.of(scope)
        return [typed.get(name) or FormField(pairs, name, text, hint) for name, text, hint in rows]

    def _suggestion(self, field: FormField) -> str:
        return self._suggestions.text_for(field.param, self.scope())

    def _follow_modifiers(self) -> None:
        if self.spec.takes(WITHOUT):
            self.ticks.follow(self._modifiers())

    def _modifiers(self) -> Sequence[NotedModifier]:
        return self.forecast().modifiers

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
        elif other := head_that_takes(key, field, self.heads):
            field.accept()
            self._go(self.fields.index(other))
            other.key(key)
        elif key == "tab":
            entered_folder = field.param.arg.form.is_path and field.enter_folder()
            if not entered_folder:
                field.accept()
                self._go(self.index + 1)
        elif key == "down" and not field.offered:
            self._go(self.index + 1)
        elif key == "shift+tab" or (key == "up" and not field.offered):
            self._go(self.index - 1)
        elif key in PAGE_STEPS:
            self._go(min(max(self.index + PAGE_STEPS[key], 0), len(self.fields) - 1))
        else:
            field.key(key)

    def _calls_next(self, field: FormField | None) -> bool:
        """Whether Enter goes on to the next row, as it does in a roll call until a blank or the last."""
        if field is None or not field.param.arg.rows.in_turn:
            return False
        return bool(field.text) and field in self.rows[:-1]

    def _found(self, typed: str) -> FormField | None:
        return row_called(typed, self.all_rows)

    def _go_to_row(self, typed: str) -> bool:
        """Move to the row that some text means. Returns whether there is one."""
        row = self._found(typed)
        if row:
            self._go(self.fields.index(row))
        return row is not None

    def _go(self, index: int) -> None:
        if self.field:
            self.field.leave()
            self.index = index % len(self.fields)

    def _focus(self, field: FormField) -> None:
        """Go to that field. The one that is left takes its completion."""
        if self.field and self.field.ghost:
            self.field.accept()
        self._go(self.fields.index(field))

    def _submit(self) -> None:
        """Run the command, unless something that it needs is blank."""
        field = self.field
        if field and field.meant != field.text:
            field.accept()
        blank = next((field for field in self.heads if field.param.required and not field.text), None)
        needs_rows = self.rows and self.spec.pairs and self.spec.pairs.required
        if blank and blank is not self.field:
            self._go(self.fields.index(blank))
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
            self._go(self.fields.index(at_fault))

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

    def forecast(self) -> Forecast:
        """The odds and the warnings for the command as it stands."""
        session = self.desk.session
        line = as_on_screen(self.line(), session)
        if not self._kept or self._kept.line != line or self._kept.session is not session:
            ahead = forecast(self.desk.engine, self.spec, self.scope(), line)
            self._kept = _KeptForecast(line, session, ahead)
        return self._kept.forecast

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
            cast_short_names(self.desk.session.cast.values()),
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
        return [*hints, *typing_hints(field, self.heads), Hint("escape", "cancel")]


def form_from(desk: DialogHost, line: str, start: str = "") -> Form:
    """The form of a half-written command, with the cursor in the field called `start`."""
    verb, arguments = split_verb(line)
    spec = find_spec(verb, desk.session)
    return Form(desk, verb, read(spec, arguments, desk.session).for_form(spec), start)
