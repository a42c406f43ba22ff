"""Parsing TOML within the limits."""

import re
import tomllib
from itertools import accumulate
from typing import Any

from tracker.core import limits
from tracker.core.errors import Refusal

# tomllib takes up to a kilobyte for a table, so the file's size alone does not bound its memory.
MOST_TABLES = 100_000
MOST_VALUES = 400_000
LONGEST_WORD = 1000
TOO_MANY_TABLES = f"A save stops at {MOST_TABLES:,} tables and lists."
_TOO_DEEP = f"Tables and lists nest at most {limits.NESTING} deep."
_BRACKET = re.compile(r"[\[\]{}]")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))

# An unclosed string matches too, which keeps a scan of any text linear.
STRING = (
    r'"""(?:[^"\\]++|\\[\s\S]?|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.?)*+"?'
    r"|'[^'\n]*+'?"
)
_STRING_OR_COMMENT = re.compile(rf"{STRING}|#[^\n]*")
_CURLY_QUOTES = "“”„‘’"
_NO_BREAK_SPACE = "\xa0"
_TOO_MANY_DOTS = re.compile(rf"\.(?:[^.\n=,]*+\.){{{limits.NESTING - 1}}}")
_TOO_LONG_A_WORD = re.compile(rf"(?<!\w)\w{{{LONGEST_WORD + 1}}}")
_LINE_NUMBER = re.compile(r"line (\d+)")
_LONGEST_COMPLAINT = 100

Steps = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""


class FaultyLine(Refusal):
    """The text cannot be parsed, because of something on that line."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class NotToml(FaultyLine):
    """The text has a slip in its syntax, on that line."""

    def __init__(self, line: int, complaint: str, fix: str) -> None:
        super().__init__(line, f"This is not valid TOML ({complaint}). {fix}")


def has_comments(text: str) -> bool:
    """Whether TOML text has a `#` outside its strings."""
    return "#" in text and any(found[0].startswith("#") for found in _STRING_OR_COMMENT.finditer(text))


def check_limits(text: str) -> None:
    """Refuse text that would take tomllib too much time or memory, without parsing it."""
    most_strings = 2 * MOST_VALUES  # A key and a value may each be one.
    shape, strings = _STRING_OR_COMMENT.subn("", text, count=most_strings)

    values = shape.count("=") + shape.count(",")
    if strings == most_strings or values > MOST_VALUES:
        raise Refusal(f"A save stops at {MOST_VALUES:,} values.")

    if _bracket_depth(shape) > limits.NESTING:
        raise FaultyLine(_line_of_too_deep_a_bracket(text), _TOO_DEEP)
    if _TOO_MANY_DOTS.search(shape):
        raise FaultyLine(_line_of(_TOO_MANY_DOTS, text), _TOO_DEEP)

    tables = shape.count("[") - shape.count("[[") + shape.count("{") + shape.count(".")
    if tables > MOST_TABLES:
        raise Refusal(TOO_MANY_TABLES)

    has_long_line = max(map(len, shape.split("\n"))) > LONGEST_WORD
    if has_long_line and _TOO_LONG_A_WORD.search(shape):
        too_long = f"A key or a number stops at {LONGEST_WORD:,} characters."
        raise FaultyLine(_line_of(_TOO_LONG_A_WORD, text), too_long)


def _shape_by_line(text: str) -> str:
    """The text without its strings and comments, but with every line end. Only a refusal needs it."""
    return _STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)


def _line_of(pattern: re.Pattern[str], text: str) -> int:
    shape = _shape_by_line(text)
    found = pattern.search(shape)
    return shape.count("\n", 0, found.start() if found else 0) + 1


def _line_of_too_deep_a_bracket(text: str) -> int:
    shape = _shape_by_line(text)
    depth = 0
    for bracket in _BRACKET.finditer(shape):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > limits.NESTING:
            return shape.count("\n", 0, bracket.start()) + 1
    return 1


def _bracket_depth(shape: str) -> int:
    brackets = shape.encode(errors="ignore").translate(None, _NOT_BRACKETS)
    most_brackets = 4 * MOST_TABLES  # As in [[cast]]. Any more are refused as too many tables.
    depths = accumulate(1 if mark in b"[{" else -1 for mark in brackets[:most_brackets])
    return max(depths, default=0)


def parse(text: str) -> dict[str, Any]:
    """The document in TOML text. Raises `NotToml` at the first slip, and refuses text past the limits."""
    check_limits(text)
    text = _with_plain_spaces(text)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError as error:
        complaint, _, where = str(error).partition(" (at ")
        last_line = text.rstrip().count("\n") + 1
        found = _LINE_NUMBER.match(where)
        line = int(found[1]) if found else last_line
        raise NotToml(line, complaint[:_LONGEST_COMPLAINT], _fix_for(text, line)) from None


def _fix_for(text: str, line: int) -> str:
    """What to do about a slip on that line. Word processors and web pages each cause one of their own."""
    lines = _shape_by_line(text).split("\n")
    shape = lines[line - 1]
    if any(quote in shape for quote in _CURLY_QUOTES):
        return 'It has curly quotes. Retype them as ", in a plain text editor.'
    if shape.startswith("```"):
        return "Take out the lines of ```, which came with a copy from a web page."
    return "Mend it here, or just above."


def _with_plain_spaces(text: str) -> str:
    """Text pasted from a web page has no-break spaces, which TOML allows only in strings and comments."""
    if _NO_BREAK_SPACE not in text:
        return text
    pieces = re.compile(f"{_STRING_OR_COMMENT.pattern}|{_NO_BREAK_SPACE}")
    return pieces.sub(lambda piece: " " if piece[0] == _NO_BREAK_SPACE else piece[0], text)
