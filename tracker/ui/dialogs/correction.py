"""An old step in its own form, to be changed and put back in its place."""

from tracker.commands.forecast import Forecast
from tracker.commands.parse import read, write
from tracker.commands.registry import find_spec, split_verb
from tracker.core.history import Record
from tracker.core.names import fold
from tracker.session import SessionScope
from tracker.ui.dialogs.dialog import DialogHost
from tracker.ui.dialogs.form import Form
from tracker.ui.dialogs.form_field import FormField


class Correction(Form):
    def __init__(self, desk: DialogHost, steps: int, step: Record) -> None:
        verb, arguments = split_verb(step.command)
        spec = find_spec(verb, desk.session)
        self._steps, self._headline = steps, step.headline
        self._was = read(spec, arguments, desk.session)
        given = self._was.for_form(spec)
        if spec.pairs and not spec.pairs.arg.rows:
            given[spec.pairs.name] = " ".join(
                write(spec, {}, {name: text}).removeprefix(write(spec, {})).strip()
                for name, text in self._was.pairs.items()
            )
        super().__init__(desk, verb, given)
        self.index = next((at for at, field in enumerate(self.fields) if field.touched), 0)

    def _suggestion(self, field: FormField) -> str:
        """What was left blank then stays blank, whatever is selected now."""
        return ""

    def _rows_in(self, scope: SessionScope) -> list[FormField]:
        pairs = self.spec.pairs
        if not pairs or not pairs.arg.rows:
            return []
        typed = {row.name: row for row in self.rows}
        rows = [
            typed.get(name) or _row(FormField(pairs, name), text) for name, text in self._was.pairs.items()
        ]
        taken = {fold(row.name) for row in rows}
        return rows + [row for row in super()._rows_in(scope) if fold(row.name) not in taken]

    def values(self) -> dict[str, str]:
        shown = {field.name for field in self.heads}
        return {name: text for name, text in self._was.values.items() if name not in shown} | super().values()

    def line(self) -> str:
        return f"correct {self._steps} {super().line()}"

    def forecast(self) -> Forecast:
        """The odds of the table as it is now would mislead."""
        return Forecast([f"In place of: {self._headline}", "Later steps are played again, on the same dice."])


def _row(row: FormField, text: str) -> FormField:
    row.entry.set(text, fresh=True)
    row.touched = True
    return row
