"""From a creature's traits and actions to its weapons and abilities."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.core.dice.parser import parse_dice
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.words import listed
from tracker.games.rule_files.bestiary.document import ListedAction, ListedEffect, ListedSave
from tracker.games.rule_files.bestiary.prose import damage_of, written_bonus, written_hit, written_save
from tracker.games.rule_files.moves import Move

MOST_WAYS = 8
"""How many weapons one attack's choices of damage may give."""
SAVE_AFTER_A_HIT = "(save)"
"""After a weapon's name, the ability that rolls the save which its hit calls for."""
_BETWEEN_TYPES = " + "
_ABILITY = re.compile("(?P<short>str|dex|con|int|wis|cha)[a-z]*")
_PLAIN_DICE = re.compile("[0-9d][0-9d+-]*")
_ONE_WORD = re.compile("[a-z]*")


class _Way(NamedTuple):
    """One choice of an attack's damage."""

    note: str
    """What tells it from the others, such as "two handed"."""
    damage: str


class ActionReader:
    """Reads one creature's actions, and notes where their figures had to give way to their text."""

    def __init__(self, creature: str) -> None:
        self.corrected: list[str] = []
        self.unrollable: list[str] = []
        self._creature = creature

    def moves(self, name: str, action: ListedAction) -> list[tuple[str, Move]]:
        """What the action gives, by name. One with nothing to roll is only its words."""
        options = action.options.choice.options if action.options and action.options.choice else []
        alternatives = [option for option in (*options, *action.attacks) if option.name and option.dc]
        if alternatives:
            moves = list(self._alternatives(name, action.desc, alternatives))
        elif (level := self._level(name, action)) is not None:
            moves = list(self._attacks(name, action, level))
        else:
            moves = [(name, self._save(name, action.desc, action.dc, action.damage))]
        return [(called, self._rollable(called, move)) for called, move in moves]

    def remarks(self) -> Iterator[str]:
        """What the GM should know of the reading."""
        if self.corrected:
            names = listed(dict.fromkeys(self.corrected))
            yield f"The text of {names} was followed, where the file's figures differ."
        if self.unrollable:
            yield f"The damage of {listed(self.unrollable)} cannot be read as dice, so roll it from the text."

    def _level(self, name: str, action: ListedAction) -> int | None:
        """Its bonus to hit, by its text if that has one. None if it is no attack."""
        written = written_bonus(action.desc)
        if written is None:
            # The list gives a bonus of 0 to some actions that are no attacks.
            return action.attack_bonus or None
        if action.attack_bonus not in (None, written):
            self.corrected.append(name)
        return written

    def _attacks(self, name: str, action: ListedAction, level: int) -> Iterator[tuple[str, Move]]:
        """A weapon for each choice of damage; and then the save, if a hit calls for one."""
        saved_against = [effect for effect in action.damage if effect.dc]
        dc = action.dc or (saved_against[0].dc if saved_against else None)
        save = self._save(name, action.desc, dc, saved_against)

        ways = _ways([effect for effect in action.damage if not effect.dc])
        written = written_hit(action.desc)
        if written and len(ways) == 1:
            # The list sometimes counts the save's damage as the hit's, which is no disagreement.
            if ways[0].damage not in ("", written, f"{written}{_BETWEEN_TYPES}{save.damage}"):
                self.corrected.append(name)
            ways = [_Way("", written)]
        elif len(ways) == 1 and ways[0].damage == save.damage and "hit:" in action.desc.lower():
            # The hit itself deals nothing: all the damage is the save's.
            ways = [_Way("", "")]

        usual, *others = ways
        yield name, Move(level=level, damage=usual.damage, words=action.desc)
        for note, damage in others:
            yield f"{name} ({note})", Move(level=level, damage=damage)
        if save.save:
            yield f"{name} {SAVE_AFTER_A_HIT}", save._replace(words=f"After a hit with {name}.")

    def _alternatives(self, name: str, text: str, options: list[ListedEffect]) -> Iterator[tuple[str, Move]]:
        """One ability for each option, such as a dragon's two breaths, with its own part of the text."""
        headings = [f"{option.name}. " for option in options]
        ends = [text.index(heading) for heading in headings if heading in text] + [len(text)]
        for option, heading in zip(options, headings, strict=True):
            words = ""
            if heading in text:
                start = text.index(heading)
                end = min(end for end in ends if end > start)
                words = text[start:end].removeprefix(heading).strip()
            yield f"{option.name} ({name})", self._save(option.name, words, option.dc, option.damage)
        introduction = text[: min(ends)]
        yield name, Move(words=introduction.strip())

    def _save(self, name: str, text: str, dc: ListedSave | None, effects: list[ListedEffect]) -> Move:
        """The ability that the figures give, unless the text gives a save of its own."""
        damage = _ways(effects)[0].damage
        move = Move(words=text)
        if dc and (ability := _ABILITY.fullmatch(fold(dc.dc_type.name))):
            action = f"{ability['short']}_save"
            half = fold(dc.success_type) == "half"
            move = Move(save=action, vs=dc.dc_value, damage=damage, half=half and bool(damage), words=text)
        written = written_save(text, self._creature)
        if written is None:
            return move

        damage = written.damage or move.damage
        half = bool(damage) and (written.half or move.half)
        followed = Move(save=written.action, vs=written.vs, damage=damage, half=half, words=text)
        is_only_fuller = not move.damage and (move.save, move.vs) == (followed.save, followed.vs)
        if move.save and move != followed and not is_only_fuller:
            self.corrected.append(name)
        return followed

    def _rollable(self, name: str, move: Move) -> Move:
        """The move, without its damage if that is not dice."""
        try:
            for part in filter(None, move.damage.split(_BETWEEN_TYPES)):
                dice, _, kind = part.partition(" ")
                parse_dice(dice)
                if not _PLAIN_DICE.fullmatch(dice) or not _ONE_WORD.fullmatch(kind):
                    raise Refusal(part)
        except Refusal:
            self.unrollable.append(name)
            return move._replace(damage="", half=False, words=f"{move.words} Damage: {move.damage}.".strip())
        return move


def _ways(effects: list[ListedEffect]) -> list[_Way]:
    """Each way to deal that damage. The first is the usual one."""
    ways = [_Way("", "")]
    for effect in effects:
        options = effect.choice.options if effect.choice else []
        longer = []
        for note, damage in ways:
            for option in options or [effect]:
                kind = option.damage_type.name if option.damage_type else ""
                part = damage_of(option.damage_dice, kind) if option.damage_dice else ""
                own_note = (option.notes.lower() or part) if options else ""
                whole = _BETWEEN_TYPES.join(filter(None, [damage, part]))
                longer.append(_Way(f"{note} {own_note}".strip(), whole))
        ways = longer[:MOST_WAYS]
    return ways
