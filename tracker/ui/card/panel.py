"""The Card panel: going through a card, and rolling, changing or editing any entry of it."""

import re
from collections.abc import Sequence

from tracker.cast.waiting import queued
from tracker.core.errors import Refusal
from tracker.core.words import quoted
from tracker.ui.card.dialogs import LineEditor
from tracker.ui.card.entries import Entry, Opens, Retype, command_for
from tracker.ui.card.setting import EntrySpan, whole
from tracker.ui.card.view import ON_NAME, CardView
from tracker.ui.dialogs.dialog import MARGINS, TEXT_LEFT
from tracker.ui.forms.choosing import begin_editing, despite_marks
from tracker.ui.keymap import ENTER_ACTION, GLANCE, key_label
from tracker.ui.panels.listing import SIDEWAYS, STEPS, WHEEL_ROWS
from tracker.ui.panels.panel import Pointer

_WHOLE_NUMBER = re.compile(r"(?P<number>-?[0-9]+)(?P<unit>%?)")


class CardPanel(CardView):
    """One character's card, whose entries can be rolled and edited."""

    tips = (
        ("Arrows", "Down goes into the card. On the name, left and right go through the characters."),
        ("Enter", "Roll the selected line."),
        (key_label(GLANCE), "Show the card from anywhere. From a form, type a name to look anyone up."),
    )

    def hints(self) -> Sequence[tuple[str, str]]:
        """Only those that work on the selected entry."""
        views = ("party", "one card" if self.shows_party else "party"), ("next-card", "next character")
        entry = self.entry()
        if entry is None:
            return ("edit", "edit"), *views, ("hurt", "damage"), ("check", "check"), ("note", "note")
        return *self._hints_for(entry), *views

    def _hints_for(self, entry: Entry) -> list[tuple[str, str]]:
        """The actions that work on an entry, each with its label."""
        wanted = {
            (ENTER_ACTION, "roll"): entry.roll and not queued(self.desk.session),
            ("edit", "edit"): entry.edit,
            ("more", "more"): _step_command(entry, 1),
            ("less", "less"): _step_command(entry, -1),
            ("delete", "remove"): entry.remove,
        }
        return [hint for hint, works in wanted.items() if works]

    def for_selection(self) -> Sequence[tuple[str, str]]:
        entry = self.entry()
        if entry is None:
            return ()
        return [
            (action, f"{label.capitalize()}: {entry.mention}") for action, label in self._hints_for(entry)
        ]

    def selected(self) -> dict[str, str]:
        selected = super().selected()
        if entry := self.entry():
            kind, name = entry.part
            selected[kind] = name
        return selected

    def turn_page(self, step: int) -> None:
        """Go to the next character, or the one before. The party view goes through the PCs only."""
        desk = self.desk
        order = [who.id for who in self.pcs()] if self.shows_party else list(desk.session.cast)
        if order:
            place = order.index(desk.selection.who) + step if desk.selection.who in order else 0
            desk.select(order[place % len(order)])
            self.top = 0

    def navigate(self, key: str) -> bool:
        """The arrows go through the entries. On the name, Left and Right go through the characters."""
        entries = self.entries()
        entry = self.entry()
        if key in SIDEWAYS and entry:
            self.put_cursor(min(max(self.place + SIDEWAYS[key], 0), len(entries) - 1))
        elif key in SIDEWAYS:
            self.turn_page(SIDEWAYS[key])
        elif key in STEPS and self.shows_party:
            self.turn_page(1 if STEPS[key] > 0 else -1)
        elif key in STEPS:
            if reached := self._entry_below(entry, STEPS[key]):
                self.put_cursor(entries.index(reached))
            else:
                self.put_cursor(ON_NAME)
                self.top = 0
        return key in SIDEWAYS or key in STEPS

    def _entry_below(self, entry: Entry | None, by: int) -> Entry | None:
        """The nearest entry in the row that far down. Above the first row is their name, which is None."""
        rows = []
        for row in whole(self.own_contents(), self.planned.width - MARGINS):
            if starts := [span for span in row.spans if not span.continues]:
                rows.append(starts)

        x, y = _place_of(entry, rows)
        if y + by < 0 or not rows:
            return None
        reached = rows[min(y + by, len(rows) - 1)]
        return min(reached, key=lambda span: abs(span.left - x)).entry

    def _entry_at(self, pointer: Pointer) -> Entry | None:
        rect = self.rect or self.planned
        x = pointer.x - rect.x - TEXT_LEFT
        y = pointer.y - rect.y - 1
        if not 0 <= y < len(self._shown):
            return None
        return next((span.entry for span in self._shown[y].spans if span.left <= x < span.right), None)

    def press(self, pointer: Pointer) -> None:
        """Select an entry. A double click acts as Enter does."""
        # The first click may unfold a short card, which moves its rows from under the second.
        if pointer.double and self.entry():
            self.confirm()
            return
        entry = self._entry_at(pointer)
        entries = self.entries()
        self.put_cursor(entries.index(entry) if entry in entries else ON_NAME)

    def wheel(self, pointer: Pointer) -> None:
        self.put_cursor(ON_NAME)
        self.top = max(self.top + WHEEL_ROWS * pointer.wheel, 0)

    def _command(self, entry: Entry, command: str) -> str:
        return command_for(self.subject(), entry, command)

    def _open(self, form: Opens) -> None:
        """Open a form about this character, whoever is marked."""
        given = despite_marks(self.desk, form.verb) | dict(form.given)
        self.desk.begin(form.verb, at_once=False, start=form.start, **given)

    def confirm(self) -> None:
        """Roll the selected entry, or else edit it. From the party view, open the selected card."""
        entry = self.entry()
        if self.shows_party:
            self.shows_party = False
        elif entry and entry.roll:
            self._open(entry.roll)
        elif entry:
            self.edit()

    def edit(self) -> None:
        entry = self.entry()
        if entry and isinstance(entry.edit, Retype):
            start = self._command(entry, entry.edit.command)
            self.desk.open(LineEditor(self.desk, entry.edit.text, lambda text: start + quoted(text)))
        elif entry and isinstance(entry.edit, Opens):
            begin_editing(self.desk, entry.edit.verb, entry.edit.start, dict(entry.edit.given))
        else:
            super().edit()

    def nudge(self, step: int) -> None:
        entry = self.entry()
        if entry is None:
            super().nudge(step)
        elif command := _step_command(entry, step):
            self.desk.run(self._command(entry, command))
        else:
            raise Refusal(f"That is no number. {self.desk.keymap.label('edit')} edits it.")

    def delete(self) -> None:
        entry = self.entry()
        if entry is None:
            self.desk.say("Select a line to remove. A character is removed from Order.", "dim")
        elif entry.remove:
            self.desk.run(self._command(entry, entry.remove))
        else:
            raise Refusal(f"That cannot be removed. {self.desk.keymap.label('edit')} edits it.")


def _place_of(entry: Entry | None, rows: Sequence[Sequence[EntrySpan]]) -> tuple[int, int]:
    """The cell where the entry starts, as x and y. The name is one row above the first."""
    for y, spans in enumerate(rows):
        for span in spans:
            if span.entry == entry:
                return span.left, y
    return 0, -1


def _step_command(entry: Entry, step: int) -> str:
    """The command for one more or one less; blank if the entry is no number."""
    if entry.steps:
        more, less = entry.steps
        return more if step > 0 else less
    if isinstance(entry.edit, Retype) and (found := _WHOLE_NUMBER.fullmatch(entry.edit.text)):
        stepped = int(found["number"]) + step
        return entry.edit.command + str(stepped) + found["unit"]
    return ""
