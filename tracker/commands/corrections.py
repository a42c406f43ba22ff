"""Correcting one old step, with the later ones played again on the dice that they had."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any

from tracker.changes import Misfit, applied
from tracker.commands.differences import differences
from tracker.commands.registry import find_spec, parse, split_verb
from tracker.core.base_session import TRACK_TITLES
from tracker.core.command import Action
from tracker.core.errors import Forbidden, Refusal
from tracker.core.history import Change, Record
from tracker.core.inputs import Inputs
from tracker.core.words import counted, listed
from tracker.engine import Engine, Reply
from tracker.session import Session


class _Replay(Engine):
    """Plays in memory, giving each step what it was given before."""

    def __init__(self, session: Session, source: Engine) -> None:
        super().__init__(session=session)
        self._source = source
        self._earlier: Mapping[str, Any] = {}
        self._is_new = False

    def _inputs(self, random: Random | None) -> Inputs:
        if self._is_new:
            return Inputs(self._source._random, self._source.library, self._earlier)
        return Inputs(None, None, self._earlier)

    def _check(self, session: Session, changes: Sequence[Change]) -> None:
        """Most steps only change a number or pass a turn, and `outcome` checks those all at once."""
        if not all(path[0] in TRACK_TITLES or isinstance(after, int) for path, _, after in changes):
            super()._check(session, changes)

    def outcome(self) -> Session:
        super()._check(self.session.table, ())
        return self.session.table

    def play(self, line: str, step: Record, is_new: bool = False) -> Record | None:
        """None if it now does nothing. A new command takes the old one's dice, as far as they go."""
        self._earlier, self._is_new, before = step.inputs or {}, is_new, self.session
        command = parse(line, self.session)
        if not isinstance(command, Action):
            raise Refusal(f"{command.verb} is no step of play, so it cannot take one's place.", "command")
        self.run(command, line)
        return None if self.session is before else replace(next(iter(self.history)), id=step.id)


def correct(engine: Engine, steps: int, line: str | None) -> Reply:
    """With no `line`, the step is only taken back."""
    target, later = _steps_since(engine, steps)
    now = engine.session.table
    try:
        undoing = [change for record in (*reversed(later), target) for change in record.changes]
        replay = _Replay(applied(now, undoing, backwards=True), engine)
    except Misfit:
        raise Refusal(
            f'The save has been edited since "{target.headline}", so it cannot be corrected.'
        ) from None
    if target.replaces and line:
        raise Refusal("That step is itself a correction. Retract it, or correct the step that it corrected.")
    story = [replay.play(line, target, is_new=True)] if line else []
    for record, preparing in zip(later, _open_scenes(now, later), strict=True):
        if record.kind == "do":
            story.append(_again(engine, replay, record, preparing))
        else:
            story.append(replace(record, scene=replay.session.chronicle.now.scene))
    session = replay.outcome()
    done = f'{"Corrected" if line else "Retracted"} "{target.headline.removesuffix(".")}"'
    count = sum(record.kind == "do" for record in later)
    lines = [done + (f", and played {counted(count, 'later step')} again." if count else ".")]
    lines += [f"In its place: {story[0].text}"] if line and story[0] else []
    text = "\n".join([*lines, *(differences(now, session) or ["Nothing else differs."])])
    engine.retell(session, text, target.id, filter(None, story))
    return Reply(text)


def _steps_since(engine: Engine, steps: int) -> tuple[Record, list[Record]]:
    """That step as it now stands, and all that came after it, oldest first."""
    counted_steps = list(islice(engine.history.undoable(), steps))
    if len(counted_steps) < steps:
        raise Refusal(f"The history holds only {counted(len(counted_steps), 'step')}.", "steps")
    wanted = counted_steps[-1]
    if wanted.replaces and any(record.replaces for record in counted_steps[:-1]):
        raise Refusal("That correction has been corrected since. Undo back to it instead.", "steps")
    later: list[Record] = []
    for record in engine.history.live(unexpanded=wanted.id):
        if record.id == wanted.id:
            break
        later.append(record)
    else:
        raise Refusal(f'"{wanted.headline}" has been retracted already.', "steps")
    if stuck := next((step for step in later if step.kind == "do" and step.inputs is None), None):
        raise Refusal(
            f'A later step cannot be played again: "{stuck.headline}" It is an import, an outside edit, '
            "or older than the keeping of dice. Nothing has changed; use set, or undo."
        )
    return record, later[::-1]


def _open_scenes(now: Session, later: list[Record]) -> list[str | None]:
    """For each of those steps, the id of the scene that was being prepared when it was taken."""
    found, preparing = [], now.chronicle.preparing
    for record in reversed(later):
        switches = (was for path, was, _ in record.changes if path == ("chronicle", "preparing"))
        found.append(preparing := next(switches, preparing))
    return found[::-1]


def _again(engine: Engine, replay: _Replay, record: Record, preparing: str | None) -> Record | None:
    try:
        command, before = find_spec(split_verb(record.command)[0], replay.session).command, replay.session
        if before.chronicle.preparing != preparing and not command.on_table:
            raise Refusal("It would move between the table and a prepared scene.")
        again = replay.play(record.command, record)
        if command.verb == "check" and _dues_met(record) - _dues_met(again):
            raise Refusal("It made a roll that would no longer be due.")
        if again and set(again.who) != set(record.who) and "who" in command.model_fields:
            _refuse_other_targets(record, again, before, engine.session)
    except Refusal as refusal:
        cause = refusal.reason if isinstance(refusal, Forbidden) else refusal
        steps = next((at for at, step in enumerate(engine.history.undoable(), 1) if step.id == record.id), 0)
        fix = f" To take that back first: retract {steps}" if steps else ""
        raise Refusal(
            f'A later step would no longer work: "{record.command}". {cause} Nothing has changed.{fix}'
        ) from None
    return again


def _refuse_other_targets(record: Record, again: Record, before: Session, now: Session) -> None:
    """A group may gain or lose a member, but nobody takes another's dice or a blow meant for another."""
    was_rolled, is_rolled = ((step.inputs or {}).get("dice") for step in (record, again))
    if is_rolled and is_rolled != was_rolled:
        raise Refusal("It would share its dice among other characters than the first time.")
    others = [now.cast[who].name for who in again.who if who not in record.who and who in now.cast]
    if others and any(who not in before.cast for who in record.who):
        raise Refusal(f"It would fall on {listed(others)} instead.")


def _dues_met(record: Record | None) -> set[str]:
    """The ids of those whose dues it touched."""
    return {path[1] for path, _, _ in (record.changes if record else ()) if path[:3:2] == ("cast", "due")}
