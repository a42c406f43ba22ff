"""Drawing the Order panel: Initiative beside any order that a game adds, and whoever is in none."""

from collections import defaultdict

from tracker.core.names import exactly
from tracker.core.stored.base_session import TRACK_TITLES, Clock
from tracker.core.stored.character import TrackName
from tracker.core.words import counted
from tracker.map_layout.shapes import Rect
from tracker.ruleset import games_of
from tracker.ui.card.common import NOTE
from tracker.ui.draw.elements import beyond
from tracker.ui.draw.layout import Need, columns
from tracker.ui.draw.text import Line, fit, spread, width_of
from tracker.ui.order.figures import HEALTH_FIELD
from tracker.ui.order.fold import fold_state
from tracker.ui.order.lineup import Lineup
from tracker.ui.order.orders import Orders
from tracker.ui.order.rows import seat_part
from tracker.ui.order.table import OrderTable, plain_table, table_with
from tracker.ui.panels.listing import ROW_MARGINS, ScrolledRows
from tracker.ui.panels.panel import Panel, PanelHost
from tracker.ui.selection import CLOCK, Selection

NO_GAME = "{games} chooses this table's games"
WIDTHS_WITH_GAUGE_TITLE = range(32, 50)
"""At these widths, an order with no columns of figures has a title over its gauges."""


class OrderView(Panel):
    """The Order panel's picture, and where the cursor is in it."""

    def __init__(self, desk: PanelHost) -> None:
        super().__init__(desk)
        self.listings: dict[TrackName, ScrolledRows] = defaultdict(ScrolledRows)
        self._tables: dict[TrackName, OrderTable] = {}
        self._holders: dict[TrackName, Selection] = {}
        """Who had the turn in each order when it was last drawn."""
        self._kept_orders: Orders | None = None
        self._filled_for: object = None
        """All that the listings' rows were last made from."""

    @property
    def _orders(self) -> Orders:
        desk = self.desk
        if self._kept_orders is None or self._kept_orders.session is not desk.session:
            self._kept_orders = Orders(desk.session, desk.order_columns, desk.order_figures)
        return self._kept_orders

    def _clock(self) -> Clock | None:
        """The selected clock, if one is."""
        name = self.desk.selection.named(CLOCK)
        return exactly(name, self.desk.session.chronicle.clocks) if name else None

    def _cursor_order(self) -> TrackName:
        """The order that holds the cursor."""
        orders = self._orders
        selection = self.desk.selection
        theirs = [name for name in orders.columns if orders.track(name).seat(selection.who)]
        if self._clock() or not theirs:
            return orders.shown[0]
        return next((name for name in theirs if name == selection.track), theirs[0])

    def _selected_field(self) -> str:
        """The field whose column in Initiative is selected."""
        orders = self._orders
        return self.desk.figure if self.desk.figure in orders.fields else orders.first_field

    def _field_beside(self, step: int) -> str:
        """The field to the right (1) or left (-1); blank at the edge, or if there is no room to show it."""
        fields = self._orders.fields
        place = fields.index(self._selected_field()) + step
        if not 0 <= place < len(fields):
            return ""
        field = fields[place]
        table = self._table("init", self._tables["init"].widths.row, field)
        is_shown = field == HEALTH_FIELD or any(column.field == field for column in table.columns)
        return field if is_shown else ""

    def _table(self, name: TrackName, width: int, field: str) -> OrderTable:
        orders = self._orders
        if name == "init" and orders.figures:
            return table_with(orders.session, width, orders.figures, field, self._picked_out(field))
        return plain_table(orders.session, orders.track(name), width)

    def _picked_out(self, field: str) -> str:
        """Whose figure stands out in that column."""
        return "" if field == HEALTH_FIELD or self._clock() else self.desk.selection.who

    def _widths(self, width: int) -> dict[TrackName, int]:
        """The width of each order on show. A rule stands between each and the next."""
        shown = self._orders.shown
        rects = columns(Rect(0, 0, width + 1, 0), len(shown))
        return {name: rect.width - 1 for name, rect in zip(shown, rects, strict=True)}

    def _fill(self, width: int) -> dict[TrackName, int]:
        """Make the rows of each order on show, unless nothing has changed. Returns their widths."""
        orders = self._orders
        session = orders.session
        widths = self._widths(width)
        field = self._selected_field()
        fold = fold_state(session, self.desk.selection, self.desk.marked)
        wanted = (orders, widths, field, self._picked_out(field), fold)
        if wanted == self._filled_for:
            return widths

        lineup = Lineup(session, orders.columns, fold)
        for name, room in widths.items():
            table = self._table(name, room - ROW_MARGINS, field)
            unseated = orders.unseated if name == "init" else []
            clocks = session.chronicle.clocks if name == orders.shown[0] else []
            self._tables[name] = table
            self.listings[name].rows = lineup.rows(name, table, unseated, clocks)
        self._filled_for = wanted
        return widths

    def depends_on(self) -> tuple[object, ...]:
        session = self.desk.session
        orders = self._orders
        return (
            [orders.track(name) for name in orders.columns],
            tuple(session.cast.values()),
            session.waiting,
            session.chronicle,
            self.desk.figure,
            session if session.chronicle.columns else None,  # A chosen column may come of any part of it.
            games_of(session),
            [listing.top for listing in self.listings.values()],
            self._start_keys("init"),
        )

    def subtitle(self) -> str:
        scene = self.desk.session.chronicle.scene()
        if scene.notes and self.desk.focus:
            notes = counted(len(scene.notes), "note")
            return f"scene {scene.scene} {NOTE} {notes} on the card"
        return f"scene {scene.scene}"

    def need(self) -> Need:
        return self._orders.need

    def body(self, width: int, height: int) -> tuple[list[Line], Line]:
        """The orders side by side; or, at an empty table, how to start."""
        session = self.desk.session
        has_games = bool(games_of(session).games)
        if not session.cast and not session.chronicle.clocks:
            text = "{add} adds a character, and {add-fighter} adds them to the fight. Nobody is here yet."
            text += "\n{saves} imports a party from a file."
            if not has_games:
                text += f"\n{NO_GAME}, which bring their own panels and actions."
            return self.invitation(text, width), ()

        lines: list[Line] = [()] * height
        foot: Line = () if has_games else ((f" {self.desk.keymap.fill(NO_GAME)} ", "dim"),)
        for name, room in self._fill(width).items():
            own = [self._header(name, room), *self._rows_in_view(name, room, height - 1)]
            own += [()] * (height - len(own))
            for y in range(height):
                rule: Line = (("│", "border"),) if lines[y] else ()
                lines[y] += rule + fit(own[y], room)
            foot += beyond(*self.listings[name].hidden())
        return lines, foot

    def _rows_in_view(self, name: TrackName, width: int, height: int) -> list[Line]:
        self._follow_turn(name, height)
        listing = self.listings[name]
        cursor = listing.find(self.desk.selection) if name == self._cursor_order() else None
        return listing.lines(cursor, self.focused, self.desk.marked, width, height)

    def _follow_turn(self, name: TrackName, height: int) -> None:
        """If the turn has passed, scroll to whoever has it, with the row after theirs if there is room."""
        track = self._orders.track(name)
        holder = Selection(track.turn or "", part=seat_part(track.turn_extra))
        if self._holders.get(name) == holder:
            return
        self._holders[name] = holder
        listing = self.listings[name]
        index = listing.find(holder)
        if index is not None:
            listing.show(min(index + 1, len(listing.rows) - 1), height)
            listing.show(index, height)

    def whole(self, width: int) -> list[Line]:
        """The body, at a height that shows every row."""
        rows = max(len(self.listings[name].rows) for name in self._fill(width))
        if not rows:
            return []
        lines, _ = self.body(width, rows + 1)
        return lines

    def _start_keys(self, name: TrackName) -> str:
        """What to press to start that order, from the panel that has the focus."""
        keys = self.desk.keymap
        focused = self.desk.panels.get(self.desk.focus, self)
        works_there = name != "init" or focused.next_track() == "init"
        way_in = "" if works_there else f"{keys.label('panel-order')}, then "
        return way_in + keys.label(self._orders.columns[name].next_turn)

    def _progress(self, name: TrackName) -> str:
        """How far that order has got, or how to get it going."""
        track = self._orders.track(name)
        if not track.present:
            return f"{self.desk.keymap.label('rollcall')} for scores"
        if self.desk.session.chronicle.preparing:
            return "prepared"
        if track.running:
            return f"round {track.round}"
        return f"{self._start_keys(name)} starts"

    def _header(self, name: TrackName, width: int) -> Line:
        orders = self._orders
        title: Line = (f" {TRACK_TITLES[name]}", "bold"), (f" · {self._progress(name)}", "dim")
        if self._tables[name].columns:
            return self._tables[name].headed(title)
        gauge_title = ""
        if width in WIDTHS_WITH_GAUGE_TITLE and name in orders.in_use:
            gauge_title = f"{orders.columns[name].gauge_title} "
        over_gauges = max(self._tables[name].after_gauges, width_of(title) + len(gauge_title)) + 1
        return spread(title, ((gauge_title, "dim"),), min(over_gauges, width))
