"""The command line, with completion, history, live usage and a forecast."""

from typing import NamedTuple

from tracker.commands.complete import Completion, complete
from tracker.commands.forecast import Forecast, forecast
from tracker.commands.recall import past_commands
from tracker.commands.registry import as_on_screen
from tracker.commands.spec import Param, Spec
from tracker.ui.dialogs.candidates import draw_candidates, ghost_of
from tracker.ui.dialogs.dialog import MARGINS, Dialog, DialogHost, heading
from tracker.ui.draw.short_names import cast_short_names
from tracker.ui.draw.text import Line
from tracker.ui.keymap import Hint

CHOICE_ROWS = 3
CHOICE_ROWS_WITH_OUTLOOK = 2


class _Cycle(NamedTuple):
    """How far Tab has gone through the completions of one word."""

    completion: Completion
    current: int
    after_cursor: str


class Prompt(Dialog):
    """Runs a command as it is typed."""

    def __init__(self, desk: DialogHost) -> None:
        super().__init__(desk)
        self.queued: list[str] = []
        """The further lines of a paste, each of which waits for its own Enter."""
        self._cycle: _Cycle | None = None
        self._recalled: list[str] = []
        """What was typed before Up was pressed, and then the older lines that start so."""
        self._back = 0
        """Which of those is on show."""
        self._forecast = Forecast([])
        self._forecast_for: tuple[str, str] | None = None
        """The text, and the session's revision."""

    def _completion(self) -> Completion:
        return complete(self.entry.text[: self.entry.cursor], self.desk.scope())

    def handle(self, key: str) -> None:
        if key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
            return
        self._cycle = None
        if key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
            return
        self._back = 0
        if key == "enter" and self.entry.text.strip():
            self.desk.run(self.entry.text.strip(), self)
        elif key == "enter":
            self.succeeded()
        elif key == "right" and self.entry.cursor == len(self.entry.text):
            self._complete(1)
        else:
            self.entry.key(key)

    def _complete(self, step: int) -> None:
        """Put the next completion in place of the word at the cursor, or the one before."""
        if self._cycle:
            completion = self._cycle.completion
            index = self._cycle.current + step
            after_cursor = self._cycle.after_cursor
        else:
            completion = self._completion()
            index = 0 if step > 0 else -1
            after_cursor = self.entry.text[self.entry.cursor :]
        if not completion.choices:
            return

        index %= len(completion.choices)
        word = completion.choices[index].value
        is_only_choice = len(completion.choices) == 1
        word_goes_on = word.rstrip('"').endswith(("=", "/"))
        before_cursor = self.entry.text[: completion.start] + word
        if is_only_choice and not after_cursor and not word_goes_on:
            before_cursor += " "

        self.entry.set(before_cursor + after_cursor)
        self.entry.cursor = len(before_cursor)
        self._cycle = None if is_only_choice else _Cycle(completion, index, after_cursor)

    def _recall(self, step: int) -> None:
        """Go back or forward through the older lines that start as this one does."""
        if not self._back:
            start = self.entry.text
            earlier = [*reversed(self.desk.typed), *past_commands(self.desk.engine.history)]
            alike = (line for line in earlier if line.startswith(start))
            self._recalled = list(dict.fromkeys([start, *alike]))
        self._back = min(max(self._back + step, 0), len(self._recalled) - 1)
        self.entry.set(self._recalled[self._back])

    def paste(self, text: str) -> None:
        lines = [line for line in text.splitlines() if line.strip()]
        self.entry.insert(lines[0] if lines else text.strip("\r\n"))
        self.queued += lines[1:]
        self._cycle = None
        self.refusal = None

    def succeeded(self) -> None:
        if self.queued:
            self.entry.set("")
            self.entry.insert(self.queued.pop(0).strip())
        else:
            self.close()

    def forecast(self) -> Forecast:
        asked = (self.entry.text, self.desk.session.revision)
        if asked != self._forecast_for:
            self._forecast = self._forecast_of(self.entry.text)
            self._forecast_for = asked
        return self._forecast

    def _forecast_of(self, text: str) -> Forecast:
        found = complete(text, self.desk.scope())
        if not (found.spec and found.scope):
            return Forecast([])
        return forecast(self.desk.engine, found.spec, found.scope, as_on_screen(text, self.desk.session))

    def lines(self, width: int, most: int) -> list[Line]:
        inner = width - MARGINS
        completion = self._cycle.completion if self._cycle else self._completion()
        current = self._cycle.current if self._cycle else None

        body = [((":", "key"), *self.entry.draw(inner - 1, self._ghost(completion)))]
        if completion.spec:
            body.append(self._usage(completion.spec, completion.param))
        outlook = self.outlook(inner)
        choice_rows = CHOICE_ROWS_WITH_OUTLOOK if outlook else CHOICE_ROWS
        names = cast_short_names(self.desk.session)
        body += draw_candidates(completion.choices, current, inner, choice_rows, names).lines
        body += outlook
        return self.boxed(heading("Command", self._detail(completion.spec)), body, width, most)

    def _ghost(self, completion: Completion) -> str:
        if self._cycle or self.entry.cursor < len(self.entry.text):
            return ""
        return ghost_of(self.entry.text[completion.start :], completion.choices)

    def _usage(self, spec: Spec, being_typed: Param | None) -> Line:
        session = self.desk.session
        words = [(spec.verb, "dim")]
        for param in spec.listed:
            if param is being_typed:
                words.append((f" {param.usage_in(session)}", "bold"))
            elif param.is_offered(session):
                words.append((f" {param.usage_in(session)}", "dim"))
        return tuple(words)

    def _detail(self, spec: Spec | None) -> str:
        if self.queued:
            return f"{len(self.queued)} more pasted lines wait"
        return spec.summary if spec else ""

    def hints(self) -> list[Hint]:
        return [
            Hint("enter", "run"),
            Hint("tab", "complete"),
            Hint("up", "history"),
            Hint("escape", "cancel"),
        ]
