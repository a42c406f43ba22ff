"""The log, and what undo needs: one chain of records, read newest first and only as far as asked."""

import os
import pickle
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, Literal, NamedTuple, TypeVar

Kind = Literal["do", "undo", "redo", "note"]
Topic = Literal["story", "play", "bookkeeping", "outside edit"]
"""A recap tells the story, lists the play after it, and leaves the rest out."""
LineKind = Literal["", "turn", "turning point", "ending", "conclusion", "carries over", "advice"]
"""A move of a marker; news for the recap; a scene's end; the start of a closing report; what lasts;
and what the GM should do next, which is no part of the story."""

BATCH = 100
"""How many records are packed together. At least as many of the latest are left unpacked."""
MOST_RETOLD_IN_BATCH = 300
"""A batch whose corrections retell more steps than this is not packed."""


class PublicLine(NamedTuple):
    """A line of the log that players may read."""

    text: str
    about: tuple[str, ...]
    """Ids of the characters and states that it mentions; hiding one of them withdraws the line."""


class Beat(NamedTuple):
    """One thing that a character did or suffered, as the GM's recap tells it."""

    who: str
    name: str
    words: str
    """What follows their name, such as "dodges"."""
    is_news: bool = True
    """If not, it is told only along with one that is."""


class Change(NamedTuple):
    """One changed leaf. `None` is a value that is absent, or at its default."""

    path: tuple[str, ...]
    before: Any
    after: Any


class StepLink(NamedTuple):
    """One thing that a step acted on. Played again, the step must act on the same."""

    kind: str
    """One of: character, arrival, note, hit, blow, roll, due, choice, gain, offer."""
    who: str
    """The id of the character, or of whoever has the thing. Blank for the scene's."""
    name: str = ""
    step: str = ""
    """The id of the earlier step that this one answers, if it answers one."""


@dataclass(frozen=True, slots=True)
class Record:
    """One line of the journal: a step, an undo or redo of one, or a note that changed nothing."""

    id: str
    parent: str
    kind: Kind
    text: str
    command: str = ""
    scene: int = 1
    who: tuple[str, ...] = ()
    public: tuple[PublicLine, ...] = ()
    changes: tuple[Change, ...] = ()
    target: str = ""
    """For an undo or a redo, the `do` record concerned."""
    back_to: str | None = None
    """For a restore, the revision that it returned to."""
    topic: Topic = "play"
    kinds: tuple[LineKind, ...] = ()
    """For each line of the text, and then each public line; empty if none has one."""
    inputs: Mapping[str, Any] | None = None
    """The dice and library sheets that it was given. None for a step that cannot be played again."""
    links: tuple[StepLink, ...] | None = None
    """What it acted on. None for a step that is older than the keeping of links."""
    offer: str = ""
    """The command that it offered to do next."""
    beats: tuple[Beat, ...] = ()
    """Its part in the story. Players never see these."""
    replaces: str = ""
    story: tuple["Record", ...] = ()
    """For a correction: the id of the step corrected, and what now stands in place of all from there on."""

    @property
    def lines(self) -> list[str]:
        """The lines of its text, and then the public ones."""
        return [*self.text.split("\n"), *(line.text for line in self.public)]

    def kind_of(self, line: str) -> LineKind:
        """The kind of one of its lines; blank for an ordinary line."""
        if not self.kinds:
            return ""
        kinds = dict(zip(self.lines, self.kinds, strict=False))
        return kinds.get(line, "")

    @property
    def named_ids(self) -> set[str]:
        """The earlier records that it undoes, redoes, corrects or returns to."""
        return {other for other in (self.target, self.replaces, self.back_to) if other}

    @property
    def headline(self) -> str:
        return self.text.partition("\n")[0]


class Outline(ABC):
    """A run of saved records that have only been glanced at, which is far quicker than reading them.

    They are ordinary steps and notes, newest first, and they stand or fall together. An undo, a redo, a
    restore or a correction is always read whole, and so is any record that one of those names.
    """

    id: str
    """The id of the newest record."""
    back_to = None

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def texts(self, about: str = "") -> list[str]:
        """The text of each record; or of each that concerns the character with that id."""

    @abstractmethod
    def bearing_on(self, is_wanted: Callable[[tuple[str, ...]], bool]) -> Iterator[Record | None]:
        """As `read`, but only those that have a public line, change a wanted path, or may be damaged."""

    @abstractmethod
    def read(self) -> Iterator[Record | None]:
        """Each record whole, or None for one that turns out to be damaged."""


RecordOrOutline = Record | Outline
R = TypeVar("R", bound=RecordOrOutline)


def new_revision() -> str:
    """A random id for a record, which also names the session that the record leaves."""
    return os.urandom(6).hex()


class _Sitting:
    """The records made since the launch. An evening makes thousands, so all but the latest are packed small.

    The journal has them too, but undo must go on working while that cannot be written or read.
    """

    def __init__(self) -> None:
        self._latest: list[Record] = []
        self._batches: list[bytes | list[Record]] = []

    def append(self, record: Record) -> None:
        self._latest.append(record)
        if len(self._latest) == 2 * BATCH:
            # New lists, since a reader may be part of the way through the old ones.
            self._batches = [*self._batches, _packed(self._latest[:BATCH])]
            self._latest = self._latest[BATCH:]

    def newest_first(self) -> Iterator[Record]:
        """The records that there are now. A batch is unpacked only when it is reached."""
        batches = map(_unpacked, reversed(self._batches))
        earlier = chain.from_iterable(map(reversed, batches))
        return chain(reversed(self._latest), earlier)


def _packed(batch: list[Record]) -> bytes | list[Record]:
    """The batch as bytes; or as it is, if a far correction in it would be slow to unpack."""
    if sum(len(record.story) for record in batch) > MOST_RETOLD_IN_BATCH:
        return batch
    return zlib.compress(pickle.dumps(batch), level=1)


def _unpacked(batch: bytes | list[Record]) -> list[Record]:
    return pickle.loads(zlib.decompress(batch)) if isinstance(batch, bytes) else batch


class History:
    """All the records that lead to the present session: those saved earlier, and those of this sitting.

    Iterating keeps the saved records that it reaches, since undo and the screen want the latest at every
    key. Whatever may read far back uses `skim` or `outlines`, which keep nothing.
    """

    def __init__(
        self,
        older: Iterable[Record] = (),
        reread: Callable[[Record | None, set[str]], Iterable[RecordOrOutline]] | None = None,
    ) -> None:
        """`older` gives the saved records, newest first, and only on demand.

        `reread` gives again those that are older than a record, or all. It puts no given id in an outline.
        """
        self._unread = iter(older)
        self._reread = reread
        self._older: list[Record] = []
        self._newer = _Sitting()

    def append(self, record: Record) -> None:
        """Add the newest record."""
        self._newer.append(record)

    def __iter__(self) -> Iterator[Record]:
        """Every record, newest first."""
        yield from self._newer.newest_first()
        yield from self._saved()

    def _saved(self) -> Iterator[Record]:
        index = 0
        while True:
            if index == len(self._older):
                record = next(self._unread, None)
                if record is None:
                    return
                self._older.append(record)
            yield self._older[index]
            index += 1

    def outlines(self) -> Iterator[RecordOrOutline]:
        """Every record so far, newest first. Those that are not in memory may come as outlines."""
        newer = self._newer.newest_first()
        if self._reread is None:
            return chain(newer, self._saved())
        kept = list(self._older)
        reread = partial(self._reread, kept[-1] if kept else None)
        return _followed_by(chain(newer, kept), reread)

    def skim(self) -> Iterator[Record]:
        """Every record so far, newest first, without keeping the saved ones in memory."""
        return read_whole(self.outlines())

    def live(self, restored_over: bool = True) -> Iterator[Record]:
        """Each action and note that has not been undone, newest first, as corrections have left them."""
        return live_among(self, restored_over)

    def undoable(self) -> Iterator[Record]:
        """The steps that undo would take back, in that order."""
        return undoable_among(self)

    def redoable(self) -> Iterator[Record]:
        """What has been undone since the last new action, in the order that redo restores it."""
        last_move: dict[str, Kind] = {}
        for record in self:
            if record.kind == "do":
                break
            if record.target:
                last_move.setdefault(record.target, record.kind)
        undone = {target for target, kind in last_move.items() if kind == "undo"}

        found: list[Record] = []
        for record in self:
            if len(found) == len(undone):
                break
            if record.id in undone:
                found.append(record)
        return reversed(found)


def _followed_by(
    in_memory: Iterable[Record], reread: Callable[[set[str]], Iterable[RecordOrOutline]]
) -> Iterator[RecordOrOutline]:
    """The records in memory and then the older ones, of which any that those name is read whole."""
    named: set[str] = set()
    for record in in_memory:
        named |= record.named_ids
        yield record
    yield from reread(named)


def read_whole(entries: Iterable[RecordOrOutline]) -> Iterator[Record]:
    """The same records, with each outline read. A history ends at a damaged record."""
    for entry in entries:
        if isinstance(entry, Record):
            yield entry
            continue
        for record in entry.read():
            if record is None:
                return
            yield record


def live_among(
    newest_first: Iterable[R], restored_over: bool = True, unexpanded: str = ""
) -> Iterator[R | Record]:
    """Each action and note that has not been undone, as corrections have left them.

    A correction gives way to its story, and the records that it replaced are passed over. The one with
    the id `unexpanded` comes as itself.
    """
    passing_over_until: list[str] = []
    for record in _not_undone(newest_first, restored_over):
        steps: Iterable[R | Record] = (record,)
        corrected = ""
        if isinstance(record, Record) and record.replaces:
            is_corrected_itself = record.id in passing_over_until
            if record.id != unexpanded and not is_corrected_itself:
                steps = reversed(record.story)
                corrected = record.replaces

        for step in steps:
            if not passing_over_until:
                yield step
            elif step.id == passing_over_until[-1]:
                passing_over_until.pop()
        if corrected:
            passing_over_until.append(corrected)


def undoable_among(newest_first: Iterable[Record]) -> Iterator[Record]:
    """The steps that undo would take back, in that order. A correction is one step."""
    return (record for record in _not_undone(newest_first, restored_over=True) if record.kind == "do")


def _not_undone(newest_first: Iterable[R], restored_over: bool) -> Iterator[R]:
    """Leaves out undos, redos and whatever is now undone.

    `restored_over` keeps what a restore went back over. Undo needs that, but it is no part of the story.
    """
    last_move: dict[str, Kind] = {}
    resume_at = None
    for record in newest_first:
        if resume_at is not None and record.id != resume_at:
            continue
        resume_at = None
        if isinstance(record, Record) and record.target:
            last_move.setdefault(record.target, record.kind)
        elif last_move.get(record.id) != "undo":
            yield record
            if not restored_over:
                resume_at = record.back_to
