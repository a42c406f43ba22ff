"""Clocks: gauges that belong to the whole table."""

from typing import Annotated

from tracker.core.coerce import to_text
from tracker.core.commands.arguments import Arg, Choice, Opt, Suggest
from tracker.core.commands.command import Action
from tracker.core.commands.common_arguments import selected
from tracker.core.commands.events import Overflowed
from tracker.core.model import Number, Positive
from tracker.core.names import exactly, named
from tracker.core.sheet.gauges import change_in_words
from tracker.core.stored.base_session import Clock
from tracker.session import Session, SessionDraft, SessionScope


def _clocks(scope: SessionScope) -> list[Choice]:
    return [Choice(clock.name, f"{clock.ticks} of {clock.size}") for clock in scope.session.chronicle.clocks]


def _likely_clock(scope: SessionScope) -> str:
    clocks = scope.session.chronicle.clocks
    return selected("clock")(scope) or (clocks[0].name if len(clocks) == 1 else "")


def _clock_now(attribute: str) -> Suggest:
    def suggest(scope: SessionScope) -> str:
        clock = exactly(scope.values.get("name", ""), scope.session.chronicle.clocks)
        return to_text(getattr(clock, attribute, None) or None)

    return suggest


class SetClock(Action):
    """Start a clock at 0, or change one's size. It outlasts scenes, and is secret unless open."""

    verb = "clock"
    also_called = "countdown, timer, progress, new clock"
    area = "Your own numbers"
    key = "G"
    panel = "order"
    topic = "bookkeeping"
    title = "Start clock"
    name: Annotated[str, Arg("such as Alarm", _clocks, open=True)]
    size: Annotated[Positive, Arg("how many ticks fill it", suggest=_clock_now("size"))]
    open: Annotated[bool, Opt("the players see it", suggest=_clock_now("open"), title="Show the players")] = (
        False
    )

    def apply(self, draft: SessionDraft) -> None:
        clocks = draft.edit(draft.session.chronicle).clocks
        name = " ".join(self.name.split())
        draft.mind_namesakes("clock", name, (clock.name for clock in clocks))
        clock = exactly(name, clocks)
        if clock is None:
            clock = Clock(name=name, size=self.size)
            clocks.append(clock)

        clock.size = self.size
        clock.ticks = min(clock.ticks, self.size)
        clock.open = self.open
        secrecy = "open" if clock.open else "secret"
        draft.say(f"{clock.name}, {secrecy}, is at {clock.ticks} of {clock.size}.")


class OnClock(Action):
    """An action on a clock that is there already."""

    area = "Your own numbers"
    name: Annotated[str, Arg("a clock", _clocks, _likely_clock, title="Clock")]

    @classmethod
    def unavailable(cls, session: Session) -> str:
        return "" if session.chronicle.clocks else "There are no clocks. Start one with: clock NAME SIZE"

    def clock(self, draft: SessionDraft) -> Clock:
        """The one that is named, ready to be changed."""
        clocks = draft.edit(draft.session.chronicle).clocks
        return named(self.name, clocks, "clock", "Start one with: clock NAME SIZE")


class Tick(OnClock):
    """Move a clock on, or back."""

    verb = "tick"
    also_called = "advance clock"
    title = "Tick clock"
    ticks: Annotated[Number, Arg("how far; 1 if blank, and -1 goes back", label="N")] = 1

    def apply(self, draft: SessionDraft) -> None:
        clock = self.clock(draft)
        was = clock.ticks
        clock.ticks = min(max(was + self.ticks, 0), clock.size)
        if excess := abs(was + self.ticks - clock.ticks):
            draft.emit(Overflowed(clock.name, excess))
        draft.value = clock.ticks

        change = f"{clock.name}: {change_in_words(was, clock.ticks, clock.size)}."
        if clock.ticks < clock.size:
            draft.say(change)
        elif was == clock.size:
            draft.say(f"{change} It is full.")
        else:
            draft.say(f"{change} It is full.", "turning point")
            if clock.open:
                draft.tell(f"{clock.name} is full.")


class Unclock(OnClock):
    """Delete a clock."""

    verb = "unclock"
    topic = "bookkeeping"
    title = "Delete clock"

    def apply(self, draft: SessionDraft) -> None:
        clock = self.clock(draft)
        draft.session.chronicle.clocks.remove(clock)
        draft.say(f"Deleted the clock {clock.name}, at {clock.ticks} of {clock.size}.")
