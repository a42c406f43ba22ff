"""What a form holds: fields made from a command's declaration, and filled in from the selection."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from tracker.commands.forecast import Forecast, forecast
from tracker.commands.parse import write
from tracker.commands.registry import as_on_screen, find_spec
from tracker.commands.spec import Param, Spec
from tracker.core.commands.arguments import Choice, Scope
from tracker.core.commands.command import FormLayout
from tracker.core.commands.in_force import NotedModifier
from tracker.session import Session, SessionScope
from tracker.ui.dialogs.dialog import Dialog, DialogHost
from tracker.ui.forms.field import FormField
from tracker.ui.forms.suggestions import Suggestions
from tracker.ui.forms.ticks import WITHOUT, Ticks

if TYPE_CHECKING:
    from tracker.ui.forms.sent_rolls import SentRolls


class _FieldOrder(NamedTuple):
    """A sort key: what is needed comes first, then the options, the tick boxes, and what is rare."""

    is_rare: bool
    place_asked_for: int
    is_tick_box: bool
    is_optional: bool


def _order_of(param: Param, first: Sequence[str]) -> _FieldOrder:
    return _FieldOrder(
        is_rare=param.arg.form.rare,
        place_asked_for=first.index(param.name) if param.name in first else len(first),
        is_tick_box=param.is_flag,
        is_optional=param.is_option and not param.required,
    )


def _has_head(param: Param, session: Session, given: Mapping[str, str], layout: FormLayout | None) -> bool:
    if param.arg.rows.of or param.arg.form.implied:
        return False
    if param.name in given or (layout and param.name in layout.first):
        return True
    if layout and param.name in layout.left_off:
        return False
    return param.arg.form.shown and param.is_offered(session)


def _heads_of(
    spec: Spec, session: Session, given: Mapping[str, str], *, for_several: bool
) -> list[FormField]:
    """A command's heads in order, holding what was `given`. Those given count as typed."""
    first = spec.command.form_order
    if for_several and spec.command.form_order_for_several:
        first = spec.command.form_order_for_several
    layout = spec.command.form_layout(Scope(session, given))
    if layout:
        first = layout.first
    params = [param for param in spec.listed if _has_head(param, session, given, layout)]
    params.sort(key=lambda param: _order_of(param, first))

    heads = [FormField(param) for param in params]
    for field in heads:
        if field.name in first:
            field.in_columns = True
        field.hint = field.param.arg.form.hint(session) or field.hint
        if field.name in given:
            field.suggest(given[field.name])
            # A roll that is given blank is still to come, perhaps from a player's phone.
            field.touched = bool(given[field.name]) or not field.param.arg.form.takes_real_dice
    return heads


def pairs_as_typed(spec: Spec, pairs: Mapping[str, str]) -> str:
    """A command's NAME=VALUE pairs as they would be typed, without its verb."""
    return write(spec, {}, pairs).removeprefix(write(spec, {})).strip()


class _KeptForecast(NamedTuple):
    """A forecast, and what it was made from."""

    line: str
    session: Session
    forecast: Forecast


class FormContents(Dialog):
    """The half of a form that holds the fields and spells the command. `Form` adds the cursor and the keys.

    It has a *head* for each argument, then a *tick* for each modifier, then a *row* for each NAME=VALUE pair.
    """

    takes_sent_rolls = True
    """Whether its rolls are being made now, so that they may come from the players' phones."""

    def __init__(
        self, desk: DialogHost, verb: str, given: Mapping[str, str], choices: Mapping[str, list[Choice]]
    ) -> None:
        """`given` overrules what the selection suggests, and `choices` what a field offers."""
        super().__init__(desk)
        self.spec = find_spec(verb, desk.session)
        self._choices = choices
        self._suggestions = Suggestions(desk, self.spec)
        self.ticks = Ticks(given.get(WITHOUT, ""))
        given = {name: text for name, text in given.items() if name != WITHOUT}
        self.heads = _heads_of(self.spec, desk.session, given, for_several=len(desk.marked) > 1)
        self.rows: list[FormField] = []
        self._rows_made_for: Mapping[str, str] | None = None
        """The heads' values when the rows were last made."""
        self.sent: SentRolls | None = None
        """Its dealings with the players' phones, if there are any."""
        self._kept: _KeptForecast | None = None

        self._refresh()
        for field in self.heads:
            # A value shows by its title only once that has been on offer.
            if field.text and not (field.param.is_flag or field.param.arg.form.is_subject):
                self._offer_choices(field)

    @property
    def fields(self) -> list[FormField]:
        return [*self.heads, *self.all_rows, *self.ticks.fields]

    @property
    def all_rows(self) -> list[FormField]:
        """Its own rows, and those in which it gathers a group's rolls."""
        return [*self.rows, *self.sent.group.rows] if self.sent else self.rows

    def _offer_choices(self, field: FormField) -> None:
        field.offer(self._choices.get(field.name) or field.param.choices(self.scope()))

    @property
    def first_lacking(self) -> FormField | None:
        """The first head that is needed, and is still blank."""
        return next((field for field in self.heads if field.param.required and not field.text), None)

    @property
    def is_complete(self) -> bool:
        return self.first_lacking is None

    def scope(self) -> SessionScope:
        """What choices and suggestions go by: the selection, and what the heads hold so far."""
        values = {field.name: field.in_scope for field in self.heads}
        return replace(self.desk.scope(values), track=self.spec.command.track_used)

    def values(self) -> dict[str, str]:
        """What the heads give the command, by argument."""
        values = {}
        for field in self.heads:
            param = field.param
            opened_filled = field.initial and param.is_option and not param.arg.choices
            # A suggested text that has been wiped out is given as blank, which clears it.
            if field.text or (opened_filled and not param.is_flag):
                values[field.name] = field.meant
            # A tick that came from the thing being edited is taken off it, not merely left out.
            elif opened_filled and param.arg.suggest:
                values[field.name] = "no"
        return values

    def terms(self) -> dict[str, str]:
        """What the heads and the ticks give the command, by argument."""
        values = self.values()
        values.pop(WITHOUT, None)
        if left_out := self.ticks.left_out:
            values[WITHOUT] = left_out
        return values

    @property
    def is_roll_call(self) -> bool:
        """Whether its rows are characters' rolls, which are typed one after another."""
        return self.spec.pairs is not None and self.spec.pairs.arg.rows.in_turn

    def roll_terms(self) -> dict[str, str]:
        """All that its rolls depend on: its terms, and any rows that are not the rolls themselves."""
        terms = self.terms()
        if self.spec.pairs and not self.is_roll_call and (pairs := self.pairs()):
            terms[self.spec.pairs.name] = pairs_as_typed(self.spec, pairs)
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
        from tracker.ui.forms.sent_rolls import SentRolls  # A table with no phones does without it.

        self.sent = self.sent or SentRolls(self.desk, self.spec)
        return self.sent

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

    def forecast(self) -> Forecast:
        """The odds and the warnings for the command as it stands."""
        session = self.desk.session
        line = as_on_screen(self.line(), session)
        if not self._kept or self._kept.line != line or self._kept.session is not session:
            ahead = forecast(self.desk.engine, self.spec, self.scope(), line)
            self._kept = _KeptForecast(line, session, ahead)
        return self._kept.forecast
