"""Single values and keys as people write them: in quotes, in another letter case, over several lines."""

import re
from collections.abc import Sequence
from typing import Any

from tracker.core import limits
from tracker.core.coerce import choices_of, from_text
from tracker.core.errors import Refusal
from tracker.core.names import fold, suggestion

LONGEST_SHOWN = 60
_BETWEEN_WORDS = re.compile(r"[ _-]")
_BREAK = re.compile(r"[\t\r\n]")


def plain_key(key: str) -> str:
    """A key without case or separators, so that `Max HP`, `max-hp` and `maxHp` all match `max_hp`."""
    return _BETWEEN_WORDS.sub("", fold(key[: limits.NAME]))


def shown(value: object) -> str:
    """A value as a message quotes it."""
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list):
        return "a list"
    if not isinstance(value, str):
        return str(value).lower()[:LONGEST_SHOWN]
    if len(value) > LONGEST_SHOWN:
        return f'"{value[:LONGEST_SHOWN]}…"'
    return f'"{value}"'


def read_scalar(kind: Any, value: Any) -> Any:
    """`value` as that kind of choice, text, truth or number. Refuses what cannot be one."""
    if isinstance(value, str) and len(value) > limits.TEXT:
        raise Refusal(f"This is longer than {limits.TEXT:,} characters. Shorten it.")
    if choices := choices_of(kind):
        return _read_choice(choices, value)
    if kind is str:
        return _read_line(value)
    if isinstance(value, str):
        return from_text(kind, value)
    if kind is bool:
        if value in (0, 1):
            return bool(value)
        raise Refusal(f"This must be true or false, not {shown(value)}.")
    return _read_number(kind, value)


def _read_choice(choices: Sequence[Any], value: Any) -> Any:
    for choice in choices:
        if plain_key(str(choice)) == plain_key(str(value)):
            return choice
    names = [str(choice) for choice in choices]
    raise Refusal(f"This cannot be {shown(value)}. {suggestion(str(value), names)}")


def _read_line(value: Any) -> str:
    if not isinstance(value, str) and type(value) is not int:
        raise Refusal(f"This must be text, not {shown(value)}. Write it in double quotes.")
    pieces = [piece.strip() for piece in _BREAK.split(str(value))]
    return " ".join(piece for piece in pieces if piece)


def _read_number(kind: Any, value: Any) -> int | float:
    if type(value) is int:
        return value
    if type(value) is float:
        if kind is float:
            return value
        if value.is_integer():
            return int(value)
    wanted = "a whole number" if kind is int else "a number"
    raise Refusal(f"This must be {wanted}, not {shown(value)}.")
