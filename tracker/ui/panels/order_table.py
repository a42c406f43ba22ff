"""One order as a table: who stands where, and the columns that fit beside them."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from tracker.core.character import TrackName
from tracker.core.track import Seat, Track
from tracker.session import Member, Session
from tracker.ui.draw.text import Line, fit, width_of
from tracker.ui.panels.listing import Row
from tracker.ui.panels.order_figures import HEALTH, Column, fitting, span_of
from tracker.ui.panels.order_rows import Standing, Widths, health_gauge, meter_of, name_width, seat_rows

SHORT_NAME = 12


def _markers(session: Session, track: Track) -> dict[str, str]:
    """By seat."""
    following = track.next_seat(lambda who: not session.cast[who].out)
    done = set(track.done)
    markers = {seat.key: "✓" for seat in track.seats if seat.key in done and not seat.held}
    markers |= {seat.key: "›" for seat in (track.pack_of(following) if following else ())}
    markers |= {seat.key: "‖" for key in track.interrupted for seat in track.sharing(track.seat_at(key))}
    return markers | {seat.key: "▶" for seat in track.sharing(track.holder)}


def _waiting(session: Session, track: Track, seat: Seat) -> str:
    if not seat.held or not track.is_waiting(seat):
        return ""
    after = session.cast.get(seat.after or "")
    until = " or ".join(filter(None, [after.name if after else "", seat.when]))
    return f"waits for {until}" if until else "waits"


def _bracket(seats: Sequence[Seat], index: int) -> str:
    pack = seats[index].pack
    if not pack or not index or seats[index - 1].pack != pack:
        return ""
    return "├" if index + 1 < len(seats) and seats[index + 1].pack == pack else "╰"


class Table(NamedTuple):
    widths: Widths
    columns: Sequence[Column] = ()
    has_meter: bool = True
    selected: str = HEALTH
    cursor: str = ""
    """The character whose figure in the selected column stands out."""

    def _figures(self, who: str) -> Line:
        spans: Line = ()
        for column in self.columns:
            is_chosen = who == self.cursor and column.field == self.selected
            spans += column.cell(
                column.texts.get(who) or ("·" if is_chosen else ""), "key" if is_chosen else ""
            )
        return spans

    def unseated_rows(
        self, group: list[Member], gauges: tuple[Callable[[Member, int], Line], ...]
    ) -> list[Row]:
        gauges = gauges if self.has_meter else ()
        return [
            row
            for who in group
            for row in seat_rows(who, Standing(gauges, figures=self._figures(who.id)), self.widths)
        ]

    def seated_rows(
        self,
        session: Session,
        track: Track,
        usual: Standing,
        listed_on: Mapping[str, tuple[TrackName, ...]],
    ) -> list[Row]:
        markers, seats, rows = _markers(session, track), track.present, []
        for index, seat in enumerate(seats):
            standing = Standing(
                usual.gauges if self.has_meter and not seat.extra else (),
                usual.track,
                seat.score,
                seat.failed,
                markers.get(seat.key, " "),
                _waiting(session, track, seat),
                listed_on[seat.who],
                _bracket(seats, index),
                seat.extra,
                () if seat.extra else self._figures(seat.who),
            )
            rows += seat_rows(session.cast[seat.who], standing, self.widths)
        return rows

    def headed(self, title: Line) -> Line:
        """The title, and each column's heading over it."""

        def style(field: str) -> str:
            return "key" if field == self.selected else "dim"

        room = 1 + self.widths.before_name + self.widths.name + 1 + self.widths.meter
        health: Line = ((" HP", style(HEALTH)),) if self.has_meter and width_of(title) + 3 <= room else ()
        headings = (
            span for column in self.columns for span in column.cell(column.title, style(column.field))
        )
        return (*fit(title, room - width_of(health)), *health, *headings)


def plain_table(session: Session, track: Track, width: int) -> Table:
    bar = 10 if width >= 56 else 6 if width >= 32 else 3
    scores = max([3, *(len(seat.score_text) for seat in track.seats)])
    return Table(Widths(width, name_width(list(session.cast.values())), bar, bar + 6, scores))


def table_with(session: Session, width: int, columns: list[Column], selected: str, cursor: str) -> Table:
    """The bar and then the names give up room to the columns. Only chosen ones may squeeze them hard."""
    chosen, plain = session.chronicle.columns, plain_table(session, session.init, width).widths
    has_meter = not chosen or HEALTH in chosen
    meters = (width_of(meter_of(who, (health_gauge,), 3)) for who in session.cast.values())
    numbers = max([9, *meters]) - 3 if has_meter else 0
    least_bar = 0 if not has_meter else 3 if chosen else min(plain.bar, 6)
    least_name = min(plain.name, SHORT_NAME // 2 if chosen else SHORT_NAME)
    room = width - plain.before_name - 1 - numbers
    shown = fitting(columns, room - least_bar - least_name, selected)
    if not shown and has_meter:
        return Table(plain)
    room -= span_of(shown)
    name = max(min(plain.name, room - least_bar), least_name)
    bar = max(min(plain.bar, room - name), least_bar) if has_meter else 0
    return Table(Widths(width, name, bar, bar + numbers, plain.score), shown, has_meter, selected, cursor)
