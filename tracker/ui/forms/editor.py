"""The sheet editor: the form of `set`, as sections of labelled boxes, tick boxes and lists."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from tracker.commands.forecast import Forecast
from tracker.commands.parse import list_items, write
from tracker.core.errors import Refusal
from tracker.core.manifest.game import Game
from tracker.core.words import listed
from tracker.ruleset import games_of, ruleset_of
from tracker.ui.dialogs.dialog import BORDERS, MARGINS, TEXT_LEFT, DialogHost, heading
from tracker.ui.draw.elements import shortened
from tracker.ui.draw.short_names import cast_short_names
from tracker.ui.draw.text import Line
from tracker.ui.forms.editor_parts import (
    Cell,
    EditedSheet,
    EditorList,
    EditorRow,
    Part,
    Section,
    section_of,
    sections_of,
)
from tracker.ui.forms.editor_search import (
    ANYWHERE,
    BY_A_START,
    EXACTLY,
    SearchTerm,
    best_term,
    term_named,
    terms_of,
)
from tracker.ui.forms.editor_view import EditorView
from tracker.ui.forms.field import FormField
from tracker.ui.forms.form import Form
from tracker.ui.forms.view import FormBody, finding_line, hint_line
from tracker.ui.keymap import Hint

REMOVE = "ctrl+r"
LEAST_HEIGHT = 22
ADVICE_LINES = 2
OUTSIDE_THE_PAGE = BORDERS + 1 + ADVICE_LINES
"""The rows of the frame, the rule and the advice under it."""


class _InList(NamedTuple):
    """Where a box of a list is."""

    list: EditorList
    row: EditorRow


class Editor(Form):
    """Edits one character's sheet, or the same fields of several. Its boxes are the form's rows."""

    takes_sent_rolls = False

    def __init__(self, desk: DialogHost, given: Mapping[str, str], start: str = "") -> None:
        # These come first, since making a form refreshes it.
        self.sections: list[Section] = []
        """Those on show: the usual ones, then any that a search has brought."""
        self.index = 0
        self._own_terms: list[SearchTerm] = []
        self._view = EditorView()
        super().__init__(desk, "set", given, start)

    @property
    def fields(self) -> list[FormField]:
        return self.rows

    @property
    def _whose(self) -> FormField:
        """The one head, which names the characters and is never drawn."""
        return self.heads[0]

    @cached_property
    def _sheet(self) -> EditedSheet:
        session = self.desk.session
        who = self.scope().who()
        return EditedSheet(session, who or ruleset_of(session).blank_sheet(), is_group=who is None)

    @cached_property
    def _own(self) -> list[Section]:
        """The usual sections of the table's games."""
        return self._sections_of(games_of(self.desk.session).manifests, rare=False)

    @cached_property
    def _further(self) -> list[Section]:
        """What only a search shows: the fields of other games, and the rare ones."""
        own = games_of(self.desk.session).manifests
        others = [game for game in ruleset_of(self.desk.session).ranked if game not in own]
        return self._sections_of(others, rare=False) + self._sections_of([*own, *others], rare=True)

    def _sections_of(self, games: Iterable[Game], *, rare: bool) -> list[Section]:
        return [section for game in games for section in sections_of(self._sheet, game, rare=rare)]

    @property
    def _parts(self) -> list[Part]:
        return [part for section in self.sections for part in section.parts]

    @property
    def _lists(self) -> list[EditorList]:
        return [part for part in self._parts if isinstance(part, EditorList)]

    def _place_of(self, cell: FormField | None) -> _InList | None:
        """Its list and row, if it is in a list."""
        for editor_list in self._lists:
            for row in editor_list.rows:
                if cell in row.cells:
                    return _InList(editor_list, row)
        return None

    def _start(self, name: str) -> int:
        """Where the cursor starts. `name` is a field, or a list's item such as `skills.Stealth`."""
        if not name:
            return 0
        found = (
            term_named(name, self._own)
            or term_named(name, self._further)
            or best_term(name, terms_of(self._own), EXACTLY)
        )
        if not found:
            return 0
        self._show(found.section)
        return self.rows.index(found.cell)

    def _refresh(self) -> None:
        """Bring the lists up to date with what is typed, and keep the cursor on its box."""
        if not self.sections:
            self._whose.suggest(self._suggestion(self._whose))
            self.sections = list(self._own)
        focus = self.field if self.rows else None

        lists = {editor_list.field.name: editor_list for editor_list in self._lists}
        for editor_list in lists.values():
            editor_list.keep_a_blank_row()
            if editor_list.listing.feeds in lists:
                lists[editor_list.listing.feeds].follow(editor_list)

        self.rows = [cell for section in self.sections for cell in section.cells]
        self._view.show(self.sections, self.rows)
        if focus in self.rows:
            self.index = self.rows.index(focus)

    def _show(self, section: Section) -> None:
        """Bring a section into view. One that an earlier search brought goes, unless it was typed in."""
        self._view.jumped = True
        brought = self.sections[len(self._own) :]
        if not brought and any(section is own for own in self._own):
            return
        self.sections = [*self._own, *(other for other in brought if other.is_touched)]
        if not any(section is shown for shown in self.sections):
            self.sections.append(section)
        self._refresh()

    def _found(self, typed: str) -> FormField | None:
        if not self._search.typed:  # Nothing is typed into a box until this search ends.
            self._own_terms = terms_of(self._own)
        found = best_term(typed, self._own_terms, BY_A_START)
        if found is None:
            found = best_term(typed, self._own_terms + terms_of(self._further), ANYWHERE)
        if found is None:
            return None
        self._show(found.section)
        return found.cell

    def _changes(self) -> Iterator[tuple[str, str]]:
        """Each field to be set, by name, with its value."""
        for part in self._parts:
            if isinstance(part, EditorList):
                yield from part.pairs()
                continue
            # A group's tick boxes all start blank, so one that was ticked and unticked means no.
            is_groups_tick = self._sheet.is_group and part.param.is_flag and part.touched
            if part.is_changed or is_groups_tick:
                yield part.name, part.value

    def line(self) -> str:
        return write(self.spec, {"who": self._whose.text}, dict(self._changes()))

    def handle(self, key: str) -> None:
        if self._search.takes(key, self.field, self._go_to_row):
            return
        cell = self.field
        assert isinstance(cell, Cell)
        place = self._place_of(cell)

        if key in ("up", "down"):
            if nearest := self._view.box_beyond(cell, -1 if key == "up" else 1):
                self._focus(nearest)
        elif key in ("pageup", "pagedown"):
            index = self.sections.index(section_of(cell, self.sections)) + (-1 if key == "pageup" else 1)
            self._jump_to(self.sections[index % len(self.sections)].cells[0])
        elif key == " " and cell.offered and (cell.entry.fresh or not cell.text):
            cell.key("down")
        elif not (place and self._list_takes(key, cell, place)):
            if key == "/" and cell.ghost:
                cell.accept()
            super().handle(key)

        self._refresh()
        if place and key in ("tab", "down"):
            self._pass_over_brought(place.list)

    def _list_takes(self, key: str, cell: Cell, place: _InList) -> bool:
        """Do what the key means only in a list. Returns whether it means anything."""
        if key == REMOVE and place.list.can_grow:
            self._focus(place.row.cells[0])
            place.row.wipe()
            return True
        if key == "enter" and place.row.is_new and not self._ask_for_blank(place.list):
            self._focus(place.list.cells[-1])
            return True

        ends_row = cell is place.row.cells[-1]
        if _starts_next(cell, key) and not (ends_row and place.row.was):
            self._focus(place.list.cells[-1] if ends_row else self.rows[self.index + 1])
            self.rows[self.index].key(key)
            return True
        return False

    def _jump_to(self, cell: Cell) -> None:
        self._focus(cell)
        self._view.jumped = True

    def _pass_over_brought(self, left: EditorList) -> None:
        """Going on from a list, skip the rows that it brought: typing would replace them."""
        reached = self._place_of(self.field)
        if reached and reached.list is not left and reached.row.source:
            self._focus(reached.list.cells[-1])

    def _ask_for_blank(self, editor_list: EditorList) -> bool:
        """Go to a box that the list needs filled, and say so. Returns whether there is one."""
        cell = editor_list.lacking()
        if cell is None:
            return False
        self._focus(cell)
        self.refusal = Refusal(f"{cell.title} is needed: {cell.hint}.")
        return True

    def _submit(self) -> None:
        for editor_list in self._lists:
            if self._ask_for_blank(editor_list):
                return
        if any(self._changes()):
            self.desk.run(self.line(), self)
        else:
            self.close()

    def refused(self, refusal: Refusal, line: str) -> None:
        super().refused(refusal, line)
        for editor_list in self._lists:
            if editor_list.field.name == refusal.field:
                changed = [cell for cell in editor_list.cells if cell.is_changed]
                if changed and self.field not in changed:
                    self._focus(changed[-1])

    def worded(self, message: str) -> str:
        name, _, rest = message.partition(": ")
        for editor_list in self._lists:
            if name == editor_list.field.name or name in dict(editor_list.pairs()):
                return f"{editor_list.title}: {rest}"
        return super().worded(message)

    def click(self, x: int, y: int) -> None:
        target = self._body.at(x - TEXT_LEFT, y - 1)
        if x - TEXT_LEFT < self._view.sidebar_width and isinstance(target, Cell):
            self._jump_to(target)  # It was a section's name, so its first box is not ticked.
        else:
            super().click(x, y)

    def lines(self, width: int, most: int) -> list[Line]:
        most = min(most, max(most * 2 // 3, LEAST_HEIGHT))
        cell = self.rows[self.index]
        body = FormBody(width - MARGINS)
        foot = self._view.draw(body, cell, most - OUTSIDE_THE_PAGE)
        body.lines.append((("─" * body.width, "empty"),))
        self._draw_advice(body, cell)
        self._body = body

        whose = listed(list_items(self._whose.text)) if self._sheet.is_group else self._sheet.who.name
        return self.boxed(heading(self.spec.title, whose), body.lines, width, most, foot)

    def _draw_advice(self, body: FormBody, cell: FormField) -> None:
        """What is wrong; or else what the box takes, and its choices."""
        end = len(body.lines) + ADVICE_LINES
        if self.refusal:
            body.lines += shortened(self.outlook(body.width), ADVICE_LINES, body.width)
        elif self._search.typed is not None:
            body.lines.append(finding_line(self._search.typed))
        else:
            body.lines.append(hint_line(cell, body.width))
            body.add_choices(cell, 1, cast_short_names(self.desk.session))
        body.lines += [()] * (end - len(body.lines))

    def forecast(self) -> Forecast:
        return Forecast([])

    def hints(self) -> list[Hint]:
        cell = self.rows[self.index]
        place = self._place_of(cell)
        hints = [Hint("enter", "next row" if place and place.row.is_new else "save"), Hint("tab", "next")]
        if cell.can_be_left_by_slash:
            hints.append(Hint("/", "find"))
        if cell.param.is_flag or cell.offered:
            hints.append(Hint(" ", "choose" if cell.offered else "tick"))
        if place and place.list.can_grow and place.row.name:
            hints.append(Hint(REMOVE, "remove"))
        return [*hints, Hint("pagedown", "section"), Hint("escape", "cancel")]


def _starts_next(cell: Cell, key: str) -> bool:
    """Whether a key is for a list's next box, as in `a14b12`: letters and digits take turns."""
    if len(key) != 1 or cell.entry.fresh or not cell.text:
        return False
    if cell.column.kind == "number":
        return key.isalpha() and cell.text.isdigit()
    return key.isdigit() and cell.is_settled_before(key)
