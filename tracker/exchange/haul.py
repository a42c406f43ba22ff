"""What has been read from files, before any of it joins the session."""

from dataclasses import dataclass, field

from tracker.games.social.model import Board
from tracker.table.in_play import Stored


@dataclass
class Sheet:
    name: str
    fields: Stored
    """Only what the file speaks of, so that a refresh leaves the rest alone."""
    summary: str = ""
    remarks: list[str] = field(default_factory=list)
    score: float | None = None
    """Their score in the initiative order."""
    other_cells: dict[str, str] = field(default_factory=dict)
    """A roster's cells that gave no field, by heading."""


@dataclass
class Haul:
    sheets: list[Sheet] = field(default_factory=list)
    maps: list[Board] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What was passed over."""
