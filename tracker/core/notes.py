"""A note's lines: as they are kept, as a command spells them, and as the log shows them."""

import re

LINE_BREAK = "↵"
"""A command is one line, so this stands for each break in a note."""


def tidy_note(text: str) -> str:
    """With no tabs, no spaces round a line, and no blank lines at either end."""
    return "\n".join(line.replace("\t", " ").strip() for line in re.split(r"\r\n?|\n", text)).strip()


def read_note(typed: str) -> str:
    return tidy_note(typed.replace(LINE_BREAK, "\n"))


def spell_note(note: str) -> str:
    return note.replace("\n", LINE_BREAK)


def indented(note: str) -> str:
    """To follow some words of the log, under which its later lines then hang."""
    return "\n  ".join(filter(None, note.split("\n")))
