"""One question, asked at the moment that a rule needs the answer."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tracker.commands.forecast import Forecast
from tracker.core.errors import Missing, Refusal
from tracker.core.words import quoted
from tracker.games.unknown_armies.willpower import hits
from tracker.session import Session
from tracker.ui.bars import Hint
from tracker.ui.dialogs.dialog import Dialog, heading
from tracker.ui.dialogs.entry import Entry
from tracker.ui.parts import flow
from tracker.ui.text import Line

if TYPE_CHECKING:
    from tracker.ui.desk import Desk


class Ask(Dialog):
    def __init__(
        self,
        desk: "Desk",
        question: str,
        detail: str,
        answer: Callable[["Ask", str], None],
        choices: Sequence[str] = (),
    ) -> None:
        super().__init__(desk)
        self.entry = Entry()
        self._title, self._answer, self._choices = heading(question, detail), answer, choices

    def handle(self, key: str) -> None:
        if key == "enter":
            self._answer(self, self.entry.text.strip())
        else:
            self.entry.key(key)

    def paste(self, text: str) -> None:
        self.entry.insert(text.strip())

    def refused(self, refusal: Refusal, line: str) -> None:
        super().refused(refusal, line)
        self.entry.set(self.entry.text, fresh=True)

    def lines(self, width: int, most: int) -> list[Line]:
        offered = flow((((choice, "accent"),) for choice in self._choices), width - 4, " · ")
        body = [self.entry.draw(min(width - 4, 40)), *offered, *self.outlook(Forecast([]), width - 4)]
        return self.boxed(self._title, body, width, most)

    def hints(self) -> list[Hint]:
        return [Hint("enter", "answer"), Hint("escape", "not now")]


def ask_for_missing(desk: "Desk", missing: Missing, retry: Callable[[], None]) -> Ask:
    def answer(ask: Ask, text: str) -> None:
        # A name in the fix may hold an ellipsis of its own; the value's place is the last one.
        start, _, end = missing.fix.rpartition("…")
        if text:
            desk.run(start + quoted(text.removesuffix(end[:1]) if end[:1] == "%" else text) + end, ask, retry)

    return Ask(
        desk, f"{missing.question}?", "it goes on the sheet, and play carries on", answer, missing.choices
    )


def ask_for_defence(desk: "Desk", before: Session) -> Ask | None:
    """The defence is rolled only once an attack has hit, and its hit is the one to answer."""
    if desk.session.psych is before.psych or desk.dialog or next(iter(desk.engine.history)).kind != "do":
        return None
    hit = next(iter(hits.waiting(desk.session)), None)
    if hit is None or not hits.awaits_defence(hit) or hits.waiting(before)[:1] == [hit]:
        return None

    def answer(ask: Ask, text: str) -> None:
        desk.run(f"amend vs={quoted(text)}" if text else "amend defend", ask)

    return Ask(desk, f"{desk.session.cast[hit.target].name}'s defence roll?", "blank rolls for you", answer)
