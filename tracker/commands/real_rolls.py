"""Which real rolls a half-filled command takes: whose each is, and of what dice.

An argument declares that it is a roll, and whose. Its dice depend on the sheet and on what is in force, so
they are found by rehearsing the command with telltale numbers, and seeing which dice are handed each one.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from tracker.cast.waiting import all_waiting
from tracker.commands.parse import list_text, write
from tracker.commands.registry import as_on_screen, parse
from tracker.commands.spec import Param, Spec
from tracker.core.commands.arguments import THE_SOURCE, THE_WAITED_ON, Scope
from tracker.core.commands.command import Action
from tracker.core.dice.dice import Dice
from tracker.core.errors import Refusal
from tracker.core.names import matching
from tracker.core.stored.base_session import TRACK_TITLES
from tracker.core.stored.waiting import Waiting
from tracker.engine import Engine
from tracker.public.own_rolls import name_on_sheet
from tracker.session import Member, Session, SessionDraft, SessionScope
from tracker.verbs.scores import roll_call_track

TELLTALES = range(21, 100)
"""Numbers that every argument's own parser lets through, a d100's included."""
MOST_ROLLS_EACH = 12


class RealRoll(NamedTuple):
    """One character's part of an argument that takes real dice."""

    argument: str
    who: str
    """The id of whoever rolls."""
    dice: tuple[Dice, ...]
    """One for each number that they give. Empty for a score, or for one of a group who need not roll."""
    skill: str = ""
    """What it is a roll of, if the command names that. For a roll call, the order's title."""


class RollsTaken(NamedTuple):
    """The real rolls of a command, in the order in which each argument takes them."""

    rolls: Sequence[RealRoll] = ()
    entry: Waiting | None = None
    """What the command would answer, of all that is waiting."""


class _Rehearsal(NamedTuple):
    """What was seen of one run of a command."""

    dice: dict[int, Dice]
    """By the telltale that they were handed."""
    entry: Waiting | None


def roll_params(spec: Spec) -> list[Param]:
    """The arguments that take someone's real dice."""
    return [param for param in spec.params if param.arg.form.takes_real_dice]


def roll_call_param(spec: Spec) -> Param | None:
    """The argument whose rows are called out by one character after another."""
    return spec.pairs if spec.pairs and spec.pairs.arg.rows.in_turn else None


def subject_of(spec: Spec) -> str:
    """The argument that says whom the command is about. Blank if it has none."""
    return next((param.name for param in spec.params if param.arg.form.is_subject), "")


def roller_of(spec: Spec, roll: Param) -> str:
    """The argument that says who makes that roll; or else `THE_SOURCE` or `THE_WAITED_ON`."""
    return roll.arg.form.rolled_by or subject_of(spec)


def without_rolls(spec: Spec, values: Mapping[str, str]) -> dict[str, str]:
    """A form's values, less the rolls themselves."""
    rolls = [param.name for param in roll_params(spec)]
    return {name: text for name, text in values.items() if name not in rolls}


def skill_param(spec: Spec, roll: str) -> Param | None:
    """The argument that names what that roll is of."""
    return next((param for param in spec.params if roll in param.arg.form.letters_from), None)


def scope_of(session: Session, spec: Spec, values: Mapping[str, str]) -> SessionScope:
    """What that command's arguments mean, with nothing selected."""
    return Scope(session, values, track=spec.command.track_used)


def _characters_in(scope: SessionScope, argument: str) -> list[Member]:
    alone = scope.who(argument)
    return [alone] if alone else scope.group(argument)


def naming_only(spec: Spec, argument: str, who: Member) -> dict[str, str]:
    """The value that makes an argument mean that one character. Empty if the command has no such argument."""
    for param in spec.params:
        if param.name == argument:
            return {argument: list_text([who.name]) if param.is_list else who.name}
    return {}


def may_roll(session: Session, spec: Spec, values: Mapping[str, str], ids: Collection[str]) -> bool:
    """Whether any of those characters could have a roll in a form with those values. It is quick."""
    scope = scope_of(session, spec, values)
    for param in roll_params(spec):
        whose = roller_of(spec, param)
        if whose in (THE_SOURCE, THE_WAITED_ON) or any(who.id in ids for who in _characters_in(scope, whose)):
            return True
    return roll_call_param(spec) is not None


def rollers_among(session: Session, spec: Spec, values: Mapping[str, str], ids: Collection[str]) -> set[str]:
    """Which of those characters roll in a form with those values.

    It is asked at every key, so of a group it rehearses only until one rolls, and takes the rest on trust.
    """
    scope = scope_of(session, spec, values)
    for param in roll_params(spec):
        whose = roller_of(spec, param)
        group = [who for who in _characters_in(scope, whose) if who.id in ids]
        if len(group) > 1:
            for who in group:
                for_them_alone = {**values, **naming_only(spec, whose, who)}
                if rolls_taken(session, spec, for_them_alone).rolls:
                    return {member.id for member in group}
            return set()
    return {roll.who for roll in rolls_taken(session, spec, values).rolls if roll.who in ids}


def rolls_taken(session: Session, spec: Spec, values: Mapping[str, str]) -> RollsTaken:
    """The real rolls that a form with those values takes. There are none while it lacks something.

    Any NAME=VALUE pairs are given as they would be typed.
    """
    finder = _RollFinder(session, spec, without_rolls(spec, values))
    if called := roll_call_param(spec):
        return RollsTaken(finder.in_rows(called))

    rolls: list[RealRoll] = []
    for param in roll_params(spec):
        rolls += finder.in_argument(param)
    return RollsTaken(rolls, finder.entry)


class _RollFinder:
    """Rehearses one command in as many ways as it takes to find its rolls."""

    def __init__(self, session: Session, spec: Spec, given: Mapping[str, str]) -> None:
        self._engine = Engine(session=session, seed=0)
        self._session = session
        self._spec = spec
        self._given = given
        typed = re.findall("[0-9]+", " ".join(given.values()))
        self._telltales = [number for number in TELLTALES if str(number) not in typed]
        self.entry: Waiting | None = None

    def in_rows(self, param: Param) -> list[RealRoll]:
        """Each PC's row of a roll call."""
        scope = scope_of(self._session, self._spec, self._given)
        rows = param.arg.rows
        called = {name for name, _, _ in rows.of(scope)} if rows.of else set()
        party = [who for who in self._session.cast.values() if who.pc and who.name in called]
        telltales = list(zip(party, self._telltales, strict=False))
        pairs = {who.name: rows.means(scope, who.name, str(number)) for who, number in telltales}
        seen = self._rehearse(self._given, pairs).dice

        title = TRACK_TITLES[roll_call_track(scope)]
        return [RealRoll(param.name, who.id, _handed([number], seen), title) for who, number in telltales]

    def in_argument(self, param: Param) -> list[RealRoll]:
        """The rolls that one argument takes."""
        whose = roller_of(self._spec, param)
        if whose in (THE_SOURCE, THE_WAITED_ON):
            return self._by_what_waits(param, whose)

        group = _characters_in(scope_of(self._session, self._spec, self._given), whose)
        if len(group) == 1:
            dice = self._dice_of(param, self._given)
            return [self._roll(param, whose, group[0], dice)] if dice else []

        rolls = []
        for who in group:
            dice = self._dice_of(param, {**self._given, whose: list_text([who.name])}, force=False)
            rolls.append(self._roll(param, whose, who, dice))
        self.entry = None
        # Some commands keep a place for one who need not roll, and some do not.
        for shared in ([roll for roll in rolls if roll.dice], rolls):
            if self._is_shared_as(param, shared):
                return shared
        return []

    def _by_what_waits(self, param: Param, whose: str) -> list[RealRoll]:
        dice = self._dice_of(param, self._given)
        if not dice or not self.entry:
            return []
        who = self.entry.source if whose == THE_SOURCE else self.entry.who
        return [RealRoll(param.name, who, dice)] if who and who in self._session.cast else []

    def _roll(self, param: Param, whose: str, who: Member, dice: tuple[Dice, ...]) -> RealRoll:
        naming = skill_param(self._spec, param.name)
        if naming is None:
            return RealRoll(param.name, who.id, dice)
        typed = self._given.get(naming.name, "")
        scope = scope_of(self._session, self._spec, {**self._given, whose: list_text([who.name])})
        found = matching(typed, [choice.value for choice in naming.choices(scope)], str)
        skill = found[0] if len(found) == 1 else typed
        return RealRoll(param.name, who.id, dice, name_on_sheet(self._session, who.id, skill))

    def _dice_of(self, param: Param, given: Mapping[str, str], force: bool = True) -> tuple[Dice, ...]:
        """The dice that the argument's numbers go to, when one character rolls."""
        telltales = self._telltales[: MOST_ROLLS_EACH if param.is_list else 1]
        rehearsal = self._rehearse({**given, param.name: ",".join(map(str, telltales))}, force=force)
        self.entry = self.entry or rehearsal.entry
        return _handed(telltales, rehearsal.dice)

    def _is_shared_as(self, param: Param, rolls: Sequence[RealRoll]) -> bool:
        """Whether the whole group, given its numbers in that order, uses each on the dice that it is for."""
        places: list[Dice | None] = []
        for roll in rolls:
            places += roll.dice or [None]
        telltales = self._telltales[: len(places)]
        if not any(places) or len(telltales) < len(places):
            return False
        seen = self._rehearse({**self._given, param.name: ",".join(map(str, telltales))}).dice
        return [seen.get(number) for number in telltales] == places

    def _rehearse(
        self, values: Mapping[str, str], pairs: Mapping[str, str] | None = None, force: bool = True
    ) -> _Rehearsal:
        """Run the command on a draft that is thrown away. It may be refused after it has shown its dice."""
        seen: dict[int, Dice] = {}

        def note(dice: Dice, typed: int) -> int:
            seen.setdefault(typed, dice)
            return dice.lowest

        def work(draft: SessionDraft) -> Waiting | None:
            seen.clear()
            draft.check_roll = note
            draft.forced = force
            assert isinstance(command, Action)
            command.apply(draft)
            return _entry_answered(draft)

        with suppress(Refusal):
            line = write(self._spec, values, pairs)
            if self._spec.pairs:
                line += f" {values.get(self._spec.pairs.name, '')}"
            command = parse(as_on_screen(line, self._session), self._session)
            if isinstance(command, Action):
                return _Rehearsal(seen, self._engine.attempt(command, work))
        return _Rehearsal(seen, None)


def _handed(telltales: Iterable[int], seen: Mapping[int, Dice]) -> tuple[Dice, ...]:
    """The dice that a rehearsal handed those numbers to, in their order."""
    return tuple(seen[number] for number in telltales if number in seen)


def _linked_entries(draft: SessionDraft) -> Iterator[Waiting]:
    for entry in all_waiting(draft.before):
        for link in draft.links:
            if link.kind != "character" and link.step == entry.step and entry.who in (None, link.who):
                yield entry


def _entry_answered(draft: SessionDraft) -> Waiting | None:
    """The entry that a step has acted on. Of several that one step raised, it is the one that changed."""
    linked = list(_linked_entries(draft))
    left = all_waiting(draft.session)
    changed = [entry for entry in linked if entry not in left]
    candidates = changed or linked
    return candidates[0] if candidates else None
