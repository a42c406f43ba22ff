"""The Social map panel: selecting and editing on the picture, by keyboard and by mouse."""

from collections.abc import Mapping, Sequence

from tracker.core.errors import Refusal
from tracker.core.stored.character import TrackName
from tracker.core.words import quoted
from tracker.games.gurps.social.model import State
from tracker.games.gurps.social.report import occupants
from tracker.map_layout.shapes import Point
from tracker.session import Member, Session
from tracker.ui.forms.choosing import begin_editing
from tracker.ui.games.gurps.map_adding import StateForm
from tracker.ui.games.gurps.map_cursor import MapCursor
from tracker.ui.games.gurps.map_gestures import ARROWS, BoxDrag, BoxMover, JoinDrag
from tracker.ui.games.gurps.map_view import MapView
from tracker.ui.panels.panel import CharacterDrag, Pointer

_RIGHT_BUTTON = 3
_COLUMNS_PER_NOTCH = 4
_COLUMNS_PER_ROW = 3
"""How many columns a row counts as, in finding the nearest box."""
_OUT_OF_LINE = 3
"""How much further away a box counts as, for each column that it lies to one side."""

_EMPTY_HINTS = (("map", "type a map"), ("board", "template"), ("state", "add a state"))
_LINK_HINTS = (
    ("more", "heavier"),
    ("less", "lighter"),
    ("edit", "weight"),
    ("delete", "delete"),
    ("next-link", "next"),
)
_PLAYING_HINTS = (("note", "note"),)
_SETTING_UP_HINTS = (
    ("place", "place"),
    ("engage", "engage"),
    ("link", "join"),
    ("state", "state"),
    ("delete", "delete"),
    ("edit", "edit"),
    ("move-box", "move box"),
    ("tidy", "tidy"),
    ("next-link", "transition"),
    ("move", "move"),
    ("pull", "move other"),
)


class MapPanel(MapView):
    """The Social map panel: what keys and the mouse do to the picture that `MapView` draws."""

    borrows = ("earlier", "later")
    tips = (
        ("Arrows", "Select a state; up and down also step through whoever stands in it."),
        ("Drag", "Move a box, or carry a character to another state."),
        ("Right-drag", "Join two boxes. Dragging with Ctrl or Alt does the same."),
        ("Double-click", "Edit a state or a weight; on empty space, add a state."),
        ("Wheel", "Scroll (sideways with Alt); over the selected transition, change its weight."),
        ("● ○ ? 3(+1)", "A PC; an NPC; hidden; a weight of 3, raised by 1 in this engagement."),
    )

    def next_track(self) -> TrackName:
        return "social"

    def _state(self) -> State:
        """The selected state, or else the first."""
        states = self.board.states
        if not states:
            raise Refusal(f"This map has no states yet. {self.desk.keymap.label('map')} types some.")
        for state in states:
            if state.id == self.cursor.state:
                return state
        return states[0]

    def _cursor_is_on(self) -> str:
        """What the cursor is really on: a character who is not on the map leaves it on the state."""
        is_placed = self.board.state_of(self.desk.selection.who)
        return "state" if self.cursor.on == "who" and not is_placed else self.cursor.on

    def _ends(self) -> str:
        """The two ends of the selected transition, as a command names them."""
        return f"{quoted(self._state().name)} {quoted(self.board.state(self.cursor.other).name)}"

    def _select_state(self, state: str, other: str = "") -> None:
        """Select a state, or its transition to `other`."""
        cursor = MapCursor(state, other, on="link" if other else "state")
        self.desk.select(self.desk.selection.with_cursors([cursor]))

    def hints(self) -> Sequence[tuple[str, str]]:
        if not self.board.states:
            return _EMPTY_HINTS
        if self._cursor_is_on() == "link":
            return _LINK_HINTS
        if self.desk.session.engagement.active:
            return _PLAYING_HINTS
        return _SETTING_UP_HINTS

    @property
    def leads_play(self) -> bool:
        return self.desk.session.engagement.active and self._cursor_is_on() != "link"

    def for_selection(self) -> Sequence[tuple[str, str]]:
        if not self.board.states:
            return (("board", "Start a map from a template"), ("map", "Type a map"))
        if self._cursor_is_on() == "who":
            return ()
        name = self._state().name
        if self._cursor_is_on() == "link":
            way = f"the way from {name} to {self.board.state(self.cursor.other).name}"
            return (
                ("more", f"Make {way} heavier"),
                ("less", f"Make {way} lighter"),
                ("delete", f"Delete {way}"),
            )
        if self.desk.session.engagement.active:  # The moves need the room.
            return (("edit", f"Edit {name}"),)
        return (
            ("place", f"Place someone in {name}"),
            ("link", f"Join {name} to another state"),
            ("edit", f"Edit {name}"),
            ("delete", f"Delete {name}"),
        )

    def explain(self) -> Sequence[str]:
        return [
            f"{state.name}: {state.course}"
            for state in self.board.states
            if state.id == self.cursor.state and state.course
        ]

    def navigate(self, key: str) -> bool:
        """Arrows go from box to box. Up and down first step through whoever is in this one."""
        if key not in ARROWS:
            return False
        if not self.board.states:
            return True
        state = self._state().id
        inside = occupants(self.board)[state]
        # Row 0 is the box's title, and its occupants follow.
        who = self.desk.selection.who
        row = inside.index(who) + 1 if self._cursor_is_on() == "who" and who in inside else 0
        across, down = ARROWS[key]
        next_row = row + down
        if across or not 0 <= next_row <= len(inside):
            self._select_state(self._neighbour(state, across, down))
        elif next_row == 0:
            self._select_state(state)
        else:
            self.desk.select(inside[next_row - 1])
        return True

    def _neighbour(self, state: str, across: int, down: int) -> str:
        """The nearest box that way, preferring one in line; or the same box, if there is none."""
        rects = self.drawing().rects
        start = rects[state]
        distances = {}
        for other, rect in rects.items():
            shares_columns = rect.x < start.right and start.x < rect.right
            if across and shares_columns:
                continue
            dx = (rect.x + rect.width / 2) - (start.x + start.width / 2)
            dy = _COLUMNS_PER_ROW * (rect.y - start.y)
            ahead = dx * across + dy * down
            aside = abs(dy) if across else abs(dx)
            if ahead > 0:
                distances[other] = ahead + _OUT_OF_LINE * aside
        return min(sorted(distances), key=lambda other: distances[other], default=state)

    def cycle_link(self, step: int) -> None:
        """Select the state's next transition, or with a `step` of -1 its previous one."""
        state = self._state()
        ends = [link.far_end(state.id) for link in self.board.links_at(state.id)]
        if not ends:
            key = self.desk.keymap.label("link")
            raise Refusal(f"{state.name} has no transitions. {key} joins it to another.")
        if self.cursor.other in ends:
            other = ends[(ends.index(self.cursor.other) + step) % len(ends)]
        else:
            other = ends[0] if step > 0 else ends[-1]
        self._select_state(state.id, other)

    def move_box(self) -> None:
        """Start moving the selected box with the arrows."""
        state = self._state().id
        self._select_state(state)
        self.desk.open(BoxMover(self, state))

    def weigh(self, state: str, other: str) -> None:
        """Open the form for the transition between two states, new or old."""
        near = self.board.state(state).name
        far = self.board.state(other).name
        if self.board.link(state, other):
            begin_editing(self.desk, "link", "weight", {"state": near, "other": far})
        else:
            self.desk.begin("link", start="weight", state=near, other=far)

    def nudge(self, step: int) -> None:
        if self._cursor_is_on() == "link":
            self.desk.run(f"weigh {self._ends()} {step}")
        elif self._cursor_is_on() == "who":
            who = self.chosen()
            composure = min(who.composure + step, 0)
            self.desk.run(f"set {quoted(who.name)} composure={composure}")
        else:
            raise Refusal(f"Select a transition first, with {self.desk.keymap.label('next-link')}.")

    def edit(self) -> None:
        if self._cursor_is_on() == "link":
            self.weigh(self._state().id, self.cursor.other)
        elif self._cursor_is_on() == "who":
            super().edit()
        else:
            begin_editing(self.desk, "restate", "name", {"state": self._state().name})

    def delete(self) -> None:
        if self._cursor_is_on() == "link":
            self.desk.run(f"unlink {self._ends()}")
        elif self._cursor_is_on() == "who":
            self.desk.run(f"unplace {quoted(self.chosen().name)}")
        else:
            self.desk.run(f"unstate {quoted(self._state().name)}")

    def toggle_hidden(self) -> None:
        if self._cursor_is_on() == "who":
            super().toggle_hidden()
        else:
            state = self._state()
            self.desk.run(f"conceal {quoted(state.name)}" + (" off" if state.hidden else ""))

    def press(self, pointer: Pointer) -> None:
        """Select what was clicked and start to drag it. A double-click edits it, or adds a state there."""
        at = self.to_map(pointer.x, pointer.y)
        hit = self.under(at)
        if hit and hit.box:
            self._press_box(hit.box, hit.line, pointer, at)
        elif hit and hit.edge:
            self._select_state(*hit.edge)
        if pointer.double:
            self.desk.drag(None)
            if hit:
                self.edit()
            else:
                self._add_state(at)

    def _press_box(self, state: str, occupant: int | None, pointer: Pointer, at: Point) -> None:
        desk = self.desk
        if pointer.button == _RIGHT_BUTTON or pointer.modified:
            self._select_state(state)
            desk.drag(JoinDrag(self, state))
        elif occupant is not None:
            desk.select(occupants(self.board)[state][occupant])
            desk.drag(CharacterDrag(desk, self.chosen(), "social", pointer))
        else:
            self._select_state(state)
            desk.drag(BoxDrag(self, state, at))

    def _add_state(self, at: Point) -> None:
        others = {self.board.state(state).name: corner for state, corner in self.drawing().corners.items()}
        x, y = at
        left, top = self.scroll
        # The frame, and the words above and below the picture, count as its nearest cell.
        corner = max(x, left), max(y, top)
        self.desk.open(StateForm(self.desk, corner, others))

    def pin(self, corners: Mapping[str, Point], moved: str) -> None:
        """Pin every box at its corner. The one that was `moved` goes first, since the log names that one."""
        positions = []
        for state in sorted(self.board.states, key=lambda state: state.id != moved):
            x, y = corners[state.id]
            positions.append(f"{quoted(state.name)} {x} {y}")
        self.desk.run(f"arrange {' '.join(positions)}")

    def follow(self, before: Session) -> None:
        """Select the next to place while the map is being set, and a likely target once play starts."""
        session = self.desk.session
        board = self.board
        earlier = before.maps.board
        who = self.desk.selection.who
        is_placed = board.state_of(who)
        if session.engagement.active:
            if not before.engagement.active and not is_placed:
                self._select_a_target()
        elif is_placed and not earlier.state_of(who) and board.name == earlier.name:
            self._select_next_to_place(who)

    def _select_a_target(self) -> None:
        for place in self.board.places:
            if place.who != self.desk.session.social.turn:
                self.desk.select(place.who)
                return

    def _select_next_to_place(self, just_placed: str) -> None:
        # The cursor goes to their state first, and stays there, since whoever is next has none.
        self.desk.select(just_placed)
        cast = self.desk.session.cast
        order = list(cast)
        start = order.index(just_placed)
        for key in order[start:] + order[:start]:
            who = cast[key]
            if who.takes_turns() and not who.benched and not self.board.state_of(key):
                self.desk.select(key)
                return

    def wheel(self, pointer: Pointer) -> None:
        """Scroll; or, over the selected transition, change its weight."""
        drawing = self.drawing()
        hit = drawing.hit(*self.to_map(pointer.x, pointer.y))
        selected = {self.cursor.state, self.cursor.other}
        x, y = self.scroll
        if hit and hit.edge and set(hit.edge) == selected and not self.desk.dialog:
            self.nudge(-pointer.wheel)
            return
        if pointer.modified:
            x, _ = self.scrolled_within(drawing, x + _COLUMNS_PER_NOTCH * pointer.wheel, y)
        else:
            _, y = self.scrolled_within(drawing, x, y + pointer.wheel)
        self.scroll = x, y

    def landing(self, who: Member, track: str, x: int, y: int) -> str:
        """A character who is dropped on another state's box is placed there."""
        hit = self.under(self.to_map(x, y))
        stands = self.board.state_of(who.id)
        if not hit or not hit.box or (stands and stands.id == hit.box):
            return ""
        return f"place {quoted(who.name)} {quoted(self.board.state(hit.box).name)}"
