"""The marks that play leaves on a character. They are worked out from the sheet, and never stored."""

from collections.abc import Callable
from typing import NamedTuple


class Mark(NamedTuple):
    """One thing that play has left on a character: an effect, a wound, a penalty or a low gauge."""

    name: str
    is_flag: bool = False
    """It is shown on their card, and beside their name in the order."""
    track: str | None = None
    """Where a flag shows while they are listed on several tracks. With None, on none of them."""
    lasts_as: str = ""
    """Its words in a list of what carries into the next scene. Blank if it does not last."""
    clear: Callable[[], None] | None = None
    """Takes it off, if `clear` can."""
    is_injury: bool = False
    """An abbreviation means it only if it can mean nothing else."""
    is_choice: bool = False
    """It is something that they chose to do, and is not drawn as an ailment."""


def lasting_mark(words: str) -> Mark:
    """A mark that is only listed among what carries into the next scene."""
    return Mark(words, lasts_as=words)
