"""What a save's file has lately held. An editor that was left open may have started from any of it."""

from collections import deque
from typing import NamedTuple

from tracker.changes import Misfit, applied, changes_between
from tracker.core.history import Change
from tracker.session import Session

REVISIONS_KEPT = 500


class _Version(NamedTuple):
    revision: str
    fingerprint: int | None
    """Of the file's bytes, unless they came from an edit."""
    changes: list[Change]
    """From the version before it."""


class Versions:
    """Only the latest is kept whole: an evening of whole sessions would take tens of megabytes."""

    def __init__(self, session: Session, fingerprint: int) -> None:
        self.latest = session
        self._versions = deque([_Version(session.revision, fingerprint, [])], REVISIONS_KEPT)

    def add(self, session: Session, fingerprint: int | None) -> None:
        self._versions.append(_Version(session.revision, fingerprint, changes_between(self.latest, session)))
        self.latest = session

    def base_of(self, revision: str, fingerprint: int) -> Session:
        """What the edit of a file with that revision and fingerprint started from."""
        since: list[Change] = []
        for version in reversed(self._versions):
            if version.revision == revision:
                # An earlier file, put back whole, means that the GM wants to return to it.
                return self.latest if version.fingerprint == fingerprint else self._before(since, revision)
            since += version.changes
        return self.latest

    def _before(self, since: list[Change], revision: str) -> Session:
        """In one go, so that the versions in between are never built or checked."""
        try:
            return applied(self.latest, since, backwards=True).model_copy(update={"revision": revision})
        except Misfit:  # It counts as too old to be known, since an edit left waiting stops all saving.
            return self.latest
