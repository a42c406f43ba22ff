"""Refusing the step, or the hand-written file, that would make a save too large to open again."""

from collections.abc import Sequence

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.history import Change
from tracker.core.toml.syntax import MOST_TABLES, MOST_VALUES
from tracker.session import Session
from tracker.storage.format.encode import check_size, session_text

NEARLY_FULL = 0.8
SPREAD = 5
"""A save takes at most so many times the room of its values as Python prints them, or a person types them."""
_ANY_REVISION = "0" * 12


class Room:
    """Keeps a generous estimate of how full the save is, so that only one near a limit is measured."""

    def __init__(self, data: bytes) -> None:
        self._fullness = _most_fullness_once_saved(data)

    def check(self, before: Session, after: Session, changes: Sequence[Change]) -> None:
        """Refuses `after` if it passes a limit. A step that only makes room is always allowed."""
        printed = ascii([tuple(change) for change in changes])
        self._fullness += SPREAD * _fullness(printed.encode())
        if self._fullness < NEARLY_FULL:
            return

        text = _text_once_played(after)
        data = text.encode()
        try:
            check_size(text, data)
        except Refusal as too_large:
            if len(data) > len(session_text(before).encode()):
                raise Refusal(
                    f"{too_large} This step would pass that, so nothing has changed. "
                    "Remove some characters, notes or prepared scenes first."
                ) from None
        self._fullness = _fullness(data)


def check_can_be_saved(session: Session, source: str) -> None:
    """Refuses a session that was read from `source`, if it passes a limit only as we would write it."""
    if _most_fullness_once_saved(source.encode(errors="replace")) < NEARLY_FULL:
        return
    text = _text_once_played(session)
    try:
        check_size(text, text.encode())
    except Refusal as too_large:
        raise Refusal(
            f"{too_large} This file would pass that once it is saved in full. "
            "Remove some characters, notes or prepared scenes from it."
        ) from None


def _text_once_played(session: Session) -> str:
    """A step gives the session a revision, which takes room too."""
    return session_text(session.model_copy(update={"revision": session.revision or _ANY_REVISION}))


def _most_fullness_once_saved(data: bytes) -> float:
    """A file may have been typed far more tersely than we write it, with a lone value for a whole table."""
    lone_values = data.count(b",")
    return SPREAD * max(_fullness(data), lone_values / MOST_TABLES)


def _fullness(data: bytes) -> float:
    """The share that is used of the nearest limit. Marks inside text count too, so it errs high."""
    tables = data.count(b"[") + data.count(b"{") + data.count(b".")
    values = data.count(b"=") + data.count(b",")
    return max(len(data) / limits.FILE_BYTES, tables / MOST_TABLES, values / MOST_VALUES)
