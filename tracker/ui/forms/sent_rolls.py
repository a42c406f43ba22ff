"""Putting the numbers that players have sent into the one form whose rolls they are."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from tracker.commands.real_rolls import (
    RealRoll,
    RollsTaken,
    may_roll,
    roll_call_param,
    rollers_among,
    rolls_taken,
    scope_of,
    skill_param,
    subject_of,
    without_rolls,
)
from tracker.commands.registry import split_verb
from tracker.commands.spec import Spec
from tracker.core.errors import Refusal
from tracker.core.words import listed
from tracker.public.own_rolls import name_on_sheet
from tracker.session import Session
from tracker.ui.dialogs.dialog import DialogHost
from tracker.ui.dialogs.inbox import ASK, TURN_DOWN
from tracker.ui.dialogs.slips import FormPutBy, Slip
from tracker.ui.draw.elements import paragraph
from tracker.ui.draw.text import Line
from tracker.ui.forms.field import FormField
from tracker.ui.forms.group_rolls import GroupRolls
from tracker.ui.forms.put_by import put_by
from tracker.ui.forms.same_roll import bare_dice, could_be, has_same_terms, is_same_roll
from tracker.ui.keymap import Hint


class _Placed(NamedTuple):
    """A slip, the field that its roll goes in, and what it comes to there. That is blank until it is sent."""

    slip: Slip
    field: FormField
    text: str

    @property
    def has_our_throws(self) -> bool:
        """Whether the roll takes more throws than the player sent."""
        return bool(self.text) and len(self.text.split(",")) > len(self.slip.numbers)


class SentRolls:
    """One form's dealings with the inbox. For a group it adds a row for each member's roll."""

    def __init__(self, desk: DialogHost, spec: Spec) -> None:
        self._desk = desk
        self._spec = spec
        self.group = GroupRolls(desk, spec)
        self._held: list[Slip] = []
        """Those that have been in this form. They stay while the GM changes a modifier or a target."""
        self._opened_for: Sequence[Slip] = ()
        self._placed: list[_Placed] = []
        self._filled: list[FormField] = []
        """The fields that hold a number which the GM did not type."""
        self._in_command: list[Slip] = []
        """Those whose numbers were in the command when it was last run. More may come before it succeeds."""
        self._taken = RollsTaken()
        """The form's real rolls, as last worked out: at this session, and for these values."""
        self._taken_at: Session | None = None
        self._taken_for: Mapping[str, str] = {}
        self._rollers: set[str] = set()
        """The seated PCs who roll in this form, as last worked out."""
        self._rollers_for: object = None

    @property
    def slips(self) -> list[Slip]:
        """The open slips that are for this form's rolls."""
        return [placed.slip for placed in self._placed]

    def open_for(self, slips: Sequence[Slip]) -> None:
        """Make this the form of those slips, whatever else it would have taken."""
        self._opened_for = slips
        self._held = list(slips)

    def rolls_in(self, values: Mapping[str, str]) -> RollsTaken:
        """The real rolls that the form takes while it has those values."""
        session = self._desk.session
        given = without_rolls(self._spec, values)
        if session is not self._taken_at or given != self._taken_for:
            self._taken = RollsTaken() if session.open_scene else rolls_taken(session, self._spec, given)
            self._taken_at = session
            self._taken_for = given
        return self._taken

    def fill(self, values: Mapping[str, str], fields: Sequence[FormField]) -> None:
        """Write each number where its roll goes, unless the GM has typed there."""
        for field in self._filled:
            if not field.touched:
                field.entry.set("", fresh=True)
        self._filled = []
        self._placed = []
        self.group.rolls = ()

        if self._may_concern({slip.who for slip in self._desk.inbox.waiting}, values):
            taken = self.rolls_in(values)
            form = put_by(self._desk.session, self._spec, values)
            for roll in taken.rolls or self._held_rolls(values):
                if slip := self._slip_for(roll, form):
                    self._place(slip, roll, values, fields)

        head = _head(fields, self.group.rolls[0].argument) if self.group.rolls else None
        if head and head.text:  # The GM has typed the rolls of them all.
            self.group.rolls = ()

    def _may_concern(self, players: Collection[str], values: Mapping[str, str]) -> bool:
        """Whether any of them could have a roll here. It saves rehearsing the rolls of a crowd of NPCs."""
        return bool(players) and may_roll(self._desk.session, self._spec, values, players)

    def _held_rolls(self, values: Mapping[str, str]) -> list[RealRoll]:
        """The roll that it was opened for, while something that a sheet lacks keeps it from the dice."""
        session = self._desk.session
        roller = scope_of(session, self._spec, values).who(subject_of(self._spec))
        for slip in self._held:
            wanted = slip.wanted
            naming = skill_param(self._spec, wanted.argument) if wanted else None
            if wanted and naming and roller and slip.who == roller.id and not slip.entry:
                skill = name_on_sheet(session, slip.who, values.get(naming.name, ""))
                return [RealRoll(wanted.argument, slip.who, wanted.dice, skill)]
        return []

    def _slip_for(self, roll: RealRoll, form: FormPutBy) -> Slip | None:
        """What was asked for or volunteered for that very roll; or else a bare number that it could be."""
        theirs = [
            slip for slip in self._desk.inbox.waiting if slip.who == roll.who and slip not in self.slips
        ]
        fitting = [slip for slip in theirs if self._is_for(slip, roll, form)]
        if any(slip in self._opened_for for slip in fitting):  # No other question's answer will do.
            fitting = [slip for slip in fitting if slip in self._opened_for or slip.origin == "volunteered"]
        if fitting:
            return max(fitting, key=lambda slip: (bool(slip.numbers), slip in self._held))
        bare = [slip for slip in theirs if not slip.wanted]
        return next((slip for slip in bare if could_be(slip, self._spec, roll, self._taken.entry)), None)

    def _is_for(self, slip: Slip, roll: RealRoll, form: FormPutBy) -> bool:
        wanted = slip.wanted
        if wanted is None or not is_same_roll(wanted, self._spec, roll, self._taken.entry):
            return False
        # A volunteered roll may be their part of a group's roll.
        apart_from = subject_of(self._spec) if slip.origin == "volunteered" else ""
        return slip in self._held or has_same_terms(wanted, self._spec, form, apart_from)

    def _place(
        self, slip: Slip, roll: RealRoll, values: Mapping[str, str], fields: Sequence[FormField]
    ) -> None:
        session = self._desk.session
        text = ",".join(self._totals(slip, roll))
        together = [other for other in self._taken.rolls if other.argument == roll.argument]
        if roll_call := roll_call_param(self._spec):
            name = session.cast[roll.who].name
            field = next((field for field in fields if field.is_row and field.name == name), None)
            if text and slip.wanted and not slip.wanted.dice:
                text = roll_call.arg.rows.shows(scope_of(session, self._spec, values), name, text)
        elif len(together) > 1:
            self.group.rolls = together
            field = self.group.row_for(roll)
        else:
            field = _head(fields, roll.argument)
        if field is None:
            return

        self._placed.append(_Placed(slip, field, text))
        if slip not in self._held:
            self._held.append(slip)
        if not field.touched:
            self._write(field, text)

    def _totals(self, slip: Slip, roll: RealRoll) -> Sequence[str]:
        """A slip's numbers, made up to what the roll takes: with what it adds, and any further throws."""
        if not slip.numbers or not slip.wanted or not slip.wanted.dice:
            return slip.numbers
        thrown = [
            int(sent) - told.constant for sent, told in zip(slip.numbers, slip.wanted.dice, strict=True)
        ]
        for place in range(len(thrown), len(roll.dice)):
            dice = bare_dice(roll.dice[place])
            if (place, dice) not in slip.rolled_for_them:
                slip.rolled_for_them[place, dice] = self._desk.engine.draft().roll(str(dice))
            thrown.append(slip.rolled_for_them[place, dice])
        return [str(number + dice.constant) for number, dice in zip(thrown, roll.dice, strict=False)]

    def _write(self, field: FormField, text: str) -> None:
        field.entry.set(text, fresh=True)
        self._filled.append(field)

    def make_ready(self) -> Refusal | None:
        """Roll what a group still lacks, since the command is about to be run. Or say why it cannot be."""
        if refusal := self.group.surplus():
            return refusal
        self._in_command = []
        for slip, field, text in self._placed:
            if text and field.text == text and not self.group.is_put_away(field):
                slip.as_used = text
                self._in_command.append(slip)
        for row, text in self.group.roll_the_rest():
            self._write(row, text)
        return None

    def settle(self) -> None:
        """Tell each slip what became of it, now that the form's command has been carried out."""
        inbox = self._desk.inbox
        step = next(iter(self._desk.engine.history), None)
        if step is None or split_verb(step.command)[0] != self._spec.verb:
            return  # Something else was done in its place.
        for slip in self._in_command:
            slip.step = step.id
            slip.outcome = slip.outcome_in(step)
        inbox.settle([slip for slip in self.slips if slip not in self._in_command], "not used")
        inbox.settle(self._in_command, "used")

    def remarks(self, width: int) -> list[Line]:
        """Whose numbers the form holds, and who has yet to answer."""
        cast = self._desk.session.cast
        sent = [f"{cast[slip.who].name} sent {listed(slip.numbers)}" for slip in self.slips if slip.numbers]
        if any(placed.has_our_throws for placed in self._placed):
            sent.append("the rest is rolled for them")
        if silent := [cast[slip.who].name for slip in self.slips if not slip.numbers]:
            sent.append(f"no answer yet from {listed(silent)}")
        text = "; ".join(sent)
        return paragraph(f"{text[0].upper()}{text[1:]}.", width, "accent") if text else []

    def hints(self, values: Mapping[str, str]) -> list[Hint]:
        """The key that turns down what has been sent, or else the one that asks."""
        if any(slip.numbers for slip in self.slips):
            return [Hint(TURN_DOWN, "turn down")]
        if self.slips:
            return [Hint(TURN_DOWN, "stop asking")]
        rollers = self._seated_rollers(values)
        if not rollers:
            return []
        return [Hint(ASK, "ask the player" if len(rollers) == 1 else "ask the players")]

    def _seated_rollers(self, values: Mapping[str, str]) -> set[str]:
        session = self._desk.session
        seated = set(self._desk.inbox.seated())
        if session.open_scene or not self._may_concern(seated, values):
            return set()
        given = without_rolls(self._spec, values)
        moment = (session.revision, given, seated)
        if moment != self._rollers_for:
            self._rollers = rollers_among(session, self._spec, given, seated)
            self._rollers_for = moment
        return self._rollers


def _head(fields: Sequence[FormField], argument: str) -> FormField | None:
    return next((field for field in fields if not field.is_row and field.name == argument), None)
