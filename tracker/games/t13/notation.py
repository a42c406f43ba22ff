"""Reading a Handicap as it is written on a sheet: Arachnophobia x13/4/1 (II)."""

import re
from typing import NamedTuple, get_args

from tracker.core.coerce import whole_number
from tracker.core.errors import Refusal
from tracker.core.names import matching, pick
from tracker.games.t13.lookups import CORE_AND_PERSONALITY, HANDICAP_TYPES, TOP_BOON, notation
from tracker.games.t13.model import Handicap, Resolution, T13Sheet

FIGURES = r"(?P<boon>[0-9]+)(?P<derived>(?: ?/ ?[0-9.½¼]+){0,4})(?: ?\((?P<tier>I{1,3})\))?"
_WRITTEN = re.compile(rf"(?:(?P<name>.*?) )??(?P<times>[x×] ?)?{FIGURES}\.?", re.IGNORECASE)


class Written(NamedTuple):
    name: str
    boon: int
    derived: str
    tier: int

    def differs_from(self, tier: int) -> bool:
        """Whether the Bane points, Ruins or tier that came with it are not those of its Boon."""
        derived = self.derived.replace(" ", "").replace("0.5", "½").replace("0.25", "¼")
        worked_out = notation(self.boon, tier).split()[0] + "/"
        # 1/2 and 1/4 cannot be told from the slashes between the figures, so the smallest Boons go unchecked.
        figures_agree = self.boon < 5 or worked_out.startswith(f"x{self.boon}{derived}/")
        return not figures_agree or self.tier not in (0, tier)


def read_boon(text: str) -> int:
    boon = whole_number(text)
    if not 1 <= boon <= TOP_BOON:
        raise Refusal(f"Boons run from 1 to {TOP_BOON}, so {boon} is not one.", "boon")
    return boon


def read_written(name: str, rest: str) -> Written:
    """The Boon may follow the name, bare or in full, or be pasted in as part of it."""
    found = _WRITTEN.fullmatch(" ".join((rest or name).split()))
    # A bare number at the end of a name belongs to the name: Agent 47.
    if not found or not (rest or found["times"] or found["derived"]):
        cause = f'"{rest}" is not a Boon.' if rest else "The Boon is missing."
        raise Refusal(f"{cause} Write it like 13, or like x13/4/1 (II).", "boon")
    words = f"{name if rest else ''} {found['name'] or ''}".strip()
    if words.startswith("“") and words.endswith("”"):
        words = words[1:-1].strip()
    if not words:
        raise Refusal("The Handicap has no name. Write it like Arachnophobia x13.", "name")
    return Written(words, read_boon(found["boon"]), found["derived"], len(found["tier"] or ""))


def read_type(who: T13Sheet, typed: str) -> str:
    """A Descendant's Handicaps have types of their own, so any words will do for them."""
    return typed.strip() if who.descendant else pick(typed, HANDICAP_TYPES, "Handicap type")


def read_resolution(handicap: Handicap, typed: str) -> Resolution:
    """Either word, or what the Handicap's Facet calls its Core or Personality."""
    kinds: tuple[Resolution, ...] = get_args(Resolution)
    own = dict(zip(CORE_AND_PERSONALITY[handicap.facet], kinds, strict=True))
    by_name = [] if matching(typed, kinds, str) else matching(typed, own, str)
    return own[by_name[0]] if len(by_name) == 1 else pick(typed, kinds, "choice")
