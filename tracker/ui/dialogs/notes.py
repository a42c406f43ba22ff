"""Writing, editing and deleting the notes on a character or the scene."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from tracker.commands.parse import write
from tracker.commands.registry import find_spec
from tracker.core import limits
from tracker.core.model import printable
from tracker.core.names import exactly
from tracker.core.notes import LINE_BREAK, read_note, spell_note, tidy_note
from tracker.ui.dialogs.dialog import BORDERS, MARGINS, Dialog, DialogHost, heading
from tracker.ui.dialogs.text_input import TextInput
from tracker.ui.draw.elements import window
from tracker.ui.draw.short_names import cast_short_names
from tracker.ui.draw.text import Line, fit, restyle, width_of
from tracker.ui.keymap import Hint

NEW_LINE = "ctrl+j"
DELETE = "ctrl+r"
AREA = "field line"
"""The style of the cells that the app covers with its text area."""
LEAST_LINES = 3
MOST_LINES = 10
MOST_LISTED = 5
MOST_REFUSAL_LINES = 2
WIDEST = 110
LONGEST_NAME_IN_TITLE = 30
LONGEST_NAME_IN_HINT = 12
THE_SCENE = ""
"""As the owner of a note. Any other owner is a character's name."""


class NoteSlot(NamedTuple):
    """Which note: whose it is, and its number among theirs, from 1."""

    owner: str
    number: int


NEW = NoteSlot("", 0)
"""The note that is being added, whoever it will belong to."""


class Writing(Protocol):
    """Where a note is typed."""

    @property
    def text(self) -> str: ...
    def load(self, text: str) -> None: ...
    def insert(self, text: str) -> None: ...
    def key(self, key: str) -> None: ...
    def draw(self, width: int, most: int) -> list[Line]: ...


class OneLine:
    """A `Writing` of one line, for where there is no Textual app to give a text area."""

    def __init__(self) -> None:
        self._entry = TextInput()

    @property
    def text(self) -> str:
        return self._entry.text.replace(LINE_BREAK, "\n")

    def load(self, text: str) -> None:
        self._entry.set(spell_note(text))

    def insert(self, text: str) -> None:
        self._entry.insert(spell_note(text))

    def key(self, key: str) -> None:
        self._entry.key(key)

    def draw(self, width: int, most: int) -> list[Line]:
        return [self._entry.draw(width)]


class NoteDialog(Dialog):
    """Lists the notes on a character or the scene, with a place to write a new one or edit any."""

    wants_text_area = True

    def __init__(self, desk: DialogHost, verb: str, given: Mapping[str, str]) -> None:
        """`given` may name `who`, blank for the scene, and the `number` of a note to edit."""
        super().__init__(desk)
        self.spec = find_spec(verb, desk.session)
        selected = desk.scope().selected.get("who", "")
        named = given.get("who", selected)
        self._character = self._character_called(named or selected)
        """The owner that Tab goes to from the scene; blank if there is none."""
        self.owner = self._character if named else THE_SCENE
        self._new_owner = self.owner
        """Whose the new note is."""
        self.number = 0
        """Of the note being edited; 0 for a new one."""
        self._unsaved: dict[NoteSlot, str] = {}

        # Where things were last drawn, for clicks.
        self._top = 0
        self._listed = 0
        self._scene_tab_left = 0

        self.writing: Writing = OneLine()
        self.writing.load(read_note(given.get("text", "")))
        number = given.get("number", "")
        if number.isdigit():
            self._turn_to(self.owner, min(int(number), len(self._notes(self.owner))))

    def _character_called(self, name: str) -> str:
        """Their name as the cast has it; blank if there is nobody of that name to take a note."""
        session = self.desk.session
        who = exactly(name, session.cast.values())
        if who is None:
            return ""
        if who.pc and session.chronicle.preparing and who.id in session.table.cast:
            return ""  # The party's sheets are not part of a prepared scene.
        return who.name

    def write_in(self, writing: Writing) -> None:
        """Carry on in another place to type, with the text so far."""
        writing.load(self.writing.text)
        self.writing = writing

    def _notes(self, owner: str) -> list[str]:
        if owner == THE_SCENE:
            return self.desk.session.chronicle.scene().notes
        who = exactly(owner, self.desk.session.cast.values())
        return who.notes if who else []

    def _stored(self, slot: NoteSlot) -> str:
        notes = self._notes(slot.owner)
        return notes[slot.number - 1] if 1 <= slot.number <= len(notes) else ""

    @property
    def _slot(self) -> NoteSlot:
        return NoteSlot(self.owner, self.number) if self.number else NEW

    def _turn_to(self, owner: str, number: int) -> None:
        """Go to another note. What was typed is kept, and a new note goes along to the other owner."""
        self._unsaved[self._slot] = self.writing.text
        self.owner = owner
        self.number = number
        if not number:
            self._new_owner = owner
        self.writing.load(self._unsaved.get(self._slot, self._stored(self._slot)))

    def _turn_within(self, number: int) -> None:
        """Go to another of this owner's notes. The new one comes after the last and before the first."""
        self._turn_to(self.owner, number % (len(self._notes(self.owner)) + 1))

    def handle(self, key: str) -> None:
        is_blank = not self.writing.text and not self.number
        if key == "enter":
            self._save()
        elif key == NEW_LINE:
            self.writing.insert("\n")
        elif key in ("tab", "shift+tab"):
            self._turn_to(THE_SCENE if self.owner else self._character, 0)
        elif key == "pageup" or (key == "up" and is_blank):
            self._turn_within(self.number - 1)
        elif key == "pagedown":
            self._turn_within(self.number + 1)
        elif key == DELETE and self.number:
            self.writing.load("")
            self._save()
        elif len(key) == 1:
            self.writing.insert(printable(key))
        else:
            self.writing.key(key)

    def paste(self, text: str) -> None:
        lines = text[: limits.LINE].replace("\r\n", "\n").replace("\r", "\n").split("\n")
        self.writing.insert("\n".join(map(printable, lines)))

    def _save(self) -> None:
        """Store the changed notes, each by a command. The last go first, since a deletion renumbers."""
        self._unsaved[self._slot] = self.writing.text
        changed = [slot for slot, text in self._unsaved.items() if tidy_note(text) != self._stored(slot)]
        if not changed:
            self.close()
            return

        slot = max(changed, key=lambda slot: slot.number)
        self._turn_to(self._new_owner if slot == NEW else slot.owner, slot.number)
        text = spell_note(tidy_note(self.writing.text))
        if slot == NEW:
            verb = "note"
        elif text:
            verb = "renote"
        else:
            verb = "unnote"
        values = {"who": self.owner, "text": text, "number": str(self.number)}
        line = write(find_spec(verb, self.desk.session), values)
        self.desk.run(line, self, then=self._save)

    def succeeded(self) -> None:
        """One note is stored. It stays open, since `_save` goes on to the next."""
        del self._unsaved[self._slot]
        self.owner = self._new_owner
        self.number = 0
        self.writing.load(self._unsaved.get(NEW, ""))

    def click(self, x: int, y: int) -> None:
        if y == 0:
            self._turn_to(THE_SCENE if x >= self._scene_tab_left else self._character, 0)
        elif y <= self._listed:
            self._turn_within(self._top + y)

    def _short_name(self, width: int) -> str:
        return cast_short_names(self.desk.session).within(self._character, width)

    def _title(self) -> Line:
        title = heading(self.spec.title)
        if self._character:
            title += self._tab(self._character, self._short_name(LONGEST_NAME_IN_TITLE))
        self._scene_tab_left = 1 + width_of(title)
        return title + self._tab(THE_SCENE, "The scene")

    def _tab(self, owner: str, label: str) -> Line:
        if owner == self.owner:
            return ((f" (•) {label} ", "accent bold"),)
        return ((f" ( ) {label} ", "dim"),)

    def _list(self, width: int, most: int) -> list[Line]:
        """A row for each of the owner's notes, and one for a new note. Nothing, if they have none."""
        notes = self._notes(self.owner)
        current = self.number - 1 if self.number else len(notes)
        self._listed = min(len(notes) + 1, MOST_LISTED, most) if notes else 0
        self._top = window(self._top, current, current, self._listed, len(notes) + 1)

        rows = []
        for index in range(self._top, self._top + self._listed):
            summary = self._summary(index + 1) if index < len(notes) else (("+ new note", "dim"),)
            pointer = "› " if index == current else "  "
            row = fit(((pointer, "accent"), *summary), width)
            rows.append(restyle(row, "accent bold") if index == current else row)
        return rows

    def _summary(self, number: int) -> Line:
        """One of the owner's notes on one line, with any change that has been typed."""
        slot = NoteSlot(self.owner, number)
        text = self._unsaved.get(slot, self._stored(slot))
        return (f"{number} ", "dim"), (" · ".join(line for line in text.split("\n") if line), "")

    def lines(self, width: int, most: int) -> list[Line]:
        inner = min(width - MARGINS, WIDEST)
        refusal = self.outlook(width - MARGINS)[:MOST_REFUSAL_LINES]
        spare = most - BORDERS - len(refusal)
        listed = self._list(inner, max(spare - LEAST_LINES, 0))
        wanted = min(max(most // 4, LEAST_LINES), MOST_LINES)
        height = max(min(spare - len(listed), wanted), 1)
        body = [*listed, *self.writing.draw(inner, height), *refusal]
        return self.boxed(self._title(), body, width, most)

    def hints(self) -> list[Hint]:
        hints = [Hint("enter", "save"), Hint(NEW_LINE, "new line")]
        if self.number:
            hints.append(Hint(DELETE, "delete"))
        if self._character:
            other_owner = "the scene" if self.owner else self._short_name(LONGEST_NAME_IN_HINT)
            hints.append(Hint("tab", other_owner))
        if self._notes(self.owner):
            hints.append(Hint("pageup", "earlier note"))
        return [*hints, Hint("escape", "cancel")]
