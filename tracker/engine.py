"""The one way that a session changes: run an action, undo it, redo it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar, cast

from pydantic import ValidationError

from tracker.changes import changes_between, validated
from tracker.core.coerce import refusal_for
from tracker.core.commands.command import Action, Query
from tracker.core.commands.draft import Draft, Offer
from tracker.core.commands.events import Settled
from tracker.core.commands.in_force import InForce
from tracker.core.commands.inputs import Inputs
from tracker.core.commands.library import Library
from tracker.core.commands.links import links_of
from tracker.core.commands.passing_over import passing_over_the_lacking
from tracker.core.commands.rolls import Rolling
from tracker.core.dice.odds import Odds
from tracker.core.errors import Refusal
from tracker.core.history import Change, History, Kind, Record, Topic, new_revision
from tracker.preparing import NO_PLAY, folded_back, in_view
from tracker.ruleset import RULESET, Ruleset, known_games, problems, ruleset_of
from tracker.session import Session, SessionDraft
from tracker.storage.save import EditWaiting, SaveFile
from tracker.undoing import Direction, sessions_along, steps_to_take

if TYPE_CHECKING:
    from tracker.storage.syncing.outside_edits import TakenEdit

T = TypeVar("T")
Work = Callable[[SessionDraft], None]


@dataclass(frozen=True)
class Reply:
    """What a command answers: its words, any value for a script, and any likely next command."""

    text: str
    value: Any = None
    offer: Offer | None = None


class Engine:
    """Holds the session, and replaces it one step at a time. Every step goes through `_publish`."""

    def __init__(
        self,
        save: SaveFile | None = None,
        seed: int | None = None,
        library: Library | None = None,
        session: Session | None = None,
    ) -> None:
        """Plays on `save`; or, without one, on `session` in memory alone."""
        if save:
            table = save.session
        elif session:
            table = session.table
        else:
            table = RULESET.session()
        self.save = save
        self.session = in_view(table)
        """While a prepared scene is open, that scene; `session.table` is always the table."""
        self.history = save.history if save else History()
        self.library = library
        self.read_from: Path | None = None
        """The file of a session that is only being read, with no save open."""
        self._random = Random(seed)

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.session)

    def switch_to(self, save: SaveFile) -> None:
        """Carry on with another save. The caller has closed the last one."""
        self.save = save
        self.session = in_view(save.session)
        self.history = save.history

    # Running a command

    def run(self, command: Action | Query, line: str = "") -> Reply:
        """Run a command. `line` is the command as it would be typed, for the journal."""
        if isinstance(command, Action):
            return self.attempt(command, lambda draft: self.change(command.apply, line, draft))
        draft = self.draft(command)
        command.apply(draft)
        text = "\n".join(draft.lines)
        if command.noted:
            self._note(draft, text, line)
        return Reply(text, draft.value)

    def draft(self, command: Action | Query | None = None, random: Random | None = None) -> SessionDraft:
        """A fresh draft for a command; or, without one, for bookkeeping such as an import."""
        session = self.session.table if command and command.on_table else self.session
        inputs = self._inputs(random)
        games = known_games(session)
        draft: SessionDraft = Draft(
            session,
            random=cast(Random, inputs),
            listeners=games.listeners,
            library=inputs,
            scorers=games.scorings,
        )
        draft.step = self._step_id()
        if command:
            draft.inputs = inputs
            draft.topic = command.topic
            draft.forced = isinstance(command, Action) and command.force
            draft.default_track = command.dot_track()
        else:
            draft.topic = "bookkeeping"
        if isinstance(command, Rolling):
            draft.in_force = InForce(command.without, session.cast.values())
        return draft

    def attempt(
        self, command: Action | Query, work: Callable[[SessionDraft], T], random: Random | None = None
    ) -> T:
        """Do `work` on the command's draft, without whoever of a group lacks what it needs."""
        return passing_over_the_lacking(work, lambda: self.draft(command, random))

    def change(self, work: Work, line: str, draft: SessionDraft | None = None) -> Reply:
        """Do `work` as one undo step, or not at all."""
        draft = draft or self.draft()
        table, changes = self.rehearse(work, draft)
        text = "\n".join(draft.lines)
        if changes or draft.public or draft.is_event:
            self._publish(
                table,
                "do",
                text,
                step=draft.step,
                command=line,
                changes=tuple(changes),
                who=tuple(draft.involved),
                public=tuple(draft.public),
                kinds=draft.kinds_of_lines(),
                links=links_of(draft, line, self._latest_step()),
                offer=draft.offer.command if draft.offer else "",
                beats=tuple(draft.beats),
                topic=draft.topic,
                inputs=draft.inputs.kept if draft.inputs else None,
            )
        return Reply(text, draft.value, draft.offer)

    def rehearse(self, work: Work, draft: SessionDraft) -> tuple[Session, list[Change]]:
        """The valid table that `work` would leave, and its changes. Nothing is published."""
        try:
            work(draft)
            draft.in_force.refuse_unknown()
            if left_out := draft.in_force.left_out_in_words():
                draft.remark(left_out)
            draft.emit(Settled())
            draft.lines += dict.fromkeys(draft.remarks)
            session, changes = validated(draft.before, draft.session)
            self._check(session, changes)
            is_prepared_scene = draft.before is not draft.before.table
            if not is_prepared_scene:
                return session, changes

            if draft.public and not changes:
                raise Refusal(NO_PLAY)
            table = folded_back(draft, session)
            draft.public = []
            draft.beats = []
            draft.topic = "bookkeeping"
            return table, changes_between(draft.before.table, table)
        except ValidationError as error:
            raise refusal_for(error) from None

    def odds(self, command: Action | Query, watch: Work = lambda draft: None) -> Odds | None:
        """The command's chances, if it has any. The table's own dice are not touched.

        `watch` is handed each draft on which they are worked out.
        """

        def work(draft: SessionDraft) -> Odds | None:
            watch(draft)
            odds = command.odds(draft)
            if odds:
                draft.in_force.refuse_unknown()
            if odds and draft.passed_over:
                return odds._replace(lines=[*odds.lines, *draft.remarks])
            return odds

        try:
            return self.attempt(command, work, Random(0))
        except ValidationError as error:
            raise refusal_for(error) from None

    def _note(self, draft: SessionDraft, text: str, line: str) -> None:
        """Put a query's answer in the log, as no undo step."""
        preparing = self.session.chronicle.preparing
        if preparing and draft.public:
            raise Refusal(NO_PLAY)
        topic = "bookkeeping" if preparing else "play"
        self._publish(self.session.table, "note", text, command=line, public=tuple(draft.public), topic=topic)

    # Undo and redo

    def undo(self, steps: int = 1) -> Reply:
        """Take back that many steps, or none of them."""
        return self._travel("undo", self.history.undoable(), steps)

    def redo(self, steps: int = 1) -> Reply:
        """Take again that many steps that were undone, or none of them."""
        return self._travel("redo", self.history.redoable(), steps)

    def _travel(self, direction: Direction, records: Iterable[Record], steps: int) -> Reply:
        route = steps_to_take(direction, records, steps)
        sessions = sessions_along(direction, route, self.session.table)
        if self.save:
            changes = [change for record in route for change in record.changes]
            self.save.room.check(self.session.table, sessions[-1], changes)

        done = "Undid" if direction == "undo" else "Redid"
        for record, session in zip(route, sessions, strict=True):
            self._publish(session, direction, f"{done}: {record.headline}", target=record.id, who=record.who)
        if steps > 1:
            done += f" {steps} steps, as far as"
        return Reply(f"{done}: {route[-1].headline}")

    # Taking a whole other session

    def replace(
        self, session: Session, text: str, back_to: str | None = None, topic: Topic = "play"
    ) -> Reply:
        """Take a whole other session (an edited file, a backup) as one undo step."""
        changes = changes_between(self.session.table, session)
        if not changes:
            return Reply(f"{text} Nothing differs.")
        if back_to and self.save and self.save.turn_to_branch(back_to):
            self._take_up_history(self.save.history, session)
        self._publish(session, "do", text, changes=tuple(changes), back_to=back_to, topic=topic)
        return Reply(text)

    def _take_up_history(self, history: History, its_session: Session) -> None:
        """Continue another copy's history, with a step from it to the present table, which undo needs."""
        table = self.session.table
        self.history = history
        self.session = in_view(its_session)
        changes = tuple(changes_between(its_session, table))
        self._publish(table, "do", "Another copy replaced the save.", changes=changes, topic="outside edit")

    def retell(self, session: Session, text: str, replaces: str, story: Iterable[Record]) -> None:
        """Take a correction as one undo step. `story` stands for all from the step `replaces` on."""
        changes = tuple(changes_between(self.session.table, session))
        self._publish(session, "do", text, changes=changes, replaces=replaces, story=tuple(story))

    # Keeping in step with the save

    def take_outside_edit(self) -> Reply | None:
        """Load the save, as one undo step, if an editor or a sync has changed it."""
        taken = self._take_outside_edit()
        return Reply(taken.text, offer=taken.offer) if taken else None

    def _take_outside_edit(self) -> "TakenEdit | None":
        if self.save is None:
            return None
        edit = self.save.take_edit()
        if edit is None:
            return None
        from tracker.storage.syncing.outside_edits import taken_in  # Large, and few evenings need it.

        table = self.session.table
        taken = taken_in(edit, self.save.path, table, self.history)
        if changes_between(table, taken.session):
            self.replace(taken.session, taken.text, topic="outside edit")
            return taken
        return taken if taken.needs_telling else None

    def secure(self) -> None:
        """Return once the session is on disk, outside edits included. Refuses if it cannot be."""
        while self.save:
            taken = self._take_outside_edit()
            if taken and taken.needs_telling:
                self.save.notify(taken.text)
            with suppress(EditWaiting):
                self.save.flush()
                return

    def _publish(self, table: Session, kind: Kind, text: str, step: str = "", **details: Any) -> None:
        """Make `table` the session, and add its record to the history and the save."""
        scene = self.session.chronicle.now.scene
        record = Record(step or new_revision(), self.session.revision, kind, text, scene=scene, **details)
        # An outside edit is in the file already, so it is too late to refuse it.
        if self.save and record.changes and record.topic != "outside edit":
            self.save.room.check(self.session.table, table, record.changes)
        self.session = in_view(table.model_copy(update={"revision": record.id}))
        self.history.append(record)
        if self.save:
            self.save.submit(self.session.table, record)

    # What a replay of old steps overrides

    def _inputs(self, random: Random | None) -> Inputs:
        """Where the next step gets its dice and its library."""
        return Inputs(random or self._random, self.library)

    def _step_id(self) -> str:
        """The id for the next step's record."""
        return new_revision()

    def _latest_step(self) -> Record | None:
        """The step whose offer the next one may be taking."""
        for record in self.history.live():
            if record.kind == "do":
                return record
        return None

    def _check(self, session: Session, changes: Sequence[Change]) -> None:
        """Refuse a session whose parts do not add up."""
        for _, message in problems(session):
            raise Refusal(message[0].upper() + message[1:])
