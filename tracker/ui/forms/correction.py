"""An old step in its own form, to be changed and put back in its place."""

from collections.abc import Sequence
from dataclasses import replace

from tracker.commands.correcting.rewind import Rewind
from tracker.commands.forecast import Forecast, NoDice, WouldRoll, modifiers_of
from tracker.commands.parse import read
from tracker.commands.registry import find_spec, split_verb
from tracker.commands.spec import Param
from tracker.core.commands.in_force import NotedModifier
from tracker.core.errors import Avoidable, Forbidden, Refusal
from tracker.core.names import fold
from tracker.engine import Engine
from tracker.preparing import in_view
from tracker.session import SessionScope
from tracker.ui.dialogs.dialog import DialogHost
from tracker.ui.forms.contents import pairs_as_typed
from tracker.ui.forms.field import FormField
from tracker.ui.forms.form import Form

MOST_PREVIEWED = 40
"""With more later steps than this, playing them all after each key would hold up the typing."""


class Correction(Form):
    """The form that corrects the step that a `Rewind` has gone back to.

    It reads the step, and offers names, as the table stood when the step was taken.
    """

    takes_sent_rolls = False

    def __init__(self, desk: DialogHost, rewind: Rewind) -> None:
        self._rewind = rewind
        self._session_then = in_view(self._rewind.session)
        self._previews: dict[str, Forecast] = {}

        verb, arguments = split_verb(self._rewind.target.command)
        spec = find_spec(verb, self._session_then)
        reading = read(spec, arguments, self._session_then)
        self._given_pairs = reading.pairs
        self._given = reading.for_form(spec)
        if spec.pairs and not spec.pairs.arg.rows.of:
            # These pairs have no rows, so they all go in one field, as they would be typed.
            self._given[spec.pairs.name] = pairs_as_typed(spec, reading.pairs)

        super().__init__(desk, verb, self._given)
        self.index = self._first_to_change()

    def _first_to_change(self) -> int:
        """Where the cursor starts: on the roll, most often wrong; or else on the first thing given."""
        rolls = [field for field in self.heads if field.param.arg.form.is_roll or field.name == "roll"]
        given = [field for field in self.fields if field.touched]
        typed_rolls = [field for field in rolls if field in given]
        inputs = self._rewind.target.inputs or {}
        if rolls and not inputs.get("dice"):
            # The program rolled nothing, so a plain amount stood in for the roll.
            rolls = [field for field in given if field.name == "amount"]
        likely = [*typed_rolls, *rolls, *given]
        return self.fields.index(likely[0]) if likely else 0

    def scope(self) -> SessionScope:
        return replace(super().scope(), session=self._session_then, selected={})

    def _suggestion(self, field: FormField) -> str:
        """What was left blank then stays blank, whatever is selected now."""
        return ""

    def _rows_in(self, scope: SessionScope) -> list[FormField]:
        pairs = self.spec.pairs
        if not pairs or not pairs.arg.rows.of:
            return []
        typed = {row.name: row for row in self.rows}
        rows = []
        for name, text in self._given_pairs.items():
            shown = pairs.arg.rows.shows(scope, name, text)
            rows.append(typed.get(name) or _given_row(pairs, name, shown))
        taken = {fold(row.name) for row in rows}
        return rows + [row for row in super()._rows_in(scope) if fold(row.name) not in taken]

    def values(self) -> dict[str, str]:
        """The heads' values, with any option that was given as blank or as no, or that has no field."""
        shown = {field.name for field in self.heads}
        kept = {name: text for name, text in self._given.items() if name not in shown or not text}
        unticked = {field.name: "no" for field in self.heads if field.param.is_flag and field.name in kept}
        return kept | unticked | super().values()

    def pairs(self) -> dict[str, str]:
        """The changed rows, with any that was given as blank."""
        given_blank = {name for name, text in self._given_pairs.items() if not text}
        rows = [row for row in self.rows if row.is_changed or row.name in given_blank]
        return {row.name: self._meaning(row) for row in rows}

    def line(self) -> str:
        return f"correct {self._rewind.steps} {super().line()}"

    def _modifiers(self) -> Sequence[NotedModifier]:
        """Those that were in force when the step was taken."""
        return modifiers_of(Engine(session=self._rewind.session), super().line())

    def forecast(self) -> Forecast:
        line = super().line()
        if line not in self._previews:
            self._previews[line] = self._preview(line)
        return self._previews[line]

    def _preview(self, line: str) -> Forecast:
        replaced = f"In place of: {self._rewind.target.headline}"
        later = "Later steps are played again, on the same dice."
        try:
            if len(self._rewind.later) <= MOST_PREVIEWED:
                return Forecast([replaced], result=self._rewind.outcome(line, (), NoDice()).news)
            first = self._rewind.first_step(line, NoDice())
            return Forecast([replaced, later], result=first.text.split("\n") if first else [])
        except WouldRoll:
            return Forecast([replaced, f"It rolls new dice. {later}"])
        except Forbidden as forbidden:
            return Forecast([replaced], warning=forbidden.reason)
        except Avoidable as avoidable:
            way_round = f"Enter and then {self.desk.keymap.label('offer')} {avoidable.offer}."
            return Forecast([replaced], warning=f"{avoidable.cause} {way_round}")
        except Refusal as refusal:
            return Forecast([replaced], warning=str(refusal))


def _given_row(pairs: Param, name: str, text: str) -> FormField:
    row = FormField(pairs, name)
    row.entry.set(text, fresh=True)
    row.touched = True
    return row
