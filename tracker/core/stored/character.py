"""What every character has, whatever the game. A name is enough."""

from collections.abc import Mapping
from functools import partial
from typing import Literal, Self

from pydantic import field_validator

from tracker.core.model import Count, Id, Items, Model, Name, NoteText, Number, Positive, Text, first_repeat
from tracker.core.names import exactly, fold
from tracker.core.stored.marks import Mark, lasting_mark
from tracker.core.stored.modifiers import EFFECT, EVERY_ROLL, Modifier
from tracker.core.words import counted, number

TrackName = Literal["init", "wit", "social"]
Refill = Literal["turn", "round", "scene", "session", "break", "day"]
TRACKS: tuple[TrackName, ...] = ("init", "wit", "social")


class Effect(Model):
    """Something that is on a character, such as stunned, for some rounds or until it is cleared."""

    name: Name
    rounds: Positive | None = None
    track: TrackName | None = None
    """Unset on a timed effect until some track starts."""
    anchor: Id | None = None
    until: Literal["start", "end"] = "start"
    counted: Count = 0
    """The last round that has been counted, so that no round counts twice."""
    secret: bool = False
    damage: Name | None = None
    """Dice that fall due at the start of each of its bearer's turns."""
    mod: Number = 0
    """Added to every roll that its bearer makes."""
    level: Positive = 1
    """For a condition that can be worse or better."""

    @property
    def with_level(self) -> str:
        """Its name, and its level if that is above 1."""
        return f"{self.name} {self.level}" if self.level > 1 else self.name

    @property
    def end(self) -> str:
        """How long it lasts, in words."""
        return f"{counted(self.rounds, 'round')} left" if self.rounds else "until cleared"


class OwnStat(Model):
    """One of the GM's own: a number, a gauge or some text."""

    name: Name
    value: Number | None = None
    text: Text = ""
    full: Positive | None = None
    left: Count | None = None
    """Unset while the gauge is at its start."""
    start: Count | None = None
    """Where a refill puts it: 0 for a gauge that rises. Unset for one that starts full."""
    refill: Refill | None = None

    @property
    def fresh(self) -> int:
        """The level at which a gauge starts."""
        full = self.full or 0
        return full if self.start is None else min(self.start, full)

    @property
    def now(self) -> int | str:
        """Its level, number or text."""
        if self.full is not None:
            return self.fresh if self.left is None else min(self.left, self.full)
        return self.text if self.value is None else self.value

    def fill_to(self, level: int) -> None:
        """Set a gauge's level, within its bounds."""
        level = min(max(level, 0), self.full or 0)
        self.left = None if level == self.fresh else level

    def refit(self, earlier: Self) -> None:
        """Keep what an earlier gauge had spent, and when it refills. A bare number is its new size."""
        if earlier.full is None:
            return
        if self.value is not None and self.value > 0:
            self.full = self.value
            self.value = None
        if self.full is not None:
            if self.start is None:
                self.start = earlier.start
            self.fill_to(int(earlier.now) + self.fresh - earlier.fresh)
            self.refill = self.refill or earlier.refill

    def __str__(self) -> str:
        return str(self.now) if self.full is None else f"{self.now}/{self.full}"


def name_for_players(
    name: str, alias: str | None, copy_of: str | None, seen_as: int | None, name_was_taken: bool = False
) -> str:
    """What the players call a character who has these attributes."""
    if seen_as:
        return f"{alias or copy_of or name} {seen_as}"
    if copy_of and name_was_taken:
        return alias or copy_of
    return alias or name


class Origin(Model):
    """Where a character was imported from."""

    file: Text
    name: Name
    """What the file calls them."""
    namesake: Count = 0
    """How many of that name come before them in it."""
    sheet: Text | None = None
    encoding: Text | None = None
    kept: Items[Text] = []
    """What an update leaves on their sheet, though the file lacks it."""
    rules: Name | None = None
    """The shipped rule file that their sheet was made for."""


def with_same_loss(level: int | None, was_full: int | None, full: int | None) -> int | None:
    """What 7 of 12 becomes when the 12 changes. None stands for full."""
    if level is None or full is None or full == was_full:
        return level
    if was_full is None:
        return min(level, full)
    return None if level == was_full else level + full - was_full


def out_of(level: int, full: int | None) -> str:
    """A level as `7/12`, or as `7` where there is no maximum."""
    return f"{number(level)}/{full}" if full else number(level)


EXTENDABLE_METHODS = frozenset(
    ["takes_turns", "fights_on", "hindrances", "refit", "follow_ids", "marks", "modifiers"]
)
"""Any game's sheet may extend these methods of `Character`, and must then call super()."""
REPLACEABLE_METHODS = frozenset(["natural_hp"])
"""Only one game's sheet may have each of these."""


class Character(Model):
    """One of the cast. Each game's sheet is a subclass that adds its own attributes."""

    id: Id
    name: Name
    alias: Name | None = None
    pc: bool = False
    hidden: bool = False
    out: bool = False
    benched: bool = False
    hp: Number | None = None
    max_hp: Number | None = None
    temp_hp: Count = 0
    init_dice: Name | None = None
    stats: Items[OwnStat] = []
    effects: Items[Effect] = []
    notes: Items[NoteText] = []
    revealed: Items[Name] = []
    """Fields that the GM has shown to the players on purpose."""
    withheld: Items[Name] = []
    """Fields that the GM has hidden, which not even the character's own player sees."""
    copy_of: Name | None = None
    seen_as: Positive | None = None
    """The players' number for one of several with the same name or alias, in the order revealed."""
    name_was_taken: bool = False
    """Numbered for that reason alone. Players see no number unless they have met a namesake."""
    origin: Origin | None = None

    @field_validator("stats")
    @classmethod
    def _each_stat_once(cls, stats: list[OwnStat]) -> list[OwnStat]:
        if twice := first_repeat(fold(stat.name) for stat in stats):
            raise ValueError(f'There are two stats called "{twice}"; rename one')
        return stats

    def takes_turns(self) -> bool:
        """Whether they act at all. A thing does not, so no order or map asks for it."""
        return True

    def fights_on(self) -> bool:
        """Whether they can stay on their feet with no health left."""
        return False

    def hindrances(self) -> list[str]:
        """Why they cannot act on their turn."""
        return ["stunned"] if self.effect("stunned") else []

    def refit(self, earlier: Self) -> None:
        """Bring their state in play within the limits of a sheet that has just replaced `earlier`."""
        self.hp = with_same_loss(self.hp, earlier.full_health, self.full_health)
        stats = {fold(stat.name): stat.model_copy() for stat in earlier.stats}
        for stat in self.stats:
            if old := stats.get(fold(stat.name)):
                stat.refit(old)
            stats[fold(stat.name)] = stat
        self.stats = list(stats.values())

    def follow_ids(self, ids: Mapping[str, str]) -> None:
        """Know each other character by the id that they get as a prepared scene comes to the table."""
        for effect in self.effects:
            effect.anchor = ids.get(effect.anchor or "")

    def natural_hp(self) -> int | None:
        """The health that a game's own numbers imply."""
        return None

    def marks(self) -> list[Mark]:
        """All that play has left on them. It is read for every row that is drawn, so it must be cheap."""
        marks = [Mark(effect.name, clear=partial(self._end_effect, effect.name)) for effect in self.effects]
        if self.hp is not None and self.hp != self.full_health:
            marks.append(lasting_mark(f"HP {out_of(self.hp, self.full_health)}"))
        return marks

    def modifiers(self) -> list[Modifier]:
        """All that is in force on them, whichever rolls it touches."""
        return [
            Modifier(effect.name, effect.mod, EFFECT, (EVERY_ROLL,), effect.end, is_secret=effect.secret)
            for effect in self.effects
            if effect.mod
        ]

    def _end_effect(self, name: str) -> None:
        self.effects = [effect for effect in self.effects if effect.name != name]

    def rename_withheld(self, kind: str, old: str, new: str) -> None:
        """Keep the fields of an item withheld when it is renamed. `kind` is such as "effect"."""
        before = f"{kind}.{old}."
        self.withheld = [
            f"{kind}.{new}.{name.removeprefix(before)}" if name.startswith(before) else name
            for name in self.withheld
        ]

    def flags(self, track: TrackName | None = None) -> list[str]:
        """The marks that show beside their name on that track; with no track, on any."""
        return [mark.name for mark in self.marks() if mark.is_flag and track in (None, mark.track)]

    def lasting(self) -> list[str]:
        """The marks, gauges and effects that they carry into the next scene, in a few words each."""
        words = [mark.lasts_as for mark in self.marks() if mark.lasts_as]
        for stat in self.stats:
            if stat.left is not None and stat.refill in (None, "session", "break", "day"):
                words.append(f"{stat.name.replace('_', ' ')} {stat.now}/{stat.full}")
        return words + [effect.with_level for effect in self.effects if not effect.rounds]

    def effect(self, name: str) -> Effect | None:
        """Their effect of that name, in any case of letters."""
        return exactly(name, self.effects)

    def stat(self, name: str) -> OwnStat | None:
        """Their own stat of that name, in any case of letters."""
        return exactly(name, self.stats)

    @property
    def has_fallen(self) -> bool:
        """Whether they are out, or have no health left and cannot fight on without it."""
        if self.out:
            return True
        return self.health is not None and self.health <= 0 and not self.fights_on()

    @property
    def full_health(self) -> int | None:
        return self.natural_hp() if self.max_hp is None else self.max_hp

    @property
    def health(self) -> int | None:
        return self.full_health if self.hp is None else self.hp

    @property
    def health_word(self) -> str:
        """Their health as players may be told it. Blank if it is not known."""
        if self.has_fallen:
            return "down"
        if self.health is None or self.full_health is None:
            return ""
        if self.health >= self.full_health:
            return "unhurt"
        return "badly hurt" if 2 * self.health <= self.full_health else "hurt"

    @property
    def mention(self) -> str:
        """What a public line notes of them, so that it can be withdrawn if they are hidden."""
        return self.id

    @property
    def public_name(self) -> str:
        return name_for_players(self.name, self.alias, self.copy_of, self.seen_as, self.name_was_taken)
