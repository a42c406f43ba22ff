"""From the text of a monster list to a sheet for each creature."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from tracker.core import limits
from tracker.core.coerce import join_items
from tracker.core.errors import Refusal
from tracker.core.manifest.importing import ImportedSheet
from tracker.core.model import printable
from tracker.core.names import fold
from tracker.core.stored.character import Refill
from tracker.core.words import listed
from tracker.games.rule_files.bestiary.actions import SAVE_AFTER_A_HIT, ActionReader
from tracker.games.rule_files.bestiary.document import (
    ListedAction,
    ListedArmour,
    ListedCreature,
    ListedUsage,
    read_creatures,
)
from tracker.games.rule_files.moves import Move

RULES = "5e"
LEGENDARY_USES = 3
"""The list does not say, and every legendary creature in it has this many."""
_OF_NO_USE = ("index", "url", "image", "updated_at", "hit_dice")
"""The database's own keys; and dice that `hit_points_roll` repeats, with their bonus."""
_SAVING_THROW = re.compile("saving throw: (str|dex|con|int|wis|cha)")
_COST = re.compile(r"(?i) ?\(costs ([0-9]{1,2}) actions?\)")
_USES_ANOTHER = re.compile(
    r"the [a-z ]{1,40} (?:makes (?:an?|one)(?: attack with its)?|uses its) (.{1,60})\."
)
_ROOM_FOR_A_NUMBER = 5
_LONGEST_KEY_SHOWN = 40


def read_bestiary(text: str) -> list[ImportedSheet]:
    """A sheet for each creature in the list."""
    return [_CreatureSheet(creature).imported() for creature in read_creatures(text)]


class _CreatureSheet:
    """Gathers a creature's numbers, abilities and text, all of which a sheet holds as the GM's own stats."""

    def __init__(self, creature: ListedCreature) -> None:
        self._creature = creature
        self._stats: dict[str, dict[str, Any]] = {}
        self._moves: dict[str, Move] = {}
        self._actions = ActionReader(creature.name)
        self._cut: list[str] = []

    def imported(self) -> ImportedSheet:
        """Its sheet, with what is rolled before what is only read."""
        creature = self._creature
        for name, value in _numbers(creature):
            self._add(name, value=value)
        for name, text in _defences(creature):
            self._add_text(name, text)
        for action in creature.actions:
            self._add_action(action)
        for action in creature.reactions:
            self._add_action(action.model_copy(update={"desc": f"Reaction. {action.desc}"}))
        for action in creature.legendary_actions:
            self._add_legendary(action)
        for action in creature.special_abilities:
            self._add_action(action)
        for name, text in _description(creature):
            self._add_text(name, text)
        if len(self._stats) > limits.ITEMS:
            raise Refusal(f"{creature.name}: a sheet stops at {limits.ITEMS:,} entries. Remove some.")

        fields = {"max_hp": creature.hit_points, "stats": list(self._stats.values())}
        return ImportedSheet(creature.name, fields, remarks=list(self._remarks()), rules=RULES)

    def _remarks(self) -> Iterator[str]:
        yield from self._actions.remarks()
        if self._cut:
            yield f"The text of {listed(self._cut)} was cut to {limits.TEXT:,} characters."
        extra = self._creature.model_extra or {}
        unread = [key for key, value in extra.items() if value and key not in _OF_NO_USE]
        if unread:
            yield f"Not read: {listed(printable(key)[:_LONGEST_KEY_SHOWN] for key in unread)}."

    def _add(self, stem: str, **parts: Any) -> str:
        """Add a stat, and give its name, which is numbered if it is taken."""
        stem = stem[: limits.NAME - _ROOM_FOR_A_NUMBER].strip()
        name = stem
        count = 1
        while fold(name) in self._stats:
            count += 1
            name = f"{stem} {count}"
        self._stats[fold(name)] = {"name": name, **parts}
        return name

    def _add_text(self, name: str, text: str) -> None:
        if len(text) > limits.TEXT:
            self._cut.append(name)
        if text:
            self._add(name, text=text[: limits.TEXT].strip())

    def _add_move(self, name: str, move: Move) -> None:
        self._moves.setdefault(fold(name), move)
        self._add_text(name, str(move) or "The file gives no text.")

    def _add_action(self, action: ListedAction) -> None:
        moves = self._actions.moves(action.name, action)
        limit = self._limit(action)
        for name, move in moves:
            # The save after a hit, and the words before a choice of breaths, use up nothing.
            is_limited = not name.endswith(SAVE_AFTER_A_HIT) and (len(moves) == 1 or bool(move.terms))
            if is_limited:
                words = f"{limit.words} {move.words}".strip()
                move = move._replace(recharge=limit.recharge, cost=limit.cost, gauge=limit.gauge, words=words)
            self._add_move(name, move)
        slots = action.spellcasting.slots if action.spellcasting else {}
        for level, count in slots.items():
            if count:
                self._add(f"Slots {level}", full=count, refill="day")

    def _limit(self, action: ListedAction) -> Move:
        """What limits the use of an action: a recharge, or a gauge, which this adds."""
        usage = action.usage
        if usage is None:
            return Move()
        if usage.min_value and usage.dice in ("1d6", "d6"):
            return Move(recharge=usage.min_value)
        if usage.min_value:
            return Move(words=f"Recharges on {usage.min_value} or more on {usage.dice}.")
        if not usage.times and not usage.rest_types:
            return Move(words=f"Usage: {usage.type}.")
        when = f"{usage.times} {usage.type}."
        if usage.rest_types:
            when = f"Recharges after a {listed(usage.rest_types, 'or')} rest."
        name = re.sub("[,;]", "", f"{action.name} uses")
        gauge = self._add(name, full=usage.times or 1, refill=_refill_of(usage))
        return Move(cost=1, gauge=gauge, words=when)

    def _add_legendary(self, action: ListedAction) -> None:
        written = _COST.search(action.name)
        cost = int(written[1]) if written else 1
        stem = _COST.sub("", action.name).strip() or action.name
        if fold(stem) in self._stats:
            stem += " (legendary)"
        for name, move in self._actions.moves(stem, action):
            if not name.endswith(SAVE_AFTER_A_HIT):
                move = self._with_its_attack(move)._replace(cost=cost, gauge="legendary")
            self._add_move(name, move)

    def _with_its_attack(self, move: Move) -> Move:
        """A legendary action that is only "It makes a tail attack" rolls as that attack does."""
        found = _USES_ANOTHER.fullmatch(fold(move.words))
        if move.terms or not found:
            return move
        attack = self._moves.get(found[1]) or self._moves.get(found[1].removesuffix(" attack"))
        if attack is None or attack.recharge or attack.gauge:
            return move
        return attack._replace(words=move.words)


def _refill_of(usage: ListedUsage) -> Refill | None:
    """The rest that gives limited uses back. None if the file names no rest that we know."""
    rests = [fold(kind) for kind in usage.rest_types]
    if "short" in rests:
        return "break"
    return "day" if "long" in rests or fold(usage.type) == "per day" else None


def _numbers(creature: ListedCreature) -> Iterator[tuple[str, int]]:
    yield "ac", creature.armor_class[0].value
    yield "str", creature.strength
    yield "dex", creature.dexterity
    yield "con", creature.constitution
    yield "int", creature.intelligence
    yield "wis", creature.wisdom
    yield "cha", creature.charisma
    for bonus in creature.proficiencies:
        if save := _SAVING_THROW.match(fold(bonus.proficiency.name)):
            yield f"{save[1]}_save", bonus.value
    if creature.legendary_actions:
        yield "legendary_uses", LEGENDARY_USES


def _defences(creature: ListedCreature) -> Iterator[tuple[str, str]]:
    yield "resists", join_items(creature.damage_resistances)
    yield "immune", join_items(creature.damage_immunities)
    yield "vulnerable", join_items(creature.damage_vulnerabilities)
    yield "Cannot be", ", ".join(condition.name.lower() for condition in creature.condition_immunities)


def _description(creature: ListedCreature) -> Iterator[tuple[str, str]]:
    """The rest of its stat block, for the GM to read."""
    subtype = f"({creature.subtype})" if creature.subtype else ""
    kind = " ".join(filter(None, [creature.size, creature.type, subtype]))
    yield "Kind", ", ".join(filter(None, [kind, creature.alignment]))
    yield "Speed", ", ".join(_speeds(creature))
    yield "Senses", ", ".join(f"{sense.replace('_', ' ')} {text}" for sense, text in creature.senses.items())
    yield "Skills", ", ".join(_skills(creature))
    yield "Languages", creature.languages
    yield "Challenge", _challenge(creature)
    if any(armour.type != "dex" for armour in creature.armor_class):
        yield "Armour", ", or ".join(map(_armour, creature.armor_class))
    yield "Health dice", creature.hit_points_roll
    yield "Other forms", "; ".join(form.name for form in creature.forms)
    yield "About", creature.desc


def _speeds(creature: ListedCreature) -> Iterator[str]:
    for way, speed in creature.speed.items():
        if speed:
            yield way if speed is True else f"{way} {speed}"


def _skills(creature: ListedCreature) -> Iterator[str]:
    for bonus in creature.proficiencies:
        if not _SAVING_THROW.match(fold(bonus.proficiency.name)):
            yield f"{bonus.proficiency.name.removeprefix('Skill: ')} {bonus.value:+}"


def _challenge(creature: ListedCreature) -> str:
    parts = []
    if creature.challenge_rating is not None:
        parts.append(f"CR {Fraction(creature.challenge_rating).limit_denominator(100)}")
    if creature.xp is not None:
        parts.append(f"{creature.xp:,} XP")
    if creature.proficiency_bonus is not None:
        parts.append(f"proficiency {creature.proficiency_bonus:+}")
    return ", ".join(parts)


def _armour(armour: ListedArmour) -> str:
    sources = [source.name.lower() for source in (*armour.armor, armour.spell, armour.condition) if source]
    why = armour.desc or ", ".join(sources) or armour.type
    return f"{armour.value} ({why})" if why else str(armour.value)
