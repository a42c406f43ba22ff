"""Following each deed to what came of it, by the links between steps. Only the GM's recap may."""

from collections import defaultdict
from typing import NamedTuple

from tracker.core.history import Beat, Record
from tracker.exporting.scenes import RecapEntry
from tracker.exporting.sentences import sentences


class _Sequel(NamedTuple):
    """Beats that answer an earlier step, and the entry that tells them unless that step does."""

    beats: list[Beat]
    entry: RecapEntry


class Threads:
    """Gathers an attack, its defence, its wound and the fall into one entry, from the newest record back."""

    def __init__(self) -> None:
        self._scene = 0
        self._sequels: dict[str, list[_Sequel]] = defaultdict(list)
        """By the id of the step that they answer, newest first."""

    def go_back_over(self, record: Record) -> list[RecapEntry]:
        """The recap's entries for a record's beats.

        An entry is empty if it is no news. It is emptied later if the step that it answers takes it over.
        """
        if record.scene != self._scene:
            self._scene = record.scene
            self._sequels.clear()
        sequels = self._sequels.pop(record.id, [])
        if not record.beats:
            return []

        beats = list(record.beats)
        for sequel in reversed(sequels):
            beats += sequel.beats
            sequel.entry.clear()

        entries = []
        for step, thread in _by_step_answered(record, beats).items():
            entry = [sentences(thread)] if any(beat.is_news for beat in thread) else []
            entries.append(entry)
            if step:
                self._sequels[step].append(_Sequel(thread, entry))
        return entries


def _by_step_answered(record: Record, beats: list[Beat]) -> dict[str, list[Beat]]:
    """The beats, by the id of the step that they follow from; blank for none.

    Each of a group may be answering a step of their own.
    """
    answered = {link.who: link.step for link in record.links or () if link.step}
    subjects = {beat.who for beat in record.beats}
    named = [link for link in record.links or () if link.kind == "character"]
    if len(subjects) == 1 or len(named) == 1:
        return {next(iter(answered.values()), ""): beats}

    threads = defaultdict(list)
    for beat in beats:
        threads[answered.get(beat.who, "")].append(beat)
    return threads
