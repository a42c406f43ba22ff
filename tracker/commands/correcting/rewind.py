"""Correcting one old step, with the later ones played again on the dice that they had."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from tracker.changes import Misfit, applied
from tracker.commands.correcting.differences import differences
from tracker.commands.correcting.progress import Progress
from tracker.commands.correcting.replay import Replay
from tracker.core.errors import Avoidable, Forbidden, Refusal
from tracker.core.history import History, Record, live_among, undoable_among
from tracker.core.words import counted, listed
from tracker.engine import Engine, Reply
from tracker.session import Session

MOST_NAMED = 3
MOST_LISTED = 40
"""A longer list of steps is no help to read. The screen still offers it."""


class Corrected(NamedTuple):
    """What a correction would leave."""

    session: Session
    replaces: str
    """The id of the corrected step."""
    story: list[Record]
    """What stands in place of everything from the corrected step on."""
    headline: str
    news: list[str]

    def publish(self, engine: Engine) -> Reply:
        """Make it so, as one undo step. The engine must be as it was when this was worked out."""
        text = "\n".join([self.headline, *self.news])
        engine.retell(self.session, text, self.replaces, self.story)
        return Reply(text)


class Obstacle(NamedTuple):
    """A later step that would no longer be the step that it was."""

    step: Record
    cause: str


class Rewind:
    """The table as it was just before an old step, and all that has happened since.

    It only reads the engine, so it may be worked on in another thread, and dropped at any point.
    """

    def __init__(self, engine: Engine, steps: int, progress: Progress | None = None) -> None:
        """`steps` is how far back the step is, as undo counts."""
        self._engine = engine
        self.steps = steps
        self._progress = progress or Progress()

        self._numbers, wanted = _count_back(engine.history, steps, self._progress)
        self.target, self.later, self._previous = _around(engine.history, wanted, steps, self._progress)
        self.session = self._table_before()
        self._linked: list[Record] | None = None

    def _table_before(self) -> Session:
        newest_first = [*reversed(self.later), self.target]
        records = self._progress.through(newest_first, len(newest_first), "Going back")
        changes = chain.from_iterable(record.changes for record in records)
        try:
            return applied(self._engine.session.table, changes, backwards=True)
        except Misfit:
            raise Refusal(
                f'The save has been edited since "{self.target.headline}", so it cannot be corrected.'
            ) from None

    def first_step(self, line: str, dice: Random) -> Record | None:
        """What `line` alone would do in the old step's place."""
        return self._replay(dice).instead_of(self.target, line)

    def outcome(self, line: str | None, also: Collection[int], dice: Random) -> Corrected:
        """What putting `line` in the step's place would leave; with none, what taking it back would.

        The later steps numbered in `also` are taken back too.
        """
        if self.target.replaces and line:
            raise Refusal(
                "That step is itself a correction. Retract it, or correct the step that it corrected."
            )
        dropped = self._numbered(also)
        target, *later = self._with_links()

        replay = self._replay(dice)
        first = None
        if line:
            first = replay.instead_of(target, line)
        else:
            replay.leave_out(target, self.session.chronicle.preparing)
        story, obstacles = self._play_again(replay, later, dropped)
        if obstacles:
            raise self._refusal(obstacles, line, also)
        if first:
            story.insert(0, first)

        session = replay.outcome()
        news = self._news(first, list(dropped.values()), session)
        return Corrected(session, self.target.id, story, self._headline(line, len(dropped)), news)

    def _replay(self, dice: Random) -> Replay:
        return Replay(self.session, self._previous, self._engine, dice)

    def _play_again(
        self, replay: Replay, later: list[Record], dropped: Collection[str]
    ) -> tuple[list[Record], list[Obstacle]]:
        """The records that the later steps make now, and those steps that would no longer work."""
        story = []
        obstacles = []
        records = self._progress.through(later, len(later), "Playing the later steps again")
        for record, preparing in zip(records, self._open_scenes(), strict=True):
            if record.kind != "do":
                story.append(replace(record, scene=replay.session.chronicle.now.scene))
            elif record.id in dropped:
                replay.leave_out(record, preparing)
            else:
                try:
                    if played := replay.again(record, preparing):
                        story.append(played)
                except Refusal as refusal:
                    cause = refusal.reason if isinstance(refusal, Forbidden) else str(refusal)
                    obstacles.append(Obstacle(record, cause))
                    replay.leave_out(record, preparing)
        return story, obstacles

    def _numbered(self, numbers: Collection[int]) -> dict[str, Record]:
        """The later steps that have those numbers, by id."""
        steps = {self._numbers.get(record.id): record for record in self.later if record.kind == "do"}
        for number in numbers:
            if number not in steps:
                raise Refusal(
                    f"Step {number} is not one that would be played again. The history shows each number.",
                    "also",
                )
        return {steps[number].id: steps[number] for number in numbers}

    def _with_links(self) -> list[Record]:
        """The step and all after it, each saying what it acted on."""
        if self._linked is None:
            records = [self.target, *self.later]
            lacks_links = any(record.links is None and record.inputs is not None for record in records)
            self._linked = self._find_links(records) if lacks_links else records
        return self._linked

    def _find_links(self, records: list[Record]) -> list[Record]:
        """A step that is too old to say what it acted on is played, unchanged, to find out."""
        replay = self._replay(Random())
        linked = []
        for record in self._progress.through(records, len(records), "Finding what each step acted on"):
            played = None
            if record.inputs is not None:
                with suppress(Refusal):  # It is refused again, and named, when it is played in earnest.
                    played = replay.play(record.command, record)
            if played and record.links is None:
                linked.append(replace(record, links=played.links))
            else:
                linked.append(record)
        return linked

    def _open_scenes(self) -> Iterator[str | None]:
        """For each later step, the id of the scene that was being prepared when it was taken."""
        preparing = _scene_opened_by(self.target, self.session.chronicle.preparing)
        for record in self.later:
            yield preparing
            preparing = _scene_opened_by(record, preparing)

    def _headline(self, line: str | None, dropped: int) -> str:
        verb = "Corrected" if line else "Retracted"
        step = self.target.headline.removesuffix(".")
        played = sum(record.kind == "do" for record in self.later) - dropped
        if not played:
            return f'{verb} "{step}".'
        later_steps = counted(played, "later step")
        return f'{verb} "{step}", and played {later_steps} again.'

    def _news(self, first: Record | None, dropped: list[Record], session: Session) -> list[str]:
        news = [f"In its place: {first.text}"] if first else []
        news += [f"Taken back too: {record.headline}" for record in dropped[:MOST_NAMED]]
        if len(dropped) > MOST_NAMED:
            news.append(f"So were {len(dropped) - MOST_NAMED} more.")
        news += differences(self._engine.session.table, session) or ["Nothing else differs."]
        return news

    def _refusal(self, obstacles: list[Obstacle], line: str | None, also: Collection[int]) -> Refusal:
        """Names the steps, and offers the same correction with them taken back as well."""
        numbers = sorted({*also, *(self._numbers[obstacle.step.id] for obstacle in obstacles)})
        option = "also=" + ",".join(map(str, numbers))
        command = f"correct {self.steps} {option} {line}" if line else f"retract {self.steps} {option}"

        first, *others = obstacles
        text = f'A later step would no longer work: "{first.step.command}". {first.cause}'
        if others:
            commands = listed((f'"{other.step.command}"' for other in others), "or", most=MOST_NAMED)
            text += f" Nor would {commands}."
        those = f"those {len(obstacles)} steps" if others else "that step"
        way_round = " Nothing has changed."
        if len(numbers) <= MOST_LISTED:
            way_round += f" To take {those} back too: {command}"
        return Avoidable(text, way_round, f"takes {those} back too", command)


def work_out(
    engine: Engine, steps: int, line: str | None, also: Collection[int], progress: Progress | None = None
) -> Corrected:
    """What `correct` would leave, unpublished."""
    return Rewind(engine, steps, progress).outcome(line, also, engine._random)


def correct(engine: Engine, steps: int, line: str | None, also: Collection[int]) -> Reply:
    """Put `line` in place of an old step, as one undo step. With no `line`, only take that step back."""
    return work_out(engine, steps, line, also).publish(engine)


def _count_back(history: History, steps: int, progress: Progress) -> tuple[dict[str, int], Record]:
    """The number of each step by its id, as far back as `steps`; and the step that has that number."""
    numbers = {}
    corrections = 0
    latest = islice(undoable_among(history.skim()), steps)
    for number, step in enumerate(progress.through(latest, steps, "Finding the step"), 1):
        numbers[step.id] = number
        corrections += bool(step.replaces)
        if number == steps:
            if step.replaces and corrections > 1:
                raise Refusal("That correction has been corrected since. Undo back to it instead.", "steps")
            return numbers, step
    held = counted(len(numbers), "step")
    raise Refusal(f"The history holds only {held}.", "steps")


def _around(
    history: History, wanted: Record, steps: int, progress: Progress
) -> tuple[Record, list[Record], Record | None]:
    """That step as it now stands; all that came after it, oldest first; and the step before it."""
    later: list[Record] = []
    records = live_among(history.skim(), unexpanded=wanted.id)
    for record in progress.through(records, steps, "Reading the later steps"):
        if record.id == wanted.id:
            break
        later.append(record)
    else:
        raise Refusal(f'"{wanted.headline}" has been retracted already.', "steps")
    _refuse_unplayable(later)

    previous = next((step for step in records if step.kind == "do"), None)
    later.reverse()
    return record, later, previous


def _refuse_unplayable(records: Iterable[Record]) -> None:
    for record in records:
        if record.kind == "do" and record.inputs is None:
            raise Refusal(
                f'A later step cannot be played again: "{record.headline}" It is an import, an outside edit, '
                "or older than the keeping of dice. Nothing has changed; use set, or undo."
            )


def _scene_opened_by(record: Record, preparing: str | None) -> str | None:
    """The id of the prepared scene that is open after that step, given the one that was open before."""
    for change in record.changes:
        if change.path == ("chronicle", "preparing"):
            preparing = change.after
    return preparing
