"""The picture in the Card panel: one character, with the party under them or beside them."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from tracker.core.stored.base_session import tracks
from tracker.core.words import counted
from tracker.session import Member
from tracker.ui.card import common, party
from tracker.ui.card.dialogs import Glance, LineEditor, named_by
from tracker.ui.card.entries import CardPart, Entry
from tracker.ui.card.setting import CardRow, CardSection, lit, whole, within
from tracker.ui.dialogs.dialog import inset
from tracker.ui.draw.elements import beyond, window
from tracker.ui.draw.layout import Need
from tracker.ui.draw.short_names import cast_short_names
from tracker.ui.draw.text import Line, cells, fit
from tracker.ui.forms.form import Form
from tracker.ui.panels.panel import Panel, PanelHost

ON_NAME = -1
"""The cursor's place when it is on no entry."""
LEAST_NAME_ROOM = 12
RETYPING_ROOM = 28
"""An entry that is being retyped moves left, if that gives it so many cells."""
LEAST_ENTRY_BOX = 4


class _CardCursor(NamedTuple):
    """Whose card the cursor is in, and its place among the entries there."""

    who: str
    place: int


class CardHost(PanelHost, Protocol):
    """All that the card sees of the desk."""

    @property
    def card_parts(self) -> Sequence[tuple[str, CardPart]]: ...


class CardView(Panel):
    """The Card panel's picture, and where the cursor is in it."""

    desk: CardHost
    name = "card"
    title = "Card"
    key = "0"

    def __init__(self, desk: CardHost) -> None:
        super().__init__(desk)
        self.top = 0
        self.shows_party = False
        self._cursor = _CardCursor("", ON_NAME)
        self._shown: list[CardRow] = []
        """The rows that were last drawn, for clicks."""

    def subject(self) -> Member | None:
        """Whose card is on show: whoever a dialog is about, or else the selected or the one in view."""
        desk = self.desk
        for dialog in reversed(desk.dialogs):
            if isinstance(dialog, Glance):
                return dialog.who
            if isinstance(dialog, Form) and (named := named_by(dialog, desk.session)):
                return named
        return desk.session.cast.get(desk.selection.who if self.focused else desk.in_view)

    def _card_of(self, who: Member) -> tuple[CardSection, ...]:
        return common.card_of(self.desk.session, who, self.desk.card_parts)

    def contents(self, who: Member | None) -> tuple[CardSection, ...]:
        """The sections of that character's card, and then the scene's notes."""
        theirs = self._card_of(who) if who else ()
        return *theirs, CardSection("The scene", common.scene(self.desk.session), is_theirs=False)

    def own_contents(self) -> tuple[CardSection, ...]:
        """The selected character's contents, which are what the cursor goes through."""
        return self.contents(self.desk.session.cast.get(self.desk.selection.who))

    def entries(self) -> list[Entry]:
        """All that the cursor can be on, in order."""
        entries: list[Entry] = []
        for section in self.own_contents():
            for group in section.groups:
                entries += group.entries
        return entries

    @property
    def place(self) -> int:
        """Which entry the cursor is on. Selecting someone else takes it to their name."""
        return self._cursor.place if self._cursor.who == self.desk.selection.who else ON_NAME

    def put_cursor(self, place: int) -> None:
        """Move the cursor to that entry, or to `ON_NAME`."""
        self._cursor = _CardCursor(self.desk.selection.who, place)

    def entry(self) -> Entry | None:
        """The selected entry, if there is one."""
        if not self.focused or self.shows_party or self.place == ON_NAME:
            return None
        entries = self.entries()
        return entries[min(self.place, len(entries) - 1)] if entries else None

    def pcs(self) -> list[Member]:
        """The party: the PCs who are not benched."""
        return [who for who in self.desk.session.cast.values() if who.pc and not who.benched]

    def _party(self) -> party.Party:
        return tuple(party.NamedCard(who.name, self._card_of(who)) for who in self.pcs())

    def _glance(self) -> Glance | None:
        return self.desk.dialog if isinstance(self.desk.dialog, Glance) else None

    def _editor(self) -> LineEditor | None:
        return self.desk.dialog if isinstance(self.desk.dialog, LineEditor) else None

    def depends_on(self) -> tuple[object, ...]:
        # Its rows are remembered by what they say, so asking again costs little.
        desk = self.desk
        live = object() if desk.dialog else None  # While a dialog is open, any key may change the picture.
        return desk.session, desk.in_view, self._cursor, self.top, self.shows_party, self.planned, live

    def need(self) -> Need:
        return Need(place="card")

    def heading(self) -> Line:
        """The character's name and standing, in place of the panel's title."""
        who = self.subject()
        key = self._key(self)
        if who is None or self._party_is_up():
            title = "The party" if who else self.title
            return ((f" {key} {title} ", "tab" if self.focused else "bold"),)

        is_acting = any(track.turn == who.id for _, track in tracks(self.desk.session))
        states = {
            "acting": is_acting,
            "PC": who.pc,
            "out": who.out,
            "hidden": who.hidden,
            "benched": who.benched,
        }
        words = " · ".join(word for word, holds in states.items() if holds)
        note = f" {words} " if words else ""

        start = f" {key} ▶ " if is_acting else f" {key} "
        room = self.planned.width - len(f"╭{start} {note}╮")
        name = cast_short_names(self.desk.session).within(who.name, max(room, LEAST_NAME_ROOM))
        style = "acting" if is_acting else "bold"
        if self.focused or self._glance():
            style = "tab"
        return (f"{start}{name} ", style), (note, "dim")

    def _party_is_up(self) -> bool:
        if self.desk.dialog or not (self.shows_party and self.focused):
            return False
        return bool(self.pcs())

    def body(self, width: int, height: int) -> tuple[list[Line], Line]:
        """The party's cards, if those were asked for; or else one card."""
        if self._party_is_up():
            return self._party_body(width, height)
        lines, foot = self._card_body(width - 2, height)
        return inset(lines), foot

    def _party_body(self, width: int, height: int) -> tuple[list[Line], Line]:
        self._shown = []
        who = self.subject()
        chosen = next((index for index, pc in enumerate(self.pcs()) if pc is who), None)
        lines, others = party.side_by_side(self._party(), chosen, width, height)
        foot = ((f" {others} more: Left and Right ", "dim"),) if others else ()
        return lines, foot

    def _card_body(self, width: int, height: int) -> tuple[list[Line], Line]:
        """A card that is being read scrolls. Any other keeps the rows that matter most."""
        who = self.subject()
        contents = self.contents(who)
        is_selected = who is None or who.id == self.desk.selection.who
        entry = self.entry() if is_selected else None

        has_cursor = self.focused and (entry is not None or not self.desk.dialog)
        if has_cursor or self._glance():
            foot = self._scroll(whole(contents, width), entry, height)
        else:
            self._shown, missing = within(contents, width, height)
            more = counted(missing, "more line")
            foot = ((f" {more} ", "dim"),) if missing else ()

        lines = [self._line(row, entry, width) for row in self._shown]
        *theirs, _scene = contents
        if not any(section.groups for section in theirs):
            blank = "Only a name so far. {edit} fills in the sheet." if who else "Whoever acts shows here."
            lines.append(((self.desk.keymap.fill(blank), "dim"),))
        return lines + self._party_below(width, height - len(lines)), foot

    def _party_below(self, width: int, spare: int) -> list[Line]:
        """The party, in the rows that a card leaves. It keeps to the bottom, to hold still as turns pass."""
        count = len(self.pcs())
        least_height = count + 2  # With its heading, and a blank row above.
        if count < 2 or spare < least_height:
            return []
        cards_height = self.planned.height * 3 // 5
        if cards_height < spare and party.fits_abreast(count, width, cards_height):
            lines, _ = party.side_by_side(self._party(), None, width, cards_height)
        else:
            lines = party.at_a_glance(self._party(), width)
        above: list[Line] = [()] * (spare - len(lines))
        return above + lines

    def _scroll(self, rows: list[CardRow], entry: Entry | None, height: int) -> Line:
        """Choose the rows to show. Returns a note of how many are out of sight."""
        glance = self._glance()
        entry_rows = [y for y, row in enumerate(rows) if row.span_of(entry)]
        if glance:
            top = glance.top
        elif entry_rows:
            top = window(self.top, entry_rows[0], entry_rows[-1], height, len(rows))
        else:
            top = self.top
        top = max(min(top, len(rows) - height), 0)

        # A glance has a scroll position of its own, and leaves the card's as it was.
        if glance:
            glance.top = top
        else:
            self.top = top
        self._shown = rows[top : top + height]
        return beyond(top, len(rows) - top - height)

    def _line(self, row: CardRow, selected: Entry | None, width: int) -> Line:
        """A row's line, with the selected entry lit, or replaced by what is being typed for it."""
        span = row.span_of(selected)
        if span is None:
            return row.line
        editor = self._editor()
        if editor is None or span.continues:
            return lit(row, span)

        left = min(span.left, max(width - RETYPING_ROOM, 0))
        label = f"{span.entry.label} " if span.entry.label else ""
        box = editor.entry.draw(max(width - left - cells(label), LEAST_ENTRY_BOX))
        return *fit(row.line, left), (label, "accent bold"), *box

    def whole(self, width: int) -> list[Line]:
        """Nothing: a printout is of the table, and of no one character."""
        return []
