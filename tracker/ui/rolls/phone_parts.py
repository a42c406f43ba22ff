"""What a phone is sent about its own player's rolls, put together field by field as data for JSON."""

import re
from collections.abc import Sequence

from tracker.core.dice.dice import Dice
from tracker.session import Member, Session
from tracker.ui.dialogs.slips import RollWanted, Slip
from tracker.ui.rolls import volunteered

PagePart = dict[str, object]
BARE_TITLE = "Roll"
_KEPT_DICE = re.compile(r"k(?P<end>[hl])(?P<count>[0-9]+)")
_KEEPS = {" adv": " twice, keep the higher", " dis": " twice, keep the lower"}


def _kept_in_words(kept: re.Match[str]) -> str:
    end = "highest" if kept["end"] == "h" else "lowest"
    return f" (the {end})" if kept["count"] == "1" else f" (the {end} {kept['count']})"


def _dice_part(dice: Dice) -> PagePart:
    """Dice in words, and what they can roll. `zero` is what a 0 stands for, as 00 does for 100."""
    words = str(dice).replace("-", "−")
    for edge, keeps in _KEEPS.items():
        words = words.replace(edge, keeps)
    is_one_die = dice.count == 1 and dice.lowest == 1 and not dice.constant
    if is_one_die:
        words = words.removeprefix("1")
    zero = dice.highest if is_one_die and dice.highest in (10, 100) else 0
    words = _KEPT_DICE.sub(_kept_in_words, words)
    return {
        "words": words,
        "added": bool(dice.constant),
        "lowest": dice.lowest,
        "highest": dice.highest,
        "zero": zero,
    }


def roll_part(wanted: RollWanted) -> PagePart:
    """What to roll. For a place in an order, a final score will do instead."""
    return {
        "title": wanted.title,
        "dice": list(map(_dice_part, wanted.dice)),
        "score": wanted.is_for_an_order,
    }


def _line_part(slip: Slip) -> PagePart:
    state = "waiting" if slip.state == "open" else slip.state
    return {
        "tap": slip.tap,
        "title": slip.wanted.title if slip.wanted else BARE_TITLE,
        "numbers": slip.numbers,
        "state": state if slip.numbers else "lapsed",
        "outcome": slip.outcome if slip.state == "used" else "",
    }


def rolls_part(who: Member, slips: Sequence[Slip]) -> PagePart:
    """What they are asked for, oldest first; and a line for each other slip, newest first."""
    questions = []
    lines = []
    for slip in sorted(slips, key=lambda slip: slip.serial):
        if slip.wanted and slip.state == "open" and not slip.numbers:
            questions.append({"key": str(slip.serial), **roll_part(slip.wanted)})
        else:
            lines.append(_line_part(slip))
    return {"asked": questions, "lines": list(reversed(lines)), "orders": volunteered.orders_of(who)}


def moves_part(session: Session, who: Member) -> PagePart | None:
    """The moves that they could make on the map, with all that there is to choose for them."""
    aims = volunteered.aims_on_the_map(session, who)
    moves = [move for move in volunteered.map_moves(session) if aims.get(move.aim)]
    skills = volunteered.skills_for(session, who, moves[0]) if moves else {}
    # Every move has the dice of a plain roll of any of those skills.
    plain = volunteered.for_a_skill(session, who, next(iter(skills))) if skills else None
    if plain is None:
        return None
    listed = []
    for move in moves:
        spec = move.spec
        does = spec.summary.removeprefix(f"{spec.title}: ")
        listed.append(
            {"key": spec.verb, "title": spec.title, "does": does[0].upper() + does[1:], "aim": move.aim}
        )
    return {**roll_part(plain), "title": "", "moves": listed, "aims": aims, "skills": list(skills.items())}
