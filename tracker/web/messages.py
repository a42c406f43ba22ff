"""Reading what a page sends. It is only ever data."""

import json
import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

TOTAL = re.compile(r"-?[0-9]{1,4}")
SCORE = re.compile(r"-?[0-9]{1,4}(\.[0-9]{1,2})?")
"""What a page may send for a roll, and for a place in an order."""
_NUMBERS = {"initiative": SCORE, "roll": TOTAL}


class PlayersNumber(NamedTuple):
    """A number that a player has sent in."""

    who: str
    """The name that players see."""
    purpose: Literal["initiative", "roll"]
    number: str
    """As typed, since 00 on percentile dice is no zero."""
    chair: str = ""
    """The id of the character whose seat the page has, if it has one."""


def read_object(message: str | bytes) -> dict[str, Any]:
    """The JSON object in a page's message. Anything else reads as an empty one."""
    try:
        sent = json.loads(message)
    except (ValueError, RecursionError):
        return {}
    return sent if isinstance(sent, dict) else {}


def read_number(message: Mapping[str, Any], chair: str) -> PlayersNumber | None:
    """The number in a page's message, or None."""
    try:
        sent = PlayersNumber(**message, chair=chair)
        is_number = _NUMBERS[sent.purpose].fullmatch(sent.number)
    except (TypeError, KeyError):
        return None
    return sent if is_number else None
