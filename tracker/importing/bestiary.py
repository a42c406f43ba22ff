"""Telling a monster list from other files, and reading it."""

import re

from tracker.importing.contents import FileContents

_OPENING = re.compile(r'\s*(\[\s*(\{\s*"|\])|\{\s*"index")')
"""A list of objects, or one creature as the database's site gives it."""


def is_bestiary(text: str) -> bool:
    """Whether the text opens as a monster list does, or is one whose opening is damaged."""
    return bool(_OPENING.match(text)) or '"hit_points_roll":' in text


def bestiary_contents(text: str) -> FileContents:
    """The creatures in a monster list."""
    # Its models are slow to build, and few imports need them.
    from tracker.games.rule_files.bestiary.reader import read_bestiary

    sheets = read_bestiary(text)
    return FileContents(sheets, is_bestiary=len(sheets) > 1)
