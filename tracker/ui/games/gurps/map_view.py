"""The picture in the Social map panel, and how it scrolls."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from tracker.core.stored.character import TrackName
from tracker.games.gurps.social import report
from tracker.games.gurps.social.model import Board
from tracker.map_layout.shapes import Point, Rect
from tracker.ui.draw.layout import Need
from tracker.ui.draw.map.drawer import Drawing, MapDrawer
from tracker.ui.draw.map.occupants import with_occupants
from tracker.ui.draw.map.shapes import UnderPointer, most_room
from tracker.ui.draw.short_names import cast_short_names
from tracker.ui.draw.text import Line
from tracker.ui.games.gurps import map_captions
from tracker.ui.games.gurps.map_boxes import boxes_of, edges_of, occupants_of
from tracker.ui.games.gurps.map_cursor import MapCursor
from tracker.ui.games.gurps.map_gestures import BoxDrag, BoxMover, JoinDrag
from tracker.ui.panels.panel import CharacterDrag, Panel, PanelHost

MARGIN = 2
"""Columns and rows from the panel's corner to the map's: the frame, then a space or the line of the order."""
_FEWEST_ROWS = 3
"""The picture keeps this many rows, whatever there is to say below it."""
_ENGAGED_ROWS = 8
"""The order, two rows of boxes and the outcome. Everyone may come to stand in one box, a row each."""
_MOST_IN_A_BOX = 7
ROWS_PRINTED = 20_000


class MapView(Panel):
    """The half of the map panel that draws. `MapPanel` adds the keys and the mouse."""

    name = "map"
    title = "Social map"
    key = "2"
    first_field = "iq"

    def __init__(self, desk: PanelHost) -> None:
        super().__init__(desk)
        self.scroll: Point = (0, 0)
        self.viewport: Point = (76, 16)
        """How many columns and rows of the picture are showing."""
        self._drawer = MapDrawer()
        self._followed: object = None
        self._rows_lost = 0
        """How many of the picture's planned rows a long message or a notice has taken."""

    @property
    def board(self) -> Board:
        return self.desk.session.maps.board

    @property
    def cursor(self) -> MapCursor:
        return self.desk.selection.cursor(MapCursor)

    def track(self) -> TrackName:
        return "social"

    def _drag(self) -> BoxDrag | None:
        """The box that is being moved, by mouse or by keys, once it has left its place."""
        dialog = self.desk.dialog
        drag = dialog.drag if isinstance(dialog, BoxMover) else self.desk.gesture
        return drag if isinstance(drag, BoxDrag) and drag.has_moved else None

    def _reach(self) -> Mapping[str, Fraction]:
        """The path that the open form lights, with the chance of getting to each state on it."""
        return self.desk.dialog.reach() if self.desk.dialog else {}

    def _pointing(self) -> Point | str | None:
        """Where a character or a new transition has been dragged to."""
        gesture = self.desk.gesture
        if isinstance(gesture, CharacterDrag):
            return gesture.at
        return gesture.target if isinstance(gesture, JoinDrag) else None

    def depends_on(self) -> tuple[object, ...]:
        session = self.desk.session
        drag = self._drag()
        # Only what the map shows of them, so that damage and Stress do not redraw it.
        cast = [
            (who.id, who.name, who.pc, who.out, who.hidden, who.composure, who.takes_turns())
            for who in session.cast.values()
        ]
        dragged_to = drag.at if drag else None
        on_screen = dragged_to, self._pointing(), self._reach(), self.scroll, self.planned, self._is_folded()
        return session.maps, session.social, session.engagement, session.rules, cast, on_screen

    def need(self) -> Need:
        session = self.desk.session
        people = min(len(session.social.seats), _MOST_IN_A_BOX)
        rows = _ENGAGED_ROWS + people if session.engagement.active else 0
        return Need(is_empty=not self.board.states or self._is_folded(), rows=rows, place="main")

    def _is_folded(self) -> bool:
        """Whether it leaves its room to a fight: while there is no engagement, and the focus is elsewhere."""
        session = self.desk.session
        return bool(session.init.present) and not session.engagement.active and not self.focused

    def subtitle(self) -> str:
        name = self.board.name if self.board.name != Board.model_fields["name"].default else ""
        return " · ".join(filter(None, [name, report.progress(self.desk.session)]))

    def drawing(self, drag: BoxDrag | None = None, target: str = "") -> Drawing:
        """Lay the map out, with any box that is being dragged, and the `target` of a drop picked out."""
        desk = self.desk
        reach = self._reach()
        cursor = self.cursor if self.focused else MapCursor(on="state")
        selected = desk.selection.who if cursor.on == "who" else ""
        boxes = boxes_of(desk.session, cursor, reach, target, most_room(self.planned.width))
        edges = edges_of(self.board, (cursor.state, cursor.other), reach)
        # Laid out for the planned size, so that opening a form never rearranges the map.
        rows = self.planned.height - 2 * MARGIN - self._rows_lost
        view = self.planned.width - 2 * MARGIN, max(rows, _FEWEST_ROWS)
        inside = occupants_of(desk.session, selected)
        boxes = with_occupants(boxes, inside, edges, view, cast_short_names(desk.session))
        if drag:
            return self._drawer.drag(boxes, edges, view, drag.state, drag.pins)
        return self._drawer.draw(boxes, edges, view)

    def to_map(self, x: int, y: int) -> Point:
        """From a cell of the screen to a cell of the map."""
        rect = self.rect or self.planned
        left, top = self.scroll
        return x - rect.x - MARGIN + left, y - rect.y - MARGIN + top

    def under(self, at: Point) -> UnderPointer | None:
        """What is at that cell of the map, if the cell is in view."""
        if not Rect(*self.scroll, *self.viewport).contains(*at):
            return None
        return self.drawing().hit(*at)

    def bring_into_view(self, left: int, top: int, right: int, bottom: int) -> None:
        """Scroll as little as will show that part of the map, or its top left if it is too large."""
        x, y = self.scroll
        width, height = self.viewport
        x = min(max(x, right - width), left)
        y = min(max(y, bottom - height), top)
        self.scroll = max(x, 0), max(y, 0)

    def scrolled_within(self, drawing: Drawing, x: int, y: int) -> Point:
        """That scroll position, held back from going past the edges of the picture."""
        width, height = self.viewport
        return max(min(x, drawing.width - width), 0), max(min(y, drawing.height - height), 0)

    def _target(self) -> str:
        """The state that the drag in progress would be dropped on."""
        gesture = self.desk.gesture
        if isinstance(gesture, JoinDrag):
            return gesture.target
        if isinstance(gesture, CharacterDrag) and gesture.at != gesture.start and self.holds(*gesture.at):
            hit = self.drawing().hit(*self.to_map(*gesture.at))
            if hit and hit.box:
                return hit.box
        return ""

    def body(self, width: int, height: int) -> tuple[list[Line], Line]:
        if not self.board.states:
            text = "{map} types a map.\nWrite it like: Refused 2 Heard 4 Agreed"
            return self.invitation(text + "\n{board} starts one from a template.", width), ()
        if self._is_folded():
            self.viewport = 0, 0
            text = f"Folded for the fight. {self._key(self)} or the next engagement brings it back."
            return [((f" {text}", "dim"),)], ()
        columns = width - 2
        under_the_order = height - 1
        if not self.desk.dialog and not self.desk.gesture:
            self._rows_lost = max(self.planned.height - 2 * MARGIN - under_the_order, 0)
        drag = self._drag()
        drawing = self.drawing(drag, self._target())

        below: list[Line] = []
        # A lit path matters more than the words, and its form has taken rows.
        if not self._reach():
            most_below = self._rows_for_words(drawing, under_the_order)
            below = self._below(drawing, columns, spare=under_the_order - drawing.height)[:most_below]
        rows = max(under_the_order - len(below), 0)
        self.viewport = columns, rows
        if not drag and not self.desk.gesture:
            self._follow(drawing)

        left, top = self.scroll
        picture = [drawing.row(top + row, left, columns) for row in range(rows)]
        lines = [self._above(), *picture, *below]
        return [((" ", ""), *line) for line in lines], self._more_note(drawing)

    def _rows_for_words(self, drawing: Drawing, rows: int) -> int:
        """How many of those rows the words may take.

        They give way to a picture that would show whole without them, or that a dialog has cut short.
        """
        spare = rows - drawing.height
        if not drawing.undrawn and (spare >= 0 or self.desk.dialog):
            return max(spare, 0)
        return max(rows - _FEWEST_ROWS, 0)

    def _more_note(self, drawing: Drawing) -> Line:
        """Arrows toward the parts of the picture that are out of view."""
        x, y = self.scroll
        width, height = self.viewport
        more = {"←": x > 0, "↑": y > 0, "↓": y + height < drawing.height, "→": x + width < drawing.width}
        arrows = "".join(arrow for arrow, beyond in more.items() if beyond)
        return ((f" more {arrows} ", "dim"),) if arrows else ()

    def whole(self, width: int) -> list[Line]:
        drawing = self.drawing()
        picture = [drawing.row(y, 0, drawing.width) for y in range(drawing.height)]
        if not picture:
            return []
        order = [self._above()] if self.desk.session.social.present else []
        return [*order, *picture, *self._below(drawing, width, spare=ROWS_PRINTED, in_full=True)]

    def _follow(self, drawing: Drawing) -> None:
        """Scroll to the lit path or the selection, but only when it or the room has changed."""
        cursor = self.cursor
        path = list(self._reach())
        followed = cursor.state, cursor.other, path, self.rect, drawing.width, drawing.height
        if self._followed == followed:
            return
        self._followed = followed
        self.scroll = self.scrolled_within(drawing, *self.scroll)
        selected = [cursor.state, cursor.other] if self.focused else []
        # The first matters most, so it is brought into view last.
        for state in reversed(path or selected):
            if rect := drawing.rects.get(state):
                self.bring_into_view(rect.x, rect.y, rect.right, rect.bottom)

    def _above(self) -> Line:
        if self.desk.session.social.present:
            return map_captions.order_line(self.desk.session, self.planned.width - 2 * MARGIN)
        return map_captions.how_to_start(self.desk, focused=self.focused)

    def _below(self, drawing: Drawing, width: int, spare: int, *, in_full: bool = False) -> list[Line]:
        """The words under the picture. The outcome is shortened to fit the `spare` rows that it leaves."""
        lines = map_captions.waiting_lines(self.desk.session, width)
        if self.focused:
            lines += map_captions.selection_lines(self.board, self.cursor, width)
        lines += map_captions.undrawn_lines(self.board, set(drawing.undrawn), width, in_full=in_full)
        return lines + map_captions.outcome_lines(self.desk.session, width, max(spare - len(lines), 1))

    def topics(self) -> Sequence[str]:
        if self.desk.session.engagement.active:
            return "Moves", "Rolls", "Engagement"
        return "The map", "Moves"
