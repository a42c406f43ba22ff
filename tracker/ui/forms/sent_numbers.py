"""Putting the numbers that players have sent into the one form whose rolls they are."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from tracker.commands.real_rolls import (
    RealRoll,
    RollsTaken,
    may_roll,
    roll_call_param,
    roll_params,
    rolls_taken,
    scope_of,
    skill_param,
    subject_of,
)
from tracker.commands.registry import split_verb
from tracker.commands.spec import Param, Spec
from tracker.core.errors import Refusal
from tracker.core.stored.base_session import TRACK_TITLES
from tracker.core.words import counted, listed
from tracker.public.own_rolls import name_on_sheet
from tracker.session import Session
from tracker.ui.dialogs.dialog import DialogHost
from tracker.ui.dialogs.inbox import ASK, TURN_DOWN, FormPutBy, Slip
from tracker.ui.draw.elements import paragraph
from tracker.ui.draw.text import Line
from tracker.ui.forms.field import FormField
from tracker.ui.forms.put_by import has_same_terms, is_same_entry, is_same_roll, put_by
from tracker.ui.keymap import Hint

PLACE_KEEPER = "1"
"""Stands in a group's rolls for a member who needs none."""


class _Placed(NamedTuple):
    """A slip, the field that its roll goes in, and what it comes to there. That is blank until it is sent."""

    slip: Slip
    field: FormField
    text: str


class SentRolls:
    """One form's dealings with the inbox. For a group it adds a row for each member's roll."""

    def __init__(self, desk: DialogHost, spec: Spec) -> None:
        self._desk = desk
        self._spec = spec
        self.rows: list[FormField] = []
        self.own: list[Slip] = []
        """Those that have been in this form. They stay while the GM changes a modifier or a target."""
        self._placed: list[_Placed] = []
        self._filled: list[FormField] = []
        self._member_rows: dict[RealRoll, FormField] = {}
        self._gathered: list[RealRoll] = []
        self._taken = RollsTaken()
        self._taken_for: tuple[Session, Mapping[str, str]] | None = None

    @property
    def slips(self) -> list[Slip]:
        """The open slips that are for this form's rolls."""
        return [placed.slip for placed in self._placed]

    @property
    def has_numbers(self) -> bool:
        return any(placed.text for placed in self._placed)

    def rolls_in(self, values: Mapping[str, str]) -> RollsTaken:
        """The real rolls that the form takes while it has those values."""
        session = self._desk.session
        names = [param.name for param in roll_params(self._spec)]
        given = {name: text for name, text in values.items() if name not in names}
        if not self._taken_for or self._taken_for[0] is not session or self._taken_for[1] != given:
            self._taken = RollsTaken() if session.open_scene else rolls_taken(session, self._spec, given)
            self._taken_for = (session, given)
        return self._taken

    def fill(self, values: Mapping[str, str], fields: Sequence[FormField]) -> None:
        """Write each number where its roll goes, unless the GM has typed there."""
        for field in self._filled:
            if not field.touched:
                field.entry.set("", fresh=True)
        self._filled = []
        self._placed = []
        self._gathered = []

        if self._may_concern({slip.who for slip in self._desk.inbox.waiting}, values):
            taken = self.rolls_in(values)
            form = put_by(self._desk.session, self._spec, values)
            for roll in taken.rolls or self._own_rolls(values):
                if slip := self._slip_for(roll, form):
                    self._place(slip, roll, values, fields)
        self._show_rows(fields)

    def _may_concern(self, players: Collection[str], values: Mapping[str, str]) -> bool:
        """Whether any of them could have a roll here. It saves rehearsing the rolls of a crowd of NPCs."""
        return bool(players) and may_roll(self._desk.session, self._spec, values, players)

    def _own_rolls(self, values: Mapping[str, str]) -> list[RealRoll]:
        """The roll that it was opened for, while something that a sheet lacks keeps it from the dice."""
        session = self._desk.session
        roller = scope_of(session, self._spec, values).who(subject_of(self._spec))
        for slip in self.own:
            wanted = slip.wanted
            naming = skill_param(self._spec, wanted.argument) if wanted else None
            if wanted and naming and roller and slip.who == roller.id and not slip.entry:
                skill = name_on_sheet(session, slip.who, values.get(naming.name, ""))
                return [RealRoll(wanted.argument, slip.who, wanted.dice, skill)]
        return []

    def _slip_for(self, roll: RealRoll, form: FormPutBy) -> Slip | None:
        """What was asked for or offered for that very roll; or else a bare number that it could be."""
        theirs = [
            slip for slip in self._desk.inbox.waiting if slip.who == roll.who and slip not in self.slips
        ]
        fitting = [slip for slip in theirs if self._is_for(slip, roll, form)]
        if fitting:
            return max(fitting, key=lambda slip: (bool(slip.numbers), slip in self.own))
        return next((slip for slip in theirs if not slip.wanted and self._could_be(slip, roll)), None)

    def _is_for(self, slip: Slip, roll: RealRoll, form: FormPutBy) -> bool:
        wanted = slip.wanted
        if wanted is None:
            return False
        apart_from = ""
        if slip.origin == "offered":
            # It may be their part of a group's roll, and a secret may have them roll again.
            apart_from = subject_of(self._spec)
            roll = roll._replace(dice=roll.dice[: len(wanted.dice)])
        if not is_same_roll(wanted, self._spec, roll, self._taken.entry):
            return False
        return slip in self.own or has_same_terms(wanted, self._spec, form, apart_from)

    def _could_be(self, bare: Slip, roll: RealRoll) -> bool:
        """Whether a bare number could be that roll. An initiative is sent as such."""
        if self._param(roll).arg.form.is_amount or roll.skill == TRACK_TITLES["init"]:
            return False
        entry = self._taken.entry
        if bare.entry and not (entry and is_same_entry(bare.entry, entry)):
            return False
        if not roll.dice:
            return roll_call_param(self._spec) is not None
        try:
            roll.dice[0].check(int(bare.numbers[0]))
        except Refusal:
            return False
        return True

    def _param(self, roll: RealRoll) -> Param:
        return next(param for param in self._spec.params if param.name == roll.argument)

    def _place(
        self, slip: Slip, roll: RealRoll, values: Mapping[str, str], fields: Sequence[FormField]
    ) -> None:
        session = self._desk.session
        text = ",".join(_totals(slip, roll))
        together = [other for other in self._taken.rolls if other.argument == roll.argument]
        if called := roll_call_param(self._spec):
            name = session.cast[roll.who].name
            field = next((field for field in fields if field.is_row and field.name == name), None)
            if text and slip.wanted and not slip.wanted.dice:
                text = called.arg.rows.shows(scope_of(session, self._spec, values), name, text)
        elif len(together) > 1:
            self._gathered = together
            field = self._member_row(roll)
        else:
            field = _head(fields, roll.argument)
        if field is None:
            return

        self._placed.append(_Placed(slip, field, text))
        if slip not in self.own:
            self.own.append(slip)
        if not field.touched:
            self._write(field, text)

    def _write(self, field: FormField, text: str) -> None:
        field.entry.set(text, fresh=True)
        self._filled.append(field)

    def _member_row(self, roll: RealRoll) -> FormField:
        if roll not in self._member_rows:
            name = self._desk.session.cast[roll.who].name
            hint = f"the real {listed(map(str, roll.dice))}; blank rolls for you"
            row = FormField(self._param(roll), name, hint=hint)
            row.title = name
            self._member_rows[roll] = row
        return self._member_rows[roll]

    def _show_rows(self, fields: Sequence[FormField]) -> None:
        """Give each of a group a row, unless the GM has typed the rolls of them all."""
        head = _head(fields, self._gathered[0].argument) if self._gathered else None
        if head and head.text:
            self._gathered = []
        self.rows = [self._member_row(roll) for roll in self._gathered if roll.dice]

    def gathered(self) -> dict[str, str]:
        """The rows as their argument takes them, once none is short of a roll."""
        numbers = []
        for roll in self._gathered:
            typed = _numbers_in(self._member_row(roll))
            if len(typed) != len(roll.dice):
                return {}
            numbers += typed or [PLACE_KEEPER]
        return {self._gathered[0].argument: ",".join(numbers)} if numbers else {}

    def roll_the_rest(self) -> Refusal | None:
        """Roll for those of a group who have no number, so that each keeps its place. Or say why not."""
        for roll in self._gathered:
            row = self._member_row(roll)
            if len(_numbers_in(row)) > len(roll.dice):
                return Refusal(f"{row.name} makes {counted(len(roll.dice), 'roll')} here.", row.name)

        if not any(row.text for row in self.rows):
            return None  # The command rolls for them all.
        draft = self._desk.engine.draft()
        for roll in self._gathered:
            row = self._member_row(roll)
            typed = _numbers_in(row)
            if rolled := [str(draft.roll(str(dice))) for dice in roll.dice[len(typed) :]]:
                self._write(row, ",".join([*typed, *rolled]))
        return None

    def settle(self) -> None:
        """Tell each slip what became of it, now that the form's command has been carried out."""
        inbox = self._desk.inbox
        step = next(iter(self._desk.engine.history), None)
        if step is None or split_verb(step.command)[0] != self._spec.verb:
            return  # Something else was done in its place.
        for slip, field, text in self._placed:
            if (
                text
                and field.text == text
                and (field in self.rows or field not in self._member_rows.values())
            ):
                slip.step = step.id
                slip.outcome = " ".join(line.text for line in step.public if line.about == (slip.who,))
                inbox.settle([slip], "used")
            else:
                inbox.settle([slip], "not used")

    def remarks(self, width: int) -> list[Line]:
        """Whose numbers the form holds, and who has yet to answer."""
        cast = self._desk.session.cast
        sent = [f"{cast[slip.who].name} sent {listed(slip.numbers)}" for slip in self.slips if slip.numbers]
        if silent := [cast[slip.who].name for slip in self.slips if not slip.numbers]:
            sent.append(f"no answer yet from {listed(silent)}")
        text = "; ".join(sent)
        return paragraph(f"{text[0].upper()}{text[1:]}.", width, "accent") if text else []

    def hints(self, values: Mapping[str, str]) -> list[Hint]:
        """The key that turns down what has been sent, or else the one that asks."""
        if self.has_numbers:
            return [Hint(TURN_DOWN, "turn down")]
        if self.slips:
            return [Hint(TURN_DOWN, "stop asking")]
        seated = self._desk.inbox.seated()
        rolls = self.rolls_in(values).rolls if self._may_concern(seated, values) else ()
        rollers = {roll.who for roll in rolls if roll.who in seated}
        if not rollers:
            return []
        return [Hint(ASK, "ask the player" if len(rollers) == 1 else "ask the players")]


def _head(fields: Sequence[FormField], argument: str) -> FormField | None:
    return next((field for field in fields if not field.is_row and field.name == argument), None)


def _numbers_in(row: FormField) -> list[str]:
    return row.text.replace(",", " ").split()


def _totals(slip: Slip, roll: RealRoll) -> Sequence[str]:
    """A slip's numbers, plus anything that the roll adds to the dice that the player was told of."""
    if not slip.wanted or not slip.wanted.dice:
        return slip.numbers
    sent = zip(slip.numbers, slip.wanted.dice, roll.dice, strict=False)
    return [str(int(number) - told.constant + real.constant) for number, told, real in sent]
