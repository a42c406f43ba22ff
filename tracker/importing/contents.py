"""What has been read from files, before any of it joins the session."""

from dataclasses import dataclass, field
from typing import Any

from tracker.core.manifest.importing import ImportedSheet
from tracker.session import PreparedScene


@dataclass
class FileContents:
    """The characters, maps and scenes found in some files, with what to tell the GM of the reading."""

    sheets: list[ImportedSheet] = field(default_factory=list)
    maps: list[Any] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What was passed over."""
    scenes: list[PreparedScene] = field(default_factory=list)
    is_bestiary: bool = False
    """Its characters are a list to choose from, and nobody would want them all in the cast."""
