"""Parry, Block, DR and FP as sheets print them: 11U, No, 4/2* and 7/12."""

import re

from tracker.core.coerce import from_text, to_text, whole_number
from tracker.core.commands.draft import need
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.sheet.fields import Slot, assign
from tracker.core.words import number
from tracker.games.gurps.fight.arms import ParryMark
from tracker.games.gurps.fight.model import FightDraft, FightSheet

_PARRY = r"(?P<level>[+−-]?[0-9]+) ?\(?(?P<mark>f|u|fu|uf)?\)?"
_ARMOUR = r"(?P<usual>[+−-]?[0-9]+)\*?(?: ?/ ?(?P<crushing>[0-9]+))? ?\*?"
_NOW_OF_FULL = r"(?P<now>[+−-]?[0-9]+) ?/ ?(?P<full>[0-9]+)"


def read_parry(text: str) -> tuple[int | None, ParryMark | None]:
    """Read a Parry such as 11U: the number, and the letters after it."""
    if fold(text) in ("", "no"):
        return None, ("No" if text.strip() else None)
    found = re.fullmatch(_PARRY, fold(text))
    if not found:
        raise Refusal(f'"{text}" is not a Parry. Write it like 11, 11U, 11F or No.')
    mark = from_text(ParryMark, "".join(sorted(found["mark"]))) if found["mark"] else None
    return whole_number(found["level"]), mark


def spell_parry(who: FightSheet) -> str:
    """Their Parry as a sheet prints it."""
    if who.parry is None:
        return "No" if who.parry_mark == "No" else ""
    if who.parry_mark in (None, "No"):
        return str(who.parry)
    return f"{who.parry}{who.parry_mark}"


def write_parry(draft: FightDraft, slot: Slot, text: str) -> None:
    """Set their Parry and its letters from the text."""
    slot.who.parry, slot.who.parry_mark = read_parry(text)


def adjust_parry(draft: FightDraft, who: FightSheet, amount: int) -> str:
    """Raise or lower their Parry, and give the change as the log words it."""
    was = spell_parry(who)
    who.parry = need(who, "parry", "Parry") + amount
    return f"{was} → {spell_parry(who)}"


def write_block(draft: FightDraft, slot: Slot, text: str) -> None:
    """Set their Block from the text. No clears it."""
    assign(slot.who, "block", "" if fold(text) == "no" else text)


def take_armour(draft: FightDraft, who: FightSheet, text: str) -> tuple[int, int | None]:
    """Read a DR, and any second figure, which is against crushing.

    A star also makes their armour flexible.
    """
    if not (found := re.fullmatch(_ARMOUR, text.strip())):
        raise Refusal(f'"{text}" is not a DR. Write it like 4, or 4/2 for 2 against crushing.')
    usual = whole_number(found["usual"])
    crushing = whole_number(found["crushing"]) if found["crushing"] else None
    if crushing is not None:
        draft.remark(f"DR {usual}/{crushing} is {crushing} against crushing, and {usual} against all else.")
    if "*" in text:
        who.flexible = True
        draft.remark("The * makes their armour flexible.")
    return usual, crushing


def spell_dr(who: FightSheet) -> str:
    """Their DR as a sheet prints it, such as 4 or 4/2."""
    if who.dr_crushing is None:
        return to_text(who.dr)
    usual = who.dr or 0
    return f"{usual}/{who.dr_crushing}"


def write_dr(draft: FightDraft, slot: Slot, text: str) -> None:
    """Set both figures of their DR from the text."""
    if text.strip():
        slot.who.dr, slot.who.dr_crushing = take_armour(draft, slot.who, text)
    else:
        slot.who.dr = None
        slot.who.dr_crushing = None


def adjust_dr(draft: FightDraft, who: FightSheet, amount: int) -> str:
    """Raise or lower both figures of their DR, and give the change as the log words it."""
    was = spell_dr(who)
    who.dr = need(who, "dr", "DR") + amount
    if who.dr_crushing is not None:
        who.dr_crushing = max(who.dr_crushing + amount, 0)
    return f"{was} → {spell_dr(who)}"


def write_fp(draft: FightDraft, slot: Slot, text: str) -> None:
    """Set their FP from the text. A pair such as 7/12 sets their full FP too."""
    if gauge := re.fullmatch(_NOW_OF_FULL, text.strip()):
        slot.who.fp = whole_number(gauge["now"])
        slot.who.max_fp = whole_number(gauge["full"])
        draft.remark(f"Full FP is {number(slot.who.max_fp)}.")
    else:
        assign(slot.who, "fp", text)
