"""Which device has which PC's seat, kept beside the journal so that seats outlast a restart."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tracker.core.errors import Refusal
from tracker.storage.decoding import read_bytes
from tracker.storage.places import side_folder
from tracker.storage.share_note import keep_privately

FILE = "seats.json"


class ChairNote(NamedTuple):
    """A save's seats. It holds only digests, so reading it gives nobody a seat."""

    address: str
    """A digest of the address's secret part. Seats that were given at another address are void."""
    revision: str
    """Of a session in which each id meant the character who was seated."""
    holders: Mapping[str, str]
    """For each seated character's id, a digest of their device's secret."""


def read_chairs(save: Path | None) -> ChairNote | None:
    """The save's note, if it has one that is sound."""
    if save:
        with suppress(Refusal, ValueError, TypeError, AttributeError, RecursionError):
            note = ChairNote(**json.loads(read_bytes(side_folder(save) / FILE)))
            texts = [note.address, note.revision, *note.holders.values()]
            if all(isinstance(text, str) for text in texts):
                return note
    return None


def keep_chairs(save: Path | None, note: ChairNote) -> bool:
    """Write the note beside the save's journal, and say whether that could be done."""
    return keep_privately(save, FILE, note._asdict())


def forget_chairs(save: Path | None) -> None:
    """Delete the save's note, if it has one that can be deleted."""
    if save:
        with suppress(OSError):
            (side_folder(save) / FILE).unlink()
