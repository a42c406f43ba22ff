"""The secret part of the players' address, kept beside the journal so that their pages outlast a restart."""

import json
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tracker.core.errors import Refusal
from tracker.storage.atomic import write_atomically
from tracker.storage.decoding import read_bytes
from tracker.storage.places import side_folder

FILE = "sharing.json"
TOKEN_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
"""None looks like another, since an address may be typed with a TV's remote."""
TOKEN_LENGTH = 16
_TOKEN = re.compile(f"[{TOKEN_LETTERS}]{{{TOKEN_LENGTH}}}")
_HIGHEST_PORT = 65535
_OWNER_ONLY = 0o600


class ShareNote(NamedTuple):
    """What makes up the address of a save's pages, apart from the host."""

    token: str
    port: int = 0
    """The one used last, if any."""


def new_token() -> str:
    """A fresh secret for the address."""
    return "".join(secrets.choice(TOKEN_LETTERS) for _ in range(TOKEN_LENGTH))


def read_note(save: Path | None) -> ShareNote:
    """The save's note; or a new one, if it has none that is sound."""
    if save:
        with suppress(Refusal, ValueError, TypeError, RecursionError):
            note = ShareNote(**json.loads(read_bytes(side_folder(save) / FILE)))
            is_port = type(note.port) is int and 0 < note.port <= _HIGHEST_PORT
            if is_port and _TOKEN.fullmatch(note.token):
                return note
    return ShareNote(new_token())


def keep_note(save: Path | None, note: ShareNote) -> bool:
    """Write the note beside the save's journal, and say whether that could be done."""
    return keep_privately(save, FILE, note._asdict())


def keep_privately(save: Path | None, name: str, data: object) -> bool:
    """Write a file of JSON beside the journal, for its owner's eyes only. Returns whether that was done."""
    if save is None:
        return False
    path = side_folder(save) / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(_OWNER_ONLY)  # The write keeps this mode.
        write_atomically(path, json.dumps(data).encode())
    except OSError:
        return False
    return True
