"""Playing old steps again in memory, each on the dice that it had and on the same things."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from tracker.commands.correcting.changed_hits import following_its_hit
from tracker.commands.registry import find_spec, parse, split_verb
from tracker.commands.spec import spec_of
from tracker.core.commands.command import Action
from tracker.core.commands.inputs import Inputs
from tracker.core.errors import Refusal
from tracker.core.history import Change, History, Record, StepLink
from tracker.core.sheet.waiting import drop_waiting
from tracker.core.stored.base_session import TRACK_TITLES
from tracker.core.words import listed
from tracker.engine import Engine, Work
from tracker.session import Session, SessionDraft
from tracker.storage.old_changes import ends_the_old_hit

LOST = {
    "note": "It would act on another note.",
    "hit": "The hit that it answered would no longer be the one waiting.",
    "blow": "The blow that it answered would no longer be waiting.",
    "roll": "The roll that it followed would no longer be the same.",
    "due": "It made a roll that would no longer be due.",
    "gain": "The gain of Stress that it took back would no longer be the latest.",
    "choice": "What it settled would no longer be waiting.",
    "offer": "What led to it would no longer happen.",
}
"""Why a step is refused when it would not reach a thing of that kind."""


class Replay(Engine):
    """A table that starts from an old session, and is given the steps since one at a time."""

    def __init__(self, session: Session, previous: Record | None, source: Engine, dice: Random) -> None:
        """`previous` is the step that led to `session`. Only a new command may roll `dice`."""
        super().__init__(session=session)
        self._previous = previous
        self._source = source
        self._dice = dice
        self._playing_id = ""
        self._earlier_inputs: Mapping[str, Any] = {}
        self._is_new = False
        self._hit_lapsed = False
        self._corrected_id = ""
        self._ids: dict[tuple[str | None, str], str | None] = {}
        """By prepared scene and first id: the id that each arrival has now. None if they no longer come."""

    def instead_of(self, step: Record, line: str) -> Record | None:
        """Play a new command in that step's place. It takes the old one's dice, as far as they go."""
        self._corrected_id = step.id
        preparing = self.session.chronicle.preparing
        played = self.play(line, step, is_new=True)
        self._match_arrivals(step, played, preparing)
        return played

    def again(self, step: Record, preparing: str | None) -> Record | None:
        """Play a step as it was. If it would not be the same step, refuse it and stay as before."""
        before = self.session
        previous = self._previous
        verb, _ = split_verb(step.command)
        command = find_spec(verb, before).command
        if before.chronicle.preparing != preparing and not command.on_table:
            raise Refusal("It would move between the table and a prepared scene.")
        played = self.play(following_its_hit(before, step), step)
        try:
            self._refuse_other_targets(step, played, preparing)
            if played and spec_of(command).takes("who"):
                _refuse_shared_dice(step, played)
        except Refusal:
            self.session = before
            self._previous = previous
            raise
        self._match_arrivals(step, played, preparing)
        return played

    def leave_out(self, step: Record, preparing: str | None) -> None:
        """Pass over a step. Whoever it brought in no longer comes."""
        self._match_arrivals(step, None, preparing)

    def play(self, line: str, step: Record, is_new: bool = False) -> Record | None:
        """Run a line on that step's dice. Gives its record, under the step's id; None if it does nothing."""
        self._playing_id = step.id
        self._earlier_inputs = step.inputs or {}
        self._is_new = is_new
        self._hit_lapsed = not is_new and ends_the_old_hit(step.changes)
        before = self.session
        command = parse(line, before)
        if not isinstance(command, Action):
            raise Refusal(f"{command.verb} is no step of play, so it cannot take one's place.", "command")
        self.history = History()  # The caller keeps whichever records it wants.
        self.run(command, line)
        if self.session is before:
            return None
        self._previous = next(iter(self.history))
        return self._previous

    def rehearse(self, work: Work, draft: SessionDraft) -> tuple[Session, list[Change]]:
        """Rehearse as any engine does, but drop a hit that lapsed at this step in an older release."""

        def work_and_lapse(draft: SessionDraft) -> None:
            work(draft)
            _lapse_older_blows(draft)

        return super().rehearse(work_and_lapse if self._hit_lapsed else work, draft)

    def outcome(self) -> Session:
        """The table after all the steps, checked as a whole."""
        super()._check(self.session.table, ())
        return self.session.table

    def _step_id(self) -> str:
        return self._playing_id

    def _latest_step(self) -> Record | None:
        return self._previous

    def _inputs(self, random: Random | None) -> Inputs:
        if self._is_new:
            return Inputs(self._dice, self._source.library, self._earlier_inputs)
        return Inputs(None, None, self._earlier_inputs)

    def _check(self, session: Session, changes: Sequence[Change]) -> None:
        """Most steps only change a number or pass a turn, and `outcome` checks those all at once."""
        if not all(map(_is_number_or_turn, changes)):
            super()._check(session, changes)

    def _match_arrivals(self, step: Record, played: Record | None, preparing: str | None) -> None:
        """Whoever a step brings in is the one that it brought the first time, even under another name."""
        first = _arrivals(step)
        now = _arrivals(played)
        renamed = (who for who in now if who not in first)
        for who in first:
            self._ids[preparing, who] = who if who in now else next(renamed, None)

    def _refuse_other_targets(self, step: Record, played: Record | None, preparing: str | None) -> None:
        first = [self._with_present_id(link, preparing) for link in _targets(step)]
        now = _targets(played)
        if played:
            self._refuse_other_characters(first, now)
        for link in first:
            if link.kind != "character" and link not in now:
                raise Refusal(LOST[link.kind])
        for link in now:
            # A hit that the correction itself has made may well be what the later steps answered.
            if link.kind in ("hit", "blow") and link not in first and link.step != self._corrected_id:
                raise Refusal(f"It would answer a {link.kind} that it did not answer the first time.")

    def _with_present_id(self, link: StepLink, preparing: str | None) -> StepLink:
        who = self._ids.get((preparing, link.who), link.who)
        return link._replace(who=who or "")

    def _refuse_other_characters(self, first: list[StepLink], now: list[StepLink]) -> None:
        meant = [link.who for link in first if link.kind == "character"]
        reached = [link.who for link in now if link.kind == "character"]
        if reached == meant:
            return
        cast = self._source.session.cast | self.session.cast
        others = [cast[who].name for who in reached if who not in meant and who in cast]
        if others:
            raise Refusal(f"It would fall on {listed(others)}, who is not the one that it meant.")
        raise Refusal("It would fall on other characters than the first time.")


def _lapse_older_blows(draft: SessionDraft) -> None:
    """Drop the blows from before this step, unless it has answered one itself."""
    older = [key for key, entry in draft.before.waiting.items() if entry.kind == "blow"]
    if all(key in draft.session.waiting for key in older):
        drop_waiting(draft, lambda entry: entry.id in older)


def _is_number_or_turn(change: Change) -> bool:
    return change.path[0] in TRACK_TITLES or isinstance(change.after, int)


def _links(step: Record | None) -> tuple[StepLink, ...]:
    if step is None or step.links is None:
        return ()
    return step.links


def _arrivals(step: Record | None) -> list[str]:
    """The ids of those whom a step brought in."""
    return [link.who for link in _links(step) if link.kind == "arrival"]


def _targets(step: Record | None) -> list[StepLink]:
    """All that a step acted on, apart from those whom it brought in."""
    return [link for link in _links(step) if link.kind != "arrival"]


def _refuse_shared_dice(step: Record, played: Record) -> None:
    """A group may gain or lose a member, but nobody takes another's dice."""
    was_rolled = (step.inputs or {}).get("dice")
    is_rolled = (played.inputs or {}).get("dice")
    if set(played.who) != set(step.who) and is_rolled and is_rolled != was_rolled:
        raise Refusal("It would share its dice among other characters than the first time.")
