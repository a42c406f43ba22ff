"""Parsing TOML within the limits, and explaining the slips that people make in it."""

import json
import re
import tomllib
from itertools import accumulate

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.storage.migrate import Document

# tomllib takes up to a kilobyte for a table, so the file's size alone does not bound its memory.
MOST_TABLES = 100_000
MOST_VALUES = 400_000
LONGEST_WORD = 1000
TOO_MANY_TABLES = f"A save stops at {MOST_TABLES:,} tables and lists."
_TOO_DEEP = f"Tables and lists nest at most {limits.NESTING} deep."
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_SKIPPED = "\0skipped "

# An unclosed string matches too, which keeps a scan of any text linear.
STRING = (
    r'"""(?:[^"\\]++|\\[\s\S]?|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.?)*+"?'
    r"|'[^'\n]*+'?"
)
_STRING_OR_COMMENT = re.compile(rf"{STRING}|#[^\n]*")
_ASSIGNMENT = re.compile(r"""([\w"' \t.-]++)=(.*)""")
_MOST_REPARSED = 2**20
_HINTS = (
    (r"[“”‘’„]", 'Use straight quotes ("), not curly ones.'),
    (
        r"[\u2000-\u200b\u202f\u3000\ufeff]",
        "It has an invisible character or a special space. Retype it.",
    ),
    (r"[−–]\d", "Use a plain hyphen (-) as the minus sign."),
    (r"^(<{7}|={7}|>{7})", "It is left over from a merge. Keep one side and remove the markers."),
    (r"^\s*(```|~~~)", "It is a Markdown code fence. Remove it, and the one that pairs with it."),
    (r"^\s*[{<]", "This looks like JSON or markup. A save is TOML, starting with format = 1."),
    (r"(?i)=\s*(true|false|yes|no)\s*$", "Write true or false, in small letters."),
    (r"=\s*$", "Give a value, or remove the line."),
    (r"=\s*[+-]?\d+,\d+\s*$", "Write a number without commas, and decimals with a point."),
    (r"=\s*[+-]?0\d+\s*$", "Write the number without a leading zero."),
    (r"^[^=\[]*:", "Write key = value, with an equals sign."),
    (r"^\s*\[*[\w.-]*([^\x00-\x7f]|\w +\w)[^=]*[=\]]", "Put a key with spaces or accents in double quotes."),
    (r"=\s*\w[^\[{]*$", "Put text in double quotes."),
)
Steps = tuple[str | int, ...]
Slip = tuple[int | None, str]
"""A line number, where it is known, and what is wrong there."""


def has_comments(text: str) -> bool:
    return "#" in text and any(found[0][0] == "#" for found in _STRING_OR_COMMENT.finditer(text))


def is_skipped(value: object) -> bool:
    """Whether this stands in for a value with a slip in it, so that the rest of the file could be parsed."""
    return isinstance(value, str) and value.startswith(_SKIPPED)


def as_meant(value: str) -> str:
    return value.removeprefix(_SKIPPED)


def check_limits(text: str) -> None:
    shape, pieces = _STRING_OR_COMMENT.subn("", text, count=2 * MOST_VALUES)
    if pieces == 2 * MOST_VALUES or shape.count("=") + shape.count(",") > MOST_VALUES:
        raise Refusal(f"A save stops at {MOST_VALUES:,} values.")
    brackets = shape.encode(errors="ignore").translate(None, _NOT_BRACKETS)[: 4 * MOST_TABLES]
    depth = max(accumulate(1 if mark in b"[{" else -1 for mark in brackets), default=0)
    if depth > limits.NESTING or re.search(rf"\.(?:[^.\n=,]*+\.){{{limits.NESTING - 1}}}", shape):
        raise Refusal(_TOO_DEEP)
    if sum(map(shape.count, "[{.")) - shape.count("[[") > MOST_TABLES:
        raise Refusal(TOO_MANY_TABLES)
    has_long_line = max(map(len, shape.split("\n"))) > LONGEST_WORD
    if has_long_line and re.search(rf"(?<!\w)\w{{{LONGEST_WORD + 1}}}", shape):
        raise Refusal(f"A key or a number stops at {LONGEST_WORD:,} characters.")


def parse(text: str) -> tuple[Document | None, list[Slip]]:
    """The document, unless a slip leaves the rest of it in doubt, and every slip that can be told apart."""
    check_limits(text)
    if "\xa0" in text:  # Text pasted from a web page has no-break spaces, which TOML allows only in strings.
        text = re.sub(rf"{STRING}|#[^\n]*|\xa0", lambda found: " " if found[0] == "\xa0" else found[0], text)
    slips: list[Slip] = []
    while True:
        try:
            return tomllib.loads(text), slips
        except RecursionError:
            return None, [(None, _TOO_DEEP)]
        except ValueError as error:
            complaint, _, where = str(error).partition(" (at ")
        lines = text.split("\n")
        found = re.match(r"line (\d+)", where)
        number = int(found[1]) if found else text.rstrip().count("\n") + 1
        if slips and slips[-1][0] == number:
            return None, slips
        line = lines[number - 1][: limits.TEXT]
        slips.append((number, f"This is not valid TOML ({complaint[:100]}). {_hint(complaint, line)}"))
        assignment = _ASSIGNMENT.fullmatch(line[:LONGEST_WORD])
        if not assignment or _left_open(assignment[2]) or len(slips) * len(text) > _MOST_REPARSED:
            return None, slips
        stand_in = _SKIPPED + printable(assignment[2]).strip(" \"'“”‘’")
        lines[number - 1] = f"{assignment[1]}= {json.dumps(stand_in, ensure_ascii=False)}"
        text = "\n".join(lines)


def _left_open(value: str) -> bool:
    multiline = '"""' in value or "'''" in value
    return multiline or sum(map(value.count, "[{")) != sum(map(value.count, "]}"))


def _hint(complaint: str, line: str) -> str:
    if complaint.startswith("Cannot"):
        return "It is given twice. Remove one, or start each entry of a list with double brackets: [[cast]]."
    if ("\\" in complaint and "\\" in line) or "hex value" in complaint:
        return "Double each backslash, or put the text in single quotes."
    shape = _STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else '""', line)[:200]
    hints = (hint for pattern, hint in _HINTS if re.search(pattern, shape))
    return next(hints, "Check the quotes, commas and brackets here and just above.")
