"""One order as a table: who stands where, and the columns that fit beside them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tracker.core.stored.character import TrackName
from tracker.core.stored.track import Seat, Track
from tracker.session import Member, Session
from tracker.ui.draw.short_names import ShortNames, cast_short_names
from tracker.ui.draw.text import Line, fit, width_of
from tracker.ui.order.figures import HEALTH_FIELD, FigureColumn, figure_cells, fitting, span_of
from tracker.ui.order.rows import (
    ACTING,
    LEAST_SCORE,
    LONGEST_NAME,
    DrawGauge,
    SeatStatus,
    Widths,
    health_gauge,
    meter_of,
    name_width,
    repeats_a_flag,
    seat_rows,
)
from tracker.ui.panels.listing import Row

# Widths, in cells.
SHORT_NAME = 12
SHORTEST_NAME = 6
LONG_BAR = 10
MIDDLE_BAR = 6
SHORT_BAR = 3
ROW_FOR_LONG_BAR = 56
ROW_FOR_MIDDLE_BAR = 32
AFTER_BAR = len(" 12/12")
FOR_TAGS = 18
"""A bar grows only once that much is left for effects, which would otherwise take a second row."""


def _markers(session: Session, track: Track) -> dict[str, str]:
    """The sign before each seat that has one, by the seat's key. A later kind overrules an earlier."""
    held = {seat.key for seat in track.seats if seat.held}
    markers = {key: "✓" for key in track.done if key not in held}
    if following := track.next_seat(lambda who: not session.cast[who].out):
        for seat in track.pack_of(following):
            markers[seat.key] = "›"
    for key in track.interrupted:
        for seat in track.sharing(track.seat_at(key)):
            markers[seat.key] = "‖"
    for seat in track.sharing(track.holder):
        markers[seat.key] = ACTING
    return markers


def _waiting(session: Session, track: Track, seat: Seat) -> str:
    """What the seat waits for, in words; blank if it does not wait."""
    if not track.is_waiting(seat):
        return ""
    after = session.cast.get(seat.after or "")
    until = " or ".join(filter(None, [after.name if after else "", seat.when]))
    return f"waits for {until}" if until else "waits"


def _bracket(seats: Sequence[Seat], index: int) -> str:
    """The line that ties a seat of a pack to the one above; blank for the first."""
    pack = seats[index].pack
    if index == 0 or seats[index - 1].pack != pack:
        return ""
    is_last = index + 1 == len(seats) or seats[index + 1].pack != pack
    return "╰" if is_last else "├"


class OrderTable(NamedTuple):
    """The columns of one order, with their widths. It makes the rows that go in them."""

    widths: Widths
    names: ShortNames
    columns: Sequence[FigureColumn] = ()
    has_meter: bool = True
    selected: str = HEALTH_FIELD
    """The field whose column is selected."""
    cursor: str = ""
    """The character whose figure in that column stands out."""
    due: Mapping[str, str] = {}
    """The rolls that each character owes, in words."""

    def _shown_fields(self) -> tuple[str, ...]:
        return tuple(column.field for column in self.columns)

    def _styles(self, usual: str) -> tuple[str, ...]:
        """A style for each column, which picks out the selected one."""
        return tuple("key" if column.field == self.selected else usual for column in self.columns)

    def _figures(self, group: Sequence[str]) -> list[Line]:
        """A line of figures for each of those characters."""
        if not self.columns:
            return [()] * len(group)
        widths = tuple(column.width for column in self.columns)
        plain = ("",) * len(self.columns)
        lines = []
        for who in group:
            texts = [column.texts.get(who, "") for column in self.columns]
            if who == self.cursor:
                lines.append(self._with_cursor(texts, widths))
            else:
                lines.append(figure_cells(tuple(texts), widths, plain))
        return lines

    def _with_cursor(self, texts: list[str], widths: tuple[int, ...]) -> Line:
        """Figures with the selected one picked out. If that is blank, a dot stands for it."""
        for index, column in enumerate(self.columns):
            if column.field == self.selected and not texts[index]:
                texts[index] = "·"
        return figure_cells(tuple(texts), widths, self._styles(""))

    def unseated_rows(self, group: list[Member], gauges: tuple[DrawGauge, ...]) -> list[Row]:
        """The rows of characters without a score. Each shows the first of those gauges that they have."""
        gauges = gauges if self.has_meter else ()
        figures = self._figures([who.id for who in group])
        fields = self._shown_fields()
        rows = []
        for who, own in zip(group, figures, strict=True):
            status = SeatStatus(gauges, figures=own, due=self.due.get(who.id, ""), in_columns=fields)
            rows += seat_rows(who, status, self.widths, self.names)
        return rows

    def seated_rows(
        self,
        session: Session,
        track: Track,
        usual: SeatStatus,
        listed_on: Mapping[str, tuple[TrackName, ...]],
        seats: Sequence[Seat],
    ) -> list[Row]:
        """The rows of those seats. `usual` has the gauges and the track that they all share."""
        markers = _markers(session, track)
        figures = self._figures([seat.who for seat in seats])
        fields = self._shown_fields()
        rows = []
        for index, seat in enumerate(seats):
            status = SeatStatus(
                gauges=usual.gauges if self.has_meter and not seat.extra else (),
                track=usual.track,
                score=seat.score,
                failed=seat.failed,
                marker=markers.get(seat.key, " "),
                waiting=_waiting(session, track, seat) if seat.held else "",
                listed_on=listed_on[seat.who],
                bracket=_bracket(seats, index) if seat.pack else "",
                extra=seat.extra,
                figures=() if seat.extra else figures[index],
                due=self.due.get(seat.who, ""),
                in_columns=fields,
            )
            rows += seat_rows(session.cast[seat.who], status, self.widths, self.names)
        return rows

    @property
    def after_gauges(self) -> int:
        """The cell where the gauges end, counting the gutter."""
        return 1 + self.widths.before_name + self.widths.name + 1 + self.widths.meter

    def headed(self, title: Line) -> Line:
        """The title, and each column's heading over it."""
        before_figures = self.after_gauges
        health: Line = ((" HP", "key" if self.selected == HEALTH_FIELD else "dim"),)
        if not self.has_meter or width_of(title) + width_of(health) > before_figures:
            health = ()
        titles = tuple(column.title for column in self.columns)
        widths = tuple(column.width for column in self.columns)
        headings = figure_cells(titles, widths, self._styles("dim"))
        return (*fit(title, before_figures - width_of(health)), *health, *headings)


def _bar_for(width: int) -> int:
    if width >= ROW_FOR_LONG_BAR:
        return LONG_BAR
    return MIDDLE_BAR if width >= ROW_FOR_MIDDLE_BAR else SHORT_BAR


def plain_table(session: Session, track: Track, width: int) -> OrderTable:
    """A table of scores, names and gauges, with no columns of figures."""
    bar = _bar_for(width)
    one_of_each_score = {(seat.score, seat.failed): seat for seat in track.seats}.values()
    score = max([LEAST_SCORE, *(len(seat.score_text) for seat in one_of_each_score)])
    widths = Widths(row=width, name=0, bar=bar, meter=bar + AFTER_BAR, score=score)
    room = width - widths.before_name - widths.meter - 1
    name = name_width(session.cast.values(), min(max(room, SHORT_NAME), LONGEST_NAME))
    return OrderTable(widths._replace(name=name), cast_short_names(session))


def _after_health_bar(session: Session) -> int:
    """The cells that the longest figures after anyone's health bar take."""
    meters = (meter_of(who, (health_gauge,), SHORT_BAR) for who in session.cast.values())
    return max([AFTER_BAR, *(width_of(meter) - SHORT_BAR for meter in meters)])


def table_with(
    session: Session, width: int, columns: list[FigureColumn], selected: str, cursor: str
) -> OrderTable:
    """Initiative's table, with as many of those columns as fit.

    The bar and then the names give up room to them. Only columns that the GM chose may squeeze those hard,
    though the bar also shrinks for one that saves rows of flags.
    """
    chosen = session.chronicle.columns
    table = plain_table(session, session.init, width)
    plain = table.widths
    has_meter = not chosen or HEALTH_FIELD in chosen

    least_name = min(plain.name, SHORTEST_NAME if chosen else SHORT_NAME)
    least_bar = 0
    after_bar = 0
    if has_meter:
        saves_rows = repeats_a_flag(columns[0].field, session.cast.values())
        least_bar = SHORT_BAR if chosen or saves_rows else min(plain.bar, MIDDLE_BAR)
        after_bar = _after_health_bar(session)

    room = width - plain.before_name - 1 - after_bar
    shown = fitting(columns, room - least_bar - least_name, selected)
    if not shown and has_meter:
        return table

    room -= span_of(shown)
    name = max(min(plain.name, room - least_bar), least_name)
    bar = max(min(plain.bar, room - name - FOR_TAGS), least_bar) if has_meter else 0
    widths = Widths(row=width, name=name, bar=bar, meter=bar + after_bar, score=plain.score)
    return OrderTable(widths, table.names, shown, has_meter, selected, cursor)
