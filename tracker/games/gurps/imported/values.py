"""Names, text and numbers from another program's sheet."""

import math
from typing import Any

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.model import printable

Fields = dict[str, Any]
"""What has been read for our own sheet, by the name that it is stored under."""
QUOTED_LENGTH = 40
"""The most of a file's text that a message repeats."""


def as_name(text: str) -> str:
    """The text, cut to the length of a name."""
    return text[: limits.NAME].strip()


def text_in(value: object) -> str:
    """The value as one line of printable text. Blank if it is not a string."""
    return " ".join(printable(value).split()) if isinstance(value, str) else ""


def usable_number(value: Any, what: str, program: str) -> float:
    """The value as a number. A refusal names `what` it is, and the `program` that saved it."""
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if abs(number) <= limits.NUMBER and not isinstance(value, bool):
        return number
    shown = printable(str(value))[:QUOTED_LENGTH]
    raise Refusal(f'{what} is "{shown}", which is no usable number. Save it again in {program}.')
